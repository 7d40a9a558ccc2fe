//! The app's state, its commands, and how its panes share the window.

use werkbank_app::{
    Editor, Frame, Hint, Keys, Offer, PictureCommand, PictureView, Request, Subject, View, Viewed,
    Workspace, chrome, offer, offer_action, wrap_offer,
};
use werkbank_code::{Body, Code, Form};
use werkbank_graph::Target;
use werkbank_gui::widgets::{self, Icon};
use werkbank_gui::{Axis, Cut, Layout, Rect, TextStyle};
use werkbank_source_pane::{Writing, keys};

use crate::analysis::Analysis;
use crate::change::Change;
use crate::{inputs, listing, reference, results, source};

#[derive(Clone)]
pub(crate) enum Action {
    Change(Change),
    ShowReference(bool),
    /// Brings the caret to this byte, or says with `None` that it is there.
    GoTo(Option<usize>),
    /// By its title.
    ChoosePass(&'static str),
    View(Viewed<PictureCommand>),
    Move(Divider, f64),
}

/// A line between panes that the user can move.
#[derive(Clone, Copy)]
pub(crate) enum Divider {
    Source,
    Listings,
    Picture,
    Results,
    /// Between inputs and results, where they stand side by side.
    Inputs,
    Pass,
}

/// The label, direction and first share of each [`Divider`].
const DIVIDERS: [(&str, Axis, f64); 6] = [
    ("Source width", Axis::Horizontal, 0.36),
    ("Listings height", Axis::Vertical, 0.48),
    ("View width", Axis::Horizontal, 0.42),
    ("Inputs height", Axis::Vertical, 0.72),
    ("Inputs width", Axis::Horizontal, 0.48),
    ("Pass width", Axis::Horizontal, 0.48),
];

#[derive(Clone, Copy)]
struct Shares([f64; DIVIDERS.len()]);

impl Default for Shares {
    fn default() -> Self {
        Self(DIVIDERS.map(|(.., share)| share))
    }
}

impl Shares {
    fn split(
        self,
        layout: &mut Layout<Action>,
        divider: Divider,
        bounds: Rect,
        build: impl FnOnce(&mut Layout<Action>, [Rect; 2]),
    ) {
        let ((label, axis, _), share) = (DIVIDERS[divider as usize], self.0[divider as usize]);
        let resize = move |share| Action::Move(divider, share);
        widgets::splitter(layout, label, bounds, (axis, share), resize, build);
    }
}

/// The editor of one Code document.
#[derive(Default)]
pub(crate) struct CodeApp {
    analysis: Analysis,
    view: PictureView,
    shares: Shares,
    pass: Option<&'static str>,
    shows_reference: bool,
    writing: Writing,
    /// A view stays while the user writes, even if the program loses its picture for a moment.
    shows_view: bool,
}

fn body_in(workspace: &Workspace) -> Option<Body> {
    Some(Body::read(&workspace.snapshot.get(workspace.document)?.document))
}

impl CodeApp {
    fn has_picture(&self) -> bool {
        self.analysis.code().is_some_and(Code::has_picture)
    }

    /// The picture if there is one, the inputs and the results.
    fn show_values(
        &mut self,
        layout: &mut Layout<Action>,
        room: Rect,
        body: &Body,
        workspace: &mut Workspace,
    ) {
        let (has_picture, target) = (self.has_picture(), Target::root(workspace.document));
        self.shows_view = has_picture || (self.shows_view && self.writing.is_going_on());
        self.view.stand_in = has_picture.then(|| self.analysis.still(workspace)).flatten();
        // By this the host knows whether there is anything to export, even without a view.
        let whole = layout.add("whole", room).watch().id();
        workspace.pictures.show(whole, target.clone(), Frame::Thumbnail, 64.0);
        let (shares, analysis) = (self.shares, &self.analysis);
        let inputs_and_results = |layout: &mut Layout<Action>, [first, second]: [Rect; 2]| {
            inputs::show(layout, first, body, analysis);
            results::show(layout, second, analysis);
        };
        if !self.shows_view {
            return shares.split(layout, Divider::Inputs, room, inputs_and_results);
        }
        shares.split(layout, Divider::Picture, room, |layout, [mut pane, rest]| {
            let tools = chrome::pane_header(layout, &mut pane, "view", "Picture");
            if has_picture {
                let rooms = (pane, tools);
                layout.nest(Action::View, |it| {
                    self.view.layout(it, rooms, Subject::of(target), workspace)
                });
            } else {
                let style = TextStyle::body(layout.theme().muted).size(12.0);
                let text = "The program has no picture.";
                widgets::paragraph(layout, text, &mut pane.shrink(20.0, 16.0), style);
            }
            shares.split(layout, Divider::Results, rest, inputs_and_results);
        });
    }
}

impl Editor for CodeApp {
    type Command = Action;

