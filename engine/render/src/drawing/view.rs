//! What all calls of one eye share.

use bytemuck::NoUninit;
use werkbank_graph::Failure;
use werkbank_scene::glam::{Mat4, Vec2};
use werkbank_scene::{Eye, Frustum, Projection, Tone};
use wgpu::TextureFormat;

use super::layouts::Group;
use super::lighting::Lighting;
use super::{Code, Drawing};

/// What the pixels of a target stand for. `view.wgsl` has the same numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Output {
    /// Linear light.
    Light,
    /// sRGB after the tone, which spares a picture without blending or effects a second pass.
    Screen,
    /// Distances along the line of sight.
    Distances,
    /// There is only a depth buffer.
    Depth,
}

/// The kind of target that is drawn into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Canvas {
    pub output: Output,
    pub samples: u32,
    pub depth: Option<TextureFormat>,
}

impl Output {
    pub fn format(self) -> Option<TextureFormat> {
        match self {
            Self::Light | Self::Distances => Some(TextureFormat::Rgba16Float),
            Self::Screen => Some(TextureFormat::Rgba8Unorm),
            Self::Depth => None,
        }
    }

    /// What a pixel holds where nothing is drawn. As a distance it is the greatest 16-bit float.
    pub fn emptiness(self) -> wgpu::Color {
        wgpu::Color {
            r: if self == Self::Distances { 65504.0 } else { 0.0 },
            ..wgpu::Color::TRANSPARENT
        }
    }

    /// What every shader starts with.
    pub fn prelude(self) -> [Code; 2] {
        let constant = format!("const OUTPUT = {};", self as u32);
        [Code::Written(constant), Code::Fixed(include_str!("../shaders/view.wgsl"))]
    }
}

/// `View` of the shaders.
#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
struct Uniform {
    to_device: Mat4,
    to_eye: Mat4,
    from_eye: Mat4,
    projection: Mat4,
    size: Vec2,
    perspective: f32,
    gain: f32,
    near: f32,
    far: f32,
    curve: u32,
    padding: u32,
}

/// One eye, and what it draws into.
pub(super) struct View<'a> {
    pub eye: Eye,
    pub frustum: Frustum,
    pub canvas: Canvas,
    pub lighting: &'a Lighting,
    pub bindings: wgpu::BindGroup,
    /// The left and top of its viewport, in pixels.
    pub corner: Vec2,
}

impl Drawing<'_> {
    /// For a viewport of `size` pixels.
    pub(super) fn view<'l>(
        &mut self,
        (eye, size): (Eye, [u32; 2]),
        canvas: Canvas,
        (lighting, tone): (&'l Lighting, Tone),
    ) -> Result<View<'l>, Failure> {
        let size = Vec2::from(size.map(|side| side as f32));
        let uniform = self.values(&[Uniform {
            to_device: eye.to_device(size.x / size.y),
            to_eye: eye.place.inverse().into(),
            from_eye: eye.place.into(),
            projection: eye.projection(size.x / size.y),
            size,
            perspective: matches!(eye.camera.projection, Projection::Perspective { .. }).into(),
            gain: tone.gain,
            near: eye.camera.near,
            far: eye.camera.far,
            curve: tone.curve as u32,
            padding: 0,
        }])?;
        let bindings =
            self.bind(Group::View, [uniform.binding()].into_iter().chain(lighting.resources()));
        let frustum = eye.frustum(size.x / size.y);
        Ok(View { eye, frustum, canvas, lighting, bindings, corner: Vec2::ZERO })
    }
}
