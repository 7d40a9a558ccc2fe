//! The flat list with its table of spaces: what is where, and what is under a point.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use crate::cluster::{Cluster, clusters, reach_of};
use crate::item::Body;
use crate::space::{Resolved, Space, SpaceIndex};
use crate::{Axis, Flags, Id, Item, Point, Rect, Sight};

/// What has faded further than this cannot be seen well enough to take a click.
const FAINTEST_TARGET: f64 = 0.15;

/// A position in the list, which is also the z-order. It holds until the next layout.
pub(crate) type Depth = usize;

/// Looks up what a space shows.
#[derive(Clone, Copy)]
pub(crate) struct Sights<'a> {
    spaces: &'a [Space],
    resolved: &'a [Resolved],
}

impl Sights<'_> {
    pub fn of(self, id: Id) -> Option<Sight> {
        Some(self.resolved[self.spaces.iter().position(|space| space.id == id)?].sight)
    }
}

/// The clusters of one space, and their index, which is built when first asked.
#[derive(Default)]
struct Members {
    clusters: Vec<usize>,
    index: OnceCell<Option<StaticAABB2DIndex<f64>>>,
}

pub(crate) struct List<C> {
    pub items: Vec<Item<C>>,
    pub spaces: Vec<Space>,
    /// One per space.
    pub resolved: Vec<Resolved>,
    /// In the order of their depths.
    pub clusters: Vec<Cluster>,
    members: Vec<Members>,
    depths: FxHashMap<Id, Depth>,
}

impl<C> List<C> {
    pub fn new(items: Vec<Item<C>>, spaces: Vec<Space>) -> Self {
        let mut members: Vec<Members> = spaces.iter().map(|_| Members::default()).collect();
        let clusters = clusters(items.iter().map(|item| &item.body));
        for (index, cluster) in clusters.iter().enumerate() {
            members[cluster.space.0].clusters.push(index);
        }
        let depths = items.iter().enumerate().map(|(depth, item)| (item.body.id, depth)).collect();
        Self { items, spaces, resolved: Vec::new(), clusters, members, depths }
    }

    pub fn depth_of(&self, id: Id) -> Option<Depth> {
        self.depths.get(&id).copied()
    }

    pub fn body(&self, depth: Depth) -> &Body {
        &self.items[depth].body
    }

    pub fn has(&self, depth: Depth, flags: Flags) -> bool {
        self.body(depth).flags.contains(flags)
    }

    /// Whether it is there for the eye and for input, in view or not.
    pub fn is_shown(&self, depth: Depth) -> bool {
        let body = self.body(depth);
        let has_more =
            |(space, axis): (SpaceIndex, Axis)| self.resolved[space.0].sight.hidden(axis) > 0.5;
        !body.flags.contains(Flags::HIDE)
            && self.space_of(depth).opacity > 0.0
            && body.scrolls.is_none_or(has_more)
    }

    /// Whether a space shows a part of its content that was not laid out.
    pub fn shows_gap(&self) -> bool {
        self.spaces.iter().zip(&self.resolved).any(|(space, Resolved { sight, .. })| {
            let seen = sight.visible.intersect(sight.content);
            space.laid_out.is_some_and(|part| seen.area() > 0.0 && !part.contains_rect(seen))
        })
    }

    /// Where it is in the window's units.
    pub fn window_bounds(&self, depth: Depth) -> Rect {
        self.resolved[SpaceIndex::WINDOW.0].transform.inverse() * self.device_bounds(depth)
    }

    pub fn space_of(&self, depth: Depth) -> &Resolved {
        &self.resolved[self.body(depth).space.0]
    }

