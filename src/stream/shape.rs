//! The few ages and forms in which a world draws each species.

use super::catalogue::Catalogue;
use crate::botany::Kind;
use crate::botany::life::{Individual, Stage};
use crate::botany::mesh::log_length_m;
use crate::botany::species::{Form, Species};
use crate::botany::support::Support;
use crate::curve::mix;
use crate::dice::Dice;
use crate::ecology::guests::{HOST_GROWTH, STAKE_M, can_host};
use crate::ecology::{Plant, Storey};
use crate::scene::plants::{Shape, TURN_STEPS, VARIANTS};
use glam::DVec2;
use std::collections::HashMap;
use std::sync::Arc;

/// Of a fallen tree only the bole lasts, so a log is drawn smaller than the tree stood.
pub const LOG_SCALE: f32 = 0.7;
const CROWDING_ROLL: u64 = 40;

/// Each species has one shape for each of these.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum AgeBand {
    Seedling,
    Sapling,
    CrowdedPole,
    CrowdedGrown,
    OpenPole,
    OpenGrown,
    Veteran,
    Snag,
    Log,
}

impl AgeBand {
    const ALL: [Self; 9] = [
        Self::Seedling,
        Self::Sapling,
        Self::CrowdedPole,
        Self::CrowdedGrown,
        Self::OpenPole,
        Self::OpenGrown,
        Self::Veteran,
        Self::Snag,
        Self::Log,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Seedling => "seedling",
            Self::Sapling => "sapling",
            Self::CrowdedPole => "forest-pole",
            Self::CrowdedGrown => "forest-grown",
            Self::OpenPole => "pole",
            Self::OpenGrown => "grown",
            Self::Veteran => "veteran",
            Self::Snag => "snag",
            Self::Log => "log",
        }
    }

    fn of(species: &Species, plant: &Plant) -> Self {
        /// Each band begins at this share of the species' height.
        const SAPLING: f32 = 0.18;
        const POLE: f32 = HOST_GROWTH;
        const GROWN: f32 = 0.84;
        const VETERAN: f32 = 0.7;
        const VETERAN_SENESCENCE: f32 = 0.45;

        let growth = plant.growth(species);
        let is_crowded = plant.crowding > Dice(plant.id).unit(CROWDING_ROLL);
        let is_veteran = || growth >= VETERAN && species.senescence(plant.age) > VETERAN_SENESCENCE;
        match plant.stage {
            Stage::Snag => Self::Snag,
            Stage::Log => Self::Log,
            _ if species.about.form == Form::Climber => Self::Sapling,
            _ if Storey::of(species) != Storey::Canopy => Self::OpenGrown,
            _ if is_veteran() => Self::Veteran,
            _ if growth < SAPLING => Self::Seedling,
            _ if growth < POLE => Self::Sapling,
            _ if growth > GROWN && is_crowded => Self::CrowdedGrown,
            _ if growth > GROWN => Self::OpenGrown,
            _ if is_crowded => Self::CrowdedPole,
            _ => Self::OpenPole,
        }
    }

    /// The height of its model, as a share of the species'.
    fn growth(self, species: &Species) -> f32 {
        match self {
            Self::Sapling if species.about.form == Form::Climber => {
                (STAKE_M / species.about.height).min(1.0)
            }
            Self::Seedling => 0.125,
            Self::Sapling => 0.35,
            Self::CrowdedPole => 0.72,
            Self::OpenPole => 0.68,
            Self::CrowdedGrown | Self::OpenGrown | Self::Veteran | Self::Snag | Self::Log => 1.0,
        }
    }

    /// Whether a tree in this band can bear a guest.
    fn bears(self, guest: &Species) -> bool {
        match self {
            Self::Seedling | Self::Sapling => false,
            Self::Snag | Self::Log => guest.about.form == Form::WoodFungus,
            _ => guest.about.form != Form::WoodFungus,
        }
    }

    /// How many individuals it is drawn as. Where species are many, a few of each are enough.
    fn variants(self, species: &Species) -> u64 {
        match self {
            _ if !species.shaping.is_empty() => 1,
            Self::CrowdedGrown | Self::OpenGrown => 3,
            Self::Sapling
            | Self::CrowdedPole
            | Self::OpenPole
            | Self::Veteran
            | Self::Snag
            | Self::Log => 2,
            Self::Seedling => 1,
        }
    }

    fn crowding(self) -> f32 {
        match self {
            Self::OpenPole | Self::OpenGrown => 0.0,
            Self::Seedling => 0.3,
            Self::Veteran => 0.4,
            Self::Sapling | Self::Snag => 0.7,
            Self::CrowdedPole | Self::CrowdedGrown | Self::Log => 1.0,
        }
    }

    fn individual(self, species: &Species) -> Individual {
        /// How far a veteran is from full-grown to the end of its life.
        const VETERAN_AGE: f32 = 0.85;

        let life = &species.life;
        let age = match self {
            Self::Veteran => mix(species.full_grown(), life.lifespan, VETERAN_AGE),
            Self::Snag => life.lifespan + life.snag_years / 2.0,
            Self::Log => life.lifespan + life.snag_years + 1.0,
            _ => species.age_at(self.growth(species)).min(life.lifespan),
        };
        // All that is planted of a shaped individual is that one.
        if !species.shaping.is_empty() {
            return Individual {
                age,
                ..species.featured()
            };
        }
        Individual {
            age,
            crowding: self.crowding(),
            seed: self as u64 * u64::from(VARIANTS),
        }
    }
}

