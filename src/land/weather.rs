//! Spells of weather. Each is drawn from the seed and the local climate, and comes on gradually.

use crate::curve::{mix, smoothstep};
use crate::dice::Dice;

const SPELL_S: f64 = 210.0;
/// About how long the sky takes to change, the ground to dry, and fresh snow to lie or melt.
const TURN_S: f32 = 22.0;
const SOAK_S: f32 = 45.0;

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
    /// How wet the ground is, and how white with fresh snow.
    pub soaked: f32,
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
        let (spell, wet) = (
            (seconds / SPELL_S) as u64,
            mix(0.02, 0.3, smoothstep(150.0, 2200.0, rain_mm)),
        );
        match dice.unit(spell) {
            _ if spell == 0 => Self::Clear,
            roll if roll < wet && temperature < 1.0 => Self::Snow,
            roll if roll < wet => Self::Rain,
            roll if roll < wet * 1.4 => Self::Fog,
            roll if roll < wet * 2.0 + 0.08 => Self::Cloudy,
            _ => Self::Clear,
        }
    }
}

impl Weather {
    /// Weather that has set in, and stays.
    pub fn held(outlook: Outlook) -> Self {
        let [cloud, rain, snow, fog, wind] = match outlook {
            Outlook::Clear => [0.0, 0.0, 0.0, 0.0, 0.8],
            Outlook::Cloudy => [0.62, 0.0, 0.0, 0.0, 1.15],
            Outlook::Rain => [1.0, 1.0, 0.0, 0.3, 1.7],
            Outlook::Fog => [0.55, 0.0, 0.0, 1.0, 0.2],
            Outlook::Snow => [0.95, 0.0, 1.0, 0.45, 0.9],
        };
        Self {
            cloud,
            rain,
            snow,
            fog,
            wind,
            soaked: rain,
            whitened: snow,
            drift_m: 0.0,
            held: Some(outlook),
        }
    }

    pub fn advance(&mut self, outlook: Outlook, dt: f32) {
        let wanted = Self::held(self.held.unwrap_or(outlook));
        for (now, wanted, seconds) in [
            (&mut self.soaked, self.rain, SOAK_S),
            (&mut self.whitened, self.snow, SOAK_S),
            // Nothing falls until the cloud has come.
            (
                &mut self.rain,
                wanted.rain * smoothstep(0.7, 0.9, self.cloud),
                TURN_S / 2.0,
            ),
            (
                &mut self.snow,
                wanted.snow * smoothstep(0.7, 0.9, self.cloud),
                TURN_S / 2.0,
            ),
            (&mut self.cloud, wanted.cloud, TURN_S),
            (&mut self.fog, wanted.fog, TURN_S),
            (&mut self.wind, wanted.wind, TURN_S),
        ] {
            *now += (wanted - *now) * (1.0 - libm::expf(-dt / seconds));
        }
        self.drift_m += dt * (6.0 + 12.0 * self.wind);
    }
}
