//! Bulk data as operators get it. The host supplies the bytes, through the snapshot.

use std::fmt;
use std::sync::Arc;

use werkbank_document::{DataName, Name};

use crate::Failure;

/// Where the bulk data of a snapshot's documents is.
pub trait DataSource: fmt::Debug + Send + Sync {
    /// The bytes that `name` stands for, and never others. The error names the file.
    fn fetch(&self, name: &DataName) -> Result<Vec<u8>, Failure>;
}

/// A parameter that stands for one file of the header's `[data]`. The default stands for none.
#[derive(Clone, Debug, Default)]
pub struct Data {
    pub(crate) alias: Name,
    pub(crate) name: Option<DataName>,
    pub(crate) source: Option<Arc<dyn DataSource>>,
}

impl Data {
    /// The key of its entry in the header.
    pub fn alias(&self) -> &str {
        &self.alias
    }

    /// Its file, if the header has the alias.
    pub fn name(&self) -> Option<&DataName> {
        self.name.as_ref()
    }

    /// A few words for a parameter window, such as `PNG, data/3fa1c0de…`.
    pub fn describe(&self) -> String {
        let Some(name) = &self.name else { return "none".into() };
        format!("{}, {:.13}…", name.extension().to_uppercase(), name.file())
    }

    /// The bytes. They are read on every call.
    pub fn read(&self) -> Result<Vec<u8>, Failure> {
        match (&self.name, &self.source) {
            (Some(name), Some(source)) => source.fetch(name),
            (Some(name), None) => Err(Failure::new(format!("{name} is missing from the project"))),
            (None, _) => Err(Failure::new("it names no data")),
        }
    }
}

impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        (&self.alias, &self.name) == (&other.alias, &other.name)
    }
}
