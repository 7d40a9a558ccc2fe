//! Text in fields and labels, and the keys of the colour controls.

use werkbank_gui::draw::fonts::Shaper;
use werkbank_gui::widgets::{self, Rgba, Stop, TextField};
use werkbank_gui::{App, Cut, Driver, Face, Key, Layout, TextStyle};

use crate::cards::controls::Controls;
use crate::solo::{run, solo};

struct Page {
    text: String,
    stops: Vec<Stop>,
    shortcuts: Vec<Key>,
}

enum Command {
    Text(String),
    Stops(Vec<Stop>),
    Shortcut(Key),
}

impl App for Page {
    type Command = Command;

    fn layout(&mut self, layout: &mut Layout<Command>) {
        let (mut room, style) = (layout.window(), TextStyle::body(layout.theme().text));
        layout.add("keys", room).shortcuts(|press| Some(Command::Shortcut(press.key)));
        let text = |edit: widgets::Edit<String>| Command::Text(edit.value);
        widgets::label(layout, &self.text, room.cut_top(24.0), style);
        TextField::new("Line", &self.text).show(layout, room.cut_top(24.0), text);
        // Ten letters wide.
        let narrow = room.cut_top(80.0).cut_left(90.0);
        TextField::new("Block", &self.text).monospaced().multiline().show(layout, narrow, text);
        let ramp = room.cut_top(widgets::GRADIENT_HEIGHT);
        widgets::gradient_field(layout, "Ramp", ramp, &self.stops, |it| Command::Stops(it.value));
        widgets::paragraph(layout, &self.text, &mut room, style);
    }

    fn update(&mut self, command: Command) {
        match command {
            Command::Text(text) => self.text = text,
            Command::Stops(stops) => self.stops = stops,
            Command::Shortcut(key) => self.shortcuts.push(key),
        }
    }
}

fn page(text: &str, steps: &str) -> Driver<Page> {
    let stops = [0.0, 0.25, 1.0].map(|position| Stop { position, color: Rgba([position; 4]) });
    let mut driver =
        Driver::new(Page { text: text.into(), stops: stops.into(), shortcuts: vec![] });
    run(&mut driver, &format!("size 400x300; {steps}"));
    driver
}

fn after(text: &str, steps: &str) -> String {
    page(text, steps).into_app().text
}

fn pixels(driver: &mut Driver<Page>) -> Vec<u32> {
    driver.frame().unwrap().2.to_vec()
}

fn caret_x(driver: &mut Driver<Page>) -> f64 {
    driver.ui().text_caret().unwrap().x0
}

#[test]
fn composed_text_is_shown_at_the_caret_but_is_not_part_of_the_text() {
    let mut driver = page("ab", "click Line; key Left");
    let (plain, x) = (pixels(&mut driver), caret_x(&mut driver));
    run(&mut driver, "compose ni");
    assert!(pixels(&mut driver) != plain && caret_x(&mut driver) > x + 8.0);
    run(&mut driver, "compose ''");
    assert!(pixels(&mut driver) == plain);
    assert_eq!(after("ab", "click Line; compose ni"), "ab");
    assert_eq!(after("ab", "click Line; key Ctrl+A; compose ni; compose ''; type に"), "に");
    solo::<Controls>("click Amount; compose 0,7; golden composing");
}

#[test]
fn arrows_go_the_way_that_they_point() {
    for text in ["ab ورق cd", "ورق ab ورق", "ab ورق", "אבג"] {
        let mut driver = page(text, "click Line");
        (0..12).for_each(|_| run(&mut driver, "key Left"));
        let mut places = vec![caret_x(&mut driver)];
        for _ in text.chars() {
            run(&mut driver, "key Right");
            places.push(caret_x(&mut driver));
        }
        assert!(places.is_sorted_by(|a, b| a < b), "{text}: {places:?}");
    }
    assert_eq!(after("אבג", "click Line; key Home; key Shift+Left; key Delete"), "בג");
}

#[test]
fn a_selection_across_directions_is_painted_in_two_parts() {
    let (text, mut shaper) = ("ab אבג cd", Shaper::new());
    let line = shaper.shape(text, Face::Mono);
    let mut width = |text| shaper.shape(text, Face::Mono).width();
    let expected = [width("a"), width("ab "), width("ab אב"), width("ab אבג")];
    let edges: Vec<f64> =
        line.extents(1..5).into_iter().flat_map(|it| [it.start, it.end]).collect();
    assert_eq!(edges, expected);
}

