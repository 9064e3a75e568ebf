//! The surfaces that a guest can hold on to: a host's trunk and boughs, a wall, or a stake.

use super::axis::{Axis, LIMB, Role, Skeleton, TRUNK};
use crate::botany::species::Species;
use crate::curve::mix;
use glam::Vec3;

/// How far apart the stations of a route are, at most.
const STATION_SPACING_M: f32 = 0.4;
/// Thinner wood bears no guest.
const MIN_RADIUS_M: f32 = 0.03;
/// A wall is the side of a column so stout that it is flat for a climber's width.
const WALL_RADIUS_M: f32 = 60.0;

/// A place on the middle line of a stem.
#[derive(Clone, Copy, Debug)]
pub struct Station {
    pub at: Vec3,
    pub tangent: Vec3,
    pub radius: f32,
    pub lever_arm: f32,
    pub sway_phase: f32,
}

impl Station {
    /// The way out of the surface that is nearest to `toward`.
    pub fn outward(&self, toward: Vec3) -> Vec3 {
        toward
            .reject_from_normalized(self.tangent)
            .try_normalize()
            .unwrap_or_else(|| self.tangent.any_orthonormal_vector())
    }

    fn upright(at: Vec3, radius: f32) -> Self {
        Self {
            at,
            tangent: Vec3::Y,
            radius,
            lever_arm: 0.0,
            sway_phase: 0.0,
        }
    }
}

/// A way along wood, with at least two stations.
#[derive(Clone)]
pub struct Route {
    stations: Vec<Station>,
    /// From the first station to each.
    distances: Vec<f32>,
}

impl Route {
    fn through(stations: Vec<Station>) -> Option<Self> {
        let mut last = stations.first()?.at;
        let mut distance = 0.0;
        let distances = stations.iter().map(|station| {
            distance += station.at.distance(last);
            last = station.at;
            distance
        });
        let distances: Vec<f32> = distances.collect();
        (distance > 0.0).then_some(Self {
            stations,
            distances,
        })
    }

    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    /// So far along it, and no farther than its ends.
    pub fn at(&self, distance: f32) -> Station {
        let next = self
            .distances
            .partition_point(|&passed| passed < distance)
            .clamp(1, self.stations.len() - 1);
        let (before, after) = (self.stations[next - 1], self.stations[next]);
        let span = (self.distances[next] - self.distances[next - 1]).max(f32::EPSILON);
        let blend = ((distance - self.distances[next - 1]) / span).clamp(0.0, 1.0);
        Station {
            at: before.at.lerp(after.at, blend),
            tangent: before
                .tangent
                .lerp(after.tangent, blend)
                .normalize_or(Vec3::Y),
            radius: mix(before.radius, after.radius, blend),
            lever_arm: mix(before.lever_arm, after.lever_arm, blend),
            ..after
        }
    }
}

/// The point of a scaffold that is nearest to some place.
pub struct Contact {
    pub at: Vec3,
    pub normal: Vec3,
}

pub struct Scaffold {
    /// From the ground to the end of each bough. There is at least one.
    pub ascents: Vec<Route>,
    /// The inner parts of stout limbs.
    pub limbs: Vec<Route>,
    pub is_wall: bool,
}

impl Scaffold {
    /// It stands in the plane through the origin, and faces along X.
    pub fn wall(height: f32) -> Self {
        Self {
            is_wall: true,
            ..Self::column(Vec3::NEG_X * WALL_RADIUS_M, WALL_RADIUS_M, height)
        }
    }

    /// That of the stake which a climber has been given, if it has.
    pub fn of_stake(skeleton: &Skeleton) -> Option<Self> {
        let stake = skeleton
            .axes
            .last()
            .filter(|axis| axis.role == Role::Stake)?;
        Some(Self::column(Vec3::ZERO, stake.radius, stake.length))
    }

