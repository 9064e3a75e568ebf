//! Letters a map as an old survey is lettered: islands in spaced capitals, water in blue italics,
//! rivers along their courses. A name that would cover a greater one is left out.

use super::map_symbols;
use super::projection::Projection;
use crate::game::journal::Journal;
use crate::land::Land;
use crate::land::landmarks::Landmark;
use crate::land::toponym::{Feature, Toponym};
use crate::ui::theme;
use egui::epaint::TextShape;
use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};

const WATER_INK: Color32 = Color32::from_rgb(28, 74, 118);
const WOOD_INK: Color32 = Color32::from_rgb(38, 76, 36);
const HILL_INK: Color32 = Color32::from_rgb(84, 52, 28);
/// Each word lies on copies of itself in the paper's colour, which are moved by these.
const HALO: [Vec2; 8] = [
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
    vec2(1.0, -1.0),
    vec2(-1.0, -1.0),
    vec2(1.5, 0.0),
    vec2(-1.5, 0.0),
    vec2(0.0, 1.5),
    vec2(0.0, -1.5),
];
const HALO_OPACITY: f32 = 0.6;
/// Between a symbol and its name, and between two names.
const GAP: f32 = 8.0;
/// An island's name is tried at these distances south of its middle, in its radii.
const ISLAND_SHIFTS: [f32; 5] = [0.0, 0.3, -0.3, 0.6, -0.6];

/// How a name is written.
pub struct Hand {
    font: FontId,
    ink: Color32,
    /// Between its letters.
    spacing: f32,
}

impl Hand {
    pub fn new(font: FontId, ink: Color32) -> Self {
        Self {
            font,
            ink,
            spacing: 0.0,
        }
    }

    fn spaced(self, spacing: f32) -> Self {
        Self { spacing, ..self }
    }
}

pub struct Letterer<'a> {
    painter: Painter,
    projection: &'a Projection,
    taken: Vec<Rect>,
}

impl<'a> Letterer<'a> {
    pub fn new(ui: &egui::Ui, projection: &'a Projection) -> Self {
        Self {
            painter: ui.painter_at(projection.rect),
            projection,
            taken: Vec::new(),
        }
    }

    /// Beside the symbol at a place, on the first side that has room.
    pub fn beside(&mut self, at: glam::DVec2, words: &str, hand: &Hand) {
        let at = self.projection.on_screen(at);
        let sides = [
            (Align2::CENTER_TOP, Vec2::DOWN),
            (Align2::LEFT_CENTER, Vec2::RIGHT),
            (Align2::RIGHT_CENTER, Vec2::LEFT),
            (Align2::CENTER_BOTTOM, Vec2::UP),
        ];
        let gaps = [GAP, GAP + map_symbols::LANDMARK_RADIUS];
        let mut places =
            (gaps.into_iter()).flat_map(|gap| sides.map(|(anchor, way)| (at + way * gap, anchor)));
        places.any(|(at, anchor)| self.write(at, anchor, 0.0, words, hand));
    }

