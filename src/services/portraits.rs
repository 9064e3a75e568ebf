//! Thumbnails of species, drawn a little each frame in the order that they are asked for.

use crate::botany::Kind;
use crate::render::Interface;
use crate::render::Renderer;
use crate::render::Viewport;
use crate::scene::{Scene, Specimen};
use egui::TextureId;
use std::collections::HashMap;
use std::sync::Arc;

/// Beyond this many, the portraits that are out of sight are let go.
const MOST_KEPT: usize = 150;

struct Sitting {
    specimen: Specimen,
    canvas: wgpu::TextureView,
    frames: u32,
}

#[derive(Default)]
pub struct Portraits {
    /// By the species' shape hash, and whether it is a silhouette.
    drawn: HashMap<(u64, bool), TextureId>,
    /// What this frame has asked for.
    wanted: Vec<(Arc<Kind>, bool)>,
    sitting: Option<Sitting>,
    viewport: Option<Viewport>,
}

impl Portraits {
    pub fn get(&mut self, kind: &Arc<Kind>) -> Option<TextureId> {
        self.get_as(kind, false)
    }

    pub fn get_as(&mut self, kind: &Arc<Kind>, is_silhouette: bool) -> Option<TextureId> {
        self.wanted.push((kind.clone(), is_silhouette));
        self.drawn.get(&(kind.shape_hash, is_silhouette)).copied()
    }

    pub fn is_idle(&self) -> bool {
        self.sitting.is_none()
    }

    /// For when the renderer has been replaced.
    pub fn forget_viewport(&mut self) {
        self.viewport = None;
    }

    /// Does one frame's share of the work, on portraits of `side` pixels.
    pub fn work(&mut self, renderer: &mut Renderer, interface: &mut Interface, side: u32) {
        let wanted = std::mem::take(&mut self.wanted);
        if self.drawn.len() > MOST_KEPT {
            let unseen = self.drawn.extract_if(|(hash, _), _| {
                !wanted.iter().any(|(kind, _)| kind.shape_hash == *hash)
            });
            unseen.for_each(|(_, portrait)| interface.release(portrait));
        }
        let (frames_each, laps) = if renderer.gpu.is_software() {
            (6, 1)
        } else {
            (16, 4)
        };
        self.sitting
            .take_if(|sitting| sitting.frames >= frames_each);
        let mut waiting = wanted
            .iter()
            .filter(|(kind, is_silhouette)| {
                !self.drawn.contains_key(&(kind.shape_hash, *is_silhouette))
            })
            .map(|(kind, is_silhouette)| {
                let mut specimen = Specimen::full_grown(kind.clone());
                specimen.is_silhouette = *is_silhouette;
                specimen
            });
        if self.sitting.is_none() {
            self.sitting = waiting.next().map(|specimen| Sitting {
                specimen,
                canvas: renderer.canvas([side; 2]),
                frames: 0,
            });
        }
        // The next few grow meanwhile.
        for specimen in waiting.take(3) {
            renderer.grown(&specimen.shape);
        }

        let Some(Sitting {
            specimen,
            canvas,
            frames,
        }) = &mut self.sitting
        else {
            return;
        };
        let Some(model) = renderer.grown(&specimen.shape) else {
            return;
        };
        let (viewport, kind) = (
            self.viewport
                .get_or_insert_with(|| renderer.specimen_viewport()),
            &specimen.shape.kind,
        );
        if *frames == 0 {
            viewport.cut();
            self.drawn.insert(
                (kind.shape_hash, specimen.is_silhouette),
                interface.adopt(&renderer.gpu, canvas),
            );
        }
        for _ in 0..laps {
            renderer.draw(
                viewport,
                &Scene::portrait(specimen, model.bounds, kind.portrait_month(), [side; 2]),
                canvas,
                1.0,
            );
        }
        *frames += laps;
    }
}
