//! The body plan of insects: three parts, six legs and four wings.

use super::head::Skull;
use super::lump::Lump;
use super::marks::{Layer, Mark};
use super::rig::{CHEST, EARS, Fold, HEAD, HIPS};
use super::sculpture::{Axes, SIDES, Sculpture};
use super::trim::{Trim, blend, curve, outline, toward_tip};
use crate::curve::{mix, smoothstep};
use crate::fauna::animal::{Animal, Pattern, Wings};
use glam::{Vec3, vec3};
use std::f32::consts::PI;

/// Wings that are broader than this are a butterfly's: fans, which close over the back.
const FAN_BREADTH: f32 = 0.5;

pub fn shape(animal: &Animal, sculpture: &mut Sculpture) {
    let (body, head, coat) = (&animal.body, &animal.head, &animal.coat);
    let radius = body.depth / 2.0;
    let trunk = Axes::new(
        Vec3::Y * (animal.legs.length + radius),
        body.slope.to_radians(),
    );
    let thorax = [0.5 - radius, 0.5 - radius * 1.15 - 0.06].map(|ahead| trunk.at(Vec3::X * ahead));
    let girth = radius * body.rear;
    let waist = thorax[1] - trunk.forward * (radius * 0.5 + girth * 0.7);
    let tip = trunk.at(vec3(girth * 0.6 - 0.5, -girth * 0.35, 0.0));
    let belly = waist.lerp(tip, 0.4);
    let skull = Skull::new(head, thorax[0] + trunk.forward * (radius + head.size * 0.2));
    sculpture.rig.middle = thorax[1];
    sculpture.rig.neck = [thorax[0]; 3];
    sculpture.rig.ear = skull.axes.origin;
    sculpture.lumps.extend([
        Lump::new(CHEST, thorax, [radius; 2]).wide(body.width),
        Lump::new(HIPS, [waist, belly], [girth, girth * body.belly])
            .wide(body.width)
            .melting(girth / 4.0),
        Lump::new(HIPS, [belly, tip], [girth * body.belly, girth * 0.62]).wide(body.width),
        Lump::ball(HEAD, skull.axes.origin, skull.radius)
            .wide(head.width)
            .melting(radius / 6.0),
    ]);

    sculpture.paint_trunk(coat, trunk, vec3(0.5, radius, radius * body.width));
    let band = |middle: Vec3, length: f32, colour| {
        Mark::new(middle, vec3(length, 1.0, 1.0), colour).along(trunk.forward)
    };
    sculpture.paint(
        coat.tail,
        band(
            tip - trunk.forward * girth * 0.6,
            coat.tail * 0.6,
            coat.tail_colour,
        ),
    );
    sculpture.paint(
        coat.collar,
        band(
            thorax[0] + trunk.forward * radius * 0.45,
            coat.collar * radius,
            coat.collar_colour,
        ),
    );
    sculpture.paint(coat.rump, band(waist, coat.rump * radius, coat.rump_colour));
    sculpture.paint(
        coat.hood,
        Mark::ball(
            skull.at(Vec3::X * 0.3),
            skull.radius * 1.3,
            coat.hood_colour,
        ),
    );

    for (side, ear) in SIDES.into_iter().zip(EARS) {
        let eye = skull.at(vec3(0.25, 0.25, head.width * (1.05 - head.eye * 0.6)) * side);
        sculpture.trims.push(
            Trim::ball(
                HEAD,
                head.eye_colour,
                eye,
                head.eye * skull.radius,
                Vec3::Z * side,
            )
            .fine(),
        );
        add_feeler(animal, skull, side, ear, sculpture);
        add_legs(animal, thorax, side, sculpture);
        add_wings(
            &animal.wings,
            Axes {
                origin: thorax[0].midpoint(thorax[1]),
                ..trunk
            },
            radius,
            side,
            sculpture,
        );
    }
}

