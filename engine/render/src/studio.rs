//! Turns a shot into a scene, and the marks that lie on its picture.

use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key, Object, SharedMemory};
use werkbank_image::linear_of;
use werkbank_mesh::glam::{Affine3A, Mat3, UVec2, Vec3};
use werkbank_mesh::{Column, Mesh, Surface, Weighed, memo};
use werkbank_scene::{
    Coat, Content, Environment, Eye, Light, LightKind, Model, Node, Panorama, Scene, Shadow, Tone,
    ToneCurve, Tree,
};

use crate::drawing::{Figure, Mark, Study};
use crate::{Camera, Covering, Detail, Device, Frame, Pen, Shot, checker};

/// Towards the lamp, in the eye's space: to the left, above and behind the eye.
const TO_LAMP: Vec3 = Vec3::new(-0.42, 0.6, 0.68);
/// A matte face that looks at it shows a little more than its own colour.
const LAMP_POWER: Vec3 = Vec3::new(1.1, 1.06, 0.99);
const SOFTNESS: f32 = 0.4;
/// The lamp stands in for the rest.
const STUDIO_POWER: Vec3 = Vec3::splat(0.5);
/// The side from which the studio is best seen, in degrees from +Z towards +X.
const STUDIO_FRONT: f32 = 32.0;
/// Floats keep a picture steady up to about so many of its camera's distances from the origin.
const STEADY_DISTANCES: f32 = 64.0;
/// The least lift that a tint needs to lie on its faces in spite of rounding.
const TINT_LIFT: f32 = 1e-4;

impl Shot<'_> {
    /// [Draws](Device::draw) it on the shared device, and on a new one if that is lost meanwhile.
    pub fn take(&self, context: &Context) -> Result<Vec<u8>, Failure> {
        Device::with_shared(|device| device.draw(self, context))
    }

    /// The point of the mesh's space that becomes the scene's origin. It is mostly the mesh's own,
    /// so that shaders see its places as they are.
    fn origin(&self) -> Vec3 {
        let Camera { target, distance, .. } = self.camera;
        let is_far = target.abs().max_element() > STEADY_DISTANCES * distance;
        if is_far { target } else { Vec3::ZERO }
    }

    fn scene(&self, context: &Context) -> Result<Scene, Failure> {
        let (axes, model) = (self.camera.axes(), Covered::of(self.mesh, self.covering, context)?);
        let lamp = Light {
            kind: LightKind::Directional,
            power: LAMP_POWER,
            shadow: if self.has_shadows { Shadow::Map } else { Shadow::None },
            softness: SOFTNESS,
            reach: f32::INFINITY,
            mask: u8::MAX,
            ..Light::default()
        };
        let turn = axes * Mat3::from_rotation_y(-STUDIO_FRONT.to_radians());
        let studio = Environment { turn, power: STUDIO_POWER, ..Environment::of(Panorama::Studio) };
        let parts = [
            (Affine3A::from_translation(-self.origin()), Content::Model(model)),
            (Eye::aim(Vec3::ZERO, axes * -TO_LAMP, axes.y_axis), Content::Light(lamp)),
            (Affine3A::IDENTITY, Content::Environment(studio)),
            // Lit faces round off their own light, so that glows can keep their very colours.
            (Affine3A::IDENTITY, Content::Tone(Tone { curve: ToneCurve::Clip, ..Tone::default() })),
        ];
        let tree =
            |(matrix, content)| Tree::new(Node { matrix, ..Node::holding(content) }, context);
        let trees = parts.into_iter().map(tree).collect::<Result<Vec<_>, _>>()?;
        Scene::new(Node::group(trees), context)
    }

    fn marks(&self, context: &Context) -> Result<Vec<Mark>, Failure> {
        let mut marks = Vec::new();
        if let Some(color) = self.selection {
            marks.push(Mark {
                figure: Figure::Faces,
                points: self.mesh.positions().clone(),
                indices: selected_triangles(self.mesh, context)?,
                pen: Pen { lift: TINT_LIFT, ..Pen::lines(color, 1.0) },
            });
        }
        marks.extend(self.strokes.iter().cloned().map(Mark::from));
        marks.retain(|it| !it.indices.is_empty());
        Ok(marks)
    }
}

