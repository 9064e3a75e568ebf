//! `wildseed plant sports`, and the flag that gives a plant some.

use crate::botany::Kind;
use crate::botany::species::Species;
use crate::cli::print::say;
use crate::genetics::{Genome, Loci, Locus, notation};
use anyhow::Result;
use serde_json::json;
use std::sync::Arc;

#[derive(clap::Args)]
pub struct SportChoice {
    /// The plant that shows these; NAME=1 gives one copy. `plant sports` lists them
    #[arg(long, value_name = "NAME[,NAME]")]
    sport: Vec<String>,
}

impl SportChoice {
    pub fn given_to(&self, kind: Arc<Kind>) -> Result<Arc<Kind>> {
        if self.sport.is_empty() {
            return Ok(kind);
        }
        let genome = Genome::with_alleles(notation::read_for(&kind, &self.sport.join(","))?);
        let mut shown = genome.expressed(&kind);
        if !genome.look().is_plain() {
            shown.about.name += &format!(", {}", genome.look().in_words(&kind));
        }
        Ok(Kind::new(shown))
    }

    /// Those of some species that the sports suit. If none does, it says why for the first.
    pub fn given_to_all(&self, kinds: Vec<Arc<Kind>>) -> Result<Vec<Arc<Kind>>> {
        let mut tried: Vec<_> = kinds.into_iter().map(|kind| self.given_to(kind)).collect();
        if tried.iter().any(Result::is_ok) {
            tried.retain(Result::is_ok);
        }
        tried.into_iter().collect()
    }
}

pub fn list(species: Option<&Species>, as_json: bool) -> Result<()> {
    let mut loci = species.map_or(Loci::ALL, Loci::of).iter();
    if as_json {
        let row = |locus: Locus| {
            let sport = locus.sport();
            json!({
                "name": sport.name,
                "dominance": sport.dominance,
                "pigment": locus.is_pigment(),
                "notes": sport.notes,
            })
        };
        return say(format_args!(
            "{:#}",
            loci.map(row).collect::<serde_json::Value>()
        ));
    }
    loci.try_for_each(|locus| {
        let sport = locus.sport();
        say(format_args!(
            "{:<15} {:<10} {}",
            sport.name,
            sport.dominance.word(),
            sport.notes
        ))
    })
}
