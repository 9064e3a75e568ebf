//! The open world: the player's keys and mouse, the HUD, and the sheets that lie over it. Time stands still under a sheet.

mod chart;
mod cursor;
mod hud;
mod map;
pub mod notebook;
mod pause;
mod photo;
mod resting;
mod statistics;

use crate::game::Game;
use crate::game::flight::Controls;
use crate::game::news::News;
use crate::game::rest::Report;
use crate::game::tools::Tool;
use crate::game::walking::{RUN, WALK};
use crate::intents::Intents;
use crate::land::Seed;
use crate::panels::settings::SettingsSheet;
use crate::render::FrameProfile;
use crate::render::LOADING_BUDGET;
use crate::screens::Next;
use crate::services::Services;
use crate::ui::sheet;
use crate::ui::theme;

use crate::store::keys::Action;
use crate::store::settings::Settings;
use hud::Hud;

const RADIANS_PER_COUNT: f64 = 0.0022;
/// Radians a second, by the keys.
const TURNING: glam::DVec2 = glam::DVec2::new(1.5, 0.8);
/// Metres a second.
const FLIGHT_SPEEDS: std::ops::RangeInclusive<f32> = 1.5..=600.0;
const BOOST: f64 = 8.0;
const TOOL_KEYS: [Action; 5] = [
    Action::Press,
    Action::Gather,
    Action::Sow,
    Action::Cross,
    Action::Fell,
];

enum Sheet {
    Pause,
    Settings(SettingsSheet),
    Help,
    Satchel,
    Lens,
    Commissions,
    Rest,
    Report(Report),
    GoingBack,
    /// A variety, and the name so far.
    Naming(usize, String),
    Map(map::View),
    Arriving,
    Photo(photo::Photo),
}

/// What a sheet asks for.
enum Turn {
    Stay,
    Close,
    To(Sheet),
    Leave(Next),
}

#[derive(Default)]
pub struct Playing {
    sheet: Option<Sheet>,
    hud: Hud,
    charts: map::Charts,
    /// Whether the editor is waiting under this screen.
    pub is_a_trial: bool,
    /// A picture keeps the camera that it was given.
    is_still: bool,
    /// Whether paper covers the whole screen.
    pub hides_the_world: bool,
    /// The last measured frame, while statistics are shown.
    statistics: Option<FrameProfile>,
    /// What the wheel has turned toward the next tool.
    wheel: f32,
    shortages_told: usize,
}

/// Turns the camera as the mouse and the keys ask. A narrow view turns more slowly.
fn look(game: &mut Game, settings: &Settings, mouse: glam::DVec2, keys: glam::DVec2, dt: f64) {
    let mouse = mouse
        * RADIANS_PER_COUNT
        * settings.sensitivity
        * glam::DVec2::new(1.0, if settings.invert_y { 1.0 } else { -1.0 });
    let turn = (mouse + keys * TURNING * dt)
        * (f64::from(game.camera.field_of_view).to_degrees() / 60.0).min(1.0);
    game.camera.turn(turn.x, turn.y);
}

impl Playing {
    fn begin(self, services: &mut Services) -> Self {
        services
            .open
            .iter_mut()
            .for_each(|open| open.game.welcome());
        self
    }

    pub fn new(services: &mut Services) -> Self {
        Self::default().begin(services)
    }

    /// For a picture of the screen.
    pub fn still(services: &mut Services) -> Self {
        Self {
            is_still: true,
            ..Self::default()
        }
        .begin(services)
    }

    /// For a look at the plant that is being edited.
    pub fn trying(services: &mut Services) -> Self {
        Self {
            is_a_trial: true,
            ..Self::default()
        }
        .begin(services)
    }

    pub fn is_in_the_world(&self) -> bool {
        self.sheet.is_none()
    }

    pub fn is_running(&self) -> bool {
        matches!(self.sheet, None | Some(Sheet::Arriving)) || self.is_developing()
    }

    pub fn is_developing(&self) -> bool {
        matches!(&self.sheet, Some(Sheet::Photo(photo)) if photo.is_developing)
    }

