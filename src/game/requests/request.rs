//! A request, and the board that it is posted on. The journal holds them.

use super::want::Want;
use crate::genetics::{Alleles, Locus};
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Flowers,
    Windbreak,
    Orchard,
    Pond,
    Hives,
    Animal,
    Scar,
    Sport,
    Invader,
}

impl Kind {
    pub const ALL: [Self; 9] = [
        Self::Flowers,
        Self::Windbreak,
        Self::Orchard,
        Self::Pond,
        Self::Hives,
        Self::Animal,
        Self::Scar,
        Self::Sport,
        Self::Invader,
    ];
}

/// The circle in which a request is to be met.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    at: [f32; 2],
    radius_m: f32,
}

impl Plot {
    pub fn new(at: DVec2, radius_m: f32) -> Self {
        Self {
            at: at.round().as_vec2().into(),
            radius_m,
        }
    }

    pub fn middle(self) -> DVec2 {
        Vec2::from(self.at).as_dvec2()
    }

    pub fn radius_m(self) -> f64 {
        self.radius_m.into()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// All of these, among the player's own.
    Plants(Vec<Want>),
    /// By its id.
    Animal(String),
    /// By its number, with the stage that it is to reach.
    Scar { number: usize, stage: usize },
    /// Of the plants of a species that stood there, so many are to go.
    Fewer {
        species: String,
        stood: u32,
        to_go: u32,
    },
}

/// What comes with the thanks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gift {
    Seed { species: String, alleles: Alleles },
    Rumour { species: String, locus: Locus },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// Counts its village's requests.
    pub serial: u32,
    pub kind: Kind,
    pub title: String,
    pub text: String,
    pub plot: Plot,
    pub goal: Goal,
    /// The ids of some species that would serve, and that grew wild when it was posted.
    pub examples: Vec<String>,
    /// The variants that the first of those must be given. Each was then to be found in the wild.
    pub variants: Alleles,
    pub gift: Option<Gift>,
    /// The year in which it was met.
    pub met: Option<i32>,
}

/// A village's notice board, once the player has heard from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Board {
    /// How many requests it has ever had.
    pub posted: u32,
    /// Those that are open, and those that are met but not yet thanked.
    pub open: Vec<Request>,
    /// The last few that have been thanked, the latest last.
    pub thanked: Vec<Request>,
}

impl Board {
    /// It has this many open, if the world offers as many.
    pub const NOTICES: usize = 3;
}
