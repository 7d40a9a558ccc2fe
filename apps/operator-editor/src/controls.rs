//! A control for each type of parameter, made from its declaration.

use std::rc::Rc;

use werkbank_app::chrome;
use werkbank_app::fields::{self, Rows};
use werkbank_graph::{Argument, Code, Color, Gradient, NodeId, Parameter, ParameterType, Unit};
use werkbank_gui::widgets::{self, Button, ErrorMark, Icon, NumberField, Rgba, Stop, TextField};
use werkbank_gui::{Cut, GAP, Gesture, Layout, ROW, Rect, Role, TextStyle};
use werkbank_jit::Expression;

use crate::action::Action;
use crate::change::Change;
use crate::model::Model;
use crate::naming::linked_name;
use crate::overrides;
use crate::search::Search;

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
        painter.bordered(
            bounds,
            widgets::RADIUS,
            fill,
            1.0,
            if standing.focused { theme.accent } else { fill },
        );
        Icon::ChevronDown.paint(painter, bounds.cut_right(ROW).center(), theme.muted);
        let (text, color) =
            chosen.as_deref().map_or(("empty", theme.muted), |text| (text, theme.text));
        painter.label(text, bounds.shrink(8.0, 0.0), TextStyle::medium(color).size(12.0));
    });
}

/// A field for an expression, in colour and with a mark on what cannot be read.
fn code_field(label: &str, text: &str) -> TextField {
    let fault = Expression::parse(text).err();
    let mark = fault
        .map(|fault| ErrorMark { message: chrome::prose(&fault.to_string()), range: fault.span });
    (TextField::new(label, text).monospaced().multiline().errors(mark))
        .highlighter(|text, _| fields::expression_spans(text, 0..text.len()))
}

type Setter = Rc<dyn Fn(Argument, Option<Gesture>) -> Action>;

pub(crate) fn show_parameters(
    layout: &mut Layout<Action>,
    rows: &mut Rows,
    model: &Model,
    id: NodeId,
) {
    let node = &model.graph[id];
    let parameters = node.declaration.iter().flat_map(|declaration| &declaration.parameters);
    for ((parameter, value), setting) in parameters.zip(node.arguments(0.0)).zip(&node.settings) {
        let (operator, name) = (node.id.clone(), parameter.name);
        let set: Setter = Rc::new(move |value, gesture| {
            Action::Change(Change::Set {
                operator: operator.clone(),
                parameter: name,
                value,
                gesture,
            })
        });
        let written = model.graph.document().root().at(&["op", &node.id, name]);
        if let Argument::Overrides(values) = &value {
            overrides::show(layout, rows, model, node, values);
            continue;
        }
        match written
            .filter(|_| setting.is_animated() && parameter.value_type != ParameterType::Code)
        {
            Some(written) => {
                show_animated(layout, rows, parameter, &written.to_string(), set(value, None))
            }
            None if matches!(parameter.value_type, ParameterType::Link(_)) => {
                let bounds = rows.next(layout, "Document", &parameter.help, ROW);
                let search = Action::OpenSearch(Search::Document(node.id.clone()));
                picker(layout, "Document", bounds, Some(linked_name(&model.graph, id)), search);
            }
            None => show_control(layout, rows, parameter, value, set),
        }
    }
}

/// A slider would replace the animation at a touch, so that takes a button of its own.
fn show_animated(
    layout: &mut Layout<Action>,
    rows: &mut Rows,
    parameter: &Parameter,
    written: &str,
    freeze: Action,
) {
    let mut bounds = rows.next(layout, &chrome::title_of(parameter.name), &parameter.help, ROW);
    layout.scope(parameter.name, |layout| {
        let button = Button::new("Make constant");
        let place = bounds.cut_right(button.width(layout));
        button.show(layout, place, freeze).tooltip("Replaces the animation by its value at time 0");
        bounds.cut_right(2.0 * GAP);
        widgets::label(layout, written, bounds, TextStyle::mono(layout.theme().muted));
    });
}

