//! `wildseed plant cross`.

use crate::botany::Kind;
use crate::botany::species::{Inflorescence, Species};
use crate::cli::parent::species_and_alleles;
use crate::cli::table::{gene_cells, gene_columns};
use crate::cli::values;
use crate::exchange::cells::text_cell;
use crate::genetics::hybrid::{are_kin, check_mates, hybrid};
use crate::genetics::{Genome, Loci, Palette, notation};
use crate::land::Seed;
use crate::store::library::Library;
use anyhow::{Result, ensure};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_SEEDLINGS: i64 = 1_000_000;

#[derive(clap::Args)]
pub struct Cross {
    /// A species id or file, with any alleles, as in european-beech:weeping=1,cut-leaf=2
    mother: String,
    /// The same; of the mother's species, or of her kin
    father: String,
    /// How many seedlings, up to a million
    #[arg(long, default_value = "12", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_SEEDLINGS), allow_hyphen_values = true)]
    count: u32,
    /// Picks the seedlings: a number or any text
    #[arg(long, default_value = "42", value_parser = values::seed, allow_hyphen_values = true)]
    seed: Seed,
    /// Also write the hybrid of two species as a species file; it must not exist yet
    #[arg(long, value_name = "FILE", value_parser = values::path())]
    hybrid: Option<PathBuf>,
}

fn parent(library: &Library, text: &str) -> Result<(Arc<Kind>, Genome)> {
    let (plant, alleles) = species_and_alleles(text);
    let kind = library.resolve(Path::new(plant))?.kind;
    let genome = Genome::with_alleles(notation::read_for(&kind, alleles)?);
    Ok((kind, genome))
}

impl Cross {
    pub fn run(self, library: &Library) -> Result<()> {
        let (mother_kind, mother) = parent(library, &self.mother)?;
        let (father_kind, father) = parent(library, &self.father)?;
        let all = library.entries.iter().map(|entry| &**entry.kind);
        check_mates(&mother_kind, &father_kind, all)?;
        let is_hybrid = are_kin(&mother_kind, &father_kind);
        let species = if is_hybrid {
            hybrid(&mother_kind, &father_kind)
        } else {
            Species::clone(&mother_kind)
        };
        if let Some(path) = &self.hybrid {
            ensure!(is_hybrid, "--hybrid takes parents of two species");
            super::files::copy(&species, path)?;
        }

        let suited = Loci::of(&species);
        let palette = (species.flower.kind != Inflorescence::None).then(|| Palette::of(&species));
        let mut out = std::io::stdout().lock();
        writeln!(
            out,
            "species,shows,alleles,flower_colour,{}",
            gene_columns()
        )?;
        let mut table = csv::Writer::from_writer(Vec::new());
        for number in 0..self.count {
            let seedling = mother.child(father, suited, self.seed.dice().key(number.into()));
            let colour = palette
                .as_ref()
                .map(|palette| palette.colour(seedling.look().hue()));
            let cells = [
                text_cell(&species.id),
                notation::shows(seedling.look()),
                notation::alleles(seedling.alleles),
                colour.map(|colour| colour.to_string()).unwrap_or_default(),
            ];
            table.write_record(cells.into_iter().chain(gene_cells(seedling.genes)))?;
        }
        Ok(out.write_all(&table.into_inner()?)?)
    }
}
