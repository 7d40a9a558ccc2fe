//! The first pass of an evaluation: finding the steps that a target needs, and their keys.
//!
//! A linked document is planned once for each different set of values and inputs, and a bypassed
//! or typeless operator has no step: its users take what it passes on.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use werkbank_document::{Guid, Place};

use crate::course::History;
use crate::link::ANY;
use crate::step::{Step, Work};
use crate::{
    Evaluator, Fault, Graph, INPUT, Key, LIBRARY, LINK, MARK, Node, NodeId, Problem, Target,
    Variables, Wire,
};

/// The most operators that the uses of documents may come to. A few documents that each use the
/// next twice, in different ways, would otherwise fill any memory.
pub const INSTANCE_LIMIT: usize = 500_000;

/// One output of a step.
#[derive(Clone, Copy)]
pub(crate) struct Planned {
    pub step: usize,
    pub output: usize,
}

/// A document at one time, with values for its parameters and objects for its inputs.
struct Instance {
    graph: Arc<Graph>,
    time: f32,
    variables: Variables,
    /// One for each exposed input. One that has failed spoils only the outputs that reach it.
    inputs: Vec<Option<Outcome>>,
    /// Whether it differs from the document alone.
    is_use: bool,
}

/// An output in one instance.
type Located = (usize, Wire);

type Outcome = Result<Planned, Arc<Problem>>;

/// What has been planned.
#[derive(Default)]
pub(crate) struct Plans {
    instances: Vec<Instance>,
    by_content: FxHashMap<Key, usize>,
    outcomes: FxHashMap<Located, Outcome>,
    /// How many operators of uses have been planned for the present target.
    spent: usize,
}

/// Why an operator has no plan.
enum Halt {
    /// This has to be planned first.
    Needs(Located),
    Fails(Arc<Problem>),
}

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Fails(Arc::new(problem))
    }
}

/// Stands for the object of a document that is no graph.
const COMPILED: Wire = Wire { node: NodeId(0), output: 0 };

impl Plans {
    /// The outputs of one step share an entry. What passes objects on has one for each output.
    fn slot(&self, (instance, wire): Located) -> (Located, usize) {
        let node = self.instances[instance].graph.nodes.get(wire.node.0);
        match node.is_some_and(|node| node.is_bypassed) {
            true => ((instance, wire), 0),
            false => ((instance, Wire { output: 0, ..wire }), wire.output),
        }
    }

    fn require(&self, located: Located) -> Result<Planned, Halt> {
        let (slot, offset) = self.slot(located);
        let first = self.outcomes.get(&slot).ok_or(Halt::Needs(located))?.clone();
        // A link has one output, which may be any of the linked root's. For others, `first` is 0.
        first.map(|first| Planned { output: first.output + offset, ..first }).map_err(Halt::Fails)
    }

    /// As [`Self::require`], but a failure is kept for whatever comes to need it.
    fn outcome(&self, located: Located) -> Result<Outcome, Halt> {
        match self.require(located) {
            Err(Halt::Fails(problem)) => Ok(Err(problem)),
            other => other.map(Ok),
        }
    }

    fn record(&mut self, located: Located, outcome: Outcome) {
        self.outcomes.insert(self.slot(located).0, outcome);
        self.spent += usize::from(self.instances[located.0].is_use);
    }
}

impl Evaluator {
    /// Finds the steps of `target` and their keys, without running any operator.
    pub(crate) fn plan(&mut self, target: &Target, time: f32) -> Result<Planned, Problem> {
        let (graph, wire) = self.locate(target)?;
        let variant = target.variant.as_deref();
        if let Some(Err(cause)) = variant.map(|name| graph.interface.variant(name)) {
            return Err(graph.source.problem(&["variant"], Fault::Value, cause));
        }
        let goal = (self.alone(graph.clone(), time, variant), wire);
        let earlier_steps = self.steps.len();
        self.plans.spent = 0;
        let outcome = self.reach(goal);
        if self.plans.spent > INSTANCE_LIMIT {
            // What was cut short by the limit may be sound as a part of another target.
            self.plans = Plans::default();
            if outcome.is_err() {
                self.steps.truncate(earlier_steps);
                let goal = (self.alone(graph, time, variant), wire);
                self.plans.record(goal, outcome.clone());
            }
        }
        outcome.map_err(Arc::unwrap_or_clone)
    }

