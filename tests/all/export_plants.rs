//! `plant export`: models that hold up in an engine that knows nothing of us.

use crate::glb::Glb;
use crate::support::{Sandbox, assert_mentions};
use std::collections::HashSet;

fn exported(sandbox: &Sandbox, plant: &str, flags: &str) -> Glb {
    sandbox.ok(&format!("plant export {plant} out/tree.glb {flags}"));
    Glb::read(&sandbox.path("out/tree.glb"))
}

fn top_m(glb: &Glb, node: &str) -> f32 {
    glb.positions(node)
        .iter()
        .map(|at| at.y)
        .fold(0.0, f32::max)
}

#[test]
fn an_export_is_the_plant_that_was_asked_for_with_its_released_names() {
    let sandbox = Sandbox::new();
    let flags = "--age 20 --season autumn --lod 1";
    let info = sandbox.json(&format!("plant info silver-birch --json {flags}"));
    let glb = exported(&sandbox, "silver-birch", flags);
    assert_eq!(glb.names("nodes"), ["silver-birch"]);
    let height_m = info["height_m"].as_f64().unwrap() as f32;
    assert!((top_m(&glb, "silver-birch") / height_m - 1.0).abs() < 0.1);
    for primitive in glb.primitives("silver-birch") {
        let attributes = &primitive["attributes"];
        assert!(attributes["NORMAL"].is_number() && attributes["TEXCOORD_0"].is_number());
        let [wind, wood, leaf] =
            ["_WIND", "TEXCOORD_1", "TEXCOORD_2"].map(|name| glb.floats(&attributes[name]));
        assert_eq!([wood.len(), leaf.len()], [wind.len() / 2; 2]);
        assert!(wood.iter().any(|&weight| weight > 0.0));
    }
    let foliage = glb.named("materials", "foliage");
    assert_eq!(foliage["alphaMode"], "MASK");
    assert!(foliage["normalTexture"].is_object());
    assert!(foliage["pbrMetallicRoughness"]["metallicRoughnessTexture"].is_object());
    assert!(foliage["extensions"]["KHR_materials_diffuse_transmission"].is_object());

    // With one face to a leaf, it has the game's own triangles.
    let single = exported(&sandbox, "silver-birch", &format!("{flags} --for blender"));
    assert_eq!(info["triangles"][1], single.triangles("silver-birch_LOD0"));
    assert_eq!(single.named("materials", "foliage")["doubleSided"], true);

    let all = exported(&sandbox, "silver-birch", "--all-lods");
    assert_eq!(
        all.roots(),
        [
            "silver-birch_LOD0",
            "silver-birch_LOD1",
            "silver-birch_LOD2"
        ]
    );
}

#[test]
fn leaves_last_through_every_mip_level_that_an_engine_makes() {
    let sandbox = Sandbox::new();
    for id in [
        "european-larch",
        "scots-pine",
        "weeping-willow",
        "coconut-palm",
        "lavender",
    ] {
        let glb = exported(&sandbox, id, "--for three");
        for material in ["foliage", "billboard"].map(|name| glb.named("materials", name)) {
            let cutoff = material["alphaCutoff"].as_f64().unwrap() as f32;
            let picture = glb.colour_map(material);
            let mut alphas: Vec<f32> = picture
                .pixels()
                .map(|texel| f32::from(texel[3]) / 255.0)
                .collect();
            let covered = |alphas: &[f32]| {
                alphas.iter().filter(|&&alpha| alpha >= cutoff).count() as f32 / alphas.len() as f32
            };
            let near = covered(&alphas);
            while alphas.len() > 1 {
                let side = alphas.len().isqrt();
                let mean = |index: usize| {
                    let first = index / (side / 2) * 2 * side + index % (side / 2) * 2;
                    [0, 1, side, side + 1]
                        .iter()
                        .map(|step| alphas[first + step])
                        .sum::<f32>()
                        / 4.0
                };
                alphas = (0..alphas.len() / 4).map(mean).collect();
                let share = covered(&alphas) / near;
                assert!(
                    share > 0.75,
                    "{id}, {} at {side}: {share}",
                    material["name"]
                );
                assert!(side <= 32 || share < 2.0, "{id} clots at {side}: {share}");
            }
        }
    }
}

#[test]
fn no_side_of_a_leaf_or_a_flower_faces_the_ground() {
    let sandbox = Sandbox::new();
    for (id, name) in [
        ("lupine", "clusters"),
        ("english-oak", "foliage"),
        ("aloe", "foliage"),
    ] {
        let glb = exported(&sandbox, id, "");
        let is_of_it = |primitive: &&serde_json::Value| {
            glb.item("materials", &primitive["material"])["name"] == name
        };
        let primitive = glb.primitives(id).iter().find(is_of_it).unwrap();
        assert_eq!(glb.named("materials", name)["doubleSided"], false);
        let normals = glb.vectors(&primitive["attributes"]["NORMAL"]);
        assert!(normals.iter().all(|normal| normal.y > 0.0));
        let positions = glb.vectors(&primitive["attributes"]["POSITION"]);
        let (fronts, backs) = positions.split_at(positions.len() / 2);
        assert!(
            fronts
                .iter()
                .zip(backs)
                .all(|(front, back)| front != back && front.distance(*back) < 0.01)
        );
    }
}

