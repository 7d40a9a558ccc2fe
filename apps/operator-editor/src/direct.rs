//! Editing with no stack in sight: inserting by letter, dragging by letter, and handles.

use werkbank_app::handles::{self, Draggable, Dragged, FINE_DRAG};
use werkbank_app::{Hint, chrome};
use werkbank_graph::{Declaration, Handle, Registry};
use werkbank_gui::widgets::NumberField;
use werkbank_gui::{Cursor, Flags, Gesture, Layout, Modifiers, Phase, Rect, Role, Vec2};

use crate::action::Action;
use crate::change::Change;
use crate::controls::{Written, drag_letters};
use crate::model::Model;
use crate::naming::operator_name;
use crate::reuse::OwnValue;

/// How far the pointer goes to take a parameter across its slider.
const TRAVEL: f64 = 400.0;

/// What Shift and a letter do. Of the operators with that letter, one for the selected type of
/// object comes first.
pub(crate) fn insertion(model: &Model, registry: &Registry, letter: char) -> Action {
    let (graph, letter) = (&model.graph, letter.to_ascii_uppercase());
    let selected = model.wire().and_then(|wire| graph.object_type(wire));
    let object = selected.unwrap_or(&graph.document().header().object);
    let add = |it: &Declaration| Change::Add { kind: it.kind, into: None };
    // What takes a mesh goes beside a scene, and asks for its mesh.
    let add = |it: &Declaration| match add(it) {
        plain if plain.is_possible(model, registry) || !crate::search::places(it, model) => plain,
        _ => Change::Convert { kind: it.kind, into: None },
    };
    let candidates = registry.declarations().filter(|it| it.letter == Some(letter));
    match candidates
        .min_by_key(|it| (!add(it).is_possible(model, registry), it.outputs[0].object != object))
    {
        Some(declaration) => Action::Change(add(declaration)),
        None => {
            Action::Complain(format!("No operator has the letter {letter}. Tab shows which do."))
        }
    }
}

/// What a drag can change: a parameter of an operator, or a link's value for one of its document.
enum Dial {
    Declared(Written),
    Linked(OwnValue),
}

impl Dial {
    fn fields(&self) -> Vec<NumberField> {
        match self {
            Self::Declared(written) => written.fields(),
            Self::Linked(own) => own.fields(),
        }
    }

    fn title(&self) -> String {
        match self {
            Self::Declared(written) => written.title(),
            Self::Linked(own) => own.title(),
        }
    }

    fn can_be_dragged(&self) -> bool {
        match self {
            Self::Declared(written) => written.can_be_dragged(),
            Self::Linked(own) => own.is_constant(),
        }
    }

    /// Sets it to what a drag has reached.
    fn drag_to(&self, exact: &[f64], is_fine: bool, gesture: Gesture) -> Action {
        let fields = self.fields().into_iter().zip(exact);
        let numbers: Vec<f64> =
            fields.map(|(field, &exact)| field.rounded(exact, is_fine)).collect();
        match self {
            Self::Declared(written) => written.set_numbers(&numbers, gesture),
            Self::Linked(own) => own.set_numbers(&numbers, gesture),
        }
    }
}

/// The parameters of the edited operator that have a letter.
fn lettered(model: &Model) -> impl Iterator<Item = (char, Dial)> {
    model.selected.into_iter().flat_map(|id| {
        let node = &model.graph[id];
        let letters = node.declaration.iter().flat_map(|it| drag_letters(it));
        let declared = letters.zip(Written::all(model, node).map(Dial::Declared));
        let linked = OwnValue::all(model, node).into_iter();
        let all = declared.chain(linked.map(|it| (it.letter, Dial::Linked(it))));
        all.filter_map(|(letter, it)| Some((letter?, it)))
    })
}

pub(crate) fn hints(model: &Model) -> Vec<Hint> {
    let (mut hints, mut of_link) = (Vec::<Hint>::new(), Vec::new());
    for (letter, dial) in lettered(model).filter(|(_, dial)| dial.can_be_dragged()) {
        match dial {
            Dial::Declared(written) => hints.push((letter.into(), written.parameter().name)),
            Dial::Linked(_) => of_link.push(letter.to_string()),
        }
    }
    hints.extend((!of_link.is_empty()).then(|| (of_link.join(" "), "its values")));
    hints.iter_mut().take(1).for_each(|(keys, _)| keys.insert_str(0, "Drag with "));
    hints
}

