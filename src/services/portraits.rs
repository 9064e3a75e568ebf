//! Thumbnails of plants, drawn a little each frame in the order that they are asked for.

use crate::botany::Kind;
use crate::botany::mesh::{CloseUp, Focus};
use crate::botany::species::Species;
use crate::genetics::Genome;
use crate::render::{Interface, Renderer, Viewport};
use crate::scene::{Scene, Specimen};
use crate::task::Task;
use egui::TextureId;
use std::collections::HashMap;
use std::sync::Arc;

/// Beyond this many, the portraits that are out of sight are let go.
const MAX_KEPT: usize = 150;
const MAX_PLANTS_KEPT: usize = 600;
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
    view: View,
}

/// What a portrait shows of its plant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum View {
    Whole,
    /// The same for another individual, by the step to its seed.
    Another(u8),
    InFlower,
    Silhouette,
    Close(CloseUp),
}

impl View {
    /// The one that best shows how a plant differs from its species.
    pub fn telling(plain: &Species, shown: &Species) -> Self {
        const GIANT_FLOWER: f32 = 1.4;

        let is_seen_from_afar = (
            &plain.stems,
            &plain.bark,
            plain.leaf.colour,
            plain.about.height,
        ) != (
            &shown.stems,
            &shown.bark,
            shown.leaf.colour,
            shown.about.height,
        );
        // A close-up fills its frame, however large the flower is.
        if !is_seen_from_afar && shown.flower.size > plain.flower.size * GIANT_FLOWER {
            return Self::InFlower;
        }
        let parts = [
            (CloseUp::Leaf, plain.leaf != shown.leaf),
            (CloseUp::Flower, plain.flower != shown.flower),
            (CloseUp::Fruit, plain.fruit != shown.fruit),
        ];
        let part = parts
            .into_iter()
            .find(|(_, differs)| *differs && !is_seen_from_afar);
        part.map_or(Self::Whole, |(part, _)| Self::Close(part))
    }
}

#[derive(Clone)]
struct Request {
    kind: Arc<Kind>,
    view: View,
}

impl Request {
    fn key(&self) -> PortraitKey {
        PortraitKey {
            shape_hash: self.kind.shape_hash,
            view: self.view,
        }
    }

    fn specimen(&self) -> Specimen {
        let mut specimen = Specimen::full_grown(self.kind.clone());
        if let View::Another(step) = self.view {
            specimen.shape = specimen.shape.variant(step.into());
        }
        specimen.is_silhouette = self.view == View::Silhouette;
        specimen
    }

    fn month(&self) -> f32 {
        match self.view {
            View::Close(part) => part.month(&self.kind),
            View::InFlower => self.kind.flowering_month(),
            View::Whole | View::Another(_) | View::Silhouette => self.kind.portrait_month(),
        }
    }

    fn begin(&self, canvas: wgpu::TextureView) -> InProgress {
        let mut finding = Task::default();
        if let View::Close(part) = self.view {
            let kind = self.kind.clone();
            finding.start(move || part.find(&kind, kind.prime()));
        }
        InProgress {
            request: self.clone(),
            specimen: self.specimen(),
            finding,
            canvas,
            samples: 0,
        }
    }
}

/// The portrait that is being drawn.
struct InProgress {
    request: Request,
    specimen: Specimen,
    /// The place of a close-up.
    finding: Task<Option<Focus>>,
    canvas: wgpu::TextureView,
    samples: u32,
}

#[derive(Default)]
pub struct Portraits {
    drawn: HashMap<PortraitKey, TextureId>,
    /// By their species' id and hash.
    plants: HashMap<(String, u64, Genome), Arc<Kind>>,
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
        self.request(
            kind,
            if is_silhouette {
                View::Silhouette
            } else {
                View::Whole
            },
        )
    }

    pub fn get_close_up(&mut self, kind: &Arc<Kind>, part: CloseUp) -> Option<TextureId> {
        self.request(kind, View::Close(part))
    }

    /// A species with a genome. It is kept, since that takes a while to work out.
    pub fn plant(&mut self, kind: &Kind, genome: Genome) -> Arc<Kind> {
        if self.plants.len() > MAX_PLANTS_KEPT {
            self.plants.clear();
        }
        let plant = self
            .plants
            .entry((kind.id.clone(), kind.shape_hash, genome));
        plant
            .or_insert_with(|| Kind::new(genome.expressed(kind)))
            .clone()
    }

    pub fn request(&mut self, kind: &Arc<Kind>, view: View) -> Option<TextureId> {
        let request = Request {
            kind: kind.clone(),
            view,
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
            .filter(|request| !self.drawn.contains_key(&request.key()));
        if self.in_progress.is_none() {
            self.in_progress = waiting
                .next()
                .map(|request| request.begin(renderer.canvas([side; 2])));
        }
        for request in waiting.take(GROWN_AHEAD) {
            renderer.grown(&request.specimen().shape);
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
        if let Some(focus) = portrait.finding.take() {
            portrait.specimen.focus = focus;
        }
        let specimen = &portrait.specimen;
        let grown = renderer.grown(&specimen.shape);
        let Some(model) = grown.filter(|_| !portrait.finding.is_running()) else {
            renderer.has_worked = true;
            return;
        };
        let viewport = self
            .viewport
            .get_or_insert_with(|| renderer.specimen_viewport());
        let scene = Scene::portrait(specimen, model.bounds, portrait.request.month(), [side; 2]);
        if portrait.samples == 0 {
            if !renderer.supply_for(viewport, &scene, &portrait.canvas) {
                return;
            }
            viewport.cut();
            let texture = interface.adopt(&renderer.gpu, &portrait.canvas);
            self.drawn.insert(portrait.request.key(), texture);
        }
        for _ in 0..count {
            renderer.draw(viewport, &scene, &portrait.canvas, 1.0);
        }
        portrait.samples += count;
    }
}
