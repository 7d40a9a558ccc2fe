//! The widgets and the focus model, operated by their labels.

use werkbank_gui::widgets::{self, Button, Edit, NumberField, Rgba, Stop, TextField};
use werkbank_gui::{
    App, Cut, Driver, Event, Gesture, Key, Layout, Modifiers, MouseButton, Rect, Role, Size, Vec2,
};

const RED: Rgba = Rgba([1.0, 0.0, 0.0, 1.0]);
const BLUE: Rgba = Rgba([0.0, 0.0, 1.0, 1.0]);

#[derive(Clone)]
enum Command {
    Amount(Edit<f64>),
    Name(Edit<String>),
    Color(Edit<Rgba>),
    Stops(Edit<Vec<Stop>>),
    Mode(usize),
    Toggle,
    Dialog(bool),
    Shortcut(Key),
}

struct Form {
    amount: f64,
    name: String,
    color: Rgba,
    stops: Vec<Stop>,
    mode: usize,
    checked: bool,
    dialog: bool,
    gestures: Vec<Gesture>,
    shortcuts: Vec<Key>,
}

impl App for Form {
    type Command = Command;

    fn layout(&mut self, layout: &mut Layout<Command>) {
        layout
            .add("keys", layout.window())
            .shortcuts(|press| (press.key != Key::Tab).then_some(Command::Shortcut(press.key)));
        let mut room = Rect::new(20.0, 20.0, 220.0, 500.0);
        let amount = NumberField::new("Amount", self.amount, 0.0..=1.0);
        let amount = NumberField { limit: 0.0..=2.0, default: 0.1, ..amount };
        amount.show(layout, room.cut_top(24.0), Command::Amount);
        TextField::new("Name", &self.name).show(layout, room.cut_top(24.0), Command::Name);
        widgets::checkbox(layout, "Filter", room.cut_top(24.0), self.checked, Command::Toggle);
        let modes = ["Add", "Multiply", "Screen", "Overlay", "Difference"].map(String::from);
        widgets::choice(layout, "Few", room.cut_top(24.0), (&modes[..2], self.mode), Command::Mode);
        widgets::choice(layout, "Many", room.cut_top(24.0), (&modes, self.mode), Command::Mode);
        widgets::color_field(layout, "Tint", room.cut_top(24.0), self.color, Command::Color);
        let ramp = room.cut_top(widgets::GRADIENT_HEIGHT);
        widgets::gradient_field(layout, "Ramp", ramp, &self.stops, Command::Stops);
        Button::new("Ask").show(layout, room.cut_top(24.0), Command::Dialog(true));
        Button::new("Never").enabled(false).show(layout, room.cut_top(24.0), Command::Dialog(true));
        let hidden = layout.add("mark", room.cut_top(24.0)).label(Role::Text, "Mark").id();
        let moved = layout.add("pawn", room.cut_top(24.0)).label(Role::Text, "Pawn").id();
        Button::new("Rearrange").show_with(layout, room.cut_top(24.0), move |reply| {
            reply.set_hidden(hidden, true);
            reply.set_bounds(moved, Rect::new(700.0, 700.0, 710.0, 710.0));
        });
        if self.dialog {
            widgets::dialog(
                layout,
                "Sure?",
                Size::new(200.0, 80.0),
                Command::Dialog(false),
                |layout, room| {
                    Button::new("Yes").show(layout, room.shrink(20.0, 20.0), Command::Toggle);
                },
            );
        }
    }

    fn update(&mut self, command: Command) {
        match command {
            Command::Amount(edit) => self.amount = self.note(edit),
            Command::Name(edit) => self.name = self.note(edit),
            Command::Color(edit) => self.color = self.note(edit),
            Command::Stops(edit) => self.stops = self.note(edit),
            Command::Mode(mode) => self.mode = mode,
            Command::Toggle => self.checked = !self.checked,
            Command::Dialog(open) => self.dialog = open,
            Command::Shortcut(key) => self.shortcuts.push(key),
        }
    }
}

impl Form {
    fn note<T>(&mut self, edit: Edit<T>) -> T {
        self.gestures.push(edit.gesture);
        self.gestures.dedup();
        edit.value
    }
}

fn form(script: &str) -> Driver<Form> {
    let mut driver = Driver::new(Form {
        amount: 0.25,
        name: "Oak".into(),
        color: RED,
        stops: vec![Stop { position: 0.0, color: RED }, Stop { position: 1.0, color: BLUE }],
        mode: 0,
        checked: false,
        dialog: false,
        gestures: Vec::new(),
        shortcuts: Vec::new(),
    });
    driver.run_script(&script.replace("; ", "\n"), &mut std::io::sink()).unwrap();
    driver
}

fn after(script: &str) -> Form {
    form(script).into_app()
}

#[test]
fn a_number_follows_a_drag_past_its_slider_up_to_its_limit() {
    let dragged = after("drag Amount 100 0");
    assert_eq!((dragged.amount, dragged.gestures.len()), (0.75, 1));
    assert_eq!(after("hold Shift; drag Amount 100 0").amount, 0.3);
    assert_eq!(after("drag Amount 900 0").amount, 2.0);
    assert_eq!(after("drag Amount 20 0; drag Amount 20 0").gestures.len(), 2);
    assert_eq!(after("right-click Amount").amount, 0.1);
}