/// The handles of the edited operator, and what a drag of one does.
pub(crate) fn handles(
    model: &Model,
) -> (Vec<Draggable>, impl Fn(Dragged) -> Action + Clone + use<>) {
    let node = model.selected.map(|id| &model.graph[id]).filter(|node| !node.is_bypassed);
    // They stand where the defaults put them, which is not what a variant shows.
    let node = node.filter(|_| model.variant.is_none());
    let arguments = node.map(|node| node.arguments(model.time)).unwrap_or_default();
    let all = node.into_iter().flat_map(|node| Written::all(model, node));
    let (draggables, parameters): (Vec<_>, Vec<_>) = (all.filter(Written::can_be_dragged))
        .filter_map(|it| {
            let handle = it.parameter().handle?(&arguments)?;
            Some((
                Draggable {
                    title: it.title(),
                    readout: it.readout(),
                    numbers: it.numbers(),
                    handle,
                },
                it,
            ))
        })
        .unzip();
    (draggables, move |(at, edit): Dragged| {
        Dial::Declared(parameters[at].clone()).drag_to(&edit.value, false, edit.gesture)
    })
}

/// The numbers of a drag before they are rounded.
struct Exact(Vec<f64>);

/// While the letter of a parameter is held, covers the view with what takes the drag.
pub(crate) fn show_held(layout: &mut Layout<Action>, view: Rect, model: &Model) {
    let Some(held) = layout.held_letter().map(|letter| letter.to_ascii_uppercase()) else { return };
    let Some(((_, dial), id)) = lettered(model).find(|it| it.0 == held).zip(model.selected) else {
        return;
    };
    let node = &model.graph[id];
    let note = if dial.can_be_dragged() { "" } else { ", animated" };
    let name = chrome::title_of(operator_name(node));
    let fields = dial.fields();
    let numbers = Vec::from_iter(fields.iter().map(NumberField::shown)).join(" × ");
    let readout = format!("{name} · {} {numbers}{note}", dial.title());
    let handle = match &dial {
        Dial::Declared(it) => it.parameter().handle.and_then(|place| place(&node.arguments(0.0))),
        Dial::Linked(_) => None,
    };
    // A point follows the pointer, and everything else grows upwards.
    let upwards = if handle == Some(Handle::Position) { 1.0 } else { -1.0 };
    let cursor = if fields.len() == 1 { Cursor::ResizeX } else { Cursor::ResizeRising };
    (layout.add("held letter", view).label(Role::Slider, "Readout").value(&readout))
        .flags(Flags::BLOCK_FOCUS)
        .cursor(cursor)
        .paint(move |painter| {
            handles::paint_readout(painter, &readout, (12.0, view.height() - 36.0).into(), 1.0)
        })
        .on_drag(move |drag, reply| {
            let present = || fields.iter().map(|field| field.value).collect();
            let exact = reply.forget().map_or_else(present, |Exact(numbers)| numbers);
            if drag.phase != Phase::Move || !dial.can_be_dragged() {
                return;
            }
            let is_fine = drag.modifiers.contains(Modifiers::SHIFT);
            let Vec2 { x, y } = drag.delta / TRAVEL * if is_fine { FINE_DRAG } else { 1.0 };
            let moves = fields.iter().zip(exact).zip([x, y * upwards]);
            let exact: Vec<f64> = moves
                .map(|((field, at), by)| {
                    (at + by * field.span()).clamp(*field.limit.start(), *field.limit.end())
                })
                .collect();
            reply.send(dial.drag_to(&exact, is_fine, reply.gesture()));
            reply.remember(Exact(exact));
        });
}

/// What a search shows beside an operator to add: the keys that insert it, if there are any.
pub(crate) fn key_tag(letter: Option<char>) -> String {
    letter.map_or("new".into(), |letter| format!("Shift+{letter}"))
}
