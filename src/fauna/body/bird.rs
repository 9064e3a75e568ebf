//! The body plan of birds, from a jay to a heron. `feathers.rs` adds the wings and the tail.

use super::feathers::{Plumage, add_tail};
use super::head::Skull;
use super::lump::Lump;
use super::marks::Mark;
use super::neck::NeckLine;
use super::rig::{CHEST, HEAD, HIPS, Lean};
use super::sculpture::{Axes, SIDES, Sculpture, raised};
use super::trim::{Trim, blend, curve, shaded};
use crate::curve::{mix, smoothstep};
use crate::fauna::animal::{Animal, Foot, Head};
use glam::{Vec3, vec3};

pub fn shape(animal: &Animal, sculpture: &mut Sculpture) {
    /// Where the neck leaves the breast, and how thick it is there, in the breast's radii.
    const NECK_ROOT: Vec3 = vec3(0.45, 0.15, 0.0);
    const NECK_ROOT_RADIUS: f32 = 0.55;
    const VENT: Vec3 = vec3(-0.42, -0.1, 0.0);
    const MOST_TIP: f32 = 0.35;
    /// In the air: the angle of a straight neck and of a full S, and of the body.
    const FLYING_NECKS: [f32; 2] = [0.12, 0.6];
    const FLYING_BODY: f32 = 0.08;

    let (body, coat) = (&animal.body, &animal.coat);
    let slope = body.slope.to_radians();
    let radius = body.depth / 2.0;
    let trunk = Axes::new(
        Vec3::Y * (animal.legs.length + mix(radius, 0.42, slope.sin().abs())),
        slope,
    );
    let plumage = Plumage::new(trunk, radius, body);
    let [breast, belly, rump] = plumage.stations.map(|(ahead, _)| trunk.at(Vec3::X * ahead));
    let radii = plumage.stations.map(|(_, radius)| radius);
    sculpture.rig.middle = trunk.origin;
    sculpture.rig.clearance = animal.legs.length;
    sculpture.lumps.extend([
        Lump::new(CHEST, [breast, belly], [radii[0], radii[1]]).wide(body.width),
        Lump::new(HIPS, [belly, rump], [radii[1], radii[2]])
            .wide(body.width)
            .melting(radius / 8.0),
    ]);
    for side in SIDES {
        add_leg(animal, trunk, side, sculpture);
    }
    let neck = NeckLine::new(
        animal,
        breast + trunk.way(NECK_ROOT) * radius,
        radius * NECK_ROOT_RADIUS,
    );
    neck.sculpt(animal, 1.0, sculpture);

    sculpture.paint_trunk(coat, trunk, vec3(0.5, radius, radius * body.width));
    sculpture.paint(
        coat.rump,
        Mark::ball(trunk.at(VENT), coat.rump * 0.4, coat.rump_colour),
    );
    neck.paint(animal, sculpture);
    add_head(animal, neck.at(1.0), sculpture);
    plumage.add_wings(animal, sculpture);
    add_tail(animal, rump, radii[2], sculpture);

    let neck_up = animal.neck.angle.to_radians();
    let head_up = -animal.head.droop.to_radians();
    sculpture
        .rig
        .find_stoop(neck_up, head_up, MOST_TIP + slope.max(0.0));
    let body = FLYING_BODY - slope;
    let neck = mix(FLYING_NECKS[0], FLYING_NECKS[1], animal.neck.curve) - neck_up - body;
    sculpture.rig.flight = Lean {
        body,
        neck,
        head: -body - neck,
        sag: 0.0,
    };
}

fn add_leg(animal: &Animal, trunk: Axes, side: Vec3, sculpture: &mut Sculpture) {
    /// The thigh is within the body. From its middle, in its radii:
    const HIP: Vec3 = vec3(-0.3, 0.0, 0.4);
    const KNEE: Vec3 = vec3(0.12, -0.5, 0.42);
    /// The heel's height against the knee's, and how far it is behind the foot against that height.
    const HEEL_HEIGHT: f32 = 0.55;
    const HEEL_BEHIND: [f32; 2] = [0.55, 0.14];
    const TOE_ANGLES: [f32; 4] = [-0.6, 0.0, 0.6, 3.0];
    const TOE_LENGTH: [f32; 2] = [0.11, 0.13];

    let legs = &animal.legs;
    let radius = legs.thickness / 2.0;
    let body_radius = animal.body.depth / 2.0;
    let hip = (trunk.origin + HIP * body_radius) * side;
    let knee = (trunk.origin + KNEE * body_radius) * side;
    let foot = vec3(0.0, radius, knee.z * 0.85);
    let behind = mix(
        HEEL_BEHIND[0],
        HEEL_BEHIND[1],
        smoothstep(0.15, 0.8, legs.length),
    );
    let heel = foot + vec3(-behind, 1.0, 0.0) * (knee.y * HEEL_HEIGHT).min(legs.length * 0.95);
    let [_, shank, cannon, toes] = sculpture.rig.add_leg([hip, knee, heel, foot], foot, false);

    let feathered = knee + (heel - knee).clamp_length_max(body_radius * 0.85);
    let drumstick = Lump::new(
        shank,
        [knee, feathered],
        [body_radius * 0.3, (radius * 1.4).max(body_radius * 0.09)],
    );
    sculpture.lumps.push(drumstick.melting(body_radius * 0.25));
    sculpture.trims.extend([
        Trim::rod(shank, legs.colour, [knee, heel], [radius * 1.2, radius]),
        Trim::ball(cannon, legs.colour, heel, radius * 1.3, Vec3::Y)
            .cut(4, 6)
            .fine(),
        Trim::rod(cannon, legs.colour, [heel, foot], [radius, radius]),
    ]);
    let length = TOE_LENGTH[0] + TOE_LENGTH[1] * legs.length + radius;
    let toe = move |angle: f32| {
        foot + vec3(angle.cos(), 0.0, angle.sin())
            * length
            * if angle.abs() < 1.0 { 1.0 } else { 0.5 }
    };
    for angle in TOE_ANGLES {
        sculpture.trims.push(
            Trim::rod(
                toes,
                legs.colour,
                [foot, toe(angle)],
                [radius, radius / 3.0],
            )
            .fine(),
        );
    }
    if legs.foot == Foot::Webbed {
        let web = move |along: f32, across: f32| {
            foot.lerp(toe(mix(TOE_ANGLES[0], TOE_ANGLES[2], across)), along * 0.92)
        };
        sculpture
            .trims
            .push(Trim::sheet(toes, legs.colour, web).cut(2, 2));
    }
}

