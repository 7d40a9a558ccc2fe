//! The painting to pan and zoom, with its underlay and its copies. One unit is one of its pixels.

use werkbank_app::{Keys, Workspace, chrome};
use werkbank_gui::draw::ImagePlacement;
use werkbank_gui::widgets::{self, Button, Emphasis, PaneRooms};
use werkbank_gui::{
    Align, Cut, Flags, Image, Layout, Movement, Painter, Rect, Role, Size, TextStyle, Vec2,
};

use super::{flat_picture, overlay, tool_strip};
use crate::display::Mosaic;
use crate::editor::Action;
use crate::keys::Deed;
use crate::state::State;
use crate::studio::Canvas;

/// Where the copies of a picture with these bounds are: itself, and around it if it `wraps`.
pub(super) fn copies(bounds: Rect, wraps: bool) -> impl Iterator<Item = Vec2> + Clone {
    let steps = if wraps { -1..=1 } else { 0..=0 };
    let row = move |y: i32| steps.clone().map(move |x| (x, y));
    let cells = (if wraps { -1..=1 } else { 0..=0 }).flat_map(row);
    cells.map(move |(x, y)| Vec2::new(f64::from(x) * bounds.x1, f64::from(y) * bounds.y1))
}

fn toggle(
    layout: &mut Layout<Action>,
    tools: &mut Rect,
    (label, deed): (&str, Deed),
    is_on: bool,
    keys: &Keys,
) {
    let theme = layout.theme();
    let button = Button::new(label).small().color(if is_on { theme.text } else { theme.muted });
    let button = button.emphasis(if is_on { Emphasis::Normal } else { Emphasis::Quiet });
    let place = tools.cut_right(button.width(layout)).shrink(2.0, 0.0);
    button
        .show(layout, place, Action::Do(deed))
        .tooltip(deed.tip(keys))
        .flags_if(is_on, Flags::SELECTED);
}

pub(crate) fn show_canvas(
    layout: &mut Layout<Action>,
    PaneRooms { content: mut pane, mut tools }: PaneRooms,
    (state, mosaic): (&State, Option<Mosaic>),
    workspace: &mut Workspace,
) {
    let (strip, keys) = (pane.cut_left(tool_strip::WIDTH), &state.keys);
    layout.add("ground", pane).paint(|painter| painter.rect(painter.bounds, painter.theme.canvas));
    if let Some(problem) = &state.problem {
        chrome::alert(layout, &mut pane.shrink(20.0, 20.0), &problem.to_string());
    } else if let (Some(canvas), Some(mosaic)) = (&state.canvas, mosaic) {
        let (space, bounds) = (layout.id("painting"), canvas.bounds());
        chrome::zoom_button(layout, &mut tools, "Canvas zoom", space);
        toggle(layout, &mut tools, ("Tile", Deed::ToggleTiling), state.is_tiled, keys);
        toggle(layout, &mut tools, ("Wrap", Deed::ToggleWrap), canvas.body.wraps(), keys);
        if canvas.body.underlay.document.is_some() {
            toggle(
                layout,
                &mut tools,
                ("Underlay", Deed::ToggleUnderlay),
                !state.hides_underlay,
                keys,
            );
        }
        let movement =
            Movement::PICTURE.zoom_limits(0.004, 512.0).padding(bounds.size().max_side() / 20.0);
        layout.movable("painting", pane, movement, |layout| {
            show_picture(layout, (state, canvas), mosaic, workspace);
        });
        overlay::show(layout, (pane, space), state, canvas);
        if let Some(problem) = canvas.gap() {
            chrome::alert(layout, &mut pane.shrink(20.0, 20.0), &problem.to_string());
        }
    }
    // Work that ends within a transition gets no note, which would only flicker.
    let has_lasted =
        layout.transition(("lasted", state.turn), state.occupation().is_some().into()) == 1.0;
    if let Some(occupation) = state.occupation().filter(|_| has_lasted) {
        show_busy_note(layout, pane, format!("{occupation}…"));
    }
    tool_strip::show(layout, strip, &state.shown_kit(), keys);
}

fn show_busy_note(layout: &mut Layout<Action>, mut pane: Rect, text: String) {
    let place = pane.cut_bottom(72.0).centered(Size::new(220.0, 32.0)).round();
    layout.add("busy", place).label(Role::Progress, "Busy").value(&text).paint(move |painter| {
        let (bounds, theme) = (painter.bounds, painter.theme);
        painter.bordered(bounds, 16.0, theme.panel, 1.0, theme.accent);
        let style = TextStyle::medium(theme.text).align(Align::Center);
        painter.label(&text, bounds.shrink(12.0, 0.0), style);
    });
}

fn stretch(painter: &mut Painter, image: &Image, dest: Rect, opacity: f64) {
    let source = Rect::new(0.0, 0.0, 1.0, 1.0);
    painter.image(image, ImagePlacement { dest, source, radius: 0.0, opacity });
}

fn show_picture(
    layout: &mut Layout<Action>,
    (state, canvas): (&State, &Canvas),
    mosaic: Mosaic,
    workspace: &mut Workspace,
) {
    let (bounds, is_tiled, underlay) = (canvas.bounds(), state.is_tiled, canvas.body.underlay);
    let (longer, has_copies) = (bounds.size().max_side(), is_tiled || canvas.body.wraps());
    let all = if has_copies { bounds.inflate(bounds.x1, bounds.y1) } else { bounds };
    if is_tiled {
        layout.extend(all);
    }
    let item = layout.add("picture", bounds).label(Role::Image, "Painting").overflow(longer);
    let shown = underlay.document.filter(|_| !state.hides_underlay);
    let shown = shown.map(|it| flat_picture(item, it, longer, workspace));
    let beneath = shown.and_then(|shown| shown.image.filter(|_| shown.problem.is_none()));
    item.paint(move |painter| {
        let is_opaque = mosaic.iter().all(|(_, image)| image.is_opaque());
        if !is_opaque && (beneath.is_none() || underlay.is_over) {
            widgets::paint_checkers(painter, all, longer / 32.0);
        }
        for offset in copies(bounds, has_copies) {
            let is_over = underlay.is_over;
            let underlay = |painter: &mut Painter, is_its_turn: bool| {
                if let Some(image) = beneath.as_ref().filter(|_| is_its_turn) {
                    stretch(painter, image, bounds + offset, underlay.opacity.into());
                }
            };
            underlay(painter, !is_over);
            mosaic.iter().for_each(|(place, image)| stretch(painter, image, *place + offset, 1.0));
            underlay(painter, is_over);
            if !is_tiled && offset != Vec2::ZERO {
                painter.rect(bounds + offset, painter.theme.canvas.with_alpha(0.72));
            }
        }
    });
}
