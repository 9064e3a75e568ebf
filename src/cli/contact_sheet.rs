//! A page with a grid of captioned pictures.

use super::picture::{draw_page, save_picture};
use super::progress::Progress;
use super::values::MAX_SIDE;
use crate::quality::Quality;
use crate::render::gpu::{CANVAS_FORMAT, Gpu};
use crate::render::{Interface, Renderer, Viewport};
use crate::scene::Scene;
use crate::ui::theme;
use anyhow::{Result, ensure};
use egui::{Color32, Rect, pos2, vec2};
use std::path::Path;

/// The height of the caption under a picture.
const CAPTION_PX: u32 = 50;
/// Columns to each row, unless they are given.
const GRID_ASPECT: f32 = 1.5;

pub struct ContactSheet<'a> {
    pub renderer: Renderer,
    out: &'a Path,
    cell_px: u32,
    columns: u32,
    size: [u32; 2],
    viewport: Viewport,
    interface: Interface,
    progress: Progress,
    cells: Vec<Cell>,
}

struct Cell {
    texture: egui::TextureId,
    title: String,
    note: String,
}

impl<'a> ContactSheet<'a> {
    /// For `count` pictures, each `cell_px` square. `doing` names the work in the progress bar.
    pub fn new(
        out: &'a Path,
        count: usize,
        columns: Option<u32>,
        cell_px: u32,
        doing: &'static str,
    ) -> Result<Self> {
        let columns = columns.unwrap_or((count as f32 * GRID_ASPECT).sqrt().ceil() as u32);
        let rows = (count as u32).div_ceil(columns);
        let size = [columns * cell_px, rows * (cell_px + CAPTION_PX)];
        ensure!(
            size[0].max(size[1]) <= MAX_SIDE,
            "{count} portraits do not fit in {MAX_SIDE} pixels; try a smaller --cell"
        );
        crate::output::check(out)?;
        let progress = Progress::bar(doing, count);
        let gpu = Gpu::headless()?;
        let renderer = Renderer::new(&gpu, Quality::High, CANVAS_FORMAT);
        Ok(Self {
            viewport: renderer.specimen_viewport(),
            interface: Interface::new(&gpu, CANVAS_FORMAT),
            renderer,
            out,
            cell_px,
            columns,
            size,
            progress,
            cells: Vec::new(),
        })
    }

    pub fn add(&mut self, scene: &Scene, title: String, note: String) -> Result<()> {
        let canvas = self.renderer.gpu.canvas([self.cell_px; 2]);
        self.renderer
            .draw_settled(&mut self.viewport, scene, &canvas)?;
        let texture = self.interface.adopt(&self.renderer.gpu, &canvas);
        self.cells.push(Cell {
            texture,
            title,
            note,
        });
        self.progress.advance(1);
        Ok(())
    }

    pub fn save(mut self) -> Result<()> {
        let whole_texture = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        let side = self.cell_px as f32;
        let page = draw_page(&self.renderer.gpu, &mut self.interface, self.size, |ui| {
            for (index, cell) in (0..).zip(&self.cells) {
                let left = (index % self.columns) as f32 * side;
                let top = (index / self.columns * (self.cell_px + CAPTION_PX)) as f32;
                let frame = Rect::from_min_size(pos2(left, top), vec2(side, side));
                let painter = ui
                    .painter()
                    .with_clip_rect(frame.expand2(vec2(0.0, CAPTION_PX as f32)));
                painter.image(cell.texture, frame, whole_texture, Color32::WHITE);
                theme::caption(&painter, frame, &cell.title, &cell.note);
            }
        })?;
        save_picture(page, self.out)
    }
}