fn add_head(animal: &Animal, middle: Vec3, sculpture: &mut Sculpture) {
    /// In the skull's radii.
    const BEAK_ROOT: Vec3 = vec3(0.78, -0.12, 0.0);
    const CREST_ROOT: Vec3 = vec3(-0.1, 0.8, 0.0);
    const CREST_FEATHERS: [f32; 3] = [2.75, 2.95, 3.15];

    let head = &animal.head;
    let skull = Skull::new(head, middle);
    let root = skull.at(BEAK_ROOT);
    let face = [
        skull.radius * 0.8,
        (head.muzzle_depth * skull.radius).min(skull.radius * 0.8),
    ];
    sculpture.lumps.extend([
        Lump::ball(HEAD, middle, skull.radius)
            .wide(head.width)
            .melting(skull.radius * 0.5),
        Lump::new(
            HEAD,
            [middle, root.lerp(middle, head.eye_forward.powi(3))],
            face,
        )
        .melting(skull.radius * 0.3),
    ]);
    let tip = add_beak(head, skull, root, sculpture);
    sculpture.rig.mouth = tip;
    let eye = skull.add_eyes(head, sculpture);
    skull.add_ears(animal, sculpture);
    skull.paint(animal, eye, root, sculpture);
    for angle in CREST_FEATHERS.into_iter().filter(|_| head.crest > 0.0) {
        let root = skull.at(CREST_ROOT);
        let ends = [root, root + raised(angle) * head.crest * head.size];
        let half_width = Vec3::Z.cross(raised(angle)) * skull.radius * 0.16;
        sculpture.trims.push(Trim::blade(
            HEAD,
            animal.coat.cap_colour,
            ends,
            half_width,
            Vec3::ZERO,
            1.0,
        ));
    }
}

/// Returns its tip.
fn add_beak(head: &Head, skull: Skull, root: Vec3, sculpture: &mut Sculpture) -> Vec3 {
    /// A deep or a broad beak keeps its size until near the tip, and a slender one tapers evenly.
    const TAPER_POWERS: [f32; 2] = [1.2, 3.5];
    const GAPE_DARKNESS: f32 = 0.45;

    let length = head.muzzle * head.size + skull.radius * 0.25;
    let ahead = skull.axes.forward * length;
    let tip = root + ahead * (1.0 - 0.25 * head.hook)
        - skull.axes.up * length.min(head.size * 1.2) * head.hook * 0.8;
    let depth = head.muzzle_depth * skull.radius;
    let width = depth * head.muzzle_width;
    let power = |fullness: f32| mix(TAPER_POWERS[0], TAPER_POWERS[1], fullness);
    let broadness = smoothstep(1.0, 1.6, head.muzzle_width);
    let deepness = smoothstep(0.5, 0.85, head.muzzle_depth);
    let [depth_power, width_power] = [power(deepness), power(deepness.max(3.0 * broadness))];
    let radii = move |along: f32| {
        let along = along.clamp(0.0, 1.0);
        let least = 0.25 * broadness * (1.0 - along.powi(16));
        [
            depth * (1.0 - along.powf(depth_power)).max(least),
            width * (1.0 - along.powf(width_power)),
        ]
    };
    let (plain, tipped, tip_share) = (head.nose_colour, head.tip_colour, head.tip);
    let colour = move |along: f32, round: f32| {
        let own = blend(plain, tipped, f32::from(along > 1.0 - tip_share));
        let is_gape = (round - 0.25).abs() < 0.01 || (round - 0.75).abs() < 0.01;
        shaded(own, if is_gape { GAPE_DARKNESS } else { 1.0 })
    };
    let beak = Trim::tube(HEAD, plain, curve([root, root + ahead * 0.7, tip]), radii);
    sculpture.trims.push(beak.coloured(colour).cut(16, 20));
    tip
}
