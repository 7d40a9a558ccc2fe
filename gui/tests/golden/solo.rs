//! Runs steps on one card alone, or on any app.

use werkbank_gui::{App, Cut, Driver, Layout, Theme};

use crate::card::Card;

const MARGIN: f64 = 16.0;

pub struct Solo<T> {
    pub card: T,
    pub theme: Theme,
}

impl<T: Card> App for Solo<T> {
    type Command = T::Command;

    fn layout(&mut self, layout: &mut Layout<T::Command>) {
        let window = layout.window();
        layout
            .add("backing", window)
            .paint(|painter| painter.rect(painter.bounds, painter.theme.panel));
        self.card.layout(layout, window.shrink(MARGIN, MARGIN));
    }

    fn update(&mut self, command: T::Command) {
        self.card.update(command);
    }

    fn theme(&self) -> Theme {
        self.theme
    }
}

/// Runs steps that are separated by `; `. `golden NAME` compares with `screenshots/widgets/NAME.png`.
#[track_caller]
pub fn run<A: App>(driver: &mut Driver<A>, steps: &str) {
    for step in steps.split("; ") {
        let Some(name) = step.strip_prefix("golden ") else {
            driver
                .run_script(step, &mut std::io::stdout())
                .unwrap_or_else(|error| panic!("`{step}`: {error}"));
            continue;
        };
        let file = tempfile::NamedTempFile::new().unwrap();
        driver.screenshot(file.path()).unwrap();
        let png = std::fs::read(file.path()).unwrap();
        werkbank_tests::compare_with_golden(&format!("widgets/{name}.png"), &png).unwrap();
    }
}

/// A card in a window of its size, after `steps`.
#[track_caller]
pub fn solo<T: Card>(steps: &str) -> Driver<Solo<T>> {
    solo_in(Theme::DARK, steps)
}

#[track_caller]
pub fn solo_in<T: Card>(theme: Theme, steps: &str) -> Driver<Solo<T>> {
    let mut driver = Driver::new(Solo { card: T::default(), theme });
    let [width, height] = [T::SIZE.width, T::SIZE.height].map(|side| (side + 2.0 * MARGIN) as u32);
    driver.resize((width, height), 1.0).unwrap();
    run(&mut driver, steps);
    driver
}
