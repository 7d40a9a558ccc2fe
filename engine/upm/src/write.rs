//! Writes the text of a UPM file, one object at a time.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::io::{BufWriter, Result, Write};

use werkbank_graph::Key;

use crate::file::{BLENDS, ENLARGING, Entry, List, SHADERS, SHRINKING, TRIANGLES, WRAPS};

pub struct Writer<'a> {
    out: BufWriter<&'a mut dyn Write>,
    ids: HashSet<String>,
    /// The object that first had each list.
    owners: HashMap<(&'static str, Key), String>,
}

fn word<T: PartialEq>(all: &[(&'static str, T)], value: T) -> &'static str {
    all.iter().find(|it| it.1 == value).unwrap_or(&all[0]).0
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut dyn Write, camera: Option<[f32; 6]>) -> Result<Self> {
        let mut out = BufWriter::new(out);
        writeln!(out, "VERSION\t1")?;
        if let Some(numbers) = camera {
            writeln!(out, "CAMERA\t{}", numbers.map(|it| it.to_string()).join("\t"))?;
        }
        Ok(Self { out, ids: HashSet::new(), owners: HashMap::new() })
    }

    /// Data that an earlier object has is linked.
    pub fn object(&mut self, entry: &Entry) -> Result<()> {
        let (Entry { shape, .. }, mut id) = (entry, entry.id.clone());
        while !self.ids.insert(id.clone()) {
            id = format!("{id}_{}", self.ids.len() + 1);
        }
        writeln!(self.out, "\nOBJ\t{id}")?;
        let lists = List::ALL.into_iter().zip(&shape.lists);
        let lists = lists.filter_map(|(list, numbers)| Some((list, numbers.as_ref()?)));
        let depths = [("DEPTH_TEST", entry.tests_depth), ("DEPTH_WRITE", entry.writes_depth)];
        let data = lists.clone().skip(1).map(|it| (it.0.word(), true));
        let features =
            depths.into_iter().chain(data).chain([(TRIANGLES, shape.triangles.is_some())]);
        features.filter(|it| it.1).try_for_each(|it| writeln!(self.out, "USE\t{}", it.0))?;
        writeln!(self.out, "BLEND\t{}", word(&BLENDS, entry.blend))?;
        for (slot, texture) in entry.textures.iter().enumerate() {
            let Some((file, sampling)) = texture else { continue };
            let [s, t] = sampling.wrap.map(|it| word(&WRAPS, it));
            let smaller = word(&SHRINKING, (sampling.shrinking, sampling.mip_maps));
            let larger = word(&ENLARGING, sampling.enlarging);
            writeln!(self.out, "TEX\t{slot}\t{}\t{s}\t{t}\t{smaller}\t{larger}", file.path)?;
        }
        for (stage, file) in SHADERS.iter().zip(&entry.shaders) {
            writeln!(self.out, "SHADER\t{stage}\t{}", file.path)?;
        }
        for (list, numbers) in lists {
            self.data(&id, (list.word(), numbers.key()), numbers.chunks(list.width()))?;
        }
        match &shape.triangles {
            Some(it) => self.data(&id, (TRIANGLES, it.key()), it.iter().map(|it| &it[..])),
            None => Ok(()),
        }
    }

    fn data<'n, T: Display + 'n>(
        &mut self,
        id: &str,
        content @ (word, _): (&'static str, Key),
        rows: impl Iterator<Item = &'n [T]>,
    ) -> Result<()> {
        if let Some(owner) = self.owners.get(&content) {
            return writeln!(self.out, "LINK_DATA\t{word}\t{owner}");
        }
        self.owners.insert(content, id.into());
        write!(self.out, "BEGIN_DATA\t{word}")?;
        for (at, number) in rows.flat_map(|row| row.iter().enumerate()) {
            write!(self.out, "{}{number}", if at == 0 { '\n' } else { '\t' })?;
        }
        writeln!(self.out, "\nEND_DATA")
    }

    pub fn finish(mut self) -> Result<()> {
        self.out.flush()
    }
}
