//! The points of view that a frame is drawn from.

use crate::render::preset::CASCADES;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};

/// The main view, then the cascades.
pub const VIEWS: usize = 1 + CASCADES;

/// `View` in `frame/uniforms.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct View {
    pub clip_from_world: Mat4,
    /// For a shadow map, the way to the light.
    pub toward: Vec3,
    pub index: u32,
    pub near_axis: Vec3,
    pub near_scale: f32,
    pub spare: Vec3,
    pub pixel_rad: f32,
}

impl View {
    pub fn main(clip_from_world: Mat4) -> Self {
        Self {
            clip_from_world,
            ..Self::zeroed()
        }
    }

    pub fn of_cascade(cascade: usize, clip_from_world: Mat4, to_light: Vec3) -> Self {
        Self {
            clip_from_world,
            toward: to_light,
            index: cascade as u32 + 1,
            ..Self::zeroed()
        }
    }

    /// The main view has none.
    pub fn cascade(&self) -> Option<usize> {
        (self.index as usize).checked_sub(1)
    }

    /// The left, right, bottom and top planes, facing in.
    pub fn sides(&self) -> [Vec4; 4] {
        let row = |index| self.clip_from_world.row(index);
        let planes = [
            row(3) + row(0),
            row(3) - row(0),
            row(3) + row(1),
            row(3) - row(1),
        ];
        planes.map(|plane| plane / plane.truncate().length())
    }
}

/// The views that are drawn this frame.
pub struct Views {
    pub main: View,
    pub shadows: Vec<View>,
}

impl Views {
    pub fn iter(&self) -> impl Iterator<Item = &View> {
        std::iter::once(&self.main).chain(&self.shadows)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut View> {
        std::iter::once(&mut self.main).chain(&mut self.shadows)
    }
}
