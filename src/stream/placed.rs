//! Each plant of a patch beside the instance that it is drawn as, for those who draw it elsewhere.

use super::lens::Lens;
use super::packer::Packer;
use super::shape::Shapes;
use super::sports::Sports;
use crate::ecology::{Patch, Plant, Storey};
use crate::scene::plants::Instance;
use crate::world::World;
use glam::IVec2;

/// The living and the dead, as they stand at the start of the year. The numbers of the sports'
/// shapes hold for as long as those are kept.
pub fn plants_of(world: &World, shapes: &Shapes, index: IVec2) -> (Vec<(Plant, Instance)>, Sports) {
    let (wilds, tended) = (world.wilds(), world.tended());
    let packer = Packer {
        wilds,
        shapes,
        lens: Lens::Off,
        feet: &[],
        sports: Default::default(),
    };
    let mut placed = Vec::new();
    let mut push = |plant: &Plant, instance| placed.push((*plant, instance));
    // With itself for next year's, no plant changes its look.
    let wild = || Patch::wild(wilds, index, world.year(), true);
    let patch = tended.get(index).cloned().unwrap_or_else(wild);
    for storey in [Storey::Canopy, Storey::Under] {
        packer.add_through_the_year(&patch, &patch, storey, &mut push);
    }
    packer.add_set_trees(tended, index, &mut push);
    packer.add_guests(&patch, &patch, &mut push);
    packer.add_herbs(tended, index, &mut push);
    (placed, packer.sports.into_inner())
}
