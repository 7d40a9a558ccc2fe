//! Pictures of objects, computed for what is on screen at the size that it has there.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_document::Guid;
use werkbank_graph::{
    AnyObject, Cache, Context, Cost, Costs, Failure, Job, Lens, ObjectStore, Picture, Preview,
    Previews, Priority, Problem, Registry, Size, Snapshot, Target, Values, Want,
};
use werkbank_gui::{Id, Image, Sighting, Waker};

/// Smaller than this, a picture is not worth computing.
const SMALLEST_SIDE: f64 = 12.0;
/// Pictures that are off screen are dropped when all together have more pixels than this.
const KEPT_PIXELS: u64 = 32 << 20;

/// The kind of place that a picture is shown in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// One of many small pictures.
    Thumbnail,
    /// A document's one large picture. It keeps what it shows until the next target is ready.
    View,
    /// What a view compares its picture with.
    Before,
}

impl Frame {
    fn largest_side(self) -> u32 {
        match self {
            Self::Thumbnail => 1024,
            Self::View | Self::Before => 4096,
        }
    }
}

/// The latest that is known of an object's look.
#[derive(Clone, Default)]
pub struct Shown {
    /// The last picture that succeeded.
    pub image: Option<Image>,
    /// Its RGBA bytes, which still have the colour of what is transparent.
    pub pixels: Option<Arc<Vec<u8>>>,
    /// The size that the object has unless another is asked for.
    pub natural_size: Option<[u32; 2]>,
    /// In a view, what it is the picture of.
    pub object: Option<AnyObject>,
    /// In a view, whether its document depends on the time.
    pub is_animated: bool,
    /// Why there is no newer one.
    pub problem: Option<Problem>,
}

impl Shown {
    /// Whether the object is known to have no picture, or none since its last change.
    pub fn is_missing(&self) -> bool {
        self.problem.is_some() || self.natural_size == Some([0, 0])
    }
}

type Slot = (Target, Frame);

/// A rectangle that would show a picture if it were on screen.
struct Place {
    slot: Slot,
    target: Target,
    lens: Option<Lens>,
    time: Option<f32>,
    side: f64,
}

/// The pictures that are on screen, with their sizes.
#[derive(PartialEq)]
pub struct Wants(Vec<Want<Slot>>);

impl Wants {
    /// The documents that they show.
    pub fn documents(&self) -> impl Iterator<Item = Guid> {
        self.0.iter().map(|want| want.target.document)
    }
}

/// The pictures of one project. Nothing here ever waits.
pub struct Pictures {
    previews: Previews<Slot>,
    cache: Arc<Cache>,
    /// Making mip-maps of a large picture takes too long for the UI thread.
    to_prepare: Sender<(Slot, Preview)>,
    prepared: Receiver<(Slot, Shown)>,
    in_preparation: usize,
    requested: Option<(Snapshot, Wants)>,
    places: FxHashMap<Id, Place>,
    shown: FxHashMap<Slot, Shown>,
    /// Which of a document's views is being laid out.
    view: u32,
    /// The moment at which each document's latest view shows it.
    times: FxHashMap<Guid, f32>,
    /// Those of each document's latest view.
    costs: FxHashMap<Guid, Arc<Costs>>,
    /// Documents to show in place of the project's, until the next layout: an edit that is under way.
    pub draft: Option<Snapshot>,
    /// For the host: whether to tell no costs, so that a screen is the same in every run.
    pub hides_costs: bool,
    /// For the host: how the small pictures of whole documents are looked at.
    pub portrait: Option<Lens>,
}

/// An alpha that is only one more channel must hide nothing.
fn image_of(picture: &Picture) -> Image {
    let [width, height] = picture.size;
    if picture.has_coverage {
        return Image::from_rgba8(width, height, &picture.pixels);
    }
    let mut opaque = picture.pixels.to_vec();
    opaque.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
    Image::from_rgba8(width, height, &opaque)
}

fn prepare(preview: Preview) -> Shown {
    match preview {
        Ok(picture) => Shown {
            image: Some(image_of(&picture)),
            pixels: Some(picture.pixels.clone()),
            natural_size: Some(picture.natural_size),
            object: picture.object,
            is_animated: picture.is_animated,
            problem: None,
        },
        Err(problem) => Shown { problem: Some(problem), ..Shown::default() },
    }
}

