//! One plant on paper, to turn, pan and zoom. It is grown on a worker, and the last request wins.

mod close_up;
mod controls;
mod edges;
mod figure;
mod orbit;
mod season;
mod view;

use crate::botany::Kind;
use crate::botany::life::{Individual, Stage};
use crate::botany::mesh::CloseUp;
use crate::botany::mesh::anatomy::Member;
use crate::land::calendar::Calendar;
use crate::render::{PooledModel, Renderer, Viewport};
use crate::scene::{Bounds, Camera, Scene, Specimen};
use crate::services::Services;
use close_up::Looking;
use edges::Edges;
use egui::{Role, Sense, WidgetInfo};
use orbit::Orbit;
use std::sync::Arc;
pub use view::View;

/// How many plants [`Options::several`] shows, and how far apart against their radius.
const PLANTS_IN_A_ROW: u8 = 3;
const ROW_SPACING: f32 = 1.9;
/// The wind at first. A software adapter gets none, so that its picture can rest.
const BREEZE: f32 = 0.5;
/// A plant that is held still has room around it to be drawn out, against its own size.
const HELD_ROOM: f32 = 1.1;
const HELD_RADIUS: f32 = 0.55;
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

/// What the editor is doing with the plant.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Handling {
    /// One plant, with no wind, in a picture that does not follow its size.
    pub holds_still: bool,
    /// Whether a drag is for something else than turning the plant.
    pub takes_the_drag: bool,
    pub lit: Option<Member>,
    /// Whether something is to show through the paper.
    pub has_backdrop: bool,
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
    /// While it is held still, its bounds when that began, and which plant it was.
    held: Option<(Bounds, Individual)>,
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
            individual: kind.featured(),
            wind: if renderer.gpu.is_software() {
                0.0
            } else {
                BREEZE
            },
            options,
            orbit: Orbit::new(kind.about.height),
            looking: Looking::default(),
            held: None,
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
            self.turn_to(part.month(kind));
        }
    }

    fn turn_to(&mut self, month: f32) {
        self.calendar.years = f64::from(month - 1.0) / 12.0;
    }

    pub fn held_height_m(&self) -> Option<f32> {
        self.held.map(|(bounds, _)| bounds.height)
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

    /// Keeps a full-grown plant full-grown when its species is changed, and turns to the season and
    /// the age that show what has changed.
    pub fn follow_edit(&mut self, before: &Kind, after: &Kind) {
        /// More fields than these change at once only for a new plant.
        const MOST_IN_AN_EDIT: usize = 8;

        if self.individual.age == before.full_grown() {
            self.individual.age = after.full_grown();
        }
        let changes = after.differences(before);
        let Some(first) = changes.first().filter(|_| changes.len() <= MOST_IN_AN_EDIT) else {
            if before.portrait_month() != after.portrait_month() {
                self.turn_to(after.portrait_month());
            }
            return;
        };
        if let Some(month) = season::month_for(after, &first.field, self.month()) {
            self.turn_to(month);
        }
        let age = self.individual.age;
        let bears_none = age < after.life.seed_age || after.stage(age) != Stage::Living;
        if bears_none
            && ["flower.", "fruit."]
                .iter()
                .any(|table| first.field.starts_with(table))
        {
            self.individual.age = after.full_grown();
        }
    }

    /// Fills what is left of `ui` with the plant.
    pub fn show(&mut self, ui: &mut egui::Ui, services: &mut Services, kind: &Arc<Kind>, dt: f64) {
        if let Some(view) = self.lay_out(ui, services, kind, Handling::default(), dt) {
            self.paint(ui, &view);
        }
    }

    /// The same without [`Self::paint`]. There is no view until a plant has grown.
    pub fn lay_out(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        kind: &Arc<Kind>,
        handling: Handling,
        dt: f64,
    ) -> Option<View> {
        self.hold(kind, handling.holds_still);
        let is_new = self.grow(&mut services.renderer, kind);
        self.update_specimen(is_new, handling, dt);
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
        self.orbit.update(
            ui,
            &response,
            [!handling.takes_the_drag, !handling.holds_still],
            dt,
        );

        self.fit_canvas(services, rect.size() * ui.pixels_per_point());
        let (camera, bounds) = self.view()?;
        Some(View::new(response, camera, bounds))
    }

    pub fn paint(&self, ui: &egui::Ui, view: &View) {
        let rect = view.response.rect;
        if let Some(canvas) = &self.canvas {
            egui::Image::new((canvas.id, rect.size())).paint_at(ui, rect);
        }
        if self.options.figure {
            figure::paint(ui.painter(), view);
        }
    }

    /// What is held is the plant that has been shaped, if one has.
    fn hold(&mut self, kind: &Kind, holds_still: bool) {
        if !holds_still {
            self.held = None;
            return;
        }
        self.options.several = false;
        if self.looking.part.is_some() {
            self.look_at(None, kind);
        }
        if !kind.shaping.is_empty() {
            self.individual.seed = kind.featured().seed;
        }
        if let Some(Shown {
            specimen, model, ..
        }) = &self.shown
        {
            let individual = specimen.shape.individual;
            self.held.take_if(|(_, held)| *held != individual);
            self.held.get_or_insert((model.bounds, individual));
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
    fn update_specimen(&mut self, is_new: bool, handling: Handling, dt: f64) {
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
        let lit = handling.lit.map_or(&[][..], Member::parts);
        if (specimen.lit, specimen.has_backdrop) != (lit, handling.has_backdrop) {
            specimen.lit = lit;
            specimen.has_backdrop = handling.has_backdrop;
            self.viewport.cut();
        }
        // Even a breeze would carry a close-up out of the picture, and a stem from under its line.
        let wind = if specimen.focus.is_some() || handling.holds_still || handling.lit.is_some() {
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
        let mut bounds = self
            .held
            .map_or(model.bounds, |(Bounds { height, radius }, _)| Bounds {
                height: height * HELD_ROOM,
                radius: radius.max(height * HELD_RADIUS) * HELD_ROOM,
            });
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

    /// For when the renderer has been replaced.
    pub fn refit(&mut self, services: &mut Services) {
        self.release(services);
        self.viewport = services.renderer.specimen_viewport();
        self.edges = Edges::default();
        self.shown = None;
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
                let scene = Scene::studio(
                    &shown.specimen,
                    bounds.around(shown.model.bounds),
                    camera,
                    self.calendar,
                );
                renderer.draw(&mut self.viewport, &scene, &canvas.view, 1.0);
            }
        }
    }
}
