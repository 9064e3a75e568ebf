//! A small mesh of one organ, such as a floret or a leafy shoot, in its own space.
//!
//! A piece says what tissue each vertex is of, and knows no texture. The mesher packs it into a
//! model, and the painter projects it onto the card that stands for it from afar.

use glam::{Affine3A, Vec2, Vec3};
use std::f32::consts::TAU;

/// How finely a piece is modelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grain {
    Coarse,
    Medium,
    Fine,
}

impl Grain {
    /// One of three values, which run from coarse to fine.
    pub fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }

    /// The piece that `make` gives at the finest grain, up to this one, that has no more than so
    /// many triangles. The coarsest may have more.
    pub fn within(self, triangles: usize, make: impl Fn(Self) -> Piece) -> Piece {
        let mut best = make(Self::Coarse);
        for grain in [Self::Medium, Self::Fine] {
            if grain > self || best.triangles() > triangles {
                break;
            }
            let finer = make(grain);
            if finer.triangles() > triangles {
                break;
            }
            best = finer;
        }
        best
    }
}

/// What a surface is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tissue {
    /// One blade or leaflet.
    Blade,
    Petal,
    /// The petals that differ from the rest.
    Lip,
    /// A floret's centre, from above.
    Disc,
    /// X runs around the fruit, and Y from its stalk to its tip.
    Fruit,
    Plain(Swatch),
}

/// A tissue with no pattern. Its colour may change from base to tip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swatch {
    Stalk,
    Sepal,
    Filament,
    Anther,
    Bud,
    Spent,
    /// Of the petals' colour.
    Corolla,
    Needle,
    Petiole,
    Twig,
    Spine,
    /// Of the fruit's colour, and of its second colour.
    Rind,
    Husk,
}

impl Swatch {
    pub const ALL: [Self; 13] = [
        Self::Stalk,
        Self::Sepal,
        Self::Filament,
        Self::Anther,
        Self::Bud,
        Self::Spent,
        Self::Corolla,
        Self::Needle,
        Self::Petiole,
        Self::Twig,
        Self::Spine,
        Self::Rind,
        Self::Husk,
    ];
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub at: Vec3,
    pub normal: Vec3,
    /// In its tissue's picture, whose Y runs from base to tip.
    pub uv: Vec2,
    pub tissue: Tissue,
    /// The share of the sky that the rest of the piece leaves it.
    pub sky: f32,
    /// How far it moves in the wind.
    pub flutter: f32,
    /// From 0 to 1, and the same for a whole leaf.
    pub roll: f32,
}

impl Point {
    pub fn new(at: Vec3, normal: Vec3, uv: Vec2, tissue: Tissue) -> Self {
        Self {
            at,
            normal,
            uv,
            tissue,
            sky: 1.0,
            flutter: 0.0,
            roll: 0.0,
        }
    }
}

/// Triangles are anticlockwise from the side that their normals face.
#[derive(Clone, Default)]
pub struct Piece {
    pub points: Vec<Point>,
    pub indices: Vec<u32>,
}

impl Piece {
    pub fn triangles(&self) -> usize {
        self.indices.len() / 3
    }

    /// Adds a sheet of `quads` across and along, and returns its points. `place` takes shares from
    /// 0 to 1 to a position and a place in the picture. It faces along `across × along`.
    pub fn add_sheet(
        &mut self,
        quads: [u32; 2],
        tissue: Tissue,
        place: impl Fn(Vec2) -> (Vec3, Vec2),
    ) -> &mut [Point] {
        let [columns, rows] = quads;
        let first = self.points.len();
        let first_index = self.indices.len();
        for row in 0..=rows {
            for column in 0..=columns {
                let (at, uv) = place(Vec2::new(
                    column as f32 / columns as f32,
                    row as f32 / rows as f32,
                ));
                self.points.push(Point::new(at, Vec3::ZERO, uv, tissue));
            }
        }
        self.join_rows(rows + 1, columns + 1);

        for corners in self.indices[first_index..].as_chunks::<3>().0 {
            let [a, b, c] = corners.map(|corner| self.points[corner as usize].at);
            let normal = (b - a).cross(c - a).normalize_or_zero();
            for &corner in corners {
                self.points[corner as usize].normal += normal;
            }
        }
        for point in &mut self.points[first..] {
            point.normal = point.normal.normalize_or(Vec3::Y);
        }
        &mut self.points[first..]
    }

    /// Adds a body of revolution from `base` to `base + span`, and returns its points. Each point
    /// of `outline` is a radius and a share of the span.
    pub fn add_lathe(
        &mut self,
        base: Vec3,
        span: Vec3,
        outline: &[Vec2],
        sides: u32,
        tissue: Tissue,
    ) -> &mut [Point] {
        let first = self.points.len();
        let axis = span.normalize_or(Vec3::Y);
        let across = axis.any_orthonormal_vector();
        let last = outline.len() - 1;
        for (index, point) in outline.iter().enumerate() {
            let step = outline[(index + 1).min(last)] - outline[index.saturating_sub(1)];
            for side in 0..=sides {
                let turn = side as f32 / sides as f32;
                let around = Vec2::from_angle(TAU * turn);
                let out = across * around.x + axis.cross(across) * around.y;
                let normal = (out * step.y * span.length() - axis * step.x).normalize_or(axis);
                let at = base + span * point.y + out * point.x;
                self.points
                    .push(Point::new(at, normal, Vec2::new(turn, point.y), tissue));
            }
        }
        self.join_rows(outline.len() as u32, sides + 1);
        &mut self.points[first..]
    }

