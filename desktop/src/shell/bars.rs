//! The top bar, the bottom line, and the notices above it.

use werkbank_app::{Hint, chrome};
use werkbank_gui::widgets::{self, Button, Edge, Emphasis, Icon};
use werkbank_gui::{Align, Cut, Flags, Layout, Rect, Role, Size, TextStyle};
use werkbank_store::Entry;

use super::{Command, Notice, Shell};

pub const TOP: f64 = 41.0;
pub const BOTTOM: f64 = 27.0;

/// The bar's panel, and the room in it for controls.
fn top_room(layout: &mut Layout<Command>, mut bar: Rect) -> Rect {
    widgets::panel(layout, "top", bar, Edge::Bottom);
    bar.cut_bottom(1.0);
    bar.cut_right(6.0);
    bar.shrink(8.0, 7.0)
}

fn button_at_right(
    layout: &mut Layout<Command>,
    room: &mut Rect,
    button: Button,
    command: Command,
    tip: &str,
) {
    let bounds = room.cut_right(button.width(layout));
    room.cut_right(4.0);
    button.show(layout, bounds, command).tooltip(tip);
}

pub fn desktop_top(layout: &mut Layout<Command>, bar: Rect, shell: &Shell) {
    let theme = layout.theme();
    let mut room = top_room(layout, bar);
    let logo = room.cut_left(30.0);
    if shell.current.is_some() {
        let back =
            Button::new("Back").icon(Icon::Grid).emphasis(Emphasis::Quiet).color(theme.accent);
        back.show(layout, logo, Command::SwitchScreen).tooltip("Back to the editor (Super or F1)");
    } else {
        layout
            .add("logo", logo)
            .paint(move |it| Icon::Grid.paint(it, it.bounds.center(), theme.accent));
    }
    room.cut_left(6.0);
    widgets::label(layout, "Documents", room.cut_left(88.0), TextStyle::medium(theme.text));
    let new = Button::new("New document")
        .emphasis(Emphasis::Primary)
        .enabled(shell.project.lock().is_none());
    button_at_right(layout, &mut room, new, Command::AskForNew, &shell.keys.hint("new"));
    let filter = room.centered(Size::new(340.0, room.height())).round();
    shell.documents.show_filter(layout, filter);
}

pub fn editor_top(layout: &mut Layout<Command>, bar: Rect, shell: &Shell) {
    let theme = layout.theme();
    let mut room = top_room(layout, bar);
    let Some(entry) = shell.current.and_then(|document| shell.project.entry(document)) else {
        return;
    };
    let export = Button::new("Export").emphasis(Emphasis::Primary);
    button_at_right(layout, &mut room, export, Command::AskForExport, &shell.keys.hint("export"));
    room.cut_right(10.0);
    let undone = entry.steps().nth(entry.steps_done());
    let done = entry.steps_done().checked_sub(1).and_then(|last| entry.steps().nth(last));
    for (label, subject, keys, command) in [
        ("Save", entry.is_unsaved().then(|| entry.file()), shell.keys.hint("save"), Command::Save),
        ("Redo", undone, shell.keys.hint("redo"), Command::Redo),
        ("Undo", done, shell.keys.hint("undo"), Command::Undo),
    ] {
        let button = Button::new(label).emphasis(Emphasis::Quiet).enabled(subject.is_some());
        let tip = subject.map(|subject| format!("{subject} ({keys})")).unwrap_or_default();
        button_at_right(layout, &mut room, button, command, &tip);
    }

    let (project, style) = (shell.project.name().to_owned(), TextStyle::medium(theme.muted));
    let width = layout.text_width(&project, style).ceil().min(160.0) + 48.0;
    (layout.add("desktop", room.cut_left(width)).label(Role::Button, "Desktop"))
        .tooltip("All documents (Super or F1)")
        .on_click(Command::SwitchScreen)
        .paint(move |painter| {
            let (mut bounds, standing) = (painter.bounds, painter.standing());
            if standing.hovered || standing.focused {
                painter.rounded(bounds, 5.0, theme.hovered);
            }
            Icon::Grid.paint(painter, bounds.cut_left(30.0).center(), theme.muted);
            painter.label(&project, bounds.shrink(6.0, 0.0), style);
        });
    room = room.shrink(14.0, 0.0);
    let widest = (room.width() / shell.tabs.len() as f64).floor().min(220.0);
    for entry in shell.tabs.iter().filter_map(|tab| shell.project.entry(tab.document)) {
        let width =
            layout.text_width(&entry.header().name, TextStyle::bold(theme.text)).ceil() + 58.0;
        let bounds = room.cut_left(width.min(widest)).inflate(-1.0, 1.0);
        show_tab(layout, bounds, entry, shell.current == Some(entry.header().guid));
    }
}

