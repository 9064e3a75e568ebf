//! Grows and meshes every built-in tree, full-grown and with all its levels, on one core.
//! The targets are a median of 5 ms and a worst of 25 ms.

use std::hint::black_box;
use std::time::Instant;
use wildseed::benchmark::report::percentile;
use wildseed::botany::life::Individual;
use wildseed::botany::mesh::Model;
use wildseed::botany::species::Form;
use wildseed::store::library::Library;

const SEEDS: u64 = 31;

fn main() {
    let kinds = Library::builtin().kinds();
    let mut all = Vec::new();
    println!("{:<20}{:>10}{:>10}", "ms", "median", "worst");
    for kind in kinds
        .iter()
        .filter(|kind| matches!(kind.about.form, Form::Tree | Form::Conifer | Form::Palm))
    {
        let time = |seed| {
            let began = Instant::now();
            black_box(Model::grow(
                kind,
                Individual {
                    seed,
                    ..kind.prime()
                },
            ));
            began.elapsed().as_secs_f64() * 1e3
        };
        let times: Vec<_> = (0..SEEDS).map(time).collect();
        println!(
            "{:<20}{:>10.2}{:>10.2}",
            kind.id,
            percentile(&times, 0.5),
            percentile(&times, 1.0)
        );
        all.extend(times);
    }
    println!(
        "{:<20}{:>10.2}{:>10.2}",
        "all trees",
        percentile(&all, 0.5),
        percentile(&all, 1.0)
    );
    // An edit in the editor grows the model and may paint the textures, each on a worker of its own.
    let paint = |kind| {
        let began = Instant::now();
        black_box(wildseed::botany::paint::skin(kind));
        began.elapsed().as_secs_f64() * 1e3
    };
    let skins: Vec<_> = kinds.iter().map(|kind| paint(kind)).collect();
    println!(
        "{:<20}{:>10.2}{:>10.2}",
        "textures",
        percentile(&skins, 0.5),
        percentile(&skins, 1.0)
    );
}
