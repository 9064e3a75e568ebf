//! Results on standard output.

use anyhow::Result;
use std::io::Write;

/// Writes a line of results. Unlike `println!`, it does not panic when the pipe is closed.
pub fn say(text: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

/// Rounded as an `f64`, so that JSON shows no stray digits.
pub fn rounded(number: f32, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (f64::from(number) * scale).round() / scale
}
