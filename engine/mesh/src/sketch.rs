//! A small drawing of a mesh that needs no graphics adapter.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};
use werkbank_graph::{Context, Failure, Object};
use werkbank_texture::Channel;

use crate::{Mark, Mesh, Surface, Viewpoint, box_around};

const SELECTED: Vec3 = Vec3::new(1.0, 0.71, 0.33);
const WIRE: Vec3 = Vec3::new(0.44, 0.81, 0.59);

/// Edges are drawn while each has about this many pixels of the picture to itself.
const PIXELS_PER_EDGE: usize = 40;

struct Canvas {
    size: [usize; 2],
    depths: Vec<f32>,
    colors: Vec<Vec3>,
}

/// The top and the bottom of the wall that small pictures stand before, as those of materials do.
const WALL: [Vec3; 2] = [Vec3::new(42.0, 46.0, 56.0), Vec3::new(19.0, 21.0, 26.0)];

impl Mesh {
    /// The mesh from its viewpoint, on nothing, with what is selected in colour.
    pub fn sketch(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        draw(self, size, context)
    }
}

/// A picture of `size` with a dark wall behind it.
pub fn before_a_wall(mut pixels: Vec<u8>, [width, height]: [u32; 2]) -> Vec<u8> {
    for (at, pixel) in (0..).zip(pixels.as_chunks_mut::<4>().0) {
        let wall = WALL[0].lerp(WALL[1], ((at / width) as f32 + 0.5) / height as f32);
        let [red, green, blue, alpha] = pixel.map(f32::from);
        let color = wall.lerp(Vec3::new(red, green, blue), alpha / 255.0).extend(255.0);
        *pixel = color.to_array().map(|it| (it + 0.5) as u8);
    }
    pixels
}

fn draw(mesh: &Mesh, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
    let pixels = size[0] as usize * size[1] as usize;
    let samples = if pixels <= 1 << 22 { 2 } else { 1 };
    let mut canvas = Canvas::new(size.map(|side| side as usize * samples));
    let turn = mesh.viewpoint.unwrap_or(Viewpoint::USUAL).axes().transpose();
    let (points, topology, structure) =
        (canvas.fitted(mesh, turn), mesh.topology(), &mesh.structure);
    let shows_selection = !structure.vertex_marks.iter().all(|it| it.is_selected())
        || !structure.edge_marks.iter().all(|it| it.is_selected())
        || !structure.face_marks.iter().all(|it| it.is_selected());

    let tints = mesh.surfaces.iter().map(|it| tint(it, context)).collect::<Result<Vec<_>, _>>()?;
    let normals = mesh.corner_normals(context)?;
    for (count, corners) in mesh.triangulation(context)?.into_iter().enumerate() {
        if count % 4096 == 0 {
            context.check()?;
        }
        let face = topology.face(corners[0]);
        let is_selected = shows_selection && structure.face_marks[face].is_selected();
        let tint =
            tints[structure.face_surfaces[face]].lerp(SELECTED, f32::from(is_selected) * 0.7);
        let colors = corners.map(|corner| {
            let paint = mesh.colors[0].as_ref().map_or(Vec3::ONE, |it| it[corner].truncate());
            tint * paint.max(Vec3::ZERO).map(f32::sqrt) * light(turn * normals[corner])
        });
        canvas.triangle(corners.map(|it| points[topology.vertex(it)]), colors);
    }
    let is_sparse = topology.edge_count() * PIXELS_PER_EDGE < pixels;
    // Selected faces show their edges, and selected edges their vertices.
    let has_none = |marks: &[Mark]| shows_selection && !marks.iter().any(|it| it.is_selected());
    let shows_edges = is_sparse || has_none(&structure.face_marks);
    for edge in topology.edges() {
        let is_selected =
            shows_selection && shows_edges && structure.edge_marks[edge].is_selected();
        let ink = if is_selected { Some(SELECTED) } else { topology.is_wire(edge).then_some(WIRE) };
        if is_sparse || ink.is_some() {
            canvas.line(topology.ends(edge).map(|end| points[end]), ink);
        }
    }
    if has_none(&structure.edge_marks) {
        let selected = topology.vertices().filter(|&it| structure.vertex_marks[it].is_selected());
        selected.for_each(|vertex| canvas.dot(points[vertex], SELECTED));
    }
    topology.loose_points().for_each(|vertex| canvas.dot(points[vertex], WIRE));
    Ok(canvas.pixels(samples))
}

/// The mean colour of a surface.
fn tint(surface: &Surface, context: &Context) -> Result<Vec3, Failure> {
    let Some(material) = &surface.material else { return Ok(Surface::CLAY.into()) };
    let pixels = material.map_or_default(Channel::Color).preview([16; 2], context)?;
    let colors = pixels.chunks(4).map(|it| Vec3::new(it[0].into(), it[1].into(), it[2].into()));
    Ok(colors.sum::<Vec3>() / (256.0 * 255.0))
}

