//! Meshes that are built by hand, written, and read by other people's code.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use gltf::material::AlphaMode;
use gltf::mesh::Mode;
use werkbank_graph::{Cache, Color, Context, Depth, Failure, Job, Operator, Size};
use werkbank_mesh::glam::{Affine3A, Mat4, Quat, Vec2, Vec3, Vec4};
use werkbank_mesh::{
    Clip, Column, Interpolation, Joint, Mesh, Part, PartId, Polygons, Property, Skeleton, Skin,
    Structure, Surface, SurfaceId, Topology, Track, VertexId, Weights,
};
use werkbank_model::{Model, ModelFiles, ModelFormat, ModelOptions};
use werkbank_tests::{Imported, Sandbox, validate_gltf};
use werkbank_texture::{Bitmap, Channel, Checker, Material, Pbr, Perlin};

fn with_context<T>(work: impl FnOnce(&Context) -> Result<T, Failure>) -> T {
    work(&Context::new(&Cache::default(), &Job::default())).unwrap()
}

fn options(format: ModelFormat) -> ModelOptions {
    let (name, size) = ("Öl fass #1".into(), Some(Size::Fit([16; 2])));
    ModelOptions { format, name, size, depth: Depth::Eight, names: Vec::new() }
}

/// Writes all files of a mesh, and gives the first.
fn write(mesh: &Mesh, format: ModelFormat, sandbox: &Sandbox) -> PathBuf {
    let (options, first) = (options(format), format!("first.{}", format.extension()));
    let model = Model::new(mesh, &options).unwrap();
    for file in model.files() {
        let mut bytes = Vec::new();
        with_context(|context| model.write(&file, context, &mut bytes));
        sandbox.write(file.beside.as_ref().map_or(&first, |it| &it.name), bytes);
    }
    sandbox.path(first)
}

/// The GLB of a mesh, after both kinds of glTF have passed the validator.
fn glb(mesh: &Mesh) -> gltf::Gltf {
    let sandbox = Sandbox::default();
    let files = [ModelFormat::Glb, ModelFormat::Gltf].map(|it| write(mesh, it, &sandbox));
    files.iter().for_each(|file| validate_gltf(file));
    gltf::Gltf::from_slice(&fs::read(&files[0]).unwrap()).unwrap()
}

fn primitives(file: &gltf::Gltf) -> Vec<gltf::Primitive<'_>> {
    file.meshes().flat_map(|mesh| mesh.primitives()).collect()
}

fn text(mesh: &Mesh, format: ModelFormat) -> String {
    fs::read_to_string(write(mesh, format, &Sandbox::default())).unwrap()
}

/// Squares in a row along X, which look along Z and have an upright texture.
fn strip(count: u32) -> Mesh {
    let points = (0..=count).flat_map(|x| [0.0, 1.0].map(|y| Vec3::new(x as f32, y, 0.0)));
    let faces = Polygons::of((0..count).map(|at| [0, 2, 3, 1].map(|it| 2 * at + it)));
    mapped(Mesh::new(faces, points.collect()).unwrap(), |it| Vec2::new(it.x, 1.0 - it.y))
}

fn mapped(mut mesh: Mesh, uv: impl Fn(Vec3) -> Vec2) -> Mesh {
    let corners = mesh.topology().polygons().items().iter();
    mesh.uvs[0] = Some(corners.map(|&vertex| uv(mesh.positions()[vertex])).collect());
    mesh
}

fn material(pbr: Pbr, maps: &[(Channel, &Bitmap)]) -> Material {
    let map = |channel| maps.iter().find(|it| it.0 == channel).map(|it| it.1.clone());
    with_context(|context| pbr.evaluate(Channel::ALL.map(map).into(), context)).0
}

