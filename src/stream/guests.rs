//! Packs climbers, epiphytes and wood fungi. A guest's model is made in its host's space, so its
//! instance is a copy of its host's, with another shape and its own colours.

use super::packer::{Packer, Push};
use crate::ecology::{Patch, Plant, Storey};
use crate::scene::plants::{FULL_SCALE, Instance, TURN_STEPS};
use std::f32::consts::TAU;

impl Packer<'_> {
    /// Adds all that a patch's trees and walls bear, as those change from one year to the `next`.
    pub fn add_guests(&self, now: &Patch, next: &Patch, push: &mut impl Push) {
        let wilds = self.wilds;
        let guests = now.wild_guests(wilds);
        let with_host = |guest: Plant| Some((now.host_of(wilds, &guest)?.id, guest));
        let sown: Vec<(u64, Plant)> = now.plants().filter_map(with_host).collect();

        let mut shapes_on_host = Vec::new();
        let mut dress_host = |host: &Plant, placing: Instance| {
            shapes_on_host.clear();
            let (plain_host, _) = self.shapes.of(&wilds.species[host.species], host);
            let sport_host = Some(placing.shape).filter(|shape| *shape != plain_host);
            let own = sown
                .iter()
                .filter(|(id, _)| *id == host.id)
                .map(|(_, guest)| *guest);
            for guest in own.chain(guests.on(host)) {
                let Some(plain) = self.shapes.on_host(guest.species, plain_host) else {
                    continue;
                };
                let shape = self.dressed(plain, &guest, sport_host);
                self.note_if_a_find(&guest, &placing);
                // Two of one species would be the same model in the same place.
                if !shapes_on_host.contains(&shape) {
                    shapes_on_host.push(shape);
                    let mut genes = self.genes(&guest);
                    genes[0] = placing.genes[0];
                    push(
                        &guest,
                        Instance {
                            shape,
                            genes,
                            ..placing
                        },
                    );
                }
            }
        };
        let may_bear =
            |host: &Plant| sown.iter().any(|(id, _)| *id == host.id) || guests.may_be_on(host);
        for host in now.plants().chain(now.snags_and_logs()).filter(may_bear) {
            self.add_plant(
                host,
                next.find(host.id),
                Storey::Under,
                now.year,
                &mut dress_host,
            );
        }

        for climber in wilds.wall_climbers(now.index()) {
            let plant = &climber.plant;
            let bearing = libm::atan2f(climber.facing.y, climber.facing.x);
            push(
                plant,
                Instance {
                    shape: self.dressed(self.shapes.on_wall(plant.species), plant, None),
                    scale: [FULL_SCALE; 2],
                    turn: (bearing / TAU * TURN_STEPS as f32).round() as i32 as u8,
                    slope: [0; 2],
                    ..self.instance(plant, [plant.height_m; 2], Storey::Under, now.year)
                },
            );
        }
    }
}
