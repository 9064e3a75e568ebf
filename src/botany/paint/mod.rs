//! Draws a species' textures from its parameters: tiling bark, and one sheet for everything else.
//!
//! Colours are sRGB-encoded throughout, with channels from 0 to 1.

mod bark;
mod blooms;
mod budget;
mod canvas;
mod cost;
mod leaves;
mod mips;
mod sheet;

pub use bark::BARK_SIDE;
pub use mips::{ALPHA_CUTOFF, MIPS, mip_chain};
pub use sheet::{Region, SHEET};

use super::sketch::Sketch;
use super::species::Species;
use canvas::Canvas;
use sheet::Sheet;

/// Both textures, each as sRGB mip levels, largest first.
#[derive(PartialEq)]
pub struct Skin {
    /// Alpha is coverage, scaled per level so that a test at one half keeps the same area.
    pub sheet: Vec<Vec<[u8; 4]>>,
    /// Alpha is height.
    pub bark: Vec<Vec<[u8; 4]>>,
}

/// Whether the budget for painting leaves out some leaves or florets.
pub fn is_thinned(species: &Species) -> bool {
    leaves::in_leaf(species, &Sketch::of(species, false), Region::LEAF.side()).is_thinned()
        || leaves::in_leaf(species, &Sketch::of(species, true), Region::SPRIG.side()).is_thinned()
        || blooms::cluster(species, Region::CLUSTER.side()).is_thinned()
}

/// Paints both textures.
pub fn skin(species: &Species) -> Skin {
    let spray = Sketch::of(species, false);
    let sprig = Sketch::of(species, true);
    let stalk_colour = species.bark.young_colour.encoded();
    let spine_colour = species.spines.colour.encoded();

    let mut sheet = Sheet::clear();
    sheet.draw(Region::LEAF, |side| {
        leaves::in_leaf(species, &spray, side).paint()
    });
    sheet.draw(Region::TWIG, |side| leaves::bare(species, &spray, side));
    sheet.draw(Region::SPRIG, |side| {
        leaves::in_leaf(species, &sprig, side).paint()
    });
    sheet.draw(Region::FLORET, |side| blooms::floret(&species.flower, side));
    sheet.draw(Region::CLUSTER, |side| {
        blooms::cluster(species, side).paint()
    });
    sheet.draw(Region::FRUIT, |side| blooms::fruit(&species.fruit, side));
    sheet.draw(Region::STALK, |side| Canvas::filled(side, stalk_colour));
    sheet.draw(Region::SPINE, |side| Canvas::filled(side, spine_colour));
    Skin {
        sheet: sheet.into_levels(),
        bark: mip_chain(bark::texels(species), BARK_SIDE as usize),
    }
}
