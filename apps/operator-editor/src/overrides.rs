//! The knobs of the document that an operator runs, which each use may set for itself.

use werkbank_app::{Latest, Workspace};
use werkbank_document::{Document, Guid};
use werkbank_graph::{Cache, Context, Evaluator, Job, Knob, Node, Target};

/// Finds the knobs of a linked document, for which that has to be evaluated.
#[derive(Default)]
pub(crate) struct KnobFinder(Latest<Document, (Guid, Option<Vec<Knob>>)>);

impl KnobFinder {
    /// `None` while they are not known, or cannot be for a fault in that document.
    pub fn knobs(&mut self, node: &Node, workspace: &Workspace) -> Option<Vec<Knob>> {
        let takes_overrides = node.declaration.as_ref()?.takes_overrides();
        let guid = node.link.filter(|_| takes_overrides && node.interface.is_none())?;
        let linked = workspace.snapshot.get(guid)?.document.clone();
        let mut evaluator = Evaluator::new(workspace.registry, workspace.snapshot);
        let found = self.0.ask(workspace.background, linked, move || {
            let (cache, job) = (Cache::default(), Job::default());
            let object = evaluator.evaluate(&Target::root(guid), 0.0, &Context::new(&cache, &job));
            (guid, object.ok().map(|object| object.knobs()))
        })?;
        found.1.clone().filter(|_| found.0 == guid)
    }
}
