//! One species of the library, with the file that it came from.

use crate::botany::picture::Allowance;
use crate::botany::species::Species;
use crate::botany::{Kind, builtin, file};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

#[derive(Clone)]
pub struct Entry {
    pub kind: Arc<Kind>,
    /// The text of its file.
    pub text: Arc<str>,
    /// Built-in species have none.
    pub path: Option<PathBuf>,
}

impl Entry {
    /// A species that has no file yet.
    pub fn blank() -> Self {
        let mut species = Species {
            id: "new-plant".to_owned(),
            ..Species::default()
        };
        species.about.name = "New plant".to_owned();
        Self {
            kind: Kind::new(species),
            text: "".into(),
            path: None,
        }
    }

    pub(super) fn load(path: &Path, allowance: Allowance) -> Result<Self> {
        let (species, text) = file::load_within(path, allowance)?;
        Ok(Self {
            kind: Kind::new(species),
            text: text.into(),
            path: Some(path.to_owned()),
        })
    }
}

pub static BUILT_IN: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    builtin::all()
        .into_iter()
        .map(|(species, text)| Entry {
            kind: Kind::new(species),
            text: text.into(),
            path: None,
        })
        .collect()
});
