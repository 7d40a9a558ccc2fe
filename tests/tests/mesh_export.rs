//! The export of mesh documents, judged by Khronos's validator and by assimp.

use werkbank_mesh::glam::Vec3;
use werkbank_tests::{Image, Imported, Outcome, Sandbox, validate_gltf};

const PILLOW: &str = "graph.root = 'smooth'
    op.box = { kind = 'mesh.cube' }
    op.flat = { kind = 'mesh.transform', in.source = 'box', scale = [1, 0.3, 1] }
    op.smooth = { kind = 'mesh.subdivide', in.source = 'flat', levels = 3 }";

/// A cube whose colour and height are noise.
const CRATE: &str = "graph.root = 'covered'
    op.box = { kind = 'mesh.cube' }
    op.paint = { kind = 'texture.perlin', seed = 1 }
    op.bumps = { kind = 'texture.perlin', seed = 5 }
    op.wood = { kind = 'material.pbr', in.color = 'paint', in.height = 'bumps', resolution = [32, 16] }
    op.covered = { kind = 'mesh.material', in.source = 'box', in.material = 'wood', label = 'Old wood' }";

/// Two parts, of which one has a material, and wires. All swing on bones and are mirrored.
const PUPPET: &str = r#"graph.root = 'mirrored'
    op.box = { kind = 'mesh.cube' }
    op.ball = { kind = 'mesh.sphere' }
    op.cage = { kind = 'mesh.delete', in.source = 'box', keep_edges = true }
    op.body = { kind = 'mesh.part', in.source = 'box', label = "f 1 2 3\nf 1 2 3" }
    op.red = { kind = 'mesh.material', in.source = 'ball', label = "../x\\\r\np 1" }
    op.tinted = { kind = 'mesh.color', in.source = 'red' }
    op.head = { kind = 'mesh.part', in.source = 'tinted', label = 'Kopf 石' }
    op.all = { kind = 'mesh.add', in.source = 'body', in.second = 'head', in.third = 'cage' }
    op.rigged = { kind = 'mesh.bones', in.source = 'all', swing = 1 }
    op.mirrored = { kind = 'mesh.transform', in.source = 'rigged', scale = [-1, 2, 1], rotate = [10, 20, 30] }"#;

const TEXTURES: [&str; 3] = ["a_Old_wood_color.png", "a_Old_wood_normal.png", "a_Old_wood_orm.png"];

/// The project `art` with the mesh `a.frd`.
fn project(body: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    write_mesh(&sandbox, body);
    sandbox
}

fn write_mesh(sandbox: &Sandbox, body: &str) {
    sandbox.write("art/a.frd", document(1, body));
}

fn document(number: u32, body: &str) -> String {
    let identity = format!("format = 1\nguid = '{}'\nname = 'Crate'", Sandbox::guid(number));
    format!("{identity}\napp = 'mesh'\nobject = 'mesh'\n{body}\n")
}

fn text(sandbox: &Sandbox, file: &str) -> String {
    String::from_utf8(sandbox.read(file)).unwrap()
}

/// How many words follow the key, in each line of an OBJ that has it.
fn lengths(obj: &str, key: &str) -> Vec<usize> {
    let lines = obj.lines().filter(|line| line.split(' ').next() == Some(key));
    lines.map(|line| line.split(' ').count() - 1).collect()
}

/// The normal and the corners of each triangle of an STL.
fn facets(stl: &[u8]) -> Vec<[Vec3; 4]> {
    assert_eq!(stl[80..84], ((stl.len() as u32 - 84) / 50).to_le_bytes());
    let facets = stl[84..].chunks(50).map(|facet| {
        let numbers = Vec::from_iter(facet.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)));
        [0, 3, 6, 9].map(|at| Vec3::from_slice(&numbers[at..]))
    });
    facets.collect()
}

