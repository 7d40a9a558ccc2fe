//! The same inputs, with work that is done at once and with work that is left to pile up.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use tempfile::TempDir;
use werkbank_gui::{Driver, Event, MouseButton, Point, Waker};
use werkbank_store::{Home, create_project};

use crate::shell::Shell;

const PAINTING: &str = r##"format = 1
guid = "e59a3f3c-98f9-45e1-a5de-e43bec4baf5a"
name = "Mask"
app = "painter"
object = "bitmap"

[painting]
size = [256, 128]

[painting.layers]
ground = { name = "Background", color = "#000000", order = 1 }
paint = { name = "Paint", order = 2 }
"##;

/// What a hand does in one go. Each begins and ends in the editor.
const PHRASES: &str = "~|~|~|~|B ~|E ~|G ~|R ~|V ~|I ~ B|M ~ B|X|]|B @|W|Ctrl+A|Ctrl+D|Delete|Shift+G|\
    V Right|Ctrl+C|Ctrl+X|Ctrl+V|Ctrl+C Ctrl+V|Ctrl+Shift+N|Ctrl+J|Ctrl+M|Ctrl+Z|Ctrl+Z|Ctrl+Z|\
    Ctrl+Z Ctrl+Y|Ctrl+Y|Ctrl+S|Ctrl+S|Ctrl+Shift+S|F1 Ctrl+Z F1|F1 Ctrl+S F1|Ctrl+W Enter";

/// When the desktop gets to hear of finished work.
#[derive(Clone, Copy, Debug)]
enum Pace {
    AtOnce,
    Sometimes,
    AtTheEnd,
}

struct Bench {
    driver: Driver<Shell>,
    file: PathBuf,
    /// The middle of the canvas, and a swatch among the brush's settings.
    places: [Point; 2],
    random: fastrand::Rng,
    _folder: TempDir,
}

/// The files of pixels are named by their content, so equal texts mean equal pixels.
#[derive(Debug, PartialEq)]
struct Outcome {
    text: String,
    steps: Vec<String>,
    steps_done: usize,
    saved: String,
    has_ended: bool,
}

impl Bench {
    fn new(seed: u64) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (root, home) = (folder.path().join("p"), Home::at(&folder.path().join("home")));
        let file = root.join("mask.frd");
        create_project(&root, "p", &[]).unwrap();
        fs::write(&file, PAINTING).unwrap();
        let mut shell = Shell::start(home, Some(&file), Waker::inert()).unwrap();
        shell.desks[0].random.seed(seed);
        let mut driver = Driver::new(shell);
        let places =
            ["Canvas", "Grey 50 %"].map(|it| driver.find(it).unwrap().bounds.unwrap().center());
        Self { driver, file, places, random: fastrand::Rng::with_seed(seed), _folder: folder }
    }

    /// `~` is a stroke, `@` a click on a grey, and any other word a key.
    fn events(&mut self, word: &str) -> Vec<Event> {
        let [middle, swatch] = self.places;
        let mut near = || middle + (self.random.f64() * 300.0 - 150.0, self.random.f64() * 150.0);
        let (start, rest) = match word {
            "~" => (near(), vec![near(), near()]),
            "@" => (swatch, Vec::new()),
            key => return vec![Event::Key(key.parse().unwrap())],
        };
        let mut events = vec![Event::PointerMoved(start), Event::Pressed(MouseButton::Primary)];
        events.extend(rest.into_iter().map(Event::PointerMoved));
        events.push(Event::Released(MouseButton::Primary));
        events
    }

    fn play(&mut self, script: &str, pace: Pace) {
        let mut chance = fastrand::Rng::with_seed(self.random.get_seed());
        for word in script.split_whitespace() {
            for event in self.events(word) {
                if !self.driver.app().has_ended {
                    self.driver.ui().handle(event);
                    self.pass_time();
                }
                match pace {
                    Pace::AtOnce => self.driver.settle().unwrap(),
                    Pace::Sometimes if chance.u8(..4) == 0 => self.finish_one_round(),
                    _ => {}
                }
            }
        }
    }

    /// Lets animations end, and tells the desktop of no work.
    fn pass_time(&mut self) {
        loop {
            self.driver.wait(Duration::from_secs(1));
            self.driver.ui().advance();
            if !self.driver.ui().is_moving() {
                break;
            }
        }
    }

    fn finish_one_round(&mut self) {
        while self.driver.app().desks[0].background.is_busy() {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.driver.ui().poll();
        self.pass_time();
    }

    fn outcome(&mut self) -> Outcome {
        self.driver.settle().unwrap();
        let shell = self.driver.app();
        assert!(shell.waiting.is_empty(), "commands wait for nothing");
        let entry = shell.desks[0].project.entries()[0];
        Outcome {
            text: entry.document().to_text(),
            steps: entry.steps().map(String::from).collect(),
            steps_done: entry.steps_done(),
            saved: fs::read_to_string(&self.file).unwrap(),
            has_ended: shell.has_ended,
        }
    }

    fn has_notice(&self, words: &str) -> bool {
        self.driver.app().notices.iter().any(|it| it.is_lasting && it.text.contains(words))
    }
}

