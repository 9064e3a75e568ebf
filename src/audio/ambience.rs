//! What can be heard where the player is.

use crate::curve::smoothstep;
use crate::game::Game;
use crate::land::climate;
use glam::DVec2;

/// Water is listened for at these distances, on this many bearings.
const RINGS_M: [f64; 4] = [6.0, 20.0, 55.0, 140.0];
const BEARINGS: u32 = 8;

/// How loud each thing is, from 0 to about 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ambience {
    pub wind: f32,
    pub leaves: f32,
    pub surf: f32,
    pub brook: f32,
    pub rain: f32,
    pub birds: f32,
    pub gulls: f32,
    pub owls: f32,
    pub frogs: f32,
    pub crickets: f32,
    pub grasshoppers: f32,
    /// From -1 at the left to 1 at the right.
    pub water_side: f32,
    /// 1 under water.
    pub muffled: f32,
}

impl Ambience {
    pub fn of(game: &Game) -> Self {
        let (wilds, camera, calendar) = (game.world().wilds(), &game.camera, game.calendar());
        let (at, weather, month) = (camera.ground(), calendar.weather, calendar.month());
        let site = wilds.land.site(at);
        let above = camera.at.y as f32 - site.height_m - site.depth.max(0.0);
        let (low, canopy) = (
            smoothstep(120.0, 15.0, above),
            wilds.canopy(at, &site, calendar.year()),
        );

        let (mut sea, mut land, mut current, mut pond, mut side, mut wood) =
            (0.0f32, 0.0f32, 0.0f32, 0.0f32, 0.0, canopy.cover);
        for bearing in 0..BEARINGS {
            let way =
                DVec2::from_angle(f64::from(bearing) * std::f64::consts::TAU / f64::from(BEARINGS));
            for (ring, near) in RINGS_M.into_iter().zip([1.0, 0.7, 0.4, 0.18]) {
                let spot = wilds.land.spot(at + way * ring);
                let heard = if spot.depth > 0.0 { near } else { 0.0 };
                land = land.max(near - heard);
                side += heard * way.dot(camera.heading().perp()) as f32;
                if spot.is_salt() {
                    sea = sea.max(heard);
                } else {
                    current = current
                        .max(heard * near * smoothstep(0.05, 1.2, spot.flow.length()).max(0.12));
                    pond = pond.max(heard);
                }
            }
            let beside = at + way * 45.0;
            wood = wood.max(
                0.5 * wilds
                    .canopy(
                        beside,
                        &wilds.land.site_with(beside, &wilds.land.spot(beside), 0.0),
                        0,
                    )
                    .cover,
            );
        }

        let warmth = climate::temperature_in(month, at.x, site.height_m);
        let (sun, fair) = (
            calendar.sun().y,
            low * smoothstep(0.6, 0.0, weather.rain + weather.snow),
        );
        let (day, night) = (
            fair * smoothstep(-0.1, 0.03, sun),
            fair * smoothstep(0.03, -0.1, sun),
        );
        let green = land * smoothstep(0.2, 0.8, site.moisture()) * smoothstep(-4.0, 6.0, warmth);
        // Birds sing most at dawn.
        let chorus = 0.55 + 0.45 * smoothstep(0.4, 0.1, sun) * f32::from(calendar.hour < 12.0);
        Self {
            wind: weather.wind
                * (0.5 - 0.3 * canopy.cover * low
                    + 0.5 * smoothstep(20.0, 600.0, above + site.height_m * 0.3)),
            leaves: weather.wind
                * low
                * (0.15 * green
                    + wood * (1.0 - 0.8 * canopy.deciduous * smoothstep(6.0, 2.0, warmth))),
            surf: low * sea * (0.3 + 0.7 * land),
            brook: low * current,
            rain: weather.rain,
            birds: day * chorus * (0.06 * land + green * (0.3 + 0.7 * wood)),
            gulls: day * sea * land,
            owls: night * wood,
            frogs: night * pond * smoothstep(6.0, 13.0, warmth),
            crickets: night * land * smoothstep(6.0, 14.0, warmth),
            grasshoppers: day * land * (1.0 - 0.6 * canopy.cover) * smoothstep(14.0, 28.0, warmth),
            water_side: (side * 0.15f32).clamp(-0.6, 0.6),
            muffled: f32::from(above < 0.0 && site.depth > 0.0),
        }
    }
}
