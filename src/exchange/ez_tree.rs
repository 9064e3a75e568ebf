//! EZ-Tree's presets. Its branches run on into the next level, and ours do not, so the preset is first
//! grown by its own rules to learn its size, and our plant is then fitted to that.

use super::json::Json;
use super::{Imported, fitting};
use crate::botany::field::Colour;
use crate::botany::species::{Form, LeafKind, Shape, Species, Stem};
use crate::dice::Dice;
use anyhow::Result;
use glam::{EulerRot, Quat, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

const UNIT_M: f32 = 0.25;
/// The outline hardly changes with more children than this.
const MOST_CHILDREN: u64 = 24;

#[derive(Clone, Copy, Default)]
struct Level {
    angle: f32,
    children: f32,
    gnarliness: f32,
    length: f32,
    radius: f32,
    sections: f32,
    start: f32,
    taper: f32,
    twist: f32,
}

struct Preset {
    levels: Vec<Level>,
    is_evergreen: bool,
    force: (Vec3, f32),
    leaf_size: f32,
}

#[derive(Clone, Copy)]
struct Section {
    at: Vec3,
    turn: Quat,
    radius: f32,
}

impl Preset {
    /// Grows one branch and all that it bears, and widens `bounds` to hold them.
    fn reach(&self, level: usize, mut section: Section, length: f32, dice: Dice, bounds: &mut [Vec3; 2]) {
        let (own, base) = (self.levels[level], section.radius);
        let (count, mut sections) = (own.sections.clamp(1.0, 16.0) as u64, vec![section]);
        for index in 1..=count {
            section.at += section.turn * Vec3::Y * length / count as f32;
            section.radius =
                base * (1.0 - if self.is_evergreen { 1.0 } else { own.taper } * index as f32 / count as f32);
            let (radius, kink) = (section.radius.max(1e-3), dice.offset(index) * own.gnarliness);
            let kink = kink * radius.sqrt().recip().clamp(1.0, 8.0);
            let kinked = section.turn * Quat::from_euler(EulerRot::XYZ, kink.x, own.twist, kink.z);
            section.turn = kinked
                .rotate_towards(Quat::from_rotation_arc(Vec3::Y, self.force.0), self.force.1 / radius)
                .normalize();
            sections.push(section);
            *bounds =
                [bounds[0].min(section.at - self.leaf_size * 0.6), bounds[1].max(section.at + self.leaf_size * 0.6)];
        }
        let Some(next) = self.levels.get(level + 1) else { return };
        if !self.is_evergreen {
            self.reach(level + 1, section, next.length, dice.key(99), bounds);
        }
        let children = (own.children as u64).min(MOST_CHILDREN >> level);
        for child in 0..children {
            let dice = dice.key(100 + child);
            let along = crate::curve::mix(next.start.clamp(0.0, 1.0), 1.0, dice.unit(0));
            let seat = sections[(along * count as f32).round() as usize];
            let turn = seat.turn
                * Quat::from_rotation_y(TAU * child as f32 / children as f32)
                * Quat::from_rotation_x(next.angle.to_radians());
            let length = next.length * if self.is_evergreen { 1.0 - along } else { 1.0 };
            self.reach(level + 1, Section { turn, radius: seat.radius * next.radius, ..seat }, length, dice, bounds);
        }
    }

    /// The mean height in its units, and width against height.
    fn size(&self) -> [f32; 2] {
        let one = |seed| {
            let (mut bounds, trunk) = ([Vec3::ZERO; 2], self.levels[0]);
            self.reach(
                0,
                Section { at: Vec3::ZERO, turn: Quat::IDENTITY, radius: trunk.radius },
                trunk.length,
                Dice(seed),
                &mut bounds,
            );
            glam::Vec2::new(bounds[1].y, (bounds[1] - bounds[0]).xz().element_sum() / 2.0)
        };
        let mean = ((0..8).map(one).sum::<glam::Vec2>() / 8.0).max(glam::Vec2::splat(0.2));
        [mean.x, mean.y / mean.x]
    }
}

/// A tint multiplies a texture.
fn tinted(colour: Colour, tint: f32) -> Colour {
    let tint = Colour::hex(tint as u32).0;
    Colour(std::array::from_fn(|channel| {
        (u32::from(colour.0[channel]) * (u32::from(tint[channel]) + 45) / 280).min(255) as u8
    }))
}

pub fn read(top: &serde_json::Value, name: &str) -> Result<Imported> {
    let json = Json(top);
    let level = |level: usize| -> Result<_> {
        let number = |name: &str, usual: [f32; 4]| json.number(&format!("branch.{name}.{level}"), usual[level]);
        Ok(Level {
            angle: number("angle", [0.0, 70.0, 60.0, 60.0])?,
            children: number("children", [7.0, 7.0, 5.0, 0.0])?,
            gnarliness: number("gnarliness", [0.15, 0.2, 0.3, 0.02])?,
            length: number("length", [20.0, 20.0, 10.0, 1.0])?.max(0.01),
            radius: number("radius", [1.5, 0.7, 0.7, 0.7])?.max(0.01),
            sections: number("sections", [12.0, 10.0, 8.0, 6.0])?,
            start: number("start", [0.0, 0.4, 0.3, 0.3])?,
            taper: number("taper", [0.7; 4])?.clamp(0.0, 1.0),
            twist: number("twist", [0.0; 4])?,
        })
    };
    let way = |axis, usual| json.number(&format!("branch.force.direction.{axis}"), usual);
    let preset = Preset {
        levels: (0..=(json.number("branch.levels", 3.0)? as usize).min(3)).map(level).collect::<Result<_>>()?,
        is_evergreen: json.word("type") == "evergreen",
        force: (
            Vec3::new(way("x", 0.0)?, way("y", 1.0)?, way("z", 0.0)?).normalize_or(Vec3::Y),
            json.number("branch.force.strength", 0.01)?,
        ),
        leaf_size: json.number("leaves.size", 2.5)?.clamp(0.05, 40.0),
    };
    let [height, breadth] = preset.size();
    let mut species = skeleton(&preset, height);
    species.about.name = name.to_owned();

    // Its leaves are pictures of sprays, so ours are borrowed from a plant of that name.
    let kind = json.word("leaves.type");
    let named = fitting::commonest(|other| other.about.name.to_lowercase().split(' ').any(|word| word == kind));
    if let Some(like) =
        named.or_else(|| fitting::commonest(|other| preset.is_evergreen && other.about.form == Form::Conifer))
    {
        (species.leaf, species.foliage, species.bark) = (like.leaf.clone(), like.foliage.clone(), like.bark.clone());
        species.about.form = if like.about.form == Form::Conifer { Form::Conifer } else { Form::Tree };
    } else {
        (species.leaf.kind, species.leaf.leaflets, species.leaf.length) = (LeafKind::Pinnate, 9, 0.2);
        (species.leaf.leaflet_width, species.foliage.spray_leaves, species.foliage.spray_shoots) = (0.42, 22, 3);
    }
    let (spray, count) = ((preset.leaf_size * UNIT_M * 1.5).min(4.0), json.number("leaves.count", 1.0)?);
    species.leaf.length *= spray / species.foliage.spray.max(0.1);
    (species.foliage.spray, species.foliage.count) =
        (spray, (count * if preset.is_evergreen { 1.2 } else { 0.6 }).ceil() as u32);
    (species.foliage.angle, species.foliage.start) =
        (json.number("leaves.angle", 10.0)?.abs(), json.number("leaves.start", 0.0)?);
    species.leaf.colour = tinted(species.leaf.colour, json.number("leaves.tint", 16_777_215.0)?);
    species.bark.colour = tinted(species.bark.colour, json.number("bark.tint", 16_777_215.0)?);
    fitting::flesh_out(&mut species);
    fitting::fit(&mut species, height * UNIT_M, breadth);

    let mut lost = vec![
        "its photographs of bark and leaves, which are drawn instead".to_owned(),
        "its seed, so this is the same kind of plant but not the same one".to_owned(),
    ];
    lost.extend((json.at("trellis.enabled") == true).then(|| "the trellis".to_owned()));
    lost.extend(
        (preset.force.0.y < 0.99 && preset.force.1 != 0.0).then(|| "the sideways part of its growth force".to_owned()),
    );
    lost.extend(preset.levels.iter().any(|level| level.twist != 0.0).then(|| "the twist of its stems".to_owned()));
    Ok(Imported::converted(species, lost, "EZ-Tree"))
}

fn skeleton(preset: &Preset, height: f32) -> Species {
    let (mut species, levels) = (Species::default(), &preset.levels);
    // One of our stems stands for a branch together with all that it runs on into.
    let run = |level: usize| {
        levels[level..if preset.is_evergreen { level + 1 } else { levels.len() }]
            .iter()
            .map(|level| level.length)
            .sum::<f32>()
    };
    (species.about.height, species.crown.levels, species.crown.hollow) = (height * UNIT_M, levels.len() as u32, 0.3);
    species.crown.shape = if preset.is_evergreen { Shape::Conical } else { Shape::Hemispherical };
    species.bole.thickness = levels[0].radius / run(0);
    for (order, level) in levels.iter().enumerate() {
        species.stems[order] = Stem {
            length: if order == 0 { (run(0) / height).min(1.0) } else { (run(order) / run(order - 1)).min(1.1) },
            segments: level.sections.clamp(2.0, [10.0, 7.0, 4.0, 2.0][order]) as u32,
            gnarl: (level.gnarliness.abs().to_degrees() * if order == 0 { 1.0 } else { 1.8 }).min(40.0),
            rise: if order == 0 { 0.3 } else { (preset.force.1 * preset.force.0.y * 25.0).clamp(-3.0, 3.0) },
            curve_variation: 15.0,
            length_variation: 0.03,
            ..Stem::default()
        };
        let Some(parent) = order.checked_sub(1) else { continue };
        let bearing = &levels[parent..if preset.is_evergreen { order } else { levels.len() - 1 }];
        let branching = &mut species.branching[parent];
        branching.count = (bearing.iter().map(|level| level.children).sum::<f32>() * if order == 1 { 1.0 } else { 1.5 })
            .ceil() as u32;
        (branching.start, branching.angle) = (level.start * levels[parent].length / run(parent), level.angle.abs());
        branching.angle_variation = 10.0;
    }
    species
}
