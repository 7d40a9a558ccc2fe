//! Menus: in a bar, under a button, and at the pointer.

use std::hash::Hash;

use super::popup::{Anchor, beside, paint_floating};
use super::{Button, Emphasis, Icon, RADIUS};
use crate::{
    Align, Cut, Drag, Flags, Id, Item, Key, KeyEvent, Layout, MouseButton, Movement, Painter,
    Phase, ROW, Rect, Reply, Role, SCROLL_BAR, Size, TextStyle,
};

const SEPARATOR: f64 = 9.0;
const PADDING: f64 = 4.0;

/// One line of a menu.
#[derive(Clone)]
pub struct MenuEntry<C> {
    label: String,
    shortcut: String,
    checked: bool,
    enabled: bool,
    effect: Effect<C>,
}

#[derive(Clone)]
enum Effect<C> {
    Send(C),
    Open(Vec<MenuEntry<C>>),
    Separate,
}

impl<C> MenuEntry<C> {
    fn with(label: impl Into<String>, effect: Effect<C>) -> Self {
        Self { label: label.into(), shortcut: String::new(), checked: false, enabled: true, effect }
    }

    /// Sends `command` and closes the menu.
    pub fn new(label: impl Into<String>, command: C) -> Self {
        Self::with(label, Effect::Send(command))
    }

    /// Opens a further menu beside it.
    pub fn submenu(label: impl Into<String>, entries: Vec<Self>) -> Self {
        Self::with(label, Effect::Open(entries))
    }

    /// A line between groups.
    pub fn separator() -> Self {
        Self::with("", Effect::Separate).enabled(false)
    }

    /// Shows the keys that do the same, as from [`Keymap::hint`](crate::Keymap::hint).
    #[must_use]
    pub fn shortcut(self, shortcut: impl Into<String>) -> Self {
        Self { shortcut: shortcut.into(), ..self }
    }

    /// Shows a tick.
    #[must_use]
    pub fn checked(self, checked: bool) -> Self {
        Self { checked, ..self }
    }

    /// A disabled entry is dimmed and cannot be chosen.
    #[must_use]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    fn height(&self) -> f64 {
        if matches!(self.effect, Effect::Separate) { SEPARATOR } else { ROW }
    }
}

/// An open menu: where, and the current line of it and of each submenu that is open.
#[derive(Clone)]
struct Open {
    anchor: Anchor,
    /// Which of a bar's menus it is.
    menu: usize,
    path: Vec<Option<usize>>,
}

fn set<C>(reply: &mut Reply<C>, owner: Id, open: Option<Open>) {
    reply.remember_for(owner, open);
    reply.lay_out();
}

fn open_state<C: 'static>(layout: &Layout<C>, owner: Id) -> Option<Open> {
    layout.recall::<Option<Open>>(owner)?.clone()
}

/// Offers `entries` where the secondary button is pressed inside `bounds`, and on the menu key.
/// It lets all else through, so add it before what it belongs to or after.
pub fn context_menu<C: Clone + 'static>(
    layout: &mut Layout<C>,
    key: impl Hash,
    bounds: Rect,
    entries: impl FnOnce() -> Vec<MenuEntry<C>>,
) -> Id {
    let item = layout.add(("context menu", key), bounds);
    let owner = item.id();
    item.on_context(move |drag, reply| {
        if drag.phase == Phase::Release {
            open_context_menu(reply, owner, drag);
        }
    });
    show_if_open(layout, owner, entries);
    owner
}

/// Opens a [`context_menu`] at the pointer, for a rectangle that hears the secondary button itself.
pub fn open_context_menu<C>(reply: &mut Reply<C>, menu: Id, drag: &Drag) {
    let (bounds, zoom) =
        (reply.window_bounds(), reply.window_bounds().width() / reply.size().width);
    let at = bounds.origin() + drag.position.to_vec2() * zoom;
    set(reply, menu, Some(Open { anchor: Rect::from_points(at, at), menu: 0, path: vec![None] }));
}

/// A button that opens a menu below itself.
pub fn menu_button<C: Clone + 'static>(
    layout: &mut Layout<C>,
    button: Button,
    bounds: Rect,
    entries: impl FnOnce() -> Vec<MenuEntry<C>>,
) {
    let owner = layout.add("menu button", bounds).id();
    button.show_with(layout, bounds, move |reply| {
        set(reply, owner, Some(Open { anchor: reply.window_bounds(), menu: 0, path: vec![None] }));
    });
    show_if_open(layout, owner, entries);
}

fn show_if_open<C: Clone + 'static>(
    layout: &mut Layout<C>,
    owner: Id,
    entries: impl FnOnce() -> Vec<MenuEntry<C>>,
) {
    if let Some(open) = open_state(layout, owner) {
        layout.popup(owner, |layout| show_menu(layout, owner, &open, &entries(), &[]));
    }
}

