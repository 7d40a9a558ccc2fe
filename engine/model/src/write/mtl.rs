//! The materials of an OBJ, with the keys for physically based rendering.

use std::fmt::Write;

use super::Model;
use super::looks::Map;
use super::obj::Numbers;

pub(super) fn text(model: &Model) -> String {
    let mut text = String::from("# Werkbank\n");
    for look in model.looks.all() {
        let has_map = look.maps.iter().any(|it| it.0 == Map::Roughness);
        // For programs that know no roughness. Blender reads it by this rule.
        let gloss = if has_map { 0.5 } else { 1.0 - look.roughness };
        _ = writeln!(text, "\nnewmtl {}\nillum 2", look.word);
        for (key, numbers) in [
            ("Kd", &look.color.truncate().to_array()[..]),
            ("Ks", &[0.5; 3]),
            ("Ke", &(look.emission * look.emission_strength).to_array()),
            ("Ns", &[(1000.0 * gloss * gloss).round()]),
            ("d", &[look.color.w]),
            ("Pr", &[look.roughness]),
            ("Pm", &[look.metallic]),
        ] {
            _ = writeln!(text, "{key}{}", Numbers(numbers));
        }
        // `v` runs up here, so the tiles are moved to start at the top.
        let tiles = match look.tiling {
            1.0 => String::new(),
            it => format!(" -s{} -o{}", Numbers(&[it, it, 1.0]), Numbers(&[0.0, 1.0 - it, 0.0])),
        };
        for &(map, texture) in &look.maps {
            let keys: &[&str] = match map {
                Map::Color if look.opacity.is_some() => &["map_Kd", "map_d"],
                Map::Color => &["map_Kd"],
                // Blender looks for normals under the second key.
                Map::Normal => &["norm", "map_Bump -bm 1"],
                Map::Emission => &["map_Ke"],
                Map::Roughness => &["map_Pr"],
                Map::Metallic => &["map_Pm"],
                Map::Occlusion => &[],
            };
            keys.iter().for_each(|key| {
                _ = writeln!(
                    text,
                    "{key}{tiles} {}",
                    model.looks.textures[texture].file(model.options)
                )
            });
        }
    }
    text
}
