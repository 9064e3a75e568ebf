//! The ground and the plants as they are drawn, so that animals stand and sit on what is seen.

use crate::botany::life::Stage;
use crate::botany::storey::Storey;
use crate::curve::mix;
use crate::ecology::PATCH_M;
use crate::fauna::AnimalKind;
use crate::fauna::animal::Plan;
use crate::land::Land;
use crate::land::calendar::Calendar;
use crate::land::fence::Fence;
use crate::scene::ground::{DEPTH_STEPS_PER_M, HEIGHTS_SIDE, SPANS, TileKey};
use crate::scene::plants::{ALL_YEAR, COVER_CELL_M, Instance, Shape, StandKey, VARIANTS};
use crate::stream::residency::Residency;
use glam::{DVec2, DVec3, Vec2Swizzles, Vec3, Vec3Swizzles};

pub(in crate::stream) struct Surroundings<'a> {
    pub land: &'a Land,
    pub fences: &'a [Fence],
    pub calendar: Calendar,
    /// Against the land's own climate.
    pub warming_c: f32,
    pub residency: &'a Residency,
    pub shapes: &'a [Shape],
}

#[derive(Clone, Copy)]
pub struct Footing {
    /// Of the ground, or of fresh water over it.
    pub surface: f32,
    /// Of that water. It is negative on dry land.
    pub depth: f32,
}

/// A plant, and what it is drawn with.
#[derive(Clone, Copy)]
pub struct Drawn<'a> {
    pub instance: &'a Instance,
    pub shape: &'a Shape,
    pub height_m: f32,
    scale: f32,
}

impl Footing {
    pub fn ground(self) -> f32 {
        self.surface - self.depth.max(0.0)
    }

    pub fn is_sea(self) -> bool {
        /// Waves run up this far.
        const SWASH_M: f32 = 0.25;

        self.surface < SWASH_M
    }
}

impl Drawn<'_> {
    pub fn variant(&self) -> u64 {
        (u32::from(self.instance.roll) % VARIANTS).into()
    }

    /// Whether it has the same model at every quality.
    pub fn is_steady(&self) -> bool {
        const FEWEST_VARIANTS: u64 = 2;

        self.variant() < FEWEST_VARIANTS
    }

    /// Puts a point of its model in the world.
    pub fn place(&self, point: Vec3) -> DVec3 {
        let foot = self.instance.at();
        let from_foot = self
            .instance
            .placing(Vec3::ZERO, self.scale)
            .transform_point3(point);
        DVec3::new(foot.x, self.instance.y.into(), foot.y) + from_foot.as_dvec3()
    }

    pub fn trunk_radius_m(&self) -> f32 {
        self.height_m * self.shape.kind.stems[0].length * self.shape.kind.bole.thickness
    }
}

impl<'a> Surroundings<'a> {
    pub fn footing(&self, at: DVec2) -> Footing {
        let key = TileKey::around(at, 0);
        let Some(tile) = self.residency.tiles().get(&key) else {
            let spot = self.land.spot(at);
            let depth = if spot.is_salt() { -1.0 } else { spot.depth };
            return Footing {
                surface: spot.floor() + depth.max(0.0),
                depth,
            };
        };
        let place = ((at - key.corner()) / key.size_m()).as_vec2() * SPANS as f32 + 1.0;
        let first = place.y as usize * HEIGHTS_SIDE + place.x as usize;
        let within = place.fract();
        let corners = [0, 1, HEIGHTS_SIDE, HEIGHTS_SIDE + 1].map(|step| first + step);
        let blend =
            |[a, b, c, d]: [f32; 4]| mix(mix(a, b, within.x), mix(c, d, within.x), within.y);
        Footing {
            surface: blend(corners.map(|index| tile.heights[index])),
            depth: blend(corners.map(|index| tile.marks[index].depth.into())) / DEPTH_STEPS_PER_M,
        }
    }

    /// Whether a fence keeps an animal from a place.
    pub fn is_barred(&self, kind: &AnimalKind, at: DVec2) -> bool {
        /// A smaller animal slips through.
        const LEAST_LENGTH_M: f32 = 0.25;
        const BERTH_M: f64 = 2.0;

        let is_kept_out =
            !kind.can_fly() && kind.about.plan != Plan::Fish && kind.body.length > LEAST_LENGTH_M;
        is_kept_out
            && self
                .fences
                .iter()
                .any(|fence| fence.middle.distance(at) < fence.radius_m + BERTH_M)
    }

    /// The share of the sky that reaches the ground.
    pub fn sky(&self, at: DVec2) -> f32 {
        /// Crowns pass some light on.
        const UNDER_CROWNS: f32 = 0.22;

        let key = StandKey::around(at, Storey::Under);
        let cell = ((at - key.corner()) / COVER_CELL_M).as_uvec2();
        let index = cell.y * (key.size_m() / COVER_CELL_M) as u32 + cell.x;
        let cover = self
            .residency
            .stand(&key)
            .and_then(|stand| stand.cover.get(index as usize));
        cover.map_or(1.0, |[cover, _]| {
            mix(1.0, UNDER_CROWNS, f32::from(*cover) / f32::from(u8::MAX))
        })
    }

    /// Those of a storey in the patch that holds a place. A stand lists its plants patch by patch,
    /// though a drift may stray over the border.
    pub fn instances(&self, storey: Storey, at: DVec2) -> &'a [Instance] {
        let order = |at: DVec2| (at / PATCH_M).floor().as_ivec2().yx().to_array();
        let Some(stand) = self.residency.stand(&StandKey::around(at, storey)) else {
            return &[];
        };
        let all = stand.instances();
        let from = &all[all.partition_point(|plant| order(plant.at()) < order(at))..];
        &from[..from.partition_point(|plant| order(plant.at()) <= order(at))]
    }

    /// Unless it lies down, lives on another, or is there for only part of the year.
    pub fn standing(&self, instance: &'a Instance) -> Option<Drawn<'a>> {
        let shape = self.shapes.get(usize::from(instance.shape))?;
        let (kind, age) = (&shape.kind, shape.individual.age);
        let stands =
            instance.shown == ALL_YEAR && shape.support.is_none() && kind.stage(age) != Stage::Log;
        let scale = instance.scale_in(self.calendar.years);
        stands.then(|| Drawn {
            scale,
            instance,
            shape,
            height_m: kind.about.height * kind.growth(age) * scale,
        })
    }

    /// The nearest trunk or boulder to a place, with its radius.
    pub fn obstacle(&self, at: DVec2) -> Option<(DVec2, f32)> {
        const LEAST_RADIUS_M: f32 = 0.04;
        const FARTHEST_M: f64 = 5.0;

        let plants = [Storey::Canopy, Storey::Under]
            .into_iter()
            .flat_map(|storey| self.instances(storey, at));
        let near = plants.filter(|plant| plant.at().distance_squared(at) < FARTHEST_M * FARTHEST_M);
        let trunks = near
            .filter_map(|plant| self.standing(plant))
            .map(|tree| (tree.instance.at(), tree.trunk_radius_m()));
        let stand = self.residency.stand(&StandKey::around(at, Storey::Under));
        let boulders = stand
            .into_iter()
            .flat_map(|stand| &stand.boulders)
            .map(|boulder| (boulder.at.xz(), boulder.radius));
        let gap = |(middle, radius): &(DVec2, f32)| middle.distance(at) - f64::from(*radius);
        (trunks.chain(boulders))
            .filter(|obstacle| obstacle.1 > LEAST_RADIUS_M && gap(obstacle) < FARTHEST_M)
            .min_by(|one, other| gap(one).total_cmp(&gap(other)))
    }
}
