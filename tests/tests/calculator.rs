//! The calculator tool, through `werkbank drive`. Plots are checked by their pixels.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use werkbank_tests::{Image, Outcome, Sandbox};

const FILE: &str = "home/state/calculator.toml";
/// The colour of the first curve in the dark theme.
const AMBER: [u16; 3] = [0xff, 0xb4, 0x54];
/// Pixels for a step of 1 in the first view.
const SCALE: f64 = 48.0;

/// Starts the calculator in an empty project, whose tiles need no computing.
fn drive(sandbox: &Sandbox, steps: &str) -> String {
    if !sandbox.path("empty").exists() {
        sandbox.run("new empty").succeeded();
    }
    sandbox.drive("empty", &format!("size 1200x800; key Ctrl+4; {steps}"))
}

/// The steps that enter each of these.
fn enter(entries: &[&str]) -> String {
    entries.iter().map(|entry| format!("type '{entry}'; key Enter; ")).collect()
}

/// The pixels of the first curve, counted from the middle of the plot, with y upwards.
struct Ink {
    points: Vec<[f64; 2]>,
    half_size: [f64; 2],
}

impl Ink {
    fn after(formula: &str, steps: &str) -> Ink {
        let sandbox = Sandbox::default();
        let steps =
            format!("{}{steps}; click Entry; leave; dump; screenshot a.png", enter(&[formula]));
        let dump = drive(&sandbox, &steps);
        let line = dump.lines().find(|line| line.starts_with("image \"Plot\"")).unwrap();
        let numbers = line.rsplit('"').next().unwrap().trim().split([' ', ',', 'x']);
        let [left, top, width, height] =
            numbers.map(|it| it.parse().unwrap()).collect::<Vec<f64>>()[..]
        else {
            panic!("{line}")
        };
        let image = Image::decode(&sandbox.read("a.png"));
        let half_size = [width / 2.0, height / 2.0];
        let pixels = image.samples().chunks(3).enumerate().filter(|(_, pixel)| *pixel == AMBER);
        let place = |(at, _): (usize, _)| {
            let (x, y) = ((at % image.size[0]) as f64 + 0.5, (at / image.size[0]) as f64 + 0.5);
            [x - left - half_size[0], top + half_size[1] - y]
        };
        let is_inside = |[x, y]: &[f64; 2]| x.abs() < half_size[0] && y.abs() < half_size[1];
        Ink { points: pixels.map(place).filter(is_inside).collect(), half_size }
    }

    /// Every pixel is near the graph of `function`, which takes and gives pixels.
    #[track_caller]
    fn assert_follows(&self, function: impl Fn(f64) -> f64) {
        assert!(self.points.len() > 200, "only {} pixels", self.points.len());
        for &[x, y] in &self.points {
            let mut near = (-200..=200).map(|step| x + f64::from(step) / 100.0);
            assert!(near.any(|x| (function(x) - y).abs() < 2.0), "{x}, {y} is off the curve");
        }
    }

    /// The lowest and the highest pixel along an axis.
    fn extent(&self, axis: usize) -> [f64; 2] {
        let values = || self.points.iter().map(|point| point[axis]);
        [values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max)]
    }
}

#[test]
fn it_is_reached_by_its_tile_and_left_by_escape() {
    Sandbox::default().drive(
        "",
        "click Tools; click Calculator; expect-focus Entry; click 'speed = 1.5'; expect Result 1.5; \
         key Escape; expect Entry ''; expect-focus Entry; key Escape; expect 'Hex viewer'; \
         key Ctrl+2; double-click Lava; key Ctrl+4; type 7; expect Result 7",
    );
}

#[test]
fn results_faults_and_help_come_while_typing() {
    drive(
        &Sandbox::default(),
        "type '2 * smoo'; expect-no Fault; expect Help 'smoothstep(start, end, x)'; \
         click 'smoothstep(start, end, x)'; type '0, 1, '; expect Entry '2 * smoothstep(0, 1, '; \
         key Enter; expect Fault 'This “(” is never closed'; expect history '0 entries'; \
         type '0.5)'; expect-no Fault; expect Result 1; \
         type ' + pj + 1'; expect 'Error in Entry' 'Unknown name “pj”;'' did you mean “pi”?'; \
         key Escape; type '1 2 + 4 *'; key Enter; expect '1 2 + 4 *' 12; \
         type 'ans / [1, 2]'; expect Result '[12, 6]'",
    );
}

#[test]
fn the_caret_stays_where_it_is_over_a_click_elsewhere() {
    let steps = "type '10 + 23'; key Left; drag Plot 50 0; expect-focus Entry; key Backspace; \
         expect Entry '10 + 3'; key Tab; type 0; expect Entry '10 + 30'; expect-focus Entry";
    drive(&Sandbox::default(), steps);
}

