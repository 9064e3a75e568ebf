//! How much is drawn, as the player chooses it. `render::Preset` says what each choice means.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Low,
    Medium,
    High,
    Ultra,
}

/// The kinds of graphics adapter that start with different settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GpuClass {
    Software,
    Integrated,
    Discrete,
    Other,
}

impl Quality {
    pub const ALL: [Self; 4] = [Self::Low, Self::Medium, Self::High, Self::Ultra];

    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
            Self::Ultra => "ultra",
        }
    }
}

impl GpuClass {
    pub fn starting_quality(self) -> Quality {
        match self {
            Self::Software | Self::Other => Quality::Low,
            Self::Integrated => Quality::Medium,
            Self::Discrete => Quality::High,
        }
    }

    pub fn starting_render_scale(self) -> f64 {
        match self {
            Self::Software => 0.5,
            Self::Integrated | Self::Discrete | Self::Other => 1.0,
        }
    }
}
