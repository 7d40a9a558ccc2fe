//! Draws a view's pictures in the background. A quick one that has been started is finished as long
//! as the view is there, so a camera that never rests still gets them.

use std::sync::Arc;

use werkbank_app::{Latest, Workspace};
use werkbank_graph::Context;
use werkbank_mesh::glam::Vec2;
use werkbank_render::Device;

/// What makes a picture, in the background.
type Draw<Motif, Picture> = fn(Motif, Grain, &Context) -> Picture;

/// The most pixels of a picture in motion, for a graphics card and for the processor.
const QUICK_PIXELS: [f32; 2] = [2.5e6, 1.6e5];
/// The most pixels of any picture.
const MOST_PIXELS: f32 = 16e6;

/// How much time there is for a picture.
#[derive(Clone, Copy, PartialEq)]
pub enum Haste {
    /// What it shows is about to change.
    Quick,
    /// It is to stay, and a quick one takes its turn.
    Fine,
}

/// How fine a picture is to be.
#[derive(Clone, Copy, PartialEq)]
pub struct Grain {
    /// In pixels.
    pub size: [u32; 2],
    /// Its pixels to a unit of the GUI.
    pub scale: f32,
    /// How much time there is.
    pub haste: Haste,
}

/// The pictures of one view. A `Motif` is all that decides one.
pub struct Frames<Motif, Picture> {
    /// With whether the processor has drawn it.
    drawing: Latest<(Motif, Grain), (Arc<Picture>, bool)>,
    last: Option<(Arc<Picture>, bool)>,
}

impl<Motif, Picture> Default for Frames<Motif, Picture> {
    fn default() -> Self {
        Self { drawing: Latest::default(), last: None }
    }
}

impl<Motif, Picture> Frames<Motif, Picture>
where
    Motif: Clone + PartialEq + Send + 'static,
    Picture: Send + Sync + 'static,
{
    /// The last picture.
    pub fn last(&self) -> Option<&Arc<Picture>> {
        self.last.as_ref().map(|it| &it.0)
    }

    /// Whether a newer picture is being drawn.
    pub fn is_busy(&self) -> bool {
        self.drawing.is_pending()
    }

    /// Call this in every layout, for a view of `size` units with so many pixels to each. `haste` is
    /// given the last picture. Returns the last picture, and never waits.
    pub fn ask(
        &mut self,
        (motif, draw): (&Motif, Draw<Motif, Picture>),
        (size, pixels_per_unit): (Vec2, f32),
        haste: impl Fn(Option<&Picture>) -> Haste,
        workspace: &Workspace,
    ) -> Option<Arc<Picture>> {
        // The first call may only learn that a picture is done, and the second then starts the next.
        for _ in 0..2 {
            let (haste, is_software) =
                (haste(self.last().map(Arc::as_ref)), self.last.as_ref().is_none_or(|it| it.1));
            let most = if haste == Haste::Quick {
                QUICK_PIXELS[usize::from(is_software)]
            } else {
                MOST_PIXELS
            };
            let scale = pixels_per_unit.min((most / size.element_product()).sqrt());
            let size = (size * scale).round().max(Vec2::ONE).as_uvec2().to_array();
            let (grain, cache) = (Grain { size, scale, haste }, workspace.pictures.cache());
            let (question, motif) = ((motif.clone(), grain), motif.clone());
            self.drawing.cancel_if(|asked| asked.1.haste == Haste::Fine && haste == Haste::Quick);
            let answer = self.drawing.ask_with_job(workspace.background, question, move |job| {
                let picture = draw(motif, grain, &Context::new(&cache, job));
                (Arc::new(picture), Device::shared().ok().is_none_or(|it| it.is_software()))
            });
            self.last = answer.as_deref().cloned();
        }
        self.last().cloned()
    }
}