#[test]
fn every_mesh_of_the_gallery_is_valid_and_loads_whole() {
    let sandbox = Sandbox::default();
    sandbox.run("new art --gallery").succeeded();
    write_mesh(&sandbox, CRATE);
    sandbox.write("art/puppet.frd", document(2, PUPPET));
    let listed = sandbox.run("list art --json").succeeded().stdout;
    let documents: Vec<serde_json::Value> = serde_json::from_str(&listed).unwrap();
    let meshes = Vec::from_iter(documents.iter().filter(|it| it["object"] == "mesh"));
    assert!(meshes.len() >= 2);
    for (at, file) in meshes.iter().flat_map(|it| it["file"].as_str()).enumerate() {
        let [glb, obj] = ["glb", "obj"].map(|extension| {
            sandbox.run(&format!("export art/{file} -o {at}.{extension} --size 64")).succeeded();
            sandbox.path(format!("{at}.{extension}"))
        });
        validate_gltf(&glb);
        let lines = text(&sandbox, &format!("{at}.obj"));
        let [faces, wires, points] = ["f", "l", "p"].map(|key| lengths(&lines, key));
        let triangles: usize = faces.iter().map(|corners| corners - 2).sum();
        let loose = wires.len() + points.len();
        assert!(triangles + loose > 0, "{file}");
        assert_eq!(Imported::of(&glb).count("Faces"), triangles + loose, "{file}");
        assert_eq!(Imported::of(&obj).count("Faces"), faces.len() + loose, "{file}");
    }
}

#[test]
fn a_pillow_is_384_quads_in_one_file_and_needs_no_graphics_adapter() {
    let sandbox = project(PILLOW);
    for (file, faces) in [("a.obj", 384), ("a.glb", 768), ("a.stl", 768)] {
        let mut command = sandbox.command();
        command.env("VK_ICD_FILENAMES", sandbox.path("none")).env("WGPU_BACKEND", "vulkan");
        Outcome::of(command.args(["export", "art/a.frd", "-o", file])).succeeded();
        assert_eq!(Imported::of(&sandbox.path(file)).count("Faces"), faces);
    }
    let obj = text(&sandbox, "a.obj");
    assert_eq!((lengths(&obj, "f"), lengths(&obj, "v")), (vec![4; 384], vec![3; 386]));
    assert!(!obj.contains("mtl") && !sandbox.path("a.mtl").exists());
}

#[test]
fn a_mirrored_cube_looks_outward() {
    let sandbox =
        project(&PILLOW.replace("[1, 0.3, 1]", "[-1, 1, 1]").replacen("smooth", "flat", 1));
    sandbox.run("export art/a.frd -o a.stl").succeeded();
    sandbox.run("export art/a.frd -o a.glb").succeeded();
    let file = gltf::Gltf::from_slice(&sandbox.read("a.glb")).unwrap();
    let primitive = file.meshes().flat_map(|it| it.primitives()).next().unwrap();
    let reader = primitive.reader(|_| file.blob.as_deref());
    let points = Vec::from_iter(reader.read_positions().unwrap().map(Vec3::from));
    let normals = Vec::from_iter(reader.read_normals().unwrap().map(Vec3::from));
    let indices = Vec::from_iter(reader.read_indices().unwrap().into_u32().map(|it| it as usize));
    let drawn =
        indices.chunks(3).map(|it| [normals[it[0]], points[it[0]], points[it[1]], points[it[2]]]);
    for triangles in [facets(&sandbox.read("a.stl")), drawn.collect()] {
        assert_eq!(triangles.len(), 12);
        for [normal, a, b, c] in triangles {
            assert_eq!(((b - a).cross(c - a), normal.dot(a)), (normal, 0.5));
        }
    }
}

#[test]
fn a_project_writes_its_meshes_and_then_only_the_files_that_change() {
    let sandbox = project(CRATE);
    let export = |options: &str| sandbox.run(&format!("export art -o out {options}")).succeeded();
    sandbox.write_texture(
        "art/t.frd",
        2,
        "graph.root = 'a'\nop.a.kind = 'texture.perlin'\nexport.size = 8",
    );
    export("");
    assert_eq!(sandbox.exported("out"), ["a.glb", "t.png"]);
    assert_eq!(export("--format stl").stdout, "wrote 1 file, 1 up to date\n");
    assert_eq!(export("--compress bc1").stdout, "wrote 1 file, 1 up to date\n");

    let stored = format!("{CRATE}\n[export]\nformat = 'gltf'\nfolder = 'props'\nsize = 8");
    write_mesh(&sandbox, &stored);
    export("");
    assert_eq!(sandbox.names("out/props"), [&["a.bin", "a.gltf"][..], &TEXTURES].concat());
    validate_gltf(&sandbox.path("out/props/a.gltf"));
    assert_eq!(Image::decode(&sandbox.read("out/props/a_Old_wood_orm.png")).size, [8, 4]);
    assert!(text(&sandbox, "out/.werkbank-export.json").contains("props/a.bin"));
    sandbox.write("out/props/a.gltf", text(&sandbox, "out/props/a.gltf").replace('\n', "\r\n"));
    assert_eq!(export("").stdout, "nothing to do, 6 files up to date\n");
    write_mesh(&sandbox, &stored.replace("seed = 1", "seed = 2"));
    assert_eq!(export("").stdout, "wrote 2 files, 4 up to date\n");
}

