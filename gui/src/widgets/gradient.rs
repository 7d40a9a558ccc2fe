//! A ramp of colours with stops to drag.

use std::rc::Rc;

use werkbank_draw::Axis;

use super::nudge::{is_removal, nudge};
use super::{Button, Edit, Icon, NumberField, Rgba, color_field, paint_checkers, paint_focus_ring};
use crate::{
    Cursor, Cut, Flags, GAP, Id, Key, KeyEvent, Layout, Painter, Phase, ROW, Rect, Reply, Role,
};

/// The height that a [`gradient_field`] needs.
pub const GRADIENT_HEIGHT: f64 = 2.0 * ROW + 2.0 * GAP;
const KNOB: f64 = 12.0;

/// One colour of a ramp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// From 0 to 1.
    pub position: f32,
    /// The colour there.
    pub color: Rgba,
}

/// The position in the list of the stop whose colour is shown below the ramp.
#[derive(Clone, Copy)]
struct Chosen(usize);

/// Edits stops that are sorted by position. A click on the ramp adds one. Tab reaches the
/// stops: arrows move them, Enter adds one and Delete removes one.
pub fn gradient_field<C: 'static>(
    layout: &mut Layout<C>,
    label: &str,
    mut bounds: Rect,
    stops: &[Stop],
    change: impl Fn(Edit<Vec<Stop>>) -> C + 'static,
) {
    let (stops, change): (Rc<[Stop]>, _) = (stops.into(), Rc::new(change));
    layout.scope(("gradient", label), |layout| {
        layout.nest(
            move |edit| change(edit),
            |layout| {
                let owner = layout.id("stops");
                let chosen = layout.recall(owner).map_or(0, |Chosen(chosen)| *chosen);
                let chosen = chosen.min(stops.len().saturating_sub(1));
                // A click on a part that takes no keys leaves them to the chosen stop.
                let heard = Rc::clone(&stops);
                layout.add("stops", bounds).flags(Flags::KEY_FOCUS).on_key(move |event, reply| {
                    chosen < heard.len() && hear(owner, &heard, chosen, event, reply)
                });
                let ramp = bounds.cut_top(ROW).shrink(KNOB / 2.0, 0.0);
                show_ramp(layout, owner, label, ramp, &stops);
                for index in 0..stops.len() {
                    let knob = (index, index == chosen);
                    layout.scope("stops", |layout| show_knob(layout, owner, ramp, &stops, knob));
                }
                if chosen < stops.len() {
                    show_chosen(layout, bounds.cut_bottom(ROW), &stops, chosen);
                }
            },
        );
    });
}

/// The stops with one moved, no further than its neighbours, so that their order holds.
fn moved(stops: &[Stop], index: usize, position: f64) -> Vec<Stop> {
    let low = index.checked_sub(1).map_or(0.0, |before| stops[before].position);
    let high = stops.get(index + 1).map_or(1.0, |after| after.position);
    let mut stops = stops.to_vec();
    stops[index].position = (position as f32).max(low).min(high);
    stops
}

fn thousandths(share: f64) -> f64 {
    (share * 1000.0).round() / 1000.0
}

/// The stops with one more that leaves the ramp as it looks, and its place among them.
fn split(stops: &[Stop], position: f32) -> Option<(Vec<Stop>, usize)> {
    let index = stops.partition_point(|stop| stop.position <= position);
    let before = stops.get(index.saturating_sub(1))?;
    let after = stops.get(index).unwrap_or(before);
    let gap = after.position - before.position;
    let share = if gap > 0.0 { (position - before.position) / gap } else { 0.0 };
    let mixed = |at: usize| before.color.0[at] + (after.color.0[at] - before.color.0[at]) * share;
    let mut stops = stops.to_vec();
    stops.insert(index, Stop { position, color: Rgba(std::array::from_fn(mixed)) });
    Some((stops, index))
}

/// Sends new stops, and gives the focus to one of them.
fn propose(owner: Id, (stops, index): (Vec<Stop>, usize), reply: &mut Reply<Edit<Vec<Stop>>>) {
    reply.remember_for(owner, Chosen(index));
    reply.give_focus(owner.child(index));
    reply.send(Edit::within(reply, stops));
}

fn hear(
    owner: Id,
    stops: &[Stop],
    index: usize,
    event: &KeyEvent,
    reply: &mut Reply<Edit<Vec<Stop>>>,
) -> bool {
    let KeyEvent::Press(press) = event else {
        if reply.has_focus() {
            reply.remember_for(owner, Chosen(index));
            reply.lay_out();
        }
        return true;
    };
    let position = stops[index].position;
    let changed = if let Some(step) = nudge(press) {
        Some((moved(stops, index, thousandths(f64::from(position) + step.x - step.y)), index))
    } else if is_removal(press) {
        let last = stops.len().checked_sub(2);
        last.map(|last| ([&stops[..index], &stops[index + 1..]].concat(), index.min(last)))
    } else if press.plain() == Some(Key::Enter) {
        let other = stops.get(index + 1).unwrap_or(&stops[index.saturating_sub(1)]);
        split(stops, position.midpoint(other.position))
    } else {
        return false;
    };
    if let Some(changed) = changed.filter(|(changed, _)| changed != stops) {
        propose(owner, changed, reply);
    }
    true
}

