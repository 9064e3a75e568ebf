//! Times the land, the ecology and saving. With `--curves FOLDER`, draws what the model does
//! instead, and with `--figures`, prints what foresters would measure.

mod chart;
mod curves;
mod figures;
mod ranges;

use glam::IVec2;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;
use wildseed::benchmark::report::percentile;
use wildseed::ecology::trial::Area;
use wildseed::ecology::{Storey, TENDED_CAP, Tended, Wilds};
use wildseed::game::places::Place;
use wildseed::game::snapshot::Snapshot;
use wildseed::land::calendar::Calendar;
use wildseed::land::{Land, Seed, atlas};
use wildseed::scene::ground::{CHUNK_M, TileKey};
use wildseed::scene::plants::StandKey;
use wildseed::store::DataDir;
use wildseed::store::library::Library;
use wildseed::store::saves::{Save, Writer};
use wildseed::stream::lens::Lens;
use wildseed::stream::shape::Shapes;
use wildseed::stream::stand::{Carried, make_stand};
use wildseed::stream::tile::sample_tile;
use wildseed::world::World;

/// The game's own.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const FOREST_RADIUS_M: f64 = 150.0;
const ATLAS_SEEDS: [&str; 5] = ["1", "2", "3", "4", "42"];
/// Chunks are timed up to this many away from the forest's own, each way.
const CHUNKS_AROUND: i32 = 2;
/// About how many plants there are in sown woods, and the radius in metres that gives so many.
const WOODS: [(usize, f64); 2] = [(TENDED_CAP / 10, 1050.0), (TENDED_CAP, 3300.0)];
const WOODS_SPECIES: [&str; 2] = ["english-oak", "silver-birch"];
const WOODS_AGE_YEARS: i32 = 80;
const SOWING_SPACING_M: f64 = 40.0;
const SEEDS_PER_SOWING: u32 = 60;
const TIMED_YEARS: usize = 5;

/// The result is dropped after the clock has stopped.
fn time_ms<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    let _result = black_box(work());
    began.elapsed().as_secs_f64() * 1e3
}

fn print_row(label: &str, times_ms: &[f64]) {
    let median = percentile(times_ms, 0.5);
    let worst = percentile(times_ms, 1.0);
    println!("{label:<44}{median:>9.1} ms median,{worst:>9.1} worst");
}

fn rss_mb() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem >> 20)
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .expect("threads")
        .install(work)
}

fn generate_land(seed: &Seed) -> Land {
    Land::generate(seed, atlas::SIDE, |_, _| true).expect("nothing cancels it")
}

fn time_atlas() {
    let seeds = ATLAS_SEEDS.map(Seed::new);
    let times_ms = seeds.map(|seed| on_threads(2, || time_ms(|| generate_land(&seed))));
    print_row("an atlas, on two threads", &times_ms);
}

/// The points of a square grid up to `reach` from the origin each way, row by row.
fn square_grid(reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |z| (-reach..=reach).map(move |x| IVec2::new(x, z)))
}

/// In a young world, and in an old one.
fn time_chunks(worlds: [&Wilds; 2], forest: Area) {
    let middle = (forest.at / CHUNK_M).as_ivec2();
    let chunks = || square_grid(CHUNKS_AROUND).map(|offset| middle + offset);
    let time_ground = |chunk: IVec2| {
        let key = TileKey {
            level: 0,
            x: chunk.x,
            z: chunk.y,
        };
        time_ms(|| sample_tile(worlds[0], &Tended::new(0), key, 0))
    };
    let times_ms: Vec<_> = chunks().map(time_ground).collect();
    print_row("a chunk's ground", &times_ms);

    let shapes = Shapes::new(&worlds[0].species);
    for wilds in worlds {
        let year = wilds.ranges.now.year;
        let untended = Tended::new(year);
        let time_plants = |chunk: IVec2| {
            let key = StandKey {
                storey: Storey::Canopy,
                x: chunk.x,
                z: chunk.y,
            };
            time_ms(|| {
                make_stand(
                    wilds,
                    &shapes,
                    &untended,
                    key,
                    Carried::default(),
                    Lens::Off,
                )
            })
        };
        let times_ms: Vec<_> = chunks().map(time_plants).collect();
        print_row(&format!("a chunk's wild plants in year {year}"), &times_ms);
    }
}

