//! Reads OBJ, STL, glTF and GLB.
//!
//! An import keeps the file as it came, and [`ImportMesh`] makes the mesh of it whenever that is
//! needed. Materials are read only once, and become operators that a user can change.

mod body;
mod finish;
mod gltf;
mod intake;
mod mtl;
mod obj;
mod soup;
mod stl;
mod text;

use werkbank_document::DataName;
use werkbank_graph::{Context, Data, Failure, Importer, Operator, operator};
use werkbank_mesh::Mesh;

use self::intake::Warnings;

/// The formats of models that can be imported.
pub const IMPORTERS: [Importer; 3] = [
    Importer { title: "glTF", recognise: |it| Ok(gltf::recognise(it)), convert: gltf::import },
    Importer { title: "STL", recognise: |it| Ok(stl::recognise(it)), convert: stl::import },
    Importer { title: "OBJ", recognise: obj::recognise, convert: obj::import },
];

operator! {
    /// An imported model, with its parts, bones and clips.
    ///
    /// Its materials have only their names, by which `mesh.replace_material` finds them.
    ImportMesh = "mesh.import", () -> Mesh {
        /// The file that holds the model.
        data: Data = Data::default();
    }
}

impl Operator for ImportMesh {
    const TITLE: Option<&'static str> = Some("Model");

    fn evaluate(&self, (): (), context: &Context) -> Result<Mesh, Failure> {
        let is_stl = self.data.name().is_some_and(|it| it.extension() == stl::EXTENSION);
        let read = |file: Vec<u8>| match gltf::recognise(&file) {
            _ if is_stl => stl::read(&file, &mut Warnings::default(), context),
            true => gltf::mesh(&file, context),
            false => Ok(obj::read(&file, &mut Warnings::default(), context)?.0),
        };
        self.data.read().and_then(read).map_err(|failure| match failure {
            Failure::Cancelled => failure,
            failure => Failure::parameter("data", failure.to_string()),
        })
    }

    fn summary(&self) -> String {
        let format = |it: &DataName| match it.extension() {
            "obj" => "OBJ",
            stl::EXTENSION => "STL",
            _ => "glTF",
        };
        self.data.name().map_or("", format).into()
    }
}
