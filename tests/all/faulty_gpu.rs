//! The GPU and the surface are lost under the running game, by way of `tests/faulty_driver.rs`.

#![cfg(target_os = "linux")]

use crate::desktop::{Desktop, IN_THE_WORLD, start_xvfb, with_a_small_world};
use crate::support::{Outcome, Sandbox, assert_mentions};
use serde_json::json;
use std::path::Path;
use wildseed::store::saves::Save;

const DRIVER: (&str, &str) = ("VK_ICD_FILENAMES", "./driver.json");
const RECOVERED: &str = "The GPU was lost for a moment, and is back";

fn install_driver(sandbox: &Sandbox) {
    let game = Path::new(env!("CARGO_BIN_EXE_wildseed"));
    let library = game.with_file_name("examples/libfaulty_driver.so");
    assert!(
        library.exists(),
        "`cargo test` builds it, unless `--test` is given"
    );
    let manifest = json!({
        "file_format_version": "1.0.0",
        "ICD": { "library_path": library, "api_version": "1.3.0" },
    });
    sandbox.write(DRIVER.1, manifest.to_string());
}

#[test]
#[ignore = "needs Xvfb, xdotool and lavapipe"]
fn play_goes_on_after_a_lost_surface_and_a_device_lost_in_a_thumbnail_or_a_photo() {
    let sandbox = with_a_small_world();
    install_driver(&sandbox);
    sandbox.write("lose-device-in-a-copy", "");
    let mut desktop = Desktop::on(start_xvfb(), &sandbox, IN_THE_WORLD, &[DRIVER]);
    desktop.wait_for("screen: Playing");
    // The first save takes its picture.
    desktop.wait_for(RECOVERED);
    desktop.focus();
    sandbox.write("lose-surface", "");
    desktop.wait_for("the window's surface was lost");

    desktop.press("p", "screen: Photo");
    sandbox.write("lose-device-in-a-copy", "");
    let complaint = desktop.press("e", "the photo was not saved");
    assert_mentions(&complaint, &["the GPU was lost"]);
    // The next is begun again.
    desktop.xdotool("key e sleep 1");
    sandbox.write("lose-device", "");
    desktop.wait_for(RECOVERED);
    let photo = image::open(desktop.wait_for("photo saved: ")).unwrap();
    let is_green = |pixel: &&image::Rgb<u8>| pixel[1] > pixel[2].saturating_add(20);
    assert!(photo.to_rgb8().pixels().filter(is_green).count() > 640 * 360 / 10);

    desktop.signal("TERM");
    assert_eq!(desktop.exit_code(), Some(0));
    let save = Save::named(&sandbox.data(), "Here").unwrap();
    assert!(!save.label.thumbnail.is_empty());
    assert!(!sandbox.path("crash.log").exists());
}

#[test]
#[ignore = "needs lavapipe"]
fn a_command_whose_gpu_is_lost_gives_an_error() {
    let sandbox = Sandbox::new();
    install_driver(&sandbox);
    sandbox.write("lose-device-in-a-copy", "");
    let mut command = sandbox.command("plant shot common-poppy poppy.png --size 32x32");
    let outcome = Outcome::from(command.envs([DRIVER]).output().unwrap());
    assert_eq!(outcome.code, 1);
    assert_mentions(&outcome.err, &["error: the GPU was lost"]);
    assert!(!sandbox.path("crash.log").exists());
}
