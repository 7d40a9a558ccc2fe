//! The export dialog's list of the files that would be written.

use werkbank_app::chrome;
use werkbank_graph::{Depth, Size, Snapshot};
use werkbank_gui::widgets;
use werkbank_gui::{Align, Cut, Image, Layout, Movement, Rect, Role, SCROLL_BAR, TextStyle};

use super::ExportForm;
use super::worker::Follower;
use crate::counting::count;
use crate::export::{Consent, Content, Error, Needs, Output, Standing, Workshop};
use crate::shell::Command;

/// The most files that are listed, and the most of those that get a picture.
const LISTED: usize = 200;
const PICTURED: usize = 24;

const ROW: f64 = 48.0;
const LOSS_HEIGHT: f64 = 76.0;
const PICTURE_SIDE: u32 = 80;

pub struct Listing {
    rows: Vec<Row>,
    /// What the first file that cannot hold everything leaves out.
    loss: Option<String>,
    total: usize,
    current: usize,
    /// Whether the first picture has more than 8 bits of its own.
    is_deep: bool,
}

#[derive(Clone)]
struct Row {
    file: String,
    facts: String,
    standing: Standing,
    picture: Option<Image>,
}

impl Follower<Listing> {
    pub fn is_deep(&self) -> bool {
        matches!(self.answer, Some(Ok(Listing { is_deep: true, .. })))
    }

    pub fn show(&self, layout: &mut Layout<Command>, mut room: Rect) {
        let theme = layout.theme();
        let muted = TextStyle::body(theme.muted).size(12.0);
        let Listing { rows, loss, total, current, .. } = match &self.answer {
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
        if let Some(loss) = loss.clone() {
            let place = room.cut_bottom(LOSS_HEIGHT).shrink(12.0, 4.0);
            (layout.add("loss", place).label(Role::Text, "Left out").value(&loss).tooltip(&loss))
                .paint(move |painter| painter.paragraph(&loss, painter.bounds, muted));
        }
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
            Standing::Tuned => ("yours, kept", theme.accent),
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

pub fn list(form: &ExportForm, snapshot: &Snapshot, workshop: Workshop) -> Result<Listing, Error> {
    let plan = form.plan(snapshot, workshop)?;
    let standings = form.destination(Consent::Unasked).survey(&plan, workshop)?;
    let mut pictures = plan.parts(workshop).take(PICTURED).map(|part| {
        let part = part?;
        let shown = workshop.registry.portrait_of(part.object.clone());
        let size = Size::Fit([PICTURE_SIDE; 2]).resolve(shown.natural_size());
        let mut pixels = shown.preview(size, &workshop.context()).ok()?;
        if part.bitmap().is_some() && !part.is_color() {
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
    let is_deep = plan.parts(workshop).next().flatten().is_some_and(|it| Needs::of(&it).is_deep);
    let loss = plan.outputs().find_map(|output| match &output.content {
        Content::Model(file) => Some(format!("{} {}.", output.file.display(), file.loss.as_ref()?)),
        _ => None,
    });
    Ok(Listing { rows: rows.collect(), loss, total: standings.len(), current, is_deep })
}

fn facts(output: &Output) -> String {
    let (options, format) = match &output.content {
        Content::Part { options, format, .. } => (options, format),
        Content::Model(file) => return file.facts.clone(),
        Content::Text(_) => return "binds the maps into a material".into(),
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
