//! The editor's windows.

use werkbank_app::{Editor, Hint, Keys, Request, View, Workspace, chrome};
use werkbank_gui::draw::Axis;
use werkbank_gui::widgets::PaneRooms;
use werkbank_gui::{Layout, Rect, widgets};

use crate::action::Action;
use crate::state::State;
use crate::view_pane::{self, Sent};
use crate::{commands, parameters, stack};

/// What the handlers of an [`OperatorEditor`] send.
#[derive(Clone)]
pub struct Command<V>(Inner<V>);

#[derive(Clone)]
enum Inner<V> {
    Sent(Sent<V>),
    Split(Axis, f64),
}

/// Edits one graph document, with `V` as its view.
pub struct OperatorEditor<V> {
    view: V,
    state: State,
    stack_share: f64,
    view_share: f64,
}

impl<V: View> Default for OperatorEditor<V> {
    fn default() -> Self {
        Self { view: V::default(), state: State::default(), stack_share: 0.5625, view_share: 0.58 }
    }
}

fn rooms<C: 'static>(
    layout: &mut Layout<C>,
    mut pane: Rect,
    kind: &'static str,
    subject: &str,
) -> PaneRooms {
    PaneRooms { tools: chrome::pane_header(layout, &mut pane, kind, subject), content: pane }
}

impl<V: View> Editor for OperatorEditor<V> {
    type Command = Command<V::Command>;

    fn layout(
        &mut self,
        layout: &mut Layout<Self::Command>,
        bounds: Rect,
        workspace: &mut Workspace,
    ) {
        self.state.refresh(workspace);
        let focuses_parameters = std::mem::take(&mut self.state.focuses_parameters);
        let state = &self.state;
        let Some(model) = &state.model else { return };
        let of_graph = |action: Action| Command(Inner::Sent(Sent::Graph(action)));
        let resize = |axis| move |share| Command(Inner::Split(axis, share));
        let listener = commands::listener(model, workspace.keys);
        layout.add("keys", bounds).shortcuts(move |press| listener(press).map(of_graph));
        let (across, down) =
            ((Axis::Horizontal, self.stack_share), (Axis::Vertical, self.view_share));
        widgets::splitter(
            layout,
            "Stack width",
            bounds,
            across,
            resize(across.0),
            |layout, [left, right]| {
                let left = rooms(layout, left, "stack", &state.stack.subject(model));
                layout.nest(of_graph, |layout| {
                    stack::show(layout, left, &state.stack, state, workspace)
                });
                widgets::splitter(
                    layout,
                    "View height",
                    right,
                    down,
                    resize(down.0),
                    |layout, [upper, lower]| {
                        let upper =
                            rooms(layout, upper, "view", &view_pane::subject(model, model.shown));
                        layout.nest(
                            |sent| Command(Inner::Sent(sent)),
                            |layout| {
                                view_pane::show(
                                    layout,
                                    upper,
                                    (&mut self.view, model.shown),
                                    model,
                                    workspace,
                                )
                            },
                        );
                        let lower = rooms(
                            layout,
                            lower,
                            "parameters",
                            parameters::subject(model, model.selected),
                        );
                        layout.nest(of_graph, |layout| {
                            parameters::show(
                                layout,
                                lower,
                                (model, model.selected),
                                focuses_parameters,
                                workspace,
                            )
                        });
                    },
                );
            },
        );
        layout.nest(of_graph, |layout| state.show_overlays(layout, workspace));
    }

    fn update(&mut self, command: Self::Command, workspace: &mut Workspace) -> Option<Request> {
        self.state.refresh(workspace);
        match command.0 {
            Inner::Sent(Sent::Graph(action)) => return self.state.act(action, workspace),
            Inner::Sent(Sent::View(command)) => self.view.update(command),
            Inner::Split(Axis::Horizontal, share) => self.stack_share = share,
            Inner::Split(Axis::Vertical, share) => self.view_share = share,
        }
        None
    }

    fn hints(&self, keys: &Keys) -> Vec<Hint> {
        match &self.state.model {
            Some(model) if !self.state.is_asking() => commands::hints(model, keys),
            _ => chrome::search_hints("take"),
        }
    }

    fn status(&self) -> String {
        self.view.status()
    }
}
