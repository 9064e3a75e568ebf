//! The first tab: a few plain controls, each of which moves whichever fields do its job in this plant.

use crate::botany::field::Choice;
use crate::botany::species::{Inflorescence, Leaf, LeafKind, Species};
use crate::ui::theme;
use egui::{Slider, SliderClamping};
use std::ops::RangeInclusive;

/// A name, the kind, and width, point, heart, lobes, teeth and leaflets.
const LEAF_SHAPES: [(&str, LeafKind, [f32; 6]); 10] = [
    ("oval", LeafKind::Blade, [0.55, 0.5, 0.0, 0.0, 0.0, 1.0]),
    ("round", LeafKind::Blade, [0.95, 0.1, 0.15, 0.0, 0.0, 1.0]),
    ("heart", LeafKind::Blade, [0.85, 0.8, 0.6, 0.0, 0.0, 1.0]),
    ("narrow", LeafKind::Blade, [0.14, 0.8, 0.0, 0.0, 0.0, 1.0]),
    ("lobed", LeafKind::Blade, [0.65, 0.1, 0.0, 4.0, 0.0, 1.0]),
    ("toothed", LeafKind::Blade, [0.6, 0.7, 0.0, 0.0, 14.0, 1.0]),
    ("hand", LeafKind::Palmate, [1.0, 0.6, 0.0, 0.0, 0.0, 7.0]),
    (
        "leaflets",
        LeafKind::Pinnate,
        [0.6, 0.6, 0.0, 0.0, 0.0, 9.0],
    ),
    ("frond", LeafKind::Feather, [0.35, 0.8, 0.0, 0.0, 0.0, 44.0]),
    (
        "needles",
        LeafKind::Needles,
        [0.04, 0.8, 0.0, 0.0, 0.0, 7.0],
    ),
];
/// A name, and the ranges of warmth and rain.
pub const CLIMATES: [(&str, [f32; 4]); 7] = [
    ("tundra", [-7.0, 1.0, 250.0, 2500.0]),
    ("northern forest", [0.0, 7.0, 500.0, 2500.0]),
    ("temperate", [6.0, 15.0, 600.0, 2000.0]),
    ("grassland", [6.0, 19.0, 320.0, 850.0]),
    ("desert", [15.0, 29.0, 80.0, 400.0]),
    ("savanna", [19.0, 30.0, 350.0, 1100.0]),
    ("rainforest", [22.0, 33.0, 1400.0, 4500.0]),
];

fn row(ui: &mut egui::Ui, name: &str, help: &str, control: impl FnOnce(&mut egui::Ui)) {
    ui.label(name).on_hover_text(help);
    ui.horizontal(control);
    ui.end_row();
}

/// Returns the new value, if it has changed.
fn slider(
    ui: &mut egui::Ui,
    name: &str,
    help: &str,
    mut value: f32,
    range: RangeInclusive<f32>,
    unit: &str,
) -> Option<f32> {
    let (before, is_wide) = (value, *range.start() > 0.0);
    row(ui, name, help, |ui| {
        let slider = Slider::new(&mut value, range)
            .clamping(SliderClamping::Edits)
            .logarithmic(is_wide)
            .suffix(unit);
        ui.add(slider.show_value(!unit.is_empty()));
    });
    (value != before).then_some(value)
}

fn pick(
    ui: &mut egui::Ui,
    name: &str,
    help: &str,
    now: Option<usize>,
    options: &[&str],
) -> Option<usize> {
    let mut picked = None;
    row(ui, name, help, |ui| {
        egui::ComboBox::from_id_salt(name)
            .width(170.0)
            .height(400.0)
            .selected_text(now.map_or("its own", |index| options[index]))
            .show_ui(ui, |ui| {
                picked = (0..options.len())
                    .filter(|&index| {
                        ui.selectable_label(now == Some(index), options[index])
                            .clicked()
                    })
                    .last();
            });
    });
    picked
}

fn shape_of(leaf: &Leaf) -> [f32; 6] {
    [
        leaf.width,
        leaf.point,
        leaf.heart,
        leaf.lobes as f32,
        leaf.teeth as f32,
        leaf.leaflets as f32,
    ]
}

pub fn show(ui: &mut egui::Ui, species: &mut Species) {
    ui.spacing_mut().slider_width = 170.0;
    egui::Grid::new("basics")
        .num_columns(2)
        .min_col_width(104.0)
        .spacing([8.0, 8.0])
        .show(ui, |ui| {
            row(ui, "Name", "What the herbarium calls it.", |ui| {
                ui.add(
                    egui::TextEdit::singleline(&mut species.about.name)
                        .char_limit(200)
                        .desired_width(236.0),
                );
            });
            habit(ui, species);
            leaves_and_flowers(ui, species);
            let habitat = &mut species.habitat;
            let ranges = [
                habitat.min_temperature,
                habitat.max_temperature,
                habitat.min_rain,
                habitat.max_rain,
            ];
            let now = CLIMATES.iter().position(|climate| climate.1 == ranges);
            if let Some(index) = pick(
                ui,
                "Climate",
                "Where it grows wild.",
                now,
                &CLIMATES.map(|climate| climate.0),
            ) {
                [
                    habitat.min_temperature,
                    habitat.max_temperature,
                    habitat.min_rain,
                    habitat.max_rain,
                ] = CLIMATES[index].1;
            }
        });
    ui.add_space(4.0);
    ui.label(theme::aside(
        "For another kind of plant, such as a flower or a palm, use Start from.",
    ));
}

