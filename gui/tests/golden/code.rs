use proptest::prelude::*;
use werkbank_gui::{Driver, Event, MouseButton, Point, Theme};

use crate::cards::code::Code;
use crate::solo::{Solo, run, solo, solo_in};

type Editor = Driver<Solo<Code>>;

/// With the focus in the editor and the caret at the start of `program`.
fn editing(program: &str, steps: &str) -> Editor {
    let mut driver = solo::<Code>("");
    driver.ui().app_mut().card.program = program.into();
    run(&mut driver, &format!("key Tab; expect-focus Program; {steps}"));
    driver
}

fn after(program: &str, steps: &str) -> String {
    editing(program, steps).into_app().card.program
}

fn caret(driver: &mut Editor) -> Point {
    driver.ui().text_caret().unwrap().center()
}

fn clicks(driver: &mut Editor, at: Point, count: usize) {
    let click = [Event::Pressed(MouseButton::Primary), Event::Released(MouseButton::Primary)];
    run(driver, "wait 1000");
    driver.send([Event::PointerMoved(at)]).unwrap();
    driver.send(click.into_iter().cycle().take(2 * count)).unwrap();
}

#[test]
fn code_looks_right() {
    solo::<Code>(
        "key Tab; key Down; key Down; key Down; key End; type ' // '; compose größe; \
         hover 'Error in line 8'; wait 700; golden code; \
         leave; compose ''; zoom Program 2; scroll Program 1; golden code-zoomed",
    );
    solo_in::<Code>(
        Theme::LIGHT,
        "scale 1.5; key Tab; key Down; key Down; key Home; key Shift+Down; key Shift+Down; \
         key Shift+End; golden code-light",
    );
    solo::<Code>("double-click Formula; key Ctrl+A; right-click Formula; golden text-menu");
}

#[test]
fn edits_arrive_at_once_and_a_word_is_one_gesture() {
    let mut driver = editing("", "type 'old bricks'; expect Program 'old bricks'");
    assert_eq!(driver.app().card.gestures.len(), 2);
    run(&mut driver, "key Ctrl+Z; expect Program 'old '; key Ctrl+Y; expect Program 'old bricks'");
    assert_eq!(driver.app().card.gestures.len(), 4);
}

#[test]
fn a_text_that_the_app_changes_is_followed() {
    let mut driver = editing("", "type abcdef");
    driver.ui().app_mut().card.program = "ä石石".into();
    run(&mut driver, "key Ctrl+Z; type x; expect Program ä石石x");
    // The caret goes to the end of what changed, even where two letters share their last byte.
    driver.ui().app_mut().card.program = "Ĥ石石x".into();
    run(&mut driver, "key Ctrl+Z; type y; expect Program Ĥy石石x");
}

#[test]
fn tab_indents_unless_it_is_meant_to_leave() {
    assert_eq!(after("a\nb\nc", "key Shift+Down; key Shift+End; key Tab"), "    a\n    b\nc");
    assert_eq!(after("    a", "key Shift+End; key Shift+Tab; expect-focus Program"), "a");
    assert_eq!(after("a", "key Shift+Tab; expect-focus Formula"), "a");
    assert_eq!(after("a", "key Escape; key Tab; expect-focus Formula"), "a");
    assert_eq!(after("a", "key Escape; key Home; key Tab"), "    a");
}

#[test]
fn up_and_down_remember_the_column_and_home_finds_the_first_letter() {
    assert_eq!(after("abcd\na\nabcde", "key End; key Down; key Down; type x"), "abcd\na\nabcdxe");
    assert_eq!(after("  a", "key End; key Home; type x; key Home; key Home; type y"), "y  xa");
    assert_eq!(after("a\r\nb", "key End; type x; key Right; type y"), "ax\r\nyb");
}

#[test]
fn clicks_select_a_word_or_a_line_at_any_zoom() {
    for zoom in [0.5, 1.0, 2.0] {
        for (count, expected) in
            [(1, "one\ntwo thxree\nfour"), (2, "one\ntwo x\nfour"), (3, "one\nxfour")]
        {
            let steps =
                format!("zoom Program {zoom}; key Down; key End; key Left; key Left; key Left");
            let mut driver = editing("one\ntwo three\nfour", &steps);
            let at = caret(&mut driver);
            run(&mut driver, "key Ctrl+End");
            clicks(&mut driver, at, count);
            run(&mut driver, "type x");
            assert_eq!(driver.app().card.program, expected);
        }
    }
}

#[test]
fn an_error_is_told_with_its_line() {
    editing(
        "a\ntodo",
        "expect 'Error in line 2' 'Nothing is called `todo`'; key Enter; expect 'Error in line 3'; \
         key Ctrl+End; key Backspace; expect-no 'Error in line 3'; expect 'Error in Formula'",
    );
}

#[test]
fn the_view_follows_the_caret_through_a_hundred_thousand_lines() {
    let mut driver = editing(
        &"let a = sin(1);\n".repeat(100_000),
        "key Ctrl+End; type todo; expect 'Error in line 100001'; expect Scroll; key Ctrl+Home; \
         expect-no 'Error in line 100001'; key PageDown; key PageDown; key PageUp; type todo; \
         expect 'Error in line 18'",
    );
    driver.frame().unwrap();
    assert!(driver.ui().nodes().len() < 10);
}

#[test]
fn a_line_of_ten_megabytes_is_edited_at_both_ends() {
    let mut driver =
        editing(&"xä".repeat(3_400_000), "type a; key Ctrl+End; type z; key Ctrl+Left");
    driver.frame().unwrap();
    run(&mut driver, "double-click Program; key Ctrl+A; expect 'Scroll sideways'");
    driver.frame().unwrap();
    let program = &driver.app().card.program;
    assert!(program.starts_with("axä") && program.ends_with("xäz"));
}

#[test]
fn the_menu_cuts_and_pastes() {
    let steps = "key Shift+Right; right-click Program; click Cut; expect Program b; key End; \
                 key Menu; click Paste; expect-focus Program";
    assert_eq!(after("ab", steps), "ba");
}

const STEPS: &str = "click Program; double-click Program; drag Program -300 -90; click Formula; \
    drag Formula -90 -20; type é; type 'todo '; type \u{202e}; compose äö; compose ''; key Enter; \
    key Shift+Enter; key Tab; key Shift+Tab; key Left; key Shift+Right; key Ctrl+Left; key Up; \
    key Shift+Down; key PageDown; key Home; key Shift+End; key Backspace; key Delete; key Ctrl+A; \
    key Ctrl+X; key Ctrl+V; key Ctrl+Z; key Ctrl+Y; key Escape; zoom Program 1.7";

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn any_editing_is_drawn_as_a_fresh_frame_would_draw_it(
        steps in prop::collection::vec(prop::sample::select(Vec::from_iter(STEPS.split("; "))), 30),
    ) {
        let mut driver = editing("a {\r\n\tb \u{202e}cd\u{202c} e\u{301}\r\n", "leave");
        for step in steps {
            run(&mut driver, step);
            driver.frame().unwrap();
        }
        let kept = driver.frame().unwrap().2.to_vec();
        driver.ui().app_mut();
        prop_assert!(driver.frame().unwrap().2 == kept);
    }
}
