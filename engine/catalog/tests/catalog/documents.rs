//! The documents that Werkbank brings along: new ones and the gallery's.

use std::{fs, path::Path};

use werkbank_catalog::{DOCUMENT_TYPES, document_type, registry};
use werkbank_document::Document;
use werkbank_graph::{Object, ParameterType};
use werkbank_texture::{Bitmap, Channel, Material, Size};

use crate::{
    document, evaluate, evaluate_among, mean_difference, object, sample, shrink, tiles,
    with_context,
};

fn gallery() -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../desktop/gallery");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| path.extension().is_some_and(|it| it == "frd"));
    let texts: Vec<_> = files.map(|path| fs::read_to_string(path).unwrap()).collect();
    assert!(texts.len() >= 6);
    texts
}

#[test]
fn a_new_texture_starts_with_something_to_see() {
    let texture = document_type("texture").unwrap();
    assert_eq!(registry().object_of_app(texture.app), Some(texture.object));
    let page = sample(&evaluate(&document(texture.body)), [64, 64]);
    let green = &page.planes()[1];
    assert!(green.iter().any(|&it| it < 0.3) && green.iter().any(|&it| it > 0.8));
}

#[test]
fn the_app_for_a_type_is_the_general_one() {
    let registry = registry();
    assert_eq!(registry.object_of_app("particles"), Some("scene"));
    for object in ["scene", "mesh", "material"] {
        assert_eq!(registry.app_for(object), Some(object));
    }
    assert_eq!(registry.app_for(Bitmap::TYPE), Some("texture"));
    assert_eq!(registry.app_for("shader"), None, "its documents are no graphs");
}

#[test]
fn operators_are_sorted_and_have_every_parameter_written() {
    let registry = registry();
    for text in gallery().iter().map(String::as_str).chain(DOCUMENT_TYPES.iter().map(|it| it.body))
    {
        let tables: Vec<_> = text.split("\n[op.").skip(1).collect();
        assert!(tables.is_sorted_by_key(|table| table.split(']').next()), "{text}");
        for table in tables {
            let kind = table.split('"').nth(1).unwrap();
            let parameters = registry.declaration(kind).unwrap().parameters.iter();
            for parameter in parameters.filter(|it| it.value_type != ParameterType::Overrides) {
                assert!(table.contains(&format!("\n{} = ", parameter.name)), "{table}");
            }
        }
    }
}

#[test]
fn gallery_textures_tile_and_their_thumbnails_look_like_them() {
    let all = gallery().into_iter().map(|text| Document::parse(text.as_bytes()).unwrap());
    let all: Vec<_> = all.collect();
    for document in all.iter().filter(|it| it.header().app == "texture") {
        let among = [std::slice::from_ref(document), &all].concat();
        let (name, bitmap) = (&document.header().name, evaluate_among(&among, 0.0));
        let large = sample(&bitmap, [56 * 16; 2]);
        let thumbnail = with_context(|context| bitmap.preview([56, 56], context)).unwrap();
        for (channel, plane) in large.planes().iter().enumerate() {
            assert!(tiles(plane), "{name}");
            let shown: Vec<_> =
                thumbnail.chunks(4).map(|it| f32::from(it[channel]) / 255.0).collect();
            let difference = mean_difference(&shown, &shrink(plane, 56));
            assert!(difference < 0.025, "the thumbnail of {name} differs by {difference}");
        }
    }
}

#[test]
fn every_map_of_a_gallery_material_tiles() {
    let all = Vec::from_iter(gallery().iter().map(|it| Document::parse(it.as_bytes()).unwrap()));
    // The one that links to a painting needs its project's data.
    let stands_alone =
        |it: &&Document| it.header().app == "material" && it.header().links.is_empty();
    let materials = Vec::from_iter(all.iter().filter(stands_alone));
    assert!(materials.len() >= 20);
    for document in materials {
        let material = object(std::slice::from_ref(document), 0.0).unwrap();
        let material = material.downcast::<Material>().unwrap();
        let maps = Channel::ALL.map(|channel| material.map_or_default(channel));
        let size = Size::new([320; 2]).unwrap();
        let pages = with_context(|it| Bitmap::sample_together(&maps.each_ref(), size, it)).unwrap();
        for (page, channel) in pages.iter().zip(Channel::ALL) {
            let name = &document.header().name;
            assert!(page.planes().iter().all(|plane| tiles(plane)), "{channel:?} of {name}");
        }
    }
}
