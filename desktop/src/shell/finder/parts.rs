//! The parts of documents, such as operators, listed in the background to be found by name.

use std::collections::HashMap;
use std::sync::Arc;

use werkbank_app::{Background, Latest, Part};
use werkbank_document::Guid;
use werkbank_graph::{Registry, Snapshot};

use crate::shell::APPS;

pub struct Listed {
    pub document: Guid,
    pub part: Part,
    /// Its name, or else its kind, in lower case. Then its kind, its id and its document.
    pub words: String,
    /// Where it is. No other of its title in the document has the same.
    pub help: String,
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
    /// The parts of the open document, and those of the others, as far as known.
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
        let parts = parts_of(&source.document, registry);
        let mut alike = HashMap::new();
        for part in &parts {
            *alike.entry((&part.name, &part.kind, &part.role)).or_insert(0) += 1;
        }
        listed.extend(parts.iter().map(|part| {
            let Part { id, kind, name, role } = part;
            let title = name.as_ref().unwrap_or(kind);
            let words = format!("{title}\n{kind} {id} {}", header.name).to_lowercase();
            let mut help = format!("{kind} in {}", header.name);
            help.extend(role.iter().map(|role| format!(" · {role}")));
            help.extend((alike[&(name, kind, role)] > 1).then(|| format!(" · {id}")));
            Listed { document: header.guid, part: part.clone(), words, help }
        }));
    }
    listed
}

#[cfg(test)]
mod tests {
    use werkbank_document::Document;
    use werkbank_graph::Source;

    use super::*;

    #[test]
    fn operators_of_one_kind_differ_by_their_user_or_else_their_id() {
        let perlins = ["p", "q", "r"].map(|id| format!("[op.{id}]\nkind = 'texture.perlin'\n"));
        let body = perlins.concat() + "[op.w]\nkind = 'texture.warp'\nin.map = 'p'\n";
        let guid = Guid::from_random([7; 16]);
        let document = Document::with_body(guid, "Wall", "texture", "bitmap", &body).unwrap();
        let snapshot = Snapshot::from_iter([Source::new("wall.frd", document)]);
        let listed = list(&Scope { snapshot, open: None }, false, &werkbank_catalog::registry());
        assert_eq!(
            Vec::from_iter(listed.iter().map(|it| &*it.help)),
            [
                "Perlin in Wall · map of Warp",
                "Perlin in Wall · q",
                "Perlin in Wall · r",
                "Warp in Wall"
            ]
        );
    }
}
