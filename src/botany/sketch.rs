//! The flat layout of a leaf or a spray, in metres, with its base at the origin and Y along it.
//! The painter draws it, and the mesher sizes cards to its bounds.

use super::species::{Foliage, Leaf, LeafKind, Phyllotaxis, Species};
use crate::curve::mix;
use crate::dice::Dice;
use glam::Vec2;
use libm::{logf, powf, sinf};
use std::f32::consts::PI;

/// A blade, a leaflet, or a whole leaf from a picture.
pub struct Blade {
    pub base: Vec2,
    /// From base to tip.
    pub span: Vec2,
    pub half_width: f32,
    /// -1 for a leaf in shade, 1 for one in the light.
    pub tone: f32,
}

/// A twig, a stalk or a needle.
pub struct Line {
    pub from: Vec2,
    pub to: Vec2,
    pub width: f32,
    pub tone: f32,
}

pub enum Mark {
    Blade(Blade),
    Green(Line),
    Wood(Line),
    /// The joined middle of a palmate leaf, as an outline and a tone.
    Web(Vec<Vec2>, f32),
}

/// The most marks in one spray: more are too small to see.
const MARK_BUDGET: u32 = 6000;

pub struct Sketch {
    pub marks: Vec<Mark>,
    pub leaves: usize,
    /// The bounds are `-half_width` to `half_width` across and `bottom` to `top` along.
    pub half_width: f32,
    pub bottom: f32,
    pub top: f32,
    /// About how much of the bounds is covered.
    pub opacity: f32,
}

fn turned(heading: Vec2, angle: f32) -> Vec2 {
    Vec2::from_angle(angle).rotate(heading)
}

/// The length of a sprig against a spray's.
pub fn sprig_share(species: &Species) -> f32 {
    (species.leaf.length * 2.6 / species.foliage.spray).clamp(0.3, 1.0)
}

/// The half width of a plain blade at `along`, against its greatest.
pub fn outline(leaf: &Leaf, along: f32) -> f32 {
    let warped = powf(along.clamp(0.0, 1.0), logf(0.5) / logf(leaf.widest));
    let bluntness = if warped < 0.5 {
        mix(0.75, 0.4, leaf.heart)
    } else {
        mix(0.45, 1.7, leaf.point)
    };
    powf(sinf(PI * warped).max(0.0), bluntness)
}

impl Sketch {
    /// With `sprig`, a spray is only a short shoot, though its leaves are as large.
    pub fn of(species: &Species, sprig: bool) -> Self {
        let mut sketch = Self {
            marks: Vec::new(),
            leaves: 0,
            half_width: 0.0,
            bottom: 0.0,
            top: 0.0,
            opacity: 0.0,
        };
        if species.foliage.spray > 0.0 {
            let mut foliage = species.foliage.clone();
            if sprig {
                foliage.spray *= sprig_share(species);
                foliage.spray_leaves =
                    ((foliage.spray_leaves as f32 * powf(sprig_share(species), 1.8)) as u32)
                        .max(foliage.spray_leaves.min(5));
                foliage.spray_shoots = (foliage.spray_shoots as f32 * sprig_share(species)) as u32;
            }
            sketch.spray(species, &foliage);
        } else {
            sketch.leaf(species, Vec2::ZERO, Vec2::Y, Vec2::ONE, 0.0, Dice(1));
        }
        sketch.measure(&species.leaf);
        sketch
    }

    fn measure(&mut self, leaf: &Leaf) {
        let (mut low, mut high, mut area) = (Vec2::ZERO, Vec2::splat(1e-5), 0.0);
        let mut reach =
            |at: Vec2, margin: f32| (low, high) = (low.min(at - margin), high.max(at + margin));
        for mark in &self.marks {
            match mark {
                Mark::Blade(blade) => {
                    let across = blade.span.perp().normalize_or_zero() * blade.half_width;
                    for along in [-0.36 * leaf.heart, leaf.widest, 0.8, 1.0] {
                        let width = if along < 0.0 {
                            leaf.heart
                        } else {
                            outline(leaf, along)
                        };
                        reach(blade.base + blade.span * along + across * width, 0.0);
                        reach(blade.base + blade.span * along - across * width, 0.0);
                    }
                    area += blade.span.length() * blade.half_width * 1.3;
                }
                Mark::Green(line) | Mark::Wood(line) => {
                    reach(line.to, line.width / 2.0);
                    area += line.from.distance(line.to) * line.width;
                }
                Mark::Web(..) => {}
            }
        }
        (self.half_width, self.bottom, self.top) =
            (high.x.max(-low.x) * 1.04, low.y, high.y * 1.02);
        self.opacity = 1.0 - libm::expf(-area / (2.0 * self.half_width * (self.top - self.bottom)));
    }

