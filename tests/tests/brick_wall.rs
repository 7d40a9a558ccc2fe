//! The gallery's brick wall is built in the editor, can be read there, and is quick to recolour.

mod retracing;

use std::collections::VecDeque;
use std::sync::Arc;

use werkbank_document::{Document, Patch, Value};
use werkbank_fonts::{Face, Shaper};
use werkbank_graph::{
    Argument, Color, Gradient, Graph, Lens, NodeId, Previews, Priority, Size, Snapshot, Source,
    Target, Want,
};
use werkbank_tests::{Image, Sandbox};
use werkbank_texture::{Material, Showcase};

use self::retracing::{Retracer, result_name, stack_name};

const WALL: &[u8] = include_bytes!("../../desktop/gallery/brick-wall.frd");
/// The resolution while it is edited, which is small to be quick.
const SIDE: i32 = 64;

fn snapshot(document: &Document) -> Snapshot {
    Snapshot::from_iter([Source::new("wall.frd", document.clone())])
}

fn read(document: &Document) -> Graph {
    Graph::read(&werkbank_catalog::registry(), &snapshot(document), document.header().guid).unwrap()
}

fn small_wall() -> Graph {
    let mut document = Document::parse(WALL).unwrap();
    let graph = read(&document);
    let path = ["op", &graph[graph.root().unwrap().node].id, "resolution"];
    document.apply(&Patch::default().set(&path, Value::from_iter([SIDE; 2]))).unwrap();
    read(&document)
}

fn project_with(graph: &Graph) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    sandbox.write("art/gallery.frd", graph.document().to_text());
    sandbox
}

#[test]
fn built_by_hand_it_exports_the_maps_of_the_gallery() {
    let (gallery, sandbox) = (small_wall(), Sandbox::default());
    sandbox.run("new art").succeeded();
    let new = "size 1600x1000; key Ctrl+N; click Material role=option; type Wall; key Enter; \
        key Ctrl+A; key Delete; expect 'Press Tab to add the first operator'";
    sandbox.drive("art", &format!("{new}; {}; key Ctrl+S", Retracer::building(&gallery, SIDE)));

    let built = read(&Document::parse(&sandbox.read("art/wall.frd")).unwrap());
    assert_eq!(built.nodes().len(), gallery.nodes().len());
    assert!(built.nodes().len() >= 75);
    for name in ["Height", "Id", "Mortar mask"] {
        let (_, node) = built.nodes().find(|(_, it)| it.name.as_deref() == Some(name)).expect(name);
        assert!(node.users.len() >= 3, "{name} has {} uses", node.users.len());
    }

    sandbox.run("new gallery").succeeded();
    sandbox.write("gallery/wall.frd", WALL);
    let [ours, theirs] = ["art", "gallery"].map(|project| {
        let export = format!("export {project}/wall.frd -o {project}-maps --preset unreal");
        sandbox.run(&format!("{export} --size 256x256")).succeeded();
        let mut names = sandbox.names(&format!("{project}-maps"));
        names.retain(|name| name.ends_with(".png"));
        let map = |name: String| (sandbox.read(&format!("{project}-maps/{name}")), name);
        Vec::from_iter(names.into_iter().map(map))
    });
    assert!(ours.len() == theirs.len() && ours.len() >= 4);
    for ((ours, name), (theirs, _)) in ours.iter().zip(&theirs) {
        let [ours, theirs] = [ours, theirs].map(|bytes| Image::decode(bytes));
        assert_eq!((ours.size, ours.channels), (theirs.size, theirs.channels), "{name}");
        let errors = ours.samples().iter().zip(theirs.samples()).map(|(a, b)| a.abs_diff(*b));
        // Colours are typed as hex codes, and the file has them in thousandths.
        let (error, allowed) = (errors.max().unwrap(), u16::from(name.contains("_color")));
        assert!(error <= allowed, "{name} is off by {error}");
    }
}

