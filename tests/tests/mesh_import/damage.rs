//! Files that are changed at random give a clear error, or a document that evaluates.

use fastrand::Rng;
use serde_json::{Value, json};
use werkbank_document::{DataName, Document};
use werkbank_graph::{Attachment, DataSource, Failure};
use werkbank_model::IMPORTERS;
use werkbank_store::new_guid;

use crate::{evaluate, gltf, normals, obj};

#[derive(Debug)]
struct Attached(Vec<Attachment>);

impl DataSource for Attached {
    fn fetch(&self, name: &DataName) -> Result<Vec<u8>, Failure> {
        Ok(self.0.iter().find(|it| it.name == *name).unwrap().bytes.clone())
    }
}

/// Whether the file was taken.
fn try_file(file: Vec<u8>) -> bool {
    let Some(importer) = IMPORTERS.iter().find(|it| (it.recognise)(&file) == Ok(true)) else {
        return false;
    };
    // Called directly, so that a panic fails the test.
    let Ok(it) = (importer.convert)(file, &()) else {
        return false;
    };
    let data = it.data.iter().map(|it| format!("{} = '{}'\n", it.alias, it.name));
    let body = format!("[data]\n{}{}", String::from_iter(data), it.body);
    let document = Document::with_body(new_guid(), "a", it.app, it.object, &body);
    let mesh = evaluate(document.unwrap(), Attached(it.data));
    assert!(normals(&mesh).iter().all(|it| it.is_normalized()));
    for skeleton in mesh.skin.iter().map(|it| &it.skeleton) {
        for clip in 0..skeleton.clips.len() {
            assert_eq!(skeleton.pose(Some(clip), 0.5).len(), skeleton.joints.len());
        }
    }
    true
}

fn assert_some_pass(mut file: impl FnMut(&mut Rng) -> Vec<u8>) {
    let mut random = Rng::with_seed(8);
    let taken = (0..1500).filter(|_| try_file(file(&mut random))).count();
    assert!((100..1400).contains(&taken), "{taken} were taken");
}

#[test]
fn changed_bytes_never_panic() {
    for whole in [obj::EVERYTHING.into(), gltf::everything().glb()] {
        assert_some_pass(|random| {
            let mut file = whole.clone();
            for _ in 0..random.usize(1..3) {
                let at = random.usize(..file.len());
                match random.u8(..8) {
                    0 => file.truncate(at + 1),
                    1..4 => file[at] = random.u8(..),
                    _ => file[at] = *random.choice(b"0123456789-/ \n\\#e").unwrap(),
                }
            }
            file
        });
    }
}

/// Some value at or below `value`.
fn any_of<'a>(value: &'a mut Value, random: &mut Rng) -> &'a mut Value {
    let count = value.as_array().map(Vec::len).or(value.as_object().map(|it| it.len()));
    let Some(count) = count.filter(|&count| count > 0 && random.u8(..16) > 0) else {
        return value;
    };
    let below = match value {
        Value::Object(items) => items.values_mut().nth(random.usize(..count)).unwrap(),
        _ => &mut value[random.usize(..count)],
    };
    any_of(below, random)
}

#[test]
fn changed_values_never_panic() {
    let values = json!([
        0,
        0,
        1,
        1,
        2,
        3,
        5,
        -1,
        0.5,
        1e-40,
        3e38,
        5123,
        4_294_967_295_u32,
        null,
        "VEC4",
        [0],
        [],
        {}
    ]);
    assert_some_pass(|random| {
        let mut file = gltf::everything();
        for _ in 0..random.usize(1..3) {
            let list =
                ["accessors", "animations", "bufferViews", "materials", "meshes", "nodes", "skins"];
            let list = &mut file.json[random.choice(list).unwrap()];
            *any_of(list, random) = random.choice(values.as_array().unwrap()).unwrap().clone();
        }
        file.glb()
    });
}
