//! The view of a landmark, and finding one by what it is called.

use crate::game::flight::{EYE_M, surface};
use crate::land::Land;
use crate::land::landmarks::{Landmark, LandmarkKind};
use crate::scene::Camera;
use crate::words::listed;
use anyhow::{Result, bail};
use glam::DVec3;

/// From its viewpoint, at the height of the eye.
pub fn view_of(land: &Land, landmark: &Landmark) -> Camera {
    const STEEPEST_RAD: f64 = 0.3;

    let (from, way) = (landmark.viewpoint, landmark.middle - landmark.viewpoint);
    let eye = DVec3::new(from.x, surface(land, from) + EYE_M, from.y);
    let pitch = (f64::from(landmark.focus_m()) - eye.y).atan2(way.length());
    Camera::new(
        eye,
        way.to_angle(),
        pitch.clamp(-STEEPEST_RAD, STEEPEST_RAD),
    )
}

/// By its name, or the first of a kind. Case, spaces and hyphens do not matter.
pub fn find_landmark<'a>(land: &'a Land, wanted: &str) -> Result<&'a Landmark> {
    let plain = |words: &str| words.to_lowercase().replace([' ', '-', '_'], "");
    let landmarks = &land.atlas.landmarks;
    let answers = |landmark: &&Landmark| {
        [land.name_of_landmark(landmark), landmark.kind.name()]
            .map(plain)
            .contains(&plain(wanted))
    };
    if let Some(landmark) = landmarks.iter().find(answers) {
        return Ok(landmark);
    }
    let kinds = LandmarkKind::ALL
        .into_iter()
        .filter(|kind| landmarks.iter().any(|landmark| landmark.kind == *kind));
    match kinds.map(LandmarkKind::name).collect::<Vec<_>>() {
        kinds if kinds.is_empty() => bail!("this world is from a version that had no landmarks"),
        kinds => bail!(
            "this world has no landmark called `{wanted}`, and none of that kind. Its kinds are {}; `wildseed world info` lists their names",
            listed(&kinds, "and")
        ),
    }
}
