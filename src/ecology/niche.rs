//! How well a site suits a species. Plants follow their own tolerances; there are no biome labels.
//!
//! A *fit* runs from 0, where the species cannot live, to 1, where it thrives. It is 1 throughout
//! the range in the species file, and falls away over a margin beyond each end.

use crate::botany::species::{Dispersal, Habitat, Species};
use crate::curve::{between, mix, ramp, smoothstep};
use crate::genetics::genes::{COLD_GENE_C, DROUGHT_GENE_SHARE};
use crate::land::Site;

/// A site's moisture, from savanna to closed forest.
pub(super) const CLOSURE_MOISTURE: [f32; 2] = [0.55, 1.25];
/// The shade tolerance over which a species becomes a plant of the forest floor.
pub(super) const SHADE_PLANT_TOLERANCE: [f32; 2] = [0.5, 0.9];

pub(super) const TEMPERATURE_MARGIN_C: f32 = 2.5;
/// No wild population lives farther than this beyond its species' temperatures.
pub(super) const CLIMATE_REACH_C: f32 = TEMPERATURE_MARGIN_C + COLD_GENE_C;
/// Nor does a native live farther than this, since its genes never go so far.
pub(super) const NATIVE_REACH_C: f32 = TEMPERATURE_MARGIN_C + COLD_GENE_C / 2.0;
/// As shares of the least and the most rain.
const DRY_MARGIN: f32 = 0.35;
const WET_MARGIN: f32 = 0.4;
/// Added to an amount of rain that is divided by, since it may be 0.
const RAIN_EPSILON_MM: f32 = 1.0;
const WETNESS_MARGIN: f32 = 0.15;
/// The slope at which the fit is gone: a multiple of the steepest that suits, and a little more.
const SLOPE_LIMIT_RATIO: f32 = 1.25;
const SLOPE_EPSILON: f32 = 0.01;

/// The fit to each end of a species' ranges of temperature and rain.
pub(super) struct ClimateFits {
    pub warm_enough: f32,
    pub cool_enough: f32,
    pub wet_enough: f32,
    pub dry_enough: f32,
}

/// The fit to each of a species' needs of the ground.
pub(super) struct GroundFits {
    pub moist: f32,
    pub drained: f32,
    pub level: f32,
    pub coastal: f32,
}

/// From 0 where the species cannot live to 1 where it thrives.
pub fn fit(species: &Species, site: &Site) -> f32 {
    footing(species, site.depth, site.is_salt)
        * climate_fit(species, site, 0.0, 0.0)
        * ground_fit(species, site)
}

/// From 0 to 1: whether the species can root where water has this depth.
pub fn footing(species: &Species, depth: f32, is_salt: bool) -> f32 {
    /// The least depth for a floating plant, and for an emergent one, which also takes a wet bank.
    const FLOATING_DEPTH_M: f32 = 0.45;
    const EMERGENT_DEPTH_M: f32 = -0.15;
    const SHALLOW_MARGIN_M: f32 = 0.2;
    const DEEP_MARGIN_M: f32 = 0.1;
    /// How far a land plant stands above the sea at least, which leaves a beach.
    const SHORE_M: f32 = 1.4;
    /// How far above the sea it is at home, from an inland species to a coastal one.
    const ABOVE_SALT_M: [f32; 2] = [4.0, 1.9];
    /// How much nearer to the sea the most tolerant of salt comes.
    const STRAND_M: f32 = 0.8;
    /// The least height and the height at home above fresh water.
    const BANK_M: [f32; 2] = [0.12, 0.24];

    let deepest = species.habitat.water_depth;
    let is_aquatic = deepest > 0.0;
    match (is_aquatic, is_salt) {
        (true, _) => {
            let saltiness = if is_salt {
                species.habitat.salt_tolerance
            } else {
                1.0
            };
            let shallowest = if species.floats() {
                FLOATING_DEPTH_M
            } else {
                EMERGENT_DEPTH_M
            };
            saltiness
                * smoothstep(shallowest - SHALLOW_MARGIN_M, shallowest, depth)
                * smoothstep(deepest + DEEP_MARGIN_M, deepest, depth)
        }
        (false, true) => {
            let at_home_m = between(ABOVE_SALT_M, species.habitat.coastal);
            smoothstep(
                SHORE_M,
                at_home_m,
                STRAND_M * species.habitat.salt_tolerance - depth,
            )
        }
        (false, false) => ramp(BANK_M, -depth),
    }
}

/// The fit to the lower end of a range.
#[inline]
fn at_least(value: f32, min: f32, margin: f32) -> f32 {
    smoothstep(min - margin, min, value)
}

