//! The controls for single values.

use werkbank_gui::widgets::{self, Button, Edit, Emphasis, NumberField, Rgba, Stop, TextField};
use werkbank_gui::{Cut, Layout, ROW, Rect, Size, TextStyle, Track};

use crate::card::Card;

#[derive(Clone)]
pub struct Controls {
    amount: f64,
    offset: Vec<f64>,
    name: String,
    edges: usize,
    mode: usize,
    is_filtered: bool,
    is_live: bool,
    tint: Rgba,
    stops: Vec<Stop>,
}

impl Default for Controls {
    fn default() -> Self {
        let stop = |position, [r, g, b]: [f32; 3]| Stop { position, color: Rgba([r, g, b, 1.0]) };
        Self {
            amount: 0.43,
            offset: vec![0.25, 0.6],
            name: "Old bricks".into(),
            edges: 0,
            mode: 1,
            is_filtered: true,
            is_live: false,
            tint: Rgba([0.37, 0.7, 0.94, 0.8]),
            stops: vec![
                stop(0.0, [0.1, 0.05, 0.2]),
                stop(0.55, [0.9, 0.3, 0.1]),
                stop(1.0, [1.0, 0.9, 0.5]),
            ],
        }
    }
}

impl Controls {
    /// A handler that sends these values with one changed.
    fn with<T>(&self, set: fn(&mut Self, T)) -> impl Fn(Edit<T>) -> Self + use<T> {
        let unchanged = self.clone();
        move |edit| {
            let mut values = unchanged.clone();
            set(&mut values, edit.value);
            values
        }
    }
}

impl Card for Controls {
    /// The values as they should be from now on.
    type Command = Self;
    const TITLE: &'static str = "Controls";
    const SIZE: Size = Size::new(440.0, 376.0);

    fn layout(&mut self, layout: &mut Layout<Self>, mut room: Rect) {
        let style = TextStyle::body(layout.theme().text);
        let mut row = |layout: &mut Layout<Self>, label: &str, height: f64| {
            let [mut name, control] =
                room.cut_top(height).row([Track::Fixed(100.0), Track::Share(1.0)], 0.0);
            room.cut_top(8.0);
            widgets::label(layout, label, name.cut_top(ROW), style);
            control
        };
        let bounds = row(layout, "Amount", ROW);
        (NumberField { default: 0.5, ..NumberField::new("Amount", self.amount, 0.0..=1.0) })
            .show(layout, bounds, self.with(|values, amount| values.amount = amount))
            .tooltip("Drag, with Shift for fine steps. Click to type. The right button resets.");
        let bounds = row(layout, "Offset", ROW);
        let fields =
            self.offset.iter().map(|&value| NumberField::new("Offset", value, 0.0..=1.0)).collect();
        widgets::vector_field(
            layout,
            bounds,
            fields,
            "",
            self.with(|values, offset| values.offset = offset),
        );
        let bounds = row(layout, "Name", ROW);
        TextField::new("Name", &self.name).show(
            layout,
            bounds,
            self.with(|values, name| values.name = name),
        );
        let bounds = row(layout, "Edges", ROW);
        let edges = ["Wrap", "Clamp", "Mirror"].map(String::from);
        widgets::choice(layout, "Edges", bounds, (&edges, self.edges), |edges| Self {
            edges,
            ..self.clone()
        });
        let bounds = row(layout, "Mode", ROW);
        let modes = ["Normal", "Multiply", "Screen", "Overlay", "Soft light", "Difference"]
            .map(String::from);
        widgets::choice(layout, "Mode", bounds, (&modes, self.mode), |mode| Self {
            mode,
            ..self.clone()
        });
        let bounds = row(layout, "Sampling", ROW);
        widgets::checkbox(
            layout,
            "Filter",
            bounds,
            self.is_filtered,
            Self { is_filtered: !self.is_filtered, ..self.clone() },
        );
        let bounds = row(layout, "Preview", ROW);
        widgets::switch(
            layout,
            "Live",
            bounds,
            self.is_live,
            Self { is_live: !self.is_live, ..self.clone() },
        );
        let bounds = row(layout, "Tint", ROW);
        widgets::color_field(
            layout,
            "Tint",
            bounds,
            self.tint,
            self.with(|values, tint| values.tint = tint),
        );
        let bounds = row(layout, "Ramp", widgets::GRADIENT_HEIGHT);
        widgets::gradient_field(
            layout,
            "Ramp",
            bounds,
            &self.stops,
            self.with(|values, stops| values.stops = stops),
        );
        let bounds = row(layout, "Progress", ROW);
        widgets::progress_bar(layout, "Progress", bounds, self.amount);
        let [reset, half, full] = row(layout, "Buttons", ROW).row([Track::Share(1.0); 3], 8.0);
        Button::new("Reset").emphasis(Emphasis::Primary).show(layout, reset, Self::default());
        Button::new("Halve").show(layout, half, Self { amount: self.amount / 2.0, ..self.clone() });
        (Button::new("Fill").emphasis(Emphasis::Quiet).enabled(self.amount < 1.0)).show(
            layout,
            full,
            Self { amount: 1.0, ..self.clone() },
        );
    }

    fn update(&mut self, values: Self) {
        *self = values;
    }
}
