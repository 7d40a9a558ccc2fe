//! Polygon meshes, the recordings that rebuild them quickly, and the triangles that are drawn.
//!
//! - A [`Mesh`] is columns of values behind handles. It is in metres, Y is up, and a face's corners
//!   run anticlockwise as seen from outside. Cloning shares every column.
//! - Faces have any number of corners, and edges any number of faces, so holes, wires, loose points
//!   and non-manifold input all fit.
//! - An operator has an index part, which sees only the [`Structure`] and gives a [`Recording`], and
//!   a vertex part, which replays that on positions. Recordings are cached by the content of the
//!   structure, so they are made again exactly when it differs.
//! - **The same bytes everywhere,** with any number of threads, replayed or rebuilt.
//! - Coordinates are finite and within [`REACH`]. Past [`FACE_LIMIT`] work is refused before it starts.
//!
//! ```
//! use werkbank_graph::{Cache, Context, Job};
//! use werkbank_mesh::{Mesh, Polygons, Subdivision, glam::Vec3};
//!
//! let (cache, job) = (Cache::default(), Job::default());
//! let context = Context::new(&cache, &job);
//! let triangle = Mesh::new(Polygons::of([[0, 1, 2]]), vec![Vec3::X, Vec3::Y, Vec3::Z])?;
//! let finer = Subdivision { levels: 2, ..Subdivision::default() }.apply(&triangle, &context)?;
//! assert_eq!(finer.topology().face_count(), 12);
//! # Ok::<(), werkbank_graph::Failure>(())
//! ```

#![forbid(unsafe_code)]

mod bounds;
mod caster;
mod column;
mod finish;
mod groups;
mod handle;
mod join;
mod limits;
mod memo;
mod mesh;
mod normal_turn;
mod normals;
mod placing;
mod pose;
pub mod program;
mod rebuild;
mod recording;
mod sketch;
mod skin;
mod splines;
mod spot;
mod structure;
mod subdivision;
mod surface;
mod tangents;
mod topology;
mod unions;
mod viewpoint;

pub use bounds::{Boxable, box_around};
pub use caster::{Caster, Sides};
pub use column::Column;
pub use finish::{Attribute, Cluster, Triangles, triangulate};
pub use glam;
pub use groups::Groups;
pub use handle::{CornerId, EdgeId, FaceId, Handle, PartId, SurfaceId, VertexId};
pub use limits::{FACE_LIMIT, REACH, check_size};
pub use memo::{Weighed, memo};
pub use mesh::{COLOR_SETS, Mesh, Part, UV_SETS};
pub use normal_turn::NormalTurn;
pub use normals::Fans;
pub use rebuild::{Origins, Rebuild};
pub use recording::Recording;
pub use sketch::before_a_wall;
pub use skin::{Clip, Interpolation, Joint, Property, Skeleton, Skin, Track, Weights};
pub use splines::Spline;
pub use spot::Spot;
pub use structure::{Element, FULL_CREASE, Mark, Structure};
pub use subdivision::Subdivision;
pub use surface::Surface;
pub use topology::{EdgeKind, Polygons, Topology};
pub use unions::Unions;
pub use viewpoint::Viewpoint;
