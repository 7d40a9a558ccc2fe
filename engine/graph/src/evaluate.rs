//! Evaluation in two passes: plan the steps and their keys, then run those that the cache lacks.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_document::{Guid, Place};

use crate::step::{Step, Work};
use crate::{
    AnyObject, Argument, Context, Data, Failure, Fault, Graph, Key, LINK, NodeId, Problem,
    Registry, Snapshot, Wire,
};

/// What to evaluate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// The document.
    pub document: Guid,
    /// An output as files write it (`bricks` or `bricks.id`), or `None` for the root.
    pub output: Option<Arc<str>>,
}

impl Target {
    /// The result of a document.
    pub fn root(document: Guid) -> Self {
        Self { document, output: None }
    }

    /// One output of one of a document's operators.
    pub fn output(document: Guid, output: &str) -> Self {
        Self { document, output: Some(output.into()) }
    }
}

/// Why an evaluation gave no object.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvaluationError {
    /// The job was cancelled.
    #[error("cancelled")]
    Cancelled,
    /// The first problem that the target depends on, which may be in a linked document.
    #[error(transparent)]
    Problem(#[from] Problem),
}

/// Evaluates the documents of one snapshot, and remembers what it has read and planned.
pub struct Evaluator {
    registry: Registry,
    snapshot: Snapshot,
    graphs: FxHashMap<Guid, Arc<Graph>>,
    /// The first output of each operator that has been planned, by the bits of the time.
    planned: FxHashMap<(Guid, NodeId, u32), Result<Planned, Arc<Problem>>>,
    steps: Vec<Step>,
}

/// One output of a step.
#[derive(Clone, Copy)]
pub(crate) struct Planned {
    step: usize,
    output: usize,
}

type Outputs = Arc<Vec<AnyObject>>;

/// Stands for the object of a document that is no graph.
const COMPILED: Wire = Wire { node: NodeId(0), output: 0 };

/// An output in one of the snapshot's documents.
type Located = (Arc<Graph>, Wire);

impl Evaluator {
    /// An evaluator that has read nothing yet.
    pub fn new(registry: &Registry, snapshot: &Snapshot) -> Self {
        Self {
            registry: registry.clone(),
            snapshot: snapshot.clone(),
            graphs: FxHashMap::default(),
            planned: FxHashMap::default(),
            steps: Vec::new(),
        }
    }

    /// A new evaluator that keeps this one's graphs if the snapshot is the same.
    pub(crate) fn successor(&self, snapshot: &Snapshot) -> Self {
        let graphs = self.snapshot.is_same(snapshot).then(|| self.graphs.clone());
        Self { graphs: graphs.unwrap_or_default(), ..Self::new(&self.registry, snapshot) }
    }

    /// The graph of a document, read on first use.
    pub fn graph(&mut self, document: Guid) -> Option<Arc<Graph>> {
        if !self.graphs.contains_key(&document) {
            let graph = Graph::read(&self.registry, &self.snapshot, document)?;
            self.graphs.insert(document, Arc::new(graph));
        }
        self.graphs.get(&document).cloned()
    }

    /// The graphs that have been read so far, in no order.
    pub fn graphs(&self) -> impl Iterator<Item = &Graph> {
        self.graphs.values().map(Arc::as_ref)
    }

    /// The object of `target` at `time`, in seconds.
    pub fn evaluate(
        &mut self,
        target: &Target,
        time: f32,
        context: &Context,
    ) -> Result<AnyObject, EvaluationError> {
        let planned = self.plan(target, time)?;
        self.run(planned, context)
    }

