//! Evaluation in two passes: plan the steps and their keys, then run those that the cache lacks.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_document::Guid;

use crate::planning::{Planned, Plans};
use crate::step::Step;
use crate::{
    AnyObject, Context, Failure, Fault, Graph, Key, LINK, NodeId, Problem, Registry, Snapshot,
};

/// What to evaluate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// The document.
    pub document: Guid,
    /// An output as files write it (`bricks` or `bricks.id`), a mark as `@label`, or `None` for the root.
    pub output: Option<Arc<str>>,
    /// The variant whose values the document's parameters have, or `None` for their defaults.
    pub variant: Option<Arc<str>>,
}

impl Target {
    /// The result of a document.
    pub fn root(document: Guid) -> Self {
        Self { document, output: None, variant: None }
    }

    /// One output of one of a document's operators.
    pub fn output(document: Guid, output: &str) -> Self {
        Self { output: Some(output.into()), ..Self::root(document) }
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
    pub(crate) registry: Registry,
    snapshot: Snapshot,
    graphs: FxHashMap<Guid, Arc<Graph>>,
    /// Those of the evaluator before this one that have not been asked for yet.
    earlier: FxHashMap<Guid, Arc<Graph>>,
    pub(crate) plans: Plans,
    pub(crate) steps: Vec<Step>,
}

type Outputs = Arc<Vec<AnyObject>>;

impl Evaluator {
    /// An evaluator that has read nothing yet.
    pub fn new(registry: &Registry, snapshot: &Snapshot) -> Self {
        Self {
            registry: registry.clone(),
            snapshot: snapshot.clone(),
            graphs: FxHashMap::default(),
            earlier: FxHashMap::default(),
            plans: Plans::default(),
            steps: Vec::new(),
        }
    }

    /// A new evaluator that starts from this one's graphs.
    pub(crate) fn successor(&self, snapshot: &Snapshot) -> Self {
        let mut earlier = self.graphs.clone();
        if self.snapshot.is_same(snapshot) {
            earlier.extend(self.earlier.clone());
        }
        Self { earlier, ..Self::new(&self.registry, snapshot) }
    }

    /// The graph of a document, read on first use.
    pub fn graph(&mut self, document: Guid) -> Option<Arc<Graph>> {
        if !self.graphs.contains_key(&document) {
            let graph = match self.earlier.remove(&document) {
                Some(earlier) if earlier.snapshot.is_same(&self.snapshot) => earlier,
                Some(earlier) => earlier.reread(&self.snapshot)?.into(),
                None => Graph::read(&self.registry, &self.snapshot, document)?.into(),
            };
            self.graphs.insert(document, graph);
        }
        self.graphs.get(&document).cloned()
    }

    /// Whether anything in a document, or in one that it links to, depends on the time.
    pub fn is_animated(&mut self, document: Guid) -> bool {
        let (mut pending, mut seen) = (vec![document], FxHashSet::default());
        while let Some(document) = pending.pop() {
            let Some(graph) = self.graph(document).filter(|_| seen.insert(document)) else {
                continue;
            };
            let mut settings = graph.nodes().flat_map(|(_, node)| &node.settings);
            let mut declarations = graph.nodes().flat_map(|(_, node)| &node.declaration);
            if settings.any(|setting| setting.reads("time"))
                || declarations.any(|declaration| declaration.follows_time)
                || graph.compiler.as_ref().is_some_and(|it| (it.is_animated)(graph.document()))
            {
                return true;
            }
            pending.extend(graph.nodes().filter_map(|(_, node)| node.link));
        }
        false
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

    /// What names the content of `target` at `time`. No operator runs for it.
    pub fn key_of(&mut self, target: &Target, time: f32) -> Result<Key, Problem> {
        self.plan(target, time).map(|planned| self.key(planned))
    }

    /// Every problem of a document: those of its graph and its bulk data, and those that its
    /// operators find when they are evaluated at time 0. Sorted by place.
    pub fn check(&mut self, document: Guid, context: &Context) -> Vec<Problem> {
        let Some(graph) = self.graph(document) else { return Vec::new() };
        let mut problems: Vec<_> = graph.problems().cloned().collect();
        if let Some(compiler) = graph.compiler.as_ref().filter(|_| graph.root_problem.is_none()) {
            let outcome = compiler.run(&graph.source, &self.snapshot, 0.0, context);
            problems.extend(outcome.err().unwrap_or_default());
        }
        problems.extend(graph.nodes().filter_map(|(node, _)| self.fault_of(&graph, node, context)));
        let failed = problems.iter().filter(|problem| problem.fault == Fault::Evaluation);
        let failed = failed.filter_map(|problem| graph.find(problem.operator.as_ref()?));
        let reported: FxHashSet<_> = failed.flat_map(|node| graph[node].data_aliases()).collect();
        let header = graph.document().header();
        for alias in header.data.keys() {
            if !reported.contains(alias)
                && let Err(failure) = self.snapshot.data(header, alias).read()
            {
                let path = ["data", alias];
                problems.push(graph.source.problem(&path, Fault::Link, failure.to_string()));
            }
        }
        problems.sort_by_key(|problem| problem.place);
        // A compiler may have met the same missing file.
        problems.dedup();
        problems
    }

    /// What only evaluation finds wrong with an operator itself.
    fn fault_of(&mut self, graph: &Graph, id: NodeId, context: &Context) -> Option<Problem> {
        let (node, document) = (&graph[id], graph.document().header().guid);
        let mut problem_of = |target| match self.evaluate(&target, 0.0, context) {
            Err(EvaluationError::Problem(problem)) => Some(problem),
            _ => None,
        };
        let problem = problem_of(Target::output(document, &node.id))?;
        let is_needed = !node.users.is_empty() || graph.root.is_some_and(|root| root.node == id);
        if problem.fault != Fault::Evaluation || (node.is_bypassed && !is_needed) {
            return None;
        }
        if problem.file == graph.source.file {
            return (problem.operator.as_ref() == Some(&node.id)).then_some(problem);
        }
        // A linked document may be sound alone, and fail with what this use gives it.
        let alone = Target { output: node.linked_output.clone(), ..Target::root(node.link?) };
        let inputs = node.wires().map(|wire| Target::output(document, &graph.wire_text(wire)));
        let is_new = inputs.chain([alone]).all(|it| problem_of(it).as_ref() != Some(&problem));
        let cause = format!("with these inputs and values, {problem}");
        (is_new && &*node.kind == LINK)
            .then(|| graph.source.problem(&["op", &node.id], Fault::Evaluation, cause))
    }

    /// The content key of a planned output.
    pub(crate) fn key(&self, planned: Planned) -> Key {
        self.steps[planned.step].key.with(planned.output)
    }

    /// Whether all the bulk data that `goal` depends on can be read.
    pub(crate) fn has_data_for(&self, goal: Planned) -> bool {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![goal.step]);
        while let Some(index) = pending.pop() {
            if !self.steps[index].has_data() {
                return false;
            }
            let inputs = &self.steps[index].inputs;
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
                        let shared = outputs.iter().flat_map(AnyObject::shared).collect();
                        let outputs = Arc::new(outputs);
                        context.cache().insert_sharing(cache_key, outputs.clone(), bytes, shared);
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
