//! Every shader is valid, and lays its structs out as the Rust side does. No GPU is needed.

use super::frame::{FrameUniform, View};
use super::gpu::ShaderFile;
use super::{
    animals, compression, ground, lighting, motes, occlusion, plants, post, props, sky, vicinity,
};
use crate::scene::plants::Instance;
use naga::back::pipeline_constants::process_overrides;
use naga::back::{hlsl, msl};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::ModuleInfo;
use naga::{Module, TypeInner};
use std::collections::BTreeSet;
use std::path::Path;

const LONGEST_LINE: usize = 120;

/// Each file that a pipeline is made from.
static MODULES: &[&ShaderFile] = &[
    &ground::TILES,
    &ground::SURVEY,
    &ground::TERRAIN,
    &ground::GRASS,
    &ground::LITTER,
    &ground::STONES,
    &ground::LEDGES,
    &vicinity::BUILD,
    &compression::BLOCKS,
    &occlusion::PYRAMID,
    &plants::CULL,
    &plants::SORT,
    &plants::MESHES,
    &plants::NEAR,
    &plants::IMPOSTORS,
    &plants::BAKE,
    &plants::HALVE,
    &plants::WIREFRAME,
    &props::BOULDERS,
    &props::OBJECTS,
    &animals::ANIMALS,
    &sky::TABLES,
    &sky::METER,
    &sky::LAND_SHADOW,
    &lighting::LIGHTING,
    &post::UPSCALING,
    &post::GLARE,
    &post::DEVELOP,
    &post::DISPLAY,
    &motes::MOTES,
];

fn files() -> impl Iterator<Item = &'static ShaderFile> {
    MODULES.iter().flat_map(|module| module.with_imports())
}

#[test]
fn every_shader_is_valid() {
    let errors: Vec<_> = MODULES
        .iter()
        .filter_map(|module| module.compile().err())
        .collect();
    assert!(errors.is_empty(), "{}", errors.join("\n\n"));
}

/// Gives each entry point to `translate` as a module of its own, as wgpu does for a pipeline, and
/// expects to find it in what comes back.
fn assert_all_translate(translate: impl Fn(&Module, &ModuleInfo) -> Result<String, String>) {
    for file in MODULES {
        let whole = file.compile().unwrap();
        for entry in &whole.module.entry_points {
            let only = Some((entry.stage, entry.name.as_str()));
            let (module, info) =
                process_overrides(&whole.module, &whole.info, only, &Default::default()).unwrap();
            let text = translate(&module, &info)
                .unwrap_or_else(|error| panic!("{}, {}: {error}", file.path, entry.name));
            assert!(text.contains(&entry.name), "{}, {}", file.path, entry.name);
        }
    }
}

#[test]
fn every_shader_translates_for_metal() {
    let options = msl::Options {
        // That of macOS 11, the oldest that runs on Apple's own chips.
        lang_version: (2, 3),
        bounds_check_policies: BoundsCheckPolicies {
            index: BoundsCheckPolicy::Restrict,
            buffer: BoundsCheckPolicy::Restrict,
            image_load: BoundsCheckPolicy::Restrict,
            ..Default::default()
        },
        ..Default::default()
    };
    assert_all_translate(|module, info| {
        let (text, translation) = msl::write_string(module, info, &options, &Default::default())
            .map_err(|error| error.to_string())?;
        let names: Result<Vec<_>, _> = translation.entry_point_names.into_iter().collect();
        names.map(|_| text).map_err(|error| error.to_string())
    });
}

#[test]
fn every_shader_translates_for_directx_12() {
    let options = hlsl::Options {
        // The newest that FXC takes. That is the compiler that comes with Windows.
        shader_model: hlsl::ShaderModel::V5_1,
        zero_initialize_workgroup_memory: false,
        ..Default::default()
    };
    assert_all_translate(|module, info| {
        let mut text = String::new();
        let reflection = hlsl::Writer::new(&mut text, &options, &Default::default())
            .write(module, info, None)
            .map_err(|error| error.to_string())?;
        let names: Result<Vec<_>, _> = reflection.entry_point_names.into_iter().collect();
        names.map(|_| text).map_err(|error| error.to_string())
    });
}

#[test]
fn every_shader_is_in_a_module_and_in_the_folder_of_a_feature() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = |folder: &Path| {
        folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let joined: BTreeSet<_> = files().map(|file| root.join(file.path)).collect();
    for folder in entries(&root.join("shaders")) {
        let feature = root.join("src/render").join(folder.file_name().unwrap());
        assert!(feature.is_dir(), "there is no {}", feature.display());
        for file in entries(&folder) {
            assert!(
                joined.contains(&file),
                "nothing in `MODULES` imports {}",
                file.display()
            );
        }
    }
}

