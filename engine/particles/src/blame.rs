//! Finds the force that a particle was lost to.

use werkbank_graph::Failure;

use crate::block::Particle;
use crate::influence::Influence;
use crate::motion::Motions;

/// Why a sound particle is lost in the step at `time`: for the force that, alone, changes its speed most.
pub(crate) fn blame(
    influences: &[Influence],
    particle: Particle,
    (time, seconds): (f64, f64),
) -> Result<Failure, Failure> {
    let mut worst = None::<(f32, &Influence)>;
    for influence in influences {
        let motion = Motions::under(std::slice::from_ref(influence)).at(time, seconds)?;
        let change = (motion.moved(particle).speed - particle.speed).abs();
        let change = if change.is_finite() { change.max_element() } else { f32::INFINITY };
        worst = worst.filter(|it| it.0 >= change).or(Some((change, influence)));
    }
    let Particle { position, age, .. } = particle;
    Ok(match worst {
        Some((f32::INFINITY, it)) => it.course.blame(format!(
            "this force is NaN or infinite for a particle near {position:.2}, {:.2} s after its birth",
            age.max(0.0)
        )),
        Some((_, it)) => it.course.blame(
            "this force throws a particle past a billion metres; weaken it, or give the system \
             more `steps`"
                .into(),
        ),
        None => Failure::new("a particle is past a billion metres"),
    })
}
