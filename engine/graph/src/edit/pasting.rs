//! Puts copied operators into a graph so that they mean what they meant.

use std::collections::BTreeSet;

use werkbank_document::{Name, Patch};

use super::copying::{Copies, Likeness, without_keys};
use super::draft::{Draft, Socket, input_type};
use super::{Added, Copied, Placement, Refusal};
use crate::graph::fits;
use crate::rewrite::Rewrite;
use crate::{Data, DocumentParameter, Graph, INTERFACE_LIMIT, NodeId, Wire};

/// A socket of this graph, the output of the copy that fed it before the cut, and how that was written.
type FormerUse<'a> = (Socket, Wire, &'a str);

impl Graph {
    /// Adds copied operators, under their own ids where those are free. If their chain is open at
    /// the top, what was in its place feeds it. Further branches become spares of the chain.
    ///
    /// In their own document they take their inputs from the operators that are there, and what
    /// was cut gets its uses back. To another document they bring what they depend on.
    pub fn paste(
        &self,
        copied: &Copied,
        placement: &Placement,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Added, Refusal> {
        let (mut draft, giver) = (Draft::of(self), &copied.graph);
        let occupant = draft.occupant(placement)?;
        let originals = self.arrivals(copied, occupant);
        self.check_reach(giver, &originals)?;
        let is_foreign = copied.origin.is_some() && !self.is_origin_of(copied);
        let likeness = Likeness { keeps_ids: true, shares_inputs: !is_foreign };
        let copies = draft.copy(giver, &Vec::from_iter(originals), likeness, random)?;
        draft.bring_parameters(copied, &copies)?;
        let end = Wire { node: copies[&copied.end().node], ..copied.end() };
        for other in draft.loose_ends(&copies).iter().map(|it| copies[it]) {
            draft.keepers.extend((other != end.node).then_some((other, Some(end.node))));
        }
        let top = copied.open_top().map(|top| Socket::Input(copies[&top], 0));
        if !draft.restore_uses(copied, &copies, top, placement)? {
            match top.filter(|_| !giver[copied.end().node].gives_result()) {
                // A mark holds a result, and leaves it to its users too.
                Some(top) if matches!(placement, Placement::Below(_)) => {
                    draft.set(top, occupant);
                }
                _ => draft.place(end, top, placement)?,
            }
        }
        draft.finish_with(end.node)
    }

    /// Whether the operators were cut from this document and left inputs that are still empty.
    pub fn has_gaps_for(&self, copied: &Copied) -> bool {
        let draft = Draft::of(self);
        self.uses_before_cut(copied).iter().any(|&(socket, ..)| draft.feed(socket).is_none())
    }

    fn is_origin_of(&self, copied: &Copied) -> bool {
        copied.origin == Some(self.document().header().guid)
    }

    /// Whether an operator of the copy was in this document, and is no more.
    fn has_lost(&self, copied: &Copied, node: NodeId) -> bool {
        self.is_origin_of(copied) && self.find(&copied.graph[node].id).is_none()
    }

    fn uses_before_cut<'a>(&self, copied: &'a Copied) -> Vec<FormerUse<'a>> {
        let (draft, giver) = (Draft::of(self), &copied.graph);
        let inputs = copied.uses.iter().filter_map(|[user, input, output]| {
            self.find(user)?;
            Some((draft.socket(user, input).ok()?, giver.resolve(output, 0).ok()?, &**output))
        });
        let root = giver.root.map(|root| (Socket::Root, root, giver.written_feed(Socket::Root)));
        let was_cut = |node| copied.selected.contains(&node) && self.has_lost(copied, node);
        inputs.chain(root).filter(|(_, wire, _)| was_cut(wire.node)).collect()
    }

    /// The selected operators, and those of their dependencies that nothing here stands for.
    fn arrivals(&self, copied: &Copied, occupant: Option<Wire>) -> BTreeSet<NodeId> {
        let giver = &copied.graph;
        let fed_here = copied.open_top().zip(occupant).filter(|&(top, occupant)| {
            let types = self.object_type(occupant).zip(input_type(&giver[top], 0));
            types.is_none_or(|(given, needed)| fits(given, needed))
        });
        let sources = copied.selected.iter().flat_map(|&node| {
            giver[node].inputs.iter().skip(fed_here.is_some_and(|it| it.0 == node).into())
        });
        let is_missing = |node| {
            !copied.selected.contains(&node)
                && (!self.is_origin_of(copied) || self.has_lost(copied, node))
        };
        let needed = giver.closure(sources.filter_map(|it| Some(it.1?.node)), is_missing);
        &needed | &copied.selected
    }

    /// Refuses links that would lead back here, and bulk data that this project lacks.
    fn check_reach(&self, giver: &Graph, arrivals: &BTreeSet<NodeId>) -> Result<(), Refusal> {
        let own = self.document().header();
        let linked: BTreeSet<_> = arrivals.iter().filter_map(|&node| giver[node].link).collect();
        if linked.into_iter().any(|linked| self.snapshot.reaches(linked, own.guid)) {
            return Err(Refusal::Cycle);
        }
        let [left, brought] = [false, true].map(|arrives| {
            let nodes = giver.nodes().filter(|(node, _)| arrivals.contains(node) == arrives);
            BTreeSet::from_iter(nodes.flat_map(|(_, node)| node.data_aliases()))
        });
        let listed: BTreeSet<_> = own.data.values().collect();
        for (alias, name) in &giver.document().header().data {
            let source = self.snapshot.data_source();
            let data = Data { alias: alias.clone(), name: Some(name.clone()), source };
            let is_needed = brought.contains(alias) || !left.contains(alias);
            if is_needed && !listed.contains(name) && data.read().is_err() {
                let cause = format!("this project lacks {name}; import that file here first");
                return Err(Refusal::NotFound(cause));
            }
        }
        Ok(())
    }

    /// The name here of a parameter of the copy: that of its like, or else a free one.
    fn name_for(&self, copied: &Copied, theirs: &DocumentParameter) -> Name {
        let wish = &theirs.knob.name;
        // Renaming goes one by one, so a name that the copy has for something else will not do.
        let is_open = |name: &Name| name == wish || copied.graph.interface.parameter(name).is_err();
        let shape = |it: &DocumentParameter| (it.value_type, it.knob.value.len());
        if self.is_origin_of(copied)
            && let Ok(own) = self.interface.parameter(wish)
            && shape(own) == shape(theirs)
            && is_open(&own.knob.name)
        {
            return own.knob.name.clone();
        }
        let suits = |name: &Name| {
            self.interface.parameter(name).ok().is_none_or(|own| {
                (&own.knob.name, own.value_type, &own.knob.value, &own.range)
                    == (name, theirs.value_type, &theirs.knob.value, &theirs.range)
            })
        };
        let numbered = (2..).map(|number| Name::from(format!("{wish}_{number}")));
        let mut names = std::iter::once(wish.clone()).chain(numbered);
        names.find(|name| is_open(name) && suits(name)).unwrap_or_else(|| wish.clone())
    }
}

