//! Draws the same scenes with Werkbank, vello_cpu and tiny-skia, at a new zoom in every frame.

mod ours;
mod paths;
mod scene;
mod skia;
mod vello;

use bench_report::{Goal, Row, race};
use werkbank_draw::Options;

use ours::Ours;
use scene::{Scene, view};
use skia::Skia;
use vello::Vello;

const FRAMES: usize = 30;

fn main() {
    let editor = Scene::editor();
    let mut ours = Ours::new(&editor, 1, Options::default());
    let (mut vello, mut skia) = (Vello::new(&editor), Skia::new(&editor));
    let [ours, vello, skia] = race(
        FRAMES,
        [&mut |frame| ours.draw(view(frame)), &mut |frame| vello.draw(view(frame)), &mut |frame| {
            skia.draw(view(frame))
        }],
    );
    speed_up("editor scene", ours, ("vello_cpu", vello), 5.0);
    speed_up("editor scene", ours, ("tiny-skia", skia), 12.0);
    likeness("editor scene, PSNR to vello_cpu", &editor, Vello::new(&editor));
    likeness("the same, curves finely flattened", &editor, Vello::new(&editor).finely_flattened());

    let [mut one, mut two] = [1, 2].map(|threads| Ours::new(&editor, threads, Options::default()));
    let [one, two] =
        race(FRAMES, [&mut |frame| one.draw(view(frame)), &mut |frame| two.draw(view(frame))]);
    speed_up("editor scene, two threads", two, ("one thread", one), 1.6);

    let birds_eye = Scene::birds_eye();
    let mut ours = Ours::new(&birds_eye, 1, Options::default());
    let (mut vello, mut skia) = (Vello::new(&birds_eye), Skia::new(&birds_eye));
    let [ours, vello, skia] = race(
        FRAMES,
        [&mut |frame| ours.draw(view(frame)), &mut |frame| vello.draw(view(frame)), &mut |frame| {
            skia.draw(view(frame))
        }],
    );
    speed_up("bird's eye", ours, ("vello_cpu", vello), 4.0);
    speed_up("bird's eye", ours, ("tiny-skia", skia), 4.0);
}

fn speed_up(work: &str, ours: f64, (peer, theirs): (&str, f64), goal: f64) {
    let (ours, theirs) = (ours * 1e3, theirs * 1e3);
    Row { work, unit: "ms", ours, peer, theirs, ratio: theirs / ours, goal: Goal::AtLeast(goal) }
        .print();
}

/// Prints the worst PSNR of several frames, with text gamma off as it is in vello_cpu.
fn likeness(work: &str, scene: &Scene, mut vello: Vello) {
    const GOAL: f64 = 38.0;
    let mut ours = Ours::new(scene, 1, Options { text_gamma: false, ..Options::default() });
    let frames = (0..=FRAMES).step_by(5).map(|frame| {
        ours.draw(view(frame));
        vello.draw(view(frame));
        psnr(ours.picture().as_flattened(), vello.picture().as_flattened())
    });
    let ours = frames.fold(f64::INFINITY, f64::min);
    let goal = Goal::AtLeast(1.0);
    Row { work, unit: "dB", ours, peer: "needed", theirs: GOAL, ratio: ours / GOAL, goal }.print();
}

fn psnr(a: &[u8], b: &[u8]) -> f64 {
    let squares: u64 = a.iter().zip(b).map(|(&a, &b)| u64::from(a.abs_diff(b)).pow(2)).sum();
    10.0 * (255.0 * 255.0 * a.len() as f64 / squares as f64).log10()
}
