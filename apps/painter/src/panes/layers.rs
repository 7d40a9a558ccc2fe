//! The layers from the top down, with the settings of the chosen one.

use werkbank_app::{Keys, chrome};
use werkbank_document::Name;
use werkbank_gui::widgets::{self, Button, Edge, Emphasis, Icon, MenuEntry, TextField};
use werkbank_gui::{
    Color, Cut, Flags, GAP, Layout, Movement, ROW, Rect, Role, SCROLL_BAR, Size, TextStyle,
};
use werkbank_painting::{Change, Layer, MODES};
use werkbank_texture::BlendMode;

use super::{icon_button, named_choice, percent};
use crate::editor::Action;
use crate::keys::Deed;
use crate::state::State;
use crate::studio::Held;

const ROW_HEIGHT: f64 = 52.0;

const BUTTONS: [(Deed, &str); 6] = [
    (Deed::AddLayer, "M9 4V14M4 9H14"),
    (Deed::DuplicateLayer, "M7 7H14.5V14.5H7ZM3.5 11V3.5H11"),
    (Deed::RaiseLayer, "M9 14V4M5 8L9 4L13 8"),
    (Deed::LowerLayer, "M9 4V14M5 10L9 14L13 10"),
    (Deed::MergeDown, "M9 3V11M5.5 7.5L9 11L12.5 7.5M3.5 14.5H14.5"),
    (Deed::DeleteLayer, "M3.5 5.5H14.5M7 5.5V3.5H11V5.5M5 5.5L5.7 14.5H12.3L13 5.5"),
];

/// What a row carries when it is dragged.
struct DraggedLayer(Name);

pub(crate) fn show_layers(layout: &mut Layout<Action>, mut pane: Rect, state: &State) {
    layout.add("panel", pane).paint(|painter| painter.rect(painter.bounds, painter.theme.panel));
    let Some(body) = &state.body else { return };
    let chosen = state.chosen.as_ref().map(|(_, position)| *position);
    if let Some(layer) = chosen.and_then(|position| body.layers.get(position)) {
        let room = pane.cut_top(2.0 * ROW + 8.0 * GAP).shrink(3.0 * GAP, 3.0 * GAP);
        layout.scope(&layer.id, |layout| show_settings(layout, room, layer));
    }
    let bar = pane.cut_bottom(37.0);
    layout.movable("layers", pane, Movement::SHEET, |layout| {
        let mut room = Rect::new(3.0 * GAP, 0.0, pane.width() - SCROLL_BAR - 2.0, f64::MAX);
        for (position, layer) in body.layers.iter().enumerate().rev() {
            let held = state.canvas.as_ref().and_then(|canvas| canvas.find(&layer.id));
            let row = room.cut_top(ROW_HEIGHT + GAP).cut_top(ROW_HEIGHT);
            let look = (held.map(|(_, held)| &**held), chosen == Some(position));
            layout.scope(&layer.id, |layout| {
                show_row(layout, row, (position, layer), look, &state.keys)
            });
        }
    });
    widgets::panel(layout, "buttons", bar, Edge::Top);
    let mut room = Rect { y0: bar.y0 + 1.0, ..bar }.shrink(2.0 * GAP, GAP);
    for button in BUTTONS {
        let place =
            if button.0 == Deed::DeleteLayer { room.cut_right(32.0) } else { room.cut_left(32.0) };
        icon_button(layout, place, button, false, &state.keys);
    }
}

fn show_settings(layout: &mut Layout<Action>, mut room: Rect, layer: &Layer) {
    let id = layer.id.clone();
    TextField::new("Layer name", &layer.name).replacing().show(
        layout,
        room.cut_top(ROW),
        move |edit| Action::Change(Change::Rename(id.clone(), edit.value), None),
    );
    let (id, mut row) = (layer.id.clone(), room.cut_bottom(ROW));
    let place = row.cut_left((row.width() / 2.0).round() - GAP);
    named_choice(layout, ("Mode", place), (&MODES, BlendMode::name), layer.mode, |mode| {
        Action::Change(Change::Mode(id.clone(), mode), None)
    });
    row.cut_left(2.0 * GAP);
    let field =
        percent("Layer opacity", layer.opacity.into(), 1.0).show(layout, row, move |edit| {
            Action::Change(
                Change::Opacity(id.clone(), (edit.value / 100.0) as f32),
                Some(edit.gesture),
            )
        });
    field.tooltip("The opacity of the layer");
}

