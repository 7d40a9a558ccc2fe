//! Reads values out of glTF's JSON, with errors that say whose they are.

use std::fmt::Display;

use serde_json::Value;
use werkbank_graph::Failure;

/// One of the lists at the top of a file: its key, and what people call one of its items.
#[derive(Clone, Copy)]
pub struct List(&'static str, &'static str);

pub const ACCESSORS: List = List("accessors", "accessor");
pub const ANIMATIONS: List = List("animations", "animation");
pub const BUFFERS: List = List("buffers", "buffer");
pub const IMAGES: List = List("images", "image");
pub const MATERIALS: List = List("materials", "material");
pub const MESHES: List = List("meshes", "mesh");
pub const NODES: List = List("nodes", "node");
pub const SAMPLERS: List = List("samplers", "sampler");
pub const SCENES: List = List("scenes", "scene");
pub const SKINS: List = List("skins", "skin");
pub const TEXTURES: List = List("textures", "texture");
pub const VIEWS: List = List("bufferViews", "buffer view");

/// A value, or the place where one could be.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    root: &'a Value,
    value: &'a Value,
    key: &'a str,
    /// What the item of a [`List`] is called that it belongs to.
    owner: Option<&'static str>,
    /// The position of that item.
    pub index: usize,
}

impl<'a> Json<'a> {
    pub fn root(root: &'a Value) -> Self {
        Self { root, value: root, key: "", owner: None, index: 0 }
    }

    pub fn get(self, key: &'a str) -> Self {
        Self { value: &self.value[key], key, ..self }
    }

    pub fn extension(self, name: &'a str) -> Self {
        self.get("extensions").get(name)
    }

    pub fn is_given(self) -> bool {
        !self.value.is_null()
    }

    /// Those of an array.
    pub fn items(self) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        let items = self.value.as_array().map_or(&[][..], Vec::as_slice);
        items.iter().map(move |value| Self { value, ..self })
    }

    /// Those of an object, sorted.
    pub fn keys(self) -> impl Iterator<Item = &'a str> {
        self.value.as_object().into_iter().flat_map(|it| it.keys().map(String::as_str))
    }

    /// The items of a list of the file.
    pub fn all(
        self,
        list: List,
    ) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        let items = Self::root(self.root).get(list.0).items().enumerate();
        items.map(move |(index, it)| Self { owner: Some(list.1), index, ..it })
    }

    /// The item of `list` whose number this is.
    pub fn item_of(self, list: List) -> Result<Self, Failure> {
        let index = self.whole()?;
        let value = self.root[list.0].get(index).ok_or_else(|| {
            self.fault(format!("there is no {} {index} among {}", list.1, self.all(list).len()))
        })?;
        Ok(Self { value, owner: Some(list.1), index, ..self })
    }

    /// The same, if there is a number.
    pub fn optional(self, list: List) -> Result<Option<Self>, Failure> {
        self.is_given().then(|| self.item_of(list)).transpose()
    }

    /// Empty if it is no text.
    pub fn text(self) -> &'a str {
        self.value.as_str().unwrap_or("")
    }

    pub fn is_true(self) -> bool {
        self.value == true
    }

    pub fn whole(self) -> Result<usize, Failure> {
        let fits = |it: &f64| it.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(it);
        let number = self.value.as_f64().filter(fits).map(|it| it as usize);
        number.ok_or_else(|| self.is_not("a whole number from 0 to 4294967295"))
    }

    pub fn whole_or(self, default: usize) -> Result<usize, Failure> {
        if self.is_given() { self.whole() } else { Ok(default) }
    }

    fn finite(self) -> Option<f32> {
        self.value.as_f64().map(|it| it as f32).filter(|it| it.is_finite())
    }

    pub fn number_or(self, default: f32) -> Result<f32, Failure> {
        let number = if self.is_given() { self.finite() } else { Some(default) };
        number.ok_or_else(|| self.is_not("a finite number"))
    }

    pub fn numbers_or<const N: usize>(self, default: [f32; N]) -> Result<[f32; N], Failure> {
        if !self.is_given() {
            return Ok(default);
        }
        let numbers = self.items().map(Self::finite).collect::<Option<Vec<_>>>();
        let numbers = numbers.and_then(|it| it.try_into().ok());
        numbers.ok_or_else(|| self.is_not(&format!("{N} finite numbers")))
    }

    /// The error for a value that should be `wanted`.
    pub fn is_not(self, wanted: &str) -> Failure {
        let key = self.key;
        self.fault(match self.is_given() {
            true => format!("`{key}` is {:.40}, and must be {wanted}", self.value.to_string()),
            false => format!("`{key}` is missing"),
        })
    }

    /// Such as `accessor 3`.
    pub fn place(self) -> String {
        self.owner.map_or("the file".into(), |owner| format!("{owner} {}", self.index))
    }

    pub fn fault(self, cause: impl Display) -> Failure {
        Failure::new(format!("{}: {cause}", self.place()))
    }
}
