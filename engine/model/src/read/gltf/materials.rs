//! glTF's materials, textures and images.

use werkbank_graph::{Failure, Text};
use werkbank_mesh::glam::{Affine2, Vec3, Vec4};
use werkbank_texture::Channel;

use super::accessor::Numbers;
use super::container::{inline, is_inline, spellings};
use super::json::{IMAGES, Json, SAMPLERS, TEXTURES, VIEWS};
use super::{EMISSIVE_STRENGTH, TEXTURE_TRANSFORM, WEBP};
use crate::read::finish::{Finish, Map};
use crate::read::intake::Intake;

const REPEAT: usize = 10497;

/// Which UVs a texture is looked up by.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Layout {
    pub set: usize,
    pub matrix: Affine2,
}

impl Layout {
    fn of(usage: Json) -> Result<Self, Failure> {
        let transform = usage.extension(TEXTURE_TRANSFORM);
        let matrix = Affine2::from_scale_angle_translation(
            transform.get("scale").numbers_or([1.0; 2])?.into(),
            // It turns anticlockwise with `v` down.
            -transform.get("rotation").number_or(0.0)?,
            transform.get("offset").numbers_or([0.0; 2])?.into(),
        );
        Ok(Self {
            set: transform.get("texCoord").whole_or(usage.get("texCoord").whole_or(0)?)?,
            matrix,
        })
    }

    /// That of its first texture. All maps of one of our materials share theirs.
    pub fn of_material(material: Json) -> Result<Self, Failure> {
        let first = usages(material).into_iter().find(|it| it.2.is_given());
        first.map_or(Ok(Self::default()), |it| Self::of(it.2))
    }
}

/// Each channel that a texture can give, with the lane that holds it.
fn usages(material: Json) -> [(Channel, Option<char>, Json); 6] {
    let pbr = material.get("pbrMetallicRoughness");
    [
        (Channel::Color, None, pbr.get("baseColorTexture")),
        (Channel::Normal, None, material.get("normalTexture")),
        (Channel::Roughness, Some('g'), pbr.get("metallicRoughnessTexture")),
        (Channel::Metallic, Some('b'), pbr.get("metallicRoughnessTexture")),
        (Channel::Emission, None, material.get("emissiveTexture")),
        (Channel::Occlusion, Some('r'), material.get("occlusionTexture")),
    ]
}

/// `repeats` says whether the UVs of its faces leave the first tile.
pub fn read(
    material: Json,
    name: &Text,
    repeats: bool,
    numbers: &Numbers,
    intake: &mut Intake,
) -> Result<Finish, Failure> {
    let pbr = material.get("pbrMetallicRoughness");
    let color = Vec4::from(pbr.get("baseColorFactor").numbers_or([1.0; 4])?);
    let strength = material.extension(EMISSIVE_STRENGTH).get("emissiveStrength").number_or(1.0)?;
    let glow = Vec3::from(material.get("emissiveFactor").numbers_or([0.0; 3])?);
    let mut finish = Finish {
        color: color.truncate(),
        roughness: pbr.get("roughnessFactor").number_or(1.0)?,
        metallic: pbr.get("metallicFactor").number_or(1.0)?,
        emission: glow.clamp(Vec3::ZERO, Vec3::ONE) * strength,
        normal_strength: material.get("normalTexture").get("scale").number_or(1.0)?,
        occlusion_strength: material.get("occlusionTexture").get("strength").number_or(1.0)?,
        ..Finish::new(name.clone())
    };
    let layout = Layout::of_material(material)?;
    for (channel, lane, usage) in usages(material).into_iter().filter(|it| it.2.is_given()) {
        let (own, texture) = (Layout::of(usage)?, usage.get("index").item_of(TEXTURES)?);
        let mut warn = |what| {
            intake.warnings.add(format!("the {} map of `{name:.80}` {what}", channel.name()))
        };
        if own.set != layout.set {
            warn("lies on other UVs than the first map, and is left out");
            continue;
        }
        if own != layout {
            warn("is placed like the first map");
        }
        let sampler = texture.get("sampler").optional(SAMPLERS)?;
        let wraps = ["wrapS", "wrapT"]
            .map(|key| sampler.map_or(Ok(REPEAT), |it| it.get(key).whole_or(REPEAT)));
        let is_clamped = wraps.iter().any(|it| *it != Ok(REPEAT));
        if is_clamped && repeats {
            warn("repeats, where the file clamps or mirrors it");
        }
        let source = [texture.extension(WEBP), texture].map(|it| it.get("source"));
        match source.into_iter().find(|it| it.is_given()) {
            Some(image) => {
                let picture = picture(image.item_of(IMAGES)?, numbers, intake);
                finish.maps[channel as usize] =
                    picture.map(|picture| Map { picture, lane, is_clamped });
            }
            None => warn("has no picture that can be read"),
        }
    }
    let mode = material.get("alphaMode").text();
    if matches!(mode, "MASK" | "BLEND") {
        let map = finish.map(Channel::Color).filter(|it| intake.pictures[it.picture].has_alpha);
        finish.maps[Channel::Opacity as usize] = map.map(|it| Map { lane: Some('a'), ..it });
        finish.opacity = color.w;
        finish.cutoff =
            Some(material.get("alphaCutoff").number_or(0.5)?).filter(|_| mode == "MASK");
    }
    Ok(finish)
}

fn picture(image: Json, numbers: &Numbers, intake: &mut Intake) -> Option<usize> {
    let (uri, name) = (image.get("uri").text(), image.get("name").text());
    match uri {
        "" => intake.embedded(image.place(), name, || {
            Ok(numbers.view(image.get("bufferView").item_of(VIEWS)?)?.into())
        }),
        _ if is_inline(uri) => intake.embedded(image.place(), name, || inline(uri)),
        _ => intake.picture(&spellings(uri).each_ref().map(String::as_str)),
    }
}
