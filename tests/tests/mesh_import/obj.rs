//! OBJ and MTL.

use std::path::Path;

use werkbank_mesh::EdgeKind;
use werkbank_mesh::glam::{Vec2, Vec3, Vec4};
use werkbank_texture::Channel;

use crate::{
    assert_map, assert_near, faces, hard_edges, import, is_closed, normals, part_names, pixel,
    project, read,
};

/// Two squares that meet at a right angle.
const FOLD: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 1 0 -1\nv 1 1 -1\n";

pub const EVERYTHING: &str = "# A fold
v 0 0 0 1 0 0\nv 1 0 0 0.5 0.5 0.5\nv 1 1 0\nv 0 1 0 0.25\nv 1 0 -1\nv 1 1 -1\nv 5 5 5\nv 6 6 6\nv 7 7 7
vt 0 0\nvt 1 0.25 0\nvn 0 0 2\nvn 1 0 0
o Left wall\nusemtl Material #25\nf 1/1/1 2/2/1 \\\n3/1/1 4/1/1 # front
o Side\nusemtl Other # a comment\nf -8//-1 -5//-1 -4//-1 -7//-1\nl 1 7 2\np 9\n";

#[test]
fn the_samples_of_tinyobjloader_give_their_meshes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/samples/obj");
    if !folder.is_dir() {
        return eprintln!("skipped: {} is absent", folder.display());
    }
    let sandbox = project();
    let sample = |name, counts, warning: &str| {
        let (mesh, warnings) = import(&sandbox, folder.join(format!("{name}.obj"))).unwrap();
        assert_eq!(
            [mesh.positions().len(), faces(&mesh).len(), mesh.parts.len()],
            counts,
            "{name}"
        );
        assert_eq!(warnings.len(), usize::from(!warning.is_empty()), "{warnings:?}");
        assert!(warnings.concat().contains(warning), "{warnings:?}");
        mesh
    };
    for name in ["cube", "cube-vertex-w-component", "cube-vertexcol"] {
        let mesh = sample(name, [8, 6, 6], "");
        assert!(is_closed(&mesh) && mesh.volume() == 8.0 && hard_edges(&mesh) == 12);
        assert_eq!(part_names(&mesh)[1], "back cube");
        assert_eq!(&*mesh.surfaces[mesh.structure.face_surfaces[2]].name, "red");
        assert_map(&mesh, "red", Channel::Color, &[1.0, 0.0, 0.0]);
        let color = mesh.colors[0].as_ref().map(|it| it[1]);
        assert_eq!(color, name.ends_with("col").then_some(Vec4::new(0.0, 0.0, 1.0, 1.0)));
    }
    assert_eq!(sample("cornell_box", [72, 18, 8], "").bounds()[1], Vec3::new(556.0, 548.8, 559.2));
    sample("missing_material_file", [72, 18, 8], "no material file defines");
    let mesh = sample("issue-295-trianguation-failure", [16, 14, 1], "");
    assert!(is_closed(&mesh) && mesh.volume() == 3.0);
    let mesh = sample("leading-decimal-dot-issue-201", [3, 1, 1], ".mtl is missing");
    assert_eq!(mesh.positions()[0], Vec3::new(0.08, -70.0, -5.532_511));
    assert_eq!(hard_edges(&sample("smoothing-group-two-squares", [5, 2, 1], "has none")), 0);
}

#[test]
fn every_kind_of_line_is_read() {
    let (mesh, warnings) = read(EVERYTHING).unwrap();
    assert_eq!(warnings, ["no material file defines `Material #25` and 1 more"]);
    assert_eq!(faces(&mesh), [[0, 1, 2, 3], [1, 4, 5, 2]]);
    assert_eq!(mesh.positions()[6..], [Vec3::splat(5.0), Vec3::splat(7.0)]);
    assert_eq!(mesh.uvs[0].as_ref().unwrap()[..2], [Vec2::Y, Vec2::new(1.0, 0.75)]);
    assert_eq!(normals(&mesh), [[Vec3::Z; 4], [Vec3::X; 4]].concat());
    let greens = Vec::from_iter(mesh.colors[0].as_ref().unwrap()[..4].iter().map(|it| it.y));
    assert_near(&greens, &[0.0, 0.214, 1.0, 1.0], 1e-3);
    assert_eq!(part_names(&mesh), ["Left wall", "Side"]);
    assert_eq!([0, 1].map(|at| &*mesh.surfaces[at].name), ["Material #25", "Other"]);
    let kinds = mesh.topology().edges().map(|it| mesh.topology().edge_kind(it));
    assert_eq!(kinds.filter(|&it| it == EdgeKind::Wire).count(), 2);
}

#[test]
fn however_it_is_saved_it_is_the_same() {
    let seen = |file: &[u8]| {
        let (mesh, _) = read(file).unwrap();
        format!("{:?}", (faces(&mesh), &mesh.positions()[..], normals(&mesh), &mesh.parts))
    };
    let wide = format!("\u{feff}{EVERYTHING}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{EVERYTHING}"),
        EVERYTHING.replace('\n', "\r\n"),
        EVERYTHING.replace('\n', " \r"),
        EVERYTHING.replace(' ', "\t "),
        EVERYTHING.trim_end().into(),
        "# C:\\models\\\n".repeat(1000) + EVERYTHING,
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([wide]) {
        assert_eq!(seen(&file), seen(EVERYTHING.as_bytes()));
    }
}

