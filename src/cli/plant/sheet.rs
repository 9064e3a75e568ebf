//! `wildseed plant sheet`: a grid of captioned portraits.

use super::sports::SportChoice;
use super::thinning::warn_if_thinned;
use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::cli::contact_sheet::ContactSheet;
use crate::cli::values;
use crate::curve::mix;
use crate::land::calendar::Season;
use crate::scene::{Scene, Specimen};
use crate::store::library::Library;
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Arc;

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
        let columns = is_one_species.then_some(LIFE_COLUMNS);
        let mut sheet = ContactSheet::new(
            &self.out,
            cells.len(),
            columns,
            self.cell,
            "Drawing the plants",
        )?;
        for (index, cell) in cells.iter().enumerate() {
            let model = sheet.renderer.grow(&cell.specimen.shape);
            if !is_one_species || index == FULL_GROWN_CELL {
                warn_if_thinned(&cell.specimen.shape.kind, model.thinned);
            }
            let scene = Scene::portrait(&cell.specimen, model.bounds, cell.month, [self.cell; 2]);
            sheet.add(
                &scene,
                cell.title.clone(),
                cell.note_with(model.bounds.height),
            )?;
        }
        sheet.save()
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