    pub fn column(foot: Vec3, radius: f32, height: f32) -> Self {
        let stations = [foot, foot + Vec3::Y * height].map(|at| Station::upright(at, radius));
        Self {
            ascents: vec![Route {
                stations: stations.into(),
                distances: vec![0.0, height],
            }],
            limbs: Vec::new(),
            is_wall: false,
        }
    }

    pub fn of_tree(species: &Species, skeleton: &Skeleton) -> Self {
        /// The part of a limb that is steady enough for a guest.
        const INNER_LIMB: f32 = 0.55;
        const MOST_ASCENTS: usize = 10;

        let stems = |order: usize| {
            let is_wanted = move |axis: &&Axis| axis.order == order && axis.role == Role::Stem;
            skeleton.axes.iter().filter(is_wanted)
        };
        let ascent = |axis: &Axis| Route::through(ascent_to(species, skeleton, axis, 1.0));
        let limb = |axis: &Axis| Route::through(stations(species, skeleton, axis, INNER_LIMB));
        let ascents: Vec<Route> = stems(TRUNK).filter_map(ascent).take(MOST_ASCENTS).collect();
        if ascents.is_empty() {
            return Self::column(Vec3::ZERO, MIN_RADIUS_M, skeleton.height);
        }
        Self {
            ascents,
            limbs: stems(LIMB).filter_map(limb).collect(),
            is_wall: false,
        }
    }

    /// On the ascents.
    pub fn contact(&self, near: Vec3) -> Contact {
        let mut nearest = (f32::MAX, self.ascents[0].stations[0]);
        for pair in self
            .ascents
            .iter()
            .flat_map(|route| route.stations.windows(2))
        {
            let run = pair[1].at - pair[0].at;
            let along = (near - pair[0].at).dot(run) / run.length_squared().max(f32::EPSILON);
            let along = along.clamp(0.0, 1.0);
            let station = Station {
                at: pair[0].at + run * along,
                radius: mix(pair[0].radius, pair[1].radius, along),
                ..pair[0]
            };
            let gap = near.distance(station.at) - station.radius;
            if gap < nearest.0 {
                nearest = (gap, station);
            }
        }
        let (_, station) = nearest;
        let normal = station.outward(near - station.at);
        Contact {
            at: station.at + normal * station.radius,
            normal,
        }
    }
}

/// From the ground, by way of the stems that bear it, to a place on an axis.
fn ascent_to(species: &Species, skeleton: &Skeleton, axis: &Axis, end: f32) -> Vec<Station> {
    let mut way = axis.parent.map_or_else(Vec::new, |joint| {
        ascent_to(species, skeleton, &skeleton.axes[joint.axis], joint.along)
    });
    // A fork's first station lies inside the stem that it leaves.
    let inside = usize::from(!way.is_empty());
    way.extend(
        stations(species, skeleton, axis, end)
            .into_iter()
            .skip(inside),
    );
    way
}

/// Along an axis up to `end`, for as long as it is stout enough.
fn stations(species: &Species, skeleton: &Skeleton, axis: &Axis, end: f32) -> Vec<Station> {
    /// The share of their depth by which lobes hold a guest off.
    const LOBE_SHARE: f32 = 0.6;
    const MAX_STATIONS: f32 = 100.0;

    let start = skeleton.first_node(axis).along;
    let end = end.min(axis.broken_at);
    let steps = ((end - start) * axis.length / STATION_SPACING_M).ceil();
    let steps = steps.clamp(1.0, MAX_STATIONS) as u32;
    let lobes = species.bole.lobe_depth * f32::from(axis.order == TRUNK);
    let station = |step: u32| {
        let node = skeleton.node_at(axis, mix(start, end, step as f32 / steps as f32));
        Station {
            at: node.at,
            tangent: node.tangent,
            radius: axis.radius_at(species, &node) * (1.0 + lobes * LOBE_SHARE),
            lever_arm: axis.lever_arm_at(node.along),
            sway_phase: axis.sway_phase,
        }
    };
    (0..=steps)
        .map(station)
        .take_while(|station| station.radius >= MIN_RADIUS_M)
        .collect()
}
