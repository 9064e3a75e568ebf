//! One plant on paper, to turn, pan and zoom. It is grown on a worker, and the last wish wins.

use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::botany::mesh::{LEVELS, Model, Vertex};
use crate::land::calendar::Calendar;
use crate::render::PooledModel;
use crate::render::Renderer;
use crate::render::Viewport;
use crate::render::Wireframe;
use crate::scene::Camera;
use crate::scene::{Bounds, Scene, Specimen};
use crate::services::Services;
use crate::task::Task;
use crate::ui::charts::MONTHS;
use crate::ui::theme;
use egui::{Key, PointerButton, Pos2, Rect, Sense, Slider, Stroke, vec2};
use glam::{DVec2, DVec3};
use std::sync::Arc;

const PERSON_M: f32 = 1.75;
const ROW: u8 = 3;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Options {
    /// The one after the last mesh is the impostor.
    pub level: u32,
    pub wireframe: bool,
    pub several: bool,
    pub figure: bool,
    pub silhouette: bool,
}

/// A shape hash, an individual, a level and a month.
type Wired = (u64, Individual, u32, f32);

pub struct Turntable {
    pub calendar: Calendar,
    pub individual: Individual,
    pub wind: f32,
    pub options: Options,
    /// Radians a second, until the player takes hold.
    pub spin: f64,
    shown: Option<(Specimen, PooledModel, Options)>,
    growing: Option<Specimen>,
    /// With what its lines were made from.
    wire: Option<(Wireframe, Option<Wired>)>,
    wiring: Task<Vec<Vertex>>,
    viewport: Viewport,
    canvas: Option<(wgpu::TextureView, egui::TextureId)>,
    yaw: f64,
    pitch: f64,
    zoom: f32,
    /// How far right of and above the plant's middle the camera looks, against its height.
    pan: DVec2,
}

impl Turntable {
    pub fn new(renderer: &Renderer, kind: &Kind) -> Self {
        Self {
            calendar: Calendar::in_month(kind.portrait_month()),
            individual: kind.prime(),
            wind: if renderer.gpu.is_software() { 0.0 } else { 0.5 },
            options: Options::default(),
            spin: 0.0,
            shown: None,
            growing: None,
            wire: None,
            wiring: Task::default(),
            viewport: renderer.specimen_viewport(),
            canvas: None,
            yaw: 0.0,
            pitch: if kind.about.height < 2.0 { -0.3 } else { -0.14 },
            zoom: 1.0,
            pan: DVec2::ZERO,
        }
    }

    /// The species that is on show, and its model.
    pub fn shown(&self) -> Option<(&Arc<Kind>, &PooledModel)> {
        self.shown
            .as_ref()
            .map(|(specimen, model, _)| (&specimen.shape.kind, model))
    }

    pub fn is_ready(&self) -> bool {
        self.shown.is_some() && self.growing.is_none() && !self.wiring.is_running()
    }

    pub fn age_and_month(&mut self, ui: &mut egui::Ui, kind: &Kind) {
        ui.label("Age");
        let age = Slider::new(
            &mut self.individual.age,
            kind.age_at(0.01)..=kind.life.lifespan + kind.life.snag_years * 1.5,
        );
        ui.add(
            age.clamping(egui::SliderClamping::Edits)
                .logarithmic(true)
                .max_decimals(1),
        );
        ui.label("Month");
        let month = Slider::new(&mut self.calendar.years, 0.0..=0.999).step_by(0.001);
        ui.add(
            month.custom_formatter(|years, _| MONTHS[((years * 12.0) as usize).min(11)].to_owned()),
        );
    }

