//! Reads the text of a UPM file, and checks that its data fits together.

use std::collections::HashMap;

use werkbank_graph::Importer;
use werkbank_mesh::{Column, FACE_LIMIT};
use werkbank_scene::{SLOTS, Sampling};

use crate::fault::{Fault, text_of};
use crate::file::{
    BLENDS, ENLARGING, Entry, File, List, Mention, SHADERS, SHRINKING, TRIANGLES, WRAPS,
};

/// Each becomes an operator.
pub const OBJECT_LIMIT: usize = 10_000;

/// The kinds of data, by their place: those of [`List::ALL`], and then the triangles.
const KINDS: [(&str, usize); 6] =
    [("VTX", 0), ("UV", 1), ("DIF", 2), ("NRM", 3), ("NMR", 3), (TRIANGLES, 4)];
const INDICES: usize = 4;

/// One line that is no comment.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    /// What has not been taken yet.
    rest: &'a str,
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.lines()).filter_map(|(number, text)| {
        let mut marks = text.match_indices('\'').map(|it| it.0);
        let comment = marks.find(|&at| at == 0 || text[..at].ends_with(char::is_whitespace));
        let rest = text[..comment.unwrap_or(text.len())].trim();
        (!rest.is_empty()).then_some(Line { number, rest })
    })
}

impl<'a> Line<'a> {
    fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::at(self.number, cause)
    }

    fn first(&mut self) -> &'a str {
        let (word, rest) = self.rest.split_once(char::is_whitespace).unwrap_or((self.rest, ""));
        self.rest = rest.trim_start();
        word
    }

    fn last(&mut self) -> &'a str {
        let (rest, word) = self.rest.rsplit_once(char::is_whitespace).unwrap_or(("", self.rest));
        self.rest = rest.trim_end();
        word
    }

    /// All that is left, which may hold spaces.
    fn name(&mut self, what: &str) -> Result<&'a str, Fault> {
        let name = std::mem::take(&mut self.rest).trim_matches('"');
        if name.is_empty() { Err(self.fault(format!("{what} is missing"))) } else { Ok(name) }
    }

    fn mention(&mut self) -> Result<Mention, Fault> {
        Ok(Mention { path: self.name("the file")?.into(), line: self.number })
    }

    fn choice<T: Copy>(&self, word: &str, what: &str, all: &[(&str, T)]) -> Result<T, Fault> {
        all.iter().find(|it| it.0.eq_ignore_ascii_case(word)).map(|it| it.1).ok_or_else(|| {
            let known = Vec::from_iter(all.iter().map(|it| it.0)).join(", ");
            self.fault(format!("`{word:.40}` is no {what}; write one of {known}"))
        })
    }

    fn number(&self, word: &str) -> Result<f32, Fault> {
        word.parse().ok().filter(|it: &f32| it.is_finite()).ok_or_else(|| {
            let hint = if word.contains(',') { "; decimals need a point" } else { "" };
            self.fault(format!("`{word:.40}` is not a finite number{hint}"))
        })
    }
}

/// Whether a file that starts so is a UPM file.
pub fn recognise(start: &[u8]) -> bool {
    let text = text_of(start);
    let comments_go_on = start.len() == Importer::START_BYTES && text.starts_with('\'');
    let first = lines(&text).next().map(|mut it| it.first());
    first.map_or(comments_go_on, |word| matches!(word, "VERSION" | "OBJ" | "CAMERA"))
}

/// What stands between `BEGIN_DATA` and `END_DATA`.
#[derive(Clone)]
enum Block {
    Numbers(Column<f32>),
    /// With the greatest index, and its line.
    Triangles(Column<[u32; 3]>, (u32, usize)),
}

/// An object as it is written.
struct Draft {
    entry: Entry,
    /// Each kind of data, with the line that gives it.
    data: [Option<(Block, usize)>; 5],
    /// The line of each kind's `USE`.
    uses: [Option<usize>; 5],
    is_linked: bool,
}

#[derive(Default)]
struct Reader {
    file: File,
    drafts: Vec<Draft>,
    /// The last object of each id.
    ids: HashMap<String, usize>,
}

pub fn read(file: &[u8]) -> Result<File, Fault> {
    let (text, mut reader) = (text_of(file), Reader::default());
    let mut lines = lines(&text);
    while let Some(mut line) = lines.next() {
        reader.statement(&mut line, &mut lines)?;
        if !line.rest.is_empty() {
            return Err(line.fault(format!("`{:.40}` is more than belongs there", line.rest)));
        }
    }
    let Reader { mut file, drafts, .. } = reader;
    for draft in drafts {
        // One without shaders may be there for its data alone.
        if !draft.is_linked || draft.entry.shaders.iter().any(|it| it.line > 0) {
            let entry = draft.finish(&mut file.warnings)?;
            file.entries.push(entry);
        }
    }
    if file.entries.is_empty() {
        return Err(Fault::at(text.lines().count().max(1), "the file ends without an `OBJ`"));
    }
    Ok(file)
}

