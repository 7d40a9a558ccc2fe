//! The colours, and the settings of the tool in hand.

use werkbank_app::Keys;
use werkbank_app::fields::{self, Rows};
use werkbank_gui::widgets::{self, Button, NumberField, Rgba};
use werkbank_gui::{Cut, GAP, Layout, ROW, Rect, Role, TextStyle};

use super::percent;
use crate::editor::Action;
use crate::keys::Deed;
use crate::state::State;
use crate::tools::{Kit, Tool, WIDEST};

/// Levels for masks and heights, from black to white.
const GREYS: usize = 9;

/// Finds one number of a kit.
type Setting = fn(&mut Kit) -> &mut f64;

struct Form<'a, 'b, 'pass> {
    layout: &'a mut Layout<'b, 'pass, Action>,
    rows: Rows,
    kit: Kit,
}

impl Form<'_, '_, '_> {
    /// The field shows `scale` times the setting.
    fn number(&mut self, field: NumberField, help: &str, setting: Setting, scale: f64) {
        let place = self.rows.next(self.layout, &field.label, help, ROW);
        field.show(self.layout, place, move |edit| {
            let value = edit.value / scale;
            Action::set(move |kit| *setting(kit) = value)
        });
    }

    fn share(&mut self, label: &str, help: &str, least: f64, setting: Setting) {
        let field = percent(label, *setting(&mut self.kit), *setting(&mut Kit::default()));
        self.number(NumberField { limit: least..=100.0, ..field }, help, setting, 100.0);
    }

    fn pixels(&mut self, label: &str, help: &str, usual: f64, setting: Setting) {
        let field = NumberField::new(label, *setting(&mut self.kit), 1.0..=WIDEST);
        let (default, slider) = (*setting(&mut Kit::default()), 1.0..=usual);
        self.number(
            NumberField { default, slider, whole: true, unit: " px", ..field },
            help,
            setting,
            1.0,
        );
    }

    fn flag(&mut self, label: &str, flag: fn(&mut Kit) -> &mut bool) {
        let (place, is_on) = (self.rows.next(self.layout, "", "", ROW), *flag(&mut self.kit));
        let toggle = Action::set(move |kit| *flag(kit) = !is_on);
        widgets::checkbox(self.layout, label, place, is_on, toggle);
    }

    fn color(&mut self) {
        let kit = self.kit;
        let with = |color: [f32; 4]| Action::set(move |kit| kit.colors[0] = color);
        let place = self.rows.next(self.layout, "Colour", "What the tools paint with", ROW);
        widgets::color_field(self.layout, "Colour", place, Rgba(kit.colors[0]), move |it| {
            with(it.value.0)
        });
        let place = self.rows.next(self.layout, "", "", 16.0);
        for (step, cell) in place.columns(GREYS, 3.0).enumerate() {
            let level = step as f32 / (GREYS - 1) as f32;
            let (color, name) = ([level, level, level, 1.0], format!("Grey {} %", level * 100.0));
            let item =
                self.layout.add(("grey", step), cell).label(Role::Button, &name).tooltip(name);
            item.on_click(with(color)).paint(move |painter| {
                let (bounds, theme) = (painter.bounds, painter.theme);
                let is_marked = color == kit.colors[0] || painter.standing().hovered;
                let border = if is_marked { theme.accent } else { theme.raised };
                painter.bordered(bounds, 3.0, Rgba(color).color(), 1.0, border);
                widgets::paint_focus_ring(painter, bounds, 3.0);
            });
        }
    }

    fn buttons(&mut self, keys: &Keys, deeds: [(&str, Deed); 3]) {
        let row = self.rows.room.cut_top(ROW + 2.0 * GAP).cut_top(ROW);
        for ((label, deed), place) in deeds.into_iter().zip(row.columns(3, 2.0 * GAP)) {
            Button::new(label)
                .small()
                .show(self.layout, place, Action::Do(deed))
                .tooltip(deed.tip(keys));
        }
    }
}

pub(crate) fn show_tool(layout: &mut Layout<Action>, pane: Rect, state: &State) {
    let (kit, keys) = (state.shown_kit(), &state.keys);
    fields::sheet(layout, "tool", pane, |layout, mut room| {
        let (theme, tool) = (layout.theme(), kit.tool);
        widgets::label(
            layout,
            tool.face().title,
            room.cut_top(ROW),
            TextStyle::bold(theme.text).size(15.0),
        );
        widgets::paragraph(
            layout,
            tool.face().help,
            &mut room,
            TextStyle::body(theme.muted).size(12.0),
        );
        room.cut_top(3.0 * GAP);
        let mut form = Form { layout, rows: Rows { room }, kit };
        if (tool.paints() && tool != Tool::Eraser) || tool == Tool::Picker {
            form.color();
        }
        if tool.has_tip() {
            form.pixels("Size", "The diameter", 400.0, |kit| &mut kit.brush.size);
            form.share("Hardness", "How much of the tip covers fully", 0.0, |kit| {
                &mut kit.brush.hardness
            });
        }
        if tool.paints() {
            form.share("Opacity", "The most that one stroke covers", 1.0, |kit| &mut kit.opacity);
        }
        if tool.has_tip() {
            form.share("Flow", "How much each dab adds", 1.0, |kit| &mut kit.brush.flow);
            form.share("Spacing", "From dab to dab, as a share of the size", 2.0, |kit| {
                &mut kit.brush.spacing
            });
        }
        if matches!(tool, Tool::Rectangle | Tool::Ellipse) {
            form.flag("Filled", |kit| &mut kit.is_filled);
        }
        if tool == Tool::Line || (tool.draws_shape() && !kit.is_filled) {
            form.pixels("Width", "Of the line", 100.0, |kit| &mut kit.line_width);
        }
        if tool == Tool::Fill {
            form.share("Tolerance", "How far a channel may differ", 0.0, |kit| &mut kit.tolerance);
            form.flag("Look at all layers", |kit| &mut kit.fills_by_all);
            form.flag("Into soft edges", |kit| &mut kit.fills_edges);
        }
        if tool.selects() || tool == Tool::Move {
            form.buttons(
                keys,
                [
                    ("All", Deed::SelectAll),
                    ("None", Deed::SelectNone),
                    ("Invert", Deed::InvertSelection),
                ],
            );
            form.buttons(keys, [("Cut", Deed::Cut), ("Copy", Deed::Copy), ("Paste", Deed::Paste)]);
        }
    });
}
