//! `wildseed world grow`.

use super::which::MAX_YEARS;
use super::{say, values};
use crate::ecology::{AT_THE_CAP, LAST_YEAR};
use crate::game::map::Layer;
use crate::game::places::Place;
use crate::game::snapshot::Snapshot;
use crate::land::Seed;
use crate::loader::Origin;
use crate::services::autosave::THUMBNAIL;
use crate::store::DataDir;
use crate::store::library::Library;
use crate::store::saves::Save;
use crate::words::counted;
use anyhow::{Context, Result, ensure};
use glam::DVec2;
use std::io::IsTerminal;
use std::path::Path;

const MAX_SOWN: u32 = 1_000_000;

#[derive(clap::Args)]
pub struct Grow {
    /// The world; it is made if there is none of this name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    save: String,
    /// The seed of a world that is made: a number or any text [default: 42]
    #[arg(long, value_parser = values::seed, allow_hyphen_values = true)]
    seed: Option<Seed>,
    /// First fell all within a circle, of up to 3,000 m; may be given more than once
    #[arg(long, value_name = "X,Z,RADIUS", value_parser = circle)]
    clear: Vec<(DVec2, f64)>,
    /// Then sow seeds around a place; may be given more than once
    #[arg(long, value_name = "ID@X,Z,COUNT", value_parser = sowing)]
    sow: Vec<(String, DVec2, u32)>,
    /// How many years pass
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..=MAX_YEARS.into()), allow_hyphen_values = true)]
    years: i32,
}

fn circle(text: &str) -> Result<(DVec2, f64), String> {
    let (at, radius) = text
        .rsplit_once(',')
        .filter(|(at, _)| at.matches(',').count() == 1)
        .ok_or("expected X,Z,RADIUS, as in 30000,31000,50")?;
    Ok((
        values::in_the_world(at)?,
        values::within::<0, 3000>(radius).map_err(|error| format!("the radius: {error}"))?,
    ))
}

fn sowing(text: &str) -> Result<(String, DVec2, u32), String> {
    let parts = text.rsplit_once('@').and_then(|(id, rest)| {
        Some((
            id,
            rest.rsplit_once(',')
                .filter(|(at, _)| at.matches(',').count() == 1)?,
        ))
    });
    let (id, (at, count)) =
        parts.ok_or("expected ID@X,Z,COUNT, as in silver-birch@30000,31000,20")?;
    let count = count
        .trim()
        .parse()
        .ok()
        .filter(|count| (1..=MAX_SOWN).contains(count));
    Ok((
        id.trim().to_owned(),
        values::in_the_world(at)?,
        count.ok_or(format!(
            "the count: expected a whole number from 1 to {MAX_SOWN}"
        ))?,
    ))
}

/// With no GPU to draw a view, a world is known by its map.
fn map_of(snapshot: &Snapshot) -> Option<image::RgbaImage> {
    let [width, height] = THUMBNAIL;
    let map = image::RgbaImage::from_raw(
        width,
        width,
        Layer::Relief
            .draw(snapshot.world.wilds(), None, width as usize)
            .into_flattened(),
    )?;
    Some(image::imageops::crop_imm(&map, 0, (width - height) / 2, width, height).to_image())
}

impl Grow {
    pub fn run(self, data: &DataDir, library: &Library) -> Result<()> {
        let found = Save::find(data, &self.save)?;
        if let (None, Some(other)) = (&found, Save::filed_as(data, &self.save)) {
            let (file, its_name) = (other.file_name(), other.label.name);
            tracing::warn!(
                "no world is called `{}`, so one is made. {file} holds `{its_name}`; --save {file} grows that",
                self.save
            );
        }
        let mut writer = found
            .clone()
            .map_or_else(|| Save::fresh(data, &self.save), Ok)?
            .claim()?;
        let origin = found.clone().map_or_else(
            || Origin::seed(self.seed.clone().unwrap_or_default(), library.kinds()),
            Origin::Save,
        );
        let mut snapshot = origin.open(|_, _| true)?;
        let (name, end) = (writer.save.title(), snapshot.world.year() + self.years);
        ensure!(
            self.seed.is_none_or(|seed| seed == *snapshot.world.seed()),
            "`{name}` has the seed {}; leave --seed out, or choose another name",
            snapshot.world.seed().text()
        );
        ensure!(end <= LAST_YEAR, "a world ends in year {LAST_YEAR}");
        if found.is_none() {
            snapshot.camera = Place::Spawn.camera(snapshot.world.wilds());
        }

        // Nothing is cached from this world, so what each action has touched is only counted.
        let world = &mut snapshot.world;
        let mut find = |id: &str| -> Result<usize> {
            match world.wilds().find(id) {
                Some(known) => Ok(known),
                None => Ok(world.introduce(&library.resolve(Path::new(id))?.kind)?.0),
            }
        };
        let species: Vec<_> = self
            .sow
            .iter()
            .map(|(id, ..)| find(id))
            .collect::<Result<_>>()?;
        let felled: usize = self
            .clear
            .iter()
            .map(|&(at, radius)| world.clear(at, radius).plants)
            .sum();
        let mut sown = 0;
        for (&species, (id, at, count)) in species.iter().zip(&self.sow) {
            let rooted = world.sow_around(species, *at, *count).plants as u32;
            ensure!(
                rooted > 0,
                "{id} finds no ground to root in at {},{}; nothing was changed",
                at.x,
                at.y
            );
            if rooted < *count {
                tracing::warn!(
                    "{} of the {count} seeds of {id} found no ground to root in",
                    count - rooted
                );
            }
            sown += rooted;
            snapshot.journal.note_sowing(
                &world.wilds().species[species].id,
                *at,
                world.calendar().years,
                rooted,
                &[],
            );
        }
        for year in (snapshot.world.year()..end)
            .step_by(10)
            .skip(1)
            .chain([end])
        {
            let _ = snapshot.world.grow_to(year);
            if std::io::stderr().is_terminal() {
                eprint!(
                    "\ryear {year} of {end}{}",
                    if year == end { "\n" } else { "" }
                );
            }
        }
        let plants = snapshot.world.tended().plant_count();
        if snapshot.world.tended().is_full() {
            tracing::warn!("{AT_THE_CAP}");
        }
        writer.write(
            &snapshot,
            found.is_none().then(|| map_of(&snapshot)).flatten(),
        )?;
        let patches = counted(
            snapshot.world.tended().patches().count(),
            "tended patch holds",
            "tended patches hold",
        );
        let plants = counted(plants, "plant", "plants");
        say(format_args!(
            "{name}: felled {felled} and sowed {sown}; in year {end}, {patches} {plants}"
        ))
    }
}
