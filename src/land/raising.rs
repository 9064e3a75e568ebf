//! Makes the atlas's grids: a landform, raised and then cut by its own streams.

use super::atlas::Atlas;
use super::climate;
use super::erosion::Drainage;
use super::extent::WORLD_M;
use super::grid::{Grid, HEIGHT_STEP_M, SHARE_STEP};
use super::kind::LandKind;
use super::lakes::{self, Lakes};
use super::landforms::{Landform, landform};
use crate::curve::ramp;
use crate::dice::Dice;
use glam::{DVec2, Vec2};

/// Erosion at one resolution.
struct Round {
    side: usize,
    steps: usize,
    /// How much of the way to the balance of uplift and erosion each step goes.
    rate: f32,
}

/// Erosion runs from coarse to fine.
const ROUNDS: [Round; 4] = [
    Round {
        side: 128,
        steps: 40,
        rate: 0.3,
    },
    Round {
        side: 256,
        steps: 16,
        rate: 0.3,
    },
    Round {
        side: 512,
        steps: 9,
        rate: 0.25,
    },
    Round {
        side: 1024,
        steps: 5,
        rate: 0.2,
    },
];

// The smoother fields need no finer grids than these.
const INLAND_SIDE: usize = 512;
const UPLIFT_SIDE: usize = 256;
const COAST_SIDE: usize = 256;

const RAIN_KEY: u64 = 1;
const BASINS_KEY: u64 = 2;

// The share of the land's making that is done after erosion, and when the grids are ready.
const ERODED_PROGRESS: f32 = 0.8;
const RAISED_PROGRESS: f32 = 0.9;

/// An atlas of at most `side` cells a side, as yet without rivers and villages, and how it drains.
/// `progress` hears of the share that is done and the heights so far, and stops the work by
/// returning false.
pub(super) fn raise(
    kind: LandKind,
    dice: Dice,
    side: usize,
    mut progress: impl FnMut(f32, &Grid) -> bool,
) -> Option<(Atlas, Drainage)> {
    /// The slopes between which gentle ground turns into crags.
    const RUGGED_SLOPE: [f32; 2] = [0.22, 0.7];
    const RAIN_STEP_MM: f32 = 1.0;

    let form = landform(kind, dice);
    let plan = Plan::of(&*form, side);
    let (mut height, drainage) = erode(&plan, side, dice, &mut progress)?;
    creep(&mut height);
    form.finish(&mut height, &drainage);

    let coast = match kind {
        LandKind::Continent => coast_of_outline(&plan.inland, side),
        _ => coast_of_heights(&height),
    }
    .rounded(SHARE_STEP);
    let wind = kind.climate().wind;
    let plain_mm = |at, height_m, dice| form.rain_mm(at, height_m, dice);
    let rain = climate::rain(plain_mm, wind, &height, dice.key(RAIN_KEY)).rounded(RAIN_STEP_MM);
    lakes::scoop_basins(
        &mut height,
        &drainage,
        &rain,
        &coast,
        form.basins(),
        dice.key(BASINS_KEY),
    );
    let (drainage, filled) = Drainage::flooded(&height, dice);
    let lakes = Lakes::fill(&mut height, &filled);

    let slope = slopes(&height);
    let ruggedness = Grid::new(side / 2, |at| ramp(RUGGED_SLOPE, slope.linear(at)));
    let atlas = Atlas {
        kind,
        ruggedness: ruggedness.rounded(SHARE_STEP),
        wetness: topographic_wetness(&drainage.area_km2(), &slope).rounded(SHARE_STEP),
        height: height.rounded(HEIGHT_STEP_M),
        rain,
        coast,
        lakes,
        ..Atlas::default()
    };
    progress(RAISED_PROGRESS, &atlas.height).then_some((atlas, drainage))
}

/// 1 on the shore, and 0 some way inland.
fn coast_of_outline(inland: &Grid, side: usize) -> Grid {
    /// The values of [`Landform::inland`] between which the land turns into coast.
    const COAST_INLAND: [f32; 2] = [0.07, 0.01];

    Grid::new(side.min(COAST_SIDE), |at| {
        ramp(COAST_INLAND, inland.linear(at))
    })
}