#[test]
fn files_beside_a_named_one_are_replaced_only_if_it_refers_to_them() {
    for (first, beside) in [("a.obj", "a.mtl"), ("a.gltf", "a.bin"), ("a.obj", TEXTURES[0])] {
        let sandbox = project(CRATE);
        let export = |options: &str| sandbox.run(&format!("export art/a.frd -o {first} {options}"));
        sandbox.write(beside, "someone's work");
        let before = sandbox.names("");
        export("").failed_saying(&[beside, "nothing was written"]);
        assert_eq!((sandbox.names(""), &*text(&sandbox, beside)), (before, "someone's work"));
        export("--force").succeeded();
        let old = sandbox.read(TEXTURES[0]);
        export("--set paint.seed=3 --set wood.roughness=0.1 --set box.size=[2,2,2]").succeeded();
        assert_ne!(sandbox.read(TEXTURES[0]), old);
    }
}

#[test]
fn frames_marks_and_threads() {
    let moving = "op.moved = { kind = 'mesh.transform', in.source = 'covered', scale = { expr = '1 + time' } }
        op.shown = { kind = 'mark', in.source = 'paint', name = 'Paint' }";
    let sandbox = project(&format!("{}\n{moving}", CRATE.replacen("covered", "moved", 1)));
    sandbox.run("export art/a.frd -o f.stl --frames 0..2 --fps 1 --time 1").succeeded();
    for (file, half) in [("f_0000.stl", 1.0), ("f_0001.stl", 1.5)] {
        assert_eq!(Imported::of(&sandbox.path(file)).bounds()[1], [half; 3]);
    }
    for threads in [1, 3] {
        let options = format!("--format gltf --marks all --size 64 --threads {threads}");
        sandbox.run(&format!("export art/a.frd -o {threads} {options}")).succeeded();
    }
    assert!(sandbox.path("1/a_Paint.png").exists());
    for file in sandbox.exported("1") {
        assert!(sandbox.read(&format!("1/{file}")) == sandbox.read(&format!("3/{file}")), "{file}");
    }
}

#[test]
fn what_is_not_for_a_mesh_is_refused() {
    let sandbox = project(CRATE);
    for (options, cause) in [
        ("-o a.fbx", "must end in .glb or .gltf or .obj or .stl"),
        ("-o a.glb --compress bc7", "cannot be compressed"),
        ("-o a.glb --frames 0..4 --sheet", "only pictures"),
        ("-o a.glb --size 20000", "16384"),
    ] {
        sandbox.run(&format!("export art/a.frd {options}")).failed_saying(&[cause]);
    }
    write_mesh(&sandbox, &format!("{CRATE}\n[export]\nformat = 'png'"));
    sandbox.run("export art -o out").failed_saying(&["art/a.frd:13", "\"glb\""]);
    assert!(sandbox.names("").iter().all(|it| !it.starts_with("a.") && it != "out"));
}

#[test]
fn the_dialog_offers_what_a_mesh_can_be_and_keeps_its_files_together() {
    let sandbox = project(CRATE);
    let dump = sandbox.drive("art/a.frd", "key Ctrl+E; expect a.glb '12 triangles, new'; dump");
    assert!(["Sheet", "Depth", "Long side"].iter().all(|it| !dump.contains(it)), "{dump}");
    sandbox.write("art/export/a.bin", "someone's work");
    sandbox.drive("art/a.frd", "key Ctrl+E; click glTF; key Enter; click 'Keep theirs'");
    assert_eq!(sandbox.names("art/export"), ["a.bin"]);
    sandbox.drive("art/a.frd", "key Ctrl+E; click OBJ; click 256; key Enter; key Ctrl+S");
    assert!(text(&sandbox, "art/a.frd").contains("obj"));
    assert_eq!(Imported::of(&sandbox.path("art/export/a.obj")).count("Faces"), 6);
    assert_eq!(Image::decode(&sandbox.read("art/export/a_Old_wood_color.png")).size, [256, 128]);
}
