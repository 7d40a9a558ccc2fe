//! Random edits never make a cycle, a wrong type or a lost operator, and the store undoes them all.

mod amounts;
mod reuse;

use std::collections::BTreeSet;

use fastrand::Rng;
use werkbank_document::{Document, Guid, Name, Patch};
use werkbank_graph::{Fault, Graph, Interface, NodeId, Placement, Refusal, Variant, Wire};
use werkbank_store::{Action, Home, Project};
use werkbank_tests::Sandbox;

use self::amounts::{linked_result, registry, result};

/// With what a careful person's file has: comments, an odd order, CRLF and no last line end.
const START: &str = "# The frame is used twice.\r\n[op.top]\r\nkind = 'cut'   # last\r\n\
    in = { a = 'frame', b = 'frame.edge' }\r\n\r\n[graph]\r\nroot = 'top'\r\n\r\n\
    [op.frame]\r\nkind = 'frame'\r\nin.b = 'rod'\r\nin.a = 'long'\r\n\r\n\
    [op.long]\r\nkind = 'stretch'\r\nin.a = 'rod'\r\n\r\n[op.rod]\r\nkind = 'rod'\r\nby = 3.50";

/// An edit, and what it promises.
#[derive(Default)]
struct Command {
    patch: Patch,
    deleted: Vec<Name>,
    may_add: bool,
    keeps_the_result: bool,
}

const OPERATOR_EDITS: usize = 19;
const PATCHES: usize = OPERATOR_EDITS + reuse::INTERFACE_EDITS;
const COMMANDS: usize = PATCHES + reuse::HANDOVERS;

fn command(
    number: usize,
    graph: &Graph,
    other: Guid,
    random: &mut Rng,
) -> Result<Command, Refusal> {
    if number >= OPERATOR_EDITS {
        return reuse::interface_edit(number - OPERATOR_EDITS, graph, random);
    }
    let (registry, mut ids) = (registry(), random.fork());
    let ids = &mut || ids.u64(..);
    let nodes: Vec<_> = graph.nodes().map(|(node, _)| node).collect();
    let kinds = registry.declarations().filter(|it| it.linked_object().is_none());
    let kind = random.choice(Vec::from_iter(kinds)).unwrap();
    let mut any = || random.choice(&nodes).map(|&node| (node, random.usize(..60)));
    let [Some(first), Some(second), Some(third)] = [any(), any(), any()] else {
        let patch = graph.add_operator(kind, &Placement::Root, ids)?.patch;
        return Ok(Command { patch, may_add: true, ..Command::default() });
    };
    let id = |(node, _): (NodeId, usize)| &*graph[node].id;
    let input = |(node, pick): (NodeId, usize)| {
        let inputs = &graph[node].inputs;
        [&*graph[node].id, inputs.get(pick % inputs.len().max(1)).map_or("a", |it| &it.0)]
    };
    let output = |(node, pick): (NodeId, usize)| {
        let outputs = graph[node].declaration.as_ref().unwrap().outputs.len();
        graph.wire_text(Wire { node, output: pick % outputs })
    };
    let [user, name] = input(third);
    let placement = match random.u8(..8) {
        0..3 => Placement::Below(output(third)),
        3..6 => Placement::Into { operator: user.into(), input: name.into() },
        6 => Placement::Spare(user.into()),
        _ => Placement::Root,
    };
    let some = [first, second, third].map(id)[..random.usize(1..4)].to_vec();
    let mut command = Command { may_add: number < 6, ..Command::default() };
    command.keeps_the_result = [4, 5, 6, 7].contains(&number);
    command.patch = match number {
        0 => graph.add_operator(kind, &placement, ids)?.patch,
        1 if random.bool() => graph.add_operator(kind, &placement, ids)?.patch,
        1 => graph.add_combining_operator(kind, ["b", &output(first)], &placement, ids)?.patch,
        2 => graph.add_link(other, &placement, ids)?.patch,
        3 => {
            let foreign = Graph::read(&registry, graph.snapshot(), other).unwrap();
            let text = match random.choice(["top", "frame", "long"]).filter(|_| random.bool()) {
                Some(id) => foreign.copy_as_text(&[id]),
                None => graph.copy_as_text(&some),
            };
            let copied = graph.read_copy(&registry, &text)?;
            graph.paste(&copied, &placement, ids)?.patch
        }
        4 => graph.duplicate(&some, ids)?.patch,
        5 => graph.make_unique(user, name, ids)?.patch,
        6 => graph.set_name(id(first), ["", "Wall", "Floor"][random.usize(..3)])?,
        7 => graph.set_comment(id(first), "say \"why\"\n[op.x]")?,
        8 => graph.set_parameter(id(first), "by", random.i32(0..9))?,
        9 => graph.connect(user, name, &output(first))?,
        10 => graph.disconnect(user, name)?,
        11 => {
            let (from, fed) = (input(first), &graph[first.0].inputs);
            let wire = fed.iter().find(|it| *it.0 == *from[1]).and_then(|it| it.1);
            let wire = wire.ok_or(Refusal::Unchanged)?;
            graph.move_branch(&graph.wire_text(wire), Some(from), [user, name])?
        }
        12 => graph.swap_inputs([input(first), input((first.0, first.1 + 1))])?,
        13 => graph.replace_uses(&output(first), &output(second))?,
        14 => graph.make_spare(id(first))?,
        15 => graph.reorder(id(first), &placement)?,
        16 => graph.replace(id(first), kind)?,
        17 => graph.set_bypass(&some, random.bool())?,
        _ => {
            command.deleted = some.iter().map(|&id| id.into()).collect();
            graph.delete(&some)?.patch
        }
    };
    Ok(command)
}

