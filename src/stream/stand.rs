//! Makes the stands of a scene from the patches under them.

use super::lens::Lens;
use super::packer::{Foot, Packer, Push};
use super::posture::root_plate;
use super::shape::Shapes;
use super::sports::Sports;
use crate::curve::byte;
use crate::ecology::{DormantPatch, PATCH_M, Patch, Plant, Storey, Tended, Wilds};
use crate::land::boulders::{BOULDERS, Boulder, STONES};
use crate::scene::plants::{COVER_CELL_M, Instance, Stand, StandKey};
use glam::{IVec2, Vec3Swizzles};
use std::borrow::Cow;
use std::ops::Range;

const _: () = assert!(
    COVER_CELL_M == crate::ecology::PATCH_M,
    "cover is given by the patch"
);

/// A wild patch that has fallen up to this many years behind catches up, and is not replayed from
/// the start.
const CATCH_UP_YEARS: i32 = 40;

/// What spares a stand's next version most of its work, and changes nothing in it.
#[derive(Default)]
pub struct Carried {
    /// Its wild patches as they will be next year, to step on from.
    wild: Vec<Option<KnownPatch>>,
    /// Of its trees and shrubs, in order.
    feet: Vec<Foot>,
    boulders: Option<Vec<Boulder>>,
    /// What each patch came to, if it was wild and had no sport.
    packed: Vec<Option<Packed>>,
    /// The stand itself, if its next version is for the same year and lens. The player's work in
    /// one patch then leaves the others as they are.
    pub(super) stand: Option<Stand>,
}

impl Carried {
    /// While years pass slowly, the room that its patches take matters more than the time to wake
    /// them.
    pub fn put_to_sleep(&mut self) {
        for known in self.wild.iter_mut().flatten() {
            if let KnownPatch::Awake(patch) = known {
                *known = KnownPatch::Dormant(DormantPatch::of(patch));
            }
        }
    }
}

enum KnownPatch {
    Awake(Box<Patch>),
    Dormant(DormantPatch),
}

/// One patch's share of a stand's lists.
#[derive(Clone)]
struct Packed {
    instances: Range<u32>,
    root_plates: Range<u32>,
}

fn part_of<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

/// The stand in the year of `tended`. `before` is from its last version, if it was resident then.
pub fn make_stand(
    wilds: &Wilds,
    shapes: &Shapes,
    tended: &Tended,
    key: StandKey,
    mut before: Carried,
    lens: Lens,
) -> (Stand, Carried, Sports) {
    let packer = Packer {
        wilds,
        shapes,
        lens,
        feet: &before.feet,
        sports: Default::default(),
    };
    let year = key.storey.year_for(tended.year);
    let mut instances = Vec::new();
    let mut wild = Vec::new();
    let mut packed = Vec::new();
    let mut cover = Vec::new();
    let mut root_plates = Vec::new();
    for (place, index) in patches_of(key).enumerate() {
        if key.storey == Storey::Ground {
            packer.add_herbs(tended, index, &mut push_to(&mut instances));
            continue;
        }
        let stored = tended.get(index);
        let known = before.wild.get_mut(place).and_then(Option::take);
        let (first_instance, first_plate) = (instances.len() as u32, root_plates.len() as u32);
        let sports = packer.sports.borrow().count();
        let unchanged = before
            .packed
            .get(place)
            .cloned()
            .flatten()
            .filter(|_| stored.is_none());
        if let Some((last, part)) = before.stand.as_ref().zip(unchanged) {
            instances.extend(part_of(last.instances(), &part.instances));
            root_plates.extend(part_of(&last.root_plates, &part.root_plates));
            cover.extend(last.cover.get(place));
            wild.push(known);
        } else {
            let now = match stored {
                Some(patch) => Cow::Borrowed(patch),
                None => Cow::Owned(wild_patch(wilds, index, year, key.storey, known)),
            };
            let mut next = Patch::clone(&now);
            next.step(wilds);
            packer.add_through_the_year(&now, &next, key.storey, &mut push_to(&mut instances));
            if key.storey == Storey::Under {
                packer.add_guests(&now, &next, &mut push_to(&mut instances));
                let plate = |log: Plant| root_plate(&wilds.land, &wilds.species[log.species], &log);
                root_plates.extend(now.snags_and_logs().filter_map(plate));
                cover.push([now.floor_light, next.floor_light].map(|light| byte(1.0 - light)));
            } else if !next.is_burnt_out() {
                next.dead = Vec::new();
            }
            next.living.shrink_to_fit();
            wild.push(stored.is_none().then(|| KnownPatch::Awake(next.into())));
        }
        let is_plain = stored.is_none() && packer.sports.borrow().count() == sports;
        packed.push(is_plain.then_some(Packed {
            instances: first_instance..instances.len() as u32,
            root_plates: first_plate..root_plates.len() as u32,
        }));
        if key.storey == Storey::Canopy {
            packer.add_set_trees(tended, index, &mut push_to(&mut instances));
        }
    }
    instances.shrink_to_fit();
    let sports = packer.sports.into_inner();
    let boulders = boulders(wilds, key, year, before.boulders);
    let carried = Carried {
        wild,
        feet: feet(&instances),
        boulders: Some(boulders.clone()),
        packed,
        stand: None,
    };
    let mut stand = Stand::new(key, instances);
    stand.year = year;
    stand.boulders = boulders;
    stand.root_plates = root_plates;
    stand.cover = cover;
    stand.workload = sports.workload(stand.instances()).unwrap_or(stand.workload);
    (stand, carried, sports)
}

