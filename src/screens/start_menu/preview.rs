//! A map of the land that a seed will grow, on which the player can choose where to begin. A rough
//! one is drawn first, and then a finer.

use crate::game::map::{Area, draw_countries};
use crate::land::biome::Biome;
use crate::land::{Land, Seed, WORLD_M};
use crate::panels::projection::Projection;
use crate::task::Task;
use crate::ui::{lists, theme};
use crate::words::capitalised;
use egui::{ColorImage, Role, Sense, TextureHandle, TextureOptions, Vec2, WidgetInfo};
use glam::DVec2;

/// The side of each atlas that is drawn, and of its picture.
const SIDES: [usize; 2] = [256, 512];
/// The map of another seed stays at this opacity until the new one has come.
const STALE_OPACITY: f32 = 0.35;

struct Sketch {
    seed: Seed,
    /// Its place in [`SIDES`].
    fineness: usize,
    land: Land,
}

#[derive(Default)]
pub struct Preview {
    drawing: Task<(Sketch, Vec<[u8; 4]>)>,
    drawn: Option<(Sketch, TextureHandle)>,
}

impl Preview {
    pub fn is_drawing(&self) -> bool {
        self.drawing.is_running() || self.drawn.is_none()
    }

    fn follow(&mut self, ui: &egui::Ui, seed: &Seed) {
        if let Some((sketch, pixels)) = self.drawing.take() {
            let picture = ColorImage::from_rgba_unmultiplied(
                [SIDES[sketch.fineness]; 2],
                pixels.as_flattened(),
            );
            self.drawn = Some((
                sketch,
                ui.load_texture("preview", picture, TextureOptions::LINEAR),
            ));
        }
        let fineness = match &self.drawn {
            Some((sketch, _)) if sketch.seed == *seed => sketch.fineness + 1,
            _ => 0,
        };
        if let Some(&side) = SIDES.get(fineness).filter(|_| !self.drawing.is_running()) {
            let seed = seed.clone();
            self.drawing.start(move || {
                let land = Land::outline(&seed, side);
                let pixels = draw_countries(&land, side);
                (
                    Sketch {
                        seed,
                        fineness,
                        land,
                    },
                    pixels,
                )
            });
        }
        if self.drawing.is_running() {
            ui.ctx().request_repaint();
        }
    }

    pub fn show(&mut self, ui: &mut egui::Ui, seed: &Seed, side: f32, start: &mut Option<DVec2>) {
        self.follow(ui, seed);
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Preview"));
        ui.painter().rect_filled(rect, 0, theme::SHADED_PAPER);
        let Some((sketch, texture)) = &self.drawn else {
            return;
        };
        let is_current = sketch.seed == *seed;
        let tint =
            egui::Color32::WHITE.gamma_multiply(if is_current { 1.0 } else { STALE_OPACITY });
        egui::Image::new(texture).tint(tint).paint_at(ui, rect);
        let projection = Projection {
            rect,
            middle: Area::WORLD.middle,
            metres_per_point: WORLD_M / f64::from(side),
        };
        if let Some(point) = response
            .interact_pointer_pos()
            .filter(|_| response.clicked() && is_current)
        {
            let clicked = projection.in_world(point);
            *start = dry_places(&sketch.land).min_by_key(|at| at.distance(clicked) as u32);
        }
        if let Some(at) = start.map(|at| projection.on_screen(at)) {
            ui.painter().circle_stroke(at, 9.0, (4.0, theme::PAPER));
            ui.painter().circle_stroke(at, 10.0, (2.0, theme::INK));
        }
    }

    /// Says where the player will begin, and offers each kind of country, for those who cannot
    /// click.
    pub fn start_row(&self, ui: &mut egui::Ui, start: &mut Option<DVec2>) {
        const USUAL: &str = "A mild meadow";

        let land = self.drawn.as_ref().map(|(sketch, _)| &sketch.land);
        let site = land.zip(*start).map(|(land, at)| land.site(at));
        let chosen = site.map_or(USUAL.to_owned(), |site| {
            capitalised(Biome::of(&site).name())
        });
        let choices = |ui: &mut egui::Ui| {
            ui.selectable_value(start, None, USUAL);
            for (biome, at) in land.map(heartlands).unwrap_or_default() {
                ui.selectable_value(start, Some(at), capitalised(biome.name()));
            }
        };
        ui.horizontal(|ui| {
            let label = ui.label("Begin in");
            let list = egui::ComboBox::from_id_salt("start")
                .selected_text(chosen)
                .width(LIST_WIDTH);
            lists::drop_down(ui, list, choices).labelled_by(label.id);
        });
        let words = site.map_or("Or click the map.".to_owned(), |site| {
            format!(
                "At {:.0} m, {:.0} °C, with {:.0} mm of rain.",
                site.height_m, site.temperature, site.rain_mm
            )
        });
        ui.label(theme::aside(words).size(16.0));
    }
}

const LIST_WIDTH: f32 = 190.0;
const SEARCH_SIDE: usize = 96;

fn dry_places(land: &Land) -> impl Iterator<Item = DVec2> + Clone {
    const LOWEST_M: f32 = 3.0;

    let places =
        (0..SEARCH_SIDE * SEARCH_SIDE).map(|cell| crate::land::grid::middle(cell, SEARCH_SIDE));
    places.filter(|&at| {
        land.atlas.height.linear(at) > LOWEST_M && land.atlas.lakes.nearness.linear(at) == 0.0
    })
}

/// For each biome that the land has much of, a place in the thick of it.
fn heartlands(land: &Land) -> Vec<(Biome, DVec2)> {
    const LEAST_PLACES: usize = 12;
    const MOST_TRIED: usize = 40;
    const AROUND_M: f64 = 3000.0;

    let biome_at = |at: DVec2| Biome::of(&land.site_with(at, &land.smooth_spot(at), 1.0));
    let places: Vec<_> = dry_places(land).map(|at| (biome_at(at), at)).collect();
    let heart = |biome: Biome| {
        let own: Vec<_> = places
            .iter()
            .filter(|(other, _)| *other == biome)
            .map(|(_, at)| *at)
            .collect();
        let company = |at: &&DVec2| {
            own.iter()
                .filter(|other| other.distance(**at) < AROUND_M)
                .count()
        };
        let best = own
            .iter()
            .step_by(own.len() / MOST_TRIED + 1)
            .max_by_key(company);
        best.filter(|_| own.len() >= LEAST_PLACES)
            .map(|at| (biome, *at))
    };
    Biome::ALL.into_iter().filter_map(heart).collect()
}
