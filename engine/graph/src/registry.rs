//! The list of operators, document types and file formats that a build knows.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use crate::context::contain;
use crate::declaration::STRUCTURE;
use crate::{AnyObject, Compiler, Context, Declaration, Failure, Importer, Lens, Object, Operator};

/// Bits per channel of an exported image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Depth {
    /// 8 bits.
    #[default]
    Eight,
    /// 16 bits.
    Sixteen,
}

/// A lossy compression that a graphics card reads as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compression {
    /// Colour in 4 bits a pixel, with alpha either on or off.
    Bc1,
    /// Colour and alpha in 8 bits a pixel.
    Bc3,
    /// Red and green in 8 bits a pixel, for normals.
    Bc5,
    /// Colour and alpha in 8 bits a pixel, and the best of these.
    Bc7,
    /// Two layers: 8-bit detail over 16-bit colour at a quarter of the size.
    TwoLayer8,
    /// Two layers: 4-bit detail over 256 colours at a quarter of the size.
    TwoLayer4,
    /// Two layers: BC1 detail over 16-bit colour at a quarter of the size.
    TwoLayerBc1,
}

impl Compression {
    /// Every one, in the order in which they are offered.
    pub const ALL: [Self; 7] = [
        Self::Bc1,
        Self::Bc3,
        Self::Bc5,
        Self::Bc7,
        Self::TwoLayer8,
        Self::TwoLayer4,
        Self::TwoLayerBc1,
    ];

    /// Its name on the command line and in documents.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bc1 => "bc1",
            Self::Bc3 => "bc3",
            Self::Bc5 => "bc5",
            Self::Bc7 => "bc7",
            Self::TwoLayer8 => "two-layer-8",
            Self::TwoLayer4 => "two-layer-4",
            Self::TwoLayerBc1 => "two-layer-bc1",
        }
    }

    /// The one of this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    /// The extension of the only format that holds it. Two layers are two files in an archive.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Bc1 | Self::Bc3 | Self::Bc5 | Self::Bc7 => "dds",
            Self::TwoLayer8 | Self::TwoLayer4 | Self::TwoLayerBc1 => "zip",
        }
    }
}

/// How an object is to be exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExportOptions {
    /// The size in pixels, if not the object's natural one.
    pub size: Option<[u32; 2]>,
    /// The bits per channel.
    pub depth: Depth,
    /// Formats other than its [own](Compression::extension) refuse it.
    pub compression: Option<Compression>,
    /// Whether a format that can hold mip-maps gets them.
    pub mip_maps: bool,
    /// The quality of a JPEG file, from 1 to 100.
    pub quality: u8,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self { size: None, depth: Depth::Eight, compression: None, mip_maps: true, quality: 90 }
    }
}

type Writer = dyn Fn(&AnyObject, &ExportOptions, &Context, &mut dyn Write) -> Result<(), Failure>
    + Send
    + Sync;

/// A file format in which one type of object can be exported.
#[derive(Clone)]
pub struct Format {
    /// The files' extension, in lower case and without the dot.
    pub extension: &'static str,
    /// The type of object.
    pub object: &'static str,
    writer: Arc<Writer>,
}

impl Format {
    /// Writes the file's bytes. After a failure, what was written is of no use.
    pub fn write(
        &self,
        object: &AnyObject,
        options: &ExportOptions,
        context: &Context,
        output: &mut dyn Write,
    ) -> Result<(), Failure> {
        contain(|| (self.writer)(object, options, context, output))
    }
}

/// All that this crate knows of operators and objects. Cloning is cheap.
#[derive(Clone)]
pub struct Registry(Arc<Lists>);

#[derive(Clone)]
struct Lists {
    operators: BTreeMap<&'static str, Arc<Declaration>>,
    apps: BTreeMap<&'static str, &'static str>,
    compilers: BTreeMap<&'static str, Compiler>,
    formats: Vec<Format>,
    importers: Vec<Importer>,
    portraits: Vec<Lens>,
    /// Their headings, in order. New operators join the last.
    groups: Vec<&'static str>,
}

impl std::fmt::Debug for Registry {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(self.0.operators.keys()).finish()
    }
}

