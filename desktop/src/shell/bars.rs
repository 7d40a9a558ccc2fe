//! The top bar, the bottom line, and the notices above it.

use werkbank_app::{DraggedDocument, Hint, chrome};
use werkbank_gui::widgets::{self, Button, Edge, Emphasis, Icon};
use werkbank_gui::{Align, Cut, Flags, Layout, Rect, Role, Size, TextStyle};
use werkbank_store::Entry;

use super::desk::{Desk, Tab};
use super::dialogs::Question;
use super::documents::DocumentCommand;
use super::exporting::ExportCommand;
use super::{Command, Notice, Shell, View, app_of, arrangements, finder};

pub const TOP: f64 = 41.0;
pub const BOTTOM: f64 = 27.0;
/// The width of the field that opens the search: with all its words, with few, and with one.
const FIND_WIDTHS: [f64; 3] = [340.0, 116.0, 52.0];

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
    let (theme, desk, keys) = (layout.theme(), shell.desks.first(), &shell.keys);
    let mut room = top_room(layout, bar);
    let (logo, middle) = (room.cut_left(30.0), bar.center().x);
    if desk.is_some_and(|desk| desk.current.is_some()) {
        let back =
            Button::new("Back").icon(Icon::Grid).emphasis(Emphasis::Quiet).color(theme.accent);
        back.show(layout, logo, Command::SwitchScreen)
            .tooltip(format!("Back to the editor ({})", keys.hint("desktop")));
    } else {
        layout
            .add("logo", logo)
            .paint(move |it| Icon::Grid.paint(it, it.bounds.center(), theme.accent));
    }
    room.cut_left(10.0);
    if let Some(desk) =
        desk.filter(|it| it.current.is_some() && layout.carried::<DraggedDocument>().is_some())
    {
        let text = "To link it, drag it over the tab of the document that is to use it:";
        room.x0 += widgets::label(layout, text, room, TextStyle::body(theme.text)) + 16.0;
        return show_tabs(layout, room, desk, true);
    }
    for (view, name) in
        [(View::Projects, "projects"), (View::Documents, "documents"), (View::Tools, "tools")]
    {
        let (title, is_shown) = (chrome::title_of(name), view == shell.view);
        let button = Button::new(&title).enabled(view != View::Documents || desk.is_some());
        let button =
            if is_shown { button } else { button.emphasis(Emphasis::Quiet).color(theme.muted) };
        let bounds = room.cut_left(button.width(layout));
        room.cut_left(4.0);
        (button.show(layout, bounds, Command::Show(view)).label(Role::Tab, title))
            .flags_if(is_shown, Flags::SELECTED)
            .tooltip(keys.hint(name));
    }
    let mut ask = |room: &mut Rect, button: Button, question, tip: &str| {
        button_at_right(layout, room, button, Command::Ask(question), tip)
    };
    let [main, quiet] = [Emphasis::Primary, Emphasis::Quiet]
        .map(|emphasis| move |label: &str| Button::new(label).emphasis(emphasis));
    match (shell.view, desk) {
        (View::Projects, _) => {
            ask(&mut room, main("New project"), Question::NewProject, &keys.hint("new"));
            ask(&mut room, quiet("Open a project"), Question::OpenProject, &keys.hint("open"));
        }
        (View::Documents, Some(desk)) => {
            let is_free = desk.project.lock().is_none();
            ask(
                &mut room,
                main("New document").enabled(is_free),
                Question::NewDocument,
                &keys.hint("new"),
            );
            ask(
                &mut room,
                quiet("Import").enabled(is_free),
                Question::Import,
                "Or drop a file on the window",
            );
            if !desk.project.deleted().is_empty() {
                ask(
                    &mut room,
                    quiet("Deleted").enabled(is_free),
                    Question::Deleted,
                    "Brings back a deleted document",
                );
            }
            let field = room.cut_right(FIND_WIDTHS[if room.width() > 360.0 { 1 } else { 2 }] + 8.0);
            finder::show_field(layout, field.shrink(4.0, 0.0), keys);
            let width = (room.width() - 16.0).clamp(0.0, 340.0);
            let x0 = (middle - width / 2.0).min(room.x1 - 8.0 - width).max(room.x0 + 8.0).round();
            desk.documents.show_filter(layout, Rect { x0, x1: x0 + width, ..room });
            return;
        }
        _ => {}
    }
    show_find_field(layout, &mut room, (0.0, middle), shell);
}