    /// Every problem of a document: those of its graph and its bulk data, and those that its
    /// operators find when they are evaluated at time 0. Sorted by place.
    pub fn check(&mut self, document: Guid, context: &Context) -> Vec<Problem> {
        let Some(graph) = self.graph(document) else { return Vec::new() };
        let mut problems: Vec<_> = graph.problems().cloned().collect();
        if let Some(compiler) = graph.compiler.as_ref().filter(|_| graph.root_problem.is_none()) {
            problems.extend(compiler.run(&graph.source, 0.0, context).err().unwrap_or_default());
        }
        for (_, node) in graph.nodes() {
            let outcome = self.evaluate(&Target::output(document, &node.id), 0.0, context);
            if let Err(EvaluationError::Problem(problem)) = outcome
                && problem.fault == Fault::Evaluation
                && problem.file == graph.source.file
                && problem.operator.as_ref() == Some(&node.id)
            {
                problems.push(problem);
            }
        }
        let failed = problems.iter().filter(|problem| problem.fault == Fault::Evaluation);
        let failed = failed.filter_map(|problem| graph.find(problem.operator.as_ref()?));
        let reported: FxHashSet<_> = failed.flat_map(|node| graph[node].data_aliases()).collect();
        for (alias, name) in &graph.document().header().data {
            let (name, source) = (Some(name.clone()), self.snapshot.data_source());
            if !reported.contains(alias)
                && let Err(failure) = (Data { alias: alias.clone(), name, source }).read()
            {
                let path = ["data", alias];
                problems.push(graph.source.problem(&path, Fault::Link, failure.to_string()));
            }
        }
        problems.sort_by_key(|problem| problem.place);
        problems
    }

    /// Finds the steps of `target` and their keys, without running any operator.
    pub(crate) fn plan(&mut self, target: &Target, time: f32) -> Result<Planned, Problem> {
        let goal = self.locate(target)?;
        // Operators on a cycle have a problem and are not followed, so this ends.
        let mut pending = vec![goal.clone()];
        loop {
            if let Some(outcome) = self.lookup(&goal, time) {
                return outcome.map_err(Arc::unwrap_or_clone);
            }
            let top = pending[pending.len() - 1].clone();
            if self.lookup(&top, time).is_some() {
                pending.pop();
            } else if let Some(outcome) = self.plan_node(&top, time, &mut pending).transpose() {
                let (graph, wire) = top;
                let slot = (graph.document().header().guid, wire.node, time.to_bits());
                self.planned.insert(slot, outcome);
            }
        }
    }

    /// Plans one operator, or pushes what it waits for onto `pending` and returns `None`.
    fn plan_node(
        &mut self,
        (graph, wire): &Located,
        time: f32,
        pending: &mut Vec<Located>,
    ) -> Result<Option<Planned>, Arc<Problem>> {
        if let Some(compiler) = graph.compiler.clone() {
            let (time, key) = compiler.plan(graph.document(), time);
            let work = Work::Document { compiler, time };
            return Ok(Some(self.push(Step::new(key, graph, work, Vec::new()))));
        }
        let node = &graph[wire.node];
        let declaration = match (node.problems.first(), &node.declaration) {
            (None, Some(declaration)) => declaration.clone(),
            _ => return Err(Arc::new(node.problems[0].clone())),
        };
        let target = |document| Target { document, output: node.linked_output.clone() };
        let linked = node.link.map(|guid| self.locate(&target(guid))).transpose()?;
        let mut require = |located: Located| {
            let outcome = self.lookup(&located, time);
            pending.extend(outcome.is_none().then_some(located));
            outcome.transpose()
        };
        if let Some(root) = linked.clone().filter(|_| declaration.kind == LINK) {
            return require(root);
        }
        let wired = node.inputs.iter().map(|(_, wire)| wire.map(|wire| (graph.clone(), wire)));
        let mut inputs = Vec::with_capacity(node.inputs.len());
        for located in wired.chain(linked.map(Some)) {
            match located.map(&mut require).transpose()? {
                Some(None) => return Ok(None),
                input => inputs.push(input.flatten()),
            }
        }
        let arguments = node.arguments(time);
        let input_keys: Vec<_> = inputs.iter().map(|input| input.map(|i| self.key(i))).collect();
        let key = Key::of((declaration.kind, &arguments, input_keys));
        let work = Work::Operator { node: wire.node, declaration, arguments };
        Ok(Some(self.push(Step::new(key, graph, work, inputs))))
    }

    fn push(&mut self, step: Step) -> Planned {
        self.steps.push(step);
        Planned { step: self.steps.len() - 1, output: 0 }
    }

