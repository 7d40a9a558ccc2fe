//! The scene that shows a material.

mod shape;

use werkbank_graph::{Context, Failure, Operator};
use werkbank_mesh::{Mesh, Surface};
use werkbank_modelling::{Displace, PutMaterial, Tessellate};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Finaliser, Look, Passes, Scene, Shadow};
use werkbank_texture::{Bitmap, Channel, Material};

pub use self::shape::Shape;
use crate::{Background, Environment, PutMesh, Sun};

/// The edges along a tile where passes show single faces, in a draft, and at the finest.
const EDGES: [i32; 3] = [12, 48, 128];
/// The most that a relief takes of a shape's width.
const DEEPEST: f32 = 0.08;

/// What a material lies on.
#[derive(Clone)]
pub enum Stand {
    /// A built-in shape.
    Shape(Shape),
    /// Any mesh, in place of its own materials.
    Mesh(Box<Mesh>),
}

/// How a material is shown.
#[derive(Clone)]
pub struct Showroom {
    /// What it lies on.
    pub stand: Stand,
    /// How often it repeats along one unit of the UVs.
    pub tiling: f32,
    /// Whether its height moves the surface.
    pub is_displaced: bool,
    /// Whether that has the faces for a large picture.
    pub is_fine: bool,
    /// What lights it.
    pub look: Look,
    /// What does so in place of the look.
    pub panorama: Option<Bitmap>,
    /// How far the light is turned about the upright axis, in degrees.
    pub turn: f32,
}

impl Default for Showroom {
    fn default() -> Self {
        Self {
            stand: Stand::Shape(Shape::Sphere),
            tiling: 1.0,
            is_displaced: true,
            is_fine: false,
            look: Look::Studio,
            panorama: None,
            turn: 0.0,
        }
    }
}

impl Showroom {
    /// A material on the stand and in the light, without a camera. The studio is left clear
    /// behind a material that has no passes of its own.
    pub fn scene(&self, material: &Material, context: &Context) -> Result<Scene, Failure> {
        let scene = PutMesh::default().evaluate((self.mesh(material, context)?, None), context)?;
        let environment = Environment { look: self.look, turn: self.turn, ..Default::default() };
        if self.panorama.is_some() || self.look != Look::Studio {
            return environment.evaluate((Some(scene), self.panorama.clone()), context);
        }
        // A pass that adds or filters light needs something behind it.
        let background = material.passes.as_ref().map_or(Background::None, |_| Background::Color);
        let dimmed = Environment { intensity: 0.65, background, ..environment };
        // Bumps show best in hard light, and some passes are only drawn where there is any.
        let lamp = Sun {
            elevation: 38.0,
            azimuth: self.turn - 42.0,
            intensity: 0.85,
            shadow: Shadow::None,
            mask: u8::MAX.into(),
            ..Sun::default()
        };
        lamp.evaluate(Some(dimmed.evaluate((Some(scene), None), context)?), context)
    }

    /// The stand, covered and displaced.
    pub fn mesh(&self, material: &Material, context: &Context) -> Result<Mesh, Failure> {
        let passes = Passes::of(Some(material)).0;
        let mut effects = passes.iter().flat_map(|it| &it.effects);
        let is_reshaped = effects.clone().next().is_some();
        let is_coarse = effects.any(|it| it.shows_faces)
            || passes.iter().any(|it| it.finaliser != Finaliser::Polygons);
        // A shell around a relief would be all spikes.
        let has_relief = !is_coarse && !is_reshaped && material.even(Channel::Height).is_none();
        let moves_itself = passes.iter().any(|it| it.displacement != 0.0);
        let is_raised = has_relief && (self.is_displaced || moves_itself);
        let edges = EDGES[usize::from(!is_coarse) + usize::from(is_raised && self.is_fine)];

        let mut mesh = match &self.stand {
            Stand::Shape(shape) => shape.mesh(edges, context)?,
            Stand::Mesh(mesh) => {
                let faces = if is_raised { 4 * edges.pow(2) as usize } else { 0 };
                prepared(Mesh::clone(mesh), material, faces, context)?
            }
        };
        if is_raised && !moves_itself && mesh.uvs[0].is_some() {
            mesh = self.displaced(mesh, material, context)?;
        }
        let (material, tiling) = (Some(material.clone()), self.tiling);
        let covered = |it: &Surface| Surface { material: material.clone(), tiling, ..it.clone() };
        mesh.surfaces = mesh.surfaces.iter().map(covered).collect();
        Ok(mesh)
    }

    /// The normals stay, since the normal map has the slopes already.
    fn displaced(
        &self,
        mesh: Mesh,
        material: &Material,
        context: &Context,
    ) -> Result<Mesh, Failure> {
        let [low, high] = mesh.bounds();
        let amount = material.relief() * metres_per_uv(&mesh) / self.tiling;
        let amount = amount.min(DEEPEST * Vec3::max_element(high - low));
        let (normals, height) =
            (mesh.corner_normals(context)?, material.map_or_default(Channel::Height));
        let displace = Displace { amount, size: 1.0 / self.tiling, ..Displace::default() };
        Ok(displace.evaluate((mesh, height), context)?.with_normals(normals))
    }
}

/// A mesh with UVs, no colours, and about so many faces unless it has more.
fn prepared(
    mut mesh: Mesh,
    material: &Material,
    faces: usize,
    context: &Context,
) -> Result<Mesh, Failure> {
    mesh.colors = Default::default();
    let mesh = PutMaterial::default().evaluate((mesh, Some(material.clone()), None), context)?;
    match faces.checked_div(mesh.topology().triangle_count().div_ceil(2)).unwrap_or(0).isqrt() {
        0 | 1 => Ok(mesh),
        count => {
            let smooth = mesh.with_normals(mesh.corner_normals(context)?);
            Tessellate { count: count as i32, ..Tessellate::default() }.evaluate(smooth, context)
        }
    }
}

/// How long one unit of the UVs is on average, or 0 if they have no area.
fn metres_per_uv(mesh: &Mesh) -> f32 {
    let (topology, mut areas) = (mesh.topology(), [0.0_f64; 2]);
    for (face, uvs) in mesh.uvs[0].iter().flat_map(|uvs| topology.faces().map(move |it| (it, uvs)))
    {
        let uvs = &uvs[topology.corner_range(face)];
        let fan = uvs[1..].windows(2).map(|it| (it[0] - uvs[0]).perp_dot(it[1] - uvs[0]));
        areas[0] += f64::from(mesh.face_area(face).length());
        areas[1] += f64::from(fan.sum::<f32>().abs() / 2.0);
    }
    if areas[1] > 0.0 { (areas[0] / areas[1]).sqrt() as f32 } else { 0.0 }
}
