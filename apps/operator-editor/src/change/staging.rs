//! Puts what is added to a scene document where it shows.

use werkbank_document::{Guid, Patch};
use werkbank_graph::{
    Added, Argument, Graph, NodeId, Placement, Refusal, Registry, Source, finishes,
};

use super::trappings::is_finished_scene;
use super::{InputName, declared, runner_of, running};

const SCENE: &str = "scene";
const MESH: &str = "mesh";
const MATERIAL: &str = "material";
const ADD: &str = "scene.add";
const PUT_MESH: &str = "scene.mesh";
const RAY_MARCHER: &str = "scene.ray_marcher";
/// The label of the mark on what a scene document gives to other scenes.
const THINGS: &str = "Things";

pub(crate) fn is_scene_document(graph: &Graph) -> bool {
    graph.document().header().object == SCENE
}

fn object_of(graph: &Graph, node: NodeId) -> Option<&str> {
    graph.object_type(graph.main_output(node))
}

/// Whether a new mesh is meant as a thing of the scene, and not as a part of another mesh.
pub(crate) fn places_meshes(graph: &Graph, selected: Option<NodeId>) -> bool {
    is_scene_document(graph) && selected.is_none_or(|it| object_of(graph, it) == Some(SCENE))
}

/// Several edits in a row, each of the graph that the one before has left.
struct Stager<'a> {
    graph: Graph,
    patch: Patch,
    registry: &'a Registry,
    random: &'a mut dyn FnMut() -> u64,
}

impl Stager<'_> {
    fn apply(&mut self, patch: Patch) -> Result<(), Refusal> {
        let (snapshot, mut document) = (self.graph.snapshot(), self.graph.document().clone());
        let gone = || Refusal::NotFound("the document is gone".into());
        let file = &snapshot.get(document.header().guid).ok_or_else(gone)?.file;
        document.apply(&patch).map_err(|error| Refusal::Value(error.to_string()))?;
        let snapshot = snapshot.clone().with(Source::new(file, document));
        self.graph = self.graph.reread(&snapshot).ok_or_else(gone)?;
        self.patch = std::mem::take(&mut self.patch).then(patch);
        Ok(())
    }

    fn add(
        &mut self,
        kind: &str,
        fed: [&str; 2],
        placement: &Placement,
    ) -> Result<String, Refusal> {
        let declaration = declared(self.registry, kind)?;
        let Added { id, patch } =
            self.graph.add_combining_operator(declaration, fed, placement, self.random)?;
        self.apply(patch).map(|()| id)
    }

    /// Goes up from the result, past all that neither moves nor repeats what it takes, to the first
    /// free place.
    fn join(&mut self, output: &str) -> Result<(), Refusal> {
        let graph = &self.graph;
        let (mut node, mut placement) = (graph.root().map(|it| it.node), Placement::Root);
        for _ in 0..graph.nodes().len() {
            let Some((id, it)) = node.map(|id| (id, &graph[id])) else { break };
            let first = it
                .declaration
                .as_ref()
                .and_then(|it| it.inputs.first())
                .filter(|it| it.object == SCENE);
            let works_on_all = finishes(&it.kind)
                || ["effect.", "layer."].iter().any(|group| it.kind.starts_with(group));
            if !first.is_some_and(|first| first.optional || works_on_all || &*it.kind == ADD) {
                break;
            }
            let free = it.inputs.iter().position(|it| it.1.is_none()).filter(|_| &*it.kind == ADD);
            let input = free.unwrap_or(0);
            (node, placement) =
                (it.inputs[input].1.map(|it| it.node), InputName::of(graph, id, input).placement());
        }
        let patch = match (node, &placement) {
            (Some(_), _) => return self.add(ADD, ["second", output], &placement).map(drop),
            (None, Placement::Into { operator, input }) => {
                graph.connect(operator, input, output)?
            }
            (None, _) => graph.set_root(output)?,
        };
        self.apply(patch)
    }

    fn add_below(&mut self, kind: &str, output: &str) -> Result<String, Refusal> {
        let (declaration, below) =
            (declared(self.registry, kind)?, Placement::Below(output.into()));
        let Added { id, patch } = self.graph.add_operator(declaration, &below, self.random)?;
        self.apply(patch).map(|()| id)
    }

    fn translate(&mut self, operator: &str, to: Option<[f32; 3]>) -> Result<(), Refusal> {
        let Some(to) = to.filter(|it| it.iter().all(|it| it.abs() <= 1e6)) else { return Ok(()) };
        self.apply(
            Patch::default().set(&["op", operator, "translate"], Argument::Floats(to.into())),
        )
    }

    /// The document of a link whose scene is one thing among others. That is no filter, and no
    /// picture for an effect or a texture to read.
    fn part_behind(&self, link: &str) -> Option<Guid> {
        let graph = &self.graph;
        let node = graph.find(link).filter(|&it| object_of(graph, it) == Some(SCENE))?;
        let used = graph[node].users.first().filter(|_| graph[node].inputs.is_empty())?;
        let is_joined = used.input == 0 || &*graph[used.node].kind == ADD;
        graph[node].link.filter(|_| is_joined && object_of(graph, used.node) == Some(SCENE))
    }

    /// Leaves only the things of a link to a finished scene. Gives the operator that they come from.
    fn strip(&mut self, link: String, document: Guid) -> Result<String, Refusal> {
        if self.graph.interface_of(document).marks.contains_key(THINGS) {
            self.apply(self.graph.set_linked_mark(&link, Some(THINGS))?)?;
        } else if is_finished_scene(self.graph.snapshot(), document) {
            return self.add_below("scene.only", &link);
        }
        Ok(link)
    }

    /// Gives a material to an operator that takes one.
    fn coat(&mut self, operator: &str, material: &str) -> Result<(), Refusal> {
        let node = self.graph.find(operator).map(|it| &self.graph[it]);
        let ports = node.and_then(|it| it.declaration.as_ref()).map_or(&[][..], |it| &it.inputs);
        let at = ports.iter().position(|it| it.object == MATERIAL);
        let Some((input, _)) = node.zip(at).map(|(node, at)| &node.inputs[at]) else {
            return Ok(());
        };
        self.apply(self.graph.connect(operator, input, material)?)
    }
}

