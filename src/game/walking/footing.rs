//! What a footstep falls on, for its sound.

use crate::ecology::Wilds;
use crate::game::flight::EYE_M;
use crate::game::news::Underfoot;
use crate::land::calendar::Calendar;
use crate::scene::Camera;

const SPLASH_DEPTH_M: f32 = 0.03;
/// Snow lies in a month that is colder than this, or where the weather has whitened this share.
const SNOW_C: f32 = -0.3;
const SNOW_COVER: f32 = 0.5;
/// Steeper ground is bare rock.
const ROCK_SLOPE: f32 = 0.8;
/// Feet this far above the ground are on a boulder.
const ON_BOULDER_M: f64 = 0.1;
/// Ground is bare where it is drier than this, this low by the sea, or trodden this much.
const BARE_MOISTURE: f32 = 0.42;
const BEACH_HEIGHT_M: f32 = 2.5;
const PATH_TRODDEN: f32 = 0.5;
/// Under more canopy than this lie fallen leaves.
const LITTER_COVER: f32 = 0.5;

pub fn underfoot(wilds: &Wilds, calendar: &Calendar, camera: &Camera) -> Underfoot {
    let at = camera.ground();
    let site = wilds.land.site(at);
    let temperature = wilds.temperature_in(calendar, at, site.height_m);
    let is_on_boulder = camera.at.y - EYE_M > f64::from(site.height_m) + ON_BOULDER_M;
    let is_beach = site.is_salt && site.height_m < BEACH_HEIGHT_M;
    let is_over_water = camera.at.y - EYE_M > f64::from(site.height_m + site.depth) + ON_BOULDER_M;
    if site.depth > SPLASH_DEPTH_M && !is_over_water {
        Underfoot::Water
    } else if temperature < SNOW_C || calendar.weather.whitened > SNOW_COVER {
        Underfoot::Snow
    } else if site.slope > ROCK_SLOPE || is_on_boulder {
        Underfoot::Stone
    } else if site.moisture() < BARE_MOISTURE
        || is_beach
        || wilds.land.settlement(at).trodden > PATH_TRODDEN
    {
        Underfoot::Sand
    } else if wilds.canopy(at, &site, calendar.year()).cover > LITTER_COVER {
        Underfoot::Litter
    } else {
        Underfoot::Grass
    }
}
