//! A plant and its forebears as a tree of portraits, with the oldest at the top.

use crate::game::Game;
use crate::game::pedigree::{Origin, Record};
use crate::genetics::Genome;
use crate::panels::picture;
use crate::panels::varieties::{carried_in_words, look_in_words};
use crate::services::portraits::{Portraits, View};
use crate::ui::keyboard::Help;
use crate::ui::theme;
use egui::{Align, Rangef, Rect, Role, Sense, WidgetInfo, pos2, vec2};

const PICTURE_SIDE: f32 = 76.0;
const CAPTION_HEIGHT: f32 = 36.0;
/// Between a caption and the picture below it.
const LINK_HEIGHT: f32 = 18.0;
const ROW_HEIGHT: f32 = PICTURE_SIDE + CAPTION_HEIGHT + LINK_HEIGHT;
const LEAST_WIDTH: f32 = PICTURE_SIDE + 12.0;
const MOST_GENERATIONS: usize = 5;

pub fn show(ui: &mut egui::Ui, game: &Game, portraits: &mut Portraits, record: &Record) {
    let width = ui.available_width();
    let rows = generations(game, record, width, MOST_GENERATIONS);
    let (rect, _) = ui.allocate_exact_size(
        vec2(width, rows as f32 * ROW_HEIGHT - LINK_HEIGHT),
        Sense::hover(),
    );
    let mut tree = Tree {
        ui,
        game,
        portraits,
        top: rect.top(),
    };
    tree.paint(record, rect.x_range(), rows - 1);
}

/// Those that have room above a plant that has this width. One that was selfed has one.
fn parents<'a>(game: &'a Game, record: &Record, width: f32) -> Vec<&'a Record> {
    let mut genets = record.parents.clone();
    genets.dedup();
    genets.retain(|genet| *genet != record.genet());
    if width / (genets.len() as f32) < LEAST_WIDTH {
        return Vec::new();
    }
    genets
        .iter()
        .filter_map(|genet| game.journal.pedigree.get(genet))
        .collect()
}

fn generations(game: &Game, record: &Record, width: f32, most: usize) -> usize {
    let parents = if most > 1 {
        parents(game, record, width)
    } else {
        Vec::new()
    };
    let above =
        |parent: &&Record| generations(game, parent, width / parents.len() as f32, most - 1);
    1 + parents.iter().map(above).max().unwrap_or(0)
}

struct Tree<'a> {
    ui: &'a egui::Ui,
    game: &'a Game,
    portraits: &'a mut Portraits,
    top: f32,
}

impl Tree<'_> {
    /// A plant in the middle of a span, and all that lies above it.
    fn paint(&mut self, record: &Record, span: Rangef, row: usize) {
        let top = self.top + row as f32 * ROW_HEIGHT;
        let frame = Rect::from_min_size(
            pos2(span.center() - PICTURE_SIDE / 2.0, top),
            vec2(PICTURE_SIDE, PICTURE_SIDE),
        );
        self.paint_plant(record, frame, span.span());
        let parents = if row > 0 {
            parents(self.game, record, span.span())
        } else {
            Vec::new()
        };
        let width = span.span() / parents.len() as f32;
        for (index, parent) in parents.into_iter().enumerate() {
            let left = span.min + index as f32 * width;
            let own = Rangef::new(left, left + width);
            let bend = top - LINK_HEIGHT / 2.0;
            let link = vec![
                pos2(own.center(), top - LINK_HEIGHT),
                pos2(own.center(), bend),
                pos2(span.center(), bend),
                pos2(span.center(), top),
            ];
            self.ui.painter().line(link, (1.2, theme::FAINT_INK));
            self.paint(parent, own, row - 1);
        }
    }

    fn paint_plant(&mut self, record: &Record, frame: Rect, width: f32) {
        let wilds = self.game.world().wilds();
        let Some(species) = wilds
            .find(&record.species)
            .map(|index| &wilds.species[index])
        else {
            return;
        };
        let sports_only = self
            .portraits
            .plant(species, Genome::with_alleles(record.look().alleles()));
        let plant = self.portraits.plant(species, record.genome());
        picture::paint(
            self.ui,
            self.portraits,
            frame,
            &plant,
            View::telling(species, &sports_only),
        );

        let journal = &self.game.journal;
        let look = look_in_words(record.look(), species);
        let origin = match record.origin {
            Origin::Wild => "wild",
            Origin::Garden => "sown",
            Origin::Bench if record.parents.len() == 1 => "selfed",
            Origin::Bench => "seedling",
        };
        let caption = match record
            .variety
            .and_then(|number| journal.varieties.get(number))
        {
            Some(variety) => format!("‘{}’", variety.name),
            None if species.about.kin.is_empty() => format!("{origin}: {look}"),
            None => format!("{origin} {}: {look}", species.about.name),
        };
        let mut job =
            egui::text::LayoutJob::simple(caption, theme::italic(14.0), theme::INK, width - 6.0);
        job.halign = Align::Center;
        job.wrap.max_rows = 2;
        let painter = self.ui.painter();
        painter.galley(
            frame.center_bottom() + vec2(0.0, 1.0),
            painter.layout_job(job),
            theme::INK,
        );

        let title = journal.title(species, record.variety);
        let about = format!(
            "{title}, {origin}, year {}\n{look}\n{}",
            record.year,
            carried_in_words(record, species)
        );
        let id = self
            .ui
            .unique_id()
            .with((frame.left() as i32, (frame.top() - self.top) as i32));
        let response = self
            .ui
            .interact(frame, id, Sense::focusable_noninteractive());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &about));
        response.help(about.trim());
    }
}
