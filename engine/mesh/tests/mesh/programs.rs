//! Vertex programs against plain arithmetic.

use werkbank_mesh::glam::{Affine3A, Vec3, Vec4};
use werkbank_mesh::program::{Area, Command, Number, Parameters, Program, Stream, Sums, Terms};

use crate::with_context;

#[test]
fn every_shape_of_sum_is_the_plain_sum_on_any_number_of_threads() {
    let (mut random, count) = (fastrand::Rng::with_seed(1), 20_001);
    let input = Vec::from_iter((0..count).map(|_| Vec3::from([0; 3].map(|_| random.f32()))));
    let matrix = Affine3A::from_rotation_translation(
        werkbank_mesh::glam::Quat::from_rotation_y(1.0),
        Vec3::X,
    );
    for width in 1..=5 {
        let mut pick = || random.u32(..count as u32);
        let even = Vec::from_iter((0..count * width).map(|_| pick()));
        let sums = Sums::from_iter((0..count).map(|at| vec![(pick(), 0.3); at % 4]));
        let mut program = Program::default();
        program.scratch(
            count,
            [Command::Load(Area::INPUT, Terms::even(width, even.clone(), 0.5)), Command::Store],
        );
        let loads = [(Area::Scratch, Terms::Run(0)), (Area::INPUT, sums.clone().into())];
        let rest = [Command::Scale(0), Command::Transform(0), Command::Store];
        program.output(
            count,
            loads.map(|(area, terms)| Command::Load(area, terms)).into_iter().chain(rest),
        );

        let parameters =
            Parameters { vectors: &[Vec4::new(1.0, 2.0, 3.0, 0.0)], matrices: &[matrix] };
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                with_context(|context| program.run(&input, parameters, context).unwrap())
            })
        });
        assert_eq!(one, three);
        for (at, actual) in one.iter().enumerate() {
            let first: Vec3 =
                even[at * width..][..width].iter().map(|&it| input[it as usize] * 0.5).sum();
            let second: Vec3 = sums.get(at).iter().map(|it| input[it.0 as usize] * it.1).sum();
            let expected = matrix.transform_point3((first + second) * Vec3::new(1.0, 2.0, 3.0));
            assert!(actual.abs_diff_eq(expected, 1e-5));
        }
    }
}

#[test]
fn whole_numbers_are_read_and_are_written_rounded_and_held_to_their_range() {
    let (bytes, shorts, ints) = ([[200_u8, 3]], [[-30_000_i16, 5]], [[-100_000_i32, 7]]);
    let inputs = [
        Stream::new(&bytes, Number::Byte),
        Stream::new(&shorts, Number::Short),
        Stream::new(&ints, Number::Int),
    ];
    let commands = [Number::Byte, Number::Short, Number::Int].into_iter().enumerate().flat_map(
        |(at, number)| {
            let load = Command::Load(Area::Input(at), Terms::Run(0));
            [load, Command::Scale(0), Command::Pack { number, lanes: 2, word: at }]
        },
    );
    let mut program = Program::default();
    program.output(1, commands);
    let parameters = Parameters { vectors: &[Vec4::splat(1.5)], ..Parameters::default() };
    let words: Vec<u32> =
        with_context(|it| program.run_streams(4, &inputs, parameters, it)).unwrap();
    assert_eq!(bytemuck::cast::<_, [u8; 4]>(words[0]), [255, 5, 0, 0]);
    assert_eq!(bytemuck::cast::<_, [i16; 2]>(words[1]), [i16::MIN, 8]);
    assert_eq!([words[2] as i32, words[3] as i32], [-150_000, 11]);
}

#[test]
fn unit_vectors_come_from_any_length() {
    let mut program = Program::default();
    program.output(
        3,
        [Command::Load(Area::INPUT, Terms::Run(0)), Command::Unit(Vec4::Y), Command::Store],
    );
    let input = [1e-30, 1e30, 0.0].map(|it| Vec3::new(3.0, 0.0, 4.0) * it);
    let units =
        with_context(|context| program.run(&input, Parameters::default(), context)).unwrap();
    assert!(units[..2].iter().all(|it| it.abs_diff_eq(Vec3::new(0.6, 0.0, 0.8), 1e-6)));
    assert_eq!(units[2], Vec3::Y);
}
