//! Writes the document of an imported model: the model, and operators for its materials.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use werkbank_document::Value;
use werkbank_graph::{Attachment, ImportNotes, Imported, Object};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_texture::{Channel, srgb_of};

use super::finish::{Finish, Map};
use super::intake::{Intake, Picture};

/// The alias of the model's file, and the id of the operator that reads it.
pub const MODEL: &str = "model";

/// Each material's operator keeps a list of all, so memory grows with the square of their number.
const MATERIAL_LIMIT: usize = 512;

/// The greatest glow, tiling and shift that the operators take.
const BRIGHTEST: f32 = 1000.0;
const FURTHEST: f32 = 10_000.0;

/// `data` begins with the model.
pub fn document(mut data: Vec<Attachment>, finishes: &[Finish], mut intake: Intake) -> Imported {
    if finishes.len() > MATERIAL_LIMIT {
        intake
            .warnings
            .add(format!("materials past the first {MATERIAL_LIMIT} keep only their names"));
    }
    let (tables, shown) = Default::default();
    let mut graph = Graph { pictures: &intake.pictures, tables, shown };
    let mut root = graph.add(MODEL.into(), "mesh.import", [("data", MODEL.into())]);
    for (finish, number) in finishes.iter().take(MATERIAL_LIMIT).zip(1..) {
        let material = graph.material(&format!("material{number}"), finish);
        let pair =
            |it: Vec2| Value::from_iter(it.to_array().map(|it| it.clamp(-FURTHEST, FURTHEST)));
        let [tiling, shift] = finish.placement.map(pair);
        let label = Value::from(&*finish.name);
        let keys = [("in.material", material), ("in.source", root), ("label", label)];
        let keys = keys.into_iter().chain([("scale", tiling), ("translate", shift)]);
        root = graph.add(format!("cover{number}"), "mesh.replace_material", keys);
    }
    let tables = graph.tables.iter().map(|(id, lines)| format!("\n[op.{id}]\n{lines}"));
    let body = format!("[graph]\nroot = {root}\n{}", String::from_iter(tables));
    let pictures = intake.pictures.into_iter().enumerate();
    data.extend(
        pictures.map(|(at, it)| Attachment::new(&alias(at), it.format.extension(), it.bytes)),
    );
    let notes = ImportNotes { taken: intake.taken, warnings: intake.warnings.0 };
    Imported { app: "mesh", object: Mesh::TYPE, body, data, notes }
}

fn alias(picture: usize) -> String {
    format!("picture{}", picture + 1)
}

struct Graph<'a> {
    pictures: &'a [Picture],
    /// The lines of each operator, by its id.
    tables: BTreeMap<String, String>,
    /// The operator for each picture, content and kind of edge.
    shown: FxHashMap<(usize, &'static str, bool), Value>,
}

