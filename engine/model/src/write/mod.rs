//! Writes a mesh as GLB, glTF, OBJ or STL.
//!
//! A [`Model`] first names its files, which computes no pixel and no triangle, and then writes any
//! of them as a stream. All formats are in metres with Y up.

mod gltf;
mod looks;
mod mtl;
mod names;
mod obj;
mod stl;
mod textures;

use std::io::Write;

use werkbank_graph::{Context, Depth, ExportOptions, Failure, Key, Size};
use werkbank_mesh::{Mesh, Topology, VertexId};
use werkbank_texture::{Bitmap, Channel};

use self::looks::Looks;

/// A format of model files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ModelFormat {
    /// glTF in one file.
    Glb,
    /// glTF as JSON, with its numbers and textures beside it.
    Gltf,
    /// Polygons as text, with their materials and textures beside them.
    Obj,
    /// Bare triangles.
    Stl,
}

impl ModelFormat {
    /// Every one, with the usual one first.
    pub const ALL: [Self; 4] = [Self::Glb, Self::Gltf, Self::Obj, Self::Stl];

    /// In lower case and without the dot.
    pub fn extension(self) -> &'static str {
        ["glb", "gltf", "obj", "stl"][self as usize]
    }

    /// The one of this [extension](Self::extension).
    pub fn of_extension(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.extension() == extension)
    }

    /// Whether it holds materials.
    pub fn has_textures(self) -> bool {
        self != Self::Stl
    }

    /// Writes the first file of a [`Model`] that is called `mesh`.
    pub fn write(
        self,
        mesh: &Mesh,
        &ExportOptions { size, depth, .. }: &ExportOptions,
        context: &Context,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let (name, size) = ("mesh".into(), size.map(Size::Exact));
        let options = ModelOptions { format: self, name, size, depth };
        let model = Model::new(mesh, &options)?;
        model.write(&model.files()[0], context, out)
    }
}

/// How a mesh is to be written.
#[derive(Clone, Debug, Hash)]
pub struct ModelOptions {
    /// That of the first file.
    pub format: ModelFormat,
    /// The first file's name without its extension. The others are named after it.
    pub name: String,
    /// That of every texture, if not each material's own.
    pub size: Option<Size>,
    /// The bits per channel of textures.
    pub depth: Depth,
}

/// One of the files of a [`Model`].
#[derive(Clone, Debug)]
pub struct ModelFile {
    /// Its name and who names it, unless it is the first file.
    pub beside: Option<Beside>,
    /// Equal for files with equal bytes, within one build.
    pub key: Key,
    /// A few words on what it holds.
    pub facts: String,
    /// Whether a checkout may change its line ends.
    pub is_text: bool,
    /// What the format has no place for, in words that follow the file's name.
    pub loss: Option<&'static str>,
    piece: Piece,
}

/// How a file belongs to others in its folder.
#[derive(Clone, Debug)]
pub struct Beside {
    /// With its extension.
    pub name: String,
    /// The position of the file that refers to it.
    pub referrer: usize,
    /// The text by which that one does so.
    pub mention: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Piece {
    First,
    Numbers,
    Materials,
    Texture(usize),
}

impl ModelFile {
    /// Whether it is a picture.
    pub fn is_texture(&self) -> bool {
        matches!(self.piece, Piece::Texture(_))
    }
}

/// A mesh on its way into files.
pub struct Model<'a> {
    mesh: &'a Mesh,
    options: &'a ModelOptions,
    looks: Looks,
}

impl<'a> Model<'a> {
    /// Fails if the format cannot hold the mesh.
    pub fn new(mesh: &'a Mesh, options: &'a ModelOptions) -> Result<Self, Failure> {
        match options.format {
            ModelFormat::Stl => stl::check(mesh)?,
            ModelFormat::Obj => check_uvs(mesh)?,
            format => gltf::check(mesh, format).and_then(|()| check_uvs(mesh))?,
        }
        Ok(Self { mesh, options, looks: Looks::of(mesh, options)? })
    }

