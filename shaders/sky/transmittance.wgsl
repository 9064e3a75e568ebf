// How much light gets through the air from space.
//
// Source: Schüler 2012, "An Approximation to the Chapman Grazing-Incidence Function for Atmospheric Scattering".
// Cost: a few exponentials, and no table.
// Gaps: ozone thins with the air, and has no layer of its own.
// Imports and shared constants: `src/render/sky/shaders.rs`.

const PLANET_RADIUS_M = 6.36e6;
// Absorption per metre at sea level. It stands in for a layer higher up, and is made stronger for that.
const OZONE_STRENGTH = 1.9;
const OZONE = vec3(0.65e-6, 1.88e-6, 0.085e-6) * OZONE_STRENGTH;
// Aerosols absorb a little besides what they scatter.
const MIE_EXTINCTION_RATIO = 1.1;

// The optical depth from a height to space, in metres at sea level's density: Chapman's function, as Schüler (2012)
// approximates it. `up` is the cosine of the zenith angle, here and below.
fn optical_depth(height: f32, up: f32, scale_height: f32) -> f32 {
    // Keeps the depth finite for a ray through the planet.
    const MAX_EXPONENT = 20.0;
    // Radii are in scale heights.
    let radius = (PLANET_RADIUS_M + height) / scale_height;
    let grazing = sqrt(0.5 * PI * radius);
    let upward = exp(-height / scale_height) * grazing / ((grazing - 1.0) * abs(up) + 1.0);
    // A ray that dips crosses the whole air through its lowest point, less the part that is behind it.
    let lowest_radius = radius * sqrt(saturate(1.0 - up * up));
    let downward = 2.0 * grazing * exp(min(PLANET_RADIUS_M / scale_height - lowest_radius, MAX_EXPONENT)) - upward;
    return scale_height * select(downward, upward, up >= 0.0);
}

// The share of light from space that reaches a height.
fn transmittance(height: f32, up: f32) -> vec3f {
    let rayleigh_depth = optical_depth(height, up, RAYLEIGH_HEIGHT_M);
    let mie_depth = optical_depth(height, up, MIE_HEIGHT_M);
    return exp(-(RAYLEIGH + OZONE) * rayleigh_depth - MIE * MIE_EXTINCTION_RATIO * mie_depth);
}
