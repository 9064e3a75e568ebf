//! Properties of every reader, on seeded changes to a good file of each kind.

use crate::exchange::{ARBARO, EZ_TREE, HERBARIUM};
use crate::support::{Sandbox, assert_mentions};
use anyhow::Result;
use std::path::Path;
use wildseed::benchmark::report::Baseline;
use wildseed::benchmark::script::Script;
use wildseed::botany::file;
use wildseed::dice::Dice;
use wildseed::store::DataDir;
use wildseed::store::settings::Settings;

/// Reads a file, and gives what it holds as text.
type Reader = fn(&Path) -> Result<String>;

const SPECIES: &str = "name = \"Rowan é\"\nform = \"shrub\"\nheight = 9.0\n[leaf]\nkind = \"pinnate\"\ncolour = \"#4d7a2c\"\n[limb]\ncount = 12.0\n";
const SETTINGS: &str = "format = 1\nquality = \"high\"\nframe_cap = 60.0\nvsync = false\n[keys]\nforward = \"space\"\nsow = 7\n";
const SCRIPT: &str = "{\"name\": \"é\", \"season\": \"autumn\",\n\"start\": {\"place\": \"forest\"},\n\"segments\": [{\"keys\": [\"forward\"], \"frames\": 12.0, \"speed\": 40.0}]}";
const REPORT: &str = "{\"name\": \"é\",\n\"p50_frame_ms\": 12.0}";

fn import(path: &Path) -> Result<String> {
    let plants = wildseed::exchange::read(path)?;
    let texts = plants
        .iter()
        .map(|plant| file::rewritten_in_full(&plant.species));
    // Whatever is imported is a species that can be read again.
    Ok(texts
        .inspect(|text| drop(file::parse(text, "imported", None).unwrap()))
        .collect())
}

const READERS: [(&str, Reader); 7] = [
    (SPECIES, |path| {
        Ok(file::rewritten_in_full(&file::load(path)?.0))
    }),
    (SETTINGS, |path| {
        Ok(format!(
            "{:?}",
            Settings::for_adapter(GpuClass::Software)
                .load(&DataDir(path.parent().unwrap().into()))?
        ))
    }),
    (SCRIPT, |path| Ok(format!("{:?}", Script::find(path)?))),
    (REPORT, |path| {
        Ok(format!("{}", Baseline::read(path)?.median_ms))
    }),
    (ARBARO, import),
    (EZ_TREE, import),
    (HERBARIUM, import),
];

fn read(sandbox: &Sandbox, reader: Reader, bytes: impl AsRef<[u8]>) -> Result<String, String> {
    sandbox.write("my données/settings.toml", bytes);
    reader(&sandbox.0.path().join("my données/settings.toml")).map_err(|error| format!("{error:#}"))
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

#[test]
fn a_file_reads_the_same_in_any_mix_of_the_ways_that_people_save_it() {
    let sandbox = Sandbox::new();
    for (text, reader) in READERS {
        let clean = read(&sandbox, reader, text).unwrap();
        for dice in (0..12).map(|case| Dice(7).key(case)) {
            let mut text = text.to_owned();
            let habits = [
                ("\n", "\r\n"),
                (".0", ""),
                ("\"shrub", "\"SHRUB"),
                ("\"high", "\"High"),
                ("\"space", "\"SPACE"),
                ("\"autumn", "\"Autumn"),
                ("\"forward", "\"Forward"),
            ];
            for (number, (from, to)) in (0..)
                .zip(habits)
                .filter(|(number, _)| dice.unit(*number) < 0.5)
            {
                let is_whole = |(at, _): &(usize, _)| {
                    number != 1
                        || !text[at + 2..]
                            .starts_with(|next: char| next.is_ascii_digit() || next == '"')
                };
                let places: Vec<_> = text
                    .match_indices(from)
                    .filter(is_whole)
                    .map(|(at, _)| at)
                    .collect();
                places
                    .into_iter()
                    .rev()
                    .for_each(|at| text.replace_range(at..at + from.len(), to));
            }
            let marked = format!("\u{feff}{text}");
            let bytes = match dice.0 % 4 {
                0 => text.into(),
                1 => marked.into(),
                2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => marked
                    .encode_utf16()
                    .flat_map(u16::to_be_bytes)
                    .collect::<Vec<_>>(),
            };
            assert_eq!(
                read(&sandbox, reader, &bytes).as_ref(),
                Ok(&clean),
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn a_mangled_file_is_read_or_refused_by_name_and_never_panics() {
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
    let sandbox = Sandbox::new();
    for (text, reader) in READERS {
        let mut refused = 0;
        for dice in (0..150).map(|case| Dice(9).key(case)) {
            let mut bytes = text.as_bytes().to_vec();
            // Half of the changes fall on a number, where the file most often stays readable.
            let spots: Vec<_> = (0..bytes.len())
                .filter(|&at| dice.unit(0) < 0.5 || bytes[at].is_ascii_digit())
                .collect();
            let at = spots[dice.key(1).0 as usize % spots.len()];
            match dice.0 % 5 {
                0 => bytes.truncate(at),
                1 => bytes[at] ^= 1 << (dice.key(2).0 % 8),
                2 => drop(bytes.drain(at..(at + 9).min(bytes.len()))),
                _ => drop(bytes.splice(
                    at..=at,
                    STRAYS[dice.key(2).0 as usize % STRAYS.len()].bytes(),
                )),
            }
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
    let numbers = ["9.0", "60.0", "40.0", "12.0", "0.02", "1.5", "1.4"];
    for ((text, reader), number) in READERS.into_iter().zip(numbers) {
        let message = read(
            &sandbox,
            reader,
            text.replace(number, &number.replace('.', ",")),
        )
        .unwrap_err();
        assert_mentions(&message, &["decimal point"]);
    }
}

#[test]
fn what_is_too_large_or_too_deep_is_refused() {
    let sandbox = Sandbox::new();
    for (text, reader) in READERS {
        assert_mentions(
            &read(&sandbox, reader, text.to_owned() + &" ".repeat(1 << 20)).unwrap_err(),
            &["limit of 1 MiB"],
        );
        let deep = match &text[..1] {
            "<" => "<a>".repeat(150_000),
            "{" => "{\"a\":".repeat(150_000),
            _ => format!("a = {}", "[".repeat(500_000)),
        };
        let message = read(&sandbox, reader, deep).unwrap_err();
        assert!(
            message.len() < 2000 && (message.contains("limit") || message.contains("recurs")),
            "{message:.300}"
        );
    }
    (0..2001).for_each(|number| sandbox.write(&format!("species/{number}.toml"), "height = 2"));
    assert_mentions(&sandbox.run("plant list").err, &["first 2000"]);
}
