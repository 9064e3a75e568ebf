//! Plays through the interface, knowing of the world only what can be seen in it.

use crate::player::{Player, snapshot_at, write_save};
use crate::support::{BUILT_IN, Sandbox, assert_mentions};
use egui::Role;
use egui_kittest::kittest::by;
use glam::{DVec2, DVec3};
use std::f64::consts::{PI, TAU};
use wildseed::game::commissions;
use wildseed::game::places::Place;
use wildseed::game::snapshot::Snapshot;
use wildseed::land::Seed;
use wildseed::screens::start_menu::StartMenu;
use winit::event::MouseButton;
use winit::keyboard::KeyCode::*;

/// How far the view turns for each count of the mouse, at the usual sensitivity.
const RADIANS_PER_COUNT: f64 = 0.0022;

impl Player {
    pub fn at_the_menu(sandbox: &Sandbox) -> Self {
        let mut player = Self::start(sandbox, |services| {
            StartMenu::new(services, &Seed::default())
        });
        player.find_label("New World");
        player
    }

    /// By keys alone, with the seed that is offered.
    fn begin_a_new_world(&mut self) {
        self.tap(Enter);
        self.find_label("Begin");
        self.wait(2);
        self.tap(Enter);
    }

    /// Moves the mouse until the cursor is on a point.
    fn look_at(&mut self, point: DVec3) {
        let camera = self.game().camera;
        let way = point - camera.at;
        let right = (way.z.atan2(way.x) - camera.yaw + PI).rem_euclid(TAU) - PI;
        let down = camera.pitch - way.normalize().y.asin();
        let counts = DVec2::new(right, down) / RADIANS_PER_COUNT;
        self.input.mouse_moved(counts);
        self.wait(2);
    }

    /// Turns about, looking at the ground a few metres off, until the screen says `words`, and
    /// clicks.
    #[track_caller]
    fn click_when_it_says(&mut self, words: &str) {
        for turn in 0..200 {
            let camera = self.game().camera;
            let distance_m = 3.0 + f64::from(turn % 4);
            let way = DVec2::from_angle(camera.yaw + 0.4) * distance_m;
            self.look_at(camera.at + DVec3::new(way.x, -1.5, way.y));
            if self.sees(words) {
                self.input.click(MouseButton::Left);
                self.settle();
                return;
            }
        }
        panic!(
            "the screen never said `{words}`, and says {:?}",
            self.texts()
        );
    }

    fn sees_text_beginning(&self, words: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.starts_with(words))
    }

    /// Returns the game as it was left.
    fn quit(mut self) -> Snapshot {
        let snapshot = self.game().snapshot();
        self.input.close();
        assert!(!self.frame(Vec::new()));
        snapshot
    }
}

fn press_a_first_page(player: &mut Player) {
    player.find_label("A first page");
    player.click_when_it_says("press it. It is new to you");
    player.hold(KeyW, 30);
    player.hold(KeyS, 35);
    player.tap(KeyH);
    player.find("A broadleaved tree");
    player.find(&format!("1 of {} pressed", BUILT_IN.entries.len()));
    player.tap(KeyH);
}

fn watch_an_animal(player: &mut Player) {
    player.find_label("Company");
    player.until(|player| player.game().first_animal().is_some());
    let began_s = player.game().calendar().seconds;
    while let Some(at) = player.game().first_animal() {
        player.look_at(at);
        if player.game().watching.kind.is_none() {
            let from = player.game().camera.at;
            player.hold(KeyW, 2);
            if player.game().camera.at.distance(from) < 0.2 {
                player.hold(KeyD, 4);
            }
        }
        let game = player.game();
        assert!(
            game.calendar().seconds - began_s < 120.0,
            "it is at {}",
            at - game.camera.at
        );
    }
    player.find("new in your field guide");
}

