//! A mesh with the facts about it that take too long for the UI thread to find.

use std::sync::Arc;

use werkbank_app::{Frame, Workspace};
use werkbank_graph::{Context, Failure, Key, Lens, Marking, Object, Problem, Target};
use werkbank_gui::Id;
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Element, Mesh};
use werkbank_space::Ball;

/// Views draw their own pictures, so the one that comes with a study is as small as can be.
const SIDE: f64 = 1.0;

/// Only clones are equal.
#[derive(Clone)]
pub(crate) struct Study(Arc<Facts>);

pub(crate) struct Facts {
    pub mesh: Mesh,
    /// Around all vertices, if there are any.
    pub whole: Option<Ball>,
    /// Around the vertices with the marking that was asked for.
    pub marked: Option<Ball>,
    /// Where the selected faces look, if they are only some and do not look all ways.
    pub facing: Option<Vec3>,
    /// The width, height and depth.
    pub size: Vec3,
    /// How many faces, edges and vertices are selected, unless all are.
    pub selected: Option<[usize; 3]>,
    /// Equal for meshes that look the same in a view of UVs.
    pub uv_key: Key,
}

fn facing(mesh: &Mesh) -> Option<Vec3> {
    let faces = mesh.topology().polygons().iter().zip(mesh.structure.face_marks.iter());
    let areas = faces.filter(|(_, mark)| mark.is_selected()).map(|(vertices, _)| {
        let spoke = |at: usize| mesh.positions()[vertices[at]] - mesh.positions()[vertices[0]];
        (2..vertices.len()).map(|at| spoke(at - 1).cross(spoke(at))).sum::<Vec3>()
    });
    let (sum, area) =
        areas.fold((Vec3::ZERO, 0.0), |(sum, area), it| (sum + it, area + it.length()));
    sum.try_normalize().filter(|_| sum.length() > 0.1 * area)
}

impl Study {
    fn of(mesh: &Mesh, marking: Marking) -> Self {
        let (structure, points) = (&mesh.structure, mesh.positions().iter().copied());
        let marked = points.clone().zip(structure.vertex_marks.iter());
        let marks =
            [Element::Faces, Element::Edges, Element::Vertices].map(|it| structure.marks(it));
        let selected = marks.map(|marks| marks.iter().filter(|it| it.is_selected()).count());
        let [low, high] = mesh.bounds();
        Self(Arc::new(Facts {
            whole: Ball::around(points),
            marked: Ball::around(marked.filter(|(_, it)| it.matches(marking)).map(|(at, _)| at)),
            facing: (selected[0] < marks[0].len()).then(|| facing(mesh)).flatten(),
            size: high - low,
            selected: Some(selected).filter(|&it| it != marks.map(|marks| marks.len())),
            uv_key: Key::of((structure, &mesh.uvs, &mesh.surfaces)),
            mesh: mesh.clone(),
        }))
    }

    pub fn has_materials(&self) -> bool {
        self.mesh.surfaces.iter().any(|surface| surface.material.is_some())
    }

    /// Asks for a target's study on behalf of a watched rectangle. Returns the last one of the
    /// frame, and why there is no newer one.
    pub fn ask(
        id: Id,
        (target, marking): (Target, Marking),
        frame: Frame,
        workspace: &mut Workspace,
    ) -> (Option<Self>, Option<Problem>) {
        let lens = Lens::new(marking, move |mesh: &Mesh| Self::of(mesh, marking));
        let shown = workspace.pictures.show_through(id, (target, Some(lens)), frame, SIDE);
        (shown.object.and_then(|object| object.downcast().cloned()), shown.problem)
    }
}

impl std::ops::Deref for Study {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.0
    }
}

impl PartialEq for Study {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Object for Study {
    const TYPE: &'static str = "study";

    fn bytes(&self) -> usize {
        0
    }

    fn natural_size(&self) -> [u32; 2] {
        self.mesh.natural_size()
    }

    fn preview(&self, [width, height]: [u32; 2], _: &Context) -> Result<Vec<u8>, Failure> {
        Ok(vec![0; 4 * width as usize * height as usize])
    }
}