    /// The one that a program opens, and then those that must lie beside it.
    pub fn files(&self) -> Vec<ModelFile> {
        let (Self { mesh, options, looks }, shape) = (self, shape_key(self.mesh));
        let (count, what) = match options.format {
            ModelFormat::Obj => (mesh.topology().face_count(), "face"),
            _ => (mesh.topology().triangle_count(), "triangle"),
        };
        let mut files = vec![ModelFile {
            beside: None,
            key: shape.with((options, &mesh.surfaces[..])),
            facts: format!("{count} {what}{}", if count == 1 { "" } else { "s" }),
            is_text: matches!(options.format, ModelFormat::Gltf | ModelFormat::Obj),
            loss: self
                .drops_occlusion()
                .then_some("cannot hold occlusion; export GLB or glTF for that"),
            piece: Piece::First,
        }];
        let mut add = |piece, name: String, key, facts: String| {
            let (referrer, mention) = match options.format {
                ModelFormat::Obj => (usize::from(piece != Piece::Materials), format!(" {name}")),
                _ => (0, format!("\"{name}\"")),
            };
            let beside = Some(Beside { name, referrer, mention });
            let is_text = piece == Piece::Materials;
            files.push(ModelFile { beside, key, facts, is_text, loss: None, piece });
        };
        match options.format {
            ModelFormat::Gltf if !mesh.positions().is_empty() => {
                let key = shape.with(Vec::from_iter(looks.all().map(|it| it.maps.is_empty())));
                add(Piece::Numbers, self.name_beside(".bin"), key, "vertices and indices".into());
            }
            ModelFormat::Obj if looks.has_materials() => {
                let key = Key::of(mtl::text(self));
                add(Piece::Materials, self.name_beside(".mtl"), key, "materials".into());
            }
            _ => return files,
        }
        for (at, texture) in looks.textures.iter().enumerate() {
            add(Piece::Texture(at), self.texture_name(at), texture.key(), texture.facts());
        }
        files
    }

    /// What one of its files shows, if that is a texture.
    pub fn picture(&self, file: &ModelFile) -> Option<&Bitmap> {
        let Piece::Texture(at) = file.piece else { return None };
        Some(&self.looks.textures.get(at)?.bitmap)
    }

    /// Writes one of its files. After a failure, what was written is of no use.
    pub fn write(
        &self,
        file: &ModelFile,
        context: &Context,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        match (file.piece, self.options.format) {
            (Piece::Texture(at), _) => Ok(out.write_all(&self.looks.png(at, context)?)?),
            (Piece::Materials, _) => Ok(out.write_all(mtl::text(self).as_bytes())?),
            (Piece::Numbers, _) => gltf::write_numbers(self, context, out),
            (Piece::First, ModelFormat::Glb) => gltf::write_binary(self, context, out),
            (Piece::First, ModelFormat::Gltf) => gltf::write_text(self, context, out),
            (Piece::First, ModelFormat::Obj) => obj::write(self, context, out),
            (Piece::First, ModelFormat::Stl) => stl::write(self.mesh, context, out),
        }
    }

    fn drops_occlusion(&self) -> bool {
        let mut used = self.looks.used.iter().flat_map(|it| &self.mesh.surfaces[it.0].material);
        self.options.format == ModelFormat::Obj
            && used.any(|it| it.map(Channel::Occlusion).is_some())
    }

    /// It needs no escape in a URI, which some readers of glTF would not undo, and no quotes, which
    /// OBJ lacks.
    fn name_beside(&self, ending: &str) -> String {
        format!("{}{ending}", names::plain(&self.options.name))
    }

    fn texture_name(&self, texture: usize) -> String {
        self.name_beside(&format!("_{}.png", self.looks.textures[texture].name))
    }

    /// The faces that were given no part are called like the file.
    fn part_names(&self) -> impl Iterator<Item = &str> {
        let parts = self.mesh.parts.iter();
        parts.map(|it| if it.name.is_empty() { &*self.options.name } else { &*it.name })
    }

    /// That of the object which holds the wires and points.
    fn name_of_loose(&self) -> &str {
        if self.mesh.topology().face_count() == 0 { &self.options.name } else { "wires" }
    }
}

/// Equal for meshes that differ at most in their surfaces' names and materials.
fn shape_key(mesh: &Mesh) -> Key {
    let skin = mesh.skin.as_ref().map(|it| (&it.weights, &it.skeleton));
    let columns = (mesh.positions(), mesh.given_normals(), &mesh.uvs, &mesh.colors);
    let parts = mesh.parts.iter().map(|it| (&it.name, it.pivot.to_array().map(f32::to_bits)));
    Key::of((&mesh.structure, columns, skin, Vec::from_iter(parts)))
}

fn check_uvs(mesh: &Mesh) -> Result<(), Failure> {
    match mesh.uvs.iter().flatten().find_map(|uvs| uvs.iter().position(|it| !it.is_finite())) {
        Some(corner) => Err(Failure::new(format!("the UV of corner {corner} is not a number"))),
        None => Ok(()),
    }
}

/// The ends of the edges that no face uses, and the vertices that no edge uses.
fn wires_and_points(topology: &Topology) -> (Vec<[VertexId; 2]>, Vec<VertexId>) {
    (topology.wires().map(|it| topology.ends(it)).collect(), topology.loose_points().collect())
}