fn ids(graph: &Graph) -> BTreeSet<Name> {
    graph.nodes().map(|(_, node)| node.id.clone()).collect()
}

/// The operators that stand at the bottom of a stack, on nothing.
fn grounded(graph: &Graph) -> impl Iterator<Item = NodeId> {
    let unused = graph.nodes().filter(|(_, it)| it.users.is_empty() && it.spare_of.is_none());
    unused.map(|(node, _)| node).chain(graph.root().map(|root| root.node))
}

fn claim(holds: bool, claim: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(claim.to_owned()) }
}

/// There is no cycle, no wrong type and no operator out of sight.
fn check_soundness(graph: &Graph) -> Result<(), String> {
    // Marks may be given one label, which is a mistake that the user is told of.
    let mut problems = graph.problems().filter(|it| !it.cause.contains("has the label"));
    if let Some(problem) = problems.find(|it| it.fault != Fault::Unconnected) {
        return Err(problem.to_string());
    }
    let (mut seen, mut pending) = (BTreeSet::new(), Vec::from_iter(grounded(graph)));
    while let Some(node) = pending.pop().map(|node| &graph[node]) {
        if seen.insert(node.id.clone()) {
            let spares = graph.nodes().filter(|(_, it)| it.spare_of.as_ref() == Some(&node.id));
            pending.extend(spares.map(|it| it.0).chain(node.wires().map(|wire| wire.node)));
        }
    }
    claim(seen == ids(graph), "each operator stands on a stack")?;
    for (_, node) in graph.nodes() {
        claim(node.spare_of.is_none() || node.users.is_empty(), "a spare has no user")?;
    }
    let saved =
        Document::parse(graph.document().to_text().as_bytes()).map_err(|it| it.to_string())?;
    claim(saved == *graph.document(), "the text holds the same")
}

fn check(before: &Graph, command: &Command, after: &Graph) -> Result<(), String> {
    check_soundness(after)?;
    let (old, new) = (ids(before), ids(after));
    claim(&old - &new == command.deleted.iter().cloned().collect(), "only the deleted ones go")?;
    claim(command.may_add != new.is_subset(&old), "operators come only when they are added")?;
    // What loses its last user is a spare, unless it takes the place of a stack's last operator.
    let were_last: BTreeSet<_> = grounded(before).collect();
    let has_a_keeper = command.deleted.is_empty() && after.root().is_some();
    for node in grounded(after).filter(|_| has_a_keeper) {
        let Some(old) = before.find(&after[node].id) else { continue };
        let above = after[node].wires().filter_map(|wire| before.find(&after[wire.node].id));
        let mut places = before[old].users.iter().map(|used| used.node).chain([old]).chain(above);
        let was_kept = before[old].spare_of.is_some();
        let is_root = after.root().is_some_and(|root| root.node == node);
        let may_be_last = is_root || was_kept || places.any(|it| were_last.contains(&it));
        claim(may_be_last, "unused ones are spares")?;
    }
    if command.keeps_the_result {
        claim(result(before).is_none_or(|it| result(after) == Some(it)), "the result stays")?;
        let [old, new] = [before, after].map(|graph| linked_result(graph, before));
        claim(old.is_none() || old == new, "the result stays for a document that links here")?;
        claim(
            before.interface().inputs == after.interface().inputs || !command.may_add,
            "no input is copied",
        )?;
    }
    let Interface { parameters, variants, .. } = after.interface();
    let is_whole = |variant: &Variant| variant.values.len() == parameters.len();
    claim(variants.values().all(is_whole), "each variant stores every parameter")
}