/// The fit to the upper end of a range.
#[inline]
fn at_most(value: f32, max: f32, margin: f32) -> f32 {
    smoothstep(max + margin, max, value)
}

/// The water that plants get. Ground water makes up for some missing rain.
pub fn water_mm(site: &Site) -> f32 {
    ground_water_mm(site.rain_mm, site.wetness)
}

#[inline]
pub(super) fn ground_water_mm(rain_mm: f32, wetness: f32) -> f32 {
    /// Against the rain: what a ridge keeps, and what the wettest ground gains over that.
    const RIDGE_SHARE: f32 = 0.85;
    const GROUND_WATER_SHARE: f32 = 0.5;

    rain_mm * (RIDGE_SHARE + GROUND_WATER_SHARE * wetness)
}

#[inline(always)]
pub(super) fn warm_enough(habitat: &Habitat, temperature: f32) -> f32 {
    at_least(temperature, habitat.min_temperature, TEMPERATURE_MARGIN_C)
}

#[inline(always)]
pub(super) fn cool_enough(habitat: &Habitat, temperature: f32) -> f32 {
    at_most(temperature, habitat.max_temperature, TEMPERATURE_MARGIN_C)
}

#[inline(always)]
pub(super) fn wet_enough(habitat: &Habitat, water_mm: f32) -> f32 {
    at_least(
        water_mm,
        habitat.min_rain,
        habitat.min_rain * DRY_MARGIN + RAIN_EPSILON_MM,
    )
}

#[inline(always)]
pub(super) fn dry_enough(habitat: &Habitat, water_mm: f32) -> f32 {
    at_most(
        water_mm,
        habitat.max_rain,
        habitat.max_rain * WET_MARGIN + RAIN_EPSILON_MM,
    )
}

#[inline(always)]
pub(super) fn warmth_fit(habitat: &Habitat, temperature: f32) -> f32 {
    warm_enough(habitat, temperature) * cool_enough(habitat, temperature)
}

#[inline(always)]
pub(super) fn water_fit(habitat: &Habitat, water_mm: f32) -> f32 {
    wet_enough(habitat, water_mm) * dry_enough(habitat, water_mm)
}

/// How well warmth and water suit a plant whose range is moved toward cold and drought by genes
/// from -1 to 1.
#[inline]
pub(super) fn climate_fit(species: &Species, site: &Site, cold: f32, drought: f32) -> f32 {
    // Most of a flora is far too cold or too warm for any one site.
    let (habitat, temperature) = (&species.habitat, site.temperature + COLD_GENE_C * cold);
    if temperature < habitat.min_temperature - TEMPERATURE_MARGIN_C
        || temperature > habitat.max_temperature + TEMPERATURE_MARGIN_C
    {
        return 0.0;
    }
    let fits = climate_fits(species, site, cold, drought);
    (fits.warm_enough * fits.cool_enough) * (fits.wet_enough * fits.dry_enough)
}

#[inline]
pub(super) fn climate_fits(species: &Species, site: &Site, cold: f32, drought: f32) -> ClimateFits {
    let habitat = &species.habitat;
    let temperature = site.temperature + COLD_GENE_C * cold;
    let water = water_mm(site) / (1.0 - DROUGHT_GENE_SHARE * drought);
    ClimateFits {
        warm_enough: warm_enough(habitat, temperature),
        cool_enough: cool_enough(habitat, temperature),
        wet_enough: wet_enough(habitat, water),
        dry_enough: dry_enough(habitat, water),
    }
}

/// How well the slope, the wetness and the distance from the sea suit the species.
pub fn ground_fit(species: &Species, site: &Site) -> f32 {
    let fits = ground_fits(species, site);
    fits.moist * fits.drained * fits.level * fits.coastal
}

#[inline]
pub(super) fn ground_fits(species: &Species, site: &Site) -> GroundFits {
    let habitat = &species.habitat;
    // An angle is less than its tangent, which spares working that out on most ground.
    let level = if site.slope <= habitat.max_slope.to_radians() {
        1.0
    } else {
        let steepest = libm::tanf(habitat.max_slope.to_radians());
        smoothstep(
            steepest * SLOPE_LIMIT_RATIO + SLOPE_EPSILON,
            steepest,
            site.slope,
        )
    };
    GroundFits {
        moist: at_least(site.wetness, habitat.min_wetness, WETNESS_MARGIN),
        drained: at_most(site.wetness, habitat.max_wetness, WETNESS_MARGIN),
        level,
        coastal: mix(1.0, site.coast, habitat.coastal),
    }
}

