//! Which files each type of object is exported as.

use werkbank_code::Code;
use werkbank_graph::{AnyObject, Compression, Context, Failure, Key, Object, Registry, Values};
use werkbank_mesh::Mesh;
use werkbank_model::{Model, ModelFiles, scene_files};
pub use werkbank_model::{ModelFile, ModelFormat, ModelOptions};
use werkbank_scene::Scene;
use werkbank_texture::{Bitmap, Channels, Material, Meaning, Showcase, Size, picture_of_code};
pub use werkbank_texture::{MAX_SIDE, Preset, Score, SpriteSheet};

use crate::likeness::Likeness;
pub use crate::stage_names::stage_names;

/// The types of object that the export of a project writes unless told otherwise.
pub const EXPORTED: [&str; 3] = [Bitmap::TYPE, Material::TYPE, Mesh::TYPE];

/// Whether objects of this type are exported by a [`Preset`].
pub fn takes_preset(object: &str) -> bool {
    object == Material::TYPE
}

/// Whether objects of this type are exported in a [`ModelFormat`].
pub fn is_model(object: &str) -> bool {
    object == Mesh::TYPE || is_scene(object)
}

/// Whether objects of this type are exported as models or as pictures, as their format says.
pub fn is_scene(object: &str) -> bool {
    object == Scene::TYPE
}

/// A mesh or a scene on its way into files.
pub fn model_of<'a>(
    object: &'a AnyObject,
    options: &'a ModelOptions,
    context: &Context,
) -> Result<Box<dyn ModelFiles + 'a>, Failure> {
    match (object.downcast(), object.downcast()) {
        (Some(mesh), _) => Ok(Box::new(Model::new(mesh, options)?)),
        (_, Some(scene)) => scene_files(scene, options, context),
        _ => Err(Failure::new(format!("a {} is no model", object.type_name()))),
    }
}

/// What is wanted of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One file.
    Whole,
    /// As many files as a game needs.
    Set(Preset),
    /// What it looks like.
    Picture,
}

/// What goes into one file.
#[derive(Clone)]
pub struct Part {
    /// Its name in a set.
    pub map: Option<&'static str>,
    /// What a format writes.
    pub object: AnyObject,
    /// Equal for parts with equal content, within one [build](crate::BUILD).
    pub key: Key,
}

impl Part {
    /// One that is a picture.
    pub fn of(map: Option<&'static str>, bitmap: Bitmap) -> Self {
        Self { map, key: bitmap.key().with(bitmap.meaning()), object: AnyObject::new(bitmap) }
    }

    /// Its pixels, if it has any.
    pub fn bitmap(&self) -> Option<&Bitmap> {
        self.object.downcast()
    }

    /// Whether it is a colour, whose alpha tells how much of it is there.
    pub fn is_color(&self) -> bool {
        self.bitmap().is_some_and(|bitmap| bitmap.meaning() == Meaning::Color)
    }

    /// Whether it is a normal map.
    pub fn is_normal(&self) -> bool {
        self.bitmap().is_some_and(|bitmap| bitmap.meaning() == Meaning::Normal)
    }

    /// The bytes and the quality of every compression.
    pub fn scores(&self, size: [u32; 2], context: &Context) -> Result<Vec<Score>, Failure> {
        let bitmap =
            self.bitmap().ok_or_else(|| Failure::new("there is no picture to compress"))?;
        bitmap.compare_compressions(&Compression::ALL, Some(size), context)
    }

    /// Whether it has a fourth channel.
    pub fn has_alpha(&self) -> bool {
        self.bitmap().is_some_and(|bitmap| bitmap.channels() == Channels::Rgba)
    }
}

/// The parts of an object whose content `key` names, and which `document` gave. No pixel is
/// computed for this.
pub fn parts(
    (object, key): (&AnyObject, Key),
    (form, document): (Form, &str),
    registry: &Registry,
    context: &Context,
) -> Result<Vec<Part>, Failure> {
    let drawn = |portrait: AnyObject| {
        let key = key.with(portrait.type_name());
        Bitmap::drawn(&AnyObject::new(Likeness { portrait, document: document.into() }), key)
    };
    // A file has a scene just as it is, without what helps a small picture on screen.
    let still = object.downcast().cloned().map(|it| AnyObject::new(werkbank_render::Still(it)));
    let portrait = still.unwrap_or_else(|| registry.portrait_of(object.clone()));
    if form == Form::Picture && portrait.type_name() != object.type_name() {
        return Ok(vec![Part::of(None, drawn(portrait))]);
    }
    let picture = if let Some(material) = object.downcast::<Material>() {
        if let Form::Set(preset) = form {
            let maps = preset.maps(material).into_iter();
            return Ok(maps.map(|(map, bitmap)| Part::of(Some(map), bitmap)).collect());
        }
        material.lit(Showcase::default()).picture().clone()
    } else if let Some(bitmap) = object.downcast::<Bitmap>() {
        bitmap.clone()
    } else if let Some(code) = object.downcast::<Code>() {
        picture_of_code(code, context)?
    } else if form != Form::Picture {
        return Ok(vec![Part { map: None, object: object.clone(), key }]);
    } else if let Some(mesh) = object.downcast::<Mesh>() {
        drawn(AnyObject::new(crate::Portrait::of(mesh)))
    } else if object.natural_size().contains(&0) {
        return Err(Failure::new(format!("a {} has no picture", object.type_name())));
    } else {
        drawn(portrait)
    };
    Ok(vec![Part::of(None, picture)])
}

/// The least and the most of a grey picture, if 8 bits would show that they lie outside 0 to 1.
pub fn excess(
    object: &AnyObject,
    size: [u32; 2],
    context: &Context,
) -> Result<Option<[f32; 2]>, Failure> {
    let Some(bitmap) = object.downcast::<Bitmap>() else { return Ok(None) };
    let range = bitmap.histograms(size, context)?.first().map(|it| [it.least, it.most]);
    Ok(range.filter(|[least, most]| (-least).max(most - 1.0) > 1.0 / 255.0))
}

/// See [`Preset::binding`].
pub fn binding(
    object: &AnyObject,
    form: Form,
    name: &str,
    files: &[(&str, &str)],
) -> Option<(&'static str, String)> {
    let Form::Set(preset) = form else { return None };
    preset.binding(object.downcast()?, name, files)
}

/// Computes once what parts that are to be written at the same size have in common.
pub fn prepare_together(parts: &[(Part, [u32; 2])], context: &Context) -> Result<(), Failure> {
    let mut by_size = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (part, size) in parts {
        by_size.entry(*size).or_default().extend(part.bitmap());
    }
    let mut shared = by_size.into_iter().filter(|(_, bitmaps)| bitmaps.len() > 1);
    shared.try_for_each(|(size, all)| Bitmap::prepare_together(&all, Size::new(size)?, context))
}

/// The lines of a table that compares the compressions, for a picture or a material's colour.
pub fn compression_table(
    object: &AnyObject,
    size: Option<[u32; 2]>,
    context: &Context,
) -> Result<Vec<String>, Failure> {
    let bitmap = match (object.downcast::<Material>(), object.downcast::<Code>()) {
        (Some(material), _) => material.map_or_default(werkbank_texture::Channel::Color),
        (_, Some(code)) => picture_of_code(code, context)?,
        _ => object.downcast::<Bitmap>().cloned().ok_or_else(|| {
            Failure::new(format!("a {} has no texture to compress", object.type_name()))
        })?,
    };
    let size = size.unwrap_or_else(|| object.natural_size());
    Ok(Score::table(&bitmap.compare_compressions(&Score::FOR_COLOR, Some(size), context)?, size))
}
