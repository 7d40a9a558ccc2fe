//! The ways that anchors go as a bevel widens.
//!
//! Width is taken as time. The border of a strip moves into its face at a speed of one. When it has
//! shrunk to nothing, its two anchors meet and go on as one, between the borders on either side.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use werkbank_mesh::CornerId;
use werkbank_mesh::glam::Vec3;

use super::room::Room;
use crate::topology::blocks::for_each_of;
use crate::topology::offsets::{Survey, USED, angle_between};

/// The turn, 178°, from which two borders have no face left between them.
const ABOUT_TURN: f32 = 3.107;

/// An anchor, some anchors that have met, or a vertex that stays.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    /// The vertex that it is measured from, so that small steps far from the origin stay exact.
    pub origin: Vec3,
    pub offset: Vec3,
    pub velocity: Vec3,
    pub since: f32,
    /// The mover that it becomes a part of.
    pub heir: Option<u32>,
    /// The borders that end and start at it.
    pub borders: [Option<u32>; 2],
    /// Whether it follows a fold or a rim, and so cannot change its course.
    pub is_guided: bool,
    /// How far the outline turns toward the face at it, in radians.
    pub turn: f32,
    /// The width at which it has to stop.
    pub limit: f32,
}

impl Mover {
    pub fn new(origin: Vec3, velocity: Vec3) -> Self {
        let (offset, since, turn, limit) = (Vec3::ZERO, 0.0, 0.0, f32::INFINITY);
        let (heir, borders, is_guided) = (None, [None; 2], false);
        Self { origin, offset, velocity, since, heir, borders, is_guided, turn, limit }
    }

    /// Where it is at some time, as seen from a point.
    pub fn seen_from(&self, point: Vec3, time: f32) -> Vec3 {
        self.origin - point + self.offset + self.velocity * (time - self.since)
    }
}

/// The line between two movers, for as long as both last.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub ends: [u32; 2],
    /// The old corner that it starts at or cuts off.
    pub side: CornerId,
    /// Whether it is the border of a strip. If not, it is a fold or a rim.
    pub is_border: bool,
}

/// All that moves, or is in its way. The first movers are the anchors, and heirs come last.
pub(super) struct Borders {
    pub movers: Vec<Mover>,
    /// As they are at first.
    pub lines: Vec<Line>,
}

impl Borders {
    /// When a mover becomes a part of another.
    pub fn until(&self, mover: u32) -> f32 {
        self.movers[mover as usize].heir.map_or(f32::INFINITY, |it| self.movers[it as usize].since)
    }

    /// When a line has shrunk to nothing, if its ends keep their course.
    pub fn used_up(&self, line: Line, survey: &Survey) -> f32 {
        let [a, b] = line.ends.map(|it| &self.movers[it as usize]);
        let now = a.since.max(b.since);
        let span = b.seen_from(a.origin, now) - a.seen_from(a.origin, now);
        let along = if line.is_border { survey.along(line.side) } else { span.normalize_or_zero() };
        let shrinking = (a.velocity - b.velocity).dot(along);
        if shrinking > 1e-4 { now + span.dot(along).max(0.0) / shrinking } else { f32::INFINITY }
    }

    /// Lets the anchors of each border meet that is used up within `width`.
    pub fn collapse(&mut self, width: f32, survey: &Survey) {
        let mut lines = self.lines.clone();
        // Times are not negative, so their bits have their order.
        let event = |this: &Self, at: usize, line: Line| {
            let time = this.used_up(line, survey);
            (time * USED < width).then_some(Reverse((time.to_bits(), at, line.ends)))
        };
        let borders = lines.iter().enumerate().filter(|it| it.1.is_border);
        let mut events = BinaryHeap::from_iter(borders.filter_map(|(at, it)| event(self, at, *it)));
        while let Some(Reverse((time, at, ends))) = events.pop() {
            if ends != lines[at].ends || ends[0] == ends[1] {
                continue;
            }
            let (heir, number) = (self.heir(ends, f32::from_bits(time), survey), self.movers.len());
            self.movers.push(heir);
            ends.iter().for_each(|&it| self.movers[it as usize].heir = Some(number as u32));
            lines[at].ends = [number as u32; 2];
            let beside = [1, 0].into_iter().zip(heir.borders);
            let beside = beside.filter_map(|(end, border)| Some((end, border? as usize)));
            beside.clone().for_each(|(end, at)| lines[at].ends[end] = number as u32);
            events.extend(beside.filter_map(|(_, at)| event(self, at, lines[at])));
        }
    }