fn answer_a_village(player: &mut Player) {
    player.find_label("Good neighbours");
    let (_, request) = player.game().open_requests().next().unwrap();
    let request = request.clone();
    let wilds = player.game().world().wilds().clone();
    let flower = &wilds.species[wilds.find(&request.examples[0]).unwrap()];
    player.find(&format!("Or: {}, for ", request.title));
    player.tap(KeyJ);
    player.find("We should like a bed of");
    player.find(&flower.about.name);
    player.click("Go There");
    player.until_screen("Playing");
    player.find("Nothing of yours grows between the pegs yet.");
    player.tap(KeyB);
    player.click(&flower.about.name);
    // Some to spare, since not all come up.
    for _ in 0..9 {
        player.click_when_it_says("It suits them here");
    }
    player.find("has yet to flower");
    player.tap(KeyR);
    player.tap(Digit3);
    player.find("A year has passed");
    player.tap(Enter);
    player.find("They also give you a seed fiddle");

    player.tap(KeyJ);
    player.click("Villages");
    player.click("Visit");
    player.find("read the notice board");
    player.input.click(MouseButton::Left);
    player.find(&format!("{}: met in year 11.", request.title));
    player.tap(Escape);
}

fn gather_and_sow(player: &mut Player) {
    player.find("Seed in the ground");
    player.tap(Digit2);
    player.click_when_it_says("gather its seed");
    player.tap(KeyB);
    player.click("Silver birch");
    for _ in 0..6 {
        player.click_when_it_says("It suits them here");
    }
    player.find("Silver birch × 6");
}

fn fell_the_nearest_tree(player: &mut Player) {
    player.find("Light and time");
    player.tap(Digit5);
    let game = player.game();
    let foot = game
        .nearby
        .plants()
        .filter(|standing| standing.plant.height_m > 8.0)
        .map(|tree| tree.foot)
        .min_by_key(|foot| foot.distance(game.camera.at) as u32)
        .unwrap();
    while !player.sees("Click or E: fell it") {
        player.look_at(foot + DVec3::Y);
        player.hold(KeyW, 2);
    }
    player.tap(KeyE);
}

fn rest_ten_years(player: &mut Player) {
    player.tap(KeyR);
    player.tap(Digit4);
    player.find("10 years have passed");
    let tells_of_the_birches = player.sees_text_beginning("Silver birch ");
    assert!(tells_of_the_birches, "{:?}", player.texts());
    player.tap(Enter);
}

