//! The shape of each kind of land: where it is, how it rises, and where the rain falls on it.

mod archipelago;
mod continent;
mod form;
mod fractal;
mod highlands;
mod rift;
mod volcano;

use super::kind::LandKind;
use crate::dice::Dice;
pub(super) use form::Landform;

pub(super) fn landform(kind: LandKind, dice: Dice) -> Box<dyn Landform> {
    match kind {
        LandKind::Continent => Box::new(continent::Continent::new(dice)),
        LandKind::Archipelago => Box::new(archipelago::Archipelago::new(dice)),
        LandKind::Highlands => Box::new(highlands::Highlands::new(dice)),
        LandKind::Rift => Box::new(rift::Rift::new(dice)),
        LandKind::Volcano => Box::new(volcano::Volcano::new(dice)),
    }
}
