//! The names of a mesh's elements. Each indexes any slice or vector that has a value per element.

use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};

/// The number of an element within its kind.
pub trait Handle: Pod + Ord + std::hash::Hash + Send + Sync {
    /// The element at a position.
    fn at(index: usize) -> Self;

    /// Its position in a column.
    fn index(self) -> usize;

    /// The first `count` elements.
    fn first(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..count).map(Self::at)
    }
}

macro_rules! handles {
    ($($(#[$help:meta])* $name:ident($number:ty);)*) => {$(
        $(#[$help])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
        #[repr(transparent)]
        pub struct $name(pub $number);

        impl Handle for $name {
            #[inline]
            fn at(index: usize) -> Self {
                Self(index as $number)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }

        handles!(@index $name, [T]);
        handles!(@index $name, Vec<T>);
    )*};
    (@index $name:ident, $values:ty) => {
        impl<T> Index<$name> for $values {
            type Output = T;

            #[inline]
            fn index(&self, handle: $name) -> &T {
                &self[handle.0 as usize]
            }
        }

        impl<T> IndexMut<$name> for $values {
            #[inline]
            fn index_mut(&mut self, handle: $name) -> &mut T {
                &mut self[handle.0 as usize]
            }
        }
    };
}

handles! {
    /// A point.
    VertexId(u32);
    /// The line between two vertices, whichever faces use it.
    EdgeId(u32);
    /// A polygon.
    FaceId(u32);
    /// One use of a vertex by a face. It also stands for the side that leads to the next corner.
    CornerId(u32);
    /// One of [`Mesh::surfaces`](crate::Mesh::surfaces).
    SurfaceId(u32);
    /// One of [`Mesh::parts`](crate::Mesh::parts).
    PartId(u32);
}
