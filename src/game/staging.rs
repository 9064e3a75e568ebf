//! What a photographer has set of the moment. The world's own calendar is left as it is.

use crate::land::calendar::Calendar;
use crate::land::weather::{Outlook, Weather};

/// What is `None` is as the world has it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Staging {
    pub hour: Option<f64>,
    pub month: Option<f32>,
    pub outlook: Option<Outlook>,
}

impl Staging {
    pub fn of(self, real: Calendar) -> Calendar {
        let held = |outlook| Weather {
            drift_m: real.weather.drift_m,
            ..Weather::held(outlook)
        };
        Calendar {
            hour: self.hour.unwrap_or(real.hour),
            held_month: self.month.or(real.held_month),
            weather: self.outlook.map_or(real.weather, held),
            ..real
        }
    }
}
