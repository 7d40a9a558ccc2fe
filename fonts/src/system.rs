//! Finds an installed font for a character that the embedded ones lack.

use std::sync::{LazyLock, Mutex, PoisonError};

use fontdb::{Database, FaceInfo, ID, Style};
use rustc_hash::FxHashMap;
use skrifa::{FontRef, MetadataProvider, charmap::Charmap};

use crate::font::Font;

/// The best installed font that has an outline for `character`. The first call lists the fonts.
pub(crate) fn font_for(character: char) -> Option<&'static Font> {
    static INSTALLED: LazyLock<Mutex<Installed>> = LazyLock::new(|| Mutex::new(Installed::list()));
    INSTALLED.lock().unwrap_or_else(PoisonError::into_inner).font_for(character)
}

struct Installed {
    database: Database,
    /// The most fitting first.
    candidates: Vec<Candidate>,
    answers: FxHashMap<char, Option<&'static Font>>,
}

struct Candidate {
    id: ID,
    /// Sorted. Kept so that a text full of unknown characters opens each file once.
    characters: Option<Vec<u32>>,
    font: Option<&'static Font>,
}

impl Installed {
    fn list() -> Installed {
        let mut database = Database::new();
        database.load_system_fonts();
        let mut faces: Vec<&FaceInfo> = database.faces().collect();
        faces.sort_by_key(|face| {
            let name = &face.post_script_name;
            let plainness = (face.style != Style::Normal, face.weight.0.abs_diff(400));
            (plainness, face.monospaced, !name.contains("Sans"), name.len(), name)
        });
        let candidate = |face: &&FaceInfo| Candidate { id: face.id, characters: None, font: None };
        let candidates = faces.iter().map(candidate).collect();
        Installed { database, candidates, answers: FxHashMap::default() }
    }

    fn font_for(&mut self, character: char) -> Option<&'static Font> {
        let Installed { database, candidates, answers } = self;
        *answers.entry(character).or_insert_with(|| {
            candidates
                .iter_mut()
                .find_map(|candidate| candidate.load_if_it_has(character, database))
        })
    }
}

impl Candidate {
    fn load_if_it_has(&mut self, character: char, database: &Database) -> Option<&'static Font> {
        let characters = self.characters.get_or_insert_with(|| {
            database.with_face_data(self.id, outlined_characters).flatten().unwrap_or_default()
        });
        characters.binary_search(&character.into()).ok()?;
        if self.font.is_none() {
            let load = |file: &[u8], index| Font::parse(file.to_vec().leak(), index);
            self.font = Some(Box::leak(Box::new(database.with_face_data(self.id, load)??)));
        }
        self.font
    }
}

fn outlined_characters(file: &[u8], index: u32) -> Option<Vec<u32>> {
    let font = FontRef::from_index(file, index).ok()?;
    font.outline_glyphs().format()?;
    let mut characters: Vec<u32> = Charmap::new(&font).mappings().map(|(code, _)| code).collect();
    characters.sort_unstable();
    Some(characters)
}