    fn follow(&mut self, renderer: &mut Renderer, kind: &Arc<Kind>, dt: f64) {
        let is_shown = self.shown.as_ref().is_some_and(|(shown, ..)| {
            shown.shape.kind.shape_hash == kind.shape_hash
                && shown.shape.individual == self.individual
        });
        if self.growing.is_none() && !is_shown {
            self.growing = Some(Specimen::new(kind.clone(), self.individual));
        }
        let grown = self
            .growing
            .as_ref()
            .and_then(|specimen| renderer.grown(&specimen.shape));
        let is_new = grown.is_some();
        if let Some(model) = grown {
            self.shown = self
                .growing
                .take()
                .map(|specimen| (specimen, model, self.options));
        }
        let Some((specimen, model, options)) = &mut self.shown else {
            return;
        };
        if std::mem::replace(options, self.options) != self.options || is_new {
            (specimen.level, specimen.is_silhouette) = (options.level, options.silhouette);
            specimen.set_row(
                if options.several { ROW } else { 1 },
                model.bounds.radius * 1.9,
            );
            self.viewport.cut();
        }
        // A change of wind must not be taken for a still picture.
        self.calendar.seconds += if self.wind > 0.0 || specimen.wind > 0.0 {
            dt
        } else {
            0.0
        };
        specimen.wind = self.wind;

        if options.wireframe {
            let (wire, made_from) = self
                .wire
                .get_or_insert_with(|| (Wireframe::new(renderer), None));
            if let Some(ends) = self.wiring.take() {
                wire.set(renderer, &ends);
            }
            let wanted = (
                kind.shape_hash,
                self.individual,
                options.level.min(LEVELS as u32 - 1),
                self.calendar.month(),
            );
            if !self.wiring.is_running() && made_from.replace(wanted) != Some(wanted) {
                let (kind, (_, individual, level, month)) = (kind.clone(), wanted);
                let edges = |[a, b, c]: [Vertex; 3]| [a, b, b, c, c, a];
                self.wiring.start(move || {
                    Model::grow(&kind, individual)
                        .shown(level as usize, kind.phenology(month))
                        .flat_map(edges)
                        .collect()
                });
            }
        }
    }

    /// Fills what is left of `ui` with the plant.
    pub fn show(&mut self, ui: &mut egui::Ui, services: &mut Services, kind: &Arc<Kind>, dt: f64) {
        self.follow(&mut services.renderer, kind, dt);
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        let drag = DVec2::new(
            response.drag_delta().x.into(),
            response.drag_delta().y.into(),
        );
        if response.has_focus() {
            self.follow_keys(ui, response.id, dt);
        }
        self.spin *= f64::from(!response.dragged());
        self.yaw += self.spin * dt;
        if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
            (self.yaw, self.pitch) = (
                self.yaw + drag.x * 0.008,
                (self.pitch - drag.y * 0.006).clamp(-1.5, 0.1),
            );
        } else {
            self.pan = (self.pan
                + drag * DVec2::new(-1.0, 1.0) / f64::from(rect.height().max(1.0) * self.zoom))
            .clamp(DVec2::new(-2.0, -0.45), DVec2::new(2.0, 0.5));
        }
        if response.hovered() {
            self.zoom = (self.zoom * (crate::ui::sheet::wheel(ui) / 250.0).exp()).clamp(0.6, 30.0);
        }
        if response.double_clicked() {
            (self.zoom, self.pan) = (1.0, DVec2::ZERO);
        }

