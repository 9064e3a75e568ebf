//! What one frame shows, as plain data.
//!
//! `stream` makes a [`Scene`] from a world, and `render` draws it. Neither knows the other, so a
//! scene can as well be written by hand. It borrows what is large, and is made anew for each frame.

mod animals;
mod camera;
pub mod ground;
mod motes;
mod objects;
pub mod plants;
mod reach;
mod sitting;
mod square;
mod studio;

use crate::botany::Kind;
use crate::botany::life::Phenology;
use crate::land::LandKind;
use crate::land::calendar::Calendar;
pub use animals::{Figure, Pose, Water};
pub use camera::{Camera, MAX_PITCH, Optics, compass_point};
use glam::{Vec3, Vec4};
use ground::{Relief, Tile, TileKey};
pub use motes::{Creature, Mote};
pub use objects::Object;
use plants::{Shape, Stand};
pub use reach::Reach;
pub use sitting::{Angle, Sitting};
pub use square::distance_to;
use std::collections::BTreeMap;
use std::sync::Arc;
pub use studio::{Bounds, Specimen, Studio, close_up_camera};

/// The sun casts the shadows until it has sunk to this height, and then the moon does.
const LOWEST_SUN: f32 = -0.03;

pub struct Scene<'a> {
    pub camera: Camera,
    /// The hour, the season and the weather.
    pub calendar: Calendar,
    /// What the plants of `stands` are drawn with.
    pub shapes: &'a [Shape],
    pub stands: Vec<&'a Stand>,
    pub objects: Vec<Object>,
    pub animals: Vec<&'a Figure>,
    pub setting: Setting<'a>,
}

pub enum Setting<'a> {
    Outdoors(Outdoors<'a>),
    Studio(Studio),
}

/// The ground, the water and the air.
pub struct Outdoors<'a> {
    /// For its climate and its rock.
    pub land: LandKind,
    pub tiles: &'a BTreeMap<TileKey, Tile>,
    pub relief: &'a Arc<Relief>,
    pub reach: Reach,
    /// How far out there are single trees all round. Beyond that, the ground's canopy stands in.
    pub trees_m: f32,
    /// The height of the water or the ground under the camera, whichever is higher.
    pub surface_m: f32,
    /// How well the climate here suits moss, from 0 to 1.
    pub dampness: f32,
    /// How much warmer than the land's own the climate is.
    pub warming_c: f32,
    /// Whether plants are coloured by their readings through the lens.
    pub has_lens: bool,
    pub motes: Vec<Mote>,
    /// For each species of [`ground::Cover::drifts`]: the colour of its flowers, and the share of
    /// the ground that a drift of it has in that colour now.
    pub blooms: Vec<Vec4>,
}

impl<'a> Scene<'a> {
    /// A specimen on paper. `bounds` are those of all that is on show.
    pub fn studio(
        specimen: &'a Specimen,
        bounds: Bounds,
        camera: Camera,
        calendar: Calendar,
    ) -> Self {
        Self {
            camera,
            calendar,
            shapes: std::slice::from_ref(&specimen.shape),
            stands: vec![specimen.stand()],
            objects: Vec::new(),
            animals: Vec::new(),
            setting: Setting::Studio(Studio {
                bounds,
                level: specimen.level,
                focus: specimen.focus,
                wind: specimen.wind,
                is_silhouette: specimen.is_silhouette,
                lit: specimen.lit,
                has_backdrop: specimen.has_backdrop,
            }),
        }
    }

    /// A still portrait of a specimen in a picture of the given size.
    pub fn portrait(specimen: &'a Specimen, bounds: Bounds, month: f32, size: [u32; 2]) -> Self {
        let camera = match specimen.focus {
            Some(focus) => close_up_camera(focus, size, 0.0, 0.0, 1.0),
            None => bounds.portrait(size),
        };
        Self::studio(specimen, bounds, camera, Calendar::in_month(month))
    }

    pub fn outdoors(&self) -> Option<&Outdoors<'a>> {
        match &self.setting {
            Setting::Outdoors(outdoors) => Some(outdoors),
            Setting::Studio(_) => None,
        }
    }

    /// Whether anything has moved since the last frame.
    pub fn has_motion(&self) -> bool {
        self.objects.iter().any(Object::is_moving)
            || self.animals.iter().any(|figure| figure.is_moving())
    }

    /// What a species shows now. Outdoors, that goes by the climate at the camera's latitude,
    /// and by the altitude.
    pub fn phenology(&self, species: &Kind, altitude_m: f32) -> Phenology {
        let month = self.calendar.month();
        match &self.setting {
            Setting::Outdoors(outdoors) => species.phenology_at(
                month,
                outdoors.land.climate().temperature(self.camera.at.x, 0.0),
                altitude_m,
            ),
            Setting::Studio(_) => species.phenology(month),
        }
    }

    /// The way to what casts the shadows.
    pub fn light(&self) -> Vec3 {
        let sun = self.calendar.sun();
        match self.setting {
            Setting::Studio(_) => Studio::light(self.calendar.hour as f32),
            Setting::Outdoors(_) if sun.y > LOWEST_SUN => sun,
            Setting::Outdoors(_) => self.calendar.moon(),
        }
    }

    /// How far under water the camera is.
    pub fn submerged_m(&self) -> f32 {
        self.outdoors().map_or(0.0, |outdoors| {
            (outdoors.surface_m - self.camera.at.y as f32).max(0.0)
        })
    }
}

impl Sitting {
    /// For a picture of the given size.
    pub fn scene(&self, size: [u32; 2]) -> Scene<'_> {
        Scene {
            camera: self.camera(size),
            calendar: Calendar::default(),
            shapes: &[],
            stands: Vec::new(),
            objects: Vec::new(),
            animals: vec![&self.figure],
            setting: Setting::Studio(Studio {
                bounds: self.bounds(),
                level: 0,
                focus: None,
                wind: 0.0,
                is_silhouette: self.is_silhouette,
                lit: &[],
                has_backdrop: false,
            }),
        }
    }
}
