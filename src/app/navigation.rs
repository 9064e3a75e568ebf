//! Carries out a screen's request: builds the next screen, and keeps the stack of those that wait.

use super::screen::Screen;
use crate::screens::Next;
use crate::screens::herbarium::Herbarium;
use crate::screens::loading::Loading;
use crate::screens::plant_editor::PlantEditor;
use crate::screens::playing::Playing;
use crate::screens::start_menu::StartMenu;
use crate::services::Services;

pub(super) enum Outcome {
    Stayed,
    Moved,
    Ended,
}

/// Goes where `next` says. `below` has the screens that are waiting to be come back to, the
/// nearest last.
pub(super) fn navigate(
    shown: &mut Screen,
    below: &mut Vec<Screen>,
    services: &mut Services,
    next: Next,
) -> Outcome {
    let closes_all = next.closes_all();
    if closes_all && let Some(mut unsaved) = take_unsaved_editor(below) {
        unsaved.ask_before(next);
        *shown = Screen::PlantEditor(unsaved);
        return Outcome::Moved;
    }
    let keeps_shown = !closes_all && !matches!(next, Next::Back | Next::PlayTrial);
    let screen: Screen = match next {
        Next::Stay => return Outcome::Stayed,
        Next::StartMenu(_) | Next::Quit if !services.may_leave() => return Outcome::Stayed,
        Next::Quit => {
            tracing::info!("quitting");
            return Outcome::Ended;
        }
        Next::Back => {
            let Some(mut screen) = below.pop() else {
                return Outcome::Ended;
            };
            screen.resume(services, shown);
            screen
        }
        Next::StartMenu(seed) => StartMenu::new(services, &seed).into(),
        Next::NewWorld { seed, options } => Loading::new(services, seed, options).into(),
        Next::SavedWorld(save) => match Loading::saved(*save) {
            Ok(loading) => loading.into(),
            Err(error) => {
                services.report(&error);
                return Outcome::Stayed;
            }
        },
        Next::RestorePoint(point) => Loading::going_back(*point).into(),
        Next::Trial(kind) => Loading::trial(services, kind).into(),
        Next::Play => Playing::new(services).into(),
        Next::PlayTrial => Playing::trying(services).into(),
        Next::Herbarium => Herbarium::new(services).into(),
        Next::Editor(entry) => PlantEditor::new(services, entry).into(),
        Next::Draft(slot, edit) => PlantEditor::resumed(services, &slot, *edit).into(),
    };
    let last = std::mem::replace(shown, screen);
    if keeps_shown {
        below.push(last);
    } else if closes_all {
        below.clear();
    }
    Outcome::Moved
}

/// The first editor with unsaved changes. The screens that were opened from it are closed.
fn take_unsaved_editor(below: &mut Vec<Screen>) -> Option<Box<PlantEditor>> {
    let is_unsaved =
        |screen: &Screen| matches!(screen, Screen::PlantEditor(editor) if editor.is_changed());
    let index = below.iter().position(is_unsaved)?;
    match below.drain(index..).next()? {
        Screen::PlantEditor(editor) => Some(editor),
        _ => None,
    }
}
