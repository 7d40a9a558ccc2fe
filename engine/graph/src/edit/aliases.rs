//! Has copies of operators name links and bulk data by the aliases of the document that gets them.

use std::collections::BTreeMap;
use std::mem;

use rustc_hash::FxHashSet;
use werkbank_document::{DataName, Guid, Name, Patch, Table};

use crate::fresh_id::unused;
use crate::{Argument, Graph, Node};

/// The `[links]` and `[data]` of a document, with the entries that it is about to get.
pub(super) struct Aliases<'a> {
    links: Entries<Guid>,
    data: Entries<&'a DataName>,
    giver: &'a Graph,
}

impl<'a> Aliases<'a> {
    pub fn between(giver: &'a Graph, receiver: &'a Graph) -> Self {
        let header = receiver.document().header();
        let links = Entries::new("links", header.links.iter().map(|(at, it)| (at, it.guid)));
        Self { links, data: Entries::new("data", header.data.iter()), giver }
    }

    /// The keys of one of the giver's operators, as the receiver writes them.
    pub fn rewrite(&mut self, node: &Node, mut table: Table) -> Table {
        let giver = self.giver;
        if let Some((linked, alias)) = node.link.zip(node.alias.as_deref()) {
            let output = node.linked_output.iter().map(|output| format!(".{output}"));
            let to = self.links.enter(linked, alias, giver) + &String::from_iter(output);
            table = table.with("to", to);
        }
        let parameters = node.declaration.iter().flat_map(|it| &it.parameters);
        for (parameter, argument) in parameters.zip(node.arguments(0.0)) {
            if let Argument::Data(used) = argument
                && let Some(name) = giver.document().header().data.get(used.alias())
            {
                table = table.with(parameter.name, self.data.enter(name, used.alias(), giver));
            }
        }
        table
    }

    /// The patch that adds the new entries.
    pub fn into_patch(self) -> Patch {
        self.links.patch.then(self.data.patch)
    }
}

/// One table of the receiver's header, and the patch that adds to it.
struct Entries<T> {
    table: &'static str,
    by_target: BTreeMap<T, String>,
    taken: FxHashSet<String>,
    patch: Patch,
}

impl<T: Ord> Entries<T> {
    fn new<'a>(table: &'static str, entries: impl Iterator<Item = (&'a Name, T)>) -> Self {
        let entries: Vec<_> = entries.map(|(alias, target)| (target, alias.to_string())).collect();
        let taken = entries.iter().map(|(_, alias)| alias.clone()).collect();
        Self { table, by_target: entries.into_iter().collect(), taken, patch: Patch::default() }
    }

    /// The alias of `target`. If it has none, the entry `alias` of `giver` is copied.
    fn enter(&mut self, target: T, alias: &str, giver: &Graph) -> String {
        let copy = || {
            let fresh = unused(alias, &mut self.taken);
            if let Some(entry) = giver.document().root().at(&[self.table, alias]) {
                self.patch = mem::take(&mut self.patch).set(&[self.table, &fresh], entry.clone());
            }
            fresh
        };
        self.by_target.entry(target).or_insert_with(copy).clone()
    }
}
