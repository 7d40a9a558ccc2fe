//! Moves operators between two documents of a project.

use werkbank_document::{Document, Guid, Name};
use werkbank_graph::{Graph, Moved, Refusal, Registry, Snapshot, Source};

use crate::{Error, Project, new_guid};

/// Where operators go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination<'a> {
    /// Into another document of the project.
    Document(Guid),
    /// Into a new document of this name.
    New(&'a str),
}

/// Makes the patches from the giver, the receiver, and the documents that use the giver.
trait Plan: Fn(&Graph, &Graph, &[Graph]) -> Result<Moved, Refusal> {}

impl<F: Fn(&Graph, &Graph, &[Graph]) -> Result<Moved, Refusal>> Plan for F {}

impl Project {
    /// Does [`Graph::move_operators`] as one step of both documents, and returns the receiver.
    /// Both must be free: if either is locked, nothing changes.
    pub fn move_operators(
        &mut self,
        registry: &Registry,
        from: Guid,
        operator: &str,
        to: Destination,
    ) -> Result<Guid, Error> {
        self.editable(from)?;
        let carry =
            |giver: &Graph, to: &Graph, users: &[Graph]| giver.move_operators(operator, to, users);
        let receiver = match to {
            Destination::Document(receiver) => self.editable(receiver)?.guid(),
            Destination::New(name) => {
                let empty = self.document_for(registry, from, operator, name)?;
                self.add_after_trial(registry, from, empty, carry)?
            }
        };
        self.transfer(registry, "Move operators", [from, receiver], carry)
    }

    /// Does [`Graph::extract`] into a new document, as one step of both, and returns that.
    pub fn extract_operators(
        &mut self,
        registry: &Registry,
        from: Guid,
        operators: &[Name],
        name: &str,
    ) -> Result<Guid, Error> {
        self.editable(from)?;
        let graph = Graph::read(registry, &self.snapshot, from).ok_or(Error::NoDocument(from))?;
        let path = self.path(from)?;
        let result =
            graph.result_of_extract(operators).map_err(|cause| Error::NotMoved { path, cause })?;
        let empty = self.document_for(registry, from, &result, name)?;
        let extract =
            |giver: &Graph, to: &Graph, users: &[Graph]| giver.extract(operators, to, users);
        let receiver = self.add_after_trial(registry, from, empty, extract)?;
        self.transfer(registry, "Extract operators", [from, receiver], extract)
    }

    /// Adds a document only if it can receive, so that a refusal leaves no empty one behind.
    fn add_after_trial(
        &mut self,
        registry: &Registry,
        from: Guid,
        empty: Document,
        plan: impl Plan,
    ) -> Result<Guid, Error> {
        let trial = self.snapshot.clone().with(Source::new("", empty.clone()));
        self.plan_move(registry, &trial, [from, empty.header().guid], plan)?;
        self.add(empty)
    }

    fn transfer(
        &mut self,
        registry: &Registry,
        label: &str,
        [from, to]: [Guid; 2],
        plan: impl Plan,
    ) -> Result<Guid, Error> {
        let moved = self.plan_move(registry, &self.snapshot, [from, to], plan)?;
        self.apply_together(label, vec![(to, moved.receiver), (from, moved.giver)]).map(|()| to)
    }

    fn plan_move(
        &self,
        registry: &Registry,
        snapshot: &Snapshot,
        [from, to]: [Guid; 2],
        plan: impl Plan,
    ) -> Result<Moved, Error> {
        let graph = |guid| Graph::read(registry, snapshot, guid).ok_or(Error::NoDocument(guid));
        let users = self.users(from).into_iter().map(|user| graph(user.guid()));
        let users = users.collect::<Result<Vec<_>, _>>()?;
        let path = self.path(from)?;
        plan(&graph(from)?, &graph(to)?, &users).map_err(|cause| Error::NotMoved { path, cause })
    }

    /// An empty document of an app that can have `operator` as its result.
    fn document_for(
        &self,
        registry: &Registry,
        from: Guid,
        operator: &str,
        name: &str,
    ) -> Result<Document, Error> {
        let path = self.path(from)?;
        let refused = |cause| Error::NotMoved { path: path.clone(), cause };
        let graph = Graph::read(registry, &self.snapshot, from).ok_or(Error::NoDocument(from))?;
        let wire = graph.wire(operator).map_err(Refusal::NotFound).map_err(refused)?;
        let own = graph.document().header();
        let object = graph.object_type(wire).unwrap_or(&own.object);
        let app = if object == own.object { Some(&*own.app) } else { registry.app_for(object) };
        let app =
            app.ok_or_else(|| refused(Refusal::Misfit(format!("no app makes a {object}"))))?;
        Document::new(new_guid(), name, app, object).map_err(Error::document(&path))
    }
}
