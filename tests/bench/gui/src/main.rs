//! Draws the same scenes with Werkbank, vello_cpu and tiny-skia, at a new zoom in every frame.

mod ours;
mod paths;
mod scene;
mod skia;
mod vello;

use bench_report::{Goal, Row, race};
use werkbank_gui::draw::Options;

use ours::Ours;
use scene::{Scene, view, zoom};
use skia::Skia;
use vello::Vello;

const FRAMES: usize = 30;

fn main() {
    let (editor, birds_eye) = (Scene::editor(), Scene::birds_eye());
    let ours = |scene: &Scene| Ours::new(scene, 1, Options::default());

    let (mut one, mut vello, mut skia) = (ours(&editor), Vello::new(&editor), Skia::new(&editor));
    let [one, vello, skia] = race(
        FRAMES,
        [&mut zooming(&mut one), &mut |frame| vello.draw(view(frame)), &mut |frame| {
            skia.draw(view(frame))
        }],
    );
    speed_up("editor scene", one, ("vello_cpu", vello), 5.0);
    speed_up("editor scene", one, ("tiny-skia", skia), 12.0);
    likeness("editor scene, PSNR to vello_cpu", &editor, Vello::new(&editor));
    likeness("the same, curves finely flattened", &editor, Vello::new(&editor).finely_flattened());

    let (mut one, mut two) = (ours(&editor), Ours::new(&editor, 2, Options::default()));
    let [one, two] = race(FRAMES, [&mut zooming(&mut one), &mut zooming(&mut two)]);
    speed_up("editor scene, two threads", two, ("one thread", one), 1.6);

    // The pointer goes from box to box, so two of them change in each frame.
    let (mut zoomed, mut hovered) = (ours(&editor), ours(&editor));
    hovered.rest();
    let mut hovering = |frame: usize| hovered.hover(editor.nodes[13 * frame].rect.center());
    let [full, hover] = race(FRAMES, [&mut zooming(&mut zoomed), &mut hovering]);
    cost("editor scene, a hover", hover, ("full frame", full), 0.05);

    let (mut one, mut vello) = (ours(&birds_eye), Vello::new(&birds_eye));
    let [one, vello] = race(FRAMES, [&mut zooming(&mut one), &mut |frame| vello.draw(view(frame))]);
    speed_up("bird's eye", one, ("vello_cpu", vello), 4.0);
    likeness("bird's eye, PSNR to vello_cpu", &birds_eye, Vello::new(&birds_eye));

    for (work, scene) in [("editor scene", &editor), ("bird's eye", &birds_eye)] {
        let (mut alone, mut among) = (ours(scene), ours(&scene.with_copies_off_screen()));
        let [without, with] = race(FRAMES, [&mut zooming(&mut alone), &mut zooming(&mut among)]);
        assert!(alone.picture() == among.picture(), "the copies changed the picture");
        cost(&format!("{work}, 10x more off screen"), with, ("without", without), 2.0);
    }
}

fn zooming(ours: &mut Ours) -> impl FnMut(usize) {
    |frame| ours.draw(zoom(frame))
}

fn cost(work: &str, ours: f64, (peer, theirs): (&str, f64), goal: f64) {
    let (ours, theirs) = (ours * 1e3, theirs * 1e3);
    Row { work, unit: "ms", ours, peer, theirs, ratio: ours / theirs, goal: Goal::AtMost(goal) }
        .print();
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
        ours.draw(zoom(frame));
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
