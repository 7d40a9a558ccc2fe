//! One rectangle of the flat list.

use std::rc::Rc;

use crate::space::SpaceIndex;
use crate::{Cursor, Drag, Id, Key, KeyEvent, KeyPress, MouseButton, Painter, Phase, Rect, Reply};

bitflags::bitflags! {
    /// How a rectangle takes part in painting and input.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u16 {
        /// Neither painted nor hit.
        const HIDE = 1;
        /// The pointer reaches nothing beneath it.
        const BLOCK_FOCUS = 1 << 1;
        /// A click gives it the key focus.
        const KEY_FOCUS = 1 << 2;
        /// A press starts a drag on it.
        const DRAG_FOCUS = 1 << 3;
        /// It learns that the last click fell inside it, whatever lay on top.
        const SECONDARY_FOCUS = 1 << 4;
        /// Tab reaches it.
        const TAB_STOP = 1 << 5;
        /// It hears the keys that nothing above it claimed.
        const SHORTCUTS = 1 << 6;
        /// No key reaches anything beneath it.
        const MODAL = 1 << 7;
        /// It takes the key focus in the layout that first gives it this flag.
        const GRAB_FOCUS = 1 << 8;
        /// Its spaces scroll to it in the layout that first gives it this flag.
        const REVEAL = 1 << 9;
        /// [`App::sighted`](crate::App::sighted) reports it.
        const WATCH = 1 << 10;
        /// It only takes clicks, so a drag that starts on it pans the canvas.
        const YIELD_DRAG = 1 << 11;
    }
}

/// What a rectangle is to someone who cannot see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are the usual ones of accessibility")]
pub enum Role {
    #[default]
    Group,
    Text,
    Button,
    Tab,
    Checkbox,
    Option,
    Slider,
    Field,
    Image,
    Item,
    Dialog,
    Alert,
}

type PaintHandler = Box<dyn Fn(&mut Painter)>;
type DragHandler<C> = Box<dyn Fn(&Drag, &mut Reply<C>)>;
type KeyHandler<C> = Box<dyn Fn(&KeyEvent, &mut Reply<C>) -> bool>;

/// The part of a rectangle that does not depend on the command type.
pub(crate) struct Body {
    pub id: Id,
    pub bounds: Rect,
    pub space: SpaceIndex,
    pub flags: Flags,
    pub role: Role,
    pub label: String,
    pub value: String,
    pub tooltip: String,
    pub cursor: Cursor,
    pub overflow: f64,
    /// The space that the wheel moves over this rectangle.
    pub steers: Option<SpaceIndex>,
    pub paint: Option<PaintHandler>,
}

/// A rectangle with its handlers. [`Layout::add`](crate::Layout::add) makes one.
pub struct Item<C> {
    pub(crate) body: Body,
    pub(crate) drag: Option<DragHandler<C>>,
    pub(crate) key: Option<KeyHandler<C>>,
    pub(crate) zoom_through: Option<C>,
}

