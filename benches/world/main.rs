//! Times the land, the ecology and saving. With `--curves FOLDER`, also draws what the model does.

mod curves;

use glam::IVec2;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;
use wildseed::benchmark::report::percentile;
use wildseed::ecology::trial::Area;
use wildseed::ecology::{Storey, TENDED_CAP, Tended, Wilds};
use wildseed::game::places::Place;
use wildseed::game::snapshot::Snapshot;
use wildseed::land::{Land, Seed, atlas};
use wildseed::store::DataDir;
use wildseed::store::library::Library;
use wildseed::store::saves::Save;
use wildseed::stream::stand::{Stand, StandKey};
use wildseed::stream::tile::{CHUNK_M, Tile, TileKey};

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = black_box(work());
    (began.elapsed().as_secs_f64() * 1e3, result)
}

fn report(what: &str, times_ms: &[f64]) {
    println!(
        "{what:<44}{:>9.1} ms median,{:>9.1} worst",
        percentile(times_ms, 0.5),
        percentile(times_ms, 1.0)
    );
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .expect("threads")
        .install(work)
}

fn chunks(wilds: &Wilds, forest: Area) {
    let home = (forest.at / CHUNK_M).as_ivec2();
    let around = || (0..25).map(|index| home + IVec2::new(index % 5 - 2, index / 5 - 2));
    let ground = around().map(|at| {
        timed(|| {
            Tile::new(
                wilds,
                TileKey {
                    level: 0,
                    x: at.x,
                    z: at.y,
                },
                0,
            )
        })
        .0
    });
    report("a chunk's ground", &ground.collect::<Vec<_>>());
    for year in [10, 10_000] {
        let stand = |at: IVec2| {
            Stand::new(
                wilds,
                &Tended::new(year),
                StandKey {
                    storey: Storey::Canopy,
                    x: at.x,
                    z: at.y,
                },
                Default::default(),
                Default::default(),
            )
        };
        report(
            &format!("a chunk's wild plants in year {year}"),
            &around().map(|at| timed(|| stand(at)).0).collect::<Vec<_>>(),
        );
    }
}

/// Woods of oak and birch, sown over a circle of forest and left for 80 years.
fn tended_land(wilds: &Wilds, area: Area) -> Tended {
    let mut tended = area.cleared(wilds);
    let steps = (area.radius / 40.0) as i32;
    for step in (-steps..=steps)
        .flat_map(|z| (-steps..=steps).map(move |x| IVec2::new(x, z)))
        .filter(|step| step.length_squared() < steps * steps)
    {
        let species = wilds
            .find(["english-oak", "silver-birch"][(step.x + step.y) as usize % 2])
            .expect("a built-in");
        tended.sow(wilds, species, area.at + step.as_dvec2() * 40.0, 60);
    }
    tended.grow_to(wilds, 80);
    tended
}

fn saving(mut snapshot: Snapshot, tended: Tended) {
    let folder = tempfile::tempdir().expect("a folder");
    let mut writer = Save::fresh(&DataDir(folder.path().to_owned()), "bench")
        .and_then(Save::claim)
        .expect("a save");
    let mut write = |snapshot: &Snapshot| {
        let (ms, outcome) = timed(|| writer.write(snapshot, None));
        outcome.expect("the save is written");
        (
            ms,
            writer
                .save
                .path
                .metadata()
                .expect("the save is there")
                .len() as f64,
            timed(|| writer.save.read().expect("the save opens")).0,
        )
    };
    let (ms, empty, opening) = write(&snapshot);
    println!(
        "  a new save: {:.2} MB, written in {ms:.0} ms and opened in {opening:.0} ms",
        empty / 1e6
    );
    (snapshot.world.calendar().years, snapshot.world.tended()) =
        (tended.year.into(), Arc::new(tended));
    let ((ms, full, opening), handing_over) = (write(&snapshot), timed(|| snapshot.clone()).0);
    let each = (full - empty) / snapshot.world.tended().plant_count() as f64;
    println!(
        "  {each:.1} bytes a plant, written in {ms:.0} ms and opened in {opening:.0} ms; the frame's part takes {handing_over:.4} ms"
    );
}

fn main() {
    let land =
        |seed: &Seed| Land::generate(seed, atlas::SIDE, |_, _| true).expect("nothing cancels it");
    let wilds = Arc::new(Wilds::new(
        land(&Seed::default()),
        Library::builtin().kinds(),
    ));
    let forest = Area {
        at: Place::Forest.camera(&wilds).ground(),
        radius: 150.0,
    };
    if let Some(folder) = std::env::args()
        .skip_while(|argument| argument != "--curves")
        .nth(1)
    {
        return curves::draw(&wilds, forest, folder.as_ref());
    }
    let seeds = ["1", "2", "3", "4", "42"].map(Seed::new);
    report(
        "an atlas, on two threads",
        &seeds.map(|seed| on_threads(2, || timed(|| land(&seed)).0)),
    );
    chunks(&wilds, forest);
    for (plants, radius) in [(TENDED_CAP / 10, 1050.0), (TENDED_CAP, 3300.0)] {
        let mut tended = tended_land(&wilds, Area { radius, ..forest });
        let count = tended.plant_count();
        let year_ms: Vec<_> = on_threads(1, || {
            (0..5).map(|_| timed(|| tended.step(&wilds)).0).collect()
        });
        report(&format!("a year of about {plants} tended plants"), &year_ms);
        let rss_mb = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem >> 20);
        println!(
            "  {count} plants, {:.1} million plant-years a second, {rss_mb} MB in the process",
            count as f64 / percentile(&year_ms, 0.5) / 1e3
        );
        saving(
            Snapshot::new(World::new(Seed::default(), wilds.clone())),
            tended,
        );
    }
}
