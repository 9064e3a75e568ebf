//! The size of the world.

/// The world spans 0 to this on X and Z.
pub const WORLD_M: f64 = 65_536.0;
