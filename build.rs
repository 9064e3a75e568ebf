//! Rebuilds when a built-in species or animal is added or changed, and gives the program for
//! Windows its icon.

const ICON: &str = "assets/desktop/wildseed.ico";

fn main() -> std::io::Result<()> {
    for input in ["assets/species", "assets/animals", ICON] {
        println!("cargo::rerun-if-changed={input}");
    }
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        winresource::WindowsResource::new()
            .set_icon(ICON)
            .set("ProductName", "Wildseed")
            .set("FileDescription", "Wildseed")
            .compile()?;
    }
    Ok(())
}
