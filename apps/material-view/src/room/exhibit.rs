//! Objects as the workers hand them to the view, which draws its own pictures of them.

use werkbank_app::{Frame, Workspace};
use werkbank_graph::{AnyObject, Context, Cost, Failure, Key, Lens, Object, Problem, Target};
use werkbank_gui::Id;
use werkbank_mesh::Mesh;
use werkbank_render::Detail;
use werkbank_space::Ball;
use werkbank_texture::{Bitmap, Channel, Material, Size};

/// The picture that comes with an exhibit is as small as can be.
const SIDE: f64 = 1.0;

/// An object with the key of its content.
#[derive(Clone)]
pub(super) struct Exhibit {
    object: AnyObject,
    key: Key,
    /// Around a mesh.
    pub ball: Option<Ball>,
}

impl Exhibit {
    fn new(object: impl Object, key: Key) -> Self {
        Self { object: AnyObject::new(object), key, ball: None }
    }

    pub fn of_materials() -> Lens {
        Lens::new((), |it: &Material| {
            Self::new(it.clone(), it.look().with(it.passes.as_ref().map(|passes| passes.0)))
        })
    }

    pub fn of_meshes() -> Lens {
        Lens::new((), |it: &Mesh| {
            let key = Key::of((&it.structure, it.positions(), it.given_normals(), &it.uvs));
            Self {
                ball: Ball::around(it.positions().iter().copied()),
                ..Self::new(it.clone(), key)
            }
        })
    }

    pub fn of_bitmaps() -> Lens {
        Lens::new((), |it: &Bitmap| Self::new(it.clone(), it.key().with(it.natural_size())))
    }

    /// Asks for a target on behalf of a watched rectangle. Returns the last one of the frame, and
    /// why there is no newer one.
    pub fn ask(
        (id, frame): (Id, Frame),
        (target, lens): (Target, Lens),
        workspace: &mut Workspace,
    ) -> (Option<Self>, Option<Problem>) {
        let shown = workspace.pictures.show_through(id, (target, Some(lens)), frame, SIDE);
        (shown.object.and_then(|object| object.downcast().cloned()), shown.problem)
    }

    pub fn get<T: Object>(&self) -> Option<&T> {
        self.object.downcast()
    }
}

impl PartialEq for Exhibit {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Object for Exhibit {
    const TYPE: &'static str = "exhibit";

    fn bytes(&self) -> usize {
        0
    }

    fn natural_size(&self) -> [u32; 2] {
        self.object.natural_size()
    }

    /// A material's draft is computed here, where a fault is blamed and each operator is timed.
    fn preview(&self, [width, height]: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        if let Some(material) = self.get::<Material>() {
            let uneven = Channel::ALL.into_iter().filter(|&it| material.even(it).is_none());
            let maps = Vec::from_iter(uneven.map(|it| material.map_or_default(it)));
            let size = Size::new(Detail::Draft.size_of(material))?;
            Bitmap::sample_together(&Vec::from_iter(&maps), size, context)?;
        }
        Ok(vec![0; 4 * width as usize * height as usize])
    }

    fn costs(&self, _: [u32; 2], makers: &[AnyObject], context: &Context) -> Vec<Option<Cost>> {
        let of_draft = |it: &Material| it.costs(Detail::Draft.size_of(it), makers, context);
        self.get().map(of_draft).unwrap_or_default()
    }
}
