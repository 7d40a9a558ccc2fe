//! A number to drag or to type.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::highlight::Markup;
use super::nudge::FINE;
use super::text_editor::{Editor, Form};
use super::text_field::is_shortcut;
use super::text_view::{PADDING, TextView};
use super::{Edit, RADIUS};
use crate::{
    Align, Color, Cursor, Cut, Drag, Flags, Item, Key, KeyEvent, Layout, Modifiers, MouseButton,
    Painter, Phase, Rect, Reply, Role, TextStyle,
};

/// Reads a number as people type it: `0.5`, `0,5`, `.5`, `1/2`, `50%` and `45°`.
pub fn parse_number(text: &str) -> Option<f64> {
    let plain = |text: &str| text.trim().replace(',', ".").replace('−', "-").parse::<f64>().ok();
    let text = text.trim().trim_end_matches('°');
    let value = match (text.strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => plain(percent)? / 100.0,
        (None, Some((above, below))) => plain(above)? / plain(below)?,
        (None, None) => plain(text)?,
    };
    value.is_finite().then_some(value)
}

/// Drag it sideways, with Shift for fine steps. Click it to type; Up and Down then step it. The
/// secondary button resets it.
pub struct NumberField {
    /// Its name.
    pub label: String,
    /// The number.
    pub value: f64,
    /// What its width spans. A drag may go past it, up to the limit.
    pub slider: RangeInclusive<f64>,
    /// What no value leaves.
    pub limit: RangeInclusive<f64>,
    /// Whether it takes whole numbers only.
    pub whole: bool,
    /// What a reset gives.
    pub default: f64,
    /// Shown after the number.
    pub unit: &'static str,
    /// Reads what was typed.
    pub parse: fn(&str) -> Option<f64>,
}

/// The value at the press, and where the drag has taken it before rounding.
#[derive(Clone, Copy)]
struct Dragged {
    start: f64,
    exact: f64,
}

/// What was typed is not a number.
struct Refused;

impl NumberField {
    /// A fraction that stays within `range`.
    pub fn new(label: impl Into<String>, value: f64, range: RangeInclusive<f64>) -> Self {
        Self {
            label: label.into(),
            value,
            default: *range.start(),
            slider: range.clone(),
            limit: range,
            whole: false,
            unit: "",
            parse: parse_number,
        }
    }

