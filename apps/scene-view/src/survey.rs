//! A scene with the facts about it that take too long for the UI thread to find.

use std::collections::HashMap;
use std::sync::Arc;

use werkbank_app::{Frame, Latest, Subject, Workspace};
use werkbank_document::{Document, Name};
use werkbank_graph::{
    AnyObject, Context, Evaluator, Failure, Graph, Key, Lens, NodeId, Object, Target,
};
use werkbank_gui::Id;
use werkbank_particles::Particles;
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Body, Bounds, LightKind, Scene, Stage};
use werkbank_space::Ball;

use crate::selection::{Selection, is_scene};

pub(crate) struct Survey {
    pub scene: Scene,
    pub stage: Stage,
    /// The document as it was then.
    pub graph: Arc<Graph>,
    /// For each visit, the operator of that graph which it comes from.
    pub owners: Vec<NodeId>,
    pub selection: Selection,
    /// Around its models and lamps, if it has any.
    pub whole: Option<Ball>,
    /// The middle of what a selected Multiply repeats, in its space. Its gizmo is on the next copy.
    pub repeated: Vec3,
}

/// Around a box that has an end.
pub(crate) fn ball_around(bounds: Bounds) -> Option<Ball> {
    bounds.is_finite().then(|| Ball { center: bounds.center(), radius: bounds.radius() })
}

/// Tells that the previews have a scene ready. The view draws its own picture of it.
#[derive(Clone)]
struct Ready;

impl Object for Ready {
    const TYPE: &'static str = "ready";

    fn bytes(&self) -> usize {
        0
    }

    fn natural_size(&self) -> [u32; 2] {
        [1; 2]
    }

    fn preview(&self, [width, height]: [u32; 2], _: &Context) -> Result<Vec<u8>, Failure> {
        Ok(vec![0; 4 * width as usize * height as usize])
    }
}

#[derive(Clone, PartialEq)]
struct Question {
    /// Slow operators are left to the previews, and a survey follows when they are done.
    ready: AnyObject,
    /// Those that place things are quick, so their edits do not wait for that.
    document: Option<Document>,
    target: Target,
    time: f32,
    selected: Option<Name>,
    /// The visit that was clicked last.
    clicked: usize,
}

/// Keeps a survey up to date.
#[derive(Default)]
pub(crate) struct Surveyor {
    /// A fault of the graph is told by the editor, and has no text here.
    work: Latest<Question, Result<Arc<Survey>, Option<String>>>,
    /// The last one that was sound.
    pub survey: Option<Arc<Survey>>,
    /// Whether the document now has a fault.
    pub is_outdated: bool,
    /// What is wrong with the scene as a whole.
    pub fault: Option<String>,
}

impl Surveyor {
    /// Whether a newer survey is under way.
    pub fn is_busy(&self) -> bool {
        self.work.is_pending() && !self.is_outdated
    }

    /// Asks on behalf of a watched rectangle.
    pub fn ask(
        &mut self,
        id: Id,
        (subject, clicked): (&Subject, usize),
        workspace: &mut Workspace,
    ) {
        let target = subject.target.clone();
        let lens = match subject.object {
            Some(Particles::TYPE) => Lens::new((), |_: &Particles| Ready),
            _ => Lens::new((), |_: &Scene| Ready),
        };
        let shown =
            workspace.pictures.show_through(id, (target.clone(), Some(lens)), Frame::View, 1.0);
        (self.is_outdated, self.fault) = (shown.problem.is_some(), None);
        let ready = shown.object.filter(|it| it.downcast::<Ready>().is_some() && !self.is_outdated);
        let Some(ready) = ready else { return };
        let edited = subject.editing.and_then(|it| Some((it.graph, it.edited?)));
        let question = Question {
            ready,
            document: edited.filter(|it| is_scene(it.0, it.1)).map(|it| it.0.document().clone()),
            time: workspace.pictures.time(target.document),
            target,
            selected: edited.map(|(graph, id)| graph[id].id.clone()),
            clicked,
        };
        let (cache, asked) = (workspace.pictures.cache(), question.clone());
        let evaluator = Evaluator::new(workspace.registry, workspace.snapshot);
        let answer = self.work.ask_with_job(workspace.background, question, move |job| {
            let survey = Survey::of(evaluator, &asked, &Context::new(&cache, job));
            survey.ok_or(None)?.map(Arc::new).map_err(|failure| Some(failure.to_string()))
        });
        match answer.as_deref() {
            Some(Ok(survey)) => self.survey = Some(survey.clone()),
            Some(Err(fault)) => (self.is_outdated, self.fault) = (fault.is_some(), fault.clone()),
            None => {}
        }
    }
}

