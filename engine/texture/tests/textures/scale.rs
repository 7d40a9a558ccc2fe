//! Deep graphs, large jobs, and stopping them.

use std::io::{self, Write};

use werkbank_graph::{Cache, Context, ExportOptions, Failure, Job, Object};
use werkbank_texture::*;

use crate::{assert_close, formula, grey, make, with_context};

#[test]
fn chains_of_100_000_are_computed_and_dropped_on_a_small_stack() {
    let chain = || {
        let invert = Levels { output: [1.0, 0.0], ..Levels::default() };
        let fused = (0..100_000).fold(formula("u"), |chain, _| make(invert.clone(), chain));
        let paged = (0..100_000).fold(fused, |chain, _| make(Blur { radius: 1e-6 }, chain));
        assert_close(&grey(&paged, [2, 1]), &[0.25, 0.75], 1e-3);
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(chain).unwrap().join().unwrap();
}

#[test]
fn sixty_blends_that_each_use_the_one_before_twice() {
    let add = Blend { mode: BlendMode::Add, opacity: 1.0 };
    let doubled = (0..60).fold(formula("u"), |it, _| make(add.clone(), (it.clone(), it, None)));
    assert_eq!(grey(&doubled, [1, 1]), [2.0_f32.powi(59)]);
}

#[test]
fn ninety_slider_values_stay_within_the_budget() {
    let (cache, job) = (Cache::new(1 << 20), Job::default());
    for step in 1..=90 {
        let blur = make(Blur { radius: step as f32 / 1000.0 }, make(Perlin::default(), ()));
        blur.sample(Size::new([256, 256]).unwrap(), &Context::new(&cache, &job)).unwrap();
        assert!((256 << 10..=1 << 20).contains(&cache.used()));
    }
}

#[test]
fn sizes_past_the_limit_are_refused_before_anything_is_written() {
    for size in [[16_385, 1], [1, u32::MAX], [0, 4]] {
        let (options, mut file) =
            (ExportOptions { size: Some(size), ..Default::default() }, vec![]);
        let error = with_context(|context| write_png(&formula("u"), &options, context, &mut file));
        assert!(error.unwrap_err().to_string().contains("16384") && file.is_empty());
        assert!(with_context(|context| formula("u").preview(size, context)).is_err());
    }
    assert_eq!(grey(&make(Blur::default(), formula("1")), [16_384, 1]), [1.0; 16_384]);
}

#[test]
fn a_job_that_cannot_fit_in_memory_is_refused_at_once() {
    // Each blur is needed again on the way back: 4,000 pages of 4 GiB at one time.
    let blur = |source: &Bitmap| Some(make(Blur::default(), source.clone()));
    let blurs: Vec<_> =
        std::iter::successors(Some(formula("[u, v, u, v]")), blur).take(4000).collect();
    let back =
        blurs.into_iter().rev().reduce(|sum, next| make(Blend::default(), (sum, next, None)));
    let error = with_context(|context| back.unwrap().sample(Size::new([16_384; 2])?, context));
    assert!(error.unwrap_err().to_string().contains("MiB of memory at 16384 × 16384"));
}

#[test]
fn a_corner_of_the_largest_picture_needs_only_that_corner() {
    let (size, pixel) = (Size::new([16_384; 2]).unwrap(), Size::new([1, 1]).unwrap());
    let sample = |x| {
        with_context(|it| formula("u + v").sample_region(size, Region { x, y: 0, size: pixel }, it))
    };
    assert_eq!(sample(16_383).unwrap().planes(), [[1.0]]);
    assert!(sample(16_384).is_err());
}

/// Cancels its job once pixels arrive.
struct Impatient(Job);

impl Write for Impatient {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.progress() > 0.0 {
            self.0.cancel();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn an_export_streams_reports_progress_and_can_be_cancelled() {
    let (cache, job, noise) = (Cache::default(), Job::default(), make(Perlin::default(), ()));
    let context = Context::new(&cache, &job);
    let options = ExportOptions { size: Some([16_384; 2]), ..Default::default() };
    let result = write_png(&noise, &options, &context, &mut Impatient(job.clone()));
    assert_eq!(result, Err(Failure::Cancelled));
    assert!(job.progress() > 0.0 && job.progress() < 0.1 && cache.used() == 0);

    let job = Job::default();
    let soft = make(Blur::default(), noise);
    write_png(&soft, &ExportOptions::default(), &Context::new(&cache, &job), &mut io::sink())
        .unwrap();
    assert_eq!(job.progress(), 1.0);
}
