//! The sets of textures that game engines expect of a material.

use std::fmt::Write;

use super::{Channel, Material};
use crate::{Bitmap, Meaning, pixel::Pixel};

/// How an engine wants a material's channels packed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Preset {
    /// Occlusion, roughness and metallic in one map.
    #[default]
    Gltf,
    /// As glTF, with a material resource that names the files.
    Godot,
    /// Metallic, occlusion, nothing and smoothness in one map.
    UnityUrp,
    /// Metallic, occlusion, the detail mask and smoothness in one map.
    UnityHdrp,
    /// As glTF, with the green of normals pointing down.
    Unreal,
}

impl Preset {
    /// Every one, in the order in which they are offered.
    pub const ALL: [Self; 5] =
        [Self::Gltf, Self::Godot, Self::UnityUrp, Self::UnityHdrp, Self::Unreal];

    /// The map that needs 16 bits.
    pub const HEIGHT: &str = "height";

    /// The map that needs only red and green.
    pub const NORMAL: &str = "normal";

    /// The extension of the file that binds Godot's maps.
    pub const BINDING: &str = "tres";

    /// What becomes of a Godot material whose folder gets this preset's maps, if it is spoiled.
    pub fn harm_to_binding(self) -> Option<&'static str> {
        match self {
            Self::Gltf | Self::Godot => None,
            Self::Unreal => Some("now has Unreal's normals, whose green points down"),
            Self::UnityUrp | Self::UnityHdrp => {
                Some("has a packed map that Unity's preset does not renew")
            }
        }
    }

    /// Its name on the command line and in documents.
    pub fn name(self) -> &'static str {
        ["gltf", "godot", "unity-urp", "unity-hdrp", "unreal"][self as usize]
    }

    /// Its name on screen.
    pub fn title(self) -> &'static str {
        ["glTF", "Godot", "Unity URP", "Unity HDRP", "Unreal"][self as usize]
    }

    /// The one of this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    /// The names of all maps that it may have.
    pub fn map_names(self) -> [&'static str; 5] {
        let is_unity = matches!(self, Self::UnityUrp | Self::UnityHdrp);
        ["color", Self::NORMAL, if is_unity { "mask" } else { "orm" }, Self::HEIGHT, "emission"]
    }

    /// The maps by name. Height and emission are there only if the material has them.
    pub fn maps(self, material: &Material) -> Vec<(&'static str, Bitmap)> {
        let maps = [
            Some(color(material)),
            Some(self.normal(material)),
            Some(self.packed(material)),
            material.map(Channel::Height),
            material.map(Channel::Emission),
        ];
        self.map_names().into_iter().zip(maps).filter_map(|(name, it)| Some((name, it?))).collect()
    }

    fn normal(self, material: &Material) -> Bitmap {
        let normal = material.map_or_default(Channel::Normal);
        if self != Self::Unreal {
            return normal;
        }
        Bitmap::per_pixel(&[&normal], |site, inputs| {
            let [red, green, blue] = inputs[0].rgb();
            Pixel::new([red, site.builder.float(1.0) - green, blue])
        })
    }

    fn packed(self, material: &Material) -> Bitmap {
        let channels = [Channel::Occlusion, Channel::Roughness, Channel::Metallic];
        let maps = channels.map(|channel| material.map_or_default(channel));
        let packed = Bitmap::per_pixel(&maps.each_ref(), move |site, inputs| {
            let [occlusion, roughness, metallic] = [0, 1, 2].map(|at| inputs[at].grey());
            let [none, all] = [0.0, 1.0].map(|it| site.builder.float(it));
            match self {
                Self::UnityUrp => Pixel::new([metallic, occlusion, none, all - roughness]),
                // A detail map that is added in Unity then shows everywhere.
                Self::UnityHdrp => Pixel::new([metallic, occlusion, all, all - roughness]),
                _ => Pixel::new([occlusion, roughness, metallic]),
            }
        });
        packed.with_meaning(Meaning::Data)
    }

    /// The extension and text of the file that binds the maps into a material called `name`, if the
    /// engine has such a file. `files` has the name of each map with that of its file, beside this one.
    pub fn binding(
        self,
        material: &Material,
        name: &str,
        files: &[(&str, &str)],
    ) -> Option<(&'static str, String)> {
        (self == Self::Godot).then(|| (Self::BINDING, godot_resource(material, name, files)))
    }
}

fn color(material: &Material) -> Bitmap {
    let color = material.map_or_default(Channel::Color);
    let Some(opacity) = material.map(Channel::Opacity) else { return color };
    Bitmap::per_pixel(&[&color, &opacity], |_, inputs| {
        Pixel::from_parts(inputs[0].rgb(), Some(inputs[1].grey()))
    })
}

/// An `ORMMaterial3D` of Godot 4.
fn godot_resource(material: &Material, name: &str, files: &[(&str, &str)]) -> String {
    let steps = files.len() + 1;
    let mut text = format!("[gd_resource type=\"ORMMaterial3D\" load_steps={steps} format=3]\n\n");
    for (map, file) in files {
        _ = writeln!(text, "[ext_resource type=\"Texture2D\" path={} id=\"{map}\"]", quoted(file));
    }
    _ = writeln!(text, "\n[resource]\nresource_name = {}", quoted(name));
    for &(map, _) in files {
        let (switches, slot) = match map {
            // With a depth pre-pass, holes and half-clear parts both sort rightly.
            "color" if material.map(Channel::Opacity).is_some() => {
                ("transparency = 4\n".into(), "albedo")
            }
            "color" => (String::new(), "albedo"),
            "normal" => ("normal_enabled = true\n".into(), "normal"),
            "orm" => ("metallic = 1.0\nao_enabled = true\n".into(), "orm"),
            "emission" => {
                let energy =
                    format!("emission_energy_multiplier = {:?}", material.emission_strength);
                (format!("emission_enabled = true\n{energy}\n"), "emission")
            }
            _ => {
                // Godot's scale is in hundredths of a tile.
                let scale = material.relief() * 100.0;
                let parallax = "heightmap_enabled = true\nheightmap_deep_parallax = true";
                (format!("{parallax}\nheightmap_scale = {scale:.3}\n"), "heightmap")
            }
        };
        _ = writeln!(text, "{switches}{slot}_texture = ExtResource(\"{map}\")");
    }
    text
}

/// A string as Godot reads it.
fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
}
