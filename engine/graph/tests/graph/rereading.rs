//! Reading a graph again gives what reading it anew does.

use werkbank_document::{Patch, Value};
use werkbank_graph::{Graph, Source};

use crate::arithmetic::{first_graph, guid, snapshot};
use crate::reuse::FILTER;

const USER: &str = r#"links.filter.guid = "@1"
graph.root = "sum"
param.k = { type = "number", default = 2 }
op.c = { kind = "number.constant", value.expr = "k + 1" }
op.cut = { kind = "number.divide", in.source = "use" }
op.m = { kind = "mark", in.source = "cut" }
op.sum = { kind = "number.add", in = { a = "cut.rest", b = "c" } }
op.use = { kind = "link", to = "filter", in.x = "c", set.gain.expr = "k" }"#;

/// The document, a path, and the values that it is given in turn. The first is sound.
const CHANGES: &[(u8, &str, &[&str])] = &[
    (0, "op.cut.by", &["3", "11", "{ expr = 'k' }"]),
    (0, "op.cut.bypass", &["false", "true"]),
    (0, "op.cut.in.source", &["'use'", "'sum'", "'c'"]),
    (0, "op.m.name", &["'One'", "'Two'"]),
    (0, "op.use.set.gain", &["4", "5", "99"]),
    (0, "op.use.to", &["'filter'", "'filter.twice'", "'filter.gone'"]),
    (0, "param.k.default", &["1", "7", "[1, 2]"]),
    (0, "variant.v.k", &["1", "'no'"]),
    (1, "param.gain.range", &["[0, 20]", "[0, 3]"]),
    (1, "op.x.kind", &["'input'", "'mark'"]),
    (1, "object", &["'number'", "'word'"]),
];

fn described(graph: &Graph) -> String {
    let nodes = graph.nodes().map(|(id, it)| {
        let own = (it.arguments(1.0), &it.inputs, &it.users, &it.name, it.is_bypassed);
        format!("{own:?} {} {:?}\n", graph.summary(id, 0.0), it.interface)
    });
    let whole = (graph.interface(), graph.variables(), Vec::from_iter(graph.problems()));
    format!("{}{whole:?}", String::from_iter(nodes))
}

#[test]
fn after_any_changes_rereading_equals_reading() {
    for seed in 0..200 {
        let (mut random, mut project) = (fastrand::Rng::with_seed(seed), snapshot(&[USER, FILTER]));
        let mut graph = first_graph(&project);
        for _ in 0..8 {
            let (number, path, values) = random.choice(CHANGES).unwrap();
            let value = if random.bool() { values[0] } else { *random.choice(*values).unwrap() };
            let path = Vec::from_iter(path.split('.'));
            let Source { file, mut document } = project.get(guid(*number)).unwrap().clone();
            document.apply(&Patch::default().set(&path, value.parse::<Value>().unwrap())).unwrap();
            project = project.with(Source { file, document });
            graph = graph.reread(&project).unwrap();
            assert_eq!(described(&graph), described(&first_graph(&project)), "seed {seed}");
        }
    }
}