/// The numbers of every plain shape of a world. A new species only adds to them.
#[derive(Clone, Default)]
pub struct Shapes {
    /// Per species, the number of its first band. A climber's last is followed by its wall.
    first: Vec<u16>,
    /// By the guest's species and the host's shape.
    on_hosts: HashMap<(usize, u16), u16>,
    /// Clones share it.
    pub(super) catalogue: Arc<Catalogue>,
}

impl Shapes {
    /// Guests are given hosts only among so many shapes, which leaves room for all species' own.
    const MOST_ON_HOSTS: usize = 8192;

    pub fn new(species: &[Arc<Kind>]) -> Self {
        let mut shapes = Self::default();
        shapes.add_new(species);
        shapes
    }

    /// Adds those at the end of `species` that it does not have yet.
    pub(super) fn add_new(&mut self, species: &[Arc<Kind>]) {
        for (newest, kind) in species.iter().enumerate().skip(self.first.len()) {
            let standing = |band: AgeBand| {
                Shape::standing(kind.clone(), band.individual(kind), band.variants(kind))
            };
            let on_wall = (kind.about.form == Form::Climber).then(|| Shape {
                support: Some(Support::Wall),
                ..standing(AgeBand::OpenGrown)
            });
            let own = AgeBand::ALL.map(standing).into_iter().chain(on_wall);
            self.first.push(self.catalogue.add(own));
            for earlier in 0..newest {
                self.pair(species, newest, earlier);
                self.pair(species, earlier, newest);
            }
        }
    }

    fn pair(&mut self, species: &[Arc<Kind>], guest: usize, host: usize) {
        let kind = &species[guest];
        if !can_host(&species[host], kind) || self.on_hosts.len() >= Self::MOST_ON_HOSTS {
            return;
        }
        for band in AgeBand::ALL.into_iter().filter(|band| band.bears(kind)) {
            let number = self.first[host] + band as u16;
            let tree = band.individual(&species[host]);
            let shape = Shape {
                support: Some(Support::Tree(species[host].clone(), tree)),
                host: Some(number),
                ..Shape::standing(
                    kind.clone(),
                    kind.prime().varied(tree.seed),
                    band.variants(&species[host]),
                )
            };
            self.on_hosts
                .insert((guest, number), self.catalogue.add([shape]));
        }
    }

    /// With those of the sports that are in use, each at its number.
    pub fn all(&self) -> Vec<Shape> {
        self.catalogue.all()
    }

    /// The number of a plant's shape but for its sports, and the height that the shape stands for
    /// with them.
    pub fn of(&self, species: &Species, plant: &Plant) -> (u16, f32) {
        let band = AgeBand::of(species, plant);
        (
            self.first[plant.species] + band as u16,
            plant.full_height_m(species) * band.growth(species),
        )
    }

    /// Of a plain shape that stands by itself.
    pub fn band_of(&self, number: u16) -> Option<AgeBand> {
        let first = self.first.iter().rfind(|&&first| first <= number)?;
        AgeBand::ALL.get(usize::from(number - first)).copied()
    }

    /// That of a guest's species on a tree of the shape `host`.
    pub fn on_host(&self, guest: usize, host: u16) -> Option<u16> {
        self.on_hosts.get(&(guest, host)).copied()
    }

    pub fn on_wall(&self, climber: usize) -> u16 {
        self.first[climber] + AgeBand::ALL.len() as u16
    }
}

/// From where its tree stood to the middle of a log. Its model lies along Z, about the origin.
pub fn half_log(species: &Species, log: &Plant) -> DVec2 {
    let length_m = log_length_m(species, log.height_m) * LOG_SCALE;
    let (turn, _) = log.turn_and_roll();
    let angle = f64::from(turn) * std::f64::consts::TAU / TURN_STEPS;
    DVec2::from_angle(angle).perp() * f64::from(length_m) / 2.0
}
