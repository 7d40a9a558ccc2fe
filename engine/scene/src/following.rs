//! How a pass takes over the shape of the one before it.

use werkbank_graph::{Failure, Key};
use werkbank_texture::Material;

use crate::{Finaliser, Pass, Program, SLOTS, Texture};

/// Whose height map displaces a pass.
#[derive(Clone, Default)]
pub enum Heights {
    /// That of the maps which it draws.
    #[default]
    Drawn,
    /// That of the material which it belongs to, whatever it draws.
    OfMaterial,
    /// That of some other maps.
    Of(Box<Material>),
}

/// The shader of an earlier pass, of which only what moves vertices is used.
#[derive(Clone)]
pub struct Mover {
    /// It has no `paint`.
    pub program: Program,
    /// What it reads.
    pub textures: [Option<Texture>; SLOTS],
}

impl Pass {
    /// This one, bent and displaced as `last` is, on its land if it has any, and in its order.
    #[must_use]
    pub fn following(self, last: &Self) -> Self {
        let heights = match (&last.heights, &last.maps) {
            _ if last.displacement == 0.0 => Heights::Drawn,
            (Heights::Drawn, None) => Heights::OfMaterial,
            (Heights::Drawn, Some(maps)) => Heights::Of(maps.clone().into()),
            (other, _) => other.clone(),
        };
        let mover = last.program().filter(|it| it.reach.is_some());
        let mover =
            mover.map(|it| Mover { program: it.without_paint(), textures: last.textures.clone() });
        let is_land = matches!(last.finaliser, Finaliser::Landscape { .. });
        Self {
            effects: last.effects.clone(),
            displacement: last.displacement,
            heights,
            mover: mover.or_else(|| last.followed().cloned()),
            finaliser: if is_land { last.finaliser } else { self.finaliser },
            order: last.order,
            ..self
        }
    }

    /// The shader that it follows, unless its own moves vertices.
    pub fn followed(&self) -> Option<&Mover> {
        self.mover.as_ref().filter(|_| self.program().is_none_or(|it| it.reach.is_none()))
    }

    /// Its own shader, or else the one that it follows.
    pub fn any_program(&self) -> Option<&Program> {
        self.program().or_else(|| self.followed().map(|it| &it.program))
    }

    /// How far a shader may move its vertices, if one does.
    pub fn reach(&self) -> Option<f32> {
        self.any_program()?.reach
    }

    /// What one of its slots holds, for itself or for the shader that it follows.
    pub fn texture(&self, slot: usize) -> Option<&Texture> {
        self.textures[slot].as_ref().or_else(|| self.followed()?.textures[slot].as_ref())
    }

    /// Fails if it needs for itself what the shader that it follows needs too.
    pub(crate) fn check_following(&self) -> Result<(), Failure> {
        let Some(mover) = self.followed() else { return Ok(()) };
        let is_shared = |&it: &usize| self.textures[it].is_some() && mover.textures[it].is_some();
        let clash = match (0..SLOTS).find(is_shared) {
            _ if self.program().is_some() => "a shader of its own",
            Some(_) => "a texture in a slot which that shader reads",
            None => return Ok(()),
        };
        Err(Failure::new(format!(
            "a pass that follows a shader's `displace` cannot have {clash}. Start it afresh"
        )))
    }

    /// Names what it has taken over beside effects and numbers.
    pub(crate) fn following_key(&self) -> Key {
        let maps = if let Heights::Of(maps) = &self.heights { Some(maps.look()) } else { None };
        let textures = |it: &Mover| it.textures.each_ref().map(|it| it.as_ref().map(Texture::key));
        let mover = self.followed().map(|it| (it.program.key(), textures(it)));
        Key::of((std::mem::discriminant(&self.heights), maps, mover))
    }
}
