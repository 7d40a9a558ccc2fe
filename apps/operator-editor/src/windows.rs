//! The editor's kinds of window, and what those keep that are not the last active of their kind.

use std::collections::HashMap;

use werkbank_app::Workspace;
use werkbank_app::windows::{Kind, Window, Windows};
use werkbank_document::Name;
use werkbank_graph::Wire;
use werkbank_gui::Rect;

use crate::action::{Action, Spot};
use crate::model::Model;
use crate::overrides::KnobFinder;
use crate::stack::StackView;
use crate::state::State;

pub(crate) const STACK: &str = "stack";
pub(crate) const VIEW: &str = "view";
pub(crate) const PARAMETERS: &str = "parameters";
pub(crate) const DOCUMENT: &str = "document";

/// For the [`Plan`](werkbank_app::windows::Plan) of an app that is built from the editor.
pub const WINDOW_KINDS: &[Kind] = &[
    Kind {
        name: STACK,
        help: "The operators, as stacks of boxes",
        floats_at: Rect::new(0.03, 0.05, 0.55, 0.8),
        tools: 220.0,
    },
    Kind {
        name: VIEW,
        help: "The result, or the operator that is shown",
        floats_at: Rect::new(0.58, 0.05, 0.98, 0.55),
        tools: 300.0,
    },
    Kind {
        name: PARAMETERS,
        help: "The values and inputs of the selected operator",
        floats_at: Rect::new(0.56, 0.56, 0.98, 0.98),
        tools: 0.0,
    },
    Kind {
        name: DOCUMENT,
        help: "The document's own parameters, inputs and variants",
        floats_at: Rect::new(0.5, 0.2, 0.96, 0.9),
        tools: 0.0,
    },
];

/// A value for each window of one kind, except for the last active one, whose value is elsewhere.
struct Lot<T> {
    active: Option<Window>,
    values: HashMap<Window, T>,
}

impl<T> Default for Lot<T> {
    fn default() -> Self {
        Self { active: None, values: HashMap::new() }
    }
}

impl<T> Lot<T> {
    /// Returns the value of a window that has become the active one. A new window starts with
    /// the `current` value.
    fn follow(&mut self, windows: &Windows, kind: &str, current: impl Fn() -> T) -> Option<T> {
        self.active = windows.last_active(kind);
        let taken = self.active.and_then(|window| self.values.remove(&window));
        let others = || windows.open().filter(|&it| it.kind == kind && Some(it) != self.active);
        self.values.retain(|window, _| others().any(|it| it == *window));
        others().for_each(|window| _ = self.values.entry(window).or_insert_with(&current));
        taken
    }
}

/// What a parameter window keeps.
#[derive(Default)]
struct Edited {
    operator: Option<Name>,
    knob_finder: KnobFinder,
    /// The model as it would be with that operator selected.
    model: Option<Model>,
}

impl Edited {
    fn refresh(&mut self, model: &Model, workspace: &Workspace) {
        let selected = self.operator.as_ref().and_then(|id| model.graph.find(id));
        let knobs = selected.and_then(|it| self.knob_finder.knobs(&model.graph[it], workspace));
        let chosen = Vec::from_iter(selected);
        self.model = Some(Model { selected, knobs, chosen, inlet: None, ..model.clone() });
    }
}

/// What the windows keep whose values are not in the [`State`].
#[derive(Default)]
pub(crate) struct Parked {
    /// Each with the operator that was selected in it.
    stacks: Lot<(StackView, Option<Name>)>,
    views: Lot<Option<String>>,
    parameters: Lot<Edited>,
}

fn selected(state: &State) -> Option<Name> {
    let model = state.model.as_ref()?;
    Some(model.graph[model.selected?].id.clone())
}

impl Parked {
    /// Refreshes `state`, and gives it the values of the windows that are now the active ones.
    pub fn exchange(&mut self, state: &mut State, workspace: &mut Workspace) {
        state.refresh(workspace);
        let windows = &*workspace.windows;
        let stack = self.stacks.follow(windows, STACK, || (state.stack.clone(), selected(state)));
        let shown = self.views.follow(windows, VIEW, || state.shown.clone());
        let edited = self.parameters.follow(windows, PARAMETERS, || Edited {
            operator: selected(state),
            ..Edited::default()
        });
        let Some(model) = &state.model else { return };
        self.stacks.values.values_mut().for_each(|(stack, _)| stack.arrange(model));
        self.parameters.values.values_mut().for_each(|it| it.refresh(model, workspace));
        if stack.is_none() && shown.is_none() && edited.is_none() {
            return;
        }
        let mut to_select =
            edited.and_then(|it| it.operator).filter(|it| Some(it) != selected(state).as_ref());
        if let Some((mut stack, cursor)) = stack {
            stack.arrange(model);
            // An active stack would leave what it shows to follow a selection that is elsewhere.
            let has_selection = stack.operators().any(|node| Some(node) == model.selected);
            to_select = to_select.or(cursor.filter(|_| !has_selection));
            state.stack = stack;
        }
        if let Some(shown) = shown {
            state.shown = shown;
        }
        if let Some(operator) = to_select {
            state.act(Action::Select(Spot::Operator(operator)), workspace);
        }
        state.refresh(workspace);
    }

    pub fn stack<'a>(&'a self, window: Window, state: &'a State) -> &'a StackView {
        self.stacks.values.get(&window).map_or(&state.stack, |(stack, _)| stack)
    }

    /// `None` for the active one.
    pub fn idle_stack(&mut self, window: Window) -> Option<&mut StackView> {
        self.stacks.values.get_mut(&window).map(|(stack, _)| stack)
    }

    /// The output in a view, unless that is the root.
    pub fn shown(&self, window: Window, model: &Model) -> Option<Wire> {
        let Some(text) = self.views.values.get(&window) else { return model.shown };
        model.graph.wire(text.as_ref()?).ok().filter(|&wire| Some(wire) != model.graph.root())
    }

    /// The model in which the operator of a parameter window is the selected one.
    pub fn edited<'a>(&'a self, window: Window, model: &'a Model) -> &'a Model {
        self.parameters.values.get(&window).and_then(|it| it.model.as_ref()).unwrap_or(model)
    }
}
