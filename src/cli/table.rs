//! The cells that more than one command's CSV has.

use crate::genetics::genes::{self, Gene, Genes};

/// No text may begin as a formula does.
pub fn text_cell(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

pub fn gene_columns() -> String {
    genes::NAMES.map(|gene| format!("gene_{gene}")).join(",")
}

pub fn gene_cells(genes: Genes) -> impl Iterator<Item = String> {
    Gene::ALL
        .into_iter()
        .map(move |gene| format!("{:.3}", genes.get(gene)))
}
