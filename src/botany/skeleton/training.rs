//! Cuts and bends the stems of a plant that has been shaped by hand. All else stays as it grew.

use super::axis::{Axis, Joint, Node, Skeleton};
use crate::botany::shaping::{Bend, Place, Shaping, StemName};
use glam::{Quat, Vec3};

/// Past where a stem or a fork begins, against its length. A cut leaves this much.
const SHORTEST_STUB: f32 = 0.01;

/// Against its height before, how low a joint can be bent.
const LOWEST: f32 = 0.03;

pub(super) fn apply(skeleton: &mut Skeleton, shaping: &Shaping) {
    shaping.all_bends().for_each(|one| bend(skeleton, one));
    shaping.all_cuts().for_each(|place| cut(skeleton, place));
}

/// A plant of another age may not have it.
fn find(skeleton: &Skeleton, stem: StemName) -> Option<usize> {
    (skeleton.axes.iter()).position(|axis| StemName::of(axis.dice) == stem)
}

/// A rigid move.
#[derive(Clone, Copy)]
struct Move {
    from: Vec3,
    to: Vec3,
    turn: Quat,
}

impl Move {
    fn of(self, node: &Node) -> Node {
        let at = self.to + self.turn * (node.at - self.from);
        Node {
            // What would go into the ground lies along it.
            at: at.with_y(at.y.max(node.at.y * LOWEST)),
            frame: self.turn * node.frame,
            tangent: self.turn * node.tangent,
            ..*node
        }
    }
}

/// The stem curves from its base to where it is held, and carries all that it bears along.
fn bend(skeleton: &mut Skeleton, Bend { held, turn_deg }: Bend) {
    /// How far it is turned at its base. It is turned as much more than the whole where it is held.
    const AT_THE_BASE: f32 = 0.65;

    let Some(bent) = find(skeleton, held.stem) else {
        return;
    };
    let axis = skeleton.axes[bent].clone();
    let start = skeleton.first_node(&axis).along;
    let turn_at = |along: f32| {
        let way = ((along - start) / (held.along - start).max(SHORTEST_STUB)).clamp(0.0, 1.0);
        let share = crate::curve::mix(AT_THE_BASE, 2.0 - AT_THE_BASE, way);
        Quat::from_scaled_axis(turn_deg.map(f32::to_radians) * share)
    };
    let straight = Skeleton {
        nodes: skeleton.nodes.clone(),
        axes: Vec::new(),
        ..*skeleton
    };
    let mut last = *straight.first_node(&axis);
    let mut to = last.at;
    for node in &mut skeleton.nodes[axis.nodes.clone()] {
        to += turn_at(last.along.midpoint(node.along)) * (node.at - last.at);
        last = *node;
        *node = Move {
            from: node.at,
            to,
            turn: turn_at(node.along),
        }
        .of(node);
    }

    let mut moves: Vec<Option<Move>> = vec![None; skeleton.axes.len()];
    for index in bent + 1..skeleton.axes.len() {
        let Axis { parent, nodes, .. } = skeleton.axes[index].clone();
        moves[index] = parent.and_then(|joint| match joint.axis == bent {
            true => Some(Move {
                from: straight.node_at(&axis, joint.along).at,
                to: skeleton.node_at(&axis, joint.along).at,
                turn: turn_at(joint.along),
            }),
            false => moves[joint.axis],
        });
        if let Some(own) = moves[index] {
            skeleton.nodes[nodes]
                .iter_mut()
                .for_each(|node| *node = own.of(node));
        }
    }
}

/// Takes off the stem beyond a place, and all that this bore.
fn cut(skeleton: &mut Skeleton, place: Place) {
    let Some(pruned) = find(skeleton, place.stem) else {
        return;
    };
    let axis = &skeleton.axes[pruned];
    let along = place
        .along
        .max(skeleton.first_node(axis).along + SHORTEST_STUB);
    if along >= axis.broken_at {
        return;
    }
    let end = skeleton.node_at(axis, along);
    let (axes, nodes) = (
        std::mem::take(&mut skeleton.axes),
        std::mem::take(&mut skeleton.nodes),
    );
    let mut new_numbers: Vec<Option<usize>> = vec![None; axes.len()];
    for (index, mut axis) in axes.into_iter().enumerate() {
        if let Some(joint) = axis.parent {
            let is_beyond = joint.axis == pruned && joint.along >= along;
            let Some(parent) = new_numbers[joint.axis].filter(|_| !is_beyond) else {
                continue;
            };
            axis.parent = Some(Joint {
                axis: parent,
                ..joint
            });
        }
        let first = skeleton.nodes.len();
        let own = nodes[axis.nodes].iter();
        if index == pruned {
            skeleton
                .nodes
                .extend(own.filter(|node| node.along < along).chain([&end]));
            axis.broken_at = along;
        } else {
            skeleton.nodes.extend(own);
        }
        axis.nodes = first..skeleton.nodes.len();
        new_numbers[index] = Some(skeleton.axes.len());
        skeleton.axes.push(axis);
    }
}