impl Reader {
    fn statement<'a>(
        &mut self,
        line: &mut Line<'a>,
        lines: &mut impl Iterator<Item = Line<'a>>,
    ) -> Result<(), Fault> {
        let keyword = line.first();
        match keyword {
            "VERSION" => {
                let version = line.first();
                if version.parse() != Ok(1.0) {
                    return Err(line.fault(format!("the version is `{version:.40}`, and not 1")));
                }
            }
            "CAMERA" => {
                let words = std::mem::take(&mut line.rest).split_whitespace();
                let numbers: Vec<_> = words.map(|it| line.number(it)).collect::<Result<_, _>>()?;
                let fits = |it: &[f32; 6]| it.iter().all(|it| it.abs() <= 1e5);
                let camera = numbers.try_into().ok().filter(fits);
                let fault = || line.fault("`CAMERA` needs 6 numbers, each within ±100000");
                self.file.camera = Some(camera.ok_or_else(fault)?);
            }
            "OBJ" if self.drafts.len() == OBJECT_LIMIT => {
                return Err(line.fault(format!("the limit is {OBJECT_LIMIT} objects")));
            }
            "OBJ" => {
                let entry = Entry::new(line.name("the object's id")?, line.number);
                self.ids.insert(entry.id.clone(), self.drafts.len());
                let (data, uses, is_linked) = Default::default();
                self.drafts.push(Draft { entry, data, uses, is_linked });
            }
            "ANM" => {
                self.file.warnings.push(line.fault("`ANM` is left out"));
                line.rest = "";
            }
            "BEGIN_DATA" if line.rest == "ANM_TREE" => {
                self.file.warnings.push(line.fault("`ANM_TREE` is left out"));
                line.rest = "";
                rows(line, lines, |_, _| Ok(()))?;
            }
            "BEGIN_DATA" | "LINK_DATA" => {
                let word = line.first();
                let kind = line.choice(word, "kind of data", &KINDS)?;
                let block = match keyword {
                    "BEGIN_DATA" => self.block(kind, line, lines)?,
                    _ => self.link((word, kind), line)?,
                };
                if self.current(line)?.data[kind].replace((block, line.number)).is_some() {
                    return Err(line.fault(format!("the object has its {word} already")));
                }
            }
            "USE" | "BLEND" | "TEX" | "SHADER" => self.current(line)?.set(keyword, line)?,
            "END_DATA" => return Err(line.fault("`END_DATA` has no `BEGIN_DATA`")),
            _ => return Err(line.fault(format!("`{keyword:.40}` is no keyword of UPM"))),
        }
        Ok(())
    }

    fn current(&mut self, line: &Line) -> Result<&mut Draft, Fault> {
        self.drafts.last_mut().ok_or_else(|| line.fault("an `OBJ` must come first"))
    }

    fn link(&mut self, (word, kind): (&str, usize), line: &mut Line) -> Result<Block, Fault> {
        let id = line.name("the other object's id")?;
        let at = self.ids.get(id).filter(|&&it| it + 1 < self.drafts.len());
        let fault = || line.fault(format!("no earlier object is called `{id:.40}`"));
        let other = &mut self.drafts[*at.ok_or_else(fault)?];
        other.is_linked = true;
        let block = other.data[kind].clone().map(|it| it.0);
        block.ok_or_else(|| line.fault(format!("the object `{id:.40}` has no {word}")))
    }

    fn block<'a>(
        &mut self,
        kind: usize,
        begin: &Line,
        lines: &mut impl Iterator<Item = Line<'a>>,
    ) -> Result<Block, Fault> {
        let (mut numbers, mut indices, mut greatest) = (Vec::new(), Vec::new(), (0, begin.number));
        rows(begin, lines, |line, word| {
            if (numbers.len() + indices.len()) as u64 == 4 * FACE_LIMIT {
                return Err(line.fault("the data is past the limit of 200 million numbers"));
            } else if kind == INDICES {
                let fault = |_| line.fault(format!("`{word:.40}` is no index; those count from 0"));
                indices.push(word.parse::<u32>().map_err(fault)?);
                if let Some(&index) = indices.last().filter(|&&it| it > greatest.0) {
                    greatest = (index, line.number);
                }
            } else {
                numbers.push(line.number(word)?);
            }
            Ok(())
        })?;
        let (count, list) = (numbers.len() + indices.len(), List::ALL.get(kind));
        let (word, width) = list.map_or((TRIANGLES, 3), |it| (it.word(), it.width()));
        if count % width != 0 {
            return Err(
                begin.fault(format!("{word} has {count} numbers, not a multiple of {width}"))
            );
        }
        self.file.bytes += 4 * count;
        Ok(match list {
            Some(_) => Block::Numbers(numbers.into()),
            None => Block::Triangles(indices.as_chunks().0.to_vec().into(), greatest),
        })
    }
}

