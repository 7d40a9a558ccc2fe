//! Writes a scene as GLB, glTF or UPM.

mod outline;
mod upm;
mod wardrobe;

use std::io::Write;

use werkbank_graph::{Context, Failure, Key};
use werkbank_scene::{Losses, Scene};
use werkbank_texture::Bitmap;

pub(super) use self::outline::{Held, Item, Outline};
use self::upm::UpmScene;
pub(super) use self::wardrobe::{Garment, Wardrobe};
use super::{ModelFile, ModelFiles, ModelFormat, ModelOptions, Piece, gltf};

/// The files of a scene. It fails if the format cannot hold it.
pub fn scene_files<'a>(
    scene: &Scene,
    options: &'a ModelOptions,
    context: &Context,
) -> Result<Box<dyn ModelFiles + 'a>, Failure> {
    let key = scene.key().with(options);
    match options.format {
        ModelFormat::Upm => Ok(Box::new(UpmScene::of(scene, (options, key), context)?)),
        ModelFormat::Glb | ModelFormat::Gltf => {
            let mut outline = Outline::of(scene, context)?;
            outline.name_models(|key| options.name_of(key));
            let wardrobe = Wardrobe::of(&outline.models, options, &mut outline.losses)?;
            let aspect = scene.size[0] as f32 / scene.size[1] as f32;
            Ok(Box::new(GltfScene { options, key, aspect, outline, wardrobe }))
        }
        other => Err(Failure::new(format!("a scene cannot be written as .{}", other.extension()))),
    }
}

/// The words of a note on what a file lacks.
fn note_on(losses: &Losses) -> Option<String> {
    (!losses.is_empty())
        .then(|| format!("leaves out {}", Vec::from_iter(losses.clone()).join("; ")))
}

pub(super) struct GltfScene<'a> {
    pub options: &'a ModelOptions,
    key: Key,
    /// The width of its picture by the height.
    pub aspect: f32,
    pub outline: Outline,
    pub wardrobe: Wardrobe,
}

impl ModelFiles for GltfScene<'_> {
    fn files(&self) -> Vec<ModelFile> {
        let Self { options, outline, wardrobe, .. } = self;
        let names = Vec::from_iter(wardrobe.names.iter());
        let facts = super::counted(outline.items.len() as u64, "node");
        let instancing = outline.items.iter().any(|it| matches!(it.held, Some(Held::Many(..))));
        let instancing = instancing.then(|| {
            "needs EXT_mesh_gpu_instancing, without which a program shows one of many copies".into()
        });
        let notes = Vec::from_iter(note_on(&outline.losses).into_iter().chain(instancing));
        let loss = (!notes.is_empty()).then(|| notes.join(". It "));
        let mut files = vec![ModelFile::first(options, self.key.with(names), facts, loss)];
        if options.format == ModelFormat::Gltf {
            files.extend(
                (!wardrobe.shapes.is_empty()).then(|| ModelFile::numbers(options, self.key)),
            );
            files.extend(wardrobe.looks.files(options));
        }
        files
    }

    fn picture(&self, file: &ModelFile) -> Option<&Bitmap> {
        self.wardrobe.looks.picture(file)
    }

    fn write(
        &self,
        file: &ModelFile,
        context: &Context,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        match file.piece {
            Piece::Texture(at) => Ok(out.write_all(&self.wardrobe.looks.png(at, context)?)?),
            piece => gltf::write_scene(self, piece, context, out),
        }
    }
}
