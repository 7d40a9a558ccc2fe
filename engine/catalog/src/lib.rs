//! The one list of every operator, document type and file format.
//!
//! The rest of Werkbank learns what exists from [`registry`] and [`DOCUMENT_TYPES`]. To add an
//! operator, a document type, or a format to export or import, add one line here or in `operators`.

#![forbid(unsafe_code)]

mod ball;
pub mod export;
mod import;
mod likeness;
mod miniature;
mod operators;
mod stage_names;

use werkbank_code::Code;
use werkbank_graph::{AnyObject, Object, Registry};
use werkbank_mesh::Mesh;
use werkbank_model::ModelFormat;
pub use werkbank_render::Portrait;
use werkbank_scene::Scene;
use werkbank_shader::Shader;
use werkbank_texture::{self as texture, Bitmap, Material, OutputFormat, Showcase};

/// Differs between any two builds whose engines might compute different results.
pub const BUILD: &str = env!("WERKBANK_ENGINE_BUILD");

/// A kind of document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DocumentType {
    /// The id of the app that edits it: `app` in the header.
    pub app: &'static str,
    /// Its name on screen.
    pub title: &'static str,
    /// What it can be used as: `object` in the header.
    pub object: &'static str,
    /// The TOML that follows the header in a new document, which starts with something to see.
    pub body: &'static str,
}

/// Whether an imported `object` gets a link in the open document of `app`.
pub fn links_imported(app: &str, object: &str) -> bool {
    match app {
        "texture" | "material" => object == Bitmap::TYPE,
        "mesh" => [Bitmap::TYPE, Mesh::TYPE].contains(&object),
        "scene" | "particles" => [Bitmap::TYPE, Mesh::TYPE, Scene::TYPE].contains(&object),
        _ => false,
    }
}

/// Every kind of document, in the order in which they are offered.
pub const DOCUMENT_TYPES: &[DocumentType] = &[
    DocumentType {
        app: "texture",
        title: "Texture",
        object: Bitmap::TYPE,
        body: include_str!("../new/texture.toml"),
    },
    DocumentType {
        app: "material",
        title: "Material",
        object: Material::TYPE,
        body: include_str!("../new/material.toml"),
    },
    DocumentType {
        app: "mesh",
        title: "Mesh",
        object: Mesh::TYPE,
        body: include_str!("../new/mesh.toml"),
    },
    DocumentType {
        app: "scene",
        title: "Scene",
        object: Scene::TYPE,
        body: include_str!("../new/scene.toml"),
    },
    DocumentType {
        app: "particles",
        title: "Particles",
        object: Scene::TYPE,
        body: include_str!("../new/particles.toml"),
    },
    DocumentType {
        app: werkbank_painting::APP,
        title: "Painting",
        object: Bitmap::TYPE,
        body: werkbank_painting::NEW_BODY,
    },
    DocumentType {
        app: werkbank_code::APP,
        title: "Code",
        object: Code::TYPE,
        body: werkbank_code::NEW_BODY,
    },
    DocumentType {
        app: werkbank_shader::APP,
        title: "Shader",
        object: Shader::TYPE,
        body: werkbank_shader::NEW_BODY,
    },
];

/// The kind of document that an app edits.
pub fn document_type(app: &str) -> Option<&'static DocumentType> {
    DOCUMENT_TYPES.iter().find(|document_type| document_type.app == app)
}

/// The formats of pictures that are offered for a scene.
const STILLS: [(&str, OutputFormat); 2] = [("png", OutputFormat::Png), ("jpg", OutputFormat::Jpeg)];

/// Every operator, app and file format.
pub fn registry() -> Registry {
    let registry = OutputFormat::EXTENSIONS.into_iter().fold(operators::all(), picture_format);
    let registry = ModelFormat::ALL.into_iter().fold(registry, model_format::<Mesh>);
    let registry = ModelFormat::OF_SCENES.into_iter().fold(registry, model_format::<Scene>);
    let registry = STILLS.into_iter().fold(registry, still_format);
    let registry = import::PICTURES.into_iter().fold(registry, Registry::importer);
    let registry = werkbank_model::IMPORTERS.into_iter().fold(registry, Registry::importer);
    DOCUMENT_TYPES
        .iter()
        .fold(registry, |registry, it| registry.app(it.app, it.object))
        .compiled_app(werkbank_painting::APP, werkbank_painting::compiler())
        .compiled_app(
            werkbank_code::APP,
            werkbank_code::compiler(|code, size, context| {
                texture::picture_of_code(code, context)?.preview(size, context)
            }),
        )
        .compiled_app(werkbank_shader::APP, werkbank_shader::compiler())
        .importer(werkbank_shader::WGSL_TEXT)
        .importer(werkbank_upm::IMPORTER)
        .importer(werkbank_code::ASSEMBLER_TEXT)
        .importer(import::TGA)
        .portrait(ball::Ball::lens())
        .portrait(miniature::Miniature::lens())
        .portrait(miniature::Miniature::lens_for_particles())
}

/// Adds a format of model files. The files beside one come from [`export::model_of`].
fn model_format<T: Object>(registry: Registry, format: ModelFormat) -> Registry {
    registry.format::<T>(format.extension(), move |object, options, context, file| {
        let (object, options) = (AnyObject::new(object.clone()), format.options(options));
        let model = export::model_of(&object, &options, context)?;
        model.write(&model.files()[0], context, file)
    })
}

fn still_format(registry: Registry, (extension, format): (&'static str, OutputFormat)) -> Registry {
    let registry = registry.format::<Shader>(extension, move |shader, options, context, file| {
        let picture = Bitmap::drawn(&AnyObject::new(shader.clone()), shader.key());
        picture.write(format, options, context, file)
    });
    registry.format::<Scene>(extension, move |scene, options, context, file| {
        let still = AnyObject::new(werkbank_render::Still(scene.clone()));
        Bitmap::drawn(&still, scene.key()).write(format, options, context, file)
    })
}

/// Adds a format of image files for every type of object that has a picture.
fn picture_format(
    registry: Registry,
    (extension, format): (&'static str, OutputFormat),
) -> Registry {
    registry
        .format::<Bitmap>(extension, move |bitmap, options, context, file| {
            bitmap.write(format, options, context, file)
        })
        .format::<Code>(extension, move |code, options, context, file| {
            texture::picture_of_code(code, context)?.write(format, options, context, file)
        })
        .format::<Material>(extension, move |material, options, context, file| {
            material.lit(Showcase::default()).picture().write(format, options, context, file)
        })
}
