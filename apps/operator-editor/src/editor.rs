//! The editor as its host sees it: which pane fills which window, and where commands go.

use std::collections::HashMap;
use std::mem::{replace, take};

use werkbank_app::windows::{self, Change, Window};
use werkbank_app::{Editor, Hint, Keys, Offer, Request, View, Workspace, chrome, wrap_offer};
use werkbank_document::Name;
use werkbank_gui::dock::DockCommand;
use werkbank_gui::widgets::PaneRooms;
use werkbank_gui::{Layout, Rect};

use crate::action::{Action, Spot};
use crate::stack::Look;
use crate::state::State;
use crate::view_pane::{self, Sent};
use crate::windows::{DOCUMENT, PARAMETERS, Parked, STACK, VIEW};
use crate::{change, commands, offers, parameters, reuse, stack};

/// What the handlers of an [`OperatorEditor`] send.
#[derive(Clone)]
pub struct Command<V>(Inner<V>);

#[derive(Clone)]
enum Inner<V> {
    Act(Action),
    FromStack(Window, Action),
    FromView(Window, Sent<V>),
    /// For the last active view, which comes forward.
    ForView(V),
    /// Selects an operator where it can be seen.
    GoTo(Name),
    Windows(windows::Command),
}

fn act<V>(action: Action) -> Command<V> {
    Command(Inner::Act(action))
}

/// Edits one graph document, with `V` in each of its view windows.
#[derive(Default)]
pub struct OperatorEditor<V> {
    state: State,
    parked: Parked,
    views: HashMap<Window, V>,
    active_view: Option<Window>,
}

fn paint_canvas<C: 'static>(layout: &mut Layout<C>, rooms: PaneRooms) {
    layout.add("ground", rooms.content).paint(|it| it.rect(it.bounds, it.theme.canvas));
}

impl<V: View> OperatorEditor<V> {
    /// What an action wants seen, the last active window of that kind comes forward for.
    fn act(&mut self, action: Action, workspace: &mut Workspace) -> Option<Request> {
        let state = &mut self.state;
        let (shown, root) = (state.shown.clone(), state.stack.root().clone());
        let (variant, declares) = (state.variant.clone(), reuse::adds_a_row(&action));
        let request = state.act(action, workspace);
        let wanted = [
            (VIEW, state.shown != shown || state.variant.is_some() && state.variant != variant),
            (DOCUMENT, declares),
            (STACK, *state.stack.root() != root),
            (PARAMETERS, state.focuses_parameters),
        ];
        let kinds = wanted.into_iter().filter(|&(_, is_wanted)| is_wanted);
        request.or(kinds.filter_map(|(kind, _)| reveal(kind, workspace)).last())
    }
}

fn reveal(kind: &'static str, workspace: &mut Workspace) -> Option<Request> {
    workspace.windows.change(Change::Reveal(kind)).err().map(Request::Complain)
}

impl<V: View> Editor for OperatorEditor<V> {
    type Command = Command<V::Command>;