/// The same for a land whose outline has changed since it was raised, as by fjords.
fn coast_of_heights(height: &Grid) -> Grid {
    const WIDENING_PASSES: usize = 2;
    const BLUR_PASSES: usize = 3;

    let sea = Grid::new(height.side.min(COAST_SIDE), |at| {
        f32::from(height.linear(at) <= 0.0)
    });
    let widened = (0..WIDENING_PASSES).fold(sea, |sea, _| {
        sea.filtered(|here, around| around.into_iter().fold(here, f32::max))
    });
    widened.blurred(BLUR_PASSES)
}

/// A landform's fields, sampled.
struct Plan {
    inland: Grid,
    uplift: Grid,
    old_surface: Option<Grid>,
}

impl Plan {
    fn of(form: &dyn Landform, side: usize) -> Self {
        let inland = Grid::new(side.min(INLAND_SIDE), |at| form.inland(at));
        let old_surface = |at| match inland.linear(at) {
            ..=0.0 => Some(0.0),
            inland => form.old_surface(at, inland),
        };
        let has_old_surface = form.old_surface(DVec2::ZERO, 0.0).is_some();
        Self {
            uplift: Grid::new(side.min(UPLIFT_SIDE), |at| form.uplift(at)),
            old_surface: has_old_surface
                .then(|| Grid::new(inland.side, |at| old_surface(at).unwrap_or_default())),
            inland,
        }
    }

    /// The highest that the land can be on a round's grid. The old surface is made a little rough,
    /// and rougher where it is steep, so that its streams wind and branch.
    fn ceiling(&self, side: usize, dice: Dice) -> Option<Grid> {
        const LEAST_M: f32 = 0.6;
        /// As shares of a cell's width: on the level, and for each unit of slope.
        const LEVEL_ROUGHNESS: f32 = 0.02;
        const SLOPE_ROUGHNESS: f32 = 1.1;

        let surface = self.old_surface.as_ref()?;
        let cell_m = (WORLD_M / side as f64) as f32;
        Some(Grid::new(side, |at| match surface.linear(at) {
            ..=0.0 => LEAST_M,
            _ => {
                let rough = LEVEL_ROUGHNESS + SLOPE_ROUGHNESS * surface.gradient(at).length();
                let bump_m = (roughness(dice, side, at) - 0.5) * rough * cell_m;
                (surface.cubic(at) + bump_m).max(LEAST_M)
            }
        }))
    }
}

/// Runs the rounds that are no finer than `side`. Returns the heights and their last drainage, or
/// nothing if `progress` stops the work.
fn erode(
    plan: &Plan,
    side: usize,
    dice: Dice,
    mut progress: impl FnMut(f32, &Grid) -> bool,
) -> Option<(Grid, Drainage)> {
    // Erosion starts from the old surface, or else from a low dome with the ranges standing on it.
    const FIRST_DOME_M: f32 = 60.0;
    const FIRST_RANGES_M: f32 = 900.0;

    let rounds = || ROUNDS.iter().filter(|round| round.side <= side);
    let work: usize = rounds()
        .map(|round| round.side * round.side * round.steps)
        .sum();
    let mut done = 0;

    let Plan { inland, uplift, .. } = plan;
    let mut height = Grid::new(ROUNDS[0].side, |at| match &plan.old_surface {
        Some(surface) => surface.linear(at),
        None => inland.linear(at) * FIRST_DOME_M + uplift.linear(at) * FIRST_RANGES_M,
    });
    let mut last_drainage = None;
    for round in rounds() {
        let dice = dice.key(round.side as u64);
        let uplift = uneven_uplift(uplift, round.side, dice);
        height = refined(&height, inland, &uplift, dice);
        let ceiling = plan.ceiling(round.side, dice);
        let limits = ceiling.iter().flat_map(|ceiling| &ceiling.values);
        for (height, &limit) in height.values.iter_mut().zip(limits) {
            *height = height.min(limit);
        }
        for step in 0..round.steps {
            // Refining leaves hollows, and the first step drains them.
            let drainage = if step == 0 {
                let (drainage, _) = Drainage::flooded(&height, dice);
                drainage
            } else {
                Drainage::downhill(&height, dice)
            };
            drainage.erode(&mut height, &uplift, ceiling.as_ref(), round.rate);
            last_drainage = Some(drainage);
            done += round.side * round.side;
            if !progress(ERODED_PROGRESS * done as f32 / work as f32, &height) {
                return None;
            }
        }
    }
    Some((height, last_drainage?))
}

