//! Properties of every reader, on seeded changes to a good file of each kind.

use crate::exchange::{ARBARO, EZ_TREE, HERBARIUM};
use crate::support::{Sandbox, assert_mentions};
use anyhow::Result;
use std::path::Path;
use wildseed::benchmark::report::Baseline;
use wildseed::benchmark::script::Script;
use wildseed::botany::file;
use wildseed::dice::Dice;
use wildseed::quality::GpuClass;
use wildseed::store::DataDir;
use wildseed::store::settings::Settings;

/// Reads a file, and gives what it holds as text.
type Reader = fn(&Path) -> Result<String>;

const SPECIES: &str = r##"name = "Rowan é"
form = "shrub"
height = 9.0
[leaf]
kind = "pinnate"
colour = "#4d7a2c"
[limb]
count = 12.0
"##;
const SETTINGS: &str = r#"format = 1
quality = "high"
frame_cap = 60.0
vsync = false
[keys]
forward = "space"
sow = 7
"#;
const SCRIPT: &str = r#"{"name": "é", "season": "autumn",
"start": {"place": "forest"},
"segments": [{"keys": ["forward"], "frames": 12.0, "speed": 40.0}]}"#;
const REPORT: &str = r#"{"name": "é",
"p50_frame_ms": 12.0}"#;

fn read_species(path: &Path) -> Result<String> {
    let (species, _) = file::load(path)?;
    Ok(file::rewritten_in_full(&species))
}

fn read_settings(path: &Path) -> Result<String> {
    let data = DataDir(path.parent().unwrap().into());
    let (settings, problem) = Settings::for_adapter(GpuClass::Software).load(&data);
    problem.map_or(Ok(format!("{settings:?}")), Err)
}

fn read_script(path: &Path) -> Result<String> {
    Ok(format!("{:?}", Script::find(path)?))
}

fn read_report(path: &Path) -> Result<String> {
    Ok(Baseline::read(path)?.median_ms.to_string())
}

fn import(path: &Path) -> Result<String> {
    let mut texts = String::new();
    for plant in wildseed::exchange::read(path)? {
        let text = file::rewritten_in_full(&plant.species);
        // Whatever is imported is a species that can be read again.
        file::parse(&text, "imported", None).unwrap();
        texts.push_str(&text);
    }
    Ok(texts)
}

/// A good file of each kind, and its reader.
const READERS: [(&str, Reader); 7] = [
    (SPECIES, read_species),
    (SETTINGS, read_settings),
    (SCRIPT, read_script),
    (REPORT, read_report),
    (ARBARO, import),
    (EZ_TREE, import),
    (HERBARIUM, import),
];

fn read(sandbox: &Sandbox, reader: Reader, bytes: impl AsRef<[u8]>) -> Result<String, String> {
    // Only the reader of settings cares what its file is called.
    let name = "my données/settings.toml";
    sandbox.write(name, bytes);
    reader(&sandbox.path(name)).map_err(|error| format!("{error:#}"))
}

/// The text with quotes around each number and boolean that is the value of a field.
fn with_values_quoted(text: &str) -> String {
    let quoted = |part: &str| {
        let (value, rest) = part.split_at(part.find([',', '}', '\n']).unwrap_or(part.len()));
        let is_plain = value.trim().parse::<f64>().is_ok() || value.trim().parse::<bool>().is_ok();
        if is_plain {
            format!(" \"{}\"{rest}", value.trim())
        } else {
            part.to_owned()
        }
    };
    let separator = if text.starts_with('{') { "\":" } else { " =" };
    text.split(separator)
        .map(quoted)
        .collect::<Vec<_>>()
        .join(separator)
}

#[test]
fn quoted_numbers_comments_and_trailing_commas_change_nothing() {
    let sandbox = Sandbox::new();
    for (text, reader) in READERS.into_iter().filter(|(text, _)| *text != ARBARO) {
        let mut loose = with_values_quoted(text);
        assert_ne!(loose, text);
        if text.starts_with('{') {
            let fields = loose.trim_end().strip_suffix('}').unwrap();
            loose = format!("// Mine\n{fields}, /* no more */ }} // the end");
        }
        assert_eq!(
            read(&sandbox, reader, &loose),
            Ok(read(&sandbox, reader, text).unwrap()),
            "{loose}"
        );
    }
}

/// The text with `to` for each `from`, but for a `.0` that is not the end of a bare number.
fn respelled(text: &str, from: &str, to: &str) -> String {
    let mut respelled = text.to_owned();
    for (at, _) in text.rmatch_indices(from) {
        let end = at + from.len();
        let runs_on = text[end..].starts_with(|next: char| next.is_ascii_digit() || next == '"');
        if from != ".0" || !runs_on {
            respelled.replace_range(at..end, to);
        }
    }
    respelled
}

