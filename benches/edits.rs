//! How long an edit takes to show in the editor, for every built-in species: from the change to a
//! finished frame of the new plant, with its model grown and its textures painted again.
//! The target is 50 ms.

use anyhow::Result;
use std::time::Instant;
use wildseed::benchmark::report::percentile;
use wildseed::botany::Kind;
use wildseed::botany::species::Species;
use wildseed::quality::Quality;
use wildseed::render::Renderer;
use wildseed::render::gpu::{CANVAS_FORMAT, Gpu};
use wildseed::scene::{Scene, Specimen};
use wildseed::store::library::Library;

/// The game's own.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// That of the plant's picture in a window of 1920 x 1080.
const SIZE: [u32; 2] = [1520, 860];

type Edit = fn(&mut Species);

const EDITS: [(&str, Edit); 4] = [
    ("a stem's field", |species| species.stems[0].gnarl += 1.0),
    ("the outline", |species| {
        species.crown.outline = "0 0.4 0.3 0".to_owned()
    }),
    ("a colour", |species| species.leaf.colour.0[0] ^= 1),
    ("a leaf's size", |species| species.leaf.length *= 1.02),
];

fn main() -> Result<()> {
    let gpu = Gpu::headless()?;
    let mut renderer = Renderer::new(&gpu, Quality::High, CANVAS_FORMAT);
    let mut viewport = renderer.specimen_viewport();
    let canvas = renderer.canvas(SIZE);
    let mut show_ms = |species: Species| -> Result<f64> {
        let began = Instant::now();
        let specimen = Specimen::full_grown(Kind::new(species));
        let model = loop {
            match renderer.grown(&specimen.shape) {
                Some(model) => break model,
                None => std::thread::yield_now(),
            }
        };
        let month = specimen.shape.kind.portrait_month();
        let scene = Scene::portrait(&specimen, model.bounds, month, SIZE);
        renderer.draw(&mut viewport, &scene, &canvas, 1.0);
        gpu.finish()?;
        Ok(began.elapsed().as_secs_f64() * 1e3)
    };

    let kinds = Library::builtin().kinds();
    let mut times_ms = EDITS.map(|_| Vec::new());
    for kind in &kinds {
        show_ms(Species::clone(kind))?;
        for ((_, edit), times_ms) in EDITS.iter().zip(&mut times_ms) {
            let mut species = Species::clone(kind);
            edit(&mut species);
            times_ms.push(show_ms(species)?);
        }
    }
    println!("{:<16}{:>8}{:>8}{:>8}", "ms", "median", "95%", "worst");
    for ((name, _), times_ms) in EDITS.iter().zip(&times_ms) {
        let [median, most, worst] = [0.5, 0.95, 1.0].map(|share| percentile(times_ms, share));
        let slowest = times_ms
            .iter()
            .position(|&time_ms| time_ms == worst)
            .unwrap_or(0);
        println!(
            "{name:<16}{median:>8.1}{most:>8.1}{worst:>8.1}  {}",
            kinds[slowest].id
        );
    }
    Ok(())
}
