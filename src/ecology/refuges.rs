//! What grows at a landmark and not in the country around: a relict in its shelter, a sport, an
//! ancient tree, the palms of an oasis, or the flowers that a garden has left.

use super::gardens::can_be_grown;
use super::niche;
use super::plant::Plant;
use super::planting::on_spiral;
use super::plantings::Planting;
use super::wilds::Wilds;
use crate::botany::species::{Form, Species};
use crate::botany::storey::Storey;
use crate::curve::ramp;
use crate::dice::Dice;
use crate::fauna::needs::Provender;
use crate::genetics::genes::Gene;
use crate::genetics::{Alleles, Locus, Look};
use crate::land::Site;
use crate::land::calendar::Season;
use crate::land::landmarks::{GARDEN_HALF_M, Landmark, LandmarkKind};
use glam::{DVec2, Vec2};

/// A relict or a sport is no taller than this, so that it hides nothing.
const TALLEST_M: f32 = 8.0;

/// One landmark, while its plants are chosen.
struct Refuge<'a> {
    wilds: &'a Wilds,
    landmark: &'a Landmark,
    /// Of level, dry ground in the country around.
    country: Site,
    dice: Dice,
    planting: Planting,
}

impl Wilds {
    pub(super) fn plants_of(&self, landmark: &Landmark) -> Planting {
        const USUAL_WETNESS: f32 = 0.4;
        const DRY_DEPTH_M: f32 = -10.0;

        let country = Site {
            rain_mm: self.land.atlas.rain.linear(landmark.middle),
            wetness: USUAL_WETNESS,
            depth: DRY_DEPTH_M,
            slope: 0.0,
            is_salt: false,
            ..self.land.site(landmark.viewpoint)
        };
        let mut refuge = Refuge {
            wilds: self,
            landmark,
            country,
            dice: landmark.dice(),
            planting: Planting::default(),
        };
        match landmark.kind {
            LandmarkKind::Waterfall => refuge.relicts(5.0, landmark.place(Vec2::X * 30.0)),
            LandmarkKind::Gorge => refuge.relicts(-5.0, landmark.viewpoint),
            LandmarkKind::HotSpring => refuge.relicts(11.0, landmark.middle),
            LandmarkKind::Oasis => refuge.palms(),
            LandmarkKind::AncientTree => refuge.ancient_tree(),
            LandmarkKind::StandingStones => refuge.tree_in_the_ring(),
            LandmarkKind::SeaArch => refuge.shore_flowers(),
            LandmarkKind::RuinedGarden => refuge.garden(),
            LandmarkKind::SeaStacks | LandmarkKind::Tor | LandmarkKind::CraterLake => {}
        }
        refuge.planting
    }
}

