//! Draws a species' textures from its parameters: tiling bark, and one sheet for everything else.
//!
//! Colours are sRGB-encoded throughout, with channels from 0 to 1.

mod bark;
mod blade;
mod budget;
mod canvas;
mod cost;
mod dyeing;
mod leaves;
mod mips;
mod noise;
mod petals;
mod projection;
mod sheet;
mod skins;

pub use bark::{BARK_SIDE, FINE_BARK_SIDE};
pub use mips::{ALPHA_CUTOFF, MIPS, mip_chain};
pub use sheet::{Region, SHEET};

use super::bloom::FlowerCards;
use super::sketch::Sketch;
use super::species::{FruitKind, Inflorescence, LeafKind, Species};
use projection::Projection;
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
    leaves::in_leaf(
        species,
        &Sketch::in_full(species, false),
        Region::LEAF.side(),
    )
    .is_thinned()
        || leaves::in_leaf(
            species,
            &Sketch::in_full(species, true),
            Region::SPRIG.side(),
        )
        .is_thinned()
        || (species.flower.kind != Inflorescence::None
            && Projection::new(&FlowerCards::of(&species.flower), Region::FLOWER_SIDE).is_thinned())
}

/// Paints both textures. What the species has no use for is left clear.
pub fn skin(species: &Species) -> Skin {
    let mut sheet = Sheet::clear();
    sheet.draw(Region::PALETTE, |side| skins::palette(species, side));
    if species.leaf.kind != LeafKind::None {
        draw_leaves(&mut sheet, species);
    }
    if species.flower.kind != Inflorescence::None {
        draw_flowers(&mut sheet, species);
    }
    if species.fruit.kind != FruitKind::None {
        sheet.draw(Region::FRUIT, |side| skins::fruit(&species.fruit, side));
    }
    Skin {
        sheet: sheet.into_levels(),
        bark: bark_mips(species, BARK_SIDE),
    }
}

/// The bark at either of its sides, as in [`Skin::bark`].
pub fn bark_mips(species: &Species, side: u32) -> Vec<Vec<[u8; 4]>> {
    mip_chain(bark::texels(species, side), side as usize)
}

fn draw_leaves(sheet: &mut Sheet, species: &Species) {
    let sketch = Sketch::in_full(species, false);
    sheet.draw(Region::LEAF, |side| {
        leaves::in_leaf(species, &sketch, side).paint()
    });
    if species.foliage.spray > 0.0 {
        let sprig = Sketch::in_full(species, true);
        sheet.draw(Region::TWIG, |side| leaves::bare(species, &sketch, side));
        sheet.draw(Region::SPRIG, |side| {
            leaves::in_leaf(species, &sprig, side).paint()
        });
    }
    if !species.leaf.is_narrow() || species.pictures.leaf.is_some() {
        sheet.draw(Region::BLADE, |side| leaves::close_up(species, side));
    }
}

/// The tissues come first, since the cards are pictures of them.
fn draw_flowers(sheet: &mut Sheet, species: &Species) {
    let flower = &species.flower;
    sheet.draw(Region::PETAL, |side| petals::petal(flower, false, side));
    sheet.draw(Region::DISC, |side| petals::disc(flower, side));
    if flower.has_lip() {
        sheet.draw(Region::LIP, |side| petals::petal(flower, true, side));
    }
    let cards = FlowerCards::of(flower);
    for region in [Region::FLOWER_SIDE, Region::FLOWER_FACE] {
        let picture = Projection::new(&cards, region).paint(sheet);
        sheet.draw(region, |_| picture);
    }
}
