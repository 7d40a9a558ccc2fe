//! What a project remembers of its shares: the folder `shares`.
//!
//! Each record is an empty file whose name says it all. Git never finds a conflict between such
//! files, and after a merge the records of both branches are there.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

use werkbank_document::{Document, Guid, Table, Value};

use crate::{Disk, Error, Kind, Project};

const SHARES_FOLDER: &str = "shares";
const NAME_FILE: &str = "name.txt";
const ENDED: &str = "ended";

/// How many common contents are remembered, so that a project which lags behind, as on an older
/// branch, is told from one that has changed.
const REMEMBERED: usize = 8;

/// Names the values of a document, whatever its comments and layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Content(u128);

impl Content {
    /// What two documents have in common that have never been equal.
    pub const NONE: Self = Self(0);

    fn of(root: &Table) -> Self {
        let mut hasher = blake3::Hasher::new();
        feed(&mut hasher, &root.clone().into());
        let hash = hasher.finalize();
        Self(u128::from_be_bytes(std::array::from_fn(|index| hash.as_bytes()[index])))
    }

    /// A GUID that only this content gets.
    pub fn guid(self) -> Guid {
        Guid::from_random(self.0.to_be_bytes())
    }
}

// The parser bounds the depth of a tree, and with it this recursion.
fn feed(hasher: &mut blake3::Hasher, value: &Value) {
    match value {
        Value::Table(table) => {
            hasher.update(b"{");
            for (key, value) in table.iter() {
                feed(hasher, &Value::Text(key.clone()));
                feed(hasher, value);
            }
            hasher.update(b"}")
        }
        Value::List(items) => {
            hasher.update(b"[");
            items.iter().for_each(|item| feed(hasher, item));
            hasher.update(b"]")
        }
        Value::Text(text) | Value::Date(text) => {
            hasher.update(format!("{}:{text}", text.len()).as_bytes())
        }
        Value::Bool(flag) => hasher.update(if *flag { b"t" } else { b"f" }),
        // Equal values must give equal bytes: `1` and `1.0`, `0.0` and `-0.0`.
        Value::Int(number) => hasher.update(format!("{number};").as_bytes()),
        Value::Float(number) => hasher.update(format!("{};", number + 0.0).as_bytes()),
    };
}

/// One record of one document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    /// Both projects held this content. A later one has a higher `round`.
    Common { round: u32, content: Content },
    /// The share was broken here, and the other project has yet to learn of it.
    Ended,
}

impl Mark {
    fn parse(text: &str) -> Option<Self> {
        let mark = match text.split_once('.') {
            Some((round, content)) => Self::Common {
                round: round.parse().ok()?,
                content: Content(u128::from_str_radix(content, 16).ok()?),
            },
            None => Self::Ended,
        };
        (mark.to_string() == text).then_some(mark)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Common { round, content } => write!(f, "{round}.{:032x}", content.0),
            Self::Ended => f.write_str(ENDED),
        }
    }
}

/// The records of one document for one partner, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Marks(BTreeSet<Mark>);

