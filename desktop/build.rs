//! Lists the gallery's documents and data for embedding, so that adding one takes only its file.

use std::path::Path;
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=gallery");
    let mut entries = Vec::new();
    let gallery = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("gallery");
    for folder in ["", "data/"].into_iter().filter(|folder| gallery.join(folder).exists()) {
        for entry in fs::read_dir(gallery.join(folder))? {
            let entry = entry?;
            let (name, path) = (format!("{folder}{}", entry.file_name().display()), entry.path());
            if name.ends_with(".frd") || (name.starts_with("data/") && !name.contains("/.")) {
                entries.push(format!("({name:?}, include_bytes!({path:?})),"));
            }
        }
    }
    entries.sort();
    let list = format!("&[{}]", entries.concat());
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("gallery.rs"), list)?)
}
