use werkbank_gui::{Event, KeyPress, MouseButton, Theme, Vec2};

use crate::cards::tabs::Tabs;
use crate::solo::{run, solo, solo_in};

fn adding(notes: usize) -> String {
    vec!["click 'Add a note'"; notes].join("; ")
}

#[test]
fn tabs_look_right() {
    solo::<Tabs>("click 'This is stack: Old bricks'; hover 'Close note: Draft 2'; golden tabs");
    solo_in::<Tabs>(
        Theme::LIGHT,
        &format!("{}; key Tab; key Tab; leave; golden tabs-light", adding(7)),
    );
}

#[test]
fn tabs_are_chosen_and_closed_by_pointer_and_keys() {
    solo::<Tabs>(
        "click 'script: Old bricks'; expect 'This is script: Old bricks'; key Tab; key Right; key Right; \
         expect-focus 'stack: Old bricks'; key Delete; key End; expect 'This is history: 12 steps'; \
         key Tab; key Delete; expect-focus 'note: Draft 2'; expect 'This is note: Draft 2'; \
         click 'Close note: Draft 2'; expect 'No notes'",
    );
}

#[test]
fn tabs_that_do_not_fit_are_reached_by_menu_and_keys() {
    solo::<Tabs>(&format!(
        "{}; expect 'note: Draft 12'; expect-no 'note: Draft 2'; click +8; click 'note: Draft 2'; \
         expect 'note: Draft 2' role=tab; key Tab; key Tab; key Left; key Left; expect-focus 'note: Draft 12'; \
         size 120x200; expect 'note: Draft 12'",
        adding(10)
    ));
}

#[test]
fn a_splitter_follows_keys_and_escape_takes_a_drag_back() {
    let mut driver = solo::<Tabs>(
        "key Shift+Tab; key Down; expect Height '52 %'; key Left; key Shift+Up; expect Height '42 %'; \
         key End; key Down; expect Height '88 %'",
    );
    let grip = driver.hover("Height").unwrap();
    let moved = Event::PointerMoved(grip - Vec2::new(0.0, 188.0));
    driver.send([Event::Pressed(MouseButton::Primary), moved]).unwrap();
    run(&mut driver, "expect Height '38 %'");
    driver.send([Event::Key("Escape".parse::<KeyPress>().unwrap())]).unwrap();
    run(&mut driver, "expect Height '88 %'");
}
