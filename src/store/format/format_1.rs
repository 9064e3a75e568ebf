//! The state of a save of format 1, which had no ranges, and whose plants had no alleles and
//! recorded no lineage.

use super::patches::{StoredBody, StoredPatch, StoredPlant};
use super::state::StoredState;
use crate::ecology::{PATCH_M, Wilds};
use crate::game::journal::Journal;
use crate::game::snapshot::Snapshot;
use crate::land::Seed;
use anyhow::Result;
use glam::U16Vec2;
use std::collections::HashMap;

type OldState = StoredState<Vec<StoredPatch<StoredBody>>>;

/// `wilds` are those of a new world. Its ranges begin, and its climate begins to turn, in the year
/// of the save.
pub fn restore(old: OldState, seed: Seed, mut wilds: Wilds) -> Result<Snapshot> {
    wilds.ages.turning_since = Some(old.year());
    let wilds = wilds.settled_in(old.year());
    let mut snapshot = migrate(old, &wilds)?.restore(seed, wilds, |_, tended, journal| {
        tended.add_homes_of_the_sown();
        for lineage in &journal.lineages {
            tended.add_home((lineage.place() / PATCH_M).as_ivec2());
        }
        Ok(())
    })?;
    snapshot.journal.has_regrown = true;
    Ok(snapshot)
}

/// Every plant is plain, and each of the player's keeps the lineage that it counted toward.
fn migrate(mut old: OldState, wilds: &Wilds) -> Result<StoredState<Vec<StoredPatch>>> {
    let year = old.year();
    let mut journal: Journal = serde_json::from_str(&old.journal)?;
    let migrate_patch = |patch: StoredPatch<StoredBody>| {
        let middle = (U16Vec2::from(patch.index).as_dvec2() + 0.5) * PATCH_M;
        let mut lineages = HashMap::new();
        patch.map(|body| {
            let own = wilds
                .species
                .get(usize::from(body.species))
                .filter(|_| body.generation > 0);
            let lineage = own.and_then(|kind| {
                *lineages
                    .entry(body.species)
                    .or_insert_with(|| journal.nearest_lineage(&kind.id, middle, year))
            });
            StoredPlant {
                body,
                alleles: [0; 2],
                lineage: lineage.map_or(0, |number| (number as u16).saturating_add(1)),
            }
        })
    };
    let patches = std::mem::take(&mut old.patches)
        .into_iter()
        .map(migrate_patch)
        .collect();
    journal.begin_pedigree(year);
    old.journal = serde_json::to_string(&journal)?;
    Ok(old.with_patches(patches))
}
