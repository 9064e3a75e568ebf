//! The note of scales and axes: `README.txt` for a person, and `scene.json` for a program.

use super::ground::Ground;
use super::ground_cover::LAYERS;
use crate::exchange::engine::Engine;
use crate::world::World;
use serde_json::{Value, json};

pub fn figures(world: &World, ground: &Ground, month: f32, plants: usize) -> Value {
    let middle = ground.square.middle();
    json!({
        "seed": world.seed().text(),
        "land": world.land().atlas.kind.name(),
        "year": world.year(),
        "month": month,
        "units": "metres",
        "axes": {"x": "north", "y": "up", "z": "east"},
        "origin": {"x": middle.x, "y": ground.lowest_m, "z": middle.y},
        "size_m": ground.square.side_m(),
        "heights": {
            "side": ground.side,
            "spacing_m": ground.span_m(),
            "lowest_m": ground.lowest_m,
            "range_m": ground.range_m,
        },
        "layers": LAYERS,
        "plants": plants,
    })
}

pub fn text(world: &World, ground: &Ground, engine: Engine) -> String {
    let Ground {
        side,
        lowest_m,
        range_m,
        square,
        ..
    } = ground;
    let size_m = square.side_m();
    let (north, east) = square.middle().into();
    let span_m = ground.span_m();
    format!(
        "A square of {size_m} m from Wildseed, in year {year}.

Scales and axes
  Units are metres. X runs north, Y up and Z east, as glTF's right-handed axes do.
  The origin is the square's middle, at the height of its lowest ground. In the world, that is
  x = {north}, z = {east}, and {lowest_m:.3} m above the sea.

Heights
  height.png and height.raw have {side} x {side} heights of 16 bits, {span_m:.4} m apart. The RAW is
  little-endian, with no header. 0 is Y = 0, and 65535 is Y = {range_m:.3} m. Under water they give the bed.
  Columns run along X and rows along Z, from the corner at X = Z = {corner_m}. North is to the right.
  masks/ and textures/ground.jpg lie the same way. The masks but for water.png add up to white.

Files
  scene.glb    All of it. Plants and rocks are instanced with EXT_mesh_gpu_instancing.
  ground.glb   The ground, the water and the buildings alone.
  plants.csv   Each plant. x and z are in the world, and the columns from `model` on place it in the
               scene: scale, then turn by the quaternion, then move.
  rocks.csv    The same for boulders and crags.
  models/      A file for each species and age band, with levels of detail.
  scene.json   These figures, for a program.
{advice}",
        year = world.year(),
        corner_m = -size_m / 2.0,
        advice = advice(ground, engine),
    )
}

fn advice(ground: &Ground, engine: Engine) -> String {
    /// At a scale of 100, an Unreal landscape's heights span so many metres.
    const UNREAL_RANGE_M: f32 = 512.0;

    let size_m = ground.square.side_m();
    let range_m = ground.range_m;
    let lines = match engine {
        Engine::Gltf => return String::new(),
        Engine::Three => "In this folder, run `npm install three` and `npx serve`, and open scene.html \
            at the address that it prints.".to_owned(),
        Engine::Blender => "In this folder, run `blender --python wildseed.py -- .`. It places the plants \
            with geometry nodes.\n  Importing scene.glb makes an object of every plant, and is slow.".to_owned(),
        Engine::Godot => "Copy this folder into a Godot 4 project, and open ground.tscn. Its script places \
            the plants.".to_owned(),
        Engine::Unity => format!(
            "Import scene.glb with glTFast, which mirrors X. For a Terrain, use Import Raw: 16 bit, Windows, \
             Flip Vertically,\n  resolution {}, size {size_m} x {range_m:.3} x {size_m}. Then turn the scene by \
             180 degrees about Y, and put it\n  at the Terrain's middle.",
            ground.side
        ),
        Engine::Unreal => format!(
            "Make a Landscape from height.png with the scale {0:.3}, {0:.3}, {1:.3}, centred at Z = {2:.1} cm.\n  \
             A plant's location is (scene_x, scene_z, scene_y) x 100.",
            ground.span_m() * 100.0,
            range_m / UNREAL_RANGE_M * 100.0,
            range_m / 2.0 * 100.0,
        ),
    };
    format!("\nIn {}\n  {lines}\n", engine.name())
}
