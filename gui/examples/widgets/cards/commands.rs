//! The many ways to give one command: menus, keys, a palette, and dropping something.

use werkbank_gui::widgets::{
    self, Button, Emphasis, Icon, MenuEntry, Palette, PaletteEntry, Severity,
};
use werkbank_gui::{
    Align, Cut, DroppedFile, Keymap, Layout, ROW, Rect, Role, Shortcut, Size, TextStyle, Track,
};

use crate::card::Card;

const FRUITS: [&str; 3] = ["Apple", "Pear", "Plum"];

#[derive(Clone)]
pub enum Command {
    Add(String),
    TakeLast,
    Empty,
    ToggleSorting,
    Show(Option<Overlay>),
    Rebind(&'static str, Option<Shortcut>),
    DismissToast,
}

#[derive(Clone, Copy)]
pub enum Overlay {
    Palette,
    Question,
}

pub struct Commands {
    basket: Vec<String>,
    is_sorted: bool,
    keys: Keymap<Command>,
    overlay: Option<Overlay>,
    toast: Option<(String, Severity)>,
}

/// What the chips carry when they are dragged.
struct Fruit(&'static str);

impl Default for Commands {
    fn default() -> Self {
        let keys = Keymap::default()
            .bind("palette", "Find a command", Command::Show(Some(Overlay::Palette)), &["Ctrl+K"])
            .bind("take", "Take the last out", Command::TakeLast, &["Ctrl+T"])
            .bind("empty", "Empty the basket", Command::Show(Some(Overlay::Question)), &[]);
        Self { basket: Vec::new(), is_sorted: false, keys, overlay: None, toast: None }
    }
}

impl Commands {
    fn basket_menu(&self) -> Vec<MenuEntry<Command>> {
        let fruits = FRUITS.map(|fruit| MenuEntry::new(fruit, Command::Add(fruit.into())));
        let has_any = !self.basket.is_empty();
        vec![
            MenuEntry::submenu("Add", fruits.into()),
            MenuEntry::new("Take the last out", Command::TakeLast)
                .shortcut(self.keys.hint("take"))
                .enabled(has_any),
            MenuEntry::separator(),
            MenuEntry::new("Empty…", Command::Show(Some(Overlay::Question)))
                .shortcut(self.keys.hint("empty")),
        ]
    }

    fn show_basket(&self, layout: &mut Layout<Command>, mut room: Rect) {
        for (fruit, bounds) in FRUITS.into_iter().zip(room.cut_top(ROW).columns(FRUITS.len(), 8.0))
        {
            Button::new(fruit)
                .show(layout, bounds, Command::Add(fruit.into()))
                .draggable(fruit, Fruit(fruit));
        }
        room.cut_top(8.0);
        let mut content = self.basket.clone();
        if self.is_sorted {
            content.sort();
        }
        let content = content.join(", ");
        (layout.add("basket", room).label(Role::Group, "Contents").value(&content))
            .on_drop(|Fruit(fruit), _| Some(Command::Add((*fruit).into())))
            .on_drop(|DroppedFile(file), _| {
                Some(Command::Add(file.file_name()?.to_string_lossy().into()))
            })
            .paint(move |painter| {
                let (bounds, theme) = (painter.bounds, painter.theme);
                let border =
                    if painter.standing().drop_at.is_some() { theme.accent } else { theme.line };
                painter.bordered(bounds, 6.0, theme.canvas, 1.0, border);
                painter.paragraph(&content, bounds.shrink(12.0, 10.0), TextStyle::body(theme.text));
                if content.is_empty() {
                    let style = TextStyle::body(theme.muted).align(Align::Center);
                    painter.label("Drop a fruit or a file here, or right-click", bounds, style);
                }
            });
        widgets::context_menu(layout, "basket", room, || self.basket_menu());
    }

    fn show_overlay(&self, layout: &mut Layout<Command>, overlay: Overlay) {
        let dismiss = Command::Show(None);
        if matches!(overlay, Overlay::Question) {
            return widgets::dialog(
                layout,
                "Question",
                Size::new(320.0, 112.0),
                dismiss.clone(),
                |layout, room| {
                    let [text, buttons] = room
                        .shrink(20.0, 18.0)
                        .column([Track::Share(1.0), Track::Fixed(28.0)], 12.0);
                    widgets::label(
                        layout,
                        "Empty the basket?",
                        text,
                        TextStyle::bold(layout.theme().text).size(15.0),
                    );
                    let [keep, empty] = buttons.row([Track::Share(1.0); 2], 8.0);
                    Button::new("Keep").show(layout, keep, dismiss);
                    Button::new("Empty").emphasis(Emphasis::Primary).show(
                        layout,
                        empty,
                        Command::Empty,
                    );
                },
            );
        }
        let entry = |title: String, help: &str, tag, icon, command| PaletteEntry {
            title,
            help: help.into(),
            keywords: String::new(),
            tag,
            icon,
            command,
        };
        let adding = FRUITS.map(|it| {
            entry(
                format!("Add {it}"),
                "Puts one into the basket.",
                String::new(),
                Icon::Plus,
                Command::Add(it.into()),
            )
        });
        let bound = self.keys.bindings()[1..].iter();
        let bound = bound.map(|it| {
            entry(it.title.into(), "", self.keys.hint(it.name), Icon::Cross, it.action.clone())
        });
        let entries = adding.into_iter().chain(bound).collect();
        Palette { title: "Commands".into(), prompt: "Find a command".into(), entries, dismiss }
            .show(layout);
    }
}

impl Card for Commands {
    type Command = Command;
    const TITLE: &'static str = "Menus, keys and dropping";
    const SIZE: Size = Size::new(440.0, 376.0);

    fn layout(&mut self, layout: &mut Layout<Command>, mut room: Rect) {
        let keys = self.keys.clone();
        layout.add("keys", room).shortcuts(move |press| keys.action(press));
        let view = vec![
            MenuEntry::new("Sorted", Command::ToggleSorting).checked(self.is_sorted),
            MenuEntry::new("Find a command", Command::Show(Some(Overlay::Palette)))
                .shortcut(self.keys.hint("palette")),
        ];
        widgets::menu_bar(
            layout,
            "menus",
            room.cut_top(ROW),
            &[("Basket", self.basket_menu()), ("View", view)],
        );
        for binding in self.keys.bindings().iter().rev() {
            let [title, field] =
                room.cut_bottom(ROW).row([Track::Share(1.0), Track::Fixed(160.0)], 0.0);
            room.cut_bottom(8.0);
            widgets::label(layout, binding.title, title, TextStyle::body(layout.theme().text));
            let (name, label) = (binding.name, format!("Key for {}", binding.name));
            widgets::key_field(layout, &label, field, binding.keys.first().copied(), move |key| {
                Command::Rebind(name, key)
            });
        }
        self.show_basket(layout, room.shrink(0.0, 8.0));
        if let Some((text, severity)) = &self.toast {
            let mut window = layout.window().shrink(16.0, 16.0);
            layout.popup("toast", |layout| {
                widgets::toast(layout, &mut window, text, *severity, Command::DismissToast)
            });
        }
        self.overlay.into_iter().for_each(|overlay| self.show_overlay(layout, overlay));
    }

    fn update(&mut self, command: Command) {
        self.overlay = None;
        match command {
            Command::Add(thing) => self.basket.push(thing),
            Command::TakeLast => {
                self.toast = Some(match self.basket.pop() {
                    Some(thing) => (format!("Took out: {thing}"), Severity::Success),
                    None => ("The basket is empty.".into(), Severity::Problem),
                });
            }
            Command::Empty => self.basket.clear(),
            Command::ToggleSorting => self.is_sorted = !self.is_sorted,
            Command::Show(overlay) => self.overlay = overlay,
            Command::Rebind(name, key) => {
                let refusal = self.keys.rebind(name, key.map(|key| key.to_string())).err();
                self.toast = refusal.map(|error| (error.to_string(), Severity::Problem));
            }
            Command::DismissToast => self.toast = None,
        }
    }
}
