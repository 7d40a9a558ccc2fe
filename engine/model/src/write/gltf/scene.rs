//! A scene as glTF's nodes, meshes, cameras and lights.

use std::collections::HashMap;
use std::f32::consts::{FRAC_PI_2, PI};

use serde_json::{Value, json};
use werkbank_graph::{Context, Failure, Key};
use werkbank_mesh::glam::{Vec3, Vec4};
use werkbank_scene::{Blend, Camera, Cull, Light, LightKind, Projection, Shading};

use super::primitives::Geometry;
use super::{File, LIGHTS, materials, node, unit};
use crate::write::scene::{Garment, GltfScene, Held, Item};
use crate::write::steps::{Step, steps};

pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";
pub const UNLIT: &str = "KHR_materials_unlit";

/// Lays a scene out, so that nothing is in the file twice.
struct Stagehand<'a, 'c> {
    scene: &'a GltfScene<'a>,
    geometries: &'a [Geometry<'a>],
    context: &'c Context<'c>,
    file: File<'a>,
    /// By their shape, their place in it, and whether they have UVs in any case.
    primitives: HashMap<(usize, usize, bool), Value>,
    /// By their model and tint.
    outfits: HashMap<(usize, [u32; 4]), usize>,
    /// The meshes and the materials, by their JSON without its name.
    described: HashMap<Key, usize>,
}

pub(super) fn lay_out<'a>(
    scene: &'a GltfScene,
    geometries: &'a [Geometry],
    context: &Context,
) -> Result<File<'a>, Failure> {
    let (file, (primitives, outfits, described)) =
        (File::new(scene.options, &scene.wardrobe.looks), Default::default());
    let mut hand = Stagehand { scene, geometries, context, file, primitives, outfits, described };
    // The innermost node of each item.
    let mut holders = Vec::new();
    for item in &scene.outline.items {
        context.check()?;
        let (mut parent, mut steps) = (item.parent.map(|it| holders[it]), steps(item.matrix));
        let (name, own) = (name_of(item), (!steps.is_empty()).then(|| steps.remove(0)));
        for step in steps {
            parent = Some(hand.file.add_node(node(&format!("{name} shear"), step), parent));
        }
        let mut json = own.map_or_else(|| json!({ "name": name }), |step| node(name, step));
        item.held.iter().try_for_each(|held| hand.hold(held, name, &mut json))?;
        holders.push(hand.file.add_node(json, parent));
    }
    Ok(hand.file)
}

fn name_of(item: &Item) -> &str {
    match item.held {
        _ if !item.label.is_empty() => &item.label,
        None => "group",
        Some(Held::One(..) | Held::Many(..)) => "mesh",
        Some(Held::Light(_)) => "light",
        Some(Held::Camera(_)) => "camera",
    }
}

