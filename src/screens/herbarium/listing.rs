//! One thing that the herbarium lists: a species of the library or of the open world, or a variety.

use super::clue;
use crate::botany::{Kind, file};
use crate::game::Game;
use crate::game::journal::Journal;
use crate::services::Services;
use crate::store::library::Entry;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Library,
    /// The open world has it, but it has been taken out of the library, or changed there.
    World,
    /// With its number in the journal.
    Variety(usize),
}

#[derive(Clone)]
pub struct Listing {
    pub entry: Entry,
    pub source: Source,
}

impl Listing {
    pub fn of_library(entry: Entry) -> Self {
        Self {
            entry,
            source: Source::Library,
        }
    }

    fn without_file(kind: Arc<Kind>, source: Source) -> Self {
        Self {
            entry: Entry {
                text: file::commented(&kind).into(),
                kind,
                path: None,
            },
            source,
        }
    }

    pub fn of_variety(game: &Game, number: usize) -> Option<Self> {
        let variety = &game.journal.varieties[number];
        let wilds = game.world().wilds();
        let bred = variety.bred(&wilds.species[wilds.find(&variety.species)?]);
        Some(Self::without_file(Kind::new(bred), Source::Variety(number)))
    }

    /// Those that only the open world has.
    pub fn of_the_world(services: &Services) -> Vec<Self> {
        let Some(game) = services.open.as_ref().map(|open| &open.game) else {
            return Vec::new();
        };
        let varieties =
            (0..game.journal.varieties.len()).filter_map(|number| Self::of_variety(game, number));
        let others = game
            .world()
            .wilds()
            .species
            .iter()
            .filter(|kind| services.library.get(&kind.id).is_none())
            .map(|kind| Self::without_file(kind.clone(), Source::World));
        varieties.chain(others).collect()
    }

    pub fn is_players(&self) -> bool {
        self.entry.path.is_some() || self.source != Source::Library
    }

    pub fn is_found(&self, journal: Option<&Journal>) -> bool {
        matches!(self.source, Source::Variety(_))
            || journal.is_some_and(|journal| {
                let id = &self.entry.kind.id;
                journal.found.contains(id) || journal.hybrids.contains_key(id)
            })
    }

    /// Even a silhouette has its name, once the player has had its seed.
    pub fn is_named(&self, journal: Option<&Journal>) -> bool {
        self.is_players()
            || journal.is_none_or(|journal| journal.knows_by_name(&self.entry.kind.id))
    }

    /// Whether it is only a silhouette. Outside a world, none is.
    pub fn is_hidden(&self, journal: Option<&Journal>) -> bool {
        !self.is_players() && journal.is_some_and(|journal| !journal.knows(&self.entry.kind.id))
    }

    /// Its name, or else what form of plant it is.
    pub fn title(&self, is_named: bool) -> &str {
        if is_named {
            &self.entry.kind.about.name
        } else {
            clue::form(&self.entry.kind)
        }
    }
}
