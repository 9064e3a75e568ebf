//! One leaf in full: its stalk, and each blade with its own keel, curl and wavy margin.

use crate::botany::piece::{Grain, Piece, Swatch, Tissue};
use crate::botany::sketch::{Blade, Lamina, Mark, outline};
use crate::botany::species::{LeafKind, Species};
use crate::dice::Dice;
use glam::{Vec2, Vec3};
use libm::{sincosf, sinf};
use std::f32::consts::TAU;

/// A point of the surface on which a flat leaf is laid, and the way that it faces there.
pub(super) type Surface<'a> = &'a dyn Fn(Vec2) -> (Vec3, Vec3);

pub(super) struct LeafMaker<'a> {
    pub species: &'a Species,
    pub lamina: &'a Lamina,
    pub grain: Grain,
    /// The pieces that the surface needs along the whole leaf, to follow its bend.
    pub rows: u32,
    /// Of the surface against the flat leaf.
    pub size: f32,
}

impl LeafMaker<'_> {
    pub fn make(&self, surface: Surface, dice: Dice) -> Piece {
        let mut piece = Piece::default();
        for (index, mark) in (0..).zip(&self.lamina.parts) {
            match mark {
                Mark::Blade(blade) => self.add_blade(&mut piece, surface, blade, dice.key(index)),
                Mark::Green(line) => {
                    self.add_stalk(&mut piece, surface, [line.from, line.to], line.width)
                }
                Mark::Wood(_) | Mark::Web { .. } => {}
            }
        }
        piece
    }

    fn is_divided(&self) -> bool {
        self.lamina.parts.len() > 2
    }

    fn whole_length(&self) -> f32 {
        self.species.leaf.length * (1.0 + self.species.leaf.stalk)
    }

    fn add_stalk(&self, piece: &mut Piece, surface: Surface, ends: [Vec2; 2], width: f32) {
        const TIP_RADIUS: f32 = 0.65;
        const RACHIS_TIP_RADIUS: f32 = 0.2;
        /// A shorter stalk, against the leaf, is left out of all but the finest.
        const SHORT: f32 = 0.1;

        let share = ends[0].distance(ends[1]) / self.whole_length();
        if share == 0.0 || (share < SHORT && self.grain < Grain::Fine) {
            return;
        }
        let steps = (self.rows as f32 * share).ceil().max(1.0) as u32;
        let flat = |along: f32| ends[0].lerp(ends[1], along);
        let path: Vec<Vec3> = (0..=steps)
            .map(|step| surface(flat(step as f32 / steps as f32)).0)
            .collect();
        let radius = width * self.size / 2.0;
        let is_rachis = matches!(
            self.species.leaf.kind,
            LeafKind::Pinnate | LeafKind::Feather
        );
        let tip = radius
            * if is_rachis {
                RACHIS_TIP_RADIUS
            } else {
                TIP_RADIUS
            };
        let first = piece.points.len();
        piece.add_cord(
            &path,
            [radius, tip],
            self.grain.pick([3, 3, 5]),
            Swatch::Petiole,
        );
        for point in &mut piece.points[first..] {
            point.flutter = flat(point.uv.y).y / self.whole_length();
        }
    }

    fn add_blade(&self, piece: &mut Piece, surface: Surface, blade: &Blade, dice: Dice) {
        /// The halves rise from the midrib and then level off, by this share at the margin.
        const LEVELLING: f32 = 0.45;
        /// The height of the fullest wave against the half width, and the waves along a margin.
        const WAVE_HEIGHT: f32 = 0.3;
        const WAVES: f32 = 2.3;
        /// How far a leaflet tilts about its midrib by chance.
        const LEAFLET_TILT: f32 = 0.3;
        /// A blade that is narrower than this, against its length, needs fewer quads across.
        const NARROW: f32 = 0.12;
        /// A fleshy blade's two surfaces meet at its margin, just outside the painted one.
        const FLESHY_MARGIN: f32 = 1.02;
        const FLESHY_BASE: f32 = 0.08;

        let leaf = &self.species.leaf;
        let Lamina { low, high, .. } = *self.lamina;
        let length = blade.span.length();
        let right = -blade.span.perp().normalize_or_zero() * blade.half_width;
        let (keel_sin, keel_cos) = sincosf(leaf.keel.to_radians() * (1.0 + 0.4 * dice.signed(0)));
        let (sag, tilt) = if self.is_divided() {
            (
                leaf.curl.to_radians() * (0.5 + 0.25 * dice.signed(1)),
                LEAFLET_TILT * dice.signed(2),
            )
        } else {
            (0.0, 0.0)
        };
        let phase = dice.unit(3) * TAU;
        let is_fleshy = self.species.foliage.thickness > 0.0 && leaf.kind == LeafKind::Blade;
        let mut quads = self.grain.pick([[2, 2], [2, 3], [4, 6]]);
        if !self.is_divided() {
            quads[1] = quads[1].max(self.rows);
            quads[0] = if self.rows > 6 && self.grain == Grain::Fine {
                8
            } else {
                quads[0]
            };
        }
        if blade.half_width < length * NARROW / 2.0 && !is_fleshy {
            quads[0] = 2;
        }

        // 1 for the upper surface, and -1 for the lower of a fleshy blade.
        let mut add_surface = |facing: f32| {
            let points = piece.add_sheet(quads, Tissue::Blade, |share| {
                let along = crate::curve::mix(low.y, high.y, share.y);
                let across = (share.x * 2.0 - 1.0) * facing;
                let breadth = if is_fleshy {
                    outline(leaf, along.max(FLESHY_BASE)) * FLESHY_MARGIN
                } else {
                    high.x
                };
                let side = across * breadth;
                let wave = sinf(along * WAVES * TAU + phase + side.signum()) * side * side;
                let belly = (1.0 - across * across) * breadth * self.species.foliage.thickness;
                let rise = side.abs() * keel_sin * (1.0 - LEVELLING * side.abs())
                    + wave * leaf.wave * WAVE_HEIGHT
                    + side * tilt
                    + belly * (facing - 0.8);
                let (at, face) = surface(blade.base + blade.span * along + right * side * keel_cos);
                let lift = rise * blade.half_width - sag * length * along * along;
                (
                    at + face * lift * self.size,
                    Vec2::new(side / high.x * 0.5 + 0.5, share.y),
                )
            });
            for point in points {
                let along = crate::curve::mix(low.y, high.y, point.uv.y);
                point.flutter = (blade.base + blade.span * along).y.max(0.0) / self.whole_length();
            }
        };
        add_surface(1.0);
        if is_fleshy {
            add_surface(-1.0);
        }
    }
}