#[test]
fn random_edits_keep_a_graph_sound_and_undo_to_the_same_bytes() {
    let (sandbox, registry, mut made) = (Sandbox::default(), registry(), [0; COMMANDS]);
    sandbox.run("new art").succeeded();
    let header = |number| {
        let guid = Sandbox::guid(number);
        format!(
            "format = 1\r\nguid = '{guid}'\r\nname = 'A'\r\napp = 'lengths'\r\nobject = 'length'\r\n"
        )
    };
    // Each seed edits one document, and moves operators into another.
    (0..=48).for_each(|number| sandbox.write(&format!("art/{number}.frd"), header(number) + START));
    let files = sandbox.names("art");
    let mut project =
        Project::open(&sandbox.path("art"), &Home::at(&sandbox.path("home"))).unwrap();
    let guid = |number| Guid::parse(&Sandbox::guid(number)).unwrap();
    for seed in 1..=24 {
        let (mut random, document) = (Rng::with_seed(seed.into()), guid(seed));
        let read =
            |project: &Project| Graph::read(&registry, project.snapshot(), document).unwrap();
        for step in 0..300 {
            let (before, number) = (read(&project), random.usize(..COMMANDS));
            let outcome = if number >= PATCHES {
                let documents = [document, guid(seed + 24)];
                reuse::hand_over(number - PATCHES, &mut project, documents, &mut random)
            } else if let Ok(command) = command(number, &before, guid(0), &mut random) {
                project.apply(document, Action::new("Edit", command.patch.clone())).unwrap();
                check(&before, &command, &read(&project)).map(|()| true)
            } else {
                Ok(false)
            };
            made[number] += usize::from(outcome.unwrap_or_else(|fault| {
                let [old, new] = [&before, &read(&project)].map(|it| it.document().to_text());
                panic!("{fault}\nseed {seed}, command {number}\n{old}\n\nbecame\n{new}")
            }));
            if step % 90 == 89 {
                project.save(document).unwrap();
            }
        }
        while project.undo(document).unwrap().is_some() {}
        project.save(document).unwrap();
        for number in [seed, seed + 24] {
            let saved = String::from_utf8(sandbox.read(&format!("art/{number}.frd"))).unwrap();
            assert_eq!(saved, header(number) + START);
        }
        assert_eq!(sandbox.names("art"), files, "{:?}", project.take_notices());
    }
    assert!(made.iter().all(|&count| count >= 15), "too many were refused: {made:?}");
}

#[test]
fn random_keys_in_the_editor_keep_a_texture_sound_and_undo_to_the_same_bytes() {
    const STEPS: &str = "key Up|key Up|key Down|key Left|key Right|key Ctrl+B|key Delete|key B|key U|\
        key X|key P|key Ctrl+D|key Ctrl+C|key Ctrl+X|key Ctrl+V|key Ctrl+V|\
        key Tab; type blend; key Enter|key Tab; type bricks; key Enter|\
        key Tab; type levels; key Enter|key Ctrl+R; type mask; key Enter";
    let steps: Vec<_> = STEPS.split('|').collect();
    for seed in 0..3 {
        let body = "[graph]\nroot = 'end'\n\n[op.end] # small\nkind = 'texture.done'\nsize = [8, 8]\n\
                    in.source = 'mix'\n\n[op.mix]\nkind = 'texture.blend'\nin.base = 'flat'\n\
                    in.layer = 'flat'\n\n[op.flat]\nkind = 'texture.flat'";
        let (sandbox, mut random) = (Sandbox::with_texture(body), Rng::with_seed(seed));
        let original = sandbox.read("art/a.frd");
        let script = Vec::from_iter((0..40).map(|_| *random.choice(&steps).unwrap())).join("; ");
        sandbox.drive("art/a.frd", &format!("size 900x600; {script}; key Ctrl+S"));
        assert!(sandbox.read("art/a.frd") != original);
        let report = sandbox.run("check art").stderr;
        let is_a_gap = |line: &str| line.contains("is not connected") || line.contains("`root`");
        assert!(
            report.lines().filter(|it| it.contains("a.frd:")).all(is_a_gap),
            "{script}\n{report}"
        );
        sandbox
            .drive("art/a.frd", &format!("size 900x600; {}key Ctrl+S", "key Ctrl+Z; ".repeat(40)));
        assert!(sandbox.read("art/a.frd") == original, "{script}");
    }
}
