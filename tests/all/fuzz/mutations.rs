//! Seeded changes to a file.

use std::ops::Range;
use wildseed::dice::Dice;

const NUMBERS: [&str; 24] = [
    "0",
    "-0",
    "1",
    "-1",
    "2",
    "0.5",
    "0.999",
    "1e-9",
    "0.001",
    "10",
    "90",
    "100",
    "180",
    "360",
    "-90",
    "1000",
    "65536",
    "1000000",
    "4294967296",
    "1e30",
    "-1e30",
    "1e999",
    "nan",
    "\"7\"",
];
const STRAYS: [&str; 16] = [
    "\"", "[", "]", "{", "}", "{}", "[]", "null", "true", "\0", ",", "é", "\n", "\u{202e}", "<",
    "&",
];
const MOST_CHANGES: usize = 12;

pub fn below(limit: usize, dice: Dice) -> usize {
    (dice.0 % limit.max(1) as u64) as usize
}

pub fn pick<T>(all: &[T], dice: Dice) -> &T {
    &all[below(all.len(), dice)]
}

/// Where each number is.
fn numbers_in(text: &[u8]) -> Vec<Range<usize>> {
    let mut start = 0;
    let is_numeral = |byte: &u8| byte.is_ascii_digit() || b".-".contains(byte);
    let runs = text.chunk_by(|one, other| is_numeral(one) == is_numeral(other));
    let numbers = runs.filter_map(|run| {
        let follows_a_letter = start > 0 && text[start - 1].is_ascii_alphabetic();
        start += run.len();
        (run.iter().any(u8::is_ascii_digit) && !follows_a_letter)
            .then_some(start - run.len()..start)
    });
    numbers.collect()
}

fn line_around(text: &[u8], at: usize) -> Range<usize> {
    let is_end = |byte: &u8| *byte == b'\n';
    let start = text[..at].iter().rposition(is_end).map_or(0, |end| end + 1);
    start
        ..text[at..]
            .iter()
            .position(is_end)
            .map_or(text.len(), |end| at + end + 1)
}

/// The line of `donor` that begins with the same name as `line`, if it has one.
fn namesake<'a>(line: &[u8], donor: &'a str, dice: Dice) -> Option<&'a str> {
    let name = line.split_inclusive(|byte| b"=:".contains(byte)).next()?;
    let lines = donor.split_inclusive('\n');
    let found: Vec<_> = lines
        .filter(|other| other.as_bytes().starts_with(name))
        .collect();
    found.get(below(found.len(), dice)).copied()
}

pub fn change_a_number(text: &mut Vec<u8>, dice: Dice) {
    let numbers = numbers_in(text);
    let Some(place) = numbers.get(below(numbers.len(), dice.key(0))).cloned() else {
        return;
    };
    let old = String::from_utf8_lossy(&text[place.clone()]).into_owned();
    let factor = pick(&[0.0, 0.1, 0.5, 2.0, 5.0, -1.0], dice.key(1));
    let new = match old.parse::<f64>() {
        Ok(number) if dice.unit(2) < 0.5 => (number * factor).to_string(),
        _ => pick(&NUMBERS, dice.key(3)).to_string(),
    };
    text.splice(place, new.bytes());
}

fn change(text: &mut Vec<u8>, texts: &[String], dice: Dice) {
    let at = below(text.len(), dice.key(10));
    let line = line_around(text, at);
    let donor = pick(texts, dice.key(11));
    match below(20, dice.key(12)) {
        0 => text.truncate(at),
        1 => drop(text.splice(at..at, pick(&STRAYS, dice.key(13)).bytes())),
        2 => text
            .iter_mut()
            .skip(at)
            .take(1)
            .for_each(|byte| *byte ^= 1 << (dice.0 % 8)),
        3 | 4 => drop(text.drain(line)),
        5 => {
            let taken = line_around(donor.as_bytes(), below(donor.len(), dice.key(13)));
            text.splice(line.end..line.end, donor.as_bytes()[taken].iter().copied());
        }
        6..12 => {
            if let Some(other) = namesake(&text[line.clone()], donor, dice.key(13)) {
                text.splice(line, other.bytes());
            }
        }
        _ => change_a_number(text, dice),
    }
}

/// One of `texts`, with a few changes that mostly leave it readable.
pub fn of_text(texts: &[String], dice: Dice) -> Vec<u8> {
    let mut text = pick(texts, dice.key(0)).clone().into_bytes();
    let changes = 1 + below(1 + below(MOST_CHANGES, dice.key(1)), dice.key(2));
    for step in 0..changes as u64 {
        change(&mut text, texts, dice.key(3).key(step));
    }
    text
}

/// Counts, indices and floats that are out of all reason, in data that has no names.
pub fn change_bytes(bytes: &mut Vec<u8>, dice: Dice) {
    const WORDS: [&[u8]; 10] = [
        &[0],
        &[1],
        &[0x7f],
        &[0xff, 0xff, 0x03],
        &[0xff, 0xff, 0xff, 0xff, 0x0f],
        &f32::NAN.to_le_bytes(),
        &f32::INFINITY.to_le_bytes(),
        &(-1e30f32).to_le_bytes(),
        &f64::NAN.to_le_bytes(),
        &f64::MAX.to_le_bytes(),
    ];
    // The long runs of one kind of value are in the middle, and the odd fields near the ends.
    let from_an_end = (bytes.len() as f32).powf(dice.unit(0)) as usize - 1;
    let at = match below(3, dice.key(1)) {
        0 => from_an_end,
        1 => bytes.len() - 1 - from_an_end,
        _ => below(bytes.len(), dice.key(2)),
    };
    let word = *pick(&WORDS, dice.key(3));
    match below(4, dice.key(4)) {
        0 => bytes[at] ^= 1 << below(8, dice.key(5)),
        1 => bytes[at] = dice.key(5).0 as u8,
        2 => drop(bytes.splice(at..=at, word.iter().copied())),
        _ => drop(bytes.splice(at..(at + word.len()).min(bytes.len()), word.iter().copied())),
    }
}
