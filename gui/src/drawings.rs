//! What paint handlers have drawn, kept for as long as it is current and near the view.

use std::mem;

use rustc_hash::FxHashMap;
use werkbank_draw::{DrawList, Element};

use crate::cluster::Cluster;
use crate::kurbo::TranslateScale;
use crate::list::{Depth, List};
use crate::memory::Memory;
use crate::painter::Drawing;
use crate::space::Resolved;
use crate::text::Typesetter;
use crate::{Painter, Rect, Standing, Theme, Vec2};

/// A cluster is drawn as one if it has this many rectangles,
const MIN_CROWD: usize = 8;
/// and takes no more than this many pixels of the screen for each.
const MAX_CROWDED_PIXELS: f64 = 600.0;

/// So many clusters, beyond as many as are in view, keep their drawings out of view.
const SPARE_CLUSTERS: usize = 64;

/// The drawings of one cluster.
#[derive(Default)]
struct Kept {
    /// One per rectangle, from its corner; painted when first seen.
    single: Vec<Option<Drawing>>,
    /// All of `single` in one, from the corner of the cluster.
    crowd: Option<Drawing>,
    /// The places in `single` to show, each with its corner; `None` to show the crowd.
    shown: Option<Vec<(usize, Vec2)>>,
    /// The transform and clip of the space, if nothing else can change what is shown.
    settled_at: Option<(Vec2, f64, Rect)>,
}

/// All that painting a frame's rectangles takes.
pub(crate) struct Studio<'a, C> {
    pub list: &'a List<C>,
    pub theme: Theme,
    /// In device pixels.
    pub screen: Rect,
    /// Device pixels per unit of the window.
    pub scale: f64,
    /// The few rectangles that are hovered or have a focus.
    pub standings: &'a [(Depth, Standing)],
    pub shaper: &'a mut Typesetter,
    pub memory: &'a Memory,
}

impl<C> Studio<'_, C> {
    fn zoom_of(&self, space: &Resolved) -> f64 {
        space.transform.scale / self.scale
    }

    fn paint(&mut self, depth: Depth, standing: Standing) -> Drawing {
        let (body, mut drawing) = (self.list.body(depth), Drawing::new(standing));
        if let Some(paint) = &body.paint {
            paint(&mut Painter {
                bounds: body.bounds.size().to_rect(),
                theme: self.theme,
                id: body.id,
                scale: self.zoom_of(self.list.space_of(depth)),
                drawing: &mut drawing,
                shaper: self.shaper,
                memory: self.memory,
                sights: self.list.sights(),
            });
        }
        drawing
    }

    fn update(&mut self, index: usize, kept: &mut Kept) {
        let (list, cluster) = (self.list, &self.list.clusters[index]);
        let (depths, space) = (cluster.depths.clone(), &list.resolved[cluster.space.0]);
        let stands_out = self.standings.iter().any(|(depth, _)| depths.contains(depth));
        // A rectangle on its own may be a scroll bar, which depends on another space.
        let view = (!stands_out && depths.len() > 1).then_some((
            space.transform.translation,
            space.transform.scale,
            space.clip,
        ));
        if mem::replace(&mut kept.settled_at, view).is_some_and(|last| Some(last) == view) {
            return;
        }
        kept.single.resize_with(depths.len(), || None);
        if !stands_out && self.is_crowded(cluster) {
            kept.shown = None;
            if self.is_stale(&kept.crowd, space, Standing::default()) {
                let mut crowd = Drawing::new(Standing::default());
                for depth in depths.clone().filter(|&depth| list.is_drawn(depth)) {
                    let offset = corner(list, depth) - cluster.reach.origin().to_vec2();
                    crowd.append(
                        self.current(&mut kept.single[depth - depths.start], depth),
                        offset,
                    );
                }
                kept.crowd = Some(crowd);
            }
            kept.settled_at.take_if(|_| kept.crowd.as_ref().is_some_and(Drawing::watches_a_space));
            return;
        }
        let shown = kept.shown.get_or_insert_default();
        shown.clear();
        for depth in list.members_touching(index, self.screen) {
            let place = depth - depths.start;
            if self.current(&mut kept.single[place], depth).watches_a_space() {
                kept.settled_at = None;
            }
            shown.push((place, corner(list, depth)));
        }
    }

    /// Whether a cluster is dense on screen, and enough in view to be worth painting wholly.
    fn is_crowded(&self, cluster: &Cluster) -> bool {
        let (space, count) = (&self.list.resolved[cluster.space.0], cluster.depths.len());
        let reach = space.transform * cluster.reach;
        count >= MIN_CROWD
            && reach.area() <= MAX_CROWDED_PIXELS * count as f64
            && reach.intersect(space.clip).area() >= reach.area() / 3.0
    }

    #[inline]
    fn is_stale(&self, drawing: &Option<Drawing>, space: &Resolved, standing: Standing) -> bool {
        let (zoom, sights) = (self.zoom_of(space), self.list.sights());
        !drawing.as_ref().is_some_and(|drawing| drawing.is_current(standing, zoom, sights))
    }

    /// The drawing of a rectangle, painted anew if the kept one is stale.
    #[inline]
    fn current<'k>(&mut self, kept: &'k mut Option<Drawing>, depth: Depth) -> &'k Drawing {
        let standing = self.standings.iter().find(|it| it.0 == depth);
        let standing = standing.map_or_else(Standing::default, |it| it.1);
        if self.is_stale(kept, self.list.space_of(depth), standing) {
            *kept = None;
        }
        kept.get_or_insert_with(|| self.paint(depth, standing))
    }
}

