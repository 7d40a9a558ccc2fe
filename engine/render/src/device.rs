//! The one connection to a graphics adapter, and what lies in its memory.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use werkbank_graph::{Context, Failure, Key};

use crate::drawing::Workshop;
use crate::residents::Residents;

/// The bytes of geometry and textures that stay on the device, unless one picture needs more.
const BUDGET: usize = 512 << 20;

/// How often a wait for the adapter asks whether its picture is still wanted.
const PULSE: Duration = Duration::from_millis(20);
/// A picture that takes longer may be what a driver resets the adapter for.
const STALL: Duration = Duration::from_secs(1);

/// What a user without an adapter is told.
const NO_ADAPTER: &str = if cfg!(target_os = "linux") {
    "there is no graphics adapter for the 3D view. Install the Vulkan driver of your graphics \
     card, or the packages `mesa-vulkan-drivers` and `libvulkan1`, which need none. Then start \
     Werkbank again"
} else {
    "there is no graphics adapter for the 3D view. Install the driver of your graphics card, and \
     start Werkbank again"
};

/// What something that is kept takes.
pub(crate) struct Bytes {
    /// On the device.
    pub sent: usize,
    /// In the program's own memory.
    pub held: usize,
}

impl Bytes {
    /// Only on the device.
    pub fn sent(sent: usize) -> Self {
        Self { sent, held: 0 }
    }
}

/// Draws pictures. Any number of threads may use it at once.
pub struct Device {
    pub(crate) handle: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) workshop: Workshop,
    is_software: bool,
    /// Whether a shader can read the samples of a target, which wgpu does not offer on OpenGL.
    pub(crate) reads_samples: bool,
    is_lost: Arc<AtomicBool>,
    /// Whether the last picture that was waited for took longer than [`STALL`].
    has_stalled: AtomicBool,
    pub(crate) buffer_limit: u64,
    residents: Residents,
    uploaded: AtomicU64,
}

impl Device {
    /// The device that the whole program shares. It starts at the first call, and again if it was lost.
    pub fn shared() -> Result<Arc<Self>, Failure> {
        static SHARED: Mutex<Option<Result<Arc<Device>, Failure>>> = Mutex::new(None);
        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        shared.take_if(|started| started.as_ref().is_ok_and(|device| device.is_lost()));
        shared.get_or_insert_with(|| Self::start(BUDGET).map(Arc::new)).clone()
    }

