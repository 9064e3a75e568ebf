//! The body plan of mammals, from a squirrel to an elephant.

use super::head::Skull;
use super::horns::{add_horns, add_tusks};
use super::lump::Lump;
use super::marks::Mark;
use super::neck::NeckLine;
use super::rig::{CHEST, HEAD, HIPS, SNOUT, TAIL};
use super::sculpture::{Axes, SIDES, Sculpture, raised};
use crate::botany::skeleton::GOLDEN_ANGLE;
use crate::curve::{mix, smoothstep};
use crate::fauna::animal::{Animal, Foot, Tail};
use glam::{Quat, Vec3, vec3};
use std::f32::consts::PI;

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
    let tail_tip = trunk.add_tail(&animal.tail, sculpture);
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

    /// Returns its tip.
    fn add_tail(&self, tail: &Tail, sculpture: &mut Sculpture) -> Vec3 {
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
            tail.thickness / 2.0
                * mix(1.0, tail.bush, bushiness)
                * mix(1.0, TIP_THICKNESS, past * past)
        };
        let mut point = self.hips + ROOT * self.hip_radius;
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

/// From 0 for legs that are slender or folded to 1 for an elephant's pillars.
fn heaviness(animal: &Animal) -> f32 {
    /// A leg's thickness against its length.
    const STOUTNESS: [f32; 2] = [0.15, 0.36];

    let legs = &animal.legs;
    smoothstep(STOUTNESS[0], STOUTNESS[1], legs.thickness / legs.length) * (1.0 - legs.crouch)
}

/// Of the joint above a foot.
fn foot_height(animal: &Animal) -> f32 {
    let thicknesses = if animal.legs.foot == Foot::Hoof {
        1.6
    } else {
        0.55
    };
    (animal.legs.thickness * thicknesses).min(animal.legs.length / 2.0)
}

/// `radii` are those at the first three joints.
fn add_leg(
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

fn add_head(animal: &Animal, middle: Vec3, sculpture: &mut Sculpture) {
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
