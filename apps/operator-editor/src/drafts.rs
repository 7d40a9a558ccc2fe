//! Expressions that are not in the document: just opened, or typed with a fault.

use std::collections::BTreeMap;
use std::rc::Rc;

use werkbank_document::{Document, Name, Value};

use crate::action::Action;

/// A value of an operator that an expression can stand for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Target {
    pub operator: Name,
    /// Where the operator's table has it.
    pub keys: Vec<Name>,
    /// One item of the list there, or else all of it.
    pub part: Option<usize>,
}

impl Target {
    /// What the file says, which may be nothing. `None` if the operator is gone.
    fn written<'a>(&self, document: &'a Document) -> Option<Option<&'a Value>> {
        let operator = document.root().at(&["op", &self.operator])?;
        let whole = self.keys.iter().try_fold(operator, |value, key| value.as_table()?.get(key));
        Some(self.part.and_then(|at| whole?.as_list()?.get(at)).or(whole))
    }

    /// Shows a field with the present value, to be typed over.
    pub fn open(self, text: String) -> Action {
        Action::Draft(vec![self], Some(Draft { text, is_typed: false }))
    }

    pub fn keep(self, text: String) -> Action {
        Action::Draft(vec![self], Some(Draft { text, is_typed: true }))
    }

    pub fn discard(self) -> Action {
        Action::Draft(vec![self], None)
    }
}

#[derive(Clone)]
pub(crate) struct Draft {
    text: String,
    is_typed: bool,
}

/// Cloning is cheap.
#[derive(Clone, Default)]
pub(crate) struct Drafts(Rc<BTreeMap<Target, Draft>>);

impl Drafts {
    pub fn text(&self, target: &Target) -> Option<&str> {
        self.0.get(target).map(|draft| &*draft.text)
    }

    pub fn set(&mut self, target: Target, draft: Option<Draft>) {
        let all = Rc::make_mut(&mut self.0);
        match draft {
            Some(draft) => all.insert(target, draft),
            None => all.remove(&target),
        };
    }

    /// What closes those in which nothing was typed, if there are any.
    pub fn closing_untouched(&self) -> Option<Action> {
        let untouched = self.0.iter().filter(|(_, draft)| !draft.is_typed);
        let targets: Vec<_> = untouched.map(|(target, _)| target.clone()).collect();
        (!targets.is_empty()).then_some(Action::Draft(targets, None))
    }

    pub fn close_untouched(&mut self) {
        Rc::make_mut(&mut self.0).retain(|_, draft| draft.is_typed);
    }

    /// A draft ends when the value that it was to replace changes.
    pub fn follow(&mut self, old: &Document, new: &Document) {
        Rc::make_mut(&mut self.0).retain(|target, _| target.written(old) == target.written(new));
    }
}
