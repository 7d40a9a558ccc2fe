//! The operators that work on a scene's picture. Lengths are shares of the picture's height.

mod aberration;
mod blend;
mod bloom;
mod blur;
mod copy;
mod depth_of_field;
mod fxaa;
mod grade;
mod grain;
mod mask;
mod occlusion;
mod radial_zoom;
mod sharpen;
mod vignette;

use werkbank_graph::Failure;
use werkbank_scene::{Chain, Plan, Program, Scene, TargetSize, Work};

pub use self::aberration::Aberration;
pub use self::blend::BlendPictures;
pub use self::bloom::Bloom;
pub use self::blur::Blur;
pub use self::copy::CopyPicture;
pub use self::depth_of_field::DepthOfField;
pub use self::fxaa::Fxaa;
pub use self::grade::Grade;
pub use self::grain::Grain;
pub use self::mask::{Crossfade, MaskChannel, MaskPicture};
pub use self::occlusion::Occlusion;
pub use self::radial_zoom::RadialZoom;
pub use self::sharpen::Sharpen;
pub use self::vignette::Vignette;

/// Pieces of WGSL after those that all effects share, and the numbers of their `Values`.
fn program(pieces: &[&str], values: &[f32]) -> Program {
    let own = pieces.join("\n").replace("fn effect(", "fn own_effect(");
    let text = [include_str!("picture.wgsl"), &own].join("\n");
    Program::new(text).with_values(values)
}

/// The shader that gives the distances of two mixed pictures. Its pieces have `fn share_of_second`.
fn mixed_distances(pieces: &[&str], values: &[f32]) -> Program {
    program(&[pieces, &[include_str!("mixed_distances.wgsl")]].concat(), values)
}

/// One further step.
fn step(program: Program, inputs: &[&Chain], size: TargetSize) -> Result<Chain, Failure> {
    let inputs = inputs.iter().copied().cloned().collect();
    Chain::new(Work::Screen(program, Vec::new()), inputs, size)
}

/// A scene after one step, which keeps the size of its target.
fn filtered(scene: Scene, shader: &str, values: &[f32]) -> Result<Scene, Failure> {
    let chain = step(program(&[shader], values), &[&scene.chain], scene.chain.size)?;
    Ok(Scene { chain, ..scene })
}

/// A scene after the steps of a plan.
fn planned(scene: Scene, plan: Plan) -> Result<Scene, Failure> {
    let size = scene.chain.size;
    Ok(Scene { chain: Chain::new(Work::Plan(plan), vec![scene.chain], size)?, ..scene })
}

/// A scene whose picture has the colours of the screen.
fn toned(scene: Scene) -> Scene {
    Scene { chain: scene.chain.toned(), ..scene }
}

/// How many pixels of a chain's target a length is, in a picture of `size`.
fn pixels(length: f32, chain: &Chain, size: [u32; 2]) -> f32 {
    length * chain.size.of(size)[1] as f32
}
