//! What species the seed of two plants is. Two of one kin add a hybrid to the world.

use super::Game;
use super::news::News;
use crate::genetics::hybrid::{are_kin, hybrid};

const MOST_HYBRIDS: usize = 200;

impl Game {
    /// Why plants of two species can have no seed, if they cannot. It says what would do.
    pub fn check_mates(&self, mother: usize, father: usize) -> Result<(), String> {
        let species = &self.world.wilds().species;
        let (mother, father) = (&species[mother], &species[father]);
        if let Some(sterile) = [mother, father].into_iter().find(|kind| kind.is_sterile()) {
            return Err(format!(
                "{} is sterile: only cuttings will do",
                sterile.about.name
            ));
        }
        if mother.id == father.id {
            return Ok(());
        }
        if !are_kin(mother, father) {
            let kin = species
                .iter()
                .filter(|other| are_kin(mother, other) && !other.is_sterile());
            let names: String = kin
                .map(|other| format!(", or {}", other.about.name))
                .collect();
            return Err(format!(
                "They are not kin. {} needs another of its kind{names}",
                mother.about.name
            ));
        }
        let is_made =
            |parents: &[String; 2]| parents.contains(&mother.id) && parents.contains(&father.id);
        if self.journal.hybrids.len() >= MOST_HYBRIDS && !self.journal.hybrids.values().any(is_made)
        {
            return Err(format!("A world holds {MOST_HYBRIDS} hybrids"));
        }
        Ok(())
    }

    /// The species of their seed, which is added to the world if it is a new hybrid.
    pub(super) fn species_of_seed(
        &mut self,
        mother: usize,
        father: usize,
    ) -> Result<usize, String> {
        self.check_mates(mother, father)?;
        if mother == father {
            return Ok(mother);
        }
        let parents = [mother, father].map(|index| self.world.wilds().species[index].clone());
        let is_theirs = |ids: &[String; 2]| parents.iter().all(|parent| ids.contains(&parent.id));
        let known = self.journal.hybrids.iter().find(|(_, ids)| is_theirs(ids));
        if let Some(index) = known.and_then(|(id, _)| self.world.wilds().find(id)) {
            return Ok(index);
        }
        let (index, touched) = self
            .world
            .introduce(&hybrid(&parents[0], &parents[1]))
            .map_err(|error| format!("{error:#}"))?;
        self.invalidate(&touched);
        let hybrid = &self.world.wilds().species[index];
        self.journal
            .hybrids
            .insert(hybrid.id.clone(), parents.map(|parent| parent.id.clone()));
        self.news.push(News::Achieved(format!(
            "A hybrid that is new to the world: {}. It has a page in your herbarium.",
            hybrid.about.name
        )));
        Ok(index)
    }
}
