//! Arbaro's XML. It holds Weber and Penn's parameters, and so do our stems: nearly all carries over.

use super::{Imported, MAX_PLANTS, fitting};
use crate::botany::field::{Choice, Colour};
use crate::botany::species::{Arrangement, Form, Habit, LeafKind, Phyllotaxis, Shape, Species, Stem};
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::HashMap;

/// Those that are not 0 when they are left out.
const DEFAULTS: [(&str, [f32; 4]); 23] = [
    ("levels", [3.0; 4]),
    ("scale", [10.0; 4]),
    ("basesize", [0.25; 4]),
    ("ratio", [0.05; 4]),
    ("ratiopower", [1.0; 4]),
    ("flare", [0.5; 4]),
    ("leafscale", [0.2; 4]),
    ("leafscalex", [0.5; 4]),
    ("leafbend", [0.3; 4]),
    ("leafstemlen", [0.5; 4]),
    ("leafquality", [1.0; 4]),
    ("prunewidth", [0.5; 4]),
    ("prunewidthpeak", [0.5; 4]),
    ("prunepowerlow", [0.5; 4]),
    ("prunepowerhigh", [0.5; 4]),
    ("#scale", [1.0; 4]),
    ("#length", [1.0, 0.5, 0.5, 0.5]),
    ("#taper", [1.0; 4]),
    ("#curveres", [3.0, 3.0, 1.0, 1.0]),
    ("#downangle", [0.0, 30.0, 30.0, 30.0]),
    ("#rotate", [0.0, 120.0, 120.0, 120.0]),
    ("#branches", [1.0, 10.0, 5.0, 5.0]),
    ("#branchdist", [0.0, 1.0, 1.0, 1.0]),
];
/// The numbers of Weber and Penn's model, without their levels.
const NAMES: &str = "shape levels scale scalev basesize ratio ratiopower flare lobes lobedepth leaves leafscale \
    leafscalex leafbend leafstemlen leafquality attractionup pruneratio prunewidth prunewidthpeak prunepowerlow \
    prunepowerhigh basesplits length lengthv taper curveres curve curveback curvev segsplits splitangle splitanglev \
    downangle downanglev rotate rotatev branches branchdist";
/// With more leaves than this, they are drawn many to a card.
const MOST_SINGLE_LEAVES: f32 = 9000.0;

const MAX_DEPTH: i32 = 80;

struct Params {
    numbers: HashMap<String, f32>,
    leaf_shape: String,
}

impl Params {
    /// `#` in a name stands for the level.
    fn at(&self, level: usize, name: &str) -> f32 {
        let usual = || DEFAULTS.iter().find(|(known, _)| *known == name).map_or(0.0, |(_, values)| values[level]);
        self.numbers.get(&name.replace('#', &level.to_string())).copied().unwrap_or_else(usual)
    }

    fn get(&self, name: &str) -> f32 {
        self.at(0, name)
    }
}

pub fn read(text: &str, name: &str) -> Result<Vec<Imported>> {
    // The parser calls itself for each level, and sets no limit of its own.
    let step = |tag: &str| match tag.split('>').next().unwrap_or_default() {
        tag if tag.starts_with('/') => -1,
        tag => i32::from(!tag.starts_with(['?', '!']) && !tag.ends_with('/')),
    };
    let depth = text
        .split('<')
        .skip(1)
        .try_fold(0, |depth, tag| Some((depth + step(tag)).max(0)).filter(|&depth| depth <= MAX_DEPTH));
    ensure!(depth.is_some(), "it is nested deeper than the limit of {MAX_DEPTH}");
    let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 200_000, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options).context("not valid XML")?;
    let found: Vec<_> = document.descendants().filter(|node| node.has_tag_name("species")).collect();
    ensure!(!found.is_empty(), "this XML has no <species>, so it is not from Arbaro");
    ensure!(found.len() <= MAX_PLANTS, "it holds more than {MAX_PLANTS} species");
    let read_one = |node: roxmltree::Node| {
        let mut params = Params { numbers: HashMap::new(), leaf_shape: String::new() };
        for param in node.children().filter(|child| child.has_tag_name("param")) {
            let [key, value] = ["name", "value"].map(|attribute| param.attribute(attribute).unwrap_or_default().trim());
            match key.to_lowercase() {
                key if key == "leafshape" => params.leaf_shape = value.to_lowercase(),
                // Some files carry notes, or settings of other programs.
                key if !NAMES.split(' ').any(|name| name == key.trim_start_matches(|c: char| c.is_ascii_digit())) => {}
                lower => {
                    let number = value.parse().ok().filter(|number: &f32| number.abs() < 1e9).ok_or_else(|| {
                        let (line, hint) = (
                            document.text_pos_at(param.range().start).row,
                            if value.contains(',') { "; write a decimal point, not a comma" } else { "" },
                        );
                        anyhow!("line {line}: {key}: expected a number, found \"{value:.40}\"{hint}")
                    })?;
                    params.numbers.insert(lower, number);
                }
            }
        }
        let name = node.attribute("name").filter(|name| !name.trim().is_empty()).unwrap_or(name);
        Ok(convert(&params, &name.replace('_', " ")))
    };
    found.into_iter().map(read_one).collect()
}

