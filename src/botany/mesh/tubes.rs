//! Stems as closed tubes, and the spines on them. A side stem starts inside its parent, so a joint
//! cannot show a gap.

use super::{BARK_REPEATS, Mesher, Part, Tissue};
use crate::botany::paint::Region;
use crate::botany::skeleton::{Axis, Node};
use crate::curve::{mix, smoothstep};
use glam::{Vec2, Vec3};
use libm::{powf, sinf};
use std::f32::consts::{PI, TAU};

/// About the most vertices of wood in each level. A plant with more is meshed more coarsely.
const VERTEX_BUDGET: [usize; super::LEVELS] = [60_000, 9000, 2500];
const SPINE_BUDGET: f32 = 4000.0;
const MAX_SIDES: usize = 96;

#[derive(Clone, Copy)]
struct Ring {
    at: Vec3,
    radius: f32,
    along: f32,
}

impl Mesher<'_> {
    pub(super) fn stems(&mut self, level: usize) {
        let circles: Vec<std::cell::OnceCell<Vec<Vec2>>> =
            vec![std::cell::OnceCell::new(); MAX_SIDES + 1];
        let start = (self.vertices.len(), self.indices.len());
        let mut tolerance = self.tolerance(level);
        let mut rings = Vec::new();
        for attempt in 0.. {
            let over = |mesher: &Self| mesher.vertices.len() - start.0 > VERTEX_BUDGET[level];
            for axis in &self.skeleton.axes {
                // Stems too thin to see are left out, though never those that bear single leaves up close.
                let seen = axis.radius * 2.0 > tolerance * if level == 0 { 0.12 } else { 0.42 };
                if (seen || axis.order == 0 && axis.dice.unit(0) < 1.0 / (attempt + 1) as f32)
                    && !over(self)
                {
                    self.rings(axis, tolerance, &mut rings);
                    let sides = self.sides(axis, tolerance);
                    let circle = circles[sides].get_or_init(|| {
                        (0..=sides)
                            .map(|side| {
                                Vec2::from_angle(TAU * (side % sides) as f32 / sides as f32)
                            })
                            .collect()
                    });
                    self.tube(axis, &rings, circle);
                }
            }
            // The last attempt keeps what fitted, which is the lower orders.
            if !over(self) || attempt == 3 {
                break;
            }
            self.vertices.truncate(start.0);
            self.indices.truncate(start.1);
            tolerance *= 2.0;
        }
    }

    fn sides(&self, axis: &Axis, tolerance: f32) -> usize {
        let bole = &self.species.bole;
        let radius = axis.radius * self.skeleton.nodes_of(axis)[0].slimming;
        let round = ((PI * (radius / tolerance).sqrt()) as usize).clamp(3, 20);
        let footed = axis.order == 0 && self.skeleton.nodes_of(axis)[0].along == 0.0;
        let lobing = radius * (bole.lobe_depth + if footed { bole.buttress } else { 0.0 });
        if bole.ribs > 0 && radius * bole.rib_depth > tolerance * 0.4 {
            bole.ribs.max(2) as usize * 2
        } else if axis.order == 0 && lobing > tolerance * 1.2 && bole.lobes > 0 {
            (bole.lobes as usize * if lobing > tolerance * 12.0 { 6 } else { 4 }).max(round)
        } else {
            round
        }
    }

    /// The rings that keep the stem's path and outline within `tolerance`.
    fn rings(&self, axis: &Axis, tolerance: f32, rings: &mut Vec<Ring>) {
        let (species, nodes) = (self.species, self.skeleton.nodes_of(axis));
        let taper = species.stems[axis.order].taper;
        let ring = |node: &Node| Ring {
            at: node.at,
            radius: axis.radius_at(species, node),
            along: node.along,
        };
        rings.clear();
        if axis.radius < tolerance * 1.5 && taper <= 1.0 {
            rings.extend(nodes.iter().map(ring));
        } else {
            // Stout stems get rounded bends, and more rings where the outline changes fast.
            let pieces = if taper > 2.0 { 12 } else { 3 };
            let mut places: Vec<f32> = nodes
                .windows(2)
                .flat_map(|pair| {
                    (0..pieces).map(|i| mix(pair[0].along, pair[1].along, i as f32 / pieces as f32))
                })
                .collect();
            if axis.order == 0 {
                places.extend([0.004, 0.01, 0.02, 0.04, 0.07]);
                places.extend([0.1, 0.25, 0.5].map(|share| share * species.bole.buttress_height));
            }
            if taper > 1.0 {
                places.extend(
                    [0.05, 0.2, 0.5, 1.0].map(|share| 1.0 - share * axis.radius / axis.length),
                );
            }
            let (first, last) = (nodes[0].along, nodes[nodes.len() - 1].along);
            places.retain(|along| (first..last).contains(along));
            places.push(last);
            places.sort_by(f32::total_cmp);
            let blur = (last - first) / nodes.len() as f32 * 0.35;
            rings.extend(places.iter().map(|&along| {
                let blur = blur.min(along - first).min(last - along) * 0.6;
                let [before, here, after] =
                    [-blur, 0.0, blur].map(|step| self.skeleton.node_at(axis, along + step));
                Ring {
                    at: (before.at + here.at * 2.0 + after.at) / 4.0,
                    ..ring(&here)
                }
            }));
        }
        let mut kept = 1;
        for index in 1..rings.len() {
            let (before, here) = (rings[kept - 1], rings[index]);
            let needed = rings.get(index + 1).is_none_or(|after| {
                let t = (here.along - before.along) / (after.along - before.along).max(1e-6);
                let outline = |ring: &Ring| ring.radius * (1.0 + self.buttress(axis, ring.along));
                let swelling = (outline(&here) - mix(outline(&before), outline(after), t)).abs();
                here.at.distance(before.at.lerp(after.at, t)) + swelling * 2.0 > tolerance * 0.8
            });
            if needed {
                rings[kept] = here;
                kept += 1;
            }
        }
        rings.truncate(kept);
        if nodes[0].along > 0.0 {
            // A fork starts a little way down inside the stem that it leaves.
            rings[0].radius *= 0.9;
            rings[0].at = rings[0].at - nodes[0].frame * Vec3::Y * rings[0].radius * 0.5;
        } else if axis.order == 0 && (nodes[0].frame * Vec3::Y).y > 0.3 {
            // The foot runs on into the ground, for slopes.
            let foot = Ring {
                at: rings[0].at - Vec3::Y * rings[0].radius.max(self.size * 0.012) * 1.2,
                radius: rings[0].radius * 1.15,
                along: -0.01,
            };
            rings.insert(0, foot);
        } else if axis.order > 0 && taper <= 1.0 {
            // The collar.
            rings[0].radius *= 1.1;
        }
    }

    fn buttress(&self, axis: &Axis, along: f32) -> f32 {
        let bole = &self.species.bole;
        let height = (1.0 - along.max(0.0) / bole.buttress_height).max(0.0);
        if axis.has_foot && bole.lobes > 0 {
            bole.buttress * height * height * height * self.skeleton.growth
        } else {
            0.0
        }
    }

    /// How far lobes, buttresses and ribs move the surface at `turn` (0 to 1) around the stem.
    fn relief(&self, axis: &Axis, along: f32, turn: f32, sides: usize) -> f32 {
        let bole = &self.species.bole;
        let mut relief = 1.0;
        if bole.ribs > 0 && sides == bole.ribs.max(2) as usize * 2 {
            relief -= bole.rib_depth * ((turn * sides as f32).round() % 2.0);
        }
        if axis.order == 0 && bole.lobes > 0 && sides >= bole.lobes as usize * 2 {
            let lobes = turn.rem_euclid(1.0) * bole.lobes as f32;
            let wave = sinf(TAU * (lobes + 0.25));
            let strength = mix(
                0.55,
                1.2,
                axis.dice
                    .unit(30 + u64::from(lobes.round() as u32 % bole.lobes)),
            );
            relief += bole.lobe_depth * wave
                + self.buttress(axis, along) * strength * powf(wave * 0.5 + 0.5, 2.5);
        }
        relief
    }

    fn tube(&mut self, axis: &Axis, rings: &[Ring], circle: &[Vec2]) {
        let (bark, sides) = (&self.species.bark, circle.len() - 1);
        let girth = TAU * axis.radius;
        let repeats = (girth * 0.8 / bark.scale).round().clamp(1.0, 32.0);
        let tile = (girth / repeats)
            .clamp(bark.scale * 0.6, bark.scale)
            .max(axis.length / (BARK_REPEATS - 4.0));
        let shaped = sides > 3 && (axis.order == 0 || self.species.bole.ribs > 0);
        let shift = 1.5 + axis.dice.unit(31);
        let mut across = self.skeleton.nodes_of(axis)[0].frame * Vec3::X;
        let mut ends = [(Vec3::ZERO, Vec3::Y, None); 2];
        let first = self.next_vertex();
        for (index, ring) in rings.iter().enumerate() {
            let (before, after) = (
                rings[index.saturating_sub(1)],
                rings[(index + 1).min(rings.len() - 1)],
            );
            let heading = ((after.at - ring.at).normalize_or_zero()
                + (ring.at - before.at).normalize_or_zero())
            .normalize_or(Vec3::Y);
            across = across
                .reject_from_normalized(heading)
                .try_normalize()
                .unwrap_or_else(|| heading.any_orthonormal_vector());
            let other = heading.cross(across);
            let slope = (before.radius - after.radius) / before.at.distance(after.at).max(1e-6);
            let tissue = Tissue {
                part: if axis.dead {
                    Part::DeadWood
                } else {
                    Part::Bark
                },
                roll: 0.0,
                sky: self.shade.at(ring.at).0,
                reach: axis.reach_at(ring.along),
                phase: axis.phase,
                tip: smoothstep(
                    bark.young_radius * 1.6 + 1e-6,
                    bark.young_radius * 0.6,
                    ring.radius,
                ),
            };
            let v = (ring.along * axis.length / tile + shift) / BARK_REPEATS;
            let step = 1.0 / sides as f32;
            let reliefs: Vec<f32> = if shaped {
                (0..sides)
                    .map(|side| self.relief(axis, ring.along, side as f32 * step, sides))
                    .collect()
            } else {
                Vec::new()
            };
            for (side, point) in circle.iter().enumerate() {
                let out = across * point.x + other * point.y;
                let (mut at, mut normal, mut tissue) =
                    (ring.at + out * ring.radius, out + heading * slope, tissue);
                if shaped {
                    let [left, here, right] =
                        [sides - 1, 0, 1].map(|offset| reliefs[(side + offset) % sides]);
                    at = ring.at + out * ring.radius * here;
                    normal -=
                        heading.cross(out) * (right - left) / (2.0 * TAU * step * here.max(0.2));
                    tissue.sky *= 1.0 - ((left + right) / 2.0 - here).clamp(0.0, 0.2) * 3.0;
                }
                let splinter =
                    || heading * ring.radius * 2.0 * axis.dice.unit(40 + (side % sides) as u64);
                if index + 1 == rings.len() && axis.broken_at < 1.0 {
                    at += splinter();
                } else if index == 0 && axis.order == 0 && !axis.has_foot {
                    at -= splinter() * 0.6;
                }
                self.vertex(
                    tissue,
                    at,
                    normal,
                    Vec2::new(side as f32 * step * repeats / BARK_REPEATS, v),
                );
            }
            ends[index.min(1)] = (ring.at, heading, Some((tissue, v, ring.radius)));
        }
        self.weave(rings.len() as u32, sides as u32 + 1);
        // Caps. A side stem's base is inside its parent, and a stem that tapers to nothing needs none.
        let last = self.next_vertex() - sides as u32 - 1;
        for (end, (at, heading, cap)) in ends.into_iter().enumerate() {
            let Some((tissue, v, radius)) =
                cap.filter(|cap| cap.2 > 1e-6 && (end == 1 || axis.order == 0))
            else {
                continue;
            };
            let (middle, outward) = (
                self.next_vertex(),
                if end == 0 { -heading } else { heading },
            );
            self.vertex(
                tissue,
                at + outward * radius * 0.3,
                outward,
                Vec2::new(0.5 * repeats, v * BARK_REPEATS + 0.5) / BARK_REPEATS,
            );
            for side in 0..sides as u32 {
                self.indices.extend(if end == 0 {
                    [first + side + 1, first + side, middle]
                } else {
                    [last + side, last + side + 1, middle]
                });
            }
        }
    }

    pub(super) fn spines(&mut self) {
        let (spines, ribs) = (&self.species.spines, self.species.bole.ribs);
        let living = || self.skeleton.axes.iter().filter(|axis| !axis.dead);
        let wanted = spines.density * living().map(|axis| axis.length).sum::<f32>();
        let density = spines.density * (SPINE_BUDGET / wanted.max(1.0)).min(1.0);
        let length = spines.length.min(self.size * 0.15);
        for axis in living().filter(|_| density > 0.0) {
            let level = self.skeleton.nodes_of(axis)[0];
            for index in 0..(density * axis.length + axis.dice.unit(50)) as u64 {
                let dice = axis.dice.key(800).key(index);
                let node = self
                    .skeleton
                    .node_at(axis, mix(level.along, 1.0, dice.unit(0)));
                let turn = if ribs > 0 {
                    (dice.unit(1) * ribs as f32).floor() / ribs as f32
                } else {
                    dice.unit(1)
                };
                let out = node.frame * glam::Quat::from_rotation_y(turn * TAU) * Vec3::X;
                let base = node.at + out * axis.radius_at(self.species, &node) * 0.95;
                let heading = (out + dice.offset(2) * 0.7).normalize_or(out);
                let side = heading.cross(dice.offset(3)).normalize_or_zero() * length * 0.06;
                let tissue = Tissue {
                    part: Part::Spine,
                    roll: 0.0,
                    sky: 1.0,
                    reach: axis.reach_at(node.along),
                    phase: axis.phase,
                    tip: 0.0,
                };
                let first = self.next_vertex();
                for at in [base - side, base + side, base + heading * length] {
                    self.vertex(tissue, at, out, Region::SPINE.uv(0.5, 0.5));
                }
                self.indices.extend(first..first + 3);
            }
        }
    }
}
