//! The app as its host sees it: which pane fills which window, and where commands go.

use std::rc::Rc;

use werkbank_app::windows::{self, Window};
use werkbank_app::{Editor, Hint, Keys, Offer, Request, Turn, Workspace, offer};
use werkbank_document::{Guid, Name};
use werkbank_gui::widgets::Icon;
use werkbank_gui::{Gesture, Layout, Rect};
use werkbank_painting::Change;

use crate::display::Display;
use crate::keys::{self, Deed};
use crate::panes::{self, CANVAS, LAYERS, PAINTING, TOOL};
use crate::pointer::Touch;
use crate::state::{Grip, Outcome, State};
use crate::tools::{Adjustment, Kit};

#[derive(Clone)]
pub(crate) enum Action {
    Touch(Touch),
    Do(Deed),
    Set(Adjustment),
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

impl Action {
    pub fn set(change: impl Fn(&mut Kit) + 'static) -> Self {
        Self::Set(Rc::new(change))
    }

    /// What it does to the kit, if that is all that it does.
    fn adjustment(&self) -> Option<Adjustment> {
        match *self {
            Self::Set(ref adjust) => Some(adjust.clone()),
            Self::Do(deed) if Kit::default().after(deed).is_some() => {
                Some(Rc::new(move |kit| *kit = kit.after(deed).unwrap_or(*kit)))
            }
            _ => None,
        }
    }
}

/// The editor of one painting.
#[derive(Default)]
pub(crate) struct PainterApp {
    state: State,
    display: Display,
}

impl PainterApp {
    fn listen(&self, layout: &mut Layout<Action>, bounds: Rect) {
        let keys = self.state.keys.clone();
        layout.add("keys", bounds).shortcuts(move |press| {
            Deed::of(press, &keys).filter(|deed| deed.repeats() || !press.is_repeat).map(Action::Do)
        });
    }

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
                return text.map_or(Ok(None), |text| state.paste(text.to_string(), workspace));
            }
            Action::Set(adjust) => adjust(&mut state.kit),
            Action::Choose(id) => state.chosen = Some((id, 0)),
            Action::WantSize(size) => state.wanted_size = Some(size),
        }
        Ok(None)
    }
}

fn request_for(outcome: Outcome) -> Option<Request> {
    outcome.unwrap_or_else(|why| Some(Request::Complain(why.to_string())))
}

impl Editor for PainterApp {
    type Command = Action;

    fn layout(&mut self, layout: &mut Layout<Action>, bounds: Rect, workspace: &mut Workspace) {
        self.state.refresh(workspace);
        self.state.keys.clone_from(workspace.keys);
        if !layout.is_dragging() {
            self.state.forget_drag();
        }
        self.listen(layout, bounds);
        let Self { state, display, .. } = self;
        let users = panes::users_of(workspace);
        let mosaic = state.canvas.clone().map(|canvas| {
            let preview = state.task.as_ref().and_then(|task| task.preview.as_ref());
            let mut drawn = preview.map(|preview| preview.layer.clone());
            workspace.pictures.draft = preview.and_then(|preview| preview.draft.clone());
            if let Some(Grip::Drawing(drawing, draft)) = &mut state.grip {
                drawing.follow(workspace.background);
                if !users.is_empty() {
                    draft.show(drawing, &canvas, workspace);
                }
                drawn = Some((drawing.layer.clone(), drawing.shown.clone()));
            }
            let coats = canvas.coats(drawn.as_ref());
            display.show(coats, canvas.size, workspace.background)
        });
        let (state, snapshot, document) = (&*state, workspace.snapshot, workspace.document);
        let name_of = |guid| snapshot.get(guid).map(|it| it.document.header().name.clone());
        let subject = |window: Window| match (window.kind, &users[..]) {
            (CANVAS, _) => name_of(document),
            (TOOL, _) => Some(state.shown_kit().tool.face().title.into()),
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
                TOOL => panes::show_tool(layout, rooms.content, state),
                LAYERS => panes::show_layers(layout, rooms.content, state),
                PAINTING => panes::show_painting(layout, rooms.content, state, workspace),
                _ => panes::show_users(layout, rooms.content, &users, workspace),
            },
        );
    }

    fn update(&mut self, action: Action, workspace: &mut Workspace) -> Option<Request> {
        self.state.refresh(workspace);
        if action.adjustment().is_some() {
            self.state.coming.pop_front();
        }
        request_for(self.carry_out(action, workspace))
    }

    fn hints(&self, keys: &Keys) -> Vec<Hint> {
        keys::hints(keys, self.state.shown_kit().tool, self.state.selection.is_some())
    }

    fn catch_up(&mut self, workspace: &mut Workspace) -> Option<Request> {
        self.state.refresh(workspace);
        request_for(self.state.finish_task(workspace.background))
    }

    fn is_behind(&self) -> bool {
        self.state.occupation().is_some()
    }

    fn holds_work(&self) -> bool {
        let State { task, errand, grip, .. } = &self.state;
        task.is_some()
            || errand.is_some()
            || matches!(grip, Some(Grip::Drawing(..) | Grip::Filling(_)))
    }

    fn turn(&self, action: &Action) -> Turn {
        match action {
            Action::Open(_) | Action::Windows(_) => Turn::AtOnce,
            Action::Do(Deed::Cut | Deed::Copy | Deed::Paste) => Turn::AfterAll,
            _ => Turn::InDocument,
        }
    }

    fn foresee(&mut self, action: &Action) -> bool {
        self.state.coming.extend(action.adjustment());
        matches!(action, Action::Touch(_)) || action.adjustment().is_some()
    }

    fn run_errands(&self, layout: &mut Layout<Action>) {
        self.state.errand.iter().for_each(|errand| errand.run(layout, Action::Fetched));
    }

    fn status(&self) -> String {
        match &self.state.canvas {
            _ if self.state.is_loading => "reading".into(),
            _ if self.state.selected().is_err() => "the selection is empty".into(),
            Some(canvas) => format!("{} × {}", canvas.size[0], canvas.size[1]),
            None => String::new(),
        }
    }

    fn offers(&mut self, workspace: &mut Workspace) -> Vec<Offer<Action>> {
        let deeds = Deed::all().map(|deed| {
            let help =
                if let Deed::Take(tool) = deed { tool.face().help } else { "In the painter" };
            offer(
                Icon::ChevronRight,
                deed.title(),
                help,
                &deed.key(workspace.keys),
                Action::Do(deed),
            )
        });
        let underlays = panes::underlays(workspace).into_iter().map(|(document, name)| {
            let help = "Shows it with the painting, and not in its result";
            offer(Icon::Eye, &format!("Underlay {name}"), help, "", Action::Underlay(document))
        });
        deeds.chain(underlays).collect()
    }
}