    pub fn name(&self) -> &'static str {
        match self.sheet {
            None => "Playing",
            Some(Sheet::Pause | Sheet::GoingBack) => "Paused",
            Some(Sheet::Settings(_)) => "Settings",
            Some(Sheet::Help) => "Help",
            Some(Sheet::Satchel) => "Satchel",
            Some(Sheet::Lens) => "Lens",
            Some(Sheet::Commissions) => "Commissions",
            Some(Sheet::Rest) => "Rest",
            Some(Sheet::Report(_)) => "Report",
            Some(Sheet::Naming(..)) => "A new variety",
            Some(Sheet::Map(_)) => "Map",
            Some(Sheet::Arriving) => "Travelling",
            Some(Sheet::Photo(_)) => "Photo",
        }
    }

    pub fn update(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Next {
        let Some(open) = &mut services.open else {
            return Next::StartMenu(Seed::default());
        };
        if !open.game.is_posing() {
            open.game.camera.field_of_view = services.settings.field_of_view.to_radians() as f32;
        }
        open.game.follow();
        self.statistics = self
            .statistics
            .take()
            .xor(intents.asks(Action::Statistics).then(FrameProfile::default));
        open.viewport.profiler.enabled = self.statistics.is_some();
        if let Some(reading) = &mut self.statistics {
            *reading = open
                .viewport
                .profiler
                .take(&services.renderer.gpu)
                .unwrap_or(reading.clone());
            statistics::show(ui, reading, open, services.frame_s);
        }
        let is_veiled = open.game.rest.is_some() && services.settings.reduced_motion;
        if is_veiled {
            hud::veil(ui, "Resting…");
        }
        self.hides_the_world =
            is_veiled || matches!(self.sheet, Some(Sheet::Map(_) | Sheet::Arriving));
        let turn = if self.sheet.is_some() {
            self.show_sheet(ui, services, intents, dt)
        } else {
            self.play(ui, services, intents, dt)
        };
        if !matches!(turn, Turn::Stay) {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        match turn {
            Turn::Stay => {}
            Turn::Close => self.sheet = None,
            Turn::To(sheet) => self.sheet = Some(sheet),
            Turn::Leave(next) => return next,
        }
        Next::Stay
    }

    fn plants(&self, services: &mut Services) -> Turn {
        services
            .open
            .iter_mut()
            .for_each(|open| open.game.journal.deeds.has_opened_herbarium = true);
        Turn::Leave(if self.is_a_trial {
            Next::Back
        } else {
            Next::Herbarium
        })
    }

    fn show_sheet(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Turn {
        let Some((sheet, open)) = self.sheet.as_mut().zip(services.open.as_mut()) else {
            return Turn::Stay;
        };
        let (game, keys, is_busy) = (
            &mut open.game,
            &services.settings.keys,
            egui::Popup::is_any_open(ui),
        );
        let (turn, own_key) = match sheet {
            Sheet::Pause => match pause::show(
                ui,
                services,
                if self.is_a_trial {
                    "Editor"
                } else {
                    "Herbarium"
                },
            ) {
                Some(turn) if !intents.asks(Action::Herbarium) => (turn, None),
                _ => (self.plants(services), None),
            },
            Sheet::Settings(settings) => {
                return if settings.show(ui, services, intents) {
                    Turn::To(Sheet::Pause)
                } else {
                    Turn::Stay
                };
            }
            Sheet::Help => (notebook::help(ui, keys), Some(Action::Help)),
            Sheet::Satchel => (
                notebook::satchel(ui, game, &services.library),
                Some(Action::Satchel),
            ),
            Sheet::Lens => (notebook::lens(ui, game), Some(Action::Lens)),
            Sheet::Commissions => (
                notebook::commissions(ui, game, keys),
                Some(Action::Commissions),
            ),
            Sheet::Rest => (resting::choose(ui, services), Some(Action::Rest)),
            Sheet::Report(report) => (resting::report(ui, report, services), None),
            Sheet::GoingBack => (resting::going_back(ui, services), None),
            Sheet::Naming(variety, name) => {
                return Turn::closing_if(crate::panels::varieties::naming(
                    ui,
                    game,
                    *variety,
                    name,
                    intents.escape,
                ));
            }
            Sheet::Map(view) => (
                view.show(ui, game, &mut self.charts, intents, dt),
                Some(Action::Map),
            ),
            Sheet::Arriving => {
                hud::veil(ui, "On the way…");
                let has_come = game.stream.near_progress() >= 1.0;
                let supplied =
                    services
                        .renderer
                        .supply(&mut open.viewport, &game.scene(), LOADING_BUDGET);
                open.viewport.cut();
                (Turn::closing_if(has_come && supplied >= 1.0), None)
            }
            Sheet::Photo(photo) => return photo.show(ui, services, intents, dt),
        };
        let is_dismissed =
            !is_busy && (intents.escape || own_key.is_some_and(|key| intents.asks(key)));
        if is_dismissed && matches!(turn, Turn::Stay) {
            Turn::Close
        } else {
            turn
        }
    }

    fn play(&mut self, ui: &egui::Ui, services: &mut Services, intents: &Intents, dt: f64) -> Turn {
        let Some(game) = services.open.as_mut().map(|open| &mut open.game) else {
            return Turn::Stay;
        };
        look(game, &services.settings, intents.look, intents.turn, dt);
        let is_resting = game.rest.is_some();
        if !is_resting {
            self.handle(ui, game, intents);
        } else if intents.escape || intents.asks(Action::Rest) {
            game.wake();
        }
        let hands = &game.journal.hands;
        let speed = match (hands.is_flying, intents.boost) {
            (true, boost) => f64::from(hands.flight_speed) * if boost { BOOST } else { 1.0 },
            (false, true) => RUN,
            (false, false) => WALK,
        };
        if !self.is_still {
            game.play(
                &Controls {
                    thrust: intents.thrust,
                    speed,
                    years_a_second: 0.0,
                },
                dt,
            );
        }
        if !is_resting && intents.asks(Action::Use) {
            game.use_tool();
        }
        if !is_resting {
            game.look();
        }
        for news in game.news.drain(..) {
            services.speaker.announce(&news);
            match news {
                News::Step(_) => {}
                News::Used(_, said) | News::Told(said) => self.hud.say(said, theme::INK),
                News::Refused(said) => self.hud.say(said + ".", theme::WARNING),
                News::Achieved(said) => self.hud.say(said, theme::ACCENT),
            }
        }
        for shortage in crate::render::shortages()
            .into_iter()
            .skip(self.shortages_told)
        {
            self.shortages_told += 1;
            self.hud.say(shortage, theme::WARNING);
        }
        self.hud.show(ui, game, &services.settings, dt);

        let unnamed = game
            .journal
            .varieties
            .iter()
            .position(|variety| !variety.is_named);
        if intents.lost_focus || intents.escape && !is_resting {
            let camera = game.camera;
            tracing::info!(
                "camera: {:.1} {:.1} {:.1} {:.3}",
                camera.at.x,
                camera.at.y,
                camera.at.z,
                camera.yaw
            );
            return Turn::To(Sheet::Pause);
        }
        Turn::To(match (game.report.take(), unnamed) {
            (Some(report), _) => Sheet::Report(report),
            _ if is_resting => return Turn::Stay,
            (_, Some(variety)) => Sheet::Naming(variety, String::new()),
            _ if intents.asks(Action::Help) => Sheet::Help,
            _ if intents.asks(Action::Satchel) => Sheet::Satchel,
            _ if intents.asks(Action::Lens) => Sheet::Lens,
            _ if intents.asks(Action::Commissions) => Sheet::Commissions,
            _ if intents.asks(Action::Rest) => Sheet::Rest,
            _ if intents.asks(Action::Map) => Sheet::Map(map::View::around(game)),
            _ if intents.asks(Action::Photo) => Sheet::Photo(photo::Photo::begin(game)),
            _ if intents.asks(Action::Herbarium) => return self.plants(services),
            _ => return Turn::Stay,
        })
    }

    /// Changes what is in the player's hands.
    fn handle(&mut self, ui: &egui::Ui, game: &mut Game, intents: &Intents) {
        let (hands, wheel) = (&mut game.journal.hands, sheet::wheel(ui));
        hands.is_flying ^= intents.asks(Action::Fly);
        if hands.is_flying {
            hands.flight_speed = (hands.flight_speed * (wheel / 200.0).exp())
                .clamp(*FLIGHT_SPEEDS.start(), *FLIGHT_SPEEDS.end());
        } else {
            let notch = ui.options(|options| options.input_options.line_scroll_speed);
            let steps = ((self.wheel - wheel) / notch).round();
            self.wheel -= wheel + steps * notch;
            hands.tool = Tool::ALL[(hands.tool as i32 + steps as i32).rem_euclid(5) as usize];
        }
        let chosen = Tool::ALL
            .into_iter()
            .zip(TOOL_KEYS)
            .find(|(_, key)| intents.asks(*key));
        hands.tool = chosen.map_or(hands.tool, |(tool, _)| tool);
        if intents.asks(Action::NextPacket) {
            match hands.tool {
                Tool::Cross if hands.pollen.is_some() => hands.pollen = None,
                Tool::Sow => game.journal.next_packet(),
                _ => hands.tool = Tool::Sow,
            }
        }
    }
}

impl Turn {
    fn closing_if(is_closed: bool) -> Self {
        if is_closed { Self::Close } else { Self::Stay }
    }
}
