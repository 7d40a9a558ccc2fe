//! The documents of a project at one moment.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_document::{Document, Guid};

use crate::{Fault, Problem, cycles};

/// A document and the name of its file, which problems quote.
#[derive(Clone, Debug)]
pub struct Source {
    /// The file, relative to the project and with `/` between folders.
    pub file: Arc<str>,
    /// Its content, with any unsaved changes.
    pub document: Document,
}

impl Source {
    /// Names a document's file.
    pub fn new(file: &str, document: Document) -> Self {
        Self { file: file.into(), document }
    }

    /// A problem with the key at `path`.
    pub(crate) fn problem(&self, path: &[&str], fault: Fault, cause: impl Into<String>) -> Problem {
        Problem {
            file: self.file.clone(),
            place: self.document.place(path),
            operator: if let ["op", id, ..] = path { Some((*id).into()) } else { None },
            fault,
            cause: cause.into(),
        }
    }
}

/// Documents by GUID. It never changes and is cheap to clone, so any thread can have one.
/// It is collected from [`Source`]s; of two with one GUID, the later stays.
#[derive(Clone, Debug, Default)]
pub struct Snapshot(Arc<Documents>);

#[derive(Clone, Debug, Default)]
struct Documents {
    sources: Vec<Source>,
    by_guid: FxHashMap<Guid, usize>,
    unreadable: BTreeMap<String, String>,
    components: OnceLock<Vec<usize>>,
}

impl FromIterator<Source> for Snapshot {
    fn from_iter<I: IntoIterator<Item = Source>>(sources: I) -> Self {
        sources.into_iter().fold(Self::default(), Self::with)
    }
}

impl Snapshot {
    /// This snapshot with one document added, or put in place of the one with its GUID.
    pub fn with(mut self, source: Source) -> Self {
        let documents = Arc::make_mut(&mut self.0);
        documents.components.take();
        let end = documents.sources.len();
        match *documents.by_guid.entry(source.document.header().guid).or_insert(end) {
            index if index == end => documents.sources.push(source),
            index => documents.sources[index] = source,
        }
        self
    }

    /// Notes why a file could not be read, which a link that points there will then tell.
    pub fn with_unreadable(mut self, file: &str, reason: String) -> Self {
        Arc::make_mut(&mut self.0).unreadable.insert(file.into(), reason);
        self
    }

    /// The document with a GUID.
    pub fn get(&self, guid: Guid) -> Option<&Source> {
        Some(&self.0.sources[*self.0.by_guid.get(&guid)?])
    }

    /// Every document.
    pub fn sources(&self) -> &[Source] {
        &self.0.sources
    }

    /// Whether the two are clones of one snapshot, so that nothing can have changed.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether `user` is `used` or links to it, by any number of steps.
    pub fn reaches(&self, user: Guid, used: Guid) -> bool {
        let (mut seen, mut pending) = (FxHashSet::from_iter([user]), vec![user]);
        while let Some(guid) = pending.pop() {
            let links = self.get(guid).into_iter().flat_map(linked_guids);
            pending.extend(links.filter(|&linked| seen.insert(linked)));
        }
        seen.contains(&used)
    }

    pub(crate) fn why_unreadable(&self, file: &str) -> Option<&str> {
        self.0.unreadable.get(file).map(String::as_str)
    }

    /// Whether the link that `user` has to `used` lies on a cycle of links.
    pub(crate) fn is_circular(&self, user: Guid, used: Guid) -> bool {
        let Documents { sources, by_guid, components, .. } = &*self.0;
        let components = components.get_or_init(|| {
            let successors = |source| {
                linked_guids(source).filter_map(|guid| by_guid.get(&guid).copied()).collect()
            };
            cycles::components(&sources.iter().map(successors).collect::<Vec<_>>())
        });
        let component = |guid| by_guid.get(&guid).map(|&index| components[index]);
        component(user) == component(used)
    }
}

fn linked_guids(source: &Source) -> impl Iterator<Item = Guid> {
    source.document.header().links.values().map(|link| link.guid)
}
