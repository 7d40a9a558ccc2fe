//! Draws the view's pictures in the background.

use std::sync::Arc;

use werkbank_app::{Latest, Workspace};
use werkbank_graph::{Context, Failure};
use werkbank_gui::Image;
use werkbank_mesh::Element;
use werkbank_mesh::glam::Vec2;
use werkbank_render::{Camera, Covering, Detail, Device, Shot};
use werkbank_space::{Grain, Haste};

use super::overlays::{self, Overlay, Overlays};
use crate::study::Study;

/// All that decides a picture.
#[derive(Clone, PartialEq)]
pub(crate) struct Scene {
    pub study: Study,
    pub camera: Camera,
    /// In the units of the GUI.
    pub size: Vec2,
    pub pixels_per_unit: f32,
    pub overlays: Overlays,
    pub picks: Option<Element>,
}

pub(crate) struct Drawn {
    pub scene: Scene,
    pub image: Option<Image>,
    /// Why the image is only the mesh's sketch, which knows nothing of the camera.
    pub fault: Option<String>,
}

#[derive(Default)]
pub(super) struct Frames {
    /// By the scene, and whether its materials are at their finest.
    drawing: werkbank_space::Frames<(Scene, bool), Drawn>,
    preparing: Latest<Study, Study>,
    prepared: Option<Arc<Study>>,
}

impl Frames {
    /// Returns the last picture. A new scene is first drawn quickly, and then finely if it lasts.
    pub fn ask(
        &mut self,
        scene: Scene,
        is_moving: bool,
        workspace: &Workspace,
    ) -> Option<Arc<Drawn>> {
        let haste = |last: Option<&Drawn>| match last {
            Some(last) if is_moving || last.scene.camera != scene.camera => Haste::Quick,
            _ => Haste::Fine,
        };
        // The first call may only learn that a step is done, and the second then starts the next.
        for _ in 0..2 {
            self.prepare(&scene.study, is_moving, workspace);
            let motif = (scene.clone(), self.prepared.as_deref() == Some(&scene.study));
            self.drawing.ask((&motif, draw), (scene.size, scene.pixels_per_unit), haste, workspace);
        }
        self.drawing.last().cloned()
    }

    /// Fine materials are computed beside the pictures, which have drafts of them meanwhile.
    fn prepare(&mut self, study: &Study, is_moving: bool, workspace: &Workspace) {
        self.preparing.cancel_unless(study);
        let is_shown = self.drawing.last().is_some_and(|last| last.scene.study == *study);
        if is_moving || !is_shown || !study.has_materials() {
            return;
        }
        let (own, cache) = (study.clone(), workspace.pictures.cache());
        self.prepared =
            self.preparing.ask_with_job(workspace.background, study.clone(), move |job| {
                // If this fails, the drafts stay.
                _ = Device::shared()
                    .and_then(|it| it.prepare(&own.mesh, &Context::new(&cache, job)));
                own
            });
    }
}

fn draw((scene, _): (Scene, bool), Grain { size, scale, .. }: Grain, context: &Context) -> Drawn {
    let (pixels, fault) = match render(&scene, size, scale, context) {
        Ok(pixels) => (Some(pixels), None),
        Err(failure) => (scene.study.mesh.sketch(size, context).ok(), Some(failure.to_string())),
    };
    let image = pixels.map(|pixels| Image::from_rgba8(size[0], size[1], &pixels));
    Drawn { scene, image, fault }
}

fn render(
    scene: &Scene,
    size: [u32; 2],
    scale: f32,
    context: &Context,
) -> Result<Vec<u8>, Failure> {
    let overlays = scene.overlays;
    let shot = Shot {
        covering: match overlays.has(Overlay::Checker) {
            true => Covering::Checker(overlays.uv_set),
            false => Covering::Materials,
        },
        detail: Detail::AtHand,
        selection: overlays::tint(scene),
        strokes: &overlays::strokes(scene, scale, context)?,
        ..Shot::of(&scene.study.mesh, scene.camera, size)
    };
    shot.take(context)
}
