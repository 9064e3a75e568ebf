//! How far a plant's genes take its look from its species'. Each gene runs from -1 to 1. The
//! shaders do this to every plant, and breeding does it to a species.

use glam::Vec3;

/// How much wider a crown width of 1 makes the crown.
pub const CROWN_WIDTH_SHARE: f32 = 0.25;
/// What a leaf colour of 1 adds to each channel, as a share of it. It runs from blue-green through
/// the species' own colour to gold.
pub const GOLDEN_TINT: Vec3 = Vec3::new(0.7, 0.2, -0.6);
/// The flower colours over which petals pale to white.
pub const PALING_GENE: [f32; 2] = [0.15, 0.9];
/// How far a flower colour of -1 takes petals away from white.
pub const DEEPENING: f32 = 0.5;
