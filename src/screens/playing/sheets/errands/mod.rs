//! All that there is to do: commissions, villages' requests, and scars. One can be followed.

mod card;
mod commissions;
mod scars;
mod villages;

use crate::game::Game;
use crate::game::journal::Errand;
use crate::screens::playing::request::{Request, SheetKind};
use crate::store::keys::Keys;
use crate::ui::sheet;
use card::Deed;

const WIDTH: f32 = 720.0;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Commissions,
    Villages,
    Scars,
}

pub struct Errands {
    tab: Tab,
    /// The village whose board is shown, once the player has heard from one.
    village: Option<usize>,
    scars: scars::Scars,
}

impl Errands {
    /// At a village's board, or else at what the player follows. A request that they have yet to
    /// answer comes before a commission.
    pub fn new(game: &Game, board: Option<usize>) -> Self {
        let errands = game.errands();
        let village_of = |errand: &Errand| match errand {
            Errand::Request { village, .. } => Some(*village),
            _ => None,
        };
        let village = board.or(errands.iter().find_map(village_of));
        let is_a_stranger = village.is_some() && game.world().tended().favours.thanks() == 0;
        let tab = match errands.first() {
            _ if board.is_some() => Tab::Villages,
            Some(Errand::Scar(_)) => Tab::Scars,
            Some(Errand::Commission(_)) if !is_a_stranger => Tab::Commissions,
            _ => Tab::Villages,
        };
        Self {
            tab,
            village,
            scars: scars::Scars::new(game),
        }
    }

    pub fn show(&mut self, ui: &egui::Ui, game: &mut Game, keys: &Keys) -> Request {
        // Time stands still, but what is being posted goes up.
        game.deal_with_villages();
        if game.is_dealing() {
            ui.ctx().request_repaint();
        }
        let (deed, closes) = sheet::show(ui, "Errands", WIDTH, |ui| {
            self.tabs(ui, game);
            ui.spacing_mut().item_spacing.y = 3.0;
            match self.tab {
                Tab::Commissions => commissions::show(ui, game, keys),
                Tab::Villages => villages::show(ui, game, &mut self.village, keys),
                Tab::Scars => self.scars.show(ui, game, keys),
            }
        });
        deed.map_or(Request::close_if(closes), |deed| carry_out(deed, game))
    }

    fn tabs(&mut self, ui: &mut egui::Ui, game: &Game) {
        let tabs = [
            (Tab::Commissions, "Commissions", true),
            (Tab::Villages, "Villages", !game.villages().is_empty()),
            (Tab::Scars, "Scars", !game.scars().is_empty()),
        ];
        ui.horizontal(|ui| {
            for (tab, name, _) in tabs.into_iter().filter(|(.., exists)| *exists) {
                let button = ui.selectable_value(&mut self.tab, tab, name);
                if self.tab == tab {
                    sheet::focus_first(button);
                }
            }
        });
    }
}

fn carry_out(deed: Deed, game: &mut Game) -> Request {
    let has_travelled = match deed {
        Deed::Follow(errand) => {
            game.follow_errand(errand);
            false
        }
        Deed::Go(errand) => {
            game.go_to_errand(errand);
            true
        }
        Deed::Fetch(errand, species) => {
            game.follow_errand(errand);
            game.fetch_seed(species)
        }
        Deed::AskAfter(errand, species, locus) => {
            game.follow_errand(errand);
            game.ask_after(species, locus);
            false
        }
        Deed::Visit(village) => {
            game.visit_village(village);
            true
        }
        Deed::Decline { village, serial } => {
            game.decline(village, serial);
            return Request::Stay;
        }
        Deed::Picture(scar) => return Request::Open(SheetKind::Healed(scar)),
    };
    match has_travelled {
        true => Request::Open(SheetKind::Arriving),
        false => Request::Close,
    }
}
