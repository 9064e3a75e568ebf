//! The time of year that shows a field of a species.

use crate::botany::life::Phenology;
use crate::botany::species::Species;
use crate::land::calendar::Season;

/// With less of it out, a part is not well seen.
const ENOUGH: f32 = 0.7;

/// The month to turn to for a field such as `flower.size`, unless `month` shows it already.
pub fn month_for(species: &Species, field: &str, month: f32) -> Option<f32> {
    /// When leaves are most as they are in spring, after leaf-out, and in autumn, before leaf fall.
    const FRESH_MONTHS: f32 = 0.6;
    const TURNED_MONTHS: f32 = 0.85;

    let foliage = &species.foliage;
    let (shown, best): (fn(Phenology) -> f32, f32) = match field.split_once('.')? {
        ("flower" | "palette", _) => (|now| now.flowers, species.flowering_month()),
        ("fruit", _) => (|now| now.fruit, species.fruiting_month()),
        ("leaf", "spring_colour") => (
            |now| now.leaves * now.fresh,
            foliage.leaf_out + FRESH_MONTHS,
        ),
        ("leaf", "autumn_colour") => (
            |now| now.leaves * now.autumn,
            foliage.leaf_fall - TURNED_MONTHS,
        ),
        ("leaf", "colour") => (
            |now| now.leaves * (1.0 - now.autumn.max(now.fresh)),
            Season::Summer.month(),
        ),
        ("leaf", _) => (|now| now.leaves, Season::Summer.month()),
        _ => return None,
    };
    (shown(species.phenology(month)) < ENOUGH).then_some(best)
}
