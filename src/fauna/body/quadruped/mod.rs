//! The body plan of mammals, from a squirrel to an elephant.

mod face;
mod leg;
mod tail;

use super::lump::Lump;
use super::marks::Mark;
use super::neck::NeckLine;
use super::rig::{CHEST, HIPS};
use super::sculpture::{Axes, SIDES, Sculpture};
use crate::curve::mix;
use crate::fauna::animal::{Animal, Foot};
use face::add_head;
use glam::{Quat, Vec3, vec3};
use leg::{add_leg, foot_height, heaviness};
use tail::add_tail;

/// The two ends of the trunk.
struct Trunk {
    chest: Vec3,
    chest_radius: f32,
    hips: Vec3,
    hip_radius: f32,
    width: f32,
}

pub fn shape(animal: &Animal, sculpture: &mut Sculpture) {
    /// Where the neck leaves the chest, and how thick it is there, in the chest's radii.
    const NECK_ROOT: Vec3 = vec3(0.4, 0.2, 0.0);
    const NECK_ROOT_RADIUS: f32 = 0.68;
    const NECK_WIDTH: f32 = 0.82;
    /// How far the body tips forward for the mouth to reach the ground.
    const MOST_TIP: f32 = 0.09;

    let trunk = Trunk::of(animal);
    trunk.sculpt(animal, sculpture);
    for side in SIDES {
        trunk.add_foreleg(animal, side, sculpture);
        trunk.add_hind_leg(animal, side, sculpture);
    }
    let tail_tip = add_tail(&animal.tail, trunk.hips, trunk.hip_radius, sculpture);
    let root = trunk.chest + NECK_ROOT * trunk.chest_radius;
    let neck = NeckLine::new(animal, root, trunk.chest_radius * NECK_ROOT_RADIUS);
    neck.sculpt(animal, NECK_WIDTH, sculpture);
    trunk.paint(animal, tail_tip, sculpture);
    neck.paint(animal, sculpture);
    add_head(animal, neck.at(1.0), sculpture);
    sculpture.rig.find_stoop(
        animal.neck.angle.to_radians(),
        -animal.head.droop.to_radians(),
        MOST_TIP,
    );
}

impl Trunk {
    fn of(animal: &Animal) -> Self {
        /// However deep the trunk is, its ends are this far from its middle.
        const LEAST_REACH: f32 = 0.12;
        /// How much of the difference in depth is taken from the belly, and not from the back.
        const TUCK: f32 = 0.75;
        const LEAST_CLEARANCE: f32 = 0.06;

        let body = &animal.body;
        let chest_radius = body.depth / 2.0;
        let hip_radius = chest_radius * body.rear;
        let chest = vec3(
            (0.5 - chest_radius).max(LEAST_REACH),
            animal.legs.length + chest_radius,
            0.0,
        );
        let hips_x = (hip_radius - 0.5).min(-LEAST_REACH);
        let hips_y = chest.y + (chest_radius - hip_radius) * TUCK
            - body.slope.to_radians().tan() * (chest.x - hips_x);
        Self {
            chest,
            chest_radius,
            hips: vec3(hips_x, hips_y.max(hip_radius + LEAST_CLEARANCE), 0.0),
            hip_radius,
            width: body.width,
        }
    }

    fn sculpt(&self, animal: &Animal, sculpture: &mut Sculpture) {
        const HUMP_RADIUS: f32 = 0.62;

        let body = &animal.body;
        let usual = self.chest_radius.midpoint(self.hip_radius);
        let radius = usual * body.belly;
        // The back stays nearly level, and the belly hangs or is tucked up.
        let middle = self.chest.midpoint(self.hips) + Vec3::Y * (usual * 0.97 - radius);
        sculpture.rig.middle = middle;
        sculpture.rig.clearance = middle.y - radius;
        sculpture.lumps.extend([
            Lump::new(CHEST, [self.chest, middle], [self.chest_radius, radius]).wide(self.width),
            Lump::new(HIPS, [middle, self.hips], [radius, self.hip_radius])
                .wide(self.width)
                .melting(radius / 8.0),
        ]);
        if body.hump > 0.0 {
            let radius = self.chest_radius * HUMP_RADIUS;
            let top = self.chest_radius + body.hump * body.depth / 2.0;
            let middle = self.chest.lerp(self.hips, body.hump_place) + Vec3::Y * (top - radius);
            let bone = if body.hump_place <= 0.5 { CHEST } else { HIPS };
            sculpture.lumps.push(
                Lump::ball(bone, middle, radius)
                    .wide(self.width)
                    .melting(radius * 1.3),
            );
        }
    }

    fn add_foreleg(&self, animal: &Animal, side: Vec3, sculpture: &mut Sculpture) {
        /// From the middle of the chest, in its radii.
        const SHOULDER: Vec3 = vec3(0.3, 0.1, 0.56);
        const ELBOW: Vec3 = vec3(-0.02, -0.8, 0.58);
        const FOOT_AHEAD: f32 = 0.14;
        const SHOULDER_RADIUS: f32 = 0.5;
        /// The wrist's height against the elbow's: in a leg with a hoof, and in one with a paw.
        const WRIST_HEIGHTS: [f32; 2] = [0.55, 0.33];

        let radius = animal.legs.thickness / 2.0;
        let place =
            |local: Vec3| self.chest + local * vec3(1.0, 1.0, self.width) * self.chest_radius;
        let elbow = place(ELBOW);
        let foot = vec3(
            self.chest.x + FOOT_AHEAD * self.chest_radius,
            foot_height(animal),
            elbow.z * 0.85,
        );
        let wrist = foot.lerp(
            elbow.with_x(foot.x),
            WRIST_HEIGHTS[usize::from(animal.legs.foot != Foot::Hoof)],
        );
        let upper = (self.chest_radius * SHOULDER_RADIUS).max(radius * 1.3);
        let radii = [upper, (radius * 1.25).max(upper * 0.55), radius * 1.05];
        add_leg(
            animal,
            [place(SHOULDER), elbow, wrist, foot].map(|joint| joint * side),
            foot * side,
            radii,
            true,
            sculpture,
        );
    }

