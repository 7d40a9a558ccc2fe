//! glTF files that are written by hand.

use std::f32::consts::FRAC_1_SQRT_2;

use serde_json::{Value, json};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::{Vec2, Vec3, Vec4};
use werkbank_texture::{Channel, linear_of, srgb_of};

use crate::{
    assert_map, assert_near, faces, hard_edges, is_closed, normals, part_names, pixel, read,
    with_context,
};

const QUARTER_TURN: [f32; 4] = [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2];

/// A file with one node, whose mesh has one primitive.
pub struct File {
    pub json: Value,
    pub bytes: Vec<u8>,
}

impl File {
    fn new(positions: &[[f32; 3]]) -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "accessors": [], "bufferViews": [],
            "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }], "meshes": [{ "primitives": [{}] }],
        });
        let mut file = Self { json, bytes: Vec::new() };
        file.primitive()["attributes"]["POSITION"] = file.floats(positions);
        file
    }

    fn triangle() -> Self {
        Self::new(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]])
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Gives its number.
    fn add(&mut self, list: &str, item: Value) -> Value {
        let items = self.json[list].as_array_mut().unwrap();
        items.push(item);
        (items.len() - 1).into()
    }

    fn view(&mut self, bytes: &[u8]) -> Value {
        let view =
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        self.bytes.extend(bytes);
        self.add("bufferViews", view)
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, width: usize, count: usize) -> Value {
        let (view, kind) =
            (self.view(bytes), ["SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"][width.min(5) - 1]);
        self.add(
            "accessors",
            json!({ "bufferView": view, "componentType": component, "type": kind, "count": count }),
        )
    }

    fn floats<const N: usize>(&mut self, values: &[[f32; N]]) -> Value {
        let bytes = Vec::from_iter(values.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
        self.accessor(&bytes, 5126, N, values.len())
    }

    fn indices(&mut self, indices: &[u8]) {
        self.primitive()["indices"] = self.accessor(indices, 5121, 1, indices.len());
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        let (header, json) =
            (::gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 }, json.to_string());
        let glb =
            ::gltf::Glb { header, json: json.as_bytes().into(), bin: Some(self.bytes[..].into()) };
        glb.to_vec().unwrap()
    }

    fn mesh(&self) -> Mesh {
        read(self.glb()).unwrap().0
    }
}

/// Tetrahedra in which no two triangles share a vertex, each given by its last two points.
fn tetrahedra(tips: &[[[f32; 3]; 2]]) -> File {
    let corners = |&[a, b]: &[[f32; 3]; 2]| {
        [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3].map(|it| [[0.0; 3], [1.0, 0.0, 0.0], a, b][it])
    };
    File::new(&Vec::from_iter(tips.iter().flat_map(corners)))
}

const UPPER: [[f32; 3]; 2] = [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// A skinned triangle with a clip and a textured material.
pub fn everything() -> File {
    let mut file = File::triangle();
    file.primitive()["attributes"]["JOINTS_0"] =
        file.accessor(&[1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0], 5121, 4, 3);
    file.primitive()["attributes"]["WEIGHTS_0"] =
        file.accessor(&[255, 0, 0, 0].repeat(3), 5121, 4, 3);
    file.primitive()["attributes"]["TEXCOORD_0"] = file.floats(&[[0.0; 2], [1.0, 0.0], [0.0, 1.0]]);
    file.primitive()["material"] = 0.into();
    file.indices(&[0, 1, 2]);
    file.json["scenes"][0]["nodes"] = json!([0, 3]);
    file.json["nodes"] = json!([
        { "mesh": 0, "skin": 0, "translation": [50, 0, 0] },
        { "name": "arm", "translation": [0, 1, 0] },
        { "name": "hip", "children": [1] },
        { "scale": [2, 2, 2], "children": [2] },
    ]);
    let down =
        |by: f32| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -by, 0.0, 1.0];
    file.json["skins"] =
        json!([{ "joints": [1, 2], "inverseBindMatrices": file.floats(&[down(1.0), down(0.0)]) }]);
    let (input, output) =
        (file.floats(&[[0.0], [1.0]]), file.floats(&[Vec4::W.into(), QUARTER_TURN]));
    file.json["animations"] = json!([{
        "name": "wave", "samplers": [{ "input": input, "output": output }],
        "channels": [{ "sampler": 0, "target": { "node": 2, "path": "rotation" } }],
    }]);
    file.json["images"] = json!([{ "bufferView": file.view(&pixel(&[204, 153, 102, 51])) }]);
    file.json["textures"] = json!([{ "source": 0 }]);
    file.json["materials"] = json!([{
        "name": "All", "alphaMode": "BLEND",
        "pbrMetallicRoughness": {
            "baseColorFactor": [0.5, 1, 0.1, 0.5], "roughnessFactor": 0.5,
            "baseColorTexture": { "index": 0 }, "metallicRoughnessTexture": { "index": 0 },
        },
        "normalTexture": { "index": 0, "scale": 2 }, "occlusionTexture": { "index": 0, "strength": 0.5 },
        "emissiveTexture": { "index": 0 }, "emissiveFactor": [1, 1, 0],
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 3 } },
    }]);
    file
}