/// A strip with a face for each of the surfaces.
fn covered(surfaces: impl IntoIterator<Item = (&'static str, Option<Material>)>) -> Mesh {
    let surfaces =
        surfaces.into_iter().map(|it| Surface { name: it.0.into(), material: it.1, tiling: 1.0 });
    let surfaces: Arc<[_]> = surfaces.collect();
    let mut mesh = strip(surfaces.len() as u32);
    mesh.structure.face_surfaces = (0..surfaces.len() as u32).map(SurfaceId).collect();
    mesh.surfaces = surfaces;
    mesh
}

fn noise() -> Bitmap {
    with_context(|context| Perlin::default().evaluate((), context))
}

#[test]
fn mirrored_uvs_split_vertices_with_opposite_tangent_signs() {
    let file = glb(&mapped(strip(2), |it| Vec2::new((it.x - 1.0).abs(), 1.0 - it.y)));
    let primitive = &primitives(&file)[0];
    let reader = primitive.reader(|_| file.blob.as_deref());
    let vertices = reader.read_positions().unwrap().zip(reader.read_tangents().unwrap());
    let mut seen =
        Vec::from_iter(vertices.map(|(at, it)| [at[0], it[0], it[3]].map(|it| it as i8)));
    seen.sort_unstable();
    let wanted = [[0, -1, -1], [1, -1, -1], [1, 1, 1], [2, 1, 1]];
    assert_eq!(seen, wanted.map(|it| [it; 2]).concat());
}

#[test]
fn a_triangle_without_area_has_unit_normals() {
    for last in [Vec3::ZERO, Vec3::X * 2.0] {
        let mesh = Mesh::new(Polygons::of([[0, 1, 2]]), vec![Vec3::ZERO, Vec3::X, last]).unwrap();
        let file = glb(&mapped(mesh, |it| it.truncate()));
        let primitive = &primitives(&file)[0];
        let normals = primitive.reader(|_| file.blob.as_deref()).read_normals().unwrap();
        assert_eq!(normals.filter(|&it| Vec3::from(it).is_normalized()).count(), 3);
    }
}

#[test]
fn indices_are_short_as_long_as_they_fit() {
    for (faces, bytes) in [(32_766, 2), (32_767, 4)] {
        let file = glb(&strip(faces));
        assert_eq!(primitives(&file)[0].indices().unwrap().size(), bytes);
    }
}

#[test]
fn even_channels_are_linear_factors_and_opacity_chooses_its_mode() {
    let (noise, checker) = (noise(), with_context(|it| Checker::default().evaluate((), it)));
    let (color, emission) = (Color([0.5, 0.0, 1.0, 1.0]), Color([1.0, 0.5, 0.0, 1.0]));
    let even = Pbr { color, emission, emission_strength: 4.0, roughness: 0.25, ..Pbr::default() };
    let all = Channel::ALL.map(|it| (it, &noise));
    let all = Vec::from_iter(all.into_iter().filter(|it| it.0 != Channel::Normal));
    let mut mesh = covered([
        ("even", Some(material(even, &[]))),
        ("glass", Some(material(Pbr { opacity: 0.5, ..Pbr::default() }, &all[..1]))),
        ("fence", Some(material(Pbr::default(), &[(Channel::Opacity, &checker)]))),
        ("all", Some(material(Pbr::default(), &all))),
        ("twin", Some(material(Pbr::default(), &all))),
        ("", None),
    ]);
    let file = glb(&mesh);
    let modes = Vec::from_iter(file.materials().map(|it| it.alpha_mode()));
    let (opaque, blend) = (AlphaMode::Opaque, AlphaMode::Blend);
    assert_eq!(modes, [opaque, blend, AlphaMode::Mask, blend, blend, opaque]);
    assert_eq!(file.images().len(), 1 + 1 + 4);
    let even = file.materials().next().unwrap();
    let pbr = even.pbr_metallic_roughness();
    assert!(Vec4::from(pbr.base_color_factor()).abs_diff_eq([0.214, 0.0, 1.0, 1.0].into(), 1e-4));
    assert_eq!((pbr.roughness_factor(), pbr.metallic_factor()), (0.25, 0.0));
    assert!(Vec3::from(even.emissive_factor()).abs_diff_eq([1.0, 0.214, 0.0].into(), 1e-4));
    assert_eq!(even.emissive_strength(), Some(4.0));

    // Textures need UVs, and a set keeps its number.
    mesh.uvs.swap(0, 2);
    mesh.colors[1] = Some(Column::filled(Vec4::new(2.0, -1.0, f32::NAN, 0.5), 24));
    let file = glb(&mesh);
    let primitive = &primitives(&file)[0];
    let reader = primitive.reader(|_| file.blob.as_deref());
    assert!(reader.read_tex_coords(2).unwrap().into_f32().any(|it| it == [1.0; 2]));
    assert!(reader.read_colors(1).unwrap().into_rgba_u16().all(|it| it == [65535, 0, 0, 32768]));
}

#[test]
fn parts_turn_about_their_pivots_and_any_name_stays_a_name() {
    let names = ["a\nv 9 9 9\r\\", "A v 9 9 9 /", "../\"%20\u{2028}#"];
    let painted = |color| Some(material(Pbr::default(), &[(color, &noise())]));
    let maps = [Channel::Color, Channel::Height, Channel::Roughness].map(painted);
    let mut mesh = covered(names.into_iter().zip(maps));
    let part = |at: usize| Part { name: names[at].into(), pivot: Vec3::new(at as f32, 0.5, 0.0) };
    (mesh.parts, mesh.structure.face_parts) =
        ((0..3).map(part).collect(), (0..3).map(PartId).collect());
    let file = glb(&mesh);
    for (at, (node, primitive)) in file.nodes().zip(primitives(&file)).enumerate() {
        assert_eq!([node.name(), primitive.material().name()], [Some(names[at]); 2]);
        assert_eq!(node.transform().decomposed().0, [at as f32, 0.5, 0.0]);
        assert_eq!(primitive.bounding_box().min, [0.0, -0.5, 0.0]);
    }
    let sandbox = Sandbox::default();
    for format in ModelFormat::ALL {
        let imported = Imported::of(&write(&mesh, format, &sandbox));
        assert_eq!(imported.bounds(), [[0.0; 3], [3.0, 1.0, 0.0]], "{format:?}");
        assert_eq!(imported.count("Meshes"), if format.has_textures() { 3 } else { 1 });
    }
    let obj = text(&mesh, ModelFormat::Obj);
    assert_eq!(obj.split(['\n', '\r']).filter(|it| it.starts_with("v ")).count(), 8);
    let mtl = String::from_utf8(sandbox.read("Öl_fass__1.mtl")).unwrap();
    let named =
        mtl.lines().filter(|it| it.starts_with("map_")).flat_map(|it| it.rsplit(' ').next());
    assert_eq!(named.filter(|name| sandbox.path(name).is_file()).count(), 3, "{mtl}");
}

#[test]
fn an_obj_shares_what_is_equal_and_splits_a_vertex_of_two_colours() {
    let mut mesh = strip(2);
    let [red, blue] = [Vec4::X, Vec4::Z].map(|it| [it + Vec4::W; 4]);
    mesh.colors[0] = Some([red, blue].concat().into());
    let wanted = "v 0 0 0 1 0 0\nv 0 1 0 1 0 0\nv 1 0 0 1 0 0\nv 1 1 0 1 0 0\nv 2 0 0 0 0 1\n\
                  v 2 1 0 0 0 1\nv 1 0 0 0 0 1\nv 1 1 0 0 0 1\n\
                  vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvt 2 0\nvt 2 1\nvn 0 0 1\no Öl_fass__1\ns 1\n\
                  f 1/1/1 3/2/1 4/3/1 2/4/1\nf 7/2/1 5/5/1 6/6/1 8/3/1\n";
    assert_eq!(text(&mesh, ModelFormat::Obj).split_once('\n').unwrap().1, wanted);
}

#[test]
fn wires_points_and_nothing_at_all_are_valid() {
    let loose = |faces: Polygons, wires: &[[u32; 2]], count: u8| {
        let wires = Vec::from_iter(wires.iter().map(|it| it.map(VertexId)));
        let structure = Structure::new(Topology::new(count.into(), faces, &wires).unwrap());
        let points = (0..count).map(f32::from).map(|it| Vec3::new(it, it * it, 0.0));
        Mesh::of(structure, points.collect()).unwrap()
    };
    let mesh = loose(Polygons::of([[0, 1, 2]]), &[[2, 3], [3, 4], [0, 1]], 6);
    let file = glb(&mesh);
    let counts = primitives(&file).into_iter().map(|it| (it.mode(), it.indices().unwrap().count()));
    assert!(counts.eq([(Mode::Triangles, 3), (Mode::Lines, 4), (Mode::Points, 1)]));
    assert!(text(&mesh, ModelFormat::Obj).ends_with("o wires\nl 3 4\nl 4 5\np 6\n"));
    for format in [ModelFormat::Glb, ModelFormat::Obj] {
        assert_eq!(Imported::of(&write(&mesh, format, &Sandbox::default())).count("Faces"), 4);
    }
    let cloud = loose(Polygons::default(), &[], 2);
    assert_eq!(primitives(&glb(&cloud)).len(), 1);
    assert!(Model::new(&cloud, &options(ModelFormat::Stl)).is_err());
    let empty = loose(Polygons::default(), &[], 0);
    assert_eq!(glb(&empty).meshes().len(), 0);
    assert_eq!(text(&empty, ModelFormat::Stl).len(), 84);
}

fn joint(parent: Option<u16>, offset: Affine3A) -> Joint {
    let (translation, rotation, scale) = (Vec3::X, Quat::from_rotation_z(0.3), Vec3::ONE);
    let inverse_bind = Affine3A::from_translation(Vec3::NEG_X);
    Joint { name: "bone".into(), parent, offset, translation, rotation, scale, inverse_bind }
}

fn skinned(joints: Vec<Joint>, clips: Vec<Clip>) -> Mesh {
    let shares = [&[][..], &[(0, 1.0)], &[(0, 0.1), (1, 0.7), (2, 0.3)], &[(2, 1.0)]];
    let weights = shares.map(|it| Weights::strongest(it.iter().copied())).to_vec().into();
    let mut mesh = strip(1);
    mesh.skin = Some(Skin { skeleton: Arc::new(Skeleton { joints, clips }), weights });
    mesh
}

#[test]
fn a_skin_keeps_its_offsets_its_clips_and_the_vertices_that_follow_nothing() {
    let sheared = Affine3A::from_scale([2.0, -1.0, 1.0].into()) * Affine3A::from_rotation_z(0.5);
    let joints =
        vec![joint(None, sheared), joint(Some(0), Affine3A::IDENTITY), joint(None, sheared)];
    let track = |joint, property, interpolation, keys: u8, each: u8| Track {
        joint,
        property,
        interpolation,
        times: (0..keys).map(f32::from).collect(),
        values: (0..keys * each).map(|it| Vec4::new(it.into(), 1.0, 0.0, 0.0)).collect(),
    };
    let tracks = vec![
        track(0, Property::Rotation, Interpolation::Cubic, 2, 3),
        track(1, Property::Translation, Interpolation::Linear, 3, 1),
        track(2, Property::Scale, Interpolation::Cubic, 1, 3),
    ];
    let clips = [tracks, vec![]].map(|tracks| Clip { name: "wave".into(), tracks });
    let mesh = skinned(joints, clips.into());
    let file = glb(&mesh);

    let mut places = vec![Mat4::ZERO; file.nodes().len()];
    let mut open = Vec::from_iter(file.scenes().flat_map(|it| it.nodes()).zip([Mat4::IDENTITY; 2]));
    while let Some((node, parent)) = open.pop() {
        let place = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        places[node.index()] = place;
        open.extend(node.children().map(|child| (child, place)));
    }
    let own = Mat4::from_rotation_translation(Quat::from_rotation_z(0.3), Vec3::X);
    let wanted = [sheared * own, sheared * own * own, sheared * own, Mat4::IDENTITY];
    let joints = Vec::from_iter(file.skins().flat_map(|it| it.joints()));
    assert_eq!(joints.len(), 4);
    joints.iter().zip(wanted).for_each(|it| assert!(places[it.0.index()].abs_diff_eq(it.1, 1e-5)));
    let primitive = &primitives(&file)[0];
    let reader = primitive.reader(|_| file.blob.as_deref());
    let mut all = reader.read_positions().unwrap().zip(reader.read_joints(0).unwrap().into_u16());
    assert!(all.any(|it| it == ([0.0; 3], [3, 0, 0, 0])));
    let imported = Imported::of(&write(&mesh, ModelFormat::Glb, &Sandbox::default()));
    assert_eq!([imported.count("Animations"), imported.count("Animation Channels")], [1, 3]);
}

#[test]
fn what_a_format_cannot_hold_is_refused_before_any_work() {
    let refusal = |mesh: &Mesh| Model::new(mesh, &options(ModelFormat::Gltf)).err();
    let rig = |count| skinned(vec![joint(None, Affine3A::IDENTITY); count], vec![]);
    assert!(refusal(&rig(65_535)).is_none());
    assert!(refusal(&rig(65_536)).unwrap().to_string().contains("limit of 65535"));
    assert!(refusal(&mapped(strip(1), |_| Vec2::NAN)).unwrap().to_string().contains("corner 0"));
}
