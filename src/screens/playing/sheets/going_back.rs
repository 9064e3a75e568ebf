//! Asks before the world is taken back to its restore point.

use crate::screens::Next;
use crate::screens::playing::request::Request;
use crate::services::Services;
use crate::ui::dialog;

pub fn show(ui: &egui::Ui, services: &mut Services) -> Request {
    let Some(autosave) = &mut services.autosave else {
        return Request::Close;
    };
    let heading = format!("Go back to year {}?", autosave.restore_year.unwrap_or(0));
    let [goes_back, cancels] = dialog::modal(ui, &heading, |ui| {
        ui.label(
            "The world and your notebook will be as they were\n\
             before that rest. What has happened since is undone.",
        );
        dialog::answers(ui, "Go Back")
    });
    if !goes_back {
        return Request::close_if(cancels);
    }
    match autosave.restore_point() {
        Ok(point) => Request::Leave(Next::RestorePoint(point.into())),
        Err(error) => {
            services.report(&error);
            Request::Close
        }
    }
}
