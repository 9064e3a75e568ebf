//! Brings together two edits of one species, field by field.

use super::file::path_of;
use super::species::Species;

/// A field in which two species differ.
pub struct Difference {
    /// As in `leaf.length`.
    pub field: String,
    pub ours: String,
    pub theirs: String,
}

impl Species {
    pub fn differences(&self, theirs: &Self) -> Vec<Difference> {
        let (mut ours, mut theirs) = (self.clone(), theirs.clone());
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

    /// This species with their values in the fields that `is_taken` picks, and their pictures where it names the same.
    #[must_use]
    pub fn taking(&self, theirs: &Self, is_taken: impl Fn(&str) -> bool) -> Self {
        let (mut merged, mut theirs) = (self.clone(), theirs.clone());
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

    /// This edit of `base`, with the changes that `theirs` has made to it. Where both have changed a field, ours stays,
    /// and the field is listed as disputed.
    pub fn merged(&self, base: &Self, theirs: &Self) -> (Self, Vec<String>) {
        let changed = |edit: &Self| {
            edit.differences(base)
                .into_iter()
                .map(|change| change.field)
                .collect::<Vec<_>>()
        };
        let (our_changes, their_changes) = (changed(self), changed(theirs));
        let merged = self.taking(theirs, |field| {
            !our_changes.iter().any(|ours| ours == field)
        });
        let unlike = merged
            .differences(theirs)
            .into_iter()
            .map(|difference| difference.field);
        let disputed = unlike
            .filter(|field| their_changes.contains(field))
            .collect();
        (merged, disputed)
    }
}
