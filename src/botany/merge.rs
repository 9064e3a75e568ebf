//! Brings together two edits of one species, field by field.

use super::species::Species;
use crate::fields::path_of;

/// A field in which two species differ.
pub struct Difference {
    /// As in `leaf.length`.
    pub field: String,
    pub ours: String,
    pub theirs: String,
}

impl Species {
    /// The fields that differ, in the order of the file.
    pub fn differences(&self, theirs: &Self) -> Vec<Difference> {
        let mut ours = self.clone();
        let mut theirs = theirs.clone();
        let mut differences = Vec::new();
        for (table, their_table) in ours.tables().iter().zip(theirs.tables()) {
            for ((field, ours), (_, theirs)) in table.fields.iter().zip(&their_table.fields) {
                if !ours.equals(theirs) {
                    differences.push(Difference {
                        field: path_of(table.name, field.name),
                        ours: ours.value().to_string(),
                        theirs: theirs.value().to_string(),
                    });
                }
            }
        }
        differences
    }

    /// This species with their values in the fields that `is_taken` picks, and their pictures
    /// where it names the same.
    #[must_use]
    pub fn taking(&self, theirs: &Self, is_taken: impl Fn(&str) -> bool) -> Self {
        let mut merged = self.clone();
        let mut theirs = theirs.clone();
        for (table, their_table) in merged.tables().into_iter().zip(theirs.tables()) {
            for ((field, mut ours), (_, theirs)) in
                table.fields.into_iter().zip(&their_table.fields)
            {
                if is_taken(&path_of(table.name, field.name)) {
                    ours.copy_from(theirs);
                }
            }
        }
        if merged.leaf.image == theirs.leaf.image {
            merged.pictures.leaf = theirs.pictures.leaf;
        }
        if merged.bark.image == theirs.bark.image {
            merged.pictures.bark = theirs.pictures.bark;
        }
        merged
    }

    /// This edit of `base`, with the changes that `theirs` has made to it. Where both have changed
    /// a field, ours stays, and the field is listed as disputed.
    pub fn merged(&self, base: &Self, theirs: &Self) -> (Self, Vec<String>) {
        let our_changes = self.differing_fields(base);
        let their_changes = theirs.differing_fields(base);
        let merged = self.taking(theirs, |field| {
            !our_changes.iter().any(|ours| ours == field)
        });
        let mut disputed = merged.differing_fields(theirs);
        disputed.retain(|field| their_changes.contains(field));
        (merged, disputed)
    }

    fn differing_fields(&self, other: &Self) -> Vec<String> {
        self.differences(other)
            .into_iter()
            .map(|difference| difference.field)
            .collect()
    }
}
