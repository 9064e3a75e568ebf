//! `wildseed world grow`.

use crate::cli::parent::species_and_alleles;
use crate::cli::print::say;
use crate::cli::progress::{Progress, with_spinner};
use crate::cli::values;
use crate::cli::world_choice::{MAX_YEARS, grow_to, open_world};
use crate::ecology::{AT_THE_CAP, LAST_YEAR, Stock, Wilds};
use crate::game::map::{Area, Layer};
use crate::game::places::Place;
use crate::game::satchel::Packet;
use crate::game::snapshot::Snapshot;
use crate::genetics::{Genome, notation};
use crate::land::LandKind;
use crate::land::Seed;
use crate::land::fence::Fence;
use crate::loader::Origin;
use crate::services::autosave::THUMBNAIL_SIZE;
use crate::store::DataDir;
use crate::store::bestiary::Bestiary;
use crate::store::library::Library;
use crate::store::saves::Save;
use crate::words::counted;
use crate::world::World;
use anyhow::{Result, ensure};
use glam::DVec2;
use std::collections::HashSet;
use std::path::Path;

const MAX_SOWN: u32 = 1_000_000;
const MAX_CLEARING_RADIUS_M: i32 = 3000;

#[derive(clap::Args)]
pub struct Grow {
    /// The world; it is made if there is none of this name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    save: String,
    /// The seed of a world that is made: a number or any text [default: 42]
    #[arg(long, value_parser = values::seed, allow_hyphen_values = true)]
    seed: Option<Seed>,
    /// The kind of land of a world that is made [default: continent]
    #[arg(long, value_name = "KIND", ignore_case = true)]
    land: Option<LandKind>,
    /// Give a world that is made a climate that never turns
    #[arg(long)]
    steady_climate: bool,
    /// First fell all within a circle, of up to 3,000 m; may be given more than once
    #[arg(long, value_name = "X,Z,RADIUS", value_parser = parse_clearing)]
    clear: Vec<Clearing>,
    /// Put a fence round a circle, of 2 to 500 m, which keeps browsers out; may be given more than
    /// once
    #[arg(long, value_name = "X,Z,RADIUS", value_parser = parse_fence)]
    fence: Vec<Fence>,
    /// Then sow seeds around a place; may be given more than once. ID may have alleles, as in
    /// european-beech:weeping=1,cut-leaf=2
    #[arg(long, value_name = "ID@X,Z,COUNT", value_parser = parse_sowing)]
    sow: Vec<Sowing>,
    /// How many years pass
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..=MAX_YEARS.into()), allow_hyphen_values = true)]
    years: i32,
}

#[derive(Clone)]
struct Clearing {
    at: DVec2,
    radius_m: f64,
}

#[derive(Clone)]
struct Sowing {
    /// A species id, or the path of a species file, with any alleles.
    id: String,
    at: DVec2,
    count: u32,
}

/// Splits `X,Z,REST` into `X,Z` and `REST`.
fn split_after_position(text: &str) -> Option<(&str, &str)> {
    text.rsplit_once(',')
        .filter(|(at, _)| at.matches(',').count() == 1)
}

fn parse_clearing(text: &str) -> Result<Clearing, String> {
    let (at, radius) =
        split_after_position(text).ok_or("expected X,Z,RADIUS, as in 30000,31000,50")?;
    Ok(Clearing {
        at: values::in_the_world(at)?,
        radius_m: values::within::<0, MAX_CLEARING_RADIUS_M>(radius)
            .map_err(|error| format!("the radius: {error}"))?,
    })
}

fn parse_fence(text: &str) -> Result<Fence, String> {
    let (at, radius) =
        split_after_position(text).ok_or("expected X,Z,RADIUS, as in 30000,31000,50")?;
    Ok(Fence {
        middle: values::in_the_world(at)?,
        radius_m: values::within::<{ Fence::RADII_M[0] }, { Fence::RADII_M[1] }>(radius)
            .map_err(|error| format!("the radius: {error}"))?,
        gate: 0.0,
    })
}

fn parse_sowing(text: &str) -> Result<Sowing, String> {
    let (id, (at, count)) = text
        .rsplit_once('@')
        .and_then(|(id, rest)| Some((id, split_after_position(rest)?)))
        .ok_or("expected ID@X,Z,COUNT, as in silver-birch@30000,31000,20")?;
    let count = count
        .trim()
        .parse()
        .ok()
        .filter(|count| (1..=MAX_SOWN).contains(count));
    Ok(Sowing {
        id: id.trim().to_owned(),
        at: values::in_the_world(at)?,
        count: count.ok_or(format!(
            "the count: expected a whole number from 1 to {MAX_SOWN}"
        ))?,
    })
}

