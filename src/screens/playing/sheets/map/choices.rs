//! The controls that choose what the map shows, and its legend.

use crate::curve::byte;
use crate::game::Game;
use crate::game::map::{Layer, Overlay};
use crate::genetics::genes::Gene;
use crate::ui::{lists, theme};
use egui::{Align2, Color32, Sense, vec2};

/// Of the lists and of the legend.
const WIDTH: f32 = 240.0;

pub fn layer(ui: &mut egui::Ui, chosen: &mut Layer) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
        ui.spacing_mut().button_padding.x = 6.0;
        for layer in Layer::ALL {
            ui.selectable_value(chosen, layer, caption(layer));
        }
    });
}

fn caption(layer: Layer) -> &'static str {
    match layer {
        Layer::Relief => "Land",
        Layer::Forest => "Forest",
        Layer::Diversity => "Diversity",
        Layer::Biome => "Biomes",
        Layer::Temperature => "Warmth",
        Layer::Rain => "Rain",
        Layer::Soil => "Soil",
    }
}

/// First whose, from the player's lineages and the species that they know, and then what of it.
pub fn overlay(ui: &mut egui::Ui, game: &Game, chosen: &mut Option<Overlay>) {
    let species = chosen.and_then(Overlay::species);
    let before = species.map(Overlay::Species).or(*chosen);
    let mut whose = before;
    let selected = whose.map_or("Where a plant grows…".to_owned(), |whose| {
        name_of(game, whose)
    });
    list(ui, "whose", &selected, &mut whose, || {
        let all = plants(game).map(|plant| (Some(plant), name_of(game, plant)));
        [(None, "None".to_owned())].into_iter().chain(all).collect()
    });
    if whose != before {
        *chosen = whose;
    } else if let (Some(species), Some(aspect)) = (species, chosen) {
        list(ui, "aspect", &aspect_in_words(*aspect), aspect, || {
            aspects(game, species)
                .map(|aspect| (aspect, aspect_in_words(aspect)))
                .collect()
        });
    }
}

/// `entries` is called only while the list is open.
fn list<T: PartialEq>(
    ui: &mut egui::Ui,
    id: &str,
    selected: &str,
    chosen: &mut T,
    entries: impl FnOnce() -> Vec<(T, String)>,
) {
    let button = egui::ComboBox::from_id_salt(id)
        .width(WIDTH)
        .selected_text(selected)
        .truncate();
    lists::drop_down(ui, button, |ui| {
        for (value, name) in entries() {
            ui.selectable_value(chosen, value, name);
        }
    });
}

fn plants(game: &Game) -> impl Iterator<Item = Overlay> {
    let journal = &game.journal;
    let lineages = journal
        .sowings()
        .rev()
        .map(|(number, _)| Overlay::Lineage(number));
    let species = game.world().wilds().species.iter().enumerate();
    let known = species.filter(|(_, kind)| journal.knows_by_name(&kind.id));
    let all_own = journal.sowings().next().map(|_| Overlay::Own);
    all_own
        .into_iter()
        .chain(lineages)
        .chain(known.map(|(index, _)| Overlay::Species(index)))
}

/// A sport is offered once the player has met it in this species.
fn aspects(game: &Game, species: usize) -> impl Iterator<Item = Overlay> {
    let wilds = game.world().wilds();
    let id = &wilds.species[species].id;
    let sports = wilds
        .loci(species)
        .iter()
        .filter(|&locus| game.journal.has_met(id, locus));
    [Overlay::Species(species), Overlay::Niche(species)]
        .into_iter()
        .chain(sports.map(move |locus| Overlay::Sport(species, locus)))
        .chain(Gene::ALL.map(|gene| Overlay::Gene(species, gene)))
}

fn aspect_in_words(aspect: Overlay) -> String {
    match aspect {
        Overlay::Species(_) | Overlay::Own | Overlay::Lineage(_) => "Where it grows".to_owned(),
        Overlay::Niche(_) => "Where it could live".to_owned(),
        Overlay::Gene(_, gene) => format!("Gene: {}", gene.title().to_lowercase()),
        Overlay::Sport(_, locus) => format!("Sport: {}", locus.sport().adjective),
    }
}

fn name_of(game: &Game, overlay: Overlay) -> String {
    let (wilds, journal) = (game.world().wilds(), &game.journal);
    match overlay {
        Overlay::Own => "All your plants".to_owned(),
        Overlay::Lineage(number) => match journal.lineage_title(wilds, number) {
            Some(title) => format!("Your {title}, year {}", journal.lineages[number].founded),
            None => String::new(),
        },
        _ => (overlay.species()).map_or(String::new(), |index| {
            wilds.species[index].about.name.clone()
        }),
    }
}

pub fn legend(ui: &mut egui::Ui, game: &Game, layer: Layer, overlay: Option<Overlay>) {
    let of_overlay = overlay.map(|overlay| overlay.legend(&name_of(game, overlay)));
    let of_layer = (layer != Layer::Relief).then(|| layer.legend(game.world().land().atlas.kind));
    for (name, colour) in of_overlay
        .into_iter()
        .chain(of_layer)
        .flat_map(|legend| legend.entries)
    {
        let [red, green, blue] = colour.to_array().map(byte);
        legend_row(ui, &name, Color32::from_rgb(red, green, blue));
    }
}

fn legend_row(ui: &mut egui::Ui, name: &str, colour: Color32) {
    let (row, _) = ui.allocate_exact_size(vec2(WIDTH, 11.0), Sense::hover());
    let swatch = row.with_max_x(row.left() + 22.0).expand(1.5);
    ui.painter().rect_filled(swatch, 2, colour);
    ui.painter().text(
        row.left_center() + vec2(32.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        theme::italic(16.0),
        theme::INK,
    );
}
