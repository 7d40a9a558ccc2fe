//! Reads single elements out of glTF's buffers, so that no count in a file decides an allocation.

use std::cell::OnceCell;

use werkbank_graph::Failure;

use super::buffers::Buffers;
use super::json::{ACCESSORS, BUFFERS, Json, VIEWS};

/// The buffers of a file, and its accessors, each of which is checked when it is first needed.
pub struct Numbers<'a> {
    buffers: &'a Buffers<'a>,
    accessors: Vec<OnceCell<Result<Accessor<'a>, Failure>>>,
}

impl<'a> Numbers<'a> {
    pub fn new(root: Json<'a>, buffers: &'a Buffers<'a>) -> Self {
        let accessors = root.all(ACCESSORS).map(|_| OnceCell::new()).collect();
        Self { buffers, accessors }
    }

    /// The accessor with this number, whose elements must have one of `widths`.
    pub fn accessor(&self, number: Json<'a>, widths: &[usize]) -> Result<Accessor<'a>, Failure> {
        let json = number.item_of(ACCESSORS)?;
        let accessor = self.accessors[json.index].get_or_init(|| self.check(json)).clone()?;
        let (width, wanted) = (accessor.width, widths[0]);
        widths.contains(&width).then_some(accessor).ok_or_else(|| {
            json.fault(format!(
                "its elements have {width} numbers, and {} needs {wanted}",
                number.place()
            ))
        })
    }

    /// The bytes of a buffer view.
    pub fn view(&self, view: Json) -> Result<&'a [u8], Failure> {
        let buffer = self.buffers.content(view.get("buffer").item_of(BUFFERS)?)?;
        let (start, length) =
            (view.get("byteOffset").whole_or(0)?, view.get("byteLength").whole()?);
        buffer.get(start..).and_then(|it| it.get(..length)).ok_or_else(|| {
            let (end, there) = (start as u64 + length as u64, buffer.len());
            view.fault(format!("it ends at byte {end}, and its buffer has {there}"))
        })
    }

    /// `count` elements of `size` bytes, where `json` says that they are.
    fn run(&self, json: Json, count: usize, size: usize) -> Result<Run<'a>, Failure> {
        let view = json.get("bufferView").item_of(VIEWS)?;
        let stride = Some(view.get("byteStride").whole_or(0)?).filter(|&it| it > 0).unwrap_or(size);
        if stride < size {
            return Err(json.fault(format!("its elements of {size} bytes are only {stride} apart")));
        }
        let bytes = self.view(view)?.get(json.get("byteOffset").whole_or(0)?..).unwrap_or_default();
        let room = bytes.len().checked_sub(size).map_or(0, |rest| rest / stride + 1);
        if count > room {
            return Err(json
                .fault(format!("it claims {count} elements, and {} holds {room}", view.place())));
        }
        Ok(Run { bytes, stride, count })
    }

    fn check(&self, json: Json<'a>) -> Result<Accessor<'a>, Failure> {
        let (component, count) = (Component::of(json)?, json.get("count").whole()?);
        let width = match json.get("type").text() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => return Err(json.get("type").is_not("a scalar, a vector or a MAT4")),
        };
        let size = width * component.size();
        let dense =
            json.get("bufferView").is_given().then(|| self.run(json, count, size)).transpose()?;
        let sparse = json.get("sparse");
        let changes = sparse.is_given().then(|| self.changes(sparse, count, size)).transpose()?;
        // Zeros take no room, but whatever uses so many of them does.
        if count > self.buffers.bytes() {
            return Err(
                json.fault(format!("it claims {count} elements, and the file has fewer bytes"))
            );
        }
        let is_normalized = json.get("normalized").is_true();
        Ok(Accessor { json, count, width, component, is_normalized, dense, changes })
    }

    fn changes(&self, sparse: Json, total: usize, size: usize) -> Result<Changes<'a>, Failure> {
        let (count, component) =
            (sparse.get("count").whole()?, Component::of(sparse.get("indices"))?);
        let places = self.run(sparse.get("indices"), count, component.size())?;
        let changes =
            Changes { places, component, values: self.run(sparse.get("values"), count, size)? };
        let places = (0..count).map(|at| changes.place(at)).chain([total]);
        places.is_sorted_by(|a, b| a < b).then_some(changes).ok_or_else(|| {
            sparse.fault(format!("its sparse indices must rise, and stay below {total}"))
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn of(json: Json) -> Result<Self, Failure> {
        let code = json.get("componentType");
        Ok(match code.whole()? {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(code.is_not("one of glTF's")),
        })
    }

    fn size(self) -> usize {
        [1, 1, 2, 2, 4, 4][self as usize]
    }

    /// What stands for 1 if it is normalised.
    fn full(self) -> f64 {
        [127.0, 255.0, 32_767.0, 65_535.0, 4_294_967_295.0, 1.0][self as usize]
    }

    fn read(self, it: &[u8]) -> f64 {
        match self {
            Self::I8 => it[0].cast_signed().into(),
            Self::U8 => it[0].into(),
            Self::I16 => i16::from_le_bytes([it[0], it[1]]).into(),
            Self::U16 => u16::from_le_bytes([it[0], it[1]]).into(),
            Self::U32 => u32::from_le_bytes([it[0], it[1], it[2], it[3]]).into(),
            Self::F32 => f32::from_le_bytes([it[0], it[1], it[2], it[3]]).into(),
        }
    }
}

/// Elements that are known to lie within their bytes.
#[derive(Clone, Copy)]
struct Run<'a> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
}

