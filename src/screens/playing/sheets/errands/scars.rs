//! The world's scars: the stage of each, what it needs next, and what has come back to it.

use super::card::{self, Deed};
use crate::ecology::healing::Recovery;
use crate::ecology::soil::Builder;
use crate::game::Game;
use crate::game::journal::Errand;
use crate::game::requests::builders_for;
use crate::store::keys::Keys;
use crate::ui::theme;
use crate::words::{capitalised, distance, listed};

/// Each by its number, with some species that would take it to its next stage.
pub struct Scars(Vec<(usize, Vec<usize>)>);

impl Scars {
    /// The one that is followed comes first, then the nearest, and the healed last.
    pub fn new(game: &Game) -> Self {
        let builders = |(number, scar)| {
            let next = Builder::ALL.get(game.stage_of(number));
            (
                number,
                next.map(|next| builders_for(game.world(), scar, *next))
                    .unwrap_or_default(),
            )
        };
        let mut scars: Vec<_> = game.scars().iter().enumerate().map(builders).collect();
        scars.sort_by_key(|&(number, _)| {
            (
                game.journal.pursued != Some(Errand::Scar(number)),
                game.stage_of(number) == Builder::ALL.len(),
                game.scars()[number].middle.distance(game.camera.ground()) as u32,
            )
        });
        Self(scars)
    }

    pub fn show(&self, ui: &mut egui::Ui, game: &Game, keys: &Keys) -> Option<Deed> {
        ui.label(theme::aside(
            "This land has lost its soil. Pioneers bind it, nitrogen fixers feed it, and trees deepen it, each for some \
             way around them. Go There takes you to the part that most wants sowing.",
        ));
        let mut deed = None;
        for (number, builders) in &self.0 {
            ui.separator();
            deed = page(ui, game, *number, builders, keys).or(deed);
        }
        deed
    }
}

fn page(
    ui: &mut egui::Ui,
    game: &Game,
    number: usize,
    builders: &[usize],
    keys: &Keys,
) -> Option<Deed> {
    let (scar, stage, errand) = (
        &game.scars()[number],
        game.stage_of(number),
        Errand::Scar(number),
    );
    let title = format!(
        "{}: {}",
        capitalised(&game.name_of_scar(scar)),
        Recovery::STAGES[stage]
    );
    let is_healed = stage == Builder::ALL.len();
    let deed = card::heading(ui, &title, |ui| match is_healed {
        true => ui
            .button("Before and After")
            .clicked()
            .then_some(Deed::Picture(number)),
        false => card::buttons(ui, game, &errand),
    });
    let away = distance(scar.middle.distance(game.camera.ground()));
    if !is_healed {
        ui.label(theme::aside(format!(
            "{} It is {away} from here.",
            scar.kind.story()
        )));
        card::progress(ui, &game.brief(&errand)?.standing, keys);
    }
    let returned = game.returned_to(number);
    if !returned.is_empty() {
        ui.label(format!(
            "{} have come back.",
            capitalised(&listed(&returned, "and"))
        ));
    }
    deed.or(card::leads(ui, game, &errand, builders, &[]))
}
