//! The entries for what a document does not have yet: operators, and other documents.

use werkbank_app::{Workspace, chrome};
use werkbank_document::Header;
use werkbank_graph::{Declaration, LINK, ParameterType, Port, Target};

use super::{Entry, Picture, Search, detours};
use crate::change::{Change, Structure, finishes, kind_for, places_meshes};
use crate::model::Model;

/// The group of those that pack or measure a whole picture. They work at its full size, which is
/// slow, and a small picture would show nothing of what they do.
const OUTPUT: &str = "Output";

/// Its parameters and their choices, so that "multiply" finds Blend, and its help in American.
fn keywords(declaration: &Declaration) -> String {
    let words = declaration.parameters.iter().flat_map(|parameter| {
        let choices =
            if let ParameterType::Choice(names) = parameter.value_type { names } else { &[] };
        choices.iter().copied().chain([parameter.name])
    });
    let american = declaration.help.replace("colour", "color").replace("grey", "gray");
    words.fold(american, |text, word| text + " " + word)
}

/// The declared input that something new would feed, if the search or the cursor is on one.
fn port(search: &Search, model: &Model) -> Option<Port> {
    let inlet = search.input().and_then(|input| input.find(&model.graph)).or(model.inlet)?;
    model.graph[inlet.node].declaration.as_ref()?.inputs.get(inlet.input).copied()
}

/// Whether the types allow adding it. Trying each edit would take too long in a large document.
fn fits(declaration: &Declaration, search: &Search, model: &Model) -> bool {
    let (graph, gives) = (&model.graph, declaration.outputs[0].object);
    let source = search.source(model).and_then(|wire| Some((wire, graph.object_type(wire)?)));
    match (port(search, model), source) {
        _ if declaration.is_typeless() => true,
        (Some(port), _) => port.takes(gives),
        (None, Some((wire, object))) if !declaration.inputs.is_empty() => {
            let is_needed = !graph[wire.node].users.is_empty() || graph.root() == Some(wire);
            declaration.inputs.iter().any(|it| it.takes(object)) && (gives == object || !is_needed)
        }
        (None, Some((_, object))) if gives == object => true,
        (None, _) => gives == graph.document().header().object,
    }
}

/// The operators that fit. Those that work on the source come first, or without one the generators.
/// Of either, the everyday ones with a letter lead, and the others follow group by group.
pub(super) fn operators(search: &Search, model: &Model, workspace: &Workspace) -> Vec<Entry> {
    let graph = &model.graph;
    let is_finished = graph.root().is_some_and(|root| finishes(&graph[root.node].kind));
    let change = |declaration: &Declaration| {
        let kind = declaration.kind;
        let add = match search.input() {
            into @ Some(_) if detours::converts(declaration) => Change::Convert { kind, into },
            into => Change::Add { kind, document: None, into },
        };
        match search {
            _ if declaration.linked_object().is_some() || declaration.needs_data() => None,
            Search::Addition => (!(is_finished && finishes(kind))).then_some(add),
            _ if finishes(kind) => None,
            Search::Input(_) => Some(add),
            Search::Replacement(operator) => (*graph[graph.find(operator)?].kind != *kind)
                .then(|| Structure::Replace { operator: operator.clone(), kind }.into()),
            Search::Document(_) | Search::Uses(_) => None,
        }
    };
    let mut candidates: Vec<_> = (workspace.registry.declarations())
        .filter_map(|declaration| Some((declaration, change(declaration)?)))
        .collect();
    let source = search.source(model).and_then(|wire| graph.object_type(wire));
    candidates.sort_by_key(|(it, _)| {
        let needed = it.inputs.first().filter(|input| !input.optional);
        let suits = needed.map(|input| input.object) == source;
        (it.is_typeless(), !suits, it.letter.is_none(), it.position)
    });
    let entry = |(declaration, change): (&Declaration, Change)| {
        let letter = declaration.letter.filter(|_| !matches!(search, Search::Replacement(_)));
        let group = declaration.group;
        let tag = letter.map_or(group.into(), |letter| format!("Shift+{letter} · {group}"));
        let picture = if declaration.is_typeless() || group == OUTPUT {
            Picture::None
        } else {
            Picture::Sample(declaration.kind)
        };
        let entry = Entry::new(
            declaration.title.clone(),
            chrome::prose(&declaration.help),
            &tag,
            picture,
            change,
        );
        Entry { keywords: keywords(declaration), ..entry }
    };
    let detour = |declaration, (change, words): detours::Detour| {
        let plain = entry((declaration, change));
        let (help, tag) = (format!("{words}. {}", plain.help), declaration.group.into());
        // Making a thing of a mesh is what a scene document is for.
        let is_usual =
            declaration.kind == "scene.mesh" && graph.document().header().object == "scene";
        Entry { help, tag, is_far_fetched: !is_usual, ..plain }
    };
    // Other slots are often built from the bottom up, but a bake is of something that is there.
    let owner = search.input().and_then(|it| graph[it.find(graph)?.node].declaration.as_deref());
    let seeks_a_result = source.is_none() && owner.is_some_and(detours::converts);
    let mut entries = Vec::new();
    for (declaration, change) in candidates {
        let does_fit = match search {
            Search::Replacement(_) => change.is_possible(model, workspace.registry),
            _ => fits(declaration, search, model),
        };
        if does_fit {
            let is_far_fetched =
                seeks_a_result && declaration.inputs.first().is_some_and(|it| !it.optional);
            entries.push(Entry { is_far_fetched, ..entry((declaration, change)) });
            entries.extend(detours::instead(declaration, search, model).map(|it| Entry {
                title: format!("{} instead", declaration.title),
                ..detour(declaration, it)
            }));
        } else if !finishes(declaration.kind) {
            let around = detours::around(declaration, search, model);
            entries.extend(around.map(|it| detour(declaration, it)));
        }
    }
    entries
}

