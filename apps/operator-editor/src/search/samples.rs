//! Pictures of what operators would make, computed for the rows in sight.

use std::collections::HashMap;

use werkbank_app::{Latest, Shown, Workspace};
use werkbank_graph::{
    AnyObject, Argument, Context, Declaration, Evaluator, Marking, Registry, Size, Target,
};
use werkbank_gui::Image;

/// Twice the side of an entry's picture, for dense displays.
const SIDE: u32 = 64;

const MESH: &str = "mesh";

type Kind = &'static str;

/// The chain that gives a type of object. Bricks have edges, slopes and islands, and their straight
/// rows show any bend.
fn chain_for(declaration: &Declaration, object: &str) -> &'static [Kind] {
    let on = declaration.parameters.iter().find(|parameter| parameter.name == "on");
    let takes_selection = on.is_some_and(|on| on.default == Argument::Marking(Marking::SELECTED));
    match object {
        "bitmap" => &["texture.bricks"],
        "material" => &["texture.bricks", "material.pbr"],
        "scene" => &["mesh.torus", "scene.mesh"],
        "particles" => &["particles.source"],
        MESH if takes_selection => &["mesh.cube", "mesh.select_box"],
        MESH if matches!(declaration.kind, "mesh.subdivide" | "mesh.csg") => &["mesh.cube"],
        MESH if declaration.kind == "mesh.scatter" => &["mesh.sphere"],
        MESH => &["mesh.cube", "mesh.tessellate"],
        _ => &[],
    }
}

/// The chain for the second mesh of an operator that needs two. One that is combined with itself tells nothing.
fn partner_for(declaration: &Declaration) -> Option<&'static [Kind]> {
    match declaration.kind {
        "mesh.csg" => Some(&["mesh.sphere", "mesh.enlarge"]),
        "mesh.scatter" | "particles.mesh" => Some(&["mesh.cube"]),
        "scene.scatter" => Some(&["mesh.sphere"]),
        _ => None,
    }
}

/// The samples of one open search.
#[derive(Default)]
pub(super) struct Samples {
    /// `None` for an operator that makes nothing of the source.
    known: HashMap<Kind, Option<Image>>,
    wanted: Vec<Kind>,
    work: Latest<Vec<Kind>, Vec<(Kind, Option<Image>)>>,
}

/// What an operator works on while nothing of its type is selected.
fn stand_in(registry: &Registry, chain: &[Kind], context: &Context) -> Option<AnyObject> {
    let mut made = None;
    for kind in chain {
        made = Some(registry.declaration(kind)?.sample(made.as_ref(), context).ok()?);
    }
    made
}

fn sample(
    registry: &Registry,
    kind: Kind,
    source: Option<&AnyObject>,
    context: &Context,
) -> Option<Image> {
    let declaration = registry.declaration(kind)?;
    let source = declaration.inputs.first().and_then(|input| {
        // On a user's mesh, most operators would take long and show little at this size.
        let selected = source.filter(|it| it.type_name() == input.object && input.object != MESH);
        let chain = chain_for(declaration, input.object);
        selected.cloned().or_else(|| stand_in(registry, chain, context))
    });
    let second = if declaration.inputs.iter().skip(1).any(|it| it.object == MESH && !it.optional) {
        stand_in(registry, partner_for(declaration)?, context)
    } else {
        source.clone()
    };
    let object = declaration.sample_of([source.as_ref(), second.as_ref()], context).ok()?;
    let object =
        if object.type_name() == "material" { object } else { registry.portrait_of(object) };
    let natural = Some(object.natural_size()).filter(|size| !size.contains(&0))?;
    let size = Size::Fit([SIDE; 2]).resolve(natural);
    Some(Image::from_rgba8(size[0], size[1], &object.preview(size, context).ok()?))
}

impl Samples {
    /// What there is to draw for a kind, unless it is known to have no picture.
    pub fn get(&self, kind: Kind) -> Option<Shown> {
        match self.known.get(kind) {
            Some(None) => None,
            known => Some(Shown { image: known.cloned().flatten(), ..Shown::default() }),
        }
    }

    /// Says which kinds are in sight, and starts on those that have no picture yet.
    pub fn want(&mut self, mut kinds: Vec<Kind>, source: Option<&Target>, workspace: &Workspace) {
        kinds.retain(|kind| !self.known.contains_key(kind));
        self.wanted = kinds;
        self.collect(source, workspace);
    }

    /// Takes in what is finished.
    pub fn collect(&mut self, source: Option<&Target>, workspace: &Workspace) {
        // Each may be a picture of a whole scene, which the view would have to wait for.
        self.work.cancel_if(|asked| asked.iter().any(|kind| !self.wanted.contains(kind)));
        if self.wanted.is_empty() {
            return;
        }
        let (kinds, source, cache) =
            (self.wanted.clone(), source.cloned(), workspace.pictures.cache());
        let (registry, snapshot) = (workspace.registry.clone(), workspace.snapshot.clone());
        let answer = self.work.ask_with_job(workspace.background, kinds.clone(), move |job| {
            let mut evaluator = Evaluator::new(&registry, &snapshot);
            let context = Context::new(&cache, job);
            let source = source.and_then(|target| evaluator.evaluate(&target, 0.0, &context).ok());
            kinds
                .iter()
                .take_while(|_| context.check().is_ok())
                .map(|&kind| (kind, sample(&registry, kind, source.as_ref(), &context)))
                .collect()
        });
        self.known.extend(answer.iter().flat_map(|answer| answer.iter().cloned()));
    }
}