fn show_control(
    layout: &mut Layout<Action>,
    rows: &mut Rows,
    parameter: &Parameter,
    value: Argument,
    set: Setter,
) {
    let label = chrome::title_of(parameter.name);
    let code = |code: &Code| code_field(&label, code.text());
    let height = match &value {
        Argument::Gradient(_) => widgets::GRADIENT_HEIGHT,
        Argument::Code(text) => {
            code(text).height(layout, rows.room.width() - rows.label_width(), 3)
        }
        _ => ROW,
    };
    let bounds = rows.next(layout, &label, &parameter.help, height);
    match (&value, parameter.value_type) {
        (Argument::Bool(checked), _) => {
            widgets::checkbox(
                layout,
                &label,
                bounds,
                *checked,
                set(Argument::Bool(!checked), None),
            );
        }
        (Argument::Choice(chosen), ParameterType::Choice(names)) => {
            let titles: Vec<String> = names.iter().map(|name| chrome::title_of(name)).collect();
            let chosen = names.iter().position(|name| name == chosen).unwrap_or(0);
            widgets::choice(layout, &label, bounds, (&titles, chosen), |at| {
                set(Argument::Choice(names[at]), None)
            });
        }
        (Argument::Color(color), _) => {
            widgets::color_field(layout, &label, bounds, Rgba(color.0), move |edit| {
                set(Argument::Color(Color(edit.value.0)), Some(edit.gesture))
            })
        }
        (Argument::Gradient(gradient), _) => {
            let stops = gradient.stops().iter();
            let stops: Vec<Stop> =
                stops.map(|it| Stop { position: it.position, color: Rgba(it.color) }).collect();
            widgets::gradient_field(layout, &label, bounds, &stops, move |edit| {
                let stops = edit.value.iter().map(|stop| (stop.position, stop.color.0));
                set(Argument::Gradient(Gradient::new(stops)), Some(edit.gesture))
            });
        }
        (Argument::Code(text), _) => {
            code(text).show(layout, bounds, move |edit| {
                set(Argument::Code(Code::new(&edit.value)), None)
            });
        }
        (Argument::Data(data), _) => {
            widgets::label(layout, &data.describe(), bounds, TextStyle::mono(layout.theme().muted));
        }
        _ => show_numbers(layout, bounds, parameter, &value, &set),
    }
}

fn numbers_of(argument: &Argument) -> Vec<f64> {
    match argument {
        Argument::Float(number) => vec![(*number).into()],
        Argument::Int(number) => vec![(*number).into()],
        Argument::Floats(numbers) => numbers.iter().copied().map(f64::from).collect(),
        Argument::Ints(numbers) => numbers.iter().copied().map(f64::from).collect(),
        _ => Vec::new(),
    }
}

fn argument_of(value_type: ParameterType, numbers: &[f64]) -> Argument {
    match value_type {
        ParameterType::Int => Argument::Int(numbers[0] as i32),
        ParameterType::Ints(_) => Argument::Ints(numbers.iter().map(|&it| it as i32).collect()),
        ParameterType::Floats(_) => Argument::Floats(numbers.iter().map(|&it| it as f32).collect()),
        _ => Argument::Float(numbers[0] as f32),
    }
}

/// One field for each number of a scalar or vector.
fn show_numbers(
    layout: &mut Layout<Action>,
    bounds: Rect,
    parameter: &Parameter,
    value: &Argument,
    set: &Setter,
) {
    let (value_type, set) = (parameter.value_type, Rc::clone(set));
    let whole = matches!(value_type, ParameterType::Int | ParameterType::Ints(_));
    let field = |(value, default)| NumberField {
        label: chrome::title_of(parameter.name),
        value,
        slider: parameter.slider.clone().unwrap_or(0.0..=if whole { 100.0 } else { 1.0 }),
        limit: parameter.limit.clone().unwrap_or(i32::MIN.into()..=i32::MAX.into()),
        whole,
        default,
        unit: if parameter.unit == Some(Unit::Degrees) { "°" } else { "" },
        parse: fields::parse_number,
    };
    let fields =
        numbers_of(value).into_iter().zip(numbers_of(&parameter.default)).map(field).collect();
    widgets::vector_field(layout, bounds, fields, &chrome::prose(&parameter.help), move |edit| {
        set(argument_of(value_type, &edit.value), Some(edit.gesture))
    });
}
