//! `wildseed plant sheet`.

use super::plant::warn_if_thinned;
use super::{draw_page, save_picture, values};
use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::curve::mix;
use crate::land::calendar::Season;
use crate::quality::Quality;
use crate::render::Interface;
use crate::render::Renderer;
use crate::render::gpu::{CANVAS_FORMAT, Gpu};
use crate::scene::{Scene, Specimen};
use crate::store::library::Library;
use crate::ui::theme;
use anyhow::{Result, ensure};
use egui::{Color32, Rect, pos2, vec2};
use std::path::PathBuf;
use std::sync::Arc;

/// The height of the labels under a portrait.
const LABEL_PX: u32 = 50;
/// In the sheet of one species.
const FULL_GROWN_CELL: usize = 2;

#[derive(clap::Args)]
pub struct Sheet {
    /// The picture to write: .png or .jpg
    #[arg(value_parser = values::picture())]
    out: PathBuf,
    /// A species id, or the path of a species file; several are drawn side by side [default: all species]
    plant: Vec<PathBuf>,
    /// The side of each portrait, in pixels
    #[arg(long, default_value = "320", value_name = "PX", value_parser = clap::value_parser!(u32).range(64..=1024))]
    cell: u32,
}

struct Cell {
    specimen: Specimen,
    month: f32,
    title: String,
    note: String,
}

fn in_its_prime(kind: &Arc<Kind>) -> Cell {
    let (title, note) = (kind.about.name.clone(), kind.about.latin.clone());
    Cell {
        specimen: Specimen::full_grown(kind.clone()),
        month: kind.portrait_month(),
        title,
        note,
    }
}

/// Three rows of six: ages; seasons, flowers and fruit; detail levels and other forms.
fn life_of(kind: &Arc<Kind>) -> Vec<Cell> {
    let (prime, life, best) = (kind.prime(), &kind.life, kind.portrait_month());
    let cell = |title: &str, individual: Individual, month| {
        let note = format!(
            "{:.*} years",
            usize::from(individual.age < 10.0),
            individual.age
        );
        Cell {
            specimen: Specimen::new(kind.clone(), individual),
            month,
            title: title.to_owned(),
            note,
        }
    };
    let ages = [
        ("Seedling", kind.age_at(0.04)),
        ("Young", kind.age_at(0.35)),
        ("Full-grown", prime.age),
        ("Veteran", mix(prime.age, life.lifespan, 0.95)),
        ("Snag", life.lifespan + life.snag_years / 2.0),
        ("Log", life.lifespan + life.snag_years + 1.0),
    ];
    let middle = |start: f32, months: f32| (start + months / 2.0 - 1.0).rem_euclid(12.0) + 1.0;
    let times = [
        (
            "Flowering time",
            middle(kind.flower.month, kind.flower.months),
        ),
        ("Fruiting time", middle(kind.fruit.month, kind.fruit.months)),
    ];
    let months = Season::ALL
        .map(|season| (season.name(), season.month()))
        .into_iter()
        .chain(times);
    let levels = (0..)
        .zip(["Detail 0", "Detail 1", "Detail 2", "Impostor"])
        .map(|(level, title)| {
            let mut cell = cell(title, prime, best);
            cell.specimen.level = level;
            cell
        });
    let others = [
        (
            "Forest-grown",
            Individual {
                crowding: 1.0,
                ..prime
            },
        ),
        ("Another seed", Individual { seed: 7, ..prime }),
    ];
    (ages
        .into_iter()
        .map(|(title, age)| cell(title, Individual { age, ..prime }, best)))
    .chain(months.map(|(title, month)| cell(title, prime, month)))
    .chain(levels)
    .chain(others.map(|(title, individual)| cell(title, individual, best)))
    .collect()
}

impl Sheet {
    pub fn run(self, library: &Library) -> Result<()> {
        let kinds: Vec<_> = self
            .plant
            .iter()
            .map(|plant| Ok(library.resolve(plant)?.kind))
            .collect::<Result<_>>()?;
        let cells: Vec<_> = match &kinds[..] {
            [] => library.kinds().iter().map(in_its_prime).collect(),
            [kind] => life_of(kind),
            several => several.iter().map(in_its_prime).collect(),
        };
        let columns = if kinds.len() == 1 {
            6
        } else {
            (cells.len() as f32 * 1.5).sqrt().ceil() as u32
        };
        let size = [
            columns * self.cell,
            (cells.len() as u32).div_ceil(columns) * (self.cell + LABEL_PX),
        ];
        ensure!(
            size[0].max(size[1]) <= values::MAX_SIDE,
            "{} portraits do not fit in {} pixels; try a smaller --cell",
            cells.len(),
            values::MAX_SIDE
        );

        crate::output::check(&self.out)?;
        let gpu = Gpu::headless()?;
        let mut renderer = Renderer::new(&gpu, Quality::High, CANVAS_FORMAT);
        let (mut viewport, mut interface) = (
            renderer.specimen_viewport(),
            Interface::new(&gpu, CANVAS_FORMAT),
        );
        let mut portraits = Vec::new();
        for (index, cell) in cells.iter().enumerate() {
            let (model, canvas) = (
                renderer.grow(&cell.specimen.shape),
                gpu.canvas([self.cell; 2]),
            );
            if kinds.len() != 1 || index == FULL_GROWN_CELL {
                warn_if_thinned(&cell.specimen.shape.kind, model.thinned);
            }
            renderer.draw_settled(
                &mut viewport,
                &Scene::portrait(&cell.specimen, model.bounds, cell.month, [self.cell; 2]),
                &canvas,
            )?;
            portraits.push((interface.adopt(&gpu, &canvas), model.bounds.height));
        }

        let side = self.cell as f32;
        let page = draw_page(&gpu, &mut interface, size, |ui| {
            for (index, (cell, &(portrait, height))) in (0..).zip(cells.iter().zip(&portraits)) {
                let corner = pos2(
                    (index % columns) as f32 * side,
                    (index / columns * (self.cell + LABEL_PX)) as f32,
                );
                let frame = Rect::from_min_size(corner, vec2(side, side));
                let painter = ui
                    .painter()
                    .with_clip_rect(frame.expand2(vec2(0.0, LABEL_PX as f32)));
                painter.image(
                    portrait,
                    frame,
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    Color32::WHITE,
                );
                let note = format!(
                    "{}{height:.*} m",
                    if cell.note.is_empty() {
                        String::new()
                    } else {
                        format!("{}  ·  ", cell.note)
                    },
                    if height < 1.0 {
                        2
                    } else {
                        usize::from(height < 10.0)
                    }
                );
                theme::caption(&painter, frame, &cell.title, &note);
            }
        })?;
        save_picture(page, &self.out)
    }
}
