//! The curve editor, with a ramp of greys that the curve has been applied to.

use werkbank_gui::widgets::{self, CurveEditor, Edit, Interpolation, evaluate_curve};
use werkbank_gui::{Axis, Color, Cut, Gesture, Layout, Point, ROW, Rect, Role, Size};

use crate::card::Card;

const INTERPOLATIONS: [Interpolation; 2] = [Interpolation::Smooth, Interpolation::Linear];
const STRIPES: u32 = 64;

pub struct Curves {
    pub points: Vec<Point>,
    interpolation: usize,
    /// Those of the edits, each once.
    pub gestures: Vec<Gesture>,
}

#[derive(Clone)]
pub enum Command {
    Points(Edit<Vec<Point>>),
    Interpolation(usize),
}

impl Default for Curves {
    fn default() -> Self {
        let points = [(0.0, 0.05), (0.25, 0.2), (0.55, 0.85), (0.75, 0.6), (1.0, 1.0)];
        Self { points: points.map(Point::from).into(), interpolation: 0, gestures: Vec::new() }
    }
}

impl Card for Curves {
    type Command = Command;
    const TITLE: &'static str = "Curve";
    const SIZE: Size = Size::new(440.0, 376.0);

    fn layout(&mut self, layout: &mut Layout<Command>, mut room: Rect) {
        let mut row = room.cut_bottom(ROW);
        room.cut_bottom(8.0);
        let (points, interpolation) = (self.points.clone(), INTERPOLATIONS[self.interpolation]);
        let curve = CurveEditor { interpolation, ..CurveEditor::new("Tone", &*points) };
        curve.show(layout, room, Command::Points);
        let names = ["Smooth", "Linear"].map(String::from);
        let chosen = (&names[..], self.interpolation);
        widgets::choice(layout, "Joins", row.cut_left(160.0), chosen, Command::Interpolation);
        row.cut_left(8.0);
        layout.add("greys", row).label(Role::Image, "Result").paint(move |painter| {
            let grey = |stripe: u32| {
                let x = f64::from(stripe) / f64::from(STRIPES);
                Color::BLACK.mix(Color::WHITE, evaluate_curve(&points, interpolation, x))
            };
            for (stripe, part) in (0..).zip(painter.bounds.columns(STRIPES as usize, 0.0)) {
                painter.gradient(part, Axis::Horizontal, grey(stripe), grey(stripe + 1));
            }
        });
    }

    fn update(&mut self, command: Command) {
        match command {
            Command::Points(edit) => {
                self.points = edit.value;
                self.gestures.push(edit.gesture);
                self.gestures.dedup();
            }
            Command::Interpolation(interpolation) => self.interpolation = interpolation,
        }
    }
}
