//! `wildseed plant sheet`: a grid of captioned portraits.

use super::sports::SportChoice;
use super::thinning::warn_if_thinned;
use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::cli::picture::{draw_page, save_picture};
use crate::cli::progress::Progress;
use crate::cli::values;
use crate::curve::mix;
use crate::land::calendar::Season;
use crate::quality::Quality;
use crate::render::gpu::{CANVAS_FORMAT, Gpu};
use crate::render::{Interface, Renderer};
use crate::scene::{Scene, Specimen};
use crate::store::library::Library;
use crate::ui::theme;
use anyhow::{Result, ensure};
use egui::{Color32, Rect, pos2, vec2};
use std::path::PathBuf;
use std::sync::Arc;

/// The height of the caption under a portrait.
const CAPTION_PX: u32 = 50;
/// Columns to each row, in a sheet of several species.
const GRID_ASPECT: f32 = 1.5;
/// In the sheet of one species.
const LIFE_COLUMNS: u32 = 6;
const FULL_GROWN_CELL: usize = 2;

#[derive(clap::Args)]
pub struct Sheet {
    /// The picture to write: .png or .jpg
    #[arg(value_parser = values::picture())]
    out: PathBuf,
    /// A species id, or the path of a species file; several are drawn side by side [default: all
    /// species]
    plant: Vec<PathBuf>,
    /// The side of each portrait, in pixels
    #[arg(long, default_value = "320", value_name = "PX", value_parser = clap::value_parser!(u32).range(64..=1024))]
    cell: u32,
    #[command(flatten)]
    sports: SportChoice,
}

/// What one portrait is to show.
struct Cell {
    specimen: Specimen,
    month: f32,
    title: String,
    note: String,
}

/// A cell's picture, and how tall its plant grew.
struct DrawnCell {
    texture: egui::TextureId,
    height_m: f32,
}

impl Sheet {
    pub fn run(self, library: &Library) -> Result<()> {
        let kinds: Vec<_> = self
            .plant
            .iter()
            .map(|plant| self.sports.given_to(library.resolve(plant)?.kind))
            .collect::<Result<_>>()?;
        let cells: Vec<_> = match &kinds[..] {
            [] => self
                .sports
                .given_to_all(library.kinds())?
                .iter()
                .map(Cell::full_grown)
                .collect(),
            [kind] => life_of(kind),
            several => several.iter().map(Cell::full_grown).collect(),
        };
        let is_one_species = kinds.len() == 1;
        let columns = if is_one_species {
            LIFE_COLUMNS
        } else {
            (cells.len() as f32 * GRID_ASPECT).sqrt().ceil() as u32
        };
        let rows = (cells.len() as u32).div_ceil(columns);
        let size = [columns * self.cell, rows * (self.cell + CAPTION_PX)];
        ensure!(
            size[0].max(size[1]) <= values::MAX_SIDE,
            "{} portraits do not fit in {} pixels; try a smaller --cell",
            cells.len(),
            values::MAX_SIDE
        );

        crate::output::check(&self.out)?;
        let progress = Progress::bar("Drawing the plants", cells.len());
        let gpu = Gpu::headless()?;
        let mut renderer = Renderer::new(&gpu, Quality::High, CANVAS_FORMAT);
        let mut viewport = renderer.specimen_viewport();
        let mut interface = Interface::new(&gpu, CANVAS_FORMAT);
        let mut drawn = Vec::new();
        for (index, cell) in cells.iter().enumerate() {
            let model = renderer.grow(&cell.specimen.shape);
            let canvas = gpu.canvas([self.cell; 2]);
            if !is_one_species || index == FULL_GROWN_CELL {
                warn_if_thinned(&cell.specimen.shape.kind, model.thinned);
            }
            let scene = Scene::portrait(&cell.specimen, model.bounds, cell.month, [self.cell; 2]);
            renderer.draw_settled(&mut viewport, &scene, &canvas)?;
            drawn.push(DrawnCell {
                texture: interface.adopt(&gpu, &canvas),
                height_m: model.bounds.height,
            });
            progress.advance(1);
        }

        let page = draw_page(&gpu, &mut interface, size, |ui| {
            for (index, (cell, drawn)) in (0..).zip(cells.iter().zip(&drawn)) {
                cell.paint(ui.painter(), self.frame(index, columns), drawn);
            }
        })?;
        save_picture(page, &self.out)
    }