impl<'a> Run<'a> {
    fn from(&self, element: usize) -> &'a [u8] {
        &self.bytes[element * self.stride..]
    }
}

/// The elements that a sparse accessor replaces.
#[derive(Clone, Copy)]
struct Changes<'a> {
    places: Run<'a>,
    component: Component,
    values: Run<'a>,
}

impl<'a> Changes<'a> {
    fn place(&self, change: usize) -> usize {
        self.component.read(self.places.from(change)) as usize
    }

    fn find(&self, element: usize) -> Option<&'a [u8]> {
        let (mut low, mut high) = (0, self.places.count);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) =
                if self.place(middle) < element { (middle + 1, high) } else { (low, middle) };
        }
        (low < self.places.count && self.place(low) == element).then(|| self.values.from(low))
    }
}

#[derive(Clone, Copy)]
pub struct Accessor<'a> {
    pub json: Json<'a>,
    pub count: usize,
    width: usize,
    component: Component,
    is_normalized: bool,
    dense: Option<Run<'a>>,
    changes: Option<Changes<'a>>,
}

impl<'a> Accessor<'a> {
    /// The same, with whole numbers standing for 0 to 1 whatever the file says.
    pub fn normalized(self) -> Self {
        Self { is_normalized: true, ..self }
    }

    /// From the start of an element on.
    fn bytes(&self, element: usize) -> Result<&'a [u8], Failure> {
        if element >= self.count {
            return Err(self
                .json
                .fault(format!("there is no element {element} among {}", self.count)));
        }
        let changed = self.changes.as_ref().and_then(|it| it.find(element));
        Ok(changed.or_else(|| self.dense.as_ref().map(|it| it.from(element))).unwrap_or(&[0; 64]))
    }

    /// An element, followed by what is left of `numbers`.
    pub fn read<const N: usize>(
        &self,
        element: usize,
        mut numbers: [f32; N],
    ) -> Result<[f32; N], Failure> {
        let (bytes, component) = (self.bytes(element)?, self.component);
        for (at, number) in numbers.iter_mut().enumerate().take(self.width) {
            let mut exact = component.read(&bytes[at * component.size()..]);
            if !exact.is_finite() {
                return Err(self.json.fault(format!("element {element} is not a finite number")));
            }
            if self.is_normalized && component != Component::F32 {
                exact = (exact / component.full()).max(-1.0);
            }
            *number = exact as f32;
        }
        Ok(numbers)
    }

    /// An element that is the number of one of `vertices`.
    pub fn index(&self, element: usize, vertices: usize) -> Result<u32, Failure> {
        let index = self.component.read(self.bytes(element)?);
        (0.0..vertices as f64).contains(&index).then_some(index as u32).ok_or_else(|| {
            self.json
                .fault(format!("element {element} names vertex {index}, and there are {vertices}"))
        })
    }
}