/// The documents that can be linked: for their result, as an operator, or for an operator to run.
pub(super) fn documents(search: &Search, model: &Model, workspace: &Workspace) -> Vec<Entry> {
    let (graph, registry) = (&model.graph, workspace.registry);
    let own = graph.document().header();
    let relinked = match search {
        Search::Document(operator) => graph.find(operator).map(|node| &*graph[node].kind),
        Search::Replacement(_) | Search::Uses(_) => return Vec::new(),
        Search::Addition | Search::Input(_) => None,
    };
    let port = port(search, model);
    let fits = |object: &str| {
        kind_for(registry, object) != LINK
            || object == own.object
            || object == "mesh"
                && *search == Search::Addition
                && port.is_none()
                && places_meshes(graph, model.selected)
            || port.is_some_and(|it| it.takes(object))
    };
    let into_box = |other: &Header| {
        detours::into_box(search, model, &other.object, &other.name)
            .filter(|_| !fits(&other.object))
    };
    let kind_of = |other: &Header| {
        let kind = kind_for(registry, &other.object);
        let has_place = fits(&other.object) || into_box(other).is_some();
        (has_place && relinked.is_none_or(|relinked| relinked == kind)).then_some(kind)
    };
    let mut linkable: Vec<_> = (workspace.snapshot.sources())
        .map(|source| (source.document.header(), &source.file))
        .filter_map(|(other, file)| Some((other, file, kind_of(other)?)))
        .filter(|(other, ..)| !workspace.snapshot.reaches(other.guid, own.guid))
        .collect();
    linkable
        .sort_by_cached_key(|&(other, file, kind)| (kind == LINK, other.name.to_lowercase(), file));
    let entry = |(other, file, kind): (&Header, _, &'static str)| {
        let help = if kind == LINK { format!("Uses {file}") } else { format!("Runs {file}") };
        let (into, help) = match into_box(other) {
            Some((input, words)) => (Some(input), format!("{words}. {help}")),
            None => (search.input(), help),
        };
        let change = match search {
            Search::Document(link) => {
                Change::Relink { operator: link.clone(), document: other.guid }
            }
            _ => Change::Use { document: other.guid, into },
        };
        let (tag, picture) =
            (kind.rsplit('.').next().unwrap_or(kind), Picture::Of(Target::root(other.guid)));
        Entry::new(other.name.clone(), help, tag, picture, change)
    };
    linkable.into_iter().map(entry).collect()
}

/// The entry that empties an input, if something feeds it.
pub(super) fn nothing(search: &Search, model: &Model) -> Option<Entry> {
    let input = search.input().filter(|_| search.source(model).is_some())?;
    let help = "Leaves the input empty.".into();
    Some(Entry::new("Nothing".into(), help, "", Picture::None, Change::Disconnect(input)))
}
