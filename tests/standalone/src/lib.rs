//! Counts primes on a worker thread, with a widget, a typeface and a theme of its own. It is
//! built without the `window` feature.

use std::sync::mpsc::{self, Receiver};

use werkbank_gui::widgets::{self, Button};
use werkbank_gui::{
    App, Color, Cut, Face, Layout, Phase, Rect, Role, TextStyle, Theme, Typefaces, Waker,
};

pub const GREEN: Color = Color::hex(0x00c060);

#[derive(Clone)]
pub enum Command {
    Digits(u32),
    Count,
}

pub struct Primes {
    digits: u32,
    answer: Option<usize>,
    pending: Option<Receiver<usize>>,
    waker: Waker,
    face: Face,
}

impl Primes {
    pub fn new(waker: Waker) -> Self {
        let file = include_bytes!("../../../fonts/files/JetBrainsMono-Regular.ttf");
        let face = Face::load(file).expect("a font file");
        Self { digits: 1, answer: None, pending: None, waker, face }
    }
}

/// Five lamps, of which `lit` are on. Pressing one lights all up to it.
fn lamps<C: 'static>(layout: &mut Layout<C>, bounds: Rect, lit: u32, light: fn(u32) -> C) {
    (layout.add("lamps", bounds).label(Role::Slider, "Digits").value(lit.to_string()))
        .on_drag(move |drag, reply| {
            if matches!(drag.phase, Phase::Press | Phase::Move) {
                let lamp = (drag.position.x / reply.size().width * 5.0).ceil().clamp(1.0, 5.0);
                reply.send(light(lamp as u32));
            }
        })
        .paint(move |painter| {
            for (lamp, bounds) in (1..).zip(painter.bounds.columns(5, 4.0)) {
                let color = if lamp <= lit { painter.theme.accent } else { painter.theme.control };
                painter.rounded(bounds, 4.0, color);
            }
        });
}

impl App for Primes {
    type Command = Command;

    fn layout(&mut self, layout: &mut Layout<Command>) {
        let mut room = layout.window().shrink(10.0, 10.0);
        lamps(layout, room.cut_top(20.0), self.digits, Command::Digits);
        let count = Button::new("Count");
        let bounds = room.cut_bottom(24.0).cut_left(count.width(layout));
        count.show(layout, bounds, Command::Count);
        if let Some(answer) = self.answer {
            let style = TextStyle::body(layout.theme().text);
            widgets::label(layout, &format!("{answer} primes"), room, style);
        }
    }

    fn update(&mut self, command: Command) {
        match command {
            Command::Digits(digits) => self.digits = digits,
            Command::Count => {
                let (sender, receiver) = mpsc::channel();
                let (end, waker) = (10_u32.pow(self.digits), self.waker.clone());
                self.pending = Some(receiver);
                std::thread::spawn(move || {
                    let is_prime = |n: &u32| (2..=n.isqrt()).all(|d| !n.is_multiple_of(d));
                    if sender.send((2..end).filter(is_prime).count()).is_ok() {
                        waker.wake();
                    }
                });
            }
        }
    }

    fn poll(&mut self) -> bool {
        let answer = self.pending.as_ref().and_then(|pending| pending.try_recv().ok());
        if answer.is_some() {
            (self.answer, self.pending) = (answer, None);
        }
        answer.is_some()
    }

    fn is_busy(&self) -> bool {
        self.pending.is_some()
    }

    fn theme(&self) -> Theme {
        let faces = Typefaces { regular: self.face, medium: self.face, ..Typefaces::EMBEDDED };
        Theme { accent: GREEN, faces, ..Theme::LIGHT }
    }
}

#[cfg(test)]
mod tests {
    use werkbank_gui::{Driver, Event, MouseButton, Point, Ui};

    use super::*;

    #[test]
    fn it_tests_itself_by_labels() {
        let mut driver = Driver::new(Primes::new(Waker::inert()));
        driver.click("Digits").unwrap();
        driver.click("Count").unwrap();
        driver.find("168 primes").unwrap();
        // Five letters of 0.6 em at 13 units, and the button's padding.
        assert_eq!(driver.find("Count").unwrap().bounds.unwrap().width(), 39.0 + 22.0);
    }

    #[test]
    fn it_draws_into_our_buffer_reports_damage_and_is_woken() {
        let (wake, woken) = mpsc::channel();
        let mut ui = Ui::new(Primes::new(Waker::new(move || wake.send(()).unwrap())));
        let mut pixels = vec![0; 640 * 400];
        ui.resize(640, 400, 1.0);
        let area = |ui: &mut Ui<Primes>, pixels: &mut [u32]| -> u32 {
            ui.frame(pixels).iter().map(|region| region.width * region.height).sum()
        };
        assert_eq!(area(&mut ui, &mut pixels), 640 * 400);
        assert_eq!(pixels[20 * 640 + 50], 0x00c060);
        assert_eq!(area(&mut ui, &mut pixels), 0);

        ui.handle(Event::PointerMoved(Point::new(30.0, 380.0)));
        assert!((61 * 24..640 * 40).contains(&area(&mut ui, &mut pixels)));
        ui.handle(Event::Pressed(MouseButton::Primary));
        ui.handle(Event::Released(MouseButton::Primary));
        woken.recv().unwrap();
        assert!(ui.poll() && ui.needs_frame());
        assert!(ui.nodes().iter().any(|node| node.label == "4 primes"));
    }
}