impl Pictures {
    /// Starts the threads, which end when this is dropped. A `store` keeps the thumbnails of
    /// documents for the next run.
    pub fn new(
        registry: &Registry,
        cache: Arc<Cache>,
        store: Option<Arc<dyn ObjectStore>>,
        waker: Waker,
    ) -> Self {
        let (to_prepare, previews) = mpsc::channel::<(Slot, Preview)>();
        let (finished, prepared) = mpsc::channel();
        let wake = waker.clone();
        std::thread::spawn(move || {
            for (slot, preview) in previews {
                if finished.send((slot, prepare(preview))).is_ok() {
                    wake.wake();
                }
            }
        });
        let previews = Previews::with_store(registry, cache.clone(), store, move || waker.wake());
        let (places, shown) = (FxHashMap::default(), FxHashMap::default());
        Self {
            previews,
            cache,
            times: FxHashMap::default(),
            to_prepare,
            prepared,
            in_preparation: 0,
            requested: None,
            places,
            shown,
            view: 1,
            costs: FxHashMap::default(),
            draft: None,
            hides_costs: false,
            portrait: None,
        }
    }

    /// Says that the [watched](werkbank_gui::Item::watch) rectangle `id` shows `target`, `side`
    /// of its units wide or high, and returns what there is to draw so far.
    pub fn show(&mut self, id: Id, target: Target, frame: Frame, side: f64) -> Shown {
        self.show_through(id, (target, None), frame, side)
    }

    /// The same, perhaps through a lens.
    pub fn show_through(
        &mut self,
        id: Id,
        (target, lens): (Target, Option<Lens>),
        frame: Frame,
        side: f64,
    ) -> Shown {
        let shown = self.peek(&target, frame);
        let time = (frame != Frame::Thumbnail).then(|| self.time(target.document));
        self.places.insert(id, Place { slot: self.slot(&target, frame), target, lens, time, side });
        shown
    }

    /// Says at which moment, in seconds, this layout shows a document. It holds for the views that
    /// follow, and the last one for all small pictures.
    pub fn set_time(&mut self, document: Guid, time: f32) {
        self.times.insert(document, time);
    }

    /// The moment at which a document is shown.
    pub fn time(&self, document: Guid) -> f32 {
        self.times.get(&document).copied().unwrap_or_default()
    }

    /// What has been computed so far, for work in the background to build on.
    pub fn cache(&self) -> Arc<Cache> {
        self.cache.clone()
    }

    /// Work for the background, which reads an object's numbers and builds on its cached pixels.
    pub(crate) fn reader<T, Read>(
        &self,
        object: &AnyObject,
        read: Read,
    ) -> impl FnOnce() -> Result<T, Failure> + use<T, Read>
    where
        Read: FnOnce(&dyn Values, &Context) -> Result<T, Failure>,
    {
        let (object, cache) = (object.clone(), self.cache.clone());
        move || {
            let values = object.values().ok_or(Failure::new("it has no numbers to show"))?;
            read(values, &Context::new(&cache, &Job::default()))
        }
    }

    /// Says which view [`Frame::View`] means from now on, where a document has several.
    pub fn choose_view(&mut self, number: u32) {
        self.view = number;
    }

    /// What there is of `target`, without asking for it.
    pub fn peek(&self, target: &Target, frame: Frame) -> Shown {
        let stand_in = || self.shown.get(&(target.clone(), Frame::Thumbnail));
        let shown = self
            .shown
            .get(&self.slot(target, frame))
            .or_else(stand_in)
            .cloned()
            .unwrap_or_default();
        Shown { natural_size: self.size_of_whole(target, frame).or(shown.natural_size), ..shown }
    }

    /// What the operators of a document took when the picture in its view was computed.
    pub fn costs(&self, document: Guid) -> Option<&Costs> {
        self.costs.get(&document).map(Arc::as_ref)
    }

    /// What to show as the cost of one operator.
    pub fn cost(&self, document: Guid, operator: &str) -> Option<Cost> {
        self.costs(document).filter(|_| !self.hides_costs)?.of(operator)
    }

    /// Whether a sound document is known to have no picture, and so nothing to export.
    pub fn has_none_of(&self, document: Guid) -> bool {
        let shown = self.peek(&Target::root(document), Frame::Thumbnail);
        shown.problem.is_none() && shown.is_missing()
    }

    /// A view shows a part of a document at the size that the document has.
    fn size_of_whole(&self, target: &Target, frame: Frame) -> Option<[u32; 2]> {
        let root = self.shown.get(&(Target::root(target.document), Frame::Thumbnail))?;
        root.natural_size.filter(|_| frame != Frame::Thumbnail && target.output.is_some())
    }

    /// For the host: forgets the places of the last layout.
    pub fn begin_layout(&mut self) {
        self.places.clear();
        self.draft = None;
        self.times.clear();
        self.view = 1;
    }

