//! Paints leaves: a sketch in leaf, the same as bare twigs with buds, and one blade close up.

use super::blade::{BladeShapes, placement, toned, toned_edge};
use super::budget::Painting;
use super::canvas::{Canvas, path, solid};
use super::dyeing::{dye, variegate};
use super::noise::{Cells, Noise};
use crate::botany::ramp::Ramp;
use crate::botany::sketch::{Blade, Lamina, Mark, Sketch};
use crate::botany::species::{Leaf, Species, Venation};
use crate::dice::Dice;
use glam::{UVec2, Vec2};
use std::sync::LazyLock;
use tiny_skia::{IntSize, Pixmap};

/// The width of a line at its end, against that at its start.
const WOOD_TAPER: f32 = 0.8;
const GREEN_TAPER: f32 = 0.6;

/// How finely each blade is drawn.
struct Detail {
    /// The most straight pieces in one margin.
    max_margin_steps: u32,
    /// The side that the species' own picture of a leaf is scaled to.
    picture_side: u32,
}

impl Detail {
    /// Blades are large where there are few of them.
    fn of(sketch: &Sketch) -> Self {
        const FEW_MARKS: usize = 30;

        if sketch.marks.len() < FEW_MARKS {
            Self {
                max_margin_steps: 400,
                picture_side: 512,
            }
        } else {
            Self {
                max_margin_steps: 100,
                picture_side: 128,
            }
        }
    }
}

/// Every mark of the sketch, in its summer colours.
pub(super) fn in_leaf(
    species: &Species,
    sketch: &Sketch,
    side: u32,
) -> Painting<impl Fn(&mut Canvas, usize) + Sync> {
    const FOLD_CONTRAST: f32 = 0.06;

    let leaf = &species.leaf;
    let wood = species.bark.young_colour.encoded();
    let Detail {
        max_margin_steps,
        picture_side,
    } = Detail::of(sketch);
    let shapes = BladeShapes::new(leaf, max_margin_steps);
    let picture = LazyLock::new(move || leaf_pixmap(species, picture_side));
    let draw = move |canvas: &mut Canvas, mark: usize| match &sketch.marks[mark] {
        Mark::Blade(blade) if !is_on(canvas, blade) => {}
        Mark::Blade(blade) if species.pictures.leaf.is_some() => {
            canvas.stamp(&picture, placement(canvas, blade));
        }
        Mark::Blade(blade) => {
            shapes.cast_shade(canvas, blade);
            shapes.fill(canvas, leaf, blade, FOLD_CONTRAST);
            shapes.draw_veins(canvas, leaf, blade);
        }
        Mark::Green(line) => {
            let green = toned(leaf, line.tone);
            canvas.line(line.from, line.to, line.width, GREEN_TAPER, green);
            if leaf.is_narrow() && leaf.variegation > 0.0 {
                let from = line.to.lerp(line.from, leaf.variegation);
                canvas.line(
                    from,
                    line.to,
                    line.width,
                    GREEN_TAPER,
                    toned_edge(leaf, line.tone),
                );
            }
        }
        Mark::Wood(line) => canvas.line(line.from, line.to, line.width, WOOD_TAPER, wood),
        Mark::Web { corners, tone } => draw_web(canvas, leaf, corners, *tone),
    };
    Painting::new(canvas_for(sketch, side), sketch.marks.len(), draw)
}

fn is_on(canvas: &Canvas, blade: &Blade) -> bool {
    /// In half widths from its midrib.
    const SHADOW_REACH: f32 = 1.7;
    /// How far its lobes sweep past its ends, in lengths.
    const SWEEP_REACH: f32 = 0.1;

    let reach = SHADOW_REACH * blade.half_width + SWEEP_REACH * blade.span.length();
    canvas.meets(blade.base, blade.base + blade.span, reach)
}

fn draw_web(canvas: &mut Canvas, leaf: &Leaf, corners: &[Vec2], tone: f32) {
    /// Against the leaflets that it joins.
    const BRIGHTNESS: f32 = 0.95;

    let shape = path(corners.iter().copied());
    canvas.fill(
        shape.as_ref(),
        &solid(toned(leaf, tone) * BRIGHTNESS),
        canvas.pixel_from_organ(),
    );
}

/// The picture that every blade of the nearest level has.
pub(super) fn close_up(species: &Species, side: u32, bands: u32) -> Canvas {
    const MARGIN_STEPS: u32 = 600;
    /// The side veins of more lobes than these are left out.
    const MOST_VEINED_LOBES: usize = 24;

    let leaf = &species.leaf;
    let lamina = Lamina::of(species);
    let measure = Vec2::new(lamina.pictured.half_width, lamina.pictured.span.y);
    let canvas = Canvas::new(side, lamina.low * measure, lamina.high * measure);
    if species.pictures.leaf.is_some() {
        let picture = LazyLock::new(|| leaf_pixmap(species, side));
        return canvas.in_bands(bands, |canvas| {
            canvas.stamp(&picture, placement(canvas, &lamina.pictured));
        });
    }

    let is_veined = lamina.picture.len() <= MOST_VEINED_LOBES;
    let plain = Leaf {
        veins: leaf.veins * u32::from(is_veined),
        ..leaf.clone()
    };
    let shapes = BladeShapes::new(
        &plain,
        MARGIN_STEPS / lamina.picture.len().isqrt().max(1) as u32,
    );
    canvas.in_bands(bands, |canvas| {
        let mut blades = Vec::new();
        for mark in &lamina.picture {
            match mark {
                Mark::Web { corners, .. } => draw_web(canvas, leaf, corners, 0.0),
                Mark::Blade(blade) if is_on(canvas, blade) => blades.push(Blade {
                    tone: 0.0,
                    ..blade.clone()
                }),
                Mark::Blade(_) | Mark::Green(_) | Mark::Wood(_) => {}
            }
        }
        for blade in &blades {
            shapes.fill(canvas, leaf, blade, 0.0);
        }
        add_grain(canvas, leaf, (lamina.high - lamina.low) * measure);
        for blade in &blades {
            shapes.draw_veins(canvas, leaf, blade);
        }
    })
}

