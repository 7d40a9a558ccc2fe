//! The grid that gives the scale: on the ground, or behind a view along an axis.

use werkbank_app::chrome::AXIS_COLORS;
use werkbank_graph::{Color, Context, Failure};
use werkbank_mesh::{Mesh, Polygons};
use werkbank_render::Camera;
use werkbank_scene::glam::{Affine3A, Vec2, Vec3};
use werkbank_scene::{Blend, Coat, Content, Model, Node, Pass, Program, Shading, light_of};
use werkbank_space::axis_of;
use werkbank_space::notes::{FEWEST_CELLS, magnitude};

/// It fades out so many distances of the camera from the target.
const REACH: f32 = 2.0;
/// It lies this share of the distance above the ground, so that a floor does not flicker through.
const LIFT: f32 = 5e-4;

/// A sheet that things hide, for a camera in a view of `size`.
pub(crate) fn node(camera: &Camera, size: Vec2, context: &Context) -> Result<Node, Failure> {
    let (cell, facing) = (10_f32.powi(magnitude(camera)), axis_of(camera));
    let normal = facing.unwrap_or(1);
    let (mut middle, mut reach) = (camera.target, camera.distance * REACH);
    middle[normal] = camera.distance * LIFT;
    if facing.is_some() {
        middle = camera.point_at(size / 2.0, 50.0 * camera.distance, size);
        reach = 2.0 * size.length() * camera.unit_at(camera.distance, size);
    }
    let axes = [(normal + 1) % 3, (normal + 2) % 3];
    let [first, second] = axes.map(|it| Vec3::AXES[it]);
    let color = |axis: usize| {
        let it = AXIS_COLORS[axis];
        light_of(Color([it.r, it.g, it.b, 255].map(|it| f32::from(it) / 255.0)))
    };
    let crowding = (camera.distance / cell / FEWEST_CELLS).log10();
    let values = [first.extend(cell), second.extend(crowding), color(axes[0]), color(axes[1])];
    let program = Program::new(include_str!("grid.wgsl"))
        .with_values(values.map(|it| it.to_array()).as_flattened());
    let pass = Pass { shading: Shading::Program(program), ..Pass::new(Blend::Alpha) };
    let corners =
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| Vec3::new(x, y, 0.0));
    let sheet = Model::of(&Mesh::new(Polygons::of([[0, 1, 2, 3]]), corners.into())?, context)?;
    let coats = sheet
        .coats
        .into_iter()
        .map(|it| Coat::new((it.body, it.body_key, it.bounds), pass.clone(), (None, 1.0)));
    let model = Model { casts_shadow: false, light_mask: 0, ..Model::new(coats.collect()) };
    let [x, y, z] = [first, second, Vec3::AXES[normal]].map(|it| (it * reach).into());
    Ok(Node {
        matrix: Affine3A::from_cols(x, y, z, middle.into()),
        ..Node::holding(Content::Model(model.into()))
    })
}
