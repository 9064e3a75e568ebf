//! Turns plants into the instances that are drawn.

use super::catalogue::SportKey;
use super::lens::Lens;
use super::posture::{LyingLog, lean};
use super::shape::{LOG_SCALE, Shapes};
use super::sports::{Sighting, Sports};
use super::thickets::companions;
use crate::botany::life::Stage;
use crate::botany::species::Form;
use crate::curve::{byte, mix};
use crate::dice::Dice;
use crate::ecology::{Patch, Plant, Storey, Tended, Wilds};
use crate::genetics::genes::Gene;
use crate::scene::plants::{ALL_YEAR, CHARRED, FULL_SCALE, Instance, STANDS, STEPS_PER_M};
use glam::{DVec2, DVec3, IVec2, Vec2};
use std::cell::RefCell;

/// A tree is seen from afar if it is among this many tallest of its patch, this tall, and has this
/// much light.
const CANOPY_TREES: usize = 7;
const CANOPY_M: f32 = 2.5;
const CANOPY_LIGHT: f32 = 0.36;
/// Nor is it seen under taller crowns that come to this much. A crown counts as its tree's height
/// squared, and a conifer's as a share of that.
const CLOSED_CANOPY_M2: f32 = 2100.0;
const CONIFER_CROWN: f32 = 0.6;
/// Light bounces between the leaves, so the eye finds this much where a seedling finds none.
const BOUNCED_LIGHT: f32 = 0.2;
/// A floating leaf lies this far above the water.
const FREEBOARD_M: f32 = 0.02;
/// In 256ths of the year: a plant changes its look within this span, and a herb dies no sooner
/// than autumn's end.
const FIRST_CHANGE: u8 = 64;
const CHANGE_SPAN: u64 = 128;
const HERBS_END: u8 = 224;

/// The height of the ground under a plant.
pub(super) struct Foot {
    /// X and Z, in [`STEPS_PER_M`].
    pub place: [i32; 2],
    pub height_m: f32,
}

/// Takes each look of each plant.
pub(super) trait Push: FnMut(&Plant, Instance) {}

impl<F: FnMut(&Plant, Instance)> Push for F {}

/// What the plants of one stand are packed with.
pub(super) struct Packer<'a> {
    pub wilds: &'a Wilds,
    pub shapes: &'a Shapes,
    pub lens: Lens,
    /// Those that are known, in order of place.
    pub feet: &'a [Foot],
    pub sports: RefCell<Sports>,
}

