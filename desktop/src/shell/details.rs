//! The side panel about the selected document.

use werkbank_app::{Pictures, chrome};
use werkbank_gui::widgets::{self, Button, Edge, Emphasis};
use werkbank_gui::{Align, Cut, Layout, Movement, Rect, Role, Size, TextStyle};
use werkbank_store::{Entry, Error, Project};

use super::tile::{Tile, paint_picture};
use super::{Command, app_of};

const STEP_HEIGHT: f64 = 28.0;
/// The history shows this many steps around the present.
const STEPS_SHOWN: usize = 50;

pub fn show(
    layout: &mut Layout<Command>,
    pane: Rect,
    tile: Option<Tile>,
    project: &Project,
    pictures: &mut Pictures,
) {
    widgets::panel(layout, "details", pane, Edge::Left);
    let Some(tile) = tile else { return };
    let theme = layout.theme();
    layout.movable(("details", tile.file()), pane, Movement::SHEET.padding(20.0), |layout| {
        let mut room = Rect::new(20.0, 20.0, (pane.width() - 20.0).max(20.0), f64::MAX);
        let width = room.width();
        let item = layout.add("picture", room.cut_top((width * 0.7).round()));
        let picture = tile.picture(item, width, pictures);
        let problem = match tile {
            Tile::Unreadable(_, error) => Some(error.to_string()),
            Tile::Document(entry) if app_of(entry).is_none() => Some(format!(
                "This Werkbank has no app “{}”. The file is left as it is.",
                entry.header().app
            )),
            Tile::Document(_) => {
                picture.as_ref().and_then(|it| Some(it.problem.as_ref()?.to_string()))
            }
        };
        item.paint(move |painter| paint_picture(painter, picture.as_ref(), painter.bounds));
        room.cut_top(10.0);
        widgets::label(
            layout,
            tile.name(),
            room.cut_top(32.0),
            TextStyle::bold(theme.text).size(17.0),
        );
        if let Some(problem) = problem {
            room.cut_top(4.0);
            chrome::alert(layout, &mut room, &problem);
            room.cut_top(8.0);
        }
        if let Tile::Unreadable(file, Error::SameGuid { .. }) = tile {
            let button = Button::new("Make unique").emphasis(Emphasis::Primary);
            button
                .show(layout, room.cut_top(26.0), Command::MakeUnique(file.into()))
                .tooltip("Gives this copy a GUID of its own. Links keep the original.");
        }
        if let Some(entry) = tile.entry() {
            show_facts(layout, &mut room, entry, project);
            show_buttons(layout, &mut room, entry, project);
            show_history(layout, &mut room, entry);
        }
    });
}

fn show_facts(layout: &mut Layout<Command>, room: &mut Rect, entry: &Entry, project: &Project) {
    let (header, theme) = (entry.header(), layout.theme());
    let names = |entries: Vec<&Entry>| {
        let names: Vec<&str> = entries.iter().map(|entry| &*entry.header().name).collect();
        if names.is_empty() { "nothing".to_owned() } else { names.join(", ") }
    };
    room.cut_top(4.0);
    for (fact, text) in [
        ("Edited with", chrome::title_of(&header.app)),
        ("Usable as", chrome::title_of(&header.object)),
        ("File", entry.file().to_owned()),
        (
            "Uses",
            names(header.links.values().filter_map(|link| project.entry(link.guid)).collect()),
        ),
        ("Used by", names(project.users(header.guid))),
    ] {
        layout.add(fact, room.cut_top(22.0)).label(Role::Text, fact).value(&text).paint(
            move |painter| {
                let mut bounds = painter.bounds;
                painter.label(fact, bounds.cut_left(98.0), TextStyle::body(theme.muted).size(12.0));
                painter.label(&text, bounds, TextStyle::body(theme.text).size(12.0));
            },
        );
    }
}

fn show_buttons(layout: &mut Layout<Command>, room: &mut Rect, entry: &Entry, project: &Project) {
    let (document, has_app) = (entry.header().guid, app_of(entry).is_some());
    let is_free = project.document_lock(document).is_none();
    let button = |label: &str, enabled: bool| Button::new(label).enabled(enabled);
    let first = vec![
        (button("Open", has_app).emphasis(Emphasis::Primary), Command::Open(document), "Enter"),
        (button("Save", entry.is_unsaved()), Command::Save, "Ctrl+S"),
        (
            button("Discard", entry.is_unsaved()),
            Command::Discard,
            "Goes back to the saved file. Ctrl+Z undoes that.",
        ),
    ];
    let second = vec![
        (button("Rename", is_free), Command::AskForName, "F2"),
        (button("Export", has_app), Command::AskForExport, "Ctrl+E"),
    ];
    room.cut_top(14.0);
    for row in [first, second] {
        room.cut_top(6.0);
        for (bounds, (button, command, tip)) in room.cut_top(26.0).columns(row.len(), 6.0).zip(row)
        {
            button.show(layout, bounds, command).tooltip(tip);
        }
    }
}

fn show_history(layout: &mut Layout<Command>, room: &mut Rect, entry: &Entry) {
    let theme = layout.theme();
    room.cut_top(24.0);
    widgets::label(
        layout,
        "History",
        room.cut_top(STEP_HEIGHT),
        TextStyle::medium(theme.muted).size(12.0),
    );
    let done = entry.steps_done();
    let end = entry.steps().len().min(done + STEPS_SHOWN / 2);
    if end == 0 {
        widgets::label(
            layout,
            "No changes yet",
            room.cut_top(STEP_HEIGHT),
            TextStyle::body(theme.muted).size(12.0),
        );
    }
    for (step, label) in entry.steps().enumerate().take(end).rev().take(STEPS_SHOWN) {
        let (text, is_present) = (label.to_owned(), step + 1 == done);
        let is_saved = entry.saved_step() == Some(step + 1);
        let color = if is_present {
            theme.text
        } else {
            theme.muted.with_alpha(if step < done { 1.0 } else { 0.45 })
        };
        (layout.add(("step", step), room.cut_top(STEP_HEIGHT)).label(Role::Text, label))
            .value(if step < done { "done" } else { "undone" })
            .paint(move |painter| {
                let mut bounds = painter.bounds;
                let dot = bounds.cut_left(10.0).centered(Size::new(8.0, 8.0));
                let y0 = if step + 1 == end { dot.y0 } else { bounds.y0 };
                let y1 = if step == 0 { dot.y1 } else { bounds.y1 };
                painter.rect(Rect::new(4.5, y0, 5.5, y1), theme.line);
                painter.rounded(
                    dot,
                    4.0,
                    if is_present { theme.accent } else { theme.raised.mix(color, 0.2) },
                );
                if is_saved {
                    let style = TextStyle::body(theme.muted).size(11.0).align(Align::Right);
                    painter.label("saved", bounds.cut_right(36.0), style);
                }
                painter.label(&text, bounds.shrink(10.0, 0.0), TextStyle::body(color).size(12.0));
            });
    }
}
