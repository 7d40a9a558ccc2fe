//! `werkbank export` and `werkbank render`.

use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use werkbank_catalog::Portrait;
use werkbank_catalog::export::{Form, Preset, takes_preset};
use werkbank_document::Guid;
use werkbank_graph::{Cache, EvaluationError, Evaluator, Interface, Registry, Snapshot, Source};
use werkbank_store::{DataFolder, Folder, PROJECT_FILE, read_document, read_project_file};

use super::assignment::Assignment;
use super::export_options::{ExportOptions, preset_parser};
use super::report::{note_unsaved, print, say, seen_from_shell};
use super::{Error, folder_of};
use crate::counting::some_of;
use crate::export::{
    self, Consent, Destination, Naming, Order, Plan, Progress, Report, Settings, Workshop,
};

#[derive(clap::Args)]
pub struct Export {
    /// The document, or the project's folder for all of them
    #[arg(value_name = "DOC or PROJECT")]
    path: PathBuf,
    /// The file to write, or the folder to write into by the stored settings
    #[arg(short, long, value_name = "FILE or DIR")]
    output: PathBuf,
    /// Write a material as the textures that this engine expects [default: gltf]
    #[arg(long, value_name = "ENGINE", value_parser = preset_parser())]
    preset: Option<Preset>,
    #[command(flatten)]
    options: ExportOptions,
}

#[derive(clap::Args)]
pub struct Render {
    /// The document
    #[arg(value_name = "DOC")]
    path: PathBuf,
    /// The file to write, or the folder to write into
    #[arg(short, long, value_name = "FILE or DIR")]
    output: PathBuf,
    #[command(flatten)]
    options: ExportOptions,
}

impl Render {
    pub fn run(self, registry: &Registry) -> Result<(), Error> {
        let Self { path, output, options } = self;
        Export { path, output, preset: None, options }.document(registry, Some(Form::Picture))
    }
}

impl Export {
    pub fn run(self, registry: &Registry) -> Result<(), Error> {
        let project = folder_named(&self.path).filter(|folder| folder.join(PROJECT_FILE).exists());
        match project.filter(|_| self.extension(registry).is_none()) {
            Some(root) => self.project(registry, root),
            None => self.document(registry, None),
        }
    }

    /// That of the output, if it is a file and no folder.
    fn extension(&self, registry: &Registry) -> Option<String> {
        let extension = self.output.extension()?.to_string_lossy().to_lowercase();
        let is_format = registry.formats().iter().any(|format| format.extension == extension);
        let is_folder = self.output.is_dir() || self.preset.is_some() || self.path.is_dir();
        let is_file = !self.output.to_string_lossy().ends_with(is_separator);
        (is_file && (is_format || !is_folder)).then_some(extension)
    }

    fn adjust(&self, settings: &mut Settings, extension: Option<&str>) {
        self.options.adjust(settings, extension);
        settings.preset = self.preset.unwrap_or(settings.preset);
    }

    /// A file that the user names is replaced whatever it holds, with or without consent.
    fn destination(&self, root: &Path, is_folder: bool) -> Destination {
        let consent = if self.options.force { Consent::Foreign } else { Consent::Unasked };
        let project = read_project_file(root).ok().map(|file| file.guid);
        Destination { fence: is_folder.then(|| self.output.clone()), consent, project }
    }

    fn project(&self, registry: &Registry, root: &Path) -> Result<(), Error> {
        if let Some(option) = self.options.for_one_document() {
            return Err(export::Error::at(root, format!("{option} needs one document")).into());
        }
        read_project_file(root)?;
        let mut folder = Folder::read(root);
        if !folder.rejected.is_empty() {
            return Err(folder.rejected.swap_remove(0).1.into());
        }
        let snapshot = folder.snapshot();
        note_unsaved(root, &snapshot, |_| true);
        let report = Order::of_project(registry, &snapshot, |settings| {
            self.adjust(settings, None);
            settings.is_shared = self.options.chooses_format();
        })
        .and_then(|orders| write(registry, orders, &self.output, &self.destination(root, true)));
        print([report.map_err(|error| in_shell(root, error))?.summary()])
    }

