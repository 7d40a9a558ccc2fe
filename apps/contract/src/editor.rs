//! What an app implements, what it is given, and what it may ask for.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use werkbank_document::{Document, Guid, Name, Patch};
use werkbank_graph::{Attachment, Registry, Snapshot};
use werkbank_gui::{Gesture, Keymap, Layout, Painter, Rect};

use crate::windows::{Host, Plan, Windows};
use crate::{Background, Offer, PartsOf, Pictures, wrap_offer};

/// The keys of the desktop and all apps, as the user has set them. An action is its name.
pub type Keys = Keymap<&'static str>;

/// An app, as the host lists it.
#[derive(Clone, Copy)]
pub struct App {
    /// What the `app` key of its documents says.
    pub id: &'static str,
    /// Makes the editor for one document.
    pub open: fn() -> Box<dyn AnyEditor>,
    /// Adds its actions, with their default keys.
    pub bind_keys: fn(Keys) -> Keys,
    /// What the tile of a document shows when there is no picture of it.
    pub outline: Option<fn(&Document) -> Outline>,
    /// Its kinds of window, and their default arrangement.
    pub windows: &'static Plan,
    /// What the host's search can find within its documents.
    pub parts: Option<PartsOf>,
}

/// Draws a document into a rectangle, quickly and without evaluating it.
pub type Outline = Box<dyn Fn(&mut Painter, Rect)>;

/// Puts a file of bulk data on the disk from any thread, and tells whether it did. An edit that
/// names the file then need not bring it, and the UI thread does not wait for the disk.
pub type Depot = Arc<dyn Fn(&Attachment) -> bool + Send + Sync>;

/// What an editor can see.
pub struct Workspace<'a> {
    /// The document that it edits.
    pub document: Guid,
    /// All documents of the project, with their unsaved changes.
    pub snapshot: &'a Snapshot,
    /// The operators and object types.
    pub registry: &'a Registry,
    /// What each key does.
    pub keys: &'a Keys,
    /// Pictures of any object.
    pub pictures: &'a mut Pictures,
    /// Where other slow work is done.
    pub background: &'a Background,
    /// There is none while the document cannot be changed.
    pub depot: Option<Depot>,
    /// Random bits, for the ids of what it adds.
    pub random: &'a mut dyn FnMut() -> u64,
    /// How the app's windows are arranged, for all of its documents.
    pub windows: &'a mut Windows,
    /// What fills the windows that are not the app's own.
    pub host: Option<&'a dyn Host>,
}

/// A change to the editor's document.
#[derive(Clone, Debug)]
pub struct Edit {
    /// What the history calls it.
    pub label: String,
    /// The change.
    pub patch: Patch,
    /// Edits of one gesture make one step.
    pub gesture: Option<Gesture>,
}

/// What an editor asks of its host.
#[derive(Clone, Debug)]
pub enum Request {
    /// Apply, journal and show a change.
    Edit(Edit),
    /// The same for a change that names new bulk data, which is on the disk before the step is.
    EditWithData(Edit, Rc<[Attachment]>),
    /// Open another document.
    Open(Guid),
    /// Move this operator into another document, which the user is asked for.
    Move(Name),
    /// Put these operators into a new document, whose name the user is asked for.
    Extract(Vec<Name>),
    /// Tell the user why something was not done.
    Complain(String),
    /// Do what was asked for in a window that the host has filled.
    Host(AnyCommand),
}

/// What a tab or tile of a document carries when it is dragged.
#[derive(Clone, Copy, Debug)]
pub struct DraggedDocument(pub Guid);

/// A key and what it does now, for the bottom line.
pub type Hint = (String, &'static str);

/// What a command has to wait for while work goes on in the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Nothing, since it leaves all documents alone.
    AtOnce,
    /// What came before it for the same document.
    InDocument,
    /// All that came before it, as when it uses the clipboard.
    AfterAll,
}

