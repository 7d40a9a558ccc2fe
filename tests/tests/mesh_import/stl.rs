//! STL, binary and text.

use super::{hard_edges, is_closed, read};

/// A pyramid 0.1 high on a square of 2 by 2: only the edges of its floor are sharp.
fn pyramid() -> [[[f32; 3]; 3]; 6] {
    let points =
        [[-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, -1.0], [-1.0, 0.0, -1.0], [0.0, 0.1, 0.0]];
    [[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4], [2, 1, 0], [3, 2, 0]]
        .map(|it| it.map(|at| points[at]))
}

fn binary() -> Vec<u8> {
    let mut file = format!("{:80}", "solid, as some programs write").into_bytes();
    file.extend(6_u32.to_le_bytes());
    for corners in pyramid() {
        file.extend([0.0; 3].iter().chain(corners.as_flattened()).flat_map(|it| it.to_le_bytes()));
        file.extend([0; 2]);
    }
    file
}

fn text() -> String {
    let facets = pyramid().map(|corners| {
        let corners = corners.map(|[x, y, z]| format!("\tvertex {x:e} {y} {z}\n")).concat();
        format!("facet normal 0 0 0\n outer loop\n{corners} endloop\nendfacet\n")
    });
    format!("solid roof\n{}endsolid roof", facets.concat())
}

#[test]
fn both_kinds_give_one_closed_solid() {
    let saved = format!("\u{feff}{}", text().to_uppercase().replace('\n', "\r\n"));
    for file in [binary(), text().into(), saved.into()] {
        let (mesh, warnings) = read(file).unwrap();
        assert_eq!((mesh.positions().len(), hard_edges(&mesh), warnings.len()), (5, 4, 0));
        assert!(is_closed(&mesh) && (mesh.volume() - 0.4 / 3.0).abs() < 1e-6);
    }
}

#[test]
fn damage_is_named() {
    for (file, cause) in [
        (binary()[..300].to_vec(), "ends after 4 of its 6 triangles"),
        (text().split_once(" endloop").unwrap().0.into(), "ends within facet 1"),
        (text().replacen("-1e0", "x", 1).into(), "line 4: `x` is not a finite number"),
        ("solid\nendsolid".into(), "no triangles"),
    ] {
        let error = read(file).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