    /// No name will cover the symbols of these.
    pub fn spare<'l>(&mut self, landmarks: impl Iterator<Item = &'l Landmark>) {
        let size = Vec2::splat(2.0 * map_symbols::LANDMARK_RADIUS);
        let symbols = landmarks.map(|landmark| self.projection.on_screen(landmark.middle));
        self.taken
            .extend(symbols.map(|at| Rect::from_center_size(at, size)));
    }

    /// Returns whether there was room. It is turned about `at`.
    fn write(&mut self, at: Pos2, anchor: Align2, angle: f32, words: &str, hand: &Hand) -> bool {
        if !self.projection.rect.contains(at) {
            return false;
        }
        let format = TextFormat {
            extra_letter_spacing: hand.spacing,
            ..TextFormat::simple(hand.font.clone(), Color32::PLACEHOLDER)
        };
        let galley = self
            .painter
            .layout_job(LayoutJob::single_section(words.to_owned(), format));
        let (turn, level) = (
            egui::emath::Rot2::from_angle(angle),
            anchor.anchor_size(Pos2::ZERO, galley.size()),
        );
        let bounds = level
            .shrink2(vec2(-GAP / 2.0, 2.0))
            .rotate_bb(turn)
            .translate(at.to_vec2());
        if self.taken.iter().any(|other| other.intersects(bounds)) {
            return false;
        }
        self.taken.push(bounds);
        let corner = at + turn * level.min.to_vec2();
        let halo = HALO.map(|shift| (shift, theme::PAPER.gamma_multiply(HALO_OPACITY)));
        for (shift, ink) in halo.into_iter().chain([(Vec2::ZERO, hand.ink)]) {
            self.painter
                .add(TextShape::new(corner + shift, galley.clone(), ink).with_angle(angle));
        }
        true
    }

    /// All that are large enough to read, and that are on the part that has been surveyed.
    pub fn name_the_land(&mut self, land: &Land, journal: &Journal) {
        let villages = land.atlas.villages.iter();
        let marks = villages.map(|village| self.projection.on_screen(village.middle));
        self.taken
            .extend(marks.map(|at| Rect::from_center_size(at, Vec2::splat(GAP))));
        let is_an_island = |toponym: &&Toponym| toponym.feature == Feature::Island;
        let (islands, others): (Vec<_>, Vec<_>) = land.toponyms().iter().partition(is_an_island);
        for toponym in islands.into_iter().chain(others) {
            self.name(land, journal, toponym);
        }
    }

    fn name(&mut self, land: &Land, journal: &Journal, toponym: &Toponym) {
        let name = journal.place_name(&toponym.name);
        let at = self.projection.on_screen(toponym.at);
        let radius = toponym.radius_m / self.projection.metres_per_point as f32;
        let is_known = journal.has_surveyed(toponym.at);
        match toponym.feature {
            Feature::Village => self.beside(
                toponym.at,
                name,
                &Hand::new(theme::semibold(15.0), theme::INK),
            ),
            // Sailors have named the islands.
            Feature::Island if radius > 9.0 => {
                let size = (radius.sqrt() * 2.2).clamp(11.0, 26.0);
                let hand = Hand::new(theme::semibold(size), theme::FAINT_INK).spaced(size / 4.0);
                let name = name.to_uppercase();
                let mut places =
                    (ISLAND_SHIFTS.into_iter()).map(|shift| at + Vec2::DOWN * radius * shift);
                places.any(|at| self.write(at, Align2::CENTER_CENTER, 0.0, &name, &hand));
            }
            Feature::River if radius > 55.0 => self.along_river(land, journal, toponym),
            _ if !is_known => {}
            Feature::Landmark(_) if radius > 1.9 => self.beside(
                toponym.at,
                name,
                &Hand::new(theme::italic(14.0), theme::WARNING),
            ),
            Feature::Peak if radius > 7.0 => {
                let words = format!("{name} {:.0}", land.atlas.height.linear(toponym.at));
                let before = self.taken.len();
                self.beside(
                    toponym.at,
                    &words,
                    &Hand::new(theme::italic(13.0), HILL_INK),
                );
                if self.taken.len() > before {
                    map_symbols::peak(&self.painter, at, HILL_INK);
                }
            }
            Feature::Lake if radius > 7.0 => {
                let hand = Hand::new(theme::italic(14.0), WATER_INK).spaced(0.8);
                let shore = if radius > 60.0 {
                    at
                } else {
                    at + Vec2::DOWN * radius
                };
                self.write(shore, Align2::CENTER_TOP, 0.0, name, &hand);
            }
            Feature::Wood if radius > 17.0 => {
                self.write(
                    at,
                    Align2::CENTER_CENTER,
                    0.0,
                    name,
                    &Hand::new(theme::italic(14.0), WOOD_INK).spaced(2.0),
                );
            }
            _ => {}
        }
    }

    /// Over the first straight reach that is in view and has room, from its middle outward.
    fn along_river(&mut self, land: &Land, journal: &Journal, toponym: &Toponym) {
        const REACH_POINTS: f32 = 80.0;
        const PLACES_TRIED: usize = 24;

        let nodes = &land.atlas.rivers[toponym.number].nodes;
        let on_screen =
            |node: &crate::land::rivers::Node| self.projection.on_screen(node.at.as_dvec2());
        let is_in_view = |index: &usize| {
            self.projection
                .rect
                .shrink(REACH_POINTS / 2.0)
                .contains(on_screen(&nodes[*index]))
                && journal.has_surveyed(nodes[*index].at.as_dvec2())
        };
        let mut firsts: Vec<_> = (0..nodes.len())
            .step_by(nodes.len() / PLACES_TRIED + 1)
            .filter(is_in_view)
            .collect();
        firsts.sort_by_key(|first| first.abs_diff(nodes.len() / 2));
        let reach = |first: usize| {
            let from = on_screen(&nodes[first]);
            let to = nodes[first..]
                .iter()
                .map(on_screen)
                .find(|to| to.distance(from) > REACH_POINTS)?;
            Some(if from.x < to.x {
                [from, to]
            } else {
                [to, from]
            })
        };
        let reaches: Vec<_> = firsts.into_iter().filter_map(reach).collect();
        let hand = Hand::new(theme::italic(13.5), WATER_INK).spaced(0.8);
        let name = journal.place_name(&toponym.name);
        let _ = (reaches.into_iter()).any(|[from, to]| {
            self.write(
                from.lerp(to, 0.5),
                Align2::CENTER_BOTTOM,
                (to - from).angle(),
                name,
                &hand,
            )
        });
    }
}