#[test]
fn each_engine_gets_its_levels_its_collider_and_its_files() {
    let levels = [
        "hawthorn_LOD0",
        "hawthorn_LOD1",
        "hawthorn_LOD2",
        "hawthorn_LOD3",
    ];
    for (engine, roots, collider, files) in [
        (
            "three",
            &levels[..1],
            "hawthorn_collider",
            &["wildseed.js", "tree.html"][..],
        ),
        (
            "blender",
            &levels[..1],
            "hawthorn_collider",
            &["wildseed.py"],
        ),
        (
            "godot",
            &["hawthorn"],
            "hawthorn_trunk-convcolonly",
            &["tree.tscn", "wildseed/wind.gdshader"],
        ),
        (
            "unity",
            &["hawthorn"],
            "hawthorn_collider",
            &["Scripts/WildseedPlant.cs", "Textures/tree_bark_normal.png"],
        ),
        (
            "unreal",
            &["SM_hawthorn", "UCX_SM_hawthorn_00"],
            "UCX_SM_hawthorn_00",
            &["LODs/SM_tree_1_LOD3.glb", "Textures/T_tree_foliage_BC.png"],
        ),
    ] {
        let sandbox = Sandbox::new();
        let glb = exported(&sandbox, "hawthorn", &format!("--for {engine}"));
        assert_eq!(glb.roots(), roots);
        for file in files {
            assert!(sandbox.path("out").join(file).is_file(), "{file}");
        }
        let reach_m = glb
            .positions(collider)
            .iter()
            .map(|at| at.with_y(0.0).length())
            .fold(0.0, f32::max);
        assert!(
            (0.05..1.0).contains(&reach_m) && top_m(&glb, collider) > 1.0,
            "{reach_m}"
        );
        if engine != "unreal" {
            let triangles = levels.map(|level| glb.triangles(level));
            assert!(triangles.is_sorted_by(|finer, coarser| finer > coarser) && triangles[3] <= 16);
            assert!((top_m(&glb, levels[3]) / top_m(&glb, levels[0]) - 1.0).abs() < 0.1);
        }
    }
}

#[test]
fn variants_differ_and_share_textures_of_the_size_that_was_asked_for() {
    let sandbox = Sandbox::new();
    let one = exported(&sandbox, "scots-pine", "--texture-size 128");
    let three = exported(&sandbox, "scots-pine", "--texture-size 128 --variants 3");
    assert_eq!(
        three.roots(),
        ["scots-pine_1", "scots-pine_2", "scots-pine_3"]
    );
    assert_eq!(three.positions("scots-pine_1"), one.positions("scots-pine"));
    let counts: HashSet<_> = three
        .roots()
        .iter()
        .map(|root| three.triangles(root))
        .collect();
    assert_eq!(counts.len(), 3);
    let images = three.names("images");
    assert_eq!(
        images.len(),
        HashSet::<&str>::from_iter(images.clone()).len()
    );
    for (glb, side) in [
        (three, 128),
        (exported(&sandbox, "foxglove", "--texture-size 1024"), 1024),
    ] {
        let sides = glb
            .all("images")
            .iter()
            .map(|image| glb.picture(image).width());
        assert_eq!(sides.max(), Some(side));
    }
}

#[test]
fn no_level_passes_the_triangle_budget_and_little_of_it_is_wasted() {
    let sandbox = Sandbox::new();
    for budget in [16, 6000, 15_000, 30_000] {
        let glb = exported(
            &sandbox,
            "english-oak",
            &format!("--for three --triangles {budget}"),
        );
        let levels = glb
            .names("nodes")
            .into_iter()
            .filter(|name| name.contains("_LOD"));
        let most = levels.map(|level| glb.triangles(level)).max().unwrap();
        assert!((budget / 3..=budget).contains(&most), "{most} of {budget}");
    }
}

#[test]
fn a_name_stays_text_an_edited_script_stays_and_a_bad_flag_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("out/wildseed.js", "mine");
    sandbox.ok("plant export foxglove out/a#b'葦.glb --for three");
    assert_eq!(sandbox.read("out/wildseed.js"), "mine");
    assert_mentions(
        &sandbox.read("out/a#b'葦.html"),
        &["\"./a%23b%27%E8%91%A6%2Eglb\""],
    );
    for (flags, cause) in [
        ("--for cryengine", "godot"),
        ("--variants 17", "16"),
        ("--texture-size 300", "256, 512"),
        ("--triangles 15", "16"),
        ("--nearest --variants 2", "seed"),
    ] {
        let outcome = sandbox.run(&format!("plant export foxglove bad.glb {flags}"));
        assert_ne!(outcome.code, 0);
        assert_mentions(&outcome.err, &[cause]);
        assert!(!sandbox.path("bad.glb").exists());
    }
}
