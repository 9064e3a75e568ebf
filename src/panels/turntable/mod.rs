//! One plant on paper, to turn, pan and zoom. It is grown on a worker, and the last request wins.

mod close_up;
mod controls;
mod edges;
mod figure;
mod orbit;

use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::botany::mesh::CloseUp;
use crate::land::calendar::Calendar;
use crate::render::{PooledModel, Renderer, Viewport};
use crate::scene::{Bounds, Camera, Scene, Specimen};
use crate::services::Services;
use close_up::Looking;
use edges::Edges;
use egui::{Role, Sense, WidgetInfo};
use orbit::Orbit;
use std::sync::Arc;

/// How many plants [`Options::several`] shows, and how far apart against their radius.
const PLANTS_IN_A_ROW: u8 = 3;
const ROW_SPACING: f32 = 1.9;
/// The wind at first. A software adapter gets none, so that its picture can rest.
const BREEZE: f32 = 0.5;
const MAX_CANVAS_SIDE_PX: u32 = 4096;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Options {
    /// The level of detail. The one after the last mesh is the impostor.
    pub level: u32,
    pub wireframe: bool,
    pub several: bool,
    /// A person for scale.
    pub figure: bool,
    pub silhouette: bool,
}

/// A plant that has been grown.
struct Shown {
    specimen: Specimen,
    model: PooledModel,
    /// Those that the specimen was last set up for.
    options: Options,
}

/// The texture that the plant is drawn into, and egui's handle to it.
struct Canvas {
    view: wgpu::TextureView,
    id: egui::TextureId,
}

impl Canvas {
    fn size(&self) -> [u32; 2] {
        [self.view.texture().width(), self.view.texture().height()]
    }
}

pub struct Turntable {
    calendar: Calendar,
    individual: Individual,
    wind: f32,
    options: Options,
    orbit: Orbit,
    looking: Looking,
    shown: Option<Shown>,
    growing: Option<Specimen>,
    edges: Edges,
    viewport: Viewport,
    canvas: Option<Canvas>,
}

impl Turntable {
    pub fn new(renderer: &Renderer, kind: &Kind, options: Options) -> Self {
        Self {
            calendar: Calendar::in_month(kind.portrait_month()),
            individual: kind.prime(),
            wind: if renderer.gpu.is_software() {
                0.0
            } else {
                BREEZE
            },
            options,
            orbit: Orbit::new(kind.about.height),
            looking: Looking::default(),
            shown: None,
            growing: None,
            edges: Edges::default(),
            viewport: renderer.specimen_viewport(),
            canvas: None,
        }
    }

    /// Turns it slowly, until the player takes hold.
    pub fn start_spinning(&mut self) {
        self.orbit.start_spinning();
    }

    /// Goes close to a part, in the month that shows it, or back to the whole plant.
    pub fn look_at(&mut self, part: Option<CloseUp>, kind: &Kind) {
        self.looking.part = part;
        self.orbit = if part.is_some() {
            Orbit::close()
        } else {
            Orbit::new(kind.about.height)
        };
        if let Some(part @ (CloseUp::Flower | CloseUp::Fruit | CloseUp::Leaf)) = part {
            self.calendar.years = f64::from(part.month(kind) - 1.0) / 12.0;
        }
    }

    pub fn individual(&self) -> Individual {
        self.individual
    }

    pub fn month(&self) -> f32 {
        self.calendar.month()
    }

    /// The species that is on show, and its model.
    pub fn shown(&self) -> Option<(&Arc<Kind>, &PooledModel)> {
        let shown = self.shown.as_ref()?;
        Some((&shown.specimen.shape.kind, &shown.model))
    }

    pub fn is_ready(&self) -> bool {
        self.shown.is_some()
            && self.growing.is_none()
            && self.edges.is_idle()
            && self.looking.is_idle()
    }

    /// Keeps a full-grown plant full-grown, and in its best month, when its species is changed.
    pub fn follow_edit(&mut self, before: &Kind, after: &Kind) {
        if self.individual.age == before.full_grown() {
            self.individual.age = after.full_grown();
        }
        if before.portrait_month() != after.portrait_month() {
            self.calendar.years = f64::from(after.portrait_month() - 1.0) / 12.0;
        }
    }