/// Noise from 0 to 1, about as fine as a grid of `side` cells a side can hold.
fn roughness(dice: Dice, side: usize, at: DVec2) -> f32 {
    const BUMP_CELLS: f64 = 1.7;

    let cell_m = WORLD_M / side as f64;
    dice.smooth(at.x / cell_m / BUMP_CELLS, at.y / cell_m / BUMP_CELLS)
}

/// The uplift on a round's grid, varied from cell to cell as harder and softer rock would vary it.
fn uneven_uplift(uplift: &Grid, side: usize, dice: Dice) -> Grid {
    const LEAST_SHARE: f32 = 0.8;
    const SHARE_RANGE: f32 = 0.4;
    /// Keeps this noise apart from that of the heights.
    const NOISE_OFFSET_M: f64 = 9999.0;

    Grid::new(side, |at| {
        let hardness = roughness(dice, side, at + NOISE_OFFSET_M);
        uplift.linear(at) * (LEAST_SHARE + SHARE_RANGE * hardness)
    })
}

/// The heights on the grid of `uplift`, with a finer shore, and new bumps for streams to work on.
fn refined(height: &Grid, inland: &Grid, uplift: &Grid, dice: Dice) -> Grid {
    /// Land is at least this far above the sea's surface, and the sea's floor this far under it.
    const SHORE_STEP_M: f32 = 0.5;
    /// How far the sea's floor falls for each unit of [`Landform::inland`].
    const SHELF_FALL_M: f32 = 420.0;
    /// The sea's floor, far from land.
    const SEA_FLOOR_M: f32 = -120.0;
    /// The tallest bump on the fastest-rising land, as a share of a cell's width.
    const BUMP_HEIGHT: f32 = 0.45;

    let side = uplift.side;
    let cell_m = (WORLD_M / side as f64) as f32;
    Grid::new(side, |at| {
        let inland = inland.linear(at);
        if inland <= 0.0 {
            return (inland * SHELF_FALL_M - SHORE_STEP_M).max(SEA_FLOOR_M);
        }
        let bump = roughness(dice, side, at) * uplift.linear(at) * cell_m * BUMP_HEIGHT;
        height.cubic(at).max(SHORE_STEP_M) + bump
    })
}

/// Soil creeps and rounds the lowlands; the mountains keep their edges.
fn creep(height: &mut Grid) {
    const PASSES: usize = 2;
    /// How much of the way to its neighbours' mean any cell goes in a pass.
    const ROCK_RATE: f32 = 0.12;
    /// How much farther a lowland cell goes.
    const SOIL_RATE: f32 = 0.6;
    /// The heights between which mountain turns into lowland.
    const LOWLAND_M: [f32; 2] = [700.0, 150.0];

    for _ in 0..PASSES {
        *height = height.filtered(|here, around| {
            let mean = around.iter().sum::<f32>() / 4.0;
            here + (mean - here) * (ROCK_RATE + SOIL_RATE * ramp(LOWLAND_M, here))
        });
    }
}

/// Rise over run, smoothed over a few cells.
fn slopes(height: &Grid) -> Grid {
    const BLUR_PASSES: usize = 2;

    let run = height.cell_m() * 2.0;
    height
        .filtered(|_, [south, north, west, east]| {
            Vec2::new(north - south, east - west).length() / run
        })
        .blurred(BLUR_PASSES)
}

/// Wetness from the topographic wetness index: the logarithm of drained area over slope.
fn topographic_wetness(area_km2: &Grid, slope: &Grid) -> Grid {
    /// The index on the driest ground, and on the wettest.
    const INDEX_RANGE: [f32; 2] = [-2.4, 3.6];
    /// Keeps the index finite on level ground.
    const LEAST_SLOPE: f32 = 0.02;
    /// Only the water's edge is wetter.
    const WETTEST: f32 = 0.92;
    const BLUR_PASSES: usize = 1;

    let wetness = Grid::new(area_km2.side, |at| {
        let index = libm::log10f(area_km2.linear(at) / (slope.linear(at) + LEAST_SLOPE));
        ramp(INDEX_RANGE, index) * WETTEST
    });
    wetness.blurred(BLUR_PASSES)
}