#[test]
fn home_and_end_keep_to_the_row_of_a_wrapped_field() {
    assert_eq!(after("one two three", "click Block; key Home; type x"), "one two xthree");
    let steps = "click Block; key Ctrl+Home; key End; key End; key Home; key Down; key End; type x";
    assert_eq!(after("0123456789abcdefghijkl", steps), "0123456789abcdefghijxkl");
}

#[test]
fn undo_brings_back_what_escape_dropped() {
    assert_eq!(after("Oak", "click Line; type s; key Escape; click Line"), "Oak");
    assert_eq!(after("Oak", "click Line; type s; key Escape; click Line; key Ctrl+Z"), "Oaks");
    solo::<Controls>(
        "click Amount; type 0.9; key Escape; expect Amount 0.430; click Amount; key Ctrl+Z; \
         key Enter; expect Amount 0.900",
    );
    let applied = page("Oak", "click Line; type s; key Enter; click Line; key Ctrl+Z");
    assert_eq!(applied.app().shortcuts, [Key::Char('z')]);
}

#[test]
fn the_menu_of_a_field_works_on_its_selection() {
    let steps = "click Line; key Shift+Left; right-click Line; click Cut; key Home; \
                 right-click Line; click Paste";
    assert_eq!(after("abc", steps), "cab");
    assert_eq!(after("abc", "right-click Line; click 'Select all'; type x"), "x");
    solo::<Controls>(
        "click 'Tint code'; key End; key Shift+Left; key Shift+Left; key Menu; key Down; \
         key Enter; key Enter; expect Tint '#5eb3f0'",
    );
}

#[test]
fn a_clicked_field_starts_from_what_the_last_one_handed_over() {
    assert_eq!(after("a", "click Line; type b; click Block; type c"), "abc");
}

#[test]
fn ten_megabytes_in_one_line_are_shown_and_edited() {
    let text: String = (0..1_400_000).map(|number| format!("{number} ")).collect();
    let mut driver = page(&text, "click Line; key End; type y; key Home; type b");
    driver.frame().unwrap();
    run(
        &mut driver,
        "click Block; key Ctrl+End; type z; key Up; key Ctrl+Home; type a; key Ctrl+A",
    );
    driver.frame().unwrap();
    assert!(driver.into_app().text == format!("ab{text}yz"));
}

#[test]
fn a_label_takes_its_letters_from_installed_fonts() {
    for (text, unknown) in [("石", "\u{10fffd}"), ("ورق", "\u{10fffd}\u{10fffd}\u{10fffd}")] {
        let line = Shaper::with_system_fonts().shape(text, Face::Regular);
        if line.glyphs().iter().any(|placed| placed.glyph.is_missing()) {
            eprintln!("skipped: no installed font has {text}");
            continue;
        }
        let label = |text| pixels(&mut page(text, ""))[..400 * 24].to_vec();
        assert!(label(text) != label(unknown) && label(text) != label(""), "{text}");
    }
}

#[test]
fn stops_are_moved_and_removed_by_keys_that_the_app_never_hears() {
    let positions = |steps| {
        let page = page("", steps).into_app();
        assert_eq!(page.shortcuts, [], "{steps}");
        page.stops.iter().map(|stop| stop.position).collect::<Vec<_>>()
    };
    assert_eq!(positions("click 'Stop 2'; key Delete"), [0.0, 1.0]);
    assert_eq!(positions("click Ramp; key Right"), [0.0, 0.25, 0.51, 1.0]);
    assert_eq!(positions("click Ramp; key Delete"), [0.0, 0.25, 1.0]);
    assert_eq!(positions("click 'Stop 3'; key Delete; key Delete; key Delete"), [0.0]);
    assert_eq!(positions("click 'Remove stop'; key Delete"), [1.0]);
    assert_eq!(positions("click 'Stop 1'; key Enter"), [0.0, 0.125, 0.25, 1.0]);
    let steps =
        "click Block; key Tab; key Tab; key Right; key Shift+Left; expect 'Stop position' 0.259";
    assert_eq!(positions(steps), [0.0, 0.259, 1.0]);
}

#[test]
fn the_colour_picker_works_by_keys() {
    solo::<Controls>(
        "click 'Tint code'; key Ctrl+A; type f00; key Shift+Tab; key Enter; expect-focus Shade; \
         key Down; expect Tint '#fc0000'; key Tab; key Right; expect Hue 4°; key Tab; key Left; \
         expect Alpha '99 %'; key Escape; expect-no Hue; expect-focus Tint",
    );
}
