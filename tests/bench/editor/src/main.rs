//! The operator editor: zooming a large document, and working while a large texture is computed.

mod graphs;
mod host;

use std::time::Instant;

use bench_report::{Goal, Row, median};
use werkbank_document::Patch;
use werkbank_gui::Event;

use crate::graphs::BRANCHES;
use crate::host::Session;

/// As in the executable.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 5;
/// From the largest zoom to one at which all of 30,000 operators take less than the window.
const ZOOMS: (f64, f64) = (16.0, 0.002);
const FRAMES_EACH_WAY: usize = 180;
const FULL_WIDTH: u32 = 4096;

fn print(work: &str, ours: f64, (peer, theirs): (&str, f64), most: f64) {
    let (ours, theirs) = (ours * 1e3, theirs * 1e3);
    Row { work, unit: "ms", ours, peer, theirs, ratio: ours / theirs, goal: Goal::AtMost(most) }
        .print();
}

/// The mean frame on the way out and back in. A median would hide the frames that lay out.
fn sweep(session: &mut Session) -> f64 {
    let step = (ZOOMS.1 / ZOOMS.0).powf(1.0 / FRAMES_EACH_WAY as f64);
    let steps = [step, step.recip()].map(|step| [step; FRAMES_EACH_WAY]).concat();
    let frames = steps.iter().map(|&step| session.paced_frame(Some(Event::Pinch(step))));
    frames.sum::<f64>() / steps.len() as f64
}

fn zooming() {
    let mut sessions = [30_000, 300].map(|operators| {
        let mut session = Session::of(&graphs::library(operators));
        session.point_at("Stack");
        session.frame(Some(Event::Pinch(1e9)));
        session
    });
    let round = |_| {
        sessions.each_mut().map(|session| {
            session.settle();
            sweep(session)
        })
    };
    let rounds: Vec<[f64; 2]> = (0..=ROUNDS).map(round).collect();
    let [large, small] = [0, 1].map(|at| median(rounds[1..].iter().map(|round| round[at])));
    print("zooming 30,000 operators", large, ("300", small), 3.0);
}

/// The editor with the texture of 4096², in a view that is zoomed in far enough to need it all.
struct Heavy {
    session: Session,
    seed: i32,
}

impl Heavy {
    fn new() -> Self {
        let mut session = Session::of(&graphs::heavy());
        session.point_at("Picture");
        session.frame(Some(Event::Pinch(8.0)));
        session.point_at("Stack");
        session.settle();
        assert_eq!(session.view_width(), FULL_WIDTH);
        Self { session, seed: 0 }
    }

    /// Gives so many branches a seed that they never had.
    fn change(&mut self, branches: usize) -> Instant {
        let patch = (0..branches).fold(Patch::default(), |patch, branch| {
            self.seed += 1;
            patch.set(&["op", &graphs::noise_of(branch), "seed"], self.seed)
        });
        let start = Instant::now();
        self.session.change(&patch);
        self.session.frame(None);
        start
    }

    /// The seconds from a change to the first coarser picture, and to the last picture.
    fn pictures_after(&mut self, branches: usize) -> [f64; 2] {
        let (start, mut coarse) = (self.change(branches), None);
        while self.session.is_busy() {
            self.session.paced_frame(None);
            if self.session.view_width() < FULL_WIDTH {
                coarse.get_or_insert(start.elapsed().as_secs_f64());
            }
        }
        assert_eq!(self.session.view_width(), FULL_WIDTH);
        let last = start.elapsed().as_secs_f64();
        [coarse.unwrap_or(last), last]
    }

    /// The mean of frames in which the stack zooms to and fro, and so is drawn anew.
    fn frames_while(&mut self, goes_on: impl Fn(&Session, usize) -> bool) -> f64 {
        let (mut seconds, mut count) = (0.0, 0);
        while goes_on(&self.session, count) || count % 2 == 1 {
            let step = if count % 2 == 0 { 0.98 } else { 1.0 / 0.98 };
            seconds += self.session.paced_frame(Some(Event::Pinch(step)));
            count += 1;
        }
        seconds / count as f64
    }

    /// The seconds to the last picture, for a value that comes a quarter into the work for another.
    fn overtaking(&mut self, whole: f64) -> f64 {
        let start = self.change(BRANCHES);
        while start.elapsed().as_secs_f64() < whole / 4.0 {
            self.session.paced_frame(None);
        }
        self.pictures_after(BRANCHES)[1]
    }
}

fn computing() {
    let mut heavy = Heavy::new();
    let round = |_| {
        let idle = heavy.frames_while(|_, count| count < 60);
        heavy.change(BRANCHES);
        let busy = heavy.frames_while(|session, _| session.is_busy());
        heavy.session.settle();
        let [coarse, whole] = heavy.pictures_after(BRANCHES);
        [idle, busy, coarse, whole, heavy.overtaking(whole), heavy.pictures_after(1)[1]]
    };
    let rounds: Vec<[f64; 6]> = (0..ROUNDS).map(round).collect();
    let [idle, busy, coarse, whole, overtaking, part] =
        std::array::from_fn(|at| median(rounds.iter().map(|round| round[at])));
    print("a frame while 4096² is computed", busy, ("idle", idle), 2.0);
    print("the first coarse preview", coarse, ("all 4096²", whole), 0.1);
    // Were the old work finished first, this would be 1.75.
    print("a new value during old work", overtaking, ("from idle", whole), 1.25);
    print("a change in one of four branches", part, ("in all", whole), 0.6);
}

fn main() {
    werkbank_app::start_workers(None).expect("threads");
    zooming();
    computing();
}
