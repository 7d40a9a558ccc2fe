//! The entries for what a document does not have yet: operators, and other documents.

use werkbank_app::{Workspace, chrome};
use werkbank_graph::{Declaration, LINK, ParameterType, Port, Source, Target};

use super::{Entry, Picture, Search, detours};
use crate::change::{Change, Structure, finishes, places_meshes, runner_of};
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
            into => Change::Add { kind, into },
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
    let subject = match search {
        Search::Document(operator) | Search::Replacement(operator) => graph.find(operator),
        Search::Uses(_) => return Vec::new(),
        Search::Addition | Search::Input(_) => None,
    };
    let port = port(search, model);
    let is_free = *search == Search::Addition && port.is_none();
    let fits = |object: &str, runner: Option<&Declaration>| match (runner, port) {
        (Some(_), Some(port)) => port.takes(object),
        (Some(_), None) => {
            object == own.object
                || object == "material" && own.object == "scene"
                || search.source(model).and_then(|it| graph.object_type(it)) == Some(object)
        }
        (None, _) => {
            object == own.object
                || object == "mesh" && is_free && places_meshes(graph, model.selected)
                || port.is_some_and(|it| it.takes(object))
        }
    };
    let entry = |source: &Source| {
        let (other, runner) = (source.document.header(), runner_of(registry, &source.document));
        let object = runner.map_or(&*other.object, |it| it.outputs[0].object);
        let (kind, document) = (runner.map_or(LINK, |it| it.kind), other.guid);
        let fits = fits(object, runner);
        let boxed = detours::into_box(search, model, object, &other.name).filter(|_| !fits);
        let help = format!("{} {}", if runner.is_some() { "Runs" } else { "Uses" }, source.file);
        let is_of_its_kind = subject.is_some_and(|it| *graph[it].kind == *kind);
        let (change, help) = match (search, boxed) {
            (Search::Document(link), _) if is_of_its_kind && (fits || runner.is_some()) => {
                (Change::Relink { operator: link.clone(), document }, help)
            }
            (Search::Document(operator) | Search::Replacement(operator), _) => {
                let run = Change::Run { operator: operator.clone(), document };
                let is_wanted = matches!(search, Search::Replacement(_))
                    || runner.and_then(Declaration::linked_object)
                        == graph[subject?].declaration.as_ref()?.linked_object();
                (Some(run).filter(|it| is_wanted && it.is_possible(model, registry))?, help)
            }
            (_, Some((input, words))) => {
                (Change::Use { document, into: Some(input) }, format!("{words}. {help}"))
            }
            _ if fits => (Change::Use { document, into: search.input() }, help),
            _ => return None,
        };
        let tag = runner.map_or(LINK.into(), |it| it.title.to_lowercase());
        let picture = Picture::Of(Target::root(document));
        let entry = Entry::new(other.name.clone(), help, &tag, picture, change);
        let order = (runner.is_none(), other.name.to_lowercase(), source.file.to_string());
        Some((order, Entry { keywords: runner.map(|_| tag).unwrap_or_default(), ..entry }))
    };
    let sources = workspace.snapshot.sources();
    let linkable =
        sources.filter(|it| !workspace.snapshot.reaches(it.document.header().guid, own.guid));
    let mut entries = Vec::from_iter(linkable.filter_map(entry));
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries.into_iter().map(|it| it.1).collect()
}

/// The entry that empties an input, if something feeds it.
pub(super) fn nothing(search: &Search, model: &Model) -> Option<Entry> {
    let input = search.input().filter(|_| search.source(model).is_some())?;
    let help = "Leaves the input empty.".into();
    Some(Entry::new("Nothing".into(), help, "", Picture::None, Change::Disconnect(input)))
}
