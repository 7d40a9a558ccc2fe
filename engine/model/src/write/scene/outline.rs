//! The tree of a scene as a list of nodes, in which copies are spelt out.

use std::collections::HashMap;
use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key, Text};
use werkbank_mesh::glam::{Affine3A, Vec3, Vec4};
use werkbank_scene::{
    Camera, Content, Eye, Hidden, Light, LightKind, Model, NODE_LIMIT, Placed, Scene, Stage, Tree,
};

use super::Losses;
use crate::write::steps::{Step, single_step};

/// Up to so many copies are nodes, which every program reads.
const COPIES_AS_NODES: usize = 1000;

/// Models are positions in [`Outline::models`].
pub enum Held {
    /// With the tint of its copy.
    One(usize, Vec4),
    /// With the place and the tint of each copy.
    Many(usize, Vec<(Step, Vec4)>),
    Light(Light),
    Camera(Camera),
}

pub struct Item {
    pub label: Text,
    /// It comes earlier.
    pub parent: Option<usize>,
    pub matrix: Affine3A,
    pub held: Option<Held>,
}

#[derive(Default)]
pub struct Outline {
    pub items: Vec<Item>,
    /// No two are the same.
    pub models: Vec<Arc<Model>>,
    pub losses: Losses,
    known: HashMap<Key, usize>,
}

impl Outline {
    pub fn of(scene: &Scene, context: &Context) -> Result<Self, Failure> {
        let (mut outline, mut pending) =
            (Self::default(), vec![(&scene.tree, None, Hidden::default())]);
        outline.losses.extend((!scene.chain.is_plain()).then_some("effects and layers"));
        while let Some((tree, mut parent, hidden)) = pending.pop() {
            context.check()?;
            let hidden = hidden.union(tree.hidden);
            let held = match tree.content.as_ref().filter(|it| !hidden.covers(it)) {
                content if tree.copies.is_some() || matches!(content, Some(Content::Player(_))) => {
                    outline.add_flat((tree, hidden), parent, context)?;
                    continue;
                }
                None => None,
                Some(Content::Model(model)) => Some(Held::One(outline.model(model), Vec4::ONE)),
                Some(&Content::Light(light)) => Some(outline.light(light)),
                Some(&Content::Camera(camera)) => Some(Held::Camera(camera)),
                Some(Content::Tone(tone)) => {
                    outline.losses.extend(tone.loss());
                    None
                }
                Some(_) => {
                    outline.losses.insert("sky and fog");
                    None
                }
            };
            // A node that only joins others would make the hierarchy as deep as the stack is high.
            if held.is_some() || !tree.label.is_empty() || tree.matrix != Affine3A::IDENTITY {
                parent = outline.add(&tree.label, parent, tree.matrix, held)?;
            }
            pending.extend(tree.children.iter().rev().map(|child| (child, parent, hidden)));
        }
        Ok(outline)
    }

    /// Labels the items that have a model and no label, by the key of that.
    pub fn name_models(&mut self, name_of: impl Fn(Key) -> Text) {
        let names = Vec::from_iter(self.models.iter().map(|it| name_of(it.key())));
        for item in self.items.iter_mut().filter(|it| it.label.is_empty()) {
            if let Some(Held::One(model, _) | Held::Many(model, _)) = item.held {
                item.label = names[model].clone();
            }
        }
    }

    fn add(
        &mut self,
        label: &str,
        parent: Option<usize>,
        matrix: Affine3A,
        held: Option<Held>,
    ) -> Result<Option<usize>, Failure> {
        if self.items.len() == NODE_LIMIT {
            return Err(Failure::new("with its copies, the scene is past a million nodes"));
        } else if !matrix.is_finite() {
            return Err(Failure::new("a copy has no finite place or size"));
        }
        self.items.push(Item { label: label.into(), parent, matrix, held });
        Ok(Some(self.items.len() - 1))
    }

    fn model(&mut self, model: &Arc<Model>) -> usize {
        let at = *self.known.entry(model.key()).or_insert(self.models.len());
        self.models.extend((at == self.models.len()).then(|| model.clone()));
        at
    }

    fn light(&mut self, light: Light) -> Held {
        let is_natural = light.kind == LightKind::Directional || light.falloff == 2.0;
        self.losses.extend((!is_natural).then_some("a falloff of light other than 2"));
        Held::Light(light)
    }

    /// All that lies under copies or comes from a player, as the children of one node.
    fn add_flat(
        &mut self,
        (tree, hidden): (&Tree, Hidden),
        parent: Option<usize>,
        context: &Context,
    ) -> Result<(), Failure> {
        let node = werkbank_scene::Node { hidden, ..werkbank_scene::Node::group([tree.clone()]) };
        let stage = Stage::of(&Tree::new(node, context)?, context)?;
        let usual = if tree.copies.is_some() { "copies" } else { "particles" };
        let label = if tree.label.is_empty() { usual } else { &tree.label };
        let parent = self.add(label, parent, Affine3A::IDENTITY, None)?;
        stage.placed.iter().try_for_each(|placed| self.add_copies(placed, parent))?;
        for it in &stage.lights {
            let held = self.light(it.light);
            self.add("", parent, Eye::aim(it.position, it.direction, Vec3::Y), Some(held))?;
        }
        for (eye, _) in &stage.eyes {
            self.add("", parent, eye.place, Some(Held::Camera(eye.camera)))?;
        }
        self.losses
            .extend((stage.environment.is_some() || stage.fog.is_some()).then_some("sky and fog"));
        self.losses.extend(stage.tone.loss());
        Ok(())
    }

    fn add_copies(&mut self, placed: &Placed, parent: Option<usize>) -> Result<(), Failure> {
        let model = self.model(&placed.model);
        let is_many = placed.copies.as_ref().is_some_and(|it| it.count() > COPIES_AS_NODES);
        let steps = placed.instances().map(|it| Some((single_step(it.matrix())?, it.tint)));
        match is_many.then(|| steps.collect::<Option<Vec<_>>>()).flatten() {
            Some(all) => {
                if placed.model.coats.iter().any(|it| it.glows())
                    && all.iter().any(|it| it.1 != all[0].1)
                {
                    self.losses.insert("tints in the glow of many copies");
                }
                self.add("", parent, Affine3A::IDENTITY, Some(Held::Many(model, all))).map(drop)
            }
            None => placed.instances().try_for_each(|it| {
                self.add("", parent, it.matrix(), Some(Held::One(model, it.tint))).map(drop)
            }),
        }
    }
}
