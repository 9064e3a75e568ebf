//! The petals of each form of floret. The petals that make up a form are tables of [`Petal`].

use super::petal::Petal;
use super::tube::Tube;
use crate::botany::piece::{Grain, Piece, Swatch, Tissue, bezier_path};
use crate::botany::ramp::Ramp;
use crate::botany::species::{FloretForm, Flower};
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// Adds the petals of one floret to a piece.
pub(super) struct Corolla<'a> {
    pub piece: &'a mut Piece,
    pub flower: &'a Flower,
    pub grain: Grain,
    pub dice: Dice,
}

impl Corolla<'_> {
    /// One petal, with the species' ruffle and a little chance in where it ends.
    fn add(&mut self, petal: Petal) {
        /// Against its length, with no ruffle and with the most.
        const TIP_SCATTER: Ramp = Ramp::new(0.05, 0.14);

        self.dice = self.dice.key(1);
        let ruffle = self.flower.ruffle;
        let scatter = petal.tip.distance(petal.base) * TIP_SCATTER.mix(ruffle);
        let tip = petal.tip + self.dice.offset(1).truncate() * scatter;
        Petal {
            tip,
            ruffle,
            ..petal
        }
        .add(self.piece, self.grain, self.dice);
    }

    /// So many of a petal, evenly around the axis from its own turn.
    fn add_whorl(&mut self, count: u32, petal: Petal) {
        for index in 0..count {
            self.add(Petal {
                turn: petal.turn + TAU * index as f32 / count as f32,
                ..petal
            });
        }
    }

    /// A petal and its mirror image.
    fn add_pair(&mut self, petal: Petal) {
        self.add(petal);
        self.add(Petal {
            turn: -petal.turn,
            twist: -petal.twist,
            ..petal
        });
    }

    /// Free petals in so many rows. Each row is shorter and more upright than the one outside it.
    pub fn add_rows(&mut self, rows: u32) {
        /// At about this share of their length, petals whose `petal_width` is 1 touch.
        const TOUCHING_RADIUS: f32 = 0.66;
        /// Fewer petals are no wider than these.
        const MIN_PETALS: u32 = 3;
        const MAX_HALF_WIDTH: f32 = 1.0;
        /// How much a cup bows for each width of depth, and the most that it does.
        const BOW_PER_DEPTH: f32 = 1.7;
        const MAX_BOW_RAD: f32 = 0.85;
        /// Where a row that began on the axis would point, and its length against the outermost's.
        const INNERMOST_RAD: f32 = 1.6;
        const INNERMOST_LENGTH: f32 = 0.5;
        const INNERMOST_SKY: f32 = 0.3;
        const FULL_ROLL_RAD: f32 = 2.2;
        const TWIST: f32 = 0.12;
        /// Petals begin under the centre's rim.
        const UNDER_CENTRE: f32 = 0.4;

        let flower = self.flower;
        let has_disc = flower.form != FloretForm::Crowned;
        let base = Vec2::X * flower.centre * UNDER_CENTRE * f32::from(has_disc);
        let outermost = Vec2::new(0.5, flower.cup) - base;
        let half_sector = PI / flower.petals.max(MIN_PETALS) as f32;
        let half_width = 0.5
            * (flower.petal_width * TOUCHING_RADIUS * libm::sinf(half_sector)).min(MAX_HALF_WIDTH);
        for row in 0..rows {
            let inward = row as f32 / rows as f32;
            let rise = mix(outermost.to_angle(), INNERMOST_RAD, inward);
            let shortening = mix(1.0, INNERMOST_LENGTH, inward);
            let tip = base + Vec2::from_angle(rise) * outermost.length() * shortening;
            let bow = (flower.cup * BOW_PER_DEPTH + inward * 0.5).min(MAX_BOW_RAD);
            let half_width = half_width * mix(1.0, shortening, 0.6);
            // On a cone, a petal rolls just enough to follow the circle around the axis.
            let on_cone = half_width * libm::sinf(rise) / tip.x.max(half_width * 0.6);
            let petal = Petal {
                turn: row as f32 * half_sector * 0.76,
                base,
                tip,
                base_bow: bow,
                tip_bow: bow * 0.8 - flower.petal_curl.to_radians() * (1.0 - inward),
                half_width,
                roll: on_cone + flower.petal_roll * FULL_ROLL_RAD,
                twist: TWIST,
                base_sky: if rows > 1 {
                    INNERMOST_SKY
                } else {
                    Petal::FLAT.base_sky
                },
                ..Petal::FLAT
            };
            self.add_whorl(flower.petals, petal);
        }
    }

    /// A broad banner behind two wings, which close around a keel.
    pub fn add_pea(&mut self) {
        const BANNER: Petal = Petal {
            base: Vec2::new(0.02, 0.15),
            tip: Vec2::new(0.75, 0.42),
            base_bow: -0.9,
            tip_bow: -0.3,
            half_width: 0.46,
            roll: -0.7,
            tissue: Tissue::Lip,
            ..Petal::FLAT
        };
        const WING: Petal = Petal {
            turn: 1.9,
            base: Vec2::new(0.05, 0.1),
            tip: Vec2::new(0.05, 1.1),
            base_bow: 0.5,
            tip_bow: 0.5,
            half_width: 0.33,
            roll: 0.9,
            ..Petal::FLAT
        };
        const KEEL: Petal = Petal {
            turn: PI,
            base: Vec2::new(0.05, 0.1),
            tip: Vec2::new(0.08, 1.0),
            base_bow: 0.75,
            tip_bow: 0.9,
            half_width: 0.2,
            roll: 1.6,
            ..Petal::FLAT
        };

        // A deeper floret is drawn out, as a clover's is.
        let stretch = Vec2::new(1.0, self.flower.cup.max(1.0));
        let stretched = |petal: Petal| Petal {
            tip: petal.tip * stretch,
            ..petal
        };
        self.add(stretched(BANNER));
        self.add_pair(stretched(WING));
        if self.grain > Grain::Coarse {
            self.add(stretched(KEEL));
        }
    }

    /// A tube that opens into an arched hood above, and a hanging lip between two lobes below.
    pub fn add_lipped(&mut self) {
        const TUBE: [Vec2; 3] = [
            Vec2::new(0.06, 0.0),
            Vec2::new(0.09, 0.55),
            Vec2::new(0.16, 1.0),
        ];
        const MIN_LENGTH: f32 = 0.2;
        // These are from the mouth of the tube.
        const HOOD: Petal = Petal {
            base: Vec2::new(0.1, -0.1),
            tip: Vec2::new(0.3, 0.75),
            base_bow: 0.75,
            tip_bow: 1.3,
            half_width: 0.24,
            roll: 1.7,
            ..Petal::FLAT
        };
        const LIP: Petal = Petal {
            turn: PI,
            base: Vec2::new(0.1, -0.1),
            tip: Vec2::new(0.58, 0.35),
            base_bow: -0.7,
            tip_bow: -0.6,
            half_width: 0.3,
            roll: -0.4,
            tissue: Tissue::Lip,
            ..Petal::FLAT
        };
        const LOBE: Petal = Petal {
            turn: 1.95,
            base: Vec2::new(0.1, -0.1),
            tip: Vec2::new(0.42, 0.16),
            base_bow: -0.7,
            tip_bow: -0.4,
            half_width: 0.13,
            ..Petal::FLAT
        };

        let mouth = Vec2::Y * self.flower.cup.max(MIN_LENGTH);
        let sides = self.grain.pick([3, 5, 8]);
        let corolla = Tissue::Plain(Swatch::Corolla);
        self.piece
            .add_lathe(Vec3::ZERO, Vec3::Y * mouth.y, &TUBE, sides, corolla);
        let at_mouth = |petal: Petal| Petal {
            base: petal.base + mouth,
            tip: petal.tip + mouth,
            ..petal
        };
        self.add(at_mouth(HOOD));
        self.add(at_mouth(LIP));
        self.add_pair(at_mouth(LOBE));
    }

    /// A star of coloured sepals around a cup of petals, each of which runs back into a spur.
    pub fn add_spurred(&mut self) {
        const OUTER: Petal = Petal {
            base: Vec2::new(0.04, 0.0),
            tip: Vec2::new(0.52, 0.1),
            half_width: 0.15,
            roll: 0.4,
            ..Petal::FLAT
        };
        const INNER: Petal = Petal {
            base: Vec2::new(0.08, -0.04),
            tip: Vec2::new(0.24, 0.34),
            base_bow: 0.45,
            half_width: 0.16,
            roll: 0.8,
            twist: 0.1,
            tissue: Tissue::Lip,
            ..Petal::FLAT
        };
        /// Out from the axis, and back against the spur's length. Its end hooks inward.
        const SPUR: [Vec2; 4] = [
            Vec2::new(0.13, 0.1),
            Vec2::new(0.13, -0.45),
            Vec2::new(0.26, -1.15),
            Vec2::new(0.08, -0.95),
        ];
        const SPUR_RADII: [f32; 2] = [0.075, 0.014];
        const MAX_SPUR: f32 = 3.0;
        const MAX_PETALS: u32 = 8;

        let count = self.flower.petals.min(MAX_PETALS);
        let half_sector = PI / count as f32;
        self.add_whorl(
            count,
            Petal {
                tip_bow: -self.flower.petal_curl.to_radians(),
                ..OUTER
            },
        );
        self.add_whorl(
            count,
            Petal {
                turn: half_sector,
                ..INNER
            },
        );
        let length = self.flower.spur.min(MAX_SPUR);
        for index in 0..count {
            let turn = Quat::from_rotation_y(half_sector * (2 * index + 1) as f32);
            let controls = SPUR.map(|point| turn * Vec3::new(0.0, point.y * length, point.x));
            let path = bezier_path(controls, self.grain.pick([1, 4, 8]));
            self.piece.add_cord(
                &path,
                SPUR_RADII,
                self.grain.pick([3, 4, 7]),
                Swatch::Corolla,
            );
        }
    }

    /// Three falls that arch out and down, each under the arm of a style, and three standards
    /// between them.
    pub fn add_iris(&mut self) {
        const FALL: Petal = Petal {
            base: Vec2::new(0.02, 0.05),
            tip: Vec2::new(0.5, -0.16),
            base_bow: -1.45,
            tip_bow: -1.15,
            half_width: 0.21,
            roll: -0.5,
            tissue: Tissue::Lip,
            ..Petal::FLAT
        };
        const STANDARD: Petal = Petal {
            turn: PI / 3.0,
            base: Vec2::new(0.02, 0.05),
            tip: Vec2::new(0.05, 1.0),
            base_bow: 0.85,
            tip_bow: 1.0,
            half_width: 0.4,
            roll: 0.9,
            ..Petal::FLAT
        };
        const STYLE: Petal = Petal {
            base: Vec2::new(0.01, 0.08),
            tip: Vec2::new(0.2, 0.29),
            base_bow: -0.4,
            tip_bow: 0.3,
            half_width: 0.065,
            roll: -0.9,
            ..Petal::FLAT
        };
        const STANDARD_HEIGHTS: [f32; 2] = [0.2, 0.8];

        let width = self.flower.petal_width.sqrt();
        let height = self
            .flower
            .cup
            .clamp(STANDARD_HEIGHTS[0], STANDARD_HEIGHTS[1]);
        self.add_whorl(
            3,
            Petal {
                half_width: FALL.half_width * width,
                ..FALL
            },
        );
        let standard = Petal {
            tip: STANDARD.tip.with_y(height),
            half_width: STANDARD.half_width * height * width,
            ..STANDARD
        };
        self.add_whorl(3, standard);
        self.add_whorl(3, STYLE);
    }

    pub fn add_crowned(&mut self) {
        self.add_rows(1);
        Tube::crown(self.flower).add(self.piece, self.grain);
    }

    /// One boat-shaped bract, below a spadix.
    pub fn add_spathe(&mut self) {
        const BRACT: Petal = Petal {
            turn: PI,
            base: Vec2::new(0.1, -0.1),
            tip: Vec2::new(0.0, 1.0),
            base_bow: 0.7,
            half_width: 0.6,
            ..Petal::FLAT
        };
        const SPADIX: [Vec2; 4] = [
            Vec2::new(0.05, 0.0),
            Vec2::new(0.09, 0.2),
            Vec2::new(0.07, 0.9),
            Vec2::new(0.0, 1.0),
        ];
        const MAX_SPADIX: f32 = 3.0;

        let flower = self.flower;
        self.add(Petal {
            tip: BRACT.tip * flower.cup.max(1.0),
            tip_bow: -flower.petal_curl.to_radians(),
            roll: flower.petal_roll * (FRAC_PI_2 + 1.0),
            ..BRACT
        });
        let span = Vec3::Y * flower.spur.min(MAX_SPADIX);
        let sides = self.grain.pick([3, 5, 9]);
        self.piece.add_lathe(
            Vec3::ZERO,
            span,
            &SPADIX,
            sides,
            Tissue::Plain(Swatch::Anther),
        );
    }
}
