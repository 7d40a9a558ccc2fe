//! What the text of a painting says.

use std::collections::HashSet;

use werkbank_document::{DataName, Guid, Name, Table, Value};
use werkbank_graph::{Fault, Key, Knob, Problem, Section, Source};
use werkbank_texture::{BlendMode, Content, Edges, MAX_SIDE};

use crate::{MODES, Pixel, quantised};

/// The `app` of its documents.
pub const APP: &str = "painter";
/// The most layers in a painting.
pub const MOST_LAYERS: usize = 256;

pub(crate) const PAINTING: &str = "painting";
pub(crate) const LAYERS: &str = "layers";
/// It begins with [`werkbank_graph::VIEW_LINK`], so the underlay may use the painting.
pub(crate) const UNDERLAY: &str = "view:underlay";
pub(crate) const SECTIONS: &[Section] = &[Section {
    name: PAINTING,
    keys: Some(&["content", "edges", LAYERS, "size", "underlay", "underlay_opacity"]),
}];
const LAYER_KEYS: [&str; 8] =
    ["color", "mode", "name", "opacity", "order", "packed", "picture", "visible"];

/// One layer, without its pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Its key in the file.
    pub id: Name,
    /// What the user calls it.
    pub name: String,
    /// Whether it is part of the result.
    pub is_visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// How it combines with the layers below.
    pub mode: BlendMode,
    /// Higher ones lie on top.
    pub order: f64,
    /// What it shows where nothing is painted.
    pub ground: Pixel,
    /// Whether its alpha is a fourth channel, unless the content is colour.
    pub is_packed: bool,
    /// The alias and name of an imported file that it shows as it is.
    pub picture: Option<(Name, DataName)>,
    /// The files of its tiles, by rising number. A later file replaces tiles of an earlier one.
    pub files: Vec<(u32, DataName)>,
}

impl Layer {
    /// The alias in `[data]` of one of its files.
    pub(crate) fn alias(&self, number: u32) -> String {
        format!("{}-{number}", self.id)
    }
}

/// A document that the app shows with the painting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Underlay {
    /// The document, if one is chosen.
    pub document: Option<Guid>,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether it lies over the paint.
    pub is_over: bool,
}

impl Underlay {
    /// What the text calls a place.
    pub fn place_name(is_over: bool) -> &'static str {
        if is_over { "over" } else { "under" }
    }
}

/// A painting without its pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// If the text has none, the painting is as large as its lowest picture.
    pub size: Option<[usize; 2]>,
    /// What the result's numbers stand for.
    pub content: Content,
    /// What lies beyond the edges, for scaling and for the tools.
    pub edges: Edges,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// What is no part of the result.
    pub underlay: Underlay,
}

/// Reads the keys of one table, and notes what is wrong with them.
struct Reader<'a, 'b> {
    source: &'a Source,
    path: &'b [&'b str],
    problems: &'b mut Vec<Problem>,
}

impl<'a> Reader<'a, '_> {
    fn complain(&mut self, key: &str, fault: Fault, cause: String) {
        self.problems.push(self.source.problem(&[self.path, &[key]].concat(), fault, cause));
    }

    fn get<T>(
        &mut self,
        key: &str,
        expected: &str,
        convert: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Option<T> {
        let converted = convert(self.source.document.root().at(&[self.path, &[key]].concat())?);
        if converted.is_none() {
            self.complain(key, Fault::Value, format!("`{key}` must be {expected}"));
        }
        converted
    }

    fn share(&mut self, key: &str) -> Option<f32> {
        let convert = |it: &Value| it.as_number().filter(|it| (0.0..=1.0).contains(it));
        self.get(key, "a number from 0 to 1", convert).map(|share| share as f32)
    }

    /// The first option is the default.
    fn choice<T: Copy>(&mut self, key: &str, options: &[T], name: fn(T) -> &'static str) -> T {
        let names: Vec<_> = options.iter().map(|&it| format!("\"{}\"", name(it))).collect();
        let find = |value: &Value| options.iter().find(|&&it| value.as_text() == Some(name(it)));
        *self.get(key, &format!("one of {}", names.join(", ")), find).unwrap_or(&options[0])
    }

    fn layer(&mut self, id: &Name, table: &Table) -> Layer {
        for (key, _) in table.iter().filter(|(key, _)| !LAYER_KEYS.contains(&&***key)) {
            self.complain(key, Fault::Unknown, format!("unknown key `{key}`"));
        }
        let data = &self.source.document.header().data;
        let numbered = data.iter().filter_map(|(alias, name)| {
            let digits = alias.strip_prefix(&**id)?.strip_prefix('-')?;
            let number = digits.parse().ok().filter(|it: &u32| it.to_string() == digits)?;
            (number < u32::MAX).then(|| (number, name.clone()))
        });
        let mut files: Vec<_> = numbered.collect();
        files.sort();
        let picture = self.get("picture", "an alias of `[data]`", |value| {
            data.get_key_value(value.as_text()?).map(|(alias, name)| (alias.clone(), name.clone()))
        });
        if picture.is_some() && !files.is_empty() {
            let cause = format!("the layer `{id}` has both a picture and painted tiles");
            self.complain("picture", Fault::Value, cause);
        }
        let color = self.get("color", "a colour such as \"#ff8000\"", |value| {
            let (_, numbers) = Knob::read(value).filter(|(_, numbers)| numbers.len() > 2)?;
            Some(quantised(std::array::from_fn(|at| numbers.get(at).map_or(1.0, |&it| it as f32))))
        });
        let flag = |value: &Value| if let Value::Bool(flag) = value { Some(*flag) } else { None };
        let finite = |value: &Value| value.as_number().filter(|number| number.abs() < 1e12);
        Layer {
            id: id.clone(),
            name: self.get("name", "text in quotes", Value::as_text).unwrap_or(id).into(),
            is_visible: self.get("visible", "true or false", flag).unwrap_or(true),
            opacity: self.share("opacity").unwrap_or(1.0),
            mode: self.choice("mode", &MODES, BlendMode::name),
            order: self.get("order", "a number", finite).unwrap_or_default(),
            ground: color.unwrap_or_default(),
            is_packed: self.get("packed", "true or false", flag).unwrap_or(false),
            picture,
            files,
        }
    }
}

