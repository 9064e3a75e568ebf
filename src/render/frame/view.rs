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

    pub fn frustum(&self) -> Frustum {
        let row = |index| self.clip_from_world.row(index);
        let planes = [
            row(3) + row(0),
            row(3) - row(0),
            row(3) + row(1),
            row(3) - row(1),
        ];
        Frustum {
            sides: planes.map(|plane| plane / plane.truncate().length()),
        }
    }
}

/// What a view holds, in the space whose origin is the camera.
#[derive(Clone, Copy)]
pub struct Frustum {
    /// The left, right, bottom and top planes, facing in.
    pub sides: [Vec4; 4],
}

impl Frustum {
    /// How far a point lies outside its farthest side; negative for one that is inside.
    pub fn outside_m(&self, at: Vec3) -> f32 {
        let beyond = self.sides.iter().map(|side| -side.dot(at.extend(1.0)));
        beyond.fold(f32::MIN, f32::max)
    }

    pub fn touches_ball(&self, middle: Vec3, radius: f32) -> bool {
        self.outside_m(middle) < radius
    }

    pub fn touches_box(&self, low: Vec3, high: Vec3) -> bool {
        self.sides.iter().all(|side| {
            let innermost = Vec3::select(side.truncate().cmpgt(Vec3::ZERO), high, low);
            side.dot(innermost.extend(1.0)) > 0.0
        })
    }
}

/// The views that are drawn this frame.
pub struct Views {
    pub main: View,
    pub shadows: Vec<ShadowView>,
}

/// A cascade that is drawn into.
pub struct ShadowView {
    pub view: View,
    /// Whether all of it is drawn anew. Otherwise only its animals are.
    pub is_renewed: bool,
}

impl Views {
    /// Those in which everything is drawn.
    pub fn whole(&self) -> impl Iterator<Item = &View> {
        std::iter::once(&self.main).chain(self.renewed_shadows())
    }

    pub fn renewed_shadows(&self) -> impl Iterator<Item = &View> {
        let renewed = self.shadows.iter().filter(|shadow| shadow.is_renewed);
        renewed.map(|shadow| &shadow.view)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut View> {
        let shadows = self.shadows.iter_mut().map(|shadow| &mut shadow.view);
        std::iter::once(&mut self.main).chain(shadows)
    }
}
