//! Works out a [`Plot`] from the land: its site and its microsites.

use super::canopy::Woodland;
use super::disturbance::Schedule;
use super::grid::{OFFSET_STEPS, PATCH_M, middle_of};
use super::plot::{
    Footing, MICROSITES_A_SIDE, Microsites, Plot, SQUARES, WEEDED_CLEARING, is_waterside,
    squares_where,
};
use super::veteran;
use super::wilds::Wilds;
use crate::dice::Dice;
use crate::land::{Land, Site, Spot};
use glam::{DVec2, IVec2, Vec2};
use std::array::from_fn;

const MICROSITE_DICE: u64 = 30;
const PLOT_DICE: u64 = 31;
/// Nothing grows under more water than this.
const DEEP_WATER_M: f32 = 8.0;
/// Of a first microsite, which has eight around it.
const WORST_RANK: u8 = 8;
/// Those of a second one: where the first is the worst, and where it is the best.
const THICKET_RANKS: [u8; 2] = [3, 7];

/// A microsite's priority also holds its other lots. The two lowest bytes place it, and the 16 bits
/// from each of these say whether it is open to trees, and to shrubs.
const TREE_LOT_SHIFT: u32 = 16;
const SHRUB_LOT_SHIFT: u32 = 32;

impl Plot {
    pub fn new(wilds: &Wilds, index: IVec2) -> Self {
        let land = &wilds.land;
        let middle = middle_of(index);
        let spot = land.smooth_spot(middle);
        let site = land.site_with(middle, &spot, slope_at(land, middle, &spot));
        let is_uniform = !is_waterside(&spot) && !land.is_settled_near(middle, PATCH_M);
        Self::with(
            wilds,
            index,
            site,
            wilds.woodland(middle, &site),
            is_uniform,
        )
    }

    /// A plot whose site is given, whatever the land there is like.
    pub fn with(
        wilds: &Wilds,
        index: IVec2,
        site: Site,
        woodland: Woodland,
        is_uniform: bool,
    ) -> Self {
        let (land, middle) = (&wilds.land, middle_of(index));
        let priorities = Priorities::around(index, land.dice.key(MICROSITE_DICE));
        let wooded = woodland.wooded(&site);
        let ranks: [u8; SQUARES] = from_fn(|square| priorities.rank(square));
        let mut plot = Self {
            index,
            dice: land.dice.key(PLOT_DICE).cell(index.x, index.y),
            site,
            woodland,
            wooded,
            reading: wilds.ranges.reading(land, middle),
            footings: None,
            unweeded: 0,
            offsets: from_fn(|microsite| priorities.offset(microsite)),
            ranks: from_fn(|microsite| match microsite.checked_sub(SQUARES) {
                Some(square) => {
                    THICKET_RANKS[1]
                        - ranks[square] * (THICKET_RANKS[1] - THICKET_RANKS[0]) / WORST_RANK
                }
                None => ranks[microsite],
            }),
            tree_lots: from_fn(|square| (priorities.of(square) >> TREE_LOT_SHIFT) as u16),
            shrub_lots: from_fn(|square| (priorities.of(square) >> SHRUB_LOT_SHIFT) as u16),
            veterans: None,
            schedule: Schedule::new(land, middle, wooded),
            scar: land.scar_near(middle).map(|scar| scar.kind),
            severity: land.severity(middle),
        };
        if !is_uniform {
            let footing = |square| match site.depth < DEEP_WATER_M {
                true => Footing::of(&land.smooth_spot(plot.position(plot.offsets[square]))),
                false => Footing {
                    depth: site.depth,
                    is_salt: site.is_salt,
                },
            };
            plot.footings = Some(Box::new(from_fn(footing)));
        }
        if site.depth < DEEP_WATER_M {
            plot.veterans = veteran::find_line(wilds, &plot).filter(|_| plot.severity == 0.0);
            plot.unweeded = plot.left_to_wild_seed(wilds);
        }
        plot
    }

    fn left_to_wild_seed(&self, wilds: &Wilds) -> Microsites {
        /// Where the first microsite is this far above water, the second is dry too.
        const DRY_SQUARE_DEPTH_M: f32 = -2.0;

        let veterans = self
            .veterans
            .map(|line| usize::from(self.microsite_of(line.offset)));
        let clearings: [f32; SQUARES] = from_fn(|square| match self.is_uniform() {
            true => 0.0,
            false => self.clearing_at(wilds, self.offsets[square]),
        });
        let first =
            squares_where(|square| clearings[square] < WEEDED_CLEARING && veterans != Some(square));
        let second = squares_where(|square| {
            let footings = self.footings.as_ref();
            clearings[square] == 0.0
                && footings.is_none_or(|all| all[square].depth < DRY_SQUARE_DEPTH_M)
        });
        first | (first & second) << SQUARES
    }
}

/// Rise over run, at a place whose `spot` is known.
fn slope_at(land: &Land, at: DVec2, spot: &Spot) -> f32 {
    const RUN_M: f32 = 6.0;

    if spot.depth > DEEP_WATER_M {
        return 0.0;
    }
    let rise =
        |way: DVec2| (land.smooth_spot(at + way * f64::from(RUN_M)).ground - spot.ground) / RUN_M;
    Vec2::new(rise(DVec2::X), rise(DVec2::Y)).length()
}

/// The hashed priorities of a patch's microsites and of the ring around them, row by row.
struct Priorities([[u64; MICROSITES_A_SIDE + 2]; MICROSITES_A_SIDE + 2]);

impl Priorities {
    #[inline]
    fn around(patch: IVec2, grid: Dice) -> Self {
        let first = patch * MICROSITES_A_SIDE as i32 - 1;
        Self(std::array::from_fn(|z| {
            std::array::from_fn(|x| grid.cell(first.x + x as i32, first.y + z as i32).0)
        }))
    }

    #[inline]
    fn of(&self, microsite: usize) -> u64 {
        self.0[microsite / MICROSITES_A_SIDE + 1][microsite % MICROSITES_A_SIDE + 1]
    }

    /// Where a microsite lies in its patch. The second lies half a square from the first, each way.
    #[inline]
    fn offset(&self, microsite: usize) -> [u8; 2] {
        /// It keeps to the middle seven eighths of its square. The margin is in 256ths of that.
        const JITTER_EIGHTHS: usize = 7;
        const MARGIN: usize = 16;
        const HALF_A_SQUARE: u8 = 128;

        let square = microsite % SQUARES;
        let shift = HALF_A_SQUARE * u8::from(microsite >= SQUARES);
        let jittered = |along: usize, lot: u8| {
            let jitter = usize::from(lot.wrapping_add(shift)) * JITTER_EIGHTHS / 8;
            ((along * OFFSET_STEPS + MARGIN + jitter) / MICROSITES_A_SIDE) as u8
        };
        let [lot_x, lot_z, ..] = self.of(square).to_le_bytes();
        [
            jittered(square % MICROSITES_A_SIDE, lot_x),
            jittered(square / MICROSITES_A_SIDE, lot_z),
        ]
    }

    /// How many in the three by three around a microsite are better.
    #[inline]
    fn rank(&self, microsite: usize) -> u8 {
        let x = microsite % MICROSITES_A_SIDE;
        let z = microsite / MICROSITES_A_SIDE;
        (0..9usize)
            .filter(|n| self.0[z + n / 3][x + n % 3] > self.of(microsite))
            .count() as u8
    }
}
