//! The time at which a view shows an animated document.

use std::time::Duration;

use werkbank_gui::widgets::{self, Edge, NumberField};
use werkbank_gui::{Cursor, Cut, Layout, MouseButton, Phase, ROW, Rect, Role, Size};

use super::{PictureCommand, tools::PLAY};
use crate::Keys;

const FRAMES_PER_SECOND: f64 = 60.0;
const USUAL_LENGTH: f64 = 10.0;
/// In seconds, a day.
const LATEST: f64 = 86_400.0;
const HEAD: Size = Size::new(4.0, 18.0);

pub(super) struct Clock {
    /// In seconds.
    pub time: f64,
    /// Where the slider ends and playing starts again.
    pub length: f64,
    pub is_playing: bool,
    /// While it runs, the moment of the user interface at which its time was 0.
    start: Option<f64>,
}

impl Default for Clock {
    fn default() -> Self {
        Self { time: 0.0, length: USUAL_LENGTH, is_playing: false, start: None }
    }
}

impl Clock {
    /// Keeps to real time. Frames that nobody had the time to draw are left out.
    pub fn follow(&mut self, now: f64) {
        let time = if (0.0..self.length).contains(&self.time) { self.time } else { 0.0 };
        self.start = self.is_playing.then(|| self.start.unwrap_or(now - time));
        if let Some(start) = &mut self.start {
            *start += ((now - *start) / self.length).floor() * self.length;
            self.time = ((now - *start) * FRAMES_PER_SECOND + 1e-6).floor() / FRAMES_PER_SECOND;
        }
    }

    /// The time goes to where this is pressed, and follows a drag.
    fn show_track(&self, layout: &mut Layout<PictureCommand>, track: Rect) {
        let (length, share) = (self.length, (self.time / self.length).clamp(0.0, 1.0));
        (layout.add("track", track).label(Role::Slider, "Play head").cursor(Cursor::ResizeX))
            .value(format!("{:.2} s", self.time))
            .overflow(HEAD.width)
            .on_drag(move |drag, reply| {
                if drag.button == MouseButton::Primary && drag.phase != Phase::Cancel {
                    let share = (drag.position.x / reply.size().width.max(1.0)).clamp(0.0, 1.0);
                    reply.send(PictureCommand::Time((100.0 * share * length).round() / 100.0));
                }
            })
            .paint(move |painter| {
                let (bounds, theme) = (painter.bounds, painter.theme);
                let (line, at) = (bounds.shrink(0.0, 9.0), bounds.width() * share);
                let ground = if painter.standing().hovered { theme.raised } else { theme.hovered };
                painter.rounded(line, 3.0, ground);
                painter.rounded(Rect { x1: at, ..line }, 3.0, ground.mix(theme.accent, 0.4));
                let head = Rect::from_center_size((at, bounds.center().y), HEAD);
                painter.rounded(head, 2.0, theme.accent);
            });
    }

    /// Cuts its bar off the bottom of `pane`.
    pub fn show(&self, layout: &mut Layout<PictureCommand>, pane: &mut Rect, keys: &Keys) {
        let bar = pane.cut_bottom(ROW + 12.0);
        widgets::panel(layout, "clock", bar, Edge::Top);
        let mut bar = bar.shrink(8.0, 6.0);
        let button = bar.cut_left(PLAY.width(layout) + 8.0);
        PLAY.show(layout, button, self.is_playing, keys);
        let length = NumberField::new("Loop length", self.length, 0.1..=60.0);
        (NumberField { limit: 0.1..=LATEST, default: USUAL_LENGTH, unit: " s", ..length })
            .show(layout, bar.cut_right(84.0), |edit| PictureCommand::Length(edit.value))
            .tooltip("Where the time slider ends, and playing starts again");
        // The digits of a sixtieth would flicker.
        let shown = if self.is_playing { (self.time * 100.0).round() / 100.0 } else { self.time };
        let time = NumberField::new("Time", shown, 0.0..=self.length);
        (NumberField { limit: -LATEST..=LATEST, unit: " s", ..time })
            .show(layout, bar.cut_right(92.0).cut_left(84.0), |edit| {
                PictureCommand::Time(edit.value)
            })
            .tooltip("The moment that the view and the boxes show");
        self.show_track(layout, bar.shrink(8.0, 0.0));
        if self.is_playing {
            let delay = Duration::from_secs_f64(1.0 / FRAMES_PER_SECOND);
            (layout.add(("frame", layout.now().to_bits()), Rect::ZERO))
                .on_timeout(delay, PictureCommand::NextFrame);
        }
    }
}
