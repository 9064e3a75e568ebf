//! The kinds of place where an animal can be.

use super::surroundings::Surroundings;
use crate::fauna::AnimalKind;
use crate::fauna::animal::Plan;
use glam::{DVec2, DVec3, Mat3, Quat, Vec3};
use std::sync::Arc;

#[derive(Clone)]
pub enum Station {
    /// Dry ground or shallows. At the water's edge, with the heading that faces the water.
    Ground(DVec2, Option<f32>),
    /// On the water, or for a fish in it.
    Water(DVec2),
    /// A bough or a flower, with the heading that it sits at.
    Seat(DVec3, f32),
    Air(DVec3),
    Trunk(Hold),
}

/// A place on a trunk.
#[derive(Clone)]
pub struct Hold {
    /// From the ground up: the middle of the trunk, and its radius.
    pub line: Arc<[(DVec3, f32)]>,
    /// Above its foot.
    pub height_m: f32,
    /// The heading of the side that it is on.
    pub side: f32,
}

/// Turns a model to face a heading.
pub fn facing(heading: f32) -> Quat {
    Quat::from_rotation_y(-heading)
}

impl Hold {
    pub fn top_m(&self) -> f32 {
        (self.line[self.line.len() - 1].0.y - self.line[0].0.y) as f32
    }

    /// The place on the bark, and the turn that stands a model on it, facing up or down.
    pub fn placing(&self, faces_up: bool) -> (DVec3, Quat) {
        let height = self.line[0].0.y + f64::from(self.height_m);
        let above = self
            .line
            .partition_point(|(middle, _)| middle.y < height)
            .clamp(1, self.line.len() - 1);
        let [(low, low_radius), (high, high_radius)] = [self.line[above - 1], self.line[above]];
        let share = ((height - low.y) / (high.y - low.y).max(f64::EPSILON)).clamp(0.0, 1.0);
        let rise = (high - low).as_vec3().normalize_or(Vec3::Y);
        let out = (facing(self.side) * Vec3::X)
            .reject_from_normalized(rise)
            .normalize_or(Vec3::X);
        let forward = if faces_up { rise } else { -rise };
        let bark = low.lerp(high, share)
            + (out * crate::curve::mix(low_radius, high_radius, share as f32)).as_dvec3();
        (
            bark,
            Quat::from_mat3(&Mat3::from_cols(forward, out, forward.cross(out))),
        )
    }
}

impl Station {
    /// Where it is, as seen from above.
    pub fn place(&self) -> DVec2 {
        match self {
            Self::Ground(at, _) | Self::Water(at) => *at,
            Self::Seat(at, _) | Self::Air(at) => DVec2::new(at.x, at.z),
            Self::Trunk(hold) => {
                let (bark, _) = Hold {
                    height_m: 0.0,
                    ..hold.clone()
                }
                .placing(true);
                DVec2::new(bark.x, bark.z)
            }
        }
    }
}

/// Where the model of an animal at a station is, and how it is turned.
pub fn resting_place(
    kind: &AnimalKind,
    station: &Station,
    heading: f32,
    length_m: f32,
    around: &Surroundings,
) -> (DVec3, Quat) {
    /// A fish keeps this far down, or at half the depth.
    const FISH_DEPTH_M: f32 = 0.22;
    /// The share of its trunk that is under water when it floats.
    const DRAUGHT: f32 = 0.38;

    let on = |at: DVec2, height: f32| (DVec3::new(at.x, height.into(), at.y), facing(heading));
    match station {
        Station::Ground(at, _) => on(*at, around.footing(*at).ground()),
        Station::Water(at) => {
            let footing = around.footing(*at);
            let sunk_m = match kind.about.plan {
                Plan::Fish => FISH_DEPTH_M.min(footing.depth / 2.0) + kind.rig.middle.y * length_m,
                _ => (kind.rig.middle.y + kind.body.depth * (DRAUGHT - 0.5)) * length_m,
            };
            on(*at, footing.surface - sunk_m)
        }
        Station::Seat(at, heading) => (*at, facing(*heading)),
        Station::Air(at) => (*at, facing(heading)),
        Station::Trunk(hold) => hold.placing(true),
    }
}
