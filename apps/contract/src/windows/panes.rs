//! The windows on screen: the app's own, the host's, and the one with the text.

use rustc_hash::FxHashMap;
use werkbank_gui::dock::Dock;
use werkbank_gui::widgets::{self, Button, Emphasis, PaneRooms, Tab};
use werkbank_gui::{Align, Cut, Layout, Rect, Role, Size, TextStyle};

use super::{Change, DOCUMENTS, HISTORY, TEXT, Window, Windows, text_pane};
use crate::{AnyCommand, Pictures, Request, Workspace};

const NARROW: f64 = 1200.0;

/// Fills the windows that need more than an app may know: [`HISTORY`] and [`DOCUMENTS`].
pub trait Host {
    /// What the tab of such a window says.
    fn subject(&self, kind: &str) -> String;

    /// Lays it out. What it sends comes back to the host as a [`Request::Host`].
    fn show(
        &self,
        layout: &mut Layout<AnyCommand>,
        kind: &str,
        rooms: PaneRooms,
        pictures: &mut Pictures,
    );
}

/// What the tabs send, and the windows that are not the app's own.
#[derive(Clone)]
pub struct Command(Inner);

#[derive(Clone)]
enum Inner {
    Change(Change),
    Host(AnyCommand),
}

impl Command {
    /// For the app's `update`.
    pub fn carry_out(self, workspace: &mut Workspace) -> Option<Request> {
        match self.0 {
            Inner::Change(change) => workspace.windows.change(change).err().map(Request::Complain),
            Inner::Host(command) => Some(Request::Host(command)),
        }
    }
}

fn is_hosted(window: Window) -> bool {
    [HISTORY.name, DOCUMENTS.name].contains(&window.kind)
}

fn tab(windows: &Windows, window: Window, subject: &str) -> Tab {
    let is_in_front =
        windows.arrangement.groups().any(|it| it.panels.get(it.chosen) == Some(&window));
    let kind = windows.plan.kind(window.kind).filter(|_| is_in_front);
    let has_siblings = windows.open().any(|it| it.kind == window.kind && it != window);
    // In little room, a tab at the back says only its kind, unless that leaves doubt.
    let is_brief = windows.room.width < NARROW && !is_in_front && !has_siblings;
    let tab = Tab::new(window.kind, if is_brief { "" } else { subject });
    let tab = tab.tools(kind.map_or(0.0, |kind| kind.tools));
    let tab = tab.lit(windows.last_active(window.kind) == Some(window));
    // Crosses would clutter the default, whose windows are seldom closed.
    let floats = windows.arrangement.floating.iter().any(|it| it.group.panels.contains(&window));
    if floats || window.number > 1 { tab.closable() } else { tab.closable_by_menu() }
}

/// Fills `bounds` with the windows. For those of the app's own kinds, `subject` says what the tab
/// reads after the kind, and `build` lays out each one that is in front.
pub fn show<C: 'static>(
    layout: &mut Layout<C>,
    (bounds, workspace): (Rect, &mut Workspace),
    send: fn(Command) -> C,
    subject: impl Fn(Window) -> String,
    mut build: impl FnMut(&mut Layout<C>, Window, PaneRooms, &mut Workspace),
) {
    (workspace.windows.room, workspace.windows.is_typed_in) = (bounds.size(), false);
    let (windows, host) = (&*workspace.windows, workspace.host);
    let subject = |window: Window| match window.kind {
        _ if is_hosted(window) => host.map(|host| host.subject(window.kind)).unwrap_or_default(),
        kind if kind == TEXT.name => text_pane::subject(windows).into(),
        _ => subject(window),
    };
    let subjects: FxHashMap<_, _> = windows.open().map(|it| (it, subject(it))).collect();
    let tabs: FxHashMap<_, _> =
        subjects.iter().map(|(&it, subject)| (it, tab(windows, it, subject))).collect();
    let change = move |change| send(Command(Inner::Change(change)));
    let dock = Dock::new("Windows", &windows.arrangement, |window| tabs[window].clone());
    dock.show(
        layout,
        bounds,
        move |it| change(Change::Dock(it)),
        |layout, &window, mut rooms| {
            rooms.tools.cut_bottom(1.0);
            rooms.tools = rooms.tools.shrink(6.0, 4.0);
            (layout.add("window", rooms.content).label(Role::Group, window.to_string()))
                .value(&subjects[&window]);
            if window.kind == TEXT.name {
                layout.nest(change, |layout| text_pane::show(layout, rooms, workspace.windows));
            } else if !is_hosted(window) {
                build(layout, window, rooms, workspace);
            } else if let Some(host) = host {
                layout.nest(
                    move |command| send(Command(Inner::Host(command))),
                    |layout| host.show(layout, window.kind, rooms, workspace.pictures),
                );
            }
        },
    );
    if subjects.is_empty() {
        layout.nest(change, |layout| show_way_back(layout, bounds));
    }
}

fn show_way_back(layout: &mut Layout<Change>, bounds: Rect) {
    let mut room = bounds.centered(Size::new(240.0, 64.0)).round();
    let style = TextStyle::body(layout.theme().muted).align(Align::Center);
    widgets::label(layout, "No window is open.", room.cut_top(24.0), style);
    let button = Button::new("Default windows").emphasis(Emphasis::Primary);
    button.show(layout, room.cut_bottom(28.0).shrink(48.0, 0.0), Change::Default);
}
