//! One step of an evaluation: an operator with its arguments, or a document that is no graph.

use std::sync::{Arc, OnceLock};

use crate::course::History;
use crate::planning::Planned;
use crate::{
    AnyObject, Argument, Compiler, Context, Declaration, EvaluationError, Failure, Fault, Graph,
    Key, NodeId, Problem,
};

/// Links have no step: their users take the linked root's.
pub(crate) struct Step {
    pub key: Key,
    graph: Arc<Graph>,
    work: Work,
    /// The declared inputs, and after them the linked object if there is one.
    pub inputs: Vec<Option<Planned>>,
    /// Kept so that asking for every operator of a broken chain does not walk it each time.
    pub failure: OnceLock<Arc<Problem>>,
}

pub(crate) enum Work {
    Operator {
        node: NodeId,
        declaration: Arc<Declaration>,
        arguments: Vec<Argument>,
        history: Option<Arc<History>>,
    },
    Document {
        compiler: Compiler,
        time: f32,
    },
}

impl Step {
    pub fn new(key: Key, graph: &Arc<Graph>, work: Work, inputs: Vec<Option<Planned>>) -> Self {
        Self { key, graph: graph.clone(), work, inputs, failure: OnceLock::new() }
    }

    /// Whether all the bulk data that it needs itself can be read.
    pub fn has_data(&self) -> bool {
        let header = self.graph.document().header();
        match &self.work {
            Work::Operator { arguments, .. } => {
                !arguments.iter().any(|it| matches!(it, Argument::Data(it) if it.read().is_err()))
            }
            Work::Document { .. } => {
                header.data.keys().all(|it| self.graph.snapshot.data(header, it).read().is_ok())
            }
        }
    }

    /// Makes the outputs from the objects of [`Self::inputs`].
    pub fn run(
        &self,
        mut inputs: Vec<Option<AnyObject>>,
        context: &Context,
    ) -> Result<Vec<AnyObject>, EvaluationError> {
        match &self.work {
            Work::Operator { declaration, arguments, history, .. } => {
                let mut arguments = arguments.clone();
                for argument in &mut arguments {
                    if let Argument::Link(link) = argument {
                        link.object = inputs.pop().flatten();
                    }
                }
                let context = &context.with_history(history.as_ref());
                declaration.run(&arguments, &inputs, context).map_err(|failure| self.blame(failure))
            }
            Work::Document { compiler, time } => {
                let object = compiler.run(&self.graph.source, &self.graph.snapshot, *time, context);
                Ok(vec![object.map_err(|mut problems| problems.swap_remove(0))?])
            }
        }
    }

    /// Gives a failure the place of this step.
    pub fn blame(&self, failure: Failure) -> EvaluationError {
        let (parameter, cause) = match failure {
            Failure::Cancelled => return EvaluationError::Cancelled,
            Failure::Placed(problem) => return Problem::clone(&problem).into(),
            Failure::Refused { parameter, cause } => (parameter, cause),
        };
        let path: Vec<&str> = match &self.work {
            Work::Operator { node, .. } => {
                ["op", &self.graph[*node].id].into_iter().chain(parameter).collect()
            }
            Work::Document { .. } => Vec::new(),
        };
        self.graph.source.problem(&path, Fault::Evaluation, cause).into()
    }
}