#[test]
fn the_history_is_reused_copied_and_cleared() {
    let steps = "type half; key Up; expect Entry '3 * 3'; key Up; key Up; key Up; expect Entry '1 + 1'; \
         key Down; key Down; key Down; expect Entry half; \
         click '2 + 2'; type '0'; expect Result 22; key Escape; \
         click 'Copy 9'; expect Status 'copied 9'; type '1 + '; key Ctrl+V; expect Result 10; \
         key Escape; click 'Remove 3 * 3'; expect 'ans = 4'; click Clear; expect history '0 entries'";
    drive(&Sandbox::default(), &(enter(&["1 + 1", "2 + 2", "3 * 3"]) + steps));
}

#[test]
fn a_long_history_follows_the_newest_and_the_recalled_entry() {
    let entries: Vec<String> = (0..60).map(|number| format!("{number} + 0")).collect();
    let entered = enter(&entries.iter().map(String::as_str).collect::<Vec<_>>());
    let back = "key Up; ".repeat(58);
    let sandbox = Sandbox::default();
    drive(&sandbox, &format!("{entered}expect '59 + 0'; {back}expect '2 + 0'"));
    drive(&sandbox, "expect '59 + 0'");
}

#[test]
fn every_change_is_undone_and_redone() {
    let changes = [
        ("type 'a = 2'; key Enter", "expect 'Variable a' 2"),
        ("type 'a * x'; key Enter", "expect 'Curve f' 'a * x'; expect 'Variable a' 2"),
        ("drag 'Variable a' 50 0", "expect 'Variable a' 2.5; expect Plot '1 curve'"),
        ("click 'Show f'", "expect Plot '0 curves'; expect 'Variable a' 2.5"),
        ("click 'Forget a'", "expect 'Curve f' 'Unknown name “a”'; expect history '2 entries'"),
        ("click 'Remove a = 2'", "expect history '1 entry'"),
        ("click Clear", "expect history '0 entries'; expect 'Curve f'"),
        ("click 'Forget f'", "expect variables '0 names'"),
    ];
    let mut steps: Vec<&str> =
        changes.iter().flat_map(|&(change, check)| [change, check]).collect();
    steps.extend(changes.iter().rev().flat_map(|&(_, check)| [check, "key Ctrl+Z"]));
    steps.push("expect variables '0 names'; expect Entry 'a = 2'; expect Undo disabled");
    steps.extend(changes.iter().flat_map(|&(_, check)| ["key Ctrl+Shift+Z", check]));
    drive(&Sandbox::default(), &steps.join("; "));
}

#[test]
fn it_is_all_there_after_a_restart() {
    let sandbox = Sandbox::default();
    let entries = enter(&["k = 1 / 3 // \"a\\third\"", "g(t) = k * t", "#ff0000"]);
    drive(&sandbox, &format!("{entries}click 'Show g'"));
    drive(
        &sandbox,
        "expect history '3 entries'; expect 'Show g' off; \
         type 'g(6) * ans'; expect Result '[2, 0, 0]'; \
         key Up; key Up; key Up; expect Entry 'k = 1 / 3 // \"a\\third\"'",
    );
}

#[test]
fn undo_and_the_entry_line_survive_a_restart() {
    let sandbox = Sandbox::default();
    drive(&sandbox, &(enter(&["a = 1", "a = 2", "a = 3"]) + "key Ctrl+Z; key Ctrl+A; type 'a + '"));
    drive(
        &sandbox,
        "expect Entry 'a + '; expect 'Variable a' 2; key Ctrl+Shift+Z; expect 'Variable a' 3; \
         type lost; key Escape",
    );
    drive(
        &sandbox,
        "expect Entry ''; key Ctrl+Z; expect Entry lost; key Ctrl+Z; key Ctrl+Z; \
         expect 'Variable a' 1; key Ctrl+Z; expect history '0 entries'; expect Undo disabled",
    );
}

#[test]
fn the_view_survives_a_restart() {
    let sandbox = Sandbox::default();
    let shot = |steps: &str| {
        drive(&sandbox, &format!("{steps}click Entry; leave; screenshot a.png"));
        let image = Image::decode(&sandbox.read("a.png"));
        image.samples().chunks(3).map(|pixel| pixel == AMBER).collect::<Vec<_>>()
    };
    let first = shot(&enter(&["sin(x)"]));
    let moved = shot("drag 'Scale of y' 0 -100; zoom Plot 2; drag Plot 100 -30; ");
    assert!(moved != first && shot("") == moved);
    assert!(shot("click Reset; ") == first);
}

#[test]
fn what_an_entry_takes_away_is_told_before_and_after_enter() {
    let told = "'plotted as amp, which replaces the variable amp and breaks h'";
    let (sandbox, entries) = (Sandbox::default(), enter(&["amp=2", "h(x)=amp*x"]));
    drive(&sandbox, &format!("{entries}type amp=x; expect Result {told}; key Enter"));
    drive(&sandbox, &format!("expect amp=x {told}"));
}