/// A line of a dump, whose bounds are cut to what is in view.
#[derive(Debug)]
struct Seen<'a> {
    role: &'a str,
    label: &'a str,
    /// Left, top, width and height.
    bounds: [f64; 4],
}

fn seen(line: &str) -> Seen<'_> {
    let numbers = line.rsplit([' ', ',', 'x']).take(4).map(|word| word.parse().unwrap());
    let [height, width, top, left] = Vec::from_iter(numbers).try_into().unwrap();
    let mut parts = line.split('"');
    let (role, label) = (parts.next().unwrap().trim(), parts.next().unwrap());
    Seen { role, label, bounds: [left, top, width, height] }
}

/// The role and label of each box and chip of a stack, row by row from the bottom, and the units of
/// its width that are not for the label.
fn parts_of(graph: &Graph, head: NodeId) -> Vec<(&'static str, String, f64)> {
    let (mut parts, mut pending) = (Vec::new(), VecDeque::from([graph.main_output(head)]));
    while let Some(wire) = pending.pop_front() {
        let node = &graph[wire.node];
        if wire.node != head && graph.ends_stack(wire.node) {
            parts.push(("option", result_name(graph, wire, stack_name(node)), 61.0));
            continue;
        }
        let outputs = node.declaration.as_ref().unwrap().outputs.len();
        let pictures = match outputs {
            1 => 0.0,
            _ if &*node.kind == "material.pbr" => 30.0 * outputs.div_ceil(2) as f64,
            _ => 54.0 * outputs as f64,
        };
        parts.push(("item", node.title().into(), 82.0 + pictures));
        pending.extend(node.wires());
    }
    parts
}

fn assert_legible(graph: &Graph, (head, has_title): (NodeId, bool), dump: &str) {
    let (name, mut parts) = (stack_name(&graph[head]), parts_of(graph, head));
    parts.extend(has_title.then(|| ("text", name.into(), 68.0)));
    let all = Vec::from_iter(dump.lines().map(seen));
    let pane = all.iter().position(|it| (it.role, it.label) == ("group", "Stack")).unwrap();
    let [x, y, room_x, room_y] = all[pane].bounds;
    let is_part = |it: &&Seen| ["item", "option", "text"].contains(&it.role);
    let shown = Vec::from_iter(all[pane..].iter().filter(is_part));
    let is_the_stack = |run: &&[&Seen]| {
        run.iter().zip(&parts).all(|(it, (role, label, _))| (it.role, it.label) == (role, label))
    };
    let stack = shown.windows(parts.len()).rfind(is_the_stack);
    let stack = stack.unwrap_or_else(|| panic!("a part of {name} is out of view:\n{dump}"));

    // A box has a picture only at the zoom of thumbnails, and that is 56 units wide.
    let own = format!("Result of {}", result_name(graph, graph.main_output(head), name));
    let zoom = all.iter().find(|it| it.label == own).expect(&own).bounds[2] / 56.0;
    assert!(13.0 * zoom >= 9.5, "the titles of {name} are too small at a zoom of {zoom}");
    let mut shaper = Shaper::new();
    for (part, (role, label, beside)) in stack.iter().zip(&parts) {
        let [left, top, width, height] = part.bounds;
        let is_whole =
            left > x && top > y && left + width < x + room_x && top + height < y + room_y;
        assert!(is_whole, "{part:?} of {name} reaches out of view");
        let (face, size) = match *role {
            "option" => (Face::Medium, 12.0),
            "item" => (Face::Bold, 13.0),
            _ => (Face::Bold, 14.0),
        };
        let needed = zoom * (beside + size * shaper.shape(label, face).width());
        assert!(needed <= width, "{part:?} of {name} needs a width of {needed}");
    }
}

