//! Draws sprites and texts over what a target holds.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use werkbank_graph::{Failure, Key};
use werkbank_scene::{Blend, Filter, Layers, Run, Texture, Tone};

use super::calls::PAINT;
use super::layouts::Group;
use super::recipe::{Recipe, blend_state};
use super::view::Output;
use super::{Code, Drawing, Life, Stream};
use crate::device::Bytes;

const LAYERS: &str = include_str!("../shaders/layers.wgsl");

fn recipe(Run { texture, blend, vertices }: &Run) -> Recipe {
    let constants = format!(
        "const HAS_TEXTURE = {}; const IS_SMOOTH = {}; const COVERS = {}; const FILTERS = {};",
        texture.is_some(),
        texture.as_ref().is_some_and(|it| it.sampling.enlarging == Filter::Linear),
        *blend == Blend::Alpha,
        *blend == Blend::Multiply,
    );
    let own = [Code::Written(constants), Code::Fixed(PAINT), Code::Fixed(LAYERS)];
    let target = Output::Light.format().map(|format| wgpu::ColorTargetState {
        blend: blend_state(*blend),
        ..wgpu::ColorTargetState::from(format)
    });
    Recipe {
        code: Output::Light.prelude().into_iter().chain(own).collect(),
        streams: vec![Stream::of(&vertices.attributes)],
        primitive: Default::default(),
        depth: None,
        samples: 1,
        color: Some(target),
    }
}

impl Drawing<'_> {
    pub(super) fn layers(
        &mut self,
        layers: &Layers,
        target: &wgpu::TextureView,
    ) -> Result<(), Failure> {
        let (size, context) = ([target.texture().width(), target.texture().height()], self.context);
        let key = layers.key().with(("batches", size));
        let batches = self.keep((key, Key::of(("batches", size))), || {
            let batches = layers.batches(size, context)?;
            let vertices = batches.runs.iter().map(|it| it.vertices.words.len()).sum::<usize>();
            let held = size_of::<u32>() * (vertices + batches.atlas.len());
            Ok((batches, Bytes { sent: 0, held }))
        })?;
        let atlas = Some(&batches.atlas).filter(|it| !it.is_empty());
        let atlas = atlas.map(|it| self.geometry((key, Life::Dynamic), || Ok(it))).transpose()?;
        let (mut calls, mut known) = (Vec::new(), HashMap::new());
        for run in &batches.runs {
            let paint = match known.entry((run.texture.as_ref().map(Texture::key), run.blend)) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let slot = run.texture.as_ref().map(|it| self.slot(it)).transpose()?;
                    let bindings = self.effect_bindings(None, &[slot])?;
                    entry.insert((self.pipeline(&recipe(run))?, bindings))
                }
            };
            let words = &run.vertices.words;
            let vertices = self.geometry((words, Life::Dynamic), || Ok(&words[..]))?;
            calls.push((paint.clone(), vertices, self.quads(run.vertices.count() / 4)?));
        }
        self.counts.calls += calls.iter().map(|(.., (_, parts))| parts.len()).sum::<usize>();

        let atlas = self.elements(atlas)?;
        let mut pass =
            self.flat_pass(target, (Output::Light, Tone::default()), wgpu::LoadOp::Load)?;
        pass.set_bind_group(Group::Elements as u32, &atlas, &[]);
        for ((pipeline, bindings), vertices, (indices, parts)) in calls {
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(Group::Paint as u32, &bindings, &[]);
            pass.set_vertex_buffer(0, vertices.view());
            pass.set_index_buffer(indices.view(), wgpu::IndexFormat::Uint32);
            parts.into_iter().for_each(|(indices, first)| pass.draw_indexed(indices, first, 0..1));
        }
        Ok(())
    }
}
