//! A real window, through winit.

mod events;
mod surface;

use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use self::events::Translator;
use self::surface::Surface;
use crate::{App, Clipboard, Event, Size, Ui, Waker};

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no display to connect to.
    #[error("no display was found")]
    NoDisplay(#[source] winit::error::EventLoopError),
    /// The connection to the display broke.
    #[error("the display was lost: {0}")]
    Lost(#[source] winit::error::EventLoopError),
    /// The system refused a window.
    #[error("the system refused a window: {0}")]
    Refused(#[from] winit::error::OsError),
    /// Pixels could not be shown.
    #[error("the window cannot be drawn to: {0}")]
    Drawing(#[from] softbuffer::SoftBufferError),
}

/// What other threads send to the event loop.
enum Message {
    Wake,
    ScreenReader(accesskit_winit::WindowEvent),
}

impl From<accesskit_winit::Event> for Message {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::ScreenReader(event.window_event)
    }
}

/// Shows `app` in a window of `size` until that is closed. For an app with worker threads, or
/// one that has work to put away, use [`Window`].
pub fn run<A: App>(app: A, size: Size) -> Result<(), WindowError> {
    Window::connect()?.run(app, size).1
}

/// A connection to the display, which shows one app.
pub struct Window(EventLoop<Message>);

impl Window {
    /// Connects to the display. Call it once, on the main thread.
    pub fn connect() -> Result<Self, WindowError> {
        EventLoop::with_user_event().build().map(Self).map_err(WindowError::NoDisplay)
    }

    /// A waker for the app's worker threads.
    pub fn waker(&self) -> Waker {
        let proxy = self.0.create_proxy();
        // After the window has closed there is nobody left to wake.
        Waker::new(move || _ = proxy.send_event(Message::Wake))
    }

    /// Shows `app` until the user closes the window. It opens at `size` where that fits the
    /// screen. The app comes back in any case, so that it can put its work away.
    pub fn run<A: App>(self, app: A, size: Size) -> (A, Result<(), WindowError>) {
        let mut ui = Ui::new(app);
        if let Ok(clipboard) = arboard::Clipboard::new() {
            ui.set_clipboard(Box::new(clipboard));
        }
        let start = Instant::now();
        let translator = Translator::default();
        let mut host = Host {
            ui,
            size,
            start,
            last_frame: start,
            surface: None,
            proxy: self.0.create_proxy(),
            translator,
            failure: None,
        };
        let ended = self.0.run_app(&mut host).map_err(WindowError::Lost);
        (host.ui.into_app(), host.failure.map_or(ended, Err))
    }
}

impl Clipboard for arboard::Clipboard {
    fn get(&mut self) -> Option<String> {
        self.get_text().ok()
    }

    fn set(&mut self, text: String) {
        // Another program may hold the clipboard; the text is still in its field, or its undo.
        _ = self.set_text(text);
    }
}

struct Host<A: App> {
    ui: Ui<A>,
    size: Size,
    start: Instant,
    last_frame: Instant,
    surface: Option<Surface>,
    proxy: EventLoopProxy<Message>,
    translator: Translator,
    failure: Option<WindowError>,
}

impl<A: App> Host<A> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), WindowError> {
        let screen =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let size = screen.map_or(self.size, |screen| {
            let room: LogicalSize<f64> = screen.size().to_logical(screen.scale_factor());
            self.size.min(Size::new(room.width, room.height) * 0.92)
        });
        let attributes = winit::window::Window::default_attributes()
            // AccessKit must know the window before it is first shown.
            .with_visible(false)
            .with_title(self.ui.app().title())
            .with_inner_size(LogicalSize::new(size.width, size.height));
        let window = event_loop.create_window(attributes)?;
        let reader = accesskit_winit::Adapter::with_event_loop_proxy(
            event_loop,
            &window,
            self.proxy.clone(),
        );
        window.set_visible(true);
        self.surface.insert(Surface::new(window, reader)?).fit(&mut self.ui)
    }

    fn handle(
        &mut self,
        event_loop: &ActiveEventLoop,
        event: WindowEvent,
    ) -> Result<(), WindowError> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        self.ui.set_time(self.start.elapsed());
        surface.observe(&event);
        match event {
            WindowEvent::CloseRequested => {
                self.ui.handle(Event::CloseRequested);
                if !self.ui.app().stays_open() {
                    event_loop.exit();
                }
            }
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                surface.fit(&mut self.ui)?;
            }
            WindowEvent::RedrawRequested => {
                self.last_frame = Instant::now();
                surface.present(&mut self.ui)?;
            }
            event => {
                let held = [self.translator.held_letter(&event), self.translator.held_keys(&event)];
                let events = [self.translator.translate(event)].into_iter().chain(held);
                events.flatten().for_each(|event| self.ui.handle(event));
            }
        }
        Ok(())
    }

    fn end_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<(), WindowError>) {
        if let Err(error) = result {
            self.failure = Some(error);
            event_loop.exit();
        }
    }
}

impl<A: App> ApplicationHandler<Message> for Host<A> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none() {
            let result = self.open(event_loop);
            self.end_on_error(event_loop, result);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        use accesskit_winit::WindowEvent::{ActionRequested, InitialTreeRequested};
        self.ui.set_time(self.start.elapsed());
        match (message, &mut self.surface) {
            (Message::Wake, _) => _ = self.ui.poll(),
            (Message::ScreenReader(ActionRequested(request)), _) => self.ui.perform(request),
            (Message::ScreenReader(InitialTreeRequested), Some(surface)) => {
                surface.narrate(&mut self.ui)
            }
            (Message::ScreenReader(_), _) => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let result = self.handle(event_loop, event);
        self.end_on_error(event_loop, result);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(surface) = &mut self.surface else { return };
        self.ui.set_time(self.start.elapsed());
        if self.ui.app().has_ended() {
            return event_loop.exit();
        }
        let next_frame = self.last_frame + surface.frame_time();
        let wake = if !self.ui.needs_frame() {
            self.ui.next_timer().map(|time| self.start + time + Duration::from_millis(1))
        } else if Instant::now() < next_frame {
            Some(next_frame)
        } else {
            surface.request_frame();
            None
        };
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // It must not outlive the connection to the display.
        self.surface = None;
    }
}