    fn heir(&self, ends: [u32; 2], time: f32, survey: &Survey) -> Mover {
        let [a, b] = ends.map(|it| self.movers[it as usize]);
        let (borders, turn) = ([a.borders[0], b.borders[1]], a.turn + b.turn);
        let sides = borders.map(|it| Some(self.lines[it? as usize].side));
        let follow = |guide: Mover, side: CornerId| {
            Some(guide.velocity).filter(|it| it.dot(survey.inward(side)) > 0.1)
        };
        let velocity = match (sides, a.is_guided, b.is_guided) {
            _ if a.limit.min(b.limit).is_finite() => None,
            ([Some(from), Some(to)], false, false) if turn < ABOUT_TURN && from != to => {
                Some(survey.mitre([from, to]))
            }
            ([_, Some(side)], true, false) => follow(a, side),
            ([Some(side), _], false, true) => follow(b, side),
            _ => None,
        };
        let offsets = [a, b].map(|it| it.seen_from(a.origin, time));
        Mover {
            offset: match (a.is_guided, b.is_guided) {
                (true, false) => offsets[0],
                (false, true) => offsets[1],
                _ => offsets[0].midpoint(offsets[1]),
            },
            since: time,
            borders,
            is_guided: a.is_guided || b.is_guided,
            turn,
            limit: if velocity.is_some() { f32::INFINITY } else { time * USED },
            ..Mover::new(a.origin, velocity.unwrap_or_default())
        }
    }

    /// Adds a line, and tells its ends.
    pub fn add(&mut self, line: Line, survey: &Survey) {
        for (end, border) in line.ends.into_iter().zip([1, 0]) {
            let mover = &mut self.movers[end as usize];
            if !line.is_border {
                mover.is_guided = true;
                continue;
            }
            mover.borders[border] = Some(self.lines.len() as u32);
            if let Some(other) =
                mover.borders[1 - border].and_then(|it| self.lines.get(it as usize))
            {
                let sides =
                    if border == 1 { [other.side, line.side] } else { [line.side, other.side] };
                let [from, to] = sides.map(|it| survey.along(it));
                mover.turn = angle_between(from, to).copysign(to.dot(survey.inward(sides[0])));
            }
        }
        self.lines.push(line);
    }

    /// For each mover, the least limit of itself and its heirs.
    pub fn limits(&self) -> Vec<f32> {
        let mut limits = Vec::from_iter(self.movers.iter().map(|it| it.limit));
        for (at, mover) in self.movers.iter().enumerate().rev() {
            limits[at] = mover.heir.map_or(limits[at], |it| limits[at].min(limits[it as usize]));
        }
        limits
    }

    /// How far each anchor has come at its own width. Anchors that have met stay together.
    pub fn offsets(&self, widths: &[f32], room: &Room) -> Vec<Vec3> {
        let mut times = widths.to_vec();
        times.resize(self.movers.len(), f32::INFINITY);
        for (at, heir) in self.movers.iter().enumerate().filter_map(|(at, it)| Some((at, it.heir?)))
        {
            times[heir as usize] = times[heir as usize].min(times[at]);
        }
        let mut lasts = Vec::from_iter(0..times.len() as u32);
        for (at, mover) in self.movers.iter().enumerate().rev() {
            let Some(heir) = mover.heir.map(|it| it as usize) else { continue };
            match lasts[heir] as usize != heir || times[heir] >= self.movers[heir].since {
                true => (lasts[at], times[at]) = (lasts[heir], times[heir]),
                false => times[at] = times[at].min(self.movers[heir].since),
            }
        }
        for_each_of(widths.len(), |at| {
            let mover = &self.movers[lasts[at] as usize];
            let mut offset = mover.seen_from(mover.origin, times[at]);
            if let Some(border) = mover.borders[0].filter(|_| !mover.is_guided) {
                offset = room.on_surface(self.lines[border as usize].side, mover.origin, offset);
            }
            mover.origin - self.movers[at].origin + offset
        })
    }
}