fn light(normal: Vec3) -> f32 {
    let key = normal.dot(Vec3::new(-0.42, 0.68, 0.6)).max(0.0);
    0.3 + 0.62 * key + 0.18 * normal.z.abs()
}

impl Canvas {
    fn new(size: [usize; 2]) -> Self {
        let count = size[0] * size[1];
        Self { size, depths: vec![f32::MIN; count], colors: vec![Vec3::ZERO; count] }
    }

    /// The vertices in pixels, with Z towards the eye.
    fn fitted(&self, mesh: &Mesh, turn: Mat3) -> Vec<Vec3> {
        let mut points = Vec::from_iter(mesh.positions.iter().map(|&it| turn * it));
        let [low, high] = box_around(points.iter().copied());
        let room = Vec2::from(self.size.map(|side| side as f32));
        let scale = 0.86 * (room / (high - low).xy().max(Vec2::splat(1e-20))).min_element();
        for point in &mut points {
            let centered = (*point - (low + high) * 0.5) * Vec3::new(scale, -scale, scale);
            *point = centered + (room * 0.5).extend(0.0);
        }
        points
    }

    fn triangle(&mut self, [a, b, c]: [Vec3; 3], colors: [Vec3; 3]) {
        let area = (b - a).xy().perp_dot((c - a).xy());
        // Backs are darker, so that holes and faces that are inside out can be seen. They
        // lie a little deeper, so that a two-sided sheet shows its front.
        let (shade, sunk) = if area > 0.0 { (0.45, 0.25) } else { (1.0, 0.0) };
        let (low, high) = (a.min(b).min(c) + 0.5, a.max(b).max(c) + 0.5);
        for y in low.y as usize..(high.y as usize).min(self.size[1]) {
            for x in low.x as usize..(high.x as usize).min(self.size[0]) {
                let point = Vec2::new(x as f32 + 0.5, y as f32 + 0.5);
                let [a2, b2, c2] = [a, b, c].map(|it| it.xy() - point);
                let shares = Vec3::new(b2.perp_dot(c2), c2.perp_dot(a2), a2.perp_dot(b2)) / area;
                let (at, depth) =
                    (y * self.size[0] + x, shares.dot(Vec3::new(a.z, b.z, c.z)) - sunk);
                if shares.cmpge(Vec3::ZERO).all() && depth.is_finite() && depth > self.depths[at] {
                    let color = Mat3::from_cols(colors[0], colors[1], colors[2]) * shares;
                    (self.depths[at], self.colors[at]) = (depth, color * shade);
                }
            }
        }
    }

    /// Without ink, it darkens the faces that it lies on.
    fn line(&mut self, [from, to]: [Vec3; 2], ink: Option<Vec3>) {
        let steps = (to - from).xy().abs().max_element().ceil().max(1.0);
        for point in (0..steps as usize).map(|step| from.lerp(to, (step as f32 + 0.5) / steps)) {
            match (ink, self.seen(point)) {
                (Some(ink), _) => self.dot(point, ink),
                (None, Some(at)) => self.colors[at] *= 0.62,
                (None, None) => {}
            }
        }
    }

    fn dot(&mut self, center: Vec3, ink: Vec3) {
        for [x, y] in [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]] {
            if let Some(at) = self.seen(center + Vec3::new(x, y, 0.0)) {
                (self.depths[at], self.colors[at]) = (self.depths[at].max(center.z), ink);
            }
        }
    }

    /// The pixel of a point that no face hides.
    fn seen(&self, point: Vec3) -> Option<usize> {
        let [x, y] = [point.x as usize, point.y as usize];
        let at = (x < self.size[0] && y < self.size[1]).then_some(y * self.size[0] + x)?;
        (point.z + 3.0 > self.depths[at]).then_some(at)
    }

    fn pixels(&self, samples: usize) -> Vec<u8> {
        let [width, height] = self.size.map(|side| side / samples);
        let pixel = |at: usize| {
            let first = (at / width * self.size[0] + at % width) * samples;
            let all =
                (0..samples * samples).map(|it| first + it / samples * self.size[0] + it % samples);
            let covered = all.filter(|&it| self.depths[it] > f32::MIN);
            let count = covered.clone().count() as f32;
            let color = covered.map(|it| self.colors[it]).sum::<Vec3>() / count.max(1.0);
            let alpha = count / (samples * samples) as f32;
            color.extend(alpha).to_array().map(|it| (it * 255.0 + 0.5) as u8)
        };
        (0..width * height).flat_map(pixel).collect()
    }
}