    /// A device of its own, which keeps up to `budget` bytes. `WGPU_BACKEND` chooses the driver,
    /// and `WERKBANK_ADAPTER=software` the adapter that needs no graphics card.
    pub fn start(budget: usize) -> Result<Self, Failure> {
        // OpenGL is slow to start, and only for cards that have nothing newer.
        let mut choices = [wgpu::Backends::PRIMARY, wgpu::Backends::SECONDARY].into_iter();
        let adapter = choices.find_map(adapter_of).ok_or_else(|| Failure::new(NO_ADAPTER))?;
        let wish = wgpu::DeviceDescriptor {
            required_features: adapter.features()
                & (wgpu::Features::TEXTURE_COMPRESSION_BC
                    | wgpu::Features::DEPTH32FLOAT_STENCIL8
                    | wgpu::Features::DEPTH_CLIP_CONTROL),
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (handle, queue) = pollster::block_on(adapter.request_device(&wish)).map_err(failed)?;
        let is_lost = Arc::new(AtomicBool::new(false));
        let [on_loss, on_error] = [is_lost.clone(), is_lost.clone()];
        handle.set_device_lost_callback(move |_, _| on_loss.store(true, Ordering::Relaxed));
        // The default would panic.
        handle.on_uncaptured_error(Arc::new(move |error| {
            _ = on_error.fetch_or(is_fatal(&error), Ordering::Relaxed)
        }));
        Ok(Self {
            workshop: Workshop::default(),
            buffer_limit: handle.limits().max_buffer_size,
            handle,
            queue,
            is_software: adapter.get_info().device_type == wgpu::DeviceType::Cpu,
            reads_samples: adapter.get_info().backend != wgpu::Backend::Gl,
            is_lost,
            has_stalled: AtomicBool::new(false),
            residents: Residents::new(budget),
            uploaded: AtomicU64::new(0),
        })
    }

    /// Whether the processor does its work.
    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// How many bytes of geometry and textures it has been sent so far.
    pub fn uploaded(&self) -> u64 {
        self.uploaded.load(Ordering::Relaxed)
    }

    /// How many bytes of them it keeps.
    pub fn resident(&self) -> usize {
        self.residents.bytes()
    }

    fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    /// Does the work of one picture, and then lets go of what is past the budget.
    pub(crate) fn for_picture<T>(
        &self,
        work: impl FnOnce() -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let begun = self.residents.begin();
        let outcome = self.guarded(work);
        self.residents.trim(begun);
        outcome
    }

    /// Does work on the device, and fails with whatever the device has against this thread's part.
    pub(crate) fn guarded<T>(
        &self,
        work: impl FnOnce() -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [Validation, Internal, OutOfMemory].map(|it| self.handle.push_error_scope(it));
        let outcome = if self.is_lost() { Err(failed("it was reset")) } else { work() };
        let errors = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop()));
        // The scopes end in the order of how bad their errors are.
        let Some(error) = Vec::from_iter(errors).into_iter().next() else { return outcome };
        self.is_lost.fetch_or(is_fatal(&error), Ordering::Relaxed);
        // A lost device only tells so when it is asked.
        _ = self.handle.poll(wgpu::PollType::Poll);
        Err(failed(error))
    }

    /// What the device keeps under `key`, if it does.
    pub(crate) fn kept<T: Send + Sync + 'static>(&self, key: Key) -> Option<Arc<T>> {
        self.residents.get(key)
    }

    /// The same, or else what `make` uploads. Of a `family`, which follow each other as something
    /// moves, only a few stay.
    pub(crate) fn keep<T: Send + Sync + 'static>(
        &self,
        (key, family): (Key, Key),
        make: impl FnOnce() -> Result<(T, Bytes), Failure>,
    ) -> Result<Arc<T>, Failure> {
        if let Some(kept) = self.kept(key) {
            return Ok(kept);
        }
        // What the device refuses must not reach other pictures.
        let (made, Bytes { sent, held }) = self.guarded(make)?;
        let made = Arc::new(made);
        self.uploaded.fetch_add(sent as u64, Ordering::Relaxed);
        self.residents.insert((key, family), made.clone(), sent + held);
        Ok(made)
    }

    pub(crate) fn buffer<T: bytemuck::NoUninit>(
        &self,
        values: &[T],
        usage: wgpu::BufferUsages,
    ) -> Result<wgpu::Buffer, Failure> {
        let buffer = self.empty_buffer(size_of_val(values) as u64, usage)?;
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(values));
        Ok(buffer)
    }

    pub(crate) fn empty_buffer(
        &self,
        size: u64,
        usage: wgpu::BufferUsages,
    ) -> Result<wgpu::Buffer, Failure> {
        if size > self.buffer_limit {
            return Err(Failure::new(format!(
                "drawing this takes a buffer of {} MiB, and the graphics adapter allows {}",
                size.div_ceil(1 << 20),
                self.buffer_limit >> 20
            )));
        }
        // One that is mapped from the start would panic on a lost device.
        Ok(self.handle.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        }))
    }

    /// Waits until some commands are done, or their job is cancelled.
    pub(crate) fn wait_for(
        &self,
        submission: &Option<wgpu::SubmissionIndex>,
        context: &Context,
    ) -> Result<(), Failure> {
        let begun = Instant::now();
        loop {
            let (submission_index, timeout) = (submission.clone(), Some(PULSE));
            let outcome = self.handle.poll(wgpu::PollType::Wait { submission_index, timeout });
            self.has_stalled.store(begun.elapsed() > STALL, Ordering::Relaxed);
            match outcome {
                Err(wgpu::PollError::Timeout) => context.check()?,
                outcome => return outcome.map(drop).map_err(failed),
            }
        }
    }

    /// Does work on the shared device, and again on a new one if that is lost meanwhile, unless the
    /// work may be to blame for that.
    pub(crate) fn with_shared<T>(work: impl Fn(&Self) -> Result<T, Failure>) -> Result<T, Failure> {
        let device = Self::shared()?;
        device.has_stalled.store(false, Ordering::Relaxed);
        match work(&device) {
            Err(_) if device.is_lost() && !device.has_stalled.load(Ordering::Relaxed) => {
                work(&*Self::shared()?)
            }
            done => done,
        }
    }
}