fn habit(ui: &mut egui::Ui, species: &mut Species) {
    if let Some(height) = slider(
        ui,
        "Height",
        "When it is full-grown.",
        species.about.height,
        0.05..=100.0,
        " m",
    ) {
        // The leaves of a plant with no limbs are its whole crown, and keep their proportion.
        let factor =
            (height / species.about.height).powf(if species.crown.levels == 1 { 1.0 } else { 0.4 });
        (
            species.about.height,
            species.leaf.length,
            species.foliage.spray,
        ) = (
            height,
            species.leaf.length * factor,
            species.foliage.spray * factor,
        );
    }
    let has_limbs = species.crown.levels > 1;
    let (bearer, last) = (usize::from(has_limbs), species.crown.levels as usize - 1);
    if has_limbs {
        if let Some(length) = slider(
            ui,
            "Spread",
            "How far the limbs reach.",
            species.stems[1].length,
            0.03..=2.0,
            "",
        ) {
            species.crown.envelope_width *= length / species.stems[1].length;
            species.stems[1].length = length;
        }
    } else if let Some(lean) = slider(
        ui,
        "Spread",
        "How far stems and leaves lean out.",
        species.bole.lean,
        0.0..=70.0,
        "",
    ) {
        species.foliage.angle += lean - species.bole.lean;
        species.bole.lean = lean;
    }
    let stems = if has_limbs {
        &mut species.branching[0].count
    } else {
        &mut species.bole.clump
    };
    *stems = slider(
        ui,
        if has_limbs { "Limbs" } else { "Stems" },
        "How many there are.",
        *stems as f32,
        1.0..=120.0,
        "",
    )
    .map_or(*stems, |count| count.round() as u32);
    let foliage = &mut species.foliage;
    let leaves = if foliage.count == 0 && foliage.basal_count > 0 {
        &mut foliage.basal_count
    } else {
        &mut foliage.count
    };
    *leaves = slider(
        ui,
        "Fullness",
        "How many leaves it has.",
        *leaves as f32,
        1.0..=150.0,
        "",
    )
    .map_or(*leaves, |count| count.round() as u32);
    if let Some(droop) = slider(
        ui,
        "Droop",
        "How far stems and leaves hang.",
        species.stems[last].droop,
        0.0..=5.0,
        "",
    ) {
        let change = droop - species.stems[last].droop;
        species.stems[bearer..=last]
            .iter_mut()
            .for_each(|stem| stem.droop += change * if has_limbs { 0.5 } else { 1.0 });
        (species.stems[last].droop, species.foliage.hang) =
            (droop, species.foliage.hang + change * 0.15);
    }
    if let Some(gnarl) = slider(
        ui,
        "Gnarl",
        "How crooked the stems are.",
        species.stems[bearer].gnarl,
        0.0..=50.0,
        "",
    ) {
        let change = gnarl - species.stems[bearer].gnarl;
        species.stems[..=last]
            .iter_mut()
            .for_each(|stem| stem.gnarl += change * 0.5);
        species.stems[bearer].gnarl = gnarl;
    }
}

fn leaves_and_flowers(ui: &mut egui::Ui, species: &mut Species) {
    let (leaf, flower) = (&mut species.leaf, &mut species.flower);
    let now = LEAF_SHAPES
        .iter()
        .position(|shape| (shape.1, shape.2) == (leaf.kind, shape_of(leaf)));
    if let Some(index) = pick(
        ui,
        "Leaf shape",
        "The outline of one leaf.",
        now,
        &LEAF_SHAPES.map(|shape| shape.0),
    ) {
        let (_, kind, [width, point, heart, lobes, teeth, leaflets]) = LEAF_SHAPES[index];
        (leaf.kind, leaf.width, leaf.point, leaf.heart) = (kind, width, point, heart);
        (leaf.lobes, leaf.teeth, leaf.leaflets) = (lobes as u32, teeth as u32, leaflets as u32);
        (leaf.leaflet_width, leaf.spread) = (
            if kind == LeafKind::Feather {
                0.16
            } else {
                0.35
            },
            if kind == LeafKind::Palmate {
                115.0
            } else {
                55.0
            },
        );
    }
    leaf.length = slider(
        ui,
        "Leaf size",
        "The length of one leaf.",
        leaf.length,
        0.005..=6.0,
        " m",
    )
    .unwrap_or(leaf.length);
    if let Some(index) = pick(
        ui,
        "Flowers",
        "How they are gathered.",
        Some(flower.kind.index()),
        flower.kind.options(),
    ) {
        flower.kind.choose(index);
    }
    let has_flowers = flower.kind != Inflorescence::None;
    if let Some(size) = has_flowers
        .then(|| {
            slider(
                ui,
                "Flower size",
                "The width of one floret.",
                flower.size,
                0.004..=0.5,
                " m",
            )
        })
        .flatten()
    {
        (flower.cluster_size, flower.size) =
            (flower.cluster_size * (size / flower.size).sqrt(), size);
    }
    row(
        ui,
        "Colours",
        "Of leaves, autumn leaves, bark and petals.",
        |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let colours = [
                ("Leaf", &mut leaf.colour),
                ("Autumn", &mut leaf.autumn_colour),
                ("Bark", &mut species.bark.colour),
                ("Petals", &mut flower.colour),
            ];
            for (name, colour) in colours.into_iter().take(3 + usize::from(has_flowers)) {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.spacing_mut().interact_size.x = 54.0;
                    ui.color_edit_button_srgb(&mut colour.0);
                    ui.label(theme::aside(name).size(15.0));
                });
            }
        },
    );
}
