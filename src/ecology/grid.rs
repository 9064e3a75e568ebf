//! The grid of patches that covers the world.

use crate::land::WORLD_M;
use glam::{DVec2, IVec2};

/// The side of a patch.
pub const PATCH_M: f64 = 16.0;
/// A place within a patch is its offset from the corner, with a byte for each axis.
pub(super) const OFFSET_BITS: u32 = 8;
pub(super) const OFFSET_STEPS: usize = 1 << OFFSET_BITS;

#[inline]
pub(super) fn is_in_world(at: DVec2) -> bool {
    at.cmpge(DVec2::ZERO).all() && at.cmplt(DVec2::splat(WORLD_M)).all()
}

/// The patch that holds a place.
#[inline]
pub fn patch_at(at: DVec2) -> IVec2 {
    (at / PATCH_M).as_ivec2()
}

#[inline]
pub(super) fn middle_of(patch: IVec2) -> DVec2 {
    (patch.as_dvec2() + 0.5) * PATCH_M
}

/// The patches that a circle touches, within the world.
pub fn patches_within(at: DVec2, radius: f64) -> impl Iterator<Item = IVec2> {
    let last = IVec2::splat((WORLD_M / PATCH_M) as i32 - 1);
    let patch_off_by = |step: f64| ((at + step) / PATCH_M).floor().as_ivec2();
    let low = patch_off_by(-radius).max(IVec2::ZERO);
    let high = patch_off_by(radius).min(last);
    let square =
        (low.y..=high.y).flat_map(move |z| (low.x..=high.x).map(move |x| IVec2::new(x, z)));
    square.filter(move |patch| {
        let nearest = at.clamp(patch.as_dvec2() * PATCH_M, (patch + 1).as_dvec2() * PATCH_M);
        at.distance(nearest) <= radius
    })
}