/// Whether only a new device helps. It would refuse anything else just as this one does.
fn is_fatal(error: &wgpu::Error) -> bool {
    matches!(error, wgpu::Error::OutOfMemory { .. })
}

fn adapter_of(backends: wgpu::Backends) -> Option<wgpu::Adapter> {
    let mut wish = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    wish.backends &= backends;
    // A driver's own checks would write to the terminal.
    wish.flags = wgpu::InstanceFlags::empty().with_env();
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        force_fallback_adapter: std::env::var("WERKBANK_ADAPTER").is_ok_and(|it| it == "software"),
        ..Default::default()
    };
    pollster::block_on(wgpu::Instance::new(wish).request_adapter(&options)).ok()
}

pub(crate) fn failed(cause: impl std::fmt::Display) -> Failure {
    let cause = Vec::from_iter(cause.to_string().split_whitespace().map(String::from)).join(" ");
    Failure::new(format!("the graphics adapter failed: {cause}"))
}

#[cfg(test)]
mod tests {
    use werkbank_graph::{Cache, Job};
    use werkbank_mesh::glam::{Affine3A, Vec3};
    use werkbank_mesh::{Mesh, Polygons};
    use werkbank_scene::{
        Chain, Content, Environment, Light, Look, Model, Node, Panorama, Program, Scene, Shadow,
        TargetSize, Tree, Work,
    };

    use super::*;
    use crate::{Camera, Frame, Pen, Shot, Strokes};

    const SWAP: &str = "fn effect(uv: vec2f) -> vec4f { return source(uv).bgra; }";

    /// Two triangles, of which one shades the other.
    fn triangles() -> Mesh {
        let points = Vec3::AXES.into_iter().chain(Vec3::AXES.map(|it| 0.3 * it + 0.4));
        Mesh::new(Polygons::of([[0, 1, 2], [3, 4, 5]]), points.collect()).unwrap()
    }

    /// With shadows, an environment and an effect.
    fn scene(effect: &str, context: &Context) -> Scene {
        let lamp = Content::Light(Light { shadow: Shadow::Map, ..Light::default() });
        let nodes = [
            Node::holding(Content::Model(Model::of(&triangles(), context).unwrap().into())),
            Node { matrix: Affine3A::from_translation(Vec3::ONE), ..Node::holding(lamp) },
            Node::holding(Content::Environment(Environment::of(Panorama::of(Look::Studio)))),
        ];
        let trees = nodes.map(|node| Tree::new(node, context).unwrap());
        let work = Work::Screen(Program::new(effect), Vec::new());
        let chain = Chain::new(work, vec![Chain::shot()], TargetSize::Full).unwrap();
        Scene { chain, ..Scene::new(Node::group(trees), context).unwrap() }
    }

