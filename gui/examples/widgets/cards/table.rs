//! A table that the app sorts, with a column of widgets.

use werkbank_gui::widgets::{
    self, Collection, Column, ColumnChange, Entry, Order, Pick, Selection,
};
use werkbank_gui::{Align, Layout, Rect, Size};

use crate::card::Card;

const KINDS: [&str; 7] = ["Bricks", "Perlin", "Cells", "Warp", "Levels", "Blur", "Blend"];

#[derive(Clone)]
pub enum Command {
    Pick(Pick),
    Column(ColumnChange),
}

struct Operator {
    name: String,
    side: u32,
    microseconds: u32,
    percent: u32,
}

pub struct Table {
    rows: Vec<Operator>,
    columns: [Column; 4],
    selection: Selection,
}

impl Default for Table {
    fn default() -> Self {
        let operator = |number: u32| Operator {
            name: format!("{} {}", KINDS[number as usize % KINDS.len()], number / 7 + 1),
            side: 256 << (number * number % 5),
            microseconds: (number * 7919 + 410) % 12_007,
            percent: (number * 37 + 64) % 101,
        };
        let columns = [
            Column::new("Operator", 160.0),
            Column::new("Pixels", 96.0).align(Align::Right),
            Column::new("Time", 110.0).align(Align::Right),
            Column::new("Cached", 140.0),
        ];
        Self { rows: (0..1000).map(operator).collect(), columns, selection: Selection::default() }
    }
}

impl Card for Table {
    type Command = Command;
    const TITLE: &'static str = "Table";
    const SIZE: Size = Size::new(520.0, 376.0);

    fn layout(&mut self, layout: &mut Layout<Command>, room: Rect) {
        let rows = Collection::new("Operators", self.rows.len(), &self.selection, Command::Pick);
        rows.several().table(layout, room, &self.columns, Command::Column, |row, column| {
            let Operator { ref name, side, microseconds, percent } = self.rows[row];
            match column {
                0 => Entry::new(name),
                1 => Entry::new(side.to_string()),
                2 => Entry::new(format!("{:.2} ms", f64::from(microseconds) / 1000.0)),
                _ => Entry::new(format!("{percent} %")).content(move |layout, room| {
                    widgets::progress_bar(layout, name, room, f64::from(percent) / 100.0);
                }),
            }
        });
    }

    fn update(&mut self, command: Command) {
        match command {
            Command::Pick(Pick::Select(selection)) => self.selection = selection,
            Command::Pick(Pick::Activate(row)) => self.rows[row].percent = 100,
            Command::Column(change) => {
                change.apply(&mut self.columns);
                if let ColumnChange::Sort(column, order) = change {
                    self.sort(column, order);
                }
            }
        }
    }
}

impl Table {
    fn sort(&mut self, column: usize, order: Order) {
        self.rows.sort_by(|a, b| {
            let (a, b) = if order == Order::Ascending { (a, b) } else { (b, a) };
            match column {
                0 => a.name.cmp(&b.name),
                1 => a.side.cmp(&b.side),
                2 => a.microseconds.cmp(&b.microseconds),
                _ => a.percent.cmp(&b.percent),
            }
        });
        // It holds positions, which now are those of other rows.
        self.selection = Selection::default();
    }
}
