//! One plant at the origin, on paper, and the camera that frames it.

use super::camera::Camera;
use super::plants::{Instance, STEPS_PER_M, Shape, Stand, StandKey};
use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::botany::mesh::{Focus, Part};
use crate::botany::storey::Storey;
use glam::{DVec2, DVec3, Quat, Vec3};
use std::sync::Arc;

/// The upright cylinder around a plant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub height: f32,
    pub radius: f32,
}

/// How a [`Specimen`] is shown.
#[derive(Clone, Copy)]
pub struct Studio {
    pub bounds: Bounds,
    pub focus: Option<Focus>,
    pub level: u32,
    pub wind: f32,
    pub is_silhouette: bool,
    pub lit: &'static [Part],
    pub has_backdrop: bool,
}

/// A plant that is on show.
pub struct Specimen {
    pub shape: Shape,
    /// The part that is seen close up, if any is.
    pub focus: Option<Focus>,
    /// The detail level to show; the one after the last mesh is the impostor.
    pub level: u32,
    pub wind: f32,
    pub is_silhouette: bool,
    /// The organs that are picked out in blue.
    pub lit: &'static [Part],
    /// Whether the paper is left clear, for something to show through.
    pub has_backdrop: bool,
    stand: Stand,
}

impl Studio {
    /// The colour behind the plant, in linear RGB.
    pub const PAPER: Vec3 = Vec3::new(0.871, 0.823, 0.708);

    /// The way to the studio's sun. It goes round the plant with the hour, and sinks at both ends
    /// of the day.
    pub(super) fn light(hour: f32) -> Vec3 {
        /// At this hour it is over the camera's left shoulder.
        const PORTRAIT_HOUR: f32 = 9.5;
        const NOON_LIGHT: Vec3 = Vec3::new(-0.34, 0.8, -0.62);
        const NOON: f32 = 12.0;
        const HALF_DAY_HOURS: f32 = 7.5;
        const LOWEST_SHARE: f32 = 0.1;
        const RADIANS_AN_HOUR: f32 = 0.4;

        let share = (1.0 - ((hour - NOON) / HALF_DAY_HOURS).powi(2)).max(LOWEST_SHARE);
        let turn = Quat::from_rotation_y((hour - PORTRAIT_HOUR) * RADIANS_AN_HOUR);
        turn * NOON_LIGHT.with_y(NOON_LIGHT.y * share).normalize()
    }
}

impl Specimen {
    pub fn new(kind: Arc<Kind>, individual: Individual) -> Self {
        let key = StandKey::around(DVec2::ZERO, Storey::Canopy);
        Self {
            shape: Shape::standing(kind, individual, 1),
            focus: None,
            level: 0,
            wind: 0.0,
            is_silhouette: false,
            lit: &[],
            has_backdrop: false,
            stand: Stand::new(key, vec![Instance::plain(0)]),
        }
    }

    pub fn full_grown(kind: Arc<Kind>) -> Self {
        Self::new(kind.clone(), kind.featured())
    }

    /// Makes it a row of `count` different plants.
    pub fn set_row(&mut self, count: u8, apart_m: f32) {
        let plain = Instance::plain(0);
        let middle = f32::from(count - 1) / 2.0;
        let plant = |index: u8| Instance {
            z: ((f32::from(index) - middle) * apart_m * STEPS_PER_M as f32) as i32,
            roll: plain.roll + index,
            ..plain
        };
        self.stand = Stand::new(self.stand.key, (0..count).map(plant).collect());
        self.shape.variants = count.into();
    }

    pub(super) fn stand(&self) -> &Stand {
        &self.stand
    }
}

impl Bounds {
    pub fn size(self) -> f32 {
        self.height.max(self.radius * 2.0)
    }

    /// Enlarged to hold another.
    #[must_use]
    pub fn around(self, other: Self) -> Self {
        Self {
            height: self.height.max(other.height),
            radius: self.radius.max(other.radius),
        }
    }

