//! How a village builds, and the choices that make one of its houses differ from the next.

use super::finish::{
    CLAY_TILES, Finish, Material, NEW_THATCH, OLD_THATCH, SLATES, STONE, WEATHERED_TIMBER,
};
use crate::curve::between;
use crate::dice::Dice;
use crate::land::site::Site;
use glam::Vec3;

/// The colours of plaster: cream, ochre, white and pink.
const LIMEWASHES: [Vec3; 4] = [
    Vec3::new(0.85, 0.82, 0.74),
    Vec3::new(0.84, 0.74, 0.55),
    Vec3::new(0.86, 0.84, 0.8),
    Vec3::new(0.8, 0.67, 0.58),
];
/// The colours of doors and shutters: green, blue, red and brown.
const PAINTS: [Vec3; 4] = [
    Vec3::new(0.22, 0.34, 0.26),
    Vec3::new(0.25, 0.34, 0.45),
    Vec3::new(0.48, 0.2, 0.15),
    Vec3::new(0.4, 0.3, 0.2),
];
const ROOFS: [Finish; 4] = [NEW_THATCH, CLAY_TILES, OLD_THATCH, SLATES];
const STONE_BRIGHTNESS: [f32; 2] = [0.85, 1.1];
/// Of northern walls: tarred logs, pale logs, and boards in red and in ochre.
const NORTHERN_WALLS: [Finish; 4] = [
    Finish::new(Material::Logs, Vec3::new(0.3, 0.22, 0.15)),
    Finish::new(Material::Logs, Vec3::new(0.47, 0.36, 0.24)),
    Finish::new(Material::Timber, Vec3::new(0.52, 0.18, 0.13)),
    Finish::new(Material::Timber, Vec3::new(0.7, 0.52, 0.24)),
];
const SODS: Finish = Finish::new(Material::Turf, Vec3::new(0.36, 0.42, 0.17));
const WHITE_PAINT: Finish = Finish::new(Material::Timber, Vec3::new(0.82, 0.8, 0.74));
const WHITEWASH: Finish = Finish::new(Material::Plaster, Vec3::new(0.92, 0.91, 0.87));
const SEA_BLUE: Finish = Finish::new(Material::Timber, Vec3::new(0.17, 0.38, 0.6));
const MUD: Finish = Finish::new(Material::Plaster, Vec3::new(0.74, 0.57, 0.4));
const BAMBOO: Finish = Finish::new(Material::Timber, Vec3::new(0.66, 0.55, 0.35));

/// A way of building, which follows from the climate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// Framed in oak, under thatch or tiles.
    Timbered,
    /// Of logs or boards, under turf.
    Northern,
    /// Of limed stone, under low tiled roofs.
    Whitewashed,
    /// Of mud, with flat roofs.
    Adobe,
    /// Raised on posts, under deep thatch.
    Stilted,
}

impl Manner {
    pub(in crate::land) fn of(site: &Site) -> Self {
        const COLD_C: f32 = 7.5;
        const WARM_C: f32 = 14.5;
        const HOT_C: f32 = 20.5;
        const DESERT_MM: f32 = 480.0;
        const RAINY_MM: f32 = 1150.0;

        match (site.temperature, site.rain_mm) {
            (..COLD_C, _) => Self::Northern,
            (..WARM_C, DESERT_MM..) => Self::Timbered,
            (_, ..DESERT_MM) => Self::Adobe,
            (HOT_C.., RAINY_MM..) => Self::Stilted,
            _ => Self::Whitewashed,
        }
    }

    /// Where it has none, its fields have walls.
    pub fn has_hedges(self) -> bool {
        matches!(self, Self::Timbered | Self::Stilted)
    }

    pub(super) fn field_wall(self) -> Finish {
        match self {
            Self::Adobe => MUD,
            Self::Northern => Finish::new(Material::OldStone, STONE.colour * 0.85),
            _ => STONE.shaded(1.12),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub manner: Manner,
    pub storeys: usize,
    /// Of the chimney, and of the lower walls if they are stone.
    pub stone: Finish,
    pub lower_walls: Finish,
    /// Also of the gables.
    pub upper_walls: Finish,
    pub roof: Finish,
    pub paint: Finish,
    /// The roof's rise over its run, and how far it stands out from the walls.
    pub pitch: f32,
    pub overhang_m: f32,
    /// The end of the house that has the chimney: -1 or 1 along X.
    pub chimney_end: f32,
    /// How far the plinth reaches under the floor, to meet the slope.
    pub footing: f32,
    /// For the choices that each bay of a wall makes.
    pub dice: Dice,
}

impl Style {
    pub fn roll(manner: Manner, dice: Dice, footing: f32) -> Self {
        let plaster = Finish::new(Material::Plaster, pick(&LIMEWASHES, dice.unit(0)));
        let stone = STONE.shaded(between(STONE_BRIGHTNESS, dice.unit(1)));
        let pitch = |range: [f32; 2]| between(range, dice.unit(6));
        let storeys = |upper_chance: f32| 1 + usize::from(dice.unit(7) < upper_chance);
        let timbered = Self {
            manner,
            stone,
            lower_walls: pick(&[stone, stone, plaster], dice.unit(2)),
            upper_walls: pick(&[plaster, plaster, WEATHERED_TIMBER], dice.unit(3)),
            roof: pick(&ROOFS, dice.unit(4)),
            paint: Finish::new(Material::Timber, pick(&PAINTS, dice.unit(5))),
            pitch: pitch([0.85, 1.2]),
            overhang_m: 0.45,
            storeys: storeys(0.5),
            chimney_end: dice.signed(8).signum(),
            footing,
            dice,
        };
        let walled = |walls: Finish| Self {
            lower_walls: walls,
            upper_walls: walls,
            ..timbered
        };
        match manner {
            Manner::Timbered => timbered,
            Manner::Northern => Self {
                roof: pick(&[SODS, SODS, SODS, SLATES], dice.unit(4)),
                paint: WHITE_PAINT,
                pitch: pitch([0.55, 0.72]),
                overhang_m: 0.6,
                storeys: storeys(0.25),
                ..walled(pick(&NORTHERN_WALLS, dice.unit(2)))
            },
            Manner::Whitewashed => Self {
                stone: WHITEWASH,
                roof: CLAY_TILES.shaded(1.12 + 0.12 * dice.signed(4)),
                paint: pick(&[SEA_BLUE, SEA_BLUE, timbered.paint], dice.unit(3)),
                pitch: pitch([0.32, 0.42]),
                overhang_m: 0.3,
                storeys: storeys(0.65),
                ..walled(pick(&[WHITEWASH, WHITEWASH, plaster], dice.unit(2)))
            },
            Manner::Adobe => Self {
                storeys: 1,
                ..walled(MUD.shaded(1.0 + 0.1 * dice.signed(2)))
            },
            Manner::Stilted => Self {
                roof: pick(&[NEW_THATCH, OLD_THATCH], dice.unit(4)),
                paint: WEATHERED_TIMBER,
                pitch: pitch([1.15, 1.45]),
                overhang_m: 0.7,
                storeys: 1,
                ..walled(pick(&[BAMBOO, WEATHERED_TIMBER], dice.unit(2)))
            },
        }
    }
}

fn pick<T: Copy>(choices: &[T], roll: f32) -> T {
    choices[(roll * choices.len() as f32) as usize]
}