/// Hands each word up to `END_DATA` to `take`.
fn rows<'a>(
    begin: &Line,
    lines: &mut impl Iterator<Item = Line<'a>>,
    mut take: impl FnMut(&Line, &str) -> Result<(), Fault>,
) -> Result<(), Fault> {
    for line in lines {
        match { line }.first() {
            "END_DATA" => return Ok(()),
            "BEGIN_DATA" | "LINK_DATA" | "OBJ" => break,
            _ => line.rest.split_whitespace().try_for_each(|word| take(&line, word))?,
        }
    }
    Err(begin.fault("`BEGIN_DATA` has no `END_DATA`"))
}

impl Draft {
    fn set(&mut self, keyword: &str, line: &mut Line) -> Result<(), Fault> {
        let (entry, word) = (&mut self.entry, line.first());
        match (keyword, word) {
            ("USE", "DEPTH_TEST") => entry.tests_depth = true,
            ("USE", "DEPTH_WRITE") => entry.writes_depth = true,
            ("USE", _) => {
                let kind = line.choice(word, "", &KINDS).map_err(|_| {
                    let known = "DEPTH_TEST, DEPTH_WRITE, UV, TRI, DIF, NRM";
                    line.fault(format!("`{word:.40}` is no feature; write one of {known}"))
                });
                self.uses[kind?] = Some(line.number);
            }
            ("BLEND", _) => entry.blend = line.choice(word, "blend mode", &BLENDS)?,
            ("SHADER", _) => {
                let stage = line.choice(word, "shader", &[(SHADERS[0], 0), (SHADERS[1], 1)])?;
                entry.shaders[stage] = line.mention()?;
            }
            _ => {
                let slot = word.parse().ok().filter(|&it: &usize| it < SLOTS);
                let fault = || line.fault(format!("the texture `{word:.40}` is not from 0 to 7"));
                let slot = slot.ok_or_else(fault)?;
                let [larger, smaller, t, s] = [(); 4].map(|()| line.last());
                if line.rest.is_empty() {
                    return Err(line.fault("`TEX` needs a number, a file, 2 wraps and 2 filters"));
                }
                let wrap = [line.choice(s, "wrap", &WRAPS)?, line.choice(t, "wrap", &WRAPS)?];
                let (shrinking, mip_maps) = line.choice(smaller, "filter", &SHRINKING)?;
                let enlarging = line.choice(larger, "filter that enlarges", &ENLARGING)?;
                let sampling = Sampling { enlarging, shrinking, mip_maps, wrap };
                entry.textures[slot] = Some((line.mention()?, sampling));
            }
        }
        Ok(())
    }

    fn finish(mut self, warnings: &mut Vec<Fault>) -> Result<Entry, Fault> {
        let mut entry = self.entry;
        if let Some((word, _)) = SHADERS.iter().zip(&entry.shaders).find(|it| it.1.line == 0) {
            return Err(Fault::at(entry.line, format!("the object has no `SHADER {word}`")));
        }
        self.uses[List::Positions as usize] = Some(entry.line);
        let first_line = self.data[0].as_ref().map_or(entry.line, |it| it.1);
        for (kind, (data, used)) in self.data.into_iter().zip(self.uses).enumerate() {
            let word = List::ALL.get(kind).map_or(TRIANGLES, |it| it.word());
            let count = entry.shape.vertex_count();
            match (data, used) {
                (None, None) => {}
                (None, Some(line)) => {
                    return Err(Fault::at(line, format!("the object has no data for {word}")));
                }
                (Some((_, line)), None) => {
                    warnings.push(Fault::at(line, format!("{word} counts only with `USE {word}`")));
                }
                (Some((Block::Numbers(numbers), line)), _) => {
                    let own = numbers.len() / List::ALL[kind].width();
                    if kind > 0 && own != count {
                        let cause = format!("{word} is for {own} vertices, and VTX has {count}");
                        return Err(Fault::at(line, cause));
                    }
                    entry.shape.lists[kind] = Some(numbers);
                }
                (Some((Block::Triangles(triangles, (index, line)), _)), _) => {
                    if index as usize >= count && !triangles.is_empty() {
                        let (id, cause) = (&entry.id, format!("the index {index} is out of range"));
                        return Err(Fault::at(
                            line,
                            format!("{cause}: `{id}` has {count} vertices"),
                        ));
                    }
                    entry.shape.triangles = Some(triangles);
                }
            }
        }
        let count = entry.shape.vertex_count();
        if entry.shape.triangles.is_none() && !count.is_multiple_of(3) {
            let cause = format!("{count} vertices make no whole triangles without `USE TRI`");
            return Err(Fault::at(first_line, cause));
        }
        Ok(entry)
    }
}
