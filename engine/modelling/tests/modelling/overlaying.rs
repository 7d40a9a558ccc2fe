//! Pictures and bakes on top of materials.

use werkbank_graph::{Cache, Color, Context, Job, Object};
use werkbank_mesh::Mesh;
use werkbank_modelling::*;
use werkbank_texture::{Bitmap, Blend, Channel, Material, Pbr, Size, ValueNoise};

use crate::{attempt, cube, run};

fn plain(grey: f32) -> (Material, Bitmap) {
    let pbr = Pbr { color: Color([grey, grey, grey, 1.0]), roughness: 0.25, ..Pbr::default() };
    let maps = run(pbr, Default::default());
    (maps.0, maps.1)
}

fn samples(map: &Bitmap, side: u32) -> Vec<f32> {
    let (cache, job) = (Cache::default(), Job::default());
    map.sample(Size::new([side; 2]).unwrap(), &Context::new(&cache, &job)).unwrap().planes()[0]
        .to_vec()
}

fn material(mesh: &Mesh) -> &Material {
    mesh.surfaces[0].material.as_ref().unwrap()
}

#[test]
fn a_picture_multiplies_the_colour_of_a_material() {
    let mesh = run(PutMaterial::default(), (cube(), Some(plain(0.8).0), Some(plain(0.5).1)));
    assert_eq!(samples(&material(&mesh).map_or_default(Channel::Color), 2), [0.4; 4]);
    assert_eq!(material(&mesh).even(Channel::Roughness), Some([0.25; 3]));
}

#[test]
fn a_bake_lies_once_on_a_tiled_material() {
    let noise = run(ValueNoise::default(), ());
    let cover = |mesh, tiling| {
        run(PutMaterial { tiling, ..PutMaterial::default() }, (mesh, None, Some(noise.clone())))
    };
    let tiled = cover(cover(cube(), 2.0), 2.0);
    assert_eq!(
        (tiled.surfaces[0].tiling, tiled.uvs[0].as_deref()),
        (2.0, cube().uvs[0].as_deref())
    );

    let baked = run(UseBakes::default(), (tiled, Some(noise.clone()), None));
    assert_eq!((baked.surfaces[0].tiling, material(&baked).natural_size()), (1.0, [2048; 2]));
    let [color, shade] = [Channel::Color, Channel::Occlusion]
        .map(|it| samples(&material(&baked).map_or_default(it), 512));
    let (once, tile) = (samples(&noise, 512), samples(&noise, 256));
    for at in 0..512 * 512 {
        assert!((shade[at] - once[at]).abs() < 1e-5);
        assert!((color[at] - tile[at / 512 % 256 * 256 + at % 256]).abs() < 0.02);
    }
    let refusal = attempt(UseBakes::default(), (cover(cube(), 1.5), Some(noise.clone()), None));
    assert!(refusal.unwrap_err().to_string().contains("without a label has a tiling of 1.5"));
    let wood = PutMaterial { label: "wood".into(), tiling: 2.5, ..PutMaterial::default() };
    let wood = run(wood, (cube(), None, Some(noise.clone())));
    let refusal = attempt(UseBakes::default(), (wood, Some(noise), None));
    assert!(refusal.unwrap_err().to_string().contains("`wood` has a tiling of 2.5"));
}

fn bake(mesh: &Mesh, uv_set: i32) -> Bitmap {
    run(BakeOcclusion { uv_set, ..BakeOcclusion::default() }, (mesh.clone(), None))
}

fn refusal(mesh: Mesh, bake: Bitmap) -> Option<String> {
    attempt(UseBakes::default(), (mesh, Some(bake), None)).err().map(|it| it.to_string())
}

#[test]
fn a_bake_on_another_set_is_refused_even_behind_a_filter() {
    let mesh = run(Unwrap { uv_set: 2, ..Unwrap::default() }, cube());
    let blended = run(Blend::default(), (plain(0.5).1, bake(&mesh, 2), None));
    for picture in [bake(&mesh, 2), blended] {
        assert!(refusal(mesh.clone(), picture).unwrap().contains("baked on UV set 2"));
    }
}

#[test]
fn a_bake_fits_what_is_made_from_its_mesh_and_no_other() {
    let torus = || run(Torus::default(), ());
    let [ring, block] = [torus(), cube()].map(|it| run(Unwrap::default(), it));
    for mesh in [&ring, &block] {
        let made = [
            mesh.clone(),
            run(Subdivide::default(), mesh.clone()),
            run(Triangulate::default(), mesh.clone()),
            run(Decimate::default(), mesh.clone()),
            run(Bevel::default(), mesh.clone()),
        ];
        assert_eq!(made.map(|it| refusal(it, bake(mesh, 1))), [const { None }; 5]);
    }
    for (mesh, other) in [(torus(), &ring), (cube(), &block), (ring.clone(), &block)] {
        assert!(refusal(mesh, bake(other, 1)).unwrap().contains("for other UVs"));
    }
}

#[test]
fn a_small_material_does_not_shrink_a_bake() {
    let mesh = run(Unwrap::default(), cube());
    for (resolution, expected) in [([32, 32], [1024, 1024]), ([2048, 256], [2048, 1024])] {
        let small = run(Pbr { resolution, ..Pbr::default() }, Default::default()).0;
        let covered = run(PutMaterial::default(), (mesh.clone(), Some(small), None));
        let baked = run(UseBakes::default(), (covered, Some(bake(&mesh, 1)), None));
        assert_eq!(material(&baked).natural_size(), expected);
    }
}
