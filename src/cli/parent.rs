//! A plant as it is named on the command line: a species, and perhaps its alleles.

use std::path::Path;

/// Splits `european-beech:weeping=1` at its colon. The path of a file may have one of its own.
pub fn species_and_alleles(text: &str) -> (&str, &str) {
    match text.rsplit_once(':') {
        Some((species, alleles)) if !alleles.contains(['/', '\\']) && !Path::new(text).exists() => {
            (species.trim(), alleles)
        }
        _ => (text.trim(), ""),
    }
}
