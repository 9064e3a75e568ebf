//! What the keys, the mouse and the wheel do to the camera and to what the player holds.

use crate::game::flight::Controls;
use crate::game::journal::{Hands, Journal};
use crate::game::tools::Tool;
use crate::game::walking::{CREEP_M_S, RUN_M_S, WALK_M_S};
use crate::intents::Intents;
use crate::scene::Camera;
use crate::store::keys::Action;
use crate::store::settings::Settings;
use crate::ui::{keyboard, sheet};
use glam::DVec2;

const RADIANS_PER_MOUSE_COUNT: f64 = 0.0022;
/// Yaw and pitch.
const KEY_TURN_RADIANS_PER_S: DVec2 = DVec2::new(1.5, 0.8);
/// A narrower view turns more slowly, in proportion.
const FULL_TURN_VIEW_DEG: f64 = 60.0;

const SLOWEST_FLIGHT_M_PER_S: f32 = 1.5;
const FASTEST_FLIGHT_M_PER_S: f32 = 600.0;
const FLIGHT_BOOST: f64 = 8.0;
/// How far the wheel scrolls to multiply the speed of flight by e.
const FLIGHT_WHEEL_POINTS: f32 = 200.0;
/// The natural logarithm of what a press of + multiplies it by.
const FLIGHT_KEY_STEP: f32 = 0.4;

/// The key that takes up a tool.
pub fn action_for(tool: Tool) -> Action {
    match tool {
        Tool::Press => Action::Press,
        Tool::Gather => Action::Gather,
        Tool::Sow => Action::Sow,
        Tool::Cross => Action::Cross,
        Tool::Fell => Action::Fell,
        Tool::Cutting => Action::Cutting,
        Tool::Fence => Action::Fence,
    }
}

/// Turns the camera as the mouse and the keys ask.
pub fn look(camera: &mut Camera, settings: &Settings, mouse: DVec2, keys: DVec2, dt: f64) {
    let signs = DVec2::new(1.0, if settings.invert_y { 1.0 } else { -1.0 });
    let by_mouse = mouse * RADIANS_PER_MOUSE_COUNT * settings.sensitivity * signs;
    let by_keys = keys * KEY_TURN_RADIANS_PER_S * dt;
    let view_deg = f64::from(camera.field_of_view).to_degrees();
    let turn = (by_mouse + by_keys) * (view_deg / FULL_TURN_VIEW_DEG).min(1.0);
    camera.turn(turn.x, turn.y);
}

/// Which way the player walks or flies, and how fast.
pub fn movement(hands: &Hands, intents: &Intents) -> Controls {
    let speed = match (hands.is_flying, intents.boost) {
        (true, true) => f64::from(hands.flight_speed) * FLIGHT_BOOST,
        (true, false) => f64::from(hands.flight_speed),
        (false, true) => RUN_M_S,
        (false, false) if intents.thrust.y < 0.0 => CREEP_M_S,
        (false, false) => WALK_M_S,
    };
    Controls {
        thrust: intents.thrust,
        speed,
        years_a_second: 0.0,
    }
}

/// Changes the player's [`Hands`]. The wheel sets the speed in flight, and the tool on foot.
#[derive(Default)]
pub struct HandControls {
    /// What the wheel has scrolled toward the next tool.
    pending_points: f32,
}

impl HandControls {
    pub fn update(&mut self, ui: &egui::Ui, journal: &mut Journal, intents: &Intents) {
        let hands = &mut journal.hands;
        let wheel = sheet::wheel(ui);
        hands.is_flying ^= intents.asks(Action::Fly);
        if hands.is_flying {
            let change =
                wheel / FLIGHT_WHEEL_POINTS + ui.input(keyboard::plus_or_minus) * FLIGHT_KEY_STEP;
            hands.flight_speed = (hands.flight_speed * change.exp())
                .clamp(SLOWEST_FLIGHT_M_PER_S, FASTEST_FLIGHT_M_PER_S);
        } else {
            let slot = hands.tool as i32 + self.take_notches(ui, wheel);
            hands.tool = Tool::ALL[slot.rem_euclid(Tool::ALL.len() as i32) as usize];
        }
        let is_asked_for = |tool: &Tool| intents.asks(action_for(*tool));
        if let Some(tool) = Tool::ALL.into_iter().find(is_asked_for) {
            hands.tool = tool;
        }
        if intents.asks(Action::Pattern) && hands.tool == Tool::Fence {
            hands.ring = hands.ring.next();
        } else if intents.asks(Action::Pattern) {
            hands.tool = Tool::Sow;
            journal.next_pattern();
        }
        let hands = &mut journal.hands;
        if intents.asks(Action::NextPacket) {
            match hands.tool {
                Tool::Cross if hands.pollen.is_some() => hands.pollen = None,
                Tool::Sow => journal.next_packet(),
                _ => hands.tool = Tool::Sow,
            }
        }
    }

    /// egui spreads a notch of the wheel over several frames, so what is left over is kept.
    fn take_notches(&mut self, ui: &egui::Ui, wheel: f32) -> i32 {
        let notch_points = ui.options(|options| options.input_options.line_scroll_speed);
        let notches = ((self.pending_points - wheel) / notch_points).round();
        self.pending_points -= wheel + notches * notch_points;
        notches as i32
    }
}