    fn add_hind_leg(&self, animal: &Animal, side: Vec3, sculpture: &mut Sculpture) {
        /// From the middle of the hips, in their radii: standing tall, and crouched.
        const HIP: Vec3 = vec3(-0.12, 0.08, 0.52);
        const KNEES: [Vec3; 2] = [vec3(0.16, -1.0, 0.62), vec3(0.75, -0.5, 0.85)];
        const HEELS_AHEAD: [f32; 2] = [-0.66, -0.5];
        const FEET_AHEAD: [f32; 2] = [-0.55, 0.75];
        /// The heel's height against the knee's: in a leg with a hoof, and in one with a paw.
        const HEEL_HEIGHTS: [f32; 2] = [0.6, 0.45];
        /// Pillars are nearly straight.
        const PILLAR_ZIGZAG: f32 = 0.15;
        /// A crouched leg is sculpted with its shank and its foot turned open by these angles, so
        /// that they do not melt together. It folds up to stand.
        const OPENING: [f32; 2] = [0.5, -0.95];
        const THIGH_RADIUS: f32 = 0.8;

        let legs = &animal.legs;
        let radius = legs.thickness / 2.0;
        let zigzag = mix(1.0, PILLAR_ZIGZAG, heaviness(animal));
        let ahead = |[tall, crouched]: [f32; 2]| {
            self.hips.x + mix(tall, crouched, legs.crouch) * self.hip_radius * zigzag
        };
        let place =
            |local: Vec3| self.hips + local * vec3(zigzag, 1.0, self.width) * self.hip_radius;
        let knee = place(KNEES[0].lerp(KNEES[1], legs.crouch));
        let foot = vec3(ahead(FEET_AHEAD), foot_height(animal), knee.z * 0.9);
        let tall_heel = mix(
            foot.y,
            knee.y,
            HEEL_HEIGHTS[usize::from(legs.foot != Foot::Hoof)],
        );
        let heel = vec3(
            ahead(HEELS_AHEAD),
            mix(tall_heel, foot.y * 1.3, legs.crouch),
            foot.z,
        );
        let thigh = (self.hip_radius * THIGH_RADIUS * legs.haunch).max(radius * 1.3);
        let radii = [
            thigh,
            (radius * 1.25).max(thigh * mix(0.6, 0.62, legs.crouch)),
            radius * 1.1,
        ];
        let opened = |from: Vec3, to: Vec3, angle: f32| {
            Quat::from_rotation_z(angle * legs.crouch) * (to - from)
        };
        let open_heel = knee + opened(knee, heel, OPENING[0]);
        let open_foot = open_heel + opened(heel, foot, OPENING[1]);
        add_leg(
            animal,
            [place(HIP), knee, open_heel, open_foot].map(|joint| joint * side),
            foot * side,
            radii,
            false,
            sculpture,
        );
    }

    fn paint(&self, animal: &Animal, tail_tip: Vec3, sculpture: &mut Sculpture) {
        const RUMP: Vec3 = vec3(-1.0, -0.05, 0.0);
        const RUMP_RADII: Vec3 = vec3(0.7, 1.0, 1.1);
        const SOCKS_REACH: f32 = 1.2;
        const HOOF_HEIGHT: f32 = 0.95;

        let (coat, legs) = (&animal.coat, &animal.legs);
        let slope = (self.chest - self.hips).truncate().to_angle();
        let radius = self.chest_radius.midpoint(self.hip_radius);
        let axes = Axes::new(self.chest.midpoint(self.hips), slope);
        sculpture.paint_trunk(coat, axes, vec3(0.5, radius, radius * self.width));
        let up_to = |height: f32, colour| {
            Mark::new(Vec3::ZERO, vec3(SOCKS_REACH, height, SOCKS_REACH), colour)
        };
        sculpture.paint(
            coat.socks,
            up_to(coat.socks * legs.length * SOCKS_REACH, coat.socks_colour).soft(0.5),
        );
        if legs.foot == Foot::Hoof {
            sculpture
                .marks
                .push(up_to(legs.thickness * HOOF_HEIGHT * SOCKS_REACH, legs.colour).soft(0.05));
        }
        let rump = Mark::new(
            self.hips + RUMP * self.hip_radius,
            RUMP_RADII * self.hip_radius * coat.rump,
            coat.rump_colour,
        );
        sculpture.paint(coat.rump, rump.soft(0.3));
        let tail = &animal.tail;
        let thickness = tail.thickness * tail.bush.max(1.0);
        let reach = coat.tail * tail_tip.distance(sculpture.rig.tail[0]) + thickness / 4.0;
        let mark = Mark::new(
            tail_tip,
            vec3(reach, reach.min(thickness * 2.0), thickness * 0.8),
            coat.tail_colour,
        );
        sculpture.paint(coat.tail, mark.along(tail_tip - sculpture.rig.tail[0]));
    }
}
