//! Shows frames in a window, through softbuffer.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Duration;

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::window::{CursorIcon, Theme, Window};

use super::WindowError;
use crate::{App, Cursor, Rect, Ui};

/// The unused top byte of a pixel. X11 and Wayland ignore it on screen, but Weston's screenshots
/// take it for alpha.
const PADDING: u32 = if cfg!(target_os = "linux") { 0xff00_0000 } else { 0 };

fn copy(to: &mut [u32], from: &[u32]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = from | PADDING);
}

pub(super) struct Surface {
    window: Rc<Window>,
    buffers: softbuffer::Surface<Rc<Window>, Rc<Window>>,
    /// The last frame. The system's buffers may be older than that, so drawing goes here.
    pixels: Vec<u32>,
    frame_time: Duration,
    /// Whether the coming redraw is ours. If not, the system has lost what the window showed.
    requested: bool,
    title: String,
    cursor: Cursor,
    caret: Option<Rect>,
    theme: Option<Theme>,
    reader: accesskit_winit::Adapter,
}

impl Surface {
    pub fn new(window: Window, reader: accesskit_winit::Adapter) -> Result<Self, WindowError> {
        let window = Rc::new(window);
        let context = softbuffer::Context::new(Rc::clone(&window))?;
        let buffers = softbuffer::Surface::new(&context, Rc::clone(&window))?;
        let rate = window.current_monitor().and_then(|screen| screen.refresh_rate_millihertz());
        let hertz = f64::from(rate.unwrap_or(0).max(60_000)) / 1000.0;
        Ok(Self {
            window,
            buffers,
            pixels: Vec::new(),
            frame_time: Duration::from_secs_f64(1.0 / hertz),
            requested: false,
            title: String::new(),
            cursor: Cursor::Arrow,
            caret: None,
            theme: None,
            reader,
        })
    }

    pub fn frame_time(&self) -> Duration {
        self.frame_time
    }

    /// Lets AccessKit follow the window's place and focus.
    pub fn observe(&mut self, event: &WindowEvent) {
        self.reader.process_event(&self.window, event);
    }

    /// Tells a screen reader, if one listens, what is there now.
    pub fn narrate<A: App>(&mut self, ui: &mut Ui<A>) {
        self.reader.update_if_active(|| ui.accessibility_tree());
    }

    pub fn request_frame(&mut self) {
        self.requested = true;
        self.window.request_redraw();
    }

    /// Follows the window's size and scale.
    pub fn fit<A: App>(&mut self, ui: &mut Ui<A>) -> Result<(), WindowError> {
        let size = self.window.inner_size();
        // A minimised window may have no size; it keeps its layout for when it returns.
        let [width, height] = [size.width, size.height].map(NonZeroU32::new);
        if let (Some(width), Some(height)) = (width, height) {
            self.buffers.resize(width, height)?;
            self.pixels.resize(width.get() as usize * height.get() as usize, 0);
            ui.resize(width.get(), height.get(), self.window.scale_factor());
        }
        Ok(())
    }

    pub fn present<A: App>(&mut self, ui: &mut Ui<A>) -> Result<(), WindowError> {
        let damage = ui.frame(&mut self.pixels);
        self.follow(ui);
        if !ui.is_moving() {
            self.narrate(ui);
        }
        let requested = std::mem::take(&mut self.requested);
        if self.pixels.is_empty() || (requested && damage.is_empty()) {
            return Ok(());
        }
        let mut buffer = self.buffers.buffer_mut()?;
        self.window.pre_present_notify();
        if !requested || buffer.age() != 1 {
            copy(&mut buffer, &self.pixels);
            return Ok(buffer.present()?);
        }
        let stride = ui.size().0 as usize;
        let mut regions = Vec::new();
        for region in damage {
            for y in region.y..region.y + region.height {
                let start = y as usize * stride + region.x as usize;
                let row = start..start + region.width as usize;
                copy(&mut buffer[row.clone()], &self.pixels[row]);
            }
            let size = NonZeroU32::new(region.width).zip(NonZeroU32::new(region.height));
            let (x, y) = (region.x, region.y);
            regions.extend(size.map(|(width, height)| softbuffer::Rect { x, y, width, height }));
        }
        Ok(buffer.present_with_damage(&regions)?)
    }

    fn follow<A: App>(&mut self, ui: &Ui<A>) {
        let title = ui.app().title();
        if title != self.title {
            // The X11 title is a C string.
            self.window.set_title(&title.replace(char::is_control, " "));
            self.title = title;
        }
        let theme = Some(if ui.app().theme().is_dark() { Theme::Dark } else { Theme::Light });
        if theme != self.theme {
            self.theme = theme;
            self.window.set_theme(theme);
        }
        let caret = ui.text_caret();
        if caret.is_some() != self.caret.is_some() {
            self.window.set_ime_allowed(caret.is_some());
        }
        if let Some(caret) = caret.filter(|_| caret != self.caret) {
            let size = PhysicalSize::new(caret.width(), caret.height());
            self.window.set_ime_cursor_area(PhysicalPosition::new(caret.x0, caret.y0), size);
        }
        self.caret = caret;
        if ui.cursor() != self.cursor {
            self.cursor = ui.cursor();
            self.window.set_cursor(match self.cursor {
                Cursor::Arrow => CursorIcon::Default,
                Cursor::Text => CursorIcon::Text,
                Cursor::ResizeX => CursorIcon::EwResize,
                Cursor::ResizeY => CursorIcon::NsResize,
                Cursor::ResizeFalling => CursorIcon::NwseResize,
                Cursor::ResizeRising => CursorIcon::NeswResize,
                Cursor::Crosshair => CursorIcon::Crosshair,
                Cursor::Grabbing => CursorIcon::Grabbing,
            });
        }
    }
}
