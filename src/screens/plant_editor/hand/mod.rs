//! What the hand does on the plant: it picks a part, prunes, bends, or draws the outline.

mod outlining;
mod overlay;
mod pointing;
mod reach;
mod stems;
mod training;

use super::document::Document;
use crate::botany::mesh::anatomy::Member;
use crate::botany::species::Species;
use crate::panels::turntable::{Turntable, View};
use crate::services::Services;
use outlining::Stroke;
use pointing::Pointing;
use reach::{Crosshair, Reach};
use stems::{Grip, Stems};
use training::Bending;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Pick,
    Prune,
    Bend,
    Outline,
}

impl Tool {
    pub const ALL: [Self; 4] = [Self::Pick, Self::Prune, Self::Bend, Self::Outline];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pick => "Pick",
            Self::Prune => "Prune",
            Self::Bend => "Bend",
            Self::Outline => "Outline",
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Pick => {
                "Click a part for its fields. Drag to turn, right-drag to pan, scroll to zoom"
            }
            Self::Prune => "Click a stem to cut it there. Only this one plant is pruned",
            Self::Bend => "Drag a stem to bend it. Only this one plant is bent",
            Self::Outline => {
                "Draw along one side of the crown. The whole species takes that outline"
            }
        }
    }

    pub fn hint_for_keys(self) -> &'static str {
        match self {
            Self::Pick => {
                "The arrows turn it, and with Shift pan. + and - zoom, and Home goes back"
            }
            Self::Prune => "Move the cross to a stem with the arrows. Enter cuts it there",
            Self::Bend => "Move the cross to a stem with the arrows. Hold Enter to bend it",
            Self::Outline => "Hold Enter, and draw along one side of the crown with the arrows",
        }
    }

    /// Why it is of no use on a species, if that is so.
    pub fn why_idle(self, species: &Species) -> Option<&'static str> {
        match self {
            Self::Pick => None,
            _ if species.is_guest() => Some("It takes the shape of what it grows on."),
            Self::Outline => species.why_idle("crown", "outline"),
            Self::Prune | Self::Bend => None,
        }
    }
}

enum Drag {
    Bending(Box<Bending>),
    Drawing(Stroke),
}

#[derive(Default)]
pub struct Hand {
    pub tool: Tool,
    /// The part that has been clicked, until something is changed.
    pub lit: Option<Member>,
    pointing: Pointing,
    crosshair: Crosshair,
    stems: Stems,
    /// The place on a stem that the pointer is over.
    hovered: Option<Grip>,
    drag: Option<Drag>,
}

impl Hand {
    /// Whether a drag is its own, and must not turn the plant.
    pub fn takes_the_drag(&self) -> bool {
        let is_over_a_stem = self.tool == Tool::Bend && self.hovered.is_some();
        self.drag.is_some() || is_over_a_stem || self.tool == Tool::Outline
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn is_idle(&self) -> bool {
        self.pointing.is_idle() && self.stems.is_idle()
    }

    /// Returns whether there was anything to put down.
    pub fn put_down(&mut self) -> bool {
        self.drag = None;
        let had_a_tool = std::mem::take(&mut self.tool) != Tool::Pick;
        self.lit.take().is_some() || had_a_tool
    }

    /// The part that a click has just been found to be on, or `Some(None)` for a click on none.
    pub fn take_picked(&mut self) -> Option<Option<Member>> {
        self.pointing.take().inspect(|&member| self.lit = member)
    }

    pub fn update(
        &mut self,
        ui: &egui::Ui,
        (turntable, view): (&Turntable, &View),
        document: &mut Document,
        services: &mut Services,
    ) {
        let Some((kind, model)) = turntable.shown() else {
            return;
        };
        let response = &view.response;
        let painter = ui.painter_at(response.rect);
        if self.tool != Tool::Pick || matches!(self.lit, Some(Member::Stem(_))) {
            self.stems.follow(kind, turntable);
        }
        let by_keys = (self.tool != Tool::Pick).then(|| self.crosshair.follow(ui, response));
        let Reach {
            at: pointer,
            pressed,
            clicked,
            is_down,
        } = by_keys
            .flatten()
            .unwrap_or_else(|| Reach::of_the_pointer(ui, response));
        if !is_down {
            self.drag = None;
        }
        let is_turning = response.dragged() && pressed.is_none();
        let trains = matches!(self.tool, Tool::Prune | Tool::Bend) && !is_turning;
        self.hovered = (pressed.or(pointer))
            .filter(|_| trains)
            .and_then(|place| self.stems.grip_at(view, place));

        let mut has_room = true;
        match self.tool {
            Tool::Pick => {
                if let Some(place) = clicked {
                    self.pointing.start(kind, turntable, view, place);
                }
            }
            Tool::Prune => {
                if let Some(grip) = self.hovered.filter(|_| clicked.is_some()) {
                    has_room = training::prune(document, turntable.individual(), grip.place);
                }
            }
            Tool::Bend => {
                if let Some(grip) = self.hovered.filter(|_| pressed.is_some()) {
                    self.drag = Some(Drag::Bending(Bending::new(document.now(), grip).into()));
                }
            }
            Tool::Outline => {
                let height_m = turntable.held_height_m().unwrap_or(model.bounds.height);
                let outline = document
                    .now()
                    .outline()
                    .or_else(|| self.stems.outline(height_m));
                if let Some((outline, place)) = outline.clone().zip(pressed) {
                    self.drag = Some(Drag::Drawing(Stroke::new(outline, height_m, view, place)));
                }
                if let Some(outline) = outline {
                    overlay::outline(&painter, view, &outline, height_m);
                }
            }
        }
        match (&mut self.drag, pointer) {
            (Some(Drag::Bending(bending)), Some(place)) => {
                has_room = bending.follow(document, turntable.individual(), view, place);
            }
            (Some(Drag::Drawing(stroke)), Some(place)) => stroke.follow(document, view, place),
            _ => {}
        }
        if !has_room {
            self.drag = None;
            services
                .notices
                .warn("This plant has as many of those as its file can hold.".to_owned());
        }
        self.paint(&painter, view);
    }

    fn paint(&self, painter: &egui::Painter, view: &View) {
        let stems = &self.stems;
        if matches!(self.tool, Tool::Prune | Tool::Bend) {
            overlay::reachable(painter, view, stems);
        }
        match (&self.drag, self.hovered, self.lit) {
            (Some(Drag::Bending(bending)), ..) => {
                overlay::bent(painter, view, stems, bending.stem())
            }
            (_, Some(grip), _) if self.tool == Tool::Prune => {
                overlay::doomed(painter, view, stems, grip)
            }
            (_, Some(grip), _) => overlay::bent(painter, view, stems, grip.place.stem),
            (.., Some(Member::Stem(order))) => overlay::order(painter, view, stems, order),
            _ => {}
        }
    }
}
