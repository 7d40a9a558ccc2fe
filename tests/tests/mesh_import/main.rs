//! The import of OBJ, STL, glTF and GLB.

mod command;
mod damage;
mod gltf;
mod obj;
mod round_trips;
mod stl;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use werkbank_document::{DataName, Document};
use werkbank_graph::{
    Cache, Context, DataSource, Evaluator, Failure, Job, Snapshot, Source, Target,
};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::Vec3;
use werkbank_store::{Disk, Import};
use werkbank_tests::Sandbox;
use werkbank_texture::{Channel, Size};

/// A project's folder.
#[derive(Debug)]
struct Folder(PathBuf);

impl DataSource for Folder {
    fn fetch(&self, name: &DataName) -> Result<Vec<u8>, Failure> {
        Ok(fs::read(self.0.join(name.file()))?)
    }
}

fn with_context<T>(work: impl FnOnce(&Context) -> T) -> T {
    work(&Context::new(&Cache::default(), &Job::default()))
}

/// One with the empty project `art`.
fn project() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    sandbox
}

fn evaluate(document: Document, data: impl DataSource + 'static) -> Mesh {
    let (guid, text) = (document.header().guid, document.to_text());
    let snapshot = Snapshot::default().with(Source::new("a.frd", document));
    let registry = werkbank_catalog::registry();
    let mut evaluator = Evaluator::new(&registry, &snapshot.with_data(Arc::new(data)));
    let object = with_context(|context| evaluator.evaluate(&Target::root(guid), 0.0, context));
    object.unwrap_or_else(|error| panic!("{error}\n{text}")).downcast::<Mesh>().unwrap().clone()
}

/// That of a document in the top folder of its project.
fn mesh_of(document: &Path) -> Mesh {
    let folder = Folder(document.parent().unwrap().into());
    evaluate(Document::parse(&fs::read(document).unwrap()).unwrap(), folder)
}

/// The mesh of a file's new document in `art`, and the warnings.
fn import(sandbox: &Sandbox, file: impl AsRef<Path>) -> Result<(Mesh, Vec<String>), String> {
    let import = Import::read(&werkbank_catalog::registry(), &sandbox.path(file));
    let import = import.map_err(|error| error.to_string())?;
    let document = import.add_to(&Disk::real(), &sandbox.path("art")).unwrap();
    Ok((mesh_of(&document), import.notes().warnings.clone()))
}

/// The same for a file that names no other.
fn read(content: impl AsRef<[u8]>) -> Result<(Mesh, Vec<String>), String> {
    let sandbox = project();
    sandbox.write("model", content);
    import(&sandbox, "model")
}

fn faces(mesh: &Mesh) -> Vec<Vec<u32>> {
    mesh.topology().polygons().iter().map(|face| face.iter().map(|it| it.0).collect()).collect()
}

fn part_names(mesh: &Mesh) -> Vec<&str> {
    mesh.parts.iter().map(|it| &*it.name).collect()
}

fn hard_edges(mesh: &Mesh) -> usize {
    mesh.structure.hard_edges.iter().filter(|&&it| it).count()
}

fn normals(mesh: &Mesh) -> Vec<Vec3> {
    with_context(|context| mesh.corner_normals(context)).unwrap()
}

fn is_closed(mesh: &Mesh) -> bool {
    mesh.check_manifold(mesh.topology().edges(), true).is_ok()
}

/// A picture of one pixel, whose samples are grey, RGB or RGBA.
fn pixel(samples: &[u8]) -> Vec<u8> {
    use png::ColorType::{Grayscale, GrayscaleAlpha, Rgb, Rgba};
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color([Grayscale, GrayscaleAlpha, Rgb, Rgba][samples.len() - 1]);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    file
}

/// The samples of a map of the surface with this name, one plane after the other.
fn map(mesh: &Mesh, name: &str, channel: Channel, size: [u32; 2]) -> Vec<f32> {
    let surface = mesh.surfaces.iter().find(|it| &*it.name == name).expect(name);
    let map = surface.material.as_ref().expect(name).map_or_default(channel);
    with_context(|context| map.sample(Size::new(size)?, context)).unwrap().planes().concat()
}

#[track_caller]
fn assert_map(mesh: &Mesh, name: &str, channel: Channel, wanted: &[f32]) {
    assert_near(&map(mesh, name, channel, [1, 1]), wanted, 0.003);
}

#[track_caller]
fn assert_near(actual: &[f32], wanted: &[f32], tolerance: f32) {
    let is_near = actual.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near && actual.len() == wanted.len(), "{actual:?} is not {wanted:?}");
}
