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
mod raster;
mod sheet;
mod skins;

pub use bark::{BARK_SIDE, FINE_BARK_SIDE};
pub use mips::{ALPHA_CUTOFF, MIPS, mip_chain};
pub use raster::rasterise;
pub use sheet::{Region, SHEET};

use super::bloom::FlowerCards;
use super::sketch::Sketch;
use super::species::{FruitKind, Inflorescence, LeafKind, Species};
use canvas::Canvas;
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
    let side_view = Region::FLOWER_SIDE;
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
            && Projection::new(
                &FlowerCards::of(&species.flower),
                side_view,
                side_view.side(),
            )
            .is_thinned())
}

/// Paints both textures. What the species has no use for is left clear.
pub fn skin(species: &Species) -> Skin {
    let mut sheet = sheet_of_tissues(species);
    for region in cards(species) {
        let canvas = paint(species, region, region.side(), &sheet);
        sheet.draw(region, &canvas);
    }
    Skin {
        sheet: sheet.into_levels(),
        bark: bark_mips(species, BARK_SIDE),
    }
}

/// One region of the sheet by itself, with straight alpha. `side` is a power of two.
pub fn picture(species: &Species, region: Region, side: u32) -> Vec<[u8; 4]> {
    let tissues = match region {
        Region::FLOWER_SIDE | Region::FLOWER_FACE => sheet_of_tissues(species),
        _ => Sheet::clear(),
    };
    // On a smaller canvas than its own, stalks would be too thick and the budget too small.
    let painted_side = side.max(region.side());
    let mut mips = paint(species, region, painted_side, &tissues).mips(false);
    mips.swap_remove((painted_side / side).ilog2() as usize)
}

/// The bark at any side, as in [`Skin::bark`].
pub fn bark_mips(species: &Species, side: u32) -> Vec<Vec<[u8; 4]>> {
    mip_chain(bark::texels(species, side), side as usize)
}

/// With the regions that flowers and fruit are made of. The cards of flowers are pictures of these.
fn sheet_of_tissues(species: &Species) -> Sheet {
    let has_flowers = species.flower.kind != Inflorescence::None;
    let mut sheet = Sheet::clear();
    for (region, is_used) in [
        (Region::PALETTE, true),
        (Region::PETAL, has_flowers),
        (Region::DISC, has_flowers),
        (Region::LIP, has_flowers && species.flower.has_lip()),
        (Region::FRUIT, species.fruit.kind != FruitKind::None),
    ] {
        if is_used {
            let canvas = paint(species, region, region.side(), &sheet);
            sheet.draw(region, &canvas);
        }
    }
    sheet
}

/// The other regions that a species uses.
fn cards(species: &Species) -> impl Iterator<Item = Region> {
    let has_leaves = species.leaf.kind != LeafKind::None;
    let has_sprays = has_leaves && species.foliage.spray > 0.0;
    let has_blade = !species.leaf.is_narrow() || species.pictures.leaf.is_some();
    let has_flowers = species.flower.kind != Inflorescence::None;
    [
        (Region::LEAF, has_leaves),
        (Region::TWIG, has_sprays),
        (Region::SPRIG, has_sprays),
        (Region::BLADE, has_leaves && has_blade),
        (Region::FLOWER_SIDE, has_flowers),
        (Region::FLOWER_FACE, has_flowers),
    ]
    .into_iter()
    .filter_map(|(region, is_used)| is_used.then_some(region))
}

fn paint(species: &Species, region: Region, side: u32, tissues: &Sheet) -> Canvas {
    let flower = &species.flower;
    match region {
        Region::LEAF | Region::SPRIG => {
            let sketch = Sketch::in_full(species, region == Region::SPRIG);
            leaves::in_leaf(species, &sketch, side).paint()
        }
        Region::TWIG => leaves::bare(species, &Sketch::in_full(species, false), side),
        Region::BLADE => leaves::close_up(species, side),
        Region::FLOWER_SIDE | Region::FLOWER_FACE => {
            Projection::new(&FlowerCards::of(flower), region, side).paint(tissues)
        }
        Region::PETAL | Region::LIP => petals::petal(flower, region == Region::LIP, side),
        Region::DISC => petals::disc(flower, side),
        Region::FRUIT => skins::fruit(&species.fruit, side),
        _ => skins::palette(species, side),
    }
}
