//! The frame of a floating group: moving it, resizing it and keeping it in reach.

use std::hash::Hash;

use super::DockCommand;
use crate::{Cursor, Item, Layout, Phase, Point, Rect, Role, Size, Vec2};

const SMALLEST: Size = Size::new(140.0, 80.0);
/// How far a grip reaches to each side of its edge.
pub(super) const GRIP: f64 = 4.0;

/// The nearest frame of a usable size that lies inside a dock of size `dock`.
pub(super) fn confined(frame: Rect, dock: Size) -> Rect {
    let size = frame.size().max(SMALLEST).round().min(dock);
    let x = frame.x0.round().min(dock.width - size.width).max(0.0);
    let y = frame.y0.round().min(dock.height - size.height).max(0.0);
    Rect::from_origin_size((x, y), size)
}

/// What a drag does to a frame along one axis.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pull {
    Start,
    Nothing,
    End,
    Both,
}

impl Pull {
    fn moved(self, (start, end): (f64, f64), by: f64, least: f64, limit: f64) -> (f64, f64) {
        match self {
            Self::Start => ((start + by).min(end - least).max(0.0), end),
            Self::Nothing => (start, end),
            Self::End => (start, (end + by).max(start + least).min(limit)),
            Self::Both => (start + by, end + by),
        }
    }

    /// Where the grip for it lies.
    fn span(self, start: f64, end: f64) -> (f64, f64) {
        match self {
            Self::Start => (start - GRIP, start + GRIP),
            Self::End => (end - GRIP, end + GRIP),
            Self::Nothing | Self::Both => (start + GRIP, end - GRIP),
        }
    }
}

/// A floating group's place.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// From the dock's corner.
    pub bounds: Rect,
    pub dock: Rect,
}

/// The frame and the pointer when a drag began.
#[derive(Clone, Copy)]
struct Gripped(Frame, Point);

impl Frame {
    /// In the coordinates of the layout.
    pub fn outline(self) -> Rect {
        self.bounds + self.dock.origin().to_vec2()
    }

    pub fn pulled(self, [across, down]: [Pull; 2], by: Vec2) -> Rect {
        let (Rect { x0, y0, x1, y1 }, dock) = (self.bounds, self.dock.size());
        let (x0, x1) = across.moved((x0, x1), by.x, SMALLEST.width, dock.width);
        let (y0, y1) = down.moved((y0, y1), by.y, SMALLEST.height, dock.height);
        confined(Rect { x0, y0, x1, y1 }, dock)
    }

    /// Makes `item`, whose corner is at `corner`, pull the frame of `panel`.
    pub fn attach<P: Clone + 'static>(
        self,
        item: &mut Item<DockCommand<P>>,
        corner: Point,
        panel: P,
        pulls: [Pull; 2],
    ) {
        item.on_drag(move |drag, reply| {
            let pointer = corner + drag.position.to_vec2();
            let frame = match (drag.phase, reply.recall::<Gripped>().copied()) {
                (Phase::Press, _) => {
                    reply.send(DockCommand::Show(panel.clone()));
                    return reply.remember(Gripped(self, pointer));
                }
                (Phase::Move, Some(Gripped(from, start))) => from.pulled(pulls, pointer - start),
                (Phase::Cancel, Some(Gripped(from, _))) => from.bounds,
                _ => return,
            };
            reply.send(DockCommand::Frame(panel.clone(), frame));
        });
    }

    /// The edges and corners that resize it. `title` names the group.
    pub fn show_grips<P: Clone + Hash + 'static>(
        self,
        layout: &mut Layout<DockCommand<P>>,
        panel: &P,
        title: &str,
    ) {
        let (outline, ways) = (self.outline(), [Pull::Start, Pull::Nothing, Pull::End]);
        let pairs = ways.into_iter().flat_map(|across| ways.map(|down| [across, down]));
        for pulls in pairs.filter(|pulls| *pulls != [Pull::Nothing; 2]) {
            let (x0, x1) = pulls[0].span(outline.x0, outline.x1);
            let (y0, y1) = pulls[1].span(outline.y0, outline.y1);
            let grip = layout.add(("grip", panel, pulls), Rect { x0, y0, x1, y1 });
            grip.cursor(match pulls {
                [Pull::Nothing, _] => Cursor::ResizeY,
                [_, Pull::Nothing] => Cursor::ResizeX,
                [across, down] if across == down => Cursor::ResizeFalling,
                _ => Cursor::ResizeRising,
            });
            if pulls == [Pull::End; 2] {
                grip.label(Role::Splitter, format!("Size of {title}"));
            }
            self.attach(grip, Point::new(x0, y0), panel.clone(), pulls);
        }
    }
}
