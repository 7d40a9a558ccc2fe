//! The parts of documents, such as operators, listed in the background to be found by name.

use std::sync::Arc;

use werkbank_app::{Background, Latest, Part};
use werkbank_document::Guid;
use werkbank_graph::{Registry, Snapshot};

use crate::shell::APPS;

pub struct Listed {
    pub document: Guid,
    pub part: Part,
    /// Its name, or else its kind, in lower case. Then its kind and its id.
    pub words: String,
}

/// Which documents are listed: the open one alone, or all others.
#[derive(Clone)]
struct Scope {
    snapshot: Snapshot,
    open: Option<Guid>,
}

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        self.snapshot.is_same(&other.snapshot) && self.open == other.open
    }
}

/// The open document has a list of its own, so that it never waits for a large project.
#[derive(Default)]
pub struct Parts([Latest<Scope, Vec<Listed>>; 2]);

impl Parts {
    /// All parts of the open document, and those with a name of the others, as far as known.
    pub fn lists(
        &mut self,
        (snapshot, open): (&Snapshot, Option<Guid>),
        registry: &Registry,
        background: &Background,
    ) -> Vec<Arc<Vec<Listed>>> {
        let lists = self.0.iter_mut().zip([true, false]).filter_map(|(latest, of_open)| {
            let (scope, registry) = (Scope { snapshot: snapshot.clone(), open }, registry.clone());
            latest.ask(background, scope.clone(), move || list(&scope, of_open, &registry))
        });
        lists.collect()
    }
}

fn list(scope: &Scope, of_open: bool, registry: &Registry) -> Vec<Listed> {
    let mut listed = Vec::new();
    for source in scope.snapshot.sources() {
        let header = source.document.header();
        let app = APPS.iter().find(|app| app.id == header.app);
        let is_meant = (Some(header.guid) == scope.open) == of_open;
        let Some(parts_of) = app.and_then(|app| app.parts).filter(|_| is_meant) else { continue };
        let parts = parts_of(&source.document, registry).into_iter();
        listed.extend(parts.filter(|part| of_open || part.name.is_some()).map(|part| {
            let title = part.name.as_ref().unwrap_or(&part.kind);
            let words = format!("{title}\n{} {}", part.kind, part.id).to_lowercase();
            Listed { document: header.guid, part, words }
        }));
    }
    listed
}
