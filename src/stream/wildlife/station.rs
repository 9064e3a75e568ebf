//! The kinds of place where an animal can be.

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
