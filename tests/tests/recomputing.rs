//! What the preview service computes of real textures, counted and never timed.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use werkbank_document::{Document, Guid, Patch};
use werkbank_graph::{Picture, Previews, Priority, Size, Snapshot, Source, Target, Want};

const WALL: &str = "graph.root = 'done'
    op.noise = { kind = 'texture.perlin' }
    op.soft = { kind = 'texture.blur', in.source = 'noise' }
    op.cells = { kind = 'texture.cells' }
    op.steep = { kind = 'texture.levels', in.source = 'cells' }
    op.mix = { kind = 'texture.blend', in.base = 'soft', in.layer = 'steep' }
    op.paint = { kind = 'texture.colorize', in.source = 'mix' }
    op.done = { kind = 'texture.done', in.source = 'paint', size = [512, 512] }
    op.idle = { kind = 'texture.bricks', spare = 'mix' }";

/// A view of one document.
struct View {
    document: Document,
    previews: Previews<()>,
    woken: Receiver<()>,
}

impl View {
    fn of(body: &str) -> Self {
        let guid = Guid::from_random([1; 16]);
        let is_material = body.contains("material.pbr");
        let (app, object) =
            if is_material { ("material", "material") } else { ("texture", "bitmap") };
        let document = Document::with_body(guid, "Wall", app, object, body).unwrap();
        let (wake, woken) = mpsc::channel();
        let wake = move || wake.send(()).unwrap_or(());
        let previews = Previews::new(&werkbank_catalog::registry(), Arc::default(), wake);
        Self { document, previews, woken }.asking()
    }

    fn asking(mut self) -> Self {
        let (target, size) = (Target::root(self.document.header().guid), Size::AtMost([4096; 2]));
        let snapshot = Snapshot::from_iter([Source::new("wall.frd", self.document.clone())]);
        let want = Want { slot: (), target, lens: None, size, time: 0.0, priority: Priority::View };
        self.previews.want(&snapshot, vec![want]);
        self
    }

    fn set(mut self, operator: &str, parameter: &str, value: f32) -> Self {
        self.document.apply(&Patch::default().set(&["op", operator, parameter], value)).unwrap();
        self.asking()
    }

    fn next(&mut self) -> Picture {
        loop {
            self.woken.recv().unwrap();
            if let Some(((), preview)) = self.previews.take().pop() {
                return preview.unwrap();
            }
        }
    }

    fn finished(&mut self) -> Picture {
        self.previews.wait();
        self.previews.take().pop().unwrap().1.unwrap()
    }

    /// The operators that were computed for the finished picture.
    fn computed(&mut self) -> String {
        let costs = self.finished().costs.unwrap();
        let mut ids: Vec<_> = costs.computed().map(|id| &**id).collect();
        ids.sort_unstable();
        ids.join(" ")
    }
}

#[test]
fn a_fused_run_has_its_time_on_its_last_operator() {
    let costs = View::of(WALL).finished().costs.unwrap();
    let has_time = |id| costs.of(id).map(|cost| cost.time.is_some());
    // A run also ends where grey turns into colour.
    assert_eq!(["noise", "soft", "mix", "paint"].map(has_time), [Some(true); 4]);
    assert_eq!(["cells", "steep"].map(has_time), [Some(false); 2]);
    assert_eq!(["done", "idle"].map(has_time), [None; 2]);
}

#[test]
fn changing_a_parameter_recomputes_only_what_depends_on_it() {
    let mut view = View::of(WALL);
    assert_eq!(view.computed(), "cells mix noise paint soft steep");
    // The first change cuts the fused run above the operator, and computes that part once more.
    view = view.set("mix", "opacity", 0.9);
    assert_eq!(view.computed(), "cells mix paint steep");
    for opacity in [0.8, 0.7] {
        view = view.set("mix", "opacity", opacity);
        assert_eq!(view.computed(), "mix paint");
    }
    view = view.set("soft", "radius", 0.03);
    assert_eq!(view.computed(), "mix paint soft");
    view = view.set("cells", "seed", 5.0);
    let picture = view.finished();
    assert_eq!(picture.costs.as_ref().unwrap().computed().count(), 4);
    assert!(picture.costs.unwrap().of("noise").is_some(), "what the cache had keeps its time");

    let fresh = View::of(WALL).set("mix", "opacity", 0.7).set("soft", "radius", 0.03);
    assert!(fresh.set("cells", "seed", 5.0).finished().pixels == picture.pixels);
    view = view.set("cells", "seed", 6.0);
    view.finished();
    assert_eq!(view.set("cells", "seed", 5.0).computed(), "");
}

#[test]
fn a_material_tells_its_costs_and_a_new_colour_recomputes_no_height() {
    let body = WALL.replace("root = 'done'", "root = 'wall'")
        + "\nop.wall = { kind = 'material.pbr', in.color = 'paint', in.height = 'soft' }";
    let mut view = View::of(&body);
    assert_eq!(view.computed(), "cells mix noise paint soft steep wall");
    view = view.set("steep", "gamma", 2.0);
    assert_eq!(view.computed(), "cells mix paint steep");
    assert_eq!(view.set("wall", "depth", 0.03).computed(), "wall");
}

#[test]
fn a_large_texture_is_coarse_at_first_and_a_new_value_cancels_the_old_work() {
    // At its full size this takes minutes, so it ends only by being cancelled.
    let step = |n| format!("op.n{n} = {{ kind = 'texture.blur', in.source = 'n{}' }}\n", n - 1);
    let blurs = String::from_iter((1..=1000).map(step));
    let end = "op.done = { kind = 'texture.done', in.source = 'n1000', size = [4096, 4096] }";
    let body = format!("graph.root = 'done'\nop.n0.kind = 'texture.perlin'\n{blurs}{end}");
    let mut view = View::of(&body);
    let old = view.next();
    assert_eq!((old.is_coarse, old.size, old.natural_size), (true, [128; 2], [4096; 2]));

    view = view.set("n1000", "radius", 0.3);
    let new = view.next();
    assert!(new.is_coarse && new.key != old.key && !view.previews.is_idle());

    view.document.apply(&Patch::default().set(&["op", "done", "in", "source"], "n0")).unwrap();
    let last = view.asking().finished();
    assert_eq!((last.is_coarse, last.size), (false, [4096; 2]));
}
