//! `wildseed world ranges`.

use crate::cli::print::{rounded, say};
use crate::cli::progress::with_spinner;
use crate::ecology::Wilds;
use crate::ecology::ranges::Extent;
use crate::game::overview::Overview;
use crate::game::snapshot::Snapshot;
use crate::game::tidings::Tiding;
use crate::genetics::genes::{Gene, NAMES};
use anyhow::Result;
use serde_json::{Map, Value, json};

pub fn print(snapshot: &Snapshot, as_json: bool) -> Result<()> {
    let Snapshot { world, journal, .. } = snapshot;
    let wilds = world.wilds();
    let overview = with_spinner("Surveying the ranges", || Overview::of(world));
    let mut tidings = Tiding::all(wilds, journal);
    for tiding in &mut tidings {
        tiding.text = journal.in_own_names(&tiding.text);
    }
    if !as_json {
        return print_tables(snapshot, &overview, &tidings);
    }
    let populations = overview.populations.iter();
    let entry = |tiding: &Tiding| {
        let at = tiding.at.round().as_ivec2();
        json!({ "year": tiding.year, "text": tiding.text, "x": at.x, "z": at.y })
    };
    let all = json!({
        "year": world.year(),
        "warming_c": rounded(overview.warming_c, 2),
        "rain_factor": rounded(overview.rain, 3),
        "tree_line_m": rounded(overview.tree_line_m, 0),
        "biomass_t": overview.biomass_t.round(),
        "shannon": rounded(overview.shannon, 3),
        "populations": populations.map(|extent| population(wilds, extent)).collect::<Vec<_>>(),
        "chronicle": tidings.iter().map(entry).collect::<Vec<_>>(),
    });
    say(serde_json::to_string_pretty(&all)?)
}

fn population(wilds: &Wilds, extent: &Extent) -> Value {
    let heritage = &extent.heritage;
    let gene = |gene: Gene| {
        (
            NAMES[gene as usize].to_owned(),
            json!(rounded(heritage.gene(gene), 3)),
        )
    };
    let alleles = heritage.loci().iter().map(|locus| {
        (
            locus.name().to_owned(),
            json!(rounded(heritage.frequency(locus), 4)),
        )
    });
    json!({
        "species": wilds.species[usize::from(extent.population.species)].id,
        "lineage": extent.population.lineage_number().map(|number| number + 1),
        "area_km2": rounded(extent.area_km2, 3),
        "mean_x": extent.middle.x.round(),
        "mean_z": extent.middle.y.round(),
        "mean_altitude_m": rounded(extent.mean_altitude_m, 0),
        "genes": Gene::ALL.into_iter().map(gene).collect::<Map<_, _>>(),
        "alleles": alleles.collect::<Map<_, _>>(),
    })
}

fn print_tables(snapshot: &Snapshot, overview: &Overview, tidings: &[Tiding]) -> Result<()> {
    let wilds = snapshot.world.wilds();
    say(format_args!(
        "Year {}: {:+.1} °C and {:.0}% of the usual rain. Trees reach {:.0} m.\n\
         Biomass {:.1} million tonnes; Shannon diversity {:.2}.\n",
        snapshot.world.year(),
        overview.warming_c,
        overview.rain * 100.0,
        overview.tree_line_m,
        overview.biomass_t / 1e6,
        overview.shannon
    ))?;
    say(format_args!(
        "{:<28}{:>8}{:>10}{:>10}{:>10}",
        "species", "lineage", "km²", "north m", "up m"
    ))?;
    for extent in &overview.populations {
        let lineage = extent.population.lineage_number();
        say(format_args!(
            "{:<28}{:>8}{:>10.1}{:>10.0}{:>10.0}",
            wilds.species[usize::from(extent.population.species)].id,
            lineage.map_or(String::new(), |number| (number + 1).to_string()),
            extent.area_km2,
            extent.middle.x,
            extent.mean_altitude_m
        ))?;
    }
    if !tidings.is_empty() {
        say("")?;
    }
    for tiding in tidings {
        say(format_args!("Year {:<7}{}", tiding.year, tiding.text))?;
    }
    Ok(())
}