fn add_feeler(animal: &Animal, skull: Skull, side: Vec3, bone: u8, sculpture: &mut Sculpture) {
    const CLUB_PLACE: f32 = 0.9;

    let ears = &animal.ears;
    let length = ears.length * animal.head.size;
    let (out, ahead) = ears.splay.to_radians().sin_cos();
    let root = skull.at(vec3(0.6, 0.6, 0.25) * side);
    let toward = root + vec3(ahead * 0.35, 0.45, out * 0.4) * side * length;
    let tip =
        root + vec3(ahead * 0.9, 0.35 + ears.lean.to_radians() / 2.0, out * 0.9) * side * length;
    let (radius, club) = (animal.legs.thickness * 0.35, ears.width * 3.0);
    let radii = move |along: f32| {
        [radius * (1.0 + club * smoothstep(0.15, 0.0, (along - CLUB_PLACE).abs())); 2]
    };
    if length > 0.0 {
        sculpture.trims.push(
            Trim::tube(bone, animal.legs.colour, curve([root, toward, tip]), radii)
                .cut(10, 4)
                .fine(),
        );
    }
}

/// They are too small to be seen walking, and move with the thorax.
fn add_legs(animal: &Animal, thorax: [Vec3; 2], side: Vec3, sculpture: &mut Sculpture) {
    let legs = &animal.legs;
    let radius = animal.body.depth / 2.0;
    let reach = legs.length + radius;
    for (share, ahead) in [(0.0, 0.7), (0.5, -0.1), (1.0, -0.8)] {
        let hip = thorax[0].lerp(thorax[1], share) + vec3(0.0, -0.6, 0.5) * radius;
        let knee = hip + vec3(ahead * 0.55, 0.05, 0.6) * reach;
        let foot = (hip + vec3(ahead, 0.0, 0.85) * reach).with_y(0.0);
        for (ends, radii) in [([hip, knee], [0.6, 0.5]), ([knee, foot], [0.5, 0.25])] {
            let rod = Trim::rod(
                CHEST,
                legs.colour,
                ends.map(|end| end * side),
                radii.map(|times| times * legs.thickness),
            );
            sculpture.trims.push(rod.cut(1, 4).fine());
        }
    }
}

fn add_wings(wings: &Wings, thorax: Axes, radius: f32, side: Vec3, sculpture: &mut Sculpture) {
    /// How far each pair points back from straight out, in radians: as fans, and as blades.
    const FAN_SWEEPS: [f32; 2] = [-0.3, 0.72];
    const BLADE_SWEEPS: [f32; 2] = [-0.1, 0.25];
    /// A short wing lies back over the abdomen, and a long one stays out, and beats in turn.
    const SHORT_TO_LONG: [f32; 2] = [0.25, 0.3];
    const LAID_BACK: f32 = 1.1;
    const CLOSED: f32 = 0.55;

    let is_fan = wings.breadth > FAN_BREADTH;
    let shortness = smoothstep(SHORT_TO_LONG[0], SHORT_TO_LONG[1], wings.breadth);
    for (pair, size) in [1.0, wings.hind].into_iter().enumerate() {
        let root =
            thorax.at(vec3(0.3 - 0.8 * pair as f32, 0.8 - 0.08 * pair as f32, 0.3) * radius) * side;
        let (fold, lag, sweep) = match is_fan {
            true => (
                Fold::Turned {
                    up: CLOSED,
                    back: 0.0,
                },
                0.0,
                FAN_SWEEPS[pair],
            ),
            false => (
                Fold::Turned {
                    up: 0.1,
                    back: LAID_BACK * shortness,
                },
                (1.0 - shortness) * 0.4 * pair as f32,
                BLADE_SWEEPS[pair],
            ),
        };
        let [bone, _] = sculpture.rig.add_wing([root; 2], thorax.forward, fold, lag);
        let length = wings.length * size;
        let toward = move |sweep: f32| thorax.way(vec3(-sweep.sin(), 0.0, sweep.cos())) * side;
        let wing = match is_fan {
            true => fan(wings, bone, root, length, pair == 0, move |turn| {
                toward(sweep + turn)
            }),
            false => {
                let across = toward(sweep + PI / 2.0) * length * wings.breadth / 2.0;
                let (plain, tipped, border) = (wings.colour, wings.tip_colour, wings.border);
                Trim::blade(
                    bone,
                    plain,
                    [root, root + toward(sweep) * length],
                    across,
                    Vec3::ZERO,
                    wings.point,
                )
                .coloured(move |along, _| {
                    blend(plain, tipped, f32::from(toward_tip(along) > 1.0 - border))
                })
                .cut(10, 2)
            }
        };
        sculpture.trims.push(wing.on(Layer::Wing));
        if side.z > 0.0 {
            let place = root + toward(sweep - if pair == 0 { 0.17 } else { 0.0 }) * length * 0.66;
            paint_eyespot(wings, place, size, sculpture);
        }
    }
    let spots = Mark::ball(thorax.origin, wings.length * 2.0, wings.spot_colour).on_wings();
    if side.z > 0.0 {
        sculpture.paint(
            wings.spots,
            spots.patterned(Pattern::Spots, wings.length / 6.0, wings.spots),
        );
    }
}

