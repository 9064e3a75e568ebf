//! A quadruped's tail, from a scut to a brush.

use crate::botany::skeleton::GOLDEN_ANGLE;
use crate::curve::{mix, smoothstep};
use crate::fauna::animal::Tail;
use crate::fauna::body::lump::Lump;
use crate::fauna::body::rig::TAIL;
use crate::fauna::body::sculpture::{Sculpture, raised};
use glam::{Vec3, vec3};
use std::f32::consts::PI;

/// Returns its tip.
pub fn add_tail(tail: &Tail, hips: Vec3, hip_radius: f32, sculpture: &mut Sculpture) -> Vec3 {
    const ROOT: Vec3 = vec3(-0.82, 0.5, 0.0);
    const LUMPS: usize = 18;
    const TIP_THICKNESS: f32 = 0.45;

    let radius = |share: f32| {
        let spread = 1.0 - tail.bush_place;
        let bushiness = match share < tail.bush_place {
            true => smoothstep(tail.bush_place - 1.4 * spread, tail.bush_place, share),
            false => 1.0,
        };
        let past = ((share - tail.bush_place) / spread).max(0.0);
        tail.thickness / 2.0 * mix(1.0, tail.bush, bushiness) * mix(1.0, TIP_THICKNESS, past * past)
    };
    let mut point = hips + ROOT * hip_radius;
    sculpture.rig.tail = [point; 3];
    let mut lumps = Vec::new();
    for number in (0..LUMPS).filter(|_| tail.length > 0.0) {
        let shares = [number, number + 1].map(|end| end as f32 / LUMPS as f32);
        let joint = number * TAIL.len() / LUMPS;
        if number % (LUMPS / TAIL.len()) == 0 {
            sculpture.rig.tail[joint] = point;
        }
        // It leaves the rump level, whichever way it then goes.
        let angle = tail.angle * smoothstep(-0.1, 0.25, shares[0])
            + tail.curl * (PI * shares[0] / 2.0).sin() * shares[0];
        let next = point + raised(PI - angle.to_radians()) * tail.length / LUMPS as f32;
        let melt = if number == 0 {
            tail.thickness / 2.0
        } else {
            0.0
        };
        lumps.push(Lump::new(TAIL[joint], [point, next], shares.map(radius)).melting(melt));
        point = next;
    }
    let tufts = tufts_on(&lumps, tail);
    sculpture.add_limb(lumps, -1.0);
    sculpture.lumps.extend(tufts);
    point
}

/// Locks of hair that lie toward the tip of a tail, where that is a brush.
fn tufts_on(lumps: &[Lump], tail: &Tail) -> Vec<Lump> {
    const TUFTS_A_LUMP: usize = 4;
    /// A tail has them where it is this thick, and so many times as thick as its root.
    const LEAST_RADIUS: f32 = 0.06;
    const LEAST_BUSH: f32 = 1.4;
    /// In the tail's radii: how far out from its axis a lock begins and ends, how long it is, and
    /// how thick it is at each end.
    const OUT: [f32; 2] = [0.55, 1.1];
    const LENGTH: f32 = 1.25;
    const RADII: [f32; 2] = [0.46, 0.1];

    let is_bushy =
        |lump: &&Lump| lump.radii[1] > LEAST_RADIUS.max(tail.thickness / 2.0 * LEAST_BUSH);
    let each = lumps
        .iter()
        .filter(is_bushy)
        .flat_map(|lump| [lump; TUFTS_A_LUMP]);
    let tuft = |(number, lump): (usize, &Lump)| {
        let way = (lump.ends[1] - lump.ends[0]).normalize_or(Vec3::NEG_X);
        let (across, up) = (number as f32 * GOLDEN_ANGLE).sin_cos();
        let out = Vec3::Z * across + Vec3::Z.cross(way) * up;
        let radius = lump.radii[0];
        let ends =
            [out * OUT[0], out * OUT[1] + way * LENGTH].map(|end| lump.ends[0] + end * radius);
        Lump::new(lump.bone, ends, RADII.map(|share| share * radius)).melting(radius / 10.0)
    };
    each.enumerate().map(tuft).collect()
}
