//! What an atlas has gained since format 1: its kind, scars, brooks, landmarks, footpaths and
//! fields.

use super::land::{StoredFootprint, StoredRiver};
use crate::land::atlas::Atlas;
use crate::land::field::{Crop, Field};
use crate::land::footpaths::{Crossing, Footpath};
use crate::land::landmarks::{Landmark, LandmarkKind};
use crate::land::scar::{Scar, ScarKind};
use crate::land::{LandKind, WORLD_M};
use anyhow::{Context, Result, ensure};
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// No stretch of a path and no bridge is longer.
const LONGEST_STRETCH_M: f32 = 2000.0;

#[derive(Serialize, Deserialize)]
pub struct StoredAdditions {
    kind: u8,
    scars: Vec<StoredScar>,
    brooks: Vec<StoredRiver>,
    has_small_forms: bool,
    landmarks: Vec<StoredLandmark>,
    footpaths: Vec<Vec<[f32; 2]>>,
    /// Each as its ends, and whether it is a bridge.
    crossings: Vec<([[f32; 2]; 2], bool)>,
    /// Village by village, each with the number of its crop.
    fields: Vec<Vec<(StoredFootprint, u8)>>,
}

impl StoredAdditions {
    pub fn of(atlas: &Atlas) -> Self {
        let store_path = |path: &Footpath| path.points.iter().map(Vec2::to_array).collect();
        let store_crossing =
            |crossing: &Crossing| (crossing.ends.map(Into::into), crossing.is_bridge);
        let store_field = |field: &Field| (StoredFootprint::of(&field.bounds), field.crop as u8);
        Self {
            kind: atlas.kind as u8,
            scars: atlas.scars.iter().map(StoredScar::of).collect(),
            brooks: atlas.brooks.iter().map(StoredRiver::of).collect(),
            has_small_forms: atlas.has_small_forms,
            landmarks: atlas.landmarks.iter().map(StoredLandmark::of).collect(),
            footpaths: atlas.footpaths.iter().map(store_path).collect(),
            crossings: atlas.crossings.iter().map(store_crossing).collect(),
            fields: (atlas.villages.iter())
                .map(|village| village.fields.iter().map(store_field).collect())
                .collect(),
        }
    }

    pub fn add_to(&self, atlas: &mut Atlas) -> Result<()> {
        let kind = LandKind::ALL.get(usize::from(self.kind));
        atlas.kind = *kind.context("its kind of land is unknown")?;
        atlas.scars = self
            .scars
            .iter()
            .map(StoredScar::restore)
            .collect::<Result<_>>()?;
        ensure!(
            self.brooks.iter().all(StoredRiver::is_in_range),
            "one of its brooks is out of range"
        );
        atlas.brooks = self.brooks.iter().map(StoredRiver::restore).collect();
        atlas.has_small_forms = self.has_small_forms;
        atlas.landmarks = (0..)
            .zip(&self.landmarks)
            .map(|(number, landmark)| landmark.restore(number))
            .collect::<Result<_>>()?;
        let footpath = |points: &Vec<[f32; 2]>| Footpath {
            points: points.iter().copied().map(Vec2::from).collect(),
        };
        atlas.footpaths = self.footpaths.iter().map(footpath).collect();
        let crossing = |&(ends, is_bridge): &([[f32; 2]; 2], bool)| Crossing {
            ends: ends.map(Vec2::from),
            is_bridge,
        };
        atlas.crossings = self.crossings.iter().map(crossing).collect();
        ensure!(
            atlas.footpaths.iter().all(|path| is_a_way(&path.points))
                && atlas
                    .crossings
                    .iter()
                    .all(|crossing| is_a_way(&crossing.ends)),
            "one of its footpaths is out of range"
        );
        for (village, fields) in atlas.villages.iter_mut().zip(&self.fields) {
            village.fields = fields.iter().map(restore_field).collect::<Result<_>>()?;
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct StoredScar {
    kind: u8,
    middle: [f64; 2],
    radius_m: f32,
    along: [f32; 2],
    level_m: f32,
}

impl StoredScar {
    fn of(scar: &Scar) -> Self {
        Self {
            kind: scar.kind as u8,
            middle: scar.middle.into(),
            radius_m: scar.radius_m,
            along: scar.along.into(),
            level_m: scar.level_m,
        }
    }

    fn restore(&self) -> Result<Scar> {
        const RADII_M: RangeInclusive<f32> = 30.0..=1000.0;

        let is_in_range = is_in_world(self.middle.into())
            && RADII_M.contains(&self.radius_m)
            && self
                .along
                .iter()
                .chain([&self.level_m])
                .all(|number| number.is_finite());
        let kind = ScarKind::ALL
            .get(usize::from(self.kind))
            .filter(|_| is_in_range);
        Ok(Scar {
            kind: *kind.context("one of its scars is out of range")?,
            middle: self.middle.into(),
            radius_m: self.radius_m,
            along: self.along.into(),
            level_m: self.level_m,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct StoredLandmark {
    kind: u8,
    middle: [f64; 2],
    facing: [f32; 2],
    level_m: f32,
    size_m: f32,
    length_m: f32,
    viewpoint: [f64; 2],
}

impl StoredLandmark {
    fn of(landmark: &Landmark) -> Self {
        Self {
            kind: landmark.kind as u8,
            middle: landmark.middle.into(),
            facing: landmark.facing.into(),
            level_m: landmark.level_m,
            size_m: landmark.size_m,
            length_m: landmark.length_m,
            viewpoint: landmark.viewpoint.into(),
        }
    }

    fn restore(&self, number: usize) -> Result<Landmark> {
        const SIZES_M: RangeInclusive<f32> = 0.0..=300.0;
        const LEVELS_M: RangeInclusive<f32> = -100.0..=10_000.0;

        let is_in_range = is_in_world(self.middle.into())
            && is_in_world(self.viewpoint.into())
            && Vec2::from(self.facing).is_normalized()
            && LEVELS_M.contains(&self.level_m)
            && SIZES_M.contains(&self.size_m)
            && SIZES_M.contains(&self.length_m);
        let kind = LandmarkKind::ALL
            .get(usize::from(self.kind))
            .filter(|_| is_in_range);
        Ok(Landmark {
            number,
            kind: *kind.context("one of its landmarks is out of range")?,
            middle: self.middle.into(),
            facing: self.facing.into(),
            level_m: self.level_m,
            size_m: self.size_m,
            length_m: self.length_m,
            viewpoint: self.viewpoint.into(),
        })
    }
}

fn is_in_world(at: DVec2) -> bool {
    at.to_array()
        .iter()
        .all(|along| (0.0..=WORLD_M).contains(along))
}

fn is_a_way(points: &[Vec2]) -> bool {
    points.iter().all(|at| is_in_world(at.as_dvec2()))
        && points
            .array_windows()
            .all(|[from, to]| from.distance(*to) < LONGEST_STRETCH_M)
}

fn restore_field((bounds, crop): &(StoredFootprint, u8)) -> Result<Field> {
    const FARTHEST_M: f32 = 1000.0;

    let bounds = bounds.restore();
    let is_in_range = bounds
        .corners()
        .iter()
        .all(|corner| corner.length() < FARTHEST_M)
        && bounds.facing.is_normalized();
    let crop = Crop::ALL.get(usize::from(*crop)).filter(|_| is_in_range);
    Ok(Field {
        bounds,
        crop: *crop.context("one of its fields is out of range")?,
    })
}
