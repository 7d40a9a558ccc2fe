//! Vertices whose layout in a buffer follows from the attributes that they have.

use werkbank_graph::Key;
use werkbank_mesh::Column;

/// How the numbers of an attribute are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    /// 32 bits each.
    Float,
    /// 8 bits each, from 0 to 1. There are four.
    Byte,
}

/// One value of every vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attribute {
    /// Where a shader reads it.
    pub location: u32,
    /// How it is stored.
    pub number: Number,
    /// How many numbers it has, from 1 to 4.
    pub count: usize,
}

impl Attribute {
    /// How many 32-bit words it takes.
    pub fn words(self) -> usize {
        match self.number {
            Number::Float => self.count,
            Number::Byte => 1,
        }
    }
}

/// Vertices, each with all of its attributes side by side.
#[derive(Clone, Debug)]
pub struct Interleaved {
    /// In the order in which they are stored.
    pub attributes: Vec<Attribute>,
    /// The buffer.
    pub words: Column<u32>,
}

impl Interleaved {
    /// Weaves flat lists of numbers together. There are as many vertices as the shortest list has.
    pub fn new(lists: &[(Attribute, &[f32])]) -> Self {
        let count = lists.iter().map(|(it, numbers)| numbers.len() / it.count).min().unwrap_or(0);
        let attributes = Vec::from_iter(lists.iter().map(|it| it.0));
        let mut words =
            Vec::with_capacity(count * attributes.iter().map(|it| it.words()).sum::<usize>());
        for vertex in 0..count {
            for (attribute, numbers) in lists {
                let numbers = &numbers[vertex * attribute.count..][..attribute.count];
                let byte = |at: usize| numbers.get(at).map_or(255, |it| (it * 255.0).round() as u8);
                match attribute.number {
                    Number::Float => words.extend(numbers.iter().map(|it| it.to_bits())),
                    Number::Byte => words.push(u32::from_le_bytes(std::array::from_fn(byte))),
                }
            }
        }
        Self { attributes, words: words.into() }
    }

    /// The words of one vertex.
    pub fn stride(&self) -> usize {
        self.attributes.iter().map(|it| it.words()).sum()
    }

    /// How many vertices there are.
    pub fn count(&self) -> usize {
        self.words.len().checked_div(self.stride()).unwrap_or(0)
    }

    /// Equal for equal vertices.
    pub fn key(&self) -> Key {
        Key::of((&self.attributes, &self.words))
    }
}
