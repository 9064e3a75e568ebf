//! Every shape that a stream draws, by number. The plain ones stay for good. Those of sports are
//! made as workers meet them, and a number is used again once no stand holds a [`Lease`] on it.

use crate::botany::Kind;
use crate::botany::species::Species;
use crate::botany::support::Support;
use crate::genetics::Look;
use crate::scene::plants::{Shape, SportShape};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Past this many, a sport is drawn plain.
const MOST_SPORT_SHAPES: usize = 4096;
/// So many numbers lie idle before one is used again, since the GPU may still hold a stand that
/// has just let go of one.
const IDLE_SHAPES: usize = 32;

/// A sport's shape, by its number.
pub(super) type Lease = Arc<u16>;

/// A species with a look, and the one whose textures that is drawn with.
type Dressed = (Arc<Kind>, Arc<Kind>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SportKey {
    pub plain: u16,
    pub look: Look,
    pub is_wild: bool,
    /// For a guest on a sport, the shape of that.
    pub host: Option<u16>,
}

#[derive(Default)]
pub(super) struct Catalogue(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    all: Vec<Shape>,
    /// The oldest first.
    sports: Vec<Slot>,
    revision: u64,
}

struct Slot {
    key: SportKey,
    number: u16,
    lease: Weak<u16>,
}

impl Catalogue {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds plain shapes, and returns the number of the first.
    pub fn add(&self, shapes: impl IntoIterator<Item = Shape>) -> u16 {
        let mut contents = self.contents();
        let first = contents.all.len() as u16;
        contents.all.extend(shapes);
        contents.revision += 1;
        first
    }

    pub fn all(&self) -> Vec<Shape> {
        self.contents().all.clone()
    }

    /// It grows whenever a shape is added or replaced.
    pub fn revision(&self) -> u64 {
        self.contents().revision
    }

    pub fn lease(&self, key: SportKey) -> Option<Lease> {
        // Dressing is slow, and a frame may be waiting for the lock.
        let (plain, known) = self.contents().kinds_for(key);
        let kinds = known.unwrap_or_else(|| dressed(&plain, key.look));

        let mut contents = self.contents();
        let mut same = contents.sports.iter().filter(|slot| slot.key == key);
        if let Some(lease) = same.find_map(|slot| slot.lease.upgrade()) {
            return Some(lease);
        }
        let shape = contents.shape_for(key, kinds);
        let number = contents.place(shape)?;
        let lease = Arc::new(number);
        contents.sports.push(Slot {
            key,
            number,
            lease: Arc::downgrade(&lease),
        });
        contents.revision += 1;
        Some(lease)
    }
}

impl Contents {
    fn shape(&self, number: u16) -> &Shape {
        &self.all[usize::from(number)]
    }

    /// A sport's plain species, and its own if another of its shapes has them.
    fn kinds_for(&self, key: SportKey) -> (Arc<Kind>, Option<Dressed>) {
        let plain = &self.shape(key.plain).kind;
        let is_same_sport = |slot: &&Slot| {
            slot.key.look == key.look && Arc::ptr_eq(&self.shape(slot.key.plain).kind, plain)
        };
        let known = self.sports.iter().find(is_same_sport).map(|slot| {
            let known = self.shape(slot.number);
            (known.kind.clone(), known.painted().clone())
        });
        (plain.clone(), known)
    }

    fn shape_for(&self, key: SportKey, (kind, painted): Dressed) -> Shape {
        let plain = self.shape(key.plain);
        let host = key.host.map(|number| self.shape(number));
        let has_own_model = kind.mesh_hash != plain.kind.mesh_hash;
        Shape {
            // A guest has as many as its host, which it must fit.
            variants: match host {
                Some(host) => host.variants,
                None if has_own_model && plain.host.is_none() => 1,
                None => plain.variants,
            },
            kind,
            individual: plain.individual,
            support: host
                .map(|host| Support::Tree(host.kind.clone(), host.individual))
                .or(plain.support.clone()),
            host: key.host.or(plain.host),
            sport: Some(SportShape {
                plain: key.plain,
                painted,
                is_wild: key.is_wild,
            }),
        }
    }

    fn place(&mut self, shape: Shape) -> Option<u16> {
        let is_idle = |slot: &Slot| slot.lease.strong_count() == 0;
        if self.sports.iter().filter(|slot| is_idle(slot)).count() > IDLE_SHAPES {
            let slot = self.sports.remove(self.sports.iter().position(is_idle)?);
            self.all[usize::from(slot.number)] = shape;
            return Some(slot.number);
        }
        let number = u16::try_from(self.all.len())
            .ok()
            .filter(|_| self.sports.len() < MOST_SPORT_SHAPES)?;
        self.all.push(shape);
        Some(number)
    }
}

/// Leaves of one colour are tinted, so that they need no textures of their own.
fn dressed(plain: &Kind, look: Look) -> Dressed {
    let kind = Kind::new(look.given_to(plain));
    if kind.leaf.variegation > 0.0 || kind.pictures.leaf.is_some() {
        return (kind.clone(), kind);
    }
    let mut painted = Species::clone(&kind);
    let (leaf, usual) = (&mut painted.leaf, &plain.leaf);
    leaf.colour = usual.colour;
    leaf.spring_colour = usual.spring_colour;
    leaf.autumn_colour = usual.autumn_colour;
    leaf.underside = usual.underside;
    leaf.translucency = usual.translucency;
    (kind, Kind::new(painted))
}
