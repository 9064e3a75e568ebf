//! The parts that are too thin to be flesh: ears, horns, beaks, feathers, fins and eyes. Each is a
//! bent rectangle, which is cut as finely as a detail level asks.

use super::marks::Layer;
use crate::fields::Colour;
use glam::{Quat, Vec3};
use std::f32::consts::{PI, TAU};

/// Gives something for a place on a trim: from 0 at its root to 1 at its tip, and from 0 to 1 across
/// or round it.
type Over<T> = Box<dyn Fn(f32, f32) -> T>;

pub struct Trim {
    pub point: Over<Vec3>,
    pub colour: Over<Colour>,
    /// Along and across: at the finest level, and the fewest at any.
    pub steps: [u32; 2],
    pub fewest_steps: [u32; 2],
    pub bone: u8,
    pub layer: Layer,
    /// Whether it is too small to keep at the coarser levels.
    pub is_fine: bool,
    is_closed: bool,
}

/// From `first` at 0 to `second` at 1.
pub fn blend(first: Colour, second: Colour, share: f32) -> Colour {
    Colour::of_light(first.linear().lerp(second.linear(), share))
}

pub fn shaded(colour: Colour, brightness: f32) -> Colour {
    Colour::of_light(colour.linear() * brightness)
}

/// A quadratic Bézier curve.
pub fn curve([root, toward, tip]: [Vec3; 3]) -> impl Fn(f32) -> Vec3 + Copy {
    move |share| {
        root.lerp(toward, share)
            .lerp(toward.lerp(tip, share), share)
    }
}

/// The half width of a leaf-like outline, up to 1. `point` is 0 for a round tip and 1 for a sharp one.
pub fn outline(along: f32, point: f32) -> f32 {
    const ROOT_WIDTH: f32 = 0.55;
    const WIDEST: [f32; 2] = [0.55, 0.25];

    let widest = crate::curve::mix(WIDEST[0], WIDEST[1], point);
    if along < widest {
        return ROOT_WIDTH + (1.0 - ROOT_WIDTH) * (along / widest * PI / 2.0).sin();
    }
    let past = (along - widest) / (1.0 - widest);
    (1.0 - past * past)
        .max(0.0)
        .powf(crate::curve::mix(0.5, 1.1, point))
}

/// Crowds steps toward the tip, where an outline turns fastest.
pub fn toward_tip(along: f32) -> f32 {
    (along * PI / 2.0).sin()
}

impl Trim {
    /// An open sheet.
    pub fn sheet(bone: u8, colour: Colour, point: impl Fn(f32, f32) -> Vec3 + 'static) -> Self {
        Self {
            point: Box::new(point),
            colour: Box::new(move |_, _| colour),
            steps: [6, 2],
            fewest_steps: [2, 1],
            bone,
            layer: Layer::Bare,
            is_fine: false,
            is_closed: false,
        }
    }

    /// A sheet that is rolled up, so that it has no edge along it.
    pub fn closed(bone: u8, colour: Colour, point: impl Fn(f32, f32) -> Vec3 + 'static) -> Self {
        Self {
            steps: [8, 8],
            fewest_steps: [1, 3],
            is_closed: true,
            ..Self::sheet(bone, colour, point)
        }
    }

    /// Round a path. `radii` gives its half depth, and its half width from side to side.
    pub fn tube(
        bone: u8,
        colour: Colour,
        path: impl Fn(f32) -> Vec3 + 'static,
        radii: impl Fn(f32) -> [f32; 2] + 'static,
    ) -> Self {
        const NUDGE: f32 = 0.01;

        let first_way = (path(NUDGE) - path(0.0)).normalize_or(Vec3::X);
        let first_side = Vec3::Z
            .reject_from_normalized(first_way)
            .normalize_or(Vec3::X);
        let stays_in_plane = first_way.z.abs() < 0.7;
        Self::closed(bone, colour, move |along, round| {
            let way = (path(along + NUDGE) - path(along - NUDGE)).normalize_or(first_way);
            let side = match stays_in_plane {
                true => Vec3::Z.reject_from_normalized(way).normalize_or(first_side),
                false => Quat::from_rotation_arc(first_way, way) * first_side,
            };
            let [depth, width] = radii(along);
            let (sin, cos) = (TAU * round).sin_cos();
            path(along) + side.cross(way) * depth * cos + side * width * sin
        })
    }

    /// A straight tube that tapers.
    pub fn rod(bone: u8, colour: Colour, [root, tip]: [Vec3; 2], [thick, thin]: [f32; 2]) -> Self {
        let radii = move |along| [crate::curve::mix(thick, thin, along); 2];
        Self::tube(bone, colour, move |along| root.lerp(tip, along), radii).cut(1, 6)
    }

    /// Its pole, at the root, is toward `facing`.
    pub fn ball(bone: u8, colour: Colour, middle: Vec3, radius: f32, facing: Vec3) -> Self {
        let (one, other) = facing.any_orthonormal_pair();
        let point = move |along: f32, round: f32| {
            let (out, ahead) = (PI * along).sin_cos();
            let (sin, cos) = (TAU * round).sin_cos();
            middle + (facing * ahead + (one * cos + other * sin) * out) * radius
        };
        Self {
            fewest_steps: [3, 4],
            ..Self::closed(bone, colour, point)
        }
    }

    /// A flat feather or fin, as broad as twice `half_width`. `camber` bows its middle.
    pub fn blade(
        bone: u8,
        colour: Colour,
        [root, tip]: [Vec3; 2],
        half_width: Vec3,
        camber: Vec3,
        point: f32,
    ) -> Self {
        Self::sheet(bone, colour, move |along, across| {
            let along = toward_tip(along);
            let across = across * 2.0 - 1.0;
            root.lerp(tip, along)
                + (half_width * across + camber * (1.0 - across * across)) * outline(along, point)
        })
    }

    /// The sides of it that can be seen, where 1 is that from which across is to the left of along.
    pub fn facings(&self) -> &'static [f32] {
        const AROUND: u32 = 6;
        const ALONG: [f32; 2] = [0.4, 0.5];

        if !self.is_closed {
            return &[1.0, -1.0];
        }
        let [ring, next] =
            ALONG.map(|along| move |step: u32| (self.point)(along, step as f32 / AROUND as f32));
        let middle = (0..AROUND).map(ring).sum::<Vec3>() / AROUND as f32;
        let outwardness = |step| {
            (next(step) - ring(step))
                .cross(ring(step + 1) - ring(step))
                .dot(ring(step) - middle)
        };
        if (0..AROUND).map(outwardness).sum::<f32>() > 0.0 {
            &[1.0]
        } else {
            &[-1.0]
        }
    }

    #[must_use]
    pub fn coloured(self, colour: impl Fn(f32, f32) -> Colour + 'static) -> Self {
        Self {
            colour: Box::new(colour),
            ..self
        }
    }

    #[must_use]
    pub fn cut(self, along: u32, across: u32) -> Self {
        Self {
            steps: [along, across],
            ..self
        }
    }

    #[must_use]
    pub fn on(self, layer: Layer) -> Self {
        Self { layer, ..self }
    }

    #[must_use]
    pub fn fine(self) -> Self {
        Self {
            is_fine: true,
            ..self
        }
    }
}