fn summary(layer: &Layer) -> String {
    let mode = chrome::title_of(layer.mode.name());
    let opacity = (layer.opacity < 1.0).then(|| format!("{:.0} %", layer.opacity * 100.0));
    let file =
        layer.picture.as_ref().map(|(_, name)| format!("{} file", name.extension().to_uppercase()));
    [mode].into_iter().chain(opacity).chain(file).collect::<Vec<_>>().join(", ")
}

fn show_row(
    layout: &mut Layout<Action>,
    mut row: Rect,
    (position, layer): (usize, &Layer),
    (held, is_chosen): (Option<&Held>, bool),
    keys: &Keys,
) {
    let is_broken = held.is_some_and(|held| held.problem.is_some());
    let summary = if is_broken { "Cannot be read".into() } else { summary(layer) };
    let (name, is_visible) = (layer.name.clone(), layer.is_visible);
    let thumbnail = held.map(|held| held.thumbnail.clone());
    let (theme, choose) = (layout.theme(), Action::Choose(layer.id.clone()));
    (layout.add("row", row).label(Role::Item, &layer.name).value(&summary))
        .flags_if(is_chosen, Flags::SELECTED | Flags::REVEAL)
        .on_click(choose.clone())
        .draggable(&layer.name, DraggedLayer(layer.id.clone()))
        .on_drop(move |DraggedLayer(id), _| {
            Some(Action::Change(Change::Reorder(id.clone(), position), None))
        })
        .paint(move |painter| {
            let (mut bounds, standing) = (painter.bounds, painter.standing());
            let is_lit = standing.hovered || is_chosen;
            let is_marked = is_chosen || standing.drop_at.is_some() || standing.focused;
            let border = if is_marked { theme.accent } else { Color::TRANSPARENT };
            painter.rounded(bounds, 6.0, if is_lit { theme.hovered } else { theme.control });
            painter.bordered(bounds, 6.0, Color::TRANSPARENT, 1.5, border);
            let place = bounds.cut_left(ROW_HEIGHT).centered(Size::new(40.0, 40.0));
            widgets::paint_checkers(painter, place.shrink(1.0, 1.0), 4.75);
            thumbnail.iter().for_each(|image| painter.cover(image, place, 3.0, 1.0));
            let mut text =
                Rect { x0: bounds.x0 + GAP, x1: bounds.x1 - 36.0, ..bounds.shrink(0.0, 8.0) };
            let ink = if is_visible { theme.text } else { theme.muted };
            painter.label(&name, text.cut_top(18.0), TextStyle::medium(ink));
            painter.label(&summary, text, TextStyle::body(theme.muted).size(12.0));
        });
    let entry = |(deed, _): (Deed, _)| {
        MenuEntry::new(deed.title(), Action::Do(deed)).shortcut(deed.key(keys))
    };
    // The menu is for the chosen layer, so any button chooses. The eye does not.
    let place = row.cut_right(40.0).centered(Size::new(28.0, 28.0));
    layout.add("choice", row).on_secondary_focus(choose);
    widgets::context_menu(layout, "layer", row, || BUTTONS.map(entry).into());
    let (verb, color) =
        if is_visible { ("Hide", theme.text) } else { ("Show", theme.muted.with_alpha(0.35)) };
    let eye = Button::new(format!("{verb} {}", layer.name)).icon(Icon::Eye).color(color);
    let toggle = Action::Change(Change::Show(layer.id.clone(), !is_visible), None);
    eye.emphasis(Emphasis::Quiet).show(layout, place, toggle).tooltip(format!("{verb}s the layer"));
}
