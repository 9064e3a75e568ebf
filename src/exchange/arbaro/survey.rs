//! How large Arbaro grows a plant. A sample of its stems is traced as bare lines, by Weber and Penn's rules as
//! Arbaro reads them, so the work is bounded whatever the file asks for.

use super::params::{Envelope, Level, Params, TINY};
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Quat, Vec3, Vec3Swizzles};
use libm::{acosf, sinf, tanf};
use std::f32::consts::{PI, TAU};

/// How many plants are averaged.
const PLANTS: u64 = 12;
/// About the most stems, and the most forks, that are traced on one level of one plant.
const STEM_SAMPLE: u32 = 1000;
const FORK_SAMPLE: usize = 3000;
/// The most leaves that are traced on one stem.
const LEAF_SAMPLE: f32 = 8.0;
/// A pruned stem loses its length in this many steps.
const PRUNING_STEPS: u32 = 15;
/// The most that our trunks have. Limbs should not be stretched to make up for more.
const MAX_FLARE: f32 = 5.0;

/// In metres.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub height: f32,
    /// The mean of the two sides of the bounding box.
    pub width: f32,
    /// How far it reaches below the ground.
    pub depth: f32,
}

/// The size of a middling plant.
pub fn size(params: &Params) -> Size {
    let mut mean = Size::default();
    for seed in 0..PLANTS {
        let luck = (2 * seed + 1) as f32 / PLANTS as f32 - 1.0;
        let bounds = trace(params, Dice(0).key(seed), luck);
        mean.height += bounds.high.y / PLANTS as f32;
        mean.width += (bounds.high - bounds.low).xz().element_sum() / 2.0 / PLANTS as f32;
        mean.depth -= bounds.low.y / PLANTS as f32;
    }
    mean
}

#[derive(Default)]
struct Bounds {
    low: Vec3,
    high: Vec3,
}

impl Bounds {
    fn take_in(&mut self, point: Vec3) {
        if point.is_finite() {
            self.low = self.low.min(point);
            self.high = self.high.max(point);
        }
    }
}

/// Where a stem or a leaf starts. Y runs along it, and a positive curve bends it toward Z.
struct Seat {
    at: Vec3,
    frame: Quat,
    /// How far along its parent it stands, from 0 to 1.
    along: f32,
    dice: Dice,
}

/// A stem that is yet to be traced.
struct Bud {
    seat: Seat,
    /// The length that its parent gives a full-sized side stem.
    full_length: f32,
    length: f32,
}

/// One straight segment of a stem or of a fork, as it lies on a stem of length 1 that starts at the origin.
#[derive(Clone, Copy)]
struct Piece {
    from: Vec3,
    to: Vec3,
    frame: Quat,
    index: u32,
    /// Its share of the side stems, which the forks divide among them.
    share: f32,
    /// The bend at each joint that takes back the angles of earlier forks, in degrees.
    recovery: f32,
    dice: Dice,
}

struct Shoot {
    seat: Seat,
    pieces: Vec<Piece>,
    /// The length after pruning.
    drawn_length: f32,
    /// The length that its side stems go by.
    length: f32,
    side_stems: f32,
}

/// The rules for the stems of one level.
struct Order<'a> {
    params: &'a Params,
    depth: usize,
    own: Level,
    next: Level,
    envelope: Envelope,
    attraction: f32,
    /// The roll for the length of a single trunk's limbs.
    luck: f32,
}