    pub fn sights(&self) -> Sights<'_> {
        Sights { spaces: &self.spaces, resolved: &self.resolved }
    }

    /// In device pixels, unclipped.
    pub fn device_bounds(&self, depth: Depth) -> Rect {
        self.space_of(depth).transform * self.body(depth).bounds
    }

    /// A device position in the units of a rectangle, from its corner.
    pub fn to_local(&self, depth: Depth, position: Point) -> Point {
        self.space_of(depth).transform.inverse() * position
            - self.body(depth).bounds.origin().to_vec2()
    }

    /// Whether it is shown, and has a place to be painted at.
    pub fn is_drawn(&self, depth: Depth) -> bool {
        self.is_shown(depth) && reach_of(self.body(depth)).is_some()
    }

    pub fn cluster_of(&self, depth: Depth) -> usize {
        self.clusters.partition_point(|cluster| cluster.depths.end <= depth)
    }

    pub fn set_bounds(&mut self, depth: Depth, bounds: Rect) {
        self.items[depth].body.bounds = bounds;
        let index = self.cluster_of(depth);
        let cluster = &mut self.clusters[index];
        let reaches = self.items[cluster.depths.clone()].iter().filter_map(|it| reach_of(&it.body));
        cluster.reach = reaches.reduce(|all, one| all.union(one)).unwrap_or(Rect::ZERO);
        self.members[cluster.space.0].index.take();
    }

    fn build_index(&self, members: &[usize]) -> Option<StaticAABB2DIndex<f64>> {
        let mut builder = StaticAABB2DIndexBuilder::new(members.len());
        for Cluster { reach, .. } in members.iter().map(|&index| &self.clusters[index]) {
            builder.add(reach.x0, reach.y0, reach.x1, reach.y1);
        }
        builder.build().ok()
    }

    /// The clusters that may touch `area` of the device, back to front.
    pub fn clusters_touching(&self, area: Rect) -> Vec<usize> {
        let mut found = Vec::new();
        for (members, space) in self.members.iter().zip(&self.resolved) {
            if space.clip.is_zero_area() || space.opacity <= 0.0 || !space.clip.overlaps(area) {
                continue;
            }
            if let Some(index) = members.index.get_or_init(|| self.build_index(&members.clusters)) {
                let Rect { x0, y0, x1, y1 } = part_in(space, area);
                let hits = index.query(x0, y0, x1, y1);
                found.extend(hits.into_iter().map(|member| members.clusters[member]));
            }
        }
        found.sort_unstable();
        found
    }

    /// The shown rectangles of a cluster that may touch `area` of the device, back to front.
    pub fn members_touching(&self, cluster: usize, area: Rect) -> impl Iterator<Item = Depth> {
        let Cluster { depths, space, reach, .. } = &self.clusters[cluster];
        let part = part_in(&self.resolved[space.0], area);
        let all_touch = part.contains_rect(*reach);
        depths.clone().filter(move |&depth| {
            let body = self.body(depth);
            self.is_shown(depth)
                && body.bounds.is_finite()
                && (all_touch || reach_of(body).is_some_and(|reach| reach.overlaps(part)))
        })
    }

    /// The shown rectangles that are watched and may touch `area` of the device, back to front.
    pub fn watched(&self, area: Rect) -> impl Iterator<Item = Depth> {
        (self.clusters_touching(area).into_iter())
            .filter(|&cluster| self.clusters[cluster].is_watched)
            .flat_map(move |cluster| self.members_touching(cluster, area))
            .filter(|&depth| self.has(depth, Flags::WATCH))
    }

    /// The rectangles under a device position, front to back, down to the first that blocks.
    pub fn under(&self, position: Point) -> Vec<Depth> {
        let area = Rect::from_points(position, position);
        let clusters = self.clusters_touching(area).into_iter();
        let mut hits: Vec<Depth> =
            clusters.flat_map(|it| self.members_touching(it, area)).collect();
        hits.retain(|&depth| {
            self.space_of(depth).clip.contains(position)
                && self.space_of(depth).opacity >= FAINTEST_TARGET
                && self.device_bounds(depth).contains(position)
        });
        hits.reverse();
        if let Some(blocker) = hits.iter().position(|&depth| self.has(depth, Flags::BLOCK_FOCUS)) {
            hits.truncate(blocker + 1);
        }
        hits
    }

    /// The shown rectangles from the topmost that has one of the `barriers` up.
    pub fn above(&self, barriers: Flags) -> impl DoubleEndedIterator<Item = Depth> {
        let all = 0..self.items.len();
        let is_barrier =
            |&depth: &Depth| self.body(depth).flags.intersects(barriers) && self.is_shown(depth);
        (all.clone().rfind(is_barrier).unwrap_or(0)..all.end).filter(|&depth| self.is_shown(depth))
    }

    /// The rectangles that keys can reach.
    pub fn reachable(&self) -> impl DoubleEndedIterator<Item = Depth> {
        self.above(Flags::MODAL)
    }
}

/// What of a space is seen in `area` of the device, in its own coordinates.
fn part_in(space: &Resolved, area: Rect) -> Rect {
    space.transform.inverse() * space.clip.intersect(area)
}
