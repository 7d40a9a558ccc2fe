//! Operators, the graphs that documents make of them, and their evaluation. No I/O.
//!
//! - An operator is declared once, with [`operator!`]. This crate knows operators and objects
//!   only through the [`Registry`] that is passed in.
//! - A [`Graph`] is read from a document of a [`Snapshot`]. Reading never fails: what is wrong
//!   becomes a [`Problem`], which spoils only what depends on it. Its editing methods change
//!   nothing; they return a patch or a [`Refusal`].
//! - A type of document that is no graph brings a [`Compiler`], and is linked like any other.
//! - A document's [`Interface`] makes a link to it an operator, with inputs and values of its own.
//! - An [`Evaluator`] computes only what is asked for. Results are named by a [`Key`] of their
//!   content and kept in one [`Cache`] with a byte budget.
//! - [`Previews`] does that on threads of its own, so that a UI never waits.
//! - Bulk data comes from the snapshot's [`DataSource`], and pictures that outlast a run from an
//!   [`ObjectStore`]. The host supplies both.
//! - Nothing recurses on the depth of a graph.
//!
//! ```
//! use werkbank_graph::{Context, Failure, Object, Operator, Registry, operator};
//!
//! #[derive(Clone)]
//! pub struct Grey(f32);
//!
//! impl Object for Grey {
//!     const TYPE: &'static str = "grey";
//!     fn bytes(&self) -> usize { 4 }
//!     fn natural_size(&self) -> [u32; 2] { [1, 1] }
//!     fn preview(&self, [width, height]: [u32; 2], _: &Context) -> Result<Vec<u8>, Failure> {
//!         let level = (self.0 * 255.0) as u8;
//!         Ok([level, level, level, 255].repeat((width * height) as usize))
//!     }
//! }
//!
//! operator! {
//!     /// Makes a grey darker.
//!     Dim = "grey.dim", (source: Grey) -> Grey {
//!         /// What is left of the light.
//!         gain: f32 = 0.5, limit 0.0..=1.0;
//!     }
//! }
//!
//! impl Operator for Dim {
//!     fn evaluate(&self, source: Grey, _: &Context) -> Result<Grey, Failure> {
//!         Ok(Grey(source.0 * self.gain))
//!     }
//! }
//!
//! let registry = Registry::default().app("grey", Grey::TYPE).operator::<Dim>();
//! assert_eq!(registry.declaration("grey.dim").unwrap().title, "Dim");
//! ```

#![forbid(unsafe_code)]

mod argument;
mod cache;
mod compiler;
mod context;
mod course;
mod curve;
mod cycles;
mod data;
mod declaration;
mod direct;
mod document_parameter;
mod edit;
mod evaluate;
mod formula;
mod fresh_id;
mod graph;
mod import;
mod interface;
mod knob;
mod link;
mod macros;
mod marking;
mod memory;
mod object;
mod planning;
mod preview;
mod problem;
mod read;
mod read_node;
mod registry;
mod repair;
mod reread;
mod rewrite;
mod setting;
mod snapshot;
mod step;
mod typeless;
mod values;
mod variables;

pub use argument::{Argument, Code, Color, Gradient, ParameterValue, Stop, Text};
pub use cache::{Cache, Key, SharedMemory};
pub use compiler::{Compiler, Section};
pub use context::{Context, Failure, Job};
pub use course::Course;
pub use curve::Curve;
pub use data::{Data, DataSource};
pub use declaration::{
    Declaration, Declared, Exception, LINK, Operator, Parameter, ParameterType, Port, Unit,
};
pub use direct::{Handle, PlaceHandle, TUNING_LETTERS};
pub use document_parameter::{DocumentParameter, ValueType};
pub use edit::{Added, Copied, Deleted, Moved, Placement, Refusal};
pub use evaluate::{EvaluationError, Evaluator, Target};
pub use formula::place_after;
pub use graph::{Graph, Node, NodeId, OPERATOR_LIMIT, Use, Wire, finishes};
pub use import::{Attachment, ImportNotes, Imported, Importer, Nearby};
pub use interface::{ExposedInput, INTERFACE_LIMIT, Interface, Variant};
pub use knob::{Knob, KnobKind, Overrides};
pub use link::{Link, Linked};
pub use marking::Marking;
pub use memory::lacking_memory;
pub use object::{AnyObject, Input, Object};
pub use planning::INSTANCE_LIMIT;
pub use preview::{
    Cost, Costs, Lens, ObjectStore, Picture, Preview, Previews, Priority, Size, Want,
};
pub use problem::{Fault, Problem};
pub use read::{EXPORT, unknown_keys};
pub use read_node::OPERATOR_KEYS;
pub use registry::{Compression, Depth, ExportOptions, Format, Registry};
pub use setting::Setting;
pub use snapshot::{Snapshot, Source, VIEW_LINK};
pub use typeless::{INPUT, LIBRARY, MARK};
pub use values::{HISTOGRAM_BARS, Histogram, ProbedPixel, Reading, Values};
pub use variables::Variables;
