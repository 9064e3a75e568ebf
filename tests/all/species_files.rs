//! Species files: reading them, naming their faults, and rewriting them without harm.

use crate::support::{Sandbox, assert_mentions};
use wildseed::botany::species::{Form, Species};
use wildseed::botany::{file, schema};

const FIVE_LINES: &str =
    "name = \"Rowan é\"\nform = \"shrub\"\nheight = 9\n[leaf]\nkind = \"pinnate\"\n";

fn problem(text: &str) -> String {
    format!("{:#}", file::parse(text, "rowan.toml", None).unwrap_err())
}

#[test]
fn five_lines_make_a_species() {
    let species = file::parse(FIVE_LINES, "rowan.toml", None).unwrap();
    assert_eq!(species.about.form, Form::Shrub);
    assert_eq!(species.about.height, 9.0);
}

#[test]
fn each_problem_has_its_file_line_field_and_range() {
    assert_mentions(
        &problem("name = \"x\"\nhieght = 3"),
        &["rowan.toml:2", "hieght", "did you mean `height`"],
    );
    assert_mentions(
        &problem("[leaf]\n\ncolor = \"#123456\""),
        &["rowan.toml:3", "did you mean `leaf.colour`"],
    );
    assert_mentions(
        &problem("[leaves]\nlength = 1"),
        &["rowan.toml:1", "did you mean `leaf`"],
    );
    for value in ["500", "-1", "nan", "inf", "\"tall\"", "true", "[1]"] {
        assert_mentions(
            &problem(&format!("\nheight = {value}")),
            &["rowan.toml:2: height", value, "from 0.03 to 120 (m)"],
        );
    }
    assert_mentions(
        &problem("[limb]\ncount = 2.5"),
        &["limb.count", "whole number from 0 to 400"],
    );
    assert_mentions(
        &problem("[bark]\npattern = \"rough\""),
        &["bark.pattern", "furrowed"],
    );
    assert_mentions(
        &problem("[habitat]\nmin_rain = 3000"),
        &["rowan.toml:2", "above max_rain"],
    );
    assert_mentions(&problem("height = 1,5"), &["rowan.toml:1", "decimal point"]);
    assert_mentions(&problem("format = 3"), &["newer"]);
    assert_mentions(
        &problem("[leaf]\nimage = \"../leaf.png\""),
        &["leaf.image", "beside"],
    );
    let problems = problem("height = 0\n[leaf]\nlength = 99\nwidth = 99");
    assert_eq!(problems.lines().count(), 3);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let load = |bytes: Vec<u8>| {
        sandbox.write("my plants é/rowan.toml", bytes);
        file::load(&sandbox.path("my plants é/rowan.toml")).map(|(species, _)| species)
    };
    let clean = load(FIVE_LINES.into()).unwrap();
    let with_bom = format!("\u{feff}{FIVE_LINES}");
    for bytes in [
        with_bom.clone().into(),
        with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        FIVE_LINES.replace('\n', "\r\n").into(),
        FIVE_LINES
            .replace('9', "9.0")
            .replace("shrub", "Shrub")
            .into(),
    ] {
        assert_eq!(load(bytes).unwrap(), clean);
    }
    assert_mentions(
        &load(b"name = \"\xe9\"".into()).unwrap_err().to_string(),
        &["UTF-8"],
    );
    assert_mentions(
        &load(vec![b'#'; 2 << 20]).unwrap_err().to_string(),
        &["limit"],
    );
}

#[test]
fn rewriting_keeps_comments_and_untouched_lines() {
    let original =
        "# Mine.\nname = \"Rowan\"\nheight = 9 # by the gate\n\n[leaf]\nlength   = 0.20\n";
    let mut species = file::parse(original, "", None).unwrap();
    species.about.height = 11.5;
    species.bark.lichen = 0.5;
    let text = file::rewritten(original, &species).unwrap();
    assert_mentions(
        &text,
        &[
            "# Mine.",
            "height = 11.5 # by the gate",
            "length   = 0.20",
            "lichen = 0.5",
        ],
    );
    assert_eq!(file::parse(&text, "", None).unwrap(), species);
}

#[test]
fn every_field_is_described() {
    for table in Species::default().tables() {
        for (field, slot) in table.fields {
            let name = field.name;
            let is_one_sentence = field.help.ends_with('.') && !field.help.contains(". ");
            assert!(is_one_sentence, "{name}");
            let value = slot.value();
            let whole = value.as_integer().map(|whole| whole as f64);
            if let Some(default) = value.as_float().or(whole) {
                assert!(!field.unit.is_empty(), "{name}");
                assert!(
                    (field.min..=field.max).contains(&(default as f32)),
                    "{name}"
                );
            }
        }
    }
    let page = include_str!("../../docs/species-fields.md").replace("\r\n", "\n");
    assert!(
        page == schema::reference(),
        "run: wildseed plant schema --markdown > docs/species-fields.md"
    );
}
