//! Rebuilds when a built-in species is added or changed.

fn main() {
    println!("cargo::rerun-if-changed=assets/species");
}
