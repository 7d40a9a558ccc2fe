//! Changes to a painting that touch no pixel, as patches.

use werkbank_document::{Guid, Name, Patch, Table, Value};
use werkbank_texture::{BlendMode, Content, Edges};

use crate::body::{LAYERS, PAINTING, UNDERLAY};
use crate::{Body, Layer, Underlay};

/// Between orders that are closer than this, all layers are numbered anew.
const LEAST_GAP: f64 = 1.0 / 256.0;

/// A change of the text alone. Layers are named by their ids, and positions count from the bottom.
#[derive(Clone, Debug)]
pub enum Change {
    /// An empty layer with this id and name, at this position.
    Add(Name, String, usize),
    /// A copy of the first above it, with the second as its id. They share their files.
    Duplicate(Name, Name),
    /// Removes a layer.
    Delete(Name),
    /// Takes a layer to this position among the others.
    Reorder(Name, usize),
    /// Gives a layer another name.
    Rename(Name, String),
    /// Shows or hides a layer.
    Show(Name, bool),
    /// Sets a layer's opacity.
    Opacity(Name, f32),
    /// Sets a layer's mode.
    Mode(Name, BlendMode),
    /// Sets whether a layer's alpha can be a fourth channel.
    Packed(Name, bool),
    /// Stretches all layers over a canvas of this size. Their files stay as they are.
    Scale([usize; 2]),
    /// Sets what the numbers stand for.
    Content(Content),
    /// Sets what lies beyond the edges.
    Edges(Edges),
    /// Shows this document, whose file this is, as the underlay, or none.
    Underlay(Option<(Guid, String)>),
    /// Sets how much of the underlay shows.
    UnderlayOpacity(f32),
    /// Lays the underlay over the paint, or under it.
    UnderlayOver(bool),
}

fn set(patch: Patch, id: &str, key: &str, value: impl Into<Value>) -> Patch {
    patch.set(&[PAINTING, LAYERS, id, key], value)
}

fn number(order: f64) -> Value {
    if order.fract() == 0.0 { Value::Int(order as i64) } else { Value::Float(order) }
}

impl Body {
    /// The layer with an id, and its position.
    pub fn find(&self, id: &str) -> Option<(usize, &Layer)> {
        self.layers.iter().enumerate().find(|(_, layer)| &*layer.id == id)
    }

    /// An id that no layer has.
    pub fn fresh_id(&self, random: &mut dyn FnMut() -> u64) -> Name {
        let ids = (random() % (1 << 20)..).map(|number| format!("l{number:05x}"));
        { ids }.find(|id| self.find(id).is_none()).unwrap_or_default().into()
    }

    /// The patch of a change to the document whose tree is `root`. `None` if its layer is gone.
    pub fn patch(&self, root: &Table, change: &Change) -> Option<Patch> {
        let patch = Patch::default();
        let of = |id: &Name, key, value: Value| {
            Some(set(Patch::default(), &self.find(id)?.1.id, key, value))
        };
        Some(match change {
            Change::Add(id, name, position) => {
                let line = Table::default().with("name", &**name).with("mode", "normal");
                let line = line.with("opacity", 1).with("visible", true);
                self.place(patch.set(&[PAINTING, LAYERS, id], line), id, *position)
            }
            Change::Duplicate(original, id) => {
                let (position, layer) = self.find(original)?;
                let line = root.at(&[PAINTING, LAYERS, original])?.clone();
                let patch = patch.set(&[PAINTING, LAYERS, id], line);
                let mut patch = set(patch, id, "name", format!("{} copy", layer.name));
                let copy = Layer { id: id.clone(), ..layer.clone() };
                for (number, name) in &layer.files {
                    patch = patch.set(&["data", &copy.alias(*number)], name);
                }
                self.place(patch, id, position + 1)
            }
            Change::Delete(id) => {
                let (_, layer) = self.find(id)?;
                let aliases = layer.files.iter().map(|(number, _)| layer.alias(*number));
                let patch = self.release_picture(layer).remove(&[PAINTING, LAYERS, id]);
                aliases.fold(patch, |patch, alias| patch.remove(&["data", &alias]))
            }
            Change::Reorder(id, position) if self.find(id)?.0 == *position => patch,
            Change::Reorder(id, position) => self.place(patch, id, *position),
            Change::Rename(id, name) => of(id, "name", name.as_str().into())?,
            Change::Show(id, is_visible) => of(id, "visible", (*is_visible).into())?,
            Change::Opacity(id, opacity) => of(id, "opacity", (*opacity).into())?,
            Change::Mode(id, mode) => of(id, "mode", mode.name().into())?,
            Change::Packed(id, true) => of(id, "packed", true.into())?,
            Change::Packed(id, false) => patch.remove(&[PAINTING, LAYERS, id, "packed"]),
            Change::UnderlayOver(is_over) => {
                patch.set(&[PAINTING, "underlay"], Underlay::place_name(*is_over))
            }
            Change::Scale(size) => {
                patch.set(&[PAINTING, "size"], Value::from_iter(size.map(|side| side as i32)))
            }
            Change::Content(content) => patch.set(&[PAINTING, "content"], content.name()),
            Change::Edges(edges) => patch.set(&[PAINTING, "edges"], edges.name()),
            Change::Underlay(Some((guid, file))) => patch.set(
                &["links", UNDERLAY],
                Table::default().with("guid", *guid).with("file", &**file),
            ),
            Change::Underlay(None) => patch.remove(&["links", UNDERLAY]),
            Change::UnderlayOpacity(opacity) => {
                patch.set(&[PAINTING, "underlay_opacity"], *opacity)
            }
        })
    }

    /// Gives a layer the order that puts it at `position` among the others, as a rule in its line alone.
    fn place(&self, patch: Patch, id: &str, position: usize) -> Patch {
        let others = Vec::from_iter(self.layers.iter().filter(|layer| &*layer.id != id));
        let (below, above) = others.split_at(position.min(others.len()));
        let order = match (below.last().map(|it| it.order), above.first().map(|it| it.order)) {
            (None, None) => 1.0,
            (Some(low), None) => low.floor() + 1.0,
            (None, Some(high)) => high.ceil() - 1.0,
            (Some(low), Some(high)) if high - low > LEAST_GAP => low.midpoint(high),
            _ => {
                let ids = below
                    .iter()
                    .map(|it| &*it.id)
                    .chain([id])
                    .chain(above.iter().map(|it| &*it.id));
                return ids
                    .zip(1..)
                    .fold(patch, |patch, (id, order)| set(patch, id, "order", order));
            }
        };
        set(patch, id, "order", number(order))
    }

    /// Takes a layer's picture out of `[data]`, unless another layer shows it too.
    pub(crate) fn release_picture(&self, layer: &Layer) -> Patch {
        let users = self.layers.iter().filter(|other| other.picture == layer.picture);
        match &layer.picture {
            Some((alias, _)) if users.count() == 1 => Patch::default().remove(&["data", alias]),
            _ => Patch::default(),
        }
    }
}
