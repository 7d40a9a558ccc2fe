//! Lays pictures over the maps of materials.

use std::sync::Arc;

use werkbank_graph::{Color, Context, Failure, Object, Operator, operator};
use werkbank_mesh::glam::UVec2;
use werkbank_mesh::{Mesh, Surface};
use werkbank_texture::{Bitmap, Blend, Channel, Material, MaterialRepeat, NormalBlend, Pbr};

use crate::games::Footprint;

/// How many pixels a side a material with bakes has at least.
const SMALLEST_SIDE: u32 = 1024;
/// How many pixels a side a material grows to when its tiles become one.
const LARGEST_SIDE: u32 = 4096;

/// The material with normals turned by those of a layer, and other channels multiplied by theirs.
pub(super) fn overlaid(
    material: &Material,
    layers: &[(Channel, &Bitmap)],
    resolution: [u32; 2],
    context: &Context,
) -> Result<Material, Failure> {
    let uneven = |channel| material.map(channel).filter(|_| material.even(channel).is_none());
    let mut maps = Channel::ALL.map(uneven);
    for &(channel, layer) in layers {
        let both = (material.map_or_default(channel), layer.clone(), None);
        maps[channel as usize] = Some(match channel {
            Channel::Normal => NormalBlend::default().evaluate(both, context)?,
            _ => Blend::default().evaluate(both, context)?,
        });
    }
    let even = |channel| material.even(channel).unwrap_or([1.0; 3]);
    let color = |channel| opaque(even(channel));
    let pbr = Pbr {
        size: material.size,
        depth: material.depth,
        resolution: resolution.map(|side| side as i32),
        color: color(Channel::Color),
        roughness: even(Channel::Roughness)[0],
        metallic: even(Channel::Metallic)[0],
        opacity: even(Channel::Opacity)[0],
        emission: color(Channel::Emission),
        emission_strength: material.emission_strength,
    };
    let mut overlaid = pbr.evaluate(maps.into(), context)?.0;
    overlaid.passes.clone_from(&material.passes);
    Ok(overlaid)
}

fn opaque([red, green, blue]: [f32; 3]) -> Color {
    Color([red, green, blue, 1.0])
}

operator! {
    /// Puts baked occlusion and normals into all the materials of a mesh, on top of their own.
    ///
    /// The bakes lie once on the first set of UVs. The tiles of a material become one texture of
    /// 1,024 to 4,096 pixels a side, so its tiling must be a whole number.
    UseBakes = "mesh.use_bakes",
    (source: Mesh, occlusion: Option<Bitmap>, normals: Option<Bitmap>) -> Mesh {}
}

impl Operator for UseBakes {
    fn evaluate(&self, inputs: Self::Inputs, context: &Context) -> Result<Mesh, Failure> {
        let (mut mesh, occlusion, normals) = inputs;
        let layers = [(Channel::Occlusion, &occlusion), (Channel::Normal, &normals)];
        let layers = Vec::from_iter(layers.iter().filter_map(|it| Some((it.0, it.1.as_ref()?))));
        if layers.is_empty() {
            return Ok(mesh);
        }
        for (input, bake) in [("occlusion", &occlusion), ("normals", &normals)] {
            bake.iter().try_for_each(|it| Footprint::check((input, it), &mesh, context))?;
        }
        let sizes = layers.iter().map(|it| UVec2::from(it.1.natural_size()));
        let least = sizes.fold(UVec2::splat(SMALLEST_SIDE), UVec2::max);
        // Clay leaves the colours of vertices as they are.
        let clay = opaque(if mesh.colors[0].is_some() { [1.0; 3] } else { Surface::CLAY });
        for Surface { name, material, tiling } in Arc::make_mut(&mut mesh.surfaces) {
            let own = match material.take() {
                Some(own) => own,
                None => {
                    Pbr { color: clay, ..Pbr::default() }.evaluate(Default::default(), context)?.0
                }
            };
            if tiling.fract() != 0.0 || *tiling > 1024.0 {
                let which = match name.is_empty() {
                    true => "a material without a label".into(),
                    false => format!("the material `{name}`"),
                };
                return Err(Failure::new(format!(
                    "{which} has a tiling of {tiling}, and bakes need a whole number up to 1024"
                )));
            }
            let count = std::mem::replace(tiling, 1.0) as u32;
            let size = own.natural_size().map(|side| (side * count).min(LARGEST_SIDE.max(side)));
            let own = MaterialRepeat { count: count as i32 }.evaluate(own, context)?;
            *material = Some(overlaid(&own, &layers, least.max(size.into()).into(), context)?);
        }
        Ok(mesh)
    }
}
