//! A plant that grows on a [`Support`]. It is modelled in its host's own space, with its host's
//! shade and sway, so that the two can be drawn with one placing.

use super::levels::Fitted;
use super::plant::GrownPlant;
use crate::botany::life::Individual;
use crate::botany::organs::{self, Organs};
use crate::botany::ramp::Ramp;
use crate::botany::skeleton::{self, Route, Scaffold, Skeleton, Station};
use crate::botany::sketch::Sketch;
use crate::botany::species::{Form, FruitKind, Species};
use crate::botany::support::{Support, WALL_HEIGHT_M};
use crate::dice::Dice;
use glam::{Affine3A, Quat, Vec3};
use std::f32::consts::TAU;

const PERCH_KEY: u64 = 950;

impl<'a> Fitted<'a> {
    pub fn on(species: &'a Species, individual: Individual, support: Option<&Support>) -> Self {
        match support {
            None => Self::new(species, individual),
            Some(Support::Wall) => {
                let parts = parts_on(species, individual, &Scaffold::wall(WALL_HEIGHT_M));
                let sketch = Sketch::of(species, parts.1.has_sprigs);
                Self::with_scale(
                    GrownPlant::shaded_by_itself(species, parts, sketch, 1.0),
                    1.0,
                )
            }
            Some(Support::Tree(kind, grown)) => {
                let host = Fitted::new(kind, *grown);
                let scale = host.measured_scale();
                let scaffold = Scaffold::of_tree(kind, &host.plant.skeleton);
                let (skeleton, organs) = parts_on(species, individual, &scaffold);
                let plant = GrownPlant {
                    species,
                    sketch: Sketch::of(species, organs.has_sprigs),
                    skeleton,
                    organs,
                    shade: host.plant.shade,
                    size: host.plant.size.max(species.about.height),
                    stem_scale: 1.0,
                };
                Self::with_scale(plant, scale)
            }
        }
    }
}

fn parts_on(species: &Species, individual: Individual, scaffold: &Scaffold) -> (Skeleton, Organs) {
    if species.about.form != Form::Climber {
        return colony(species, individual, scaffold);
    }
    let skeleton = skeleton::climb(species, individual, scaffold);
    let mut organs = organs::place(species, individual, &skeleton);
    organs.lay_against(species, scaffold);
    (skeleton, organs)
}

/// Where one plant of a colony sits.
struct Perch {
    station: Station,
    outward: Vec3,
}

/// Some plants of an epiphyte or a wood fungus, as one skeleton.
fn colony(species: &Species, individual: Individual, scaffold: &Scaffold) -> (Skeleton, Organs) {
    /// How far an epiphyte leans out from upright, and how deep it sits against its bough's radius.
    const LEAN: f32 = 0.6;
    const SEAT: f32 = 0.95;
    const SIZE: Ramp = Ramp::new(0.6, 1.1);
    /// A fungus's own stem shrinks by this, and so is lost in the wood.
    const HIDDEN: f32 = 1e-3;
    /// It takes no plant that would bring it past these.
    const MOST_STEMS: usize = 2000;
    const MOST_ORGANS: usize = 1200;

    let whole_scale = Fitted::new(species, individual).measured_scale();
    let is_fungus = species.about.form == Form::WoodFungus;
    let mut colony: Option<(Skeleton, Organs)> = None;
    for number in 0..u64::from(species.hosting.plants) {
        let dice = Dice(individual.seed).key(PERCH_KEY).key(number);
        let own = Individual {
            seed: dice.0,
            ..individual
        };
        let GrownPlant {
            mut skeleton,
            mut organs,
            ..
        } = GrownPlant::new(species, own, None);

        let Perch { station, outward } = perch(species, scaffold, number, dice);
        let up = if is_fungus {
            station.tangent
        } else {
            Vec3::Y + outward * LEAN
        };
        let turn = Quat::from_rotation_arc(Vec3::Y, up.normalize_or(Vec3::Y));
        let foot = station.at + outward * station.radius * SEAT;
        let scale = whole_scale * SIZE.mix(dice.unit(10));
        let placing = Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, foot);
        for organ in organs.all_mut() {
            organ.at = placing.transform_point3(organ.at);
            organ.heading = turn * organ.heading;
            organ.face = turn * organ.face;
            organ.leaving = turn * organ.leaving;
            organ.size *= scale;
            organ.lever_arm = station.lever_arm;
            organ.sway_phase = station.sway_phase;
        }
        let sway = (station.lever_arm, station.sway_phase);
        if is_fungus {
            fasten_fruit(species, &mut organs, scaffold);
            skeleton.scale(HIDDEN);
            skeleton.mount(turn, station.at, sway);
        } else {
            skeleton.scale(scale);
            skeleton.mount(turn, foot, sway);
        }

        match &mut colony {
            None => colony = Some((skeleton, organs)),
            Some((all_stems, all_organs)) => {
                if all_stems.axes.len() + skeleton.axes.len() > MOST_STEMS
                    || all_organs.count() + organs.count() > MOST_ORGANS
                {
                    break;
                }
                all_organs.append(organs, all_stems.axes.len());
                all_stems.append(skeleton);
            }
        }
    }
    colony.expect("a colony has at least one plant")
}

