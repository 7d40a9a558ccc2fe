//! glTF's materials.

use serde_json::{Value, json};
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::Vec3;
use werkbank_texture::is_cut_out;

use crate::write::looks::{Look, Map};

pub const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
pub const TEXTURE_TRANSFORM: &str = "KHR_texture_transform";

pub fn describe(name: &str, look: &Look, context: &Context) -> Result<Value, Failure> {
    let mut material = json!({ "name": name, "pbrMetallicRoughness": {
        "baseColorFactor": look.color.to_array(),
        "metallicFactor": look.metallic,
        "roughnessFactor": look.roughness,
    }});
    for &(map, texture) in &look.maps {
        let mut usage = json!({ "index": texture });
        if look.tiling != 1.0 {
            usage["extensions"][TEXTURE_TRANSFORM]["scale"] = json!([look.tiling, look.tiling]);
        }
        *match map {
            Map::Color => &mut material["pbrMetallicRoughness"]["baseColorTexture"],
            Map::Roughness | Map::Metallic => {
                &mut material["pbrMetallicRoughness"]["metallicRoughnessTexture"]
            }
            Map::Normal => &mut material["normalTexture"],
            Map::Occlusion => &mut material["occlusionTexture"],
            Map::Emission => &mut material["emissiveTexture"],
        } = usage;
    }
    set_glow(&mut material, look.emission, look.emission_strength);
    if look.opacity.as_ref().map_or(Ok(false), |it| is_cut_out(it, context))? {
        material["alphaMode"] = "MASK".into();
        // Its holes show the backs of its faces.
        material["doubleSided"] = true.into();
    } else if look.opacity.is_some() || look.color.w < 1.0 {
        material["alphaMode"] = "BLEND".into();
    }
    Ok(material)
}

/// glTF's factor ends at 1, so what is brighter goes into the strength.
pub fn set_glow(material: &mut Value, color: Vec3, strength: f32) {
    let excess = color.max_element().max(1.0);
    let (color, strength) = (color / excess, strength * excess);
    let glow = color * strength.min(1.0);
    if glow != Vec3::ZERO || material.get("emissiveFactor").is_some() {
        material["emissiveFactor"] = json!(glow.to_array());
        if strength > 1.0 {
            material["extensions"][EMISSIVE_STRENGTH]["emissiveStrength"] = strength.into();
        }
    }
}
