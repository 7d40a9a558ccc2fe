//! Deforms a mesh by its bones.

use std::sync::Arc;

use werkbank_graph::{Context, Failure, Marking, Operator, Text, operator};
use werkbank_mesh::{Clip, Mesh, Skin, Weights};

use super::movers::Movers;

/// How many clips an error names.
const MOST_LISTED: usize = 24;

operator! {
    /// Puts a mesh with bones into the pose that one of its clips has at a time.
    ///
    /// The pose becomes the one that its bones rest in, so an export shows it and still plays every
    /// clip.
    Pose = "mesh.pose", (source: Mesh) -> Mesh {
        /// The clip's name, or its number from 1. Empty is the first, or the rest pose if there is none.
        clip: Text = "".into();
        /// How far into the clip. Give it `time` to play.
        seconds: f32 = 0.5, limit -1e6..=1e6, slider 0.0..=4.0;
        /// Whether the clip starts again after its end. If not, it holds.
        repeat: bool = true;
        /// Whether the result has bones. Without, it is a statue.
        keep_bones: bool = true;
        /// The vertices that move.
        on: Marking = Marking::ALL;
    }
}

impl Pose {
    fn find(&self, clips: &[Clip]) -> Result<Option<usize>, Failure> {
        if self.clip.is_empty() {
            return Ok((!clips.is_empty()).then_some(0));
        }
        let numbered = || self.clip.parse::<usize>().ok()?.checked_sub(1);
        let found = clips.iter().position(|clip| clip.name == self.clip).or_else(numbered);
        if let Some(clip) = found.filter(|&clip| clip < clips.len()) {
            return Ok(Some(clip));
        }
        let called = |(at, clip): (usize, &Clip)| match &*clip.name {
            "" => format!("`{}`", at + 1),
            name => format!("`{name}`"),
        };
        let names = Vec::from_iter(clips.iter().enumerate().take(MOST_LISTED).map(called));
        let known = match clips.len() {
            0 => "none".into(),
            1..=MOST_LISTED => names.join(", "),
            count => format!("{} and {} more", names.join(", "), count - MOST_LISTED),
        };
        let cause = format!("there is no clip `{}`; the mesh has {known}", self.clip);
        Err(Failure::parameter("clip", cause))
    }
}

impl Operator for Pose {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let Some(Skin { skeleton, weights }) = &source.skin else {
            return Err(Failure::new("the mesh has no bones; import one that has, or add Bones"));
        };
        let clip = self.find(&skeleton.clips)?;
        let duration = clip.map_or(0.0, |clip| skeleton.clips[clip].duration());
        // The very end is a pose of its own, and not yet the start.
        let repeats = self.repeat && duration > 0.0 && self.seconds != duration;
        let seconds = if repeats { self.seconds.rem_euclid(duration) } else { self.seconds };

        let (movers, mut moving) = (Movers::new(&source, self.on, context), weights.clone());
        if !movers.are_all() {
            let kept =
                |(at, &it): (usize, &Weights)| if movers.has(at) { it } else { Weights::default() };
            moving = weights.iter().enumerate().map(kept).collect();
        }
        let mut mesh = source.posed(&moving, &skeleton.pose(clip, seconds), context)?;
        mesh.skin = self.keep_bones.then(|| Skin {
            skeleton: Arc::new(skeleton.resting_in(clip, seconds)),
            weights: weights.clone(),
        });
        Ok(mesh)
    }

    fn summary(&self) -> String {
        format!("{} at {:.2} s", self.clip, self.seconds).trim().into()
    }
}