fn fly_and_travel(player: &mut Player) {
    player.find("The lie of the land");
    player.tap(KeyF);
    player.hold(Space, 30);
    player.tap(KeyM);
    player.hold(KeyS, 2);
    player.click("Pin");
    player.click("Travel Here");
    player.until_screen("Playing");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_first_six_commissions_are_played_and_outlast_a_restart() {
    let sandbox = Sandbox::new();
    let mut player = Player::at_the_menu(&sandbox);
    player.begin_a_new_world();
    press_a_first_page(&mut player);
    watch_an_animal(&mut player);
    gather_and_sow(&mut player);
    let sown_at = player.game().camera.at;
    fell_the_nearest_tree(&mut player);
    let before_resting = player.game().snapshot();
    rest_ten_years(&mut player);
    answer_a_village(&mut player);
    fly_and_travel(&mut player);
    player.tap(Escape);

    let left = player.quit();
    let done = &left.journal.done;
    let expected = ["first-page", "rest", "sow", "travel", "village", "watch"];
    assert!(done.keys().eq(expected), "{done:?}");
    let lessons = &commissions::ALL[..6];
    assert!(lessons.iter().all(|lesson| done.contains_key(lesson.id)));
    assert!(left.world.calendar().seconds < 600.0);
    assert!(left.camera.at.distance(sown_at) > 1000.0);
    assert_eq!(left.journal.lineages.len(), 2);
    assert_eq!(left.journal.pins.len(), 1);
    assert_eq!(left.world.calendar().year(), 11);

    let mut player = Player::at_the_menu(&sandbox);
    player.tap(Enter);
    // Settling would take more frames, and move the clock.
    while player.app.screen().name() != "Playing" {
        player.frame(Vec::new());
    }
    let found = player.game().snapshot();
    assert_eq!(found.state_hash(), left.state_hash());
    assert_eq!(found.journal, left.journal);

    // The restore point has outlasted it too.
    player.tap(Escape);
    player.click("Go Back to Year 0");
    player.click("Go Back");
    player.until_screen("Playing");
    let restored = player.game().snapshot();
    assert_eq!(restored.world.calendar().year(), 0);
    assert_eq!(restored.journal.satchel, before_resting.journal.satchel);
    assert_eq!(
        restored.world.tended().plant_count(),
        before_resting.world.tended().plant_count()
    );
}

fn swap_the_keys_for_forward_and_back(sandbox: &Sandbox) {
    let mut player = Player::at_the_menu(sandbox);
    player.click("Settings");
    player.click("Keys");
    player.click("W");
    player.tap(KeyS);
    player.tap(Escape);
    assert_mentions(
        &sandbox.read("settings.toml"),
        &["forward = \"S\"", "back = \"W\""],
    );
}

/// What is too tall scrolls, but nothing may be too wide.
fn assert_every_sheet_fits(player: &mut Player, width: f32) {
    for (key, sheet) in [
        (F1, "Help"),
        (KeyB, "Satchel"),
        (KeyT, "Potting bench"),
        (KeyL, "Lens"),
        (KeyJ, "Errands"),
        (KeyR, "Rest"),
        (KeyM, "Map"),
        (KeyP, "Photo"),
        (Escape, "Paused"),
    ] {
        player.tap(key);
        assert_eq!(player.app.screen().name(), sheet);
        for (text, rect) in player.texts() {
            let fits = rect.left() >= 0.0 && rect.right() <= width;
            assert!(fits, "{sheet}: `{text}` is at {rect:?}");
        }
        player.tap(Escape);
        assert_eq!(player.app.screen().name(), "Playing");
    }
}

/// The camera floats free of the player, and the picture is as large as the window.
fn take_a_photograph(player: &mut Player, sandbox: &Sandbox) {
    player.window_size = egui::vec2(320.0, 200.0);
    player.tap(KeyP);
    let before = player.game().snapshot();
    player.hold(Space, 10);
    assert!(player.game().camera.at.y > before.camera.at.y + 2.0);
    assert_eq!(player.game().snapshot().state_hash(), before.state_hash());
    player.tap(KeyE);
    player.until(|player| player.sees_text_beginning("Saved as"));
    let mut photos = sandbox.path("photos").read_dir().unwrap();
    let photo = photos.next().unwrap().unwrap();
    assert_eq!(image::image_dimensions(photo.path()).unwrap(), (320, 200));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_photograph_can_be_staged_and_be_larger_than_the_window() {
    let sandbox = Sandbox::new();
    write_save(&sandbox, "Meadow", &snapshot_at(Place::Meadow));
    let mut player = Player::at_the_menu(&sandbox);
    player.tap(Enter);
    player.until_screen("Playing");
    player.window_size = egui::vec2(480.0, 320.0);
    player.tap(KeyP);
    let before = player.game().snapshot().state_hash();
    for dial in ["Season", "Exposure", "Aperture"] {
        let slider = player.find_widget(by().role(Role::Slider).label(dial));
        player.drag(&[slider.left_center() + egui::vec2(4.0, 0.0)]);
    }
    for (list, choice) in [("Weather", "Snow"), ("Size", "960 × 640")] {
        player.click_widget(by().role(Role::ComboBox).label(list));
        player.click(choice);
    }
    let (shown, optics) = (player.game().calendar(), player.game().camera.optics);
    assert!(
        shown.month() < 2.0 && shown.weather.snow == 1.0,
        "{shown:?}"
    );
    assert!(
        optics.exposure_stops < -2.0 && optics.f_number.unwrap() < 1.0,
        "{optics:?}"
    );
    player.click("Save Photo");
    player.until(|player| player.sees_text_beginning("Saved as"));
    assert!(!player.game().scene().has_motion(), "animals hold still");
    let photo = sandbox.path("photos").read_dir().unwrap().next().unwrap();
    assert_eq!(
        image::image_dimensions(photo.unwrap().path()).unwrap(),
        (960, 640)
    );

    assert_eq!(player.game().snapshot().state_hash(), before);
    player.click("Leave");
    assert_eq!(player.game().camera.optics, Default::default());
    assert_eq!(player.game().calendar(), *player.game().world().calendar());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn settings_apply_at_once_and_every_sheet_fits_the_largest_interface() {
    let sandbox = Sandbox::new();
    let mut snapshot = snapshot_at(Place::Meadow);
    snapshot.journal.is_creative = true;
    write_save(&sandbox, "Here", &snapshot);
    swap_the_keys_for_forward_and_back(&sandbox);
    let settings = sandbox
        .read("settings.toml")
        .replace("invert_y = false", "invert_y = true")
        .replace("interface_scale = 1.0", "interface_scale = 2")
        .replace("view = 60", "view = 90");
    sandbox.write("settings.toml", settings);

    let mut player = Player::at_the_menu(&sandbox);
    player.tap(Enter);
    player.until_screen("Playing");
    let start = player.game().camera;
    player.input.mouse_moved(DVec2::Y * 100.0);
    player.hold(KeyS, 10);
    let end = player.game().camera;
    assert!((end.ground() - start.ground()).dot(start.heading()) > 2.0);
    assert!(end.pitch > start.pitch + 0.2);
    assert_eq!(end.field_of_view, 90f32.to_radians());
    assert_eq!(player.app.context.zoom_factor(), 2.0);

    assert_every_sheet_fits(&mut player, 640.0);

    player.tap(KeyB);
    player.click("Search");
    player.type_text("agave");
    player.click("Agave");
    player.find("Agave  ·  one at a time (G)  ·  Q next packet");
    take_a_photograph(&mut player, &sandbox);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_century_is_watched_on_the_map_and_its_report_leads_to_the_plants() {
    let sandbox = Sandbox::new();
    let at = Place::Forest.camera(&crate::support::FULL).ground().round();
    let work = format!(
        "--clear {0},{1},60 --sow silver-birch@{0},{1},200",
        at.x, at.y
    );
    sandbox.ok(&format!("world grow --save w {work} --years 0"));
    let mut player = Player::at_the_menu(&sandbox);
    player.tap(Enter);
    player.until_screen("Playing");
    player.tap(KeyR);
    player.click("The map");
    player.tap(Digit5);
    player.find_label("Wake");
    player.find("100 years have passed");
    player.find("Your Silver birch went wild by River Otter.");

    player.tap(Escape);
    player.tap(KeyM);
    player.click("Play");
    player.until(|player| player.sees_text_beginning("Year 20,"));
    player.click("Chronicle");
    player.click("Only my plants");
    player.find("Your Silver birch went wild by River Otter.");
    player.tap(Tab);
    player.tap(Enter);
    player.until_screen("Playing");
    let world = player.game().world();
    let around = world
        .tended()
        .census(world.wilds(), player.game().camera.ground(), 15.0);
    assert!(around.iter().any(|plant| plant.lineage == Some(0)));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_rest_is_filmed_from_the_tripod_and_the_player_wakes_where_they_were() {
    let sandbox = Sandbox::new();
    write_save(&sandbox, "Meadow", &snapshot_at(Place::Meadow));
    let mut player = Player::at_the_menu(&sandbox);
    player.tap(Enter);
    player.until_screen("Playing");
    let stood = player.game().camera.at;
    player.tap(KeyP);
    player.hold(Space, 10);
    player.click("Plant Tripod");
    player.click("Leave");
    player.tap(KeyR);
    player.tap(Digit4);
    let canvas = player.app.services.renderer.canvas([64, 36]);
    for _ in 0..2000 {
        if player.game().calendar().years < 0.7 {
            player.wait(1);
            player.app.render(&canvas);
        }
    }
    let tripod = player.game().journal.tripod.unwrap();
    assert!(player.game().camera.at == tripod.at && tripod.at.y > stood.y + 0.5);
    player.tap(Escape);
    player.until(|player| player.sees_text_beginning("The film is saved as"));
    player.until(|player| player.game().rest.is_none());
    assert!(player.game().camera.at.distance(stood) < 1.0);

    let film = std::fs::read_dir(sandbox.path("films"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let file = std::io::BufReader::new(std::fs::File::open(film.path()).unwrap());
    let gif = image::codecs::gif::GifDecoder::new(file).unwrap();
    assert!(image::AnimationDecoder::into_frames(gif).count() >= 3);
}
