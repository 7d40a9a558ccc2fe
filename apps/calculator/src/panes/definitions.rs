//! The list of curves and variables.

use werkbank_app::chrome;
use werkbank_gui::widgets::{self, Icon};
use werkbank_gui::{
    Color, Cursor, Cut, Drag, Flags, Layout, Movement, Phase, Rect, Reply, Role, SCROLL_BAR, Size,
    TextStyle,
};
use werkbank_jit::expression::format_value;

use super::{count, paint_row, row_button};
use crate::calculator::{Action, Calculator, Change};
use crate::ink::{paint_formula, paint_swatch};
use crate::plot::colors;
use crate::scope::Scope;
use crate::sheet::{ANSWER, Curve, Variable};

const ROW_HEIGHT: f64 = 28.0;
const MARGIN: f64 = 8.0;
/// The room before a definition, for a curve's colours.
const MARK: f64 = 28.0;

/// A variable's value and the pointer's x when the drag began.
struct Gripped(f32, f64);

impl Calculator {
    pub(super) fn show_definitions(&self, layout: &mut Layout<Action>, mut pane: Rect) {
        let sheet = &self.state.sheet;
        let census = count(sheet.variables.len() + sheet.curves.len(), ["name", "names"]);
        chrome::pane_header(layout, &mut pane, "variables", &census);
        layout.add("variables ground", pane).paint(|it| it.rect(it.bounds, it.theme.panel));
        let scope = Scope::of(sheet);
        layout.movable("variables", pane, Movement::SHEET.padding(MARGIN), |layout| {
            let mut room = Rect::new(MARGIN, MARGIN, pane.width() - SCROLL_BAR, f64::MAX);
            for (position, curve) in sheet.curves.iter().enumerate() {
                let theme = layout.theme();
                let colors = scope.check(curve).map(|(_, size)| colors(position, size, &theme));
                let (row, colors) = (room.cut_top(ROW_HEIGHT), colors.map_err(|it| it.message));
                layout.scope(&curve.name, |layout| show_curve(layout, row, curve, colors));
            }
            for variable in &sheet.variables {
                let row = room.cut_top(ROW_HEIGHT);
                layout.scope(&variable.name, |layout| show_variable(layout, row, variable));
            }
            let last = format!("{ANSWER} = {}", format_value(sheet.last_value()));
            let mut row = room.cut_top(ROW_HEIGHT);
            row.cut_left(MARK);
            widgets::label(layout, &last, row, TextStyle::mono(layout.theme().muted));
        });
    }
}

fn show_removal(layout: &mut Layout<Action>, mut row: Rect, name: &str) {
    let forget = Action::Change(Change::Forget(name.into()));
    row.cut_right(4.0);
    let label = format!("Forget {name}");
    row_button(layout, &mut row, (&label, Icon::Cross), move |reply| reply.send(forget.clone()))
        .tooltip(label.clone());
}

