//! Types of document that are no graphs, and make their object from their body as a whole.

use std::sync::Arc;

use werkbank_document::{Document, Header, Table, Value};

use crate::context::contain;
use crate::{AnyObject, Context, EXPORT, Fault, Key, Object, Problem, Snapshot, Source};

type AnyCompile =
    dyn Fn(&Source, &Snapshot, f32, &Context) -> Result<AnyObject, Vec<Problem>> + Send + Sync;

/// A table of a document's body.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    /// Its heading.
    pub name: &'static str,
    /// The keys that it may have, or `None` for any.
    pub keys: Option<&'static [&'static str]>,
}

/// What the evaluator knows of a type of document that is no graph.
#[derive(Clone)]
pub struct Compiler {
    pub(crate) object: &'static str,
    pub(crate) sections: &'static [Section],
    pub(crate) is_animated: fn(&Document) -> bool,
    compile: Arc<AnyCompile>,
}

impl Compiler {
    /// A compiler of bodies with these tables; any other key is reported as unknown.
    ///
    /// `compile` makes the object at a time in seconds, or says all that is wrong. The object must
    /// follow from the body alone, and from the time only where `is_animated` says so. That may
    /// err towards yes, and has to be quick.
    pub fn new<T: Object>(
        sections: &'static [Section],
        is_animated: fn(&Document) -> bool,
        compile: impl Fn(&Source, f32, &Context) -> Result<T, Vec<Problem>> + Send + Sync + 'static,
    ) -> Self {
        let compile: Arc<AnyCompile> = Arc::new(move |source, _, time, context| {
            compile(source, time, context).map(AnyObject::new)
        });
        Self { object: T::TYPE, sections, is_animated, compile }
    }

    /// The same for an object that never moves, and follows from the body and from the bulk data
    /// that [`Snapshot::data`] gives for the document.
    pub fn with_data<T: Object>(
        sections: &'static [Section],
        compile: fn(&Source, &Snapshot, &Context) -> Result<T, Vec<Problem>>,
    ) -> Self {
        let compile: Arc<AnyCompile> = Arc::new(move |source, snapshot, _, context| {
            compile(source, snapshot, context).map(AnyObject::new)
        });
        Self { object: T::TYPE, sections, is_animated: |_| false, compile }
    }

    /// The time as far as the document can tell, and the key of its object then.
    pub(crate) fn plan(&self, document: &Document, time: f32) -> (f32, Key) {
        let time = if (self.is_animated)(document) { time } else { 0.0 };
        let is_content = |key: &str| !Header::KEYS.contains(&key) && key != EXPORT;
        let body = document.root().iter().filter(|(key, _)| is_content(key));
        let body: Table = body.map(|(key, value)| (key.clone(), value.clone())).collect();
        let Header { app, data, .. } = document.header();
        (time, Key::of((app, data, Value::Table(body).to_string(), time.to_bits())))
    }

    /// The error has at least one problem.
    pub(crate) fn run(
        &self,
        source: &Source,
        snapshot: &Snapshot,
        time: f32,
        context: &Context,
    ) -> Result<AnyObject, Vec<Problem>> {
        contain(|| Ok((self.compile)(source, snapshot, time, context))).unwrap_or_else(|failure| {
            Err(vec![source.problem(&[], Fault::Evaluation, failure.to_string())])
        })
    }
}

impl std::fmt::Debug for Compiler {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "the compiler of {}", self.object)
    }
}