pub fn posed(mesh: &Mesh, seconds: f32) -> Mesh {
    let skin = mesh.skin.as_ref().unwrap();
    with_context(|it| mesh.posed(&skin.weights, &skin.skeleton.pose(Some(0), seconds), it)).unwrap()
}

fn numbers(mesh: &Mesh) -> Vec<f32> {
    mesh.positions().iter().flat_map(Vec3::to_array).collect()
}

#[test]
fn split_vertices_are_joined_and_solids_that_touch_stay_apart() {
    let mesh = tetrahedra(&[UPPER, [[0.0, -1.0, 0.0], [0.0, 0.0, -1.0]]]).mesh();
    assert!(is_closed(&mesh));
    assert_eq!((mesh.positions().len(), hard_edges(&mesh)), (8, 12));
}

#[test]
fn nodes_are_parts_and_mirrored_ones_look_outward() {
    let mut file = tetrahedra(&[UPPER]);
    file.primitive()["attributes"]["NORMAL"] = file.floats(&[[0.6, 0.8, 0.0]; 12]);
    file.json["scene"] = 1.into();
    file.json["scenes"] = json!([{ "nodes": [3] }, { "nodes": [0] }]);
    file.json["nodes"] = json!([
        { "children": [1, 2], "translation": [0, 0, 5], "rotation": QUARTER_TURN },
        { "mesh": 0, "name": "leg", "translation": [3, 0, 0] },
        { "mesh": 0, "name": "leg", "matrix": [-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] },
        { "mesh": 0, "name": "elsewhere" },
    ]);
    let mesh = file.mesh();
    assert_eq!(part_names(&mesh), ["leg", "leg 2"]);
    assert_near(mesh.parts[0].pivot.as_ref(), &[0.0, 3.0, 5.0], 1e-5);
    assert_near(&[mesh.volume() as f32], &[3.0 / 6.0], 1e-5);
    assert_near(normals(&mesh)[12].as_ref(), Vec3::new(-0.8, -0.3, 0.0).normalize().as_ref(), 1e-5);
}

#[test]
fn every_mode_gives_its_elements() {
    for (mode, counts) in
        [[0, 0], [2, 0], [4, 0], [3, 0], [3, 1], [5, 2], [5, 2]].into_iter().enumerate()
    {
        let mut file = File::new(&[[0.0; 3], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]]);
        file.primitive()["mode"] = mode.into();
        file.indices(if mode == 5 { &[0, 1, 3, 2] } else { &[0, 1, 2, 3] });
        let mesh = file.mesh();
        assert_eq!([mesh.topology().edge_count(), faces(&mesh).len()], counts, "{mode}");
        assert_eq!(mesh.positions().len(), if mode == 4 { 3 } else { 4 });
        assert!(normals(&mesh).iter().all(|&it| it == Vec3::Z));
    }
}

#[test]
fn accessors_may_be_sparse_normalised_and_interleaved() {
    let mut file = File::triangle();
    let (indices, values) =
        (file.view(&[2]), file.view(&[0.0, 7.0, 0.0].map(f32::to_le_bytes).concat()));
    file.json["accessors"][0]["sparse"] = json!({
        "count": 1, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values },
    });
    let view = file.view(&[127, 128, 0, 0, 255, 51, 0, 0].repeat(3));
    file.json["bufferViews"][3]["byteStride"] = 8.into();
    for (name, kind, component, offset) in
        [("TEXCOORD_3", "VEC2", 5120, 0), ("COLOR_1", "VEC3", 5121, 4)]
    {
        let accessor = json!({
            "bufferView": view, "byteOffset": offset, "componentType": component, "type": kind, "count": 3, "normalized": true,
        });
        file.primitive()["attributes"][name] = file.add("accessors", accessor);
    }
    let mesh = file.mesh();
    assert_eq!(mesh.positions()[1..], [Vec3::X, Vec3::Y * 7.0]);
    assert_eq!(mesh.uvs[3].as_deref(), Some(&[Vec2::new(1.0, -1.0); 3][..]));
    assert_eq!(mesh.colors[1].as_deref(), Some(&[Vec4::new(1.0, 0.2, 0.0, 1.0); 3][..]));
}

#[test]
fn a_buffer_may_be_a_data_uri() {
    let mut json = File::triangle().json;
    let uri =
        "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";
    json["buffers"] = json!([{ "byteLength": 36, "uri": uri }]);
    assert_eq!(
        read(format!("\u{feff}{json:#}")).unwrap().0.positions()[..],
        [Vec3::ZERO, Vec3::X, Vec3::Y]
    );
}

