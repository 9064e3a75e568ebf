//! Every shader is valid, and lays its structs out as the Rust side does. No GPU is needed.

use super::program::{self, parse};
use super::{frame, ground, plants, shapes, viewport};
use wgpu::naga::TypeInner;

/// A struct's size, and the offset of each member.
fn layout(source: &str, name: &str) -> (usize, Vec<(String, usize)>) {
    let (module, _) = parse(source);
    let (_, found) = module
        .types
        .iter()
        .find(|(_, found)| found.name.as_deref() == Some(name))
        .expect(name);
    let TypeInner::Struct { members, span } = &found.inner else {
        panic!("{name} is not a struct")
    };
    (
        *span as usize,
        members
            .iter()
            .map(|member| (member.name.clone().unwrap(), member.offset as usize))
            .collect(),
    )
}

macro_rules! same_layout {
    ($source:expr, $name:literal, $type:ty, $($field:ident),*) => {
        let offsets = vec![$((stringify!($field).to_owned(), std::mem::offset_of!($type, $field))),*];
        assert_eq!(layout($source, $name), (size_of::<$type>(), offsets));
    };
}

#[test]
fn every_shader_is_valid() {
    use program::*;
    for source in [
        CULL, PLANTS, IMPOSTORS, HALVE, TILES, TERRAIN, WIRE, PROPS, MOTES, SKY, LIGHTING, FINISH,
    ] {
        assert!(!parse(source).0.entry_points.is_empty());
    }
}

#[test]
fn structs_agree_with_the_shaders() {
    same_layout!(
        program::CULL,
        "View",
        frame::View,
        clip_from_world,
        toward,
        index
    );
    same_layout!(
        program::CULL,
        "Frame",
        frame::Frame,
        world_from_clip,
        previous_clip_from_world,
        shadow_from_world,
        shadow_texel_m,
        camera,
        seconds,
        sun,
        blend,
        moon,
        index,
        light,
        specimen_m,
        camera_steps,
        camera_wrapped,
        size,
        jitter,
        reach_m,
        autumn,
        bare,
        wind,
        ring_tiles,
        cloud,
        rain,
        snow,
        fog,
        soaked,
        whitened,
        drift_m,
        summer,
        mist,
        submerged_m,
        year,
        change_years,
        lens,
        inked,
        sunny,
        spare
    );
    same_layout!(
        program::CULL,
        "Shape",
        shapes::ShapeRecord,
        models,
        extents,
        spring,
        autumn,
        young,
        season,
        height,
        radius,
        sway,
        translucency,
        skin,
        impostor,
        spare,
        lies
    );
    same_layout!(
        program::CULL,
        "Culling",
        plants::Culling,
        planes,
        level_ends_m,
        plants,
        views,
        forced,
        capacity,
        spare
    );
    for (source, name, size) in [
        (
            program::CULL,
            "Plant",
            size_of::<crate::scene::plants::Instance>(),
        ),
        (program::CULL, "Pending", plants::PENDING_BYTES),
        (program::CULL, "Drawn", plants::DRAWN_BYTES),
        (program::CULL, "Counters", plants::COUNTER_BYTES),
        (program::CULL, "Tally", plants::COUNTER_BYTES),
        (program::TILES, "Arrival", ground::ARRIVAL_BYTES),
        (program::SKY, "Daylight", viewport::DAYLIGHT_BYTES),
    ] {
        assert_eq!(layout(source, name).0, size, "{name}");
    }
}
