//! Picking: casts a ray from the eye against the ground, and against a capsule for each plant.

use super::cache::{HERB_SIGHT_M, Nearby, PlacedPlant, SIGHT_M, trunk_radius_m};
use crate::botany::life::Stage;
use crate::botany::species::{Form, Species};
use crate::ecology::{Plant, Storey, Wilds};
use crate::land::Land;
use crate::scene::Camera;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// What lies under the cursor.
#[derive(Clone, Copy, Default)]
pub struct Aim {
    /// Each with its distance.
    pub plant: Option<(Plant, f64)>,
    /// The ground, or water over it.
    pub ground: Option<(DVec2, f64)>,
}

/// A plant can be picked this far behind the point where the ray meets the ground.
const PAST_GROUND_M: f64 = 2.5;

impl Nearby {
    /// Picks among the plants that `wants` accepts.
    pub fn aim(&self, wilds: &Wilds, camera: &Camera, wants: impl Fn(&Plant) -> bool) -> Aim {
        let eye = camera.at;
        let ray = camera.forward();
        let ground = ground_along(&wilds.land, eye, ray);
        let hit_in_sight = |placed: &PlacedPlant| {
            let species = &wilds.species[placed.plant.species];
            let hit = Hit::of(placed, species, eye, ray)?;
            let sight_m = if Storey::of(species) == Storey::Ground && !species.is_guest() {
                HERB_SIGHT_M
            } else {
                SIGHT_M
            };
            let farthest_m = ground.map_or(sight_m, |(_, distance)| {
                sight_m.min(distance + PAST_GROUND_M)
            });
            (hit.distance_m < farthest_m && wants(&placed.plant)).then_some(hit)
        };
        let best = self
            .plants()
            .filter_map(hit_in_sight)
            .min_by(|one, other| one.rank().total_cmp(&other.rank()));
        Aim {
            plant: best.map(|hit| (hit.plant, hit.distance_m)),
            ground,
        }
    }
}

/// The height of the capsule of a seedling, and of a log.
const LEAST_HEIGHT_M: f64 = 0.3;
const LOG_HEIGHT_M: f64 = 0.8;
/// That of a guest is short, so that its host can be picked above it. A fungus's is against a
/// log's.
const GUEST_HEIGHT_M: [f64; 2] = [0.6, 1.6];
const FUNGUS_ABOVE_LOG: f64 = 2.0;
/// How far it stands out from its host.
const GUEST_MARGIN_M: f64 = 0.45;
/// Keeps a ray that is straight up or down from dividing by zero.
const LEAST_LEVEL_SQUARED: f64 = 1e-4;
const NEAREST_HIT_M: f64 = 0.2;
/// These two keep a rank from vanishing for a plant that is very near, or met dead centre.
const RANK_DISTANCE_BIAS_M: f64 = 2.0;
const RANK_OFF_CENTRE_BIAS: f64 = 0.35;
const OWN_PLANT_RANK: f64 = 0.5;
const WILD_SPORT_RANK: f64 = 0.12;

/// Where a ray meets a plant.
struct Hit {
    plant: Plant,
    distance_m: f64,
    /// From 0 through its stem to 1 at its outline.
    off_centre: f64,
}

impl Hit {
    fn of(placed: &PlacedPlant, species: &Species, eye: DVec3, ray: DVec3) -> Option<Self> {
        let plant = &placed.plant;
        let to_foot = placed.foot - eye;
        let height = if plant.stage == Stage::Log {
            LOG_HEIGHT_M
        } else if species.about.form == Form::WoodFungus {
            LOG_HEIGHT_M * FUNGUS_ABOVE_LOG
        } else if species.is_guest() {
            f64::from(plant.height_m).clamp(GUEST_HEIGHT_M[0], GUEST_HEIGHT_M[1])
        } else {
            f64::from(plant.height_m).max(LEAST_HEIGHT_M)
        };
        // The point of the stem that the ray passes nearest.
        let abreast =
            to_foot.xz().dot(ray.xz()) / ray.xz().length_squared().max(LEAST_LEVEL_SQUARED);
        let up = (ray.y * abreast - to_foot.y).clamp(0.0, height);
        let point = to_foot + DVec3::Y * up;
        let distance_m = point.dot(ray);
        let radius_m = match placed.host_radius_m {
            Some(host_m) => host_m + GUEST_MARGIN_M,
            None => pick_radius(species, plant, height, up),
        };
        let off_centre = point.distance(ray * distance_m) / radius_m;
        (distance_m > NEAREST_HIT_M && off_centre < 1.0).then_some(Self {
            plant: *plant,
            distance_m,
            off_centre,
        })
    }

    /// The lowest wins: the nearer, the more squarely met, and a find or the player's own before
    /// another.
    fn rank(&self) -> f64 {
        let weight = if !self.plant.is_native() {
            OWN_PLANT_RANK
        } else if !self.plant.look().is_plain() {
            WILD_SPORT_RANK
        } else {
            1.0
        };
        (self.distance_m + RANK_DISTANCE_BIAS_M) * (RANK_OFF_CENTRE_BIAS + self.off_centre) * weight
    }
}

/// A tree that is taller than this has a bare bole, up to this share of its height.
const BOLE_FROM_HEIGHT_M: f64 = 5.0;
const BOLE_SHARE: f64 = 0.3;
/// The radius of a crown over its height. A small plant is rounder, up to a limit.
const CROWN_RADIUS: f64 = 0.24;
const SMALL_CROWN_RADIUS: f64 = 0.5;
const WIDEST_SMALL_CROWN_M: f64 = 0.6;
const NARROWEST_CROWN_M: f64 = 0.22;
/// How far the cursor may miss by.
const BOLE_MARGIN_M: f64 = 0.25;
const CROWN_MARGIN_M: f64 = 0.1;

/// The radius of a capsule of `height`, at `up` metres above its foot.
fn pick_radius(species: &Species, plant: &Plant, height: f64, up: f64) -> f64 {
    let is_bole = Storey::of(species) == Storey::Canopy
        && height > BOLE_FROM_HEIGHT_M
        && (up < height * BOLE_SHARE || plant.stage != Stage::Living);
    if is_bole {
        return trunk_radius_m(species, plant) + BOLE_MARGIN_M;
    }
    let small_crown = (height * SMALL_CROWN_RADIUS).min(WIDEST_SMALL_CROWN_M);
    (height * CROWN_RADIUS)
        .max(small_crown)
        .max(NARROWEST_CROWN_M)
        + CROWN_MARGIN_M
}

const BISECTIONS: i32 = 7;

/// Marches a metre at a time, and then bisects. A diver's ray goes through the water to its bed.
fn ground_along(land: &Land, eye: DVec3, ray: DVec3) -> Option<(DVec2, f64)> {
    let is_diving = eye.y < f64::from(land.spot(eye.xz()).surface());
    let is_below = |along: f64| {
        let point = eye + ray * along;
        let spot = land.spot(point.xz());
        let level = if is_diving {
            spot.floor()
        } else {
            spot.surface()
        };
        point.y < f64::from(level)
    };
    let beyond = (1..=SIGHT_M as u32)
        .map(f64::from)
        .find(|&along| is_below(along))?;
    let along = (1..=BISECTIONS).fold(beyond, |along, step| {
        let nearer = along - 0.5f64.powi(step);
        if is_below(nearer) { nearer } else { along }
    });
    Some(((eye + ray * along).xz(), along))
}