#[test]
fn tab_completes_a_name_and_otherwise_moves_on() {
    let steps = "type '2 * smoo'; key Tab; type '0, 1, sq'; key Tab; type '0.25))'; \
         expect Entry '2 * smoothstep(0, 1, sqrt(0.25))'; expect Result 1; key Escape; \
         type 'sq = 2'; key Enter; type sq; key Tab; expect Entry sq";
    drive(&Sandbox::default(), steps);
}

#[test]
fn a_broken_file_is_reported_and_never_written_over() {
    let (sandbox, broken) = (Sandbox::default(), "format = 1\nhistory = 3\n");
    sandbox.write(FILE, broken);
    let dump = drive(&sandbox, &(enter(&["6 * 7"]) + "expect '6 * 7' 42; dump"));
    assert!(dump.contains("calculator.toml:2: `history` must be a list"), "{dump}");
    assert_eq!(sandbox.read(FILE), broken.as_bytes());
}

#[test]
fn what_another_werkbank_stored_meanwhile_is_kept() {
    let sandbox = Sandbox::default();
    drive(&sandbox, &enter(&["a = 1"]));
    // It stalls on a full pipe until the other has run.
    let stall = "dump\n".repeat(200);
    sandbox.write("first.drive", format!("key Ctrl+4\n{stall}type 'c = 3'\nkey Enter"));
    let mut command = sandbox.command();
    command.args(["drive", "first.drive", "empty"]).stdout(Stdio::piped());
    let mut first = command.spawn().unwrap();
    let mut output = BufReader::new(first.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    drive(&sandbox, &enter(&["b = 2"]));
    output.read_to_end(&mut Vec::new()).unwrap();
    assert!(first.wait().unwrap().success());
    drive(&sandbox, "type '[a, b, c]'; expect Result '[1, 2, 3]'");
}

#[test]
fn the_plot_shows_the_function_with_no_line_across_a_pole_or_a_gap() {
    let scaled = |function: fn(f64) -> f64| move |x: f64| function(x / SCALE) * SCALE;
    let sine = Ink::after("3 * sin(x)", "");
    sine.assert_follows(scaled(|x| 3.0 * x.sin()));
    assert!(sine.extent(0)[1] > sine.half_size[0] - 4.0);
    Ink::after("tan(x)", "").assert_follows(scaled(f64::tan));
    Ink::after("floor(x)", "").assert_follows(scaled(f64::floor));
    Ink::after("sqrt(x * x - 4)", "").assert_follows(scaled(|x| (x * x - 4.0).sqrt()));
}

#[test]
fn pointer_and_keys_move_the_plot() {
    // The steps, the magnification of each axis, and where the origin is then.
    let focus = "click Entry; key Tab; key Tab; key Tab; expect-focus Plot";
    for (steps, [x_zoom, y_zoom], [x0, y0]) in [
        ("zoom Plot 2".into(), [2.0, 2.0], [0.0, 0.0]),
        ("scroll Plot 4; drag Plot 100 -30".into(), [0.5, 0.5], [100.0, 30.0]),
        ("drag 'Scale of x' 100 0; drag 'Scale of y' 0 100".into(), [2.0, 0.5], [0.0, 0.0]),
        ("zoom Plot 1000; drag Plot 300 0; click Reset".into(), [1.0, 1.0], [0.0, 0.0]),
        (format!("{focus}; key +; key +; key Left; key Up"), [2.0, 2.0], [48.0, -48.0]),
        (format!("{focus}; key Shift+Down; key Shift+Down"), [1.0, 0.5], [0.0, 0.0]),
    ] {
        let steps: String = steps;
        let curve = |x: f64| y0 + ((x - x0) / SCALE / x_zoom).sin() * SCALE * y_zoom;
        Ink::after("sin(x)", &steps).assert_follows(curve);
    }
}

#[test]
fn fitting_brings_a_far_curve_into_view() {
    assert!(Ink::after("1e6 + 1000 * cos(x)", "").points.is_empty());
    let fitted = Ink::after("1e6 + 1000 * cos(x)", "click Fit");
    let amplitude = fitted.half_size[1] * 0.86;
    fitted.assert_follows(|x| (x / SCALE).cos() * amplitude);
}

#[test]
fn the_interpreter_draws_the_same_screen() {
    let sandbox = Sandbox::default();
    drive(&sandbox, &enter(&["[tan(x), pow(x, x)]"]));
    sandbox.write("again.drive", "size 1200x800\nkey Ctrl+4\nhover Plot\nscreenshot a.png");
    let screen = |jit: &str| {
        let mut command = sandbox.command();
        Outcome::of(command.args(["drive", "again.drive", "empty"]).env("WERKBANK_JIT", jit))
            .succeeded();
        sandbox.read("a.png")
    };
    assert!(screen("on") == screen("off"));
}

#[test]
fn no_window_is_too_small() {
    let sizes = ["1x1", "90x70", "300x200"].map(|size| format!("size {size}; screenshot a.png; "));
    let steps = "size 900x600; expect 'Curve f' '[x, 1 / x]'";
    drive(
        &Sandbox::default(),
        &(enter(&["c = #10203040", "[x, 1 / x]"]) + &sizes.concat() + steps),
    );
}
