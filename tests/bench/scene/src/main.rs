//! Frames against a bare wgpu program, what they upload, and the cost of particles.

mod bare;
mod frames;
mod particles;

use werkbank_graph::{Cache, Context, Job};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let (cache, job) = (Cache::new(2 << 30), Job::default());
    let context = &Context::new(&cache, &job);
    frames::run(context).expect("the frames");
    particles::run(context).expect("the particles");
}
