//! The levels of detail, and how a coarser one picks what it keeps.

use crate::dice::Dice;

/// The mesh levels of a whole plant. The impostor comes after the last, and the nearest level is a
/// model of its own.
pub const LEVELS: usize = 3;
pub const FINEST_LEVEL: usize = 0;
/// The size of the smallest detail that each level keeps, against the plant's.
pub(super) const TOLERANCE: [f32; LEVELS] = [1.0 / 1400.0, 1.0 / 330.0, 1.0 / 130.0];

/// Picks `share` of the items by stratified sampling: evenly along the list, which runs stem by
/// stem.
pub(super) fn pick_evenly<T>(items: &[T], share: f32) -> impl Iterator<Item = &T> {
    let count = ((items.len() as f32 * share).ceil() as usize).min(items.len());
    (0..count).map(move |index| {
        if count == items.len() {
            return &items[index];
        }
        let jitter = Dice(index as u64).unit(0);
        let place = (index as f32 + jitter) / count as f32;
        &items[((place * items.len() as f32) as usize).min(items.len() - 1)]
    })
}
