//! A document's steps, for the side panel and for a window, with the project's labels between them.

use std::time::SystemTime;

use werkbank_app::chrome;
use werkbank_gui::widgets::{self, Button, Emphasis, MenuEntry};
use werkbank_gui::{Align, Color, Cut, Flags, Layout, Rect, Role, Size, TextStyle};
use werkbank_store::{Entry, Project};

use super::{DocumentCommand, DocumentsCommand};
use crate::shell::dialogs::Question;
use crate::shell::{Command, side};

const LINE: f64 = 28.0;

/// One line of the history, which a click goes to.
struct Line {
    text: String,
    time: Option<SystemTime>,
    is_saved: bool,
    /// How it stands to the present, as tests and screen readers are told.
    state: &'static str,
    command: Command,
}

pub fn show(layout: &mut Layout<Command>, room: &mut Rect, entry: &Entry, project: &Project) {
    room.cut_top(8.0);
    let mut heading = room.cut_top(LINE).shrink(0.0, 2.0);
    show_label_button(layout, &mut heading, project);
    widgets::label(layout, "History", heading, TextStyle::medium(layout.theme().muted).size(12.0));
    show_lines(layout, room, entry, project);
}

/// Cuts it off the right of `room`.
pub fn show_label_button(layout: &mut Layout<Command>, room: &mut Rect, project: &Project) {
    let button = Button::new("Add label")
        .small()
        .emphasis(Emphasis::Quiet)
        .color(layout.theme().muted)
        .enabled(project.lock().is_none());
    let place = room.cut_right(button.width(layout));
    (button.show(layout, place, Command::Ask(Question::Label)))
        .tooltip("Names this moment, to take all documents back to it in one step");
}

/// Cuts the lines off the top of `room`, the newest first.
pub fn show_lines(layout: &mut Layout<Command>, room: &mut Rect, entry: &Entry, project: &Project) {
    // Each label's place, counted from the oldest line, which is the start of the history.
    let steps = entry.step_count();
    let labels = project.labels().iter().enumerate();
    let label_lines: Vec<usize> =
        labels.map(|(earlier, label)| 1 + earlier + steps_before(entry, label.time)).collect();
    let count = 1 + steps + label_lines.len();
    let all = room.cut_top(count as f64 * LINE);
    let part = layout.visible_part(all);
    let [first, last] = [part.y0, part.y1].map(|y| ((y - all.y0) / LINE) as usize);
    for row in first..count.min(last + 1) {
        let (from_oldest, y0) = (count - 1 - row, all.y0 + row as f64 * LINE);
        let bounds = Rect { y0, y1: y0 + LINE, ..all };
        let line = match label_lines.binary_search(&from_oldest) {
            Ok(label) => {
                let label = &project.labels()[label];
                let remove =
                    Command::Documents(DocumentsCommand::AskToRemoveLabel(label.name.clone()));
                widgets::context_menu(layout, &label.name, bounds, || {
                    vec![MenuEntry::new("Remove the label", remove)]
                });
                let command =
                    Command::Documents(DocumentsCommand::ReturnToLabel(label.name.clone()));
                Line {
                    text: format!("Label: {}", label.name),
                    time: Some(label.time),
                    is_saved: false,
                    state: "label",
                    command,
                }
            }
            Err(labels) => step_line(entry, from_oldest - labels),
        };
        show_line(layout, bounds, line, (from_oldest, count));
    }
}

/// How many steps were made up to `time`.
fn steps_before(entry: &Entry, time: SystemTime) -> usize {
    let (mut low, mut high) = (0, entry.step_count());
    while low < high {
        let middle = low.midpoint(high);
        if entry.step(middle).is_some_and(|step| step.time <= time) {
            low = middle + 1
        } else {
            high = middle
        }
    }
    low
}

/// The state after `done` steps.
fn step_line(entry: &Entry, done: usize) -> Line {
    let step = done.checked_sub(1).and_then(|last| entry.step(last));
    Line {
        text: step.as_ref().map_or("Start", |step| step.label).to_owned(),
        time: step.as_ref().map(|step| step.time),
        is_saved: entry.saved_step() == Some(done),
        state: match done.cmp(&entry.steps_done()) {
            std::cmp::Ordering::Less => "done",
            std::cmp::Ordering::Equal => "present",
            std::cmp::Ordering::Greater => "undone",
        },
        command: Command::Document(entry.guid(), DocumentCommand::GoTo(done)),
    }
}

fn show_line(
    layout: &mut Layout<Command>,
    bounds: Rect,
    line: Line,
    (from_oldest, count): (usize, usize),
) {
    let theme = layout.theme();
    let Line { text, time, is_saved, state, command } = line;
    let (ink, dot_color): (Color, Color) = match state {
        "present" => (theme.text, theme.accent),
        "label" => (theme.text, chrome::object_color("bitmap")),
        "done" => (theme.muted, theme.raised.mix(theme.muted, 0.3)),
        _ => (theme.muted.with_alpha(0.5), theme.raised),
    };
    let notes = is_saved.then(|| "saved".to_owned()).into_iter().chain(time.map(side::age));
    let note = notes.collect::<Vec<_>>().join(" · ");
    (layout
        .add(("line", from_oldest), bounds.inflate(6.0, 0.0))
        .label(Role::Option, &text)
        .value(state))
    .flags(Flags::ARROW_STOP)
    .tooltip(if state == "label" {
        "Takes every document back to this moment, as one step"
    } else {
        ""
    })
    .on_click(command)
    .paint(move |painter| {
        let (mut bounds, standing) = (painter.bounds, painter.standing());
        if standing.hovered || standing.focused {
            painter.rounded(bounds.shrink(0.0, 2.0), 4.0, theme.control);
        }
        bounds = bounds.shrink(6.0, 0.0);
        let dot = bounds.cut_left(10.0).centered(Size::new(8.0, 8.0));
        let y0 = if from_oldest + 1 == count { dot.y0 } else { bounds.y0 };
        let y1 = if from_oldest == 0 { dot.y1 } else { bounds.y1 };
        painter.rect(Rect::new(dot.x0 + 3.5, y0, dot.x0 + 4.5, y1), theme.line);
        painter.rounded(dot, 4.0, dot_color);
        bounds.x1 -= painter.label(
            &note,
            bounds,
            TextStyle::body(theme.muted).size(11.0).align(Align::Right),
        );
        painter.label(&text, bounds.shrink(10.0, 0.0), TextStyle::body(ink).size(12.0));
    });
}
