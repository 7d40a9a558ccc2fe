//! Bakes that pass between documents.

use werkbank_document::Document;
use werkbank_texture::{Channel, Material};

use crate::{evaluate_among, object, sample};

const MESH: &str = "1b0c5a52-7e0d-4c61-8f3a-52d9e6b4a701";
const BAKE: &str = "1b0c5a52-7e0d-4c61-8f3a-52d9e6b4a702";
const USER: &str = "1b0c5a52-7e0d-4c61-8f3a-52d9e6b4a703";

/// A document whose root is `it`, and in which `linked` is the document with the GUID `link`.
fn document(guid: &str, [app, object]: [&str; 2], link: Option<&str>, operators: &str) -> Document {
    let mut text = format!(
        "format = 1\nguid = '{guid}'\nname = '{guid}'\napp = '{app}'\nobject = '{object}'\n\
         [graph]\nroot = 'it'\n[op]\n{operators}\n"
    );
    if let Some(link) = link {
        text += "linked = { kind = 'link', to = 'other' }\n";
        text += &format!("[links]\nother = {{ guid = '{link}', file = 'other.frd' }}\n");
    }
    Document::parse(text.as_bytes()).unwrap()
}

fn mesh(operators: &str) -> Document {
    document(MESH, ["mesh"; 2], None, operators)
}

fn bake() -> Document {
    let operators = "it = { kind = 'mesh.bake_occlusion', in.source = 'linked' }";
    document(BAKE, ["texture", "bitmap"], Some(MESH), operators)
}

fn torus(tube_radius: f32) -> Document {
    mesh(&format!(
        "torus = {{ kind = 'mesh.torus', tube_radius = {tube_radius} }}\n\
         it = {{ kind = 'mesh.unwrap', in.source = 'torus' }}"
    ))
}

#[test]
fn a_texture_bakes_from_a_linked_mesh_and_a_material_links_the_bake() {
    let baked = |tube_radius| sample(&evaluate_among(&[bake(), torus(tube_radius)], 0.0), [48; 2]);
    let darkest = |tube_radius| baked(tube_radius).planes()[0].iter().fold(1.0, |a, &b| b.min(a));
    assert!(darkest(0.3) < 0.5 && darkest(0.05) > 0.8);

    let from_bake = "it = { kind = 'material.pbr', in.occlusion = 'linked' }";
    let from_mesh = "shade = { kind = 'mesh.bake_occlusion', in.source = 'linked' }\n\
                     it = { kind = 'material.pbr', in.occlusion = 'shade' }";
    for (link, operators) in [(BAKE, from_bake), (MESH, from_mesh)] {
        let user = document(USER, ["material"; 2], Some(link), operators);
        let material = object(&[user, bake(), torus(0.3)], 0.0).unwrap();
        let map = material.downcast::<Material>().unwrap().map_or_default(Channel::Occlusion);
        assert!(sample(&map, [48; 2]).planes() == baked(0.3).planes());
    }
}

#[test]
fn a_bake_from_a_plain_cube_says_to_unwrap_it() {
    let error = object(&[bake(), mesh("it = { kind = 'mesh.cube' }")], 0.0).err().unwrap();
    assert!(error.to_string().contains("unwrap it first"), "{error}");
}
