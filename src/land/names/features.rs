//! Finds the islands, peaks, lakes, rivers and woods that are worth a name.

use crate::land::grid::middle;
use crate::land::islands::regions;
use crate::land::rivers::M_PER_KM;
use crate::land::terrain::Land;
use crate::land::toponym::{Feature, Toponym};
use glam::DVec2;
use std::f32::consts::PI;

/// In the order of [`Land::toponyms`], as yet without their names.
pub(super) fn find(land: &Land) -> Vec<Toponym> {
    const VILLAGE_M: f32 = 300.0;
    const LANDMARK_M: f32 = 150.0;

    let atlas = &land.atlas;
    let villages = (atlas.villages.iter())
        .map(|village| unnamed(Feature::Village, village.number, village.middle, VILLAGE_M));
    let landmarks = (atlas.landmarks.iter()).map(|landmark| {
        unnamed(
            Feature::Landmark(landmark.kind),
            landmark.number,
            landmark.middle,
            LANDMARK_M,
        )
    });
    let natural = [islands, peaks, lakes, rivers, woods].map(|find| find(land));
    villages
        .chain(landmarks)
        .chain(natural.into_iter().flatten())
        .collect()
}

fn unnamed(feature: Feature, number: usize, at: DVec2, radius_m: f32) -> Toponym {
    Toponym {
        feature,
        number,
        name: String::new(),
        at,
        radius_m,
    }
}

fn greatest_first(mut toponyms: Vec<Toponym>, most: usize) -> Vec<Toponym> {
    toponyms.sort_by(|one, other| other.radius_m.total_cmp(&one.radius_m));
    toponyms.truncate(most);
    toponyms
}

/// The best of some scored places, each at least a distance from any better one.
fn spaced(mut scored: Vec<(f32, DVec2)>, apart_m: f64, most: usize) -> Vec<DVec2> {
    scored.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    let mut kept: Vec<DVec2> = Vec::new();
    for (_, at) in scored {
        if kept.len() < most && kept.iter().all(|other| other.distance(at) > apart_m) {
            kept.push(at);
        }
    }
    kept
}

/// A greater landmass is the mainland.
fn islands(land: &Land) -> Vec<Toponym> {
    const AREA_KM2: std::ops::Range<f32> = 0.5..600.0;
    const MOST: usize = 30;

    let all = land.islands().all.iter().enumerate();
    let named = all
        .filter(|(_, island)| AREA_KM2.contains(&island.area_km2))
        .map(|(number, island)| {
            unnamed(
                Feature::Island,
                number,
                island.middle,
                (island.area_km2 / PI).sqrt() * M_PER_KM,
            )
        });
    greatest_first(named.collect(), MOST)
}

/// Summits that are the highest ground for some way round, and stand well over it.
fn peaks(land: &Land) -> Vec<Toponym> {
    const SIDE: usize = 256;
    const RINGS_M: [f64; 3] = [256.0, 700.0, 1400.0];
    const LEAST_RISE_M: f32 = 75.0;
    const APART_M: f64 = 3800.0;
    const MOST: usize = 36;
    const RADIUS_M: f32 = 900.0;
    const CLIMB_STEPS: usize = 4;

    let height = &land.atlas.height;
    let ways = || (-1..=1).flat_map(|x| (-1..=1).map(move |z| DVec2::new(x.into(), z.into())));
    let summit = |cell: usize| {
        let at = middle(cell, SIDE);
        let top_m = Some(height.linear(at)).filter(|top_m| *top_m > LEAST_RISE_M)?;
        let around = |radius_m: f64| ways().map(move |way| height.linear(at + way * radius_m));
        let is_highest = RINGS_M
            .into_iter()
            .all(|radius_m| around(radius_m).all(|other_m| other_m <= top_m));
        let mean_m = || around(RINGS_M[2]).sum::<f32>() / ways().count() as f32;
        (is_highest && top_m - mean_m() > LEAST_RISE_M).then_some((top_m, at))
    };
    let uphill = |at: DVec2, _| {
        let steps = ways().map(|way| at + way * f64::from(height.cell_m()));
        steps
            .max_by(|one, other| height.linear(*one).total_cmp(&height.linear(*other)))
            .unwrap_or(at)
    };
    let summits = (0..SIDE * SIDE)
        .filter_map(summit)
        .chain([(f32::MAX, height.highest())]);
    let peak = |at| {
        unnamed(
            Feature::Peak,
            0,
            (0..CLIMB_STEPS).fold(at, uphill),
            RADIUS_M,
        )
    };
    spaced(summits.collect(), APART_M, MOST)
        .into_iter()
        .map(peak)
        .collect()
}

fn lakes(land: &Land) -> Vec<Toponym> {
    const SIDE: usize = 512;
    const OPEN_WATER: f32 = 0.8;
    const MOST: usize = 40;
    /// The lake of a crater has that landmark's name.
    const LANDMARK_M: f64 = 500.0;

    let nearness = &land.atlas.lakes.nearness;
    let (_, waters) = regions(
        SIDE,
        |cell| nearness.values[nearness.cell(middle(cell, SIDE))] > OPEN_WATER,
        |_| true,
    );
    let has_no_name = |at: DVec2| {
        (land.atlas.landmarks.iter()).all(|landmark| landmark.middle.distance(at) > LANDMARK_M)
    };
    let named = (waters.iter().filter(|lake| has_no_name(lake.middle))).map(|lake| {
        unnamed(
            Feature::Lake,
            0,
            lake.middle,
            (lake.area_km2 / PI).sqrt() * M_PER_KM,
        )
    });
    greatest_first(named.collect(), MOST)
}

/// Each stands for the middle of its course, and reaches half its length.
fn rivers(land: &Land) -> Vec<Toponym> {
    const LEAST_KM: f32 = 3.0;
    const MOST: usize = 70;

    let long = land
        .atlas
        .rivers
        .iter()
        .enumerate()
        .filter(|(_, river)| river.length_km() > LEAST_KM);
    let named = long.filter_map(|(number, river)| {
        let at = river.nodes.get(river.nodes.len() / 2)?.at.as_dvec2();
        Some(unnamed(
            Feature::River,
            number,
            at,
            river.length_km() * M_PER_KM / 2.0,
        ))
    });
    greatest_first(named.collect(), MOST)
}

/// Where woodland is deepest, in a climate that closes it.
fn woods(land: &Land) -> Vec<Toponym> {
    const SIDE: usize = 96;
    const DEEP: f32 = 0.66;
    const LOWEST_M: f32 = 10.0;
    const LEAST_MOISTURE: f32 = 1.35;
    const LEAST_C: f32 = 2.0;
    const APART_M: f64 = 3300.0;
    const MOST: usize = 70;
    const RADIUS_M: f32 = 800.0;

    let depth = |cell: usize| {
        let at = middle(cell, SIDE);
        let depth = (land.atlas.height.linear(at) > LOWEST_M).then(|| land.woodland_noise(at, 0.0));
        let depth = depth.filter(|depth| *depth > DEEP)?;
        let site = land.site_with(at, &land.smooth_spot(at), 0.0);
        let is_wooded =
            site.depth < 0.0 && site.moisture() > LEAST_MOISTURE && site.temperature > LEAST_C;
        (is_wooded && land.moor(at, &site) == 0.0).then_some((depth, at))
    };
    let deepest = spaced((0..SIDE * SIDE).filter_map(depth).collect(), APART_M, MOST);
    deepest
        .into_iter()
        .map(|at| unnamed(Feature::Wood, 0, at, RADIUS_M))
        .collect()
}