fn read_size(value: &Value) -> Option<[usize; 2]> {
    let is_side = |side: &f64| (1.0..=MAX_SIDE.into()).contains(side) && side.fract() == 0.0;
    let side = |value: &Value| value.as_number().filter(is_side).map(|side| side as usize);
    let [width, height] = value.as_list()? else { return None };
    Some([side(width)?, side(height)?])
}

impl Body {
    /// The choices for `content`, the default first.
    pub const CONTENTS: [Content; 4] =
        [Content::Auto, Content::Color, Content::Data, Content::Normal];
    /// The choices for `edges`, the default first.
    pub const EDGES: [Edges; 3] = [Edges::Wrap, Edges::Clamp, Edges::Mirror];

    /// Reads a painting, or says all that is wrong with its text.
    pub fn read(source: &Source) -> Result<Self, Vec<Problem>> {
        let (mut problems, mut layers) = (Vec::new(), Vec::new());
        let mut reader = Reader { source, path: &[PAINTING], problems: &mut problems };
        let sides = format!("a width and a height from 1 to {MAX_SIDE}");
        let size = reader.get("size", &sides, read_size);
        let content = reader.choice("content", &Self::CONTENTS, Content::name);
        let edges = reader.choice("edges", &Self::EDGES, Edges::name);
        let underlay = Underlay {
            document: source.document.header().links.get(UNDERLAY).map(|link| link.guid),
            opacity: reader.share("underlay_opacity").unwrap_or(0.5),
            is_over: reader.choice("underlay", &[true, false], Underlay::place_name),
        };
        let expected = format!("a table of {MOST_LAYERS} layers at most");
        let table =
            reader.get(LAYERS, &expected, |it| it.as_table().filter(|it| it.len() <= MOST_LAYERS));
        for (id, _) in table.into_iter().flat_map(Table::iter) {
            let mut reader = Reader { source, path: &[PAINTING, LAYERS], problems: &mut problems };
            if let Some(table) = reader.get(id, "a table", Value::as_table) {
                layers.push(Reader { path: &[PAINTING, LAYERS, id], ..reader }.layer(id, table));
            }
        }
        layers.sort_by(|a, b| a.order.total_cmp(&b.order));
        if problems.is_empty() {
            Ok(Self { size, content, edges, layers, underlay })
        } else {
            Err(problems)
        }
    }

    /// One problem for each alias of `[data]` that no layer owns, whose paint would go unseen.
    pub fn strays(&self, source: &Source) -> Vec<Problem> {
        let owned = self.layers.iter().flat_map(|layer| {
            let picture = layer.picture.iter().map(|(alias, _)| alias.to_string());
            layer.files.iter().map(|(number, _)| layer.alias(*number)).chain(picture)
        });
        let owned = HashSet::<String>::from_iter(owned);
        let aliases = source.document.header().data.keys();
        let stray = |alias: &Name| {
            let cause = format!(
                "no layer owns `{alias}`; give it a layer's key and a number, or remove the line"
            );
            source.problem(&["data", alias], Fault::Unknown, cause)
        };
        aliases.filter(|alias| !owned.contains(&***alias)).map(stray).collect()
    }

    /// Whether what leaves at one edge comes in at the other.
    pub fn wraps(&self) -> bool {
        self.edges == Edges::Wrap
    }

    /// Equal for layers that have the same pixels on the canvas.
    pub fn key_of(&self, layer: &Layer) -> Key {
        let Layer { ground, picture, files, .. } = layer;
        let own_size = self.size.is_none().then(|| self.lowest_picture().map(|it| &it.picture));
        // Both decide how it is scaled.
        let content = (picture.is_some() || layer.is_packed).then_some(self.content);
        let edges = (picture.is_some() || !files.is_empty()).then_some(self.edges);
        Key::of((self.size, own_size, ground, picture, files, content, edges))
    }

    pub(crate) fn lowest_picture(&self) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.picture.is_some())
    }
}
