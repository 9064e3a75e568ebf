//! Paper over the world after a journey, until the new place is ready to be seen.

use crate::loader::OpenWorld;
use crate::render::{LOADING_BUDGET, Renderer};
use crate::screens::playing::overlay;
use crate::screens::playing::request::Request;

pub fn show(ui: &egui::Ui, open: &mut OpenWorld, renderer: &mut Renderer) -> Request {
    overlay::veil(ui, "On the way…");
    let streamed = open.game.stream.near_progress();
    let uploaded = renderer.supply(&mut open.viewport, &open.game.scene(), LOADING_BUDGET);
    open.viewport.cut();
    Request::close_if(streamed >= 1.0 && uploaded >= 1.0)
}
