//! Something to draw, with the passes that draw it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use werkbank_graph::{Context, Failure, Key, Object, SharedMemory};
use werkbank_mesh::{Column, Mesh, SurfaceId};
use werkbank_texture::{Channel, Material};

use crate::shaped::Shaped;
use crate::{Bounds, Heights, Interleaved, Pass, Passes};

/// A rectangle that faces the eye, as a graphics adapter reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Billboard {
    /// Its middle.
    pub position: Vec3,
    /// From there back to where its streak ends. One that has a streak points its top ahead.
    pub streak: Vec3,
    /// Its width and height.
    pub size: Vec2,
    /// Linear, with straight alpha.
    pub color: [f32; 4],
    /// Anticlockwise, in radians.
    pub angle: f32,
}

impl Billboard {
    /// Around it, from wherever it is seen.
    pub fn bounds(&self) -> Bounds {
        let (head, tail) = (self.position, self.position + self.streak);
        Bounds { low: head.min(tail), high: head.max(tail) }.grown(self.size.length() / 2.0)
    }
}

/// The shape of a coat.
#[derive(Clone)]
pub enum Body {
    /// The faces of a mesh that have one surface.
    Cluster(Arc<Mesh>, SurfaceId),
    /// Triangles that are drawn just as they are, in their order, by a program with its own stages.
    Triangles(Interleaved, Column<[u32; 3]>),
    /// Rectangles that face the eye.
    Billboards(Column<Billboard>),
}

/// One pass of one cluster.
#[derive(Clone)]
pub struct Coat {
    /// Its shape, after the effects of its pass.
    pub body: Body,
    /// Equal for the same shapes. The clusters of one mesh share it.
    pub body_key: Key,
    /// Around all that it draws.
    pub bounds: Bounds,
    /// How it is drawn.
    pub pass: Pass,
    /// The maps of its pass, or else of its cluster. None is clay.
    pub maps: Option<Material>,
    /// The maps whose heights displace it, if any do.
    pub heights: Option<Material>,
    /// How often the maps repeat along one unit of the UVs.
    pub tiling: f32,
    /// Equal for coats that differ in nothing but their bodies.
    pub paint_key: Key,
}

impl Coat {
    /// One whose `bounds` are around its body, and whose `body_key` names that.
    pub fn new(
        (body, body_key, bounds): (Body, Key, Bounds),
        pass: Pass,
        (maps, tiling): (Option<&Material>, f32),
    ) -> Self {
        let heights = match &pass.heights {
            Heights::Drawn => pass.maps.as_ref().or(maps),
            Heights::OfMaterial => maps,
            Heights::Of(other) => Some(&**other),
        };
        let displaces =
            |it: &&Material| pass.displacement != 0.0 && it.even(Channel::Height).is_none();
        let (maps, heights) =
            (pass.maps.as_ref().or(maps).cloned(), heights.filter(displaces).cloned());
        let looks = [&maps, &heights].map(|it| it.as_ref().map(Material::look));
        let paint_key = pass.key().with((looks, tiling.to_bits()));
        let reach = pass.reach().unwrap_or(0.0);
        let bounds = bounds.grown(reach + pass.finaliser.margin() + pass.displacement.abs() / 2.0);
        Self { body, body_key, bounds, pass, maps, heights, tiling, paint_key }
    }

    /// Whether its maps have any emission.
    pub fn glows(&self) -> bool {
        self.maps.as_ref().is_some_and(|it| it.even(Channel::Emission) != Some([0.0; 3]))
    }

    /// That of its cluster, if it is one.
    pub(crate) fn surface(&self) -> Option<SurfaceId> {
        if let Body::Cluster(_, surface) = self.body { Some(surface) } else { None }
    }

    /// Equal for equal coats.
    pub fn key(&self) -> Key {
        self.shape_key().with(self.paint_key)
    }

    /// Equal for coats that differ in nothing but their paint.
    pub fn shape_key(&self) -> Key {
        self.body_key.with(self.surface())
    }
}

/// A thing in a scene.
#[derive(Clone)]
pub struct Model {
    /// In the order of their passes.
    pub coats: Vec<Coat>,
    /// The mesh that it was made of, if any, for picking and export.
    pub mesh: Option<Mesh>,
    /// What an importer keeps of its file, so as to write that again.
    pub origin: Option<Arc<dyn std::any::Any + Send + Sync>>,
    /// It takes the lights that share a bit of this.
    pub light_mask: u8,
    /// Whether its solid passes cast shadows.
    pub casts_shadow: bool,
    /// Added to the order of each pass.
    pub order: i32,
    /// Linear RGBA that multiplies its colours.
    pub tint: Vec4,
}

impl Model {
    /// One that takes all lights, and casts shadows.
    pub fn new(coats: Vec<Coat>) -> Self {
        Self {
            coats,
            mesh: None,
            origin: None,
            light_mask: u8::MAX,
            casts_shadow: true,
            order: 0,
            tint: Vec4::ONE,
        }
    }

    /// A mesh with the passes of its materials. One without faces has those of its first.
    pub fn of(mesh: &Mesh, context: &Context) -> Result<Self, Failure> {
        let mut surfaces = BTreeSet::from_iter(mesh.structure.face_surfaces.iter().copied());
        surfaces.extend(surfaces.is_empty().then(SurfaceId::default));
        // Passes that ask for the same effects share their mesh.
        let (mut shapes, mut coats) = (HashMap::<Vec<Key>, Shaped>::new(), vec![]);
        for id in surfaces {
            let surface = &mesh.surfaces[id];
            for mut pass in Passes::of(surface.material.as_ref()).0 {
                pass.settle_blend(surface.material.as_ref(), context)?;
                pass.check_following()?;
                let effects = Vec::from_iter(pass.effects.iter().map(|it| it.key));
                if !shapes.contains_key(&effects) {
                    shapes.insert(effects.clone(), Shaped::of(mesh, &pass.effects, context)?);
                }
                let shaped = &shapes[&effects];
                let body = (Body::Cluster(shaped.mesh.clone(), id), shaped.key, shaped.bounds(id));
                let maps = (surface.material.as_ref(), surface.tiling);
                coats.push(Coat::new(body, pass, maps));
            }
        }
        Ok(Self { mesh: Some(mesh.clone()), ..Self::new(coats) })
    }

    /// Around all that it draws.
    pub fn bounds(&self) -> Bounds {
        self.coats.iter().map(|coat| coat.bounds).fold(Bounds::EMPTY, Bounds::union)
    }

    /// Equal for equal models.
    pub fn key(&self) -> Key {
        let (coats, tint) =
            (self.coats.iter().map(Coat::key), self.tint.to_array().map(f32::to_bits));
        Key::of((Vec::from_iter(coats), self.light_mask, self.casts_shadow, self.order, tint))
    }

    pub(crate) fn shared(&self) -> Vec<SharedMemory> {
        use werkbank_mesh::Weighed;
        let of_coat = |coat: &Coat| match &coat.body {
            Body::Cluster(mesh, _) => Object::shared(&**mesh),
            Body::Triangles(vertices, indices) => {
                [vertices.words.shared(), indices.shared()].concat()
            }
            Body::Billboards(billboards) => billboards.shared(),
        };
        let mut seen = BTreeSet::new();
        self.coats.iter().filter(|it| seen.insert(it.body_key)).flat_map(of_coat).collect()
    }
}