    /// Adds a thin tube through `path`, whose radius runs from the first of `radii` to the second.
    pub fn add_cord(&mut self, path: &[Vec3], radii: [f32; 2], sides: u32, swatch: Swatch) {
        let last = path.len() - 1;
        let first = self.points.len() as u32;
        let mut across = Vec3::ZERO;
        for (index, &at) in path.iter().enumerate() {
            let heading =
                (path[(index + 1).min(last)] - path[index.saturating_sub(1)]).normalize_or(Vec3::Y);
            across = across
                .reject_from_normalized(heading)
                .try_normalize()
                .unwrap_or_else(|| heading.any_orthonormal_vector());
            let along = index as f32 / last as f32;
            let radius = crate::curve::mix(radii[0], radii[1], along);
            for side in 0..sides {
                let around = Vec2::from_angle(TAU * side as f32 / sides as f32);
                let out = across * around.x + heading.cross(across) * around.y;
                let uv = Vec2::new(0.5, along);
                self.points.push(Point::new(
                    at + out * radius,
                    out,
                    uv,
                    Tissue::Plain(swatch),
                ));
            }
        }
        for ring in 0..last as u32 {
            for side in 0..sides {
                let here = first + ring * sides + side;
                let next = first + ring * sides + (side + 1) % sides;
                self.indices
                    .extend([here, next, here + sides, next, next + sides, here + sides]);
            }
        }
    }

    /// Adds one triangle that narrows from `base` to a point, for a hair or a far needle. It
    /// faces along `half_width × span`.
    pub fn add_sliver(&mut self, base: Vec3, span: Vec3, half_width: Vec3, swatch: Swatch) {
        let normal = half_width.cross(span).normalize_or(Vec3::Y);
        let first = self.points.len() as u32;
        for (at, along) in [
            (base - half_width, 0.0),
            (base + half_width, 0.0),
            (base + span, 1.0),
        ] {
            self.points.push(Point::new(
                at,
                normal,
                Vec2::new(0.5, along),
                Tissue::Plain(swatch),
            ));
        }
        self.indices.extend(first..first + 3);
    }

    /// Adds a copy of `other`, and returns its points. `placing` keeps angles.
    pub fn add_copy(&mut self, other: &Self, placing: Affine3A) -> &mut [Point] {
        let first = self.points.len();
        self.indices
            .extend(other.indices.iter().map(|index| index + first as u32));
        self.points.extend(other.points.iter().map(|point| {
            Point {
                at: placing.transform_point3(point.at),
                normal: placing
                    .transform_vector3(point.normal)
                    .normalize_or(Vec3::Y),
                ..*point
            }
        }));
        &mut self.points[first..]
    }

    /// The low and high corners of a box around it and its origin.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.points
            .iter()
            .fold((Vec3::ZERO, Vec3::ZERO), |(low, high), point| {
                (low.min(point.at), high.max(point.at))
            })
    }

    fn join_rows(&mut self, rows: u32, columns: u32) {
        let first = self.points.len() as u32 - rows * columns;
        self.indices.extend(grid_indices(first, rows, columns));
    }
}

/// The triangles that join `rows` rows of `columns` vertices, which are numbered from `first`.
pub fn grid_indices(first: u32, rows: u32, columns: u32) -> impl Iterator<Item = u32> {
    (0..rows - 1).flat_map(move |row| {
        (0..columns - 1).flat_map(move |column| {
            let here = first + row * columns + column;
            let above = here + columns;
            [here, here + 1, above, here + 1, above + 1, above]
        })
    })
}

/// Takes a piece to `at`, with its Y along `heading` and its Z as near to `up` as can be.
pub fn placing(at: Vec3, heading: Vec3, up: Vec3, size: f32) -> Affine3A {
    let z = up
        .reject_from_normalized(heading)
        .try_normalize()
        .unwrap_or_else(|| heading.any_orthonormal_vector());
    Affine3A::from_cols(
        (heading.cross(z) * size).into(),
        (heading * size).into(),
        (z * size).into(),
        at.into(),
    )
}

/// The point at `along` of a cubic Bézier curve.
pub fn bezier(controls: [Vec3; 4], along: f32) -> Vec3 {
    let [a, b, c, d] = controls;
    let rest = 1.0 - along;
    (a * rest + b * 3.0 * along) * rest * rest + (c * 3.0 * rest + d * along) * along * along
}

/// The ends of so many even steps along a cubic Bézier curve.
pub fn bezier_path(controls: [Vec3; 4], steps: u32) -> Vec<Vec3> {
    (0..=steps)
        .map(|step| bezier(controls, step as f32 / steps as f32))
        .collect()
}