/// The finest net of veins, and a faint mottle. `size` is that of what the canvas shows.
fn add_grain(canvas: &mut Canvas, leaf: &Leaf, size: Vec2) {
    const TILE: u32 = 256;
    /// A blade with parallel veins has its grain drawn out along it.
    const PARALLEL_STRETCH: f32 = 12.0;
    /// Brightnesses, to be tiled.
    static GRAIN: LazyLock<Vec<f32>> = LazyLock::new(|| {
        const NET: Cells = Cells::new(60, [26, 26]);
        const NET_EDGE: Ramp = Ramp::new(0.16, 0.0);
        const MOTTLE: Noise = Noise::new(61, [5, 5]);
        let brightness = |index: u32| {
            let at = UVec2::new(index % TILE, index / TILE).as_vec2() / TILE as f32;
            let cell = NET.at(at);
            0.93 + 0.08 * NET_EDGE.smoothstep(cell.border_distance)
                + 0.04 * cell.roll
                + 0.07 * MOTTLE.at(at)
        };
        (0..TILE * TILE).map(brightness).collect()
    });

    let mut scale = size / size.max_element();
    if leaf.venation == Venation::Parallel {
        scale = Vec2::new(0.5, 1.0 / PARALLEL_STRETCH);
    }
    let grain = &*GRAIN;
    canvas.retouch(|texel, colour| {
        let at = (texel.as_vec2() * scale).as_uvec2() % TILE;
        (colour.truncate() * grain[(at.y * TILE + at.x) as usize]).extend(colour.w)
    });
}

/// The wood of the sketch in winter. Each piece has a spur shoot, and both end in a bud.
pub(super) fn bare(species: &Species, sketch: &Sketch, side: u32) -> Canvas {
    /// Against the same piece in leaf.
    const TWIG_WIDTH: f32 = 1.9;
    const SPUR_WIDTH: f32 = 0.7;
    const SPUR_LENGTH: f32 = 0.35;
    const SPUR_ANGLE_RAD: f32 = 0.7;
    /// How far along the piece a spur may stand.
    const SPUR_PLACE: Ramp = Ramp::new(0.3, 0.7);
    /// Against the spray's length.
    const BUD_RADII: Vec2 = Vec2::new(0.005, 0.008);
    /// How much of the colour of new leaves shows in a bud.
    const BUD_GREEN: f32 = 0.3;

    let mut canvas = canvas_for(sketch, side);
    let wood = species.bark.young_colour.encoded();
    let bud = wood.lerp(species.leaf.spring_colour.encoded(), BUD_GREEN);
    for (index, mark) in sketch.marks.iter().enumerate() {
        let Mark::Wood(line) = mark else { continue };
        canvas.line(
            line.from,
            line.to,
            line.width * TWIG_WIDTH,
            WOOD_TAPER,
            wood,
        );
        let dice = Dice(index as u64);
        let spur_angle = SPUR_ANGLE_RAD * dice.signed(0).signum();
        let spur_base = line.from.lerp(line.to, SPUR_PLACE.mix(dice.unit(1)));
        let spur = Vec2::from_angle(spur_angle).rotate(line.to - line.from) * SPUR_LENGTH;
        let spur_tip = spur_base + spur;
        canvas.line(
            spur_base,
            spur_tip,
            line.width * SPUR_WIDTH,
            WOOD_TAPER,
            wood,
        );
        for tip in [line.to, spur_tip] {
            canvas.ellipse(tip, BUD_RADII * species.foliage.spray, bud);
        }
    }
    canvas
}

fn canvas_for(sketch: &Sketch, side: u32) -> Canvas {
    Canvas::new(
        side,
        Vec2::new(-sketch.half_width, sketch.bottom),
        Vec2::new(sketch.half_width, sketch.top),
    )
}

/// The species' own picture of a leaf, with premultiplied alpha.
fn leaf_pixmap(species: &Species, side: u32) -> Option<Pixmap> {
    let leaf = &species.leaf;
    let mut scaled = species.pictures.leaf.as_ref()?.square(side);
    dye(&mut scaled, leaf.colour, leaf.dye);
    if leaf.variegation > 0.0 {
        variegate(&mut scaled, leaf);
    }
    Pixmap::from_vec(scaled.into_raw(), IntSize::from_wh(side, side)?)
}
