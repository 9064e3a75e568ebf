//! The body plan of frogs and toads: no neck, eyes on top, and long legs that fold out sideways.

use super::head::{Skull, add_eyeballs};
use super::lump::Lump;
use super::marks::{Layer, Mark};
use super::rig::{CHEST, HEAD, HIPS};
use super::sculpture::{Axes, SIDES, Sculpture};
use super::trim::Trim;
use crate::fauna::animal::Animal;
use glam::{Vec3, vec3};

pub fn shape(animal: &Animal, sculpture: &mut Sculpture) {
    const RUMP_RADIUS: f32 = 0.6;
    /// In the skull's radii.
    const SKULL_AHEAD: f32 = 0.55;
    const EYE: Vec3 = vec3(0.25, 0.72, 0.72);
    const EYE_WAY: Vec3 = vec3(0.45, 0.3, 0.85);
    const LIP_RADII: Vec3 = vec3(2.0, 0.035, 3.0);

    let (body, head, coat) = (&animal.body, &animal.head, &animal.coat);
    let radius = body.depth / 2.0;
    let slope = body.slope.to_radians();
    let trunk = Axes::new(
        Vec3::Y * (radius * 0.75 + 0.35 * slope.sin().max(0.0)),
        slope,
    );
    let [chest, belly, rump] = [0.25, -0.03, -0.36].map(|ahead| trunk.at(Vec3::X * ahead));
    let skull = Skull::new(head, chest + trunk.forward * head.size * SKULL_AHEAD);
    let snout = skull.at(vec3(0.4 + head.muzzle * 2.0, -0.1, 0.0));
    sculpture.rig.middle = trunk.origin;
    sculpture.rig.neck = [chest; 3];
    sculpture.rig.mouth = snout;
    sculpture.lumps.extend([
        Lump::new(CHEST, [chest, belly], [radius * 0.85, radius * body.belly]).wide(body.width),
        Lump::new(
            HIPS,
            [belly, rump],
            [radius * body.belly, radius * RUMP_RADIUS * body.rear],
        )
        .wide(body.width),
        Lump::new(
            HEAD,
            [skull.axes.origin, snout],
            [skull.radius, skull.radius * head.muzzle_depth],
        )
        .wide(head.width)
        .melting(radius / 2.0),
    ]);
    let eye = skull.at(EYE * vec3(1.0, 1.0, head.width * 0.85));
    let eye_radius = head.eye * skull.radius;
    let eye_way = EYE_WAY.normalize();
    for side in SIDES {
        sculpture
            .lumps
            .push(Lump::ball(HEAD, eye * side, eye_radius * 1.05).melting(eye_radius * 0.6));
        add_foreleg(animal, chest, side, sculpture);
        add_hind_leg(animal, rump, side, sculpture);
    }
    add_eyeballs(
        head,
        eye + eye_way * eye_radius * 0.32,
        eye_radius,
        eye_way,
        sculpture,
    );

    sculpture.paint_trunk(coat, trunk, vec3(0.5, radius, radius * body.width));
    let throat = Mark::new(
        skull.at(vec3(0.2, -1.0, 0.0)),
        vec3(2.2, 0.85, 2.0) * skull.radius * coat.bib,
        coat.bib_colour,
    );
    sculpture.paint(coat.bib, throat.along(skull.axes.forward));
    skull.paint(animal, eye - Vec3::Y * eye_radius, snout, sculpture);
    let lip = Mark::new(
        snout - skull.axes.up * skull.radius * 0.12,
        LIP_RADII * skull.radius,
        head.nose_colour,
    );
    sculpture.marks.push(lip.along(skull.axes.forward));
}

fn add_foreleg(animal: &Animal, chest: Vec3, side: Vec3, sculpture: &mut Sculpture) {
    let radius = animal.legs.thickness / 2.0;
    let out = animal.body.depth * animal.body.width / 2.0;
    let shoulder = chest + vec3(0.0, -0.04, out * 0.6);
    let hand = vec3(chest.x + 0.08, radius * 0.7, out * 0.95);
    let elbow = shoulder.midpoint(hand) + vec3(-0.09, 0.01, out * 0.4);
    let joints = [shoulder, elbow, elbow.lerp(hand, 0.75), hand].map(|joint| joint * side);
    let bones = sculpture.rig.add_leg(joints, joints[3], true);
    add_bones(
        joints,
        bones,
        [1.3, 1.0, 0.85, 0.75].map(|times| radius * times),
        sculpture,
    );
    add_toes(
        animal,
        joints[3],
        bones[3],
        [-1.2, -0.6, 0.0, 0.6].map(|angle| angle * side.z),
        0.15,
        sculpture,
    );
}

/// It is sculpted half open, so that its parts do not melt together, and folds up to stand.
fn add_hind_leg(animal: &Animal, rump: Vec3, side: Vec3, sculpture: &mut Sculpture) {
    /// From the hip, in the leg's lengths.
    const KNEE: Vec3 = vec3(0.24, 0.05, 0.32);
    const HEEL: Vec3 = vec3(-0.16, -0.03, 0.36);
    const FOOT: Vec3 = vec3(-0.03, -0.06, 0.56);
    const STANCE: Vec3 = vec3(0.12, 0.0, 0.3);

    let legs = &animal.legs;
    let radius = legs.thickness / 2.0;
    let hip = rump + Vec3::Z * radius;
    let joints = [Vec3::ZERO, KNEE, HEEL, FOOT].map(|joint| (hip + joint * legs.length) * side);
    let stance = (hip + STANCE * legs.length).with_y(radius * 0.7) * side;
    let bones = sculpture.rig.add_leg(joints, stance, false);
    let radii = [2.3 * legs.haunch, 1.6 * legs.haunch, 1.15, 0.8].map(|times| radius * times);
    add_bones(joints, bones, radii, sculpture);
    add_toes(
        animal,
        joints[3],
        bones[3],
        [0.0, 0.3, 0.6, 0.9].map(|angle| angle * side.z),
        0.27,
        sculpture,
    );
}

fn add_bones(joints: [Vec3; 4], bones: [u8; 4], radii: [f32; 4], sculpture: &mut Sculpture) {
    let lump = |bone: usize| {
        Lump::new(
            bones[bone],
            [joints[bone], joints[bone + 1]],
            [radii[bone], radii[bone + 1]],
        )
        .melting(radii[bone + 1] * 0.4)
    };
    sculpture.add_limb((0..3).map(lump), -1.0);
}

/// Each ends in a pad.
fn add_toes(
    animal: &Animal,
    foot: Vec3,
    bone: u8,
    angles: [f32; 4],
    length: f32,
    sculpture: &mut Sculpture,
) {
    let radius = animal.legs.thickness / 5.0;
    for angle in angles {
        let tip = foot + vec3(angle.cos(), -0.08, angle.sin()) * length;
        sculpture.trims.extend([
            Trim::rod(
                bone,
                animal.coat.colour,
                [foot, tip],
                [radius * 1.3, radius * 0.7],
            )
            .on(Layer::Coat)
            .fine(),
            Trim::ball(bone, animal.legs.colour, tip, radius * 1.1, Vec3::Y)
                .cut(4, 6)
                .fine(),
        ]);
    }
}