impl<'a> Stagehand<'a, '_> {
    fn hold(&mut self, held: &'a Held, name: &str, node: &mut Value) -> Result<(), Failure> {
        match held {
            Held::One(model, _) | Held::Many(model, _)
                if self.scene.wardrobe.outfits[*model].is_empty() => {}
            &Held::One(model, tint) => node["mesh"] = self.mesh(model, tint, name)?.into(),
            Held::Many(model, copies) => {
                let is_even = copies.iter().all(|it| it.1 == copies[0].1);
                let tint = if is_even { copies[0].1 } else { Vec4::ONE };
                node["mesh"] = self.mesh(*model, tint, name)?.into();
                node["extensions"][INSTANCING]["attributes"] = self.instances(copies, !is_even);
            }
            Held::Light(it) => {
                node["extensions"][LIGHTS]["light"] = self.file.lights.len().into();
                self.file.lights.push(light(it, name));
            }
            Held::Camera(it) => {
                node["camera"] = self.file.cameras.len().into();
                self.file.cameras.push(camera(it, self.scene.aspect, name));
            }
        }
        Ok(())
    }

    fn instances(&mut self, copies: &'a [(Step, Vec4)], has_tints: bool) -> Value {
        let (buffer, count) = (&mut self.file.buffer, copies.len());
        let mut attributes = json!({
            "SCALE": buffer.accessor(None, count, |at| copies[at].0.0),
            "ROTATION": buffer.accessor(None, count, |at| unit(copies[at].0.1.into())),
            "TRANSLATION": buffer.accessor(None, count, |at| copies[at].0.2),
        });
        if has_tints {
            attributes["_COLOR_0"] =
                buffer.accessor(None, count, |at| copies[at].1.truncate()).into();
        }
        attributes
    }

    fn mesh(&mut self, model: usize, tint: Vec4, name: &str) -> Result<usize, Failure> {
        let place = (model, tint.to_array().map(f32::to_bits));
        if let Some(&known) = self.outfits.get(&place) {
            return Ok(known);
        }
        let (GltfScene { outline, wardrobe, .. }, mut primitives) = (self.scene, Vec::new());
        for garment in &wardrobe.outfits[model] {
            let material = self.material(garment, tint * outline.models[model].tint)?;
            let geometry = &self.geometries[garment.shape];
            let is_textured = !wardrobe.looks.used[garment.look].1.maps.is_empty();
            for (at, primitive) in geometry.primitives.iter().enumerate() {
                if primitive.group.is_some_and(|it| it.1 == garment.surface) {
                    let describe = || {
                        geometry.describe(
                            primitive,
                            (Vec3::ZERO, is_textured),
                            &mut self.file.buffer,
                        )
                    };
                    let known = self.primitives.entry((garment.shape, at, is_textured));
                    let mut json = known.or_insert_with(describe).clone();
                    json["material"] = material.into();
                    primitives.push(json);
                }
            }
        }
        let mesh = json!({ "primitives": primitives });
        let at = add_once(&mut self.described, &mut self.file.meshes, mesh, name);
        self.outfits.insert(place, at);
        Ok(at)
    }

    fn material(
        &mut self,
        Garment { look, pass, .. }: &Garment,
        tint: Vec4,
    ) -> Result<usize, Failure> {
        let (name, look) =
            (&self.scene.wardrobe.names[*look], &self.scene.wardrobe.looks.used[*look].1);
        let mut json = materials::describe("", look, self.context)?;
        let color = (look.color * pass.tint * tint).max(Vec4::ZERO).min(Vec4::ONE);
        json["pbrMetallicRoughness"]["baseColorFactor"] = json!(color.to_array());
        let glow = look.emission * (pass.tint * tint).truncate().max(Vec3::ZERO);
        materials::set_glow(&mut json, glow, look.emission_strength);
        json["doubleSided"] = (pass.states.cull != Cull::Back).into();
        json["alphaMode"] = json!(match pass.states.blend {
            Blend::Opaque => "OPAQUE",
            Blend::Cutout => "MASK",
            _ => "BLEND",
        });
        if pass.is_shown() || matches!(pass.shading, Shading::Unlit) {
            json["extensions"][UNLIT] = json!({});
        }
        let name = self.file.material_name(name, look);
        Ok(add_once(&mut self.described, &mut self.file.materials, json, &name))
    }
}

/// The position of an equal one in `list`, which gets it with `name` if there is none.
fn add_once(
    known: &mut HashMap<Key, usize>,
    list: &mut Vec<Value>,
    mut json: Value,
    name: &str,
) -> usize {
    *known.entry(Key::of(json.to_string())).or_insert_with(|| {
        json["name"] = name.into();
        list.push(json);
        list.len() - 1
    })
}

/// A white matte face under π lux gives off one candela per square metre, which an emission of 1 is too.
fn light(light: &Light, name: &str) -> Value {
    let most = light.power.max_element();
    let color = if most > 0.0 { (light.power / most).saturate() } else { Vec3::ONE };
    let mut json =
        json!({ "name": name, "color": color.to_array(), "intensity": PI * most.max(0.0) });
    json["type"] = json!(match light.kind {
        LightKind::Point => "point",
        LightKind::Directional => "directional",
        LightKind::Spot { inner, outer } => {
            // The nearest float to a right angle is a little more than one.
            let outer = outer.to_radians().clamp(1e-3, FRAC_PI_2 - 1e-6);
            let inner = inner.to_radians().clamp(0.0, 0.999 * outer);
            json["spot"] = json!({ "innerConeAngle": inner, "outerConeAngle": outer });
            "spot"
        }
    });
    if let Some(range) = light.range.filter(|&it| it > 0.0 && light.kind != LightKind::Directional)
    {
        json["range"] = range.into();
    }
    json
}

fn camera(camera: &Camera, aspect: f32, name: &str) -> Value {
    let [.., width, height] = camera.viewport;
    let aspect = if width > 0.0 && height > 0.0 { aspect * width / height } else { aspect };
    let (kind, mut lens) = match camera.projection {
        Projection::Perspective { angle } => {
            ("perspective", json!({ "aspectRatio": aspect, "yfov": angle.to_radians() }))
        }
        Projection::Orthographic { height } => {
            ("orthographic", json!({ "xmag": aspect * height / 2.0, "ymag": height / 2.0 }))
        }
    };
    (lens["znear"], lens["zfar"]) = (camera.near.into(), camera.far.into());
    json!({ "name": name, "type": kind, kind: lens })
}
