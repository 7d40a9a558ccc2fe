//! What earlier exports left in a folder. It is only ever asked about files by name, so without
//! it no file is lost: those that differ from the export's count as someone else's.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use serde_json::{Value, json};
use werkbank_catalog::BUILD;
use werkbank_document::Guid;
use werkbank_store::{Disk, later_guids};

use super::{Content, Output, Standing};

/// Hidden, so that game engines do not import it.
pub const FILE: &str = ".werkbank-export.json";

#[derive(Default)]
pub struct Manifest {
    records: BTreeMap<String, Record>,
    /// The project that exports now.
    project: Option<Guid>,
}

struct Record {
    /// Empty if another build wrote the file.
    recipe: String,
    /// The hash of the file's bytes.
    content: String,
    /// The document that it came from, and the project that exported that, if they are known.
    document: Option<Guid>,
    project: Option<Guid>,
}

impl Manifest {
    pub fn read(disk: &Disk, folder: &Path, project: Option<Guid>) -> Self {
        let bytes = disk.read(&folder.join(FILE)).unwrap_or_default();
        let root: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let guid = |value: &Value| Guid::parse(value.as_str()?);
        let record = |(name, record): (&String, &Value)| {
            let recipe =
                if root["build"] == BUILD { text(&record["recipe"]) } else { String::new() };
            (
                name.clone(),
                Record {
                    recipe,
                    content: text(&record["content"]),
                    document: guid(&record["document"]),
                    project: guid(&record["project"]),
                },
            )
        };
        let records = root["files"].as_object().into_iter().flatten().map(record).collect();
        Self { records, project }
    }

    /// Whether a file came from this document. What it exported before its share was broken is
    /// still its own, but what the other project exported is not.
    fn is_from(&self, record: &Record, document: Guid) -> bool {
        let Some(maker) = record.document.filter(|&it| it != document) else { return true };
        let project = self.project.filter(|&own| record.project.is_none_or(|it| it == own));
        project.is_some_and(|project| later_guids(maker, project).any(|it| it == document))
    }

    /// How the file at `path`, which exists, stands to the output that belongs there.
    pub fn judge(&self, output: &Output, path: &Path) -> Standing {
        let content = hash_of(output, path).map(|it| it.to_string());
        let record = self.records.get(&name_of(output));
        match (record.filter(|it| Some(&it.content) == content.as_ref()), &output.content) {
            (Some(record), _) if record.recipe == output.recipe.to_string() => Standing::Current,
            (Some(record), _) if self.is_from(record, output.document) => Standing::Outdated,
            (None, Content::Text(text))
                if content.is_some_and(|it| it != blake3::hash(text.as_bytes()).to_string()) =>
            {
                Standing::Tuned
            }
            _ => Standing::Foreign,
        }
    }

    pub fn note(&mut self, output: &Output, content: blake3::Hash) {
        let (recipe, content) = (output.recipe.to_string(), content.to_string());
        let document = Some(output.document);
        let record = Record { recipe, content, document, project: self.project };
        self.records.insert(name_of(output), record);
    }

    pub fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        let record = |Record { recipe, content, document, project }: &Record| {
            let [document, project] = [document, project].map(|it| it.map(|it| it.to_string()));
            json!({ "content": content, "document": document, "project": project, "recipe": recipe })
        };
        let files =
            Value::from_iter(self.records.iter().map(|(name, it)| (name.clone(), record(it))));
        writeln!(file, "{:#}", json!({ "build": BUILD, "files": files }))
    }
}

/// The same on every system.
fn name_of(output: &Output) -> String {
    Vec::from_iter(output.file.iter().map(|name| name.to_string_lossy())).join("/")
}

/// That of the file in an output's place, if it can be read.
pub fn hash_of(output: &Output, path: &Path) -> Option<blake3::Hash> {
    // Opening a pipe would wait for ever.
    let file = File::open(Some(path).filter(|it| it.is_file())?).ok()?;
    let is_text = match &output.content {
        Content::Part { .. } => false,
        Content::Model(file) => file.is_text,
        Content::Text(_) => true,
    };
    if !is_text {
        return Some(blake3::Hasher::new().update_reader(file).ok()?.finalize());
    }
    // A checkout may have given a text other line ends.
    let (mut reader, mut hasher, mut line) = (BufReader::new(file), blake3::Hasher::new(), vec![]);
    while reader.read_until(b'\n', &mut line).ok()? > 0 {
        match line.strip_suffix(b"\r\n") {
            Some(text) => hasher.update(text).update(b"\n"),
            None => hasher.update(&line),
        };
        line.clear();
    }
    Some(hasher.finalize())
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
