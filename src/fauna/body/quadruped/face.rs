//! A quadruped's head, with its muzzle or trunk.

use crate::curve::{mix, smoothstep};
use crate::fauna::animal::Animal;
use crate::fauna::body::head::Skull;
use crate::fauna::body::horns::{add_horns, add_tusks};
use crate::fauna::body::lump::Lump;
use crate::fauna::body::marks::Mark;
use crate::fauna::body::rig::{HEAD, SNOUT};
use crate::fauna::body::sculpture::{Sculpture, raised};
use glam::{Vec3, vec3};

pub fn add_head(animal: &Animal, middle: Vec3, sculpture: &mut Sculpture) {
    /// In the skull's radii: where the muzzle leaves it and how thick it is there, the same for the
    /// lower jaw, and how far the muzzle's tip is below the skull's middle.
    const MUZZLE_ROOT: (Vec3, f32) = (vec3(0.45, -0.1, 0.0), 0.74);
    const JAW_ROOT: (Vec3, f32) = (vec3(0.1, -0.48, 0.0), 0.58);
    const TIP_DROP: f32 = -0.22;

    let head = &animal.head;
    let skull = Skull::new(head, middle);
    let tip_radius = head.muzzle_depth * skull.radius;
    let tip = skull.at(vec3(
        1.0 + 2.0 * head.muzzle - head.muzzle_depth,
        TIP_DROP,
        0.0,
    ));
    let chin = tip - skull.axes.way(vec3(0.55, 0.6, 0.0)) * tip_radius;
    let from_root = |(root, radius): (Vec3, f32), end: Vec3, end_radius: f32| {
        Lump::new(
            HEAD,
            [skull.at(root), end],
            [(radius * skull.radius).max(end_radius), end_radius],
        )
        .wide(head.muzzle_width * head.width.min(1.0))
        .melting(skull.radius * 0.35)
    };
    let along = sculpture.lumps.last().map_or(0.0, |neck| neck.along[1]) - middle.x;
    let lumps = [
        Lump::ball(HEAD, middle, skull.radius)
            .wide(head.width)
            .melting(skull.radius * 0.4),
        from_root(MUZZLE_ROOT, tip, tip_radius),
        from_root(JAW_ROOT, chin, tip_radius * 0.6).melting(skull.radius * 0.12),
    ];
    sculpture.lumps.extend(lumps.map(|lump| Lump {
        along: lump.along.map(|own| own + along),
        ..lump
    }));

    let nose = tip + skull.axes.way(vec3(0.9, 0.35, 0.0)) * tip_radius;
    sculpture.rig.mouth = nose;
    sculpture.rig.snout = tip;
    let eye = skull.add_eyes(head, sculpture);
    skull.add_ears(animal, sculpture);
    skull.paint(animal, eye, nose, sculpture);
    sculpture.paint(
        head.nose,
        Mark::ball(nose, tip_radius * head.nose, head.nose_colour),
    );
    add_horns(animal, skull, sculpture);
    let tusk_root = chin.lerp(middle, 0.15) + Vec3::Z * tip_radius * 0.75;
    add_tusks(head.tusks * head.size, skull, tusk_root, sculpture);
    if head.trunk > 0.0 {
        add_trunk(head.trunk, skull, tip_radius, sculpture);
    }
}

/// It goes on from the muzzle, hangs, and curls forward at its tip.
fn add_trunk(length: f32, skull: Skull, radius: f32, sculpture: &mut Sculpture) {
    const LUMPS: usize = 10;
    const HANGING: f32 = -1.65;
    const TIP_CURL: f32 = 1.3;
    const TIP_THICKNESS: f32 = 0.38;

    let first = skull.axes.forward.truncate().to_angle();
    let mut point = sculpture.rig.snout;
    for number in 0..LUMPS {
        let shares = [number, number + 1].map(|end| end as f32 / LUMPS as f32);
        let angle = mix(first, HANGING, smoothstep(-0.1, 0.35, shares[0]))
            + TIP_CURL * smoothstep(0.6, 1.0, shares[0]);
        let next = point + raised(angle) * length / LUMPS as f32;
        let radii = shares.map(|share| radius * mix(1.0, TIP_THICKNESS, share));
        sculpture.lumps.push(Lump::new(
            if number == 0 { HEAD } else { SNOUT },
            [point, next],
            radii,
        ));
        point = next;
    }
    sculpture.rig.mouth = point;
}