    /// A camera that fits the plant into a picture of the given size. `zoom` enlarges it, and
    /// `lift` raises the middle of the picture by that share of its height.
    pub fn framing(self, size: [u32; 2], yaw: f64, pitch: f64, zoom: f32, lift: f64) -> Camera {
        /// Narrow, so that the plant keeps its proportions.
        const FIELD_OF_VIEW: f32 = 0.45;
        const MARGIN: f32 = 1.08;
        /// A crown does not fill its cylinder: this much of the radius shows from above, and this
        /// much stands toward the camera.
        const TOP_RADIUS: f32 = 0.7;
        const FRONT_RADIUS: f32 = 0.25;
        /// Shares of the height: what the camera looks at, and the lowest that it goes.
        const AIM: f64 = 0.49;
        const LOWEST: f64 = 0.02;

        let aspect = size[0] as f32 / size[1] as f32;
        let tilt = pitch.abs() as f32;
        let half_tall = self.height / 2.0 * tilt.cos() + self.radius * tilt.sin() * TOP_RADIUS;
        let half = half_tall.max(self.radius / aspect);
        let distance = half * MARGIN / (FIELD_OF_VIEW / 2.0).tan() + self.radius * FRONT_RADIUS;
        let height = f64::from(self.height);

        let mut camera = Camera::new(DVec3::ZERO, yaw, pitch);
        camera.field_of_view = FIELD_OF_VIEW / zoom;
        camera.at = DVec3::Y * height * (AIM + lift) - camera.forward() * f64::from(distance);
        camera.at.y = camera.at.y.max(height * LOWEST);
        camera
    }

    /// Tall plants are seen from the side, and low ones from above.
    pub fn portrait(self, size: [u32; 2]) -> Camera {
        const LEAST_TILT: f32 = 0.1;
        /// A plant spreads by as much as its width, in heights, exceeds this.
        const UPRIGHT_WIDTH: f32 = 1.2;
        const MOST_SPREAD: f32 = 3.0;
        const TILT_PER_SPREAD: f32 = 0.15;
        const LOW_M: f32 = 2.0;
        const LOW_TILT: f32 = 0.14;

        let spread = (self.radius * 2.0 / self.height - UPRIGHT_WIDTH).clamp(0.0, MOST_SPREAD);
        let for_height = if self.height < LOW_M { LOW_TILT } else { 0.0 };
        let tilt = spread * TILT_PER_SPREAD + for_height;
        self.framing(size, 0.0, f64::from(-LEAST_TILT - tilt), 1.0, 0.0)
    }
}

/// A camera that fills a picture of the given size with a close-up. `yaw` and `pitch` take it round
/// from the best side, and `zoom` enlarges it.
pub fn close_up_camera(focus: Focus, size: [u32; 2], yaw: f64, pitch: f64, zoom: f32) -> Camera {
    /// A small part is seen through a longer lens than a large one, which has more in front of it.
    const FIELDS_OF_VIEW: [f32; 2] = [0.55, 1.0];
    const RADII_M: [f32; 2] = [0.25, 1.2];

    let largeness = crate::curve::smoothstep(RADII_M[0], RADII_M[1], focus.radius);
    let field_of_view = crate::curve::mix(FIELDS_OF_VIEW[0], FIELDS_OF_VIEW[1], largeness);
    let forward = -focus.toward_eye.as_dvec3();
    let best_yaw = forward.z.atan2(forward.x);
    let mut camera = Camera::new(DVec3::ZERO, best_yaw + yaw, forward.y.asin() + pitch);
    let narrowness = (size[1] as f32 / size[0] as f32).max(1.0);
    let distance = focus.radius * narrowness / (field_of_view / 2.0).tan();
    camera.field_of_view = field_of_view / zoom;
    camera.at = focus.middle.as_dvec3() - camera.forward() * f64::from(distance);
    camera.at.y = camera.at.y.max(f64::from(focus.radius) * 0.2);
    camera
}
