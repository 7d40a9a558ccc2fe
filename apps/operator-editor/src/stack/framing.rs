//! Moves the camera of a stack window as its view asks.

use werkbank_gui::{Id, Layout, Rect, Size, ViewChange};

use super::{Look, MOVEMENT_PADDING, Root, Scene, StackView, users};
use crate::action::Action;

/// The zoom that the home view has of a document too large for it.
const HOME_ZOOM: f64 = 0.75;
/// Rather than go further out than this, a stack is shown in part.
const LEAST_ZOOM: f64 = 0.6;

/// What shows all of a stack that is seen at `zoom` now. From close up nothing does.
fn showing(stack: Rect, pane: Size, zoom: f64) -> Option<ViewChange> {
    let room = pane - Size::new(MOVEMENT_PADDING, MOVEMENT_PADDING) * 2.0;
    let fitting = (room.width / stack.width()).min(room.height / stack.height());
    if fitting >= zoom {
        return Some(ViewChange::Reveal(stack));
    }
    (zoom <= 1.0 && fitting >= LEAST_ZOOM).then(|| ViewChange::Center(stack.center(), fitting))
}

pub(super) fn follow(
    layout: &mut Layout<Action>,
    Scene { model, arrangement, cursor, .. }: &Scene,
    view: &StackView,
    (space, pane): (Id, Size),
) {
    let (movement, frames_stack) = (view.movement, view.frames_stack);
    if movement.is_none() && !frames_stack {
        return;
    }
    let cells = model.selected.and_then(|node| arrangement.stack_of(node, model.inlet));
    let cells = cells.filter(|_| frames_stack).unwrap_or_default();
    let stack = cells.iter().map(|cell| cell.bounds).reduce(|all, one| all.union(one));
    // The users of the root are listed below the last stack.
    let below = if matches!(view.root(), Root::Operator(_)) { users::HEIGHT } else { 0.0 };
    let stack = stack.map(|stack| Rect { y1: stack.y1 + below, ..stack });
    let cursor = cursor.map(|cell| ViewChange::Reveal(cell.bounds));
    layout.add("movement", Rect::ZERO).on_appear(move |reply| {
        let zoom = reply.sight(space).filter(|_| movement.is_none()).map(|sight| sight.zoom);
        let whole = stack.and_then(|stack| showing(stack, pane, zoom.unwrap_or(HOME_ZOOM)));
        for change in [movement, whole, cursor].into_iter().flatten() {
            reply.change_view(space, change);
        }
        reply.send(Action::Look(Look::Moved));
    });
}