/// The first epiphyte is low on the trunk. The others are above it, most of them on limbs.
fn perch(species: &Species, scaffold: &Scaffold, number: u64, dice: Dice) -> Perch {
    const ON_LIMB_CHANCE: f32 = 0.5;
    /// The part of a trunk that a fungus takes, and how far up an epiphyte goes.
    const FUNGUS_ALONG: Ramp = Ramp::new(0.06, 0.85);
    const HIGHEST: f32 = 0.85;
    /// How far to the side of a limb an epiphyte may sit, and how far up a log's flank a fungus.
    const OFF_THE_TOP: f32 = 0.6;
    const UP_THE_FLANK: f32 = 0.3;

    let pick = |routes: &[Route]| (dice.unit(0) * routes.len() as f32) as usize;
    let bearing = Quat::from_rotation_y(dice.unit(1) * TAU) * Vec3::X;
    let route = &scaffold.ascents[pick(&scaffold.ascents)];
    let lowest = species.hosting.lowest.min(route.length() * HIGHEST);
    let (station, toward) = if species.about.form == Form::WoodFungus {
        // A product of rolls keeps them low on a snag.
        let station =
            route.at(route.length() * FUNGUS_ALONG.mix(dice.unit(2) * dice.unit(3).sqrt()));
        (station, station.outward(bearing) + Vec3::Y * UP_THE_FLANK)
    } else if number == 0 {
        (route.at(lowest), bearing)
    } else if !scaffold.limbs.is_empty() && dice.unit(3) < ON_LIMB_CHANCE {
        let limb = &scaffold.limbs[pick(&scaffold.limbs)];
        (
            limb.at(limb.length() * dice.unit(2).sqrt()),
            Vec3::Y + bearing * OFF_THE_TOP,
        )
    } else {
        let station = route.at(Ramp::new(lowest, route.length() * HIGHEST).mix(dice.unit(2)));
        (station, Vec3::Y + bearing * OFF_THE_TOP)
    };
    Perch {
        station,
        outward: station.outward(toward),
    }
}

/// Moves each bracket or toadstool onto the wood, and points it out from there.
fn fasten_fruit(species: &Species, organs: &mut Organs, scaffold: &Scaffold) {
    /// Against the fruit's length, so that no gap shows at a coarse level.
    const SUNK: f32 = 0.15;
    /// How far a toadstool leans out from upright.
    const LEAN: f32 = 0.8;

    let fruit = &species.fruit;
    for organ in &mut organs.fruit {
        let contact = scaffold.contact(organ.at);
        organ.at = contact.at - contact.normal * fruit.length * organ.size * SUNK;
        organ.heading = if fruit.kind == FruitKind::Bracket {
            contact.normal
        } else {
            (Vec3::Y + contact.normal * LEAN).normalize_or(Vec3::Y)
        };
        organ.face = organ.heading.any_orthonormal_vector();
        organ.leaving = organ.heading;
    }
}
