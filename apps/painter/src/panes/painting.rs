//! The settings of the painting as a whole.

use werkbank_app::fields::{self, Rows};
use werkbank_app::{DraggedDocument, Workspace, chrome};
use werkbank_document::{Guid, Header};
use werkbank_graph::Object;
use werkbank_gui::widgets::{self, Button, NumberField};
use werkbank_gui::{Cut, GAP, Layout, ROW, Rect};
use werkbank_painting::{Body, Change, Underlay};
use werkbank_texture::{Bitmap, Content, Edges, MAX_SIDE, Material};

use super::{flat_picture, named_choice, percent};
use crate::editor::Action;
use crate::state::State;

pub(crate) fn can_underlie(header: &Header, workspace: &Workspace) -> bool {
    [Bitmap::TYPE, Material::TYPE].contains(&&*header.object) && header.guid != workspace.document
}

/// The documents that can be the underlay, by name.
pub(crate) fn underlays(workspace: &Workspace) -> Vec<(Guid, String)> {
    let headers = workspace.snapshot.sources().map(|source| source.document.header());
    let fitting = headers.filter(|it| can_underlie(it, workspace));
    let mut named: Vec<_> = fitting.map(|header| (header.guid, header.name.clone())).collect();
    named.sort_by_cached_key(|(_, name)| name.to_lowercase());
    named
}

fn change(change: Change) -> Action {
    Action::Change(change, None)
}

pub(crate) fn show_painting(
    layout: &mut Layout<Action>,
    pane: Rect,
    state: &State,
    workspace: &mut Workspace,
) {
    fields::sheet(layout, "settings", pane, |layout, room| {
        let (Some(body), mut rows) = (&state.body, Rows { room }) else { return };
        show_underlay(layout, &mut rows, body.underlay, workspace);
        rows.divide(layout);
        if let Some(size) = body.size.or(state.canvas.as_ref().map(|canvas| canvas.size)) {
            show_size(layout, &mut rows, size, state.wanted_size.unwrap_or(size));
            rows.divide(layout);
        }
        let place = rows.next(
            layout,
            "Content",
            "What the numbers stand for. Choose Data for heights.",
            ROW,
        );
        let options = (&Body::CONTENTS[..], Content::name as _);
        named_choice(layout, ("Content", place), options, body.content, |it| {
            change(Change::Content(it))
        });
        let place = rows.next(
            layout,
            "Edges",
            "With Wrap, what leaves at one edge comes in at the other",
            ROW,
        );
        let options = (&Body::EDGES[..], Edges::name as _);
        named_choice(layout, ("Edges", place), options, body.edges, |it| change(Change::Edges(it)));
    });
    layout
        .add("drop", pane)
        .on_drop(|DraggedDocument(document), _| Some(Action::Underlay(*document)));
}

fn show_underlay(
    layout: &mut Layout<Action>,
    rows: &mut Rows,
    underlay: Underlay,
    workspace: &mut Workspace,
) {
    let documents = underlays(workspace);
    let chosen = documents.iter().position(|(document, _)| Some(*document) == underlay.document);
    let names = ["None".into()].into_iter().chain(documents.iter().map(|(_, name)| name.clone()));
    let place =
        rows.next(layout, "Underlay", "A picture to paint by. It is no part of the result.", ROW);
    let options = (&Vec::from_iter(names)[..], chosen.map_or(0, |position| position + 1));
    widgets::choice(layout, "Underlay", place, options, |position| match position.checked_sub(1) {
        Some(position) => Action::Underlay(documents[position].0),
        None => change(Change::Underlay(None)),
    });
    let Some(document) = underlay.document else { return };
    let place = rows.next(layout, "Opacity", "How much of the underlay shows", ROW);
    percent("Underlay opacity", underlay.opacity.into(), 0.5).show(layout, place, |edit| {
        Action::Change(Change::UnderlayOpacity((edit.value / 100.0) as f32), Some(edit.gesture))
    });
    let place = rows.next(layout, "Place", "Over the paint, it also shows on a mask", ROW);
    let options = (&[true, false][..], Underlay::place_name as _);
    named_choice(layout, ("Underlay place", place), options, underlay.is_over, |it| {
        change(Change::UnderlayOver(it))
    });
    if let Some(problem) =
        flat_picture(layout.add("underlay", place), document, 1.0, workspace).problem
    {
        chrome::alert(
            layout,
            &mut rows.room,
            &format!("The underlay cannot be shown: {}", problem.cause),
        );
        rows.room.cut_top(2.0 * GAP);
    }
}

fn show_size(layout: &mut Layout<Action>, rows: &mut Rows, size: [usize; 2], wanted: [usize; 2]) {
    for (axis, label) in ["Width", "Height"].into_iter().enumerate() {
        let place =
            rows.next(layout, label, "In pixels. Scale or Crop gives it to the canvas.", ROW);
        let field = NumberField::new(
            format!("Canvas {}", label.to_lowercase()),
            wanted[axis] as f64,
            1.0..=MAX_SIDE.into(),
        );
        let field = NumberField {
            whole: true,
            slider: 1.0..=4096.0,
            default: size[axis] as f64,
            unit: " px",
            ..field
        };
        field.show(layout, place, move |edit| {
            Action::WantSize(
                [0, 1].map(|it| if it == axis { edit.value as usize } else { wanted[it] }),
            )
        });
    }
    let ways = [
        (
            "Scale",
            "Stretches all layers. Their files stay as they are.",
            change(Change::Scale(wanted)),
        ),
        ("Crop", "Cuts or extends the canvas about its middle", Action::Reframe(wanted)),
    ];
    for ((label, help, action), place) in
        ways.into_iter().zip(rows.next(layout, "", "", ROW).columns(2, 2.0 * GAP))
    {
        Button::new(label)
            .small()
            .enabled(wanted != size)
            .show(layout, place, action)
            .tooltip(help);
    }
}
