//! An animal's body, in the manner of a carver's painted model.
//!
//! Each body plan has a file, which fills a [`Sculpture`]: lumps of flesh that melt into one
//! surface, thin trims such as ears and feathers, marks of colour, and a [`Rig`]. `flesh` and
//! `model` make meshes of that, and `pose` moves the bones.
//!
//! X is forward, Y up and Z to the right. The unit is the length of the trunk, whose middle is over
//! the origin, and the ground is at 0.

mod bird;
mod feathers;
mod fish;
mod flesh;
mod frog;
mod head;
mod horns;
mod insect;
mod lump;
mod marks;
mod model;
mod neck;
mod pose;
mod quadruped;
mod rig;
mod sculpture;
mod trim;
mod vertex;

use super::animal::{Animal, Plan};
pub use marks::{Layer, MOST_MARKS, Mark};
pub use model::{LEVELS, Model};
pub use pose::{MOST_LEGS, Posture};
pub use rig::{Leg, Rig};
pub use sculpture::Sculpture;
pub use vertex::Vertex;

pub fn sculpt(animal: &Animal) -> Sculpture {
    let mut sculpture = Sculpture::new(&animal.coat);
    let shape = match animal.about.plan {
        Plan::Quadruped => quadruped::shape,
        Plan::Bird => bird::shape,
        Plan::Frog => frog::shape,
        Plan::Insect => insect::shape,
        Plan::Fish => fish::shape,
    };
    shape(animal, &mut sculpture);
    sculpture.measure();
    sculpture
}
