//! Keeps the header's `[links]` and `[data]` in step with the operators that name them.

use std::collections::BTreeSet;

use werkbank_document::{Guid, Name, Patch, Table};

use super::Refusal;
use crate::{Graph, LINK, Node, NodeId};

impl Graph {
    /// Enters a document into the header's links unless it is there, and returns its alias.
    pub(crate) fn with_link(
        &self,
        patch: Patch,
        document: Guid,
    ) -> Result<(Patch, String), Refusal> {
        let missing = || Refusal::NotFound("that document is not in the project".into());
        let linked = self.snapshot.get(document).ok_or_else(missing)?;
        let own = self.document().header();
        if self.snapshot.reaches(document, own.guid) {
            return Err(Refusal::Cycle);
        }
        if let Some((alias, _)) = own.links.iter().find(|(_, link)| link.guid == document) {
            return Ok((patch, alias.to_string()));
        }
        let alias = self.fresh_alias(&linked.document.header().name);
        let entry = Table::default().with("guid", document).with("file", &*linked.file);
        Ok((patch.set(&["links", &alias], entry), alias))
    }

    /// The alias of a link, if no other operator names it.
    pub(crate) fn own_alias(&self, node: &Node) -> Option<Name> {
        let alias = node.alias.clone()?;
        let users = self.nodes.iter().filter(|other| other.alias.as_ref() == Some(&alias));
        (users.count() == 1).then_some(alias)
    }

    fn fresh_alias(&self, name: &str) -> String {
        let name = name.to_lowercase();
        let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty());
        let stem = Some(words.collect::<Vec<_>>().join("-")).filter(|stem| !stem.is_empty());
        let stem = stem.unwrap_or_else(|| LINK.into());
        let mut alias = stem.clone();
        for number in 2.. {
            if !self.document().header().links.contains_key(&*alias) {
                break;
            }
            alias = format!("{stem}-{number}");
        }
        alias
    }

    /// Removes operators, and the entries of the header that only they name.
    pub(super) fn without_operators(&self, leaving: &BTreeSet<NodeId>) -> Patch {
        let orphans = |named_by: fn(&Node) -> Vec<Name>| {
            let mut aliases: BTreeSet<_> =
                leaving.iter().flat_map(|&it| named_by(&self[it])).collect();
            let staying = self.nodes().filter(|(node, _)| !leaving.contains(node));
            if !aliases.is_empty() {
                staying.flat_map(|(_, node)| named_by(node)).for_each(|it| _ = aliases.remove(&it));
            }
            aliases
        };
        let tables = [
            ("links", orphans(|node| Vec::from_iter(node.alias.clone()))),
            ("data", orphans(Node::data_aliases)),
            ("op", leaving.iter().map(|&node| self[node].id.clone()).collect()),
        ];
        tables.iter().fold(Patch::default(), |patch, (table, keys)| {
            self.without(patch, &[table], &Vec::from_iter(keys.iter().map(|key| &**key)))
        })
    }
}
