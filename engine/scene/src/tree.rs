//! The hierarchy of a scene.

use std::ops::Deref;
use std::sync::Arc;

use glam::Affine3A;
use werkbank_graph::{Context, Failure, Key, SharedMemory, Text};
use werkbank_mesh::Weighed;

use crate::{Camera, Copies, Environment, Fog, Light, LightKind, Model, Tone, key_of};

/// The most nodes in a tree, where one that is used twice counts twice. Copies count once.
pub const NODE_LIMIT: usize = 1_000_000;

/// What has a state that follows from its past, as particles do. It is asked only when it is drawn.
pub trait Player: Send + Sync {
    /// Equal for players that give the same tree.
    fn key(&self) -> Key;

    /// What it shows at its moment.
    fn play(&self, context: &Context) -> Result<Tree, Failure>;
}

/// What a node holds itself.
#[derive(Clone)]
pub enum Content {
    /// Something to draw.
    Model(Arc<Model>),
    /// A light.
    Light(Light),
    /// A camera.
    Camera(Camera),
    /// The scene's environment, unless a later node has another.
    Environment(Environment),
    /// Likewise its fog.
    Fog(Fog),
    /// Likewise its tone.
    Tone(Tone),
    /// Whatever that shows.
    Player(Arc<dyn Player>),
}

impl Content {
    fn key(&self) -> Key {
        let of_value = match self {
            Self::Model(model) => model.key(),
            Self::Light(light) => key_of(light),
            Self::Camera(camera) => key_of(camera),
            Self::Environment(environment) => environment.key(),
            Self::Fog(fog) => key_of(fog),
            Self::Tone(tone) => key_of(tone),
            Self::Player(player) => player.key(),
        };
        of_value.with(std::mem::discriminant(self))
    }
}

/// The kinds of content that do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hidden {
    /// Models and players.
    pub models: bool,
    /// Lights that have a place.
    pub lamps: bool,
    /// Lights that have only a direction.
    pub suns: bool,
    /// Cameras.
    pub cameras: bool,
    /// All else.
    pub surroundings: bool,
}

impl Hidden {
    /// What either hides.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            models: self.models || other.models,
            lamps: self.lamps || other.lamps,
            suns: self.suns || other.suns,
            cameras: self.cameras || other.cameras,
            surroundings: self.surroundings || other.surroundings,
        }
    }

    /// Whether some content does not count.
    pub fn covers(self, content: &Content) -> bool {
        match content {
            Content::Model(_) | Content::Player(_) => self.models,
            Content::Light(light) if light.kind == LightKind::Directional => self.suns,
            Content::Light(_) => self.lamps,
            Content::Camera(_) => self.cameras,
            _ => self.surroundings,
        }
    }
}

/// Its content and its children lie under each of its copies, and those under its matrix.
#[derive(Clone, Default)]
pub struct Node {
    /// What an export calls it.
    pub label: Text,
    /// From its own space to its parent's.
    pub matrix: Affine3A,
    /// Without any, it is there once.
    pub copies: Option<Copies>,
    /// What does not count in it, or anywhere below.
    pub hidden: Hidden,
    /// What it holds itself.
    pub content: Option<Content>,
    /// What it carries.
    pub children: Vec<Tree>,
}

impl Node {
    /// One that holds something, at its parent's origin.
    pub fn holding(content: Content) -> Self {
        Self { content: Some(content), ..Self::default() }
    }

    /// One that only carries others.
    pub fn group(children: impl IntoIterator<Item = Tree>) -> Self {
        Self { children: children.into_iter().collect(), ..Self::default() }
    }
}

/// A finished node. Cloning is cheap.
#[derive(Clone)]
pub struct Tree(Arc<Root>);

struct Root {
    node: Node,
    key: Key,
    maker: Key,
    nodes: usize,
    /// The most copies that there are of any one thing in it.
    copies: u64,
}

impl Tree {
    /// Fails past a limit. It remembers the operator that `context` belongs to.
    pub fn new(node: Node, context: &Context) -> Result<Self, Failure> {
        let nodes = 1 + node.children.iter().map(|it| it.0.nodes).sum::<usize>();
        if nodes > NODE_LIMIT {
            let cause = "the scene is past the limit of a million nodes. Copies count as one";
            return Err(Failure::new(cause));
        }
        if !node.matrix.is_finite() {
            return Err(Failure::new("it has no finite place or size"));
        }
        let below = node.children.iter().map(|it| it.0.copies).max().unwrap_or(1);
        let copies = below * node.copies.as_ref().map_or(1, |it| it.count() as u64);
        Copies::check_count(copies)?;
        let key = Key::of((
            (&node.label, node.hidden, node.matrix.to_cols_array().map(f32::to_bits)),
            (node.copies.as_ref().map(Copies::key), node.content.as_ref().map(Content::key)),
            Vec::from_iter(node.children.iter().map(Self::key)),
        ));
        Ok(Self(Arc::new(Root { node, key, maker: context.key(), nodes, copies })))
    }

    /// Equal for equal trees.
    pub fn key(&self) -> Key {
        self.0.key
    }

    /// The [key](Context::key) of the operator that made its root.
    pub fn maker(&self) -> Key {
        self.0.maker
    }

    /// The large blocks of the nodes that one operator made.
    pub(crate) fn shared(&self) -> Vec<SharedMemory> {
        let own = self.children.iter().filter(|it| it.maker() == self.maker());
        let of_node = |tree: &Self| {
            let copies = tree.copies.iter().flat_map(|it| &it.by_hand).flat_map(Weighed::shared);
            let model = match &tree.content {
                Some(Content::Model(model)) => model.shared(),
                _ => Vec::new(),
            };
            Vec::from_iter(copies.chain(model))
        };
        [self].into_iter().chain(own).flat_map(of_node).collect()
    }
}

impl Deref for Tree {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0.node
    }
}

impl Drop for Root {
    /// Takes a chain apart in a loop, where the derived drop would overflow the stack.
    fn drop(&mut self) {
        let mut orphans = std::mem::take(&mut self.node.children);
        while let Some(Tree(orphan)) = orphans.pop() {
            if let Some(mut root) = Arc::into_inner(orphan) {
                orphans.append(&mut root.node.children);
            }
        }
    }
}
