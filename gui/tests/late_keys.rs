//! Shortcuts that are pressed while a button is down.

use werkbank_gui::{App, Driver, Event, Layout, MouseButton, Phase, Role};

#[derive(Default)]
struct Log(Vec<&'static str>);

impl App for Log {
    type Command = &'static str;

    fn layout(&mut self, layout: &mut Layout<Self::Command>) {
        let window = layout.window();
        layout.add("keys", window).shortcuts(|_| Some("key"));
        layout.add("sheet", window).label(Role::Image, "Sheet").on_drag(|drag, reply| {
            if drag.phase == Phase::Release {
                reply.send("release");
            }
        });
    }

    fn update(&mut self, command: Self::Command) {
        self.0.push(command);
    }
}

#[test]
fn escape_takes_back_the_shortcuts_with_the_drag() {
    let mut driver = Driver::new(Log::default());
    driver.carry("Sheet").unwrap();
    driver.key("Ctrl+Z").unwrap();
    driver.key("Escape").unwrap();
    driver.send([Event::Released(MouseButton::Primary)]).unwrap();
    assert!(driver.app().0.is_empty());
}

#[test]
fn a_shortcut_during_a_drag_acts_after_the_release_and_a_plain_key_never() {
    let mut driver = Driver::new(Log::default());
    driver.carry("Sheet").unwrap();
    driver.key("Ctrl+S").unwrap();
    driver.key("B").unwrap();
    assert!(driver.app().0.is_empty());
    driver.send([Event::Released(MouseButton::Primary)]).unwrap();
    assert_eq!(driver.app().0, ["release", "key"]);
}
