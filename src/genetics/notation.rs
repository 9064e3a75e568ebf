//! Alleles and sports as people type them, and as tables and the journal hold them.

use super::alleles::Alleles;
use super::locus::{Loci, Locus};
use super::look::Look;
use crate::botany::species::Species;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The most of an unknown name that a message repeats.
const SHOWN_CHARS: usize = 40;

/// As in `weeping=1;cut-leaf=2`.
pub fn alleles(alleles: Alleles) -> String {
    let written = |locus: Locus| format!("{}={}", locus.name(), alleles.copies(locus));
    alleles
        .loci()
        .iter()
        .map(written)
        .collect::<Vec<_>>()
        .join(";")
}

/// As in `cut-leaf;dwarf`.
pub fn shows(look: Look) -> String {
    let mut names: Vec<_> = look.shows().iter().map(Locus::name).collect();
    names.sort_unstable();
    names.join(";")
}

/// Reads `weeping=1,cut-leaf=2` for a plant of a species. A name alone has two copies.
pub fn read_for(species: &Species, text: &str) -> Result<Alleles> {
    let suited = Loci::of(species);
    let choice = match suited.iter().map(Locus::name).collect::<Vec<_>>()[..] {
        [] => format!("{} has no sports", species.id),
        ref names => format!("{} can have {}", species.id, names.join(", ")),
    };
    let given = entries(text).map_err(|error| anyhow::anyhow!("{error:#}; {choice}"))?;
    if let Some((unsuited, _)) = given.iter().find(|(locus, _)| !suited.contains(*locus)) {
        bail!(
            "the sport `{}` does not suit this plant; {choice}",
            unsuited.name()
        );
    }
    Ok(gathered(given))
}

fn gathered(entries: Vec<(Locus, u8)>) -> Alleles {
    let with = |alleles: Alleles, (locus, copies)| alleles.with(locus, copies);
    entries.into_iter().fold(Alleles::default(), with)
}

fn entries(text: &str) -> Result<Vec<(Locus, u8)>> {
    let mut entries: Vec<(Locus, u8)> = Vec::new();
    for entry in text
        .split([',', ';'])
        .filter(|entry| !entry.trim().is_empty())
    {
        let (name, copies) = entry.split_once('=').unwrap_or((entry, "2"));
        let name = name.trim();
        let locus = Locus::named(&name.to_lowercase().replace([' ', '_'], "-"))
            .with_context(|| format!("there is no sport called `{name:.SHOWN_CHARS$}`"))?;
        let copies = copies.trim().parse().ok().filter(|copies| *copies <= 2);
        let copies = copies.with_context(|| format!("a plant has 0, 1 or 2 copies of `{name}`"))?;
        match entries.iter().find(|(earlier, _)| *earlier == locus) {
            Some((_, earlier)) => {
                ensure!(
                    *earlier == copies,
                    "`{name}` is given both {earlier} and {copies} copies"
                );
            }
            None => entries.push((locus, copies)),
        }
    }
    Ok(entries)
}

impl Serialize for Alleles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        alleles(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Alleles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        entries(&text)
            .map(gathered)
            .map_err(serde::de::Error::custom)
    }
}

impl Serialize for Locus {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Locus {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| serde::de::Error::custom("a sport is unknown"))
    }
}
