//! Spells of weather. Each is drawn from the seed and the local climate, and comes on gradually.

use crate::curve::{between, ramp};
use crate::dice::Dice;

const SPELL_S: f64 = 210.0;
/// About how long the sky takes to change.
const SKY_CHANGE_S: f32 = 22.0;
/// About how long rain or snow takes to start or stop.
const PRECIPITATION_CHANGE_S: f32 = SKY_CHANGE_S / 2.0;
/// About how long the ground takes to get wet or dry, and fresh snow to lie or melt.
const GROUND_CHANGE_S: f32 = 45.0;
/// Nothing falls until the cloud has come: it starts between these covers.
const PRECIPITATION_CLOUD: [f32; 2] = [0.7, 0.9];
/// How fast clouds drift in a calm, and how much faster in a fresh breeze.
const CALM_DRIFT_M_PER_S: f32 = 6.0;
const BREEZE_DRIFT_M_PER_S: f32 = 12.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Outlook {
    #[default]
    Clear,
    Cloudy,
    Rain,
    Fog,
    Snow,
}

/// All shares are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weather {
    pub cloud: f32,
    pub rain: f32,
    pub snow: f32,
    pub fog: f32,
    /// 1 is a fresh breeze.
    pub wind: f32,
    /// How wet the ground is.
    pub soaked: f32,
    /// How white the ground is with fresh snow.
    pub whitened: f32,
    /// How far the wind has carried the clouds.
    pub drift_m: f32,
    /// Weather that was asked for does not change.
    pub held: Option<Outlook>,
}

impl Default for Weather {
    fn default() -> Self {
        let mut fair = Self::held(Outlook::Clear);
        fair.held = None;
        fair
    }
}

impl Outlook {
    /// The spell at a moment, in a place with this much rain a year and this temperature now.
    pub fn at(dice: Dice, seconds: f64, rain_mm: f32, temperature: f32) -> Self {
        /// The yearly rain of the driest climate and the wettest.
        const CLIMATE_RAIN_MM: [f32; 2] = [150.0, 2200.0];
        /// The chance of rain or snow in each of those.
        const WET_CHANCE: [f32; 2] = [0.02, 0.3];
        const SNOW_BELOW_C: f32 = 1.0;
        // One roll decides. Past the wet chance come fog and cloud, up to these multiples of it.
        const FOG_LIMIT: f32 = 1.4;
        const CLOUDY_LIMIT: f32 = 2.0;
        /// The chance of cloud that even a desert has.
        const LEAST_CLOUDY_CHANCE: f32 = 0.08;

        let spell = (seconds / SPELL_S) as u64;
        if spell == 0 {
            // A world's first minutes are in the sun.
            return Self::Clear;
        }
        let wet_chance = between(WET_CHANCE, ramp(CLIMATE_RAIN_MM, rain_mm));
        match dice.unit(spell) {
            roll if roll < wet_chance && temperature < SNOW_BELOW_C => Self::Snow,
            roll if roll < wet_chance => Self::Rain,
            roll if roll < wet_chance * FOG_LIMIT => Self::Fog,
            roll if roll < wet_chance * CLOUDY_LIMIT + LEAST_CLOUDY_CHANCE => Self::Cloudy,
            _ => Self::Clear,
        }
    }
}

impl Weather {
    /// Weather that has set in, and stays.
    pub fn held(outlook: Outlook) -> Self {
        let calm = Self {
            cloud: 0.0,
            rain: 0.0,
            snow: 0.0,
            fog: 0.0,
            wind: 0.0,
            soaked: 0.0,
            whitened: 0.0,
            drift_m: 0.0,
            held: Some(outlook),
        };
        match outlook {
            Outlook::Clear => Self { wind: 0.8, ..calm },
            Outlook::Cloudy => Self {
                cloud: 0.62,
                wind: 1.15,
                ..calm
            },
            Outlook::Rain => Self {
                cloud: 1.0,
                rain: 1.0,
                fog: 0.3,
                wind: 1.7,
                soaked: 1.0,
                ..calm
            },
            Outlook::Fog => Self {
                cloud: 0.55,
                fog: 1.0,
                wind: 0.2,
                ..calm
            },
            Outlook::Snow => Self {
                cloud: 0.95,
                snow: 1.0,
                fog: 0.45,
                wind: 0.9,
                whitened: 1.0,
                ..calm
            },
        }
    }

    /// Moves `dt` seconds toward `outlook`, or toward the weather that is held.
    pub fn advance(&mut self, outlook: Outlook, dt: f32) {
        let wanted = Self::held(self.held.unwrap_or(outlook));
        let approach = |now: &mut f32, target: f32, time_constant_s: f32| {
            *now += (target - *now) * (1.0 - libm::expf(-dt / time_constant_s));
        };
        approach(&mut self.soaked, self.rain, GROUND_CHANGE_S);
        approach(&mut self.whitened, self.snow, GROUND_CHANGE_S);

        let overcast = ramp(PRECIPITATION_CLOUD, self.cloud);
        approach(
            &mut self.rain,
            wanted.rain * overcast,
            PRECIPITATION_CHANGE_S,
        );
        approach(
            &mut self.snow,
            wanted.snow * overcast,
            PRECIPITATION_CHANGE_S,
        );

        approach(&mut self.cloud, wanted.cloud, SKY_CHANGE_S);
        approach(&mut self.fog, wanted.fog, SKY_CHANGE_S);
        approach(&mut self.wind, wanted.wind, SKY_CHANGE_S);
        self.drift_m += dt * (CALM_DRIFT_M_PER_S + BREEZE_DRIFT_M_PER_S * self.wind);
    }
}
