//! The programs that models are written for, and the scripts that go with them.

use crate::output::File;
use clap::ValueEnum;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

macro_rules! script {
    ($path:literal) => {
        include_str!(concat!("../../assets/engines/", $path))
    };
}

/// What stands for the model's path in a script.
const MODEL: &str = "{{model}}";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Engine {
    /// Any program that reads glTF
    #[default]
    Gltf,
    Three,
    Blender,
    Godot,
    Unity,
    Unreal,
}

impl Engine {
    pub fn all() -> &'static [Self] {
        Self::value_variants()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Gltf => "Any glTF",
            Self::Three => "three.js",
            Self::Blender => "Blender",
            Self::Godot => "Godot",
            Self::Unity => "Unity",
            Self::Unreal => "Unreal",
        }
    }

    /// Where copies of a plant's textures go, for the materials that are made by hand there.
    pub(super) fn texture_folder(self) -> Option<&'static str> {
        matches!(self, Self::Unity | Self::Unreal).then_some("Textures")
    }

    /// What goes into the folder of a square of land.
    pub(super) fn landscape_scripts(self) -> Vec<File> {
        if self != Self::Godot {
            return self.scripts("scene.glb", "scene");
        }
        // Godot would take a table for translations, and draws no instances from glTF.
        let kept = ["plants.csv", "rocks.csv", "scene.glb"]
            .map(|name| File::new(format!("{name}.import"), script!("godot/keep.import")));
        let mut scripts = self.scripts("ground.glb", "ground");
        scripts.extend(kept);
        scripts
    }

    /// What goes beside a `.glb` file, whose name without that ending is `stem`.
    pub(super) fn scripts(self, file_name: &str, stem: &str) -> Vec<File> {
        match self {
            Self::Gltf | Self::Unreal => Vec::new(),
            Self::Three => vec![
                File::new("wildseed.js", script!("three/wildseed.js")),
                File::new(
                    format!("{stem}.html"),
                    script!("three/page.html").replace(
                        MODEL,
                        &utf8_percent_encode(file_name, NON_ALPHANUMERIC).to_string(),
                    ),
                ),
            ],
            Self::Blender => vec![File::new("wildseed.py", script!("blender/wildseed.py"))],
            Self::Godot => {
                let quoted = serde_json::Value::from(file_name).to_string();
                vec![
                    File::new("wildseed/wildseed.gd", script!("godot/wildseed.gd")),
                    File::new("wildseed/wind.gdshader", script!("godot/wind.gdshader")),
                    File::new(
                        format!("{stem}.tscn"),
                        script!("godot/scene.tscn").replace(MODEL, &quoted),
                    ),
                ]
            }
            Self::Unity => vec![File::new(
                "Scripts/WildseedPlant.cs",
                script!("unity/WildseedPlant.cs"),
            )],
        }
    }
}
