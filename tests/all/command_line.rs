use crate::support::{Sandbox, assert_mentions};

#[test]
fn bad_usage_exits_with_2_and_bad_input_with_1() {
    let sandbox = Sandbox::new();
    let usage = [
        "--nope",
        "shot",
        "shot a.gif",
        "shot a.png --size 0x9",
        "shot a.png --hour 25",
        "--threads 0",
        "--frames 3",
        "--play plant list",
        "plant info hazel --age nan",
    ];
    for arguments in usage {
        assert_eq!(sandbox.run(arguments).code, 2, "{arguments}");
    }
    for (arguments, part) in [
        ("plant info oak", "did you mean `english-oak`"),
        ("plant info missing.toml", "cannot read missing.toml"),
        ("--benchmark walk", "flythrough"),
        ("--benchmark smoke --compare missing.json", "missing.json"),
    ] {
        let outcome = sandbox.run(arguments);
        assert_eq!((outcome.code, outcome.out.as_str()), (1, ""), "{arguments}");
        assert_mentions(&outcome.err, &[part]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_game_says_whether_it_lacks_a_display_or_an_adapter() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.run("");
    assert_eq!(outcome.code, 1);
    assert_mentions(&outcome.err, &["no display", "DISPLAY"]);
    let outcome = crate::support::Outcome::from(
        sandbox
            .command("shot a.png")
            .env("WGPU_BACKEND", "metal")
            .output()
            .unwrap(),
    );
    assert_eq!(outcome.code, 1);
    assert_mentions(
        &outcome.err,
        &["no graphics adapter", "mesa-vulkan-drivers"],
    );
}

#[test]
fn a_modder_copies_checks_and_measures_a_species() {
    let sandbox = Sandbox::new();
    sandbox.ok("plant new silver-birch species/mine.toml");
    assert_eq!(sandbox.run("plant new hazel species/mine.toml").code, 1);
    assert_mentions(&sandbox.ok("plant check species/mine.toml"), &["ok"]);
    let list = sandbox.json("plant list --json --threads 1");
    assert!(
        list.as_array()
            .unwrap()
            .contains(&serde_json::json!({"id": "mine", "name": "Silver birch", "form": "tree"}))
    );

    let info = |arguments: &str| sandbox.json(&format!("plant info --json {arguments}"));
    let birch = info("silver-birch");
    "age height_m width_m stems leaves generate_ms"
        .split(' ')
        .for_each(|field| assert!(birch[field].as_f64().unwrap() > 0.0, "{field}"));
    assert_eq!(birch["triangles"].as_array().unwrap().len(), 4);
    assert_eq!(info("species/mine.toml")["mesh_hash"], birch["mesh_hash"]);
    for flag in ["--seed fern", "--age 9", "--season winter", "--lod 2"] {
        assert_ne!(
            info(&format!("mine {flag}"))["mesh_hash"],
            birch["mesh_hash"],
            "{flag}"
        );
    }
    assert_eq!(info("mine --season winter")["leaves"], 0);

    sandbox.write("bad.toml", "height = 500");
    sandbox.write("huge.toml", "[limb]\ncount = 400\n[branch]\ncount = 400");
    let outcome = sandbox.run("plant check bad.toml huge.toml");
    assert_eq!(outcome.code, 1);
    assert_mentions(&outcome.out, &["bad.toml:1: height", "huge.toml: ok"]);
    assert_mentions(&outcome.err, &["thinned", "12000 stems"]);
    assert_eq!(
        sandbox.json("plant schema")["properties"]["leaf"]["properties"]["length"]["maximum"],
        8
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_kind_of_picture_has_something_in_it() {
    let sandbox = Sandbox::new();
    for (arguments, name, size) in [
        (
            "shot --place forest --size 320x180 --quality low",
            "forest.jpg",
            (320, 180),
        ),
        (
            "shot --screen editor --size 640x360 --quality low",
            "editor.png",
            (640, 360),
        ),
        (
            "plant shot saguaro --size 200x300",
            "new/saguaro.png",
            (200, 300),
        ),
        ("plant sheet --cell 64", "all.png", (576, 684)),
    ] {
        sandbox.ok(&format!("{arguments} {name}"));
        let picture = image::open(sandbox.0.path().join(name))
            .unwrap()
            .into_rgb8();
        assert_eq!(picture.dimensions(), size);
        let green = picture
            .pixels()
            .filter(|pixel| pixel[1] > pixel[0].saturating_add(6) && pixel[1] > pixel[2])
            .count();
        assert!(
            green > (size.0 * size.1 / 100) as usize,
            "{name} has {green} green pixels"
        );
    }
}
