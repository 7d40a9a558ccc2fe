//! The binary part of a glTF. It is laid out first, and its numbers are made as it is written.

use std::io::Write;
use std::sync::Arc;

use bytemuck::Pod;
use serde_json::{Value, json};
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{Mat4, Vec2, Vec3, Vec4};

const ITEMS_AT_ONCE: usize = 16_384;

const SHORT: u32 = 5123;
const INT: u32 = 5125;
const FLOAT: u32 = 5126;

/// What an accessor can hold.
pub trait Item: Pod {
    /// glTF's number for its components, and name for their count.
    const TYPE: (u32, &str);
}

macro_rules! items {
    ($($item:ty = $type:expr,)*) => {$(
        impl Item for $item {
            const TYPE: (u32, &str) = $type;
        }
    )*};
}

items! {
    u16 = (SHORT, "SCALAR"),
    u32 = (INT, "SCALAR"),
    f32 = (FLOAT, "SCALAR"),
    [u16; 4] = (SHORT, "VEC4"),
    Vec2 = (FLOAT, "VEC2"),
    Vec3 = (FLOAT, "VEC3"),
    Vec4 = (FLOAT, "VEC4"),
    Mat4 = (FLOAT, "MAT4"),
}

/// What a graphics card would take a view as.
#[derive(Clone, Copy)]
pub enum Target {
    Vertices = 34962,
    Indices = 34963,
}

type Fill<'a> = Box<dyn Fn(&Context, &mut dyn Write) -> Result<(), Failure> + 'a>;

#[derive(Default)]
pub struct Buffer<'a> {
    pub accessors: Vec<Value>,
    pub views: Vec<Value>,
    /// In bytes. It is a multiple of 4, and so is the start of each view.
    pub length: u64,
    fills: Vec<(u64, Fill<'a>)>,
}

impl<'a> Buffer<'a> {
    /// Adds an accessor for `count` items, and gives its number.
    pub fn accessor<T: Item>(
        &mut self,
        target: Option<Target>,
        count: usize,
        item: impl Fn(usize) -> T + 'a,
    ) -> usize {
        let fill = move |context: &Context, out: &mut dyn Write| {
            (0..count).step_by(ITEMS_AT_ONCE).try_for_each(|start| {
                let items = Vec::from_iter((start..count.min(start + ITEMS_AT_ONCE)).map(&item));
                out.write_all(bytemuck::cast_slice(&items))?;
                context.check()
            })
        };
        let view = self.view(count as u64 * size_of::<T>() as u64, Box::new(fill));
        target.inspect(|&target| self.views[view]["target"] = (target as u32).into());
        let (component, shape) = T::TYPE;
        self.accessors.push(
            json!({ "bufferView": view, "componentType": component, "count": count, "type": shape }),
        );
        self.accessors.len() - 1
    }

    /// Says the least and the most of each component of an accessor.
    pub fn bound(&mut self, accessor: usize, least: &[f32], most: &[f32]) {
        self.accessors[accessor]["min"] = least.into();
        self.accessors[accessor]["max"] = most.into();
    }

    /// Adds a view of a whole file, and gives its number.
    pub fn file(&mut self, bytes: Arc<Vec<u8>>) -> usize {
        self.view(bytes.len() as u64, Box::new(move |_, out| Ok(out.write_all(&bytes)?)))
    }

    fn view(&mut self, length: u64, fill: Fill<'a>) -> usize {
        self.views.push(json!({ "buffer": 0, "byteOffset": self.length, "byteLength": length }));
        self.fills.push((length, fill));
        self.length += length.next_multiple_of(4);
        self.views.len() - 1
    }

    pub fn write(&self, context: &Context, out: &mut dyn Write) -> Result<(), Failure> {
        let mut done = 0;
        for (length, fill) in &self.fills {
            fill(context, out)?;
            out.write_all(&[0; 3][..(length.next_multiple_of(4) - length) as usize])?;
            done += length;
            context.report(done as f32 / self.length as f32);
        }
        Ok(())
    }
}
