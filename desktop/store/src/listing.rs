//! The order of a project's documents and who uses which, kept up to date edit by edit.

use std::collections::BTreeSet;
use std::sync::Arc;

use werkbank_document::{Guid, Header};
use werkbank_graph::Source;

use crate::{Entry, Project};

/// A document's place in the order: its name in lower case, and then its file. Its type
/// comes last, for the filter.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Row(String, Arc<str>, Guid, String);

impl Row {
    fn of(Source { file, document }: &Source) -> Self {
        let header = document.header();
        Self(header.name.to_lowercase(), file.clone(), header.guid, header.object.to_lowercase())
    }
}

#[derive(Default)]
pub(crate) struct Listing {
    rows: Vec<Row>,
    /// Each link, as the used document and its user.
    uses: BTreeSet<(Guid, Guid)>,
}

impl Listing {
    pub fn of<'a>(sources: impl Iterator<Item = &'a Source> + Clone) -> Self {
        let mut rows: Vec<_> = sources.clone().map(Row::of).collect();
        rows.sort();
        Self { rows, uses: sources.flat_map(|source| uses(source.document.header())).collect() }
    }

    /// Lists a document as it is now, and no longer as it was.
    pub fn replace(&mut self, old: Option<&Source>, new: &Source) {
        if let Some(old) = old {
            if old.file == new.file && old.document.header() == new.document.header() {
                return;
            }
            self.position(old).map(|index| self.rows.remove(index));
            uses(old.document.header()).for_each(|link| _ = self.uses.remove(&link));
        }
        let row = Row::of(new);
        self.rows.insert(self.rows.partition_point(|other| *other < row), row);
        self.uses.extend(uses(new.document.header()));
    }

    fn position(&self, source: &Source) -> Option<usize> {
        self.rows.binary_search(&Row::of(source)).ok()
    }
}

fn uses(header: &Header) -> impl Iterator<Item = (Guid, Guid)> {
    header.links.values().map(|link| (link.guid, header.guid))
}

impl Project {
    /// How many documents it has, of known apps or not.
    pub fn len(&self) -> usize {
        self.listing.rows.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One document.
    pub fn entry(&self, document: Guid) -> Option<&Entry> {
        self.entries.get(&document)
    }

    /// One document, by its place in the order of names.
    pub fn entry_at(&self, index: usize) -> Option<&Entry> {
        self.entry(self.listing.rows.get(index)?.2)
    }

    /// The place of a document in the order of names.
    pub fn position(&self, document: Guid) -> Option<usize> {
        self.listing.position(self.snapshot.get(document)?)
    }

    /// Every document, sorted by name.
    pub fn entries(&self) -> Vec<&Entry> {
        (0..self.len()).filter_map(|index| self.entry_at(index)).collect()
    }

    /// The places of the documents whose names hold every word of `text`, in any case. A word may
    /// also be the type of a document, or three or more of its first letters.
    pub fn filter(&self, text: &str) -> Vec<usize> {
        let (text, rows) = (text.to_lowercase(), &self.listing.rows);
        let words: Vec<_> = text.split_whitespace().collect();
        let has = |Row(name, .., object): &Row, word: &str| {
            name.contains(word) || word.len() >= 3 && object.starts_with(word)
        };
        (0..rows.len()).filter(|&at| words.iter().all(|word| has(&rows[at], word))).collect()
    }

    /// The documents that link to `document`, sorted by name. Its header says which it links to.
    pub fn users(&self, document: Guid) -> Vec<&Entry> {
        let from = self.listing.uses.range((document, Guid::from_bytes([0; 16]))..);
        self.in_order(from.take_while(|(used, _)| *used == document).map(|&(_, user)| user))
    }

    /// The documents that differ from their files, sorted by name.
    pub fn unsaved(&self) -> Vec<&Entry> {
        let is_unsaved = |&guid: &Guid| self.entry(guid).is_some_and(Entry::is_unsaved);
        self.in_order(self.journalled.iter().copied().filter(is_unsaved))
    }

    fn in_order(&self, documents: impl Iterator<Item = Guid>) -> Vec<&Entry> {
        let mut entries: Vec<_> = documents.filter_map(|guid| self.entry(guid)).collect();
        entries.sort_by_cached_key(|entry| Row::of(&entry.source()));
        entries
    }
}