/// The editor of one open document. It keeps what belongs to the view, such as a selection.
/// The document may change under it at any time, as it does on undo.
pub trait Editor: 'static {
    /// What its handlers send.
    type Command: Clone + 'static;

    /// Fills `bounds`.
    fn layout(
        &mut self,
        layout: &mut Layout<Self::Command>,
        bounds: Rect,
        workspace: &mut Workspace,
    );

    /// Acts on a command.
    fn update(&mut self, command: Self::Command, workspace: &mut Workspace) -> Option<Request>;

    /// The keys that apply now.
    fn hints(&self, keys: &Keys) -> Vec<Hint>;

    /// A few words for the right of the bottom line.
    fn status(&self) -> String;

    /// Its commands, for the host's search.
    fn offers(&mut self, workspace: &mut Workspace) -> Vec<Offer<Self::Command>>;

    /// The command that selects a [`Part`](crate::Part), if its documents have any.
    fn go_to(&self, _part: Name) -> Option<Self::Command> {
        None
    }

    /// Whether something has to end before it can take the next command. The host then keeps all
    /// commands for the document, its own and the editor's, and carries them out in their order.
    fn is_behind(&self) -> bool {
        false
    }

    /// Whether it has begun a change that the document lacks. Changes from outside then wait.
    fn holds_work(&self) -> bool {
        false
    }

    /// What a command has to wait for.
    fn turn(&self, _command: &Self::Command) -> Turn {
        Turn::InDocument
    }

    /// Tells of a command that waits, and will come to [`update`](Self::update) in its turn. Says
    /// whether the controls already mean what they will after it. If not, all input waits too.
    fn foresee(&mut self, _command: &Self::Command) -> bool {
        false
    }

    /// Takes in work that has ended, and asks for the next edit or complaint that follows from it.
    /// Shown or not, the host calls this after its own commands and, while the editor
    /// [is behind](Self::is_behind), after any news from the [`Background`], until it asks for nothing.
    fn catch_up(&mut self, _workspace: &mut Workspace) -> Option<Request> {
        None
    }

    /// Adds handlers for what it cannot reach itself, such as the clipboard. They are laid out
    /// whether it is shown or not, and what they send never waits.
    fn run_errands(&self, _layout: &mut Layout<Self::Command>) {}
}

/// A command whose type only its receiver knows.
#[derive(Clone, Debug)]
pub struct AnyCommand(Rc<dyn Any>);

impl AnyCommand {
    /// Hides a command.
    pub fn new<C: 'static>(command: C) -> Self {
        Self(Rc::new(command))
    }

    /// The command, if it is a `C`.
    pub fn open<C: Clone + 'static>(self) -> Option<C> {
        self.0.downcast().ok().map(Rc::unwrap_or_clone)
    }
}

/// An [`Editor`] with its command type hidden, so that the host can hold all kinds.
pub trait AnyEditor {
    /// See [`Editor::layout`].
    fn layout(&mut self, layout: &mut Layout<AnyCommand>, bounds: Rect, workspace: &mut Workspace);
    /// See [`Editor::update`].
    fn update(&mut self, command: AnyCommand, workspace: &mut Workspace) -> Option<Request>;
    /// See [`Editor::hints`].
    fn hints(&self, keys: &Keys) -> Vec<Hint>;
    /// See [`Editor::status`].
    fn status(&self) -> String;
    /// See [`Editor::offers`].
    fn offers(&mut self, workspace: &mut Workspace) -> Vec<Offer<AnyCommand>>;
    /// See [`Editor::go_to`].
    fn go_to(&self, part: Name) -> Option<AnyCommand>;
    /// See [`Editor::is_behind`].
    fn is_behind(&self) -> bool;
    /// See [`Editor::catch_up`].
    fn catch_up(&mut self, workspace: &mut Workspace) -> Option<Request>;
    /// See [`Editor::holds_work`].
    fn holds_work(&self) -> bool;
    /// See [`Editor::turn`].
    fn turn(&self, command: &AnyCommand) -> Turn;
    /// See [`Editor::foresee`].
    fn foresee(&mut self, command: &AnyCommand) -> bool;
    /// See [`Editor::run_errands`].
    fn run_errands(&self, layout: &mut Layout<AnyCommand>);
}

impl<E: Editor> AnyEditor for E {
    fn layout(&mut self, layout: &mut Layout<AnyCommand>, bounds: Rect, workspace: &mut Workspace) {
        layout.nest(AnyCommand::new, |layout| Editor::layout(self, layout, bounds, workspace));
    }

    fn update(&mut self, command: AnyCommand, workspace: &mut Workspace) -> Option<Request> {
        Editor::update(self, command.open()?, workspace)
    }

    fn hints(&self, keys: &Keys) -> Vec<Hint> {
        Editor::hints(self, keys)
    }

    fn status(&self) -> String {
        Editor::status(self)
    }

    fn offers(&mut self, workspace: &mut Workspace) -> Vec<Offer<AnyCommand>> {
        let offers = Editor::offers(self, workspace).into_iter();
        offers.map(|offer| wrap_offer(offer, AnyCommand::new)).collect()
    }

    fn go_to(&self, part: Name) -> Option<AnyCommand> {
        Editor::go_to(self, part).map(AnyCommand::new)
    }

    fn is_behind(&self) -> bool {
        Editor::is_behind(self)
    }

    fn catch_up(&mut self, workspace: &mut Workspace) -> Option<Request> {
        Editor::catch_up(self, workspace)
    }

    fn holds_work(&self) -> bool {
        Editor::holds_work(self)
    }

    fn turn(&self, command: &AnyCommand) -> Turn {
        command.0.downcast_ref().map_or(Turn::AtOnce, |it| Editor::turn(self, it))
    }

    fn foresee(&mut self, command: &AnyCommand) -> bool {
        command.0.downcast_ref().is_some_and(|it| Editor::foresee(self, it))
    }

    fn run_errands(&self, layout: &mut Layout<AnyCommand>) {
        layout.nest(AnyCommand::new, |layout| Editor::run_errands(self, layout));
    }
}
