//! Tries the loops of a shader on a few pixels.
//!
//! A loop that is still being typed is often endless. A whole picture of that would keep the
//! graphics adapter from all others for a long time.

use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key, Operator};
use werkbank_render::{Detail, Frame};
use werkbank_scene::{Scene, Shadow};
use werkbank_staging::{Sun, Tone};

use crate::{Role, Shader};

const SIZE: [u32; 2] = [16, 16];

/// Fails if the loops are cut short in over a quarter of the pixels that `scene` has the shader
/// draw. One that has passed is not tried again for another time or other inputs, only for other
/// values or `settings`.
pub(crate) fn check_loops(
    shader: &Shader,
    settings: Key,
    context: &Context,
    scene: impl FnOnce(&Shader) -> Result<Scene, Failure>,
) -> Result<(), Failure> {
    if !shader.has_loops {
        return Ok(());
    }
    let mut probe = shader.clone();
    (probe.is_probe, probe.time) = (true, 0.0);
    let key = probe.key().with(settings);
    if context.cache().get::<()>(key).is_some() {
        return Ok(());
    }
    probe.time = shader.time;
    let mut scene = Tone::default().evaluate(Some(scene(&probe)?), context)?;
    if shader.role() != Role::Effect {
        scene = Sun { shadow: Shadow::None, ..Sun::default() }.evaluate(Some(scene), context)?;
    }
    let pixels = match (Frame { detail: Detail::Draft, ..Frame::of(&scene, SIZE) }).take(context) {
        Ok(rendered) => rendered.pixels,
        Err(Failure::Cancelled) => return Err(Failure::Cancelled),
        // Exports need no adapter, and whoever draws the scene is told what keeps it from that.
        Err(_) => return Ok(()),
    };
    let count = |channel| pixels.as_chunks::<4>().0.iter().filter(|it| it[channel] > 127).count();
    let [spent, covered] = [0, 3].map(count);
    if 4 * spent > covered {
        return Err(Failure::parameter("to", "the shader's loops do not end within 16,384 turns"));
    }
    context.cache().insert(key, Arc::new(()), size_of::<Key>());
    Ok(())
}
