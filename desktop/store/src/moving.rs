//! Moves operators between two documents of a project.

use werkbank_document::{Document, Guid, Name};
use werkbank_graph::{Graph, Moved, Refusal, Registry, Snapshot, Source};

use crate::{Error, Project, file_name, new_guid};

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
    /// Both must be free: if either is locked, nothing changes. A new receiver is made as by
    /// [`Self::extract_operators`].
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
        let label = "Move operators";
        match to {
            Destination::Document(to) => {
                self.editable(to)?;
                let Moved { receiver, giver } =
                    self.plan_move(registry, &self.snapshot, [from, to], carry)?;
                self.apply_together(label, vec![(to, receiver), (from, giver)]).map(|()| to)
            }
            Destination::New(name) => {
                let empty = self.document_for(registry, from, operator, name)?;
                self.move_into_new(registry, label, from, empty, carry)
            }
        }
    }

    /// Does [`Graph::extract`] into a new document, and returns that. Undoing the step deletes
    /// the document again, unless it has been edited or something needs it.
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
        self.move_into_new(registry, "Extract operators", from, empty, extract)
    }

    fn move_into_new(
        &mut self,
        registry: &Registry,
        label: &str,
        from: Guid,
        mut new: Document,
        plan: impl Plan,
    ) -> Result<Guid, Error> {
        let file = file_name::unused(&self.disk, &self.root, &new.header().name)?;
        let trial = self.snapshot.clone().with(Source::new(&file, new.clone()));
        let moved = self.plan_move(registry, &trial, [from, new.header().guid], plan)?;
        new.apply(&moved.receiver).map_err(Error::document(&self.root))?;
        self.add_with_step(&new, from, label, moved.giver)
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
        let object = graph.type_behind(wire);
        let object = object.as_deref().unwrap_or(&own.object);
        let app = if object == own.object { Some(&*own.app) } else { registry.app_for(object) };
        let cause = format!("no document ends in {object}. Take the operator that uses it along");
        let app = app.ok_or_else(|| refused(Refusal::Misfit(cause)))?;
        Document::new(new_guid(), name, app, object).map_err(Error::document(&path))
    }
}
