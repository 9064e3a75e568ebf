//! The rows for leaves, flowers and colours.

use super::dial::Dial;
use super::row::Row;
use crate::botany::species::{Inflorescence, Leaf, LeafKind, Species};
use crate::fields::Choice;
use crate::screens::plant_editor::anchor::Anchor;
use crate::ui::theme;
use std::ops::RangeInclusive;

#[rustfmt::skip]
const LEAF_SHAPES: [(&str, LeafKind, [f32; 3], [u32; 3]); 10] = [
    // name      kind                width point heart  lobes teeth leaflets
    ("oval",     LeafKind::Blade,   [0.55, 0.5,  0.0],  [0,    0,    1]),
    ("round",    LeafKind::Blade,   [0.95, 0.1,  0.15], [0,    0,    1]),
    ("heart",    LeafKind::Blade,   [0.85, 0.8,  0.6],  [0,    0,    1]),
    ("narrow",   LeafKind::Blade,   [0.14, 0.8,  0.0],  [0,    0,    1]),
    ("lobed",    LeafKind::Blade,   [0.65, 0.1,  0.0],  [4,    0,    1]),
    ("toothed",  LeafKind::Blade,   [0.6,  0.7,  0.0],  [0,   14,    1]),
    ("hand",     LeafKind::Palmate, [1.0,  0.6,  0.0],  [0,    0,    7]),
    ("leaflets", LeafKind::Pinnate, [0.6,  0.6,  0.0],  [0,    0,    9]),
    ("frond",    LeafKind::Feather, [0.35, 0.8,  0.0],  [0,    0,   44]),
    ("needles",  LeafKind::Needles, [0.04, 0.8,  0.0],  [0,    0,    7]),
];
const LEAFLET_WIDTH: f32 = 0.35;
const FROND_LEAFLET_WIDTH: f32 = 0.16;
const LEAFLET_SPREAD_DEG: f32 = 55.0;
const PALMATE_SPREAD_DEG: f32 = 115.0;

const LEAF_LENGTHS_M: RangeInclusive<f32> = 0.005..=6.0;
const FLORET_WIDTHS_M: RangeInclusive<f32> = 0.004..=0.5;
const COLOUR_BUTTON_WIDTH: f32 = 42.0;

pub fn rows(ui: &mut egui::Ui, species: &mut Species, anchor: &mut Anchor) {
    leaf_shape(ui, &mut species.leaf);
    leaf_size().show(ui, species, anchor);
    flowers(ui, species);
    if species.flower.kind != Inflorescence::None {
        flower_size().show(ui, species, anchor);
    }
    Row::new("Colours", "Of leaves, autumn leaves, bark and petals.")
        .show(ui, |ui, _| colours(ui, species));
}

fn leaf_shape(ui: &mut egui::Ui, leaf: &mut Leaf) {
    let selected = LEAF_SHAPES.iter().position(|&(_, kind, outline, counts)| {
        kind == leaf.kind
            && outline == [leaf.width, leaf.point, leaf.heart]
            && counts == [leaf.lobes, leaf.teeth, leaf.leaflets]
    });
    let row = Row::new("Leaf shape", "The outline of one leaf.");
    let Some(index) = row.menu(ui, selected, &LEAF_SHAPES.map(|(name, ..)| name)) else {
        return;
    };
    let (_, kind, outline, counts) = LEAF_SHAPES[index];
    leaf.kind = kind;
    [leaf.width, leaf.point, leaf.heart] = outline;
    [leaf.lobes, leaf.teeth, leaf.leaflets] = counts;
    leaf.leaflet_width = match kind {
        LeafKind::Feather => FROND_LEAFLET_WIDTH,
        _ => LEAFLET_WIDTH,
    };
    leaf.spread = match kind {
        LeafKind::Palmate => PALMATE_SPREAD_DEG,
        _ => LEAFLET_SPREAD_DEG,
    };
}

fn leaf_size() -> Dial {
    Dial {
        row: Row::new("Leaf size", "The length of one leaf.").in_metres(),
        range: LEAF_LENGTHS_M,
        get: |species| species.leaf.length,
        set: |species, length| species.leaf.length = length,
    }
}

fn flowers(ui: &mut egui::Ui, species: &mut Species) {
    let flower = &mut species.flower;
    let row = Row::new("Flowers", "How they are gathered.");
    if let Some(index) = row.menu(ui, Some(flower.kind.index()), flower.kind.options()) {
        flower.kind.choose(index);
    }
}

fn flower_size() -> Dial {
    Dial {
        row: Row::new("Flower size", "The width of one floret.").in_metres(),
        range: FLORET_WIDTHS_M,
        get: |species| species.flower.size,
        set: |species, size| {
            species.flower.cluster_size *= (size / species.flower.size).sqrt();
            species.flower.size = size;
        },
    }
}

fn colours(ui: &mut egui::Ui, species: &mut Species) {
    ui.spacing_mut().item_spacing.x = 6.0;
    colour_button(ui, "Leaf", &mut species.leaf.colour.0);
    colour_button(ui, "Autumn", &mut species.leaf.autumn_colour.0);
    colour_button(ui, "Bark", &mut species.bark.colour.0);
    let flower = &mut species.flower;
    if flower.kind != Inflorescence::None {
        colour_button(ui, "Petals", &mut flower.colour.0);
        if flower.lip_tint > 0.0 {
            colour_button(ui, "Lip", &mut flower.lip_colour.0);
        }
    }
}

fn colour_button(ui: &mut egui::Ui, caption: &str, srgb: &mut [u8; 3]) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.x = COLOUR_BUTTON_WIDTH;
        let button = ui.color_edit_button_srgb(srgb);
        let caption = ui.label(theme::aside(caption).size(15.0));
        button.labelled_by(caption.id);
    });
}