#[test]
fn escape_takes_a_drag_back() {
    let mut driver = form("");
    let start = driver.hover("Amount").unwrap();
    let pull = Event::PointerMoved(start + Vec2::new(50.0, 0.0));
    driver.send([Event::Pressed(MouseButton::Primary), pull]).unwrap();
    assert_eq!(driver.app().amount, 0.5);
    driver.key("Escape").unwrap();
    assert_eq!(driver.app().amount, 0.25);
}

#[test]
fn a_number_can_be_typed() {
    assert_eq!(after("click Amount; type 1/8; key Enter").amount, 0.125);
    assert_eq!(after("click Amount; type 0,5; click Name").amount, 0.5);
    assert_eq!(after("click Amount; type 99; key Tab").amount, 2.0);
    assert_eq!(after("click Amount; type 1; key Escape").amount, 0.25);
    assert_eq!(after("click Amount; type one; key Enter").amount, 0.25);
    assert_eq!(after("click Amount; key Up; key Up; key Enter").amount, 0.27);
    assert!(after("click Amount; key Enter").gestures.is_empty());
}

#[test]
fn typed_text_is_handed_over_before_a_shortcut_and_on_closing() {
    let saved = form("click Name; type ' tree'; key Ctrl+S");
    assert_eq!(
        (saved.app().name.as_str(), &saved.app().shortcuts[..]),
        ("Oak tree", &[Key::Char('s')][..])
    );
    assert_eq!(after("click Name; type s").name, "Oaks");
    assert_eq!(after("click Name; type s; key Escape").name, "Oak");
    assert_eq!(after("double-click Name; type Ash; key Enter").name, "Ash");
    assert!(after("click Name; key Delete; key Up; type x; key Ctrl+Z").shortcuts.is_empty());
}

#[test]
fn tab_reaches_every_control_in_order() {
    let form = after("key Tab; type 1; key Tab; type !; key Tab; key Space; key Tab; key Right");
    assert_eq!((form.amount, form.name.as_str(), form.checked, form.mode), (1.0, "Oak!", true, 1));
}

#[test]
fn a_long_choice_drops_down() {
    assert_eq!(after("click Multiply").mode, 1);
    assert_eq!(after("expect-no Overlay; click Many; click Overlay; expect-no Overlay").mode, 3);
    assert_eq!(after("click Many; key Escape; expect-no Overlay").mode, 0);
}

#[test]
fn a_drag_in_the_colour_picker_is_one_gesture() {
    let picked = after("click Tint; drag Shade 500 -500");
    assert_eq!((picked.color, picked.gestures.len()), (RED, 1));
    assert_eq!(
        after("click Tint; drag Shade 0 500; click Hue; drag Shade 500 -500").color.0,
        [0.0, 1.0, 1.0, 1.0]
    );
    assert_eq!(after("click 'Tint code'; key Ctrl+A; type 00f; key Enter").color, BLUE);
}

#[test]
fn stops_are_added_moved_and_removed() {
    let middle = Stop { position: 0.5, color: Rgba([0.5, 0.0, 0.5, 1.0]) };
    assert_eq!(after("click Ramp").stops[1], middle);
    assert_eq!(after("click Ramp; drag 'Stop 1' 500 0").stops[0].position, 0.5);
    assert_eq!(
        after("click 'Stop 2'; click 'Remove stop'; click 'Remove stop'").stops,
        [Stop { position: 0.0, color: RED }]
    );
}

#[test]
fn a_dialog_blocks_pointer_and_keys_beneath_it() {
    let mut driver = form("click Never; expect-no Yes");
    let checkbox = driver.hover("Filter").unwrap();
    driver.run_script("click Ask\nkey X\nkey Tab\nkey Enter", &mut std::io::sink()).unwrap();
    assert!(driver.app().checked && driver.app().shortcuts.is_empty());
    let button = MouseButton::Primary;
    driver.hold(Modifiers::empty());
    driver
        .send([Event::PointerMoved(checkbox), Event::Pressed(button), Event::Released(button)])
        .unwrap();
    assert!(driver.app().checked && !driver.app().dialog);
    assert!(!after("click Ask; key Escape").dialog);
}

#[test]
fn rectangles_move_and_hide_without_a_layout() {
    let mut driver = form("expect Mark; click Rearrange; expect-no Mark");
    assert_eq!(driver.find("Pawn").unwrap().bounds, Some(Rect::new(700.0, 700.0, 710.0, 710.0)));
}

#[test]
fn a_wrong_step_names_its_line_and_cause() {
    for (script, message) in [
        (
            "\u{feff}# fine\r\nclick Missing",
            "2: nothing is labelled \"Missing\"; there is: \"Amount\"",
        ),
        ("poke Amount", "1: `poke Amount` is not a step"),
        ("zoom Amount NaN", "1: `NaN` is not a number"),
        ("size 99999x10", "1: a window has 1 to 16384 pixels"),
        ("expect Amount 1", "1: \"Amount\" is \"0.250\", not \"1\""),
    ] {
        let error = form("").run_script(script, &mut std::io::sink()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