impl Draft<'_> {
    /// Gives operators that were cut their uses back. Returns whether they are in place with that.
    fn restore_uses(
        &mut self,
        copied: &Copied,
        copies: &Copies,
        top: Option<Socket>,
        placement: &Placement,
    ) -> Result<bool, Refusal> {
        let (graph, occupant) = (self.graph, self.occupant(placement)?);
        // Below what fed it, a chain is back in its place, where that had taken over its uses.
        let heir = top.and_then(|top| self.feed(top)).filter(|heir| {
            matches!(placement, Placement::Below(_))
                && occupant.is_some_and(|it| it.node == heir.node)
        });
        let sources = copies.values().flat_map(|&copy| self.sources(copy));
        let sources = sources.chain(occupant.map(|it| it.node));
        let upstream = graph.closure(sources.filter(|&it| self.newcomer(it).is_none()), |_| true);
        let copy_of = |wire: Wire| Wire { node: copies[&wire.node], ..wire };
        let mut uses = graph.uses_before_cut(copied);
        let is_shared = uses.len() > 1;
        uses.retain(|&(socket, wire, _)| {
            self.feed(socket).is_none_or(|feed| Some(feed) == heir)
                && self.fits(copy_of(wire), socket)
                && !matches!(socket, Socket::Input(user, _) if upstream.contains(&user))
        });
        let is_back = match placement {
            Placement::Into { operator, input } => {
                let chosen = self.socket(operator, input)?;
                uses.iter().any(|it| it.0 == chosen)
            }
            Placement::Root => uses.iter().any(|it| it.0 == Socket::Root),
            Placement::Below(_) => {
                let is_holder = !copied.graph[copied.end().node].gives_result();
                heir.is_some() && (is_holder || !uses.is_empty())
            }
            Placement::Spare(_) | Placement::Loose => !uses.is_empty(),
        };
        // What had one use and is pasted elsewhere has moved.
        for (socket, wire, text) in uses.into_iter().filter(|_| is_back || is_shared) {
            self.set_as_written(socket, copy_of(wire), &copied.graph[wire.node].id, text);
        }
        Ok(is_back)
    }

    /// Declares the parameters that the copies read, and has them read those by their names here.
    fn bring_parameters(&mut self, copied: &Copied, copies: &Copies) -> Result<(), Refusal> {
        let (graph, giver) = (self.graph, &copied.graph);
        let (mut count, mut declared) = (graph.interface.parameters.len(), Patch::default());
        for theirs in giver.parameters_read_by(&copies.keys().copied().collect()) {
            let (old, new) = (&theirs.knob.name, graph.name_for(copied, theirs));
            let written = giver.document().root().at(&["param", old]).and_then(|it| it.as_table());
            if let Some(written) = written.filter(|_| graph.interface.parameter(&new).is_err()) {
                // No document has set it here by a former name.
                declared = declared.set(&["param", &new], without_keys(written, &["was"]));
                count += 1;
            }
            if new != *old {
                self.rename(giver, copies, &Rewrite { name: old, candidates: &[new.to_string()] })?;
            }
        }
        if count > INTERFACE_LIMIT {
            let cause = format!("a document has at most {INTERFACE_LIMIT} parameters");
            return Err(Refusal::Value(cause));
        }
        self.entries = std::mem::take(&mut self.entries).then(declared);
        Ok(())
    }

    fn rename(&mut self, giver: &Graph, copies: &Copies, rewrite: &Rewrite) -> Result<(), Refusal> {
        for (&original, &copy) in copies {
            let table = &mut self.newcomers[copy.0 - self.graph.nodes.len()].table;
            let reading = giver[original].parameters().filter(|(_, it)| it.reads(rewrite.name));
            for (parameter, _) in reading {
                let Some(written) = table.get(parameter.name) else { continue };
                let value = rewrite.parameter(parameter, written).map_err(|text| {
                    Refusal::Value(format!("`{}` cannot stand in `{text}`", rewrite.candidates[0]))
                })?;
                *table = std::mem::take(table).with(parameter.name, value);
            }
        }
        Ok(())
    }
}
