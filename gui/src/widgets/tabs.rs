//! A strip of tabs at the top of a pane.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Icon, MenuEntry, RADIUS, menu_bar, paint_focus_ring};
use crate::{
    Color, Cut, Flags, GAP, Id, Item, Key, KeyEvent, KeyPress, Layout, Modifiers, Painter, Rect,
    Role, Size, TextStyle,
};

/// The height of a strip of tabs.
pub const TAB_STRIP: f64 = 31.0;
const PADDING: f64 = 12.0;
const WORD_GAP: f64 = 6.0;
/// What a cross adds to the width of its tab.
const CROSS: f64 = 12.0;
/// Tabs shrink to this before some are left to the menu.
const NARROWEST: f64 = 88.0;
const MENU_WIDTH: f64 = 44.0;

/// What a tab says.
#[derive(Clone, Debug, PartialEq)]
pub struct Tab {
    kind: String,
    subject: String,
    pub(crate) closable: bool,
    has_cross: bool,
    is_lit: bool,
    tools: f64,
}

impl Tab {
    /// A muted `kind`, such as "view", and a bold `subject`. Either may be empty.
    pub fn new(kind: impl Into<String>, subject: impl Into<String>) -> Self {
        let (kind, subject) = (kind.into(), subject.into());
        Self { kind, subject, closable: false, has_cross: false, is_lit: false, tools: 0.0 }
    }

    /// Gives it a cross. Delete and Ctrl+W also close it while it has the key focus.
    #[must_use]
    pub fn closable(self) -> Self {
        Self { closable: true, has_cross: true, ..self }
    }

    /// Lets those keys and a dock's context menu close it, without a cross.
    #[must_use]
    pub fn closable_by_menu(self) -> Self {
        Self { closable: true, ..self }
    }

    /// Lights its underline even while another pane is the active one.
    #[must_use]
    pub fn lit(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    /// Keeps this much of the strip free for tools, up to half of it.
    #[must_use]
    pub fn tools(self, width: f64) -> Self {
        Self { tools: width, ..self }
    }

    /// Its name for tests and screen readers: `kind: subject`.
    pub fn label(&self) -> String {
        let between = if self.kind.is_empty() || self.subject.is_empty() { "" } else { ": " };
        format!("{}{between}{}", self.kind, self.subject)
    }

    fn width<C: 'static>(&self, layout: &mut Layout<C>) -> f64 {
        let kind = layout.text_width(&self.kind, TextStyle::body(Color::WHITE).size(12.0));
        let subject = layout.text_width(&self.subject, TextStyle::bold(Color::WHITE).size(12.0));
        let gap = if kind > 0.0 && subject > 0.0 { WORD_GAP } else { 0.0 };
        (kind + gap + subject).ceil() + 2.0 * PADDING + if self.has_cross { CROSS } else { 0.0 }
    }

    /// The part of its `bounds` that is for its words.
    fn words(&self, bounds: Rect) -> Rect {
        let mut room = bounds.shrink(PADDING, 0.0);
        room.cut_right(if self.has_cross { CROSS } else { 0.0 });
        room
    }

    fn underline(&self, bounds: Rect) -> Rect {
        self.words(bounds).cut_bottom(2.0)
    }

    fn paint(&self, painter: &mut Painter, is_chosen: bool) {
        let (bounds, theme) = (painter.bounds, painter.theme);
        paint_focus_ring(painter, bounds.shrink(5.0, 6.0), RADIUS - 1.0);
        let mut room = self.words(bounds);
        let color = if is_chosen || painter.standing().hovered { theme.text } else { theme.muted };
        let kind =
            TextStyle::body(if self.subject.is_empty() { color } else { theme.muted }).size(12.0);
        let subject = if is_chosen { TextStyle::bold(color) } else { TextStyle::medium(color) };
        let subject = subject.size(12.0);
        // Where only one of the two fits, the subject tells tabs apart better.
        let both = painter.text_width(&self.kind, kind)
            + WORD_GAP
            + painter.text_width(&self.subject, subject).min(48.0);
        if !self.kind.is_empty() && (both <= room.width() || self.subject.is_empty()) {
            let width = painter.label(&self.kind, room, kind);
            room.cut_left(width + WORD_GAP);
        }
        painter.label(&self.subject, room, subject);
    }
}

/// What the user did with a tab, which is given by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TabChange {
    /// It is to be shown.
    Choose(usize),
    /// It is to go.
    Close(usize),
}

/// The parts of a pane that its tabs leave to the app.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaneRooms {
    /// The rest of the strip.
    pub tools: Rect,
    /// All below the strip.
    pub content: Rect,
}

