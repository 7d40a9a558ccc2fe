//! The passing builder that emits rectangles.

use std::any::Any;
use std::hash::Hash;
use std::ops::Range;

use crate::text::Typesetter;
use rustc_hash::FxHashMap;

use crate::camera::Camera;
use crate::id::Namesakes;
use crate::memory::Memory;
use crate::space::{ANY_ZOOM, Behaviour, Kind, Space, SpaceIndex, Stage};
use crate::transition::{Seconds, Transitions};
use crate::{
    Axis, Cut, Flags, Id, Item, Key, Modifiers, Movement, Placement, Rect, SCROLL_BAR, TextStyle,
    Theme, text, widgets,
};

/// What all nested layouts of one pass share.
pub(crate) struct Pass<'a> {
    pub spaces: Vec<Space>,
    pub item_ids: Namesakes,
    pub space_ids: Namesakes,
    pub theme: Theme,
    pub now: Seconds,
    pub scale: f64,
    pub dragging: bool,
    pub typing: bool,
    pub letter: Option<char>,
    pub keys: (&'a [Key], Modifiers),
    pub carried: Option<&'a dyn Any>,
    pub shaper: &'a mut Typesetter,
    pub memory: &'a Memory,
    pub cameras: &'a FxHashMap<Id, Camera>,
    pub transitions: &'a mut Transitions,
}

/// Collects rectangles, back to front. `C` is the command type of their handlers.
pub struct Layout<'a, 'pass, C> {
    pass: &'a mut Pass<'pass>,
    items: Vec<Item<C>>,
    popups: Vec<Item<C>>,
    scope: Id,
    space: SpaceIndex,
}

