//! Lists the gallery's documents for embedding, so that adding one takes only its file.

use std::path::Path;
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=gallery");
    let mut entries = Vec::new();
    for entry in fs::read_dir(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("gallery"))? {
        let entry = entry?;
        let (name, path) = (entry.file_name(), entry.path());
        if path.extension().is_some_and(|extension| extension == "frd") {
            entries.push(format!("({name:?}, include_bytes!({path:?})),"));
        }
    }
    entries.sort();
    let list = format!("&[{}]", entries.concat());
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("gallery.rs"), list)?)
}
