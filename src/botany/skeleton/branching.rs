//! Where side stems stand on their parents, and how they start out.

use super::{Axis, Bud, GOLDEN_ANGLE, Grower, Node, levelled};
use crate::botany::life::Stage;
use crate::botany::profile::shape_ratio;
use crate::botany::species::{Arrangement, Branching, ForkSides, Shape};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::{Quat, Vec3, Vec3Swizzles};
use libm::{log2f, powf};
use std::f32::consts::{PI, TAU};

impl Grower<'_> {
    /// The buds of `order` on the axes from `first` on, thinned evenly to `allowance`.
    pub(super) fn side_buds(&mut self, first: usize, order: usize, allowance: usize) -> Vec<Bud> {
        let branching = &self.species.branching[order - 1];
        let parents = first..self.skeleton.axes.len();
        let wanted: f32 = self.skeleton.axes[parents.clone()]
            .iter()
            .map(|axis| {
                let nodes = self.skeleton.nodes_of(axis).windows(2);
                let covered: f32 = nodes
                    .map(|pair| (pair[1].along - pair[0].along) * pair[1].share)
                    .sum();
                branching.count as f32 * axis.vigour * covered
            })
            .sum();
        let kept = (allowance as f32 * 0.9 / wanted.max(1.0)).min(1.0);
        let all_round = self.species.crown.fork_sides == ForkSides::All;
        let mut buds = Vec::new();
        for index in parents {
            let (parent, before) = (&self.skeleton.axes[index], buds.len());
            let seats = if order == 1 {
                self.limb_seats(parent)
            } else {
                shoot_seats(branching, parent, self.skeleton.growth)
            };
            let from = self.skeleton.nodes_of(parent)[0].along;
            let mut owed = parent.dice.unit(7);
            for seat in seats
                .iter()
                .filter(|seat| seat.along >= from && seat.along < parent.broken_at)
            {
                let node = self.skeleton.node_at(parent, seat.along);
                for member in 0..members(branching) {
                    // Forks draw lots for their seats, since every second or third seat may well face one way.
                    if all_round && seat.dice.key(u64::from(member)).unit(13) >= node.share {
                        continue;
                    }
                    owed += kept
                        * if order == 1 || all_round {
                            1.0
                        } else {
                            node.share
                        };
                    if owed >= 1.0 {
                        owed -= 1.0;
                        let bud = self.bud(parent, &node, seat, member);
                        buds.extend(bud.filter(|bud| {
                            order > 1 || all_round || self.faces_the_open(&node, bud)
                        }));
                    }
                }
            }
            self.skeleton.axes[index].has_children = buds.len() > before;
        }
        self.skeleton.thinned |= kept < 1.0 || buds.len() > allowance;
        buds.truncate(allowance);
        buds
    }

    /// The forks of a trunk share its limbs out: each keeps those on its own outer side.
    fn faces_the_open(&self, node: &Node, bud: &Bud) -> bool {
        let outward = (node.frame * Vec3::Y + node.at / self.height).xz();
        let heading = (bud.start.frame * Vec3::Y)
            .reject_from_normalized(node.frame * Vec3::Y)
            .xz();
        node.share == 1.0
            || libm::atan2f(outward.perp_dot(heading), outward.dot(heading)).abs() < PI * node.share
    }

    /// The limbs alive now. Seats lie on a grid along the lifelong trunk, which is halved again and
    /// again for younger plants: the limbs on the finer seats are the ones that are crowded out.
    fn limb_seats(&self, trunk: &Axis) -> Vec<Seat> {
        let (branching, growth) = (&self.species.branching[0], self.skeleton.growth);
        let nodes = branching.count.div_ceil(members(branching));
        if nodes == 0 {
            return Vec::new();
        }
        let halvings = -log2f(growth) * 0.7 * self.species.crown.juvenile_limbs;
        let finest = halvings.ceil() as u32;
        let spacing = (1.0 - branching.start) / nodes as f32;
        let fine_spacing = spacing / (1 << finest) as f32;
        let origin = branching.start + spacing * 0.5;
        let seat_at = |along: f32| ((along * growth - origin) / fine_spacing).ceil() as i64;
        (seat_at(self.crown_base)..seat_at(1.0))
            .filter_map(|index| {
                let depth = finest.saturating_sub(index.trailing_zeros());
                let dice = trunk.dice.key(400).key((index << (16 - finest)) as u64);
                let crowded_out = depth == finest && dice.unit(0) < finest as f32 - halvings;
                let scatter = branching.scatter * 0.5 * dice.signed(1) * fine_spacing;
                let turns = index as f32 / (1 << finest) as f32;
                (!crowded_out).then(|| Seat {
                    along: ((origin + index as f32 * fine_spacing + scatter) / growth)
                        .clamp(0.01, 0.995),
                    turn: branching.turn.to_radians() * turns + depth as f32 * GOLDEN_ANGLE,
                    odd: index & 1 == 1,
                    dice,
                })
            })
            .collect()
    }

    fn bud(&self, parent: &Axis, node: &Node, seat: &Seat, member: u32) -> Option<Bud> {
        let (species, order) = (self.species, parent.order + 1);
        let (stem, branching) = (&species.stems[order], &species.branching[order - 1]);
        let dice = seat.dice.key(u64::from(member));
        let base = if order == 1 {
            self.crown_base
        } else {
            branching.start
        };
        let depth = ((1.0 - seat.along) / (1.0 - base).max(0.01)).clamp(0.0, 1.0);
        let (outline, vigour) = if order == 1 {
            // Young crowns are pointed, whatever shape they come to.
            let youth = smoothstep(0.7, 0.1, self.skeleton.growth) * 0.6;
            let ratio = |shape| shape_ratio(shape, &species.crown, depth);
            let outline = mix(
                ratio(species.crown.shape),
                ratio(Shape::Flame) * 0.8 + 0.15,
                youth,
            );
            let room = 1.0 - species.crown.forest_narrowing * self.individual.crowding;
            (
                outline * room * (1.0 + 0.2 * self.senescence),
                0.2 + 0.8 * outline * room,
            )
        } else {
            (
                1.0 - 0.6 * seat.along,
                (1.0 - 0.5 * seat.along) * parent.vigour.sqrt(),
            )
        };
        let length = parent.length
            * outline
            * (stem.length + stem.length_variation * dice.signed(0)).max(stem.length * 0.1);
        // A stem too young to have branched again leaves its shoots to the leaves.
        let youth_limit =
            species.about.height * 0.011 * (1.0 - self.skeleton.growth) * (order - 1) as f32;
        let lost = order == 1 && dice.unit(1) < 0.14 * self.senescence * self.senescence;
        if length < youth_limit.max(self.height * 1e-3) || (parent.dead && dice.unit(2) < 0.45) {
            return None;
        }
        let variation = match branching.angle_variation {
            along_parent if along_parent < 0.0 => {
                along_parent * (1.0 - 2.0 * (0.2 + 0.8 * depth)) + 5.0 * dice.signed(3)
            }
            random => random * dice.signed(3),
        };
        let wobble = branching.turn_variation.to_radians() * dice.signed(4);
        let frame = match branching.arrangement {
            Arrangement::TwoRanked => {
                let tilt = (branching.turn.to_radians() + PI / 2.0).rem_euclid(PI) - PI / 2.0;
                let side = if seat.odd { 1.0 } else { -1.0 };
                levelled(node.frame) * Quat::from_rotation_y(side * (PI / 2.0 + tilt) + wobble)
            }
            _ => {
                // A fork twists the trunk's frame, which must not bunch the limbs up on one side.
                let untwisted = || {
                    Quat::from_rotation_arc(Vec3::Y, node.frame * Vec3::Y)
                        * Quat::from_rotation_y(parent.phase * TAU)
                };
                let frame = if order == 1 { untwisted() } else { node.frame };
                frame
                    * Quat::from_rotation_y(
                        seat.turn + wobble + TAU * member as f32 / members(branching) as f32,
                    )
            }
        };
        let dead = parent.dead || lost;
        let natural =
            parent.radius * powf(length / parent.length, species.crown.thinning) * branching.girth;
        let stub = if self.stage == Stage::Log { 0.3 } else { 1.0 };
        Some(Bud {
            axis: Axis {
                order,
                length,
                radius: natural
                    .min(parent.core_radius(species, node) * 0.9)
                    .max(length * 0.002),
                dice,
                reach: parent.reach_at(seat.along),
                phase: if order == 1 {
                    dice.unit(5)
                } else {
                    parent.phase
                },
                vigour,
                dead,
                broken_at: if dead {
                    mix(0.15, 0.8, dice.unit(6)) * stub
                } else {
                    1.0
                },
                has_children: false,
                has_foot: false,
                ..parent.clone()
            },
            start: Node {
                at: node.at,
                frame: frame * Quat::from_rotation_x((branching.angle + variation).to_radians()),
                along: 0.0,
                slimming: 1.0,
                share: 1.0,
            },
            grown: 1.0,
        })
    }
}

/// A node that bears one side stem, a pair or a whorl.
struct Seat {
    along: f32,
    turn: f32,
    odd: bool,
    dice: Dice,
}

fn members(branching: &Branching) -> u32 {
    match branching.arrangement {
        Arrangement::Spiral | Arrangement::TwoRanked => 1,
        Arrangement::Opposite => 2,
        Arrangement::Whorled => branching.whorl,
    }
}

fn shoot_seats(branching: &Branching, parent: &Axis, growth: f32) -> Vec<Seat> {
    let stems = branching.count as f32 * parent.vigour * powf(growth, 0.45);
    let nodes = (stems / members(branching) as f32 + parent.dice.unit(8)) as u64;
    (0..nodes)
        .map(|index| {
            let dice = parent.dice.key(400).key(index);
            let place =
                (index as f32 + 0.5 + branching.scatter * 0.5 * dice.signed(1)) / nodes as f32;
            let turn = branching.turn.to_radians() * index as f32 + parent.dice.unit(9) * TAU;
            Seat {
                along: mix(branching.start, 0.99, place),
                turn,
                odd: index & 1 == 1,
                dice,
            }
        })
        .collect()
}
