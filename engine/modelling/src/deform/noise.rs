//! Moves vertices at random, each on its own or smoothly.

use std::array::from_fn;

use werkbank_graph::{Context, Failure, Marking, Operator, choice, operator};
use werkbank_jit::{Float, Int};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::Vec3;

use super::movers::Movers;
use crate::lanes::{Lane, Lanes, compute};
use crate::random::{Random, in_cube, signed};

const RANDOMIZE_STREAM: u32 = 0x6a69_7474;
const PERLIN_STREAM: u32 = 0x7761_7665;

/// Makes the highest peaks of the noise about 1.
const PEAK_GAIN: f32 = 1.5;

/// Odd numbers with no pattern in their bits, by which a step along each axis changes a hash.
const STRIDES: [u32; 4] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d, 0x27d4_eb2f];

operator! {
    /// Moves each vertex by a random amount of its own.
    Randomize = "mesh.randomize" key 'R', (source: Mesh) -> Mesh {
        /// How far at most, either way along each axis.
        amount: [f32; 3] = [0.05; 3], limit 0.0..=10000.0, slider 0.0..=0.5, unit Metres;
        /// How far at most, in or out along its normal.
        along_normal: f32 = 0.0, limit 0.0..=10000.0, slider 0.0..=0.5, unit Metres;
        /// Another number gives other moves.
        seed: i32 = 0, slider 0..=100;
        /// The vertices that move.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Randomize {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let normals = normals_if(self.along_normal != 0.0, &source, context)?;
        let random = Random::new(self.seed, RANDOMIZE_STREAM);
        Movers::new(&source, self.on, context).map(|vertex, position| {
            let random = random.at(vertex);
            let outward = |normal: &Vec3| *normal * (signed(random.at(3)) * self.along_normal);
            let outward = normals.get(vertex).map_or(Vec3::ZERO, outward);
            position + in_cube(random) * Vec3::from(self.amount) + outward
        })
    }
}

fn normals_if(are_needed: bool, mesh: &Mesh, context: &Context) -> Result<Vec<Vec3>, Failure> {
    if are_needed { mesh.vertex_normals(context) } else { Ok(Vec::new()) }
}

choice! {
    /// Where noise moves a vertex.
    NoiseDirection {
        /// In and out along its normal.
        Normal = "normal",
        /// In every direction, so that what touches stays together.
        All = "all",
    }
}

operator! {
    /// Dents and warps a mesh with smooth noise, for rocks, terrain, cloth and blobs.
    ///
    /// The noise has four dimensions: three of space, and `phase`.
    Perlin = "mesh.perlin", (source: Mesh) -> Mesh {
        /// About how far the highest peaks move.
        amount: f32 = 0.15, limit -10000.0..=10000.0, slider 0.0..=0.5, unit Metres;
        /// How wide the largest bumps are.
        size: f32 = 0.5, limit 0.0001..=100000.0, slider 0.05..=2.0, unit Metres;
        /// How many layers there are, each twice as fine as the one before.
        octaves: i32 = 3, limit 1..=12, slider 1..=8;
        /// How strong each layer is beside the one before.
        roughness: f32 = 0.5, limit 0.0..=1.0;
        /// Changes the shape smoothly, and wholly in a step of 1. Give it `time` to animate.
        phase: f32 = 0.0, limit -1e6..=1e6, slider 0.0..=4.0;
        /// Whether vertices move along their normals or in all directions.
        direction: NoiseDirection = NoiseDirection::Normal;
        /// Another number gives another shape.
        seed: i32 = 0, slider 0..=100;
        /// The vertices that move.
        on: Marking = Marking::ALL;
    }
}

