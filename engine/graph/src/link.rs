//! What the `to` of a link stands for (`alias`, `alias.operator`, `alias.operator.output` or
//! `alias.@mark`), and the inputs and values that it has for that document.

use std::marker::PhantomData;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_document::{Document, Header, Name, Table, Value};

use crate::problem::suggestion;
use crate::read_node::Reader;
use crate::{
    AnyObject, Argument, Declaration, ExposedInput, Failure, Fault, INPUT, Interface, LINK, MARK,
    Node, Object, Overrides, ParameterType, ParameterValue, Port, Registry, Snapshot, Source,
    Variables,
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

/// What the links to one document share.
pub(crate) struct Offer {
    interface: Arc<Interface>,
    /// That of `link`, with the document's inputs, for each output that links take.
    declarations: FxHashMap<Option<Name>, Arc<Declaration>>,
}

impl Reader<'_> {
    /// Finds what the `to` of an operator leads to. Operators without one are left alone.
    pub fn read_link(&mut self, node: &mut Node) -> Result<(), (Fault, String)> {
        let Some(declaration) = node.declaration.clone() else { return Ok(()) };
        let Some(needed) = declaration.linked_object() else { return Ok(()) };
        let alias = |it| if let Argument::Link(link) = it { Some(link.alias) } else { None };
        let to = node.arguments(0.0).into_iter().find_map(alias).unwrap_or_default();
        let header = self.source.document.header();
        let (alias, output) = split(header, &to);
        node.link = header.links.get(alias).map(|link| link.guid);
        (node.alias, node.linked_output) = (Some(alias.into()), output.map(Into::into));
        if let Some(fault) = link_fault(self.snapshot, self.source, alias) {
            return Err(fault);
        }
        let Some(linked) = node.link.and_then(|guid| self.snapshot.get(guid)) else {
            return Ok(());
        };
        let (interface, declaration) = self.offer(linked, output, &declaration);
        node.linked_name = Some(linked.document.header().name.as_str().into());
        if needed == ANY {
            (node.declaration, node.interface) = (Some(declaration), Some(interface.clone()));
            self.check_values(node, &interface, &linked.file);
        }
        let mut found = &*linked.document.header().object;
        if let Some(output) = output {
            let marked = output.strip_prefix(MARKED).map(|label| interface.mark(label)).transpose();
            let marked =
                marked.map_err(|cause| (Fault::Link, format!("{}: {cause}", linked.file)))?;
            let missing = || (Fault::Link, format!("{} has no `{output}`", linked.file));
            let object = object_on(self.registry, &linked.document, marked.map_or(output, |id| id));
            found = object.ok_or_else(missing)?;
            node.linked_object = object.filter(|&object| object != ANY);
        }
        if needed != ANY && ![needed, ANY].contains(&found) {
            return Err((
                Fault::Link,
                format!("{} gives a {found}, but {needed} is needed", linked.file),
            ));
        }
        Ok(())
    }

    /// A link has to feed only those inputs without a stand-in that its output depends on.
    fn offer(
        &mut self,
        linked: &Source,
        output: Option<&str>,
        plain: &Arc<Declaration>,
    ) -> (Arc<Interface>, Arc<Declaration>) {
        let read = || Offer {
            interface: Interface::read(self.registry, linked).into(),
            declarations: FxHashMap::default(),
        };
        let Offer { interface, declarations } =
            self.offers.entry(linked.document.header().guid).or_insert_with(read);
        let declare = || {
            let needed = match interface.inputs.iter().all(|it| it.has_stand_in) {
                true => FxHashSet::default(),
                false => reached(&linked.document, interface, output),
            };
            let mut declaration =
                Declaration::clone(self.registry.declaration(LINK).unwrap_or(plain));
            let port = |it: &ExposedInput| Port {
                name: INPUT,
                object: it.object,
                optional: it.has_stand_in || !needed.contains(&*it.id),
            };
            declaration.inputs = interface.inputs.iter().map(port).collect();
            Arc::new(declaration)
        };
        let declaration = declarations.entry(output.map(Name::from)).or_insert_with(declare);
        (interface.clone(), declaration.clone())
    }

    /// Notes each of a link's values that its document has no use for.
    fn check_values(&self, node: &mut Node, interface: &Interface, file: &str) {
        if let Some(Err(cause)) = node.variant.as_ref().map(|name| interface.variant(name)) {
            self.note(node, &["variant"], Fault::Value, format!("{file}: {cause}"));
        }
        let own = node.overrides(0.0, self.variables);
        for (key, numbers) in &own.values {
            let fitted = interface.parameter(key).and_then(|parameter| match parameter.fault {
                Some(_) => Ok(Vec::new()),
                None => parameter.fit(numbers, own.animated.contains(key)),
            });
            if let Err(cause) = fitted {
                self.note(node, &["set", key], Fault::Value, format!("{file}: {cause}"));
            }
        }
    }
}

