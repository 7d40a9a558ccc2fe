//! The app's state, its commands, and how its panes share the window.

use std::ops::Range;
use std::sync::Arc;

use werkbank_app::{
    Edit, Editor, Hint, Keys, Offer, Request, Workspace, chrome, offer, offer_action,
};
use werkbank_graph::Knob;
use werkbank_gui::widgets::{self, Icon, MenuEntry};
use werkbank_gui::{Axis, Gesture, Layout, Rect};
use werkbank_shader::{Role, set_text, set_value, text_of};
use werkbank_source_pane::{REFERENCE_HELP, SourcePane, Writing, insertion, keys, typing};

use crate::analysis::Analysis;
use crate::view::{self, ShaderView};
use crate::{colors, parameters, reference};

/// The label, direction and first share of each line between panes that the user can move.
const DIVIDERS: [(&str, Axis, f64); 3] = [
    ("Source width", Axis::Horizontal, 0.5),
    ("View height", Axis::Vertical, 0.62),
    ("Parameters width", Axis::Horizontal, 0.48),
];

#[derive(Clone)]
pub(crate) enum Action {
    Type(String, Gesture),
    /// In place of these bytes.
    Insert(String, Range<usize>),
    Set(Knob, Gesture),
    /// Replaces the text by the template of a role.
    StartAnew(Role),
    ShowReference(bool),
    /// Brings the caret to this byte, or says with `None` that it is there.
    GoTo(Option<usize>),
    View(view::Command),
    /// Gives one of the [`DIVIDERS`] a share.
    Move(usize, f64),
}

/// The editor of one Shader document.
#[derive(Default)]
pub(crate) struct ShaderApp {
    analysis: Analysis,
    view: ShaderView,
    writing: Writing,
    shares: [Option<f64>; DIVIDERS.len()],
    shows_reference: bool,
}

fn text_in(workspace: &Workspace) -> Option<Arc<str>> {
    Some(text_of(&workspace.snapshot.get(workspace.document)?.document))
}

impl ShaderApp {
    fn split(
        &mut self,
        layout: &mut Layout<Action>,
        (divider, bounds): (usize, Rect),
        build: impl FnOnce(&mut Self, &mut Layout<Action>, [Rect; 2]),
    ) {
        let (label, axis, usual) = DIVIDERS[divider];
        let (share, resize) =
            (self.shares[divider].unwrap_or(usual), move |it| Action::Move(divider, it));
        widgets::splitter(layout, label, bounds, (axis, share), resize, |layout, panes| {
            build(self, layout, panes)
        });
    }

    fn role(&self) -> Role {
        self.analysis.role().unwrap_or(Role::Material)
    }

    fn show_source(
        &mut self,
        layout: &mut Layout<Action>,
        mut pane: Rect,
        text: &str,
        workspace: &Workspace,
    ) {
        let name = workspace.snapshot.get(workspace.document).map(|it| &*it.document.header().name);
        let mut tools = chrome::pane_header(layout, &mut pane, "source", name.unwrap_or_default());
        chrome::tool_menu(layout, &mut tools, "Template", || {
            Role::ALL
                .map(|it| MenuEntry::new(chrome::title_of(it.title()), Action::StartAnew(it)))
                .into()
        });
        chrome::tool(layout, &mut tools, "Reference", Action::ShowReference(true))
            .tooltip(REFERENCE_HELP);
        let faults = self.analysis.faults();
        let source = SourcePane { text, line_comment: "//", highlighter: colors::spans, faults };
        let editor = source.show(layout, pane, workspace, |it| Action::Type(it.value, it.gesture));
        self.writing.follow(layout, (editor, text), Action::GoTo(None));
    }
}

impl Editor for ShaderApp {
    type Command = Action;

    fn layout(&mut self, layout: &mut Layout<Action>, bounds: Rect, workspace: &mut Workspace) {
        let Some(text) = text_in(workspace) else { return };
        self.analysis.follow(&text, workspace);
        let bound = workspace.keys.clone();
        layout.add("keys", bounds).shortcuts(move |press| match bound.action(press)? {
            keys::REFERENCE => Some(Action::ShowReference(true)),
            other => ShaderView::command(other).map(Action::View),
        });
        let subject = match (self.analysis.role(), self.analysis.fault()) {
            (Some(role), None) => chrome::title_of(role.title()),
            (Some(_), Some(_)) => "Last sound text".into(),
            (None, _) => String::new(),
        };
        self.split(layout, (0, bounds), |app, layout, [left, right]| {
            app.show_source(layout, left, &text, workspace);
            app.split(layout, (1, right), |app, layout, [top, bottom]| {
                layout.nest(Action::View, |layout| app.view.show(layout, top, &subject, workspace));
                app.split(layout, (2, bottom), |app, layout, [first, second]| {
                    parameters::show(layout, first, app.analysis.parameters());
                    reference::show_list(layout, second, app.role());
                });
            });
        });
        if self.shows_reference {
            reference::show_search(layout, self.role(), &text, self.writing.caret);
        }
    }

    fn update(&mut self, action: Action, workspace: &mut Workspace) -> Option<Request> {
        let old = text_in(workspace)?;
        match action {
            Action::Type(text, gesture) => {
                return Some(Request::Edit(typing(set_text(&old, &text), &text, gesture)));
            }
            Action::Insert(word, bytes) => {
                self.shows_reference = false;
                return Some(Request::Edit(insertion(&old, (&word, &bytes), |it| {
                    set_text(&old, it)
                })));
            }
            Action::Set(knob, gesture) => {
                let value = knob.clone().with_hex_channels().written().to_string();
                let label = format!("Set {} to {}", knob.name, value.trim_matches('"'));
                let edit = |patch| Request::Edit(Edit { label, patch, gesture: Some(gesture) });
                return Some(
                    set_value(&old, &knob.name, &knob.value).map_or_else(Request::Complain, edit),
                );
            }
            Action::StartAnew(role) => {
                let (label, patch) = (template_title(role), set_text(&old, role.template()));
                return Some(Request::Edit(Edit { label, patch, gesture: None }));
            }
            Action::ShowReference(shows) => self.shows_reference = shows,
            Action::GoTo(byte) => self.writing.destination = byte,
            Action::View(command) => self.view.update(command),
            Action::Move(divider, share) => self.shares[divider] = Some(share),
        }
        None
    }

    fn hints(&self, keys: &Keys) -> Vec<Hint> {
        if self.shows_reference {
            return chrome::search_hints("insert");
        }
        let mut hints =
            keys::hints(keys, self.writing.is_going_on(), self.analysis.fault().is_some());
        hints.push(("Drag".into(), "turn the view"));
        hints
    }

    fn offers(&mut self, workspace: &mut Workspace) -> Vec<Offer<Action>> {
        const PLACE: &str = "In the Shader app";
        let bound = |name, action| offer_action(workspace.keys, name, PLACE, action);
        let fault = self.analysis.fault().and_then(|it| it.span.clone());
        let fault = fault.map(|span| bound(keys::FAULT, Action::GoTo(Some(span.start))));
        let template =
            |role| offer(Icon::File, &template_title(role), PLACE, "", Action::StartAnew(role));
        let reference = bound(keys::REFERENCE, Action::ShowReference(true));
        [reference].into_iter().chain(fault).chain(Role::ALL.map(template)).collect()
    }

    fn status(&self) -> String {
        self.writing.status()
    }
}

fn template_title(role: Role) -> String {
    format!("Start from the {} template", role.title())
}
