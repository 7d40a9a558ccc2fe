//! What the `to` of a link stands for: `alias`, `alias.operator` or `alias.operator.output`.

use std::marker::PhantomData;

use werkbank_document::{Document, Header, Name};

use crate::problem::suggestion;
use crate::{
    AnyObject, Argument, Failure, Fault, Node, Object, ParameterType, ParameterValue, Registry,
    Snapshot, Source,
};

/// An alias of the header's `[links]`, and during evaluation the object that it leads to.
#[derive(Clone, Debug, Default)]
pub struct Link {
    pub(crate) alias: Name,
    pub(crate) object: Option<AnyObject>,
}

impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        self.alias == other.alias
    }
}

/// The parameter `to` of an operator that works with the object of another document.
#[derive(Clone, Debug)]
pub struct Linked<T>(Link, PhantomData<T>);

impl<T> PartialEq for Linked<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Default for Linked<T> {
    fn default() -> Self {
        Self(Link::default(), PhantomData)
    }
}

impl<T: Object> Linked<T> {
    /// A link that leads to `object`, for running an operator without a document.
    pub fn to(object: T) -> Self {
        Self(Link { object: Some(AnyObject::new(object)), ..Link::default() }, PhantomData)
    }

    /// The object.
    pub fn get(&self) -> Result<&T, Failure> {
        let object = self.0.object.as_ref().and_then(AnyObject::downcast);
        object.ok_or_else(|| Failure::parameter("to", format!("the link leads to no {}", T::TYPE)))
    }
}

impl<T: Object> ParameterValue for Linked<T> {
    const TYPE: ParameterType = ParameterType::Link(T::TYPE);

    fn into_argument(self) -> Argument {
        Argument::Link(self.0)
    }

    fn from_argument(argument: &Argument) -> Option<Self> {
        let Argument::Link(link) = argument else { return None };
        Some(Self(link.clone(), PhantomData))
    }
}

impl Node {
    /// Finds what its `to` leads to. Operators without one are left alone.
    pub(crate) fn read_link(
        &mut self,
        registry: &Registry,
        snapshot: &Snapshot,
        source: &Source,
    ) -> Result<(), (Fault, String)> {
        let Some(needed) = self.declaration.as_ref().and_then(|it| it.linked_object()) else {
            return Ok(());
        };
        let alias = |it| if let Argument::Link(link) = it { Some(link.alias) } else { None };
        let to = self.arguments(0.0).into_iter().find_map(alias).unwrap_or_default();
        let header = source.document.header();
        let (alias, output) = split(header, &to);
        self.link = header.links.get(alias).map(|link| link.guid);
        (self.alias, self.linked_output) = (Some(alias.into()), output.map(Into::into));
        if let Some(fault) = link_fault(snapshot, source, alias) {
            return Err(fault);
        }
        let Some(linked) = self.link.and_then(|guid| snapshot.get(guid)) else { return Ok(()) };
        let mut found = &*linked.document.header().object;
        if let Some(output) = output {
            let missing = || (Fault::Link, format!("{} has no `{output}`", linked.file));
            let object = object_on(registry, &linked.document, output).ok_or_else(missing)?;
            (found, self.linked_object) = (object, Some(object).filter(|&object| object != ANY));
        }
        if needed == ANY {
            return Ok(());
        }
        self.linked_name = Some(linked.document.header().name.as_str().into());
        if ![needed, ANY].contains(&found) {
            return Err((
                Fault::Link,
                format!("{} gives a {found}, but {needed} is needed", linked.file),
            ));
        }
        Ok(())
    }
}

/// Stands for the type of a link or an unknown operator, which only evaluation finds out.
pub(crate) const ANY: &str = "any";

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
