//! The distinct meshes and materials of a scene, and which of them each model is made of.

use std::collections::HashMap;
use std::sync::Arc;

use werkbank_graph::{Failure, Key, Text};
use werkbank_mesh::{Mesh, Surface, SurfaceId};
use werkbank_scene::{Blend, Body, Coat, Model, Pass};

use super::Losses;
use crate::write::looks::Looks;
use crate::write::{ModelOptions, check_uvs};

/// The faces of a shape that have one surface, as one pass draws them.
pub struct Garment {
    /// In [`Wardrobe::shapes`].
    pub shape: usize,
    pub surface: SurfaceId,
    /// In [`Looks::used`].
    pub look: usize,
    pub pass: Pass,
}

#[derive(Default)]
pub struct Wardrobe {
    pub shapes: Vec<Mesh>,
    pub looks: Looks,
    /// The name that the user gave each look, if any.
    pub names: Vec<Text>,
    /// Those of each model.
    pub outfits: Vec<Vec<Garment>>,
    known_shapes: HashMap<Key, usize>,
    known_looks: HashMap<Key, usize>,
}

impl Wardrobe {
    pub fn of(
        models: &[Arc<Model>],
        options: &ModelOptions,
        losses: &mut Losses,
    ) -> Result<Self, Failure> {
        let mut wardrobe = Self::default();
        for model in models {
            let mut outfit = Vec::new();
            for at in model.exported(losses) {
                let coat @ Coat { pass, .. } = &model.coats[at];
                let (mesh, surface) = match (&coat.body, &model.mesh) {
                    (Body::Cluster(mesh, id), _) => (&**mesh, *id),
                    (_, Some(mesh)) => {
                        losses.insert("shaders of UPM objects");
                        (mesh, SurfaceId::default())
                    }
                    (_, None) => continue,
                };
                if mesh.structure.face_surfaces.contains(&surface) {
                    let is_kept = pass.states.blend.is_solid() || pass.states.blend == Blend::Alpha;
                    losses.extend((!is_kept).then_some("blending other than by alpha"));
                    let look = wardrobe.look(coat, (mesh, surface), options)?;
                    let shape = wardrobe.shape(coat.body_key, mesh)?;
                    outfit.push(Garment { shape, surface, look, pass: pass.clone() });
                }
            }
            wardrobe.outfits.push(outfit);
        }
        Ok(wardrobe)
    }

    /// It stays in the pose that it is drawn in.
    fn shape(&mut self, key: Key, mesh: &Mesh) -> Result<usize, Failure> {
        let at = *self.known_shapes.entry(key).or_insert(self.shapes.len());
        if at == self.shapes.len() {
            check_uvs(mesh)?;
            self.shapes.push(mesh.clone());
            self.shapes[at].skin = None;
        }
        Ok(at)
    }

    fn look(
        &mut self,
        coat: &Coat,
        (mesh, id): (&Mesh, SurfaceId),
        options: &ModelOptions,
    ) -> Result<usize, Failure> {
        let name = match (&mesh.surfaces[id].name, &coat.maps) {
            (label, Some(maps)) if label.is_empty() => options.name_of(maps.look()),
            (label, _) => label.clone(),
        };
        let surface = Surface { name, material: coat.maps.clone(), tiling: coat.tiling };
        let picture = coat.pass.textures[0].as_ref();
        let is_white =
            surface.material.is_none() && (mesh.colors[0].is_some() || picture.is_some());
        let key = surface.look().with((
            coat.tiling.to_bits(),
            is_white,
            picture.map(|it| it.texels_key()),
        ));
        let at = *self.known_looks.entry(key).or_insert(self.names.len());
        if at == self.names.len() {
            self.looks.add((SurfaceId(at as _), &surface), is_white, options)?;
            picture.map_or(Ok(()), |it| self.looks.add_picture(&it.bitmap, it.size, options))?;
            self.names.push(surface.name);
        }
        Ok(at)
    }
}