impl<'a, 'pass, C: 'static> Layout<'a, 'pass, C> {
    pub(crate) fn new(pass: &'a mut Pass<'pass>, scope: Id, space: SpaceIndex) -> Self {
        Self { pass, items: Vec::new(), popups: Vec::new(), scope, space }
    }

    pub(crate) fn finish(mut self) -> Vec<Item<C>> {
        self.items.append(&mut self.popups);
        self.items
    }

    /// The whole window.
    pub fn window(&self) -> Rect {
        self.pass.spaces[SpaceIndex::WINDOW.0].viewport
    }

    /// How many of the display's pixels a unit of the window is, before any zoom.
    pub fn pixels_per_unit(&self) -> f64 {
        self.pass.scale
    }

    /// The app's colours.
    pub fn theme(&self) -> Theme {
        self.pass.theme
    }

    /// The id that a rectangle or space named `key` has in this scope.
    pub fn id(&self, key: impl Hash) -> Id {
        self.scope.child(key)
    }

    /// Puts a rectangle on top of those so far. `key` names it in this scope, so that focus and
    /// memory stay with it. Of several with one key, the order tells which is which.
    pub fn add(&mut self, key: impl Hash, bounds: Rect) -> &mut Item<C> {
        self.extend(bounds);
        let id = self.pass.item_ids.distinct(self.scope.child(key));
        self.items.push_mut(Item::new(id, bounds, self.space))
    }

    /// Counts `bounds` as content of the current space, as a rectangle there would.
    pub fn extend(&mut self, bounds: Rect) {
        if bounds.is_finite() {
            let content = &mut self.pass.spaces[self.space.0].content;
            *content = Some(content.map_or(bounds, |content| content.union(bounds)));
        }
    }

    /// For content too large to lay out: says that the current movable space holds `content`,
    /// and returns the part that needs rectangles. A layout follows when the view leaves it.
    pub fn visible_part(&mut self, content: Rect) -> Rect {
        self.extend(content);
        let Some((camera, stage)) = self.camera() else { return content };
        let visible = camera.sweep(&stage, self.pass.now);
        let part = visible.inflate(visible.width() / 4.0, visible.height() / 4.0);
        self.pass.spaces[self.space.0].laid_out = Some(part);
        part.intersect(content)
    }

    /// Whether the current movable space is zoomed in as far as `zoom`, and is not gliding out of
    /// that. A layout follows when the answer changes. [Extend](Self::extend) the space first.
    pub fn zoom_reaches(&mut self, zoom: f64) -> bool {
        let Some((camera, _)) = self.camera() else { return true };
        let reaches = camera.least_zoom(self.pass.now) >= zoom;
        let zooms = &mut self.pass.spaces[self.space.0].zooms;
        *zooms = if reaches {
            zooms.start.max(zoom)..zooms.end
        } else {
            zooms.start..zooms.end.min(zoom)
        };
        reaches
    }

    /// That of the current space, as it will be with the content so far.
    fn camera(&self) -> Option<(Camera, Stage)> {
        let space = &self.pass.spaces[self.space.0];
        let stage = space.stage()?;
        let mut camera =
            self.pass.cameras.get(&space.id).cloned().unwrap_or_else(|| Camera::new(&stage));
        camera.restage(&stage, self.pass.now);
        Some((camera, stage))
    }

    /// Makes the keys used in `build` distinct from the same keys elsewhere.
    pub fn scope<R>(&mut self, key: impl Hash, build: impl FnOnce(&mut Self) -> R) -> R {
        self.within(self.id(key), self.space, build)
    }

    fn within<R>(&mut self, scope: Id, space: SpaceIndex, build: impl FnOnce(&mut Self) -> R) -> R {
        let outer = (self.scope, self.space);
        (self.scope, self.space) = (scope, space);
        let result = build(self);
        (self.scope, self.space) = outer;
        result
    }

    fn open_space(&mut self, id: Id, viewport: Rect, behaviour: Behaviour) -> SpaceIndex {
        let space = Space {
            id,
            parent: self.space,
            viewport,
            content: None,
            behaviour,
            laid_out: None,
            zooms: ANY_ZOOM,
        };
        self.pass.spaces.push(space);
        SpaceIndex(self.pass.spaces.len() - 1)
    }

    /// Shows what `build` emits through `viewport`, for the user to scroll and zoom. The view
    /// is remembered under `key`, also while the space is not laid out.
    pub fn movable<R>(
        &mut self,
        key: impl Hash,
        viewport: Rect,
        movement: Movement,
        build: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let id = self.pass.space_ids.distinct(self.id(&key));
        let mut inner = viewport;
        let bar = (movement.kind == Kind::Sheet).then(|| inner.cut_right(SCROLL_BAR));
        let space = self.open_space(id, inner, Behaviour::Movable(movement));
        self.add(&key, viewport).body.steers = Some(space);
        let result = self.within(id, space, build);
        if let Some(bar) = bar {
            widgets::scroll_bar(self, id, bar, Axis::Vertical).body.scrolls =
                Some((space, Axis::Vertical));
            let bar = inner.cut_bottom(SCROLL_BAR);
            widgets::scroll_bar(self, id, bar, Axis::Horizontal).body.scrolls =
                Some((space, Axis::Horizontal));
        }
        result
    }

    /// Shows what `build` emits through `viewport`, placed by the app.
    pub fn placed<R>(
        &mut self,
        key: impl Hash,
        viewport: Rect,
        placement: Placement,
        build: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let id = self.id(key);
        let space = self.open_space(id, viewport, Behaviour::Placed(placement));
        self.within(id, space, build)
    }

    /// Keeps what `build` emits at the top of the current sheet, as a table's header. It still
    /// follows the zoom and sideways scrolling.
    pub fn pinned<R>(&mut self, key: impl Hash, build: impl FnOnce(&mut Self) -> R) -> R {
        let id = self.id(key);
        let space = self.open_space(id, Rect::ZERO, Behaviour::Pinned);
        self.within(id, space, build)
    }

    /// Fades what `build` emits in as the zoom goes from `hidden` to `shown`, which may be the
    /// smaller of the two. While it is hidden it costs nothing and takes no input.
    pub fn detail<R>(
        &mut self,
        key: impl Hash,
        hidden: f64,
        shown: f64,
        build: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let id = self.id(key);
        let space = self.open_space(id, Rect::ZERO, Behaviour::Detail { hidden, shown });
        let result = self.within(id, space, build);
        self.pass.spaces[space.0].content.into_iter().for_each(|content| self.extend(content));
        result
    }

    /// Appends what `build` emits at the end of the list, unclipped and in the window's
    /// coordinates.
    pub fn popup<R>(&mut self, key: impl Hash, build: impl FnOnce(&mut Self) -> R) -> R {
        let (first_item, first_popup) = (self.items.len(), self.popups.len());
        let result = self.within(self.id(key), SpaceIndex::WINDOW, build);
        // Popups that it opened itself stay on top of it.
        self.popups.splice(first_popup..first_popup, self.items.drain(first_item..));
        result
    }

    /// Lays out a part that has a command type of its own.
    pub fn nest<Inner: 'static, R>(
        &mut self,
        wrap: impl Fn(Inner) -> C + Clone + 'static,
        build: impl FnOnce(&mut Layout<Inner>) -> R,
    ) -> R {
        let mut inner = Layout::new(self.pass, self.scope, self.space);
        let result = build(&mut inner);
        self.items.extend(inner.items.into_iter().map(|item| item.map(wrap.clone())));
        self.popups.extend(inner.popups.into_iter().map(|item| item.map(wrap.clone())));
        result
    }

    /// Lays out a part whose commands `react` answers, so that they never reach the app.
    pub(crate) fn intercept<Inner: 'static>(
        &mut self,
        react: impl Fn(Inner, &mut crate::Reply<C>) + Copy + 'static,
        build: impl FnOnce(&mut Layout<Inner>),
    ) {
        let mut inner = Layout::new(self.pass, self.scope, self.space);
        build(&mut inner);
        self.items.extend(inner.items.into_iter().map(|item| item.intercept(react)));
        self.popups.extend(inner.popups.into_iter().map(|item| item.intercept(react)));
    }

    pub(crate) fn shaper(&mut self) -> &mut Typesetter {
        self.pass.shaper
    }

    /// Gives the key focus to the first control that `build` emits, in the layout in which
    /// `condition` becomes true.
    pub fn focusing<R>(&mut self, condition: bool, build: impl FnOnce(&mut Self) -> R) -> R {
        let first = self.items.len();
        let result = build(self);
        let mut emitted = self.items[first..].iter_mut();
        if let Some(control) = emitted.find(|item| item.body.flags.contains(Flags::TAB_STOP)) {
            control.flags_if(condition, Flags::GRAB_FOCUS);
        }
        result
    }

    /// While `condition` holds, what `build` emits is only painted and takes no input, as
    /// befits a screen that is fading out.
    pub fn inert<R>(&mut self, condition: bool, build: impl FnOnce(&mut Self) -> R) -> R {
        let (first_item, first_popup) = (self.items.len(), self.popups.len());
        let result = build(self);
        if condition {
            self.popups.truncate(first_popup);
            self.items[first_item..].iter_mut().for_each(Item::disarm);
        }
        result
    }

    /// Where `bounds` of the current space are in the window at this moment.
    pub fn in_window(&self, mut bounds: Rect) -> Rect {
        let mut index = self.space;
        while index != SpaceIndex::WINDOW {
            let space = &self.pass.spaces[index.0];
            let camera = self.pass.cameras.get(&space.id);
            let Placement { offset, zoom, .. } = match space.behaviour {
                Behaviour::Placed(placement) => placement,
                Behaviour::Detail { .. } => Placement::default(),
                Behaviour::Pinned => {
                    let sheet = self.pass.cameras.get(&self.pass.spaces[space.parent.0].id);
                    let sheet = sheet.map(|it| it.placement(self.pass.now)).unwrap_or_default();
                    let offset = (0.0, -sheet.offset.y / sheet.zoom).into();
                    Placement { offset, ..Placement::default() }
                }
                Behaviour::Movable(_) => {
                    camera.map(|it| it.placement(self.pass.now)).unwrap_or_default()
                }
            };
            bounds = bounds.scale_from_origin(zoom) + offset + space.viewport.origin().to_vec2();
            index = space.parent;
        }
        bounds
    }

    /// Whether a control is being dragged. A layout follows when the drag ends.
    pub fn is_dragging(&self) -> bool {
        self.pass.dragging
    }

    /// The letter key that is down outside any field, in lower case. A drag keeps the one that it
    /// began with. A layout follows when that changes.
    pub fn held_letter(&self) -> Option<char> {
        self.pass.letter
    }

    /// All keys that are down outside any field, during a drag too. A layout follows when they change.
    pub fn held_keys(&self) -> &[Key] {
        self.pass.keys.0
    }

    /// The modifier keys that are down. No layout follows when they change.
    pub fn modifiers(&self) -> Modifiers {
        self.pass.keys.1
    }

    /// The user interface's clock, in seconds from any start.
    pub fn now(&self) -> f64 {
        self.pass.now
    }

    /// Whether a field has the keys. A layout follows when that changes.
    pub fn is_typing(&self) -> bool {
        self.pass.typing
    }

    /// What is being [dragged](Item::draggable), if it is a `T`. A layout runs when such a drag
    /// begins and when it ends.
    pub fn carried<T: 'static>(&self) -> Option<&T> {
        self.pass.carried?.downcast_ref()
    }

    /// A number that glides to `target`. The layout runs every frame until it is there.
    pub fn transition(&mut self, key: impl Hash, target: f64) -> f64 {
        self.pass.transitions.value(self.scope.child(key), target, self.pass.now)
    }

    /// What the handlers of rectangle `id` have [remembered](crate::Reply::remember).
    pub fn recall<T: 'static>(&self, id: Id) -> Option<&T> {
        self.pass.memory.get(id)
    }

    /// The width of one line of text.
    pub fn text_width(&mut self, text: &str, style: TextStyle) -> f64 {
        text::width(self.pass.shaper, text, style)
    }

    /// The byte ranges of the lines that `text` breaks into at `width`.
    pub fn lines(&mut self, text: &str, style: TextStyle, width: f64) -> Vec<Range<usize>> {
        text::wrap(self.pass.shaper, text, style, width)
    }
}