impl Survey {
    /// How many particles are drawn as sprites.
    pub fn sprites(&self) -> usize {
        let coats = self.stage.placed.iter().flat_map(|it| &it.model.coats);
        coats.map(|it| if let Body::Billboards(all) = &it.body { all.len() } else { 0 }).sum()
    }

    fn of(
        mut evaluator: Evaluator,
        asked: &Question,
        context: &Context,
    ) -> Option<Result<Self, Failure>> {
        let (target, graph) = (&asked.target, evaluator.graph(asked.target.document)?);
        let viewed = target.output.as_ref().map_or(graph.root(), |it| graph.wire(it).ok())?;
        let mut scene_on = |wire| {
            let target = Target { output: Some(graph.wire_text(wire).into()), ..target.clone() };
            let object = evaluator.evaluate(&target, asked.time, context).ok()?;
            object.downcast::<Scene>().cloned().or_else(|| object.downcast().map(Particles::sample))
        };
        let scene = scene_on(viewed)?;
        let (mut makers, mut pending) = (HashMap::new(), vec![viewed]);
        while let Some(wire) = pending.pop() {
            if !makers.contains_key(&wire.node)
                && let Some(scene) = scene_on(wire)
            {
                makers.insert(wire.node, scene.tree.maker());
                let may_be_scene =
                    |it: &_| graph.object_type(*it).is_none_or(|it| it == Scene::TYPE);
                pending.extend(graph[wire.node].wires().filter(may_be_scene));
            }
        }
        let selected = asked.selected.as_ref().and_then(|id| graph.find(id));
        let multiply = selected.filter(|&it| &*graph[it].kind == "scene.multiply");
        let repeated = multiply.and_then(|it| scene_on(graph[it].wires().next()?));
        let repeated =
            repeated.and_then(|it| ball_around(Stage::of(&it.tree, context).ok()?.bounds()));
        let repeated = repeated.map_or(Vec3::ZERO, |it| it.center);
        Some(Stage::of(&scene.tree, context).map(|stage| {
            let owners = owners(&stage, (&graph, viewed.node), &makers);
            let selection =
                selected.map(|it| Selection::of((&graph, it), (&stage, &owners), asked.clicked));
            let lamps = stage.lights.iter().filter(|it| it.light.kind != LightKind::Directional);
            let whole =
                ball_around(stage.bounds().union(Bounds::around(lamps.map(|it| it.position))));
            Self {
                scene,
                stage,
                graph,
                owners,
                selection: selection.unwrap_or_default(),
                whole,
                repeated,
            }
        }))
    }
}

/// Follows the tree and the graph side by side. `makers` has that of each operator's tree, which
/// alone could not tell equal operators apart, nor say which link brought a node.
fn owners(
    stage: &Stage,
    (graph, viewed): (&Graph, NodeId),
    makers: &HashMap<NodeId, Key>,
) -> Vec<NodeId> {
    let inputs_giving = |node: NodeId, maker: Key| {
        graph[node].wires().map(|it| it.node).filter(move |it| makers.get(it) == Some(&maker))
    };
    // An effect, for one, passes its tree on as it is.
    let first_giving = |node: NodeId, maker: Key| {
        let chain = std::iter::successors(Some(node), |&it| inputs_giving(it, maker).next());
        chain.take(graph.nodes().len()).last().unwrap_or(node)
    };
    let (mut owners, mut met) = (Vec::<NodeId>::new(), HashMap::<_, usize>::new());
    for visit in &stage.visits {
        let owner = visit.parent.map_or(viewed, |parent| {
            let (above, twins) = (owners[parent], met.entry((parent, visit.maker)).or_default());
            let inputs = inputs_giving(above, visit.maker).take(*twins + 1);
            *twins += 1;
            inputs.last().unwrap_or(above)
        });
        owners.push(first_giving(owner, visit.maker));
    }
    owners
}