/// One roll sets the length of all the limbs on a trunk. For a single trunk it is `luck`, from -1 to 1, so that a few
/// plants can cover its range evenly.
fn trace(params: &Params, dice: Dice, luck: f32) -> Bounds {
    let mut bounds = Bounds::default();
    let mut buds = trunks(params, dice);
    let girth = params.get("ratio")
        * params.get("0scale")
        * (1.0 + params.get("flare").clamp(0.0, MAX_FLARE));
    for trunk in &buds {
        let corner = Vec3::new(1.0, 0.0, 1.0) * trunk.length * girth;
        bounds.take_in(trunk.seat.at + corner);
        bounds.take_in(trunk.seat.at - corner);
    }
    for depth in 0..params.levels() {
        let order = Order {
            params,
            depth,
            own: params.level(depth),
            next: params.level(depth + 1),
            envelope: params.envelope(),
            attraction: if depth > 1 {
                params.get("attractionup")
            } else {
                0.0
            },
            luck,
        };
        let forks_each = FORK_SAMPLE / buds.len().max(1);
        let shoots: Vec<Shoot> = buds
            .into_iter()
            .filter(|bud| bud.length > TINY)
            .map(|bud| order.grow(bud, forks_each))
            .collect();
        for shoot in &shoots {
            order.take_in_wood(shoot, &mut bounds);
        }
        if depth + 1 == params.levels() {
            for shoot in &shoots {
                order.take_in_leaves(shoot, &mut bounds);
            }
            break;
        }
        let wanted: f32 = shoots.iter().map(|shoot| shoot.side_stems).sum();
        let kept = (STEM_SAMPLE as f32 / wanted.max(1.0)).min(1.0);
        buds = shoots
            .iter()
            .flat_map(|shoot| order.buds(shoot, kept))
            .collect();
    }
    bounds
}

fn trunks(params: &Params, dice: Dice) -> Vec<Bud> {
    let level = params.level(0);
    let count = (level.branches as u32).clamp(1, STEM_SAMPLE);
    // A single trunk keeps its middle length, so that a few plants give a steady mean.
    let length_variation = if count == 1 {
        0.0
    } else {
        level.length_variation
    };
    let mut turn = 0.0;
    (0..count)
        .map(|index| {
            let dice = dice.key(u64::from(index));
            turn = next_turn(&level, turn, dice);
            let at =
                Quat::from_rotation_y(TAU * dice.unit(1)) * Vec3::Z * level.spacing * dice.unit(2);
            let frame = about_y(turn) * about_x(level.down + level.down_variation * dice.signed(3));
            let length = params.scale() * (level.length + length_variation * dice.signed(4));
            Bud {
                seat: Seat {
                    at,
                    frame,
                    along: 0.0,
                    dice,
                },
                full_length: length,
                length,
            }
        })
        .collect()
}

/// How far round its parent a stem stands from the lower side, given the stem before it.
fn next_turn(level: &Level, last: f32, dice: Dice) -> f32 {
    let turn = level.rotate + level.rotate_variation * dice.signed(0);
    if level.rotate >= 0.0 {
        (last + turn) % 360.0
    } else {
        (180.0 + turn).copysign(-last)
    }
}

fn about_x(degrees: f32) -> Quat {
    Quat::from_rotation_x(degrees.to_radians())
}

fn about_y(degrees: f32) -> Quat {
    Quat::from_rotation_y(degrees.to_radians())
}

/// The angle from upright, in radians.
fn declination(frame: Quat) -> f32 {
    acosf((frame * Vec3::Y).y.clamp(-1.0, 1.0))
}

