//! A material in a scene is a list of passes, each of which draws a cluster once.

use std::sync::Arc;

use glam::Vec4;
use werkbank_graph::{AnyObject, Context, Failure, Key, Object, choice};
use werkbank_mesh::Mesh;
use werkbank_texture::{Channel, Material, is_cut_out};

use crate::{Finaliser, Heights, Mover, Program, Texture, key_of};

/// How many textures a pass can have.
pub const SLOTS: usize = 8;

choice! {
    /// How a pass joins what is there already.
    Blend {
        /// It covers it.
        Opaque = "opaque",
        /// It covers it where its alpha is a half or more.
        Cutout = "cutout",
        /// It covers it by its alpha.
        Alpha = "alpha",
        /// Its light is added.
        Add = "add",
        /// Its light is taken away.
        Subtract = "subtract",
        /// It filters it, as stained glass does.
        Multiply = "multiply",
        /// It brightens what is dark, and leaves white as it is.
        Screen = "screen",
    }
}

impl Blend {
    /// Whether nothing shows through what it draws.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Opaque | Self::Cutout)
    }
}

choice! {
    /// Where a pass draws, by what is there already.
    DepthTest {
        /// Where nothing is in front of it.
        Nearer = "nearer",
        /// Only where something is in front of it.
        Hidden = "hidden",
        /// Everywhere.
        Always = "always",
    }
}

choice! {
    /// Which sides of faces are left out.
    Cull {
        /// Neither.
        None = "none",
        /// Their backs.
        Back = "back",
        /// Their fronts.
        Front = "front",
    }
}

choice! {
    /// How a pass depends on the lights that reach its cluster.
    LightUse {
        /// It is drawn once, in all of them and the environment.
        Together = "together",
        /// The same, but only if a light reaches it.
        IfLit = "if_lit",
        /// It is drawn once, but only if no light reaches it.
        IfUnlit = "if_unlit",
        /// It is drawn once in the environment, and then adds each light on its own.
        Each = "each",
    }
}

/// The render states of a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct States {
    /// How it joins what is there.
    pub blend: Blend,
    /// Where it draws.
    pub depth_test: DepthTest,
    /// Whether it hides what is drawn behind it later.
    pub writes_depth: bool,
    /// Which sides it leaves out.
    pub cull: Cull,
}

impl States {
    /// Those of a material that is partly clear. As in glTF, the backs of its faces are left out.
    const GLASS: Self = Self {
        blend: Blend::Alpha,
        depth_test: DepthTest::Nearer,
        writes_depth: false,
        cull: Cull::Back,
    };

    /// The usual ones for a way of blending.
    pub fn of(blend: Blend) -> Self {
        let (depth_test, cull) = (DepthTest::Nearer, Cull::None);
        Self { blend, depth_test, writes_depth: blend.is_solid(), cull }
    }
}

/// What colours the pixels of a pass.
#[derive(Clone, Debug)]
pub enum Shading {
    /// The maps, as light falls on them.
    Lit,
    /// The colour and the emission of the maps, as they are.
    Unlit,
    /// A shader.
    Program(Program),
}

type Change = dyn Fn(Mesh, &Context) -> Result<Mesh, Failure> + Send + Sync;

/// What a pass asks of its mesh before it draws it.
#[derive(Clone)]
pub struct MeshEffect {
    /// Equal for effects that do the same.
    pub key: Key,
    /// Does it.
    pub apply: Arc<Change>,
    /// Whether it works on single faces or vertices, and so shows best on a coarse mesh.
    pub shows_faces: bool,
}

impl MeshEffect {
    /// One whose work follows from its mesh and from what `settings` prints.
    pub fn new(
        settings: impl std::fmt::Debug,
        change: impl Fn(Mesh, &Context) -> Result<Mesh, Failure> + Send + Sync + 'static,
    ) -> Self {
        // It fails in the operator that places the mesh, which has none of its parameters.
        let blame = |failure| match failure {
            Failure::Cancelled => failure,
            failure => Failure::new(format!("a pass cannot change the mesh: {failure}")),
        };
        let apply = move |mesh, context: &Context| change(mesh, context).map_err(blame);
        Self { key: key_of(settings), apply: Arc::new(apply), shows_faces: false }
    }
}

/// One drawing of a cluster.
#[derive(Clone)]
pub struct Pass {
    /// The maps that it draws, unless they are those of the material that it belongs to.
    pub maps: Option<Material>,
    /// What colours its pixels.
    pub shading: Shading,
    /// Linear RGBA that multiplies its colour. It may be greater than 1.
    pub tint: Vec4,
    /// Above 0 its alpha fades by this power where it faces the eye, and below 0 towards its outline.
    pub rim: f32,
    /// Unless a shader reads them, each multiplies its colour.
    pub textures: [Option<Texture>; SLOTS],
    /// Its render states.
    pub states: States,
    /// Whether its cutout is a guess, until the opacity map has been [looked at](Self::settle_blend).
    pub is_blend_guessed: bool,
    /// Passes are drawn from the lowest order to the highest, throughout a scene.
    pub order: i32,
    /// It is drawn where the eye is at least the first and less than the second from its model.
    pub distances: [f32; 2],
    /// How it depends on lights.
    pub lights: LightUse,
    /// It takes the lights that share a bit of this.
    pub light_mask: u8,
    /// What is done to the mesh first, in order.
    pub effects: Vec<MeshEffect>,
    /// How many of the mesh's metres lie between black and white of the height map.
    pub displacement: f32,
    /// Whose height map that is.
    pub heights: Heights,
    /// The shader of an earlier pass that moves its vertices.
    pub mover: Option<Mover>,
    /// What is drawn of the mesh.
    pub finaliser: Finaliser,
}

