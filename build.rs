//! Rebuilds when a built-in species or animal is added or changed.

fn main() {
    println!("cargo::rerun-if-changed=assets/species");
    println!("cargo::rerun-if-changed=assets/animals");
}
