//! What the plant under the cursor is, and how it is doing.

use crate::botany::life::Stage;
use crate::botany::species::Species;
use crate::ecology::{Plant, Storey};
use crate::game::Game;
use crate::game::tools::Tool;
use crate::panels::varieties::genes_in_words;
use crate::screens::playing::overlay::small_print;
use crate::stream::lens::Lens;
use crate::ui::theme;
use egui::RichText;

pub const TEXT_SIZE: f32 = 17.0;

/// The least health that earns each word.
const THRIVING: f32 = 0.75;
const FAIR: f32 = 0.45;
const STRUGGLING: f32 = 0.2;
/// From here on, browsing is worth a word.
const HEAVY_BROWSING: f32 = 0.25;

pub fn show(ui: &mut egui::Ui, game: &Game, plant: &Plant) {
    let species = &game.world().wilds().species[plant.species];
    let name = game
        .journal
        .plant_title(species, plant.lineage, plant.look());
    ui.horizontal(|ui| {
        ui.label(theme::title(&name, 19.0));
        ui.label(small_print(origin_in_words(plant)));
    });
    if !plant.look().is_plain() {
        let look = RichText::new(plant.look().in_words(species));
        ui.label(look.size(TEXT_SIZE).color(theme::RANGE));
    }
    ui.label(RichText::new(state_in_words(game, plant, species)).size(TEXT_SIZE));

    let hands = &game.journal.hands;
    if let Lens::Gene(gene) = hands.lens {
        let percent = plant.genes.get(gene) * 100.0;
        ui.label(small_print(format!("{}: {percent:+.0}", gene.title())));
    } else if matches!(hands.tool, Tool::Gather | Tool::Cross | Tool::Cutting) {
        ui.label(small_print(genes_in_words(plant.genes)));
    }
}

fn origin_in_words(plant: &Plant) -> String {
    match plant.generation {
        0 if plant.is_naturalised() => "yours, gone wild".to_owned(),
        0 => "wild".to_owned(),
        1 => "sown by you".to_owned(),
        generation => format!("yours, generation {generation}"),
    }
}

fn state_in_words(game: &Game, plant: &Plant, species: &Species) -> String {
    let height = if plant.height_m < 1.0 {
        format!("{:.0} cm", plant.height_m * 100.0)
    } else {
        format!("{:.1} m", plant.height_m)
    };
    let age = age_in_words(plant, species);
    let health = match plant.health(species) {
        THRIVING.. => "thriving",
        FAIR.. => "fair",
        STRUGGLING.. => "struggling",
        _ => "dying",
    };
    let patch = game.nearby.patch_at(plant.at);
    let (wilds, tended) = (game.world().wilds(), game.world().tended());
    let hindrance = patch.and_then(|patch| {
        let is_browsed = tended.visits.to(patch.index()).browsers > HEAVY_BROWSING
            && patch.is_browsed(wilds, plant, &tended.fences);
        patch
            .hindrance(wilds, plant)
            .or(is_browsed.then_some("browsed, for want of a fence"))
    });
    match (plant.stage, hindrance) {
        (Stage::Snag, _) => format!("{height}  ·  standing dead"),
        (Stage::Log, _) => format!("{height}  ·  fallen"),
        (_, Some(why)) => format!("{age}  ·  {height}  ·  {health}: {why}"),
        (_, None) => format!("{age}  ·  {height}  ·  {health}"),
    }
}

fn age_in_words(plant: &Plant, species: &Species) -> String {
    let is_wild_herb = plant.generation == 0 && Storey::of(species) == Storey::Ground;
    match plant.age.round() {
        0.0 => "this year's".to_owned(),
        1.0 => "1 year".to_owned(),
        years if is_wild_herb => format!("about {years} years"),
        years => format!("{years} years"),
    }
}