    fn reach(&mut self, goal: Located) -> Outcome {
        // Operators on a cycle have a problem and are not followed, so this ends.
        let mut pending = vec![goal];
        loop {
            if let Ok(outcome) = self.plans.outcome(goal) {
                return outcome;
            }
            let top = pending.pop().unwrap_or(goal);
            match self.plan_node(top) {
                Ok(planned) => self.plans.record(top, Ok(planned)),
                Err(Halt::Fails(problem)) => self.plans.record(top, Err(problem)),
                Err(Halt::Needs(first)) => pending.extend([top, first]),
            }
        }
    }

    fn plan_node(&mut self, (instance, wire): Located) -> Result<Planned, Halt> {
        let Instance { graph, time, variables, .. } = &self.plans.instances[instance];
        let (graph, time, variables) = (graph.clone(), *time, variables.clone());
        if let Some(compiler) = graph.compiler.clone() {
            let (time, key) = compiler.plan(graph.document(), time);
            return Ok(self.push(Step::new(
                key,
                &graph,
                Work::Document { compiler, time },
                vec![],
            )));
        }
        let node = &graph[wire.node];
        if let Some(passed) = graph.bypass(wire) {
            return self.plans.require((instance, passed?));
        }
        if let Some(fed) = self.fed_to(instance, node) {
            return fed.map_err(Halt::Fails);
        }
        let declaration = match (graph.first_problem(node), &node.declaration) {
            (None, Some(declaration)) => declaration.clone(),
            (problem, _) => {
                return Err(problem.unwrap_or_else(|| &node.problems[0]).clone().into());
            }
        };
        if [LIBRARY, MARK, INPUT].contains(&declaration.kind) {
            let cause = match declaration.kind {
                INPUT => "this input has no stand-in, and no link feeds it",
                _ => "the library is empty",
            };
            let empty = || graph.source.problem(&["op", &node.id], Fault::Unconnected, cause);
            return self.plans.require((instance, node.wires().next().ok_or_else(empty)?));
        }
        let wired = node.inputs.iter().map(|(_, wire)| wire.map(|wire| (instance, wire)));
        let target =
            node.link.map(|it| Target { output: node.linked_output.clone(), ..Target::root(it) });
        if let Some(target) = target.as_ref().filter(|_| declaration.kind == LINK) {
            let fed = wired.map(|input| input.map(|it| self.plans.outcome(it)).transpose());
            let fed = fed.collect::<Result<_, _>>()?;
            let (linked, root) = self.locate(target)?;
            let used = self.instance(linked, time, node.values_of_link(time, &variables), fed);
            let cause = "the uses of documents come to more than the limit of 500,000 operators";
            return match self.plans.require((used, root)) {
                Err(Halt::Needs(_)) if self.is_spent(used) => {
                    Err(graph.source.problem(&["op", &node.id], Fault::Evaluation, cause).into())
                }
                outcome => outcome,
            };
        }
        let planned = wired.map(|input| input.map(|it| self.plans.require(it)).transpose());
        let mut inputs = planned.collect::<Result<Vec<_>, _>>()?;
        if let Some(target) = target {
            let (linked, root) = self.locate(&target)?;
            let alone = self.alone(linked, time, None);
            inputs.push(Some(self.plans.require((alone, root))?));
        }
        let arguments = node.arguments_with(time, &variables);
        let key = Key::of((declaration.kind, &arguments, self.keys(&inputs)));
        let history = || Arc::new(History::new(&graph, wire.node, &variables, time));
        let history = declaration.follows_time.then(history);
        let key = history.as_ref().map_or(key, |it| key.with((it.key, time.to_bits())));
        let work = Work::Operator { node: wire.node, declaration, arguments, history };
        Ok(self.push(Step::new(key, &graph, work, inputs)))
    }

    /// What the link that made an instance feeds to this operator, if it is an exposed input.
    fn fed_to(&self, instance: usize, node: &Node) -> Option<Outcome> {
        let Instance { graph, inputs, .. } = &self.plans.instances[instance];
        let exposed = Some(&graph.interface.inputs).filter(|_| &*node.kind == INPUT)?;
        inputs.get(exposed.iter().position(|input| input.id == node.id)?)?.clone()
    }

