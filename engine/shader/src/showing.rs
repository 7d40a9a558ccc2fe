//! The picture of a shader by itself: on a ball, over a still life, or in its box.

use werkbank_graph::{Color, Context, Failure, Linked, Object, Operator};
use werkbank_mesh::Mesh;
use werkbank_modelling::{Cube, Grid, Sphere, Torus};
use werkbank_render::{Camera, Frame};
use werkbank_scene::glam::{UVec2, Vec3};
use werkbank_scene::{Scene, Texture};
use werkbank_staging::{Add, Background, Environment, Fxaa, PutMesh, Sun};
use werkbank_texture::{Bitmap, Content, Formula, Pbr};

use crate::{EffectShader, MaterialShader, RayMarcher, Role, Shader};

/// What stands in for each texture: squares that turn red to the right and green downwards.
const TEST_CARD: &str = "
    cell = floor([u, v] * 8);
    mix([(cell.x + 0.5) / 8, (cell.y + 0.5) / 8, 0.6], 1, 0.7 * fract((cell.x + cell.y) / 2))";
/// The radius of what is in sight at first, in metres.
const RADIUS: f32 = 1.15;

/// A shader in a small scene that suits its role.
#[derive(Clone)]
pub struct Showing {
    /// What is shown.
    pub shader: Shader,
    /// From where.
    pub camera: Camera,
    /// In pixels, where no other is asked for.
    pub size: [u32; 2],
}

impl Showing {
    /// As its tile shows it.
    pub fn of(shader: &Shader) -> Self {
        Self { shader: shader.clone(), camera: Self::usual_camera(), size: Scene::USUAL_SIZE }
    }

    /// Where its tile sees it from.
    pub fn usual_camera() -> Camera {
        Camera::default().around(Vec3::ZERO, RADIUS)
    }

    fn scene(&self, context: &Context) -> Result<Scene, Failure> {
        let card = Formula { code: werkbank_graph::Code::new(TEST_CARD), content: Content::Color };
        let card: Bitmap = card.evaluate(Default::default(), context)?;
        let (to, [a, b]) =
            (Linked::to(self.shader.clone()), [Some(card.clone()), Some(card.clone())]);
        let [c, d] = [(); 2].map(|()| Some(Texture::of(card.clone())));
        let scene = match self.shader.role() {
            Role::Material => {
                let shader = MaterialShader { to, ..Default::default() };
                let material = shader.evaluate((None, a, b, c, d), context)?;
                let ball = Sphere { radius: 1.0, sides: 128, rings: 64, ..Sphere::default() };
                PutMesh::default()
                    .evaluate((ball.evaluate((), context)?, Some(material)), context)?
            }
            Role::Effect => {
                let inputs = (Some(still_life(context)?), a, b, c, d);
                EffectShader { to, ..Default::default() }.evaluate(inputs, context)?
            }
            Role::RayMarcher => {
                let shape = RayMarcher { to, ..Default::default() };
                Fxaa::default().evaluate(shape.evaluate((None, a, b, c, d), context)?, context)?
            }
        };
        let scene = Sun::default().evaluate(Some(scene), context)?;
        let around = Environment { background: Background::Color, ..Environment::default() };
        around.evaluate((Some(scene), None), context)
    }
}

/// Near and far, dull and bright, for an effect to work on.
fn still_life(context: &Context) -> Result<Scene, Failure> {
    let put = |mesh: Mesh, translate, [red, green, blue]: [f32; 3], (roughness, metallic)| {
        let paint =
            Pbr { color: Color([red, green, blue, 1.0]), roughness, metallic, ..Pbr::default() };
        let material = paint.evaluate(Default::default(), context)?.0;
        PutMesh { translate, ..PutMesh::default() }.evaluate((mesh, Some(material)), context)
    };
    let floor = Grid { size: [40.0; 2], divisions: [1; 2] }.evaluate((), context)?;
    let ball = Sphere { sides: 48, rings: 24, ..Sphere::default() }.evaluate((), context)?;
    let ring =
        Torus { radius: 0.4, tube_radius: 0.15, ..Torus::default() }.evaluate((), context)?;
    let things = (
        put(floor, [0.0, -0.5, 0.0], [0.6, 0.62, 0.66], (0.8, 0.0))?,
        Some(put(ball, [-0.45, 0.0, 0.45], [0.9, 0.3, 0.2], (0.25, 0.0))?),
        Some(put(
            Cube::default().evaluate((), context)?,
            [0.0, 0.0, -0.9],
            [0.2, 0.5, 0.85],
            (0.5, 0.0),
        )?),
        Some(put(ring, [0.8, -0.35, 0.35], [1.0, 0.8, 0.4], (0.3, 1.0))?),
    );
    Add {}.evaluate(things, context)
}

impl Object for Showing {
    const TYPE: &'static str = "showing";

    fn bytes(&self) -> usize {
        0
    }

    fn natural_size(&self) -> [u32; 2] {
        self.size
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        let eye = Some(self.camera.eye(UVec2::from(size).as_vec2()));
        Ok(Frame { eye, ..Frame::of(&self.scene(context)?, size) }.take(context)?.pixels)
    }
}
