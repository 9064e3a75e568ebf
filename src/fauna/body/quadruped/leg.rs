//! The flesh of a quadruped's leg, once its joints are placed.

use crate::curve::{mix, smoothstep};
use crate::fauna::animal::{Animal, Foot};
use crate::fauna::body::lump::Lump;
use crate::fauna::body::sculpture::Sculpture;
use glam::Vec3;

/// From 0 for legs that are slender or folded to 1 for an elephant's pillars.
pub fn heaviness(animal: &Animal) -> f32 {
    /// A leg's thickness against its length.
    const STOUTNESS: [f32; 2] = [0.15, 0.36];

    let legs = &animal.legs;
    smoothstep(STOUTNESS[0], STOUTNESS[1], legs.thickness / legs.length) * (1.0 - legs.crouch)
}

/// Of the joint above a foot.
pub fn foot_height(animal: &Animal) -> f32 {
    let thicknesses = if animal.legs.foot == Foot::Hoof {
        1.6
    } else {
        0.55
    };
    (animal.legs.thickness * thicknesses).min(animal.legs.length / 2.0)
}

/// `radii` are those at the first three joints.
pub fn add_leg(
    animal: &Animal,
    joints: [Vec3; 4],
    stance: Vec3,
    radii: [f32; 3],
    is_fore: bool,
    sculpture: &mut Sculpture,
) {
    /// The upper leg lies flat against the body.
    const THIGH_WIDTH: f32 = 0.64;
    const SHANK_WIDTH: f32 = 0.8;
    /// Against the leg's radius: a cannon bone's waist, and a foot with how far its toe is ahead.
    const CANNON: f32 = 0.85;
    const FOOT: f32 = 1.12;
    const TOE_AHEAD: f32 = 1.1;

    let radius = animal.legs.thickness / 2.0;
    let [hip, knee, heel, foot] = joints;
    let [thigh, shank, cannon, toe] = sculpture.rig.add_leg(joints, stance, is_fore);
    // A slender shank has its muscle near the top, and a pillar is round all the way.
    let calf = knee.lerp(heel, 0.55);
    let roundness = heaviness(animal);
    let calf_radius = mix(radii[2], radii[1], mix(0.22, 0.45, roundness));
    // A pillar's foot is half under the ground, which makes it flat.
    let toe_tip = (foot + Vec3::X * radius * TOE_AHEAD * (1.0 - 0.9 * roundness))
        .with_y(foot.y - stance.y + radius * mix(0.9, 0.15, roundness));
    let knobbly = 1.0 - roundness;
    let lumps = [
        Lump::new(thigh, [hip, knee], [radii[0], radii[1]])
            .wide(mix(THIGH_WIDTH, 0.85, roundness))
            .melting(radii[0] * 0.3),
        Lump::new(shank, [knee, calf], [radii[1], calf_radius])
            .wide(mix(SHANK_WIDTH, 1.0, roundness))
            .melting(radius / 4.0 * knobbly),
        Lump::new(shank, [calf, heel], [calf_radius, radii[2]]).wide(mix(
            SHANK_WIDTH.sqrt(),
            1.0,
            roundness,
        )),
        Lump::new(
            cannon,
            [heel, foot],
            [radius * mix(CANNON, 1.0, roundness); 2],
        )
        .melting(radius * 0.6 * knobbly),
        Lump::new(toe, [foot, toe_tip], [radius, radius * FOOT]).melting(radius / 4.0 * knobbly),
    ];
    sculpture.add_limb(lumps, if is_fore { 1.0 } else { -1.0 });
}
