//! Which layer the map shows and whose range lies over it, with their pictures and their legend.

use crate::curve::byte;
use crate::game::Game;
use crate::game::map::{Area, Layer, range_legend};
use crate::land::WORLD_M;
use crate::screens::playing::map_image::{MapContent, MapImage};
use crate::screens::playing::map_projection::Projection;
use crate::ui::{sheet, theme};
use egui::{Align2, Color32, Sense, vec2};

const IMAGE_SIDE_PX: usize = 768;
/// A view of less than this share of the world gets a sharper picture of its own.
const DETAIL_BELOW_SHARE: f64 = 0.8;
/// Of the list of species and of the legend.
const WIDTH: f32 = 240.0;

/// It outlasts one look at the map.
#[derive(Default)]
pub struct MapLayers {
    layer: Layer,
    /// An index into the world's species.
    range_of: Option<usize>,
    whole: MapImage,
    detail: MapImage,
}

impl MapLayers {
    pub fn paint(&mut self, ui: &egui::Ui, game: &Game, projection: &Projection) {
        let whole = MapContent {
            area: Area::WORLD,
            layer: self.layer,
            range_of: self.range_of,
            side_px: IMAGE_SIDE_PX,
        };
        self.whole.show(ui, game, projection, whole);
        let area = projection.covering_area();
        if area.size_m < WORLD_M * DETAIL_BELOW_SHARE {
            self.detail
                .show(ui, game, projection, MapContent { area, ..whole });
        }
    }

    pub fn show_choices(&mut self, ui: &mut egui::Ui, game: &Game) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for layer in Layer::ALL {
                ui.selectable_value(&mut self.layer, layer, caption(layer));
            }
        });
        self.choose_range(ui, game);
        self.legend(ui);
    }

    /// From the species that the player knows, or has seed of.
    fn choose_range(&mut self, ui: &mut egui::Ui, game: &Game) {
        let species = &game.world().wilds().species;
        let journal = &game.journal;
        let has_seed = |id: &str| journal.satchel.iter().any(|packet| packet.species == id);
        let known = species
            .iter()
            .enumerate()
            .filter(|(_, kind)| journal.knows(&kind.id) || has_seed(&kind.id))
            .map(|(index, kind)| (Some(index), kind.about.name.as_str()));
        let selected = match self.range_of {
            Some(index) => species[index].about.name.as_str(),
            None => "Where a species can live…",
        };
        egui::ComboBox::from_id_salt("range")
            .width(WIDTH)
            .height(380.0)
            .selected_text(selected)
            .truncate()
            .show_ui(ui, |ui| {
                sheet::keeping_focus_in_view(ui, |ui| {
                    for (index, name) in std::iter::once((None, "None")).chain(known) {
                        let row = ui.selectable_value(&mut self.range_of, index, name);
                        if row.clicked() {
                            ui.close();
                        }
                    }
                });
            });
    }

    fn legend(&self, ui: &mut egui::Ui) {
        let of_range = self.range_of.map(|_| range_legend());
        let of_layer = (self.layer != Layer::Relief).then(|| self.layer.legend().1);
        for (name, colour) in of_range.into_iter().chain(of_layer).flatten() {
            let [red, green, blue] = colour.to_array().map(byte);
            legend_row(ui, &name, Color32::from_rgb(red, green, blue));
        }
    }
}

fn caption(layer: Layer) -> &'static str {
    match layer {
        Layer::Relief => "Land",
        Layer::Biome => "Biomes",
        Layer::Temperature => "Warmth",
        Layer::Rain => "Rain",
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
