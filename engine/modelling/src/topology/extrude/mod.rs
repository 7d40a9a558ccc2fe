//! Pulls faces out of a mesh.

mod layout;
mod shape;
mod surface;

use werkbank_graph::{Context, Failure, Marking, Operator, choice, operator};
use werkbank_mesh::{Column, Element, Mesh, Structure};

use self::layout::Settings;
use super::offsets::Survey;
use super::taking::largest;

choice! {
    /// What is extruded as one, and which way.
    Extrusion {
        /// Faces that share an edge stay together, and the layer is equally thick everywhere.
        Regions = "regions",
        /// Faces that share an edge stay together, and keep their shape: all go the mean way.
        Straight = "straight",
        /// Every face goes its own way.
        Each = "each",
    }
}

operator! {
    /// Pulls faces out, or pushes them in, and joins them to where they were with new sides. The
    /// moved faces stay selected. With no distance it insets, and with steps it grows horns.
    ///
    /// If it takes no face, it pulls strips out of edges: a rim carries its faces on, and a wire goes
    /// the way of `toward`.
    Extrude = "mesh.extrude" key 'E', (source: Mesh) -> Mesh {
        /// What is extruded as one, and which way.
        mode: Extrusion = Extrusion::Regions;
        /// How far each step goes along the normal.
        distance: f32 = 0.25, limit -10000.0..=10000.0, slider -1.0..=1.0, unit Metres;
        /// How often the whole change is made, each time from where the last one ended.
        steps: i32 = 1, limit 1..=1000, slider 1..=24;
        /// The factor of each step, about the centre of the region or face.
        scale: f32 = 1.0, limit 0.0..=100.0, slider 0.0..=2.0;
        /// A further factor of each step along each axis, which thins a wing or a fin.
        stretch: [f32; 3] = [1.0; 3], limit 0.0..=100.0, slider 0.0..=2.0;
        /// How far each step draws the outline in. It stops before faces would overlap.
        inset: f32 = 0.0, limit -10000.0..=10000.0, slider 0.0..=0.5, unit Metres;
        /// The turn of each step about the normal.
        twist: f32 = 0.0, limit -180.0..=180.0, slider -90.0..=90.0, unit Degrees;
        /// How much each step curls.
        bend: f32 = 0.0, limit -180.0..=180.0, slider -45.0..=45.0, unit Degrees;
        /// The direction that it starts to curl to.
        toward: [f32; 3] = [0.0, 1.0, 0.0], limit -1.0..=1.0;
        /// A further move of each step, along each axis.
        translate: [f32; 3] = [0.0; 3], limit -10000.0..=10000.0, slider -1.0..=1.0, unit Metres;
        /// Whether a piece of which every face is taken gets a back. A sheet becomes a slab, and a
        /// closed piece a hollow shell.
        solid: bool = false;
        /// The number and switches that the sides are marked with.
        mark_sides: Marking = Marking::NONE;
        /// The number and switches that the moved faces are marked with.
        mark_caps: Marking = Marking::NONE;
        /// The faces that are extruded, or else the rims and wires.
        on: Marking = Marking::SELECTED;
    }
}

impl Operator for Extrude {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        match largest(&source, self.on) {
            None => return Ok(source),
            Some(Element::Faces) => {}
            Some(_) => return self.pull_strips(&source, context),
        }
        let settings = Settings {
            joins_faces: self.mode != Extrusion::Each,
            steps: self.steps as u32,
            is_solid: self.solid,
            is_inset: self.distance == 0.0
                && self.bend == 0.0
                && self.translate == [0.0; 3]
                && !self.solid,
            mark_sides: self.mark_sides,
            mark_caps: self.mark_caps,
            on: self.on,
        };
        let record = |structure: &Structure| settings.record(structure, context);
        let recorded = source.record(("extrude", settings), context, record)?;
        let ((recording, layout), survey) = (&*recorded, Survey::of(&source));
        let shape = self.shape(layout, &survey, settings.is_inset, context)?;
        let mut mesh = recording.replay_at(&source, shape.positions, context)?;
        let has_corner = Column::from(shape.has_corner);
        // The same column is handed out again, so that what follows need not read it to know it.
        let harden = |_: &Structure| Ok(surface::hard_edges(&mesh, layout, &has_corner));
        let hard_edges = source.record(("extrude", settings, &has_corner), context, harden)?;
        mesh.structure.hard_edges = Column::clone(&hard_edges);
        let wrapping = surface::Wrapping { has_corner: &has_corner, shrinkage: &shape.shrinkage };
        surface::lay_uvs(&mut mesh, layout, &survey, (!settings.is_inset).then_some(wrapping));
        match source.given_normals() {
            Some(given) if settings.is_inset => {
                Ok(mesh.with_unit_normals(recording.carry(given, context)?))
            }
            _ => surface::keep_given_normals(mesh, &source, self.on, context),
        }
    }

    fn summary(&self) -> String {
        match self.steps {
            1 => format!("{} m", self.distance),
            steps => format!("{steps} × {} m", self.distance),
        }
    }
}
