//! How well a site suits a species. Plants follow their own tolerances; there are no biome labels.

use crate::botany::species::{Dispersal, Species};
use crate::curve::{mix, smoothstep};
use crate::land::Site;

/// How far a land plant stands above the sea at least, which leaves a beach, and above fresh water.
const SHORE_M: f32 = 1.4;
const BANK_M: f32 = 0.12;
/// How much colder, and by what share drier, a gene of 1 lets a plant live.
pub(super) const COLD_GENE_C: f32 = 3.0;
pub(super) const DROUGHT_GENE_SHARE: f32 = 0.45;

/// From 0 to 1: whether the species can root where water has this depth.
pub fn footing(species: &Species, depth: f32, is_salt: bool) -> f32 {
    let deepest = species.habitat.water_depth;
    if deepest > 0.0 {
        let shallowest = if species.floats() { 0.45 } else { -0.15 };
        f32::from(!is_salt)
            * smoothstep(shallowest - 0.2, shallowest, depth)
            * smoothstep(deepest + 0.1, deepest, depth)
    } else if is_salt {
        smoothstep(SHORE_M, mix(4.0, 1.9, species.habitat.coastal), -depth)
    } else {
        smoothstep(BANK_M, BANK_M * 2.0, -depth)
    }
}

fn within(value: f32, min: f32, max: f32, below: f32, above: f32) -> [f32; 2] {
    [
        smoothstep(min - below, min, value),
        smoothstep(max + above, max, value),
    ]
}

/// From 0 where the species cannot live to 1 where it thrives.
pub fn fit(species: &Species, site: &Site) -> f32 {
    footing(species, site.depth, site.is_salt)
        * climate_fit(species, site, 0.0, 0.0)
        * ground_fit(species, site)
}

/// Ground water makes up for some missing rain.
pub fn water_mm(site: &Site) -> f32 {
    site.rain_mm * (0.85 + 0.5 * site.wetness)
}

/// How well warmth and water suit a plant whose range is moved toward cold and drought by genes from -1 to 1.
pub fn climate_fit(species: &Species, site: &Site, cold: f32, drought: f32) -> f32 {
    let [[cold, warm], [dry, wet]] = climate_fits(species, site, cold, drought);
    (cold * warm) * (dry * wet)
}

/// How far the site is warm enough and cool enough, and wet enough and dry enough.
#[inline]
pub(super) fn climate_fits(
    species: &Species,
    site: &Site,
    cold: f32,
    drought: f32,
) -> [[f32; 2]; 2] {
    let (habitat, water) = (
        &species.habitat,
        water_mm(site) / (1.0 - DROUGHT_GENE_SHARE * drought),
    );
    [
        within(
            site.temperature + COLD_GENE_C * cold,
            habitat.min_temperature,
            habitat.max_temperature,
            2.5,
            2.5,
        ),
        within(
            water,
            habitat.min_rain,
            habitat.max_rain,
            habitat.min_rain * 0.35 + 1.0,
            habitat.max_rain * 0.4 + 1.0,
        ),
    ]
}

/// How well the slope, the wetness and the distance from the sea suit the species.
pub fn ground_fit(species: &Species, site: &Site) -> f32 {
    let [moist, drained, level, coastal] = ground_fits(species, site);
    moist * drained * level * coastal
}

/// How far the ground is moist, drained, level and near the sea enough.
#[inline]
pub(super) fn ground_fits(species: &Species, site: &Site) -> [f32; 4] {
    let habitat = &species.habitat;
    let steepest = libm::tanf(habitat.max_slope.to_radians());
    let [moist, drained] = within(
        site.wetness,
        habitat.min_wetness,
        habitat.max_wetness,
        0.15,
        0.15,
    );
    [
        moist,
        drained,
        smoothstep(steepest * 1.25 + 0.01, steepest, site.slope),
        mix(1.0, site.coast, habitat.coastal),
    ]
}

/// What is most wrong with a site's climate for the species, if anything is.
pub fn complaint(species: &Species, site: &Site) -> Option<String> {
    let (habitat, water) = (&species.habitat, water_mm(site));
    let faults = [
        (
            (habitat.min_temperature - site.temperature) / 2.5,
            format!("too cold: it needs {} °C", habitat.min_temperature),
        ),
        (
            (site.temperature - habitat.max_temperature) / 2.5,
            format!("too warm: it bears {} °C at most", habitat.max_temperature),
        ),
        (
            (1.0 - water / (habitat.min_rain + 1.0)) / 0.35,
            format!("too dry: it needs {} mm of rain", habitat.min_rain),
        ),
        (
            (water / (habitat.max_rain + 1.0) - 1.0) / 0.4,
            format!("too wet: it bears {} mm of rain at most", habitat.max_rain),
        ),
    ];
    faults
        .into_iter()
        .filter(|fault| fault.0 > 0.15)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|fault| fault.1)
}

/// How well the species lives in `light`, the share of the sky that reaches it.
pub fn light_fit(species: &Species, light: f32) -> f32 {
    let tolerance = species.habitat.shade_tolerance;
    let needed = mix(0.75, 0.05, tolerance);
    // Plants of deep shade give way to others in the open.
    smoothstep(needed - 0.3, needed + 0.15, light)
        * mix(
            1.0,
            0.08,
            smoothstep(0.5, 0.9, tolerance) * smoothstep(0.6, 1.0, light),
        )
}

/// The species' claim on a stand of `age` years: heavy seeders get there first, and the
/// shade-tolerant and long-lived take over.
pub fn succession_fit(species: &Species, age: f32) -> f32 {
    let pioneer =
        (1.0 - species.habitat.shade_tolerance) * (0.5 + libm::log10f(species.life.seeds) / 7.0);
    let late = (0.3 + species.habitat.shade_tolerance)
        * smoothstep(0.3, 1.5, species.life.lifespan / age).max(0.25);
    mix(pioneer + 0.1, late, smoothstep(25.0, 110.0, age))
}

/// How wide the species' groves are: the farther its seed goes, the wider.
pub fn grove_m(species: &Species) -> f64 {
    let reach = match species.life.dispersal {
        Dispersal::Wind => 1.6,
        Dispersal::Animals => 1.1,
        Dispersal::Falling => 0.7,
    };
    reach * 34.0 * f64::from(species.about.height.sqrt())
}
