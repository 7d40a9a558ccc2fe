//! Results, laziness, the cache and animation.

use std::sync::Arc;

use werkbank_graph::{
    Argument, Cache, Context, EvaluationError, Evaluator, Job, Key, Placement, Refusal, Target,
};

use crate::arithmetic::{Bench, first_graph, guid, registry, snapshot};
use crate::editing::after;

/// `length` additions after the constant `n0`, each taking the one before for all of `inputs`.
fn chain(length: usize, inputs: &[&str]) -> String {
    let mut body = format!("graph.root = 'n{length}'\n[op.n0]\nkind = 'number.constant'\n");
    for index in 1..=length {
        body += &format!("[op.n{index}]\nkind = 'number.add'\n");
        body.extend(inputs.iter().map(|input| format!("in.{input} = 'n{}'\n", index - 1)));
    }
    body
}

fn animated(value: &str, times: &[f32]) -> Vec<f64> {
    let body = format!("graph.root = 'a'\nop.a = {{ kind = 'number.constant', value = {value} }}");
    let (bench, snapshot) = (Bench::new(), snapshot(&[&body]));
    times.iter().map(|&time| bench.root(&snapshot, time)).collect()
}

#[test]
fn named_outputs_and_links_carry_the_right_objects() {
    let user = "links.other.guid = '@1'
        graph.root = 'sum'
        op.linked = { kind = 'link', to = 'other' }
        op.sum = { kind = 'number.add', in.a = 'linked', in.b = 'linked.out' }";
    let used = "graph.root = 'd.rest'
        op.c = { kind = 'number.constant', value = 38 }
        op.d = { kind = 'number.divide', by = 7, in.source = 'c' }";
    let (bench, snapshot) = (Bench::new(), snapshot(&[user, used]));
    assert_eq!(bench.root(&snapshot, 0.0), 6.0);
    assert_eq!(bench.number(&snapshot, &Target::output(guid(1), "d"), 0.0), Ok(5.0));
}

#[test]
fn sixty_doublings_run_once_each_even_with_no_cache() {
    let (bench, snapshot) = (Bench::new(), snapshot(&[&chain(60, &["a", "b"])]));
    assert_eq!(bench.root(&snapshot, 0.0), 2f64.powi(60));
    assert_eq!(bench.take_additions(), 60);
    let mut tiny = Bench::new();
    tiny.cache = Cache::new(0);
    assert_eq!(tiny.root(&snapshot, 0.0), 2f64.powi(60));
}

#[test]
fn the_longest_chain_is_read_evaluated_edited_and_saved() {
    let snapshot = snapshot(&[&chain(99_999, &["a"])]);
    assert_eq!(Bench::new().root(&snapshot, 0.0), 1.0);
    let graph = first_graph(&snapshot);
    assert!(graph.connect("n1", "b", "n99999").is_err());
    let mut document = graph.document().clone();
    document.apply(&graph.delete(&["n500"]).unwrap().patch).unwrap();
    assert!(document.to_text().contains("[op.n501]\nkind = 'number.add'\nin.a = \"n499\"\n"));

    // All of it at once is no harder: deleted, and pasted back.
    let all: Vec<_> = graph.nodes().map(|(_, node)| node.id.clone()).collect();
    let empty = after(&graph, &graph.delete(&all).unwrap().patch);
    let copied = empty.read_copy(&registry(), &graph.copy_as_text(&all)).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let pasted = empty.paste(&copied, &Placement::Root, &mut || random.u64(..)).unwrap();
    assert_eq!(Bench::new().root(after(&empty, &pasted.patch).snapshot(), 0.0), 1.0);
    assert_eq!(graph.duplicate(&all[..1], &mut || 0), Err(Refusal::Full));
}

#[test]
fn only_what_is_needed_and_has_changed_is_run() {
    let body = |value: &str| {
        format!(
            "graph.root = 'top'
            op.fixed = {{ kind = 'number.constant', value = 5 }}
            op.left = {{ kind = 'number.add', in.a = 'fixed' }}
            op.moving = {{ kind = 'number.constant', value = {value} }}
            op.spare = {{ kind = 'number.add', in.a = 'top' }}
            op.top = {{ kind = 'number.add', in.a = 'left', in.b = 'moving' }}"
        )
    };
    let bench = Bench::new();
    let run = |body: &str, time| (bench.root(&snapshot(&[body]), time), bench.take_additions());
    assert_eq!(run(&body("1"), 0.0), (6.0, 2));
    assert_eq!(run(&body("1").replace("left", "renamed"), 9.0), (6.0, 0));
    assert_eq!(run(&body("2"), 0.0), (7.0, 1));
    assert_eq!(run(&body("{ expr = 'time' }"), 2.0), (7.0, 0));
    assert_eq!(run(&body("{ expr = 'time' }"), 3.0), (8.0, 1));
}