impl Refuge<'_> {
    /// Dry, gentle and unpaved places on a spiral from `from`, clear of the viewpoint.
    fn places(
        &self,
        from: DVec2,
        apart_m: f64,
        dice: Dice,
    ) -> impl Iterator<Item = DVec2> + use<'_> {
        const TRIES: u32 = 2500;
        const LEAST_ABOVE_WATER_M: f32 = 0.35;
        const STEEPEST_SLOPE: f32 = 0.7;

        let (land, landmark) = (&self.wilds.land, self.landmark);
        let place = move |number: u32| {
            from + (on_spiral(number) + dice.offset(number.into()).truncate().as_dvec2() * 0.6)
                * apart_m
        };
        (0..TRIES).map(place).filter(move |&at| {
            at.distance(landmark.middle) < landmark.reach_m()
                && at.distance(landmark.viewpoint) > apart_m * 3.0
                && land.smooth_spot(at).depth < -LEAST_ABOVE_WATER_M
                && !land.settlement(at).is_paved()
                && land.gradient(at).length() < STEEPEST_SLOPE
        })
    }

    fn plant(&self, species: usize, alleles: Alleles, at: DVec2) -> Plant {
        self.wilds.set_plant(species, alleles, at, TALLEST_M)
    }

    /// The first of all that are added is the prize.
    fn add(&mut self, plants: Vec<Plant>) {
        self.planting.prize = self.planting.prize.or(plants.first().copied());
        self.planting.extend(plants);
    }

    /// Whether a place is to the side of the view, where something tall may stand.
    fn is_aside(&self, at: DVec2) -> bool {
        const VIEW_COSINE: f64 = 0.93;

        let from = self.landmark.viewpoint;
        let (ahead, distance_m) = (self.landmark.middle - from).normalize_and_length();
        (at - from).normalize_or_zero().dot(ahead) < VIEW_COSINE || at.distance(from) > distance_m
    }

    /// Two species that its damp, and its air that is `warmer_c` than the country's, keep alive.
    fn relicts(&mut self, warmer_c: f32, around: DVec2) {
        const DAMP_MM: f32 = 1600.0;
        const MOST_FIT_OUTSIDE: f32 = 0.05;
        const TALLEST_SPECIES_M: f32 = 16.0;

        let best = |is_tall: bool| {
            // Where no species needs this shelter, one may need the opposite, or more of it.
            [1.0, -1.0, 2.0, -2.0, -3.0].into_iter().find_map(|times| {
                let shelter = Site {
                    temperature: self.country.temperature + warmer_c * times,
                    rain_mm: self.country.rain_mm.max(DAMP_MM),
                    ..self.country
                };
                let ranked = self.wilds.ranked(self.dice, |species| {
                    let suits = (Storey::of(species) != Storey::Ground) == is_tall
                        && species.about.height < TALLEST_SPECIES_M
                        && species.habitat.abundance > 0.0
                        && (is_tall
                            || Provender::is_showy(species)
                            || species.about.form == Form::Fern)
                        && niche::climate_fit(species, &self.country, 0.0, 0.0) < MOST_FIT_OUTSIDE;
                    f32::from(suits) * niche::fit(species, &shelter)
                });
                ranked.first().copied()
            })
        };
        for (species, apart_m, count) in [(best(true), 3.2, 12), (best(false), 1.1, 160)] {
            let Some(species) = species else { continue };
            let is_clear = |at: &DVec2| apart_m < 2.0 || self.is_aside(*at);
            let places = self
                .places(around, apart_m, self.dice.key(count))
                .filter(is_clear);
            let plants = places
                .take(count as usize)
                .map(|at| self.plant(species, Alleles::default(), at));
            self.add(plants.collect());
        }
    }

    fn palms(&mut self) {
        const PALMS: usize = 90;
        const APART_M: f64 = 3.3;
        const WATERED_MM: f32 = 800.0;
        const YOUNGEST: f32 = 0.35;

        let watered = Site {
            rain_mm: WATERED_MM,
            ..self.country
        };
        let choice = self.wilds.ranked(self.dice, |species| {
            let fit =
                niche::climate_fit(species, &watered, 0.0, 0.0) * (1.0 - species.habitat.coastal);
            fit * f32::from(Storey::of(species) == Storey::Canopy)
                * if species.about.form == Form::Palm {
                    50.0
                } else {
                    1.0
                }
        });
        let Some(&species) = choice.first() else {
            return;
        };
        let places = self
            .places(self.landmark.middle, APART_M, self.dice)
            .filter(|&at| self.is_aside(at));
        let palm = |(number, at)| {
            let tallest_m =
                self.wilds.species[species].about.height * (YOUNGEST + self.dice.unit(number));
            self.wilds
                .set_plant(species, Alleles::default(), at, tallest_m)
        };
        self.add((0..).zip(places).take(PALMS).map(palm).collect());
    }

    /// The broadest and longest-lived that the climate has, grown far past its kind's usual size.
    fn ancient_tree(&mut self) {
        const OVERGROWTH: f32 = 1.75;
        const LEAST_OVERGROWTH: f32 = 1.1;
        const HEIGHT_M: [f32; 2] = [34.0, 62.0];
        /// Of its lifespan. It is old, but has all its crown.
        const AGE_SHARE: f32 = 0.45;
        const BROAD_CROWN: f32 = 30.0;

        let choice = self.wilds.ranked(self.dice, |species| {
            let breadth = if species.about.form == Form::Tree {
                BROAD_CROWN
            } else {
                1.0
            };
            f32::from(Storey::of(species) == Storey::Canopy)
                * niche::fit(species, &self.country)
                * breadth
                * species.life.lifespan
                * species.bole.thickness
                * species.about.height
        });
        let Some(&species) = choice.first() else {
            return;
        };
        let kind = &self.wilds.species[species];
        let grown =
            self.wilds
                .set_plant(species, Alleles::default(), self.landmark.middle, f32::MAX);
        let height_m = (kind.about.height * OVERGROWTH)
            .clamp(HEIGHT_M[0], HEIGHT_M[1])
            .max(kind.about.height * LEAST_OVERGROWTH);
        let mut genes = grown.genes;
        genes.0[Gene::CrownWidth as usize] = i8::MAX;
        self.add(vec![Plant {
            genes,
            age: kind.life.lifespan * AGE_SHARE,
            height_m,
            diameter_m: grown.diameter_m * height_m / kind.about.height,
            ..grown
        }]);
    }

    /// Some of the variants that a species can have, of its form before those of its flowers' hue.
    fn sports(&self, species: usize, count: usize, dice: Dice) -> Alleles {
        /// One that is bred for being small is too easily missed.
        const LEAST_HEIGHT: f32 = 0.6;

        let shows = |locus: &Locus| Alleles::pure(&[*locus]);
        let mut loci: Vec<_> = self.wilds.loci(species).iter().collect();
        loci.retain(|locus| Look::of(shows(locus)).effects().height > LEAST_HEIGHT);
        loci.sort_by_key(|locus| dice.key(locus.index() as u64).0);
        loci.truncate(count);
        Alleles::pure(&loci)
    }

    /// Those that pass a test and could be grown here, and that have variants.
    fn sporting(&self, passes: impl Fn(&Species) -> bool) -> Vec<usize> {
        let mut ranked = self.wilds.ranked(self.dice, |species| {
            f32::from(passes(species) && can_be_grown(species, &self.country))
        });
        ranked.retain(|&species| !self.sports(species, 1, self.dice).is_plain());
        ranked
    }

    /// One that shows two sports at once, as no wild tree does.
    fn tree_in_the_ring(&mut self) {
        let choice = self.sporting(|species| species.about.form == Form::Tree);
        let tree = |&species: &usize| {
            self.plant(
                species,
                self.sports(species, 2, self.dice),
                self.landmark.middle,
            )
        };
        self.add(choice.first().map(tree).into_iter().collect());
    }

    fn shore_flowers(&mut self) {
        const PLANTS: usize = 90;
        const APART_M: f64 = 0.6;
        const INLAND_M: f32 = 9.0;

        let choice = self.sporting(|species| {
            Storey::of(species) == Storey::Ground && Provender::is_showy(species)
        });
        let coastal =
            |&&species: &&usize| (self.wilds.species[species].habitat.coastal * 4.0) as u8;
        let Some(&species) = choice.iter().rev().max_by_key(coastal) else {
            return;
        };
        let around = self.landmark.viewpoint - (self.landmark.facing * INLAND_M).as_dvec2();
        let flower = |at| self.plant(species, self.sports(species, 2, self.dice), at);
        self.add(
            self.places(around, APART_M, self.dice)
                .take(PLANTS)
                .map(flower)
                .collect(),
        );
    }

    /// Beds of old varieties that have run together, shrubs along the walls, and a few trees.
    fn garden(&mut self) {
        const HERBS_APART_M: f32 = 0.62;
        const DRIFT_M: f64 = 5.0;
        const KINDS: usize = 6;
        const BEDDING_M: std::ops::Range<f32> = 0.3..1.5;
        /// Larger leaves would hide all else.
        const LONGEST_LEAF_M: f32 = 0.5;
        const WALK_HALF_WIDTH_M: f32 = 1.1;
        const FOUNTAIN_M: f32 = 3.3;
        /// The chance of a plant: within the walls, and some way outside, where they have seeded.
        const SEEDED_M: [f32; 2] = [7.0, -2.0];
        const SHRUBS: u64 = 26;
        const TREES: [Vec2; 3] = [
            Vec2::new(-0.7, -0.65),
            Vec2::new(0.15, 0.75),
            Vec2::new(-0.1, -0.8),
        ];

        let is_showy = |species: &Species, storey| {
            Storey::of(species) == storey && Provender::is_showy(species)
        };
        let mut herbs = self.sporting(|species| {
            is_showy(species, Storey::Ground)
                && BEDDING_M.contains(&species.about.height)
                && species.leaf.length < LONGEST_LEAF_M
        });
        herbs.sort_by_key(|&species| {
            self.wilds.species[species]
                .phenology(Season::Summer.month())
                .flowers
                < 0.5
        });
        herbs.truncate(KINDS);
        let variety = |species: usize, local: Vec2| {
            self.plant(
                species,
                self.sports(species, 1, self.dice.key(species as u64)),
                self.landmark.place(local),
            )
        };
        let [columns, rows] = ((GARDEN_HALF_M + SEEDED_M[0]) / HERBS_APART_M)
            .as_ivec2()
            .to_array();
        let cells = (-columns..=columns).flat_map(|x| (-rows..=rows).map(move |y| (x, y)));
        let herb = |(x, y): (i32, i32)| {
            let dice = self.dice.cell(x, y);
            let local =
                (Vec2::new(x as f32, y as f32) + dice.offset(0).truncate() / 2.0) * HERBS_APART_M;
            let chance = ramp(SEEDED_M, (local.abs() - GARDEN_HALF_M).max_element()).powi(3);
            let is_free = local.y.abs() > WALK_HALF_WIDTH_M
                && local.length() > FOUNTAIN_M
                && dice.unit(1) < chance * 0.8;
            let at = local.as_dvec2() / DRIFT_M;
            let drift = |&&species: &&usize| {
                (self.dice.key(species as u64).smooth(at.x, at.y)
                    + 0.15 * dice.unit(species as u64))
                .to_bits()
            };
            is_free
                .then(|| herbs.iter().max_by_key(drift))?
                .map(|&species| variety(species, local))
        };
        let mut plants: Vec<_> = cells.filter_map(herb).collect();
        plants.sort_by_key(|plant| plant.at.distance(self.landmark.middle) as u32);
        let shrubs = self.sporting(|species| is_showy(species, Storey::Under));
        plants.extend(
            (0..SHRUBS)
                .zip(shrubs.iter().take(3).cycle())
                .map(|(number, &species)| {
                    let way = self.dice.offset(number).truncate();
                    let along_wall =
                        Vec2::new(way.x * 0.9, way.y.signum() * (0.62 + 0.28 * way.y.abs()));
                    variety(species, along_wall * GARDEN_HALF_M)
                }),
        );
        let trees = self
            .sporting(|species| species.about.form == Form::Tree && species.about.height < 20.0);
        plants.extend(
            trees
                .iter()
                .zip(TREES)
                .map(|(&species, share)| variety(species, share * GARDEN_HALF_M)),
        );
        self.add(plants);
    }
}
