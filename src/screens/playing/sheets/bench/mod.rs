//! The potting bench: the player's plants on a shelf, the two that are to be crossed, and a tray of
//! their seedlings.

mod deed;
mod parents;
mod plant;
mod shelf;
mod tray;

use crate::game::Game;
use crate::game::bench::Job;
use crate::game::journal::Namesake;
use crate::game::news::News;
use crate::game::pedigree::Genet;
use crate::game::tools::Tool;
use crate::panels::varieties::Naming;
use crate::panels::{picture, title_bar};
use crate::screens::playing::request::Request;
use crate::services::Services;
use crate::services::portraits::{Portraits, View};
use crate::store::keys::Keys;
use crate::ui::{sheet, theme};
use deed::{Context, Deed};
use egui::{Color32, Label, RichText, ScrollArea};

/// The shelf takes this share of the width, up to a limit.
const SHELF_SHARE: f32 = 0.3;
const MAX_SHELF_WIDTH: f32 = 330.0;
const MARGIN: i8 = 14;

pub struct Bench {
    /// The mother and the father, or one plant that is both.
    chosen: Vec<Genet>,
    view: View,
    /// The seedling that is being looked at closely.
    inspected: Option<usize>,
    naming: Option<Naming>,
    /// What last happened.
    said: Vec<(String, Color32)>,
}

impl Bench {
    /// With the newest plant chosen, and the one before it if they can be crossed.
    pub fn new(game: &Game) -> Self {
        let chosen = match game.journal.pots[..] {
            [.., mother, father] if game.odds([mother, father]).is_ok() => vec![mother, father],
            [.., newest] => vec![newest],
            [] => Vec::new(),
        };
        Self {
            chosen,
            view: View::Whole,
            inspected: None,
            naming: None,
            said: Vec::new(),
        }
    }

    pub fn has_dialog(&self) -> bool {
        self.inspected.is_some() || self.naming.is_some()
    }

    pub fn show(&mut self, ui: &mut egui::Ui, services: &mut Services) -> Request {
        let Some(game) = services.open.as_mut().map(|open| &mut open.game) else {
            return Request::Close;
        };
        let keys = &services.settings.keys;
        let bar = egui::Panel::top("bench title").frame(theme::page(MARGIN));
        let closes = bar.show(ui, |ui| self.title_row(ui)).inner;
        if let Some(deed) = self.panels(ui, game, &mut services.portraits, keys) {
            self.said.clear();
            if let Err(why) = self.carry_out(deed, game) {
                game.news.push(News::Refused(why));
            }
        }
        self.naming.take_if(|naming| naming.show(ui, game));
        for news in game.news.drain(..) {
            services.speaker.announce(&news);
            self.said.extend(match news {
                News::Footstep(_) | News::Call(_) => None,
                News::Used(_, said) | News::Told(said) => Some((keys.fill(&said), theme::INK)),
                News::Refused(said) => Some((keys.fill(&said) + ".", theme::WARNING)),
                News::Achieved(said) => Some((keys.fill(&said), theme::ACCENT)),
            });
        }
        picture::work(services);
        Request::close_if(closes)
    }

    /// Returns whether Back was chosen.
    fn title_row(&self, ui: &mut egui::Ui) -> bool {
        let row = |ui: &mut egui::Ui| {
            ui.set_height(title_bar::HEIGHT);
            let closes = ui.button("Back").clicked();
            ui.label(title_bar::title("Potting bench"));
            if let Some((_, colour)) = self.said.last() {
                let words: Vec<_> = self.said.iter().map(|(words, _)| words.as_str()).collect();
                ui.add(Label::new(RichText::new(words.join(" ")).size(16.0).color(*colour)).wrap());
            }
            closes
        };
        ui.horizontal(row).inner
    }

    fn panels(
        &mut self,
        ui: &mut egui::Ui,
        game: &Game,
        portraits: &mut Portraits,
        keys: &Keys,
    ) -> Option<Deed> {
        let mut context = Context {
            game,
            portraits,
            keys,
            deed: None,
        };
        let scrolled = |ui: &mut egui::Ui, contents: &mut dyn FnMut(&mut egui::Ui)| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| sheet::keeping_focus_in_view(ui, contents));
        };
        // First, since portraits are drawn in the order in which they are asked for.
        if let Some(seedling) = self.inspected
            && tray::inspect(ui, &mut context, seedling)
        {
            self.inspected = None;
        }
        egui::Panel::left("bench shelf")
            .frame(theme::page(MARGIN))
            .resizable(false)
            .exact_size((ui.available_width() * SHELF_SHARE).min(MAX_SHELF_WIDTH))
            .show(ui, |ui| {
                scrolled(ui, &mut |ui| shelf::show(ui, &mut context, &self.chosen))
            });
        egui::CentralPanel::no_frame()
            .frame(theme::page(MARGIN))
            .show(ui, |ui| {
                scrolled(ui, &mut |ui| {
                    parents::show(ui, &mut context, &self.chosen);
                    tray::show(ui, &mut context, &mut self.view);
                });
            });
        context.deed
    }

    fn carry_out(&mut self, deed: Deed, game: &mut Game) -> Result<(), String> {
        match deed {
            Deed::Choose(genet) if self.chosen.contains(&genet) => {
                self.chosen.retain(|other| *other != genet)
            }
            Deed::Choose(genet) => self.choose(genet),
            Deed::Do(job) => {
                game.do_job(job)?;
                let said = match job {
                    Job::Tray(_) => "",
                    Job::Seed(_) => "A packet of their seed is in your hand, ready to sow.",
                    Job::Saplings(_) => {
                        "A dozen saplings are in your hand. Go back, and plant them: {pattern} makes a row or an avenue."
                    }
                };
                if !said.is_empty() {
                    game.journal.hands.tool = Tool::Sow;
                }
                game.news.push(News::Used(Tool::Sow, said.to_owned()));
            }
            Deed::Raise(packet) => game.raise_packet(packet)?,
            Deed::Inspect(seedling) => self.inspected = Some(seedling),
            Deed::Keep(seedling) => {
                let genet = game.keep(seedling)?;
                // The next cross is most often of what has just been kept.
                let tray = &game.journal.tray;
                self.chosen
                    .retain(|chosen| tray.iter().any(|sibling| sibling.genet() == *chosen));
                self.choose(genet);
            }
            Deed::Name(genet) => {
                self.naming = Some(Naming::new(&game.journal, Namesake::Plant(genet)))
            }
            Deed::Compost(genet) => {
                game.journal.compost(genet);
                self.chosen.retain(|other| *other != genet);
            }
        }
        Ok(())
    }

    /// The plant that was chosen first makes way.
    fn choose(&mut self, genet: Genet) {
        self.chosen.retain(|other| *other != genet);
        self.chosen.push(genet);
        self.chosen.drain(..self.chosen.len().saturating_sub(2));
    }
}
