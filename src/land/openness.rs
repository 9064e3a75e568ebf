//! Where the land is left to woods, and where it lies open, whatever its climate.

use super::kind::LandKind;
use super::noise_field::NoiseField;
use super::site::Site;
use super::terrain::Land;
use crate::curve::ramp;
use glam::DVec2;

impl Land {
    /// High in woods and low in glades, from 0 to about 1.
    #[inline]
    pub fn woodland_noise(&self, at: DVec2, slope: f32) -> f32 {
        struct Octave {
            key: u64,
            wavelength_m: f64,
            weight: f32,
        }
        const COARSE: Octave = Octave {
            key: 21,
            wavelength_m: 900.0,
            weight: 0.55,
        };
        const MEDIUM: Octave = Octave {
            key: 22,
            wavelength_m: 260.0,
            weight: 0.3,
        };
        const FINE: Octave = Octave {
            key: 23,
            wavelength_m: 55.0,
            weight: 0.15,
        };
        /// Turns the noise's lattice off the axes.
        const TURN: f64 = 0.4;
        /// Slopes are grazed less, up to this one.
        const UNGRAZED_SLOPE: f32 = 0.3;
        const SLOPE_WEIGHT: f32 = 0.3;

        let x = at.x + at.y * TURN;
        let z = at.y - at.x * TURN;
        let noise = |octave: Octave| {
            let dice = self.dice.key(octave.key);
            dice.smooth(x / octave.wavelength_m, z / octave.wavelength_m) * octave.weight
        };
        noise(COARSE) + noise(MEDIUM) + noise(FINE) + slope.min(UNGRAZED_SLOPE) * SLOPE_WEIGHT
    }

    /// From 0 to 1: how far wind and peat keep a place open. Only highlands have moors.
    #[inline]
    pub fn moor(&self, at: DVec2, site: &Site) -> f32 {
        const EDGE_NOISE: NoiseField = NoiseField {
            key: 15,
            scale_m: 700.0,
        };
        const EDGE_WANDER_M: f32 = 260.0;
        const UPLAND_M: [f32; 2] = [330.0, 470.0];
        /// Woods climb higher in the shelter of a ravine.
        const SHELTER_M: f32 = 220.0;

        if self.atlas.kind != LandKind::Highlands {
            return 0.0;
        }
        let wander_m = EDGE_NOISE.centred(self.dice, at) * EDGE_WANDER_M;
        ramp(
            UPLAND_M,
            site.height_m + wander_m - SHELTER_M * site.wetness * site.wetness,
        )
    }
}