/// A row of titles, each with a menu. Returns the width that they take.
pub fn menu_bar<C: Clone + 'static>(
    layout: &mut Layout<C>,
    key: impl Hash,
    bounds: Rect,
    menus: &[(&str, Vec<MenuEntry<C>>)],
) -> f64 {
    let owner = layout.add(("menu bar", key), bounds).id();
    let open = open_state(layout, owner).filter(|open| open.menu < menus.len());
    let (mut room, mut anchors) = (bounds, Vec::new());
    layout.scope(owner, |layout| {
        for (menu, (title, _)) in menus.iter().enumerate() {
            let is_open = open.as_ref().is_some_and(|open| open.menu == menu);
            let button = Button::new(*title).emphasis(if is_open {
                Emphasis::Normal
            } else {
                Emphasis::Quiet
            });
            let place = room.cut_left(button.width(layout));
            anchors.push(layout.in_window(place));
            button.show_with(layout, place, move |reply| {
                set(
                    reply,
                    owner,
                    Some(Open { anchor: reply.window_bounds(), menu, path: vec![None] }),
                );
            });
        }
    });
    if let Some(open) = open {
        layout
            .popup(owner, |layout| show_menu(layout, owner, &open, &menus[open.menu].1, &anchors));
    }
    room.x0 - bounds.x0
}

/// The entries of each open level.
fn levels<'a, C>(entries: &'a [MenuEntry<C>], path: &[Option<usize>]) -> Vec<&'a [MenuEntry<C>]> {
    let mut levels = vec![entries];
    for &line in &path[..path.len() - 1] {
        match line.and_then(|line| levels.last()?.get(line)).map(|entry| &entry.effect) {
            Some(Effect::Open(inner)) => levels.push(inner),
            _ => break,
        }
    }
    levels
}

/// `titles` are where the titles of its bar are, if it has one.
fn show_menu<C: Clone + 'static>(
    layout: &mut Layout<C>,
    owner: Id,
    open: &Open,
    entries: &[MenuEntry<C>],
    titles: &[Rect],
) {
    let (window, levels) = (layout.window(), levels(entries, &open.path));
    let open = Open { path: open.path[..levels.len()].to_vec(), ..open.clone() };
    let keys = Keys {
        owner,
        open: open.clone(),
        entries: levels[levels.len() - 1].to_vec(),
        titles: titles.to_vec(),
    };
    let flags = Flags::BLOCK_FOCUS | Flags::CONTEXT_FOCUS | Flags::SHORTCUTS | Flags::MODAL;
    (layout.add("outside", window).flags(flags))
        .on_drag(move |drag, reply| {
            if drag.phase == Phase::Press {
                set(reply, owner, None);
            }
        })
        .on_key(move |event, reply| keys.hear(event, reply));
    for (menu, &anchor) in titles.iter().enumerate().filter(|(menu, _)| *menu != open.menu) {
        layout.add(("title", menu), anchor).on_hover(move |reply| {
            set(reply, owner, Some(Open { anchor, menu, path: vec![None] }));
        });
    }
    let mut parent_line = None;
    for (depth, entries) in levels.into_iter().enumerate() {
        let size = measure(layout, entries);
        let card = parent_line
            .map_or_else(|| beside(open.anchor, size, window), |line| next_to(line, size, window));
        paint_floating(layout.add(("card", depth), card).label(Role::Menu, "Menu"), 8.0);
        let room = Rect { x1: card.x1 + 3.0, ..card.shrink(SCROLL_BAR - 3.0, PADDING) };
        layout.movable((open.menu, &open.path[..depth]), room, Movement::SHEET, |layout| {
            let mut lines = Rect::new(0.0, 0.0, room.width() - SCROLL_BAR, f64::MAX);
            for (line, entry) in entries.iter().enumerate() {
                let (bounds, is_current) =
                    (lines.cut_top(entry.height()), open.path[depth] == Some(line));
                if is_current {
                    parent_line =
                        Some(Rect { x0: card.x0, x1: card.x1, ..layout.in_window(bounds) });
                }
                let mut path = [&open.path[..depth], &[Some(line)]].concat();
                path.extend(matches!(entry.effect, Effect::Open(_)).then_some(None));
                let is_last = depth + 1 == open.path.len() || open.path[depth + 1].is_none();
                let item = layout
                    .add(line, bounds)
                    .flags_if(is_current && is_last, Flags::GRAB_FOCUS | Flags::REVEAL);
                show_line(item, entry, is_current, owner, Open { path, ..open.clone() });
            }
        });
    }
}

fn measure<C: 'static>(layout: &mut Layout<C>, entries: &[MenuEntry<C>]) -> Size {
    let style = TextStyle::body(layout.theme().text);
    let widths = entries
        .iter()
        .map(|it| layout.text_width(&it.label, style) + layout.text_width(&it.shortcut, style));
    let width = (widths.fold(0.0, f64::max).ceil() + 3.0 * ROW + SCROLL_BAR).clamp(160.0, 480.0);
    Size::new(width, entries.iter().map(MenuEntry::height).sum::<f64>() + 2.0 * PADDING)
}