impl Perlin {
    /// Three unrelated sums of all layers, in metres.
    fn layers<'b>(&self, position: &[Float<'b>]) -> [Float<'b>; 3] {
        let builder = position[0].builder();
        let strengths = std::iter::successors(Some(1.0_f32), |it| Some(it * self.roughness));
        let strengths = strengths.take(self.octaves as usize);
        // Unrelated layers add up as their squares do.
        let total = strengths.clone().map(|it| it * it).sum::<f32>().sqrt();
        let mut sums = [builder.float(0.0); 3];
        for (octave, strength) in strengths.enumerate() {
            // Noise is 0 on its lattice, so that must not line up with a mesh or another layer.
            let random = Random::new(self.seed, PERLIN_STREAM).at(octave);
            let shift = |axis: usize| random.at(axis).unit();
            let fineness = (1 << octave) as f32;
            let scale = builder.uniform(fineness / self.size);
            let phase = f64::from(self.phase * fineness) + f64::from(shift(3));
            let place = from_fn(|axis| match position.get(axis) {
                Some(&along) => {
                    let along = along * scale + builder.uniform(shift(axis));
                    (along.floor().to_int(), along.fract())
                }
                None => (
                    builder.uniform_int(phase.floor() as i64 as i32),
                    builder.uniform((phase - phase.floor()) as f32),
                ),
            });
            let layer = gradient_noise(place, builder.uniform_int(random.0 as i32));
            let gain = builder.uniform(self.amount * PEAK_GAIN * strength / total);
            sums = from_fn(|axis| sums[axis] + layer[axis] * gain);
        }
        sums
    }
}

/// Three noises at a place, which is a cell and a fraction along each of four axes. They share their
/// gradients, and meet them with offsets that are at right angles to each other.
fn gradient_noise<'b>(place: [(Int<'b>, Float<'b>); 4], seed: Int<'b>) -> [Float<'b>; 3] {
    let fades = place.map(|(_, it)| it * it * it * (it * (it * 6.0 - 15.0) + 10.0));
    let code = |axis: usize, side: usize| (place[axis].0 + side as i32) * STRIDES[axis] as i32;
    let offset = |axis: usize, side: usize| place[axis].1 - side as f32;
    // The fourth axis is the same for all vertices, so it is blended first, and at no cost.
    let shares = [1.0 - fades[3], fades[3]].map(|it| it * (1.0 / (1_u32 << 31) as f32));
    let corner = |corner: usize| {
        let sides: [usize; 3] = from_fn(|axis| corner >> axis & 1);
        let cell = code(0, sides[0]) + code(1, sides[1]) + code(2, sides[2]);
        let hashes = [0, 1].map(|side| mixed(cell + (code(3, side) ^ seed)));
        // Each byte of a hash is one component of a gradient.
        let blend = |byte: usize, [before, after]: [Float<'b>; 2]| {
            let component = |side: usize| (hashes[side] << (8 * byte as i32)).to_float();
            component(0) * before + component(1) * after
        };
        let [a, b, c, d] = from_fn(|byte| blend(byte, shares));
        let fourth = |byte| blend(byte, [0, 1].map(|side| shares[side] * offset(3, side)));
        let [x, y, z] = from_fn(|axis| offset(axis, sides[axis]));
        [
            a * x + b * y + c * z + fourth(3),
            b * x - a * y + d * z - fourth(2),
            c * x - d * y - a * z + fourth(1),
        ]
    };
    let mix = |axis: usize, [from, to]: [[Float<'b>; 3]; 2]| -> [Float<'b>; 3] {
        from_fn(|at| from[at] + (to[at] - from[at]) * fades[axis])
    };
    mix(2, [0, 4].map(|z| mix(1, [0, 2].map(|y| mix(0, [0, 1].map(|x| corner(x + y + z)))))))
}

fn mixed(bits: Int) -> Int {
    let bits = (bits ^ bits.shr_unsigned(16)) * 0x21f0_aaad;
    let bits = (bits ^ bits.shr_unsigned(15)) * 0x735a_2d97;
    bits ^ bits.shr_unsigned(15)
}

impl Operator for Perlin {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let is_outward = self.direction == NoiseDirection::Normal;
        let normals = normals_if(is_outward, &source, context)?;
        let columns = [Lanes::of(source.positions()), Lanes::of(&normals)];
        let moved =
            compute(source.positions().len(), &columns, context, |Lane { values, .. }| {
                let (position, normal, noise) = (&values[0], &values[1], self.layers(&values[0]));
                let step =
                    |axis: usize| if is_outward { normal[axis] * noise[0] } else { noise[axis] };
                Ok([0, 1, 2].map(|axis| position[axis] + step(axis)))
            })?;
        Movers::new(&source, self.on, context).put(moved)
    }

    fn summary(&self) -> String {
        format!("{} octave{}", self.octaves, if self.octaves == 1 { "" } else { "s" })
    }
}
