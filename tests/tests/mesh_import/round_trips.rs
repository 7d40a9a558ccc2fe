//! What is exported comes back, also after assimp has written it anew.

use std::process::Command;

use werkbank_mesh::Mesh;
use werkbank_tests::{Outcome, Sandbox, validate_gltf};
use werkbank_texture::Channel;

use crate::gltf::posed;
use crate::{assert_near, faces, import, is_closed, map, mesh_of, normals, part_names, project};

/// A textured ball and a plain bar, which swing on bones and are mirrored.
const PUPPET: &str = "graph.root = 'mirrored'
    op.bar = { kind = 'mesh.cube', size = [0.3, 1, 0.3], divisions = [1, 4, 1] }
    op.ball = { kind = 'mesh.sphere', sides = 8, rings = 5 }
    op.noise = { kind = 'texture.perlin' }
    op.paint = { kind = 'texture.colorize', in.source = 'noise' }
    op.wood = { kind = 'material.pbr', in = { color = 'paint', roughness = 'noise', height = 'noise' }, resolution = [16, 8] }
    op.covered = { kind = 'mesh.material', in.source = 'ball', in.material = 'wood', label = 'wood' }
    op.red = { kind = 'mesh.material', in.source = 'bar', label = 'red', metallic = 1 }
    op.head = { kind = 'mesh.part', in.source = 'covered', label = 'head' }
    op.body = { kind = 'mesh.part', in.source = 'red', label = 'body' }
    op.all = { kind = 'mesh.add', in.source = 'head', in.second = 'body' }
    op.rigged = { kind = 'mesh.bones', in.source = 'all', swing = 1 }
    op.mirrored = { kind = 'mesh.transform', in.source = 'rigged', scale = [-1, 2, 1], rotate = [10, 20, 30] }";

fn puppet() -> (Sandbox, Mesh) {
    let (sandbox, guid) = (project(), Sandbox::guid(1));
    let header = format!("format = 1\nguid = '{guid}'\nname = 'a'\napp = 'mesh'\nobject = 'mesh'");
    sandbox.write("art/a.frd", format!("{header}\n{PUPPET}"));
    let mesh = mesh_of(&sandbox.path("art/a.frd"));
    (sandbox, mesh)
}

/// Asserts that each corner of either has one in the other with its position, normal and UV.
#[track_caller]
fn assert_same_corners(a: &Mesh, b: &Mesh) {
    let corners = |mesh: &Mesh| {
        let positions = mesh.topology().polygons().items().iter().map(|&it| mesh.positions()[it]);
        Vec::from_iter(positions.zip(normals(mesh)).zip(mesh.uvs[0].as_ref().unwrap().to_vec()))
    };
    for [some, others] in [[a, b].map(corners), [b, a].map(corners)] {
        for ((position, normal), uv) in some {
            let mut near = others.iter().filter(|it| it.0.0.abs_diff_eq(position, 1e-4));
            assert!(
                near.any(|it| it.0.1.dot(normal) > 0.999 && it.1.abs_diff_eq(uv, 1e-4)),
                "{position}"
            );
        }
    }
}

#[track_caller]
fn assert_same_motion(a: &Mesh, b: &Mesh) {
    for seconds in [0.2, 0.7] {
        let [a, b] = [a, b].map(|it| posed(it, seconds));
        let is_there = |it| b.positions().iter().any(|other| other.abs_diff_eq(it, 1e-4));
        assert!(a.positions().iter().copied().all(is_there));
    }
}

#[test]
fn every_format_comes_back_whole() {
    let (sandbox, original) = puppet();
    for file in ["a.obj", "a.gltf", "a.glb"] {
        sandbox.run(&format!("export art/a.frd -o {file}")).succeeded();
        let (mesh, warnings) = import(&sandbox, file).unwrap();
        assert_eq!((warnings, part_names(&mesh)), (vec![], vec!["head", "body"]), "{file}");
        assert!(is_closed(&mesh) && mesh.positions().len() == original.positions().len());
        assert_same_corners(&mesh, &original);
        for name in ["wood", "red"] {
            for channel in [Channel::Color, Channel::Normal, Channel::Roughness, Channel::Metallic]
            {
                let [read, written] = [&mesh, &original].map(|it| map(it, name, channel, [16, 8]));
                assert_near(&read, &written, 1.0 / 255.0);
            }
        }
        if file == "a.obj" {
            assert_eq!(faces(&mesh), faces(&original));
            continue;
        }
        assert_same_motion(&mesh, &original);
    }
    sandbox.run("export art/a-4.frd -o again.glb").succeeded();
    validate_gltf(&sandbox.path("again.glb"));
}

#[test]
fn files_that_assimp_writes_are_read() {
    let (sandbox, original) = puppet();
    for (source, file, format) in
        [("a.obj", "b.obj", "-fobj"), ("a.obj", "b.gltf", "-fgltf2"), ("a.glb", "b.glb", "-fglb2")]
    {
        sandbox.run(&format!("export art/a.frd -o {source}")).succeeded();
        let arguments = ["export", source, file, format];
        Outcome::of(Command::new("assimp").current_dir(sandbox.path("")).args(arguments))
            .succeeded();
        let (mesh, _) = import(&sandbox, file).unwrap();
        assert!(is_closed(&mesh), "{file}");
        (source == "a.glb").then(|| assert_same_motion(&mesh, &original));
        assert_same_corners(&mesh, &original);
        let [read, written] = [&mesh, &original].map(|it| map(it, "wood", Channel::Color, [16, 8]));
        assert_near(&read, &written, 1.0 / 255.0);
    }
}

#[test]
fn a_tiling_comes_back_as_a_factor_on_the_uvs() {
    let (sandbox, _) = puppet();
    let text = std::fs::read_to_string(sandbox.path("art/a.frd")).unwrap();
    let text = text.replace("root = 'mirrored'", "root = 'covered'");
    sandbox.write("art/a.frd", text.replace("label = 'wood'", "label = 'wood', tiling = 2.5"));
    let mut expected = mesh_of(&sandbox.path("art/a.frd"));
    expected.uvs[0] = expected.uvs[0].take().map(|uvs| uvs.iter().map(|&it| it * 2.5).collect());
    for file in ["tiled.obj", "tiled.glb"] {
        sandbox.run(&format!("export art/a.frd -o {file}")).succeeded();
        assert_same_corners(&import(&sandbox, file).unwrap().0, &expected);
    }
}
