//! The export dialog's table of what each compression costs and loses.

use std::sync::Arc;

use werkbank_catalog::export::Score;
use werkbank_graph::{Compression, Key, Snapshot};
use werkbank_gui::{Align, Cut, Layout, Rect, Role, TextStyle, widgets};

use super::ExportForm;
use super::worker::Follower;
use crate::export::{Content, Error, Workshop};
use crate::shell::Command;

const LINE: f64 = 18.0;
const HEADING: f64 = 30.0;
pub const HEIGHT: f64 = HEADING + LINE * Compression::ALL.len() as f64 + 8.0;

pub struct Scores {
    /// The map that was measured, and its size.
    subject: String,
    all: Arc<Vec<Score>>,
}

/// Measures the map on show, or else the first picture, at the size of its export.
pub fn measure(
    form: &ExportForm,
    snapshot: &Snapshot,
    workshop: Workshop,
) -> Result<Scores, Error> {
    let plan = form.plan(snapshot, workshop)?;
    let mut pictures = plan.outputs().zip(plan.parts(workshop)).filter_map(|(output, part)| {
        let Content::Part { cell, .. } = output.content else { return None };
        Some((part.filter(|it| form.map.is_none() || it.map == form.map)?, cell))
    });
    let Some((part, size @ [width, height])) = pictures.next() else {
        return Ok(Scores { subject: "Nothing to measure".into(), all: Arc::default() });
    };
    let key = Key::of(("scores", part.key, size));
    let all = match workshop.cache.get(key) {
        Some(all) => all,
        None => {
            let scores = part.scores(size, &workshop.context());
            Arc::new(scores.map_err(|it| Error::at(&form.base(), it))?)
        }
    };
    workshop.cache.insert(key, all.clone(), size_of_val(&all[..]));
    let name = werkbank_app::chrome::title_of(part.map.unwrap_or("picture"));
    Ok(Scores { subject: format!("{name}, {width} × {height}"), all })
}

impl Follower<Scores> {
    pub fn show(&self, layout: &mut Layout<Command>, room: Rect, chosen: Option<Compression>) {
        let (theme, mut room) = (layout.theme(), room.shrink(12.0, 0.0));
        let muted = TextStyle::body(theme.muted).size(12.0);
        let Some(Ok(Scores { subject, all })) = self.answer.as_ref().filter(|_| !self.is_busy())
        else {
            let text =
                if self.is_busy() { "Measuring the compressions…" } else { "Not measured" };
            widgets::label(layout, text, room, muted.align(Align::Center));
            return;
        };
        let heading = room.cut_top(HEADING);
        widgets::label(layout, subject, heading, TextStyle::medium(theme.text));
        widgets::label(layout, "Bytes and PSNR", heading, muted.align(Align::Right));
        for score in all.iter() {
            let (name, bytes, quality) = (score.compression.name(), score.bytes, score.quality());
            let ink = if chosen == Some(score.compression) { theme.accent } else { theme.text };
            (layout.add(("score", name), room.cut_top(LINE)))
                .label(Role::Text, format!("Score of {name}"))
                .value(format!("{bytes} bytes, {quality}"))
                .tooltip("Mip-maps add a third. Above 40 dB, differences are hard to see")
                .paint(move |painter| {
                    let (mut line, style) = (painter.bounds, TextStyle::mono(ink).size(11.0));
                    painter.label(&quality, line.cut_right(72.0), style.align(Align::Right));
                    painter.label(&bytes.to_string(), line, style.align(Align::Right));
                    painter.label(name, line, style);
                });
        }
    }
}
