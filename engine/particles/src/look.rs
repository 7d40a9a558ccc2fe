//! Turns particles into something to draw.

use std::sync::Arc;

use rayon::prelude::*;
use werkbank_graph::{Failure, Key};
use werkbank_scene::glam::{Affine3A, Quat, Vec3};
use werkbank_scene::{Billboard, Body, Bounds, Coat, Content, Copies, Instance, Model, Node, Pass};
use werkbank_texture::Random;

use crate::operators::{Ageing, Appearance};
use crate::{Cloud, Life, Particle, chance};

/// What stands at each particle.
#[derive(Clone)]
pub(crate) enum Look {
    /// A rectangle that faces the eye, drawn out over so many seconds of its way.
    Sprite { pass: Arc<Pass>, stretch: f32 },
    /// A copy, which either tumbles or points its Y along its way.
    Mesh { model: Arc<Model>, is_aligned: bool },
}

impl Look {
    pub fn key(&self) -> Key {
        match self {
            Self::Sprite { pass, stretch } => pass.key().with(stretch.to_bits()),
            Self::Mesh { model, is_aligned } => model.key().with(is_aligned),
        }
    }

    /// The node for a cloud, and the bytes that it holds. `key` names all that goes into it.
    pub fn node(&self, cloud: &Cloud, life: &Life, key: Key) -> Result<(Node, usize), Failure> {
        let ageing = life.ageing();
        match self {
            _ if cloud.count() == 0 => Ok((Node::default(), 0)),
            Self::Sprite { pass, stretch } => {
                let billboards = cloud.map(|it| billboard(it, &ageing, *stretch));
                let bounds = billboards.par_iter().with_min_len(4096).map(Billboard::bounds);
                let bounds = bounds.reduce(|| Bounds::EMPTY, Bounds::union);
                let bytes = size_of_val(&billboards[..]);
                let body = (Body::Billboards(billboards.into()), key, bounds);
                let model = Model::new(vec![Coat::new(body, Pass::clone(pass), (None, 1.0))]);
                Ok((Node::holding(Content::Model(model.into())), bytes))
            }
            Self::Mesh { model, is_aligned } => {
                Copies::check_count(cloud.count() as u64)?;
                let copies = Some(Copies::new(cloud.map(|it| copy(it, &ageing, *is_aligned)))?);
                let node = Node { copies, ..Node::holding(Content::Model(model.clone())) };
                Ok((node, cloud.count() * size_of::<Instance>()))
            }
        }
    }
}

fn billboard(particle: Particle, ageing: &Ageing, stretch: f32) -> Billboard {
    let Appearance { angle, size, color } = ageing.of(&particle);
    // A streak reaches no further back than the birth.
    let streak = particle.speed * -stretch.min(particle.age);
    Billboard { position: particle.position, angle, size, color: color.into(), streak }
}

fn copy(particle: Particle, ageing: &Ageing, is_aligned: bool) -> Instance {
    let Appearance { angle, size, color } = ageing.of(&particle);
    let turn = if is_aligned {
        let ahead = Quat::from_rotation_arc(Vec3::Y, particle.speed.normalize_or(Vec3::Y));
        ahead * Quat::from_rotation_y(angle)
    } else {
        Quat::from_axis_angle(chance::direction(Random(!particle.random.to_bits())), angle)
    };
    let scale = Vec3::new(size.x, size.y, size.x);
    Instance::new(Affine3A::from_scale_rotation_translation(scale, turn, particle.position), color)
}
