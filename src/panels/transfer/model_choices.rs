//! What the Export dialog asks about a model, and how many triangles that comes to.

use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::exchange::engine::Engine;
use crate::exchange::plant::{
    BILLBOARD, Detail, LEAST_TRIANGLES, MAX_VARIANTS, Options, TEXTURE_SIDES,
};
use crate::task::Task;
use crate::ui::keyboard::Help;
use crate::ui::theme;
use egui::Slider;
use std::sync::Arc;

const DETAILS: [(&str, Detail); 6] = [
    ("Nearest", Detail::Nearest),
    ("Finest", Detail::Level(0)),
    ("Middle", Detail::Level(1)),
    ("Coarsest", Detail::Level(2)),
    ("Billboard", Detail::Level(BILLBOARD)),
    ("All", Detail::AllLevels),
];
const FIRST_BUDGET: usize = 10_000;
const MOST_BUDGET: usize = 2_000_000;

/// A button for each engine.
pub fn engines(ui: &mut egui::Ui, chosen: &mut Engine) {
    for &engine in Engine::all() {
        ui.selectable_value(chosen, engine, engine.name());
    }
}

#[derive(Default)]
pub struct ModelChoices {
    pub options: Options,
    /// Those that the triangles were last counted for.
    counted: Option<(Engine, Detail, Option<usize>)>,
    counting: Task<usize>,
    triangles: Option<usize>,
}

impl ModelChoices {
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        kind: &Arc<Kind>,
        individual: Individual,
        month: f32,
    ) {
        let options = &mut self.options;
        egui::Grid::new("model choices")
            .num_columns(2)
            .show(ui, |ui| {
                ui.label("For");
                ui.horizontal(|ui| engines(ui, &mut options.engine));
                ui.end_row();
                detail_row(ui, options);
                budget_row(ui, &mut options.triangles);
                variants_row(ui, options);
                texture_row(ui, options);
            });
        self.count(kind, individual, month);
        let triangles = self
            .triangles
            .map_or("…".to_owned(), |count| count.to_string());
        let extras = match self.options.engine {
            Engine::Gltf => "Textures and wind weights are in the file.",
            Engine::Unreal => "A collider, coarser levels and a billboard come with it.",
            _ => "A collider, coarser levels, a billboard and a script come with it.",
        };
        ui.label(theme::aside(format!("Triangles: {triangles}. {extras}")));
    }

    fn count(&mut self, kind: &Arc<Kind>, individual: Individual, month: f32) {
        self.triangles = self.counting.take().or(self.triangles);
        let options = self.options;
        let wanted = Some((options.engine, options.detail, options.triangles));
        if self.counted != wanted && !self.counting.is_running() {
            self.counted = wanted;
            let kind = kind.clone();
            self.counting
                .start(move || options.triangle_count(&kind, individual, month));
        }
    }
}

fn detail_row(ui: &mut egui::Ui, options: &mut Options) {
    ui.label("Detail");
    ui.horizontal(|ui| {
        for (name, detail) in DETAILS {
            ui.selectable_value(&mut options.detail, detail, name);
        }
    });
    ui.end_row();
}

fn budget_row(ui: &mut egui::Ui, budget: &mut Option<usize>) {
    let mut has_budget = budget.is_some();
    let mut triangles = budget.unwrap_or(FIRST_BUDGET);
    ui.checkbox(&mut has_budget, "Budget");
    let slider = Slider::new(&mut triangles, LEAST_TRIANGLES..=MOST_BUDGET)
        .logarithmic(true)
        .suffix(" triangles");
    ui.add_enabled(has_budget, slider)
        .accessible_name("Most triangles");
    *budget = has_budget.then_some(triangles);
    ui.end_row();
}

fn variants_row(ui: &mut egui::Ui, options: &mut Options) {
    let is_nearest = options.detail == Detail::Nearest;
    if is_nearest {
        options.variants = 1;
    }
    let caption = ui.label("Variants");
    ui.add_enabled(
        !is_nearest,
        Slider::new(&mut options.variants, 1..=MAX_VARIANTS),
    )
    .labelled_by(caption.id)
    .help("Individuals that share their textures")
    .on_disabled_hover_text("The nearest level is too large for several in one file");
    ui.end_row();
}

fn texture_row(ui: &mut egui::Ui, options: &mut Options) {
    ui.label("Textures");
    ui.horizontal(|ui| {
        for side in TEXTURE_SIDES {
            let choice = ui.selectable_label(options.texture_side() == side, side.to_string());
            if choice.clicked() {
                options.texture_side = Some(side);
            }
        }
    });
    ui.end_row();
}
