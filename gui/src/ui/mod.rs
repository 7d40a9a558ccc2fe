//! Runs an app: input in, commands to the app, pixels out.

mod access;
mod carrying;
mod frame;
mod keyboard;
mod pointer;
mod timers;
mod type_ahead;
mod views;

use std::time::Duration;

use crate::text::Typesetter;
use rustc_hash::FxHashMap;
use werkbank_draw::Renderer;

pub use self::access::Node;
use crate::camera::Camera;
use crate::drawings::Drawings;
use crate::id::Namesakes;
use crate::layout::Pass;
use crate::list::{Depth, List};
use crate::memory::Memory;
use crate::reply::{Call, Request};
use crate::space::{ANY_ZOOM, Behaviour, Space, SpaceIndex};
use crate::transition::{Seconds, Transitions};
use crate::{
    App, Clipboard, Event, Flags, Gesture, Id, Item, Layout, Modifiers, Movement, Rect, Reply, Size,
};

/// An app with the state of its user interface.
pub struct Ui<A: App> {
    app: A,
    /// In device pixels.
    size: Size,
    /// Device pixels per unit: the display's scale times the app's.
    scale: f64,
    display_scale: f64,
    now: Seconds,
    list: List<A::Command>,
    needs_layout: bool,
    needs_frame: bool,
    needs_sighting: bool,
    /// What the last layout was told about typing.
    was_typing: bool,
    drawings: Drawings,
    cameras: FxHashMap<Id, Camera>,
    transitions: Transitions,
    memory: Memory,
    pointer: pointer::Pointer,
    modifiers: Modifiers,
    held_letter: Option<char>,
    held_keys: Vec<crate::Key>,
    /// Shortcuts that wait for the end of a drag.
    late_keys: Vec<crate::KeyPress>,
    /// Events that wait for the app, each with when it came.
    typed_ahead: std::collections::VecDeque<(Event, Seconds)>,
    /// When the event that is being handled came.
    event_time: Seconds,
    key_focus: Option<Id>,
    /// Where the focus was before rectangles grabbed it, to return to when they go.
    displaced_focus: Vec<Id>,
    /// What had the key focus last, and where it was in the list: Tab goes on from there.
    last_focus: Option<(Id, Depth)>,
    caret: Option<(Id, Rect)>,
    carried: Option<carrying::Carried>,
    deadlines: FxHashMap<Id, Seconds>,
    secondary_focus: Vec<Id>,
    gesture: Gesture,
    shaper: Typesetter,
    renderer: Renderer,
    clipboard: Box<dyn Clipboard>,
}

impl<A: App> Ui<A> {
    /// Give it a size with [`Ui::resize`] before anything else.
    pub fn new(app: A) -> Self {
        Self {
            app,
            size: Size::ZERO,
            scale: 1.0,
            display_scale: 1.0,
            now: 0.0,
            list: List::new(Vec::new(), Vec::new()),
            needs_layout: true,
            needs_frame: true,
            needs_sighting: true,
            was_typing: false,
            drawings: Drawings::default(),
            cameras: FxHashMap::default(),
            transitions: Transitions::default(),
            memory: Memory::default(),
            pointer: pointer::Pointer::default(),
            modifiers: Modifiers::empty(),
            held_letter: None,
            held_keys: Vec::new(),
            late_keys: Vec::new(),
            typed_ahead: Default::default(),
            event_time: 0.0,
            key_focus: None,
            displaced_focus: Vec::new(),
            last_focus: None,
            caret: None,
            carried: None,
            deadlines: FxHashMap::default(),
            secondary_focus: Vec::new(),
            gesture: Gesture::default(),
            shaper: Typesetter::default(),
            renderer: Renderer::new(),
            clipboard: Box::new(None::<String>),
        }
    }

    /// The app.
    pub fn app(&self) -> &A {
        &self.app
    }

    /// The app, to change from outside. A layout follows.
    pub fn app_mut(&mut self) -> &mut A {
        self.needs_layout = true;
        &mut self.app
    }

    /// Ends the user interface. Text that is being typed is handed to the app first.
    pub fn into_app(mut self) -> A {
        self.refresh();
        self.set_key_focus(None);
        self.app
    }

    /// Replaces the private clipboard.
    pub fn set_clipboard(&mut self, clipboard: Box<dyn Clipboard>) {
        self.clipboard = clipboard;
    }

    /// Replaces the renderer, to choose its threads and options.
    pub fn set_renderer(&mut self, renderer: Renderer) {
        self.renderer = renderer;
    }