    /// A twig with side shoots, and leaves along them all.
    fn spray(&mut self, species: &Species, foliage: &Foliage) {
        let (leaf, dice) = (&species.leaf, Dice(7));
        let fine = matches!(leaf.kind, LeafKind::Needles | LeafKind::Scales);
        let length = (foliage.spray - leaf.length * 0.8).max(foliage.spray * 0.3);
        let spine = |along: f32| Vec2::new(sinf(along * 5.0) * 0.02, along) * length;
        let mut shoots: Vec<_> = (0..4)
            .map(|i| {
                (
                    spine(i as f32 / 4.0),
                    spine((i + 1) as f32 / 4.0),
                    1.0 - i as f32 * 0.17,
                    i == 3,
                )
            })
            .collect();
        for index in 0..foliage.spray_shoots {
            let dice = dice.key(index.into());
            let along = mix(
                0.06,
                0.85,
                (index as f32 + 0.5 * dice.unit(0)) / foliage.spray_shoots as f32,
            );
            let side = if index % 2 == 0 { 1.0 } else { -1.0 };
            let heading = turned(
                Vec2::Y,
                side * foliage.spray_angle.to_radians() * mix(0.8, 1.15, dice.unit(1)),
            );
            let reach = length
                * foliage.spray_width
                * mix(1.0, 0.3, along * along)
                * mix(0.75, 1.0, dice.unit(2));
            let middle = spine(along) + heading * reach * 0.5;
            let end = middle + turned(heading, -side * 0.2) * reach * 0.5;
            shoots.extend([
                (spine(along), middle, 0.55, false),
                (middle, end, 0.4, true),
            ]);
            let twiglets = ((reach / leaf.length / if fine { 2.2 } else { 1.6 }) as u32)
                .min(if fine { 6 } else { 3 });
            for twiglet in 0..twiglets {
                let out = (twiglet as f32 + 0.8) / (twiglets + 1) as f32;
                let base = if out < 0.5 {
                    spine(along).lerp(middle, out * 2.0)
                } else {
                    middle.lerp(end, out * 2.0 - 1.0)
                };
                let side = if twiglet % 2 == 0 { side } else { -side };
                let heading = turned(heading, side * foliage.spray_angle.to_radians() * 0.85);
                shoots.push((
                    base,
                    base + heading * reach * 0.42 * (1.0 - out * 0.6),
                    0.3,
                    true,
                ));
            }
        }
        for &(from, to, girth, _) in &shoots {
            self.marks.push(Mark::Wood(Line {
                from,
                to,
                width: foliage.spray * 0.011 * girth,
                tone: 0.0,
            }));
        }
        let total: f32 = shoots.iter().map(|shoot| shoot.0.distance(shoot.1)).sum();
        let each = if leaf.kind == LeafKind::Blade {
            1
        } else {
            leaf.leaflets
        };
        let leaves = foliage.spray_leaves.min(MARK_BUDGET / each) as f32;
        let paired = foliage.arrangement == Phyllotaxis::Opposite;
        let (mut owed, mut number) = (0.5, 0);
        for (index, &(from, to, _, ends)) in shoots.iter().enumerate() {
            owed += leaves * from.distance(to) / total;
            let (count, heading) = (owed as u32, (to - from).normalize_or(Vec2::Y));
            owed -= count as f32;
            let shoot_tone = dice.key(900 + index as u64).signed(0);
            for step in 0..count {
                number += 1;
                let dice = dice.key(1000 + number);
                let along =
                    (if paired { step | 1 } else { step } + 1).min(count) as f32 / count as f32;
                let side = if number % 2 == 0 { 1.0 } else { -1.0 };
                let angle = match leaf.kind {
                    _ if ends && step + 1 == count => 0.2 * dice.signed(0),
                    LeafKind::Needles | LeafKind::Scales => {
                        side * leaf.spread.to_radians() * mix(0.3, 1.15, dice.unit(0).sqrt())
                    }
                    _ => side * mix(0.55, 1.25, dice.unit(0)),
                };
                // Leaves tilt out of the card, so some are seen narrower.
                let size = Vec2::new(mix(0.65, 1.0, dice.unit(1).sqrt()), 1.0)
                    * mix(0.75, 1.1, dice.unit(2));
                let tip_light = if ends { along * 0.7 } else { -0.2 };
                let tone = if fine {
                    0.35 * dice.signed(3) + 0.3 * shoot_tone + tip_light - 0.2
                } else {
                    dice.signed(3)
                };
                self.leaf(
                    species,
                    from.lerp(to, along),
                    turned(heading, angle),
                    size,
                    tone,
                    dice,
                );
            }
        }
    }

