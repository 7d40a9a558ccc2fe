//! The documents of a project at one moment.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_document::{Document, Guid, Header};

use crate::{Data, DataSource, Fault, Problem, cycles};

/// A link whose alias begins with this is only looked at in the document's editor. The object
/// cannot use it, and so it is on no cycle.
pub const VIEW_LINK: &str = "view:";

/// Snapshots share documents in runs of this many, so that an edit copies only one run.
const CHUNK: usize = 128;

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
    pub fn problem(&self, path: &[&str], fault: Fault, cause: impl Into<String>) -> Problem {
        Problem {
            file: self.file.clone(),
            place: self.document.place(path),
            operator: if let ["op", id, ..] = path { Some((*id).into()) } else { None },
            fault,
            cause: cause.into(),
            place_in_app: None,
        }
    }
}

/// Documents by GUID. It never changes and is cheap to clone, so any thread can have one.
/// It is collected from [`Source`]s; of two with one GUID, the later stays.
#[derive(Clone, Debug, Default)]
pub struct Snapshot(Arc<Documents>);

#[derive(Clone, Debug, Default)]
struct Documents {
    chunks: Vec<Arc<Vec<Source>>>,
    by_guid: Arc<FxHashMap<Guid, usize>>,
    unreadable: Arc<BTreeMap<String, String>>,
    data: Option<Arc<dyn DataSource>>,
    components: Arc<OnceLock<Vec<usize>>>,
}

impl FromIterator<Source> for Snapshot {
    fn from_iter<I: IntoIterator<Item = Source>>(sources: I) -> Self {
        let (sources, mut documents) = (sources.into_iter(), Documents::default());
        Arc::make_mut(&mut documents.by_guid).reserve(sources.size_hint().0);
        sources.for_each(|source| documents.put(source));
        Self(Arc::new(documents))
    }
}

impl Documents {
    fn put(&mut self, source: Source) {
        let (guid, end) = (source.document.header().guid, self.by_guid.len());
        let index = self.by_guid.get(&guid).copied().unwrap_or(end);
        if index == self.chunks.len() * CHUNK {
            self.chunks.push(Arc::default());
        }
        let chunk = Arc::make_mut(&mut self.chunks[index / CHUNK]);
        if index == end {
            Arc::make_mut(&mut self.by_guid).insert(guid, index);
            chunk.push(source);
        } else {
            let old = std::mem::replace(&mut chunk[index % CHUNK], source);
            if linked_guids(&old).eq(linked_guids(&chunk[index % CHUNK])) {
                return;
            }
        }
        match Arc::get_mut(&mut self.components) {
            Some(components) => drop(components.take()),
            None => self.components = Arc::default(),
        }
    }

    fn at(&self, index: usize) -> &Source {
        &self.chunks[index / CHUNK][index % CHUNK]
    }
}

impl Snapshot {
    /// This snapshot with one document added, or put in place of the one with its GUID.
    pub fn with(mut self, source: Source) -> Self {
        Arc::make_mut(&mut self.0).put(source);
        self
    }

    /// Notes why a file could not be read, which a link that points there will then tell.
    pub fn with_unreadable(mut self, file: &str, reason: String) -> Self {
        Arc::make_mut(&mut Arc::make_mut(&mut self.0).unreadable).insert(file.into(), reason);
        self
    }

    /// Says where the documents' bulk data is. Without this, all of it is missing.
    pub fn with_data(mut self, data: Arc<dyn DataSource>) -> Self {
        Arc::make_mut(&mut self.0).data = Some(data);
        self
    }

    /// The file that a document with this header calls `alias`.
    pub fn data(&self, header: &Header, alias: &str) -> Data {
        let name = header.data.get(alias).cloned();
        Data { alias: alias.into(), name, source: self.data_source() }
    }

    /// Where the documents' bulk data is.
    pub fn data_source(&self) -> Option<Arc<dyn DataSource>> {
        self.0.data.clone()
    }

    /// The document with a GUID.
    pub fn get(&self, guid: Guid) -> Option<&Source> {
        Some(self.0.at(*self.0.by_guid.get(&guid)?))
    }

    /// Every document.
    pub fn sources(&self) -> impl ExactSizeIterator<Item = &Source> + Clone {
        (0..self.0.by_guid.len()).map(|index| self.0.at(index))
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
        let Documents { by_guid, components, .. } = &*self.0;
        let components = components.get_or_init(|| {
            let successors = |source| {
                linked_guids(source).filter_map(|guid| by_guid.get(&guid).copied()).collect()
            };
            cycles::components(&self.sources().map(successors).collect::<Vec<_>>())
        });
        let component = |guid| by_guid.get(&guid).map(|&index| components[index]);
        component(user) == component(used)
    }
}

fn linked_guids(source: &Source) -> impl Iterator<Item = Guid> {
    let links = source.document.header().links.iter();
    links.filter(|(alias, _)| !alias.starts_with(VIEW_LINK)).map(|(_, link)| link.guid)
}
