//! A parsed font file, and the four that are embedded.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{LazyLock, OnceLock};

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider, charmap::Charmap, outline::OutlineGlyphCollection};

/// A typeface: one of the embedded ones, or an app's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Face {
    /// Inter Regular.
    #[default]
    Regular,
    /// Inter Medium.
    Medium,
    /// Inter SemiBold.
    Bold,
    /// JetBrains Mono Regular.
    Mono,
    /// One from [`Face::load`].
    Loaded(LoadedFace),
}

/// A font file that an app has brought.
#[derive(Clone, Copy)]
pub struct LoadedFace(&'static Font);

impl PartialEq for LoadedFace {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

impl Eq for LoadedFace {}

impl std::hash::Hash for LoadedFace {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.id.hash(state);
    }
}

impl std::fmt::Debug for LoadedFace {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "font {}", self.0.id)
    }
}

impl Face {
    /// Reads a TrueType or OpenType file, as from `include_bytes!`; `None` if it is not one. It
    /// stays loaded until the process ends, so call this once for each file.
    pub fn load(file: &'static [u8]) -> Option<Face> {
        Some(Face::Loaded(LoadedFace(Box::leak(Box::new(Font::parse(file, 0)?)))))
    }

    /// The height of a capital letter, in em.
    pub fn cap_height(self) -> f64 {
        self.font().cap_height
    }

    pub(crate) fn font(self) -> &'static Font {
        static FONTS: LazyLock<[Font; 4]> = LazyLock::new(|| {
            let files: [&[u8]; 4] = [
                include_bytes!("../files/Inter-Regular.otf"),
                include_bytes!("../files/Inter-Medium.otf"),
                include_bytes!("../files/Inter-SemiBold.otf"),
                include_bytes!("../files/JetBrainsMono-Regular.ttf"),
            ];
            files.map(|file| Font::parse(file, 0).expect("the embedded fonts are valid"))
        });
        match self {
            Face::Regular => &FONTS[0],
            Face::Medium => &FONTS[1],
            Face::Bold => &FONTS[2],
            Face::Mono => &FONTS[3],
            Face::Loaded(LoadedFace(font)) => font,
        }
    }
}

/// fontdue flattens all glyphs of a font at once, which takes too long for a larger one.
const MAX_FLATTENED_BYTES: usize = 200_000;

/// The size in pixels up to which fontdue's flattened curves look round.
const FLATTENED_SIZE: f32 = 160.0;

/// A font that stays loaded until the process ends.
pub(crate) struct Font {
    /// Tells fonts apart within this process.
    pub id: u32,
    pub units_per_em: f64,
    pub x_height: f64,
    pub cap_height: f64,
    pub shaping: harfrust::Font,
    pub outlines: OutlineGlyphCollection<'static>,
    charmap: Charmap<'static>,
    file: &'static [u8],
    index: u32,
    flattened: OnceLock<Option<fontdue::Font>>,
}

impl Font {
    /// Reads the font with this index in a file or collection.
    pub fn parse(file: &'static [u8], index: u32) -> Option<Font> {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let tables = FontRef::from_index(file, index).ok()?;
        let metrics = tables.metrics(Size::unscaled(), LocationRef::default());
        let units_per_em = f64::from(metrics.units_per_em.max(1));
        let in_em = |height: Option<f32>| f64::from(height.unwrap_or(0.0)) / units_per_em;
        Some(Font {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            units_per_em,
            x_height: in_em(metrics.x_height),
            // Older fonts do not state it.
            cap_height: metrics.cap_height.map_or(0.72, |height| in_em(Some(height))),
            shaping: harfrust::Font::new(file, index)?,
            outlines: tables.outline_glyphs(),
            charmap: tables.charmap(),
            file,
            index,
            flattened: OnceLock::new(),
        })
    }

    pub fn has(&self, character: char) -> bool {
        self.charmap.map(character).is_some()
    }

    /// The font as fontdue has it, loaded on first use; `None` for a large one.
    pub fn flattened(&self) -> Option<&fontdue::Font> {
        let load = || {
            let settings = fontdue::FontSettings {
                collection_index: self.index,
                scale: FLATTENED_SIZE,
                load_substitutions: true,
            };
            let small = self.file.len() <= MAX_FLATTENED_BYTES;
            small.then(|| fontdue::Font::from_bytes(self.file, settings).ok()).flatten()
        };
        self.flattened.get_or_init(load).as_ref()
    }
}