impl Pass {
    /// One that is lit, with the usual states of a way of blending.
    pub fn new(blend: Blend) -> Self {
        Self {
            maps: None,
            shading: Shading::Lit,
            tint: Vec4::ONE,
            rim: 0.0,
            textures: Default::default(),
            states: States::of(blend),
            is_blend_guessed: false,
            order: 0,
            distances: [0.0, f32::INFINITY],
            lights: LightUse::Together,
            light_mask: u8::MAX,
            effects: Vec::new(),
            displacement: 0.0,
            heights: Heights::Drawn,
            mover: None,
            finaliser: Finaliser::Polygons,
        }
    }

    /// The one that draws a material that has no passes of its own.
    pub fn ready_made(material: Option<&Material>) -> Self {
        match material.map(|it| it.even(Channel::Opacity)) {
            Some(None) => Self { is_blend_guessed: true, ..Self::new(Blend::Cutout) },
            Some(Some([opacity, ..])) if opacity < 1.0 => {
                Self { states: States::GLASS, ..Self::new(Blend::Alpha) }
            }
            _ => Self::new(Blend::Opaque),
        }
    }

    /// Tells holes from glass by the opacity of the material that it belongs to, as exports do.
    pub fn settle_blend(
        &mut self,
        material: Option<&Material>,
        context: &Context,
    ) -> Result<(), Failure> {
        if std::mem::take(&mut self.is_blend_guessed)
            && self.states == States::of(Blend::Cutout)
            && let Some(opacity) = material.and_then(|it| it.map(Channel::Opacity))
            && !is_cut_out(&opacity, context)?
        {
            self.states = States::GLASS;
        }
        Ok(())
    }

    /// Its shader, if it has one.
    pub fn program(&self) -> Option<&Program> {
        if let Shading::Program(program) = &self.shading { Some(program) } else { None }
    }

    /// Whether it has its own stages, and so writes colours for the screen.
    pub fn is_shown(&self) -> bool {
        self.program().is_some_and(|it| it.has_own_stages)
    }

    /// Whether it hides what is behind it, from eyes and from lights.
    pub fn is_solid(&self) -> bool {
        self.states.blend.is_solid() && self.states.writes_depth
    }

    /// Whether lights change it.
    pub fn takes_light(&self) -> bool {
        !matches!(self.shading, Shading::Unlit) && !self.is_shown()
    }

    /// Whether it covers without hiding, and so must be drawn from the back.
    pub fn is_sorted(&self) -> bool {
        !self.is_solid() && (self.states.blend == Blend::Alpha || self.states.blend.is_solid())
    }

    /// Equal for equal passes.
    pub fn key(&self) -> Key {
        let Self { states, order, lights, light_mask, .. } = *self;
        let shading = (std::mem::discriminant(&self.shading), self.program().map(Program::key));
        let textures = self.textures.each_ref().map(|it| it.as_ref().map(Texture::key));
        let effects = Vec::from_iter(self.effects.iter().map(|it| it.key));
        let maps = self.maps.as_ref().map(Material::look);
        key_of((
            self.tint,
            self.rim,
            self.is_blend_guessed,
            self.distances,
            self.displacement,
            self.finaliser,
        ))
        .with((maps, shading, textures, states, order, lights, light_mask, effects))
        .with(self.following_key())
    }
}

/// The passes of a material.
#[derive(Clone)]
pub struct Passes(pub Vec<Pass>);

impl Passes {
    /// Those of a material, or else the ready-made one.
    pub fn of(material: Option<&Material>) -> Self {
        let own = material.and_then(|it| it.passes.as_ref()?.1.downcast().cloned());
        own.unwrap_or_else(|| Self(vec![Pass::ready_made(material)]))
    }

    /// A material whose last pass is changed. If it has no passes, that is the ready-made one.
    pub fn change_last(material: &Material, change: impl FnOnce(&mut Pass)) -> Material {
        let mut passes = Self::of(Some(material));
        if let Some(last) = passes.0.last_mut() {
            change(last);
        }
        passes.put_on(material.clone())
    }

    /// A material with these in place of its own.
    pub fn put_on(self, mut material: Material) -> Material {
        let key = Key::of(Vec::from_iter(self.0.iter().map(Pass::key)));
        material.passes = Some((key, AnyObject::new(self)));
        material
    }
}

impl Object for Passes {
    const TYPE: &'static str = "passes";

    fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn natural_size(&self) -> [u32; 2] {
        [0; 2]
    }

    fn preview(&self, _: [u32; 2], _: &Context) -> Result<Vec<u8>, Failure> {
        Err(Failure::new("passes have no picture without their material"))
    }
}