        let size = <[f32; 2]>::from(rect.size() * ui.pixels_per_point())
            .map(|side| (side.round() as u32).clamp(1, 4096));
        if self
            .canvas
            .as_ref()
            .is_none_or(|(canvas, _)| [canvas.texture().width(), canvas.texture().height()] != size)
        {
            self.release(services);
            let canvas = services.renderer.canvas(size);
            self.canvas = Some((
                canvas.clone(),
                services.interface.adopt(&services.renderer.gpu, &canvas),
            ));
        }
        if let Some((_, picture)) = self.canvas {
            egui::Image::new((picture, rect.size())).paint_at(ui, rect);
        }
        if let Some((camera, bounds)) = self.view().filter(|_| self.options.figure) {
            let aside = camera.heading().perp() * f64::from(bounds.radius - 0.3);
            let on_screen = |up: f32| {
                let point = DVec3::new(aside.x, up.into(), aside.y) - camera.at;
                let clip = camera
                    .clip_from_world(rect.aspect_ratio(), 0.01)
                    .project_point3(point.as_vec3());
                rect.center() + vec2(clip.x, -clip.y) * rect.size() / 2.0
            };
            figure(
                &ui.painter().with_clip_rect(rect),
                on_screen(0.0),
                on_screen(PERSON_M),
            );
        }
    }

    /// The arrows turn the plant, and + and - zoom.
    fn follow_keys(&mut self, ui: &egui::Ui, id: egui::Id, dt: f64) {
        let arrows = egui::EventFilter {
            horizontal_arrows: true,
            vertical_arrows: true,
            ..Default::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, arrows));
        let axis = |more, less| {
            ui.input(|input| f64::from(input.key_down(more)) - f64::from(input.key_down(less))) * dt
        };
        self.yaw += axis(Key::ArrowRight, Key::ArrowLeft) * 1.5;
        self.pitch = (self.pitch + axis(Key::ArrowUp, Key::ArrowDown)).clamp(-1.5, 0.1);
        let closer = axis(Key::Plus, Key::Minus) + axis(Key::Equals, Key::Minus);
        self.zoom = (self.zoom * closer.exp() as f32).clamp(0.6, 30.0);
    }

    /// The camera, and the bounds of all that is on show.
    fn view(&self) -> Option<(Camera, Bounds)> {
        let ((_, model, options), (canvas, _)) = self.shown.as_ref().zip(self.canvas.as_ref())?;
        let mut bounds = model.bounds;
        bounds.radius *= if options.several && !options.wireframe {
            f32::from(ROW)
        } else {
            1.0
        };
        if options.figure {
            bounds = Bounds {
                height: bounds.height.max(PERSON_M),
                radius: bounds.radius + 0.7,
            };
        }
        let mut camera = bounds.framing(
            [canvas.texture().width(), canvas.texture().height()],
            self.yaw,
            self.pitch,
            self.zoom,
            self.pan.y,
        );
        let aside = camera.heading().perp() * self.pan.x * f64::from(bounds.height);
        camera.at += DVec3::new(aside.x, 0.0, aside.y);
        Some((camera, bounds))
    }

    /// Gives the picture back to the interface.
    pub fn release(&mut self, services: &mut Services) {
        if let Some((_, picture)) = self.canvas.take() {
            services.interface.release(picture);
        }
    }

    pub fn draw(&mut self, renderer: &mut Renderer) {
        let (Some((camera, bounds)), Some((specimen, ..)), Some((canvas, _))) =
            (self.view(), &self.shown, &self.canvas)
        else {
            return;
        };
        match self.wire.as_ref().filter(|_| self.options.wireframe) {
            Some((wire, _)) => wire.draw(renderer, &camera, canvas),
            None => renderer.draw(
                &mut self.viewport,
                &Scene::studio(specimen, bounds, camera, self.calendar),
                canvas,
                1.0,
            ),
        }
    }
}

/// A person, for scale.
fn figure(painter: &egui::Painter, feet: Pos2, crown: Pos2) {
    let (height, ink) = (
        feet.distance(crown),
        theme::FAINT_INK.lerp_to_gamma(theme::PAPER, 0.3),
    );
    let at = |across: f32, up: f32| feet.lerp(crown, up) + vec2(across * height, 0.0);
    let limb = |from: Pos2, to: Pos2, width: f32| {
        painter.line_segment([from, to], Stroke::new(width * height, ink));
        for end in [from, to] {
            painter.circle_filled(end, width * height / 2.0, ink);
        }
    };
    limb(at(0.0, 0.945), at(0.0, 0.915), 0.1);
    limb(at(0.0, 0.9), at(0.0, 0.8), 0.045);
    painter.rect_filled(
        Rect::from_two_pos(at(-0.088, 0.83), at(0.088, 0.47)),
        height * 0.04,
        ink,
    );
    for side in [-1.0, 1.0] {
        limb(at(side * 0.048, 0.5), at(side * 0.055, 0.035), 0.07);
        limb(at(side * 0.095, 0.8), at(side * 0.135, 0.47), 0.048);
    }
}
