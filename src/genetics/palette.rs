//! The eight colours that a species' flowers can have, and which of them its pigment loci give.
//!
//! | `third-hue` | No `second-hue` | One copy | Two |
//! |---|---|---|---|
//! | None, or one copy | Own | Blend | Second |
//! | Two | Third | Dusky | Darkest or, with one copy of `white-flower`, Rarest |
//!
//! Two copies of `white-flower` mask them all.

use super::alleles::Alleles;
use super::edit::mixed;
use super::locus::Locus;
use crate::botany::species::{DERIVED, Species};
use crate::curve::byte;
use crate::fields::Colour;
use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Hue {
    #[default]
    Own,
    White,
    Blend,
    Second,
    Third,
    Dusky,
    Darkest,
    Rarest,
}

/// In the order of the numbers in [`Hue::pigments`].
const PIGMENTS: [Locus; 3] = [Locus::WHITE, Locus::SECOND_HUE, Locus::THIRD_HUE];

impl Hue {
    /// In the order of their declaration.
    pub const ALL: [Self; 8] = [
        Self::Own,
        Self::White,
        Self::Blend,
        Self::Second,
        Self::Third,
        Self::Dusky,
        Self::Darkest,
        Self::Rarest,
    ];

    pub fn of(alleles: Alleles) -> Self {
        match PIGMENTS.map(|locus| alleles.copies(locus)) {
            [2, _, _] => Self::White,
            [1, 2, 2] => Self::Rarest,
            [_, 2, 2] => Self::Darkest,
            [_, 1, 2] => Self::Dusky,
            [_, 0, 2] => Self::Third,
            [_, 2, _] => Self::Second,
            [_, 1, _] => Self::Blend,
            _ => Self::Own,
        }
    }

    /// The fewest copies that give it.
    fn pigments(self) -> [u8; 3] {
        match self {
            Self::Own => [0, 0, 0],
            Self::White => [2, 0, 0],
            Self::Blend => [0, 1, 0],
            Self::Second => [0, 2, 0],
            Self::Third => [0, 0, 2],
            Self::Dusky => [0, 1, 2],
            Self::Darkest => [0, 2, 2],
            Self::Rarest => [1, 2, 2],
        }
    }

    /// `alleles` with the fewest pigments that give this colour in place of their own.
    pub fn given_to(self, alleles: Alleles) -> Alleles {
        let pigments = PIGMENTS.into_iter().zip(self.pigments());
        pigments.fold(alleles, |alleles, (locus, copies)| {
            alleles.with(locus, copies)
        })
    }
}

const WHITE: Colour = Colour::hex(0xe6e4dc);
/// What a flower that is white already has in its place.
const PALE_GREEN: Colour = Colour::hex(0xa8c870);
const BLACK: Colour = Colour::hex(0x1c0814);

/// Garden names. Each colour of a palette takes the nearest that is still free.
const NAMES: [(&str, u32); 30] = [
    ("white", 0xe6e4dc),
    ("cream", 0xe0d8a4),
    ("green", 0xa8c068),
    ("lemon", 0xe0d860),
    ("yellow", 0xe8c018),
    ("apricot", 0xe4a468),
    ("orange", 0xdc7018),
    ("coral", 0xdc6c58),
    ("red", 0xc42014),
    ("crimson", 0xb01440),
    ("blush", 0xe4c8cc),
    ("pink", 0xe094b0),
    ("rose", 0xd45080),
    ("magenta", 0xb84098),
    ("mauve", 0xb87cc4),
    ("lilac", 0xa090d4),
    ("violet", 0x7050b4),
    ("purple", 0x70248c),
    ("indigo", 0x483c9c),
    ("blue", 0x2050d0),
    ("sky-blue", 0x5c9ce8),
    ("plum", 0x581c50),
    ("wine", 0x701c38),
    ("bronze", 0x987420),
    ("copper", 0xb05c30),
    ("buff", 0xb89c74),
    ("olive", 0x88904c),
    ("chocolate", 0x482814),
    ("grey", 0xa09c9c),
    ("black", 0x28101c),
];

/// By [`Hue`].
pub struct Palette([Colour; Hue::ALL.len()]);

impl Palette {
    pub fn of(species: &Species) -> Self {
        /// How far the darker colours go from the third toward black.
        const DUSKY_SHARE: f32 = 0.36;
        const DARKEST_SHARE: f32 = 0.86;
        /// How much of the second colour the lighter of them has.
        const DUSKY_WARMTH: f32 = 0.3;

        let own = species.flower.colour;
        let stated = &species.palette;
        let derived = derived_from(own);
        let or = |stated, derived| if stated == DERIVED { derived } else { stated };
        let second = or(stated.second, derived[0]);
        let third = or(stated.third, derived[1]);
        Self([
            own,
            if is_white(own) { PALE_GREEN } else { WHITE },
            mixed(own, second, 0.5),
            second,
            third,
            mixed(mixed(third, second, DUSKY_WARMTH), BLACK, DUSKY_SHARE),
            mixed(third, BLACK, DARKEST_SHARE),
            or(stated.rarest, derived[2]),
        ])
    }

    pub fn colour(&self, hue: Hue) -> Colour {
        self.0[hue as usize]
    }

    /// No two of a palette have the same.
    pub fn name(&self, hue: Hue) -> &'static str {
        /// The colours that matter most choose first.
        const TURNS: [Hue; 8] = [
            Hue::Own,
            Hue::White,
            Hue::Rarest,
            Hue::Second,
            Hue::Third,
            Hue::Darkest,
            Hue::Blend,
            Hue::Dusky,
        ];

        let mut free = NAMES.to_vec();
        let mut names = [""; Hue::ALL.len()];
        for chooser in TURNS {
            let wanted = self.colour(chooser).encoded();
            let distance = |rgb: u32| Colour::hex(rgb).encoded().distance(wanted);
            free.sort_by(|one, other| distance(one.1).total_cmp(&distance(other.1)));
            names[chooser as usize] = free.remove(0).0;
        }
        names[hue as usize]
    }
}

fn is_white(colour: Colour) -> bool {
    const LEAST_CHANNEL: f32 = 0.74;
    colour.encoded().min_element() > LEAST_CHANNEL
}

/// The second, the third and the rarest colour. The second makes a clean blend with the flower's
/// own, and each is as soft as that is.
fn derived_from(own: Colour) -> [Colour; 3] {
    const YELLOW: u32 = 0xecc414;
    const RED: u32 = 0xc41818;
    const CRIMSON: u32 = 0xc81850;
    const ROSE: u32 = 0xe45488;
    const PURPLE: u32 = 0x7c28a0;
    const SKY_BLUE: u32 = 0x3c84ec;
    const ORANGE: u32 = 0xec6410;
    /// The share of a flower's own whiteness, and of its own tint, that its other colours have.
    const SOFTENING: f32 = 0.22;
    const KINSHIP: f32 = 0.05;

    let [red, green, blue] = own.encoded().to_array();
    let colours = if is_white(own) {
        [CRIMSON, YELLOW, SKY_BLUE]
    } else if blue > red {
        [ROSE, YELLOW, ORANGE]
    } else if green > red.midpoint(blue) {
        [RED, PURPLE, SKY_BLUE]
    } else {
        [YELLOW, PURPLE, SKY_BLUE]
    };
    let whiteness = own.encoded().min_element() * f32::from(!is_white(own));
    colours.map(|rgb| {
        let akin = Colour::hex(rgb).encoded().lerp(own.encoded(), KINSHIP);
        let soft = akin.lerp(WHITE.encoded(), SOFTENING * whiteness);
        Colour(soft.to_array().map(byte))
    })
}