    /// With a `form`, stored settings are ignored, as they are for a file that the user names.
    fn document(&self, registry: &Registry, form: Option<Form>) -> Result<(), Error> {
        check_is_document(&self.path)?;
        let (root, snapshot, document) = read_with_links(&self.path)?;
        note_unsaved(&root, &snapshot, |unsaved| snapshot.reaches(document, unsaved));
        let Some(source) = snapshot.get(document) else { return Ok(()) };
        let extension = self.extension(registry);
        self.check_options(registry, source, extension.as_deref())?;

        let stored = Settings::sound(registry, source).map_err(|it| in_shell(&root, it.into()))?;
        let form = form.or(extension.as_ref().map(|_| Form::Whole));
        let mut settings = if form.is_some() { Settings::default() } else { stored };
        self.adjust(&mut settings, extension.as_deref());
        let destination = self.destination(&root, extension.is_none());
        let naming = extension.map_or(Naming::Stored, |_| Naming::After(self.output.clone()));
        let form = form.unwrap_or(Form::Set(settings.preset));
        let orders = Order::list(registry, (&snapshot, source), settings, form, &naming);
        let orders = orders.map_err(|error| in_shell(&root, error))?;

        let changed = orders.iter().map(|order| Ok(self.assign(registry, order)?.0));
        let changed = changed.collect::<Result<_, Error>>()?;
        let base = destination.fence.clone().unwrap_or_default();
        write(registry, changed, &base, &destination).map_err(|error| {
            let blamed = orders.iter().find_map(|order| self.blame(registry, order, &error));
            blamed.unwrap_or_else(|| in_shell(&root, error))
        })?;
        let makeshift = match &*source.document.header().object {
            "mesh" if form == Form::Picture => Some("without materials"),
            "material" if form == Form::Picture => Some("without passes"),
            _ => None,
        };
        if let Some((lack, cause)) = makeshift.and_then(|it| Some((it, Portrait::hindrance()?))) {
            say("note", format!("the picture is a sketch {lack}, because {cause}"));
        }
        Ok(())
    }

    fn check_options(
        &self,
        registry: &Registry,
        source: &Source,
        extension: Option<&str>,
    ) -> Result<(), Error> {
        let object = &source.document.header().object;
        let has_variants = || !Interface::read(registry, source).variants.is_empty();
        let (file, cause) = if self.options.wants_all_variants() && !has_variants() {
            (&self.path, "the document has no variants".into())
        } else if self.preset.is_some() && !takes_preset(object) {
            (&self.path, format!("a preset is for materials, and this is a {object}"))
        } else if extension.is_some() && (self.preset.is_some() || self.options.format.is_some()) {
            (&self.output, "--preset and --format need a folder, and this names a file".into())
        } else {
            return Ok(());
        };
        Err(export::Error::at(file, cause).into())
    }

    /// The order with its variant and every `--set` written into the document. Each of those comes
    /// with the project as it was before.
    fn assign(
        &self,
        registry: &Registry,
        order: &Order,
    ) -> Result<(Order, Vec<(Assignment, Snapshot)>), Error> {
        let (mut order, mut assignments) = (order.clone(), Vec::new());
        let variant = order.target.variant.take().as_deref().map(Assignment::variant);
        for assignment in variant.into_iter().chain(self.options.set.iter().cloned()) {
            let changed = assignment.apply(registry, &order.snapshot, order.target.document)?;
            assignments.push((assignment, std::mem::replace(&mut order.snapshot, changed)));
        }
        Ok((order, assignments))
    }

    /// The error of the option that brought a problem of this order about, if one did.
    fn blame(&self, registry: &Registry, order: &Order, error: &export::Error) -> Option<Error> {
        let export::Error::Evaluation(EvaluationError::Problem(problem)) = error else {
            return None;
        };
        let (order, assignments) = self.assign(registry, order).ok()?;
        let workshop =
            Workshop { registry, cache: &Cache::default(), progress: &Progress::default() };
        let problem_in = |snapshot: &Snapshot| {
            let mut evaluator = Evaluator::new(registry, snapshot);
            match evaluator.evaluate(&order.target, order.first_time(), &workshop.context()) {
                Err(EvaluationError::Problem(problem)) => Some(problem),
                _ => None,
            }
        };
        problem_in(&order.snapshot).filter(|found| found == problem)?;
        Assignment::blame(&assignments, problem, problem_in)
    }
}

fn write(
    registry: &Registry,
    orders: Vec<Order>,
    base: &Path,
    destination: &Destination,
) -> Result<Report, export::Error> {
    let workshop = Workshop { registry, cache: &Cache::default(), progress: &Progress::default() };
    let plan = Plan::new(orders, base, workshop)?;
    let report = with_progress(workshop.progress, || plan.write(destination, workshop))?;
    report.notes.iter().for_each(|note| say("note", note));
    Ok(report)
}

/// An error whose document is named as the shell finds it.
pub(super) fn in_shell(root: &Path, error: export::Error) -> Error {
    match error {
        export::Error::Evaluation(EvaluationError::Problem(problem)) => {
            EvaluationError::from(seen_from_shell(root, problem)).into()
        }
        export::Error::Foreign(_) => Error::Clash(error),
        error => error.into(),
    }
}

/// The folder, if `path` is one or its project file.
fn folder_named(path: &Path) -> Option<&Path> {
    let is_project_file = path.ends_with(PROJECT_FILE) && path.exists();
    path.is_dir().then_some(path).or(is_project_file.then(|| folder_of(path)))
}

/// Refuses a project or folder, and names the documents in it.
pub(super) fn check_is_document(path: &Path) -> Result<(), Error> {
    let Some(folder) = folder_named(path) else { return Ok(()) };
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
fn with_progress<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    let style = ProgressStyle::with_template("Exporting {wide_bar} {percent:>3}%");
    let bar = ProgressBar::new(1000).with_style(style.unwrap_or(ProgressStyle::default_bar()));
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(150)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((progress.fraction() * 1000.0) as u64);
            }
            bar.finish_and_clear();
        });
        let _running = running;
        work()
    })
}