#[test]
fn smoothing_groups_decide_hard_edges_unless_normals_do() {
    for (first, second, hard) in [("off", "off", 1), ("1", "1", 0), ("1", "2", 1), ("3", "0", 1)] {
        let (mesh, _) = read(format!("{FOLD}s {first}\nf 1 2 3 4\ns {second}\nf 2 5 6 3")).unwrap();
        assert_eq!((hard_edges(&mesh), mesh.given_normals().is_none()), (hard, true));
    }
    let (mesh, _) = read(format!("{FOLD}vn 0 1 0\nf 1 2 3 4\nf 2//1 5//1 6//1 3//1")).unwrap();
    assert_eq!(normals(&mesh), [[Vec3::Z; 4], [Vec3::Y; 4]].concat());
}

#[test]
fn degenerate_faces_are_cleaned_and_non_manifold_ones_open() {
    let (mesh, warnings) =
        read(format!("{FOLD}f 1 1 2\nf 1 2 2 3 1\nf 2 3 4\nf 3 2 5 6 5")).unwrap();
    assert_eq!(faces(&mesh), [[0, 1, 2], [1, 2, 3], [2, 1, 4]]);
    assert_eq!(warnings, ["faces without three different corners are left out: 1"]);
    let fault = mesh.check_manifold(mesh.topology().edges(), false).unwrap_err();
    assert!(fault.to_string().contains("3 faces meet"));
}

#[test]
fn groups_of_one_object_are_parts_and_bare_vertices_are_points() {
    let (mesh, _) =
        read(format!("{FOLD}o car\ng door\nf 1 2 3\ng roof\nf 1 3 4\ng door\nf 2 5 3")).unwrap();
    assert_eq!(part_names(&mesh), ["car door", "car roof"]);
    assert_eq!(Vec::from_iter(mesh.structure.face_parts.iter().map(|it| it.0)), [0, 1, 0]);
    assert_eq!(read(FOLD).unwrap().0.positions().len(), 6);
}

#[test]
fn faults_are_told_with_their_line() {
    for (line, cause) in [
        ("f 1 2 7", "no vertex 7 among 6"),
        ("f 0 1 2", "no vertex 0"),
        ("f -7 1 2", "no vertex -7"),
        ("f 1 2 4294967299", "no vertex 4294967299"),
        ("f 1 2 x", "`x` is no corner"),
        ("f 1 2", "ends in the middle"),
        ("f 1/1 2/1 3", "ends in the middle"),
        ("v 1 nan 2", "`nan` is not a finite"),
        ("v 1,5 0 0", "need a point"),
        ("v 1e30 0 0", "too far out"),
        ("v 1 2", "needs 3"),
    ] {
        let error = read(format!("{FOLD}\n{line}").replace('\n', "\r\n")).unwrap_err();
        assert!(
            error.contains("model: cannot import: line 8: ") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_file_without_a_mesh_is_refused() {
    assert!(read("mtllib a.mtl\no cube").unwrap_err().ends_with("it has no vertices"));
    assert!(read("# Colours\nnewmtl red").unwrap_err().ends_with("import the OBJ that names it"));
}

#[test]
fn materials_become_operators() {
    let sandbox = project();
    let faces = "vt 0.5 0.25\nusemtl Wood\nf 1/1 2/1 3/1\nusemtl \"Glass\"\nf 1/1 3/1 4/1";
    sandbox.write("a.obj", format!("mtllib first one.mtl more/b.mtl\n{FOLD}{faces}"));
    sandbox.write(
        "first one.mtl",
        "newmtl Wood\nKd 0 0 0\nNs 250\nmap_Kd -s 2 4 1 -o 0.25 0 my wood.png\nmap_Bump -bm 1 n.png\n\
         newmtl Unused\nmap_Kd absent.png",
    );
    sandbox.write("more/b.mtl", "newmtl \"Glass\"\nKd 0.214\nKe 4 0 0\nTr 0.75\nPm x\nbump n.png");
    sandbox.write("my wood.png", pixel(&[255, 51, 0, 0]));
    sandbox.write("n.png", pixel(&[153, 128, 250]));
    sandbox.write("more/n.png", pixel(&[51; 3]));
    let (mesh, warnings) = import(&sandbox, "a.obj").unwrap();
    assert!(warnings.contains(&"more/b.mtl, line 5: `x` is not a finite number".into()));
    assert_map(&mesh, "Wood", Channel::Color, &[1.0, 0.2, 0.0]);
    assert_map(&mesh, "Wood", Channel::Opacity, &[1.0]);
    assert_map(&mesh, "Wood", Channel::Roughness, &[0.5]);
    assert_map(&mesh, "Wood", Channel::Normal, &[0.6, 0.502, 0.98]);
    assert_map(&mesh, "\"Glass\"", Channel::Color, &[0.5; 3]);
    assert_map(&mesh, "\"Glass\"", Channel::Opacity, &[0.25]);
    assert_map(&mesh, "\"Glass\"", Channel::Height, &[0.2]);
    assert_eq!(mesh.surfaces[1].material.as_ref().unwrap().emission_strength, 4.0);
    let uvs = mesh.uvs[0].as_ref().unwrap();
    assert_eq!([uvs[0], uvs[3]], [Vec2::new(1.25, 0.0), Vec2::new(0.5, 0.75)]);
}
