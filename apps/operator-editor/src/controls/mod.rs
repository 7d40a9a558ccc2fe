//! A row for each parameter, made from its declaration.

mod expression;
mod marking;
mod mask;
mod numbers;
mod row;
mod written;

use werkbank_app::chrome;
use werkbank_app::fields::{self, Rows};
use werkbank_graph::{Argument, Code, Color, Curve, Gradient, NodeId, ParameterType};
use werkbank_gui::widgets::{self, CurveEditor, ErrorMark, Icon, Rgba, Stop, TextField};
use werkbank_gui::{Cut, Layout, Point, ROW, Rect, Role, TextStyle};
use werkbank_jit::Expression;

pub(crate) use self::mask::drag_letters;
pub(crate) use self::row::{MARKS_WIDTH, cut_die, show as show_row};
pub(crate) use self::written::Written;
use crate::action::Action;
use crate::model::Model;
use crate::naming::linked_name;
use crate::reuse;
use crate::search::Search;

const CURVE_HEIGHT: f64 = 7.0 * ROW;

/// A button that shows what was chosen, and opens the search.
pub(crate) fn picker(
    layout: &mut Layout<Action>,
    label: &str,
    bounds: Rect,
    chosen: Option<String>,
    open: Action,
) {
    let item = layout.add(("picker", label), bounds).label(Role::Button, label);
    item.value(chosen.clone().unwrap_or_default()).on_click(open).paint(move |painter| {
        let (mut bounds, theme, standing) = (painter.bounds, painter.theme, painter.standing());
        let fill = if standing.hovered { theme.hovered } else { theme.control };
        let border = if standing.focused { theme.accent } else { fill };
        painter.bordered(bounds, widgets::RADIUS, fill, 1.0, border);
        Icon::ChevronDown.paint(painter, bounds.cut_right(ROW).center(), theme.muted);
        let (text, color) =
            chosen.as_deref().map_or(("empty", theme.muted), |text| (text, theme.text));
        painter.label(text, bounds.shrink(8.0, 0.0), TextStyle::medium(color).size(12.0));
    });
}

/// A field for an expression, in colour and with a mark on its fault.
fn expression_field(label: &str, text: &str, fault: Option<ErrorMark>) -> TextField {
    (TextField::new(label, text).monospaced().multiline().errors(fault))
        .highlighter(|text, _| fields::expression_spans(text, 0..text.len()))
}

fn code_field(label: &str, code: &Code) -> TextField {
    expression_field(label, code.text(), Expression::parse(code.text()).err().map(expression::mark))
}

fn text_field(label: &str, text: &str) -> TextField {
    TextField::new(label, text).in_lines()
}

pub(crate) fn show_parameters(
    layout: &mut Layout<Action>,
    rows: &mut Rows,
    model: &Model,
    id: NodeId,
) {
    let node = &model.graph[id];
    let Some(declaration) = &node.declaration else { return };
    for (written, letter) in Written::all(model, node).zip(drag_letters(declaration)) {
        let parameter = written.parameter();
        match &written.value {
            Argument::Overrides(values) => {
                reuse::show_own_values(layout, rows, model, node, values)
            }
            Argument::Link(_) => {
                let mut bounds = rows.next(layout, "Document", &parameter.help, ROW);
                bounds.cut_right(MARKS_WIDTH);
                let search = Action::OpenSearch(Search::Document(node.id.clone()));
                picker(layout, "Document", bounds, Some(linked_name(&model.graph, id)), search);
            }
            _ => layout.scope(("parameter", parameter.name), |layout| {
                // The letters reach only the edited operator.
                row::show(
                    layout,
                    rows,
                    model,
                    &written,
                    letter.filter(|_| model.selected == Some(id)),
                );
            }),
        }
    }
}

/// How high the control of a parameter is at a width.
fn control_height(layout: &mut Layout<Action>, written: &Written, width: f64) -> f64 {
    match &written.value {
        Argument::Gradient(_) if !written.is_animated() => widgets::GRADIENT_HEIGHT,
        Argument::Code(code) => code_field("", code).height(layout, width, 3),
        Argument::Text(text) => {
            // What starts empty is a name or a list, and seldom has lines.
            let is_short = written.parameter().default == Argument::Text("".into());
            text_field("", text).height(layout, width, if is_short { 1 } else { 2 })
        }
        Argument::Curve(_) if !written.is_animated() => CURVE_HEIGHT,
        Argument::Marking(_) => marking::HEIGHT,
        _ => ROW,
    }
}

/// The control for anything but numbers. One touch of it would replace an animation, so that only
/// shows its present value.
fn show_control(layout: &mut Layout<Action>, bounds: Rect, written: &Written) {
    let (label, kept) = (written.title(), written.clone());
    if !written.can_change(None) {
        return numbers::show_present(layout, &label, bounds, written.readout());
    }
    match (&written.value, written.parameter().value_type) {
        (Argument::Bool(checked), _) => {
            widgets::checkbox(
                layout,
                &label,
                bounds,
                *checked,
                kept.adjust(Argument::Bool(!checked), None),
            );
        }
        (Argument::Choice(chosen), ParameterType::Choice(names)) => {
            let titles: Vec<String> = names.iter().map(|name| chrome::title_of(name)).collect();
            let chosen = names.iter().position(|name| name == chosen).unwrap_or(0);
            widgets::choice(layout, &label, bounds, (&titles, chosen), |at| {
                kept.set(Argument::Choice(names[at]), None)
            });
        }
        (Argument::Color(color), _) => {
            widgets::color_field(layout, &label, bounds, Rgba(color.0), move |edit| {
                kept.adjust(Argument::Color(Color(edit.value.0)), Some(edit.gesture))
            })
        }
        (Argument::Gradient(gradient), _) => {
            let stops = gradient.stops().iter();
            let stops: Vec<Stop> =
                stops.map(|it| Stop { position: it.position, color: Rgba(it.color) }).collect();
            widgets::gradient_field(layout, &label, bounds, &stops, move |edit| {
                let stops = edit.value.iter().map(|stop| (stop.position, stop.color.0));
                kept.set(Argument::Gradient(Gradient::new(stops)), Some(edit.gesture))
            });
        }
        (Argument::Code(code), _) => {
            code_field(&label, code).show(layout, bounds, move |edit| {
                kept.set(Argument::Code(Code::new(&edit.value)), None)
            });
        }
        (Argument::Text(text), _) => {
            let field = text_field(&label, text);
            let field = if written.is_default() { field.replacing() } else { field };
            field.show(layout, bounds, move |edit| {
                kept.set(Argument::Text(edit.value.into()), None)
            });
        }
        (Argument::Curve(curve), _) => {
            let points = curve.points().map(|[x, y]| Point::new(x.into(), y.into()));
            CurveEditor::new(label, Vec::from_iter(points)).show(layout, bounds, move |edit| {
                let points = edit.value.iter().map(|point| [point.x as f32, point.y as f32]);
                kept.set(Argument::Curve(Curve::new(points)), Some(edit.gesture))
            });
        }
        (Argument::Marking(now), _) => marking::show(layout, bounds, written, *now),
        (Argument::Data(data), _) => {
            widgets::label(layout, &data.describe(), bounds, TextStyle::mono(layout.theme().muted));
        }
        _ => {}
    }
}