/// Clears a circle, sows two species over it in a chequerboard, and lets them grow.
fn sown_woods(wilds: &Wilds, area: Area) -> Tended {
    let mut tended = area.cleared(wilds);
    let steps = (area.radius / SOWING_SPACING_M) as i32;
    for step in square_grid(steps).filter(|step| step.length_squared() < steps * steps) {
        let id = WOODS_SPECIES[(step.x + step.y) as usize % 2];
        let species = wilds.find(id).expect("a built-in");
        let at = area.at + step.as_dvec2() * SOWING_SPACING_M;
        tended.sow(wilds, species, at, SEEDS_PER_SOWING);
    }
    tended.grow_to(wilds, WOODS_AGE_YEARS);
    tended
}

fn time_growth(wilds: &Wilds, tended: &mut Tended, rough_count: usize) {
    let count = tended.plant_count();
    let years_ms: Vec<_> = on_threads(1, || {
        (0..TIMED_YEARS)
            .map(|_| time_ms(|| tended.step(wilds)))
            .collect()
    });
    let label = format!("a year of about {rough_count} tended plants");
    print_row(&label, &years_ms);
    let millions = count as f64 / percentile(&years_ms, 0.5) / 1e3;
    let rss_mb = rss_mb();
    println!(
        "  {count} plants, {millions:.1} million plant-years a second, {rss_mb} MB in the process"
    );
}

struct SaveCost {
    bytes: f64,
    write_ms: f64,
    open_ms: f64,
}

impl SaveCost {
    fn of_a_new_file(snapshot: &Snapshot) -> Self {
        let folder = tempfile::tempdir().expect("a folder");
        Self::measure(&mut writer_in(folder.path()), snapshot)
    }

    fn measure(writer: &mut Writer, snapshot: &Snapshot) -> Self {
        let write_ms = time_ms(|| writer.write(snapshot, None).expect("the save is written"));
        let file = writer.save.path.metadata().expect("the save is there");
        Self {
            bytes: file.len() as f64,
            write_ms,
            open_ms: time_ms(|| writer.save.read().expect("the save opens")),
        }
    }
}

fn writer_in(folder: &std::path::Path) -> Writer {
    Save::fresh(&DataDir(folder.to_owned()), "bench")
        .and_then(Save::claim)
        .expect("a save")
}

fn time_saving(wilds: &Arc<Wilds>, tended: Tended) {
    let folder = tempfile::tempdir().expect("a folder");
    let mut writer = writer_in(folder.path());

    let untended = Snapshot::new(World::new(Seed::default(), wilds.clone()));
    let empty = SaveCost::measure(&mut writer, &untended);
    println!(
        "  a new save: {:.2} MB, written in {:.0} ms and opened in {:.0} ms",
        empty.bytes / 1e6,
        empty.write_ms,
        empty.open_ms
    );

    let plants = tended.plant_count();
    let calendar = Calendar {
        years: tended.year.into(),
        ..Calendar::default()
    };
    let settled = Arc::new(wilds.settled_in(tended.year));
    let world = World::from_parts(Seed::default(), settled, tended, calendar);
    let snapshot = Snapshot::new(world);
    let full = SaveCost::measure(&mut writer, &snapshot);
    let handover_ms = time_ms(|| snapshot.clone());
    println!(
        "  {:.1} bytes a plant, written in {:.0} ms and opened in {:.0} ms; \
         the frame's part takes {handover_ms:.4} ms",
        (full.bytes - empty.bytes) / plants as f64,
        full.write_ms,
        full.open_ms
    );
}

fn argument_after(flag: &str) -> Option<String> {
    let mut from_flag = std::env::args().skip_while(|argument| argument != flag);
    from_flag.nth(1)
}

fn main() {
    if std::env::args().any(|argument| argument == "--figures") {
        for seed in ATLAS_SEEDS {
            let land = generate_land(&Seed::new(seed));
            figures::print(
                seed,
                &Arc::new(Wilds::new(land, Library::builtin().kinds())),
            );
        }
        return;
    }
    let land = generate_land(&Seed::default());
    let wilds = Arc::new(Wilds::new(land, Library::builtin().kinds()));
    let forest = Area {
        at: Place::Forest.camera(&wilds).ground(),
        radius: FOREST_RADIUS_M,
    };
    if let Some(folder) = argument_after("--curves") {
        return curves::draw(&wilds, forest, folder.as_ref());
    }
    if let Some(name) = argument_after(ranges::FLAG) {
        return ranges::follow_named(&name, &wilds, forest.at);
    }
    ranges::measure();
    time_atlas();
    time_chunks([&wilds, &ranges::aged(&wilds)], forest);
    for (rough_count, radius) in WOODS {
        let mut tended = sown_woods(&wilds, Area { radius, ..forest });
        time_growth(&wilds, &mut tended, rough_count);
        time_saving(&wilds, tended);
    }
}