    fn lookup(&self, (graph, wire): &Located, time: f32) -> Option<Result<Planned, Arc<Problem>>> {
        let first =
            self.planned.get(&(graph.document().header().guid, wire.node, time.to_bits()))?;
        // A link has one output, which may be any of the linked root's. For others, `first` is 0.
        Some(first.clone().map(|first| Planned { output: first.output + wire.output, ..first }))
    }

    fn locate(&mut self, target: &Target) -> Result<Located, Problem> {
        let graph = self.graph(target.document).ok_or_else(|| Problem {
            file: target.document.to_string().into(),
            place: Place { line: 1, column: 1 },
            operator: None,
            fault: Fault::Link,
            cause: "the document is missing from the project".into(),
            place_in_app: None,
        })?;
        let problem = |fault, cause| graph.source.problem(&[], fault, cause);
        let wire = match (&target.output, &graph.root_problem) {
            (Some(output), _) => graph.wire(output).map_err(|cause| problem(Fault::Wire, cause))?,
            (None, Some(problem)) => return Err(problem.clone()),
            (None, None) if graph.compiler.is_some() => COMPILED,
            (None, None) => graph.root.ok_or_else(|| {
                problem(Fault::Unconnected, "the document has no operators".into())
            })?,
        };
        Ok((graph, wire))
    }

    /// The content key of a planned output.
    pub(crate) fn key(&self, planned: Planned) -> Key {
        self.steps[planned.step].key.with(planned.output)
    }

    /// Whether all the bulk data that `goal` depends on can be read.
    pub(crate) fn has_data_for(&self, goal: Planned) -> bool {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![goal.step]);
        while let Some(index) = pending.pop() {
            let (arguments, inputs) = (self.steps[index].arguments(), &self.steps[index].inputs);
            if arguments.iter().any(|it| matches!(it, Argument::Data(data) if data.read().is_err()))
            {
                return false;
            }
            pending.extend(inputs.iter().flatten().map(|it| it.step).filter(|&it| seen.insert(it)));
        }
        true
    }

    /// Runs the steps that `goal` needs and the cache lacks.
    pub(crate) fn run(
        &self,
        goal: Planned,
        context: &Context,
    ) -> Result<AnyObject, EvaluationError> {
        // Held here as well as in the cache, so that a small budget cannot make a step run twice.
        let mut done = FxHashMap::<usize, Outputs>::default();
        let mut path = vec![goal.step];
        while let Some(&index) = path.last() {
            context.check().map_err(|_| EvaluationError::Cancelled)?;
            let step = &self.steps[index];
            if let Some(problem) = step.failure.get() {
                for &user in &path {
                    self.steps[user].failure.get_or_init(|| problem.clone());
                }
                return Err(Problem::clone(problem).into());
            }
            let cache_key = step.key.with("outputs");
            let mut inputs = step.inputs.iter().flatten();
            let outputs = if let Some(outputs) = context.cache().get(cache_key) {
                outputs
            } else if let Some(input) = inputs.find(|input| !done.contains_key(&input.step)) {
                path.push(input.step);
                continue;
            } else {
                let object = |input: Planned| done[&input.step][input.output].clone();
                let inputs: Vec<_> = step.inputs.iter().map(|input| input.map(object)).collect();
                match step.run(inputs, &context.with_key(step.key)) {
                    Ok(outputs) => {
                        let bytes = outputs.iter().map(AnyObject::bytes).sum();
                        let outputs = Arc::new(outputs);
                        context.cache().insert(cache_key, outputs.clone(), bytes);
                        outputs
                    }
                    Err(EvaluationError::Cancelled) => return Err(EvaluationError::Cancelled),
                    Err(EvaluationError::Problem(problem)) => {
                        step.failure.get_or_init(|| Arc::new(problem));
                        continue;
                    }
                }
            };
            done.insert(index, outputs);
            path.pop();
        }
        Ok(done[&goal.step][goal.output].clone())
    }

    /// Gives a failure of the object of `planned` the place of its operator.
    pub(crate) fn blame(&self, planned: Planned, failure: Failure) -> EvaluationError {
        self.steps[planned.step].blame(failure)
    }
}
