//! What is to be exported, before it is evaluated.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use werkbank_catalog::export::{EXPORTED, Form, Part, is_model, is_scene, parts};
use werkbank_document::Name;
use werkbank_graph::{
    AnyObject, Cache, EXPORT, Evaluator, Fault, Interface, Registry, Snapshot, Source, Target,
};

use super::naming::Words;
use super::{Chosen, Encoding, Error, Settings, Workshop};

/// Where the names of files come from.
#[derive(Clone, Debug)]
pub enum Naming {
    /// From the settings.
    Stored,
    /// From a file that the user named, which gets a word for whatever there are several of.
    After(PathBuf),
}

/// One variant of a document's result, or of one of its marks.
#[derive(Clone)]
pub struct Order {
    pub snapshot: Snapshot,
    pub target: Target,
    pub(super) source: Source,
    pub(super) settings: Arc<Settings>,
    pub(super) form: Form,
    pub(super) naming: Naming,
    /// What the files' names say of the variant and the mark.
    words: [Option<Name>; 2],
}

impl Order {
    /// One for each of the variants and marks that the settings choose.
    pub fn list(
        registry: &Registry,
        (snapshot, source): (&Snapshot, &Source),
        settings: Settings,
        form: Form,
        naming: &Naming,
    ) -> Result<Vec<Self>, Error> {
        let (interface, settings) = (Interface::read(registry, source), Arc::new(settings));
        let variants: Vec<_> = match &settings.variants {
            Chosen::All if !interface.variants.is_empty() => {
                interface.variants.keys().map(Some).collect()
            }
            Chosen::Named(names) => names.iter().map(Some).collect(),
            _ => vec![None],
        };
        let labels: Vec<_> = match &settings.marks {
            Chosen::All => [None].into_iter().chain(interface.marks.keys().map(Some)).collect(),
            Chosen::Named(labels) => labels.iter().map(Some).collect(),
            Chosen::None => vec![None],
        };
        let word = |word: Option<&Name>, chosen: &Chosen| {
            word.filter(|_| matches!(naming, Naming::Stored) || *chosen == Chosen::All).cloned()
        };
        let (document, mut orders) = (source.document.header().guid, Vec::new());
        for &variant in &variants {
            for &label in &labels {
                let mark = label.map(|label| interface.mark(label)).transpose();
                let mark = mark.map_err(|cause| source.problem(&[], Fault::Wire, cause))?;
                orders.push(Self {
                    snapshot: snapshot.clone(),
                    target: Target { document, output: mark.cloned(), variant: variant.cloned() },
                    source: source.clone(),
                    settings: settings.clone(),
                    form,
                    naming: naming.clone(),
                    words: [word(variant, &settings.variants), word(label, &settings.marks)],
                });
            }
        }
        Ok(orders)
    }

    /// Those of a document by its stored settings, which `adjust` may change.
    pub fn stored(
        registry: &Registry,
        (snapshot, source): (&Snapshot, &Source),
        adjust: impl Fn(&mut Settings),
    ) -> Result<Vec<Self>, Error> {
        let mut settings = Settings::sound(registry, source)?;
        adjust(&mut settings);
        let form = Form::Set(settings.preset);
        Self::list(registry, (snapshot, source), settings, form, &Naming::Stored)
    }

    /// Those of every document that is an asset or has settings, unless these say to skip it.
    pub fn of_project(
        registry: &Registry,
        snapshot: &Snapshot,
        adjust: impl Fn(&mut Settings),
    ) -> Result<Vec<Self>, Error> {
        let mut sources = Vec::from_iter(snapshot.sources());
        sources.sort_by_key(|source| &source.file);
        let mut orders = Vec::new();
        for source @ Source { document, .. } in sources {
            let is_asset = EXPORTED.contains(&&*document.header().object);
            if (is_asset || document.root().get(EXPORT).is_some())
                && !Settings::read(registry, source).0.general.skip
            {
                let adjust =
                    |settings: &mut Settings| adjust_among_all(registry, settings, &adjust);
                orders.extend(Self::stored(registry, (snapshot, source), adjust)?);
            }
        }
        Ok(orders)
    }

