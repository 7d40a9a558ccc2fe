//! A tree as flat lists, with everything in the world's space.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use werkbank_graph::{Context, Failure, Key};
use werkbank_mesh::memo;

use crate::{
    Bounds, Content, Copies, Environment, Eye, Fog, Hidden, LIGHT_LIMIT, LightKind, Model,
    NODE_LIMIT, PlacedLight, Tone, Tree,
};

/// The most cameras that draw into one picture.
const CAMERA_LIMIT: usize = 64;

/// A model in its place, which is `outer` times each copy times `inner`. Moving all copies, or
/// the model within them, leaves their list as it is.
#[derive(Clone)]
pub struct Placed {
    /// What is drawn.
    pub model: Arc<Model>,
    /// Into the world.
    pub outer: Affine3A,
    /// Without any, it is there once.
    pub copies: Option<Copies>,
    /// From the model's space. It does nothing unless there are copies.
    pub inner: Affine3A,
    /// In the world.
    pub bounds: Bounds,
    /// The node that it came from, in [`Stage::visits`].
    pub visit: usize,
}

impl Placed {
    /// A box in the world around all copies of one in the model's space.
    pub fn around(&self, own: Bounds) -> Bounds {
        let own = own.transformed(&self.inner);
        self.copies.as_ref().map_or(own, |it| it.bounds(own)).transformed(&self.outer)
    }

    /// Each place that it is drawn in, from its own space to the world's.
    pub fn instances(&self) -> impl Iterator<Item = crate::Instance> {
        let copies = self.copies.iter().flat_map(Copies::iter).map(|it| (it.matrix(), it.tint));
        let copies = copies.map(|(matrix, tint)| (self.outer * matrix * self.inner, tint));
        let once = self.copies.is_none().then_some((self.outer, glam::Vec4::ONE));
        copies.chain(once).map(|(matrix, tint)| crate::Instance::new(matrix, tint))
    }
}

/// One use of a node.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    /// That of the node above it.
    pub parent: Option<usize>,
    /// See [`Tree::maker`].
    pub maker: Key,
    /// From the space that the node stands in to the world, as if there were no copies.
    pub frame: Affine3A,
}

/// All that a tree holds, in the order of the tree.
#[derive(Clone, Default)]
pub struct Stage {
    /// What is drawn.
    pub placed: Vec<Placed>,
    /// At most [`LIGHT_LIMIT`].
    pub lights: Vec<PlacedLight>,
    /// The cameras, each with its visit. They draw in this order.
    pub eyes: Vec<(Eye, usize)>,
    /// The last one.
    pub environment: Option<Environment>,
    /// The last one.
    pub fog: Option<Fog>,
    /// The last one, or the usual.
    pub tone: Tone,
    /// Parents come before their children.
    pub visits: Vec<Visit>,
}

/// The matrices and copies above a node.
#[derive(Clone, Default)]
struct Above {
    hidden: Hidden,
    outer: Affine3A,
    copies: Option<Copies>,
    inner: Affine3A,
}

impl Above {
    fn within(mut self, tree: &Tree, context: &Context) -> Result<Self, Failure> {
        *if self.copies.is_some() { &mut self.inner } else { &mut self.outer } *= tree.matrix;
        self.hidden = self.hidden.union(tree.hidden);
        let Some(own) = &tree.copies else { return Ok(self) };
        let Some(copies) = &self.copies else {
            return Ok(Self { copies: Some(own.clone()), ..self });
        };
        let content = (copies.key(), self.inner.to_cols_array().map(f32::to_bits), own.key());
        let all = memo(content, context, || copies.of_copies(self.inner, own))?;
        Ok(Self { copies: Some(Copies::clone(&all)), inner: Affine3A::IDENTITY, ..self })
    }

    fn matrices(&self) -> impl Iterator<Item = Affine3A> {
        let copies = self.copies.iter().flat_map(Copies::iter);
        let copies = copies.map(|it| self.outer * it.matrix() * self.inner);
        copies.chain(self.copies.is_none().then_some(self.outer))
    }
}