fn outcome_at_any_pace(script: &str, seed: u64) -> Outcome {
    let play = |pace| {
        let mut bench = Bench::new(seed);
        bench.play(script, pace);
        let has_piled_up = !bench.driver.app().waiting.is_empty();
        assert!(has_piled_up || !matches!(pace, Pace::AtTheEnd), "nothing waited: {script}");
        bench.outcome()
    };
    let expected = play(Pace::AtOnce);
    for pace in [Pace::Sometimes, Pace::AtTheEnd] {
        assert_eq!(play(pace), expected, "{pace:?}, with the seed {seed}: {script}");
    }
    expected
}

fn random_script(seed: u64) -> String {
    let (phrases, mut random) =
        (Vec::from_iter(PHRASES.split('|')), fastrand::Rng::with_seed(seed));
    let mut script = Vec::from_iter((0..24).map(|_| *random.choice(&phrases).unwrap()));
    script.extend(random.choice(["", "Ctrl+Q", "Ctrl+S Ctrl+Q"]));
    script.join(" ")
}

#[test]
fn random_inputs_have_one_outcome_however_slow_the_work_is() {
    let steps_of = |seed| outcome_at_any_pace(&random_script(seed), seed).steps.len();
    // Most of the time goes to waiting for the disk, so several run at once.
    let steps: usize = std::thread::scope(|scope| {
        let run = |first: u64| scope.spawn(move || (first..16).step_by(8).map(steps_of).sum());
        let runs = Vec::from_iter((0..8).map(run));
        runs.into_iter().map(|run| -> usize { run.join().unwrap() }).sum()
    });
    assert!(steps > 50, "{steps} steps test too little");
}

#[test]
fn a_paste_is_saved_before_quitting_even_behind_the_desktop() {
    let outcome = outcome_at_any_pace("~ Ctrl+A Ctrl+X Ctrl+V F1 Ctrl+S Ctrl+Q", 1);
    assert_eq!(outcome.steps, ["Brush", "Cut", "Paste"]);
    assert!(outcome.has_ended && outcome.saved == outcome.text);
}

#[test]
fn a_save_takes_the_state_of_its_moment_and_what_is_undone_can_be_redone() {
    let undone = outcome_at_any_pace("~ ~ Ctrl+S Ctrl+Z", 1);
    assert_eq!((undone.steps.len(), undone.steps_done), (2, 1));
    assert_eq!(undone.saved, outcome_at_any_pace("~ ~ Ctrl+Z Ctrl+Y", 1).text);
}

#[test]
fn a_failed_write_cancels_the_quit_behind_it_and_says_so() {
    let mut bench = Bench::new(1);
    let data = bench.file.with_file_name("data");
    fs::create_dir_all(&data).unwrap();
    fs::write(data.join("undo"), "in the way").unwrap();
    bench.play("~ ~ Ctrl+S Ctrl+Q", Pace::AtTheEnd);
    assert!(!bench.outcome().has_ended);
    assert!(bench.has_notice("Brush could not be kept") && bench.has_notice("was not done"));
}

#[test]
fn strokes_under_way_survive_a_change_from_outside() {
    let mut bench = Bench::new(1);
    bench.play("~ ~", Pace::AtTheEnd);
    let theirs = PAINTING.replace("Background", "Ground");
    fs::write(&bench.file, &theirs).unwrap();
    bench.driver.send([Event::Activated]).unwrap();
    assert_eq!(bench.outcome().saved, theirs);
    let project = &bench.driver.app().desks[0].project;
    let mine = project.entry(project.conflicts()[0].mine).unwrap();
    let (files, expected) = (&mine.header().data, outcome_at_any_pace("~ ~", 1).text);
    assert!(!files.is_empty() && files.len() == expected.matches(".frt").count());
    assert!(files.values().all(|name| expected.contains(name.file())));
}

#[test]
fn keys_after_a_waiting_copy_act_on_the_copy() {
    let mut bench = Bench::new(1);
    bench.play("~ ~ F1 Ctrl+D Delete Enter", Pace::AtTheEnd);
    assert_eq!(bench.outcome().steps, ["Brush", "Brush"]);
    assert_eq!(bench.driver.app().desks[0].project.entries().len(), 1);
}
