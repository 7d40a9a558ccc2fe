//! An operator's parameters at every moment, for those whose result has a past.

use std::sync::Arc;

use werkbank_document::Name;

use crate::{Argument, Context, Declared, Failure, Fault, Graph, Key, NodeId, Source, Variables};

/// What the evaluator knows of an operator that [follows the time](crate::Operator::FOLLOWS_TIME).
pub(crate) struct History {
    graph: Arc<Graph>,
    node: NodeId,
    variables: Variables,
    now: f32,
    pub key: Key,
}

impl History {
    pub fn new(graph: &Arc<Graph>, node: NodeId, variables: &Variables, now: f32) -> Self {
        let root = graph.document().root();
        let moving = graph[node].parameters().filter(|(_, setting)| setting.reads("time"));
        let written =
            moving.map(|(it, _)| Some(root.at(&["op", &graph[node].id, it.name])?.to_string()));
        let start = graph[node].arguments_with(0.0, variables);
        let key = Key::of((&graph[node].kind, start, Vec::from_iter(written), variables));
        Self { graph: graph.clone(), node, variables: variables.clone(), now, key }
    }
}

/// An operator with its parameters as they are at any time.
#[derive(Clone)]
pub struct Course<T> {
    /// The time of the evaluation, in seconds.
    pub now: f32,
    present: T,
    key: Key,
    history: Option<Arc<History>>,
    /// Its document, and its id there.
    origin: Option<Arc<(Source, Name)>>,
}

impl<T: Declared + Clone + std::fmt::Debug> Course<T> {
    /// That of the operator that is being evaluated. Outside a document it never changes.
    pub fn of(operator: &T, context: &Context) -> Self {
        let Some(history) = context.history else { return Self::steady(operator.clone(), 0.0) };
        let moves = history.graph[history.node].settings.iter().any(|it| it.reads("time"));
        let History { graph, node, now, key, .. } = &**history;
        let origin = Some(Arc::new((graph.source.clone(), graph[*node].id.clone())));
        let history = moves.then(|| history.clone());
        Self { now: *now, present: operator.clone(), key: *key, history, origin }
    }

    /// One that never changes.
    pub fn steady(operator: T, now: f32) -> Self {
        let key = Key::of(format!("{operator:?}"));
        Self { now, key, present: operator, history: None, origin: None }
    }

    /// Gives the operator's file and line to a failure that shows only after its evaluation.
    pub fn blame(&self, failure: Failure) -> Failure {
        match (self.origin.as_deref(), failure) {
            (Some((source, id)), Failure::Refused { parameter, cause }) => {
                let path = Vec::from_iter(["op", &**id].into_iter().chain(parameter));
                Failure::Placed(source.problem(&path, Fault::Evaluation, cause).into())
            }
            (_, failure) => failure,
        }
    }

    /// Equal for courses that agree at all times, whatever [`Self::now`] is.
    pub fn key(&self) -> Key {
        self.key
    }

    /// Whether it is the same at all times.
    pub fn is_steady(&self) -> bool {
        self.history.is_none()
    }

    /// The operator at a time in seconds.
    pub fn at(&self, time: f32) -> T {
        let arguments = |it: &Arc<History>| -> Vec<Argument> {
            it.graph[it.node].arguments_with(time, &it.variables)
        };
        let then = self.history.as_ref().and_then(|it| T::from_arguments(&arguments(it)));
        then.unwrap_or_else(|| self.present.clone())
    }
}
