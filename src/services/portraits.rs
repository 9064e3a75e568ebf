//! Thumbnails of species, drawn a little each frame in the order that they are asked for.

use crate::botany::Kind;
use crate::render::{Interface, Renderer, Viewport};
use crate::scene::{Scene, Specimen};
use egui::TextureId;
use std::collections::HashMap;
use std::sync::Arc;

/// Beyond this many, the portraits that are out of sight are let go.
const MAX_KEPT: usize = 150;
/// The models of this many waiting portraits are grown while one is drawn.
const GROWN_AHEAD: usize = 3;
const SOFTWARE_SAMPLING: Sampling = Sampling {
    total: 6,
    per_frame: 1,
};
const HARDWARE_SAMPLING: Sampling = Sampling {
    total: 16,
    per_frame: 4,
};

/// How many times a portrait is drawn, for the temporal anti-aliasing to settle.
struct Sampling {
    total: u32,
    per_frame: u32,
}

#[derive(PartialEq, Eq, Hash)]
struct PortraitKey {
    shape_hash: u64,
    is_silhouette: bool,
}

impl PortraitKey {
    fn new(kind: &Kind, is_silhouette: bool) -> Self {
        Self {
            shape_hash: kind.shape_hash,
            is_silhouette,
        }
    }
}

struct Request {
    kind: Arc<Kind>,
    is_silhouette: bool,
}

impl Request {
    fn key(&self) -> PortraitKey {
        PortraitKey::new(&self.kind, self.is_silhouette)
    }

    fn specimen(&self) -> Specimen {
        let mut specimen = Specimen::full_grown(self.kind.clone());
        specimen.is_silhouette = self.is_silhouette;
        specimen
    }
}

/// The portrait that is being drawn.
struct InProgress {
    specimen: Specimen,
    canvas: wgpu::TextureView,
    samples: u32,
}

#[derive(Default)]
pub struct Portraits {
    drawn: HashMap<PortraitKey, TextureId>,
    /// What this frame has asked for.
    requests: Vec<Request>,
    in_progress: Option<InProgress>,
    viewport: Option<Viewport>,
}

impl Portraits {
    /// Asks for a portrait, and returns it if there is any of it yet.
    pub fn get(&mut self, kind: &Arc<Kind>) -> Option<TextureId> {
        self.get_as(kind, false)
    }

    pub fn get_as(&mut self, kind: &Arc<Kind>, is_silhouette: bool) -> Option<TextureId> {
        let request = Request {
            kind: kind.clone(),
            is_silhouette,
        };
        let portrait = self.drawn.get(&request.key()).copied();
        self.requests.push(request);
        portrait
    }

    pub fn is_idle(&self) -> bool {
        self.in_progress.is_none()
    }

    /// For when the renderer has been replaced.
    pub fn forget_viewport(&mut self) {
        self.viewport = None;
    }

    /// Does one frame's share of the work, on portraits of `side` pixels.
    pub fn work(&mut self, renderer: &mut Renderer, interface: &mut Interface, side: u32) {
        let requests = std::mem::take(&mut self.requests);
        if self.drawn.len() > MAX_KEPT {
            self.release_unseen(&requests, interface);
        }
        let sampling = if renderer.gpu.is_software() {
            SOFTWARE_SAMPLING
        } else {
            HARDWARE_SAMPLING
        };
        self.in_progress
            .take_if(|portrait| portrait.samples >= sampling.total);
        self.prepare_waiting(&requests, renderer, side);
        self.draw_samples(sampling.per_frame, renderer, interface, side);
    }

    fn release_unseen(&mut self, requests: &[Request], interface: &mut Interface) {
        let is_seen = |key: &PortraitKey| {
            requests
                .iter()
                .any(|request| request.kind.shape_hash == key.shape_hash)
        };
        for (_, portrait) in self.drawn.extract_if(|key, _| !is_seen(key)) {
            interface.release(portrait);
        }
    }

    /// Begins the first waiting portrait if none is in progress, and sets the next few growing.
    fn prepare_waiting(&mut self, requests: &[Request], renderer: &mut Renderer, side: u32) {
        let mut waiting = requests
            .iter()
            .filter(|request| !self.drawn.contains_key(&request.key()))
            .map(Request::specimen);
        if self.in_progress.is_none() {
            self.in_progress = waiting.next().map(|specimen| InProgress {
                specimen,
                canvas: renderer.canvas([side; 2]),
                samples: 0,
            });
        }
        for specimen in waiting.take(GROWN_AHEAD) {
            renderer.grown(&specimen.shape);
        }
    }

    /// Adds to the portrait in progress, once its model has grown.
    fn draw_samples(
        &mut self,
        count: u32,
        renderer: &mut Renderer,
        interface: &mut Interface,
        side: u32,
    ) {
        let Some(portrait) = &mut self.in_progress else {
            return;
        };
        let specimen = &portrait.specimen;
        let Some(model) = renderer.grown(&specimen.shape) else {
            return;
        };
        let kind = &specimen.shape.kind;
        let viewport = self
            .viewport
            .get_or_insert_with(|| renderer.specimen_viewport());
        if portrait.samples == 0 {
            viewport.cut();
            let key = PortraitKey::new(kind, specimen.is_silhouette);
            let texture = interface.adopt(&renderer.gpu, &portrait.canvas);
            self.drawn.insert(key, texture);
        }
        let scene = Scene::portrait(specimen, model.bounds, kind.portrait_month(), [side; 2]);
        for _ in 0..count {
            renderer.draw(viewport, &scene, &portrait.canvas, 1.0);
        }
        portrait.samples += count;
    }
}