    /// Sets the size in device pixels, and how many of those make one unit.
    pub fn resize(&mut self, width: u32, height: u32, scale: f64) {
        let scale = if scale.is_normal() { scale.abs() } else { 1.0 };
        (self.size, self.display_scale) = (Size::new(width.into(), height.into()), scale);
        self.needs_layout = true;
    }

    /// Sets the clock, which counts from any start. Call it before events and frames.
    pub fn set_time(&mut self, time: Duration) {
        if self.is_moving() {
            (self.needs_frame, self.needs_sighting) = (true, true);
            self.needs_layout |= self.transitions.is_moving();
        }
        self.needs_frame |= self.tooltip_due().is_some_and(|due| due <= time.as_secs_f64());
        self.now = time.as_secs_f64();
        self.fire_timeouts();
    }

    /// Whether something is gliding.
    pub fn is_moving(&self) -> bool {
        self.transitions.is_moving() || self.cameras.values().any(|it| it.is_moving(self.now))
    }

    /// Whether a frame would differ from the last, as far as is known without drawing it.
    pub fn needs_frame(&self) -> bool {
        self.needs_frame || !self.is_laid_out()
    }

    /// When to set the clock again if no input comes, apart from [movement](Self::is_moving).
    pub fn next_timer(&self) -> Option<Duration> {
        let due = self.deadlines.values().copied().chain(self.tooltip_due());
        due.min_by(f64::total_cmp).and_then(|due| Duration::try_from_secs_f64(due).ok())
    }

    /// Lets the app take in finished background work. Says whether there was any.
    pub fn poll(&mut self) -> bool {
        let changed = self.app.poll();
        self.needs_layout |= changed;
        self.handle_typed_ahead();
        changed
    }

    pub(crate) fn is_laid_out(&self) -> bool {
        !self.needs_layout && self.was_typing == self.is_typing()
    }

