//! One rectangle of the flat list.

use std::any::Any;
use std::rc::Rc;
use std::time::Duration;

use werkbank_draw::Axis;

use crate::space::SpaceIndex;
use crate::{
    Cursor, Drag, Flags, Id, Key, KeyEvent, KeyPress, MouseButton, Painter, Phase, Point, Rect,
    Reply, Role, Steering,
};

type DropHandler<C> = Box<dyn Fn(&dyn Any, Point) -> Option<C>>;
type PaintHandler = Box<dyn Fn(&mut Painter)>;
type DragHandler<C> = Box<dyn Fn(&Drag, &mut Reply<C>)>;
type SteerHandler<C> = Box<dyn Fn(Steering, &mut Reply<C>)>;
type HoverHandler<C> = Box<dyn Fn(&mut Reply<C>)>;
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
    /// For a scroll bar: it is there only while this space has more to show in this direction.
    pub scrolls: Option<(SpaceIndex, Axis)>,
    pub paint: Option<PaintHandler>,
}

/// A rectangle with its handlers. [`Layout::add`](crate::Layout::add) makes one.
pub struct Item<C> {
    pub(crate) body: Body,
    pub(crate) drag: Option<DragHandler<C>>,
    pub(crate) key: Option<KeyHandler<C>>,
    pub(crate) steer: Option<SteerHandler<C>>,
    pub(crate) hover: Option<HoverHandler<C>>,
    pub(crate) appear: Option<HoverHandler<C>>,
    pub(crate) drop: Option<DropHandler<C>>,
    pub(crate) zoom_through: Option<C>,
    pub(crate) secondary_focus: Option<C>,
    pub(crate) timeout: Option<(Duration, C)>,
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
            scrolls: None,
            paint: None,
        };
        Self {
            body,
            drag: None,
            key: None,
            steer: None,
            hover: None,
            appear: None,
            drop: None,
            zoom_through: None,
            secondary_focus: None,
            timeout: None,
        }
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

    /// Hears presses, moves and releases of the primary button.
    pub fn on_drag(&mut self, handler: impl Fn(&Drag, &mut Reply<C>) + 'static) -> &mut Self {
        self.drag = Some(Box::new(handler));
        self.flags(Flags::DRAG_FOCUS)
    }

    /// Hears the secondary button and the menu key, and lets the primary button pass. Call it
    /// after [`Self::on_drag`] if there is one.
    pub fn on_context(&mut self, handler: impl Fn(&Drag, &mut Reply<C>) + 'static) -> &mut Self {
        let primary = self.drag.take();
        self.drag = Some(Box::new(move |drag, reply| match &primary {
            Some(primary) if drag.button == MouseButton::Primary => primary(drag, reply),
            _ => handler(drag, reply),
        }));
        self.flags(Flags::CONTEXT_FOCUS)
    }

    /// For what moves a camera of its own: hears wheel and fingers in place of the spaces around it.
    /// Its drag handler then hears the middle button too.
    pub fn on_steer(&mut self, handler: impl Fn(Steering, &mut Reply<C>) + 'static) -> &mut Self {
        self.steer = Some(Box::new(handler));
        self
    }

    /// Acts when the pointer moves onto it, and with [`Flags::TRACK_POINTER`] on every move over
    /// it. A change of look needs no handler; see [`Painter::standing`].
    pub fn on_hover(&mut self, handler: impl Fn(&mut Reply<C>) + 'static) -> &mut Self {
        self.hover = Some(Box::new(handler));
        self
    }

    /// Acts in the layout in which it first is there. That is how a command reaches what only
    /// handlers can, such as the clipboard or a camera.
    pub fn on_appear(&mut self, handler: impl Fn(&mut Reply<C>) + 'static) -> &mut Self {
        self.appear = Some(Box::new(handler));
        self
    }

    /// Hears keys while it has the key focus, for which it needs [`Flags::KEY_FOCUS`] or
    /// [`Flags::TAB_STOP`]. The handler says whether it claims the key. It comes after any that
    /// the rectangle already has.
    pub fn on_key(
        &mut self,
        handler: impl Fn(&KeyEvent, &mut Reply<C>) -> bool + 'static,
    ) -> &mut Self {
        let earlier = self.key.take();
        self.key = Some(Box::new(move |event, reply| {
            earlier.as_ref().is_some_and(|earlier| earlier(event, reply)) || handler(event, reply)
        }));
        self
    }

    /// For a field: on Enter, sends `command` after the field's text.
    pub fn on_submit(&mut self, command: C) -> &mut Self
    where
        C: Clone,
    {
        let Some(field) = self.key.take() else { return self };
        self.on_key(move |event, reply| match event {
            KeyEvent::Press(press) if press.plain() == Some(Key::Enter) && reply.has_focus() => {
                field(&KeyEvent::FocusLost, reply);
                reply.send(command.clone());
                reply.release_focus();
                true
            }
            _ => field(event, reply),
        })
    }

    /// For a field: on Escape, drops the field's text and sends `command`.
    pub fn on_escape(&mut self, command: C) -> &mut Self
    where
        C: Clone,
    {
        let Some(field) = self.key.take() else { return self };
        self.on_key(move |event, reply| {
            let escapes = matches!(event, KeyEvent::Press(press) if press.key == Key::Escape);
            let is_claimed = field(event, reply);
            escapes.then(|| reply.send(command.clone())).is_some() || is_claimed
        })
    }

    /// Turns keys that nothing above it claimed into commands, wherever the focus is.
    pub fn shortcuts(&mut self, command: impl Fn(&KeyPress) -> Option<C> + 'static) -> &mut Self {
        let is_focus_bound = !self.body.flags.contains(Flags::SHORTCUTS);
        if let Some(own) = self.key.take_if(|_| is_focus_bound) {
            // The handler that it already has must not start to hear everybody's keys.
            self.on_key(move |event, reply| {
                (reply.has_focus() || *event == KeyEvent::FocusLost) && own(event, reply)
            });
        }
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

    /// Sends `command` when a press gives it the secondary focus. The press still reaches
    /// whatever it was meant for.
    pub fn on_secondary_focus(&mut self, command: C) -> &mut Self {
        self.secondary_focus = Some(command);
        self.flags(Flags::SECONDARY_FOCUS)
    }

    /// Lets it be dragged to a rectangle that [takes](Self::on_drop) `payload`, with `caption`
    /// at the pointer. Call it after the handlers for clicks, which it leaves working.
    pub fn draggable<T: 'static>(&mut self, caption: impl Into<String>, payload: T) -> &mut Self {
        let (caption, payload, clicks) = (caption.into(), Rc::new(payload), self.drag.take());
        self.body.flags -= Flags::YIELD_DRAG;
        self.on_drag(move |drag, reply| match &clicks {
            _ if drag.phase == Phase::Move => reply.carry(&caption, Rc::<T>::clone(&payload)),
            Some(handler) => handler(drag, reply),
            None => {}
        })
    }

    /// Takes what is dragged onto it, or a [`DroppedFile`](crate::DroppedFile). The handler gets
    /// the payload and the position from the corner, and refuses with `None`. It is also asked
    /// while the payload hovers, to fill [`Standing::drop_at`](crate::Standing::drop_at). Each
    /// call adds a type of payload.
    pub fn on_drop<T: 'static>(
        &mut self,
        handler: impl Fn(&T, Point) -> Option<C> + 'static,
    ) -> &mut Self {
        let others = self.drop.take();
        self.drop = Some(Box::new(move |payload, position| match payload.downcast_ref() {
            Some(payload) => handler(payload, position),
            None => others.as_ref()?(payload, position),
        }));
        self
    }

    /// Sends `command` once it has been laid out for `delay`, unless the pointer rests on it.
    /// To send it again, lay it out under another key.
    pub fn on_timeout(&mut self, delay: Duration, command: C) -> &mut Self {
        self.timeout = Some((delay, command));
        self
    }

    pub(crate) fn disarm(&mut self) {
        self.body.flags &= Flags::HIDE | Flags::WATCH | Flags::REVEAL;
        self.body.flags |= Flags::DISABLED;
        (self.body.steers, self.hover, self.drop, self.zoom_through) = (None, None, None, None);
        self.steer = None;
        self.body.tooltip.clear();
    }

    /// Answers the commands of its drag, key and hover handlers with `react`. Other commands
    /// have no reply to answer with, and are dropped.
    pub(crate) fn intercept<Outer: 'static>(
        self,
        react: impl Fn(C, &mut Reply<Outer>) + Copy + 'static,
    ) -> Item<Outer> {
        let mut item = Item::new(self.body.id, self.body.bounds, self.body.space);
        item.body = self.body;
        item.drag = self.drag.map(|handler| -> DragHandler<Outer> {
            Box::new(move |drag, reply| reply.intercept(react, |inner| handler(drag, inner)))
        });
        item.key = self.key.map(|handler| -> KeyHandler<Outer> {
            Box::new(move |event, reply| reply.intercept(react, |inner| handler(event, inner)))
        });
        item.hover = self.hover.map(|handler| -> HoverHandler<Outer> {
            Box::new(move |reply| reply.intercept(react, &handler))
        });
        item
    }

    pub(crate) fn map<Outer: 'static>(
        self,
        wrap: impl Fn(C) -> Outer + Clone + 'static,
    ) -> Item<Outer> {
        let [wrap_drag, wrap_key, wrap_hover, wrap_appear, wrap_drop, wrap_steer] =
            [(); 6].map(|()| wrap.clone());
        Item {
            body: self.body,
            drag: self.drag.map(|handler| -> DragHandler<Outer> {
                Box::new(move |drag, reply| reply.map(&wrap_drag, |inner| handler(drag, inner)))
            }),
            key: self.key.map(|handler| -> KeyHandler<Outer> {
                Box::new(move |event, reply| reply.map(&wrap_key, |inner| handler(event, inner)))
            }),
            steer: self.steer.map(|handler| -> SteerHandler<Outer> {
                Box::new(move |it, reply| reply.map(&wrap_steer, |inner| handler(it, inner)))
            }),
            hover: self.hover.map(|handler| -> HoverHandler<Outer> {
                Box::new(move |reply| reply.map(&wrap_hover, &handler))
            }),
            appear: self.appear.map(|handler| -> HoverHandler<Outer> {
                Box::new(move |reply| reply.map(&wrap_appear, &handler))
            }),
            drop: self.drop.map(|handler| -> DropHandler<Outer> {
                Box::new(move |payload, position| handler(payload, position).map(&wrap_drop))
            }),
            timeout: self.timeout.map(|(delay, command)| (delay, wrap(command))),
            secondary_focus: self.secondary_focus.map(&wrap),
            zoom_through: self.zoom_through.map(wrap),
        }
    }
}
