//! What the player has in hand. What each tool does is in [`super::tools`].

use super::satchel::Parent;
use super::vantage::Vantage;
use crate::stream::lens::Lens;
use serde::{Deserialize, Serialize};

const FIRST_FLIGHT_SPEED_M_S: f32 = 20.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    #[default]
    Press,
    Gather,
    Sow,
    Cross,
    Fell,
    Cutting,
    Fence,
}

impl Tool {
    /// In the order of their declaration, which is that of the tool bar.
    pub const ALL: [Self; 7] = [
        Self::Press,
        Self::Gather,
        Self::Sow,
        Self::Cross,
        Self::Fell,
        Self::Cutting,
        Self::Fence,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Press => "Press",
            Self::Gather => "Gather",
            Self::Sow => "Sow",
            Self::Cross => "Cross",
            Self::Fell => "Fell",
            Self::Cutting => "Cutting",
            Self::Fence => "Fence",
        }
    }
}

/// How much one stroke sows, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    #[default]
    One,
    Row,
    Avenue,
    Drift,
    Packet,
    /// With the seed fiddle.
    Broadcast,
}

impl Pattern {
    pub fn name(self) -> &'static str {
        match self {
            Self::One => "one at a time",
            Self::Row => "a row",
            Self::Avenue => "an avenue",
            Self::Drift => "a drift",
            Self::Packet => "the whole packet",
            Self::Broadcast => "flung far and wide",
        }
    }

    #[must_use]
    pub fn next(self) -> Self {
        match self {
            Self::One => Self::Row,
            Self::Row => Self::Avenue,
            Self::Avenue => Self::Drift,
            Self::Drift => Self::Packet,
            Self::Packet => Self::Broadcast,
            Self::Broadcast => Self::One,
        }
    }
}

/// How much ground a new fence takes in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ring {
    Small,
    #[default]
    Middling,
    Large,
}

impl Ring {
    pub fn radius_m(self) -> f64 {
        match self {
            Self::Small => 6.0,
            Self::Middling => 16.0,
            Self::Large => 40.0,
        }
    }

    #[must_use]
    pub fn next(self) -> Self {
        match self {
            Self::Small => Self::Middling,
            Self::Middling => Self::Large,
            Self::Large => Self::Small,
        }
    }
}

/// What the player has ready.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hands {
    pub tool: Tool,
    /// An index into the satchel.
    pub packet: usize,
    pub pattern: Pattern,
    pub ring: Ring,
    /// The id of the animal that is looked for.
    pub sought: Option<String>,
    /// The first plant of a cross.
    pub pollen: Option<Parent>,
    pub lens: Lens,
    pub is_flying: bool,
    /// Metres a second.
    pub flight_speed: f32,
    /// What the next rest is to be watched from.
    pub vantage: Vantage,
}

impl Default for Hands {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            packet: 0,
            pattern: Pattern::One,
            ring: Ring::default(),
            sought: None,
            pollen: None,
            lens: Lens::Off,
            is_flying: false,
            flight_speed: FIRST_FLIGHT_SPEED_M_S,
            vantage: Vantage::Ground,
        }
    }
}