/// At the right of a submenu's line where there is room, or else at its left.
fn next_to(line: Rect, size: Size, window: Rect) -> Rect {
    let size = size.min(window.size());
    let x = if line.x1 + size.width <= window.x1 {
        line.x1 - PADDING
    } else {
        line.x0 + PADDING - size.width
    };
    Rect::from_origin_size(
        (x.max(0.0), (line.y0 - PADDING).min(window.y1 - size.height).max(0.0)),
        size,
    )
}

/// `pointed` is the menu's state with the pointer on this line.
fn show_line<C: Clone + 'static>(
    item: &mut Item<C>,
    entry: &MenuEntry<C>,
    is_current: bool,
    owner: Id,
    pointed: Open,
) {
    let MenuEntry { label, shortcut, checked, enabled, effect } = entry.clone();
    let command = if let Effect::Send(command) = &effect { Some(command.clone()) } else { None };
    item.label(Role::MenuItem, &label)
        .value(&shortcut)
        .flags_if(checked, Flags::CHECKED)
        .flags_if(!enabled, Flags::DISABLED);
    if enabled {
        let clicked = pointed.clone();
        item.on_hover(move |reply| set(reply, owner, Some(pointed.clone()))).on_drag(
            move |drag, reply| {
                if drag.phase == Phase::Release
                    && drag.button == MouseButton::Primary
                    && reply.size().to_rect().contains(drag.position)
                {
                    set(reply, owner, command.is_none().then(|| clicked.clone()));
                    command.iter().for_each(|command| reply.send(command.clone()));
                }
            },
        );
    }
    item.paint(move |painter: &mut Painter| {
        let (mut bounds, theme) = (painter.bounds, painter.theme);
        if matches!(effect, Effect::Separate) {
            return painter.rect(bounds.shrink(PADDING, (SEPARATOR - 1.0) / 2.0), theme.line);
        }
        if is_current {
            painter.rounded(bounds, RADIUS, theme.hovered);
        }
        let (mark, color) = (
            bounds.cut_left(ROW + 2.0).center(),
            if enabled { theme.text } else { theme.muted.with_alpha(0.55) },
        );
        if checked {
            Icon::Check.paint(painter, mark, theme.accent);
        }
        if matches!(effect, Effect::Open(_)) {
            Icon::ChevronRight.paint(painter, bounds.cut_right(ROW - 4.0).center(), theme.muted);
        }
        bounds.cut_right(6.0);
        painter.label(
            &shortcut,
            bounds,
            TextStyle::body(theme.muted).size(12.0).align(Align::Right),
        );
        painter.label(&label, bounds, TextStyle::body(color));
    });
}

/// What the keys of an open menu work on.
struct Keys<C> {
    owner: Id,
    open: Open,
    /// The entries of the innermost level.
    entries: Vec<MenuEntry<C>>,
    titles: Vec<Rect>,
}

impl<C: Clone> Keys<C> {
    fn hear(&self, event: &KeyEvent, reply: &mut Reply<C>) -> bool {
        let KeyEvent::Press(press) = event else { return false };
        let mut open = self.open.clone();
        let (depth, count) = (open.path.len() - 1, self.entries.len());
        let current = open.path[depth];
        let effect = current
            .and_then(|line| self.entries.get(line))
            .filter(|it| it.enabled)
            .map(|it| &it.effect);
        let next = |from: usize, step: usize, initial: &str| {
            let fits = |&line: &usize| {
                self.entries[line].enabled
                    && self.entries[line].label.to_lowercase().starts_with(initial)
            };
            (1..=count).map(|steps| (from + steps * step) % count).find(fits).or(current)
        };
        let last = count.saturating_sub(1);
        match (press.key, effect) {
            (Key::Enter | Key::Char(' '), Some(Effect::Send(command))) => {
                set(reply, self.owner, None);
                reply.send(command.clone());
                return true;
            }
            (Key::Enter | Key::Char(' ') | Key::Right, Some(Effect::Open(inner))) => {
                open.path.push(inner.iter().position(|entry| entry.enabled));
            }
            (Key::Left | Key::Escape, _) if depth > 0 => _ = open.path.pop(),
            (Key::Escape, _) => {
                set(reply, self.owner, None);
                return true;
            }
            (Key::Left | Key::Right, _) if !self.titles.is_empty() => {
                let step = if press.key == Key::Right { 1 } else { self.titles.len() - 1 };
                let menu = (open.menu + step) % self.titles.len();
                open = Open { anchor: self.titles[menu], menu, path: vec![None] };
            }
            (Key::Down | Key::Tab, _) => open.path[depth] = next(current.unwrap_or(last), 1, ""),
            (Key::Up, _) => open.path[depth] = next(current.unwrap_or(0), last, ""),
            (Key::Home, _) => open.path[depth] = next(last, 1, ""),
            (Key::End, _) => open.path[depth] = next(0, last, ""),
            _ if !press.text.is_empty() => {
                open.path[depth] = next(current.unwrap_or(last), 1, &press.text.to_lowercase())
            }
            _ => {}
        }
        set(reply, self.owner, Some(open));
        true
    }
}
