//! Lit spheres at 720p with four samples, read back, under a camera that moves in every frame.

use bench_report::{Goal, Row, race};
use werkbank_graph::{Color, Context, Failure, Operator};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::{Affine3A, Vec3, Vec4};
use werkbank_modelling::Sphere;
use werkbank_render::{Counts, Device, Frame};
use werkbank_scene::{
    Camera, Content, Copies, Eye, Instance, Light, LightKind, Node, Scene, Tone, ToneCurve,
};
use werkbank_staging::PutMesh;
use werkbank_texture::Pbr;

use crate::bare::Bare;

const SIZE: [u32; 2] = [1280, 720];
const ROUNDS: usize = 31;

/// Spheres in rows that fill the picture.
struct Field {
    work: &'static str,
    cells: [u32; 2],
    sides: i32,
    is_copied: bool,
}

pub fn run(context: &Context) -> Result<(), Failure> {
    let device = Device::shared()?;
    let field = |work, cells, sides, is_copied| Field { work, cells, sides, is_copied };
    field("frame, 100,000 triangles", [1, 1], 318, false).race(&device, context)?;
    field("frame, 1,000 objects", [40, 25], 12, false).race(&device, context)?;
    let [first, second] =
        field("frame, 10,000 copies", [125, 80], 6, true).race(&device, context)?;
    let row = |work, unit, ours: usize, peer, theirs: usize, most| {
        let (ours, theirs) = (ours as f64, theirs as f64);
        Row { work, unit, ours, peer, theirs, ratio: ours / theirs, goal: Goal::AtMost(most) }
            .print();
    };
    row("upload of a static second frame", "bytes", second.uploaded, "first", first.uploaded, 0.0);
    row("draw calls of 10,000 copies", "calls", second.calls, "wgpu", 1, 1.0);
    Ok(())
}

fn eye(round: usize) -> Eye {
    let position = Vec3::new(0.001 * round as f32, 0.0, 2.9);
    Eye { camera: Camera::default(), place: Eye::aim(position, -position, Vec3::Y) }
}

impl Field {
    /// Gives the counts of its first two frames.
    fn race(&self, device: &Device, context: &Context) -> Result<[Counts; 2], Failure> {
        let [columns, rows] = self.cells;
        let step = 2.0 / rows as f32;
        let place = |at: u32| {
            Vec3::new(
                (at % columns) as f32 - (columns - 1) as f32 / 2.0,
                (at / columns) as f32 - (rows - 1) as f32 / 2.0,
                0.0,
            ) * step
        };
        let places = Vec::from_iter((0..columns * rows).map(place));
        let sphere = Sphere {
            radius: 0.48 * step,
            sides: self.sides,
            rings: self.sides / 2,
            ..Sphere::default()
        };
        let mesh = sphere.evaluate((), context)?;
        let (scene, bare) = (self.scene(&mesh, &places, context)?, bare(&mesh, &places, context)?);
        let ours = |round| {
            device
                .render(&Frame { eye: Some(eye(round)), ..Frame::of(&scene, SIZE) }, context)
                .expect("a frame")
        };
        let theirs = |round| {
            bare.draw(eye(round).to_device(SIZE[0] as f32 / SIZE[1] as f32), eye(round).position())
        };

        let [first, second] = [0, 0].map(ours);
        let (mut sum, mut count) = (0, 0);
        for (ours, theirs) in
            first.pixels.chunks(4).zip(theirs(0).chunks(4)).filter(|it| it.1[3] == u8::MAX)
        {
            sum += ours.iter().zip(theirs).map(|(a, b)| usize::from(a.abs_diff(*b))).sum::<usize>();
            count += 3;
        }
        assert!(
            count > 100_000 && sum < 5 * count,
            "the pictures differ by {sum} in {count} values"
        );

        let [ours, theirs] = race(
            ROUNDS,
            [&mut |round| drop(ours(round + 1)), &mut |round| drop(theirs(round + 1))],
        );
        let (work, ratio, goal) = (self.work, ours / theirs, Goal::AtMost(1.2));
        Row { work, unit: "ms", ours: ours * 1e3, peer: "wgpu", theirs: theirs * 1e3, ratio, goal }
            .print();
        Ok([first.counts, second.counts])
    }

    fn scene(&self, mesh: &Mesh, places: &[Vec3], context: &Context) -> Result<Scene, Failure> {
        let plastic = Pbr { color: Color([0.5, 0.4, 0.3, 1.0]), roughness: 0.5, ..Pbr::default() };
        let material = plastic.evaluate(Default::default(), context)?.0;
        let put = |at: &Vec3| {
            PutMesh { translate: at.to_array(), ..PutMesh::default() }
                .evaluate((mesh.clone(), Some(material.clone())), context)
        };
        let spheres = if self.is_copied {
            let copy = |&at| Instance::new(Affine3A::from_translation(at), Vec4::ONE);
            let copies = Some(Copies::new(places.iter().map(copy).collect())?);
            Scene::under(Node { copies, ..Node::default() }, [put(&Vec3::ZERO)?], context)?
        } else {
            Scene::under(
                Node::default(),
                places.iter().map(put).collect::<Result<Vec<_>, _>>()?,
                context,
            )?
        };
        let sun = Content::Light(Light { kind: LightKind::Directional, ..Light::default() });
        let sun = Node {
            matrix: Eye::aim(Vec3::ZERO, Vec3::new(0.0, -0.6, -0.8), Vec3::Y),
            ..Node::holding(sun)
        };
        let tone = Node::holding(Content::Tone(Tone { curve: ToneCurve::Clip, ..Tone::default() }));
        [sun, tone]
            .into_iter()
            .try_fold(spheres, |scene, node| Scene::beside(Some(scene), node, context))
    }
}

/// With the very vertices and the order of triangles that we draw.
fn bare(mesh: &Mesh, places: &[Vec3], context: &Context) -> Result<Bare, Failure> {
    let (triangles, normals) = (mesh.triangles(None, context)?, mesh.corner_normals(context)?);
    let vertices = triangles
        .corners
        .iter()
        .map(|&it| [mesh.positions()[mesh.topology().vertex(it)], normals[it]]);
    Ok(Bare::new(&Vec::from_iter(vertices), &triangles.indices, places, SIZE))
}