impl Default for Registry {
    /// A registry that knows only the typeless operators.
    fn default() -> Self {
        let operators = Declaration::typeless().map(|it| (it.kind, Arc::new(it))).into();
        let (apps, compilers, formats, importers, portraits) = Default::default();
        Self(Arc::new(Lists {
            operators,
            apps,
            compilers,
            formats,
            importers,
            portraits,
            groups: vec![STRUCTURE],
        }))
    }
}

impl Registry {
    /// Adds an app whose documents are graphs that make objects of the type `object`.
    pub fn app(mut self, app: &'static str, object: &'static str) -> Self {
        Arc::make_mut(&mut self.0).apps.insert(app, object);
        self
    }

    /// Adds an app whose documents are no graphs, or makes them so for one that is known.
    pub fn compiled_app(mut self, app: &'static str, compiler: Compiler) -> Self {
        self = self.app(app, compiler.object);
        Arc::make_mut(&mut self.0).compilers.insert(app, compiler);
        self
    }

    pub(crate) fn compiler(&self, app: &str) -> Option<&Compiler> {
        self.0.compilers.get(app)
    }

    /// Adds what shows a type of object in place of its own picture, as a renderer does for a scene.
    pub fn portrait(mut self, lens: Lens) -> Self {
        Arc::make_mut(&mut self.0).portraits.push(lens);
        self
    }

    /// The object whose picture stands for this one.
    pub fn portrait_of(&self, object: AnyObject) -> AnyObject {
        self.0.portraits.iter().find_map(|lens| lens.look_at(&object)).unwrap_or(object)
    }

    /// Starts a group, which the operators that are added next belong to.
    pub fn group(mut self, heading: &'static str) -> Self {
        Arc::make_mut(&mut self.0).groups.push(heading);
        self
    }

    /// The headings of the groups, in the order in which they were started.
    pub fn groups(&self) -> &[&'static str] {
        &self.0.groups
    }

    /// Adds an operator.
    pub fn operator<T: Operator>(mut self) -> Self {
        let mut declaration = Declaration::of::<T>();
        declaration.group = self.0.groups[self.0.groups.len() - 1];
        declaration.position = self.0.operators.len();
        Arc::make_mut(&mut self.0).operators.insert(T::KIND, Arc::new(declaration));
        self
    }

    /// Adds a file format for objects of type `T`.
    pub fn format<T: Object>(
        mut self,
        extension: &'static str,
        write: impl Fn(&T, &ExportOptions, &Context, &mut dyn Write) -> Result<(), Failure>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let writer: Arc<Writer> = Arc::new(move |object, options, context, output| {
            let misfit = || Failure::new(format!("a {object:?} cannot be written as .{extension}"));
            write(object.downcast().ok_or_else(misfit)?, options, context, output)
        });
        Arc::make_mut(&mut self.0).formats.push(Format { extension, object: T::TYPE, writer });
        self
    }

    /// Adds a file format of which documents can be made.
    pub fn importer(mut self, importer: Importer) -> Self {
        Arc::make_mut(&mut self.0).importers.push(importer);
        self
    }

    /// Every format that can be imported, in the order in which they are tried.
    pub fn importers(&self) -> &[Importer] {
        &self.0.importers
    }

    /// Every operator, sorted by kind.
    pub fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.0.operators.values().map(Arc::as_ref)
    }

    /// The operator of one kind.
    pub fn declaration(&self, kind: &str) -> Option<&Arc<Declaration>> {
        self.0.operators.get(kind)
    }

    /// The type of object that an app's documents make, if the app is known.
    pub fn object_of_app(&self, app: &str) -> Option<&'static str> {
        self.0.apps.get(app).copied()
    }

    /// A type of object that some app or operator makes.
    pub(crate) fn object_named(&self, name: &str) -> Option<&'static str> {
        let outputs = self.declarations().filter(|it| !it.is_typeless()).flat_map(|it| &it.outputs);
        self.0.apps.values().copied().chain(outputs.map(|port| port.object)).find(|&it| it == name)
    }

    /// An app whose documents are graphs that make objects of one type. Of several it is the
    /// general one, which has the type's name.
    pub fn app_for(&self, object: &str) -> Option<&'static str> {
        let apps = self.0.apps.iter().filter(|(_, made)| **made == object).map(|(app, _)| *app);
        apps.filter(|app| self.compiler(app).is_none()).min_by_key(|app| *app != object)
    }

    /// Every file format.
    pub fn formats(&self) -> &[Format] {
        &self.0.formats
    }
}