impl<C: 'static> Item<C> {
    pub(crate) fn new(id: Id, bounds: Rect, space: SpaceIndex) -> Self {
        let body = Body {
            id,
            bounds,
            space,
            flags: Flags::empty(),
            role: Role::Group,
            label: String::new(),
            value: String::new(),
            tooltip: String::new(),
            cursor: Cursor::Arrow,
            overflow: 2.0,
            steers: None,
            paint: None,
        };
        Self { body, drag: None, key: None, zoom_through: None }
    }

    /// Its id.
    pub fn id(&self) -> Id {
        self.body.id
    }

    /// Adds flags.
    pub fn flags(&mut self, flags: Flags) -> &mut Self {
        self.body.flags |= flags;
        self
    }

    /// Adds flags while `condition` holds.
    pub fn flags_if(&mut self, condition: bool, flags: Flags) -> &mut Self {
        if condition { self.flags(flags) } else { self }
    }

    /// Asks for reports to [`App::sighted`](crate::App::sighted).
    pub fn watch(&mut self) -> &mut Self {
        self.flags(Flags::WATCH)
    }

    /// Says what it is and names it. A [`Driver`](crate::Driver) finds it by this label.
    pub fn label(&mut self, role: Role, label: impl Into<String>) -> &mut Self {
        self.body.role = role;
        self.body.label = label.into();
        self
    }

    /// Says what it holds, such as a slider's number.
    pub fn value(&mut self, value: impl Into<String>) -> &mut Self {
        self.body.value = value.into();
        self
    }

    /// Text to show when the pointer rests on it.
    pub fn tooltip(&mut self, text: impl Into<String>) -> &mut Self {
        self.body.tooltip = text.into();
        self
    }

    /// The pointer's shape over it.
    pub fn cursor(&mut self, cursor: Cursor) -> &mut Self {
        self.body.cursor = cursor;
        self
    }

    /// How far it paints past its bounds, as a shadow does; 2 unless set.
    pub fn overflow(&mut self, distance: f64) -> &mut Self {
        self.body.overflow = distance;
        self
    }

    /// Draws it. The result is kept until something changes that the painter was asked for.
    pub fn paint(&mut self, handler: impl Fn(&mut Painter) + 'static) -> &mut Self {
        self.body.paint = Some(Box::new(handler));
        self
    }

    /// Hears presses, moves and releases of the primary and secondary button.
    pub fn on_drag(&mut self, handler: impl Fn(&Drag, &mut Reply<C>) + 'static) -> &mut Self {
        self.drag = Some(Box::new(handler));
        self.flags(Flags::DRAG_FOCUS)
    }

    /// Hears keys while it has the key focus. The handler says whether it claims the key.
    pub fn on_key(
        &mut self,
        handler: impl Fn(&KeyEvent, &mut Reply<C>) -> bool + 'static,
    ) -> &mut Self {
        self.key = Some(Box::new(handler));
        self
    }

    /// Turns keys that nothing above it claimed into commands, wherever the focus is.
    pub fn shortcuts(&mut self, command: impl Fn(&KeyPress) -> Option<C> + 'static) -> &mut Self {
        self.flags(Flags::SHORTCUTS).on_key(move |event, reply| {
            let KeyEvent::Press(press) = event else { return false };
            command(press).map(|command| reply.send(command)).is_some()
        })
    }

    /// Acts on a click, and on Enter or Space once Tab has reached it.
    pub fn on_activate(&mut self, action: impl Fn(&mut Reply<C>) + 'static) -> &mut Self {
        let action = Rc::new(action);
        let on_key = Rc::clone(&action);
        self.flags(Flags::TAB_STOP | Flags::YIELD_DRAG)
            .on_drag(move |drag, reply| {
                let released = drag.phase == Phase::Release && drag.button == MouseButton::Primary;
                if released && reply.size().to_rect().contains(drag.position) {
                    action(reply);
                }
            })
            .on_key(move |event, reply| {
                let KeyEvent::Press(press) = event else { return false };
                let activates = matches!(press.plain(), Some(Key::Enter | Key::Char(' ')));
                if activates {
                    on_key(reply);
                }
                activates
            })
    }

    /// Sends `command` when [activated](Self::on_activate).
    pub fn on_click(&mut self, command: C) -> &mut Self
    where
        C: Clone,
    {
        self.on_activate(move |reply| reply.send(command.clone()))
    }

    /// Sends `command` when the user zooms in on it past its space's largest zoom. The space
    /// then returns to its first zoom.
    pub fn on_zoom_through(&mut self, command: C) -> &mut Self {
        self.zoom_through = Some(command);
        self
    }

    pub(crate) fn disarm(&mut self) {
        self.body.flags &= Flags::HIDE | Flags::WATCH | Flags::REVEAL;
        (self.body.steers, self.zoom_through) = (None, None);
        self.body.tooltip.clear();
    }

    pub(crate) fn map<Outer: 'static>(
        self,
        wrap: impl Fn(C) -> Outer + Clone + 'static,
    ) -> Item<Outer> {
        let (wrap_drag, wrap_key) = (wrap.clone(), wrap.clone());
        Item {
            body: self.body,
            drag: self.drag.map(|handler| -> DragHandler<Outer> {
                Box::new(move |drag, reply| reply.map(&wrap_drag, |inner| handler(drag, inner)))
            }),
            key: self.key.map(|handler| -> KeyHandler<Outer> {
                Box::new(move |event, reply| reply.map(&wrap_key, |inner| handler(event, inner)))
            }),
            zoom_through: self.zoom_through.map(wrap),
        }
    }
}
