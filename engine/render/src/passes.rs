//! Turns a shot into draw calls: the shadow, the faces, the tint of the selection, and then the strokes.

use std::ops::Range;

use werkbank_graph::{Context, Failure};
use werkbank_image::linear_of;
use werkbank_mesh::glam::{Vec3, Vec4};
use werkbank_mesh::{Mesh, Surface};
use werkbank_texture::Channel;
use wgpu::{BindingResource, BufferUsages};

use crate::frame::Frame;
use crate::geometry::Geometry;
use crate::pipelines::Kind;
use crate::shadow::ShadowMap;
use crate::textures::Maps;
use crate::{Covering, Detail, Device, Shot, Strokes};

/// Larger pictures are drawn in parts of this width and height, which every adapter can do.
const PART_SIDE: u32 = 2048;

#[derive(Clone)]
struct Call {
    kind: Kind,
    bindings: wgpu::BindGroup,
    vertices: Vec<wgpu::Buffer>,
    indices: wgpu::Buffer,
    ranges: Vec<Range<u32>>,
    instances: u32,
}

/// The calls of one shot.
struct Plan<'a> {
    device: &'a Device,
    frame: wgpu::Buffer,
    has_shadows: bool,
    /// Whether lines or dots may lie on the faces.
    has_edges: bool,
    shadow_map: ShadowMap,
    casters: Vec<Call>,
    calls: Vec<Call>,
}

impl Plan<'_> {
    fn pipeline(&self, kind: Kind) -> &wgpu::RenderPipeline {
        self.device.pipelines.get(&self.device.handle, kind, self.has_shadows, self.has_edges)
    }

    /// The frame, any `look`, for what is lit the shadow, and any maps with their sampler.
    fn bindings(
        &self,
        kind: Kind,
        look: &[Vec4],
        maps: Option<&Maps>,
    ) -> Result<wgpu::BindGroup, Failure> {
        let device = &self.device.handle;
        let look = (!look.is_empty()).then(|| self.device.buffer(look, BufferUsages::UNIFORM));
        let look = look.transpose()?;
        let sampler = maps.map(|_| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                anisotropy_clamp: if self.device.is_software() { 1 } else { 8 },
                ..Default::default()
            })
        });
        let ShadowMap { depths, sampler: comparing } = &self.shadow_map;
        let shadow = [BindingResource::TextureView(depths), BindingResource::Sampler(comparing)];
        let resources =
            ([&self.frame].into_iter().chain(&look).map(wgpu::Buffer::as_entire_binding))
                .chain(shadow.into_iter().filter(|_| kind.is_lit()))
                .chain(maps.iter().flat_map(|it| &it.views).map(BindingResource::TextureView))
                .chain(sampler.iter().map(BindingResource::Sampler));
        let entries = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        Ok(device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline(kind).get_bind_group_layout(0),
            entries: &Vec::from_iter(entries),
        }))
    }

    fn add_faces(&mut self, shot: &Shot, context: &Context) -> Result<(), Failure> {
        let (device, mesh) = (self.device, shot.mesh);
        let geometry = Geometry::of(device, mesh, (shot.covering, shot.detail), context)?;
        let indices = geometry.indices(device)?;
        let of_casters =
            shot.has_shadows.then(|| self.bindings(Kind::Caster, &[], None)).transpose()?;
        let mut runs = geometry.runs.clone();
        runs.sort_by_key(|&(surface, _)| surface);
        for runs in runs.chunk_by(|a, b| a.0 == b.0) {
            let surface = &mesh.surfaces[runs[0].0];
            let (kind, bindings) = self.of_surface(surface, shot, context)?;
            let tangents = geometry.tangents.iter().filter(|_| kind == Kind::Mapped);
            let vertices = [&geometry.vertices].into_iter().chain(tangents).cloned().collect();
            let (indices, ranges) =
                (wgpu::Buffer::clone(&indices), runs.iter().map(|it| it.1.clone()));
            let call =
                Call { kind, bindings, vertices, indices, ranges: ranges.collect(), instances: 1 };
            let has_holes = surface.material.iter().any(|it| it.map(Channel::Opacity).is_some());
            let vertices = vec![geometry.vertices.clone()];
            let caster = |bindings| Call { kind: Kind::Caster, bindings, vertices, ..call.clone() };
            self.casters.extend(of_casters.clone().filter(|_| !has_holes).map(caster));
            self.calls.push(call);
        }
        let Some(color) = shot.selection else { return Ok(()) };
        let indices = geometry.selected(device, mesh)?;
        self.add_whole((Kind::Tint, &[color.into()]), &geometry.vertices, &indices, 1)
    }

    fn of_surface(
        &self,
        surface: &Surface,
        shot: &Shot,
        context: &Context,
    ) -> Result<(Kind, wgpu::BindGroup), Failure> {
        let maps = match shot.covering {
            Covering::Materials => Maps::of(self.device, surface, shot.detail, context)?,
            Covering::Checker(_) => Some(Maps::checker(self.device)?),
        };
        let paint = f32::from(shot.covering == Covering::Materials);
        let tiling = if shot.covering == Covering::Materials { surface.tiling } else { 1.0 };
        let (kind, look) = match &maps {
            Some(maps) => (Kind::Mapped, Vec4::new(maps.emission_strength, paint, tiling, 0.0)),
            None if shot.mesh.colors[0].is_some() => (Kind::Clay, Vec4::ONE),
            None => (Kind::Clay, Vec3::from(Surface::CLAY.map(linear_of)).extend(1.0)),
        };
        Ok((kind, self.bindings(kind, &[look], maps.as_deref())?))
    }

    fn add_strokes(&mut self, strokes: &Strokes) -> Result<(), Failure> {
        let Strokes { points, indices, pen } = strokes;
        if indices.is_empty() {
            return Ok(());
        }
        let points = self.device.kept_points(points)?;
        let indices =
            self.device.kept_buffer((indices, BufferUsages::INDEX), || Ok(&indices[..]))?;
        // Adapters draw one pixel wide, so what is wider is drawn several times side by side.
        let across = pen.width.ceil().max(1.0);
        // So many of those lie on one another, and together they have the pen's alpha.
        let layers = if pen.dots { 1.0 } else { across * across / pen.width.max(1.0) };
        let alpha = 1.0 - (1.0 - pen.color[3] * pen.width.min(1.0)).powf(layers.recip());
        let color = Vec4::from(pen.color).with_w(alpha);
        let spacing = (pen.width - 1.0).max(0.0) / (across - 1.0).max(1.0);
        let look = [color, Vec4::new(across, spacing, pen.lift, pen.reach.map_or(0.0, f32::recip))];
        let kind = if pen.dots { Kind::Dots } else { Kind::Lines };
        self.add_whole((kind, &look), &points, &indices, (across * across) as u32)
    }

    fn add_whole(
        &mut self,
        (kind, look): (Kind, &[Vec4]),
        vertices: &wgpu::Buffer,
        indices: &wgpu::Buffer,
        instances: u32,
    ) -> Result<(), Failure> {
        let (bindings, all) = (self.bindings(kind, look, None)?, 0..(indices.size() / 4) as u32);
        let ranges = Vec::from_iter(Some(all).filter(|all| !all.is_empty()));
        let (vertices, indices) = (vec![vertices.clone()], indices.clone());
        self.calls.push(Call { kind, bindings, vertices, indices, ranges, instances });
        Ok(())
    }

    fn record(&self, calls: &[Call], pass: &mut wgpu::RenderPass) {
        for call in calls.iter().filter(|call| !call.ranges.is_empty()) {
            pass.set_pipeline(self.pipeline(call.kind));
            pass.set_bind_group(0, &call.bindings, &[]);
            (0..)
                .zip(&call.vertices)
                .for_each(|(slot, it)| pass.set_vertex_buffer(slot, it.slice(..)));
            pass.set_index_buffer(call.indices.slice(..), wgpu::IndexFormat::Uint32);
            call.ranges.iter().for_each(|it| pass.draw_indexed(it.clone(), 0, 0..call.instances));
        }
    }
}