/// Cuts it off the right of `room`: in the `middle` of the window, unless that would leave less
/// than `needed` at its left.
fn show_find_field(
    layout: &mut Layout<Command>,
    room: &mut Rect,
    (needed, middle): (f64, f64),
    shell: &Shell,
) {
    let free = room.width() - needed - 16.0;
    let width = FIND_WIDTHS.into_iter().find(|&width| width <= free).unwrap_or(FIND_WIDTHS[2]);
    let x0 = (middle - width / 2.0).max(room.x0 + needed + 8.0).min(room.x1 - 8.0 - width).round();
    finder::show_field(layout, Rect { x0, x1: x0 + width, ..*room }, &shell.keys);
    room.x1 = (x0 - 8.0).max(room.x0);
}

pub fn editor_top(layout: &mut Layout<Command>, bar: Rect, shell: &Shell) {
    let (theme, desk, keys) = (layout.theme(), &shell.desks[0], &shell.keys);
    let mut room = top_room(layout, bar);
    let Some(entry) = desk.current.and_then(|document| desk.project.entry(document)) else {
        return;
    };
    let own = |command| Command::Document(entry.guid(), command);
    let export = Button::new("Export")
        .emphasis(Emphasis::Primary)
        .enabled(!desk.pictures.has_none_of(entry.guid()));
    button_at_right(
        layout,
        &mut room,
        export,
        own(DocumentCommand::AskForExport),
        &keys.hint("export"),
    );
    room.cut_right(10.0);
    let undone = entry.step(entry.steps_done()).map(|step| step.label);
    let done =
        entry.steps_done().checked_sub(1).and_then(|last| entry.step(last)).map(|step| step.label);
    for (label, subject, keys, command) in [
        (
            "Save",
            entry.is_unsaved().then(|| entry.file()),
            keys.hint("save"),
            own(DocumentCommand::Save),
        ),
        ("Redo", undone, keys.hint("redo"), own(DocumentCommand::Redo)),
        ("Undo", done, keys.hint("undo"), Command::Undo),
    ] {
        let is_possible = subject.is_some() || desk.tab(entry.guid()).is_some_and(Tab::is_working);
        let button = Button::new(label).emphasis(Emphasis::Quiet).enabled(is_possible);
        let tip = subject.map(|subject| format!("{subject} ({keys})")).unwrap_or_default();
        button_at_right(layout, &mut room, button, command, &tip);
    }
    let arrangement =
        shell.arrangements.iter().find(|it| app_of(entry).is_some_and(|app| it.is_for(app)));
    if let Some(windows) =
        arrangement.map(|it| &it.windows).filter(|it| !it.plan().kinds.is_empty())
    {
        let button = Button::new("Windows").emphasis(Emphasis::Quiet).color(theme.muted);
        let bounds = room.cut_right(button.width(layout));
        widgets::menu_button(layout, button, bounds, || arrangements::menu(windows));
    }

    let (project, style) = (desk.project.name().to_owned(), TextStyle::medium(theme.muted));
    let width = layout.text_width(&project, style).ceil().min(160.0) + 48.0;
    (layout.add("desktop", room.cut_left(width)).label(Role::Button, "Desktop"))
        .tooltip(format!("All documents ({})", keys.hint("desktop")))
        .on_click(Command::SwitchScreen)
        .paint(move |painter| {
            let (mut bounds, standing) = (painter.bounds, painter.standing());
            if standing.hovered || standing.focused {
                painter.rounded(bounds, 5.0, theme.hovered);
            }
            Icon::Grid.paint(painter, bounds.cut_left(30.0).center(), theme.muted);
            painter.label(&project, bounds.shrink(6.0, 0.0), style);
        });
    room.cut_left(14.0);
    let needed = tab_widths(layout, desk).into_iter().map(|(_, width)| width).sum();
    show_find_field(layout, &mut room, (needed, bar.center().x), shell);
    show_tabs(layout, room, desk, false);
}

