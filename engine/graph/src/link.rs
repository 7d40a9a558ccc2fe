//! What the `to` of a link stands for: `alias`, `alias.operator` or `alias.operator.output`.

use werkbank_document::{Document, Header};

use crate::problem::suggestion;
use crate::{Argument, Fault, LINK, Node, Registry, Snapshot, Source};

impl Node {
    /// Finds what a link leads to. Other operators are left alone.
    pub(crate) fn read_link(
        &mut self,
        registry: &Registry,
        snapshot: &Snapshot,
        source: &Source,
    ) -> Result<(), (Fault, String)> {
        let argument = (&*self.kind == LINK).then(|| self.arguments(0.0).pop()).flatten();
        let Some(Argument::Link(to)) = argument else { return Ok(()) };
        let header = source.document.header();
        let (alias, output) = split(header, &to);
        self.link = header.links.get(alias).map(|link| link.guid);
        (self.alias, self.linked_output) = (Some(alias.into()), output.map(Into::into));
        if let Some(fault) = link_fault(snapshot, source, alias) {
            return Err(fault);
        }
        if let Some((output, linked)) = output.zip(self.link.and_then(|guid| snapshot.get(guid))) {
            let missing = || (Fault::Link, format!("{} has no `{output}`", linked.file));
            let object = object_on(registry, &linked.document, output).ok_or_else(missing)?;
            self.linked_object = Some(object).filter(|&object| object != ANY);
        }
        Ok(())
    }
}

/// Stands for the type of a link or an unknown operator, which only evaluation finds out.
const ANY: &str = "any";

/// The alias and what follows it. An alias may have dots of its own.
fn split<'a>(header: &Header, to: &'a str) -> (&'a str, Option<&'a str>) {
    let cuts = to.match_indices('.').map(|(dot, _)| (&to[..dot], Some(&to[dot + 1..])));
    let mut readings = [(to, None)].into_iter().chain(cuts);
    readings.find(|(alias, _)| header.links.contains_key(*alias)).unwrap_or((to, None))
}

/// The type of object on an output of a document, unless there is no such output.
fn object_on(registry: &Registry, document: &Document, output: &str) -> Option<&'static str> {
    let operator = |id: &str| document.root().at(&["op", id]);
    let (operator, port) = match operator(output) {
        Some(operator) => (operator, None),
        None => output.rsplit_once('.').and_then(|(id, port)| Some((operator(id)?, Some(port))))?,
    };
    let kind = operator.as_table().and_then(|table| table.get("kind")?.as_text());
    let Some(declaration) = kind.and_then(|kind| registry.declaration(kind)) else {
        return Some(ANY);
    };
    let mut outputs = declaration.outputs.iter();
    Some(outputs.find(|output| port.is_none_or(|port| output.name == port))?.object)
}

fn link_fault(snapshot: &Snapshot, source: &Source, alias: &str) -> Option<(Fault, String)> {
    let header = source.document.header();
    let Some(link) = header.links.get(alias) else {
        let hint = suggestion(alias, header.links.keys().take(100).map(|alias| &**alias));
        return Some((
            Fault::Link,
            format!("`to` must name an entry of `[links]`, not `{alias}`{hint}"),
        ));
    };
    let Some(linked) = snapshot.get(link.guid) else {
        let file = link.file.as_deref().unwrap_or(alias);
        let cause = match snapshot.why_unreadable(file) {
            Some(reason) => format!("the linked document cannot be read: {reason}"),
            None => {
                format!("the linked document {file} ({}) is missing from the project", link.guid)
            }
        };
        return Some((Fault::Link, cause));
    };
    snapshot.is_circular(header.guid, link.guid).then(|| {
        (
            Fault::Cycle,
            format!("the link makes a cycle: {} depends on {}", linked.file, source.file),
        )
    })
}
