//! One plant of the bench, ready to be shown.

use super::deed::Context;
use crate::botany::Kind;
use crate::game::pedigree::Record;
use crate::genetics::Genome;
use crate::panels::varieties::{carried_in_words, genes_in_words, look_in_words};
use crate::services::portraits::View;
use std::sync::Arc;

pub struct Shown {
    /// As it is with its genome.
    pub kind: Arc<Kind>,
    /// The one that best shows its sports.
    pub view: View,
    pub title: String,
    pub look: String,
    pub carried: String,
    /// Its full height, and the genes that stand out.
    pub figures: String,
}

impl Shown {
    /// Nothing, if the world lacks its species.
    pub fn of(context: &mut Context, record: &Record) -> Option<Self> {
        let wilds = context.game.world().wilds();
        let species = &wilds.species[wilds.find(&record.species)?];
        // Once it has been kept, the pedigree may know more of it than its tray did.
        let record = context
            .game
            .journal
            .pedigree
            .get(&record.genet())
            .unwrap_or(record);
        let kind = context.portraits.plant(species, record.genome());
        let sports_only = Genome::with_alleles(record.look().alleles());
        let decimals = if kind.about.height < 2.0 { 2 } else { 1 };
        Some(Self {
            view: View::telling(species, &context.portraits.plant(species, sports_only)),
            title: context.game.journal.title(species, record.variety),
            look: look_in_words(record.look(), species),
            carried: carried_in_words(record, species),
            figures: format!(
                "{:.decimals$} m; {}",
                kind.about.height,
                genes_in_words(record.genes)
            ),
            kind,
        })
    }
}