/// What is most wrong with a site's climate for the species, if anything is.
pub(super) fn complaint(species: &Species, site: &Site) -> Option<String> {
    /// A fault's severity is how far through the margin the site lies. Up to this, it is let pass.
    const SLIGHT: f32 = 0.15;

    let habitat = &species.habitat;
    let water = water_mm(site);
    let faults = [
        (
            (habitat.min_temperature - site.temperature) / TEMPERATURE_MARGIN_C,
            format!("too cold: it needs {} °C", habitat.min_temperature),
        ),
        (
            (site.temperature - habitat.max_temperature) / TEMPERATURE_MARGIN_C,
            format!("too warm: it bears {} °C at most", habitat.max_temperature),
        ),
        (
            (1.0 - water / (habitat.min_rain + RAIN_EPSILON_MM)) / DRY_MARGIN,
            format!("too dry: it needs {} mm of rain", habitat.min_rain),
        ),
        (
            (water / (habitat.max_rain + RAIN_EPSILON_MM) - 1.0) / WET_MARGIN,
            format!("too wet: it bears {} mm of rain at most", habitat.max_rain),
        ),
    ];
    faults
        .into_iter()
        .filter(|(severity, _)| *severity > SLIGHT)
        .max_by(|(one, _), (other, _)| one.total_cmp(other))
        .map(|(_, fault)| fault)
}

/// How well the species lives in `light`, the share of the sky that reaches it.
pub fn light_fit(species: &Species, light: f32) -> f32 {
    const NEEDED_BY_TOLERANCE: [f32; 2] = [0.75, 0.05];
    /// How far below that need the fit is gone, and how far above it the fit is whole.
    const MARGIN_BELOW: f32 = 0.3;
    const MARGIN_ABOVE: f32 = 0.15;
    /// Plants of deep shade give way to others in the open, and keep only this much of their fit.
    const OPEN_LIGHT: [f32; 2] = [0.6, 1.0];
    const OUTCOMPETED_FIT: f32 = 0.08;

    let tolerance = species.habitat.shade_tolerance;
    let needed = between(NEEDED_BY_TOLERANCE, tolerance);
    let lit = smoothstep(needed - MARGIN_BELOW, needed + MARGIN_ABOVE, light);
    let outcompeted = ramp(SHADE_PLANT_TOLERANCE, tolerance) * ramp(OPEN_LIGHT, light);
    lit * mix(1.0, OUTCOMPETED_FIT, outcompeted)
}

/// The species' weight in a stand of `age` years: heavy seeders get there first, and the
/// shade-tolerant and long-lived take over.
pub fn succession_fit(species: &Species, age: f32) -> f32 {
    /// The ages between which pioneers give way.
    const SUCCESSION_YEARS: [f32; 2] = [25.0, 110.0];
    /// What any species has, early and late.
    const EARLY_BASE: f32 = 0.1;
    const LATE_BASE: f32 = 0.3;
    /// What the least seed crop is worth, and the powers of ten in the greatest.
    const SEEDING_BASE: f32 = 0.5;
    const SEED_CROP_DECADES: f32 = 7.0;
    /// Its lifespan against the stand's age, from long dead to still in its prime.
    const PERSISTENCE_BY_LIFESPAN: [f32; 2] = [0.3, 1.5];
    const LEAST_PERSISTENCE: f32 = 0.25;

    let tolerance = species.habitat.shade_tolerance;
    let persistence = ramp(PERSISTENCE_BY_LIFESPAN, species.life.lifespan / age);
    let late = (LATE_BASE + tolerance) * persistence.max(LEAST_PERSISTENCE);
    if age >= SUCCESSION_YEARS[1] {
        return late;
    }
    let seeding = SEEDING_BASE + libm::log10f(species.life.seeds) / SEED_CROP_DECADES;
    let early = (1.0 - tolerance) * seeding + EARLY_BASE;
    mix(early, late, ramp(SUCCESSION_YEARS, age))
}

/// How far a site's warmth and wet are those of a rainforest, from 0 to 1.
pub(super) fn tropicality(site: &Site) -> f32 {
    const WARMTH_C: [f32; 2] = [15.0, 22.0];
    const MOISTURE: [f32; 2] = [0.8, 1.5];

    ramp(WARMTH_C, site.temperature) * ramp(MOISTURE, site.moisture())
}

/// How wide the species' groves are: the farther its seed goes, the wider.
pub fn grove_m(species: &Species) -> f64 {
    /// For a plant 1 m tall. The width goes as the square root of the height.
    const UNIT_GROVE_M: f64 = 34.0;

    let reach = match species.life.dispersal {
        Dispersal::Wind => 1.6,
        Dispersal::Animals => 1.1,
        Dispersal::Falling => 0.7,
    };
    reach * UNIT_GROVE_M * f64::from(species.about.height.sqrt())
}
