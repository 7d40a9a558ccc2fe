//! The documents that are measured.

/// How many branches of [`heavy`] there are.
pub const BRANCHES: usize = 4;

#[derive(Default)]
struct Body {
    text: String,
    count: usize,
}

impl Body {
    /// Returns the new operator's id.
    fn add(&mut self, kind: &str, inputs: &[(&str, &str)], more: &str) -> String {
        self.count += 1;
        let id = format!("o{}", self.count);
        self.text += &format!("\n[op.{id}]\nkind = 'texture.{kind}'\n{more}\n");
        inputs.iter().for_each(|(input, from)| self.text += &format!("in.{input} = '{from}'\n"));
        id
    }

    fn ending_in(self, root: &str) -> String {
        format!("[graph]\nroot = '{root}'\n{}", self.text)
    }
}

/// A library of named textures with ten operators each, in families of twenty. Each uses two
/// earlier results of its family, so that many are shared. The first is the document's result.
pub fn library(operators: usize) -> String {
    let (mut body, mut random) = (Body::default(), fastrand::Rng::with_seed(1));
    let mut results: Vec<String> = Vec::new();
    for number in 0..operators / 10 {
        let seed = format!("seed = {number}");
        let [noise, cells, bricks] =
            ["perlin", "cells", "bricks"].map(|it| body.add(it, &[], &seed));
        let family = &results[number - number % 20..];
        let mut earlier = |own| random.choice(family).unwrap_or(own).clone();
        let (layer, mask) = (earlier(&noise), earlier(&cells));
        let warped = body.add("warp", &[("source", &bricks), ("map", &noise)], "");
        let soft = body.add("blur", &[("source", &warped)], "radius = 0.003");
        let cracks = body.add("levels", &[("source", &cells)], "");
        let colored = body.add("colorize", &[("source", &cracks)], "");
        let blend = body.add("blend", &[("base", &colored), ("layer", &layer)], "");
        let masked = body.add("mask", &[("base", &soft), ("layer", &blend), ("mask", &mask)], "");
        results.push(body.add("bump", &[("source", &masked)], &format!("name = 'Wall {number}'")));
    }
    body.ending_in(&results[0])
}

/// A texture of 4096², in which equal branches of noise and blur are blended. The noise of each
/// is [`noise_of`] it.
pub fn heavy() -> String {
    let mut body = Body::default();
    let branches = [(); BRANCHES].map(|()| {
        let noise = body.add("perlin", &[], &format!("seed = -{}\noctaves = 10", body.count + 1));
        body.add("blur", &[("source", &noise)], "radius = 0.002")
    });
    let blend = |base: String, layer: String| {
        body.add("blend", &[("base", &base), ("layer", &layer)], "mode = 'overlay'")
    };
    let all = branches.into_iter().reduce(blend).expect("a branch");
    let done = body.add("done", &[("source", &all)], "size = [4096, 4096]");
    body.ending_in(&done)
}

pub fn noise_of(branch: usize) -> String {
    format!("o{}", 2 * branch + 1)
}
