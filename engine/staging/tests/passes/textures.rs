//! How textures are stored and read.

use werkbank_render::Frame;
use werkbank_scene::{Filter, Texture, TextureFormat, Wrap};
use werkbank_staging::{MipMaps, PassTexture, Upload};
use werkbank_tests::context;
use werkbank_texture::{BlockCompress, BlockFormat};

use super::*;

fn textured(texture: Texture, slot: i32, intensity: f32) -> Material {
    run(PassTexture { slot }, (shining(intensity), texture))
}

/// A texture that lies so many times on a square of so many pixels.
fn shown(upload: Upload, bitmap: Bitmap, (times, side): (f32, u32)) -> Drawn {
    let mut mesh = square();
    mesh.uvs[0] = mesh.uvs[0].take().map(|uvs| uvs.iter().map(|uv| uv * times).collect());
    seen(placed(mesh, textured(run(upload, bitmap), 0, 1.0), 0.0), (3.0, 1.0), side)
}

fn data(code: &str) -> Bitmap {
    formula(code, Content::Data)
}

#[track_caller]
fn assert_row(drawn: &Drawn, expected: &[f32]) {
    (0..).zip(expected).for_each(|(x, &it)| assert_near(drawn.light_at(x, 0)[1], it));
}

#[test]
fn wrap_and_filter_say_what_lies_beyond_and_between_texels() {
    // Its two texels are 0.25 and 0.75.
    let two = Upload { size: [2, 2], mip_maps: MipMaps::None, ..Upload::default() };
    let sharp = |wrap_u| Upload {
        enlarging: Filter::Nearest,
        shrinking: Filter::Nearest,
        wrap_u,
        ..two.clone()
    };
    assert_row(&shown(sharp(Wrap::Repeat), data("u"), (2.0, 4)), &[0.25, 0.75, 0.25, 0.75]);
    assert_row(&shown(sharp(Wrap::Mirror), data("u"), (2.0, 4)), &[0.25, 0.75, 0.75, 0.25]);
    assert_row(&shown(sharp(Wrap::Clamp), data("u"), (2.0, 4)), &[0.25, 0.75, 0.75, 0.75]);
    assert_row(&shown(sharp(Wrap::Clamp), data("u"), (1.0, 4)), &[0.25, 0.25, 0.75, 0.75]);
    let smooth = Upload { wrap_u: Wrap::Clamp, ..two };
    assert_row(&shown(smooth.clone(), data("u"), (1.0, 4)), &[0.25, 0.375, 0.625, 0.75]);
    assert_near(shown(smooth, data("v"), (1.0, 4)).light_at(0, 0)[1], 0.375);
}

#[test]
fn mip_maps_hold_the_mean_of_the_light() {
    let stripes = |count: u32, code: &str| {
        formula(&code.replace("ODD", &format!("mod(floor(u * {count}), 2)")), Content::Color)
    };
    let upload = |side, mip_maps| Upload {
        size: [side; 2],
        mip_maps,
        shrinking: Filter::Nearest,
        ..Upload::default()
    };
    let light = |upload, bitmap| shown(upload, bitmap, (1.0, 1)).light_at(0, 0)[1];
    assert_near(light(upload(64, MipMaps::Linear), stripes(64, "ODD")), 0.5);
    assert_near(light(upload(5, MipMaps::Nearest), stripes(5, "ODD")), 0.4);
    // What is clear does not tint its neighbours.
    assert_near(light(upload(64, MipMaps::Nearest), stripes(64, "[ODD, ODD, ODD, ODD]")), 1.0);
    assert!([0.0, 1.0].contains(&light(upload(64, MipMaps::None), stripes(64, "ODD"))));
}

#[test]
fn each_format_keeps_what_it_can() {
    use TextureFormat::*;
    let light = |format, bitmap, side| {
        let texture = run(Upload { format, size: [side; 2], ..Upload::default() }, bitmap);
        seen(placed(square(), textured(texture, 0, 0.5), 0.0), (3.0, 1.0), 2)
            .light_at(0, 0)
            .map(|it| it * 2.0)
    };
    let close = |found: [f32; 3], expected: [f32; 3]| {
        let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.025);
        assert!(is_close, "{found:?} is not {expected:?}");
    };
    let (numbers, lights) = ([0.8, 0.5, 0.2], [0.604, 0.214, 0.033]);
    let color = || formula("[0.8, 0.5, 0.2]", Content::Color);
    close(light(Plain, color(), 4), numbers);
    close(light(Auto, data("[0.8, 0.5, 0.2]"), 4), numbers);
    close(light(Srgb, data("[0.8, 0.5, 0.2]"), 4), lights);
    close(light(Float, data("1.5"), 4), [1.5; 3]);
    close(light(Auto, data("1.5"), 4), [1.0; 3]);
    // No adapter takes blocks where a side is no multiple of 4.
    for side in [8, 6] {
        for format in [Auto, Float, Bc1, Bc3, Bc7] {
            close(light(format, color(), side), lights);
        }
        close(light(Bc5, color(), side), [0.8, 0.5, 0.0]);
    }
}

#[test]
fn blocks_look_alike_on_the_adapter_and_decoded() {
    let waves = || formula("[0.5 + 0.5 * sin(u * 40), v, u * v]", Content::Color);
    let upload = |format| Upload { format, size: [32; 2], ..Upload::default() };
    let drawn = shown(upload(TextureFormat::Bc1), waves(), (1.0, 32));
    let compress = BlockCompress { format: BlockFormat::Bc1 };
    let decoded = shown(upload(TextureFormat::Auto), run(compress, waves()), (1.0, 32));
    let exact = shown(upload(TextureFormat::Auto), waves(), (1.0, 32));
    let apart = |a: &Drawn, b: &Drawn| {
        a.pixels
            .as_flattened()
            .iter()
            .zip(b.pixels.as_flattened())
            .map(|(a, b)| a.abs_diff(*b))
            .max()
    };
    // Adapters round the colours between a block's two in their own ways.
    assert!(apart(&drawn, &decoded) <= Some(4) && apart(&drawn, &exact) > Some(8));
}

#[test]
fn all_eight_slots_multiply_a_pass() {
    let texture = run(Upload { size: [1; 2], ..Upload::default() }, data("0.8"));
    let material =
        (0..8).fold(shining(1.0), |it, slot| run(PassTexture { slot }, (it, texture.clone())));
    assert_near(middle(placed(square(), material, 0.0)), 0.8_f32.powi(8));
}

#[test]
fn a_texture_past_the_adapters_limit_is_refused() {
    let texture = Texture { size: [1 << 20, 4], ..Texture::of(data("u")) };
    let scene = placed(square(), textured(texture, 3, 1.0), 0.0);
    let refusal = Frame::of(&scene, [4; 2]).take(&context()).unwrap_err().to_string();
    assert!(
        refusal.starts_with("a texture of 1048576 × 4 is past the graphics adapter's"),
        "{refusal}"
    );
}
