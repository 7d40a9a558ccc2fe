//! The object that scene operators pass on.

use werkbank_graph::{Context, Failure, Key, Object, SharedMemory};

use crate::{Chain, Node, Tree};

/// Things in their places, and the effects on the picture of them. Effects stay with a scene
/// while it is moved or added to, and then work on all of it.
#[derive(Clone)]
pub struct Scene {
    /// What there is.
    pub tree: Tree,
    /// How its picture is made.
    pub chain: Chain,
    /// In pixels, where no other is asked for.
    pub size: [u32; 2],
}

impl Scene {
    /// The size of a scene that names none.
    pub const USUAL_SIZE: [u32; 2] = [1280, 720];

    /// One without effects.
    pub fn new(node: Node, context: &Context) -> Result<Self, Failure> {
        Ok(Self { tree: Tree::new(node, context)?, chain: Chain::shot(), size: Self::USUAL_SIZE })
    }

    /// Several scenes as the children of one node. It has the size of the first, and the effects
    /// of all.
    pub fn under(
        mut node: Node,
        scenes: impl IntoIterator<Item = Self>,
        context: &Context,
    ) -> Result<Self, Failure> {
        let scenes = Vec::from_iter(scenes);
        let chain = Chain::joined(scenes.iter().map(|it| &it.chain))?;
        let size = scenes.first().map_or(Self::USUAL_SIZE, |it| it.size);
        node.children.splice(..0, scenes.into_iter().map(|it| it.tree));
        Ok(Self { tree: Tree::new(node, context)?, chain, size })
    }

    /// A node beside all that `source` has, if there is one.
    pub fn beside(source: Option<Self>, node: Node, context: &Context) -> Result<Self, Failure> {
        match source {
            Some(_) => Self::under(Node::group([Tree::new(node, context)?]), source, context),
            None => Self::new(node, context),
        }
    }

    /// The picture of another scene, as an input for an effect on this one. One of other things
    /// has had its own tone.
    pub fn picture_of(&self, other: &Self) -> Chain {
        let is_same = other.tree.key() == self.tree.key();
        if is_same { other.chain.clone() } else { other.chain.bound_to(&other.tree).toned() }
    }

    /// Equal for equal scenes.
    pub fn key(&self) -> Key {
        Key::of((self.tree.key(), self.chain.key(), self.size))
    }
}

impl Object for Scene {
    const TYPE: &'static str = "scene";

    fn bytes(&self) -> usize {
        4 * size_of::<Node>() + SharedMemory::total(&self.shared())
    }

    fn shared(&self) -> Vec<SharedMemory> {
        self.tree.shared()
    }

    fn natural_size(&self) -> [u32; 2] {
        self.size
    }

    fn preview(&self, _: [u32; 2], _: &Context) -> Result<Vec<u8>, Failure> {
        Err(Failure::new("only a renderer has a picture of a scene"))
    }
}
