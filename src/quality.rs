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

    /// The scale at which a target of this size has about as many pixels as the class draws well.
    pub fn fitting_scale(self, [width, height]: [u32; 2]) -> f64 {
        /// Upscaling from more than this would cost about what it saves.
        const NEARLY_WHOLE: f64 = 0.85;

        let pixels = match self {
            Self::Discrete => 1920.0 * 1080.0,
            Self::Integrated | Self::Other => 1664.0 * 936.0,
            Self::Software => 1280.0 * 720.0,
        };
        let scale = (pixels / (f64::from(width) * f64::from(height))).sqrt();
        if scale < NEARLY_WHOLE { scale } else { 1.0 }
    }

    pub fn starting_render_scale(self) -> f64 {
        match self {
            Self::Software => 0.5,
            Self::Integrated | Self::Discrete | Self::Other => 1.0,
        }
    }
}
