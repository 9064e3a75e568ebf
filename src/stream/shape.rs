//! The few ages and forms in which a world draws each species.

use crate::botany::Kind;
use crate::botany::life::{Individual, Stage};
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
/// About how much of its trunk the model of a log has.
const LOG_TRUNK_SHARE: f32 = 0.7;
const CROWDING_ROLL: u64 = 40;

/// Each species has one shape for each of these.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum AgeBand {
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

    fn of(species: &Species, plant: &Plant) -> Self {
        /// Each band begins at this share of the species' height.
        const SAPLING: f32 = 0.18;
        const POLE: f32 = HOST_GROWTH;
        const GROWN: f32 = 0.84;
        const VETERAN: f32 = 0.7;
        const VETERAN_SENESCENCE: f32 = 0.45;

        let growth = plant.height_m / species.about.height;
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
            Self::Seedling => 0.1,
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
    fn variants(self) -> u64 {
        match self {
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
        Individual {
            age: match self {
                Self::Veteran => mix(species.full_grown(), life.lifespan, VETERAN_AGE),
                Self::Snag => life.lifespan + life.snag_years / 2.0,
                Self::Log => life.lifespan + life.snag_years + 1.0,
                _ => species.age_at(self.growth(species)).min(life.lifespan),
            },
            crowding: self.crowding(),
            seed: self as u64 * u64::from(VARIANTS),
        }
    }
}

/// Every shape of a world. A new species only adds to the end, so numbers stay as they are.
#[derive(Default)]
pub struct Shapes {
    all: Vec<Shape>,
    /// Per species, the number of its first band. A climber's last is followed by its wall.
    first: Vec<u16>,
    /// By the guest's species and the host's shape.
    on_hosts: HashMap<(usize, u16), u16>,
}

impl Shapes {
    /// Guests are given hosts only among so many shapes, which leaves room for all species' own.
    const MOST_ON_HOSTS: usize = 8192;

    pub fn new(species: &[Arc<Kind>]) -> Self {
        let mut shapes = Self::default();
        for (newest, kind) in species.iter().enumerate() {
            shapes.first.push(shapes.all.len() as u16);
            let standing = |band: AgeBand| {
                Shape::standing(kind.clone(), band.individual(kind), band.variants())
            };
            shapes.all.extend(AgeBand::ALL.map(standing));
            if kind.about.form == Form::Climber {
                shapes.all.push(Shape {
                    support: Some(Support::Wall),
                    ..standing(AgeBand::OpenGrown)
                });
            }
            for earlier in 0..newest {
                shapes.pair(species, newest, earlier);
                shapes.pair(species, earlier, newest);
            }
        }
        shapes
    }

    fn pair(&mut self, species: &[Arc<Kind>], guest: usize, host: usize) {
        let kind = &species[guest];
        if !can_host(&species[host], kind) || self.on_hosts.len() >= Self::MOST_ON_HOSTS {
            return;
        }
        for band in AgeBand::ALL.into_iter().filter(|band| band.bears(kind)) {
            let number = self.first[host] + band as u16;
            let tree = self.all[usize::from(number)].individual;
            self.on_hosts.insert((guest, number), self.all.len() as u16);
            self.all.push(Shape {
                support: Some(Support::Tree(species[host].clone(), tree)),
                host: Some(number),
                ..Shape::standing(
                    kind.clone(),
                    kind.prime().varied(tree.seed),
                    band.variants(),
                )
            });
        }
    }

    pub fn all(&self) -> &[Shape] {
        &self.all
    }

    /// The number of the shape that a plant is drawn with, and the height that the shape stands
    /// for.
    pub fn of(&self, species: &Species, plant: &Plant) -> (u16, f32) {
        let band = AgeBand::of(species, plant);
        (
            self.first[plant.species] + band as u16,
            species.about.height * band.growth(species),
        )
    }

    /// That of a guest's species on a tree of the shape `host`.
    pub fn on_host(&self, guest: usize, host: u16) -> Option<u16> {
        self.on_hosts.get(&(guest, host)).copied()
    }

    pub fn on_wall(&self, climber: usize) -> u16 {
        self.first[climber] + AgeBand::ALL.len() as u16
    }
}

/// From the middle of a log, which is where its tree stood, to one of its ends. Its model lies
/// along Z.
pub fn half_log(species: &Species, log: &Plant) -> DVec2 {
    let length_m = log.height_m * species.stems[0].length * LOG_SCALE * LOG_TRUNK_SHARE;
    let (turn, _) = log.turn_and_roll();
    let angle = f64::from(turn) * std::f64::consts::TAU / TURN_STEPS;
    DVec2::from_angle(angle).perp() * f64::from(length_m) / 2.0
}
