//! Ancient trees, which nothing but age or the axe kills. Nothing holds one back either, so its
//! size follows from its age, and it needs no replay. A line of them is as old as the world, so it
//! goes by the land's own climate, whatever the ranges do, and has the genes of the first ones.

use super::grid::{middle_of, patch_at};
use super::member::{Member, VETERAN_SERIAL};
use super::neighbourhood::Suited;
use super::niche;
use super::plot::{Plot, SQUARES, VeteranLine};
use super::ranges::Population;
use super::wilds::Wilds;
use crate::botany::storey::Storey;
use crate::genetics::genes::{GENES, Genes};
use crate::land::LandKind;

/// The share of wooded patches that hold a veteran. Open land counts as a little wooded.
const SHARE_OF_PATCHES: f32 = 0.06;
const LEAST_WOODED: f32 = 0.1;
/// The share of those that pests take, at their worst.
const LOST_TO_PESTS: f32 = 0.75;
/// What a species needs to give veterans.
const LEAST_LIFESPAN_YEARS: f32 = 200.0;
const LEAST_FIT: f32 = 0.5;
/// How long a veteran's place stays empty after its death.
const VACANT_YEARS: i32 = 40;
/// How far through its cycle the tree on a village green is when the world begins.
const VILLAGE_TREE_PHASE: f32 = 0.45;
/// Against a full-grown tree of its species.
const EXTRA_HEIGHT: f32 = 1.12;
const EXTRA_DIAMETER: f32 = 1.1;

/// On a village green, or by chance on the best microsite of a wooded patch.
pub(super) fn find_line(wilds: &Wilds, plot: &Plot) -> Option<VeteranLine> {
    let green = wilds
        .land
        .village_near(middle_of(plot.index), 0.0)
        .map(|village| village.middle)
        .filter(|&green| patch_at(green) == plot.index);
    let offset = match green {
        Some(green) => plot.offset_of(green),
        None => wild_offset(wilds, plot)?,
    };
    let is_on_green = green.is_some();
    let suited = choose_species(wilds, plot, offset, is_on_green)?;
    let cycle_years = wilds.traits[suited.species].lifespan as i32 + VACANT_YEARS;
    let phase = if is_on_green {
        VILLAGE_TREE_PHASE
    } else {
        plot.dice.unit(1)
    };
    Some(VeteranLine {
        species: suited.species as u16,
        ground_fit: suited.ground_fit,
        offset,
        born: -(phase * cycle_years as f32) as i32,
        cycle_years,
    })
}

/// Where the veteran of a plot without a village green stands, if it has one.
fn wild_offset(wilds: &Wilds, plot: &Plot) -> Option<[u8; 2]> {
    let luck = plot.dice.unit(0);
    if luck
        > SHARE_OF_PATCHES
            * plot.wooded.max(LEAST_WOODED)
            * (1.0 - LOST_TO_PESTS * niche::tropicality(&plot.site))
    {
        return None;
    }
    let best = (0..SQUARES).find(|&microsite| plot.ranks[microsite] == 0)?;
    let offset = plot.offsets[best];
    (plot.clearing_at(wilds, offset) == 0.0).then_some(offset)
}

/// Villagers plant what is long-lived and low. Elsewhere each species draws a lot.
fn choose_species(
    wilds: &Wilds,
    plot: &Plot,
    offset: [u8; 2],
    is_on_green: bool,
) -> Option<Suited<'static>> {
    let has_reached = |species: usize| {
        let is_on_an_island = wilds.land.atlas.kind == LandKind::Archipelago && !is_on_green;
        !is_on_an_island
            || wilds
                .neighbourhood_by(plot.reading, 0)
                .native(species)
                .is_some()
    };
    let can_grow_old = |suited: &Suited| {
        wilds.traits[suited.species].lifespan >= LEAST_LIFESPAN_YEARS
            && suited.fit() > LEAST_FIT
            && plot.has_footing(wilds, suited.species as u16, offset)
            && has_reached(suited.species)
    };
    let score = |suited: &Suited| {
        let species = &wilds.species[suited.species];
        let favour = if is_on_green {
            species.life.lifespan / species.about.height
        } else {
            plot.dice.unit(wilds.dice[suited.species].0)
        };
        let score =
            favour * species.habitat.abundance.sqrt() * suited.climate_fit * suited.ground_fit;
        // Positive floats are in the order of their bits.
        score.to_bits()
    };
    (wilds.wild_species(Storey::Canopy).iter())
        .filter_map(|&species| wilds.suited(wilds.as_planted(species), &plot.site))
        .filter(can_grow_old)
        .max_by_key(score)
}

/// A plot's veteran in `year`, if one is alive.
pub(super) fn alive_in(wilds: &Wilds, plot: &Plot, year: i32) -> Option<Member> {
    let line = plot.veterans?;
    let age = (year - line.born).rem_euclid(line.cycle_years);
    if age >= line.cycle_years - VACANT_YEARS {
        return None;
    }
    let born = year - age;
    let species = usize::from(line.species);
    let kin = wilds.neighbourhood_by(plot.reading, 0).native(species);
    let member = Member {
        born,
        genes: Genes::around(
            kin.map_or([0.0; GENES], |kin| kin.genes),
            plot.dice.key(born as u64),
        ),
        alleles: wilds.native_alleles(Population::native(species), plot.position(line.offset)),
        species: line.species,
        offset: line.offset,
        serial: VETERAN_SERIAL,
        light: u8::MAX,
        ..Member::default()
    };
    let mut member = member.with_phenotype(wilds, plot, &plot.site, line.ground_fit);
    size_for_age(&mut member, wilds, age as f32);
    Some(member)
}

/// Its diameter goes as its age until it is mature, and from then on as the square root.
pub(super) fn size_for_age(veteran: &mut Member, wilds: &Wilds, age: f32) {
    let traits = veteran.traits_in(wilds);
    let stature = veteran.stature() * EXTRA_HEIGHT;
    let maturity = age / traits.mature_years;
    let height_m = traits.height_m * veteran.species_in(wilds).growth(age) * stature;
    let relative_diameter = maturity.min(maturity.sqrt() * EXTRA_DIAMETER);
    veteran.set_size(height_m, traits.diameter_m * relative_diameter);
}