impl Packer<'_> {
    /// Adds the wild herbs of a patch.
    pub fn add_herbs(&self, tended: &Tended, patch: IVec2, push: &mut impl Push) {
        for herb in &tended.herbs(self.wilds, patch) {
            push(
                herb,
                self.instance(herb, [herb.height_m; 2], Storey::Ground, 0),
            );
        }
    }

    /// Adds the trees of a patch that are placed and not grown.
    pub fn add_set_trees(&self, tended: &Tended, patch: IVec2, push: &mut impl Push) {
        for tree in &tended.favours.set_trees(self.wilds, patch) {
            push(
                tree,
                self.instance(tree, [tree.height_m; 2], Storey::Canopy, tended.year),
            );
        }
    }

    /// Adds the plants of one storey as they change from one year to the `next`. A plant that
    /// changes its shape, dies or falls does so at a moment of its own, and the one look fades into
    /// the other.
    pub fn add_through_the_year(
        &self,
        now: &Patch,
        next: &Patch,
        storey: Storey,
        push: &mut impl Push,
    ) {
        let mut add = |plant: Plant| {
            // One that has a host is added with that.
            if now.host_of(self.wilds, &plant).is_none() {
                let then = next.find(plant.id);
                self.add_plant(plant, then, storey, now.year, push);
                if storey == Storey::Under {
                    self.add_thicket(&plant, then, now.year, push);
                }
            }
        };
        let mut crowns_m2 = 0.0;
        for (rank, plant) in now.plants().enumerate() {
            if storey == Storey::Canopy && rank == CANOPY_TREES {
                break;
            }
            let species = &self.wilds.species[plant.species];
            let is_canopy = Storey::of(species) == Storey::Canopy
                && rank < CANOPY_TREES
                && crowns_m2 < CLOSED_CANOPY_M2
                && plant.height_m > CANOPY_M
                && plant.light[1] > CANOPY_LIGHT;
            let is_conifer = species.about.form == Form::Conifer;
            crowns_m2 += plant.height_m.powi(2) * if is_conifer { CONIFER_CROWN } else { 1.0 };
            if is_canopy == (storey == Storey::Canopy) {
                add(plant);
            }
        }
        let is_of_storey = |dead: &Plant| {
            (dead.stage == Stage::Snag && now.is_burnt_out()) == (storey == Storey::Canopy)
        };
        if storey != Storey::Canopy || now.is_burnt_out() {
            now.snags_and_logs().filter(is_of_storey).for_each(add);
        }
    }

    /// Adds the plants that are drawn around a sapling or a shrub, until they die off.
    fn add_thicket(&self, plant: &Plant, then: Option<Plant>, year: i32, push: &mut impl Push) {
        let species = &self.wilds.species[plant.species];
        let mut later = then.iter().flat_map(|then| companions(species, then));
        for companion in companions(species, plant) {
            let then = later.next();
            let is_known = self
                .known_foot((companion.at * STEPS_PER_M).as_ivec2())
                .is_some();
            if is_known || self.wilds.land.smooth_spot(companion.at).depth < 0.0 {
                self.add_plant(companion, then, Storey::Under, year, push);
            }
        }
    }

    /// `then` is the plant next year, if it is still there.
    pub fn add_plant(
        &self,
        plant: Plant,
        then: Option<Plant>,
        storey: Storey,
        year: i32,
        push: &mut impl Push,
    ) {
        let species = &self.wilds.species[plant.species];
        let is_sown = plant.generation == 1;
        let is_new = plant.age == 0.0;
        let heights_m = [
            if is_new && !is_sown {
                0.0
            } else {
                plant.height_m
            },
            then.unwrap_or(plant).height_m,
        ];
        let change = FIRST_CHANGE + (Dice(plant.id).key(year as u64).0 % CHANGE_SPAN) as u8;
        let mut add = |plant: &Plant, storey, shown| {
            let instance = self.instance(plant, heights_m, storey, year);
            push(plant, Instance { shown, ..instance });
        };
        let keeps_shape =
            |then| self.shapes.of(species, &then).0 == self.shapes.of(species, &plant).0;
        if Storey::of(species) == Storey::Ground {
            // What the player has sown is there to the year's end, however late they sowed it.
            let shown = match then.is_some() || is_sown {
                true => ALL_YEAR,
                false => [0, change.max(HERBS_END)],
            };
            for herb in self.wilds.drift(plant) {
                add(&herb, Storey::Ground, shown);
            }
        } else if (is_sown && (is_new || then.is_none())) || then.is_some_and(keeps_shape) {
            add(&plant, storey, ALL_YEAR);
        } else {
            add(&plant, storey, [0, change]);
            match then {
                Some(then) if then.stage == Stage::Living => add(&then, storey, [change, u8::MAX]),
                Some(dead) => add(&dead, Storey::Under, [change, u8::MAX]),
                None => {}
            }
        }
    }

    /// `heights_m` are those at the start of the year and at its end.
    pub fn instance(
        &self,
        plant: &Plant,
        heights_m: [f32; 2],
        storey: Storey,
        year: i32,
    ) -> Instance {
        let species = &self.wilds.species[plant.species];
        let (shape, shape_m) = self.shapes.of(species, plant);
        // A climber goes no higher than its stake.
        let tallest_m = if species.about.form == Form::Climber {
            shape_m
        } else {
            f32::MAX
        };
        let is_log = plant.stage == Stage::Log;
        let stands = !is_log && Storey::of(species) != Storey::Ground;
        let (at, y, slope) = self.posture(plant, stands);
        let place = (at * STEPS_PER_M).as_ivec2();
        let scale = f32::from(FULL_SCALE) / shape_m * if is_log { LOG_SCALE } else { 1.0 };
        let [foot_light, top_light] = plant.light;
        let seen = |light: f32| mix(BOUNCED_LIGHT, 1.0, light);
        let light = match storey {
            Storey::Ground => plant.light,
            Storey::Canopy | Storey::Under => [seen(foot_light), seen(top_light.sqrt())],
        };

        let (turn, roll) = plant.turn_and_roll();
        let instance = Instance {
            x: place.x,
            z: place.y,
            y,
            scale: heights_m.map(|height| ((height.min(tallest_m) * scale) as u16).max(1)),
            shape: self.dressed(shape, plant, None),
            light: light.map(byte),
            turn,
            roll,
            slope: (slope * f32::from(i8::MAX))
                .to_array()
                .map(|rise| rise as i8),
            shown: ALL_YEAR,
            year: year as u8,
            storey: storey as u8 | if stands { STANDS } else { 0 },
            genes: self.genes(plant),
        };
        self.note_if_a_find(plant, &instance);
        instance
    }

    /// Where its model is put, the height of that, and [`Instance::slope`] from -1 to 1.
    fn posture(&self, plant: &Plant, stands: bool) -> (DVec2, f32, Vec2) {
        let land = &self.wilds.land;
        let species = &self.wilds.species[plant.species];
        let at = plant.at;
        if plant.stage == Stage::Log {
            let log = LyingLog::new(land, species, plant);
            (log.middle, log.height_m, log.slope)
        } else if species.floats() {
            (at, land.spot(at).surface() + FREEBOARD_M, Vec2::ZERO)
        } else if stands {
            let known = self.known_foot((at * STEPS_PER_M).as_ivec2());
            let foot_m = known.unwrap_or_else(|| land.height(at));
            (at, foot_m, lean(land, plant, foot_m))
        } else {
            let (foot_m, slope) = land.footing(at);
            (at, foot_m, slope)
        }
    }

    /// The shape `plain` with a plant's sports. `host` is that of a guest's host, if that is a
    /// sport too.
    #[inline]
    pub fn dressed(&self, plain: u16, plant: &Plant, host: Option<u16>) -> u16 {
        let look = plant.look();
        if look.is_plain() && host.is_none() {
            return plain;
        }
        let key = SportKey {
            plain,
            look,
            is_wild: plant.is_native(),
            host,
        };
        self.sports.borrow_mut().shape(&self.shapes.catalogue, key)
    }

    /// Seedlings are too small to be worth a glint.
    #[inline]
    pub fn note_if_a_find(&self, plant: &Plant, placing: &Instance) {
        const LEAST_GROWTH: f32 = 0.1;

        let is_find = plant.is_native()
            && !plant.look().is_plain()
            && plant.stage == Stage::Living
            && plant.growth(&self.wilds.species[plant.species]) >= LEAST_GROWTH;
        if is_find {
            self.sports.borrow_mut().note(Sighting {
                species: plant.species,
                look: plant.look(),
                foot: DVec3::new(plant.at.x, placing.y.into(), plant.at.y),
                height_m: plant.height_m,
            });
        }
    }

    /// [`Instance::genes`].
    pub fn genes(&self, plant: &Plant) -> [i8; 4] {
        let gene = |gene: Gene| plant.genes.0[gene as usize];
        let colour = |colour| match plant.is_charred {
            true => CHARRED,
            false => gene(colour).max(CHARRED + 1),
        };
        [
            gene(Gene::CrownWidth),
            match plant.stage {
                Stage::Log => (plant.rot * f32::from(i8::MAX)) as i8,
                _ => colour(Gene::LeafColour),
            },
            colour(Gene::FlowerColour),
            self.lens.reading(plant, &self.wilds.species[plant.species]),
        ]
    }

    fn known_foot(&self, place: IVec2) -> Option<f32> {
        let found = self
            .feet
            .binary_search_by_key(&place.to_array(), |foot| foot.place);
        found.ok().map(|index| self.feet[index].height_m)
    }
}
