//! The files that one `werkbank export` writes: one, or one for each variant and mark.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use werkbank_document::Name;
use werkbank_graph::{Failure, Interface};

use super::Error;

#[derive(clap::Args)]
pub(super) struct Editions {
    /// Start from the values of this variant
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Write each variant, with its name after the file's
    #[arg(long, value_name = "all", value_parser = ["all"], hide_possible_values = true, conflicts_with = "variant")]
    variants: Option<String>,
    /// Write the mark with this label in place of the result
    #[arg(long, value_name = "LABEL")]
    mark: Option<String>,
    /// Write each mark beside the result, with its label after the file's name
    #[arg(long, value_name = "all", value_parser = ["all"], hide_possible_values = true, conflicts_with = "mark")]
    marks: Option<String>,
}

/// One file to write.
pub(super) struct Edition {
    pub file: PathBuf,
    pub variant: Option<Name>,
    /// The id of the mark, unless it is the result.
    pub mark: Option<Name>,
}

impl Editions {
    /// They are all named after `file`.
    pub fn list(&self, interface: &Interface, file: &Path) -> Result<Vec<Edition>, Error> {
        let refused =
            |cause: String| Error::Export { file: file.into(), cause: Failure::new(cause) };
        let variants: Vec<Option<Name>> = match &self.variants {
            Some(_) if interface.variants.is_empty() => {
                return Err(refused("the document has no variants".into()));
            }
            Some(_) => interface.variants.keys().cloned().map(Some).collect(),
            None => vec![self.variant.as_deref().map(Into::into)],
        };
        let chosen = self.mark.as_ref().map(|label| interface.mark(label)).transpose();
        let further = interface.marks.iter().filter(|_| self.marks.is_some());
        let further = further.map(|(label, id)| (Some(label), Some(id)));
        let marks: Vec<_> = [(None, chosen.map_err(refused)?)].into_iter().chain(further).collect();

        let (mut editions, mut owners) = (Vec::new(), BTreeMap::new());
        for variant in variants {
            for &(label, mark) in &marks {
                let words = variant.iter().filter(|_| self.variants.is_some()).chain(label);
                let words: Vec<&str> = words.map(|word| &**word).collect();
                let (file, owner) = (with_words(file, &words), words.join(" "));
                // Many file systems do not tell capitals from small letters.
                if let Some(other) =
                    owners.insert(file.to_string_lossy().to_lowercase(), owner.clone())
                {
                    let cause =
                        Failure::new(format!("both `{other}` and `{owner}` would go there"));
                    return Err(Error::Export { file, cause });
                }
                editions.push(Edition { file, variant: variant.clone(), mark: mark.cloned() });
            }
        }
        Ok(editions)
    }
}

/// `wall.png` with "Old moss" is `wall_Old_moss.png`. No word can lead into another folder.
fn with_words(file: &Path, words: &[&str]) -> PathBuf {
    if words.is_empty() {
        return file.into();
    }
    let safe = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    words
        .iter()
        .for_each(|word| name.push(format!("_{}", String::from_iter(word.chars().map(safe)))));
    file.extension().into_iter().for_each(|extension| name.extend([".".as_ref(), extension]));
    file.with_file_name(name)
}