impl Graph<'_> {
    /// Gives the id.
    fn add<K: AsRef<str>>(
        &mut self,
        id: String,
        kind: &str,
        keys: impl IntoIterator<Item = (K, Value)>,
    ) -> Value {
        let lines = keys.into_iter().map(|(key, value)| format!("{} = {value}\n", key.as_ref()));
        self.tables.insert(id.clone(), format!("kind = \"{kind}\"\n{}", String::from_iter(lines)));
        id.into()
    }

    fn picture(&mut self, map: Map, content: &'static str) -> Value {
        let key = (map.picture, content, map.is_clamped);
        if !self.shown.contains_key(&key) {
            let edges = if map.is_clamped { "clamp" } else { "wrap" };
            let (name, data) = (&*self.pictures[map.picture].name, alias(map.picture));
            let keys = [("comment", name), ("content", content), ("data", &data), ("edges", edges)];
            let keys = keys.into_iter().filter(|it| !it.1.is_empty()).map(|it| (it.0, it.1.into()));
            let id = self.add(format!("picture{}", self.shown.len() + 1), "texture.picture", keys);
            self.shown.insert(key, id);
        }
        self.shown[&key].clone()
    }

    fn material(&mut self, id: &str, finish: &Finish) -> Value {
        let unit = |it: Vec3| it.clamp(Vec3::ZERO, Vec3::ONE);
        let strength = finish.emission.max_element().clamp(1.0, BRIGHTEST);
        let finish = &Finish {
            color: unit(finish.color),
            emission: unit(finish.emission / strength),
            opacity: finish.opacity.clamp(0.0, 1.0),
            roughness: finish.roughness.clamp(0.0, 1.0),
            metallic: finish.metallic.clamp(0.0, 1.0),
            ..finish.clone()
        };
        // The colour's alpha multiplies the opacity anyway, unless the picture is taken as data.
        let alpha = finish.map(Channel::Color).map(|it| Map { lane: Some('a'), ..it });
        let has_coverage = finish.cutoff.is_none() && finish.map(Channel::Opacity) == alpha;

        let mut keys = vec![("name".to_owned(), Value::from(&*finish.name))];
        for channel in
            Channel::ALL.into_iter().filter(|&it| !has_coverage || it != Channel::Opacity)
        {
            let Some(map) = finish.map(channel) else { continue };
            let keeps_alpha = has_coverage && channel == Channel::Color;
            let is_plain = keeps_alpha || !self.pictures[map.picture].has_alpha;
            let content = match channel {
                Channel::Color | Channel::Emission if is_plain => "color",
                Channel::Normal => "normal",
                _ => "data",
            };
            let mut source = self.picture(map, content);
            if let Some(code) =
                formula(channel, map, finish, keeps_alpha && self.pictures[map.picture].has_alpha)
            {
                let keys = [("in.a", source), ("code", code.into()), ("content", content.into())];
                source = self.add(format!("{id}_{}", channel.name()), "texture.formula", keys);
            }
            keys.push((format!("in.{}", channel.name()), source));
        }
        // Rounded, so that 0.8 does not come back as 0.8000001.
        let srgb = |it: f32| (srgb_of(it) * 1e5).round() / 1e5;
        let color = |it: Vec3| Value::from_iter(it.map(srgb).extend(1.0).to_array());
        let cut = |cutoff| f32::from(u8::from(finish.opacity >= cutoff));
        let numbers = [
            ("color", color(finish.color)),
            ("emission", color(finish.emission)),
            ("emission_strength", strength.into()),
            ("metallic", finish.metallic.into()),
            ("opacity", finish.cutoff.map_or(finish.opacity, cut).into()),
            ("roughness", finish.roughness.into()),
        ];
        keys.extend(numbers.map(|(key, value)| (key.to_owned(), value)));
        self.add(id.into(), "material.pbr", keys)
    }
}

/// What turns the picture `a` into the channel's map, unless it is that already.
fn formula(channel: Channel, map: Map, finish: &Finish, keeps_alpha: bool) -> Option<String> {
    let lane = format!("a.{}", map.lane.unwrap_or('r'));
    let times = |factor: f32| match factor {
        1.0 => map.lane.map(|_| lane.clone()),
        _ => Some(format!("{lane} * {factor}")),
    };
    match (channel, finish.cutoff) {
        (Channel::Color, _) => tinted(finish.color, keeps_alpha),
        (Channel::Emission, _) => tinted(finish.emission, false),
        (Channel::Opacity, Some(cutoff)) => {
            Some(format!("step({cutoff}, {lane} * {})", finish.opacity))
        }
        (Channel::Opacity, None) => times(finish.opacity),
        (Channel::Roughness, _) => times(finish.roughness),
        (Channel::Metallic, _) => times(finish.metallic),
        (Channel::Occlusion, _) if finish.occlusion_strength != 1.0 => {
            Some(format!("mix(1, {lane}, {})", finish.occlusion_strength.clamp(0.0, 1.0)))
        }
        (Channel::Normal, _) if finish.normal_strength != 1.0 => {
            let strength = finish.normal_strength.clamp(-BRIGHTEST, BRIGHTEST);
            Some(format!("s = {strength}; normalize((a.rgb * 2 - 1) * [s, s, 1]) * 0.5 + 0.5"))
        }
        _ => times(1.0),
    }
}

/// Multiplies light, where the picture holds sRGB. The two terms are the two pieces of its curve.
fn tinted(factor: Vec3, keeps_alpha: bool) -> Option<String> {
    let result = if keeps_alpha { "[c.r, c.g, c.b, a.a]" } else { "c" };
    (factor != Vec3::ONE).then(|| {
        format!(
            "tint = {factor}; c = max((a.rgb + 0.055) * pow(tint, 1 / 2.4) - 0.055, a.rgb * tint); {result}"
        )
    })
}
