//! A new world's first view is judged by its real plants: flowers at the feet, a wood at one hand, and the way ahead open.

use super::{BEARINGS, near};
use crate::curve::smoothstep;
use crate::ecology::{Plant, Tended, Wilds, patches_within};
use crate::game::journal::organs_of;
use crate::land::calendar::Season;
use glam::DVec2;
use rayon::prelude::*;

/// `views` holds a score, a place and a yaw for each bearing of each site.
pub fn judge_by_plants(wilds: &Wilds, views: &mut [(f32, DVec2, f64)]) {
    views.par_chunks_mut(BEARINGS as usize).for_each(|views| {
        let (at, is_in_flower) = (views[0].1, |herb: &Plant| {
            let species = &wilds.species[herb.species];
            organs_of(species)[1] && species.phenology(Season::Summer.month()).flowers > 0.5
        });
        let flowers: Vec<_> = patches_within(at, 12.0)
            .flat_map(|patch| wilds.herbs(patch, 0))
            .filter(is_in_flower)
            .collect();
        let mut trees = Tended::new(0).census(wilds, at, 45.0);
        trees.retain(|tree| tree.height_m > 1.5);
        for (score, _, yaw) in views {
            // How far ahead a plant stands, and how far to the right.
            let seen = |plant: &Plant| DVec2::from_angle(-*yaw).rotate(plant.at - at).as_vec2();
            let blooms = flowers
                .iter()
                .map(seen)
                .filter(|at| at.x > at.y.abs().max(2.0) && at.x < 12.0)
                .count();
            let in_the_way = |tree: &Plant| {
                let (at, crown) = (seen(tree), tree.height_m * 0.3 + 0.5);
                // The lowest boughs of a tree in the open reach farther than its crown.
                let overhangs = f32::from(at.length() < crown * 1.7 + 2.0) * 3.0;
                overhangs
                    + f32::from(at.x > -crown * 0.5 && at.y.abs() < crown + 0.2 * at.x)
                        * crown
                        * 8.0
                        / (at.x.max(0.0) + 4.0)
            };
            let at_hand = trees
                .iter()
                .filter(|tree| tree.height_m > 8.0)
                .map(seen)
                .filter(|at| (0.4..1.0).contains(&(at.y.abs() / at.x)));
            *score *= (0.02 + smoothstep(0.0, 60.0, blooms as f32))
                * near(trees.iter().map(in_the_way).sum(), 0.0, 1.0)
                * (0.03 + smoothstep(0.0, 9.0, at_hand.count() as f32));
        }
    });
}
