//! A river, as the atlas holds it.

use glam::Vec2;

pub(super) const M_PER_KM: f32 = 1000.0;

/// A point on the middle line of a river.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub at: Vec2,
    /// The height of the water.
    pub level: f32,
    pub half_width: f32,
}

pub struct River {
    /// From source to mouth. A river runs on through the lakes on its way.
    pub nodes: Vec<Node>,
    /// The river and the node that it runs into, unless it reaches the sea.
    pub into: Option<(usize, usize)>,
    /// From the watershed to the first node.
    pub head_km: f32,
    pub basin_km2: f32,
}

impl River {
    pub fn length_km(&self) -> f32 {
        let reaches = self.nodes.windows(2);
        let course_m: f32 = reaches.map(|pair| pair[0].at.distance(pair[1].at)).sum();
        self.head_km + course_m / M_PER_KM
    }
}
