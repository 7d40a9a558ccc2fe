//! A UPM file with its shaders and textures.

use std::io::Write;

use werkbank_graph::{Context, Failure, Key};
use werkbank_scene::Scene;
use werkbank_texture::Bitmap;
use werkbank_upm::{Export, SideFile};

use super::note_on;
use crate::write::{ModelFile, ModelFiles, ModelOptions, Piece, counted, names};

pub struct UpmScene<'a> {
    options: &'a ModelOptions,
    key: Key,
    export: Export,
}

impl<'a> UpmScene<'a> {
    pub fn of(
        scene: &Scene,
        (options, key): (&'a ModelOptions, Key),
        context: &Context,
    ) -> Result<Self, Failure> {
        let export = Export::of(scene, &names::plain(&options.name), options.size, context)?;
        Ok(Self { options, key, export })
    }

    fn side_file(&self, file: &ModelFile) -> Option<&SideFile> {
        let (Piece::Texture(at) | Piece::Shader(at)) = file.piece else { return None };
        self.export.beside.get(at)
    }
}

impl ModelFiles for UpmScene<'_> {
    fn files(&self) -> Vec<ModelFile> {
        let Self { options, key, export } = self;
        let key = key.with(Vec::from_iter(export.beside.iter().map(|it| it.key)));
        let facts = counted(export.triangles, "triangle");
        let beside = export.beside.iter().enumerate().map(|(at, file)| {
            let (piece, facts) = match file.is_texture() {
                true => (Piece::Texture(at), "texture"),
                false => (Piece::Shader(at), "shader"),
            };
            ModelFile::beside(options, (piece, file.name.clone()), file.key, facts.into())
        });
        let first = ModelFile::first(options, key, facts, note_on(&export.losses));
        [first].into_iter().chain(beside).collect()
    }

    fn picture(&self, file: &ModelFile) -> Option<&Bitmap> {
        self.side_file(file)?.picture()
    }

    fn write(
        &self,
        file: &ModelFile,
        context: &Context,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        match self.side_file(file) {
            Some(file) => file.write(context, out),
            None => self.export.write(context, out),
        }
    }
}