    fn layout(
        &mut self,
        layout: &mut Layout<Self::Command>,
        bounds: Rect,
        workspace: &mut Workspace,
    ) {
        let Self { state, parked, views, active_view } = self;
        parked.exchange(state, workspace);
        views.retain(|window, _| workspace.windows.open().any(|open| open == *window));
        *active_view = workspace.windows.last_active(VIEW);
        let focused = workspace.windows.last_active(PARAMETERS);
        let focused = take(&mut state.focuses_parameters).then_some(focused).flatten();
        let Some(model) = &state.model else { return };
        let listener = commands::listener(model, workspace.keys);
        let keys = workspace.keys.clone();
        layout.add("keys", bounds).shortcuts(move |press| {
            let for_view = || Some(Command(Inner::ForView(V::command(keys.action(press)?)?)));
            listener(press).map(act).or_else(for_view)
        });
        let subject = |window: Window| match window.kind {
            STACK => parked.stack(window, state).subject(model),
            DOCUMENT => model.graph.document().header().name.clone(),
            PARAMETERS => parameters::subject(model, parked.edited(window, model).selected).into(),
            _ => view_pane::subject(model, parked.shown(window, model)),
        };
        let (send, mut is_time_set) = (|command| Command(Inner::Windows(command)), false);
        windows::show(
            layout,
            (bounds, workspace),
            send,
            subject,
            |layout, window, rooms, workspace| match window.kind {
                STACK => {
                    paint_canvas(layout, rooms);
                    layout.nest(
                        move |action| Command(Inner::FromStack(window, action)),
                        |it| stack::show(it, rooms, parked.stack(window, state), state, workspace),
                    );
                }
                DOCUMENT => layout.nest(act, |it| reuse::show(it, rooms, model, workspace)),
                PARAMETERS => layout.nest(act, |layout| {
                    let model = parked.edited(window, model);
                    let edited = (model, model.selected);
                    parameters::show(layout, rooms, edited, focused == Some(window), workspace)
                }),
                _ => {
                    paint_canvas(layout, rooms);
                    if !replace(&mut is_time_set, true) {
                        // A window of the app's own kind may come before the view that tells it.
                        workspace.pictures.set_time(workspace.document, model.time);
                    }
                    let number = if window.kind == VIEW { window.number } else { !window.number };
                    workspace.pictures.choose_view(number);
                    let view = views.entry(window).or_insert_with(|| V::for_window(window.kind));
                    let view = (view, parked.shown(window, model));
                    layout.nest(
                        move |sent| Command(Inner::FromView(window, sent)),
                        |layout| view_pane::show(layout, rooms, view, model, workspace),
                    );
                }
            },
        );
        // A view tells its time as it is laid out, which is too late for the other windows.
        let time = workspace.pictures.time(workspace.document);
        if time != replace(&mut state.time, time) {
            layout.add(("time", time.to_bits()), Rect::ZERO).on_appear(|reply| reply.lay_out());
        }
        layout.nest(act, |layout| state.show_overlays(layout, workspace));
    }

    fn update(&mut self, command: Self::Command, workspace: &mut Workspace) -> Option<Request> {
        self.parked.exchange(&mut self.state, workspace);
        match command.0 {
            Inner::Act(action) | Inner::FromView(_, Sent::Graph(action)) => {
                self.act(action, workspace)
            }
            Inner::FromView(_, Sent::Amend(amendment)) => {
                self.act(change::amend(self.state.model.as_ref()?, amendment)?, workspace)
            }
            Inner::FromView(window, Sent::View(command)) => {
                self.views.get_mut(&window)?.update(command);
                None
            }
            Inner::FromStack(window, action) => {
                match (self.parked.idle_stack(window), &action) {
                    (Some(stack), Action::Look(Look::Moved)) => {
                        stack.look(Look::Moved, self.state.model.as_ref()?);
                        return None;
                    }
                    // A drop, or a button that Tab has reached, comes without a press in it.
                    (Some(_), _) => {
                        _ = workspace.windows.change(Change::Dock(DockCommand::Show(window)))
                    }
                    (None, _) => {}
                }
                self.parked.exchange(&mut self.state, workspace);
                self.act(action, workspace)
            }
            Inner::ForView(command) => {
                let complaint = reveal(VIEW, workspace);
                if let Some(window) = workspace.windows.last_active(VIEW) {
                    self.views.entry(window).or_default().update(command);
                }
                complaint
            }
            Inner::GoTo(operator) => {
                self.state.act(Action::Visit(Spot::Operator(operator)), workspace);
                reveal(STACK, workspace)
            }
            Inner::Windows(command) => command.carry_out(workspace),
        }
    }

    fn hints(&self, keys: &Keys) -> Vec<Hint> {
        match &self.state.model {
            Some(model) if !self.state.is_asking() => {
                let view = self.active_view.and_then(|window| self.views.get(&window));
                [view.map(V::hints).unwrap_or_default(), commands::hints(model, keys)].concat()
            }
            _ => chrome::search_hints("take"),
        }
    }

    fn status(&self) -> String {
        let view = self.active_view.and_then(|window| self.views.get(&window));
        view.map(V::status).unwrap_or_default()
    }

    fn offers(&mut self, workspace: &mut Workspace) -> Vec<Offer<Self::Command>> {
        self.parked.exchange(&mut self.state, workspace);
        let view = workspace.windows.last_active(VIEW).and_then(|window| self.views.get(&window));
        let keys = workspace.keys;
        let of_view =
            view.map_or_else(|| V::default().offers(keys), |it| it.offers(keys)).into_iter();
        let of_view = of_view.map(|it| wrap_offer(it, |command| Command(Inner::ForView(command))));
        let own = offers::all(&self.state, workspace).into_iter().map(|it| wrap_offer(it, act));
        own.chain(of_view).collect()
    }

    fn go_to(&self, part: Name) -> Option<Self::Command> {
        Some(Command(Inner::GoTo(part)))
    }
}
