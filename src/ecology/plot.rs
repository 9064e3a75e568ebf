//! What never changes about a patch: its site, the places where a tree can stand, and its wild seed rain.
//!
//! Those places are a jittered grid across the whole world. Each has a hashed priority, and its rank
//! among its eight neighbours keeps big trees apart across the borders of patches.

use super::disturbance::Schedule;
use super::{PATCH_M, Storey, Wilds, niche};
use crate::curve::smoothstep;
use crate::dice::Dice;
use crate::land::{Site, Spot};
use glam::{DVec2, IVec2};

const SIDE: usize = 5;
pub const SITES: usize = SIDE * SIDE;
/// The share of wooded patches that hold an ancient tree, and the least lifespan of one.
const VETERANS: f32 = 0.06;
const VETERAN_YEARS: f32 = 200.0;
/// How long a veteran's place stays empty after its death.
pub const VACANT_YEARS: i32 = 40;

/// A species in the wild seed rain.
pub(super) struct Claim {
    pub species: u16,
    pub ground_fit: f32,
    /// The sum of the weights up to this one.
    pub up_to: f32,
    /// A bit for each site that it may take.
    pub sites: u32,
}

/// A line of ancient trees, one after another on the same spot, that outlive every disturbance.
#[derive(Clone, Copy)]
pub(super) struct Veteran {
    pub species: u16,
    pub ground_fit: f32,
    pub offset: [u8; 2],
    /// A year in which one of them was born, and the years from one birth to the next.
    pub born: i32,
    pub cycle: i32,
}

pub(super) struct Plot {
    pub index: IVec2,
    pub dice: Dice,
    pub site: Site,
    pub wooded: f32,
    /// Whether water or a village is near enough that each place must be looked at.
    pub is_broken: bool,
    pub offsets: [[u8; 2]; SITES],
    pub ranks: [u8; SITES],
    pub claims: Vec<Claim>,
    pub veteran: Option<Veteran>,
    pub schedule: Schedule,
}

/// Whether water may lie within a patch whose middle is `spot`.
pub(super) fn is_waterside(spot: &Spot) -> bool {
    spot.river.is_some() || spot.depth > -24.0
}

impl Plot {
    pub fn new(wilds: &Wilds, index: IVec2) -> Self {
        let (land, middle) = (&wilds.land, (index.as_dvec2() + 0.5) * PATCH_M);
        let spot = land.spot(middle);
        let rise = |step: DVec2| {
            if spot.depth > 8.0 {
                0.0
            } else {
                (land.height(middle + step) - spot.ground) / 6.0
            }
        };
        let site = land.site_with(
            middle,
            &spot,
            glam::Vec2::new(rise(DVec2::X * 6.0), rise(DVec2::Y * 6.0)).length(),
        );
        let is_broken = is_waterside(&spot) || land.village_near(middle, PATCH_M).is_some();
        Self::with(
            wilds,
            index,
            site,
            wilds.woodedness(middle, &site),
            is_broken,
        )
    }

    /// A plot whose site is given, whatever the land there is like.
    pub fn with(wilds: &Wilds, index: IVec2, site: Site, wooded: f32, is_broken: bool) -> Self {
        let (land, middle, grid) = (
            &wilds.land,
            (index.as_dvec2() + 0.5) * PATCH_M,
            wilds.land.dice.key(30),
        );
        let first = index * SIDE as i32 - 1;
        let priorities: [[u64; SIDE + 2]; SIDE + 2] = std::array::from_fn(|z| {
            std::array::from_fn(|x| grid.cell(first.x + x as i32, first.y + z as i32).0)
        });
        let own = |site: usize| priorities[site / SIDE + 1][site % SIDE + 1];
        let offset = |site: usize| {
            let lots = own(site).to_le_bytes();
            [(site % SIDE, lots[0]), (site / SIDE, lots[1])]
                .map(|(cell, lot)| ((cell * 256 + 16 + usize::from(lot) * 7 / 8) / SIDE) as u8)
        };
        let rank = |site: usize| {
            (0..9)
                .filter(|n| priorities[site / SIDE + n / 3][site % SIDE + n % 3] > own(site))
                .count() as u8
        };
        let mut plot = Self {
            index,
            dice: land.dice.key(31).cell(index.x, index.y),
            site,
            wooded,
            is_broken,
            offsets: std::array::from_fn(offset),
            ranks: std::array::from_fn(rank),
            claims: Vec::new(),
            veteran: None,
            schedule: Schedule::new(wilds, middle, wooded),
        };
        if site.depth < 8.0 {
            plot.stake_claims(wilds, middle, std::array::from_fn(own));
        }
        plot
    }

    pub fn position(&self, offset: [u8; 2]) -> DVec2 {
        (self.index.as_dvec2() + (DVec2::from(offset.map(f64::from)) + 0.5) / 256.0) * PATCH_M
    }

    pub fn offset_of(&self, at: DVec2) -> [u8; 2] {
        ((at / PATCH_M - self.index.as_dvec2()) * 256.0)
            .to_array()
            .map(|step| step as u8)
    }

    pub fn site_of(&self, offset: [u8; 2]) -> u8 {
        let [x, z] = offset.map(|step| usize::from(step) * SIDE / 256);
        (z * SIDE + x) as u8
    }