impl Device {
    /// Takes a shot, on nothing: sRGB with straight alpha, in rows from the top.
    pub fn draw(&self, shot: &Shot, context: &Context) -> Result<Vec<u8>, Failure> {
        self.guarded(|| {
            let frame =
                self.buffer(&[Frame::of(shot, [0; 2], shot.size)], BufferUsages::UNIFORM)?;
            let (has_shadows, shadow_map) = (shot.has_shadows, ShadowMap::new(&self.handle, shot));
            let (casters, calls) = Default::default();
            let has_edges =
                shot.strokes.iter().any(|it| !it.indices.is_empty() && it.pen.reach.is_none());
            let mut plan =
                Plan { device: self, frame, has_shadows, has_edges, shadow_map, casters, calls };
            if shot.mesh.topology().face_count() > 0 {
                plan.add_faces(shot, context)?;
            }
            shot.strokes.iter().try_for_each(|strokes| plan.add_strokes(strokes))?;
            if has_shadows {
                plan.shadow_map.fill(self, |pass| plan.record(&plan.casters, pass));
            }

            let [width, height] = shot.size;
            let mut pixels = vec![[0; 4]; width as usize * height as usize];
            let starts = |side| (0..side).step_by(PART_SIDE as usize);
            for (x, y) in starts(height).flat_map(|y| starts(width).map(move |x| (x, y))) {
                context.check()?;
                let size = [width - x, height - y].map(|rest| rest.min(PART_SIDE));
                let frame = Frame::of(shot, [x, y], size);
                self.queue.write_buffer(&plan.frame, 0, bytemuck::bytes_of(&frame));
                let first = |row: usize| (y as usize + row) * width as usize + x as usize;
                self.capture(
                    size,
                    |pass| plan.record(&plan.calls, pass),
                    |row, part| {
                        pixels[first(row)..].iter_mut().zip(part).for_each(|(to, it)| *to = it)
                    },
                )?;
            }
            Ok(pixels.into_flattened())
        })
    }

    /// Does the slow work of a mesh's materials, after which [`Detail::AtHand`] is full.
    pub fn prepare(&self, mesh: &Mesh, context: &Context) -> Result<(), Failure> {
        if mesh.topology().face_count() == 0 {
            return Ok(());
        }
        self.guarded(|| {
            let geometry = Geometry::of(self, mesh, (Covering::Materials, Detail::Full), context)?;
            geometry.runs.iter().try_for_each(|&(surface, _)| {
                Maps::of(self, &mesh.surfaces[surface], Detail::Full, context).map(drop)
            })
        })
    }
}
