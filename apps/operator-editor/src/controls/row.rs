//! The row of one parameter: its label, letter, control, marks and context menu.

use werkbank_app::fields::Rows;
use werkbank_graph::Argument;
use werkbank_gui::draw::Stroke;
use werkbank_gui::kurbo::BezPath;
use werkbank_gui::widgets::{self, Button, Icon, MenuEntry, RADIUS};
use werkbank_gui::{
    Align, Color, Cut, GAP, Id, Item, Layout, Painter, Phase, ROW, Rect, Reply, Role, Size,
    TextStyle, Vec2,
};

use super::written::{Part, Written};
use super::{control_height, expression, mask, numbers, show_control};
use crate::action::Action;
use crate::change::is_resettable;
use crate::model::Model;

const MARK: f64 = 20.0;
/// What the marks take at the end of each row.
pub(crate) const MARKS_WIDTH: f64 = 2.0 * MARK + GAP;

/// The rectangle behind a row, which owns its menu and remembers for its fields.
#[derive(Clone)]
pub(super) struct Anchor {
    pub id: Id,
    menu: Id,
    /// The parts that have a row for their expression now.
    open: Vec<Part>,
}

/// The user may be opening an expression beside these, and will want to type in it.
pub(super) struct Expecting(pub Option<Vec<Part>>);

impl Anchor {
    pub fn expect_expression(&self, reply: &mut Reply<Action>) {
        reply.remember_for(self.id, Expecting(Some(self.open.clone())));
    }

    pub fn offer_menu(&self, item: &mut Item<Action>) {
        let anchor = self.clone();
        item.on_context(move |drag, reply| {
            if drag.phase == Phase::Release {
                anchor.expect_expression(reply);
                widgets::open_context_menu(reply, anchor.menu, drag);
            }
        });
    }
}

pub(crate) fn show(
    layout: &mut Layout<Action>,
    rows: &mut Rows,
    model: &Model,
    written: &Written,
    letter: Option<char>,
) {
    let (parameter, left) = (written.parameter(), rows.room.x0);
    let height =
        control_height(layout, written, rows.room.width() - rows.label_width() - MARKS_WIDTH);
    let mut bounds = rows.next(layout, &written.title(), &parameter.help, height);
    if let Some(source) = &written.replaced_by {
        bounds.cut_right(MARKS_WIDTH);
        return show_replaced(layout, bounds, &written.title(), source);
    }
    let whole = Rect { x0: left, ..bounds };
    let menu = widgets::context_menu(layout, "parameter", whole, || menu(model, written));
    let open = expression::open_parts(model, written);
    let item = layout.add("anchor", whole);
    let anchor = Anchor { id: item.id(), menu, open };
    anchor.offer_menu(item);

    if let Some(letter) = letter.filter(|_| written.can_be_dragged()) {
        show_letter(layout, bounds, &written.title(), letter);
    }
    let mut marks = bounds.cut_right(MARKS_WIDTH).cut_top(ROW);
    show_animation_mark(layout, marks.cut_right(MARK), written, &anchor);
    if is_resettable(parameter) && !written.is_default() {
        let (label, reset) = (format!("Reset {}", written.title()), written.reset());
        mark(layout, marks.cut_right(MARK), label, move |reply| reply.send(reset.clone()))
            .tooltip("Goes back to the default")
            .paint(|painter| paint_icon(painter, Icon::Reset));
    }
    let show_die = cut_die(&mut bounds, written.new_seed());
    match written.value {
        Argument::Int(bits) if mask::is_mask(parameter) && !written.is_animated() => {
            mask::show(layout, bounds, written, bits)
        }
        _ if written.numbers().is_empty() => show_control(layout, bounds, written),
        _ => numbers::show(layout, bounds, written, &anchor),
    }
    show_die(layout);
    for &part in &anchor.open {
        expression::show(layout, rows, model, (written, &anchor), part);
    }
}

/// Stands in for a control that would do nothing, because an input gives the value.
fn show_replaced(layout: &mut Layout<Action>, bounds: Rect, label: &str, source: &str) {
    let text = format!("from {source}");
    (layout.add("replaced", bounds).label(Role::Text, label).value(&text))
        .tooltip("The input of this name is connected. Empty it to set a value here.")
        .paint(move |painter| {
            let (bounds, theme) = (painter.bounds, painter.theme);
            painter.bordered(bounds, RADIUS, Color::TRANSPARENT, 1.0, theme.line);
            painter.label(&text, bounds.shrink(8.0, 0.0), TextStyle::body(theme.muted).size(12.0));
        });
}

/// Cuts the die off the right of a control's place. The function that is returned shows it, so that
/// Tab can reach it after the control.
pub(crate) fn cut_die(
    bounds: &mut Rect,
    new_seed: Option<Action>,
) -> impl FnOnce(&mut Layout<Action>) + use<> {
    let die = new_seed.map(|action| (bounds.cut_right(ROW + GAP).cut_right(ROW), action));
    move |layout| {
        if let Some((place, action)) = die {
            let button = Button::new("New seed").icon(Icon::Dice);
            button.show(layout, place, action).tooltip("Picks a new seed");
        }
    }
}

