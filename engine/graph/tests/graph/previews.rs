//! The background service, watched through its wake callback.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use werkbank_graph::{Preview, Previews, Priority, Size, Snapshot, Target, Want};

use crate::arithmetic::{ENDLESS, guid, registry, snapshot};

type Slot = &'static str;

struct Window {
    previews: Previews<Slot>,
    woken: Receiver<()>,
}

impl Window {
    fn new() -> Self {
        let (wake, woken) = mpsc::channel();
        let previews =
            Previews::new(&registry(), Arc::default(), move || wake.send(()).unwrap_or(()));
        Self { previews, woken }
    }

    fn next(&mut self) -> Vec<(Slot, Preview)> {
        loop {
            self.woken.recv_timeout(Duration::from_secs(60)).expect("the service hangs");
            let previews = self.previews.take();
            if !previews.is_empty() {
                return previews;
            }
        }
    }

    /// The size and the first byte of each new picture, or the cause of its problem.
    fn settle(&mut self, snapshot: &Snapshot, wants: &[Want<Slot>]) -> Vec<String> {
        self.previews.want(snapshot, wants.to_vec());
        self.previews.wait();
        assert!(self.previews.is_idle());
        let describe = |(slot, preview): (Slot, Preview)| match preview {
            Ok(picture) => format!("{slot} {:?} {}", picture.size, picture.pixels[0]),
            Err(problem) => format!("{slot} {}", problem.cause),
        };
        let mut lines: Vec<_> = self.previews.take().into_iter().map(describe).collect();
        lines.sort();
        lines
    }
}

fn numbers(a: f64, b: f64) -> Snapshot {
    let constant = |value| format!("{{ kind = 'number.constant', value = {value} }}");
    snapshot(&[&format!("op.a = {}\nop.b = {}", constant(a), constant(b))])
}

fn want(operator: Slot, size: Size, priority: Priority) -> Want<Slot> {
    let target = Target::output(guid(0), operator);
    Want { slot: operator, target, lens: None, size, time: 0.0, priority }
}

fn view(operator: Slot) -> Want<Slot> {
    want(operator, Size::AtMost([4000, 4000]), Priority::View)
}

fn thumbnail(operator: Slot) -> Want<Slot> {
    want(operator, Size::Fit([64, 64]), Priority::Thumbnail)
}

#[test]
fn only_slots_whose_content_changed_get_a_picture() {
    let (mut window, both) = (Window::new(), [view("a"), thumbnail("b")]);
    assert_eq!(window.settle(&numbers(1.0, 2.0), &both), ["a [1000, 500] 1", "b [64, 32] 2"]);
    assert_eq!(window.settle(&numbers(1.0, 3.0), &both), ["b [64, 32] 3"]);
    assert_eq!(window.settle(&numbers(1.0, 3.0), &both[1..]), [""; 0]);
    assert_eq!(window.settle(&numbers(1.0, 3.0), &both), ["a [1000, 500] 1"]);
}

#[test]
fn a_coarse_picture_comes_first_and_a_new_value_cancels_the_fine_one() {
    let mut window = Window::new();
    window.previews.want(&numbers(ENDLESS, 0.0), vec![view("a")]);
    let coarse = window.next().remove(0).1.unwrap();
    assert_eq!(
        (coarse.is_coarse, coarse.size, coarse.natural_size),
        (true, [128, 64], [1000, 500])
    );
    assert!(!window.previews.is_idle());
    assert_eq!(window.settle(&numbers(4.0, 0.0), &[view("a")]), ["a [1000, 500] 4"]);
}

#[test]
fn long_work_makes_way_for_quick_work_and_ends_when_nobody_wants_it() {
    let mut window = Window::new();
    window.previews.want(&numbers(ENDLESS, 0.0), vec![view("a")]);
    window.next();
    for value in 1..20 {
        window.previews.want(&numbers(ENDLESS, value.into()), vec![view("a"), thumbnail("b")]);
        let (slot, preview) = window.next().remove(0);
        assert_eq!((slot, preview.unwrap().pixels[0]), ("b", value));
    }
    assert_eq!(window.settle(&numbers(ENDLESS, 0.0), &[]), [""; 0]);
}

#[test]
fn every_slot_gets_pictures_during_a_drag_that_never_pauses() {
    let mut window = Window::new();
    let mut counts = [0, 0];
    for step in 0.. {
        let value = 20.0 + f64::from(step % 50_000) / 1000.0;
        window.previews.want(&numbers(value, value + 1.0), vec![view("a"), thumbnail("b")]);
        window.previews.take().iter().for_each(|(slot, _)| counts[usize::from(*slot == "b")] += 1);
        if counts.iter().all(|&count| count >= 10) {
            break;
        }
        assert!(step < 1_000_000, "starved: {counts:?}");
    }
}

#[test]
fn a_panic_or_a_problem_is_one_slots_error() {
    let (mut window, both) = (Window::new(), [thumbnail("a"), thumbnail("b")]);
    let panicked = window.settle(&numbers(-1.0, 2.0), &both);
    assert_eq!(panicked, ["a internal error: no picture of -1", "b [64, 32] 2"]);
    let refused = window.settle(&numbers(500.0, 2.0), &both);
    assert_eq!(refused, ["a `value` must be from -100 to 100, not 500"]);
    assert_eq!(window.settle(&numbers(5.0, 2.0), &both), ["a [64, 32] 5"]);
}