fn show_ramp(
    layout: &mut Layout<Edit<Vec<Stop>>>,
    owner: Id,
    label: &str,
    ramp: Rect,
    stops: &Rc<[Stop]>,
) {
    let (clicked, painted) = (Rc::clone(stops), Rc::clone(stops));
    (layout.add("ramp", ramp).label(Role::Slider, label).value(format!("{} stops", stops.len())))
        .tooltip("Click to add a stop")
        .on_drag(move |drag, reply| {
            let position = thousandths(drag.position.x / reply.size().width) as f32;
            if let Some(added) = split(&clicked, position).filter(|_| drag.is_click()) {
                propose(owner, added, reply);
            }
        })
        .paint(move |painter| paint_ramp(painter, &painted));
}

fn paint_ramp(painter: &mut Painter, stops: &[Stop]) {
    let bounds = painter.bounds.shrink(0.0, 3.0);
    paint_checkers(painter, bounds, 6.0);
    let (Some(first), Some(last)) = (stops.first(), stops.last()) else { return };
    let all =
        [&[Stop { position: 0.0, ..*first }], stops, &[Stop { position: 1.0, ..*last }]].concat();
    for pair in all.windows(2) {
        let [x0, x1] =
            [0, 1].map(|at| f64::from(pair[at].position.clamp(0.0, 1.0)) * bounds.width());
        let part = Rect { x0, x1, ..bounds };
        painter.gradient(part, Axis::Horizontal, pair[0].color.color(), pair[1].color.color());
    }
}

fn show_knob(
    layout: &mut Layout<Edit<Vec<Stop>>>,
    owner: Id,
    ramp: Rect,
    stops: &Rc<[Stop]>,
    (index, is_chosen): (usize, bool),
) {
    let (heard, stops, stop) = (Rc::clone(stops), Rc::clone(stops), stops[index]);
    let x = f64::from(stop.position.clamp(0.0, 1.0)) * ramp.width();
    let bounds = Rect::from_center_size((ramp.x0 + x, ramp.center().y), (KNOB, ROW));
    (layout.add(index, bounds).label(Role::Item, format!("Stop {}", index + 1)))
        .flags(Flags::KEY_FOCUS | Flags::TAB_STOP)
        .flags_if(is_chosen, Flags::SELECTED)
        .on_key(move |event, reply| hear(owner, &heard, index, event, reply))
        .value(stop.position.to_string())
        .cursor(Cursor::ResizeX)
        .on_drag(move |drag, reply| {
            let position = match drag.phase {
                Phase::Press => {
                    return reply.remember(stop);
                }
                Phase::Move => thousandths((x + drag.position.x - KNOB / 2.0) / ramp.width()),
                Phase::Cancel => reply.forget().unwrap_or(stop).position.into(),
                Phase::Release => return,
            };
            reply.send(Edit::within(reply, moved(&stops, index, position)));
        })
        .paint(move |painter| {
            let (bounds, theme) = (painter.bounds, painter.theme);
            let border = if is_chosen { theme.accent } else { theme.text };
            painter.rounded(bounds.inflate(1.0, 1.0), 5.0, theme.panel);
            painter.bordered(
                bounds,
                4.0,
                stop.color.color(),
                if is_chosen { 2.0 } else { 1.0 },
                border,
            );
            paint_focus_ring(painter, bounds, 4.0);
        });
}

fn show_chosen(
    layout: &mut Layout<Edit<Vec<Stop>>>,
    mut row: Rect,
    stops: &Rc<[Stop]>,
    chosen: usize,
) {
    let remove = row.cut_right(ROW);
    row.cut_right(2.0 * GAP);
    let position = row.cut_left(row.width() / 3.0);
    row.cut_left(2.0 * GAP);
    let (to_move, to_paint) = (Rc::clone(stops), Rc::clone(stops));
    NumberField::new("Stop position", stops[chosen].position.into(), 0.0..=1.0).show(
        layout,
        position,
        move |edit| edit.map(|at| moved(&to_move, chosen, at)),
    );
    color_field(layout, "Stop colour", row, stops[chosen].color, move |edit| {
        let mut stops = to_paint.to_vec();
        stops[chosen].color = edit.value;
        edit.map(|_| stops)
    });
    let without = [&stops[..chosen], &stops[chosen + 1..]].concat();
    (Button::new("Remove stop").icon(Icon::Cross).enabled(!without.is_empty()))
        .show_with(layout, remove, move |reply| reply.send(Edit::within(reply, without.clone())))
        .tooltip("Remove this stop");
}
