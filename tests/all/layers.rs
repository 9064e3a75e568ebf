//! Imports point one way: between the crate's modules, and between the files of each folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;
use syn::visit::{self, Visit};

/// Each may use only those before it.
const LAYERS: &[&str] = &[
    "curve",
    "dice",
    "words",
    "logging",
    "output",
    "text_file",
    "task",
    "quality",
    "fields",
    "botany",
    "genetics",
    "fauna",
    "land",
    "scene",
    "render",
    "ui",
    "ecology",
    "world",
    "stream",
    "game",
    "audio",
    "exchange",
    "store",
    "intents",
    "crash",
    "loader",
    "benchmark",
    "services",
    "panels",
    "screens",
    "app",
    "cli",
];

/// What is for the screen, and the only modules that may use it.
const FOR_THE_SCREEN: &[(&str, &[&str])] = &[
    (
        "render",
        &[
            "loader",
            "benchmark",
            "services",
            "panels",
            "screens",
            "app",
            "cli",
        ],
    ),
    (
        "wgpu",
        &[
            "render",
            "loader",
            "benchmark",
            "services",
            "panels",
            "app",
            "cli",
        ],
    ),
    ("ui", &["services", "panels", "screens", "app", "cli"]),
    (
        "egui",
        &[
            "render", "ui", "services", "panels", "screens", "app", "cli",
        ],
    ),
    ("winit", &["app", "cli"]),
];

/// From the crate's root, or from a library's name.
type Name = Vec<String>;

/// For each file's module, all that it names in other files and in libraries.
static USES: LazyLock<BTreeMap<Name, BTreeSet<Name>>> = LazyLock::new(|| {
    let mut files = BTreeMap::new();
    read_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &[],
        &mut files,
    );
    let owners = |(module, file): (&Name, &FileNames)| {
        let used = file
            .used
            .iter()
            .map(|name| owner(&absolute(name, module, &files), &files));
        (module.clone(), used.filter(|used| used != module).collect())
    };
    files.iter().map(owners).collect()
});

/// The paths in one file, as they are written. Unit tests are left out.
#[derive(Default)]
struct FileNames {
    used: Vec<Name>,
    /// These are not uses: whoever uses one uses the file that defines it.
    reexported: Vec<Name>,
}

impl Visit<'_> for FileNames {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let names = flatten(&item.tree, Vec::new());
        match item.vis {
            syn::Visibility::Inherited => self.used.extend(names),
            _ => self.reexported.extend(names),
        }
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.used.push(
                path.segments
                    .iter()
                    .map(|part| part.ident.to_string())
                    .collect(),
            );
        }
        visit::visit_path(self, path);
    }
}

fn flatten(tree: &syn::UseTree, prefix: Name) -> Vec<Name> {
    let with = |part: &syn::Ident| [prefix.clone(), vec![part.to_string()]].concat();
    match tree {
        syn::UseTree::Path(path) => flatten(&path.tree, with(&path.ident)),
        syn::UseTree::Name(name) => vec![with(&name.ident)],
        syn::UseTree::Rename(rename) => vec![with(&rename.ident)],
        syn::UseTree::Glob(_) => vec![prefix],
        syn::UseTree::Group(group) => {
            let trees = group.items.iter();
            trees
                .flat_map(|tree| flatten(tree, prefix.clone()))
                .collect()
        }
    }
}

fn read_folder(folder: &Path, module: &[String], files: &mut BTreeMap<Name, FileNames>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let name = match stem {
            "lib" | "main" => continue,
            "mod" => module.to_vec(),
            _ => [module, &[stem.to_owned()]].concat(),
        };
        if path.is_dir() {
            read_folder(&path, &name, files);
        } else {
            let source = std::fs::read_to_string(&path).unwrap();
            let names = files.entry(name).or_default();
            names.visit_file(&syn::parse_file(&source).unwrap());
        }
    }
}

fn absolute(name: &[String], module: &[String], files: &BTreeMap<Name, FileNames>) -> Name {
    let (first, rest) = name.split_at(1);
    let supers = name.iter().take_while(|part| *part == "super").count();
    match first[0].as_str() {
        "crate" => rest.to_vec(),
        "self" => [module, rest].concat(),
        "super" => [&module[..module.len() - supers], &name[supers..]].concat(),
        _ if files.contains_key(&[module, first].concat()) => [module, name].concat(),
        // A library, or something that the file has imported already.
        _ => vec![format!("::{}", first[0])],
    }
}

/// The module of the file that defines a name.
fn owner(name: &[String], files: &BTreeMap<Name, FileNames>) -> Name {
    let Some(length) = (1..=name.len()).rfind(|&length| files.contains_key(&name[..length])) else {
        return name.to_vec();
    };
    let module = &name[..length];
    let mut reexports = files[module].reexported.iter();
    match reexports.find(|reexport| reexport.last() == name.get(length)) {
        Some(reexport) if reexport.len() > 1 => owner(&absolute(reexport, module, files), files),
        _ => module.to_vec(),
    }
}

/// Each pair of a file's module and something that it uses.
fn uses() -> impl Iterator<Item = (&'static Name, &'static Name)> {
    USES.iter()
        .flat_map(|(user, used)| used.iter().map(move |used| (user, used)))
}

fn assert_none(wrong: impl Iterator<Item = (&'static Name, &'static Name)>) {
    let in_words =
        |(user, used): (&Name, &Name)| format!("{} uses {}", user.join("::"), used.join("::"));
    let wrong: Vec<_> = wrong.map(in_words).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn no_module_uses_one_above_it() {
    let modules: BTreeSet<_> = USES.keys().map(|module| module[0].as_str()).collect();
    assert_eq!(modules, LAYERS.iter().copied().collect());
    let height = |name: &Name| LAYERS.iter().position(|layer| *layer == name[0]);
    assert!(uses().any(|(user, used)| user[0] == "render" && used[0] == "scene"));
    assert_none(uses().filter(|(user, used)| height(used) > height(user)));
}

#[test]
fn the_world_and_its_files_know_nothing_of_the_screen() {
    for &(name, users) in FOR_THE_SCREEN {
        let of_it = || uses().filter(move |(_, used)| used[0].trim_start_matches("::") == name);
        assert!(of_it().count() > 0, "nothing uses {name}");
        assert_none(of_it().filter(|(user, _)| user[0] != name && !users.contains(&&*user[0])));
    }
}

#[test]
fn a_screen_uses_no_other_but_returns_a_request() {
    fn screen(name: &Name) -> Option<&String> {
        name.get(1)
            .filter(|part| name[0] == "screens" && *part != "next")
    }
    assert_none(
        uses().filter(|(user, used)| screen(user).zip(screen(used)).is_some_and(|(a, b)| a != b)),
    );
}

/// The two entries of one folder that a use goes between. A `mod.rs` counts as one.
fn within_folder<'a>(user: &'a [String], used: &'a [String]) -> (&'a [String], &'a [String]) {
    let shared = user.iter().zip(used).take_while(|(a, b)| a == b).count();
    let entry = |name: &'a [String]| &name[..name.len().min(shared + 1)];
    (entry(user), entry(used))
}

#[test]
fn no_folder_has_a_circle() {
    let mut edges: BTreeSet<_> = uses()
        .map(|(user, used)| within_folder(user, used))
        .collect();
    // Whatever uses nothing, or is used by nothing, is in no circle.
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = edges.iter().copied().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| used.contains(from) && users.contains(to));
        if edges.len() == before {
            break;
        }
    }
    assert_none(uses().filter(|(user, used)| edges.contains(&within_folder(user, used))));
}
