//! What changes in play: the clock, the weather, the camera, the tended patches and the journal.

use super::patches::{self, PatchesToStore, StoredPatch};
use crate::ecology::ranges::STEP_YEARS;
use crate::ecology::{LAST_YEAR, Tended, Wilds};
use crate::game::journal::Journal;
use crate::game::snapshot::Snapshot;
use crate::land::Seed;
use crate::land::calendar::Calendar;
use crate::land::weather::Weather;
use crate::scene::Camera;
use crate::world::World;
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The versions of what a save does not hold but works out again: fine relief, and wild plants.
const GENERATORS: [u32; 2] = [1, 3];
/// The clouds are put back after this far, before their place grows too large to hold finely.
const MAX_DRIFT_M: f32 = 400_000.0;

/// It is written with [`PatchesToStore`] and read with a list of [`StoredPatch`], which have the
/// same bytes.
#[derive(Serialize, Deserialize)]
pub struct StoredState<Patches> {
    generators: [u32; 2],
    clock: StoredClock,
    weather: StoredWeather,
    camera: StoredCamera,
    pub patches: Patches,
    /// As JSON.
    pub journal: String,
}

#[derive(Serialize, Deserialize)]
struct StoredClock {
    /// Of play.
    seconds: f64,
    hour: f64,
    years: f64,
}

#[derive(Serialize, Deserialize)]
struct StoredWeather {
    cloud: f32,
    rain: f32,
    snow: f32,
    fog: f32,
    wind: f32,
    soaked: f32,
    whitened: f32,
    drift_m: f32,
}

#[derive(Serialize, Deserialize)]
struct StoredCamera {
    at: [f64; 3],
    yaw: f64,
    pitch: f64,
}

impl<Patches> StoredState<Patches> {
    pub fn year(&self) -> i32 {
        (self.clock.years as i32).clamp(0, LAST_YEAR)
    }

    pub fn with_patches<Other>(self, patches: Other) -> StoredState<Other> {
        let Self {
            generators,
            clock,
            weather,
            camera,
            journal,
            ..
        } = self;
        StoredState {
            generators,
            clock,
            weather,
            camera,
            patches,
            journal,
        }
    }
}

impl<'a> StoredState<PatchesToStore<'a>> {
    pub fn of(snapshot: &'a Snapshot) -> Result<Self> {
        let calendar = snapshot.world.calendar();
        Ok(Self {
            generators: GENERATORS,
            clock: StoredClock {
                seconds: calendar.seconds,
                hour: calendar.hour,
                years: calendar.years,
            },
            weather: StoredWeather::of(&calendar.weather),
            camera: StoredCamera::of(&snapshot.camera),
            patches: PatchesToStore(snapshot.world.tended()),
            journal: serde_json::to_string(&snapshot.journal)?,
        })
    }
}

impl StoredState<Vec<StoredPatch>> {
    /// `add_tending` tells the tended land what it has beside its patches.
    pub fn restore(
        self,
        seed: Seed,
        wilds: Wilds,
        add_tending: impl FnOnce(&Wilds, &mut Tended, &Journal) -> Result<()>,
    ) -> Result<Snapshot> {
        ensure!(
            self.clock.is_in_range() && self.camera.is_finite(),
            "its clock or its camera is out of range"
        );
        let calendar = Calendar {
            seconds: self.clock.seconds,
            hour: self.clock.hour,
            years: self.clock.years,
            weather: self.weather.restore(),
            held_month: None,
        };
        let journal: Journal = serde_json::from_str(&self.journal)?;
        ensure!(
            journal.fits(&wilds.land.atlas),
            "its journal tells of places that its land has not got"
        );
        let year = calendar.year();
        ensure!(
            wilds.ranges.now.year == year - year % STEP_YEARS,
            "its ranges are of another year than its clock"
        );
        let mut tended = patches::restore(&wilds, year, self.patches)?;
        add_tending(&wilds, &mut tended, &journal)?;
        Ok(Snapshot {
            world: World::from_parts(seed, Arc::new(wilds), tended, calendar),
            journal,
            camera: self.camera.restore(),
        })
    }
}

impl StoredClock {
    fn is_in_range(&self) -> bool {
        (0.0..f64::from(LAST_YEAR) + 1.0).contains(&self.years)
            && self.seconds.is_finite()
            && self.hour.is_finite()
    }
}

impl StoredWeather {
    fn of(weather: &Weather) -> Self {
        Self {
            cloud: weather.cloud,
            rain: weather.rain,
            snow: weather.snow,
            fog: weather.fog,
            wind: weather.wind,
            soaked: weather.soaked,
            whitened: weather.whitened,
            drift_m: weather.drift_m,
        }
    }

    fn restore(&self) -> Weather {
        Weather {
            cloud: self.cloud,
            rain: self.rain,
            snow: self.snow,
            fog: self.fog,
            wind: self.wind,
            soaked: self.soaked,
            whitened: self.whitened,
            drift_m: self.drift_m % MAX_DRIFT_M,
            held: None,
        }
    }
}

impl StoredCamera {
    fn of(camera: &Camera) -> Self {
        Self {
            at: camera.at.to_array(),
            yaw: camera.yaw,
            pitch: camera.pitch,
        }
    }

    fn is_finite(&self) -> bool {
        self.at.iter().all(|along| along.is_finite())
            && self.yaw.is_finite()
            && self.pitch.is_finite()
    }

    fn restore(&self) -> Camera {
        Camera::new(glam::DVec3::from_array(self.at), self.yaw, self.pitch)
    }
}