    /// The moment of its still or its first frame.
    pub fn first_time(&self) -> f32 {
        self.settings.time_of(self.settings.frames.as_ref().map_or(0, |frames| frames.start))
    }

    /// A cache that earlier frames cannot fill. It has room for the objects of a few, and `spare` bytes.
    pub(super) fn cache_for_frames(&self, spare: usize, workshop: Workshop) -> Cache {
        let mut cache = Cache::new(workshop.cache.budget());
        // What fails here fails again, and is reported, when the frame is needed.
        _ = self.evaluate(self.first_time(), Workshop { cache: &cache, ..workshop });
        cache.limit(spare + 3 * cache.used());
        cache
    }

    /// The object at a moment with its parts, if it is fit to be exported.
    pub(super) fn evaluate(
        &self,
        time: f32,
        workshop: Workshop,
    ) -> Result<(AnyObject, Vec<Part>), Error> {
        let (mut evaluator, context) =
            (Evaluator::new(workshop.registry, &self.snapshot), workshop.context());
        let object = evaluator.evaluate(&self.target, time, &context)?;
        let unknown = evaluator.graphs().flat_map(|graph| graph.unknowns());
        if let Some(first) = unknown.min_by_key(|problem| (&problem.file, problem.place)) {
            return Err(first.clone().into());
        }
        let key = evaluator.key_of(&self.target, time)?;
        let is_still = is_scene(object.type_name()) && !self.settings.general.suits_model();
        let form = if is_still { Form::Picture } else { self.form };
        let parts = parts((&object, key), (form, &self.source.file), workshop.registry, &context);
        Ok((object, parts.map_err(Error::failed(Path::new(&*self.source.file)))?))
    }

    /// The file of a map, or of the whole, relative to the destination.
    pub(super) fn file(&self, map: Option<&str>, frame: &str, extension: &str) -> PathBuf {
        let [variant, mark] = self.words.each_ref().map(|it| it.as_deref().unwrap_or_default());
        let stem = Path::new(&*self.source.file).file_stem().unwrap_or_default().to_string_lossy();
        let words = Words { document: &stem, variant, mark, map: map.unwrap_or_default(), frame };
        let own = map.and_then(|map| self.settings.maps.get(map)?.name.as_deref());
        match &self.naming {
            Naming::After(file) => words.after(file),
            Naming::Stored => {
                let name = words.fill(own.or(self.settings.general.name.as_deref()), own.is_some());
                self.settings.folder.join(format!("{name}.{extension}"))
            }
        }
    }

    /// Says in an error whose file something is.
    pub(super) fn describe(&self, map: Option<&str>) -> String {
        let words = self.words.iter().flatten().map(|word| &**word).chain(map);
        Vec::from_iter([&*self.source.file].into_iter().chain(words)).join(" ")
    }

    /// The document's name, and that of the variant.
    pub(super) fn title(&self) -> String {
        let words = self.words.iter().flatten().map(|word| &**word);
        Vec::from_iter([&*self.source.document.header().name].into_iter().chain(words)).join(" ")
    }
}

/// A format for all pictures of a project leaves its models as they are, and the other way round.
fn adjust_among_all(registry: &Registry, settings: &mut Settings, adjust: impl Fn(&mut Settings)) {
    let Encoding { format, compression, depth, .. } = settings.general.clone();
    let (were_of_model, are_of_scene) = (settings.are_of_model(), settings.are_of_scene());
    adjust(settings);
    let mut chosen =
        registry.formats().iter().filter(|it| it.extension == settings.general.extension());
    let suits = |of: &str| match were_of_model {
        Some(true) => {
            is_model(of) && is_scene(of) == are_of_scene && settings.general.suits_model()
        }
        _ => !is_model(of),
    };
    if settings.is_shared && chosen.clone().count() > 0 && !chosen.any(|it| suits(it.object)) {
        settings.general = Encoding { format, compression, depth, ..settings.general.clone() };
        settings.is_shared = false;
    }
}