#[test]
fn factors_multiply_their_textures() {
    let mut file = everything();
    let (mesh, tinted) = (file.mesh(), |value, factor| srgb_of(linear_of(value) * factor));
    assert_map(&mesh, "All", Channel::Color, &[tinted(0.8, 0.5), 0.6, tinted(0.4, 0.1)]);
    assert_map(&mesh, "All", Channel::Opacity, &[0.1]);
    assert_map(&mesh, "All", Channel::Roughness, &[0.3]);
    assert_map(&mesh, "All", Channel::Metallic, &[0.4]);
    assert_map(&mesh, "All", Channel::Occlusion, &[0.9]);
    assert_map(&mesh, "All", Channel::Emission, &[0.8, 0.6, 0.0]);
    assert_map(
        &mesh,
        "All",
        Channel::Normal,
        (Vec3::new(1.2, 0.4, -0.2).normalize() * 0.5 + 0.5).as_ref(),
    );
    assert_eq!(mesh.surfaces[0].material.as_ref().unwrap().emission_strength, 3.0);
    for (mode, cutoff, opacity) in [("OPAQUE", 0.5, 1.0), ("MASK", 0.11, 0.0), ("MASK", 0.09, 1.0)]
    {
        file.json["materials"][0]["alphaMode"] = mode.into();
        file.json["materials"][0]["alphaCutoff"] = cutoff.into();
        assert_map(&file.mesh(), "All", Channel::Opacity, &[opacity]);
    }
}

#[test]
fn the_uvs_of_the_first_texture_come_first_with_its_transform() {
    let mut file = everything();
    file.primitive()["attributes"]["TEXCOORD_1"] = file.floats(&[[1.0, 0.0]; 3]);
    let transform = json!({ "texCoord": 1, "scale": [2, 1], "rotation": 90_f32.to_radians(), "offset": [0.5, 1] });
    file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({ "KHR_texture_transform": transform });
    let (mesh, warnings) = read(file.glb()).unwrap();
    assert_near(mesh.uvs[0].as_ref().unwrap()[0].as_ref(), &[0.5, -1.0], 1e-6);
    assert_eq!(mesh.uvs[1].as_ref().unwrap()[2], Vec2::Y);
    assert!(warnings[0].starts_with("the normal map of `All` lies on other UVs"), "{warnings:?}");
}

#[test]
fn a_skin_follows_its_joints_and_so_does_a_node_that_moves() {
    let mut file = everything();
    let (at_rest, turned) = ([0, 0, 0, 2, 0, 0, 0, 2, 0], [0, 0, 0, 0, 2, 0, -2, 0, 0]);
    for joints in [&["hip", "arm"][..], &["hip"]] {
        let mesh = file.mesh();
        let skeleton = &mesh.skin.as_ref().unwrap().skeleton;
        assert_eq!(Vec::from_iter(skeleton.joints.iter().map(|it| &*it.name)), joints);
        assert_eq!(&*skeleton.clips[0].name, "wave");
        for (mesh, wanted) in
            [(posed(&mesh, 0.0), at_rest), (posed(&mesh, 1.0), turned), (mesh, at_rest)]
        {
            assert_near(&numbers(&mesh), &wanted.map(|it: i8| it.into()), 1e-5);
        }
        file.json["nodes"][0] = json!({});
        file.json["nodes"][1] = json!({ "mesh": 0 });
    }
}

#[test]
fn what_is_left_out_is_a_warning() {
    let mut file = File::triangle();
    file.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    file.json["cameras"] = json!([{}]);
    file.json["extensionsUsed"] = json!(["KHR_materials_sheen", "KHR_texture_transform"]);
    let wanted = ["the extension KHR_materials_sheen is", "cameras are", "morph targets are"];
    assert_eq!(read(file.glb()).unwrap().1, wanted.map(|it| format!("{it} left out")));
}

#[test]
fn faults_are_told_with_their_place() {
    let error_after = |change: &dyn Fn(&mut File)| {
        let mut file = File::triangle();
        change(&mut file);
        read(file.glb()).unwrap_err()
    };
    let draco = json!(["KHR_draco_mesh_compression"]);
    let crowd = |file: &mut File| {
        file.indices(&[0, 1, 2].repeat(100_000));
        file.json["nodes"] = vec![json!({ "mesh": 0 }); 501].into();
        file.json["scenes"] = Value::Null;
    };
    for (error, wanted) in [
        (error_after(&|it| it.indices(&[0, 1, 3])), "accessor 1: element 2 names vertex 3"),
        (
            error_after(&|it| *it = File::new(&[[f32::NAN; 3]; 3])),
            "accessor 0: element 0 is not a finite",
        ),
        (
            error_after(&|it| it.json["accessors"][0]["count"] = u32::MAX.into()),
            "accessor 0: it claims 4294967295",
        ),
        (error_after(&|it| it.bytes.truncate(20)), "buffer view 0: it ends at byte 36"),
        (
            error_after(&|it| it.json["nodes"][0]["children"] = json!([0])),
            "node 0: it is its own ancestor",
        ),
        (error_after(&|it| it.json["nodes"][0]["mesh"] = 1.into()), "node 0: there is no mesh 1"),
        (
            error_after(&|it| it.json["extensionsRequired"] = draco.clone()),
            "needs the extension KHR_draco",
        ),
        (error_after(&crowd), "50100000 faces, and a mesh may have 50 million"),
        (read(&File::triangle().glb()[..100]).unwrap_err(), "cut short"),
    ] {
        assert!(error.contains(wanted), "{error}");
    }
}