/// A butterfly's wing. `toward` gives the way from its root, by the turn back from its middle.
fn fan(
    wings: &Wings,
    bone: u8,
    root: Vec3,
    length: f32,
    is_fore: bool,
    toward: impl Fn(f32) -> Vec3 + 'static,
) -> Trim {
    const VEINS: u32 = 8;
    const VEIN_DARKNESS: f32 = 0.22;
    const SCALLOP: f32 = 0.025;
    const ROOT_BAND: [f32; 2] = [0.42, 0.12];

    let spread = wings.breadth * if is_fore { 1.35 } else { 1.8 };
    let point = wings.point;
    let vein = |across: f32| (2.0 * PI * VEINS as f32 * across).cos();
    let reach = move |across: f32| {
        // Both corners are rounded, and a forewing's front one is drawn out into the apex.
        let corners = outline(0.55 + 0.45 * (2.0 * across - 1.0).abs().powi(6), 0.0).max(0.55);
        let apex = if is_fore {
            mix(1.0, mix(0.85, 0.62, point), across)
        } else {
            1.0 - 0.2 * (2.0 * across - 1.0).powi(2)
        };
        length * corners * apex * (1.0 + SCALLOP * vein(across) * point)
    };
    let (plain, wings) = (wings.colour, wings.clone());
    let colour = move |along: f32, across: f32| {
        let own = blend(
            wings.colour,
            wings.band_colour,
            smoothstep(ROOT_BAND[0], ROOT_BAND[1], along),
        );
        let veined = blend(own, wings.tip_colour, VEIN_DARKNESS * vein(across).max(0.0));
        let is_border =
            along > 1.0 - wings.border || (is_fore && across == 0.0 && wings.border > 0.0);
        if is_border { wings.tip_colour } else { veined }
    };
    let mut fan = Trim::sheet(bone, plain, move |along, across| {
        root + toward((across - 0.5) * spread) * reach(across) * along
    });
    fan.fewest_steps = [2, 4];
    fan.coloured(colour).cut(16, VEINS * 4)
}

fn paint_eyespot(wings: &Wings, place: Vec3, size: f32, sculpture: &mut Sculpture) {
    let rings = [
        (1.0, wings.ring_colour),
        (0.68, wings.tip_colour),
        (0.42, wings.inner_colour),
    ];
    for (share, colour) in rings {
        let radius = wings.eyespot * wings.length * size * share / 2.0;
        sculpture.paint(wings.eyespot, Mark::ball(place, radius, colour).on_wings());
    }
}