impl Marks {
    pub fn ended() -> Self {
        Self([Mark::Ended].into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_ended(&self) -> bool {
        self.0.contains(&Mark::Ended)
    }

    pub fn is_live(&self) -> bool {
        !self.is_empty() && !self.is_ended()
    }

    /// The latest content that both sides remember.
    pub fn base(&self, other: &Self) -> Option<Content> {
        match self.0.intersection(&other.0).last()? {
            Mark::Common { content, .. } => Some(*content),
            Mark::Ended => None,
        }
    }

    /// Whether a side that holds `content` is just as an exchange left it, while the other
    /// remembers later ones. It has then gone backwards, as to another branch.
    pub fn is_behind(&self, other: &Self, content: Content) -> bool {
        match (self.0.last(), other.0.last()) {
            (
                Some(Mark::Common { round, content: last }),
                Some(Mark::Common { round: later, .. }),
            ) => *last == content && round < later,
            _ => false,
        }
    }

    /// What both sides record once they have `content` in common.
    pub fn followed_by(&self, content: Content, other: &Self) -> Self {
        let mut marks: BTreeSet<_> = &self.0 | &other.0;
        marks.remove(&Mark::Ended);
        let round = match marks.last() {
            Some(Mark::Common { round, .. }) => round.saturating_add(1),
            _ => 1,
        };
        marks.insert(Mark::Common { round, content });
        Self(marks.into_iter().rev().take(REMEMBERED).collect())
    }
}

/// Another project, as one that shares documents with it knows it.
#[derive(Debug, Default)]
pub(crate) struct Partner {
    pub name: String,
    pub documents: BTreeMap<Guid, Marks>,
}

/// The records of an open project, and what saves work in comparing them.
#[derive(Debug, Default)]
pub(crate) struct Shares {
    pub partners: BTreeMap<Guid, Partner>,
    /// Each tree with its name. A tree that has not changed is recognised by its address.
    contents: HashMap<Guid, (Table, Content)>,
    /// The notices that have been given, since an exchange meets the same obstacle every time.
    pub told: HashSet<String>,
}

impl Shares {
    pub fn marks(&self, partner: Guid, document: Guid) -> Marks {
        let marks = self.partners.get(&partner).and_then(|it| it.documents.get(&document));
        marks.cloned().unwrap_or_default()
    }
}

/// Reads the records of the project at `root`. Files that are no records are passed over.
fn read_partners(disk: &Disk, root: &Path) -> Result<BTreeMap<Guid, Partner>, Error> {
    let (folder, mut partners) = (root.join(SHARES_FOLDER), BTreeMap::new());
    if !disk.is_folder(&folder) {
        return Ok(partners);
    }
    disk.check_inside(root, &folder)?;
    let exact = |text: &str| Guid::parse(text).filter(|guid| guid.to_string() == text);
    for (name, kind) in disk.list(&folder)? {
        let Some(guid) = name.to_str().and_then(exact).filter(|_| kind == Kind::Folder) else {
            continue;
        };
        let (folder, mut partner) = (folder.join(name), Partner::default());
        for (name, _) in disk.list(&folder)?.into_iter().filter(|(_, kind)| *kind == Kind::File) {
            let name = name.to_string_lossy();
            if name == NAME_FILE {
                let text = disk.read(&folder.join(NAME_FILE))?;
                partner.name = String::from_utf8_lossy(&text).trim().into();
            } else if let Some((document, mark)) = name.split_once('.')
                && let Some((document, mark)) = exact(document).zip(Mark::parse(mark))
            {
                partner.documents.entry(document).or_default().0.insert(mark);
            }
        }
        partners.insert(guid, partner);
    }
    Ok(partners)
}

impl Project {
    /// The names of the projects that a document is shared with.
    pub fn shared_with(&self, document: Guid) -> Vec<&str> {
        let has_it = |it: &&Partner| it.documents.get(&document).is_some_and(Marks::is_live);
        self.shares.partners.values().filter(has_it).map(|partner| &*partner.name).collect()
    }

    pub(crate) fn read_shares(&mut self) {
        let partners = read_partners(&self.disk, &self.root);
        self.shares.partners = partners.unwrap_or_else(|error| {
            self.tell_once(error.to_string());
            BTreeMap::new()
        });
    }

    /// Gives a notice unless it has been given, and returns whether it is new.
    pub(crate) fn tell_once(&mut self, notice: String) -> bool {
        let is_new = self.shares.told.insert(notice.clone());
        if is_new {
            self.tell(notice);
        }
        is_new
    }

    /// What the file of a document holds.
    pub(crate) fn saved(&self, document: Guid) -> Result<Document, Error> {
        Ok(self.loaded(document)?.saved().clone())
    }

    /// Names what the file of a document holds.
    pub(crate) fn saved_content(&mut self, document: Guid) -> Option<Content> {
        let root = self.loaded(document).ok()?.saved().root().clone();
        let known = self.shares.contents.get(&document).filter(|(known, _)| *known == root);
        let content = known.map_or_else(|| Content::of(&root), |(_, content)| *content);
        self.shares.contents.insert(document, (root, content));
        Some(content)
    }

    /// Notes what another project is called, unless that is known.
    pub(crate) fn name_partner(&mut self, partner: Guid, name: &str) -> Result<(), Error> {
        if self.shares.partners.get(&partner).is_none_or(|known| known.name != name.trim()) {
            let path = self.partner_folder(partner)?.join(NAME_FILE);
            if self.disk.is_taken(&path) {
                self.disk.check_inside(&self.root, &path)?;
            }
            self.disk.write(&path, format!("{name}\n").as_bytes())?;
            self.shares.partners.entry(partner).or_default().name = name.trim().into();
        }
        Ok(())
    }

    /// Replaces the records of a document. The new ones come first, so there always are some.
    pub(crate) fn set_marks(
        &mut self,
        partner: Guid,
        document: Guid,
        marks: Marks,
    ) -> Result<(), Error> {
        let (folder, old) = (self.partner_folder(partner)?, self.shares.marks(partner, document));
        let path = |mark: &Mark| folder.join(format!("{document}.{mark}"));
        for path in marks.0.difference(&old.0).map(path).filter(|it| !self.disk.is_taken(it)) {
            self.disk.write(&path, b"")?;
        }
        for path in old.0.difference(&marks.0).map(path).filter(|it| self.disk.is_taken(it)) {
            self.disk.remove(&path)?;
        }
        self.shares.partners.entry(partner).or_default().documents.insert(document, marks);
        Ok(())
    }

    fn partner_folder(&self, partner: Guid) -> Result<PathBuf, Error> {
        let mut folder = self.root.clone();
        for name in [SHARES_FOLDER, &partner.to_string()] {
            folder.push(name);
            self.disk.create_folder(&folder)?;
            self.disk.check_inside(&self.root, &folder)?;
        }
        Ok(folder)
    }
}
