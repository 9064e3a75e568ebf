//! The start of a save: the mark, the format number and the label.

use super::section;
use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::io::Read;

const MARK: &[u8; 8] = b"WILDSEED";
pub const FORMAT: u32 = 2;
/// A number from here up is taken for damage.
const FORMAT_LIMIT: u32 = 1000;

/// What a list of worlds shows.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Label {
    pub name: String,
    pub seed: String,
    pub year: i32,
    /// Seconds since 1970.
    pub saved_at: i64,
    /// A JPEG file.
    pub thumbnail: Vec<u8>,
}

/// The file is from a later version of the game. That is not damage.
#[derive(Debug)]
pub struct NewerFormat(u32);

impl std::fmt::Display for NewerFormat {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            out,
            "it is from a newer Wildseed: it has format {}, and this version reads formats up to {FORMAT}",
            self.0
        )
    }
}

impl std::error::Error for NewerFormat {}

/// `format` must be that of the sections which follow.
pub fn encode_head(label: &Label, format: u32) -> Result<Vec<u8>> {
    Ok([&MARK[..], &format.to_le_bytes(), &section::encode(label)?].concat())
}

pub fn read_label(file: impl Read) -> Result<Label> {
    Ok(read_head(file)?.0)
}

/// Reads the label and the format number at the start of a file, and leaves the rest.
pub fn read_head(mut file: impl Read) -> Result<(Label, u32)> {
    let mut mark = [0; MARK.len()];
    ensure!(
        file.read_exact(&mut mark).is_ok() && mark == *MARK,
        "it does not begin as a Wildseed save does"
    );
    match section::read_word(&mut file)? {
        format @ (1 | FORMAT) => Ok((section::read(&mut file)?, format)),
        format if is_newer(format) => Err(NewerFormat(format).into()),
        _ => bail!("its format number is unknown"),
    }
}

/// Formats take only numbers with an odd count of ones, so one flipped bit is never taken for a
/// newer format.
fn is_newer(format: u32) -> bool {
    (FORMAT + 1..FORMAT_LIMIT).contains(&format) && format.count_ones() % 2 == 1
}
