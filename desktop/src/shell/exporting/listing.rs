//! The export dialog's list of the files that would be written.

use werkbank_app::chrome;
use werkbank_graph::{Depth, Size, Snapshot};
use werkbank_gui::widgets;
use werkbank_gui::{Align, Cut, Image, Layout, Movement, Rect, Role, SCROLL_BAR, TextStyle};

use super::worker::Worker;
use super::{ExportForm, on_screen};
use crate::cli::count;
use crate::export::{Content, Error, Output, Standing, Workshop};
use crate::shell::{Command, Services};

/// The most files that are listed, and the most of those that get a picture.
const LISTED: usize = 200;
const PICTURED: usize = 24;

const ROW: f64 = 48.0;
const PICTURE_SIDE: u32 = 80;

struct Listing {
    rows: Vec<Row>,
    total: usize,
    current: usize,
}

#[derive(Clone)]
struct Row {
    file: String,
    facts: String,
    standing: Standing,
    picture: Option<Image>,
}

/// Makes the list in the background, and shows the last one meanwhile.
#[derive(Default)]
pub struct Lister {
    asked: Option<(ExportForm, Snapshot)>,
    worker: Option<Worker<Listing>>,
    shown: Option<Result<Listing, String>>,
}

impl Lister {
    pub fn follow(&mut self, form: &ExportForm, snapshot: Snapshot, services: &Services) {
        let form = ExportForm { map: None, ..form.clone() };
        if self.asked.as_ref().is_none_or(|it| it.0 != form || !it.1.is_same(&snapshot)) {
            self.asked = Some((form.clone(), snapshot.clone()));
            self.worker = Some(Worker::start(services, move |it| list(&form, &snapshot, it)));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_some()
    }

    /// Whether a new list has come.
    pub fn poll(&mut self) -> bool {
        let Some(outcome) = self.worker.as_ref().and_then(Worker::poll) else { return false };
        (self.worker, self.shown) = (None, Some(outcome.map_err(|error| on_screen(&error))));
        true
    }

    pub fn show(&self, layout: &mut Layout<Command>, mut room: Rect) {
        let theme = layout.theme();
        let muted = TextStyle::body(theme.muted).size(12.0);
        let Listing { rows, total, current } = match &self.shown {
            None => {
                widgets::label(layout, "Listing the files…", room, muted.align(Align::Center));
                return;
            }
            Some(Err(problem)) => {
                return chrome::alert(layout, &mut room.shrink(10.0, 10.0), problem);
            }
            Some(Ok(listing)) => listing,
        };
        let heading = room.cut_top(36.0).shrink(12.0, 0.0);
        widgets::label(layout, &count(*total, "file"), heading, TextStyle::medium(theme.text));
        if *current > 0 {
            let text = format!("{current} up to date");
            widgets::label(layout, &text, heading, muted.align(Align::Right));
        }
        room.cut_bottom(6.0);
        layout.movable("file list", room, Movement::SHEET, |layout| {
            let mut rest = Rect::new(0.0, 0.0, room.width() - SCROLL_BAR, f64::MAX);
            rows.iter().for_each(|row| row.show(layout, rest.cut_top(ROW)));
            if *total > rows.len() {
                let text = format!("and {} more", total - rows.len());
                widgets::label(layout, &text, rest.cut_top(ROW).shrink(12.0, 0.0), muted);
            }
        });
    }
}

impl Row {
    fn show(&self, layout: &mut Layout<Command>, bounds: Rect) {
        let (theme, Self { file, facts, standing, picture }) = (layout.theme(), self.clone());
        let (state, color) = match standing {
            Standing::Missing => ("new", theme.muted),
            Standing::Current => ("up to date", theme.muted),
            Standing::Outdated => ("changed", theme.text),
            Standing::Foreign => ("exists", theme.accent),
        };
        let item = layout.add(("file", &file), bounds).label(Role::Text, &file);
        item.value(format!("{facts}, {state}")).tooltip(&file).paint(move |painter| {
            let mut room = painter.bounds.shrink(0.0, 4.0);
            room.cut_left(12.0);
            let place = room.cut_left(room.height());
            painter.rounded(place, 4.0, theme.control);
            match &picture {
                Some(picture) => painter.cover(picture, place, 4.0, 1.0),
                None => widgets::Icon::File.paint(painter, place.center(), theme.muted),
            }
            room.cut_left(10.0);
            let mut room = room.shrink(0.0, 2.0);
            painter.label(&file, room.cut_top(19.0), TextStyle::body(theme.text));
            let small = |color| TextStyle::body(color).size(11.0);
            room.x1 -= painter.label(state, room, small(color).align(Align::Right)) + 8.0;
            painter.label(&facts, room, small(theme.muted));
        });
    }
}

fn list(form: &ExportForm, snapshot: &Snapshot, workshop: Workshop) -> Result<Listing, Error> {
    let plan = form.plan(snapshot, workshop)?;
    let standings = form.destination(true).survey(&plan, workshop)?;
    let mut pictures = plan.parts(workshop).take(PICTURED).map(|part| {
        let part = part?;
        let size = Size::Fit([PICTURE_SIDE; 2]).resolve(part.object.natural_size());
        let mut pixels = part.object.preview(size, &workshop.context()).ok()?;
        if !part.is_color() {
            pixels.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = u8::MAX);
        }
        Some(Image::from_rgba8(size[0], size[1], &pixels))
    });
    let rows = plan.outputs().zip(&standings).take(LISTED).map(|(output, &standing)| Row {
        file: output.file.display().to_string(),
        facts: facts(output),
        standing,
        picture: pictures.next().flatten(),
    });
    let current = standings.iter().filter(|&&it| it == Standing::Current).count();
    Ok(Listing { rows: rows.collect(), total: standings.len(), current })
}

fn facts(output: &Output) -> String {
    let Content::Part { options, format, .. } = &output.content else {
        return "binds the maps into a material".into();
    };
    let [width, height] = options.size.unwrap_or_default();
    let detail = match (format.extension, options.compression, options.depth) {
        (_, Some(compression), _) => compression.name().into(),
        ("exr", ..) => "floats".into(),
        ("jpg" | "jpeg", ..) => format!("quality {}", options.quality),
        ("zip", ..) => "two layers".into(),
        ("png" | "dds", _, Depth::Sixteen) => "16 bits".into(),
        _ => "8 bits".into(),
    };
    format!("{width} × {height}, {detail}")
}