    /// One leaf. `size` scales its width and its length.
    fn leaf(
        &mut self,
        species: &Species,
        at: Vec2,
        heading: Vec2,
        size: Vec2,
        tone: f32,
        dice: Dice,
    ) {
        let leaf = &species.leaf;
        self.leaves += 1;
        let (length, half_width) = (
            leaf.length * size.y,
            leaf.length * leaf.width * size.x / 2.0,
        );
        if let Some(picture) = &species.pictures.leaf {
            let half_width = length * picture.width as f32 / picture.height as f32 / 2.0;
            return self.marks.push(Mark::Blade(Blade {
                base: at,
                span: heading * length,
                half_width,
                tone,
            }));
        }
        let base = at + heading * length * leaf.stalk;
        let rib = (length * 0.014).min(half_width * 0.5);
        let mut stalk_to = |to| {
            self.marks.push(Mark::Green(Line {
                from: at,
                to,
                width: rib * 1.3,
                tone: 1.0,
            }))
        };
        match leaf.kind {
            LeafKind::Feather => stalk_to(base + heading * length * 0.97),
            LeafKind::Pinnate => stalk_to(base + heading * length * 0.85),
            LeafKind::Blade | LeafKind::Palmate | LeafKind::Fan => stalk_to(base),
            _ => {}
        }
        let spread = leaf.spread.to_radians();
        let leaflet = |base, span: Vec2, index: u32| {
            let tone = tone * 0.8 + 0.3 * dice.signed(20 + u64::from(index));
            Mark::Blade(Blade {
                base,
                span,
                half_width: span.length() * leaf.leaflet_width / 2.0,
                tone,
            })
        };
        let fanned = |index: u32| {
            if leaf.leaflets == 1 {
                0.0
            } else {
                index as f32 / (leaf.leaflets - 1) as f32 * 2.0 - 1.0
            }
        };
        match leaf.kind {
            LeafKind::None => {}
            LeafKind::Blade => self.marks.push(Mark::Blade(Blade {
                base,
                span: heading * length,
                half_width,
                tone,
            })),
            LeafKind::Needles | LeafKind::Scales => {
                let width = half_width
                    * if leaf.kind == LeafKind::Scales {
                        4.0
                    } else {
                        2.0
                    };
                self.marks.extend((0..leaf.leaflets).map(|index| {
                    let to = at + turned(heading, fanned(index) * spread * 0.6) * length;
                    Mark::Green(Line {
                        from: at,
                        to,
                        width,
                        tone: tone + 0.2 * dice.signed(20 + u64::from(index)),
                    })
                }));
            }
            LeafKind::Pinnate | LeafKind::Feather => {
                let pairs = (leaf.leaflets / 2).max(1);
                let longest = (half_width / sinf(spread).max(0.3)).min(length);
                let feather = leaf.kind == LeafKind::Feather;
                let axis = length - longest * if feather { 0.25 } else { 0.8 };
                for index in 0..pairs * 2 {
                    let along = ((index / 2) as f32 + 0.5) / pairs as f32;
                    let side = if index % 2 == 0 { 1.0 } else { -1.0 };
                    let reach = if feather {
                        mix(0.14, 1.0, outline(leaf, along))
                    } else {
                        mix(0.8, 1.0, sinf(PI * along))
                    };
                    let angle = spread * (1.0 - 0.35 * along * along)
                        + 0.06 * dice.signed(200 + u64::from(index));
                    self.marks.push(leaflet(
                        base + heading * axis * along,
                        turned(heading, side * angle) * longest * reach,
                        index,
                    ));
                }
                self.marks.push(leaflet(
                    base + heading * axis * 0.97,
                    heading * (length - axis * 0.97),
                    0,
                ));
            }
            LeafKind::Palmate | LeafKind::Fan => {
                let shortening = if leaf.kind == LeafKind::Fan {
                    0.1
                } else {
                    0.38
                };
                let span = |index| {
                    let side = fanned(index);
                    turned(heading, side * spread) * length * (1.0 - shortening * side * side)
                };
                let web = (0..leaf.leaflets).map(|index| base + span(index) * leaf.webbing);
                self.marks
                    .push(Mark::Web(web.chain([base]).collect(), tone * 0.8));
                self.marks
                    .extend((0..leaf.leaflets).map(|index| leaflet(base, span(index), index)));
            }
        }
    }
}
