//! What earlier exports left in a folder. It is only ever asked about files by name, so a damaged
//! or foreign one costs nothing but the time to export again.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};
use werkbank_catalog::BUILD;
use werkbank_store::Disk;

use super::{Output, Standing};

/// Hidden, so that game engines do not import it.
pub const FILE: &str = ".werkbank-export.json";

#[derive(Default)]
pub struct Manifest(BTreeMap<String, Record>);

struct Record {
    /// Empty if another build wrote the file.
    recipe: String,
    /// The hash of the file's bytes.
    content: String,
}

impl Manifest {
    pub fn read(disk: &Disk, folder: &Path) -> Self {
        let bytes = disk.read(&folder.join(FILE)).unwrap_or_default();
        let root: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let record = |(name, record): (&String, &Value)| {
            let recipe =
                if root["build"] == BUILD { text(&record["recipe"]) } else { String::new() };
            (name.clone(), Record { recipe, content: text(&record["content"]) })
        };
        Self(root["files"].as_object().into_iter().flatten().map(record).collect())
    }

    /// How the file at `path`, which exists, stands to the output that belongs there.
    pub fn judge(&self, output: &Output, path: &Path) -> Standing {
        let is_intact = |record: &&Record| hash_of(path).is_ok_and(|it| it == record.content);
        match self.0.get(&name_of(output)).filter(is_intact) {
            Some(record) if record.recipe == output.recipe.to_string() => Standing::Current,
            Some(_) => Standing::Outdated,
            None => Standing::Foreign,
        }
    }

    pub fn note(&mut self, output: &Output, content: blake3::Hash) {
        let (recipe, content) = (output.recipe.to_string(), content.to_string());
        self.0.insert(name_of(output), Record { recipe, content });
    }

    pub fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        let record = |it: &Record| json!({ "content": it.content, "recipe": it.recipe });
        let files = Value::from_iter(self.0.iter().map(|(name, it)| (name.clone(), record(it))));
        writeln!(file, "{:#}", json!({ "build": BUILD, "files": files }))
    }
}

/// The same on every system.
fn name_of(output: &Output) -> String {
    Vec::from_iter(output.file.iter().map(|name| name.to_string_lossy())).join("/")
}

fn hash_of(path: &Path) -> io::Result<String> {
    // Opening a pipe would wait for ever.
    if !path.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    Ok(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().to_string())
}

/// Hashes what passes through it.
pub struct Hashing<'a> {
    pub file: &'a mut dyn Write,
    pub hasher: &'a mut blake3::Hasher,
}

impl Write for Hashing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
