//! The real window under Xvfb, operated by xdotool, and under headless Weston. Each screen must be, pixel for pixel, what
//! `werkbank drive` draws for the same steps.

#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use werkbank_tests::{Image, Outcome, Sandbox};

const PATIENCE: Duration = Duration::from_secs(180);

/// Ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Process {
    /// How often each of its threads has been on a processor.
    fn context_switches(&self) -> Vec<String> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.0.id())).unwrap().flatten();
        let states: String =
            threads.flat_map(|it| fs::read_to_string(it.path().join("status"))).collect();
        assert!(states.contains("ctxt_switches"));
        states
            .lines()
            .filter(|line| line.contains("ctxt_switches") || line.starts_with("State"))
            .map(String::from)
            .collect()
    }
}

#[track_caller]
fn wait_until(failure: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "{failure}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

struct Screen {
    _server: Process,
    display: String,
    sandbox: Sandbox,
}

#[derive(Clone, Copy)]
struct Area {
    x: usize,
    y: usize,
    width: usize,
    height: usize,
}

impl Area {
    /// The bounds on the line of a dump that starts with `start`.
    fn of(dump: &str, start: &str) -> Self {
        let line = dump.lines().find(|line| line.starts_with(start)).expect(start);
        let numbers = line.rsplit([' ', ',', 'x']).take(4).map(|it| it.parse().unwrap());
        let [height, width, y, x] = numbers.collect::<Vec<usize>>()[..] else { panic!("{line}") };
        Self { x, y, width, height }
    }

    fn middle(self) -> String {
        format!("{} {}", self.x + self.width / 2, self.y + self.height / 2)
    }

    fn points(self) -> impl Iterator<Item = (usize, usize)> {
        (self.y..self.y + self.height)
            .flat_map(move |y| (self.x..self.x + self.width).map(move |x| (x, y)))
    }
}

impl Screen {
    fn start() -> Self {
        let sandbox = few_textures();
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -nolisten tcp -screen 0 1800x1100x24 -fbdir".split(' '))
            .arg(sandbox.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("Xvfb is missing; `./run test` installs it");
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { _server: server, display: format!(":{}", number.trim()), sandbox }
    }

    fn launch(&self) -> Process {
        let mut command = self.sandbox.command();
        command.arg("art").env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        let werkbank = Process(command.spawn().unwrap());
        self.xdotool("search --sync --onlyvisible --name Werkbank windowfocus --sync");
        werkbank
    }

    fn xdotool(&self, commands: &str) -> String {
        let mut xdotool = Command::new("timeout");
        xdotool.args(["60", "xdotool"]).args(commands.split(' ')).env("DISPLAY", &self.display);
        Outcome::of(&mut xdotool).succeeded().stdout
    }

    /// Xvfb keeps its screen in a file of the XWD format.
    fn capture(&self, area: Area) -> Vec<[u8; 3]> {
        let file = self.sandbox.read("Xvfb_screen0");
        let field = |at: usize| u32::from_be_bytes(file[at..at + 4].try_into().unwrap()) as usize;
        let (header, stride, colours) = (field(0), field(48), field(76));
        let pixel = |(x, y)| {
            [2, 1, 0].map(|channel| file[header + 12 * colours + y * stride + 4 * x + channel])
        };
        area.points().map(pixel).collect()
    }

    #[track_caller]
    fn comes_to_show(&self, area: Area, expected: &[[u8; 3]]) {
        wait_until("the window does not show what was expected", || self.capture(area) == expected);
    }
}

/// A project `art` whose tiles are all in sight.
fn few_textures() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art --gallery").succeeded();
    let kept = ["marble.frd", "oak.frd", "old-bricks.frd"];
    for name in sandbox.names("art") {
        if name.ends_with(".frd") && !kept.contains(&&*name) {
            fs::remove_file(sandbox.path(format!("art/{name}"))).unwrap();
        }
    }
    sandbox
}

/// What `drive` shows after some steps.
struct Reference {
    dump: String,
    image: Image,
}

impl Reference {
    fn after(steps: &str) -> Self {
        Self::of((&few_textures(), "art"), steps)
    }

    fn of((sandbox, project): (&Sandbox, &str), steps: &str) -> Self {
        let dump = sandbox.drive(project, &format!("{steps}; leave; dump; screenshot screen.png"));
        Self { dump, image: Image::decode(&sandbox.read("screen.png")) }
    }

    fn pixels(&self, area: Area) -> Vec<[u8; 3]> {
        let sample = |(x, y), channel| {
            self.image.samples()[3 * (y * self.image.size[0] + x) + channel] as u8
        };
        area.points().map(|point| [0, 1, 2].map(|channel| sample(point, channel))).collect()
    }
}

#[test]
fn a_texture_is_opened_changed_restored_zoomed_and_left() {
    let whole = Area { x: 0, y: 0, width: 1600, height: 1000 };
    let away = "mousemove 1700 1050";
    let open = "double-click 'Old bricks'; click Warp";
    let (gallery, editor) = (Reference::after(""), Reference::after(open));
    let changed = Reference::after(&format!("{open}; drag Amount 120 0"));
    let picture = Area::of(&editor.dump, "image \"Picture\"");
    assert!(editor.pixels(picture) != changed.pixels(picture));

    let screen = Screen::start();
    let werkbank = screen.launch();
    screen.xdotool(away);
    screen.comes_to_show(whole, &gallery.pixels(whole));

    let tile = Area::of(&gallery.dump, "item \"Old bricks\"");
    screen.xdotool(&format!("mousemove {} click --repeat 2 --delay 20 1", tile.middle()));
    screen.comes_to_show(picture, &Reference::after("double-click 'Old bricks'").pixels(picture));
    // Only a real window shows evaluation times, which are in the stack.
    let stack = Area::of(&editor.dump, "group \"Stack\"");
    let beside = Area { x: stack.width, width: whole.width - stack.width, ..whole };
    let warp = Area::of(&editor.dump, "item \"Warp\"");
    screen.xdotool(&format!("mousemove {} click 1 {away}", warp.middle()));
    screen.comes_to_show(beside, &editor.pixels(beside));

    // The letter repeats while it is held, and Shift then makes it no shortcut.
    let fine =
        Reference::after(&format!("{open}; hold Q; hold Shift; drag Picture 200 0; release"));
    screen.xdotool(&format!(
        "mousemove {} keydown q keydown shift sleep 1 keydown q mousedown 1 \
         mousemove_relative 100 0 mousemove_relative 100 0 mouseup 1 keyup q keyup shift {away}",
        picture.middle()
    ));
    screen.comes_to_show(picture, &fine.pixels(picture));
    screen.xdotool("key ctrl+z");
    screen.comes_to_show(picture, &editor.pixels(picture));

    // A held Delete removes one operator, and no more as it repeats.
    let deleted = Reference::after(&format!("{open}; key Delete"));
    let hold = "keydown Delete sleep 1.2 keyup Delete";
    screen.xdotool(&format!("mousemove {} click 1 {away} {hold}", warp.middle()));
    screen.comes_to_show(picture, &deleted.pixels(picture));
    screen.xdotool("key ctrl+z");
    screen.comes_to_show(picture, &editor.pixels(picture));

    let amount = Area::of(&editor.dump, "slider \"Amount\"").middle();
    screen.xdotool(&format!(
        "mousemove {amount} mousedown 1 mousemove_relative 60 0 mousemove_relative 60 0 mouseup 1"
    ));
    screen.xdotool(away);
    screen.comes_to_show(beside, &changed.pixels(beside));

    screen.xdotool("key ctrl+z");
    screen.comes_to_show(picture, &editor.pixels(picture));

    // The selection's outline is the only long run of the accent colour in the stack.
    let outline = || {
        let pixels = screen.capture(stack);
        pixels.split(|&pixel| pixel != [0xff, 0xb4, 0x54]).map(<[_]>::len).max().unwrap_or(0)
    };
    let before = outline();
    assert!(before.abs_diff(warp.width) < 20, "{before}");
    screen.xdotool(&format!("mousemove {} keydown ctrl click 4 keyup ctrl {away}", warp.middle()));
    wait_until("the stack did not zoom", || outline() > before * 9 / 8);

    screen.xdotool("key Super_L");
    let undone = Reference::after(&format!("{open}; drag Amount 120 0; key Ctrl+Z; key Super"));
    screen.comes_to_show(whole, &undone.pixels(whole));

    // A file that changes on the disk is taken in unasked.
    let oak = screen.sandbox.path("art/oak.frd");
    let text = fs::read_to_string(&oak).unwrap();
    let tile = Area::of(&gallery.dump, "item \"Oak\"");
    fs::write(&oak, text.replace("name = \"Oak\"", "name = \"Oaken\"")).unwrap();
    wait_until("the new name does not show", || screen.capture(tile) != undone.pixels(tile));

    // With nothing to do, no thread of it runs at all.
    wait_until("it never comes to rest", || {
        let before = werkbank.context_switches();
        std::thread::sleep(Duration::from_millis(700));
        werkbank.context_switches() == before
    });

    // A step that was shown as done survives being killed.
    screen.xdotool("key Super_L key ctrl+shift+z");
    screen.comes_to_show(picture, &changed.pixels(picture));
    drop(werkbank);
    screen.sandbox.drive("art", "expect 'Old bricks' unsaved role=item");
}

#[test]
fn the_gallery_is_drawn_under_wayland() {
    let (sandbox, gallery) = (Sandbox::default(), Reference::of((&Sandbox::default(), ""), ""));
    let prepared = |mut command: Command| {
        command.current_dir(sandbox.path("")).env("XDG_RUNTIME_DIR", sandbox.path(""));
        command.env("WAYLAND_DISPLAY", "display").stderr(Stdio::null());
        command
    };
    let arguments = "--backend=headless-backend.so --use-pixman --no-config --debug --socket=display --width=2400 --height=1600";
    let weston = prepared(Command::new("weston")).args(arguments.split(' ')).spawn();
    let _weston = Process(weston.expect("Weston is missing; `./run test` installs it"));
    wait_until("Weston does not start", || sandbox.path("display").exists());
    let _werkbank = Process(prepared(sandbox.command()).spawn().unwrap());

    // Weston chooses the window's place, so rows of the expected picture are searched for.
    let rows =
        [20, 300, 700, 985].map(|y| gallery.pixels(Area { x: 0, y, width: 1600, height: 1 }));
    wait_until("the window does not show the gallery", || {
        Outcome::of(&mut prepared(Command::new("weston-screenshooter"))).succeeded();
        let name = sandbox.names("").into_iter().find(|name| name.ends_with(".png")).unwrap();
        let shot = Image::decode(&sandbox.read(&name));
        fs::remove_file(sandbox.path(name)).unwrap();
        let pixels =
            shot.samples().chunks(shot.channels).map(|it| [0, 1, 2].map(|at| it[at] as u8));
        let pixels: Vec<[u8; 3]> = pixels.collect();
        rows.iter().all(|row| pixels.windows(row.len()).any(|found| found == row))
    });
}