impl Order<'_> {
    fn grow(&self, bud: Bud, most_forks: usize) -> Shoot {
        let pieces = self.path(&bud.seat, most_forks);
        let is_pruned = self.depth > 0 && self.params.is_pruned();
        let drawn_length = if is_pruned {
            self.pruned_length(&bud, &pieces)
        } else {
            bud.length
        };
        let length = mix(
            bud.length,
            drawn_length,
            self.params.get("pruneratio").clamp(0.0, 1.0),
        );
        let vigour = match self.depth {
            0 => 1.0,
            1 => 0.2 + 0.8 * length / bud.full_length,
            _ => 1.0 - 0.5 * bud.seat.along,
        };
        let side_stems = ((self.next.branches * vigour) as u32).min(STEM_SAMPLE) as f32;
        Shoot {
            seat: bud.seat,
            pieces,
            drawn_length,
            length,
            side_stems,
        }
    }

    /// The pieces of a stem and then of each of its forks.
    fn path(&self, seat: &Seat, most_forks: usize) -> Vec<Piece> {
        let segments = self.own.segments;
        let base_splits = if self.depth == 0 {
            self.params.get("0basesplits").floor()
        } else {
            0.0
        };
        let mut owed_splits = if self.depth == 0 {
            0.5
        } else {
            seat.dice.unit(5)
        };
        let mut forks_left = most_forks;
        let mut pieces = Vec::new();
        let mut waiting = vec![Piece {
            from: Vec3::ZERO,
            to: seat.frame * Vec3::Y / segments as f32,
            frame: seat.frame,
            index: 0,
            share: 1.0,
            recovery: 0.0,
            dice: seat.dice.key(100),
        }];
        while let Some(piece) = waiting.pop() {
            pieces.push(piece);
            if piece.index + 1 == segments {
                continue;
            }
            let at_base = piece.index == 0 && base_splits > 0.0;
            owed_splits += if at_base {
                base_splits
            } else {
                self.own.splits
            };
            let forks = (owed_splits as usize).min(forks_left);
            owed_splits = owed_splits.fract();
            forks_left -= forks;
            waiting.extend(
                (0..=forks)
                    .rev()
                    .map(|fork| self.advanced(self.forked(piece, fork, forks, at_base))),
            );
        }
        pieces
    }

    /// The end of `piece` as the start of one of its `forks`. Fork 0 is the stem itself.
    fn forked(&self, piece: Piece, fork: usize, forks: usize, at_base: bool) -> Piece {
        let dice = piece.dice.key(100 + fork as u64);
        if forks == 0 {
            return Piece { dice, ..piece };
        }
        let lean = declination(piece.frame).to_degrees();
        let opening = (self.own.split_angle + self.own.split_angle_variation * dice.signed(0)
            - lean)
            .max(0.0);
        let swing = if at_base {
            360.0 * fork as f32 / (forks + 1) as f32
                + self.own.split_angle_variation * dice.signed(1)
        } else {
            (20.0 + 0.75 * (30.0 + (lean - 90.0).abs()) * dice.unit(1) * dice.unit(1))
                .copysign(dice.signed(2))
        };
        Piece {
            // The stem itself does not open, but it bends back as if it had.
            frame: if fork == 0 {
                piece.frame
            } else {
                about_y(swing) * piece.frame * about_x(opening)
            },
            share: piece.share / (forks + 1) as f32,
            recovery: piece.recovery - opening / (self.own.segments - piece.index - 1) as f32,
            dice,
            ..piece
        }
    }

    /// The piece that follows `piece`.
    fn advanced(&self, piece: Piece) -> Piece {
        let level = &self.own;
        let index = piece.index + 1;
        let segments = level.segments as f32;
        let curve = if level.curve_back == 0.0 {
            level.curve
        } else if index * 2 < level.segments {
            level.curve * 2.0
        } else {
            level.curve_back * 2.0
        };
        let way = about_y(360.0 * piece.dice.unit(3));
        let wander =
            way * about_x(level.curve_variation * piece.dice.signed(4) / segments) * way.inverse();
        let mut frame =
            (piece.frame * about_x(curve / segments + piece.recovery) * wander).normalize();
        if let Some(hinge) = (frame * Vec3::Y).cross(Vec3::Y).try_normalize() {
            let lean = declination(frame);
            frame = Quat::from_axis_angle(hinge, self.attraction * lean * sinf(lean) / segments)
                * frame;
        }
        Piece {
            from: piece.to,
            to: piece.to + frame * Vec3::Y / segments,
            frame,
            index,
            ..piece
        }
    }

    /// The greatest length at which every joint is inside the envelope.
    fn pruned_length(&self, bud: &Bud, pieces: &[Piece]) -> f32 {
        let scale = self.params.scale();
        let crown_depth = 1.0 - self.params.bare_share();
        let fits = |length: &f32| {
            pieces.iter().all(|piece| {
                let joint = (bud.seat.at + piece.to * *length) / scale;
                joint.xz().length()
                    < self.envelope.width * self.envelope.at((1.0 - joint.y) / crown_depth)
            })
        };
        let mut lengths = (1..=PRUNING_STEPS)
            .rev()
            .map(|step| bud.length * step as f32 / PRUNING_STEPS as f32);
        lengths.find(fits).unwrap_or(0.0)
    }

    /// About `count` seats along a shoot, which keep to the first `spacing` of each of its pieces.
    fn seats(&self, shoot: &Shoot, count: f32, spacing: f32) -> Vec<Seat> {
        let level = &self.next;
        let segments = self.own.segments as f32;
        let bare = if self.depth == 0 {
            self.params.bare_share()
        } else {
            0.0
        };
        let mut owed = if self.depth == 0 {
            0.5
        } else {
            shoot.seat.dice.unit(6)
        };
        let mut turn = 0.0;
        let mut seats = Vec::new();
        for piece in &shoot.pieces {
            let bare_part = (bare * segments - piece.index as f32).clamp(0.0, 1.0);
            owed += count * piece.share * (1.0 - bare_part) / (segments * (1.0 - bare));
            let here = owed as u64;
            owed = owed.fract();
            for index in 0..here {
                let dice = piece.dice.key(10).key(index);
                let place = (index as f32 + 0.5 + 0.25 * dice.signed(1)) / here as f32;
                let part = mix(bare_part, 1.0, place * spacing);
                let along = (piece.index as f32 + part) / segments;
                let sway = if level.down_variation < 0.0 {
                    1.0 - 2.0 * (1.0 - along) / (1.0 - bare)
                } else {
                    dice.signed(2)
                };
                turn = next_turn(level, turn, dice);
                seats.push(Seat {
                    at: shoot.seat.at + piece.from.lerp(piece.to, part) * shoot.drawn_length,
                    frame: piece.frame
                        * about_y(turn)
                        * about_x(level.down + level.down_variation * sway),
                    along,
                    dice,
                });
            }
        }
        seats
    }

    /// The share `kept` of a shoot's side stems.
    fn buds(&self, shoot: &Shoot, kept: f32) -> Vec<Bud> {
        let is_the_only_stem = self.depth == 0 && self.own.branches <= 1.0;
        let roll = if is_the_only_stem {
            self.luck
        } else {
            shoot.seat.dice.signed(7)
        };
        let ratio = self.next.length + self.next.length_variation * roll;
        let bud = |seat: Seat| {
            let room = if self.depth == 0 {
                shoot.length * self.params.limb_share(shoot.length, seat.along)
            } else {
                shoot.length - 0.6 * seat.along * shoot.drawn_length
            };
            Bud {
                seat,
                full_length: shoot.length * ratio,
                length: room * ratio,
            }
        };
        self.seats(shoot, shoot.side_stems * kept, self.next.spacing.min(1.0))
            .into_iter()
            .map(bud)
            .collect()
    }

    fn take_in_wood(&self, shoot: &Shoot, bounds: &mut Bounds) {
        let coil_radius = tanf(self.own.coil.to_radians()) / (TAU * self.own.segments as f32);
        for piece in &shoot.pieces {
            bounds.take_in(shoot.seat.at + piece.to * shoot.drawn_length);
            for share in [0.25, 0.5, 0.75].into_iter().filter(|_| coil_radius > 0.0) {
                let out = piece.frame
                    * (Quat::from_rotation_y(TAU * share) * Vec3::X - Vec3::X)
                    * coil_radius;
                bounds.take_in(
                    shoot.seat.at + (piece.from.lerp(piece.to, share) + out) * shoot.drawn_length,
                );
            }
        }
    }

    fn take_in_leaves(&self, shoot: &Shoot, bounds: &mut Bounds) {
        // A trunk bears none.
        let count = if self.depth == 0 {
            0.0
        } else {
            self.params.get("leaves")
        };
        let leaf =
            Vec3::Y * self.params.leaf_length() * (1.0 + self.params.get("leafstemlen")).max(0.0);
        if count >= 0.0 {
            for seat in self.seats(shoot, count.min(LEAF_SAMPLE), 1.0) {
                bounds.take_in(seat.at + seat.frame * leaf);
            }
            return;
        }
        let half_spread =
            (self.next.rotate.to_radians().abs() / 2.0).min(PI) * (1.0 - 1.0 / (-count).max(1.0));
        for tip in shoot
            .pieces
            .iter()
            .filter(|piece| piece.index + 1 == self.own.segments)
        {
            for side in [-1.0, -0.5, 0.0, 0.5, 1.0] {
                let frame =
                    tip.frame * Quat::from_rotation_z(half_spread * side) * about_x(self.next.down);
                bounds.take_in(shoot.seat.at + tip.to * shoot.drawn_length + frame * leaf);
            }
        }
    }
}
