//! The exact values of one pixel.

use werkbank_graph::{AnyObject, Failure, ProbedPixel, Reading};
use werkbank_gui::{Align, Color, Cut, Layout, Rect, Role, TextStyle, widgets};
use werkbank_jit::expression::format_number;

use super::inspector::{LINE, channel_name, heading, note};
use crate::{Latest, Workspace, chrome};

/// A pixel of an object that is computed at some size.
type Question = (AnyObject, [u32; 2], [u32; 2]);
/// The pixel that was read, and its numbers.
type Answer = ([u32; 2], Result<Vec<Reading>, Failure>);

#[derive(Default)]
pub(super) struct Probe {
    /// Where the pointer last was, as fractions of the picture's width and height.
    pub place: Option<[f64; 2]>,
    readings: Latest<Question, Answer>,
}

impl Probe {
    /// The column and row in a picture of `size`.
    pub fn pixel(&self, size: [u32; 2]) -> Option<[u32; 2]> {
        let place = self.place?;
        Some([0, 1].map(|axis| ((place[axis] * f64::from(size[axis])) as u32).min(size[axis] - 1)))
    }

    /// Cuts what it has to say off the top of `room`.
    pub fn show<C: 'static>(
        &mut self,
        layout: &mut Layout<C>,
        room: &mut Rect,
        (object, size): (&AnyObject, [u32; 2]),
        workspace: &Workspace,
    ) {
        let Some(pixel) = self.pixel(size) else {
            heading(layout, room, "Pixel", String::new());
            return note(layout, room, "Point at the picture.");
        };
        let read = workspace.pictures.reader(object, move |values, context| {
            values.probe(ProbedPixel { size, pixel }, context)
        });
        let question = (object.clone(), size, pixel);
        let answer = self.readings.ask(workspace.background, question, move || (pixel, read()));
        let [x, y] = answer.as_ref().map_or(pixel, |it| it.0);
        heading(layout, room, "Pixel", format!("{x}, {y}"));
        match answer.as_ref().map(|it| &it.1) {
            Some(Ok(readings)) => readings.iter().for_each(|it| show_reading(layout, room, it)),
            Some(Err(failure)) => note(layout, room, &failure.to_string()),
            None => {}
        }
    }
}

/// A line for each channel. The first has the name of the map.
fn show_reading<C: 'static>(layout: &mut Layout<C>, room: &mut Rect, reading: &Reading) {
    let (theme, title, numbers) =
        (layout.theme(), chrome::title_of(reading.name), &reading.numbers);
    let muted = TextStyle::body(theme.muted).size(11.0);
    for (at, &number) in numbers.iter().enumerate() {
        if room.height() < LINE {
            return;
        }
        let (mut line, letter) = (room.cut_top(LINE), channel_name(at, numbers.len()));
        let name = line.cut_left(68.0);
        if at == 0 {
            widgets::label(layout, &title, name, muted);
        } else if let (1, [red, green, blue, ..]) = (at, &numbers[..]) {
            let [red, green, blue] =
                [red, green, blue].map(|it| (it.clamp(0.0, 1.0) * 255.0).round());
            let color = Color::hex((red as u32) << 16 | (green as u32) << 8 | blue as u32);
            let swatch = Rect::from_origin_size((name.x0, name.y0 + 2.0), (40.0, 2.0 * LINE - 6.0));
            (layout.add(("swatch", reading.name), swatch))
                .paint(move |it| it.bordered(it.bounds, 4.0, color, 1.0, theme.line));
        }
        let ink = if (0.0..=1.0).contains(&number) { theme.text } else { theme.accent };
        let (label, text) = (format!("{title} {letter}"), format_number(number));
        (layout.add(("value", &label), line).label(Role::Text, label.trim_end()).value(&text))
            .paint(move |painter| {
                let mut bounds = painter.bounds;
                painter.label(letter, bounds.cut_left(10.0), muted);
                painter.label(&text, bounds, TextStyle::mono(ink).size(11.0).align(Align::Right));
            });
    }
    room.cut_top(3.0);
}