    /// Fills what is left of `ui` with the plant.
    pub fn show(&mut self, ui: &mut egui::Ui, services: &mut Services, kind: &Arc<Kind>, dt: f64) {
        let is_new = self.grow(&mut services.renderer, kind);
        self.update_specimen(is_new, dt);
        if let Some(Shown { specimen, .. }) = &mut self.shown {
            let focus = self.looking.focus(&specimen.shape);
            services.renderer.has_worked |= !self.looking.is_idle();
            specimen.focus = focus.filter(|_| !self.options.several);
        }
        if self.shown.is_some() && self.options.wireframe {
            let level = self.options.level;
            let month = self.month();
            self.edges
                .update(&services.renderer, kind, self.individual, level, month);
        }

        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Turntable"));
        self.orbit.update(ui, &response, rect.height(), dt);

        self.fit_canvas(services, rect.size() * ui.pixels_per_point());
        if let Some(canvas) = &self.canvas {
            egui::Image::new((canvas.id, rect.size())).paint_at(ui, rect);
        }
        if let Some((camera, bounds)) = self.view().filter(|_| self.options.figure) {
            figure::paint(ui.painter(), rect, &camera, bounds);
        }
    }

    /// Asks for the plant unless it is on show. Returns whether a new one has just arrived.
    fn grow(&mut self, renderer: &mut Renderer, kind: &Arc<Kind>) -> bool {
        let is_shown = self.shown.as_ref().is_some_and(|shown| {
            let shape = &shown.specimen.shape;
            shape.kind.shape_hash == kind.shape_hash && shape.individual == self.individual
        });
        if self.growing.is_none() && !is_shown {
            self.growing = Some(Specimen::new(kind.clone(), self.individual));
        }
        let grown = self
            .growing
            .as_ref()
            .and_then(|specimen| renderer.grown(&specimen.shape));
        let Some(model) = grown else {
            return false;
        };
        self.shown = self.growing.take().map(|specimen| Shown {
            specimen,
            model,
            options: self.options,
        });
        true
    }

    /// Passes the options and the wind on to the plant that is on show.
    fn update_specimen(&mut self, is_new: bool, dt: f64) {
        let Some(Shown {
            specimen,
            model,
            options,
        }) = &mut self.shown
        else {
            return;
        };
        if is_new || *options != self.options {
            *options = self.options;
            specimen.level = options.level;
            specimen.is_silhouette = options.silhouette;
            let count = if options.several { PLANTS_IN_A_ROW } else { 1 };
            specimen.set_row(count, model.bounds.radius * ROW_SPACING);
            self.viewport.cut();
        }
        // Close up, even a breeze would carry the part out of the picture.
        let wind = if specimen.focus.is_some() {
            0.0
        } else {
            self.wind
        };
        // A change of wind must not be taken for a still picture.
        if wind > 0.0 || specimen.wind > 0.0 {
            self.calendar.seconds += dt;
        }
        specimen.wind = wind;
    }

    fn fit_canvas(&mut self, services: &mut Services, size_px: egui::Vec2) {
        let size =
            [size_px.x, size_px.y].map(|side| (side.round() as u32).clamp(1, MAX_CANVAS_SIDE_PX));
        if self.canvas.as_ref().map(Canvas::size) != Some(size) {
            self.release(services);
            let view = services.renderer.canvas(size);
            let id = services.interface.adopt(&services.renderer.gpu, &view);
            self.canvas = Some(Canvas { view, id });
        }
    }

    /// The camera, and the bounds of all that is on show.
    fn view(&self) -> Option<(Camera, Bounds)> {
        let Shown {
            specimen,
            model,
            options,
        } = self.shown.as_ref()?;
        let canvas = self.canvas.as_ref()?;
        let mut bounds = model.bounds;
        if options.several && !options.wireframe {
            bounds.radius *= f32::from(PLANTS_IN_A_ROW);
        }
        if options.figure {
            bounds = figure::widen(bounds);
        }
        let camera = match specimen.focus {
            Some(focus) => self.orbit.camera_close_to(focus, canvas.size()),
            None => self.orbit.camera(bounds, canvas.size()),
        };
        Some((camera, bounds))
    }

    /// Gives the canvas back to the interface.
    pub fn release(&mut self, services: &mut Services) {
        if let Some(canvas) = self.canvas.take() {
            services.interface.release(canvas.id);
        }
    }

    pub fn draw(&mut self, renderer: &mut Renderer) {
        let Some((camera, bounds)) = self.view() else {
            return;
        };
        let (Some(shown), Some(canvas)) = (&self.shown, &self.canvas) else {
            return;
        };
        match self.edges.wireframe().filter(|_| self.options.wireframe) {
            Some(wireframe) => wireframe.draw(&camera, &canvas.view),
            None => {
                let scene = Scene::studio(&shown.specimen, bounds, camera, self.calendar);
                renderer.draw(&mut self.viewport, &scene, &canvas.view, 1.0);
            }
        }
    }
}