    fn is_spent(&self, instance: usize) -> bool {
        self.plans.instances[instance].is_use && self.plans.spent > INSTANCE_LIMIT
    }

    fn keys(&self, inputs: &[Option<Planned>]) -> Vec<Option<Key>> {
        inputs.iter().map(|input| input.map(|planned| self.key(planned))).collect()
    }

    fn push(&mut self, step: Step) -> Planned {
        self.steps.push(step);
        Planned { step: self.steps.len() - 1, output: 0 }
    }

    /// The instance of a document with its stand-ins, and its own values or those of a variant.
    fn alone(&mut self, graph: Arc<Graph>, time: f32, variant: Option<&str>) -> usize {
        let variables = match variant {
            Some(_) => graph.interface.variables(variant, &Default::default()),
            None => graph.variables.clone(),
        };
        let inputs = vec![None; graph.interface.inputs.len()];
        self.instance(graph, time, variables, inputs)
    }

    fn instance(
        &mut self,
        graph: Arc<Graph>,
        time: f32,
        variables: Variables,
        inputs: Vec<Option<Outcome>>,
    ) -> usize {
        let guid: Guid = graph.document().header().guid;
        let key = |fed: &Outcome| match fed {
            Ok(planned) => self.key(*planned),
            Err(problem) => Key::of(problem.to_string()),
        };
        let keys = Vec::from_iter(inputs.iter().map(|input| input.as_ref().map(key)));
        let content = Key::of((guid, time.to_bits(), &variables, keys));
        let Plans { instances, by_content, .. } = &mut self.plans;
        *by_content.entry(content).or_insert_with(|| {
            let is_use = variables != graph.variables || inputs.iter().any(Option::is_some);
            instances.push(Instance { graph, time, variables, inputs, is_use });
            instances.len() - 1
        })
    }

    fn locate(&mut self, target: &Target) -> Result<(Arc<Graph>, Wire), Problem> {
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
}

impl Graph {
    /// What a bypassed operator passes on at one output: the first of its inputs of that type. If
    /// that is empty or broken, no other takes its place.
    fn bypass(&self, wire: Wire) -> Option<Result<Wire, Problem>> {
        let node = &self[wire.node];
        if !node.is_bypassed || !node.gives_result() {
            return None;
        }
        if let Some(cycle) = node.problems.iter().find(|problem| problem.fault == Fault::Cycle) {
            return Some(Err(cycle.clone()));
        }
        let object = self.object_type(wire);
        let fits = |at: &usize| {
            let port = node.declaration.as_ref().and_then(|it| it.inputs.get(*at));
            object.is_none_or(|object| match port.filter(|port| port.object != ANY) {
                Some(port) => port.object == object,
                None => node.inputs[*at].1.is_none_or(|it| self.misfit(it, object).is_none()),
            })
        };
        let lacks = |what: String| {
            let cause = format!("{} is bypassed, and {what}", node.title());
            self.source.problem(&["op", &node.id, "bypass"], Fault::Evaluation, cause)
        };
        let Some(first) = (0..node.inputs.len()).find(fits) else {
            return Some(Err(lacks(format!("has no {} to pass on", object.unwrap_or("input")))));
        };
        let (name, passed) = &node.inputs[first];
        let about = format!("input `{name}`:");
        Some(match node.problems.iter().find(|it| it.cause.starts_with(&about)) {
            Some(broken) => Err(broken.clone()),
            None => passed.ok_or_else(|| {
                lacks(format!("its input `{}` is not connected", node.input_title(first)))
            }),
        })
    }

    /// What keeps an operator from being evaluated: a fault of its own, or of a parameter of the
    /// document that it reads.
    pub(crate) fn first_problem<'a>(&'a self, node: &'a Node) -> Option<&'a Problem> {
        let is_read = |name: &str| node.settings.iter().any(|setting| setting.reads(name));
        let mut parameters = self.interface.parameters.iter();
        let broken = parameters.find(|it| it.fault.is_some() && is_read(&it.knob.name));
        broken.and_then(|it| it.fault.as_ref()).or(node.problems.first())
    }
}