fn menu(model: &Model, written: &Written) -> Vec<MenuEntry<Action>> {
    let mut entries = Vec::new();
    let count = written.numbers().len();
    let parts = std::iter::once(None).chain((0..count).filter(|_| count > 1).map(Some));
    let is_one_expression = written.expressions().iter().any(|(part, _)| part.is_none());
    for part in parts.filter(|part| part.is_none() || !is_one_expression) {
        let axis = written.axis(part);
        if !written.is_constant(part) {
            entries.push(MenuEntry::new(format!("Make{axis} constant"), written.freeze(part)));
        } else if written.takes_expression() {
            let label =
                if axis.is_empty() { "Expression".into() } else { format!("Expression for{axis}") };
            let keys = if count == 1 || part.is_some() { "=" } else { "" };
            entries.push(MenuEntry::new(label, written.open_expression(part)).shortcut(keys));
        }
    }
    entries.extend(written.new_seed().map(|action| MenuEntry::new("New seed", action)));
    let expose = written.expose(model);
    entries.extend(expose.map(|action| MenuEntry::new("Expose this parameter", action)));
    if !entries.is_empty() {
        entries.push(MenuEntry::separator());
    }
    let resets = is_resettable(written.parameter()) && !written.is_default();
    entries.push(MenuEntry::new("Reset", written.reset()).enabled(resets));
    let all = crate::parameters::reset_all(model, &written.operator);
    entries.extend(all.map(|action| MenuEntry::new("Reset all", action)));
    entries
}

/// The letter of a parameter, at the left of its control.
fn show_letter(layout: &mut Layout<Action>, control: Rect, title: &str, letter: char) {
    let bounds = Rect::from_origin_size((control.x0 - 22.0, control.y0 + 4.0), (16.0, 16.0));
    let is_held = layout.held_letter() == Some(letter.to_ascii_lowercase());
    (layout.add("letter", bounds).label(Role::Text, format!("Letter of {title}")))
        .value(letter)
        .tooltip(format!("Hold {letter} and drag in the view"))
        .paint(move |painter| {
            let (bounds, theme) = (painter.bounds, painter.theme);
            let (fill, ink) =
                if is_held { (theme.accent, theme.on_accent) } else { (theme.panel, theme.muted) };
            painter.bordered(bounds, RADIUS, fill, 1.0, theme.line);
            painter.label(
                &letter.to_string(),
                bounds,
                TextStyle::mono(ink).size(10.0).align(Align::Center),
            );
        });
}

/// A small button that Tab passes by. The keyboard finds what it does in the context menu.
pub(super) fn mark<'a>(
    layout: &'a mut Layout<Action>,
    bounds: Rect,
    label: String,
    act: impl Fn(&mut Reply<Action>) + 'static,
) -> &'a mut Item<Action> {
    layout.add(("mark", &label), bounds).label(Role::Button, label).on_drag(move |drag, reply| {
        if drag.is_click() {
            act(reply);
        }
    })
}

/// Draws the ground of a mark, and returns the colour for its sign.
fn paint_ground(painter: &mut Painter) -> Color {
    let theme = painter.theme;
    if !painter.standing().hovered {
        return theme.muted;
    }
    painter.rounded(painter.bounds.centered(Size::new(MARK, MARK)), RADIUS, theme.hovered);
    theme.text
}

pub(super) fn paint_icon(painter: &mut Painter, icon: Icon) {
    let ink = paint_ground(painter);
    icon.paint(painter, painter.bounds.center(), ink);
}

/// A diamond that is filled while the value is animated.
fn show_animation_mark(
    layout: &mut Layout<Action>,
    bounds: Rect,
    written: &Written,
    anchor: &Anchor,
) {
    let (label, anchor) = (format!("Animate {}", written.title()), anchor.clone());
    let is_animated = written.is_animated() && !matches!(written.value, Argument::Code(_));
    let item = if !written.expressions().is_empty() {
        let freeze = written.freeze_expressions();
        (mark(layout, bounds, label, move |reply| reply.send(freeze.clone())).value("expression"))
            .tooltip("Replaces the expression by its present value")
    } else if !anchor.open.is_empty() {
        let close = Action::Draft(anchor.open.iter().map(|&it| written.target(it)).collect(), None);
        mark(layout, bounds, label, move |reply| reply.send(close.clone()))
            .tooltip("Closes the expression")
    } else if is_animated {
        (layout.add("keyed", bounds).label(Role::Text, label).value("keys"))
            .tooltip("The file animates it. The context menu makes it constant.")
    } else if written.takes_expression() {
        let open = written.open_expression(None);
        let opens = move |reply: &mut Reply<Action>| {
            anchor.expect_expression(reply);
            reply.send(open.clone());
        };
        mark(layout, bounds, label, opens).tooltip("Computes it from an expression")
    } else {
        return;
    };
    item.paint(move |painter| {
        let (ink, middle) = (paint_ground(painter), painter.bounds.center());
        let mut diamond = BezPath::new();
        diamond.move_to(middle + Vec2::new(0.0, -5.0));
        [(5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)]
            .into_iter()
            .for_each(|it| diamond.line_to(middle + it));
        diamond.close_path();
        if is_animated {
            painter.fill_path(&diamond, painter.theme.accent);
        } else {
            painter.stroke_path(&diamond, Stroke { width: 1.0, dash: None }, ink);
        }
    });
}