/// A pane with a strip of tabs, of which `build` lays out the chosen one. Its underline is lit
/// while the pane has the secondary focus.
///
/// The strip is one stop for Tab, where Left, Right, Home and End choose. Tabs that do not fit
/// shrink, and then some are left to a menu.
pub fn tabs<C: Clone + 'static>(
    layout: &mut Layout<C>,
    label: &str,
    pane: Rect,
    (tabs, chosen): (&[Tab], usize),
    send: impl Fn(TabChange) -> C + 'static,
    build: impl FnOnce(&mut Layout<C>, PaneRooms),
) {
    let (mut content, key) = (pane, layout.id(("tabs", label)));
    let bounds = content.cut_top(TAB_STRIP);
    layout.add(key, bounds).label(Role::Group, label).paint(|painter| {
        painter.rect(painter.bounds, painter.theme.panel);
        paint_strip_line(painter);
    });
    // Keyed by label and not by position, so that the focus stays put when another tab closes.
    let mut namesakes = FxHashMap::<String, usize>::default();
    let key_of = |tab: &Tab| {
        key.child((
            tab.label(),
            *namesakes.entry(tab.label()).and_modify(|it| *it += 1).or_default(),
        ))
    };
    let keys: Vec<Id> = tabs.iter().map(key_of).collect();
    let strip = Strip { tabs, keys: &keys, chosen, is_lit: false, send: Rc::new(send) };
    let Filled { places, rest } = strip.show(layout, bounds, Rc::new(|_, _| None), |_, _| {});
    build(layout, PaneRooms { tools: rest, content });
    let chosen = places.into_iter().find(|(position, _)| *position == chosen);
    let line = chosen.map(|(at, place)| tabs[at].underline(place - pane.origin().to_vec2()));
    // On top, since what blocks the pointer also keeps the secondary focus from what is beneath.
    layout.add(key.child("focus"), pane).flags(Flags::SECONDARY_FOCUS).paint(move |painter| {
        if let Some(line) = line.filter(|_| painter.standing().active) {
            painter.rounded(line, 1.0, painter.theme.accent);
        }
    });
}

pub(crate) fn paint_strip_line(painter: &mut Painter) {
    let mut bounds = painter.bounds;
    painter.rect(bounds.cut_bottom(1.0), painter.theme.line);
}

/// The command for a key on the tab at a position, beyond the keys that all tabs have.
pub(crate) type FurtherKeys<C> = Rc<dyn Fn(usize, &KeyPress) -> Option<C>>;

/// The tabs alone, for plain panes and for docking.
pub(crate) struct Strip<'a, C> {
    pub tabs: &'a [Tab],
    /// One per tab, unique in the layout's scope.
    pub keys: &'a [Id],
    pub chosen: usize,
    pub is_lit: bool,
    pub send: Rc<dyn Fn(TabChange) -> C>,
}

/// How a strip's room was used.
pub(crate) struct Filled {
    /// The tabs that are shown, by position.
    pub places: Vec<(usize, Rect)>,
    pub rest: Rect,
}

impl<C: Clone + 'static> Strip<'_, C> {
    /// `equip` may add to the rectangle of the tab at a position.
    pub fn show(
        &self,
        layout: &mut Layout<C>,
        mut room: Rect,
        further_keys: FurtherKeys<C>,
        equip: impl Fn(usize, &mut Item<C>),
    ) -> Filled {
        let tools = self.tabs.iter().map(|tab| tab.tools).fold(0.0, f64::max);
        let free = room.width() - tools.min(room.width() / 2.0);
        let wanted: Vec<f64> = self.tabs.iter().map(|tab| tab.width(layout)).collect();
        let chosen = self.chosen.min(wanted.len().saturating_sub(1));
        let shown = page(&wanted, chosen, free);
        let hidden = wanted.len() - shown.len();
        let widest = cap(&wanted[shown.clone()], free - if hidden > 0 { MENU_WIDTH } else { 0.0 });
        let places: Vec<(usize, Rect)> =
            shown.map(|at| (at, room.cut_left(wanted[at].min(widest)))).collect();
        let ids: Rc<[Id]> = self.keys.iter().map(|key| layout.id(("tab", key))).collect();
        for &(position, bounds) in &places {
            let item = self.tab(layout, position, bounds, position == chosen);
            self.hear_keys(item, position, Rc::clone(&ids), Rc::clone(&further_keys));
            equip(position, item);
            if self.tabs[position].has_cross {
                self.cross(layout, position, bounds, position == chosen);
            }
        }
        if hidden > 0 {
            let entry = |(at, tab): (usize, &Tab)| {
                MenuEntry::new(tab.label(), (self.send)(TabChange::Choose(at)))
                    .checked(at == chosen)
            };
            let entries = self.tabs.iter().enumerate().map(entry).collect();
            let bounds = room.cut_left(MENU_WIDTH).shrink(0.0, GAP);
            menu_bar(layout, self.keys[0], bounds, &[(&format!("+{hidden}"), entries)]);
        }
        Filled { places, rest: room }
    }

