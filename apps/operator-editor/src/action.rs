//! All that the panes and keys of the editor can ask for.

use werkbank_document::{Guid, Name};
use werkbank_gui::Key;

use crate::change::{Change, InputName};
use crate::drafts::{Draft, Target};
use crate::prompt::Prompt;
use crate::search::Search;
use crate::stack::Look;

#[derive(Clone)]
pub(crate) enum Action {
    Change(Change),
    /// Sets or discards the text in the expression fields of these values.
    Draft(Vec<Target>, Option<Draft>),
    /// Deletes operators that are on the clipboard as this text.
    Cut(Vec<Name>, String),
    /// One of the [commands](crate::commands), on the selection.
    Run(&'static str),
    Select(Spot),
    /// Selects what may be out of sight, and shows its stack.
    Visit(Spot),
    /// Adds operators to the selection, or takes them out if all are in it.
    Toggle(Vec<Name>),
    /// One of the arrow keys.
    Walk(Key),
    /// Shows an output in the view, or the root again if that one is shown.
    Show(String),
    /// Gives the views the values of a variant, or the defaults again.
    ShowVariant(Option<Name>),
    /// Adds the operator that has this letter.
    Insert(char),
    /// Gives the keys to the first parameter.
    Edit,
    /// Changes what the stack window shows.
    Look(Look),
    /// Into another document.
    Move(Name),
    /// Into a new document, which becomes an operator in their place.
    Extract(Vec<Name>),
    OpenSearch(Search),
    CloseSearch,
    Ask(Option<Prompt>),
    Open(Guid),
    /// Asks for the clipboard, or says with `None` that this has been seen to.
    Clipboard(Option<Errand>),
    Complain(String),
    /// Keeps a key from the desktop, which may have a use of its own for it.
    Nothing,
}

/// Where the cursor is, by names that stay valid when the graph changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Operator(Name),
    /// A chip, or an empty slot.
    Input(InputName),
}

/// Only a handler can reach the clipboard, so this waits for the next layout.
#[derive(Clone)]
pub(crate) enum Errand {
    Copy(Vec<Name>),
    Cut(Vec<Name>),
    Paste(Option<InputName>),
}
