//! The rows of the export dialog. Each control answers with the form as it is after the edit.

use std::ops::RangeInclusive;

use werkbank_gui::widgets::{self, NumberField, TextField};
use werkbank_gui::{Cut, Layout, Rect, TextStyle};

use super::ExportForm;
use crate::shell::Command;
use crate::shell::dialogs::Dialog;

pub const ROW: f64 = 34.0;
pub const LABEL_WIDTH: f64 = 92.0;

/// Those of a choice: each with its title, whether it is the chosen one, and the form that it leads to.
pub type Options = Vec<(String, bool, ExportForm)>;

fn edited(form: ExportForm) -> Command {
    Command::Dialog(Some(Dialog::Export(form)))
}

pub struct Controls<'a, 'b, 'pass> {
    pub layout: &'a mut Layout<'b, 'pass, Command>,
    /// What is left for further rows.
    pub room: Rect,
}

impl Controls<'_, '_, '_> {
    pub fn row(&mut self) -> Rect {
        self.room.cut_top(ROW).shrink(0.0, 4.0)
    }

    pub fn halves(&mut self) -> [Rect; 2] {
        let mut row = self.row();
        let left = row.cut_left((row.width() / 2.0).round() - 8.0);
        row.cut_left(16.0);
        [left, row]
    }

    pub fn divide(&mut self) {
        let line = self.room.cut_top(13.0).shrink(0.0, 6.0);
        let item = self.layout.add(("divider", line.y0.to_bits()), line);
        item.paint(|painter| painter.rect(painter.bounds, painter.theme.control));
    }

    /// Shows the label, and returns the place for its control.
    fn labelled(&mut self, label: &str, mut row: Rect) -> Rect {
        let (text, style) = (label.to_owned(), TextStyle::body(self.layout.theme().text));
        let item = self.layout.add(("row", label), row.cut_left(LABEL_WIDTH));
        item.paint(move |painter| _ = painter.label(&text, painter.bounds, style));
        row
    }

    pub fn text(
        &mut self,
        (label, help): (&str, &str),
        (text, placeholder): (&str, &str),
        edit: impl Fn(String) -> ExportForm + 'static,
    ) {
        let row = self.row();
        let bounds = self.labelled(label, row);
        let field = TextField::new(label, text).placeholder(placeholder).live().selecting_all();
        field.show(self.layout, bounds, move |it| edited(edit(it.value))).tooltip(help);
    }

    pub fn choice(&mut self, label: &str, row: Rect, options: Options) {
        let bounds = self.labelled(label, row);
        let names: Vec<_> = options.iter().map(|(name, ..)| name.clone()).collect();
        let chosen = options.iter().position(|&(_, is_chosen, _)| is_chosen).unwrap_or(0);
        widgets::choice(self.layout, label, bounds, (&names, chosen), |at| {
            edited(options[at].2.clone())
        });
    }

    pub fn number(
        &mut self,
        row: Rect,
        field: NumberField,
        edit: impl Fn(f64) -> ExportForm + 'static,
    ) {
        let bounds = self.labelled(&field.label, row);
        field.show(self.layout, bounds, move |it| edited(edit(it.value)));
    }

    pub fn tick(&mut self, label: &str, row: Rect, is_ticked: bool, toggled: ExportForm) {
        widgets::checkbox(self.layout, label, row, is_ticked, edited(toggled));
    }
}

/// A field for whole numbers, whose slider ends at `usual`.
pub fn whole(label: &str, value: u32, limit: RangeInclusive<u32>, usual: u32) -> NumberField {
    let (least, most) = (f64::from(*limit.start()), f64::from(*limit.end()));
    let field = NumberField::new(label, value.into(), least..=most);
    NumberField { whole: true, slider: least..=usual.into(), ..field }
}