    #[test]
    fn only_after_a_loss_the_next_picture_comes_from_a_new_device() {
        let (cache, job, mesh) = (Cache::default(), Job::default(), triangles());
        let (context, pen) = (Context::new(&cache, &job), Pen::lines([1.0; 4], 1.0));
        let strokes =
            &[Strokes { points: mesh.positions().clone(), indices: vec![0, 1].into(), pen }];
        let shot =
            Shot { has_shadows: true, strokes, ..Shot::of(&mesh, Camera::default(), [32; 2]) };
        let scene = scene(SWAP, &context);
        let frame = Frame::of(&scene, [32; 2]);
        let draw = |device: &Device| {
            [device.draw(&shot, &context), device.render(&frame, &context).map(|it| it.pixels)]
        };
        let first = draw(&Device::shared().unwrap()).map(Result::unwrap);
        assert!(first.iter().all(|pixels| pixels.contains(&u8::MAX)));

        let device = Device::shared().unwrap();
        device.handle.destroy();
        for refusal in draw(&device).map(|it| it.unwrap_err().to_string()) {
            assert!(refusal.starts_with("the graphics adapter failed"), "{refusal}");
        }
        assert_eq!(draw(&Device::shared().unwrap()).map(Result::unwrap), first);

        let device = Device::shared().unwrap();
        assert!(device.guarded(|| device.buffer(&[0_u32], wgpu::BufferUsages::all())).is_err());
        assert!(Arc::ptr_eq(&device, &Device::shared().unwrap()));
        assert_eq!(draw(&device).map(Result::unwrap), first);

        device.handle.destroy();
        assert_eq!(shot.take(&context).unwrap(), first[0]);
        Device::shared().unwrap().handle.destroy();
        assert_eq!(frame.take(&context).unwrap().pixels, first[1]);

        let tries = std::cell::Cell::new(0);
        let hang = |device: &Device| {
            device.handle.destroy();
            tries.set(tries.get() + 1);
            let outcome = device.render(&frame, &context);
            device.has_stalled.store(true, Ordering::Relaxed);
            outcome
        };
        assert!(Device::with_shared(hang).is_err());
        assert_eq!(tries.get(), 1);
    }

    #[test]
    fn what_is_refused_to_one_thread_costs_the_others_nothing() {
        let (device, cache, job) =
            (Device::start(BUDGET).unwrap(), Cache::default(), Job::default());
        let draw = |effect: &str| {
            let context = &Context::new(&cache, &job);
            device.render(&Frame::of(&scene(effect, context), [32; 2]), context).map(|it| it.pixels)
        };
        let (first, sent) = (draw(SWAP).unwrap(), device.uploaded());
        let spoil_commands = || {
            let buffer = device.buffer(&[0_u32], wgpu::BufferUsages::VERTEX)?;
            let mut encoder = device.handle.create_command_encoder(&Default::default());
            encoder.clear_buffer(&buffer, 8, Some(8));
            Ok(device.queue.submit([encoder.finish()]))
        };
        std::thread::scope(|scope| {
            let good = scope.spawn(|| (0..30).for_each(|_| assert_eq!(draw(SWAP).unwrap(), first)));
            loop {
                let refusal = draw("fn effect(uv: vec2f) -> vec4f { return nought; }").unwrap_err();
                assert!(refusal.to_string().contains("Shader"), "{refusal}");
                assert!(device.guarded(spoil_commands).is_err());
                if good.is_finished() {
                    break;
                }
            }
        });
        assert_eq!((draw(SWAP).unwrap(), device.uploaded()), (first, sent));
    }

    #[test]
    fn a_mesh_past_the_adapters_limit_is_refused_and_the_next_is_drawn() {
        let device = Device { buffer_limit: 1 << 20, ..Device::start(BUDGET).unwrap() };
        let (cache, job) = (Cache::default(), Job::default());
        let draw = |triangles: u32| {
            let faces = Polygons::of((0..triangles).map(|it| 3 * it..3 * it + 3));
            let mesh = Mesh::new(faces, Vec3::AXES.repeat(triangles as usize)).unwrap();
            device.draw(&Shot::of(&mesh, Camera::default(), [8; 2]), &Context::new(&cache, &job))
        };
        // A vertex has 36 bytes.
        let refusal = draw((1 << 20) / 108 + 1).unwrap_err().to_string();
        assert!(
            refusal.ends_with("a buffer of 2 MiB, and the graphics adapter allows 1"),
            "{refusal}"
        );
        assert!(draw((1 << 20) / 108).is_ok());
    }
}
