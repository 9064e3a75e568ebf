//! A species as one file to give away: a species file or, if it has pictures, a ZIP file of that
//! and them.

use crate::botany::file;
use crate::botany::picture::{Allowance, Picture};
use crate::botany::species::Species;
use crate::text_file::{self, id_from};
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::{BufReader, Cursor, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// That of the file which a species needs.
pub fn ending(species: &Species) -> &'static str {
    match species.pictures.all().next() {
        Some(_) => "zip",
        None => "toml",
    }
}

pub fn bytes(species: &Species) -> Result<Vec<u8>> {
    if species.pictures.all().next().is_none() {
        return Ok(file::commented(species).into_bytes());
    }
    let id = id_from(&species.about.name);
    let mut named = species.clone();
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let pictures = [
        ("leaf", &species.pictures.leaf, &mut named.leaf.image),
        ("bark", &species.pictures.bark, &mut named.bark.image),
    ];
    for (part, picture, name) in pictures {
        if let Some(picture) = picture {
            *name = format!("{id}-{part}.png");
            archive.start_file(name.as_str(), options)?;
            archive.write_all(picture.png())?;
        }
    }
    archive.start_file(format!("{id}.toml"), options)?;
    archive.write_all(file::commented(&named).as_bytes())?;
    Ok(archive.finish()?.into_inner())
}

/// The one species in a ZIP file, and its text. It may lie in a folder, with its pictures.
pub(super) fn read(path: &Path) -> Result<(Species, String)> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut archive = ZipArchive::new(BufReader::new(file))
        .with_context(|| format!("{} is not a ZIP file", path.display()))?;
    let is_species = |name: &String| {
        let is_hidden = name.split('/').any(|part| part.starts_with('.'));
        name.to_lowercase().ends_with(".toml") && !is_hidden
    };
    let names: Vec<String> = archive
        .file_names()
        .flatten()
        .map(String::from)
        .filter(is_species)
        .collect();
    let [name] = &names[..] else {
        bail!(
            "{} should hold one species file, and holds {}",
            path.display(),
            names.len()
        );
    };
    let inner = path.join(name);
    let text = text_file::read_from(archive.by_name(name)?, &inner)?;
    let folder = &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    let mut allowance = Allowance::FULL;
    let mut gallery = |picture: &str| {
        // It may have been packed where letter case makes no difference.
        let wanted = format!("{folder}{picture}");
        let is_alike = |name: &str| name.to_lowercase() == wanted.to_lowercase();
        let index = archive.index_for_name(&wanted).or_else(|| {
            let mut names = archive.file_names();
            names.position(|name| name.is_ok_and(|name| is_alike(&name)))
        });
        let entry = index
            .and_then(|index| archive.by_index(index).ok())
            .with_context(|| format!("{picture} is not beside it in the ZIP file"))?;
        let bytes = entry.size();
        Picture::unpack(entry, bytes, picture, &mut allowance)
    };
    let mut species = file::parse_with(&text, &inner.display().to_string(), &mut gallery)?;
    species.id = file::id_of(&inner);
    Ok((species, text))
}
