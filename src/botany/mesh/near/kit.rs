//! Pieces and their placements, as they are gathered.

use crate::botany::mesh::builder::{Attributes, MeshBuilder};
use crate::botany::mesh::vertex::Part;
use crate::botany::piece::Piece;
use glam::{Affine3A, Vec3};
use std::ops::Range;

/// A range of a near model's indices.
#[derive(Clone, Debug)]
pub struct NearPiece {
    pub indices: Range<u32>,
    /// Wood is opaque and one-sided. The rest is masked and two-sided.
    pub is_wood: bool,
}

/// One copy of a piece on the plant.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// Indices of pieces: for the nearest copies, and a lighter one for the rest.
    pub pieces: [u16; 2],
    pub placing: Affine3A,
    /// Added to each point, times the square of its Y in the piece. It arches a shoot.
    pub bend: Vec3,
    /// The sphere around it.
    pub middle: Vec3,
    pub radius: f32,
    /// None for a block, whose vertices have their own.
    pub organ: Option<OrganState>,
}

/// What the vertices of a placed organ take from its place.
#[derive(Clone, Copy, Debug)]
pub struct OrganState {
    pub part: Part,
    pub sky: f32,
    /// As in a vertex.
    pub limb: [u8; 2],
    pub season_roll: f32,
}

impl Placement {
    /// Whether any of it shows while these shares of flowers and fruit are out. A shoot has its
    /// twigs all year.
    pub fn is_out(&self, [flowers, fruit]: [f32; 2]) -> bool {
        self.organ.is_none_or(|organ| match organ.part {
            Part::Flower => organ.season_roll < flowers,
            Part::Fruit => organ.season_roll < fruit,
            _ => true,
        })
    }
}

pub(super) struct Kit {
    pub mesh: MeshBuilder,
    pub pieces: Vec<NearPiece>,
    pub placements: Vec<Placement>,
}

/// A piece of a kit at both its grains, and the sphere around it.
#[derive(Clone, Copy)]
pub(super) struct Stock {
    pieces: [u16; 2],
    middle: Vec3,
    radius: f32,
}

impl Kit {
    pub fn add_stock(&mut self, part: Part, fine: &Piece, light: &Piece) -> Stock {
        let attributes = Attributes {
            part,
            season_roll: 0.0,
            sky: 1.0,
            lever_arm: 0.0,
            sway_phase: 0.0,
            youth_or_flutter: 0.0,
        };
        let pieces = [fine, light].map(|piece| {
            let start = self.mesh.next_index();
            self.mesh.push_piece(attributes, piece, Affine3A::IDENTITY);
            self.pieces.push(NearPiece {
                indices: start..self.mesh.next_index(),
                is_wood: false,
            });
            self.pieces.len() as u16 - 1
        });
        let (low, high) = fine.bounds();
        let middle = low.midpoint(high);
        let radius = fine
            .points
            .iter()
            .map(|point| point.at.distance(middle))
            .fold(0.0, f32::max);
        Stock {
            pieces,
            middle,
            radius,
        }
    }

    /// `attributes` are those that the organ's card would have.
    pub fn place(&mut self, stock: Stock, placing: Affine3A, bend: Vec3, attributes: Attributes) {
        let sag = bend * stock.middle.y * stock.middle.y;
        self.placements.push(Placement {
            pieces: stock.pieces,
            placing,
            bend,
            middle: placing.transform_point3(stock.middle) + sag,
            radius: stock.radius * placing.matrix3.x_axis.length() + sag.length(),
            organ: Some(OrganState {
                part: attributes.part,
                sky: attributes.sky,
                limb: self.mesh.limb(attributes),
                season_roll: attributes.season_roll,
            }),
        });
    }
}