    /// Adds it to the layout.
    pub fn show<'a, C: 'static>(
        self,
        layout: &'a mut Layout<C>,
        bounds: Rect,
        change: impl Fn(Edit<f64>) -> C + 'static,
    ) -> &'a mut Item<C> {
        let view = TextView { style: TextStyle::mono(layout.theme().text), form: Form::Line };
        let (field, change) = (Rc::new(self), Rc::new(change));
        let (on_drag, on_key, drag_change) = (field.clone(), field.clone(), change.clone());
        (layout.add(("number", &field.label), bounds).label(Role::Slider, &field.label))
            .value(field.shown())
            .flags(Flags::TAB_STOP | Flags::CONTEXT_FOCUS)
            .cursor(Cursor::ResizeX)
            .on_drag(move |drag, reply| reply.map(&*drag_change, |it| on_drag.drag(view, drag, it)))
            .on_key(move |event, reply| reply.map(&*change, |it| on_key.hear(view, event, it)))
            .paint(move |painter| field.paint(view, painter))
    }

    /// The change that a drag across it makes.
    pub fn span(&self) -> f64 {
        // An open range has no width to spread over the field.
        Some(self.slider.end() - self.slider.start()).filter(|span| *span < 1e15).unwrap_or(100.0)
    }

    /// Enough for about a thousand steps across the slider.
    fn decimals(&self) -> usize {
        if self.whole { 0 } else { (3.0 - self.span().log10()).round().clamp(1.0, 6.0) as usize }
    }

    /// The number with the usual decimals, or with as many more as it has.
    fn digits(&self) -> String {
        let close = |text: &String| {
            text.parse().is_ok_and(|read: f64| (read - self.value).abs() <= self.value.abs() * 1e-6)
        };
        let written = |decimals: usize| format!("{:.decimals$}", self.value + 0.0);
        (self.decimals()..7).map(written).find(close).unwrap_or_else(|| written(7))
    }

    /// The number as the field shows it.
    pub fn shown(&self) -> String {
        self.digits() + self.unit
    }

    /// What a drag makes of `exact`: a value within the limit, with no more digits than tell.
    pub fn rounded(&self, exact: f64, is_fine: bool) -> f64 {
        let steps = 10_f64.powi(self.decimals() as i32 + i32::from(is_fine && !self.whole));
        self.limited((exact * steps).round() / steps)
    }

    fn limited(&self, value: f64) -> f64 {
        value.max(*self.limit.start()).min(*self.limit.end())
    }

    fn propose(&self, value: f64, reply: &mut Reply<Edit<f64>>) -> f64 {
        let value = self.limited(if self.whole { value.round() } else { value });
        if value != self.value {
            reply.send(Edit::within(reply, value));
        }
        value
    }

    fn drag(&self, view: TextView, drag: &Drag, reply: &mut Reply<Edit<f64>>) {
        if let Some(mut editor) = reply.forget::<Editor>() {
            view.drag(&mut editor, drag, reply);
            return view.keep(editor, reply);
        }
        let resting = Dragged { start: self.value, exact: self.value };
        let Dragged { start, exact } = reply.forget().unwrap_or(resting);
        match (drag.button, drag.phase) {
            (MouseButton::Primary, Phase::Move) => {
                let fine = drag.modifiers.contains(Modifiers::SHIFT);
                let speed =
                    self.span() / reply.size().width.max(1.0) * if fine { FINE } else { 1.0 };
                let exact = self.limited(exact + drag.delta.x * speed);
                self.propose(self.rounded(exact, fine), reply);
                reply.remember(Dragged { start, exact });
            }
            (_, Phase::Cancel) => _ = self.propose(start, reply),
            (MouseButton::Secondary, Phase::Release) => _ = self.propose(self.default, reply),
            _ if drag.is_click() => reply.take_focus(),
            _ => {}
        }
    }

    fn hear(&self, view: TextView, event: &KeyEvent, reply: &mut Reply<Edit<f64>>) -> bool {
        let selected = |mut editor: Editor| {
            editor.select_all();
            editor
        };
        reply.forget::<Refused>();
        let mut editor =
            reply.forget().unwrap_or_else(|| selected(view.open(&self.digits(), reply)));
        // Untouched digits stand for the exact value, of which they may be the rounding.
        let typed = if editor.text == self.digits() {
            Some(self.value)
        } else {
            (self.parse)(&editor.text)
        };
        let press = match event {
            // No number starts so. It is left to the app, which may open a formula.
            KeyEvent::Press(press) if press.text == "=" && editor.text == self.digits() => {
                view.keep(editor, reply);
                return false;
            }
            KeyEvent::Press(press) => press,
            KeyEvent::Compose(text) => {
                editor.compose(text);
                view.keep(editor, reply);
                return true;
            }
            KeyEvent::FocusGained => {
                view.keep(editor, reply);
                return true;
            }
            KeyEvent::FocusLost => {
                typed.into_iter().for_each(|value| _ = self.propose(value, reply));
                if typed.is_none() {
                    editor.revert(&self.digits());
                }
                view.leave(editor, &self.digits(), reply);
                return true;
            }
        };
        let edited = view.press(&mut editor, press, reply);
        match press.key {
            _ if edited => {}
            Key::Escape => {
                editor.revert(&self.digits());
                reply.release_focus();
            }
            Key::Up | Key::Down => {
                let step = if self.whole { 1.0 } else { 10_f64.powi(1 - self.decimals() as i32) };
                let step = if press.key == Key::Up { step } else { -step };
                let value = self.propose(typed.unwrap_or(self.value) + step, reply);
                editor = selected(Editor::new(&format!("{value:.*}", self.decimals()), Form::Line));
            }
            Key::Enter if typed.is_none() => reply.remember(Refused),
            Key::Enter => reply.release_focus(),
            _ if is_shortcut(press) => reply.release_focus(),
            _ => {}
        }
        view.keep(editor, reply);
        edited || !(is_shortcut(press) || press.key == Key::Tab)
    }

    fn paint(&self, view: TextView, painter: &mut Painter) {
        let (bounds, theme, standing) = (painter.bounds, painter.theme, painter.standing());
        let inner = bounds.shrink(PADDING, 0.0);
        if let Some(editor) = painter.recall::<Editor>() {
            view.paint(painter, editor, &Markup::default(), &[]);
            if painter.recall::<Refused>().is_some() {
                painter.bordered(bounds, RADIUS, Color::TRANSPARENT, 1.0, theme.error);
                let style = TextStyle::body(theme.error).size(12.0).align(Align::Right);
                painter.label("not a number", inner, style);
            }
            return;
        }
        painter.rounded(
            bounds,
            RADIUS,
            if standing.hovered { theme.hovered } else { theme.control },
        );
        let share = ((self.value - self.slider.start()) / self.span()).clamp(0.0, 1.0);
        let fill =
            if standing.hovered { theme.control.mix(theme.accent, 0.36) } else { theme.raised };
        painter.set_clip(Some(Rect { x1: bounds.width() * share, ..bounds }));
        painter.rounded(bounds, RADIUS, fill);
        painter.set_clip(None);
        painter.label(&self.shown(), inner, view.style.align(Align::Right));
    }
}

#[cfg(test)]
mod tests {
    use super::parse_number;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for text in ["0.5", "0,5", ".5", " 1/2 ", "50%", "50 %", "5e-1", "+0.5", "0.5°"] {
            assert_eq!(parse_number(text), Some(0.5), "{text}");
        }
        for text in ["", "half", "1/0", "inf", "NaN", "1,000.5", "1/2/3"] {
            assert_eq!(parse_number(text), None, "{text}");
        }
    }
}
