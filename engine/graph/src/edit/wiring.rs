//! Edits that connect the operators which are there in another way.

use werkbank_document::Patch;

use super::draft::{Draft, Socket};
use super::{Placement, Refusal};
use crate::{Graph, NodeId, Wire};

impl Graph {
    /// Makes an output the document's result.
    pub fn set_root(&self, output: &str) -> Result<Patch, Refusal> {
        let mut draft = Draft::of(self);
        draft.set(Socket::Root, Some(self.output(output)?));
        draft.finish()
    }

    /// Feeds an input of `operator` from `output`.
    pub fn connect(&self, operator: &str, input: &str, output: &str) -> Result<Patch, Refusal> {
        self.move_branch(output, None, [operator, input])
    }

    /// Leaves an input empty.
    pub fn disconnect(&self, operator: &str, input: &str) -> Result<Patch, Refusal> {
        let mut draft = Draft::of(self);
        draft.set(draft.socket(operator, input)?, None);
        draft.finish()
    }

    /// Has `output` feed the input `into` in place of `from`. Each is an id and an input's name.
    pub fn move_branch(
        &self,
        output: &str,
        from: Option<[&str; 2]>,
        into: [&str; 2],
    ) -> Result<Patch, Refusal> {
        let (mut draft, wire) = (Draft::of(self), self.output(output)?);
        if let Some([operator, input]) = from
            && draft.set(draft.socket(operator, input)?, None) != Some(wire)
        {
            return Err(Refusal::NotFound(format!("`{output}` does not feed `{operator}` there")));
        }
        draft.set(draft.socket(into[0], into[1])?, Some(wire));
        draft.finish()
    }

    /// Exchanges what feeds two inputs. Each is an id and an input's name.
    pub fn swap_inputs(&self, [a, b]: [[&str; 2]; 2]) -> Result<Patch, Refusal> {
        let mut draft = Draft::of(self);
        let (a, b) = (draft.socket(a[0], a[1])?, draft.socket(b[0], b[1])?);
        let former = draft.set(a, draft.feed(b));
        draft.set(b, former);
        draft.finish()
    }

    /// Feeds from `new` all that `old` feeds, apart from what `new` itself is made of.
    pub fn replace_uses(&self, old: &str, new: &str) -> Result<Patch, Refusal> {
        let (mut draft, old, new) = (Draft::of(self), self.output(old)?, self.output(new)?);
        let (needed, mut uses) = (self.closure([new.node], |_| true), draft.uses(old));
        let is_used = !uses.is_empty();
        uses.retain(|socket| !matches!(socket, Socket::Input(node, _) if needed.contains(node)));
        if is_used && uses.is_empty() {
            return Err(Refusal::Cycle);
        }
        draft.feeds.extend(uses.into_iter().map(|socket| (socket, Some(new))));
        draft.finish()
    }

    /// Takes an operator with its branch out of its uses, and keeps it above its first user.
    pub fn make_spare(&self, operator: &str) -> Result<Patch, Refusal> {
        let mut draft = Draft::of(self);
        for used in &self[self.operator(operator)?].users {
            draft.set(Socket::Input(used.node, used.input), None);
        }
        draft.finish()
    }

    /// Takes one operator out of its chain, which closes behind it, and puts it into another
    /// place, where what was there becomes its first input. Its further inputs go with it.
    pub fn reorder(&self, operator: &str, to: &Placement) -> Result<Patch, Refusal> {
        let (mut draft, node) = (Draft::of(self), self.operator(operator)?);
        let (end, first) = (self.main_output(node), draft.inputs(node).next());
        let first = first.ok_or_else(|| {
            Refusal::Misfit(format!("{} has no input to wrap anything", self[node].title()))
        })?;
        let heir = draft.set(first, None);
        if heir.is_none() && self.root == Some(end) {
            return Err(Refusal::Misfit("the document would have no result".into()));
        }
        draft.redirect(end, heir);
        if draft.former_uses(node).all(|(_, used)| used == end) {
            draft.pass_title_up(node);
        }
        draft.keepers.extend(heir.map(|heir| (heir.node, self.keeper(node))));
        let wrapped = match to {
            Placement::Into { operator, input } => draft.feed(draft.socket(operator, input)?),
            _ => None,
        };
        draft.place(end, [first], to)?;
        // A wrong type there is to be refused, and not set aside.
        draft.feeds.extend(wrapped.map(|wire| (first, Some(wire))));
        draft.finish()
    }

    /// The output that stands for an operator: the root's, or the first that is used.
    pub fn main_output(&self, node: NodeId) -> Wire {
        let used = self[node].users.iter().map(|used| used.output).min().unwrap_or(0);
        self.root.filter(|root| root.node == node).unwrap_or(Wire { node, output: used })
    }
}