    /// Whether a species can root at a place: not in the water, unless it lives there, and not in a house or on a path.
    pub fn has_footing(&self, wilds: &Wilds, species: u16, offset: [u8; 2]) -> bool {
        let (species, at) = (&wilds.species[usize::from(species)], self.position(offset));
        if !self.is_broken {
            return (species.habitat.water_depth > 0.0) == (self.site.depth > 0.0);
        }
        let spot = wilds.land.spot(at);
        niche::footing(species, spot.depth, spot.is_salt()) > 0.5
            && wilds.land.settlement(at).trodden == 0.0
    }

    fn stake_claims(&mut self, wilds: &Wilds, middle: DVec2, priorities: [u64; SITES]) {
        let land = &wilds.land;
        let sites = |allowed: &dyn Fn(usize) -> bool| {
            (0..SITES)
                .map(|site| u32::from(allowed(site)) << site)
                .sum::<u32>()
        };
        let by_lot = |shift: u32, share: f32| {
            sites(&|site| f32::from((priorities[site] >> shift) as u16) < share * 65536.0)
        };
        let spots = self
            .is_broken
            .then(|| self.offsets.map(|offset| land.spot(self.position(offset))));
        let unsettled = sites(&|site| {
            !self.is_broken || land.settlement(self.position(self.offsets[site])).clearing < 0.5
        });
        let for_trees = by_lot(16, self.wooded * self.wooded.sqrt().sqrt().max(0.25));
        let (mut claims, mut up_to) = (Vec::new(), 0.0);
        for storey in [Storey::Canopy, Storey::Under] {
            for (index, climate, ground_fit) in wilds.suited(storey, &self.site) {
                let (species, grove) = (&wilds.species[index], wilds.grove(index, middle));
                let common = species.habitat.abundance * climate * ground_fit;
                let (weight, open) = if storey == Storey::Canopy {
                    (
                        wilds.traits[index].seed_rain * (0.02 + grove.powi(4)),
                        for_trees,
                    )
                } else {
                    // Where trees close in, shrubs take what they can get; in the open they keep to their thickets.
                    let thicket = 0.012 + smoothstep(0.52, 0.75, grove);
                    (
                        1.2 * thicket + 0.3,
                        by_lot(32, (0.3 * thicket * common + 0.3 * self.wooded).min(0.5)),
                    )
                };
                let footed = match &spots {
                    Some(spots) => sites(&|site| {
                        niche::footing(species, spots[site].depth, spots[site].is_salt()) > 0.5
                    }),
                    None => {
                        u32::MAX
                            * u32::from(
                                (species.habitat.water_depth > 0.0) == (self.site.depth > 0.0),
                            )
                    }
                };
                if open & footed & unsettled != 0 {
                    up_to += weight * common;
                    claims.push(Claim {
                        species: index as u16,
                        ground_fit,
                        up_to,
                        sites: open & footed & unsettled,
                    });
                }
            }
        }
        self.claims = claims;
        self.veteran = self.find_veteran(wilds, middle);
        if let Some(veteran) = self.veteran {
            let taken = 1 << self.site_of(veteran.offset);
            self.claims
                .iter_mut()
                .for_each(|claim| claim.sites &= !taken);
        }
    }

    /// On a village green, or by chance on the best site of a wooded patch.
    fn find_veteran(&self, wilds: &Wilds, middle: DVec2) -> Option<Veteran> {
        let green = wilds
            .land
            .village_near(middle, 0.0)
            .map(|village| village.middle);
        let green = green.filter(|green| (green / PATCH_M).as_ivec2() == self.index);
        if green.is_none() && self.dice.unit(0) > VETERANS * self.wooded.max(0.1) {
            return None;
        }
        let best = || {
            (0..SITES)
                .find(|&site| self.ranks[site] == 0)
                .map(|site| self.offsets[site])
        };
        let offset = green.map(|green| self.offset_of(green)).or_else(best)?;
        let lot = |&(index, climate, ground): &(usize, f32, f32)| {
            let species = &wilds.species[index];
            let chance = if green.is_some() {
                species.life.lifespan / species.about.height
            } else {
                self.dice.unit(wilds.dice[index].0)
            };
            (chance * species.habitat.abundance.sqrt() * climate * ground).to_bits()
        };
        let suits = |&(index, climate, ground): &(usize, f32, f32)| {
            wilds.traits[index].lifespan >= VETERAN_YEARS
                && climate * ground > 0.5
                && self.has_footing(wilds, index as u16, offset)
        };
        let (index, _, ground_fit) = wilds
            .suited(Storey::Canopy, &self.site)
            .filter(suits)
            .max_by_key(lot)?;
        let cycle = wilds.traits[index].lifespan as i32 + VACANT_YEARS;
        let age = if green.is_some() {
            0.45
        } else {
            self.dice.unit(1)
        };
        let is_allowed =
            green.is_some() || wilds.land.settlement(self.position(offset)).clearing == 0.0;
        is_allowed.then_some(Veteran {
            species: index as u16,
            ground_fit,
            offset,
            born: -(age * cycle as f32) as i32,
            cycle,
        })
    }
}