/// The text with a random half of people's habits of writing, in a random encoding.
fn saved_somehow(text: &str, dice: Dice) -> Vec<u8> {
    let habits = [
        ("\n", "\r\n"),
        (".0", ""),
        ("\"shrub", "\"SHRUB"),
        ("\"high", "\"High"),
        ("\"space", "\"SPACE"),
        ("\"autumn", "\"Autumn"),
        ("\"forward", "\"Forward"),
    ];
    let mut text = text.to_owned();
    for (roll, (from, to)) in (0..).zip(habits) {
        if dice.unit(roll) < 0.5 {
            text = respelled(&text, from, to);
        }
    }
    let with_bom = format!("\u{feff}{text}");
    match dice.0 % 4 {
        0 => text.into(),
        1 => with_bom.into(),
        2 => with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

#[test]
fn a_file_reads_the_same_in_any_mix_of_the_ways_that_people_save_it() {
    let sandbox = Sandbox::new();
    for (text, reader) in READERS {
        let clean = read(&sandbox, reader, text).unwrap();
        for case in 0..12 {
            let bytes = saved_somehow(text, Dice(7).key(case));
            assert_eq!(
                read(&sandbox, reader, &bytes).as_ref(),
                Ok(&clean),
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

/// The text cut short, or with a bit flipped, some bytes lost, or a stray token for one byte.
fn mangled(text: &str, dice: Dice) -> Vec<u8> {
    const STRAYS: [&str; 14] = [
        "-",
        "1e999",
        "nan",
        "0",
        "99999999999",
        "\"",
        "[",
        "{}",
        "null",
        "\0",
        ",",
        "é",
        "\n",
        "-1",
    ];
    let mut bytes = text.as_bytes().to_vec();
    // Half of the changes fall on a number, where the file most often stays readable.
    let is_anywhere = dice.unit(0) < 0.5;
    let spots: Vec<_> = (0..bytes.len())
        .filter(|&at| is_anywhere || bytes[at].is_ascii_digit())
        .collect();
    let at = spots[dice.key(1).0 as usize % spots.len()];
    let roll = dice.key(2).0;
    match dice.0 % 5 {
        0 => bytes.truncate(at),
        1 => bytes[at] ^= 1 << (roll % 8),
        2 => drop(bytes.drain(at..(at + 9).min(bytes.len()))),
        _ => drop(bytes.splice(at..=at, STRAYS[roll as usize % STRAYS.len()].bytes())),
    }
    bytes
}

#[test]
fn a_mangled_file_is_read_or_refused_by_name_and_never_panics() {
    let sandbox = Sandbox::new();
    for (text, reader) in READERS {
        let mut refused = 0;
        for case in 0..150 {
            let bytes = mangled(text, Dice(9).key(case));
            if let Err(message) = read(&sandbox, reader, bytes) {
                assert_mentions(&message, &["settings.toml"]);
                refused += 1;
            }
        }
        assert!(
            (30..150).contains(&refused),
            "{refused} changes were refused of {text}"
        );
    }
}

#[test]
fn a_decimal_comma_is_named() {
    let sandbox = Sandbox::new();
    // One from each file in `READERS`.
    let numbers = ["9.0", "60.0", "40.0", "12.0", "0.02", "1.5", "1.4"];
    for ((text, reader), number) in READERS.into_iter().zip(numbers) {
        let with_comma = text.replace(number, &number.replace('.', ","));
        let message = read(&sandbox, reader, with_comma).unwrap_err();
        assert_mentions(&message, &["decimal point"]);
    }
}

#[test]
fn what_is_too_large_or_too_deep_is_refused() {
    let sandbox = Sandbox::new();
    for (text, reader) in READERS {
        let large = text.to_owned() + &" ".repeat(1 << 20);
        let message = read(&sandbox, reader, large).unwrap_err();
        assert_mentions(&message, &["limit of 1 MiB"]);

        let deep = match &text[..1] {
            "<" => "<a>".repeat(150_000),
            "{" => "{\"a\":".repeat(150_000),
            _ => format!("a = {}", "[".repeat(500_000)),
        };
        let message = read(&sandbox, reader, deep).unwrap_err();
        assert!(message.len() < 2000, "{message:.300}");
        assert!(
            message.contains("limit") || message.contains("recurs"),
            "{message:.300}"
        );
    }
    for number in 0..2001 {
        sandbox.write(&format!("species/{number}.toml"), "height = 2");
    }
    assert_mentions(&sandbox.run("plant list").err, &["first 2000"]);
}