impl Device {
    /// Takes a shot, on nothing: sRGB with straight alpha, in rows from the top.
    pub fn draw(&self, shot: &Shot, context: &Context) -> Result<Vec<u8>, Failure> {
        let (scene, origin) = (shot.scene(context)?, shot.origin());
        let camera = Camera { target: shot.camera.target - origin, ..shot.camera };
        let eye = Some(camera.eye(UVec2::from(shot.size).as_vec2()));
        let frame = Frame { eye, detail: shot.detail, ..Frame::of(&scene, shot.size) };
        let study = Study { marks: shot.marks(context)?, origin, camera };
        Ok(self.render_study(&frame, Some(&study), context)?.pixels)
    }

    /// Does the slow work of a mesh's materials, after which [`Detail::AtHand`] is full.
    pub fn prepare(&self, mesh: &Mesh, context: &Context) -> Result<(), Failure> {
        let model = Covered::of(mesh, Covering::Materials, context)?;
        self.with_drawing((Detail::Full, None), context, |drawing| {
            model.coats.iter().try_for_each(|coat| drawing.prepare(coat))
        })
    }
}

/// The model of a mesh, which is kept because making it reads all of the mesh.
struct Covered {
    model: Arc<Model>,
    shared: Vec<SharedMemory>,
}

impl Weighed for Covered {
    fn bytes(&self) -> usize {
        size_of_val(&self.model.coats[..]) + SharedMemory::total(&self.shared)
    }

    fn shared(&self) -> Vec<SharedMemory> {
        self.shared.clone()
    }
}

impl Covered {
    fn of(mesh: &Mesh, covering: Covering, context: &Context) -> Result<Arc<Model>, Failure> {
        let shape = (&mesh.structure, mesh.positions(), mesh.given_normals());
        let content = Key::of((shape, &mesh.uvs, &mesh.colors, &mesh.surfaces, covering));
        let covered = memo(content, context, || {
            let model = Arc::new(match covering {
                Covering::Materials => with_materials(mesh, context)?,
                Covering::Checker(uv_set) => with_checker(mesh, uv_set, context)?,
            });
            let scene = Scene::new(Node::holding(Content::Model(model.clone())), context)?;
            Ok(Self { model, shared: Object::shared(&scene) })
        })?;
        Ok(covered.model.clone())
    }
}

fn with_materials(mesh: &Mesh, context: &Context) -> Result<Model, Failure> {
    let model = Model::of(mesh, context)?;
    let is_painted = |coat: &Coat| coat.maps.is_none() && mesh.colors[0].is_some();
    let coat = |it: Coat| if is_painted(&it) { whitened(it) } else { it };
    Ok(Model::new(model.coats.into_iter().map(coat).collect()))
}

fn with_checker(mesh: &Mesh, uv_set: usize, context: &Context) -> Result<Model, Failure> {
    let mut bare = mesh.clone();
    (bare.uvs, bare.colors) = Default::default();
    bare.uvs[0] = mesh.uvs.get(uv_set).cloned().flatten();
    bare.surfaces = mesh.surfaces.iter().map(|_| Surface::default()).collect();
    let texture = checker::texture()?;
    let checkered = |mut coat: Coat| {
        coat.pass.textures[0] = Some(texture.clone());
        whitened(coat)
    };
    Ok(Model::new(Model::of(&bare, context)?.coats.into_iter().map(checkered).collect()))
}

/// A coat of clay without the clay's own colour.
fn whitened(Coat { body, body_key, bounds, mut pass, .. }: Coat) -> Coat {
    pass.tint = Vec3::from(Surface::CLAY.map(linear_of)).recip().extend(1.0);
    Coat::new((body, body_key, bounds), pass, (None, 1.0))
}

/// The vertices of the triangles of the selected faces.
fn selected_triangles(mesh: &Mesh, context: &Context) -> Result<Column<u32>, Failure> {
    let (topology, marks) = (mesh.topology(), &mesh.structure.face_marks);
    let list = memo(("selected triangles", topology, marks, mesh.positions()), context, || {
        let all = mesh.triangulation(context)?.into_iter();
        let selected = all.filter(|it| marks[topology.face(it[0])].is_selected());
        Ok(Column::from_iter(selected.flatten().map(|corner| topology.vertex(corner).0)))
    })?;
    Ok(Column::clone(&list))
}