fn tab_widths<'a>(layout: &mut Layout<Command>, desk: &'a Desk) -> Vec<(&'a Entry, f64)> {
    let style = TextStyle::bold(layout.theme().text);
    let tabs = desk.tabs.iter().filter(|tab| !tab.is_left);
    let entries = tabs.filter_map(|tab| desk.project.entry(tab.document));
    entries.map(|it| (it, (layout.text_width(it.name(), style).ceil() + 58.0).min(220.0))).collect()
}

/// With `are_sprung`, the pointer opens the tab that it meets.
fn show_tabs(layout: &mut Layout<Command>, mut room: Rect, desk: &Desk, are_sprung: bool) {
    let tabs = tab_widths(layout, desk);
    let fit = tabs.iter().map(|(_, width)| width).sum::<f64>() <= room.width() + 1.0;
    let widest = if fit { f64::MAX } else { (room.width() / tabs.len() as f64).floor() };
    for (entry, width) in tabs {
        let (document, bounds) =
            (entry.guid(), room.cut_left(width.min(widest)).inflate(-1.0, 1.0));
        show_tab(layout, bounds, entry, desk.current == Some(document));
        if are_sprung {
            let open = Command::Document(document, DocumentCommand::Open);
            layout
                .add(("spring", document), bounds)
                .on_hover(move |reply| reply.send(open.clone()));
        }
    }
}

fn show_tab(layout: &mut Layout<Command>, mut bounds: Rect, entry: &Entry, is_current: bool) {
    let (header, theme, is_unsaved) = (entry.header(), layout.theme(), entry.is_unsaved());
    let (name, color) = (header.name.clone(), chrome::object_color(&header.object));
    (layout.add(("tab", header.guid), bounds).label(Role::Tab, &name))
        .value(if is_unsaved { "unsaved" } else { "saved" })
        .flags_if(is_current, Flags::SELECTED)
        .on_click(Command::Document(header.guid, DocumentCommand::Open))
        .draggable(&name, DraggedDocument(header.guid))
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
    .tooltip("Closes the tab and keeps unsaved changes")
    .on_click(Command::Document(header.guid, DocumentCommand::Close))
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
        stop.show(layout, place, Command::Export(ExportCommand::Cancel))
            .tooltip("Leaves all files as they were");
        widgets::progress_bar(layout, "Export", room.cut_right(140.0).shrink(8.0, 0.0), fraction);
    }
    let hints = hints.to_vec();
    layout.add("hints", room).paint(move |painter| {
        let mut room = painter.bounds;
        let key_style = TextStyle::medium(theme.muted.mix(theme.text, 0.55)).size(12.0);
        for (keys, effect) in hints.iter().filter(|(keys, _)| !keys.is_empty()) {
            // An effect may be the name of a parameter, as files spell it.
            let effect = &effect.replace('_', " ");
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

/// Cuts a strip with a warning off the top of `room`. It may offer a way out.
pub fn banner(
    layout: &mut Layout<Command>,
    room: &mut Rect,
    (label, text): (&str, &str),
    remedy: Option<(&str, Command)>,
) {
    let (mut strip, shown) = (room.cut_top(32.0), text.to_owned());
    layout.add(("banner", label), strip).label(Role::Alert, label).value(text).paint(
        move |painter| {
            let (mut bounds, theme) = (painter.bounds, painter.theme);
            painter.rect(bounds, theme.panel.mix(theme.accent, 0.16));
            Icon::Warning.paint(painter, bounds.cut_left(46.0).center(), theme.accent);
            bounds.cut_right(140.0);
            painter.label(&shown, bounds, TextStyle::medium(theme.text).size(12.0));
        },
    );
    if let Some((verb, command)) = remedy {
        Button::new(verb).small().show(layout, strip.cut_right(140.0).shrink(14.0, 4.0), command);
    }
}

pub fn notices(layout: &mut Layout<Command>, notices: &[Notice]) {
    let mut room = layout.window().shrink(16.0, BOTTOM + 16.0);
    // The earlier ones appear as these are dismissed.
    for notice in &notices[notices.len().saturating_sub(4)..] {
        widgets::toast(
            layout,
            &mut room,
            &notice.text,
            notice.severity,
            Command::DismissNotice(notice.text.clone()),
        );
    }
}
