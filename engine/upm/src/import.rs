//! Checks a UPM file with all that it names, and writes the document that draws it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use werkbank_graph::{Attachment, Failure, Imported, Importer, Nearby, Object};
use werkbank_scene::{Bounds, Scene};

use crate::fault::Fault;
use crate::file::{Entry, Mention};
use crate::glsl::{Shader, Stage};
use crate::object::SHADER_KEYS;
use crate::{camera, dds, read, stages};

/// More would only hide the first ones.
const MOST_WARNINGS: usize = 100;

/// Makes a scene of a UPM file.
pub const IMPORTER: Importer =
    Importer { title: "UPM", recognise: |start| Ok(read::recognise(start)), convert };

/// One import at work.
struct Intake<'a> {
    nearby: &'a dyn Nearby,
    imported: Imported,
    /// The position in its data of each path, by what it is taken as.
    taken: HashMap<(String, &'static str), usize>,
    shaders: HashMap<usize, Rc<Shader>>,
}

fn convert(bytes: Vec<u8>, nearby: &dyn Nearby) -> Result<Imported, Failure> {
    let file = read::read(&bytes)?;
    let data = vec![Attachment::new("model", "upm", bytes)];
    let imported = Imported { app: "scene", object: Scene::TYPE, data, ..Imported::default() };
    let mut intake = Intake { nearby, imported, taken: HashMap::new(), shaders: HashMap::new() };
    file.warnings.iter().for_each(|it| intake.warn(it.to_string()));

    let (mut tables, mut source) = (String::new(), String::new());
    let digits = file.entries.len().to_string().len();
    for (entry, number) in file.entries.iter().zip(1..) {
        let (id, files) = (format!("object{number:0digits$}"), intake.files(entry)?);
        let keys = format!("{source}data = \"model\"\nnumber = {number}\n{files}");
        tables += &format!("\n[op.{id}]\nkind = \"scene.upm\"\n{keys}");
        source = format!("in.source = \"{id}\"\n");
    }
    let textures = intake.imported.data.iter().filter(|it| it.name.extension() == "dds");
    for alias in BTreeSet::from_iter(textures.map(|it| &it.alias)) {
        tables += &format!("\n[op.{alias}]\nkind = \"scene.upm_texture\"\ndata = \"{alias}\"\n");
    }
    let mut first = String::new();
    if let Some(numbers) = file.camera {
        let mut seen = HashSet::new();
        let shapes = file.entries.iter().map(|it| &it.shape);
        let shapes = shapes.filter(|it| seen.insert(it.lists[0].as_ref().map(|it| it.key())));
        let subject = Bounds::around(shapes.flat_map(|it| it.positions())).center();
        let keys = camera::parameters(numbers, subject);
        first = format!("\n[op.camera]\nkind = \"scene.camera\"\n{source}{keys}");
        source = "in.source = \"camera\"\n".into();
    }
    let done =
        format!("\n[op.done]\nkind = \"scene.done\"\n{source}size = {:?}\n", Scene::USUAL_SIZE);
    Ok(Imported {
        body: format!("[graph]\nroot = \"done\"\n{first}{done}{tables}"),
        ..intake.imported
    })
}

impl Intake<'_> {
    fn warn(&mut self, text: String) {
        let warnings = &mut self.imported.notes.warnings;
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&text) {
            warnings.push(text);
        }
    }

    /// The lines of an object's operator that name its shaders, and the operators of its textures.
    fn files(&mut self, entry: &Entry) -> Result<String, Failure> {
        let [vertex, fragment] = Stage::BOTH.map(|stage| self.shader(entry, stage));
        let shaders = [vertex?, fragment?];
        stages::program(entry, shaders.each_ref().map(|it| &*it.1))?;
        let mut keys = Vec::from_iter(
            SHADER_KEYS.map(String::from).into_iter().zip(shaders.iter().map(|it| it.0)),
        );
        for (slot, texture) in entry.textures.iter().enumerate() {
            if let Some((mention, _)) = texture {
                let (at, is_new) = self.take(mention, ("texture", "dds"))?;
                if is_new {
                    let fault = |it| Fault::at(mention.line, format!("{}: {it}", mention.path));
                    dds::check(&self.imported.data[at].bytes).map_err(fault)?;
                }
                keys.push((format!("in.tex{slot}"), at));
            } else if shaders.iter().any(|it| it.1.declared.reads[slot]) {
                let cause = format!("the object has no `TEX {slot}`, so its shader reads white");
                self.warn(Fault::at(entry.line, cause).to_string());
            }
        }
        let line =
            |(key, at): (String, usize)| format!("{key} = \"{}\"\n", self.imported.data[at].alias);
        Ok(keys.into_iter().map(line).collect())
    }

    fn shader(&mut self, entry: &Entry, stage: Stage) -> Result<(usize, Rc<Shader>), Failure> {
        let mention @ Mention { path, .. } = &entry.shaders[stage as usize];
        let (at, is_new) = self.take(mention, ("shader", ["vert", "frag"][stage as usize]))?;
        if is_new {
            let shader = Shader::compile(&self.imported.data[at].bytes, stage);
            let shader = shader.map_err(|it| it.in_file(path))?;
            for (name, line) in &shader.declared.unset {
                if shader.globals.contains_key(name) {
                    let cause = format!("UPM has no value for `{name}`, so it is 0");
                    self.warn(Fault::at(*line, cause).in_file(path).to_string());
                }
            }
            self.shaders.insert(at, shader.into());
        }
        Ok((at, self.shaders[&at].clone()))
    }

    /// The position of a file in the data, and whether it has only now been read.
    fn take(
        &mut self,
        Mention { path, line }: &Mention,
        (what, extension): (&str, &'static str),
    ) -> Result<(usize, bool), Fault> {
        let missing = || Fault::at(*line, format!("the {what} {path:.200} is missing"));
        let found = (self.nearby.find(path).ok_or_else(missing)?, extension);
        if let Some(&at) = self.taken.get(&found) {
            return Ok((at, false));
        }
        let bytes = self.nearby.read(&found.0).map_err(|it| Fault::at(*line, it.to_string()))?;
        let at = self.imported.data.len();
        self.imported.data.push(Attachment::new(&format!("{what}{at}"), extension, bytes));
        self.imported.notes.taken.push(found.0.clone());
        self.taken.insert(found, at);
        Ok((at, true))
    }
}
