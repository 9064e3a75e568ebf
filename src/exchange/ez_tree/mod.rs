//! EZ-Tree's presets. Its branches run on into the next level, and ours do not, so the preset is
//! first grown by its own rules to learn its size, and our plant is then fitted to that.

mod forces;
mod growth;
mod preset;
mod random;
mod stems;
mod surfaces;

use super::imported::Imported;
use super::json::Json;
use super::{fitting, guesses};
use anyhow::Result;
use preset::Preset;

pub fn read(top: &serde_json::Value, name: &str) -> Result<Imported> {
    let json = Json::new(top);
    json.note("its photographs of bark and leaves, which are drawn instead");
    json.note("its seed, so this is the same kind of plant but not the same one");
    json.note(
        "the taper of its stems, the radius of its side branches, and how much its leaves vary in \
         size",
    );
    let preset = Preset::read(&json)?;
    let wanted = growth::size(&preset);

    let mut species = stems::skeleton(&preset, wanted.height_m);
    species.about.name = name.to_owned();
    surfaces::borrow_leaves(&json, &preset, &mut species)?;
    surfaces::set_foliage(&preset, &mut species);
    surfaces::set_bark(&json, &preset, &mut species)?;
    guesses::fill_in(&mut species);
    note_what_is_lost(&json, &preset);

    let mut lost = json.notes();
    lost.extend(fitting::bring_to(&mut species, wanted));
    Ok(Imported::converted(species, lost, "EZ-Tree"))
}

fn note_what_is_lost(json: &Json, preset: &Preset) {
    if preset.trellis.is_some() {
        json.note("the trellis");
    }
    let pushes_sideways = preset.force_direction.x != 0.0 || preset.force_direction.z != 0.0;
    if pushes_sideways && preset.force_strength != 0.0 {
        json.note("the sideways part of its growth force");
    }
    if preset.levels.iter().any(|level| level.twist != 0.0) {
        json.note("the twist of its stems");
    }
    if preset.levels.len() > stems::ORDERS {
        json.note("branching past the third order");
    }
}
