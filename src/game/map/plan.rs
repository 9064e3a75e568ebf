//! A map from so near that it is a garden plan: each tree, shrub and sown plant is a disc.

use super::area::Area;
use crate::botany::species::{Form, Species};
use crate::curve::{byte, smoothstep};
use crate::ecology::{Plant, Storey, patches_within};
use crate::fauna::needs::Provender;
use crate::world::World;
use glam::{IVec2, Vec3};

/// No wider a square has its plants drawn.
pub const WIDEST_PLAN_M: f64 = 520.0;

/// The player's own are ringed in gold. Colours are encoded as sRGB.
const OWN_INK: Vec3 = Vec3::new(0.87, 0.6, 0.05);
const WILD_INK: Vec3 = Vec3::new(0.2, 0.27, 0.15);

/// Draws them over a picture of the square, the tallest last.
pub fn draw_plants(world: &World, area: Area, side: usize, pixels: &mut [[u8; 4]]) {
    const LEAST_RADIUS_PIXELS: f32 = 2.2;
    const OPACITY: f32 = 0.72;
    const PALENESS: f32 = 0.22;
    const INK_PIXELS: [f32; 2] = [0.7, 1.8];

    let (wilds, tended) = (world.wilds(), world.tended());
    let radius_m = area.size_m * std::f64::consts::FRAC_1_SQRT_2;
    let mut plants = tended.census(wilds, area.middle, radius_m);
    plants.extend(
        patches_within(area.middle, radius_m)
            .flat_map(|patch| tended.favours.set_trees(wilds, patch)),
    );
    plants.sort_by_key(|plant| (!plant.is_native(), plant.height_m.to_bits()));
    let pixel_m = (area.size_m / side as f64) as f32;
    for plant in &plants {
        let species = &wilds.species[plant.species];
        let radius = (crown_radius_m(species, plant) / pixel_m).max(LEAST_RADIUS_PIXELS);
        let is_a_flower = Storey::of(species) == Storey::Ground && Provender::is_showy(species);
        let colour = if is_a_flower {
            species.flower.colour
        } else {
            species.leaf.colour
        };
        let fill = colour.encoded().lerp(Vec3::ONE, PALENESS);
        let (ink, ink_pixels) = match plant.is_native() {
            true => (WILD_INK, INK_PIXELS[0]),
            false => (OWN_INK, INK_PIXELS[1].min(radius / 2.0)),
        };
        let (middle, reach) = (area.pixel_of(plant.at, side), radius as i32 + 1);
        for offset in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| IVec2::new(x, y)))
        {
            let pixel = middle + offset;
            if pixel.min_element() < 0 || pixel.max_element() >= side as i32 {
                continue;
            }
            let inside = radius - offset.as_vec2().length();
            let inked = smoothstep(ink_pixels + 0.5, ink_pixels - 0.5, inside);
            let opacity = smoothstep(-0.5, 0.5, inside) * OPACITY;
            let old = &mut pixels[pixel.y as usize * side + pixel.x as usize];
            let under = Vec3::new(old[0].into(), old[1].into(), old[2].into()) / f32::from(u8::MAX);
            *old = under
                .lerp(fill.lerp(ink, inked), opacity)
                .extend(1.0)
                .to_array()
                .map(byte);
        }
    }
}

/// Roughly.
fn crown_radius_m(species: &Species, plant: &Plant) -> f32 {
    let in_heights = match species.about.form {
        Form::Conifer => 0.15,
        Form::Tree | Form::Palm => 0.25,
        _ => 0.45,
    };
    plant.height_m * in_heights
}
