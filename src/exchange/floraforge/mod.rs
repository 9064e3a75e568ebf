//! FloraForge's species, alone or as the entries of its herbarium. Each is first grown by
//! FloraForge's own rules to learn its size, and our plant is then fitted to that.

mod branched;
mod growth;
mod outline;
mod placement;
mod plan;
mod shapes;

use super::imported::Imported;
use super::json::Json;
use super::{fitting, guesses};
use crate::curve::byte;
use crate::fields::Colour;
use anyhow::{Result, ensure};
use plan::{Kind, Leaves, Outline, Plan, Profile};

/// The variation that is kept even where the usual plant already overtops the file's range.
const LEAST_VARIATION: f32 = 0.05;
/// How many orders of stem a species can have past its trunk.
const MOST_BRANCH_ORDERS: u32 = 3;
const USUAL_LEAF_COLOUR: Hsl = Hsl {
    hue_degrees: 110.0,
    saturation: 0.45,
    lightness: 0.3,
};
const USUAL_BARK_COLOUR: Hsl = Hsl {
    hue_degrees: 28.0,
    saturation: 0.3,
    lightness: 0.3,
};

pub fn read(top: &serde_json::Value, file_name: &str) -> Result<Imported> {
    let entry = Json::new(top);
    // An entry of a herbarium has the species inside it, beside its name and placement.
    let inner = if top["species"].is_object() {
        entry.skip(&["species"]);
        Some(Json::new(&top["species"]))
    } else {
        None
    };
    let json = inner.as_ref().unwrap_or(&entry);
    ensure!(json.peek("body_plan").is_object(), "it has no `body_plan`");

    let plan = Plan::read(json)?;
    let wanted = growth::size(&plan);
    let leaf_colour = colour(json, "color.leaf", USUAL_LEAF_COLOUR)?;
    let bark_colour = colour(json, "color.bark", USUAL_BARK_COLOUR)?;
    let mut species = shapes::species(&plan, wanted, leaf_colour, bark_colour);
    species.about.height_variation = height_variation(json, &plan, wanted.height_m);
    let names = [entry.text("name")?, json.text("name")?];
    species.about.name = names
        .into_iter()
        .find(|name| !name.is_empty())
        .unwrap_or(file_name)
        .to_owned();
    guesses::fill_in(&mut species);
    if plan.kind == Kind::Reed {
        placement::stand_in_water(&mut species.habitat);
    }
    placement::read(&entry, &mut species.habitat)?;
    note_what_is_lost(json, &plan)?;

    let mut lost = inner.as_ref().map(Json::notes).unwrap_or_default();
    lost.extend(entry.notes());
    lost.extend(fitting::bring_to(&mut species, wanted));
    Ok(Imported::converted(species, lost, "FloraForge"))
}

/// The crown lifts the usual plant toward the top of the file's range. The full spread around that
/// would show the user plants well above the `max_height` that they wrote, so it is narrowed.
fn height_variation(json: &Json, plan: &Plan, height_m: f32) -> f32 {
    let [low, high] = plan.heights;
    let full = (high - low) / (high + low);
    let headroom = (high / height_m - 1.0).max(LEAST_VARIATION);
    if full - headroom > LEAST_VARIATION {
        json.note("its shortest and tallest plants, since heights vary less here");
    }
    full.min(headroom)
}

fn note_what_is_lost(json: &Json, plan: &Plan) -> Result<()> {
    if json.number("crown.asymmetry", 0.0)? > 0.0 {
        json.note("its crown's asymmetry");
    }
    if json.number("color.leaf_variance", 0.0)? > 0.0 {
        json.note("how much its leaves vary in colour");
    }
    if plan.kind == Kind::Reed {
        json.note("the tips of its stalks above the heads");
        return Ok(());
    }
    json.note("the full girth of its trunk, which is about half as thick here");
    if plan.foliage.leaves != Leaves::None {
        json.note(
            "its clumps of foliage, which are real leaves here, with their own size and coverage",
        );
    }
    if plan.has_fronds() {
        return Ok(());
    }
    if plan.branching.depth > MOST_BRANCH_ORDERS {
        json.note("branching past the third order");
    }
    if plan.branching.profile == Profile::Layered {
        json.note("the tiers of its layered crown");
    }
    if plan.crown.outline == Outline::Columnar && plan.foliage.leaves != Leaves::None {
        json.note("the width that its clumps of foliage add outside the column");
    }
    if plan.crown.outline == Outline::Open {
        json.note_value(
            "crown.shape",
            "which FloraForge grows with no outline; a narrow crown is \"columnar\"",
        );
    }
    Ok(())
}

fn colour(json: &Json, path: &str, usual: Hsl) -> Result<Colour> {
    let given = Hsl {
        hue_degrees: json.number(&format!("{path}.h"), usual.hue_degrees)?,
        saturation: json.share(&format!("{path}.s"), usual.saturation)?,
        lightness: json.share(&format!("{path}.l"), usual.lightness)?,
    };
    Ok(given.to_colour())
}

#[derive(Clone, Copy)]
struct Hsl {
    hue_degrees: f32,
    saturation: f32,
    lightness: f32,
}

impl Hsl {
    fn to_colour(self) -> Colour {
        let half_chroma = self.saturation * self.lightness.min(1.0 - self.lightness);
        // The hue circle is in twelfths, and each channel is at its brightest on a different third
        // of it.
        let channel = |offset: f32| {
            let twelfths = (offset + self.hue_degrees / 30.0).rem_euclid(12.0);
            let darkening = (twelfths - 3.0).min(9.0 - twelfths).clamp(-1.0, 1.0);
            byte(self.lightness - half_chroma * darkening)
        };
        Colour([channel(0.0), channel(8.0), channel(4.0)])
    }
}
