//! What decides a picture of the view, and how it is drawn.

use std::sync::Arc;
use std::time::{Duration, Instant};

use werkbank_graph::{Context, Failure, Key};
use werkbank_gui::Image;
use werkbank_render::{Camera, Counts, Detail, Device, Frame, Rendered};
use werkbank_scene::glam::Vec2;
use werkbank_scene::{Chain, Content, Eye, Fog, Node, Scene, key_of};
use werkbank_space::{Grain, Haste, Sight};

use crate::survey::Survey;
use crate::{grid, outline};

/// What a scene is seen by.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Looker {
    Free(Camera),
    /// Its own, in the order in which they draw, with the number of the one that has the gizmos.
    Cameras(Vec<Eye>, usize),
}

/// All that decides a picture, but for the outline of the selection.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Framing {
    pub scene: Key,
    pub looker: Looker,
    /// The top left and bottom right of the picture in the view.
    pub corners: [Vec2; 2],
    /// The camera that the grid is made for, if there is one.
    pub grid: Option<Camera>,
    pub has_effects: bool,
}

#[derive(Clone)]
pub(crate) struct Motif {
    pub survey: Arc<Survey>,
    pub framing: Framing,
    pub has_outline: bool,
}

impl PartialEq for Motif {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.survey, &other.survey)
            && (&self.framing, self.has_outline) == (&other.framing, other.has_outline)
    }
}

pub(crate) struct Drawn {
    pub motif: Motif,
    pub grain: Grain,
    /// The picture with what it took, or why there is none.
    pub outcome: Result<(Image, Counts, Duration), String>,
}

/// The corners of the largest picture with the proportions of `pixels` in the middle of a view.
pub(crate) fn fitted(pixels: [u32; 2], view: Vec2) -> [Vec2; 2] {
    let shape = Vec2::from(pixels.map(|side| side as f32));
    let size = (shape * (view / shape).min_element()).round().max(Vec2::ONE);
    let corner = ((view - size) / 2.0).floor();
    [corner, corner + size]
}

impl Framing {
    pub fn size(&self) -> Vec2 {
        self.corners[1] - self.corners[0]
    }

    fn eyes(&self) -> Vec<Eye> {
        match &self.looker {
            Looker::Free(camera) => vec![camera.eye(self.size())],
            Looker::Cameras(eyes, _) => eyes.clone(),
        }
    }
}

impl Motif {
    /// One for each viewport, from the undermost.
    pub fn sights(&self) -> Vec<Sight> {
        match &self.framing.looker {
            Looker::Free(camera) => vec![Sight::of(camera, self.framing.size())],
            Looker::Cameras(eyes, _) => {
                eyes.iter().map(|it| Sight::of_eye(it, self.framing.corners)).collect()
            }
        }
    }

    /// The one that gizmos and icons stand in.
    pub fn sight(&self) -> Sight {
        self.sights()[if let Looker::Cameras(_, main) = self.framing.looker { main } else { 0 }]
    }

    /// The scene with what the view adds and leaves out.
    fn dressed(&self, context: &Context) -> Result<Scene, Failure> {
        let (framing, mut scene) = (&self.framing, self.survey.scene.clone());
        if !framing.has_effects {
            scene.chain = Chain::shot();
        }
        if let Some(camera) = &framing.grid {
            scene =
                Scene::beside(Some(scene), grid::node(camera, framing.size(), context)?, context)?;
        }
        // A free eye without perspective stands far off, where it would see nothing but fog.
        let is_flat = matches!(framing.looker, Looker::Free(camera) if !camera.has_perspective);
        match self.survey.stage.fog.filter(|_| is_flat) {
            Some(fog) => Scene::beside(
                Some(scene),
                Node::holding(Content::Fog(Fog { density: 0.0, ..fog })),
                context,
            ),
            None => Ok(scene),
        }
    }

    /// The last fine picture is kept, so that a new selection costs only its outline.
    fn rendered(&self, like: Frame, context: &Context) -> Result<(Rendered, Duration), Failure> {
        type Kept = (Key, Rendered, Duration);
        let (slot, key) = (Key::of("scene view"), key_of((&self.framing, like.size, like.detail)));
        if let Some(kept) = context.cache().get::<Kept>(slot).filter(|it| it.0 == key) {
            return Ok((kept.1.clone(), kept.2));
        }
        let (start, eyes) = (Instant::now(), self.framing.eyes());
        let eye = if let [only] = eyes[..] { Some(only) } else { None };
        let rendered = Frame { scene: &self.dressed(context)?, eye, ..like }.take(context)?;
        let took = start.elapsed();
        if like.detail == Detail::Full {
            context.cache().insert(
                slot,
                Arc::new((key, rendered.clone(), took)),
                rendered.pixels.len(),
            );
        }
        Ok((rendered, took))
    }

    fn image(&self, grain: Grain, context: &Context) -> Result<(Image, Counts, Duration), Failure> {
        let is_fine = grain.haste == Haste::Fine;
        let frame = Frame {
            detail: if is_fine { Detail::Full } else { Detail::AtHand },
            is_smooth: is_fine || !Device::shared()?.is_software(),
            ..Frame::of(&self.survey.scene, grain.size)
        };
        let (Rendered { mut pixels, counts, .. }, took) = self.rendered(frame, context)?;
        if self.has_outline
            && let Some(scene) = outline::silhouettes(&self.survey, &self.framing.eyes(), context)?
        {
            let mask = Frame { scene: &scene, detail: Detail::AtHand, ..frame }.take(context)?;
            outline::paint(&mut pixels, &mask.pixels, grain);
        }
        Ok((Image::from_rgba8(grain.size[0], grain.size[1], &pixels), counts, took))
    }

    pub fn draw(self, grain: Grain, context: &Context) -> Drawn {
        let outcome = self.image(grain, context).map_err(|failure| failure.to_string());
        Drawn { motif: self, grain, outcome }
    }
}
