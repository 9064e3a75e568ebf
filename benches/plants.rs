//! Grows and meshes every built-in tree, full-grown and with all its levels, on one core.
//! The targets are a median of 5 ms and a worst of 25 ms for a world's levels, and a median of 25
//! ms for the nearest.

use std::hint::black_box;
use std::time::Instant;
use wildseed::benchmark::report::percentile;
use wildseed::botany::life::Individual;
use wildseed::botany::mesh::{Model, NearModel};
use wildseed::botany::species::Form;
use wildseed::botany::{Kind, paint};
use wildseed::store::library::Library;

/// The game's own.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SEEDS_PER_SPECIES: u64 = 31;
const NEAREST_SEEDS: u64 = 7;

fn time_ms<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(work());
    began.elapsed().as_secs_f64() * 1e3
}

fn print_row(label: &str, times_ms: &[f64]) {
    let median = percentile(times_ms, 0.5);
    let worst = percentile(times_ms, 1.0);
    println!("{label:<20}{median:>10.2}{worst:>10.2}");
}

fn grow(kind: &Kind, seed: u64) -> Model {
    let individual = Individual {
        seed,
        ..kind.prime()
    };
    Model::grow(kind, individual)
}

fn main() {
    let kinds = Library::builtin().kinds();
    let trees = kinds
        .iter()
        .filter(|kind| matches!(kind.about.form, Form::Tree | Form::Conifer | Form::Palm));
    println!("{:<20}{:>10}{:>10}", "ms", "median", "worst");
    let mut all_trees_ms = Vec::new();
    let mut nearest_ms = Vec::new();
    for kind in trees {
        let times_ms: Vec<_> = (0..SEEDS_PER_SPECIES)
            .map(|seed| time_ms(|| grow(kind, seed)))
            .collect();
        print_row(&kind.id, &times_ms);
        all_trees_ms.extend(times_ms);
        let nearest = |seed| {
            time_ms(|| {
                NearModel::grow(
                    kind,
                    Individual {
                        seed,
                        ..kind.prime()
                    },
                )
            })
        };
        nearest_ms.extend((0..NEAREST_SEEDS).map(nearest));
    }
    print_row("all trees", &all_trees_ms);
    print_row("their nearest level", &nearest_ms);

    // An edit in the editor grows the model and may paint the textures, each on its own worker.
    let textures_ms: Vec<_> = kinds
        .iter()
        .map(|kind| time_ms(|| paint::skin(kind)))
        .collect();
    print_row("textures", &textures_ms);
}
