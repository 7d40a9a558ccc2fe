//! Puts what is added to a scene document where it shows.

use werkbank_document::{Guid, Patch};
use werkbank_graph::{
    Added, Argument, Graph, NodeId, Placement, Refusal, Registry, Source, finishes,
};

use super::{InputName, declared};

const SCENE: &str = "scene";
const MESH: &str = "mesh";
const MATERIAL: &str = "material";
const ADD: &str = "scene.add";
const PUT_MESH: &str = "scene.mesh";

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
            let at = aim.at.filter(|it| it.iter().all(|it| it.abs() <= 1e6));
            if let Some(at) = at.map(|it| Argument::Floats(it.into())) {
                stager.apply(Patch::default().set(&["op", &id, "translate"], &at))?;
            }
            stager.join(&id)?;
        }
        Some(MATERIAL) => aim.onto.map_or(Ok(()), |onto| stager.coat(onto, &id))?,
        _ => {}
    }
    Ok(Added { id, patch: stager.patch })
}

/// Links a document that was dropped on the view of a scene.
pub(super) fn link_dropped(
    (graph, registry): (&Graph, &Registry),
    document: Guid,
    aim: Aim,
    random: &mut dyn FnMut() -> u64,
) -> Result<Added, Refusal> {
    let object = graph.snapshot().get(document).map(|it| &*it.document.header().object);
    let onto = aim.onto.and_then(|it| graph[graph.find(it)?].declaration.as_ref());
    if object == Some(MATERIAL)
        && !onto.is_some_and(|it| it.inputs.iter().any(|it| it.object == MATERIAL))
    {
        return Err(Refusal::Misfit("drop a material on a mesh of this document".into()));
    }
    settle((graph, registry), graph.add_link(document, &Placement::Loose, random)?, aim, random)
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
