//! What the index part of an operator leaves for its vertex part.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec3;
use werkbank_graph::{Context, Failure, SharedMemory};

use crate::limits::check_positions;
use crate::program::{Floats, Parameters, Program, Sums};
use crate::{Column, Mesh, Skin, Structure, Weighed, Weights, memo};

/// How the values of one mesh follow from those of the one before.
#[derive(Debug, Default)]
pub(crate) struct Stage {
    pub positions: Program,
    /// For the weights of bones.
    pub vertices: Arc<Sums>,
    pub corners: Program,
}

/// A new structure, and how to carry the values of a mesh over to it.
#[derive(Debug)]
pub struct Recording {
    /// The structure of the result. The index part may change its columns.
    pub structure: Structure,
    stages: Vec<Stage>,
    /// Whether the faces stay where they are, so that given normals stay right.
    keeps_shape: bool,
    /// Names it in the cache, for the columns that it has carried over.
    serial: u64,
}

impl Mesh {
    /// Runs the index part of an operator, unless the cache has its result for an equal structure.
    /// `settings` must name the operator and all else that `record` reads. The result may be a
    /// [`Recording`], or that paired with what a vertex part of its own needs.
    pub fn record<T: Weighed>(
        &self,
        settings: impl Hash,
        context: &Context,
        record: impl FnOnce(&Structure) -> Result<T, Failure>,
    ) -> Result<Arc<T>, Failure> {
        memo((&self.structure, settings), context, || record(&self.structure))
    }
}

impl Recording {
    pub(crate) fn new(structure: Structure, stages: Vec<Stage>, keeps_shape: bool) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self { structure, stages, keeps_shape, serial: COUNT.fetch_add(1, Ordering::Relaxed) }
    }

    /// The same with another program for the positions, which outputs one for each new vertex.
    pub fn with_program(mut self, positions: Program) -> Self {
        assert_eq!(positions.output_count(), self.structure.topology.vertex_count());
        self.stages[0].positions = positions;
        Self { keeps_shape: false, ..self }
    }

    /// The vertex part: the result for a mesh with the structure that was recorded.
    pub fn replay(
        &self,
        source: &Mesh,
        parameters: Parameters,
        context: &Context,
    ) -> Result<Mesh, Failure> {
        let positions = self.run(|it| &it.positions, &source.positions, parameters, context)?;
        let mut mesh = self.replay_at(source, positions, context)?;
        if let Some(normals) = source.given_normals.as_ref().filter(|_| self.keeps_shape) {
            let carried = self.run(|it| &it.corners, normals, Parameters::default(), context)?;
            mesh.given_normals = Some(carried.iter().map(|it| it.normalize_or(Vec3::Y)).collect());
        }
        Ok(mesh)
    }

    /// The same for an operator that works out the new positions itself.
    pub fn replay_at(
        &self,
        source: &Mesh,
        positions: Vec<Vec3>,
        context: &Context,
    ) -> Result<Mesh, Failure> {
        assert_eq!(positions.len(), self.structure.topology.vertex_count());
        check_positions(&positions)?;
        let (structure, positions) = (self.structure.clone(), positions.into());
        let mut mesh = Mesh { structure, positions, given_normals: None, ..source.clone() };
        for uvs in mesh.uvs.iter_mut().flatten() {
            *uvs = self.carry(uvs, context)?;
        }
        for colors in mesh.colors.iter_mut().flatten() {
            *colors = self.carry(colors, context)?;
        }
        if let Some(Skin { weights, .. }) = &mut mesh.skin {
            let carry = || Ok(self.stages.iter().fold(weights.clone(), blend_weights));
            *weights = Column::clone(&*memo((self.serial, &*weights), context, carry)?);
        }
        Ok(mesh)
    }

    /// A column of the source's corners, for the corners of the result.
    pub fn carry<T: Floats>(
        &self,
        column: &Column<T>,
        context: &Context,
    ) -> Result<Column<T>, Failure> {
        let run = || Ok(self.run(|it| &it.corners, column, Parameters::default(), context)?.into());
        Ok(Column::clone(&*memo((self.serial, column), context, run)?))
    }

    fn run<T: Floats>(
        &self,
        program: fn(&Stage) -> &Program,
        input: &[T],
        parameters: Parameters,
        context: &Context,
    ) -> Result<Vec<T>, Failure> {
        let first = program(&self.stages[0]).run(input, parameters, context)?;
        let mut later = self.stages[1..].iter().map(program);
        later.try_fold(first, |values, program| program.run(&values, parameters, context))
    }
}

fn blend_weights(old: Column<Weights>, stage: &Stage) -> Column<Weights> {
    let scaled = |&(vertex, by): &(u32, f32)| {
        old[vertex as usize].iter().map(move |(joint, share)| (joint, share * by))
    };
    let blend = |terms: &[(u32, f32)]| match *terms {
        [(vertex, _)] => old[vertex as usize],
        _ => Weights::strongest(terms.iter().flat_map(scaled)),
    };
    stage.vertices.iter().map(blend).collect()
}

impl Weighed for Recording {
    fn bytes(&self) -> usize {
        let stage = |it: &Stage| it.positions.bytes() + it.vertices.bytes() + it.corners.bytes();
        self.structure.bytes() + self.stages.iter().map(stage).sum::<usize>()
    }

    fn shared(&self) -> Vec<SharedMemory> {
        self.structure.shared()
    }
}