impl Stage {
    /// Flattens a tree, and plays its players.
    pub fn of(tree: &Tree, context: &Context) -> Result<Self, Failure> {
        let (mut stage, mut pending) =
            (Self::default(), vec![(tree.clone(), Above::default(), None)]);
        while let Some((tree, above, parent)) = pending.pop() {
            context.check()?;
            let visit = stage.visits.len();
            if visit >= NODE_LIMIT {
                return Err(Failure::new("the scene is past the limit of a million nodes"));
            }
            stage.visits.push(Visit {
                parent,
                maker: tree.maker(),
                frame: above.outer * above.inner,
            });
            let above = above.within(&tree, context)?;
            let played = tree.content.as_ref().filter(|it| !above.hidden.covers(it));
            let played = played.map(|it| stage.add(it, &above, visit, context));
            let children = played.transpose()?.flatten().into_iter().chain(tree.children.clone());
            pending.extend(children.rev().map(|child| (child, above.clone(), Some(visit))));
        }
        Ok(stage)
    }

    /// Gives what a player shows.
    fn add(
        &mut self,
        content: &Content,
        above: &Above,
        visit: usize,
        context: &Context,
    ) -> Result<Option<Tree>, Failure> {
        let too_many =
            |what: &str, limit| Failure::new(format!("the scene has more than {limit} {what}"));
        match content {
            Content::Model(model) => {
                let Above { outer, copies, inner, .. } = above.clone();
                let (model, bounds) = (model.clone(), model.bounds());
                let placed = Placed { model, outer, copies, inner, bounds, visit };
                self.placed.push(Placed { bounds: placed.around(bounds), ..placed });
            }
            &Content::Light(light) => {
                let place = |matrix: Affine3A| {
                    let direction = matrix.transform_vector3(Vec3::NEG_Z).normalize_or(Vec3::NEG_Y);
                    PlacedLight {
                        light,
                        position: matrix.translation.into(),
                        direction,
                        visit: Some(visit),
                    }
                };
                // Copies of a sun would only make it brighter.
                let most = if light.kind == LightKind::Directional { 1 } else { LIGHT_LIMIT + 1 };
                self.lights.extend(above.matrices().map(place).take(most));
                if self.lights.len() > LIGHT_LIMIT {
                    return Err(too_many("lights", LIGHT_LIMIT));
                }
            }
            // Copies of a camera would all draw into one viewport.
            &Content::Camera(camera) if self.eyes.len() < CAMERA_LIMIT => {
                self.eyes.push((Eye::new(camera, &(above.outer * above.inner)), visit));
            }
            Content::Camera(_) => return Err(too_many("cameras", CAMERA_LIMIT)),
            Content::Environment(environment) => {
                self.environment = Some(environment.under(&(above.outer * above.inner)))
            }
            &Content::Fog(fog) => self.fog = Some(fog.under(&(above.outer * above.inner))),
            &Content::Tone(tone) => self.tone = tone,
            Content::Player(player) => return player.play(context).map(Some),
        }
        Ok(None)
    }

    /// Around all models that have an end.
    pub fn bounds(&self) -> Bounds {
        let all = self.placed.iter().map(|it| it.bounds).filter(|it| it.is_finite());
        all.fold(Bounds::EMPTY, Bounds::union)
    }

    /// The eyes that draw a picture of `size`: its cameras that no later one covers, or else one that sees everything.
    pub fn viewers(&self, [width, height]: [u32; 2]) -> Vec<Eye> {
        let whole = || Eye::around(self.bounds(), width as f32 / height as f32);
        let covers = |it: &(Eye, usize)| {
            it.0.camera.clears && it.0.pixels([width, height]) == Some([0, 0, width, height])
        };
        let first = self.eyes.iter().rposition(covers).unwrap_or(0);
        self.eyes[first..].iter().map(|it| it.0).chain(self.eyes.is_empty().then(whole)).collect()
    }
}
