//! The real plants around the player, and the one that they are looking at.

use crate::botany::life::Stage;
use crate::botany::species::Species;
use crate::ecology::{PATCH_M, Patch, Plant, Storey, Wilds, patches_within};
use crate::land::Land;
use crate::scene::Camera;
use crate::stream::shape::half_log;
use crate::world::{Touched, World};
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use std::collections::BTreeMap;

/// How far off a tree and a herb can be made out.
const SIGHT_M: f64 = 30.0;
const HERB_SIGHT_M: f64 = 8.0;

/// A log is seen at places this far apart.
const LOG_STEP_M: f64 = 0.5;

/// A plant, and one place where it is seen: a log, or a herb of a lineage, is seen at several.
#[derive(Clone, Copy)]
pub struct Standing {
    pub plant: Plant,
    pub foot: DVec3,
}

struct Cell {
    patch: Patch,
    plants: Vec<Standing>,
    has_herbs: bool,
}

#[derive(Default)]
pub struct Nearby {
    cells: BTreeMap<[i32; 2], Cell>,
}

/// What lies under the cursor.
#[derive(Clone, Copy, Default)]
pub struct Aim {
    /// Each with its distance.
    pub plant: Option<(Plant, f64)>,
    /// The ground, or water over it.
    pub ground: Option<(DVec2, f64)>,
}

/// The radius of a plant's trunk.
pub fn trunk_m(species: &Species, plant: &Plant) -> f64 {
    f64::from(plant.height_m * species.stems[0].length * species.bole.thickness)
}

fn along_log(species: &Species, log: &Plant) -> impl Iterator<Item = DVec2> {
    let half = half_log(species, log);
    let steps = (half.length() / LOG_STEP_M).ceil().max(1.0) as i32;
    (-steps..=steps).map(move |step| log.at + half * f64::from(step) / f64::from(steps))
}

impl Standing {
    /// How far along a ray it is met, and how near the ray comes to its middle, with its outline at 1.
    fn met(&self, species: &Species, eye: DVec3, ray: DVec3) -> Option<(f64, f64)> {
        let (offset, height) = (self.foot - eye, f64::from(self.plant.height_m).max(0.3));
        let height = if self.plant.stage == Stage::Log {
            0.8
        } else {
            height
        };
        // The point of the stem that the ray passes nearest.
        let level = offset.xz().dot(ray.xz()) / ray.xz().length_squared().max(1e-4);
        let up = (ray.y * level - offset.y).clamp(0.0, height);
        let point = offset + DVec3::Y * up;
        let along = point.dot(ray);
        let is_bole = Storey::of(species) == Storey::Canopy
            && height > 5.0
            && (up < height * 0.3 || self.plant.stage != Stage::Living);
        let radius = if is_bole {
            trunk_m(species, &self.plant) + 0.25
        } else {
            (height * 0.24).max((height * 0.5).min(0.6)).max(0.22) + 0.1
        };
        let miss = point.distance(ray * along) / radius;
        (along > 0.2 && miss < 1.0).then_some((along, miss))
    }
}

impl Nearby {
    pub fn invalidate(&mut self, touched: &Touched) {
        if touched.has_changed_plants() {
            self.cells.clear();
        }
    }

    pub fn follow(&mut self, world: &World, eye: DVec3) {
        let (wilds, at, year) = (world.wilds(), eye.xz(), world.year());
        let is_low = eye.y - f64::from(wilds.land.spot(at).surface()) < 100.0;
        let within = |reach| {
            patches_within(at, reach)
                .filter(|_| is_low)
                .map(|index| index.to_array())
                .collect::<Vec<_>>()
        };
        let wanted = within(SIGHT_M);
        self.cells.retain(|index, _| wanted.contains(index));
        let standing = |plant: Plant, at: DVec2| {
            let spot = wilds.land.spot(at);
            let level = if wilds.species[plant.species].floats() {
                spot.surface()
            } else {
                spot.ground
            };
            Standing {
                plant,
                foot: DVec3::new(at.x, level.into(), at.y),
            }
        };
        for index in wanted {
            self.cells.entry(index).or_insert_with(|| {
                let wild = || Patch::wild(wilds, index.into(), year, true);
                let (patch, mut plants) = (
                    world
                        .tended()
                        .get(index.into())
                        .map_or_else(wild, Patch::clone),
                    Vec::new(),
                );
                for plant in patch.plants().chain(patch.snags_and_logs()) {
                    let species = &wilds.species[plant.species];
                    match Storey::of(species) {
                        _ if plant.stage == Stage::Log => {
                            plants.extend(along_log(species, &plant).map(|at| standing(plant, at)));
                        }
                        Storey::Ground => {
                            plants.extend(wilds.drift(plant).map(|herb| standing(plant, herb.at)))
                        }
                        _ => plants.push(standing(plant, plant.at)),
                    }
                }
                Cell {
                    patch,
                    plants,
                    has_herbs: false,
                }
            });
        }
        for index in within(HERB_SIGHT_M) {
            if let Some(cell) = self.cells.get_mut(&index).filter(|cell| !cell.has_herbs) {
                let herbs = wilds.herbs(index.into(), Storey::Ground.year_for(year));
                cell.plants
                    .extend(herbs.into_iter().map(|herb| standing(herb, herb.at)));
                cell.has_herbs = true;
            }
        }
    }

    pub fn plants(&self) -> impl Iterator<Item = &Standing> {
        self.cells.values().flat_map(|cell| &cell.plants)
    }

    pub fn patch_at(&self, at: DVec2) -> Option<&Patch> {
        let index: IVec2 = (at / PATCH_M).floor().as_ivec2();
        self.cells.get(&index.to_array()).map(|cell| &cell.patch)
    }

    /// Of the plants on the line of sight, the nearer and the more squarely met wins, and the player's own before a wild one.
    pub fn aim(&self, wilds: &Wilds, camera: &Camera, wants: impl Fn(&Plant) -> bool) -> Aim {
        let (eye, ray) = (camera.at, camera.forward());
        let ground = ground_along(&wilds.land, eye, ray);
        let met = |standing: &Standing| {
            let species = &wilds.species[standing.plant.species];
            let (along, miss) = standing.met(species, eye, ray)?;
            let reach = if Storey::of(species) == Storey::Ground {
                HERB_SIGHT_M
            } else {
                SIGHT_M
            };
            let is_in_sight =
                along < ground.map_or(reach, |(_, distance)| reach.min(distance + 2.5));
            let rank = (along + 2.0)
                * (0.35 + miss)
                * if standing.plant.generation > 0 {
                    0.5
                } else {
                    1.0
                };
            (is_in_sight && wants(&standing.plant)).then_some((rank, standing.plant, along))
        };
        let plant = self
            .plants()
            .filter_map(met)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        Aim {
            plant: plant.map(|(_, plant, along)| (plant, along)),
            ground,
        }
    }
}

fn ground_along(land: &Land, eye: DVec3, ray: DVec3) -> Option<(DVec2, f64)> {
    let is_diving = eye.y < land.spot(eye.xz()).surface().into();
    let is_below = |along: f64| {
        let point = eye + ray * along;
        let spot = land.spot(point.xz());
        point.y
            < f64::from(if is_diving {
                spot.ground
            } else {
                spot.surface()
            })
    };
    let beyond = (1..=SIGHT_M as u32)
        .map(f64::from)
        .find(|&along| is_below(along))?;
    let along = (1..8).fold(beyond, |along, step| {
        let nearer = along - 0.5f64.powi(step);
        if is_below(nearer) { nearer } else { along }
    });
    Some(((eye + ray * along).xz(), along))
}
