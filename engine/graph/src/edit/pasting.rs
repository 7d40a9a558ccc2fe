//! Puts copied operators into a graph so that they mean what they meant.

use std::collections::BTreeSet;

use super::copying::{Copies, Ids, without_keys};
use super::draft::{Draft, Socket, input_type};
use super::{Added, Copied, Placement, Refusal};
use crate::fresh_id::unused;
use crate::graph::fits;
use crate::{Data, Graph, INPUT, LIBRARY, NodeId, Wire};

/// A socket of this graph, the output of the copy that fed it before the cut, and how that was written.
type FormerUse<'a> = (Socket, Wire, &'a str);

impl Graph {
    /// Adds copied operators, under their own ids where those are free. If their chain is open at
    /// the top, what was in its place feeds it. Further branches become spares of the chain.
    ///
    /// In their own document they take their inputs from the operators that are there, and what
    /// was cut gets its uses back. To another document they bring what they depend on. What is
    /// pasted onto a library becomes its branches.
    pub fn paste(
        &self,
        copied: &Copied,
        placement: &Placement,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Added, Refusal> {
        let (mut draft, giver) = (Draft::of(self), &copied.graph);
        let library = self.library_at(placement);
        let beside = library.map(|library| Placement::Spare(self[library].id.to_string()));
        let placement = beside.as_ref().unwrap_or(placement);
        let occupant = draft.occupant(placement)?;
        let originals = self.arrivals(copied, occupant);
        self.check_reach(giver, &originals)?;
        let copies = draft.copy(giver, self.ids_for(giver, &originals, random)?);
        draft.settle_in(copied, &copies)?;
        draft.bring_parameters(copied, &copies)?;
        let end = Wire { node: copies[&copied.end().node], ..copied.end() };
        let mut others = Vec::from_iter(draft.loose_ends(&copies).iter().map(|it| copies[it]));
        others.retain(|&other| other != end.node);
        draft.keepers.extend(others.iter().map(|&other| (other, Some(end.node))));
        let top = copied.open_top().map(|top| Socket::Input(copies[&top], 0));
        // A title that the cut left to the operator above comes down again, and needs no number.
        let last = &giver[copied.end().node];
        let title = last.name.as_ref().filter(|_| last.gives_result() && &*last.kind != INPUT);
        let has_title = |above: &Wire| {
            let above = &self[above.node];
            title.is_some() && above.name.as_ref() == title && !above.users.is_empty()
        };
        if matches!(placement, Placement::Below(_))
            && let Some(above) = occupant.filter(has_title)
        {
            let copy = &mut draft.newcomers[end.node.0 - self.nodes.len()];
            copy.table = without_keys(&copy.table, &["name"]);
            draft.pass_title_down(above, end.node);
        }
        if !draft.restore_uses(copied, &copies, top, placement)? {
            match (library, top.filter(|_| !giver[copied.end().node].gives_result())) {
                (Some(library), _) => {
                    let others = others.into_iter().map(|node| Wire { node, output: 0 });
                    draft.shelve(library, others.chain([end]));
                }
                // A mark holds a result, and leaves it to its users too.
                (_, Some(top)) if matches!(placement, Placement::Below(_)) => {
                    draft.set(top, occupant);
                }
                _ => draft.place(end, top, placement)?,
            }
        }
        draft.finish_with(end.node)
    }

    /// The library that a place is on, unless the place is one of its branches.
    fn library_at(&self, placement: &Placement) -> Option<NodeId> {
        let id = match placement {
            Placement::Below(id) | Placement::Spare(id) => id,
            Placement::Into { operator, .. } => {
                Draft::of(self).occupant(placement).ok()?.is_none().then_some(operator)?
            }
            Placement::Root | Placement::Loose => return None,
        };
        self.find(id).filter(|&node| &*self[node].kind == LIBRARY)
    }

    /// Whether the operators were cut from this document and left inputs that are still empty.
    pub fn has_gaps_for(&self, copied: &Copied) -> bool {
        let mut draft = Draft::of(self);
        draft.uses_before_cut(copied).iter().any(|&(socket, ..)| draft.feed(socket).is_none())
    }

    pub(super) fn is_origin_of(&self, copied: &Copied) -> bool {
        copied.origin == Some(self.document().header().guid)
    }

    /// Whether an operator of the copy was in this document, and is no more.
    fn has_lost(&self, copied: &Copied, node: NodeId) -> bool {
        self.is_origin_of(copied) && self.find(&copied.graph[node].id).is_none()
    }

    /// The ids that `originals` have in `giver`, where those are free here.
    fn ids_for(
        &self,
        giver: &Graph,
        originals: &BTreeSet<NodeId>,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Ids, Refusal> {
        let fresh = self.fresh_ids(originals.len(), random)?;
        let mut taken = self.ids();
        // An input without a name is titled by its id.
        taken.extend(self.interface.inputs.iter().map(|input| input.title.to_string()));
        // A broken wire that came to life could close a cycle.
        for (node, broken) in self.nodes().filter(|(_, it)| !it.problems.is_empty()) {
            let texts =
                (0..broken.inputs.len()).map(|at| self.written_feed(Socket::Input(node, at)));
            taken.extend(texts.filter_map(|text| text.split('.').next()).map(String::from));
        }
        let is_free =
            Vec::from_iter(originals.iter().map(|&it| taken.insert(giver[it].id.to_string())));
        let choose = |((&original, is_free), fresh): ((&NodeId, bool), String)| {
            let node = &giver[original];
            let id = match is_free {
                true => node.id.to_string(),
                // The id of an input is the key that links feed, and so stays a word.
                false if &*node.kind == INPUT => unused(&node.id, &mut taken),
                false => unused(&fresh, &mut taken),
            };
            (original, id)
        };
        Ok(originals.iter().zip(is_free).zip(fresh).map(choose).collect())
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
                && !copied.shared.contains_key(&node)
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
}

impl Draft<'_> {
    /// Feeds the copies from what stands for their inputs here, and lists new exposed inputs last.
    fn settle_in(&mut self, copied: &Copied, copies: &Copies) -> Result<(), Refusal> {
        let (graph, giver) = (self.graph, &copied.graph);
        let is_foreign = copied.origin.is_some() && !graph.is_origin_of(copied);
        self.feed_copies(giver, copies, |wire, text| {
            if let Some((theirs, own)) = wire.and_then(|it| copied.shared.get_key_value(&it.node)) {
                let own = Wire { node: graph.find(own)?, output: 0 };
                return Some((own, giver[*theirs].id.clone()));
            }
            let wire = graph.resolve(text, 0).ok().filter(|_| !is_foreign)?;
            Some((wire, graph[wire.node].id.clone()))
        });
        let inputs = || copies.iter().filter(|(original, _)| &*giver[**original].kind == INPUT);
        let last = graph.order_for_inputs(inputs().count())?;
        for (&original, copy) in inputs() {
            let copy = &mut self.newcomers[copy.0 - graph.nodes.len()];
            if is_foreign || copy.id != *giver[original].id {
                copy.table = copy.table.clone().with("order", last);
            }
        }
        Ok(())
    }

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
        let mut uses = self.uses_before_cut(copied);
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

    /// Makes a branch of the library of each of `ends`.
    fn shelve(&mut self, library: NodeId, ends: impl IntoIterator<Item = Wire>) {
        let own = self.graph[library].inputs.iter().map(|(key, _)| key);
        let added = self.branches.get(&library).into_iter().flatten();
        let mut taken = own.chain(added).map(|key| key.to_string()).collect();
        for end in ends {
            let key = unused(&self.text(end).replace('.', "-"), &mut taken);
            let socket = self.add_branch(library, &key);
            self.set(socket, Some(end));
        }
    }

    /// A branch that was cut took its input of the library with it, which is added again.
    fn uses_before_cut<'a>(&mut self, copied: &'a Copied) -> Vec<FormerUse<'a>> {
        let (graph, giver) = (self.graph, &copied.graph);
        let was_cut =
            |wire: &Wire| copied.selected.contains(&wire.node) && graph.has_lost(copied, wire.node);
        let root = giver.root.filter(was_cut);
        let root = root.map(|root| (Socket::Root, root, giver.written_feed(Socket::Root)));
        let inputs = copied.uses.iter().filter_map(|[user, input, output]| {
            let (node, wire) = (graph.find(user)?, giver.resolve(output, 0).ok().filter(was_cut)?);
            let socket = match self.socket(user, input) {
                Err(_) if &*graph[node].kind == LIBRARY => self.add_branch(node, input),
                socket => socket.ok()?,
            };
            Some((socket, wire, &**output))
        });
        inputs.chain(root).collect()
    }
}
