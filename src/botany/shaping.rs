//! What has been shaped by hand: the outline of a species' crown, and the cuts and bends of one
//! individual. Each is a line of text in the species' file.

use crate::fields::{MAX_TEXT, fields};
use glam::Vec3;
use std::fmt;

fields! {
    /// One individual that has been pruned and bent by hand.
    Shaping {
        /// The individual that has the cuts and the bends.
        seed: u32 = 42, 0 to 1_000_000 "count";
        /// The age at which it is shown; 0 is full-grown.
        age: f32 = 0.0, 0 to 5000 "years";
        /// How closely its neighbours have stood.
        crowding: f32 = 0.0, 0 to 1 "share";
        /// Each cut as a stem's name and how far along it, such as "3fa2c1 0.4; 90b7de 0.1".
        cuts: String = String::new();
        /// Each bend as a stem's name, how far along it is held, and the degrees that this place is
        /// turned about X, Y and Z.
        bends: String = String::new();
    }
}

/// The same at every age, since it comes from the stem's path from the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StemName(u32);

impl StemName {
    const BITS: u32 = 24;

    pub(super) fn of(dice: crate::dice::Dice) -> Self {
        Self((dice.0 >> (u64::BITS - Self::BITS)) as u32)
    }
}

/// A place on a stem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub stem: StemName,
    /// From 0 at its base to 1 at its tip.
    pub along: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bend {
    pub held: Place,
    /// The axis about which that place is turned round the stem's base, with a length in degrees.
    pub turn_deg: Vec3,
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:06x} {:.2}", self.stem.0, self.along)
    }
}

impl fmt::Display for Bend {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Vec3 { x, y, z } = self.turn_deg;
        write!(out, "{} {x:.1} {y:.1} {z:.1}", self.held)
    }
}

fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(';')
        .map(str::trim)
        .filter(|entry| !entry.is_empty())
}

/// A place, and then `N` more numbers.
fn read_entry<const N: usize>(entry: &str) -> Option<(Place, [f32; N])> {
    const MOST_DEG: f32 = 180.0;

    let (name, numbers) = entry.split_once(char::is_whitespace)?;
    let stem = StemName(u32::from_str_radix(name, 16).ok()?);
    let numbers = read_numbers(numbers)?;
    let (&along, rest) = numbers.split_first()?;
    let is_sound = (0.0..=1.0).contains(&along) && rest.iter().all(|turn| turn.abs() <= MOST_DEG);
    is_sound.then_some((Place { stem, along }, rest.try_into().ok()?))
}

fn read_numbers(text: &str) -> Option<Vec<f32>> {
    text.split_whitespace()
        .map(|word| word.trim_end_matches(',').parse().ok())
        .collect()
}

/// Returns false, and leaves the text alone, if a field cannot hold that much.
fn append(text: &mut String, entry: impl fmt::Display) -> bool {
    let longer = format!("{text}{}{entry}", if text.is_empty() { "" } else { "; " });
    let fits = longer.chars().count() <= MAX_TEXT;
    if fits {
        *text = longer;
    }
    fits
}

impl Shaping {
    pub fn is_empty(&self) -> bool {
        entries(&self.cuts)
            .chain(entries(&self.bends))
            .next()
            .is_none()
    }

    pub fn applies_to(&self, seed: u64) -> bool {
        seed == u64::from(self.seed) && !self.is_empty()
    }

    pub fn all_cuts(&self) -> impl Iterator<Item = Place> {
        entries(&self.cuts).filter_map(|entry| Some(read_entry::<0>(entry)?.0))
    }

    pub fn all_bends(&self) -> impl Iterator<Item = Bend> {
        entries(&self.bends)
            .filter_map(read_entry)
            .map(|(held, turn)| Bend {
                held,
                turn_deg: turn.into(),
            })
    }

    /// Returns whether there was room for it.
    pub fn add_cut(&mut self, cut: Place) -> bool {
        append(&mut self.cuts, cut)
    }

    /// Returns whether there was room for it.
    pub fn add_bend(&mut self, bend: Bend) -> bool {
        append(&mut self.bends, bend)
    }