impl Node {
    /// What its `set` says, where the parameters of its own document have these values.
    pub fn overrides(&self, time: f32, variables: &Variables) -> Overrides {
        let mut arguments = self.arguments_with(time, variables).into_iter();
        let own = |it| if let Argument::Overrides(own) = it { Some(own) } else { None };
        arguments.find_map(own).unwrap_or_default()
    }

    /// The values that a link gives the parameters of its document.
    pub(crate) fn values_of_link(&self, time: f32, variables: &Variables) -> Variables {
        let own = self.overrides(time, variables);
        let values = |it: &Arc<Interface>| it.variables(self.variant.as_deref(), &own);
        self.interface.as_ref().map(values).unwrap_or_default()
    }

    /// For a link that is titled by its document, what sets this use apart.
    pub(crate) fn summary_of_use(&self) -> Option<String> {
        let interface = self.interface.as_ref().filter(|_| self.linked_name.is_some())?;
        let own = self.overrides(0.0, &Variables::default()).values;
        let names = own.keys().map(|key| interface.parameter(key).map_or(key, |it| &it.knob.name));
        let names = Vec::from_iter(names.map(|name| &**name)).join(", ");
        let output = self.linked_output.as_ref().map(|output| {
            let label = interface.marks.iter().find(|(_, id)| *id == output).map(|it| it.0);
            format!("takes {}", label.unwrap_or(output).trim_start_matches(MARKED))
        });
        let variant = self.variant.as_deref().map(String::from);
        let own = (!own.is_empty()).then(|| format!("{names} changed"));
        let parts = Vec::from_iter([output, variant, own].into_iter().flatten());
        Some(match parts.is_empty() {
            true if interface.parameters.is_empty() => "linked document".into(),
            true => "default values".into(),
            false => parts.join(", "),
        })
    }
}

/// What comes before the label of a mark, where an output is named.
pub(crate) const MARKED: char = '@';

/// Stands for the type of a link or an unknown operator, which only evaluation finds out.
pub(crate) const ANY: &str = "any";

/// The alias and what follows it. An alias may have dots of its own.
fn split<'a>(header: &Header, to: &'a str) -> (&'a str, Option<&'a str>) {
    let cuts = to.match_indices('.').map(|(dot, _)| (&to[..dot], Some(&to[dot + 1..])));
    let mut readings = [(to, None)].into_iter().chain(cuts);
    readings.find(|(alias, _)| header.links.contains_key(*alias)).unwrap_or((to, None))
}

/// The ids of the operators that an output of a document depends on, or else its result.
fn reached<'a>(
    document: &'a Document,
    interface: &'a Interface,
    output: Option<&'a str>,
) -> FxHashSet<&'a str> {
    let root = document.root();
    let start = output.or_else(|| root.at(&["graph", "root"])?.as_text());
    let (mut found, mut pending) = (FxHashSet::default(), Vec::from_iter(start));
    while let Some(wire) = pending.pop() {
        let mark = wire.strip_prefix(MARKED).and_then(|label| interface.marks.get(label));
        let readings = [Some(wire), mark.map(|id| &**id), wire.rsplit_once('.').map(|it| it.0)];
        let id = readings.into_iter().flatten().find(|id| root.at(&["op", id]).is_some());
        if let Some(id) = id.filter(|&id| found.insert(id)) {
            let inputs = root.at(&["op", id, "in"]).and_then(Value::as_table);
            pending
                .extend(inputs.into_iter().flat_map(Table::iter).filter_map(|it| it.1.as_text()));
        }
    }
    found
}

/// The type of object on an output of a document, unless there is no such output. For a mark it is
/// the type of what is marked.
fn object_on(registry: &Registry, document: &Document, output: &str) -> Option<&'static str> {
    let declared = |output: &str| {
        let operator = |id: &str| document.root().at(&["op", id]);
        let (operator, port) = match operator(output) {
            Some(operator) => (operator, None),
            None => output.rsplit_once('.').and_then(|(id, at)| Some((operator(id)?, Some(at))))?,
        };
        let table = operator.as_table().cloned().unwrap_or_default();
        let object = match table.get("kind").and_then(|it| registry.declaration(it.as_text()?)) {
            None => ANY,
            Some(it) if it.kind == INPUT => {
                registry.object_of_input(document, &table).unwrap_or(ANY)
            }
            Some(it) => {
                it.outputs.iter().find(|it| port.is_none_or(|port| it.name == port))?.object
            }
        };
        Some((object, table))
    };
    let (object, table) = declared(output)?;
    let marked = || Some(declared(table.at(&["in", "source"])?.as_text()?)?.0);
    Some(if object == MARK { marked().unwrap_or(ANY) } else { object })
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
    if alias.starts_with(crate::VIEW_LINK) {
        return Some((Fault::Link, format!("the link `{alias}` is only for the editor to show")));
    }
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