    /// Where a portrait goes on the page.
    fn frame(&self, index: u32, columns: u32) -> Rect {
        let side = self.cell as f32;
        let left = (index % columns) as f32 * side;
        let top = (index / columns * (self.cell + CAPTION_PX)) as f32;
        Rect::from_min_size(pos2(left, top), vec2(side, side))
    }
}

impl Cell {
    fn full_grown(kind: &Arc<Kind>) -> Self {
        Self {
            specimen: Specimen::full_grown(kind.clone()),
            month: kind.portrait_month(),
            title: kind.about.name.clone(),
            note: kind.about.latin.clone(),
        }
    }

    fn of_individual(kind: &Arc<Kind>, title: &str, individual: Individual, month: f32) -> Self {
        let decimals = usize::from(individual.age < 10.0);
        Self {
            specimen: Specimen::new(kind.clone(), individual),
            month,
            title: title.to_owned(),
            note: format!("{:.decimals$} years", individual.age),
        }
    }

    fn paint(&self, painter: &egui::Painter, frame: Rect, drawn: &DrawnCell) {
        let painter = painter.with_clip_rect(frame.expand2(vec2(0.0, CAPTION_PX as f32)));
        let whole_texture = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(drawn.texture, frame, whole_texture, Color32::WHITE);
        theme::caption(
            &painter,
            frame,
            &self.title,
            &self.note_with(drawn.height_m),
        );
    }

    fn note_with(&self, height_m: f32) -> String {
        let decimals = if height_m < 1.0 {
            2
        } else {
            usize::from(height_m < 10.0)
        };
        let separator = if self.note.is_empty() { "" } else { "  ·  " };
        format!("{}{separator}{height_m:.decimals$} m", self.note)
    }
}

/// Three rows of six: ages; seasons, flowers and fruit; detail levels and other forms.
fn life_of(kind: &Arc<Kind>) -> Vec<Cell> {
    const ANOTHER_SEED: u64 = 7;

    let prime = kind.prime();
    let best_month = kind.portrait_month();
    let cell = |title: &str, individual, month| Cell::of_individual(kind, title, individual, month);
    let mut cells = Vec::new();
    for (title, age) in life_stages(kind) {
        cells.push(cell(title, Individual { age, ..prime }, best_month));
    }

    for season in Season::ALL {
        cells.push(cell(season.name(), prime, season.month()));
    }
    let flowering = kind.flowering_month();
    let fruiting = kind.fruiting_month();
    cells.push(cell("Flowering time", prime, flowering));
    cells.push(cell("Fruiting time", prime, fruiting));

    for (level, title) in (0..).zip(["Detail 0", "Detail 1", "Detail 2", "Impostor"]) {
        let mut at_level = cell(title, prime, best_month);
        at_level.specimen.level = level;
        cells.push(at_level);
    }
    let crowded = Individual {
        crowding: 1.0,
        ..prime
    };
    let another = Individual {
        seed: ANOTHER_SEED,
        ..prime
    };
    cells.push(cell("Forest-grown", crowded, best_month));
    cells.push(cell("Another seed", another, best_month));
    cells
}

/// Each with its title and its age.
fn life_stages(kind: &Kind) -> [(&'static str, f32); 6] {
    /// Shares of full growth.
    const SEEDLING_GROWTH: f32 = 0.04;
    const YOUNG_GROWTH: f32 = 0.35;
    /// The share of the way from full-grown to death.
    const VETERAN_SHARE: f32 = 0.95;

    let life = &kind.life;
    let prime_age = kind.prime().age;
    [
        ("Seedling", kind.age_at(SEEDLING_GROWTH)),
        ("Young", kind.age_at(YOUNG_GROWTH)),
        ("Full-grown", prime_age),
        ("Veteran", mix(prime_age, life.lifespan, VETERAN_SHARE)),
        ("Snag", life.lifespan + life.snag_years / 2.0),
        ("Log", life.lifespan + life.snag_years + 1.0),
    ]
}
