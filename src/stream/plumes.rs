//! What shows a landmark from afar: the spray of a waterfall, the steam of a hot spring or a
//! volcano, and the birds that wheel round sea rocks.

use crate::curve::{byte, smoothstep};
use crate::land::Land;
use crate::land::landmarks::{Landmark, LandmarkKind};
use crate::scene::{Creature, Mote};
use glam::{DVec3, Vec3, Vec3Swizzles};

/// They fade out between these distances.
const VAPOUR_SIGHT_M: [f32; 2] = [5000.0, 2500.0];
const BIRD_SIGHT_M: [f32; 2] = [1200.0, 700.0];

/// Puffs that rise from within some distance of a place.
struct Plume {
    puffs: u64,
    spread_m: f32,
    height_m: f32,
    opacity: f32,
}

/// `by_day` is the share of the birds that are flying.
pub(super) fn add_plumes(land: &Land, camera: DVec3, by_day: f32, motes: &mut Vec<Mote>) {
    for landmark in &land.atlas.landmarks {
        let distance_m = landmark.middle.distance(camera.xz()) as f32;
        let seen = |[from, to]: [f32; 2]| smoothstep(from, to, distance_m);
        // A volcano's breath is seen from all its land.
        let vapour_seen =
            seen(VAPOUR_SIGHT_M).max(f32::from(landmark.kind == LandmarkKind::CraterLake));
        if let Some(source) = landmark.vapour().filter(|_| vapour_seen > 0.0) {
            add_vapour(landmark, source, vapour_seen, motes);
        } else if matches!(
            landmark.kind,
            LandmarkKind::SeaStacks | LandmarkKind::SeaArch
        ) && seen(BIRD_SIGHT_M) > 0.0
        {
            add_seabirds(landmark, seen(BIRD_SIGHT_M) * by_day, motes);
        }
    }
}

fn add_vapour(landmark: &Landmark, source: DVec3, seen: f32, motes: &mut Vec<Mote>) {
    const SPRAY: [Plume; 2] = [
        Plume {
            puffs: 30,
            spread_m: 4.5,
            height_m: 9.0,
            opacity: 0.5,
        },
        Plume {
            puffs: 14,
            spread_m: 6.0,
            height_m: 42.0,
            opacity: 0.13,
        },
    ];
    const STEAM: [Plume; 2] = [
        Plume {
            puffs: 40,
            spread_m: 13.0,
            height_m: 6.0,
            opacity: 0.16,
        },
        Plume {
            puffs: 36,
            spread_m: 2.0,
            height_m: 55.0,
            opacity: 0.3,
        },
    ];
    const FUME: Plume = Plume {
        puffs: 60,
        spread_m: 25.0,
        height_m: 900.0,
        opacity: 0.3,
    };

    let plumes: &[Plume] = match landmark.kind {
        LandmarkKind::Waterfall => &SPRAY,
        LandmarkKind::HotSpring => &STEAM,
        _ => &[FUME],
    };
    for plume in plumes {
        motes.extend((0..plume.puffs).map(|puff| {
            let dice = landmark.dice().key(plume.puffs).key(puff);
            Mote {
                creature: Creature::Vapour,
                home: source + (dice.offset(0).with_y(0.0) * plume.spread_m).as_dvec3(),
                range_m: plume.height_m,
                colour: Vec3::ONE.extend(plume.opacity * seen).to_array().map(byte),
                roll: dice.0 as u32,
            }
        }));
    }
}

fn add_seabirds(landmark: &Landmark, seen: f32, motes: &mut Vec<Mote>) {
    const BIRDS: u64 = 36;
    const CIRCUIT_M: [f32; 2] = [28.0, 70.0];

    let height_m = f64::from(landmark.size_m);
    motes.extend((0..BIRDS).map(|bird| {
        let dice = landmark.dice().key(bird);
        Mote {
            creature: Creature::Bird,
            home: DVec3::new(
                landmark.middle.x,
                height_m * (0.6 + f64::from(dice.unit(0))),
                landmark.middle.y,
            ),
            range_m: crate::curve::mix(CIRCUIT_M[0], CIRCUIT_M[1], dice.unit(1)),
            colour: Vec3::splat(0.93).extend(seen).to_array().map(byte),
            roll: dice.0 as u32,
        }
    }));
}