impl Grow {
    pub fn run(self, data: &DataDir, library: &Library) -> Result<()> {
        // Years follow each other at once here, so memory that the allocator holds on to piles up.
        mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
        let found = Save::find(data, &self.save)?;
        let is_new = found.is_none();
        let (save, origin) = match found {
            Some(save) => (save.clone(), Origin::Save(save)),
            None => {
                warn_of_file_named(data, &self.save);
                let seed = self.seed.clone().unwrap_or_default();
                let seed = seed.with_land(self.land.unwrap_or_default());
                (
                    Save::fresh(data, &self.save)?,
                    Origin::seed(seed, library.kinds()),
                )
            }
        };
        let name = save.title();
        let mut writer = save.claim()?;
        let mut snapshot = open_world(origin)?;
        let end = snapshot.world.year() + self.years;
        ensure!(
            self.seed
                .as_ref()
                .is_none_or(|seed| seed.text() == snapshot.world.seed().text()),
            "`{name}` has the seed {}; leave --seed out, or choose another name",
            snapshot.world.seed().text()
        );
        let land = snapshot.world.seed().land();
        ensure!(
            self.land.is_none_or(|wanted| wanted == land),
            "the land of `{name}` is {}; leave --land out, or choose another name",
            land.name()
        );
        ensure!(end <= LAST_YEAR, "a world ends in year {LAST_YEAR}");
        let is_steady = snapshot.world.wilds().ages.turning_since.is_none();
        ensure!(
            is_new || is_steady || !self.steady_climate,
            "`{name}` has a climate that turns; leave --steady-climate out, or choose another name"
        );
        if is_new && self.steady_climate {
            snapshot.world.hold_climate_steady();
        }
        if is_new {
            snapshot.camera = Place::Spawn.camera(snapshot.world.wilds());
        }

        snapshot.world.set_animals(&Bestiary::open(data).kinds);
        for &fence in &self.fence {
            if !snapshot.world.tended().fences.contains(&fence) {
                let _ = snapshot.world.put_up_fence(fence)?;
            }
        }
        let earlier_lineages = snapshot.journal.lineages.len();
        let (felled, sown) = self.clear_and_sow(&mut snapshot, library)?;
        grow_to(&mut snapshot.world, end);
        warn_of_failures(&snapshot, earlier_lineages);
        let tended = snapshot.world.tended();
        if tended.is_full() {
            tracing::warn!("{AT_THE_CAP}");
        }
        with_spinner("Saving the world", || {
            let thumbnail = is_new.then(|| map_thumbnail(snapshot.world.wilds()));
            writer.write(&snapshot, thumbnail.flatten())
        })?;

        let patches = counted(
            tended.patches().count(),
            "tended patch holds",
            "tended patches hold",
        );
        let plants = counted(tended.plant_count(), "plant", "plants");
        say(format_args!(
            "{name}: felled {felled} and sowed {sown}; in year {end}, {patches} {plants}"
        ))
    }

    /// Returns how many plants were felled, and how many seeds took root. Nothing is cached from
    /// this world, so what each action has touched is only counted.
    fn clear_and_sow(&self, snapshot: &mut Snapshot, library: &Library) -> Result<(usize, u32)> {
        let world = &mut snapshot.world;
        let progress = Progress::bar("Clearing and sowing", self.clear.len() + self.sow.len());
        let stocks: Vec<_> = self
            .sow
            .iter()
            .map(|sowing| stock_of(world, library, &sowing.id))
            .collect::<Result<_>>()?;
        let mut felled = 0;
        for clearing in &self.clear {
            felled += world.clear(clearing.at, clearing.radius_m).plants;
            progress.advance(1);
        }
        let mut sown = 0;
        let years = world.calendar().years;
        for (&stock, sowing) in stocks.iter().zip(&self.sow) {
            let species = &world.wilds().species[stock.species].id;
            let journal = &mut snapshot.journal;
            let source = journal.enter_stock(species, stock.genome.alleles, world.year());
            let packet = Packet::new(species, source.into_iter().collect());
            let lineage = journal.lineage_for(&packet, &packet.parents, sowing.at, years);
            let rooted = world
                .sow_around(Stock { lineage, ..stock }, sowing.at, sowing.count)
                .plants as u32;
            sowing.check_rooted(rooted)?;
            journal.note_sown(lineage, rooted, years);
            sown += rooted;
            progress.advance(1);
        }
        Ok((felled, sown))
    }
}

impl Sowing {
    /// Fails if no seed took root, and warns if only some did.
    fn check_rooted(&self, rooted: u32) -> Result<()> {
        let Self { id, at, count } = self;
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
        Ok(())
    }
}

/// Of the lineages from number `first` on.
fn warn_of_failures(Snapshot { world, journal, .. }: &Snapshot, first: usize) {
    let members = world.tended().patches().flat_map(|patch| &patch.living);
    let living: HashSet<_> = members
        .map(|member| member.population().lineage_number())
        .collect();
    for number in first..journal.lineages.len() {
        if !living.contains(&Some(number))
            && world.wild_range_of(number).is_none()
            && let Some(name) = journal.lineage_title(world.wilds(), number)
            && let Some(why) = journal.why_it_fails(world, number)
        {
            tracing::warn!("{name} died out: {why}");
        }
    }
}

/// A world that was renamed keeps its file, and may be the one that was meant.
fn warn_of_file_named(data: &DataDir, name: &str) {
    if let Some(other) = Save::filed_as(data, name) {
        let file = other.file_name();
        let its_name = other.label.name;
        tracing::warn!(
            "no world is called `{name}`, so one is made. \
             {file} holds `{its_name}`; --save {file} grows that"
        );
    }
}

/// The seed that `text` names. Its species is added to the world if need be.
fn stock_of(world: &mut World, library: &Library, text: &str) -> Result<Stock> {
    let (id, alleles) = species_and_alleles(text);
    let species = match world.wilds().find(id) {
        Some(known) => known,
        None => world.introduce(&library.resolve(Path::new(id))?.kind)?.0,
    };
    let alleles = notation::read_for(&world.wilds().species[species], alleles)?;
    Ok(Stock {
        genome: Genome::with_alleles(alleles),
        ..species.into()
    })
}

/// With no GPU to draw a view, a world is known by its map.
fn map_thumbnail(wilds: &Wilds) -> Option<image::RgbaImage> {
    let [width, height] = THUMBNAIL_SIZE;
    let pixels = Layer::Relief.draw(wilds, 0, Area::WORLD, width as usize);
    let map = image::RgbaImage::from_raw(width, width, pixels.into_flattened())?;
    Some(image::imageops::crop_imm(&map, 0, (width - height) / 2, width, height).to_image())
}
