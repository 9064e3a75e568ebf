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
use rayon::prelude::*;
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
    for region in leaf_cards(species).into_iter().chain(flower_cards(species)) {
        let mips = region.mips_of(&paint(species, region, region.side(), &sheet, 1));
        sheet.draw(region, mips);
    }
    Skin {
        sheet: sheet.into_levels(),
        bark: bark_mips(species, BARK_SIDE),
    }
}

/// The same on all cores, for someone who is waiting to see it.
pub fn skin_at_once(species: &Species) -> Skin {
    const MOST_BANDS: usize = 16;

    let bands = rayon::current_num_threads()
        .min(MOST_BANDS)
        .next_power_of_two() as u32;
    let all_of = |regions: Vec<Region>, tissues: &Sheet| -> Vec<_> {
        let mips =
            |region: Region| region.mips_of(&paint(species, region, region.side(), tissues, bands));
        regions
            .into_par_iter()
            .map(|region| (region, mips(region)))
            .collect()
    };
    let with = |mut sheet: Sheet, painted: Vec<_>| {
        painted
            .into_iter()
            .for_each(|(region, mips)| sheet.draw(region, mips));
        sheet
    };
    let clear = Sheet::clear();
    let all_but_leaves = || {
        let sheet = with(Sheet::clear(), all_of(tissues(species), &clear));
        let flowers = all_of(flower_cards(species), &sheet);
        with(sheet, flowers)
    };
    let ((leaves, sheet), bark) = rayon::join(
        || rayon::join(|| all_of(leaf_cards(species), &clear), all_but_leaves),
        || bark_mips(species, BARK_SIDE),
    );
    Skin {
        sheet: with(sheet, leaves).into_levels(),
        bark,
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
    let mut mips = paint(species, region, painted_side, &tissues, 1).mips(false);
    mips.swap_remove((painted_side / side).ilog2() as usize)
}

/// The bark at any side, as in [`Skin::bark`].
pub fn bark_mips(species: &Species, side: u32) -> Vec<Vec<[u8; 4]>> {
    mip_chain(bark::texels(species, side), side as usize)
}

fn sheet_of_tissues(species: &Species) -> Sheet {
    let mut sheet = Sheet::clear();
    for region in tissues(species) {
        let mips = region.mips_of(&paint(species, region, region.side(), &sheet, 1));
        sheet.draw(region, mips);
    }
    sheet
}

fn used<const N: usize>(regions: [(Region, bool); N]) -> Vec<Region> {
    let is_used = |(region, is_used): (Region, bool)| is_used.then_some(region);
    regions.into_iter().filter_map(is_used).collect()
}

/// The regions that flowers and fruit are made of. The cards of flowers are pictures of these.
fn tissues(species: &Species) -> Vec<Region> {
    let has_flowers = species.flower.kind != Inflorescence::None;
    used([
        (Region::PALETTE, true),
        (Region::PETAL, has_flowers),
        (Region::DISC, has_flowers),
        (Region::LIP, has_flowers && species.flower.has_lip()),
        (Region::FRUIT, species.fruit.kind != FruitKind::None),
    ])
}

fn flower_cards(species: &Species) -> Vec<Region> {
    let has_flowers = species.flower.kind != Inflorescence::None;
    used([Region::FLOWER_SIDE, Region::FLOWER_FACE].map(|region| (region, has_flowers)))
}

fn leaf_cards(species: &Species) -> Vec<Region> {
    let has_leaves = species.leaf.kind != LeafKind::None;
    let has_sprays = has_leaves && species.foliage.spray > 0.0;
    let has_blade = !species.leaf.is_narrow() || species.pictures.leaf.is_some();
    used([
        (Region::LEAF, has_leaves),
        (Region::TWIG, has_sprays),
        (Region::SPRIG, has_sprays),
        (Region::BLADE, has_leaves && has_blade),
    ])
}

/// Leaves and the cards of flowers take longest, so they are painted in so many `bands` at once.
fn paint(species: &Species, region: Region, side: u32, tissues: &Sheet, bands: u32) -> Canvas {
    let flower = &species.flower;
    match region {
        Region::LEAF | Region::SPRIG => {
            let sketch = Sketch::in_full(species, region == Region::SPRIG);
            leaves::in_leaf(species, &sketch, side).paint(bands)
        }
        Region::TWIG => leaves::bare(species, &Sketch::in_full(species, false), side),
        Region::BLADE => leaves::close_up(species, side, bands),
        Region::FLOWER_SIDE | Region::FLOWER_FACE => {
            Projection::new(&FlowerCards::of(flower), region, side).paint(tissues, bands)
        }
        Region::PETAL | Region::LIP => petals::petal(flower, region == Region::LIP, side),
        Region::DISC => petals::disc(flower, side),
        Region::FRUIT => skins::fruit(&species.fruit, side),
        _ => skins::palette(species, side),
    }
}
