//! What the export dialog edits: a draft of a document's `[export]` table, and the user's folder.

use std::path::PathBuf;

use werkbank_document::{Guid, Patch, Table, Value};
use werkbank_graph::{EXPORT, EvaluationError, Evaluator, Problem, Registry, Snapshot, Source};
use werkbank_store::Project;

use crate::export::{Consent, Destination, Error, Order, Plan, Workshop};
use crate::shell::dialogs::typed_path;

/// Where a project's files go until the user names another folder.
pub const USUAL_FOLDER: &str = "export";

#[derive(Clone, PartialEq)]
pub struct ExportForm {
    /// The project's folder, where a relative path starts.
    pub(super) root: PathBuf,
    pub(super) project: Guid,
    /// `None` for the whole project.
    pub(super) document: Option<Guid>,
    /// The folder as it was typed.
    pub(super) folder: String,
    pub(super) table: Table,
    /// The map whose own settings are on show.
    pub(super) map: Option<&'static str>,
}

impl ExportForm {
    pub(super) fn new(project: &Project, document: Option<Guid>, folder: &str) -> Self {
        let source = document.and_then(|it| project.snapshot().get(it));
        let table = source.and_then(|it| it.document.root().get(EXPORT)?.as_table().cloned());
        let (root, table) = (project.root().into(), table.unwrap_or_default());
        Self { root, project: project.guid(), document, folder: folder.into(), table, map: None }
    }

    /// A still is of the moment that the view shows, once that has left 0.
    pub(super) fn at_time(self, time: f32) -> Self {
        let follows = time != 0.0 && self.table.get("frames").is_none();
        if follows { self.with("time", Some(time.into())) } else { self }
    }

    /// The folder, unless it is the usual one.
    pub(super) fn chosen_folder(&self) -> Option<&str> {
        Some(self.folder.trim()).filter(|folder| !["", USUAL_FOLDER].contains(folder))
    }

    pub(super) fn base(&self) -> PathBuf {
        typed_path(self.chosen_folder().unwrap_or(USUAL_FOLDER), &self.root)
    }

    pub(super) fn destination(&self, consent: Consent) -> Destination {
        // The usual folder came with the project, and may itself be a link that leads out of it.
        let fence = self.chosen_folder().map_or(self.root.clone(), |_| self.base());
        Destination { fence: Some(fence), consent, project: Some(self.project) }
    }

    /// This form with one key of the document's settings set or removed.
    pub(super) fn with(&self, key: &str, value: Option<Value>) -> Self {
        Self { table: changed(&self.table, key, value), ..self.clone() }
    }

    /// The settings of the map on show, or those for all files.
    pub(super) fn shown(&self) -> Table {
        let of_map = |map| self.table.get(map).and_then(Value::as_table).cloned();
        self.map.map_or(Some(self.table.clone()), of_map).unwrap_or_default()
    }

    /// This form with one key of [those](Self::shown) set or removed.
    pub(super) fn with_shown(&self, key: &str, value: Option<Value>) -> Self {
        let Some(map) = self.map else { return self.with(key, value) };
        let table = changed(&self.shown(), key, value);
        self.with(map, (!table.is_empty()).then(|| table.into()))
    }

    /// What stores the draft in its document.
    pub(super) fn patch(&self, snapshot: &Snapshot) -> Patch {
        let Some(source) = self.document.and_then(|it| snapshot.get(it)) else {
            return Patch::default();
        };
        let only = |value| changed(&Table::default(), EXPORT, value);
        let stored = source.document.root().get(EXPORT).cloned();
        // What is no table stays until there is something to put in its place.
        let draft = match self.table.is_empty() {
            true => stored.clone().filter(|it| it.as_table().is_none()),
            false => Some(self.table.clone().into()),
        };
        Patch::between(&only(stored), &only(draft))
    }

    /// The document with the draft in it.
    pub(super) fn source(&self, snapshot: &Snapshot) -> Option<Source> {
        let mut source = snapshot.get(self.document?)?.clone();
        // One that takes no patch has a problem that the export will tell.
        _ = source.document.apply(&self.patch(snapshot));
        Some(source)
    }

    pub(super) fn plan(&self, snapshot: &Snapshot, workshop: Workshop) -> Result<Plan, Error> {
        let orders = match (self.document, self.source(snapshot)) {
            (None, _) => Order::of_project(workshop.registry, snapshot, |_| ())?,
            (_, Some(source)) => Order::stored(workshop.registry, (snapshot, &source), |_| ())?,
            (_, None) => return Err(Error::at(&self.root, "the document is gone")),
        };
        Plan::new(orders, &self.base(), workshop).map_err(|error| match error {
            Error::Evaluation(EvaluationError::Problem(mut problem)) => {
                let place = place_of(&problem, workshop.registry, snapshot);
                problem.place_in_app = place.map(Into::into).or(problem.place_in_app);
                problem.into()
            }
            error => error,
        })
    }
}

/// The document and the operator of a problem, by the names that they have on screen.
fn place_of(problem: &Problem, registry: &Registry, snapshot: &Snapshot) -> Option<String> {
    let header = snapshot.sources().find(|it| it.file == problem.file)?.document.header();
    let mut evaluator = Evaluator::new(registry, snapshot);
    let graph = evaluator.graph(header.guid)?;
    let node = &graph[graph.find(problem.operator.as_ref()?)?];
    Some(format!("{}, {}", header.name, node.name.as_deref().unwrap_or(node.title())))
}

fn changed(table: &Table, key: &str, value: Option<Value>) -> Table {
    let others = table.iter().filter(|(name, _)| ***name != *key);
    let others = others.map(|(name, value)| (name.clone(), value.clone()));
    others.chain(value.map(|value| (key.into(), value))).collect()
}