/// Where something new is aimed.
#[derive(Default)]
pub(crate) struct Aim<'a> {
    /// The operator that a material is for.
    pub onto: Option<&'a str>,
    /// Where a mesh is to stand.
    pub at: Option<[f32; 3]>,
    /// Whether a mesh becomes a thing of the scene.
    pub places_meshes: bool,
}

/// Goes on from an edit that has added an operator which nothing uses: a scene joins the document's
/// result, a mesh is placed in that, and a material covers what it is aimed at. Gives the whole
/// edit, with the operator to select.
pub(crate) fn settle(
    (graph, registry): (&Graph, &Registry),
    added: Added,
    aim: Aim,
    random: &mut dyn FnMut() -> u64,
) -> Result<Added, Refusal> {
    let mut stager = Stager { graph: graph.clone(), patch: Patch::default(), registry, random };
    stager.apply(added.patch)?;
    let (graph, mut id) = (&stager.graph, added.id);
    let is_unused = |&it: &NodeId| {
        graph[it].users.is_empty() && graph.root().is_none_or(|root| root.node != it)
    };
    match graph.find(&id).filter(is_unused).and_then(|it| object_of(graph, it)) {
        Some(SCENE) => stager.join(&id)?,
        Some(MESH) if aim.places_meshes => {
            id = stager.add(PUT_MESH, [MESH, &id], &Placement::Loose)?;
            stager.translate(&id, aim.at)?;
            stager.join(&id)?;
        }
        Some(MATERIAL) => aim.onto.map_or(Ok(()), |onto| stager.coat(onto, &id))?,
        _ => {}
    }
    Ok(Added { id, patch: stager.patch })
}

