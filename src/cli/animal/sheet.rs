//! `wildseed animal sheet`: all animals, or one from every side and through its gaits.

use crate::cli::contact_sheet::ContactSheet;
use crate::cli::values;
use crate::fauna::AnimalKind;
use crate::fauna::animal::Plan;
use crate::fauna::body::Posture;
use crate::fauna::gait::{Placing, Stride, fly, lie_down, swim};
use crate::fields::Choice;
use crate::scene::{Angle, Sitting};
use crate::store::bestiary::Bestiary;
use crate::words::capitalised;
use anyhow::Result;
use glam::{DVec3, Quat};
use std::path::PathBuf;
use std::sync::Arc;

/// In the sheet of one animal, whose gaits take a row each.
const COLUMNS: usize = 6;

#[derive(clap::Args)]
pub struct Sheet {
    /// The picture to write: .png or .jpg
    #[arg(value_parser = values::picture())]
    out: PathBuf,
    /// An animal's id, or the path of an animal file; several are drawn side by side [default: all
    /// animals]
    animal: Vec<PathBuf>,
    /// The side of each portrait, in pixels
    #[arg(long, default_value = "320", value_name = "PX", value_parser = clap::value_parser!(u32).range(64..=1024))]
    cell: u32,
}

struct Cell {
    sitting: Sitting,
    title: String,
    note: String,
}

impl Sheet {
    pub fn run(self, bestiary: &Bestiary) -> Result<()> {
        let kinds: Vec<_> = self
            .animal
            .iter()
            .map(|animal| bestiary.resolve(animal))
            .collect::<Result<_>>()?;
        let cells: Vec<_> = match &kinds[..] {
            [] => bestiary.kinds.iter().map(portrait).collect(),
            [kind] => studies(kind),
            several => several.iter().map(portrait).collect(),
        };
        let columns = (kinds.len() == 1).then_some(COLUMNS as u32);
        let mut sheet = ContactSheet::new(
            &self.out,
            cells.len(),
            columns,
            self.cell,
            "Drawing the animals",
        )?;
        for cell in cells {
            sheet.add(&cell.sitting.scene([self.cell; 2]), cell.title, cell.note)?;
        }
        sheet.save()
    }
}

fn portrait(kind: &Arc<AnimalKind>) -> Cell {
    Cell {
        sitting: Sitting::portrait(kind),
        title: kind.about.name.clone(),
        note: kind.about.latin.clone(),
    }
}

fn studies(kind: &Arc<AnimalKind>) -> Vec<Cell> {
    let study = |title: &str, posture, angle| Cell {
        sitting: Sitting::new(kind, posture, angle),
        title: title.to_owned(),
        note: String::new(),
    };
    let standing = Posture::default();
    let mut lying = standing;
    lie_down(kind, 1.0, &mut lying);
    let mut cells = vec![
        portrait(kind),
        study("Side", standing, Angle::SIDE),
        study("Front", standing, Angle::FRONT),
        study("Behind", standing, Angle::BEHIND),
        study(
            "Feeding",
            Posture {
                stoop: 1.0,
                ..standing
            },
            Angle::SIDE,
        ),
        match kind.about.plan {
            Plan::Quadruped => study("Resting", lying, Angle::QUARTER),
            _ => study("Above", standing, Angle::ABOVE),
        },
    ];
    let gaits = &kind.gaits;
    let mut add_row = |title: String, speed: f32, postures: Vec<Posture>, angle| {
        cells.extend(postures.into_iter().map(|posture| Cell {
            note: format!("{speed} m/s"),
            ..study(&title, posture, angle)
        }));
    };
    if kind.about.plan == Plan::Fish {
        add_row(
            "Swim".to_owned(),
            gaits.slow_speed,
            swimming(kind),
            Angle::ABOVE,
        );
    } else if !kind.rig.legs.is_empty() {
        for (gait, speed) in [
            (gaits.slow, gaits.slow_speed),
            (gaits.fast, gaits.fast_speed),
        ] {
            add_row(
                capitalised(gait.word()),
                speed,
                striding(kind, speed),
                Angle::SIDE,
            );
        }
    }
    if kind.can_fly() {
        add_row(
            "Fly".to_owned(),
            gaits.flight_speed,
            flying(kind),
            Angle::HIGH_QUARTER,
        );
    }
    cells
}

/// Through one stride on level ground, once the feet have found their rhythm.
fn striding(kind: &AnimalKind, speed: f32) -> Vec<Posture> {
    const STRIDES: usize = 4;
    const STEPS_A_PICTURE: usize = 20;

    let mut stride = Stride::default();
    let mut placing = Placing {
        at: DVec3::ZERO,
        turn: Quat::IDENTITY,
        scale: kind.body.length,
    };
    let mut posture = Posture::default();
    stride.step(kind, &placing, speed, 0.0, |_| 0.0, &mut posture);
    let dt = 1.0 / stride.strides_a_second() / (COLUMNS * STEPS_A_PICTURE) as f32;
    let postures = std::iter::repeat_with(|| {
        placing.at.x += f64::from(speed * stride.surge() * dt);
        stride.step(kind, &placing, speed, dt, |_| 0.0, &mut posture);
        posture
    });
    postures
        .step_by(STEPS_A_PICTURE)
        .skip(STRIDES * COLUMNS)
        .take(COLUMNS)
        .collect()
}

fn in_phases(posture_at: impl Fn(f32) -> Posture) -> Vec<Posture> {
    (0..COLUMNS)
        .map(|column| posture_at(column as f32 / COLUMNS as f32))
        .collect()
}

fn flying(kind: &AnimalKind) -> Vec<Posture> {
    in_phases(|beat_phase| {
        let mut posture = Posture {
            flight: 1.0,
            beat_phase,
            ..Posture::default()
        };
        fly(kind, 0.0, 1.0, 0.0, &mut posture);
        posture
    })
}

fn swimming(kind: &AnimalKind) -> Vec<Posture> {
    in_phases(|wag_phase| {
        let mut posture = Posture {
            wag_phase,
            ..Posture::default()
        };
        swim(kind, kind.gaits.slow_speed, 0.0, &mut posture);
        posture
    })
}
