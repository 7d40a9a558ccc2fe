//! `werkbank export`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use werkbank_document::Guid;
use werkbank_graph::{
    Cache, Context, Depth, EvaluationError, Evaluator, ExportOptions, Interface, Job, Registry,
    Snapshot, Source, Target,
};
use werkbank_store::{DataFolder, Folder, PROJECT_FILE, read_document};

use super::assignment::Assignment;
use super::editions::{Edition, Editions};
use super::export_request::ExportRequest;
use super::report::{note_unsaved, seen_from_shell, some_of};
use super::{Error, folder_of};

#[derive(clap::Args)]
pub struct Export {
    /// The document
    #[arg(value_name = "DOC")]
    document: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The size in pixels [default: the document's]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// Bits per channel
    #[arg(long, value_name = "8|16", default_value = "8", value_parser = parse_depth)]
    depth: Depth,
    /// The moment of an animated document, in seconds
    #[arg(long, value_name = "T", default_value = "0", allow_hyphen_values = true, value_parser = parse_time)]
    time: f32,
    /// Change a parameter of the document, or with OP.PARAM=VALUE one of an operator, for this export only; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = Assignment::parse)]
    set: Vec<Assignment>,
    #[command(flatten)]
    editions: Editions,
}

impl Export {
    pub fn run(self, registry: &Registry) -> Result<(), Error> {
        check_is_document(&self.document)?;
        let (root, snapshot, document) = read_with_links(&self.document)?;
        note_unsaved(&root, &snapshot, |unsaved| snapshot.reaches(document, unsaved));
        let interface = snapshot.get(document).map(|it| Interface::read(registry, it));
        let editions = self.editions.list(&interface.unwrap_or_default(), &self.output)?;
        let project = (root.as_path(), &snapshot, document);
        let cache = Cache::default();
        // All are evaluated before any is written, so that a fault in one leaves no part of the set.
        let passes =
            if editions.len() > 1 { &[Pass::Trial, Pass::Write][..] } else { &[Pass::Write] };
        for &pass in passes {
            for edition in &editions {
                self.export(registry, project, &cache, (edition, pass))?;
            }
        }
        Ok(())
    }

    fn export(
        &self,
        registry: &Registry,
        (root, snapshot, document): (&Path, &Snapshot, Guid),
        cache: &Cache,
        (edition, pass): (&Edition, Pass),
    ) -> Result<(), Error> {
        let variant = edition.variant.as_deref().map(Assignment::variant);
        let (mut snapshot, mut assignments) = (snapshot.clone(), Vec::new());
        for assignment in variant.iter().chain(&self.set) {
            let changed = assignment.apply(registry, &snapshot, document)?;
            assignments.push((assignment, std::mem::replace(&mut snapshot, changed)));
        }
        let options = ExportOptions { size: self.size, depth: self.depth, ..Default::default() };
        let request =
            ExportRequest { document, file: edition.file.clone(), options, time: self.time };
        let target = Target { output: edition.mark.clone(), ..Target::root(document) };
        let job = Job::default();
        let context = Context::new(cache, &job);
        let problem_in = |snapshot: &Snapshot| match Evaluator::new(registry, snapshot)
            .evaluate(&target, self.time, &context)
        {
            Err(EvaluationError::Problem(problem)) => Some(problem),
            _ => None,
        };
        let outcome = with_progress(&job, || {
            let object = request.object(registry, &snapshot, &target, &context)?;
            if pass == Pass::Write { request.write(registry, &object, &context) } else { Ok(()) }
        });
        match outcome {
            Err(Error::Evaluation(EvaluationError::Problem(problem))) => {
                let fails_evaluation = problem_in(&snapshot).as_ref() == Some(&problem);
                let blamed = Assignment::blame(&assignments, &problem, problem_in);
                let in_file = || EvaluationError::from(seen_from_shell(root, problem)).into();
                Err(blamed.filter(|_| fails_evaluation).unwrap_or_else(in_file))
            }
            outcome => outcome,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Trial,
    Write,
}

/// Refuses a project or folder, and names the documents in it.
fn check_is_document(path: &Path) -> Result<(), Error> {
    let folder = match path {
        _ if path.is_dir() => path,
        _ if path.ends_with(PROJECT_FILE) && path.exists() => folder_of(path),
        _ => return Ok(()),
    };
    let (what, inside) = if folder.join(PROJECT_FILE).exists() {
        ("project", Folder::read(folder))
    } else {
        ("folder", Folder::read_flat(folder))
    };
    let files = inside.documents.iter().map(|it| folder.join(&*it.file).display().to_string());
    let advice = match &files.collect::<Vec<_>>()[..] {
        [] => "name a .frd file".into(),
        files => format!("name one of {}", some_of(files)),
    };
    Err(Error::NotADocument { path: path.into(), what, advice })
}

/// A document among those it may link to: its project's, or without a project its neighbours.
pub(super) fn read_with_links(path: &Path) -> Result<(PathBuf, Snapshot, Guid), Error> {
    let document = read_document(path)?;
    let project = Folder::enclosing(path);
    let root = project.clone().unwrap_or_else(|| folder_of(path).into());
    let others = match project {
        _ if document.header().links.is_empty() => Snapshot::default(),
        Some(_) => Folder::read(&root).snapshot(),
        None => Folder::read_flat(&root).snapshot(),
    };
    let resolve = |folder: &Path| folder.canonicalize().unwrap_or_else(|_| folder.into());
    let resolved = resolve(folder_of(path)).join(path.file_name().unwrap_or_default());
    let file = resolved.strip_prefix(resolve(&root)).unwrap_or(&resolved).to_string_lossy();
    let guid = document.header().guid;
    // The file that was named is the one to export, even if it is a copy with another's GUID.
    let snapshot = others.with(Source::new(&file, document));
    let snapshot = snapshot.with_data(Arc::new(DataFolder::new(&root)));
    Ok((root, snapshot, guid))
}

/// Shows a bar while `work` runs, if stderr is a terminal and the work is long enough to need one.
fn with_progress<T>(job: &Job, work: impl FnOnce() -> T) -> T {
    let style = ProgressStyle::with_template("Exporting {wide_bar} {percent:>3}%");
    let bar = ProgressBar::new(1000).with_style(style.unwrap_or(ProgressStyle::default_bar()));
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(150)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((job.progress() * 1000.0) as u64);
            }
            bar.finish_and_clear();
        });
        let _running = running;
        work()
    })
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|&pixels: &u32| pixels > 0);
    let size = side(width).zip(side(height));
    size.map(Into::into).ok_or("write a width and a height of 1 or more, such as 512x256")
}

fn parse_depth(text: &str) -> Result<Depth, &'static str> {
    match text {
        "8" => Ok(Depth::Eight),
        "16" => Ok(Depth::Sixteen),
        _ => Err("the depth is 8 or 16"),
    }
}

fn parse_time(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|time: &f32| time.is_finite()).ok_or("write seconds, such as 1.5")
}
