//! What paint handlers have drawn, kept for as long as it is current and near the view.

use std::mem;

use rustc_hash::FxHashMap;
use werkbank_draw::{DrawList, Element, Elements};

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

/// Which drawing an element shows.
#[derive(Clone, Copy)]
struct Shown {
    cluster: usize,
    /// In the cluster's single drawings; `None` for its crowd.
    place: Option<usize>,
    corner: Vec2,
}

#[derive(Default)]
pub(crate) struct Drawings {
    /// By the number of the cluster.
    kept: FxHashMap<usize, Kept>,
    /// What is in view, from back to front.
    shown: Vec<Shown>,
    /// The spaces that `shown` was found for; `None` once a rectangle has changed.
    spaces: Option<Vec<Resolved>>,
    /// Those of the last update.
    standings: Vec<(Depth, Standing)>,
}

impl Drawings {
    /// Has a rectangle painted again when it is next seen.
    pub fn forget<C>(&mut self, list: &List<C>, depth: Depth) {
        self.spaces = None;
        let cluster = list.cluster_of(depth);
        if let Some(kept) = self.kept.get_mut(&cluster) {
            (kept.crowd, kept.settled_at) = (None, None);
            kept.single.get_mut(depth - list.clusters[cluster].depths.start).map(Option::take);
        }
    }

    /// Paints what is in view and has no current drawing. Returns all that is in view, with
    /// `overlay` in front.
    pub fn update<'a, C>(
        &'a mut self,
        list: &'a List<C>,
        mut studio: Studio<C>,
        overlay: Option<Element<'a>>,
    ) -> Scene<'a> {
        let is_still = self
            .spaces
            .as_ref()
            .is_some_and(|last| last.iter().map(look).eq(list.resolved.iter().map(look)));
        let mut changed = is_still.then(|| self.update_standings(&mut studio)).flatten();
        match &mut changed {
            Some(changed) => changed.extend(overlay.map(|_| self.shown.len())),
            None => self.update_all(&mut studio),
        }
        studio.standings.clone_into(&mut self.standings);
        Scene { drawings: self, clusters: &list.clusters, spaces: &list.resolved, overlay, changed }
    }

    /// Paints the rectangles whose standing has changed, and returns their places in `shown`.
    /// Gives up if that may break up or form a crowd.
    fn update_standings<C>(&mut self, studio: &mut Studio<C>) -> Option<Vec<usize>> {
        let (list, now, before) = (studio.list, studio.standings, &self.standings);
        let differing =
            now.iter().chain(before).filter(|it| !now.contains(it) || !before.contains(it));
        let mut changed = Vec::new();
        for &(depth, _) in differing {
            let index = list.cluster_of(depth);
            let cluster = &list.clusters[index];
            if studio.is_crowded(cluster) {
                return None;
            }
            let Some(kept) = self.kept.get_mut(&index) else { continue };
            kept.settled_at = None;
            let place = depth - cluster.depths.start;
            let key = |shown: &Shown| (shown.cluster, shown.place);
            if let Ok(found) = self.shown.binary_search_by_key(&(index, Some(place)), key) {
                studio.current(&mut kept.single[place], depth);
                changed.push(found);
            }
        }
        Some(changed)
    }

    fn update_all<C>(&mut self, studio: &mut Studio<C>) {
        let in_view = studio.list.clusters_touching(studio.screen);
        if self.kept.len() > 2 * in_view.len() + SPARE_CLUSTERS {
            self.kept.retain(|cluster, _| in_view.binary_search(cluster).is_ok());
        }
        self.shown.clear();
        for cluster in in_view {
            let kept = self.kept.entry(cluster).or_default();
            studio.update(cluster, kept);
            match &kept.shown {
                Some(shown) => self.shown.extend(shown.iter().map(|&(place, corner)| Shown {
                    cluster,
                    place: Some(place),
                    corner,
                })),
                None => {
                    let corner = studio.list.clusters[cluster].reach.origin().to_vec2();
                    self.shown.push(Shown { cluster, place: None, corner });
                }
            }
        }
        self.spaces = Some(studio.list.resolved.clone());
    }
}

/// The elements of one frame, which are put together only when the renderer asks for them.
pub(crate) struct Scene<'a> {
    drawings: &'a Drawings,
    clusters: &'a [Cluster],
    spaces: &'a [Resolved],
    overlay: Option<Element<'a>>,
    changed: Option<Vec<usize>>,
}

impl Elements for Scene<'_> {
    fn count(&self) -> usize {
        self.drawings.shown.len() + usize::from(self.overlay.is_some())
    }

    #[inline]
    fn element(&self, index: usize) -> Element<'_> {
        let Some(&Shown { cluster, place, corner }) = self.drawings.shown.get(index) else {
            return self.overlay.expect("the overlay is counted last");
        };
        let kept = &self.drawings.kept[&cluster];
        let drawing = place.map_or(&kept.crowd, |place| &kept.single[place]);
        let drawing = drawing.as_ref().expect("what is shown has been painted");
        element(&drawing.list, &self.spaces[self.clusters[cluster].space.0], corner)
    }

    fn changed(&self) -> Option<&[usize]> {
        self.changed.as_deref()
    }
}

/// All of a space that its rectangles' looks depend on.
fn look(space: &Resolved) -> impl PartialEq {
    let Resolved { transform, clip, opacity, snap, sight } = *space;
    (transform.translation, transform.scale, clip, opacity, snap, sight)
}

fn corner<C>(list: &List<C>, depth: Depth) -> Vec2 {
    list.body(depth).bounds.origin().to_vec2()
}

#[inline]
fn element<'a>(list: &'a DrawList, space: &Resolved, corner: Vec2) -> Element<'a> {
    let Resolved { transform, clip, opacity, snap, .. } = *space;
    Element { list, transform: transform * TranslateScale::translate(corner), clip, opacity, snap }
}
