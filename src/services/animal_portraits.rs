//! Pictures of animals, drawn a little each frame in the order that they are asked for.

use crate::fauna::AnimalKind;
use crate::render::{Interface, Renderer, Viewport};
use crate::scene::Sitting;
use crate::task::Task;
use egui::TextureId;
use std::sync::Arc;

const SIDE_PX: u32 = 384;
/// How many times one is drawn in each frame, with a GPU.
const SAMPLES_A_FRAME: u32 = 9;

/// An animal, and whether it is only a silhouette.
type Subject = (Arc<AnimalKind>, bool);

#[derive(Default)]
pub struct AnimalPortraits {
    drawn: Vec<(Subject, TextureId)>,
    /// The first that this frame has asked for in vain.
    wanted: Option<Subject>,
    posing: Task<Sitting>,
    /// With its canvas, and how many more times it is to be drawn.
    sitting: Option<(Sitting, wgpu::TextureView, u32)>,
    viewport: Option<Viewport>,
}

impl AnimalPortraits {
    /// Asks for a portrait, and returns it if there is any of it yet.
    pub fn get(&mut self, kind: &Arc<AnimalKind>, is_silhouette: bool) -> Option<TextureId> {
        let is_it = |((known, is_inked), _): &&(Subject, TextureId)| {
            Arc::ptr_eq(known, kind) && *is_inked == is_silhouette
        };
        let portrait = self.drawn.iter().find(is_it).map(|(_, portrait)| *portrait);
        if portrait.is_none() {
            self.wanted
                .get_or_insert_with(|| (kind.clone(), is_silhouette));
        }
        portrait
    }

    pub fn is_idle(&self) -> bool {
        self.sitting.is_none() && !self.posing.is_running()
    }

    /// For when the renderer has been replaced.
    pub fn forget_viewport(&mut self) {
        self.viewport = None;
    }

    /// Does one frame's share of the work.
    pub fn work(&mut self, renderer: &mut Renderer, interface: &mut Interface) {
        self.sitting
            .take_if(|(.., samples_left)| *samples_left == 0);
        if let Some((kind, is_silhouette)) = self.wanted.take().filter(|_| self.is_idle()) {
            self.posing
                .start(move || Sitting::portrait(&kind).inked_if(is_silhouette));
        }
        renderer.has_worked |= !self.is_idle();
        if let Some(sitting) = self.posing.take() {
            let kind = &sitting.figure.kind;
            // An older version of the same animal, or its silhouette, is not wanted again.
            for (_, portrait) in self
                .drawn
                .extract_if(.., |((known, _), _)| known.id == kind.id)
            {
                interface.release(portrait);
            }
            let canvas = renderer.canvas([SIDE_PX; 2]);
            self.drawn.push((
                (kind.clone(), sitting.is_silhouette),
                interface.adopt(&renderer.gpu, &canvas),
            ));
            self.sitting = Some((sitting, canvas, renderer.settling_frames()));
            self.viewport.iter_mut().for_each(Viewport::cut);
        }
        if let Some((sitting, canvas, samples_left)) = &mut self.sitting {
            let viewport = self
                .viewport
                .get_or_insert_with(|| renderer.specimen_viewport());
            let samples = if renderer.gpu.is_software() {
                3
            } else {
                SAMPLES_A_FRAME
            }
            .min(*samples_left);
            for _ in 0..samples {
                renderer.draw(viewport, &sitting.scene([SIDE_PX; 2]), canvas, 1.0);
            }
            *samples_left -= samples;
        }
    }
}
