//! A leaf as the nearest level of detail builds it: stalks, and blades that share one sharp
//! picture.

use super::marks::{Blade, Mark};
use super::{Sketch, leaf};
use crate::botany::species::{LeafKind, Species};
use glam::Vec2;

/// Leaflets that are joined this far are one lobed blade.
const JOINED_WEBBING: f32 = 0.15;
/// How far the picture of a plain blade reaches past its half width, its base and its tip.
const PADDING: f32 = 0.04;
/// How much farther back it reaches for the fullest heart.
const HEART_REACH: f32 = 0.45;

pub struct Lamina {
    /// Of one upright leaf, in metres. There are no webs among them.
    pub parts: Vec<Mark>,
    /// What the picture shows, against a blade's half width (X) and length (Y).
    pub low: Vec2,
    pub high: Vec2,
    /// What is painted there, in metres, and the blade whose measure that has.
    pub picture: Vec<Mark>,
    pub pictured: Blade,
}

impl Lamina {
    pub fn of(species: &Species) -> Self {
        let leaf = &species.leaf;
        let marks = leaf::lay_out(species);
        let is_palmate = matches!(leaf.kind, LeafKind::Palmate | LeafKind::Fan);
        if is_palmate && leaf.webbing >= JOINED_WEBBING && species.pictures.leaf.is_none() {
            return Self::joined(marks, species);
        }

        let first_blade = marks.iter().find_map(|mark| match mark {
            Mark::Blade(blade) => Some(blade),
            _ => None,
        });
        let pictured = Blade {
            base: Vec2::ZERO,
            span: Vec2::Y,
            half_width: first_blade.map_or(1.0, |blade| blade.half_width / blade.span.length()),
            tone: 0.0,
        };
        Self {
            low: Vec2::new(-1.0, -HEART_REACH * leaf.heart) - PADDING,
            high: Vec2::ONE + PADDING,
            picture: first_blade
                .map(|_| Mark::Blade(pictured.clone()))
                .into_iter()
                .collect(),
            pictured,
            parts: marks
                .into_iter()
                .filter(|mark| !matches!(mark, Mark::Web { .. }))
                .collect(),
        }
    }

    /// One blade, whose picture has all the leaflets and the web between them.
    fn joined(marks: Vec<Mark>, species: &Species) -> Self {
        let leaf = &species.leaf;
        let (mut parts, picture): (Vec<_>, Vec<_>) = marks
            .into_iter()
            .partition(|mark| matches!(mark, Mark::Green(_)));
        let base = Vec2::Y * leaf.length * leaf.stalk;
        let to_base = glam::Affine2::from_translation(-base);
        let picture = picture.iter().map(|mark| mark.seen(to_base, 0.0)).collect();
        let sketch = Sketch::around(picture, 1.0, species);
        let pictured = Blade {
            base: Vec2::ZERO,
            span: Vec2::Y * leaf.length,
            half_width: sketch.half_width,
            tone: 0.0,
        };
        parts.push(Mark::Blade(Blade {
            base,
            ..pictured.clone()
        }));
        Self {
            parts,
            low: Vec2::new(-1.0, sketch.bottom / leaf.length - PADDING),
            high: Vec2::new(1.0, sketch.top / leaf.length),
            picture: sketch.marks,
            pictured,
        }
    }
}
