//! Focus and input in a to-do list, whose rows come and go and share their labels.

use std::time::Duration;

use werkbank_gui::widgets::{self, Button, NumberField, TextField};
use werkbank_gui::{
    App, Cut, DriveError, Driver, Event, Key, Layout, MouseButton, Movement, Rect, Size, Vec2,
};

#[derive(Clone)]
enum Command {
    Draft(String),
    Add,
    Edit(usize, String),
    Delete(usize),
    Ask(bool),
    Hide,
    Number(f64),
}

#[derive(Default)]
struct Todo {
    draft: String,
    rows: Vec<String>,
    number: f64,
    is_asking: bool,
    is_hidden: bool,
}

impl App for Todo {
    type Command = Command;

    fn layout(&mut self, layout: &mut Layout<Command>) {
        let mut room = Rect::new(0.0, 0.0, 200.0, 400.0);
        layout.transition("never a number", f64::NAN);
        layout
            .add("timer", Rect::ZERO)
            .on_timeout(Duration::from_secs(600), Command::Hide)
            .shortcuts(|press| (press.key == Key::Function(6)).then_some(Command::Ask(true)));
        if !self.is_hidden {
            (TextField::new("Draft", &self.draft)
                .show(layout, room.cut_top(24.0), |edit| Command::Draft(edit.value)))
            .on_submit(Command::Add)
            .shortcuts(|press| (press.key == Key::Function(5)).then_some(Command::Ask(true)));
        }
        (Button::new("Add").enabled(!self.draft.is_empty()).show(
            layout,
            room.cut_top(24.0),
            Command::Add,
        ))
        .on_context(|_, reply| reply.send(Command::Ask(true)));
        for (row, text) in self.rows.iter().enumerate() {
            TextField::new("Task", text)
                .show(layout, room.cut_top(24.0), move |edit| Command::Edit(row, edit.value));
            Button::new("Delete").show(layout, room.cut_top(24.0), Command::Delete(row));
        }
        NumberField::new("Any", self.number, 0.0..=f64::INFINITY).show(
            layout,
            room.cut_top(24.0),
            |edit| Command::Number(edit.value),
        );
        layout.movable(
            "canvas",
            Rect::new(1300.0, 800.0, 1600.0, 1000.0),
            Movement::DIAGRAM,
            |layout| {
                let bounds = Rect::new(0.0, 0.0, 80.0, 24.0);
                Button::new("Beneath").show(layout, bounds, Command::Hide);
                Button::new("Ask").show(layout, bounds, Command::Ask(true));
                layout.detail("faint", 0.999, 30.0, |layout| {
                    _ = Button::new("Faint").show(layout, bounds, Command::Hide)
                });
            },
        );
        if self.is_asking {
            widgets::dialog(
                layout,
                "Sure?",
                Size::new(200.0, 80.0),
                Command::Ask(false),
                |layout, room| {
                    Button::new("No").show(layout, room.shrink(20.0, 20.0), Command::Ask(false));
                },
            );
        }
    }

    fn update(&mut self, command: Command) {
        match command {
            Command::Draft(text) => self.draft = text,
            Command::Add => self.rows.push(std::mem::take(&mut self.draft)),
            Command::Edit(row, text) => self.rows[row] = text,
            Command::Delete(row) => _ = self.rows.remove(row),
            Command::Ask(is_asking) => self.is_asking = is_asking,
            Command::Hide => self.is_hidden = true,
            Command::Number(number) => self.number = number,
        }
    }
}

#[track_caller]
fn todo(script: &str) -> Driver<Todo> {
    let mut driver =
        Driver::new(Todo { rows: ["a", "b", "c"].map(String::from).into(), ..Todo::default() });
    driver.run_script(&script.replace("; ", "\n"), &mut std::io::sink()).unwrap();
    driver.settle().unwrap();
    driver
}

#[test]
fn widgets_of_one_label_are_told_apart() {
    assert_eq!(todo("click Delete; click Task; type x; key Enter").app().rows, ["bx", "c"]);
}

#[test]
fn handlers_add_to_those_of_a_widget() {
    assert_eq!(
        todo("click Draft; type d; key Enter; expect Draft ''").app().rows,
        ["a", "b", "c", "d"]
    );
    assert_eq!(
        todo("click Draft; type d; click Add; expect-no No; right-click Add; expect No")
            .app()
            .rows
            .len(),
        4
    );
    assert_eq!(todo("type lost; key F5; expect No").app().draft, "");
}

#[test]
fn tab_goes_on_from_where_the_focus_was() {
    todo("click Task nth=2; key Enter; key Tab; expect-focus Delete nth=2");
    todo("click Draft; type d; key Tab; expect-focus Add");
    todo("click Task nth=3; key Tab; key Enter; key Shift+Tab; expect-focus Any");
}

#[test]
fn no_typed_text_is_lost() {
    assert_eq!(todo("click Draft; type ab; key Ctrl+B; type cd; key Tab").app().draft, "abcd");
    assert_eq!(
        todo("click Draft; type ab; key F6; expect-focus No; key Escape; type cd; key Tab")
            .app()
            .draft,
        "abcd"
    );
    assert_eq!(todo("click Draft; type ab; wait 600000; expect-no Draft").app().draft, "ab");
}

#[test]
fn a_dialog_survives_a_double_click_and_shows_in_a_magnified_window() {
    todo("double-click Ask; expect No");
    todo("hold Alt; zoom Ask 3; release; click Ask; expect No");
}

#[test]
fn a_click_goes_to_what_can_be_seen_even_from_an_unsteady_hand() {
    assert!(matches!(todo("").click("Beneath"), Err(DriveError::Covered(_))));
    let driver = todo("drag Ask 5 0");
    assert!(driver.app().is_asking && !driver.app().is_hidden);
}

#[test]
fn a_drag_ends_when_the_window_is_left_and_stays_finite() {
    let mut driver = todo("");
    let start = driver.hover("Any").unwrap();
    let pull = Event::PointerMoved(start + Vec2::new(20.0, 0.0));
    driver.send([Event::Pressed(MouseButton::Primary), pull, Event::Deactivated]).unwrap();
    driver.key("F5").unwrap();
    assert!(driver.app().is_asking && driver.app().number == 10.0);
}
