//! Which targets a chain takes, and its limits.

use std::collections::{HashMap, HashSet};

use werkbank_graph::Operator;
use werkbank_render::Frame;
use werkbank_scene::{Chain, Program, Schedule, TargetSize, Work};
use werkbank_staging::{
    Aberration, BlendPictures, Bloom, Blur, CopyPicture, Crossfade, DepthOfField, Fxaa, Grade,
    Grain, MaskPicture, Occlusion, RadialZoom, Sharpen, Vignette,
};
use werkbank_tests::{context, run};

use crate::{grey, square};

fn step(number: usize, inputs: &[&Chain], size: TargetSize) -> Chain {
    let work = Work::Screen(Program::new("").with_values(&[number as f32]), Vec::new());
    Chain::new(work, inputs.iter().copied().cloned().collect(), size).expect("a step")
}

#[test]
fn a_straight_chain_takes_two_targets_and_a_branch_one_more() {
    let after = |it: &Chain, number| step(number, &[it], TargetSize::Full);
    let straight = (0..50).fold(Chain::shot(), |it, number| after(&it, number));
    assert_eq!(Schedule::of(&straight).need, [2, 0, 0, 0]);
    let joined = step(0, &[&Chain::shot(), &straight], TargetSize::Full);
    assert_eq!(Schedule::of(&joined).need, [3, 0, 0, 0]);
    // Each short branch is drawn only when the long one is done.
    let comb = (0..50).fold(Chain::shot(), |it, number| {
        step(number, &[&step(number, &[], TargetSize::Full), &it], TargetSize::Full)
    });
    assert_eq!(Schedule::of(&comb).need, [3, 0, 0, 0]);
}

#[test]
fn a_glow_made_in_a_small_target_takes_two_of_those() {
    let source = grey(0.5);
    let small = run(CopyPicture { size: TargetSize::Medium, ..Default::default() }, source.clone());
    let both = run(BlendPictures::default(), (source, run(Vignette::default(), small)));
    assert_eq!(square(&both).counts.targets, [2, 0, 2, 0]);
}

#[test]
fn no_target_is_overwritten_while_it_is_needed_and_none_is_spare() {
    for seed in 0..200 {
        let (mut random, mut made) = (fastrand::Rng::with_seed(seed), vec![Chain::shot()]);
        for number in 0..random.usize(1..60) {
            let earlier = (0..random.usize(0..3)).map(|_| &made[random.usize(..made.len())]);
            let inputs = Vec::from_iter(earlier.chain(made.last()));
            made.push(step(number, &inputs, TargetSize::ALL[random.usize(..4)]));
        }
        let schedule = Schedule::of(&made[made.len() - 1]);
        let (mut holds, mut most) = (HashMap::new(), [0; 4]);
        for (at, it) in schedule.steps.iter().enumerate() {
            for (input, target) in it.step.inputs.iter().zip(&it.inputs) {
                assert_eq!(holds[target], input.key(), "seed {seed}");
            }
            assert!(!it.inputs.contains(&it.output) && it.output.size == it.step.size);
            holds.insert(it.output, it.step.key());
            let still_read = schedule.steps[at..].iter().flat_map(|it| &it.step.inputs);
            let needed: HashSet<_> = still_read.chain([it.step]).map(Chain::key).collect();
            let mut alive = [0; 4];
            for done in schedule.steps[..=at].iter().filter(|it| needed.contains(&it.step.key())) {
                alive[done.step.size as usize] += 1;
            }
            most = std::array::from_fn(|size| most[size].max(alive[size]));
        }
        assert_eq!((schedule.need, holds.len()), (most, most.iter().sum()), "seed {seed}");
    }
}

#[test]
fn a_wide_blur_does_its_work_in_the_smallest_target() {
    let source = grey(0.5);
    let blurred = run(Blur { radius: 0.05 }, source.clone()).chain;
    let sizes = |size| {
        let chain = blurred.for_size(size).expect("steps");
        Vec::from_iter(chain.steps()[source.chain.steps().len()..].iter().map(|it| it.size as u8))
    };
    assert_eq!((sizes([1920, 1080]), sizes([40, 30])), (vec![1, 2, 3, 3, 3, 0], vec![0, 0]));
}

#[test]
fn too_many_steps_or_targets_are_refused() {
    let vignette = |scene| Vignette::default().evaluate(scene, &context());
    let failure = (0..1000).try_fold(grey(0.5), |it, _| vignette(it)).err().expect("a refusal");
    assert_eq!(failure.to_string(), "the effects are past the limit of 1,000 steps");
    // A step that is read twice counts once.
    let doubled = (0..900).fold(Chain::shot(), |it, _| step(0, &[&it, &it], TargetSize::Full));
    assert_eq!(doubled.steps().len(), 901);

    // Each picture on the way there is read again on the way back.
    let there = std::iter::successors(Some(grey(0.5)), |it| vignette(it.clone()).ok()).take(70);
    let there = Vec::from_iter(there);
    let back = there.into_iter().rev().reduce(|a, b| run(BlendPictures::default(), (a, b)));
    let failure =
        Frame::of(&back.expect("a scene"), [8, 8]).take(&context()).expect_err("a refusal");
    assert_eq!(failure.to_string(), "the effects hold 71 pictures at once, and the limit is 64");
}

#[test]
fn an_effect_of_no_amount_takes_no_step() {
    let (scene, amount) = (|| grey(0.5), 0.0);
    let all = [
        run(Aberration { amount }, scene()),
        run(BlendPictures { amount, ..Default::default() }, (scene(), grey(1.0))),
        run(Bloom { amount, ..Default::default() }, scene()),
        run(Blur { radius: 0.0 }, scene()),
        run(CopyPicture::default(), scene()),
        run(Crossfade { amount }, (scene(), None)),
        run(DepthOfField { aperture: 0.0, ..Default::default() }, scene()),
        run(Fxaa { amount, ..Default::default() }, scene()),
        run(Grade::default(), scene()),
        run(Grain { amount, ..Default::default() }, scene()),
        run(MaskPicture { amount, ..Default::default() }, (scene(), None, Some(grey(0.0)), None)),
        run(Occlusion { amount, ..Default::default() }, scene()),
        run(RadialZoom { amount, ..Default::default() }, scene()),
        run(Sharpen { amount, ..Default::default() }, scene()),
        run(Vignette { amount, ..Default::default() }, scene()),
    ];
    assert_eq!(all.map(|it| it.key()), [scene().key(); 15]);
}
