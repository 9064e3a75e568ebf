//! Pictures of a leaf, a flower and a fruit. Each is the portrait of a species of its own: one
//! short stalk that bears nothing else.

use crate::botany::Kind;
use crate::botany::species::{
    Bole, Crown, Form, FruitKind, Habit, Inflorescence, LeafKind, Phyllotaxis, Seat, Species, Stem,
};
use crate::game::journal::ORGANS;
use crate::services::portraits::Portraits;
use crate::ui::theme;
use egui::{Align2, Sense, StrokeKind, vec2};
use std::sync::Arc;

const MAX_SIDE: f32 = 118.0;
const MIN_SIDE: f32 = 20.0;
const GAP: f32 = 8.0;
const CAPTION_HEIGHT: f32 = 22.0;

pub struct CloseUps(Vec<CloseUp>);

struct CloseUp {
    /// One of [`ORGANS`].
    organ: &'static str,
    stalk: Arc<Kind>,
}

impl CloseUps {
    /// Those of the three that the species has.
    pub fn of(species: &Species) -> Self {
        let stalks = [
            (species.leaf.kind != LeafKind::None).then(|| leafy_stalk(species)),
            (species.flower.kind != Inflorescence::None).then(|| flowering_stalk(species)),
            (species.fruit.kind != FruitKind::None).then(|| fruiting_stalk(species)),
        ];
        let close_ups = ORGANS.into_iter().zip(stalks).filter_map(|(organ, stalk)| {
            let stalk = Kind::new(stalk?);
            Some(CloseUp { organ, stalk })
        });
        Self(close_ups.collect())
    }

    /// In a row. The organs that are `unseen` are silhouettes.
    pub fn show(&self, ui: &mut egui::Ui, portraits: &mut Portraits, unseen: &[&'static str]) {
        let room = ui.available_width() / ORGANS.len() as f32 - GAP;
        let side = room.clamp(MIN_SIDE, MAX_SIDE);
        ui.horizontal(|ui| {
            for close_up in &self.0 {
                close_up.show(ui, portraits, side, unseen.contains(&close_up.organ));
            }
        });
    }
}

impl CloseUp {
    fn show(&self, ui: &mut egui::Ui, portraits: &mut Portraits, side: f32, is_unseen: bool) {
        let (rect, _) = ui.allocate_exact_size(vec2(side, side + CAPTION_HEIGHT), Sense::hover());
        let frame = rect.with_max_y(rect.top() + side);
        if let Some(picture) = portraits.get_as(&self.stalk, is_unseen) {
            egui::Image::new((picture, frame.size())).paint_at(ui, frame);
        }
        let painter = ui.painter();
        painter.rect_stroke(frame, 3, (1.0, theme::SHADED_PAPER), StrokeKind::Inside);
        let caption = if is_unseen {
            format!("{}: unseen", self.organ)
        } else {
            self.organ.to_owned()
        };
        painter.text(
            rect.center_bottom(),
            Align2::CENTER_BOTTOM,
            caption,
            theme::italic(16.0),
            theme::FAINT_INK,
        );
    }
}

/// Thicker than any stalk, so that all of it has young bark.
const YOUNG_BARK_RADIUS_M: f32 = 2.0;

/// A straight, evergreen herb with no organs, which is old enough to flower from the start.
fn bare_stalk(species: &Species, height_m: f32) -> Species {
    let mut stalk = species.clone();
    stalk.about.height = height_m;
    stalk.about.height_variation = 0.0;
    stalk.about.form = Form::Herb;
    stalk.crown = Crown {
        levels: 1,
        hollow: 0.0,
        ..Crown::default()
    };
    stalk.bole = Bole {
        thickness: 0.02,
        flare: 0.0,
        lobes: 0,
        lean: 0.0,
        ..Bole::default()
    };
    stalk.stems[0] = Stem {
        length: 0.3,
        length_variation: 0.0,
        taper: 0.3,
        segments: 1,
        gnarl: 0.0,
        curve_variation: 0.0,
        ..Stem::default()
    };
    stalk.bark.young_radius = YOUNG_BARK_RADIUS_M;
    stalk.spines.density = 0.0;
    stalk.life.seed_age = 0.0;
    stalk.leaf.kind = LeafKind::None;
    stalk.flower.kind = Inflorescence::None;
    stalk.fruit.kind = FruitKind::None;
    stalk.foliage.habit = Habit::Evergreen;
    stalk.foliage.basal_count = 0;
    stalk
}

const MAX_LEAF_ARCH_DEG: f32 = 25.0;

/// Needles and scales are too small to show singly, so they stay on their sprays.
fn leafy_stalk(species: &Species) -> Species {
    let leaf = &species.leaf;
    let spray_m = species.foliage.spray;
    let keeps_sprays = matches!(leaf.kind, LeafKind::Needles | LeafKind::Scales) && spray_m > 0.0;
    let length_m = if keeps_sprays { spray_m } else { leaf.length };
    let mut stalk = bare_stalk(species, length_m * 0.5);
    stalk.leaf.kind = leaf.kind;
    let foliage = &mut stalk.foliage;
    foliage.count = 3;
    foliage.arrangement = Phyllotaxis::Spiral;
    foliage.spray = spray_m * f32::from(keeps_sprays);
    foliage.angle = 32.0;
    foliage.angle_variation = 0.0;
    foliage.start = 0.6;
    foliage.hang = 0.0;
    foliage.roll = 0.0;
    foliage.face_light = 0.0;
    foliage.dwindle = 0.0;
    foliage.arch = foliage.arch.min(MAX_LEAF_ARCH_DEG);
    stalk
}

/// The length of the flower's own stalk, against the whole plant's height.
const PEDUNCLE_SHARE: f32 = 0.4;

/// One upright spike, or three of any other inflorescence, all year round.
fn flowering_stalk(species: &Species) -> Species {
    let kind = species.flower.kind;
    let height_m = if kind == Inflorescence::Single {
        species.flower.size * 2.0
    } else {
        species.flower.cluster_size
    };
    let is_spike = kind == Inflorescence::Spike;
    let mut stalk = bare_stalk(species, height_m);
    let flower = &mut stalk.flower;
    flower.kind = kind;
    flower.seat = Seat::Top;
    flower.stalk = height_m * PEDUNCLE_SHARE;
    flower.months = 12.0;
    flower.count = if is_spike { 1.0 } else { 3.0 };
    flower.hang = if is_spike { -0.9 } else { -0.1 };
    stalk
}

/// The length of the fruit's own stalk, against the fruit's.
const PEDICEL_SHARE: f32 = 0.3;
const MAX_FRUIT_IN_BUNCH: u32 = 12;

/// One upright fruit or bunch, all year round.
fn fruiting_stalk(species: &Species) -> Species {
    let mut stalk = bare_stalk(species, species.fruit.length * 2.0);
    let fruit = &mut stalk.fruit;
    fruit.kind = species.fruit.kind;
    fruit.seat = Seat::Top;
    fruit.count = 1.0;
    fruit.months = 12.0;
    fruit.hang = -0.8;
    fruit.stalk = fruit.length * PEDICEL_SHARE;
    fruit.bunch = fruit.bunch.min(MAX_FRUIT_IN_BUNCH);
    stalk
}
