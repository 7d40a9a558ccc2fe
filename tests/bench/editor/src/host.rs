//! The texture app in a `Ui` of 1600 × 1000, with a host that keeps its document in memory.

use std::sync::Arc;
use std::time::{Duration, Instant};

use werkbank_app::windows::Windows;
use werkbank_app::{AnyCommand, AnyEditor, Background, Frame, Keys, Pictures, Workspace};
use werkbank_app_texture::APP;
use werkbank_document::{Document, Guid, Patch};
use werkbank_graph::{Registry, Snapshot, Source, Target};
use werkbank_gui::{App, Event, Layout, Sighting, Ui, Waker};

const SIZE: (u32, u32) = (1600, 1000);
pub const FRAME: Duration = Duration::from_micros(16_667);

struct Host {
    document: Document,
    snapshot: Snapshot,
    registry: Registry,
    keys: Keys,
    pictures: Pictures,
    background: Background,
    windows: Windows,
    editor: Box<dyn AnyEditor>,
}

impl Host {
    fn with_editor(&mut self, run: impl FnOnce(&mut dyn AnyEditor, &mut Workspace)) {
        let mut workspace = Workspace {
            document: self.document.header().guid,
            snapshot: &self.snapshot,
            registry: &self.registry,
            keys: &self.keys,
            pictures: &mut self.pictures,
            background: &self.background,
            depot: None,
            random: &mut || fastrand::u64(..),
            windows: &mut self.windows,
            host: None,
        };
        run(self.editor.as_mut(), &mut workspace);
    }
}

impl App for Host {
    type Command = AnyCommand;

    fn layout(&mut self, layout: &mut Layout<AnyCommand>) {
        self.pictures.begin_layout();
        self.with_editor(|editor, workspace| editor.layout(layout, layout.window(), workspace));
    }

    fn update(&mut self, command: AnyCommand) {
        self.with_editor(|editor, workspace| assert!(editor.update(command, workspace).is_none()));
    }

    fn poll(&mut self) -> bool {
        self.pictures.poll() | self.background.poll()
    }

    fn is_busy(&self) -> bool {
        self.pictures.is_busy() || self.background.is_busy()
    }

    fn sighted(&mut self, sightings: &[Sighting]) {
        let wants = self.pictures.wants(sightings, |_| true);
        if !self.pictures.is_requested(&self.snapshot, &wants) {
            self.pictures.request(&self.snapshot, wants);
        }
    }
}

/// An open editor, which is given events and draws frames as a window would.
pub struct Session {
    ui: Ui<Host>,
    clock: Duration,
    pixels: Vec<u32>,
    /// Asked before the last poll, so that a picture which came after that is not missed.
    was_busy: bool,
}

impl Session {
    pub fn of(body: &str) -> Self {
        let document =
            Document::with_body(Guid::from_bytes([7; 16]), "Bench", APP.id, "bitmap", body);
        let (document, registry) = (document.expect("a valid body"), werkbank_catalog::registry());
        let mut ui = Ui::new(Host {
            snapshot: Snapshot::default().with(Source::new("bench.frd", document.clone())),
            keys: (APP.bind_keys)(Keys::default()),
            pictures: Pictures::new(&registry, Arc::default(), None, Waker::inert()),
            background: Background::new(Waker::inert()),
            windows: Windows::new(APP.windows),
            editor: (APP.open)(),
            document,
            registry,
        });
        ui.resize(SIZE.0, SIZE.1, 1.0);
        let pixels = vec![0; (SIZE.0 * SIZE.1) as usize];
        let mut session = Self { ui, clock: Duration::ZERO, pixels, was_busy: true };
        session.settle();
        session
    }

    /// Takes in finished work and the event, draws, and returns the seconds that all this took.
    pub fn frame(&mut self, event: Option<Event>) -> f64 {
        let start = Instant::now();
        self.clock += FRAME;
        self.ui.set_time(self.clock);
        self.was_busy = self.ui.app().is_busy();
        self.ui.poll();
        event.into_iter().for_each(|event| self.ui.handle(event));
        self.ui.frame(&mut self.pixels);
        start.elapsed().as_secs_f64()
    }

    /// A frame, and then the rest of its sixtieth of a second.
    pub fn paced_frame(&mut self, event: Option<Event>) -> f64 {
        let seconds = self.frame(event);
        std::thread::sleep(FRAME.saturating_sub(Duration::from_secs_f64(seconds)));
        seconds
    }

    pub fn is_busy(&self) -> bool {
        self.was_busy || self.ui.app().is_busy()
    }

    pub fn settle(&mut self) {
        self.frame(None);
        while self.is_busy() || self.ui.is_moving() {
            self.paced_frame(None);
        }
    }

    /// Puts the pointer in the middle of what has this label.
    pub fn point_at(&mut self, label: &str) {
        let node = self.ui.nodes().into_iter().find(|node| node.label == label);
        let middle = node.and_then(|node| node.bounds).expect(label).center();
        self.frame(Some(Event::PointerMoved(middle)));
    }

    /// Changes the document, as the desktop does for an edit.
    pub fn change(&mut self, patch: &Patch) {
        let host = self.ui.app_mut();
        host.document.apply(patch).expect("a patch that fits");
        host.snapshot = host.snapshot.clone().with(Source::new("bench.frd", host.document.clone()));
    }

    /// The width of the picture that the view has now.
    pub fn view_width(&self) -> u32 {
        let host = self.ui.app();
        let shown = host.pictures.peek(&Target::root(host.document.header().guid), Frame::View);
        assert!(shown.problem.is_none(), "{:?}", shown.problem);
        shown.image.map_or(0, |image| image.width())
    }
}