fn show_tab(layout: &mut Layout<Command>, mut bounds: Rect, entry: &Entry, is_current: bool) {
    let (header, theme, is_unsaved) = (entry.header(), layout.theme(), entry.is_unsaved());
    let (name, color) = (header.name.clone(), chrome::object_color(&header.object));
    (layout.add(("tab", header.guid), bounds).label(Role::Tab, &name))
        .value(if is_unsaved { "unsaved" } else { "saved" })
        .flags_if(is_current, Flags::SELECTED)
        .on_click(Command::Open(header.guid))
        .paint(move |painter| {
            let (mut bounds, standing) = (painter.bounds, painter.standing());
            if is_current || standing.hovered || standing.focused {
                painter.rounded(
                    bounds,
                    6.0,
                    if standing.focused { theme.hovered } else { theme.control },
                );
            }
            chrome::paint_type_mark(painter, bounds.cut_left(28.0).center(), color);
            bounds.cut_right(26.0);
            let style = if is_current {
                TextStyle::bold(theme.text)
            } else {
                TextStyle::medium(theme.muted)
            };
            painter.label(&name, bounds, style);
        });
    let close = bounds.cut_right(26.0).centered(Size::new(18.0, 18.0));
    (layout
        .add(("close", header.guid), close)
        .label(Role::Button, format!("Close {}", header.name)))
    .tooltip("Closes the tab and keeps unsaved changes (Ctrl+W)")
    .on_click(Command::CloseTab(Some(header.guid)))
    .paint(move |painter| {
        let (bounds, standing) = (painter.bounds, painter.standing());
        if standing.hovered || standing.focused {
            painter.rounded(bounds, 4.0, theme.raised);
            Icon::Cross.paint(painter, bounds.center(), theme.text);
        } else if is_unsaved {
            painter.rounded(bounds.centered(Size::new(6.0, 6.0)), 3.0, theme.accent);
        } else if is_current {
            Icon::Cross.paint(painter, bounds.center(), theme.muted.with_alpha(0.7));
        }
    });
}

/// The keys that apply now at the left, and the state of things at the right.
pub fn bottom(
    layout: &mut Layout<Command>,
    bar: Rect,
    hints: &[Hint],
    status: &[&str],
    export: Option<f64>,
) {
    let theme = layout.theme();
    let style = TextStyle::body(theme.muted).size(12.0);
    widgets::panel(layout, "bottom", bar, Edge::Top);
    let mut room = bar.shrink(14.0, 0.0);
    let status =
        status.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("   ·   ");
    let place = room.cut_right(layout.text_width(&status, style).ceil() + 20.0);
    layout.add("status", place).label(Role::Text, "Status").value(&status).paint(move |painter| {
        painter.label(&status, painter.bounds, style.align(Align::Right));
    });
    if let Some(fraction) = export {
        let stop = Button::new("Stop export").small().emphasis(Emphasis::Quiet);
        let place = room.cut_right(stop.width(layout)).shrink(0.0, 3.0);
        stop.show(layout, place, Command::CancelExport).tooltip("Leaves the file as it was");
        widgets::progress_bar(layout, "Export", room.cut_right(140.0).shrink(8.0, 0.0), fraction);
    }
    let hints = hints.to_vec();
    layout.add("hints", room).paint(move |painter| {
        let mut room = painter.bounds;
        let key_style = TextStyle::medium(theme.muted.mix(theme.text, 0.55)).size(12.0);
        for (keys, effect) in &hints {
            if painter.text_width(keys, key_style) + painter.text_width(effect, style) + 6.0
                > room.width()
            {
                break;
            }
            room.x0 += painter.label(keys, room, key_style) + 6.0;
            room.x0 += painter.label(effect, room, style) + 20.0;
        }
    });
}

pub fn banner(layout: &mut Layout<Command>, strip: Rect, text: &str) {
    let shown = text.to_owned();
    layout.add("banner", strip).label(Role::Alert, "Read-only").value(text).paint(move |painter| {
        let (mut bounds, theme) = (painter.bounds, painter.theme);
        painter.rect(bounds, theme.panel.mix(theme.accent, 0.16));
        Icon::Warning.paint(painter, bounds.cut_left(46.0).center(), theme.accent);
        painter.label(&shown, bounds, TextStyle::medium(theme.text).size(12.0));
    });
}

pub fn notices(layout: &mut Layout<Command>, notices: &[Notice]) {
    let mut room = layout.window().shrink(16.0, BOTTOM + 16.0);
    for notice in notices {
        widgets::toast(
            layout,
            &mut room,
            &notice.text,
            notice.severity,
            Command::DismissNotice(notice.text.clone()),
        );
    }
}