#[test]
fn every_stack_is_legible_when_walked_into_and_as_the_root() {
    let graph = small_wall();
    let (tour, stacks) = Retracer::touring(&graph, "dump; key O; dump; key Alt+Left");
    let heads = graph.nodes().filter(|&(id, it)| graph.ends_stack(id) && !it.users.is_empty());
    assert_eq!(stacks.len(), heads.count() + 1);
    let dumps = project_with(&graph).drive("art/gallery.frd", &format!("size 1600x1000; {tour}"));
    let dumps = Vec::from_iter(dumps.split("group \"Windows\" \"\"").skip(1));
    assert_eq!(dumps.len(), 2 * stacks.len());
    for (&head, dumps) in stacks.iter().zip(dumps.chunks(2)) {
        let [walked, rooted] = [0, 1].map(|at| dumps[at].split_once('\n').unwrap().1);
        assert_legible(&graph, (head, head != stacks[0]), walked);
        assert_legible(&graph, (head, false), rooted);
    }
}

/// The operators that the editor's view says it has computed to show `document`.
fn computed(previews: &mut Previews<()>, document: &Document) -> Vec<String> {
    let (target, size) = (Target::root(document.header().guid), Size::AtMost([4096; 2]));
    // The adapter would still have the maps from an earlier cache.
    let lens = Some(Lens::new((), |it: &Material| it.lit(Showcase::default())));
    let want = Want { slot: (), target, lens, size, time: 0.0, priority: Priority::View };
    previews.want(&snapshot(document), vec![want]);
    previews.wait();
    let costs = previews.take().pop().unwrap().1.unwrap().costs.unwrap();
    costs.computed().map(|id| id.to_string()).collect()
}

/// Another value for a colour or a gradient.
fn recolored(value: &Argument, red: f32) -> Option<Argument> {
    let color = [red, 0.3, 0.2, 1.0];
    match value {
        Argument::Color(_) => Some(Argument::Color(Color(color))),
        Argument::Gradient(_) => {
            Some(Argument::Gradient(Gradient::new([(0.0, color), (1.0, [1.0; 4])])))
        }
        _ => None,
    }
}

/// Opens it anew for each of its first colours and gradients, and changes that twice.
fn assert_recoloring_computes_no_height(graph: &Graph, colors: usize) {
    let root = graph.root().unwrap().node;
    let (_, height) = graph[root].inputs.iter().find(|(name, _)| &**name == "height").unwrap();
    let is_height = |id: &String| graph.depends_on(height.unwrap().node, graph.find(id).unwrap());
    let values = graph.nodes().filter(|&(id, _)| id != root).flat_map(|(_, node)| {
        let values = node.parameters().zip(node.arguments(0.0));
        values.map(|((parameter, _), value)| (["op", &node.id, parameter.name], value))
    });
    let values = Vec::from_iter(values.filter(|(_, it)| recolored(it, 0.0).is_some()));
    assert!(values.len() >= 3);
    for (path, value) in values.into_iter().take(colors) {
        let mut previews = Previews::new(&werkbank_catalog::registry(), Arc::default(), || {});
        let mut document = graph.document().clone();
        assert!(computed(&mut previews, &document).into_iter().filter(is_height).count() >= 20);
        for red in [0.9, 0.8] {
            document.apply(&Patch::default().set(&path, recolored(&value, red).unwrap())).unwrap();
            let mut again = computed(&mut previews, &document);
            assert!(again.iter().any(|id| id == path[1]), "{path:?} is not in {again:?}");
            again.retain(is_height);
            assert!(again.is_empty(), "an edit of {path:?} computes {again:?}");
        }
    }
}

#[test]
fn no_colour_edit_recomputes_a_height_not_even_the_first() {
    assert_recoloring_computes_no_height(&small_wall(), usize::MAX);
}

#[test]
fn the_cache_holds_the_heights_at_the_full_resolution_too() {
    assert_recoloring_computes_no_height(&read(&Document::parse(WALL).unwrap()), 1);
}