    fn tab<'l>(
        &self,
        layout: &'l mut Layout<C>,
        position: usize,
        bounds: Rect,
        is_chosen: bool,
    ) -> &'l mut Item<C> {
        let tab = self.tabs[position].clone();
        let is_lit = self.is_lit || tab.is_lit;
        let choose = (self.send)(TabChange::Choose(position));
        let tooltip = if tab.width(layout) > bounds.width() { tab.label() } else { String::new() };
        (layout.add(("tab", self.keys[position]), bounds).label(Role::Tab, tab.label()))
            .tooltip(tooltip)
            .flags_if(is_chosen, Flags::SELECTED | Flags::TAB_STOP)
            .on_drag(move |drag, reply| {
                if drag.is_click() {
                    reply.send(choose.clone());
                }
            })
            .paint(move |painter| {
                tab.paint(painter, is_chosen);
                if is_chosen {
                    let theme = painter.theme;
                    let color = theme.panel.mix(theme.accent, if is_lit { 1.0 } else { 0.35 });
                    painter.rounded(tab.underline(painter.bounds), 1.0, color);
                }
            })
    }

    fn hear_keys(&self, item: &mut Item<C>, at: usize, ids: Rc<[Id]>, further: FurtherKeys<C>) {
        let (send, closable, count) = (Rc::clone(&self.send), self.tabs[at].closable, ids.len());
        item.on_key(move |event, reply| {
            let KeyEvent::Press(press) = event else { return false };
            let closes =
                press.plain() == Some(Key::Delete) || press.is(Modifiers::CTRL, Key::Char('w'));
            let next = match press.plain() {
                Some(Key::Left) => (at + count - 1) % count,
                Some(Key::Right) => (at + 1) % count,
                Some(Key::Home) => 0,
                Some(Key::End) => count - 1,
                Some(Key::Enter | Key::Char(' ')) => at,
                _ if closes && closable => {
                    reply.send(send(TabChange::Close(at)));
                    let heir = if at + 1 < count { at + 1 } else { at.saturating_sub(1) };
                    reply.give_focus(ids[heir]);
                    return true;
                }
                _ => return further(at, press).map(|command| reply.send(command)).is_some(),
            };
            reply.send(send(TabChange::Choose(next)));
            reply.give_focus(ids[next]);
            true
        });
    }

    fn cross(&self, layout: &mut Layout<C>, position: usize, mut tab: Rect, is_chosen: bool) {
        let close = (self.send)(TabChange::Close(position));
        tab.cut_right(5.0);
        let bounds = tab.cut_right(16.0).centered(Size::new(16.0, 16.0));
        (layout.add(("close", self.keys[position]), bounds))
            .label(Role::Button, format!("Close {}", self.tabs[position].label()))
            .on_drag(move |drag, reply| {
                if drag.is_click() {
                    reply.send(close.clone());
                }
            })
            .paint(move |painter| {
                let (bounds, theme) = (painter.bounds, painter.theme);
                let mut color = theme.muted.with_alpha(if is_chosen { 1.0 } else { 0.4 });
                if painter.standing().hovered {
                    painter.rounded(bounds, RADIUS, theme.hovered);
                    color = theme.text;
                }
                Icon::Cross.paint(painter, bounds.center(), color);
            });
    }
}

/// The tabs to show in `room`: all, or as many as fit with the `chosen` one among them.
fn page(wanted: &[f64], chosen: usize, room: f64) -> Range<usize> {
    if wanted.len() < 2 || wanted.iter().map(|width| width.min(NARROWEST)).sum::<f64>() <= room {
        return 0..wanted.len();
    }
    let count = (((room - MENU_WIDTH) / NARROWEST) as usize).clamp(1, wanted.len());
    let first = (chosen - chosen % count).min(wanted.len() - count);
    first..first + count
}

/// The width to which the widest tabs must shrink for all to fit `room`.
fn cap(wanted: &[f64], mut room: f64) -> f64 {
    let mut wanted = wanted.to_vec();
    wanted.sort_by(f64::total_cmp);
    for (fitted, width) in wanted.iter().enumerate() {
        let share = room / (wanted.len() - fitted) as f64;
        if *width > share {
            return share.floor().max(0.0);
        }
        room -= width;
    }
    f64::INFINITY
}
