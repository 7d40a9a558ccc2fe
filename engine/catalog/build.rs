//! Names this build of the engine by a hash of its sources and of the versions of its libraries.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut inputs = vec![PathBuf::from("../../fonts"), PathBuf::from("../../Cargo.lock")];
    inputs.extend(sorted_entries(Path::new(".."))?.iter().map(|member| member.join("src")));
    let mut hasher = DefaultHasher::new();
    for input in inputs.iter().filter(|input| input.exists()) {
        println!("cargo::rerun-if-changed={}", input.display());
        hash_tree(input, &mut hasher)?;
    }
    println!("cargo::rustc-env=WERKBANK_ENGINE_BUILD={:016x}", hasher.finish());
    Ok(())
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_dir() {
        return sorted_entries(path)?.iter().try_for_each(|entry| hash_tree(entry, hasher));
    }
    (path, fs::read(path)?).hash(hasher);
    Ok(())
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
}