    /// For the host: the pictures of the places on screen, for the documents that it allows.
    pub fn wants(&self, sightings: &[Sighting], allows: impl Fn(Guid) -> bool) -> Wants {
        let mut wants: Vec<Want<Slot>> = Vec::new();
        let mut sides: FxHashMap<&Slot, (usize, u32)> = FxHashMap::default();
        let seen = sightings.iter().filter_map(|it| Some((self.places.get(&it.id)?, it.scale)));
        let seen = seen.filter(|(place, _)| allows(place.target.document));
        // A view needs its document's result too, for the size.
        let views = seen.clone().filter(|(place, _)| place.slot.1 == Frame::View);
        let wholes = views.map(|(place, _)| Target::root(place.target.document));
        let wholes: Vec<Place> = wholes
            .map(|target| Place {
                slot: self.slot(&target, Frame::Thumbnail),
                target,
                lens: None,
                time: None,
                side: SMALLEST_SIDE,
            })
            .collect();
        for (place, scale) in seen.chain(wholes.iter().map(|place| (place, 1.0))) {
            let (frame, pixels) = (place.slot.1, place.side * scale);
            if pixels < SMALLEST_SIDE && frame == Frame::Thumbnail {
                continue;
            }
            // Powers of two keep a zoom from asking for a new size in every frame.
            let side = (pixels as u32).clamp(64, frame.largest_side()).next_power_of_two();
            let (position, largest) = sides.entry(&place.slot).or_insert((wants.len(), 0));
            *largest = side.max(*largest);
            let (size, priority) = match frame {
                Frame::Thumbnail => (Size::Fit([*largest; 2]), Priority::Thumbnail),
                Frame::View | Frame::Before => {
                    let (size, whole) =
                        (Size::AtMost([*largest; 2]), self.size_of_whole(&place.target, frame));
                    (whole.map_or(size, |whole| Size::Exact(size.resolve(whole))), Priority::View)
                }
            };
            let (slot, target) = (place.slot.clone(), place.target.clone());
            let time = place.time.unwrap_or_else(|| self.time(target.document));
            let is_portrait = frame == Frame::Thumbnail && target.output.is_none();
            let lens = place.lens.as_ref().or(self.portrait.as_ref().filter(|_| is_portrait));
            let want = Want { slot, target, lens: lens.cloned(), size, time, priority };
            match wants.get_mut(*position) {
                Some(earlier) => *earlier = want,
                None => wants.push(want),
            }
        }
        Wants(wants)
    }

    /// For the host: whether this is what it asked for last.
    pub fn is_requested(&self, snapshot: &Snapshot, wants: &Wants) -> bool {
        self.requested.as_ref().is_some_and(|last| last.0.is_same(snapshot) && last.1 == *wants)
    }

    /// For the host: has these pictures computed, and no others.
    pub fn request(&mut self, snapshot: &Snapshot, wants: Wants) {
        let images = self.shown.values().filter_map(|shown| shown.image.as_ref());
        if images.map(|it| u64::from(it.width()) * u64::from(it.height())).sum::<u64>()
            > KEPT_PIXELS
        {
            let wanted: FxHashSet<&Slot> = wants.0.iter().map(|want| &want.slot).collect();
            self.shown.retain(|slot, _| wanted.contains(slot));
        }
        self.previews.want(snapshot, wants.0.clone());
        self.requested = Some((snapshot.clone(), wants));
    }

    /// For the host: takes in finished pictures, and says whether there were any.
    pub fn poll(&mut self) -> bool {
        for preview in self.previews.take() {
            let of_view = preview.1.as_ref().ok().filter(|_| preview.0.1 == Frame::View);
            if let Some(costs) = of_view.and_then(|it| it.costs.clone()) {
                self.costs.insert(preview.0.0.document, costs);
            }
            self.in_preparation += usize::from(self.to_prepare.send(preview).is_ok());
        }
        let mut changed = false;
        for (slot, new) in self.prepared.try_iter() {
            let shown = self.shown.entry(slot).or_default();
            match new.problem {
                Some(_) => shown.problem = new.problem,
                None => *shown = new,
            }
            self.in_preparation -= 1;
            changed = true;
        }
        changed
    }

    /// For the host: whether a picture is still to come.
    pub fn is_busy(&self) -> bool {
        self.in_preparation > 0 || !self.previews.is_idle()
    }

    fn slot(&self, target: &Target, frame: Frame) -> Slot {
        match frame {
            Frame::Thumbnail => (target.clone(), frame),
            Frame::View | Frame::Before => {
                (Target::output(target.document, &self.view.to_string()), frame)
            }
        }
    }
}
