//! The outline of a FloraForge crown: how long its limbs are, and where a branch is cut back.

use super::plan::{Crown, Outline, Profile};
use crate::curve::mix;
use glam::{Vec3, Vec3Swizzles};
use libm::sinf;
use std::f32::consts::PI;
use std::ops::RangeInclusive;

/// The width of a columnar crown against that of the other shapes.
pub const COLUMN_WIDTH: f32 = 0.35;
/// How far past its outline a branch may end.
const SLACK: f32 = 1.15;
/// How far down and up a branch may end, with the crown's base at 0 and its top at 1.
const HEIGHTS_WITH_SLACK: RangeInclusive<f32> = -0.05..=1.05;
/// A weeping crown is a dome that is this much wider and deeper, with more slack.
const WEEPING_WIDTH: f32 = 1.3;
const WEEPING_DEPTH: f32 = 1.4;
const WEEPING_SLACK: f32 = 1.5;
/// How far up the crown an umbrella opens to its full width.
const UMBRELLA_OPENS: f32 = 0.6;

/// A limb's share of the greatest length, `up` being 0 at the base of the crown and 1 at its top.
pub fn length_share(profile: Profile, up: f32) -> f32 {
    match profile {
        Profile::Conical => 1.0 - up,
        Profile::Dome => sinf(PI * up),
        Profile::Columnar => mix(0.6, 1.0, sinf(PI * up)),
        Profile::Vase => mix(0.3, 1.0, up),
        Profile::Layered => mix(0.4, 1.0, sinf(3.0 * PI * up).abs()),
        Profile::Even => 1.0,
    }
}

/// Whether a branch may end at `point`, on a trunk that is `height` long.
pub fn is_in_crown(crown: &Crown, point: Vec3, height: f32) -> bool {
    let depth = height * (1.0 - crown.base);
    // Both are against the crown: 0 on its axis or at its base, and 1 at its edge or its top.
    let out = point.xz().length() / (depth * crown.aspect / 2.0);
    let up = (point.y - height * crown.base) / depth;
    let from_middle = up * 2.0 - 1.0;
    let is_within = |radius: f32| HEIGHTS_WITH_SLACK.contains(&up) && out <= radius * SLACK;
    match crown.outline {
        Outline::Dome | Outline::Oval => out.powi(2) + from_middle.powi(2) <= SLACK,
        Outline::Weeping => {
            (out / WEEPING_WIDTH).powi(2) + (from_middle / WEEPING_DEPTH).powi(2) <= WEEPING_SLACK
        }
        Outline::Conical => is_within(1.0 - up),
        Outline::Columnar => is_within(COLUMN_WIDTH),
        Outline::Vase => is_within(mix(0.3, 1.0, up)),
        Outline::Umbrella if up > UMBRELLA_OPENS => is_within(1.0),
        Outline::Umbrella => is_within(mix(0.2, 1.0, up)),
        Outline::FanTop | Outline::Open => true,
    }
}