    /// The field and the fault of the first cut, and of the first bend, that cannot be read.
    pub(super) fn faults(&self) -> impl Iterator<Item = (&'static str, String)> {
        const PLACE: &str = "a stem's name and a number from 0 to 1";

        let cut = entries(&self.cuts).find(|entry| read_entry::<0>(entry).is_none());
        let bend = entries(&self.bends).find(|entry| read_entry::<3>(entry).is_none());
        let fault =
            |entry: &str, expected: &str| format!("expected {expected}, found \"{entry:.40}\"");
        let cut = cut.map(|entry| ("cuts", fault(entry, PLACE)));
        let angles = format!("{PLACE}, then three from -180 to 180");
        cut.into_iter()
            .chain(bend.map(|entry| ("bends", fault(entry, &angles))))
    }
}

/// A crown's radii against the plant's height, at even steps from the ground to its top.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline(Vec<f32>);

impl Outline {
    /// How many radii the editor draws.
    pub const STEPS: usize = 21;
    pub const MOST_RADIUS: f32 = 3.0;
    pub(super) const EXPECTED: &str = "expected two or more numbers from 0 to 3, not all 0, with \
        decimal points and with spaces between them";

    /// None if the text is empty, or is no outline.
    pub fn read(text: &str) -> Option<Self> {
        let radii = read_numbers(text)?;
        let is_sound = radii
            .iter()
            .all(|radius| (0.0..=Self::MOST_RADIUS).contains(radius));
        let outline = Self(radii);
        (is_sound && outline.0.len() > 1 && outline.widest() > 0.0).then_some(outline)
    }

    /// From the radius at each share of the height.
    pub fn from_fn(radius: impl Fn(f32) -> f32) -> Self {
        Self(
            Self::heights()
                .map(|height| radius(height).clamp(0.0, Self::MOST_RADIUS))
                .collect(),
        )
    }

    /// The shares of the height at which the editor's radii lie.
    pub fn heights() -> impl DoubleEndedIterator<Item = f32> {
        (0..Self::STEPS).map(|step| step as f32 / (Self::STEPS - 1) as f32)
    }

    /// About the points, which are a radius and a height. A few may lie outside it.
    pub fn around(points: impl Iterator<Item = (f32, f32)>) -> Self {
        /// Each radius is the mean of this power, which is nearly the greatest.
        const POWER: i32 = 8;
        /// That mean against the greatest, where points fill a disc evenly.
        const OF_A_DISC: f32 = 0.82;

        let mut sums = [(0.0, f32::EPSILON); Self::STEPS];
        for (radius, height) in points {
            let place = height.clamp(0.0, 1.0) * (Self::STEPS - 1) as f32;
            let below = (place as usize).min(Self::STEPS - 2);
            let past = place - below as f32;
            for (step, weight) in [(below, 1.0 - past), (below + 1, past)] {
                sums[step].0 += radius.powi(POWER) * weight;
                sums[step].1 += weight;
            }
        }
        let radius = |(sum, weight): (f32, f32)| libm::powf(sum / weight, 1.0 / POWER as f32);
        Self(sums.map(|sums| radius(sums) / OF_A_DISC).into())
    }

    pub fn radius_at(&self, height: f32) -> f32 {
        let place = height.clamp(0.0, 1.0) * (self.0.len() - 1) as f32;
        let below = (place as usize).min(self.0.len() - 2);
        crate::curve::mix(self.0[below], self.0[below + 1], place - below as f32)
    }

    pub fn widest(&self) -> f32 {
        self.0.iter().copied().fold(0.0, f32::max)
    }

    /// The share of the height at which the crown begins.
    pub fn base(&self) -> f32 {
        /// Against the widest. What is narrower is the bole.
        const OF_A_CROWN: f32 = 0.25;

        let widest = self.widest();
        let first = self
            .0
            .iter()
            .position(|&radius| radius >= widest * OF_A_CROWN);
        (first.unwrap_or(0) as f32 - 0.5).max(0.0) / (self.0.len() - 1) as f32
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let radii: Vec<_> = self.0.iter().map(|radius| format!("{radius:.3}")).collect();
        out.write_str(&radii.join(" "))
    }
}
