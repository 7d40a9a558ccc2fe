//! The standard keys at the top of every document and project file.

use std::collections::BTreeMap;
use std::fmt;

use crate::read::Original;
use crate::{DataName, Error, Name, Table, Value, print};

/// The format that this build writes. A document with a higher one is read-only.
pub const FORMAT: i64 = 1;

/// The identity of a document or project, which survives renaming and moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guid(uuid::Uuid);

impl Guid {
    /// A version 4 GUID made of random bytes.
    pub fn from_random(bytes: [u8; 16]) -> Self {
        Self(uuid::Builder::from_random_bytes(bytes).into_uuid())
    }

    /// The GUID that [`Self::to_bytes`] gave.
    pub fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(uuid::Uuid::from_bytes(bytes))
    }

    /// Its sixteen bytes.
    pub fn to_bytes(self) -> [u8; 16] {
        self.0.into_bytes()
    }

    /// Reads a GUID in either case, with or without hyphens or braces.
    pub fn parse(text: &str) -> Option<Self> {
        uuid::Uuid::try_parse(text.trim()).ok().map(Self)
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<Guid> for Value {
    fn from(guid: Guid) -> Self {
        guid.to_string().into()
    }
}

/// An entry of `[links]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The linked document.
    pub guid: Guid,
    /// Where it was last seen. A hint for people; nothing is opened by it.
    pub file: Option<String>,
}

/// What can be known of a document without understanding its body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The version of the file format.
    pub format: i64,
    /// The document's identity.
    pub guid: Guid,
    /// The name shown to people.
    pub name: String,
    /// The app that edits it.
    pub app: String,
    /// The type of object that it can be used as.
    pub object: String,
    /// The documents it uses, by the aliases that its body calls them.
    pub links: BTreeMap<Name, Link>,
    /// Its files of bulk data, by the aliases that its body calls them.
    pub data: BTreeMap<Name, DataName>,
}

impl Header {
    /// The top-level keys that belong to the header.
    pub const KEYS: [&str; 7] = ["format", "guid", "name", "app", "object", "links", "data"];

    /// Whether a newer Werkbank wrote the document.
    pub fn is_newer(&self) -> bool {
        self.format > FORMAT
    }

    pub(crate) fn read(root: &Table, original: &Original) -> Result<Self, Error> {
        let fields = Fields { root, original };
        Ok(Self {
            format: fields.format()?,
            guid: fields.guid(&["guid"])?,
            name: fields.text("name")?,
            app: fields.text("app")?,
            object: fields.text("object")?,
            links: fields.links()?,
            data: fields.data()?,
        })
    }
}

/// The content of a `project.frp`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProjectFile {
    /// The version of the file format.
    pub format: i64,
    /// The project's identity.
    pub guid: Guid,
    /// The name shown to people.
    pub name: String,
}

impl ProjectFile {
    /// Reads the bytes of a project file.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let original = Original::parse(bytes)?;
        let fields = Fields { root: &original.root, original: &original };
        Ok(Self {
            format: fields.format()?,
            guid: fields.guid(&["guid"])?,
            name: fields.text("name")?,
        })
    }

    /// The text of a new project file.
    pub fn to_text(&self) -> String {
        print::pairs(&identity(self.format, self.guid, &self.name))
    }
}

/// The keys with which both kinds of file begin.
pub(crate) fn identity(format: i64, guid: Guid, name: &str) -> Table {
    Table::default().with("format", Value::Int(format)).with("guid", guid).with("name", name)
}

struct Fields<'a> {
    root: &'a Table,
    original: &'a Original,
}

impl<'a> Fields<'a> {
    fn read<T>(
        &self,
        path: &[&str],
        expected: &str,
        convert: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<T, Error> {
        let value = self.root.at(path);
        value.and_then(convert).ok_or_else(|| Error::Header {
            place: self.original.place(path),
            cause: match value {
                Some(_) => format!("`{}` must be {expected}", path.join(".")),
                None => format!("the header lacks `{}`", path.join(".")),
            },
        })
    }

    fn format(&self) -> Result<i64, Error> {
        self.read(&["format"], "a whole number, 1 or more", |value| {
            let number = value.as_number()?;
            (number >= 1.0 && number.fract() == 0.0).then_some(number as i64)
        })
    }

    fn guid(&self, path: &[&str]) -> Result<Guid, Error> {
        let expected = "a GUID, such as \"7cc89bc9-483d-42b2-a131-ece4ff4a1b48\"";
        self.read(path, expected, |value| Guid::parse(value.as_text()?))
    }

    fn text(&self, key: &str) -> Result<String, Error> {
        self.read(&[key], "text in quotes", |value| value.as_text().map(String::from))
    }

    fn data(&self) -> Result<BTreeMap<Name, DataName>, Error> {
        if self.root.get("data").is_none() {
            return Ok(BTreeMap::new());
        }
        let expected = "a file inside the project, \"data/<32 hex digits>.<extension>\"";
        let read_name = |(alias, _): (&Name, &Value)| {
            let name = self.read(&["data", alias], expected, |it| DataName::parse(it.as_text()?));
            Ok((alias.clone(), name?))
        };
        self.read(&["data"], "a table", Value::as_table)?.iter().map(read_name).collect()
    }

    fn links(&self) -> Result<BTreeMap<Name, Link>, Error> {
        if self.root.get("links").is_none() {
            return Ok(BTreeMap::new());
        }
        let read_link = |(alias, _): (&Name, &Value)| {
            let link = self.read(&["links", alias], "`{ guid = \"...\" }`", Value::as_table)?;
            let file = link.get("file").and_then(Value::as_text).map(String::from);
            Ok((alias.clone(), Link { guid: self.guid(&["links", alias, "guid"])?, file }))
        };
        self.read(&["links"], "a table", Value::as_table)?.iter().map(read_link).collect()
    }
}