    /// The size in device pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.size.width as u32, self.size.height as u32)
    }

    fn handle_now(&mut self, event: Event) {
        self.refresh();
        match event {
            Event::PointerMoved(position) => self.move_pointer(Some(position)),
            Event::PointerLeft => self.move_pointer(None),
            Event::Pressed(button) => self.press(button),
            Event::Released(button) => self.release(button),
            Event::Wheel(notches) => self.turn_wheel(notches),
            Event::Swipe(distance) => self.swipe(distance),
            Event::Pinch(factor) => self.pinch(factor),
            Event::Modifiers(modifiers) => self.modifiers = modifiers,
            Event::Key(press) => self.press_key(press),
            Event::LetterHeld(letter) => self.hold_letter(letter),
            Event::KeysHeld(keys) => self.hold_keys(keys),
            Event::Deactivated => {
                self.lose_pointer();
                self.hold_letter(None);
            }
            Event::CloseRequested => {
                self.set_key_focus(None);
                self.app_mut().close_requested();
            }
            Event::Activated => self.app_mut().activated(),
            Event::Compose(text) => self.compose(text),
            Event::FileDropped(file) => self.drop_file(file),
        }
        self.press_late_keys();
    }

    /// Brings the list and its transforms up to date.
    fn refresh(&mut self) {
        if !self.is_laid_out() {
            self.lay_out();
        }
        self.resolve_spaces();
        let has_left_its_zooms = |space: &Space| {
            let camera = self.cameras.get(&space.id);
            camera.is_some_and(|camera| !space.zooms.contains(&camera.least_zoom(self.now)))
        };
        if self.list.shows_gap() || self.list.spaces.iter().any(has_left_its_zooms) {
            self.lay_out();
        }
    }

    fn lay_out(&mut self) {
        (self.needs_layout, self.needs_frame, self.needs_sighting) = (false, true, true);
        self.transitions.begin_layout();
        self.scale = self.display_scale
            * Some(self.app.scale().abs()).filter(|it| it.is_normal()).unwrap_or(1.0);
        let window = Space {
            id: Id::ROOT,
            parent: SpaceIndex::WINDOW,
            viewport: (self.size / self.scale).to_rect(),
            content: None,
            behaviour: Behaviour::Movable(Movement::WINDOW),
            laid_out: None,
            zooms: ANY_ZOOM,
        };
        self.shaper.faces = self.app.theme().faces;
        self.was_typing = self.is_typing();
        let mut pass = Pass {
            typing: self.was_typing,
            scale: self.scale,
            letter: self.pointer.letter_of_drag().unwrap_or(self.held_letter),
            keys: (&self.held_keys, self.modifiers),
            carried: self.carried.as_ref().map(|carried| &*carried.payload),
            dragging: self.pointer.is_dragging_item(),
            spaces: vec![window],
            item_ids: Namesakes::default(),
            space_ids: Namesakes::default(),
            theme: self.app.theme(),
            now: self.now,
            shaper: &mut self.shaper,
            memory: &self.memory,
            cameras: &self.cameras,
            transitions: &mut self.transitions,
        };
        let mut layout = Layout::new(&mut pass, Id::ROOT, SpaceIndex::WINDOW);
        self.app.layout(&mut layout);
        let items = layout.finish();
        let list = List::new(items, pass.spaces);
        self.hand_over_before(&list);
        let previous = std::mem::replace(&mut self.list, list);
        self.drawings = Drawings::default();
        self.memory.retain(|id| self.list.depth_of(id).is_some());
        self.restage_cameras();
        self.resolve_spaces();
        self.set_deadlines();
        for id in self.newly_flagged(&previous, Flags::REVEAL) {
            if !self.keeps_view(id, &previous) {
                self.reveal(id);
            }
        }
        self.settle_focus(self.newly_flagged(&previous, Flags::GRAB_FOCUS).pop());
        for depth in 0..self.list.items.len() {
            let item = &self.list.items[depth];
            if item.appear.is_some() && previous.depth_of(item.id()).is_none() {
                self.call(depth, |item, reply| item.appear.as_ref().map(|handler| handler(reply)));
            }
        }
    }

    /// Whether [`Flags::KEEP_VIEW`] stops a rectangle from being revealed.
    fn keeps_view(&self, id: Id, previous: &List<A::Command>) -> bool {
        let Some(depth) = self.list.depth_of(id) else { return false };
        let space = self.list.spaces[self.list.body(depth).space.0].id;
        self.list.has(depth, Flags::KEEP_VIEW)
            && previous.spaces.iter().all(|earlier| earlier.id != space)
            && self.cameras.get(&space).is_some_and(|camera| !camera.is_at_home())
    }

    /// The rectangles that have `flag` and did not have it in the previous layout.
    fn newly_flagged(&self, previous: &List<A::Command>, flag: Flags) -> Vec<Id> {
        let flagged = self.list.items.iter().filter(|item| item.body.flags.contains(flag));
        let is_new =
            |id: &Id| !previous.depth_of(*id).is_some_and(|depth| previous.has(depth, flag));
        flagged.map(Item::id).filter(is_new).collect()
    }

    /// Runs a handler of the rectangle at `depth`, and carries out its reply.
    fn call<R>(
        &mut self,
        depth: Depth,
        run: impl FnOnce(&Item<A::Command>, &mut Reply<A::Command>) -> R,
    ) -> R {
        let item = &self.list.items[depth];
        let mut call = Call {
            id: item.body.id,
            size: item.body.bounds.size(),
            window_bounds: self.list.window_bounds(depth),
            gesture: self.gesture,
            focused: self.key_focus == Some(item.body.id),
            pointer: self.pointer.position.map(|it| self.list.to_local(depth, it)),
            memory: &mut self.memory,
            shaper: &mut self.shaper,
            clipboard: self.clipboard.as_mut(),
            sights: self.list.sights(),
            requests: Vec::new(),
        };
        let mut reply = Reply { call: &mut call, commands: Vec::new() };
        let result = run(item, &mut reply);
        let (commands, requests) = (reply.commands, call.requests);
        // What it remembered may change its look.
        self.drawings.forget(&self.list, depth);
        self.needs_frame = true;
        commands.into_iter().for_each(|command| self.app_mut().update(command));
        requests.into_iter().for_each(|request| self.carry_out(request));
        result
    }

    fn carry_out(&mut self, request: Request) {
        match request {
            Request::Focus(id) => self.set_key_focus(id),
            Request::View(space, change) => self.change_view(space, change),
            Request::Move(id, bounds) => {
                if let Some(depth) = self.list.depth_of(id) {
                    self.list.set_bounds(depth, bounds);
                    self.drawings.forget(&self.list, depth);
                }
            }
            Request::Hide(id, hidden) => {
                if let Some(depth) = self.list.depth_of(id) {
                    self.list.items[depth].body.flags.set(Flags::HIDE, hidden);
                    self.drawings.forget(&self.list, depth);
                }
            }
            Request::Layout => self.needs_layout = true,
            Request::Carry(caption, payload) => self.start_carrying(caption, payload),
            Request::Press(id, press) => _ = self.offer(id, &crate::KeyEvent::Press(press)),
            Request::Caret(id, caret) => self.caret = Some((id, caret)),
        }
    }
}