/// As [`settle`], for the use of another document. A scene also leaves its cameras, suns,
/// surroundings and effects behind, and goes where it is aimed.
pub(super) fn settle_document(
    (graph, registry): (&Graph, &Registry),
    added: Added,
    aim: Aim,
    random: &mut dyn FnMut() -> u64,
) -> Result<Added, Refusal> {
    let at = aim.at;
    let Added { mut id, patch } = settle((graph, registry), added, aim, random)?;
    let mut stager = Stager { graph: graph.clone(), patch: Patch::default(), registry, random };
    stager.apply(patch)?;
    if let Some(document) = stager.part_behind(&id) {
        let things = stager.strip(id.clone(), document)?;
        if at.is_some() {
            id = stager.add_below("scene.transform", &things)?;
            stager.translate(&id, at)?;
        }
    }
    Ok(Added { id, patch: stager.patch })
}

/// Brings in a document that was dropped on the view of a scene. Also gives the title of what does.
pub(super) fn link_dropped<'a>(
    (graph, registry): (&Graph, &'a Registry),
    document: Guid,
    aim: Aim,
    random: &mut dyn FnMut() -> u64,
) -> Result<(&'a str, Added), Refusal> {
    let source = graph.snapshot().get(document).map(|it| &it.document);
    let runner = source.and_then(|it| runner_of(registry, it));
    let object = runner.map(|it| it.outputs[0].object).or(source.map(|it| &*it.header().object));
    let coat = aim.onto.and_then(|it| running::input_for(graph, graph.find(it)?, MATERIAL));
    if object == Some(MATERIAL) && coat.is_none() {
        return Err(Refusal::Misfit("drop a material on a mesh of this document".into()));
    }
    let Some(runner) = runner else {
        let link = graph.add_link(document, &Placement::Loose, random)?;
        return Ok(("Link", settle_document((graph, registry), link, aim, random)?));
    };
    let placement = match object {
        Some(MATERIAL) => coat,
        Some(SCENE) if runner.kind != RAY_MARCHER => running::at_the_end(graph, SCENE),
        _ => None,
    };
    let placement = placement.unwrap_or(Placement::Loose);
    let mut new = graph.add_linking_operator(runner, document, &placement, random)?;
    let size = runner.parameters.iter().find(|it| it.name == "size").map(|it| &it.default);
    if let (RAY_MARCHER, Some(Argument::Floats(size)), Some([x, y, z])) =
        (runner.kind, size, aim.at)
    {
        // Its box stands on the point.
        let mut stager = Stager { graph: graph.clone(), patch: Patch::default(), registry, random };
        stager.apply(new.patch)?;
        stager.translate(&new.id, Some([x, y + size[1] / 2.0, z]))?;
        new.patch = stager.patch;
    }
    Ok((&runner.title, settle((graph, registry), new, aim, random)?))
}

/// Puts the operator that runs a document in the place of another.
pub(super) fn run_instead(
    (graph, registry): (&Graph, &Registry),
    operator: &str,
    document: Guid,
    random: &mut dyn FnMut() -> u64,
) -> Result<Patch, Refusal> {
    let runner = graph.snapshot().get(document).and_then(|it| runner_of(registry, &it.document));
    let unfit = || Refusal::Misfit("no operator runs this document".into());
    // The old operator's document, and its values for that, are not the new one's.
    let mut unlinked = runner.ok_or_else(unfit)?.clone();
    unlinked.parameters.retain(super::is_resettable);
    let mut stager = Stager { graph: graph.clone(), patch: Patch::default(), registry, random };
    stager.apply(graph.replace(operator, &unlinked)?)?;
    stager.apply(stager.graph.set_link(operator, document)?)?;
    Ok(stager.patch)
}

/// Links a document that was just imported. In a scene document, a mesh or a scene shows at once.
pub fn link_imported(
    (graph, registry): (&Graph, &Registry),
    document: Guid,
    random: &mut dyn FnMut() -> u64,
) -> Result<Patch, Refusal> {
    let link = graph.add_link(document, &Placement::Loose, random)?;
    if !is_scene_document(graph) {
        return Ok(link.patch);
    }
    Ok(settle((graph, registry), link, Aim { places_meshes: true, ..Aim::default() }, random)?
        .patch)
}
