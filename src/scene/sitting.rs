//! One animal on paper, and the camera that frames it.

use super::animals::{Figure, Pose};
use super::camera::Camera;
use super::studio::Bounds;
use crate::fauna::AnimalKind;
use crate::fauna::animal::Plan;
use crate::fauna::body::Posture;
use crate::fauna::gait::Placing;
use glam::{Affine3A, DVec3, Quat, Vec3};
use std::sync::Arc;

/// How an animal is turned before the camera, and how far that looks down, in radians.
#[derive(Clone, Copy)]
pub struct Angle {
    pub turn: f32,
    pub down: f32,
}

impl Angle {
    pub const SIDE: Self = Self {
        turn: 0.0,
        down: 0.06,
    };
    pub const QUARTER: Self = Self {
        turn: 0.5,
        down: 0.14,
    };
    pub const FRONT: Self = Self {
        turn: 1.35,
        down: 0.1,
    };
    pub const BEHIND: Self = Self {
        turn: -0.9,
        down: 0.25,
    };
    pub const HIGH_QUARTER: Self = Self {
        turn: 0.8,
        down: 0.5,
    };
    pub const ABOVE: Self = Self {
        turn: -1.1,
        down: 1.1,
    };
}

/// An animal that is on show.
pub struct Sitting {
    pub figure: Figure,
    pub is_silhouette: bool,
    angle: Angle,
    /// The corners of a box round it, in the studio.
    corners: [Vec3; 2],
}

impl Sitting {
    pub fn new(kind: &Arc<AnimalKind>, posture: Posture, angle: Angle) -> Self {
        /// Every animal is shown with a trunk of this length, so that shadows and occlusion suit all.
        const SCALE: f32 = 1.0;

        // The camera looks north, and at a turn of 0 the animal faces its left.
        let turn = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2 + angle.turn);
        // The pictures of one gait share their frame, so a flying animal's is that of level wings.
        let framed = Posture {
            flight: posture.flight,
            stoop: posture.stoop,
            ..Posture::default()
        };
        let mut corners = corners_of(kind, &framed, turn);
        let lift = posture.flight * kind.wings.length * 0.4;
        corners[1].y += 2.0 * lift;
        let placing = Placing {
            at: DVec3::Y * f64::from(lift),
            turn,
            scale: SCALE,
        };
        Self {
            figure: Figure::still(kind.clone(), Pose { placing, posture }),
            is_silhouette: false,
            angle,
            corners,
        }
    }

    /// From its best side.
    pub fn portrait(kind: &Arc<AnimalKind>) -> Self {
        const GLANCE: f32 = -0.35;

        match kind.about.plan {
            Plan::Insect => Self::new(
                kind,
                Posture::default(),
                Angle {
                    turn: 0.6,
                    down: 0.75,
                },
            ),
            Plan::Frog => Self::new(
                kind,
                Posture::default(),
                Angle {
                    down: 0.4,
                    ..Angle::QUARTER
                },
            ),
            Plan::Fish => Self::new(kind, Posture::default(), Angle::SIDE),
            Plan::Quadruped | Plan::Bird => {
                let look = GLANCE * (1.0 + 2.0 * kind.head.eye_forward.powi(4));
                Self::new(
                    kind,
                    Posture {
                        look,
                        ..Posture::default()
                    },
                    Angle {
                        turn: 0.3,
                        ..Angle::QUARTER
                    },
                )
            }
        }
    }

    #[must_use]
    pub fn inked_if(self, is_silhouette: bool) -> Self {
        Self {
            is_silhouette,
            ..self
        }
    }

    pub(super) fn bounds(&self) -> Bounds {
        let [low, high] = self.corners;
        Bounds {
            height: high.y,
            radius: low.abs().max(high.abs()).with_y(0.0).length(),
        }
    }

    pub(super) fn camera(&self, size: [u32; 2]) -> Camera {
        const FIELD_OF_VIEW: f32 = 0.35;
        const MARGIN: f32 = 1.16;

        let [low, high] = self.corners;
        let half = (high - low) / 2.0;
        let (sin, cos) = self.angle.down.sin_cos();
        let half_tall =
            (half.y * cos + half.x * sin * 0.8).max(half.z * size[1] as f32 / size[0] as f32);
        let distance = half_tall * MARGIN / (FIELD_OF_VIEW / 2.0).tan() + half.x / 2.0;
        let mut camera = Camera::new(DVec3::ZERO, 0.0, (-self.angle.down).into());
        camera.field_of_view = FIELD_OF_VIEW;
        camera.at = low.midpoint(high).as_dvec3() - camera.forward() * f64::from(distance);
        camera
    }
}

fn corners_of(kind: &AnimalKind, posture: &Posture, turn: Quat) -> [Vec3; 2] {
    let mut bones = vec![Affine3A::IDENTITY; kind.rig.bone_count()];
    kind.rig.pose(posture, &mut bones);
    let vertices = kind.model().vertices.iter();
    let points = vertices
        .map(|vertex| turn * bones[usize::from(vertex.bones[0])].transform_point3(vertex.position));
    points.fold([Vec3::ZERO; 2], |[low, high], point| {
        [low.min(point), high.max(point)]
    })
}