#[test]
fn a_cancelled_job_gives_no_result_and_spoils_none() {
    let snapshot = snapshot(&[&chain(3, &["a"])]);
    let (cache, cancelled) = (Cache::default(), Job::default());
    cancelled.cancel();
    let mut evaluator = Evaluator::new(&registry(), &snapshot);
    let mut run = |job| evaluator.evaluate(&Target::root(guid(0)), 0.0, &Context::new(&cache, job));
    assert_eq!(run(&cancelled).unwrap_err(), EvaluationError::Cancelled);
    assert!(run(&Job::default()).is_ok());
}

#[test]
fn the_cache_keeps_to_its_budget_and_drops_what_was_used_longest_ago() {
    let cache = Cache::new(35_000);
    for number in 0..90 {
        cache.insert(Key::of(number), Arc::new(number), 10_000);
        assert_eq!(cache.get::<i32>(Key::of(0)), Some(Arc::new(0)));
        assert!(cache.used() <= cache.budget());
    }
    cache.insert(Key::of("too large"), Arc::new(-1), 40_000);
    let kept: Vec<_> = (0..90).filter(|&n| cache.get::<i32>(Key::of(n)).is_some()).collect();
    assert_eq!(kept, [0, 88, 89]);
}

#[test]
fn keys_hold_without_overshoot() {
    let values = animated("{ keys = [[0, 0], [1, 1], [2, 1]] }", &[-1.0, 0.0, 1.0, 1.3, 1.9, 7.0]);
    assert_eq!(values, [0.0, 0.0, 1.0, 1.0, 1.0, 1.0]);
}

#[test]
fn keys_on_a_line_give_constant_speed_however_they_are_spaced() {
    let times: Vec<_> = (0..=100).map(|step| step as f32 / 20.0).collect();
    let values = animated("{ keys = [[5, 5], [0, 0], [1, 1], [1.1, 1.1]] }", &times);
    for (&time, value) in times.iter().zip(values) {
        assert!((value - f64::from(time)).abs() < 1e-6, "{value} at {time}");
    }
}

#[test]
fn a_curve_is_smooth_and_stays_between_its_neighbouring_keys() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let keys: Vec<_> =
            (0..5).map(|at| [at * 10 + random.i32(0..9), random.i32(-9..9)]).collect();
        let curve = format!("{{ keys = {keys:?} }}");
        for pair in keys.windows(2) {
            let ([start, a], [end, b]) = (pair[0].map(|n| n as f32), pair[1].map(|n| n as f32));
            let times: Vec<_> = (0..=16).map(|n| start + (end - start) * n as f32 / 16.0).collect();
            let values = animated(&curve, &times);
            assert_eq!([values[0], values[16]], [a.into(), b.into()]);
            assert!(values.is_sorted() || values.iter().rev().is_sorted(), "{curve}: {values:?}");
        }
        let (time, step) = (keys[2][0] as f32, 1.0 / 1024.0);
        let around = animated(&curve, &[time - step, time, time + step]);
        let kink = (around[2] - 2.0 * around[1] + around[0]) / f64::from(step);
        assert!(kink.abs() < 0.02, "{curve}: the slope jumps by {kink}");
    }
}

#[test]
fn expressions_are_kept_inside_the_limit() {
    assert_eq!(animated("{ expr = '50 / time' }", &[2.0, 0.0, -0.1]), [25.0, 100.0, -100.0]);
    assert_eq!(animated("{ expr = 'sqrt(time)' }", &[-1.0]), [0.0]);
}

#[test]
fn code_is_given_the_time_only_if_it_reads_it() {
    let time_seen = |code: &str| {
        let graph = first_graph(&snapshot(&[&format!(
            "op.s = {{ kind = 'word.spell', code = '{code}' }}"
        )]));
        match graph[graph.find("s").unwrap()].arguments(3.0).pop() {
            Some(Argument::Code(code)) => code.time(),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(["u * time", "lifetime = 2; lifetime"].map(time_seen), [3.0, 0.0]);
}
