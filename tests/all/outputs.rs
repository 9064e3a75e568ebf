//! Where what we write ends up.

#![cfg(target_os = "linux")]

use crate::support::{Sandbox, assert_mentions, png};
use std::os::unix::fs::{FileTypeExt, symlink};
use std::process::Command;
use wildseed::botany::species::Species;
use wildseed::quality::GpuClass;
use wildseed::store::library::Library;
use wildseed::store::settings::Settings;

#[test]
fn linked_files_stay_linked() {
    let sandbox = Sandbox::new();
    sandbox.write("elsewhere/soft.toml", "name = \"Soft\"");
    sandbox.write(
        "elsewhere/hard.toml",
        "name = \"A name that is longer than the next\"",
    );
    std::fs::create_dir(sandbox.path("species")).unwrap();
    symlink("../elsewhere/soft.toml", sandbox.path("species/soft.toml")).unwrap();
    std::fs::hard_link(
        sandbox.path("elsewhere/hard.toml"),
        sandbox.path("species/hard.toml"),
    )
    .unwrap();
    symlink("elsewhere/not-yet.toml", sandbox.path("settings.toml")).unwrap();

    let mut library = Library::open(&sandbox.data());
    for id in ["soft", "hard"] {
        let entry = library.get(id).unwrap().clone();
        let mut species = Species::clone(&entry.kind);
        species.about.name = "New".to_owned();
        library.save(&sandbox.data(), &entry, &species).unwrap();
        assert_eq!(
            sandbox.read(&format!("elsewhere/{id}.toml")),
            "name = \"New\"\nformat = 2\n"
        );
    }
    Settings::for_adapter(GpuClass::Software)
        .save(&sandbox.data())
        .unwrap();
    assert_mentions(&sandbox.read("elsewhere/not-yet.toml"), &["quality"]);
    assert!(sandbox.path("species/soft.toml").is_symlink());
    assert!(sandbox.path("settings.toml").is_symlink());
}

/// What a command writes to a named pipe, which must still be one afterwards.
fn through_a_pipe(arguments: &str, name: &str) -> Vec<u8> {
    let sandbox = Sandbox::new();
    let pipe = sandbox.path(name);
    let status = Command::new("mkfifo").arg(&pipe).status().unwrap();
    assert!(status.success());
    let reader = std::thread::spawn(move || std::fs::read(pipe).unwrap());
    sandbox.ok(&format!("{arguments} {name}"));
    assert!(sandbox.path(name).metadata().unwrap().file_type().is_fifo());
    reader.join().unwrap()
}

#[test]
fn a_model_goes_down_a_pipe() {
    assert!(through_a_pipe("plant export foxglove", "pipe.glb").starts_with(b"glTF"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_report_goes_down_a_pipe() {
    let report = through_a_pipe(
        "--benchmark smoke --headless --size 64x36 --frames 2 --report",
        "pipe",
    );
    let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
    assert_eq!(report["frames"], 2);
}

/// With no driver to be found, a command that got as far as its work would fail for that instead.
#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_work() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    std::fs::create_dir(sandbox.path("folder.png")).unwrap();
    for arguments in [
        "--benchmark --headless --report",
        "shot",
        "world map",
        "plant shot hazel",
        "plant sheet",
    ] {
        for path in ["file/out.png", "folder.png"] {
            let mut command = sandbox.command(&format!("{arguments} {path}"));
            let output = command
                .env("VK_DRIVER_FILES", "none")
                .env("VK_ICD_FILENAMES", "none")
                .output()
                .unwrap();
            assert_mentions(
                &String::from_utf8_lossy(&output.stderr),
                &[&format!("cannot write {path}")],
            );
        }
    }
}

#[test]
fn a_tilde_is_the_home_folder() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("plant export foxglove ~/plant.glb");
    command.env("HOME", sandbox.path("home"));
    assert!(command.status().unwrap().success());
    assert!(sandbox.path("home/plant.glb").exists());
    assert!(!sandbox.path("~").exists());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_jpeg_is_written_in_a_few_calls_and_verbose_shows_what_libraries_say() {
    let sandbox = Sandbox::new();
    // A shell is charged with the calls of the children that it has waited for.
    let script = "\"$0\" --data-dir . --verbose plant shot hazel --size 256x256 out.jpg; \
        grep syscw /proc/$$/io";
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_wildseed")])
        .current_dir(&sandbox.0)
        .output()
        .unwrap();
    let writes: u64 = String::from_utf8_lossy(&output.stdout)
        .trim()
        .strip_prefix("syscw: ")
        .unwrap()
        .parse()
        .unwrap();
    let file_bytes = sandbox.path("out.jpg").metadata().unwrap().len();
    assert!(writes < file_bytes / 10, "{writes}");
    assert_eq!(image::open(sandbox.path("out.jpg")).unwrap().width(), 256);
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["wgpu_"]);
    let quiet = sandbox.run("plant shot hazel --size 64x64 out.jpg");
    assert!(!quiet.err.contains("wgpu_"));
}

#[test]
fn pictures_of_one_name_each_get_a_file_of_their_own() {
    let sandbox = Sandbox::new();
    for (id, green) in [("ash", 100), ("elm", 200)] {
        sandbox.write(
            &format!("{id}/{id}.toml"),
            "name = \"Tree\"\n[leaf]\nimage = \"leaf.png\" # mine\n",
        );
        sandbox.write(&format!("{id}/leaf.png"), png([8; 2], [10, green, 30]));
        sandbox.ok(&format!("plant import {id}/{id}.toml species"));
    }
    sandbox.ok("plant new elm ash/copy.toml");
    let library = Library::open(&sandbox.data());
    let green_of = |plant: &str| {
        let kind = library.resolve(&sandbox.path(plant)).unwrap().kind;
        kind.pictures.leaf.as_ref().unwrap().decoded()[(0, 0)][1]
    };
    assert_eq!(green_of("species/ash.toml"), 100);
    assert_eq!(green_of("species/elm.toml"), 200);
    assert_eq!(green_of("ash/ash.toml"), 100);
    assert_eq!(green_of("ash/copy.toml"), 200);
    assert_mentions(
        &sandbox.read("species/elm.toml"),
        &["\"leaf-2.png\" # mine"],
    );
}