#[test]
fn no_line_is_too_long() {
    for file in files() {
        for (number, line) in (1..).zip(file.text.lines()) {
            assert!(
                line.chars().count() <= LONGEST_LINE,
                "{}:{number}",
                file.path
            );
        }
    }
}

/// A struct's size, and the offset of each member.
fn layout(file: &ShaderFile, name: &str) -> (usize, Vec<(String, usize)>) {
    let module = file.compile().unwrap().module;
    let mut types = module.types.iter().map(|(_, found)| found);
    let found = types.find(|found| found.name.as_deref() == Some(name));
    let TypeInner::Struct { members, span } = &found.expect(name).inner else {
        panic!("{name} is not a struct")
    };
    let offsets = members
        .iter()
        .map(|member| (member.name.clone().unwrap(), member.offset as usize));
    (*span as usize, offsets.collect())
}

macro_rules! same_layout {
    ($file:expr, $name:literal == $type:ty: $($field:ident)+) => {
        let offsets = vec![$((stringify!($field).to_owned(), std::mem::offset_of!($type, $field))),+];
        assert_eq!(layout(&$file, $name), (size_of::<$type>(), offsets));
    };
}

#[test]
fn structs_agree_with_the_shaders() {
    same_layout!(plants::CULL, "View" == View:
        clip_from_world toward index near_axis near_scale spare pixel_rad
    );
    same_layout!(plants::CULL, "Frame" == FrameUniform:
        world_from_clip previous_clip_from_world shadow_from_world shadow_texel_m
        camera seconds sun blend moon index light specimen_m
        camera_steps camera_wrapped size jitter reach_m
        vicinity autumn bare wake wind ring_tiles cloud rain snow fog soaked whitened drift_m summer
        mist submerged_m year change_years lens inked sunny dampness warming_c
        vicinity_reach_m exposure_gain focus_m aperture elapsed_s
        downwind dark_stone south_c pale_stone north_c reddening bedding lit_parts
        shown_share shown_size mip_bias spare
    );
    same_layout!(plants::CULL, "Shape" == plants::ShapeRecord:
        models extents summer spring autumn young season
        leaves_by_altitude fresh_by_altitude autumn_by_altitude near_m
        height radius sway translucency skin impostor underside is_mesh_only
        is_log shed baked_leaves spare
    );
    same_layout!(plants::CULL, "Culling" == plants::CullingUniform:
        sides level_ends_m forced size impostor_px impostor_azimuths bare
    );
    same_layout!(plants::SORT, "Mesh" == plants::MeshRecord:
        wood_start twigs_start organs_start end base_vertex
    );
    same_layout!(plants::NEAR, "Placed" == plants::PlacedRecord:
        plant x_axis sky y_axis season_roll z_axis limb_weight origin limb_phase
        bend fine_bark spare is_organ
    );
    same_layout!(ground::GRASS, "Listing" == ground::Listing:
        indices instances first_index base_vertex first_instance first_square first_entry room count
    );
    same_layout!(vicinity::BUILD, "Tree" == vicinity::Tree:
        at crown_radius_m trunk_radius_m crown_heights_m extinction_per_m needles yellowness
        pit_radius_m
    );
    same_layout!(props::OBJECTS, "Placement" == props::Placement:
        world_from_model last_world_from_model
    );
    same_layout!(animals::ANIMALS, "Figure" == animals::FigureRecord:
        world_from_model last_world_from_model first_bone last_first_bone sky brightness
        current water_level is_in_water
    );
    same_layout!(animals::ANIMALS, "Coat" == animals::CoatUniform: marks count grain clear spare);
    same_layout!(animals::ANIMALS, "Mark" == crate::fauna::body::Mark:
        middle softness inverse_radii layer colour pattern tilt pattern_size pattern_cover
    );
    let sizes = [
        (&plants::CULL, "Plant", size_of::<Instance>()),
        (&plants::CULL, "Pending", plants::PENDING_BYTES),
        (&plants::CULL, "Drawn", plants::DRAWN_BYTES),
        (&plants::CULL, "Counters", plants::COUNTER_BYTES),
        (&plants::CULL, "Card", plants::CARD_BYTES),
        (&ground::GRASS, "ReadListing", size_of::<ground::Listing>()),
        (&ground::TILES, "Arrival", ground::ARRIVAL_BYTES),
        (&sky::METER, "Daylight", sky::DAYLIGHT_BYTES),
    ];
    for (file, name, size) in sizes {
        assert_eq!(layout(file, name).0, size, "{name}");
    }
}
