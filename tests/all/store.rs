//! The settings file, and the player's folder of species.

use crate::support::{Sandbox, assert_mentions};
use std::path::Path;
use wildseed::botany::species::Species;
use wildseed::quality::{GpuClass, Quality};
use wildseed::store::library::Library;
use wildseed::store::settings::Settings;

#[test]
fn the_first_start_suits_the_adapter() {
    let sandbox = Sandbox::new();
    let data = sandbox.data();
    let first = |class| {
        let settings = Settings::for_adapter(class).load(&data).unwrap();
        (settings.quality, settings.render_scale)
    };
    assert_eq!(first(GpuClass::Software), (Quality::Low, 0.5));
    assert_eq!(first(GpuClass::Discrete), (Quality::High, 1.0));
}

#[test]
fn settings_keep_their_comments_and_a_broken_file_is_left_alone() {
    let sandbox = Sandbox::new();
    let data = sandbox.data();
    let usual = Settings::for_adapter(GpuClass::Software);
    sandbox.write(
        "settings.toml",
        "\u{feff}format = 1\r\nquality = \"Ultra\" # why not\r\nrender_scale = 1\r\n",
    );
    let mut settings = usual.load(&data).unwrap();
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
    assert_eq!(usual.load(&data).unwrap(), settings);
    assert_mentions(&sandbox.read("settings.toml"), &["# why not"]);
    for broken in ["quality = ", "format = 2"] {
        sandbox.write("settings.toml", broken);
        assert!(usual.load(&data).is_err());
        assert!(usual.save(&data).is_err());
        assert_eq!(sandbox.read("settings.toml"), broken);
    }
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
