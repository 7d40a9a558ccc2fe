//! Many copies of a scene, which cost one draw call for each of its clusters.

use werkbank_graph::{Code, Color, Context, Failure, Gradient, Marking, Operator, operator};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::{Affine3A, Vec3, Vec4};
use werkbank_modelling::{ScatterPlace, for_each_index, placement};
use werkbank_scene::{Instance, Node, Scene, light_of};
use werkbank_texture::{Bitmap, Random};

const STREAM: u32 = 0xc091;

fn copied(source: Scene, instances: Vec<Instance>, context: &Context) -> Result<Scene, Failure> {
    let copies = Some(werkbank_scene::Copies::new(instances)?);
    Scene::under(Node { copies, ..Node::default() }, [source], context)
}

fn white() -> Gradient {
    Gradient::new([(0.0, [1.0; 4]), (1.0, [1.0; 4])])
}

/// The light of a gradient at a position.
fn tint_at(gradient: &Gradient, position: f32) -> Vec4 {
    let stops = gradient.stops();
    let next = stops.partition_point(|it| it.position <= position);
    let (from, to) = (stops[next.saturating_sub(1)], stops[next.min(stops.len() - 1)]);
    let width = to.position - from.position;
    let share = if width > 0.0 { (position - from.position) / width } else { 0.0 };
    light_of(Color(Vec4::from(from.color).lerp(to.color.into(), share).into()))
}

operator! {
    /// Repeats a scene, each copy scaled, turned and moved once more than the one before. Moving
    /// makes a row, turning a ring about the origin, and both together a spiral.
    Multiply = "scene.multiply" key 'U', (source: Scene) -> Scene {
        /// How many there are, with the first, which stays as it is.
        count: i32 = 5, limit 0..=1_000_000, slider 1..=64;
        /// The factor along each axis.
        scale: [f32; 3] = [1.0; 3], limit -100.0..=100.0, slider 0.5..=1.5;
        /// About X, then Y, then Z.
        rotate: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -180.0..=180.0, unit Degrees;
        /// How far along each axis.
        translate: [f32; 3] = [1.25, 0.0, 0.0], limit -1e6..=1e6, slider -4.0..=4.0, unit Metres;
        /// Multiplies their colours, from the first to the last.
        tints: Gradient = white();
    }
}

impl Operator for Multiply {
    fn evaluate(&self, source: Scene, context: &Context) -> Result<Scene, Failure> {
        let Self { count, scale, rotate, translate, .. } = *self;
        let matrices =
            werkbank_modelling::Multiply { count, scale, rotate, translate }.matrices()?;
        let tint = |at: usize| tint_at(&self.tints, at as f32 / (count - 1).max(1) as f32);
        let instances =
            matrices.into_iter().enumerate().map(|(at, it)| Instance::new(it, tint(at)));
        copied(source, instances.collect(), context)
    }

    fn summary(&self) -> String {
        format!("× {}", self.count)
    }
}

