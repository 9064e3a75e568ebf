//! The settings file, and the player's folder of species.

use crate::support::{Sandbox, assert_mentions};
use std::path::Path;
use wildseed::botany::species::Species;
use wildseed::quality::{GpuClass, Quality};
use wildseed::store::keys::{Action, Key, Keys};
use wildseed::store::library::Library;
use wildseed::store::settings::Settings;

#[test]
fn the_first_start_suits_the_adapter() {
    let sandbox = Sandbox::new();
    let data = sandbox.data();
    let first = |class| {
        let (settings, _) = Settings::for_adapter(class).load(&data);
        (settings.quality, settings.render_scale)
    };
    assert_eq!(first(GpuClass::Software), (Quality::Low, 0.5));
    assert_eq!(first(GpuClass::Discrete), (Quality::High, 1.0));
}

#[test]
fn settings_keep_their_comments_and_a_newer_file_is_left_alone() {
    let sandbox = Sandbox::new();
    let data = sandbox.data();
    let usual = Settings::for_adapter(GpuClass::Software);
    sandbox.write(
        "settings.toml",
        "\u{feff}format = 1\r\nquality = \"Ultra\" # why not\r\nrender_scale = 1\r\n",
    );
    let mut settings = usual.load(&data).0;
    assert_eq!(
        settings,
        Settings {
            quality: Quality::Ultra,
            render_scale: 1.0,
            ..usual
        }
    );
    settings.frame_cap = 30.0;
    settings.save(&data).unwrap();
    assert_eq!(usual.load(&data).0, settings);
    assert_mentions(&sandbox.read("settings.toml"), &["# why not"]);
    sandbox.write("settings.toml", "format = 2");
    assert!(usual.load(&data).1.is_some());
    assert!(usual.save(&data).is_err());
    assert_eq!(sandbox.read("settings.toml"), "format = 2");
}

#[test]
fn a_broken_setting_loses_only_itself() {
    let sandbox = Sandbox::new();
    let data = sandbox.data();
    let usual = Settings::for_adapter(GpuClass::Software);
    let mut wanted = Settings {
        frame_cap: 30.0,
        invert_y: true,
        ..usual
    };
    wanted.keys.bind(Action::Map, Key("K"));
    let cases: [(&[u8], &str, &str); 11] = [
        (b"quality = ultra", "[keys]", ":2: quality"),
        (b"quality = \"superb\"", "[keys]", "quality: expected"),
        (b"quality = \"high", "[keys]", ":2: quality"),
        (b"volume = 0,5", "[keys]", "decimal point"),
        (b"volume = [1,", "[keys]", ":2: volume"),
        (b"volume = 7", "[keys]", "from 0 to 1"),
        (b"volume = \xe9\0", "[keys]", ":2: volume"),
        (b"frame_cap = 90", "[keys]", ":2: frame_cap"),
        (b"volum = 1", "[keys]", "volum: expected one of"),
        (b"", "[keys", ":4:"),
        (b"", "[keys]\nsow = \"Esc\"", "sow: expected a key"),
    ];
    for (line, keys, cause) in cases {
        let rest = format!("\ninvert_y = true\n{keys}\nmap = \"K\"\n");
        sandbox.write(
            "settings.toml",
            [b"frame_cap = 30\n", line, rest.as_bytes()].concat(),
        );
        let (settings, problem) = usual.load(&data);
        assert_eq!(settings, wanted, "{cause}");
        assert_mentions(&format!("{:#}", problem.unwrap()), &[cause]);
        settings.save(&data).unwrap();
        assert_eq!(usual.load(&data).0, wanted, "{cause}");
    }
    sandbox.write("settings.toml", "quality = ultra");
    usual.save(&data).unwrap();
    assert_mentions(&sandbox.read("settings.toml"), &["# quality = ultra"]);
}

#[test]
fn keys_are_shown_as_the_players_layout_has_them() {
    let walking = "{forward}{left}{back}{right} {map} {undo} {press}";
    let shown_after = |typed: &[(&'static str, char)]| {
        let mut keys = Keys::default();
        for &(key, letter) in typed {
            keys.layout.learn(Key(key), letter);
        }
        keys.reset();
        keys.fill(walking)
    };
    let azerty = [("W", 'z'), ("A", 'q'), ("M", ','), ("1", '&')];
    assert_eq!(shown_after(&azerty), "ZQSD , W 1");
    assert_eq!(shown_after(&[("Z", 'y')]), "WASD M Y 1");
    assert_eq!(shown_after(&[("W", 'ц')]), "WASD M Z 1");
}

#[test]
fn saving_a_built_in_makes_a_copy_and_never_replaces_another_file() {
    let sandbox = Sandbox::new();
    let data = sandbox.data();
    sandbox.write("species/hazel-2.toml", "height = \"broken\"");
    let mut library = Library::open(&data);
    assert_eq!(library.problems.len(), 1);
    let source = library.resolve(Path::new("hazel")).unwrap();
    let mut species = Species::clone(&source.kind);
    species.about.height = 2.0;
    let copy = library.save(&data, &source, &species).unwrap();
    species.about.height = 3.0;
    library.save(&data, &copy, &species).unwrap();
    species.about.name = "../Con: é".to_owned();
    let renamed = library.save(&data, &source, &species).unwrap();
    assert_eq!(renamed.kind.id, "con-é");

    let again = Library::open(&data);
    let height = |id| again.resolve(Path::new(id)).unwrap().kind.about.height;
    assert_eq!(height("hazel"), source.kind.about.height);
    assert_eq!(height("hazel-3"), 3.0);
    assert_eq!(sandbox.read("species/hazel-2.toml"), "height = \"broken\"");
}
