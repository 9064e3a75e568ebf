//! The genes' cells, which more than one command's CSV has.

use crate::genetics::genes::{self, Gene, Genes};

pub fn gene_columns() -> String {
    genes::NAMES.map(|gene| format!("gene_{gene}")).join(",")
}

pub fn gene_cells(genes: Genes) -> impl Iterator<Item = String> {
    Gene::ALL
        .into_iter()
        .map(move |gene| format!("{:.3}", genes.get(gene)))
}