fn convert(params: &Params, name: &str) -> Imported {
    let (mut species, mut lost) = (Species::default(), Vec::new());
    let (levels, scale) = ((params.get("levels") as usize).max(1), params.get("scale").max(0.01));
    (species.about.name, species.about.height) = (name.to_owned(), scale);
    species.about.height_variation = (params.get("scalev").abs() / scale).min(0.8);
    lost.extend(
        (levels > 4).then(|| format!("the last {} of its {levels} levels; there are four at most", levels - 4)),
    );

    let crown = &mut species.crown;
    crown.shape.choose((params.get("shape") as usize).min(8));
    (crown.levels, crown.thinning, crown.hollow) = (levels.min(4) as u32, params.get("ratiopower").max(0.3), 0.2);
    (crown.prune, crown.envelope_width) = (params.get("pruneratio"), params.get("prunewidth"));
    (crown.envelope_low, crown.envelope_high) = (params.get("prunepowerlow"), params.get("prunepowerhigh"));
    // Arbaro measures the peak from the top.
    crown.envelope_peak = (1.0 - params.get("prunewidthpeak")).clamp(0.01, 0.99);

    let bole = &mut species.bole;
    (bole.thickness, bole.flare) = (params.get("ratio") * params.get("#scale"), params.get("flare").max(0.0));
    (bole.lobes, bole.lobe_depth, bole.buttress) = (params.get("lobes") as u32, params.get("lobedepth"), 0.0);
    (bole.base_splits, bole.clump) = (params.get("#basesplits") as u32, (params.get("#branches") as u32).max(1));
    (bole.lean, bole.clump_radius) =
        (params.get("#downangle").abs() + params.get("#downanglev").abs() * 0.8, params.get("#branchdist") / scale);

    for level in 0..levels.min(4) {
        let at = |name| params.at(level, name);
        species.stems[level] = Stem {
            length: at("#length"),
            // Arbaro draws this once for all the children of a stem, and we for each, which would widen the crown.
            length_variation: at("#lengthv").abs() * if level == 0 { 1.0 } else { 0.15 },
            taper: at("#taper"),
            segments: (at("#curveres") as u32).max(1),
            curve: at("#curve"),
            curve_back: at("#curveback"),
            curve_variation: at("#curvev"),
            gnarl: 0.0,
            splits: at("#segsplits"),
            split_angle: at("#splitangle"),
            split_angle_variation: at("#splitanglev").abs(),
            rise: if level > 1 { params.get("attractionup") } else { 0.0 },
            droop: 0.0,
        };
        let Some(branching) = level.checked_sub(1).map(|index| &mut species.branching[index]) else { continue };
        (branching.count, branching.start) =
            (at("#branches") as u32, if level == 1 { params.get("basesize") } else { 0.05 });
        (branching.angle, branching.angle_variation) = (at("#downangle"), at("#downanglev"));
        (branching.turn, branching.turn_variation, branching.scatter) =
            (at("#rotate"), at("#rotatev").abs(), at("#branchdist"));
        if branching.turn < 0.0 {
            // Stems alternate, each that far round from the upper side.
            (branching.arrangement, branching.turn) = (Arrangement::TwoRanked, -branching.turn - 90.0);
            if level == 1 {
                (branching.arrangement, branching.turn) = (Arrangement::Spiral, 137.5);
                lost.push("limbs in two ranks; they stand all round the trunk".to_owned());
            }
        } else if branching.scatter < 0.2 && branching.turn > 20.0 {
            (branching.arrangement, branching.whorl) =
                (Arrangement::Whorled, ((360.0 / branching.turn).round() as u32).max(2));
        }
    }
    if species.crown.shape == Shape::Conical && species.crown.prune == 0.0 {
        // Arbaro's cone comes to a point, where the paper's is blunt; and its crowns of that shape measure narrower than ours.
        let crown = &mut species.crown;
        (crown.shape, crown.envelope_peak, crown.envelope_low, crown.envelope_high) = (Shape::Envelope, 0.01, 0.0, 0.9);
        species.stems[1].length *= 0.78;
    }
    leaves(params, levels.min(3), &mut species, &mut lost);
    fitting::flesh_out(&mut species);
    lost.push("colours, bark, seasons and habitat, which Arbaro does not have; they are guessed".to_owned());
    Imported::converted(species, lost, "Arbaro")
}