/// `colors` are those of its components, or else why it cannot be plotted.
fn show_curve(
    layout: &mut Layout<Action>,
    mut row: Rect,
    curve: &Curve,
    colors: Result<Vec<Color>, String>,
) {
    let (entry, is_hidden) = (curve.entry(), curve.is_hidden);
    let fault = colors.as_ref().err().map(|message| chrome::prose(message)).unwrap_or_default();
    (layout.add("curve", row).label(Role::Item, format!("Curve {}", curve.name)))
        .value(if fault.is_empty() { &curve.formula } else { &fault })
        .tooltip(if fault.is_empty() { "Click to edit" } else { &fault })
        .on_click(Action::Use(entry.clone()))
        .paint(move |painter| {
            paint_row(painter, false);
            let mut room = painter.bounds.shrink(MARK, 0.0);
            room.x0 += paint_formula(painter, &entry, room, 12.0) + 12.0;
            painter.label(&fault, room, TextStyle::body(painter.theme.error).size(12.0));
        });
    (layout.add("mark", row.cut_left(MARK)).label(Role::Checkbox, format!("Show {}", curve.name)))
        .flags_if(!is_hidden, Flags::CHECKED)
        .value(if is_hidden { "off" } else { "on" })
        .tooltip(if is_hidden { "Shows the curve" } else { "Hides the curve" })
        .on_click(Action::Change(Change::Hide(curve.name.clone(), !is_hidden)))
        .paint(move |painter| {
            let (mark, theme) = (painter.bounds.centered(Size::new(12.0, 12.0)), painter.theme);
            widgets::paint_focus_ring(painter, mark, 3.0);
            match &colors {
                Err(_) => Icon::Warning.paint(painter, mark.center(), theme.error),
                Ok(_) if is_hidden => {
                    painter.bordered(mark, 3.0, Color::TRANSPARENT, 1.5, theme.muted)
                }
                Ok(colors) => {
                    for (stripe, &color) in mark.columns(colors.len(), 0.0).zip(colors) {
                        painter.set_clip(Some(stripe));
                        painter.rounded(mark, 3.0, color);
                    }
                    painter.set_clip(None);
                }
            }
        });
    show_removal(layout, row, &curve.name);
}

fn show_variable(layout: &mut Layout<Action>, row: Rect, variable: &Variable) {
    let (entry, value) = (variable.entry(), variable.value.clone());
    let item = layout.add("variable", row);
    item.label(Role::Item, format!("Variable {}", variable.name)).value(format_value(&value));
    item.tooltip("Click to edit").on_click(Action::Use(entry.clone()));
    if let [number] = value[..]
        && number.is_finite()
    {
        let variable = variable.clone();
        (item.cursor(Cursor::ResizeX).tooltip("Drag sideways to change it, or click to edit"))
            .on_drag(move |drag, reply| drag_variable(&variable, drag, reply));
    }
    item.paint(move |painter| {
        paint_row(painter, false);
        let mut room = painter.bounds.shrink(MARK, 0.0);
        room.cut_right(8.0);
        paint_swatch(painter, &mut room, &value);
        paint_formula(painter, &entry, room, 12.0);
    });
    show_removal(layout, row, &variable.name);
}

fn drag_variable(variable: &Variable, drag: &Drag, reply: &mut Reply<Action>) {
    if drag.phase == Phase::Press {
        reply.remember(Gripped(variable.value[0], drag.position.x));
    }
    let Some(&Gripped(start, origin)) = reply.recall() else { return };
    if drag.is_click() {
        reply.send(Action::Use(variable.entry()));
    } else if drag.moved {
        let number = if drag.phase == Phase::Cancel {
            start
        } else {
            dragged(start, drag.position.x - origin)
        };
        let variable = Variable { name: variable.name.clone(), value: vec![number] };
        let (gesture, is_over) = (reply.gesture(), drag.phase != Phase::Move);
        reply.send(Action::Change(Change::Drag { variable, gesture, is_over }));
    }
}

/// Each unit of distance is one step of the number's third digit.
fn dragged(start: f32, distance: f64) -> f32 {
    let magnitude = if start == 0.0 { 0.0 } else { f64::from(start.abs().log10()).floor() };
    let step = 10_f64.powf(magnitude - 2.0);
    let number = (f64::from(start) / step + distance).round() * step;
    // Adding zero makes a negative zero an ordinary one.
    (number as f32).clamp(f32::MIN, f32::MAX) + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_moves_by_round_steps_that_suit_the_number() {
        let drags = [(1.5, 50.0), (0.0, -25.0), (440.0, 3.4), (0.002, 100.0), (1.0, -100.0)];
        assert_eq!(drags.map(|(start, by)| dragged(start, by)), [2.0, -0.25, 443.0, 0.003, 0.0]);
        assert_eq!(dragged(3e38, 1000.0), f32::MAX);
    }
}
