//! "Try in world": plants a species where it thrives, and takes the player there.

use super::camera::Camera;
use super::flight::{EYE_M, surface};
use super::snapshot::Snapshot;
use crate::botany::Kind;

use crate::ecology::niche;
use crate::land::grid::middle;
use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};
use rayon::prelude::*;
use std::sync::Arc;

const SEARCH_SIDE: usize = 300;

impl Snapshot {
    pub fn show_off(&mut self, kind: &Arc<Kind>) -> Result<()> {
        let (wilds, player) = (&self.wilds, self.camera.ground());
        let judge = |at: DVec2| {
            let site = wilds.land.site(at);
            let fit = niche::fit(kind, &site);
            let is_free = fit > 0.25 && wilds.land.village_near(at, 80.0).is_none();
            let drawbacks =
                wilds.canopy(at, &site, 0).cover * 0.2 + site.slope * 0.5 + at.distance(player) as f32 / 400_000.0;
            is_free.then_some((((fit - drawbacks) * 1e5) as i32, at.as_ivec2().to_array()))
        };
        let best =
            (0..SEARCH_SIDE * SEARCH_SIDE).into_par_iter().filter_map(|cell| judge(middle(cell, SEARCH_SIDE))).max();
        let at = best.map(|(_, at)| DVec2::from(at.map(f64::from)));
        let at = at.with_context(|| {
            format!("there is nowhere in this world that {} can live; widen its habitat", kind.about.name)
        })?;

        let wilds = Arc::make_mut(&mut self.wilds);
        let species = wilds.take_in(kind);

        let height = f64::from(kind.about.height);
        let radius = (height * 1.1).clamp(7.0, 60.0);
        ensure!(
            Arc::make_mut(&mut self.tended).plant_stand(wilds, species, at, radius) > 0,
            "{} found no ground to root in",
            kind.about.name
        );
        self.journal.note_sowing(&wilds.species[species].id, at, self.calendar.years, 0, &[]);
        // The player faces north, with the sun behind.
        let stand = at - DVec2::X * if height < 2.0 { radius * 0.7 } else { radius * 1.5 + height * 0.3 };
        Arc::make_mut(&mut self.tended).clear(wilds, stand - DVec2::X * 6.0, 8.0);
        let eye = DVec3::new(stand.x, surface(&wilds.land, stand) + EYE_M, stand.y);
        self.camera = Camera::new(
            eye,
            0.0,
            ((surface(&wilds.land, at) + height * 0.4 - eye.y) / stand.distance(at)).atan().max(-0.16),
        );
        Ok(())
    }
}
