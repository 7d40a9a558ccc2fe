//! The end of a mesh document.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_mesh::{Mesh, Viewpoint};

operator! {
    /// Ends a mesh, and says from which side it is shown.
    ///
    /// Its tile, its render and the first view in the app look from there. The mesh is not turned,
    /// and is exported as it is.
    Done = "mesh.done" key 'D', (source: Mesh) -> Mesh {
        /// Where the eye is around it: 0 is in front, on +Z, and 90 is on +X.
        yaw: f32 = Viewpoint::USUAL.yaw, limit -360.0..=360.0, slider -180.0..=180.0, unit Degrees;
        /// How far the eye is above it.
        pitch: f32 = Viewpoint::USUAL.pitch, limit -90.0..=90.0, unit Degrees;
    }
}

impl Operator for Done {
    fn evaluate(&self, mut mesh: Mesh, _: &Context) -> Result<Mesh, Failure> {
        mesh.viewpoint = Some(Viewpoint { yaw: self.yaw, pitch: self.pitch });
        Ok(mesh)
    }

    fn summary(&self) -> String {
        format!("from {:.0}°, {:.0}°", self.yaw, self.pitch)
    }
}
