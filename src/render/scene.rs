//! What the renderer is asked to draw. It only reads this.

use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::ecology::Storey;
use crate::game::World;
use crate::game::camera::Camera;
use crate::land::calendar::Calendar;
use crate::stream::Stream;
use crate::stream::shape::Shape;
use crate::stream::stand::{FULL_SCALE, Instance, Stand, StandKey};
use glam::{DVec3, Vec3};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub camera: Camera,
    pub calendar: Calendar,
    pub subject: Subject<'a>,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    World(&'a Stream),
    /// One plant at the origin, on paper.
    Specimen(&'a Specimen, Bounds),
}

/// The upright cylinder around a plant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub height: f32,
    pub radius: f32,
}

pub struct Specimen {
    pub shape: Shape,
    /// The detail level to show; the one after the last mesh is the impostor.
    pub level: u32,
    pub wind: f32,
    pub is_silhouette: bool,
    stand: Stand,
}

impl Specimen {
    pub fn new(kind: Arc<Kind>, individual: Individual) -> Self {
        let instance = Instance {
            scale: [FULL_SCALE; 2],
            light: [255; 2],
            roll: 128,
            shown: [0, 255],
            ..bytemuck::Zeroable::zeroed()
        };
        let stand = Stand::of(
            StandKey {
                storey: Storey::Canopy,
                x: 0,
                z: 0,
            },
            vec![instance],
        );
        Self {
            shape: Shape {
                kind,
                individual,
                variants: 1,
            },
            level: 0,
            wind: 0.0,
            is_silhouette: false,
            stand,
        }
    }

    /// Makes it a row of `count` different plants, `apart` metres from each other.
    pub fn set_row(&mut self, count: u8, apart: f32) {
        let first = self.stand.instances[0];
        let place = |index: u8| {
            ((f32::from(index) - f32::from(count - 1) / 2.0)
                * apart
                * crate::stream::stand::STEPS_PER_M as f32) as i32
        };
        self.stand = Stand::of(
            self.stand.key,
            (0..count)
                .map(|index| Instance {
                    z: place(index),
                    roll: 128 + index,
                    ..first
                })
                .collect(),
        );
        self.shape.variants = count.into();
    }

    pub fn full_grown(kind: Arc<Kind>) -> Self {
        Self::new(kind.clone(), kind.prime())
    }
}

impl Bounds {
    pub fn size(self) -> f32 {
        self.height.max(self.radius * 2.0)
    }

    /// A camera that fits the plant into a picture of the given size. `zoom` enlarges it, and `lift`
    /// raises the middle of the picture by that share of its height.
    pub fn framing(
        self,
        [width, height]: [u32; 2],
        yaw: f64,
        pitch: f64,
        zoom: f32,
        lift: f64,
    ) -> Camera {
        let aspect = width as f32 / height as f32;
        let mut camera = Camera::new(DVec3::ZERO, yaw, pitch);
        camera.field_of_view = 0.45;
        let tilt = pitch.abs() as f32;
        let half = (self.height / 2.0 * tilt.cos() + self.radius * tilt.sin() * 0.7)
            .max(self.radius / aspect);
        let distance = half * 1.08 / (camera.field_of_view / 2.0).tan() + self.radius * 0.25;
        camera.field_of_view /= zoom;
        camera.at = DVec3::Y * f64::from(self.height) * (0.49 + lift)
            - camera.forward() * f64::from(distance);
        camera.at.y = camera.at.y.max(f64::from(self.height) * 0.02);
        camera
    }

    /// Tall plants are seen from the side, and low ones from above.
    pub fn portrait(self, size: [u32; 2]) -> Camera {
        let lowness = (self.radius * 2.0 / self.height - 1.2).clamp(0.0, 3.0) * 0.15
            + if self.height < 2.0 { 0.14 } else { 0.0 };
        self.framing(size, 0.0, f64::from(-0.1 - lowness), 1.0, 0.0)
    }
}

impl<'a> Scene<'a> {
    pub fn of(world: &'a World) -> Self {
        Self {
            camera: world.camera,
            calendar: world.calendar,
            subject: Subject::World(&world.stream),
        }
    }

    /// A still portrait of a specimen in a picture of the given size.
    pub fn portrait(specimen: &'a Specimen, bounds: Bounds, month: f32, size: [u32; 2]) -> Self {
        Self {
            camera: bounds.portrait(size),
            calendar: Calendar::in_month(month),
            subject: Subject::Specimen(specimen, bounds),
        }
    }

    pub(super) fn shapes(&self) -> &'a [Shape] {
        match self.subject {
            Subject::World(stream) => &stream.shapes,
            Subject::Specimen(specimen, _) => std::slice::from_ref(&specimen.shape),
        }
    }

    pub(super) fn stands(&self) -> Vec<&'a Stand> {
        match self.subject {
            Subject::World(stream) => stream.stands.values().collect(),
            Subject::Specimen(specimen, _) => vec![&specimen.stand],
        }
    }

    /// What a species shows now. In a world, that goes by the climate at the camera's latitude.
    pub(super) fn phenology(&self, species: &Kind) -> crate::botany::life::Phenology {
        match self.subject {
            Subject::World(_) => species.phenology_at(
                self.calendar.month(),
                crate::land::climate::temperature(self.camera.at.x, 0.0),
            ),
            Subject::Specimen(..) => species.phenology(self.calendar.month()),
        }
    }

    /// The way to what casts the shadows.
    pub(super) fn light(&self) -> Vec3 {
        let sun = self.calendar.sun();
        match self.subject {
            Subject::Specimen(..) => {
                // The studio's sun goes round the plant with the hour, and sinks at both ends of the day.
                let hour = self.calendar.hour as f32;
                let height = 0.8 * (1.0 - ((hour - 12.0) / 7.5).powi(2)).max(0.1);
                glam::Quat::from_rotation_y((hour - 9.5) * 0.4)
                    * Vec3::new(-0.34, height, -0.62).normalize()
            }
            Subject::World(_) if sun.y > -0.03 => sun,
            Subject::World(_) => self.calendar.moon(),
        }
    }
}
