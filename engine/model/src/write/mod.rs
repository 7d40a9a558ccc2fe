//! Writes a mesh as GLB, glTF, OBJ or STL, and a scene as GLB, glTF or UPM.
//!
//! [`ModelFiles`] are first named, which computes no pixel and no triangle, and then any of them is
//! written as a stream. All formats are in metres with Y up.

mod gltf;
mod looks;
mod mtl;
mod names;
mod obj;
mod scene;
mod steps;
mod stl;
mod textures;

use std::io::Write;

use werkbank_graph::{Context, Depth, ExportOptions, Failure, Key, Size, Text};
use werkbank_mesh::{Mesh, Topology, VertexId};
use werkbank_texture::{Bitmap, Channel};

use self::looks::Looks;
pub use self::scene::scene_files;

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
    /// Triangles as text, with their shaders and textures beside them.
    Upm,
}

impl ModelFormat {
    /// Those of a mesh, with the usual one first.
    pub const ALL: [Self; 4] = [Self::Glb, Self::Gltf, Self::Obj, Self::Stl];

    /// Those of a scene.
    pub const OF_SCENES: [Self; 3] = [Self::Glb, Self::Gltf, Self::Upm];

    /// In lower case and without the dot.
    pub fn extension(self) -> &'static str {
        ["glb", "gltf", "obj", "stl", "upm"][self as usize]
    }

    /// The one of this [extension](Self::extension).
    pub fn of_extension(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().chain(Self::OF_SCENES).find(|it| it.extension() == extension)
    }

    /// Whether it holds materials.
    pub fn has_textures(self) -> bool {
        self != Self::Stl
    }

    /// For a model that is written without a name of its own.
    pub fn options(self, &ExportOptions { size, depth, .. }: &ExportOptions) -> ModelOptions {
        ModelOptions {
            format: self,
            name: "mesh".into(),
            size: size.map(Size::Exact),
            depth,
            names: Vec::new(),
        }
    }
}

/// How a mesh or a scene is to be written.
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
    /// What a scene's materials and models are called if they have no label, by their look or key.
    pub names: Vec<(Key, Text)>,
}

impl ModelOptions {
    fn name_of(&self, key: Key) -> Text {
        self.names.iter().find(|it| it.0 == key).map(|it| it.1.clone()).unwrap_or_default()
    }

    /// It needs no escape in a URI, which some readers of glTF would not undo, and no quotes, which
    /// OBJ lacks.
    fn name_beside(&self, ending: &str) -> String {
        format!("{}{ending}", names::plain(&self.name))
    }
}

/// A mesh or a scene on its way into files.
pub trait ModelFiles {
    /// The one that a program opens, and then those that must lie beside it.
    fn files(&self) -> Vec<ModelFile>;

    /// What one of its files shows, if that is a texture.
    fn picture(&self, file: &ModelFile) -> Option<&Bitmap>;

    /// Writes one of its files. After a failure, what was written is of no use.
    fn write(
        &self,
        file: &ModelFile,
        context: &Context,
        out: &mut dyn Write,
    ) -> Result<(), Failure>;
}

/// One of some [`ModelFiles`].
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
    pub loss: Option<String>,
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
    Shader(usize),
    Texture(usize),
}

impl ModelFile {
    fn first(options: &ModelOptions, key: Key, facts: String, loss: Option<String>) -> Self {
        let is_text = !matches!(options.format, ModelFormat::Glb | ModelFormat::Stl);
        Self { beside: None, key, facts, is_text, loss, piece: Piece::First }
    }

    fn beside(
        options: &ModelOptions,
        (piece, name): (Piece, String),
        key: Key,
        facts: String,
    ) -> Self {
        let (referrer, mention) = match options.format {
            ModelFormat::Obj => (usize::from(piece != Piece::Materials), format!(" {name}")),
            ModelFormat::Upm => (0, format!("\t{name}")),
            _ => (0, format!("\"{name}\"")),
        };
        let beside = Some(Beside { name, referrer, mention });
        let is_text = matches!(piece, Piece::Materials | Piece::Shader(_));
        Self { beside, key, facts, is_text, loss: None, piece }
    }

    /// The buffer of a glTF.
    fn numbers(options: &ModelOptions, key: Key) -> Self {
        let name = options.name_beside(".bin");
        Self::beside(options, (Piece::Numbers, name), key, "vertices and indices".into())
    }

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
            ModelFormat::Upm => return Err(Failure::new("only a scene can be written as UPM")),
            format => gltf::check(mesh, format).and_then(|()| check_uvs(mesh))?,
        }
        Ok(Self { mesh, options, looks: Looks::of(mesh, options)? })
    }

    fn drops_occlusion(&self) -> bool {
        let mut used = self.looks.used.iter().flat_map(|it| &self.mesh.surfaces[it.0].material);
        self.options.format == ModelFormat::Obj
            && used.any(|it| it.map(Channel::Occlusion).is_some())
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

impl ModelFiles for Model<'_> {
    fn files(&self) -> Vec<ModelFile> {
        let (Self { mesh, options, looks }, shape) = (self, shape_key(self.mesh));
        let facts = match options.format {
            ModelFormat::Obj => counted(mesh.topology().face_count() as u64, "face"),
            _ => counted(mesh.topology().triangle_count() as u64, "triangle"),
        };
        let loss = "cannot hold occlusion; export GLB or glTF for that";
        let loss = self.drops_occlusion().then(|| loss.into());
        let first =
            ModelFile::first(options, shape.with((options, &mesh.surfaces[..])), facts, loss);
        let second = match options.format {
            ModelFormat::Gltf if !mesh.positions().is_empty() => {
                let key = shape.with(Vec::from_iter(looks.all().map(|it| it.maps.is_empty())));
                ModelFile::numbers(options, key)
            }
            ModelFormat::Obj if looks.has_materials() => {
                let (name, key) = (options.name_beside(".mtl"), Key::of(mtl::text(self)));
                ModelFile::beside(options, (Piece::Materials, name), key, "materials".into())
            }
            _ => return vec![first],
        };
        [first, second].into_iter().chain(looks.files(options)).collect()
    }

    fn picture(&self, file: &ModelFile) -> Option<&Bitmap> {
        self.looks.picture(file)
    }

    fn write(
        &self,
        file: &ModelFile,
        context: &Context,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        match (file.piece, self.options.format) {
            (Piece::Texture(at), _) => Ok(out.write_all(&self.looks.png(at, context)?)?),
            (Piece::Materials, _) => Ok(out.write_all(mtl::text(self).as_bytes())?),
            (_, ModelFormat::Obj) => obj::write(self, context, out),
            (_, ModelFormat::Stl) => stl::write(self.mesh, context, out),
            (piece, _) => gltf::write_mesh(self, piece, context, out),
        }
    }
}

fn counted(count: u64, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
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