/// `level` is the one whose angles the leaves take.
fn leaves(params: &Params, level: usize, species: &mut Species, lost: &mut Vec<String>) {
    let (count, length, last) =
        (params.get("leaves"), params.get("leafscale").abs().max(0.003), species.crown.levels as usize - 1);
    let (leaf, foliage) = (&mut species.leaf, &mut species.foliage);
    if count == 0.0 {
        leaf.kind = LeafKind::None;
        return;
    }
    (leaf.length, leaf.width, leaf.stalk) =
        (length, params.get("leafscalex"), (params.get("leafstemlen") * 0.4).max(0.0));
    (foliage.angle, foliage.angle_variation) =
        (params.at(level, "#downangle"), params.at(level, "#downanglev").abs().min(25.0));
    (foliage.count, foliage.spray, foliage.start, foliage.face_light) =
        (count.abs() as u32, 0.0, 0.08, params.get("leafbend"));
    foliage.arrangement = match (count < 0.0, params.at(level, "#rotate") < 0.0) {
        (true, _) => Phyllotaxis::Fan,
        (_, true) => Phyllotaxis::TwoRanked,
        _ => Phyllotaxis::Spiral,
    };
    match params.leaf_shape.as_str() {
        "palm" => {
            (species.about.form, foliage.habit, foliage.arch, foliage.dwindle) =
                (Form::Palm, Habit::Evergreen, 40.0, 0.4);
            (leaf.point, leaf.veins, leaf.stalk, foliage.angle) = (1.0, 0, 0.0, foliage.angle.max(50.0));
        }
        "sphere" => {
            (foliage.thickness, leaf.point, leaf.veins, leaf.stalk) = (0.9, 0.1, 0, 0.0);
            lost.push("ball-shaped leaves; they are thick and round instead".to_owned());
        }
        _ if length < 0.06 && leaf.width <= 0.25 => {
            (species.about.form, leaf.kind, leaf.leaflets, leaf.width) = (Form::Conifer, LeafKind::Needles, 5, 0.1);
            (leaf.length, leaf.colour) = (length * 2.2, Colour::hex(0x557a38));
        }
        _ => {}
    }
    let shoots: f32 = species.branching[..last].iter().map(|branching| branching.count as f32 * 0.75).product();
    if last >= 2 && count > 0.0 && shoots * count > MOST_SINGLE_LEAVES {
        let shoot_m: f32 =
            species.stems[..=last].iter().map(|stem| stem.length * 0.8).product::<f32>() * species.about.height;
        foliage.spray = (shoot_m * 0.5).clamp(leaf.length * 3.0, leaf.length * 14.0).min(4.0);
        (foliage.count, foliage.angle, foliage.arrangement) =
            ((4000.0 / shoots).clamp(2.0, 5.0) as u32, 30.0, Phyllotaxis::Spiral);
        let room = (foliage.spray / leaf.length).powi(2) / leaf.width.max(0.3) * 0.4;
        foliage.spray_leaves = (count * 1.5 / foliage.count as f32).max(room * 0.6).clamp(3.0, 400.0) as u32;
        foliage.spray_shoots = (foliage.spray_leaves / 8).min(6);
        // A spray reaches past its twig.
        species.stems[last].length *= 0.7;
    }
}