    fn layout(&mut self, layout: &mut Layout<Action>, bounds: Rect, workspace: &mut Workspace) {
        let Some(body) = body_in(workspace) else { return };
        self.analysis.follow(&body, workspace);
        let bound = workspace.keys.clone();
        layout.add("keys", bounds).shortcuts(move |press| match bound.action(press)? {
            keys::REFERENCE => Some(Action::ShowReference(true)),
            other => PictureView::command(other).map(|it| Action::View(Viewed::Own(it))),
        });
        let shares = self.shares;
        shares.split(layout, Divider::Source, bounds, |layout, [left, right]| {
            let editor = source::show(layout, left, (&body, &self.analysis), workspace);
            self.writing.follow(layout, (editor, &body.text), Action::GoTo(None));
            shares.split(layout, Divider::Listings, right, |layout, [top, bottom]| {
                self.show_values(layout, top, &body, workspace);
                shares.split(layout, Divider::Pass, bottom, |layout, [pass, machine]| {
                    listing::show_pass(layout, pass, &self.analysis, self.pass);
                    listing::show_machine_code(layout, machine, &self.analysis);
                });
            });
        });
        if self.shows_reference {
            reference::show(layout, &body, self.writing.caret);
        }
    }

    fn update(&mut self, action: Action, workspace: &mut Workspace) -> Option<Request> {
        match action {
            Action::Change(change) => {
                self.shows_reference = false;
                return Some(Request::Edit(change.to_edit(&body_in(workspace)?)));
            }
            Action::ShowReference(shows) => self.shows_reference = shows,
            Action::GoTo(byte) => self.writing.destination = byte,
            Action::ChoosePass(title) => self.pass = Some(title),
            Action::View(Viewed::Own(command)) => self.view.update(command),
            // It has given the view no handles.
            Action::View(Viewed::Dragged(_) | Viewed::Amended(_)) => {}
            Action::Move(divider, share) => self.shares.0[divider as usize] = share,
        }
        None
    }

    fn hints(&self, keys: &Keys) -> Vec<Hint> {
        if self.shows_reference {
            return chrome::search_hints("insert");
        }
        keys::hints(keys, self.writing.is_going_on(), !self.analysis.faults().is_empty())
    }

    fn offers(&mut self, workspace: &mut Workspace) -> Vec<Offer<Action>> {
        let bound = |name, action| offer_action(workspace.keys, name, "In the Code app", action);
        let fault = self.analysis.faults().iter().find_map(|fault| fault.span.clone());
        let fault = fault.map(|span| bound(keys::FAULT, Action::GoTo(Some(span.start))));
        let forms = Form::ALL.map(|form| {
            let (title, change) =
                (format!("Read the source as {}", form.name()), Change::Form(form));
            offer(Icon::ChevronRight, &title, "In the Code app", "", Action::Change(change))
        });
        let reference = bound(keys::REFERENCE, Action::ShowReference(true));
        let of_view =
            self.has_picture().then(|| self.view.offers(workspace.keys)).into_iter().flatten();
        let of_view = of_view.map(|it| wrap_offer(it, |it| Action::View(Viewed::Own(it))));
        [reference].into_iter().chain(fault).chain(forms).chain(of_view).collect()
    }

    fn status(&self) -> String {
        self.writing.status()
    }
}
