//! The app as its host sees it: which pane fills which window, and where commands go.

use std::rc::Rc;

use werkbank_app::windows::{self, Window};
use werkbank_app::{Editor, Hint, Keys, Offer, Request, Workspace, offer};
use werkbank_document::{Guid, Name};
use werkbank_gui::widgets::Icon;
use werkbank_gui::{Gesture, Layout, Rect};
use werkbank_painting::Change;

use crate::display::Display;
use crate::keys::{self, Deed, KEYS};
use crate::panes::{self, CANVAS, LAYERS, PAINTING, TOOL};
use crate::pointer::Touch;
use crate::state::{Grip, Outcome, State};
use crate::tools::Kit;

#[derive(Clone)]
pub(crate) enum Action {
    Touch(Touch),
    Do(Deed),
    Set(Kit),
    Change(Change, Option<Gesture>),
    Choose(Name),
    Underlay(Guid),
    WantSize([usize; 2]),
    Reframe([usize; 2]),
    /// The errand to the clipboard is done, with the text that it was to get.
    Fetched(Option<Rc<str>>),
    Open(Guid),
    Windows(windows::Command),
}

/// The editor of one painting.
#[derive(Default)]
pub(crate) struct PainterApp {
    state: State,
    display: Display,
}

impl PainterApp {
    fn carry_out(&mut self, action: Action, workspace: &mut Workspace) -> Outcome {
        let state = &mut self.state;
        match action {
            Action::Touch(touch) => return state.touch(touch, workspace),
            Action::Do(deed) => return state.act(deed, workspace),
            Action::Change(change, gesture) => return state.edit(change, gesture, workspace),
            Action::Underlay(document) => return state.choose_underlay(document, workspace),
            Action::Reframe(size) => return state.reframe(size, workspace),
            Action::Open(document) => return Ok(Some(Request::Open(document))),
            Action::Windows(command) => return Ok(command.carry_out(workspace)),
            Action::Fetched(text) => {
                state.errand = None;
                return text.map_or(Ok(None), |text| state.paste(&text, workspace));
            }
            Action::Set(kit) => state.kit = kit,
            Action::Choose(id) => state.chosen = Some((id, 0)),
            Action::WantSize(size) => state.wanted_size = Some(size),
        }
        Ok(None)
    }
}

impl Editor for PainterApp {
    type Command = Action;

    fn layout(&mut self, layout: &mut Layout<Action>, bounds: Rect, workspace: &mut Workspace) {
        let Self { state, display } = self;
        state.refresh(workspace);
        if !layout.is_dragging() {
            state.forget_drag();
        }
        layout.add("keys", bounds).shortcuts(|press| {
            KEYS.action(press).filter(|deed| deed.repeats() || !press.is_repeat).map(Action::Do)
        });
        state.errand.clone().into_iter().for_each(|errand| errand.run(layout, Action::Fetched));
        let users = panes::users_of(workspace);
        let mosaic = state.canvas.clone().map(|canvas| {
            let mut drawn = None;
            if let Some(Grip::Drawing(drawing, draft)) = &mut state.grip {
                if !users.is_empty() {
                    draft.show(drawing, &canvas, workspace);
                }
                drawn = Some((drawing.layer.clone(), drawing.sheet()));
            }
            let coats = canvas.coats(drawn.as_ref().map(|(id, sheet)| (id, *sheet)));
            display.show(coats, canvas.size, workspace.background)
        });
        let (state, snapshot, document) = (&*state, workspace.snapshot, workspace.document);
        let name_of = |guid| snapshot.get(guid).map(|it| it.document.header().name.clone());
        let subject = |window: Window| match (window.kind, &users[..]) {
            (CANVAS, _) => name_of(document),
            (TOOL, _) => Some(state.kit.tool.face().title.into()),
            (LAYERS, _) => state.body.as_ref().map(|body| body.layers.len().to_string()),
            (PAINTING, _) => None,
            (_, [only]) => name_of(*only),
            _ => Some(users.len().to_string()),
        };
        windows::show(
            layout,
            (bounds, workspace),
            Action::Windows,
            |window| subject(window).unwrap_or_default(),
            |layout, window, rooms, workspace| match window.kind {
                CANVAS => panes::show_canvas(layout, rooms, (state, mosaic.clone()), workspace),
                TOOL => panes::show_tool(layout, rooms.content, state.kit),
                LAYERS => panes::show_layers(layout, rooms.content, state),
                PAINTING => panes::show_painting(layout, rooms.content, state, workspace),
                _ => panes::show_users(layout, rooms.content, &users, workspace),
            },
        );
    }

    fn update(&mut self, action: Action, workspace: &mut Workspace) -> Option<Request> {
        self.state.refresh(workspace);
        self.carry_out(action, workspace).unwrap_or_else(|why| Some(Request::Complain(why)))
    }

    fn hints(&self, _: &Keys) -> Vec<Hint> {
        keys::hints(self.state.kit.tool, self.state.selection.is_some())
    }

    fn status(&self) -> String {
        match &self.state.canvas {
            _ if self.state.is_loading => "reading".into(),
            Some(canvas) => format!("{} × {}", canvas.size[0], canvas.size[1]),
            None => String::new(),
        }
    }

    fn offers(&mut self, workspace: &mut Workspace) -> Vec<Offer<Action>> {
        let deeds = KEYS.bindings().iter().map(|binding| {
            let deed = binding.action;
            let help =
                if let Deed::Take(tool) = deed { tool.face().help } else { "In the painter" };
            offer(Icon::ChevronRight, binding.title, help, &deed.key(), Action::Do(deed))
        });
        let underlays = panes::underlays(workspace).into_iter().map(|(document, name)| {
            let help = "Shows it with the painting, and not in its result";
            offer(Icon::Eye, &format!("Underlay {name}"), help, "", Action::Underlay(document))
        });
        deeds.chain(underlays).collect()
    }
}