#[derive(Default)]
pub(crate) struct Drawings {
    /// By the number of the cluster.
    kept: FxHashMap<usize, Kept>,
    /// The clusters in view, from back to front.
    in_view: Vec<usize>,
}

impl Drawings {
    /// Has a rectangle painted again when it is next seen.
    pub fn forget<C>(&mut self, list: &List<C>, depth: Depth) {
        let cluster = list.cluster_of(depth);
        if let Some(kept) = self.kept.get_mut(&cluster) {
            (kept.crowd, kept.settled_at) = (None, None);
            kept.single.get_mut(depth - list.clusters[cluster].depths.start).map(Option::take);
        }
    }

    /// Paints what is in view and has no current drawing.
    pub fn update<C>(&mut self, mut studio: Studio<C>) {
        self.in_view = studio.list.clusters_touching(studio.screen);
        if self.kept.len() > 2 * self.in_view.len() + SPARE_CLUSTERS {
            self.kept.retain(|cluster, _| self.in_view.binary_search(cluster).is_ok());
        }
        for &cluster in &self.in_view {
            studio.update(cluster, self.kept.entry(cluster).or_default());
        }
    }

    /// What the last update found in view, from back to front.
    pub fn elements<C>(&self, list: &List<C>) -> Vec<Element<'_>> {
        let count = |kept: &Kept| kept.shown.as_ref().map_or(1, Vec::len);
        let mut elements = Vec::with_capacity(self.kept.values().map(count).sum::<usize>() + 1);
        for index in &self.in_view {
            let (cluster, kept) = (&list.clusters[*index], &self.kept[index]);
            let space = &list.resolved[cluster.space.0];
            match &kept.shown {
                Some(shown) => elements.extend(shown.iter().filter_map(|&(place, corner)| {
                    Some(element(&kept.single[place].as_ref()?.list, space, corner))
                })),
                None => {
                    let corner = cluster.reach.origin().to_vec2();
                    elements.extend(kept.crowd.iter().map(|it| element(&it.list, space, corner)));
                }
            }
        }
        elements
    }
}

fn corner<C>(list: &List<C>, depth: Depth) -> Vec2 {
    list.body(depth).bounds.origin().to_vec2()
}

#[inline]
fn element<'a>(list: &'a DrawList, space: &Resolved, corner: Vec2) -> Element<'a> {
    let Resolved { transform, clip, opacity, snap, .. } = *space;
    Element { list, transform: transform * TranslateScale::translate(corner), clip, opacity, snap }
}