fn push_to(instances: &mut Vec<Instance>) -> impl Push {
    |_: &Plant, instance| instances.push(instance)
}

/// Row by row along Z.
fn patches_of(key: StandKey) -> impl Iterator<Item = IVec2> {
    let side = (key.size_m() / PATCH_M) as i32;
    let first = IVec2::new(key.x, key.z) * side;
    (0..side * side).map(move |place| first + IVec2::new(place % side, place / side))
}

/// Steps on from `known` where that is quicker than a replay.
fn wild_patch(
    wilds: &Wilds,
    index: IVec2,
    year: i32,
    storey: Storey,
    known: Option<KnownPatch>,
) -> Patch {
    let is_recent = |known_year: i32| (0..=CATCH_UP_YEARS).contains(&(year - known_year));
    let mut patch = match known {
        Some(KnownPatch::Awake(patch)) if is_recent(patch.year) => *patch,
        Some(KnownPatch::Dormant(patch)) if is_recent(patch.year()) => patch.woken(wilds, index),
        _ => Patch::wild(wilds, index, year, storey == Storey::Under),
    };
    while patch.year < year {
        patch.step(wilds);
    }
    patch
}

/// Each with the light that it has in `year`.
fn boulders(wilds: &Wilds, key: StandKey, year: i32, known: Option<Vec<Boulder>>) -> Vec<Boulder> {
    let land = &wilds.land;
    let mut boulders = known.unwrap_or_else(|| match key.storey {
        Storey::Canopy => land.crags(key.corner(), key.size_m()),
        Storey::Under => land.boulders(key.corner(), key.size_m(), BOULDERS),
        Storey::Ground => land.boulders(key.corner(), key.size_m(), STONES),
    });
    // Crags stand clear of the trees.
    for boulder in boulders.iter_mut().filter(|_| key.storey != Storey::Canopy) {
        let at = boulder.at.xz();
        let site = land.site_with(at, &land.spot(at), 0.0);
        boulder.sky = wilds.canopy(at, &site, year).floor_light();
    }
    boulders
}

fn feet(instances: &[Instance]) -> Vec<Foot> {
    let mut feet: Vec<_> = instances
        .iter()
        .filter(|plant| plant.is_standing())
        .map(|plant| Foot {
            place: [plant.x, plant.z],
            height_m: plant.y,
        })
        .collect();
    feet.sort_unstable_by_key(|foot| foot.place);
    feet
}