operator! {
    /// Copies a scene onto a mesh: over its surface, on its vertices or faces, or along its edges.
    /// Each stands with its origin there and its Y axis up. The darker `density` is, the fewer stay.
    Scatter = "scene.scatter", (source: Scene, ground: Mesh, density: Option<Bitmap>) -> Scene {
        /// Where they are put.
        place: ScatterPlace = ScatterPlace::Surface;
        /// How many there are on the surface or along the edges.
        count: i32 = 60, limit 0..=1_000_000, slider 0..=2000;
        /// The least distance between two. One that would be nearer to an earlier one is left out.
        spacing: f32 = 0.0, limit 0.0..=1e6, slider 0.0..=2.0, unit Metres;
        /// How far each is moved out along the normal. Less than 0 sinks them in.
        lift: f32 = 0.0, limit -1e6..=1e6, slider -0.5..=0.5, unit Metres;
        /// The least and the greatest factor on their size.
        scale: [f32; 2] = [0.08, 0.16], limit 0.0..=10000.0, slider 0.0..=2.0;
        /// 0 stands them upright, and 1 along the normal.
        align: f32 = 1.0, limit 0.0..=1.0;
        /// The most that each is turned about its own Y axis, either way.
        turn: f32 = 180.0, limit 0.0..=180.0, unit Degrees;
        /// The colours of each are multiplied by one of these.
        tints: Gradient = white();
        /// Another number gives other places, sizes, turns and tints.
        seed: i32 = 0, slider 0..=100;
        /// The faces, vertices or edges that get copies.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Scatter {
    fn evaluate(
        &self,
        (source, ground, density): Self::Inputs,
        context: &Context,
    ) -> Result<Scene, Failure> {
        let Self { place, count, spacing, lift, scale, align, turn, seed, on, .. } = *self;
        let scatter = werkbank_modelling::Scatter {
            place,
            count,
            spacing,
            lift,
            scale,
            align,
            turn,
            seed,
            on,
            keep_source: false,
        };
        // A tint follows from the place, so it stays when other copies come and go.
        let instance = |matrix: Affine3A| {
            let place = matrix.translation.to_array().map(f32::to_bits);
            let random =
                place.into_iter().fold(Random::new(seed, STREAM), |random, it| random.at(it as _));
            Instance::new(matrix, tint_at(&self.tints, random.unit()))
        };
        let matrices = scatter.matrices(&ground, density, context)?;
        copied(source, matrices.into_iter().map(instance).collect(), context)
    }

    fn summary(&self) -> String {
        format!("on {}", self.place.name())
    }
}

operator! {
    /// Copies a scene onto the cells of a lattice, and places each copy by formulas.
    ///
    /// They read `cell`, which counts cells from the middle along each axis, `t`, which runs from 0
    /// for the first copy towards 1, `random`, which is three numbers from 0 to 1, `index`, `count`,
    /// `time` and the document's parameters. `rotate`, `scale` and `tint` also read `position`, or
    /// its `x`, `y` and `z`. One number stands for three.
    Copies = "scene.copies" key 'O', (source: Scene) -> Scene {
        /// How many there are along X, Y and Z.
        cells: [i32; 3] = [5, 1, 5], limit 0..=4_000_000, slider 1..=100;
        /// In metres.
        position: Code = Code::new("cell * 1.5");
        /// About X, then Y, then Z, in degrees.
        rotate: Code = Code::new("0");
        /// The factor along each axis.
        scale: Code = Code::new("1");
        /// The light that its colours and its glow are multiplied by, which may be greater than 1.
        tint: Code = Code::new("1");
        /// Another number gives another `random`.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Operator for Copies {
    fn evaluate(&self, source: Scene, context: &Context) -> Result<Scene, Failure> {
        let [columns, layers, rows] = self.cells.map(|it| it as u64);
        let count = (columns * layers).saturating_mul(rows);
        werkbank_scene::Copies::check_count(count)
            .map_err(|it| Failure::parameter("cells", it.to_string()))?;
        let middle = (Vec3::from(self.cells.map(|it| it as f32)) - 1.0) / 2.0;
        let cell =
            |at: u64| [at % columns, at / columns / rows, at / columns % rows].map(|it| it as f32);
        let cells = Vec::from_iter((0..count).map(|at| Vec3::from(cell(at)) - middle));
        let random =
            |at: u64| [0, 1, 2].map(|it| Random::new(self.seed, STREAM).at(at as _).at(it).unit());
        let randoms = Vec::from_iter((0..count).map(random).map(Vec3::from));
        let given = [("cell", &cells[..]), ("random", &randoms)];
        let positions = for_each_index((&self.position, "position"), &given, context)?;
        let given = [given[0], given[1], ("position", &positions)];
        let each = |code, name| for_each_index((code, name), &given, context);
        let turns = each(&self.rotate, "rotate")?;
        let (scales, tints) = (each(&self.scale, "scale")?, each(&self.tint, "tint")?);
        let instance = |at: usize| {
            let matrix = placement(scales[at].into(), turns[at].into(), positions[at].into());
            Instance::new(matrix, tints[at].extend(1.0))
        };
        copied(source, (0..cells.len()).map(instance).collect(), context)
    }

    fn summary(&self) -> String {
        format!("{} × {} × {}", self.cells[0], self.cells[1], self.cells[2])
    }
}
