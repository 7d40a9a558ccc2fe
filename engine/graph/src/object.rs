//! What flows between operators.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::context::contain;
use crate::{Context, Cost, Failure, Knob, Port, SharedMemory, Values};

/// A type of result, such as a bitmap. A value is a cheap handle, and may be a lazy recipe.
///
/// Recipes form chains as long as a graph's, so dropping one must not recurse.
pub trait Object: Clone + Send + Sync + 'static {
    /// Its name in headers and declarations.
    const TYPE: &'static str;

    /// The memory that this object holds apart from its inputs, for the cache's budget.
    fn bytes(&self) -> usize;

    /// The part of its [bytes](Self::bytes) that other objects may hold too.
    fn shared(&self) -> Vec<SharedMemory> {
        Vec::new()
    }

    /// The size in pixels at which it is shown and exported unless another is asked for. It is 0 by 0
    /// for an object that has no picture.
    fn natural_size(&self) -> [u32; 2];

    /// A picture of it: RGBA with 8 bits each and straight alpha, rows from the top.
    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure>;

    /// After [`Object::preview`] at `size`: what each of the objects that this one is made of added
    /// to that work. They come after their own inputs. Only a lazy object knows.
    fn costs(&self, _size: [u32; 2], _makers: &[AnyObject], _: &Context) -> Vec<Option<Cost>> {
        Vec::new()
    }

    /// Whether its picture only stands in for one that this machine cannot draw, and so must not
    /// be kept for another run.
    fn is_makeshift(&self) -> bool {
        false
    }

    /// The numbers behind its picture, if it has any.
    fn values(&self) -> Option<&dyn Values> {
        None
    }

    /// What an operator that links to it may set.
    fn knobs(&self) -> Vec<Knob> {
        Vec::new()
    }
}

/// An object of any type.
#[derive(Clone)]
pub struct AnyObject(Arc<dyn Erased>);

impl AnyObject {
    /// Hides an object's type.
    pub fn new(object: impl Object) -> Self {
        Self(Arc::new(object))
    }

    /// The object, if it is a `T`.
    pub fn downcast<T: Object>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// See [`Object::TYPE`].
    pub fn type_name(&self) -> &'static str {
        self.0.type_name()
    }

    /// See [`Object::bytes`].
    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }

    /// See [`Object::shared`].
    pub(crate) fn shared(&self) -> Vec<SharedMemory> {
        self.0.shared()
    }

    /// See [`Object::natural_size`].
    pub fn natural_size(&self) -> [u32; 2] {
        self.0.natural_size()
    }

    /// See [`Object::knobs`].
    pub fn knobs(&self) -> Vec<Knob> {
        self.0.knobs()
    }

    /// See [`Object::is_makeshift`].
    pub(crate) fn is_makeshift(&self) -> bool {
        self.0.is_makeshift()
    }

    /// See [`Object::values`].
    pub fn values(&self) -> Option<&dyn Values> {
        self.0.values()
    }

    /// See [`Object::costs`].
    pub fn costs(
        &self,
        size: [u32; 2],
        makers: &[AnyObject],
        context: &Context,
    ) -> Vec<Option<Cost>> {
        self.0.costs(size, makers, context)
    }

    /// See [`Object::preview`].
    pub fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        contain(|| self.0.preview(size, context))
    }
}

/// Only clones are equal.
impl PartialEq for AnyObject {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for AnyObject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.type_name())
    }
}

trait Erased: Any + Send + Sync {
    fn type_name(&self) -> &'static str;
    fn bytes(&self) -> usize;
    fn costs(&self, size: [u32; 2], makers: &[AnyObject], context: &Context) -> Vec<Option<Cost>>;
    fn shared(&self) -> Vec<SharedMemory>;
    fn knobs(&self) -> Vec<Knob>;
    fn is_makeshift(&self) -> bool;
    fn values(&self) -> Option<&dyn Values>;
    fn natural_size(&self) -> [u32; 2];
    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure>;
}

impl<T: Object> Erased for T {
    fn type_name(&self) -> &'static str {
        T::TYPE
    }

    fn bytes(&self) -> usize {
        Object::bytes(self)
    }

    fn shared(&self) -> Vec<SharedMemory> {
        Object::shared(self)
    }

    fn costs(&self, size: [u32; 2], makers: &[AnyObject], context: &Context) -> Vec<Option<Cost>> {
        Object::costs(self, size, makers, context)
    }

    fn knobs(&self) -> Vec<Knob> {
        Object::knobs(self)
    }

    fn is_makeshift(&self) -> bool {
        Object::is_makeshift(self)
    }

    fn values(&self) -> Option<&dyn Values> {
        Object::values(self)
    }

    fn natural_size(&self) -> [u32; 2] {
        Object::natural_size(self)
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        Object::preview(self, size, context)
    }
}

/// What an operator can declare as an input: an object, or an `Option` of one.
pub trait Input: Sized {
    /// The declaration of such an input.
    fn port(name: &'static str) -> Port;

    /// The input made of what is connected to it, unless that does not fit.
    fn from_object(object: Option<&AnyObject>) -> Option<Self>;
}

impl<T: Object> Input for T {
    fn port(name: &'static str) -> Port {
        Port { name, object: T::TYPE, optional: false }
    }

    fn from_object(object: Option<&AnyObject>) -> Option<Self> {
        object?.downcast().cloned()
    }
}

impl<T: Object> Input for Option<T> {
    fn port(name: &'static str) -> Port {
        Port { optional: true, ..T::port(name) }
    }

    fn from_object(object: Option<&AnyObject>) -> Option<Self> {
        object.map_or(Some(None), |object| object.downcast().cloned().map(Some))
    }
}
