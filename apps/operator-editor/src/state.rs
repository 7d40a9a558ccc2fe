//! What the editor knows beside the document, and how actions change it.

use std::mem::{replace, take};
use std::rc::Rc;

use werkbank_app::{Request, Workspace};
use werkbank_document::{Document, Guid, Name, Value};
use werkbank_graph::{Graph, NodeId};
use werkbank_gui::{Layout, Rect};

use crate::action::{Action, Errand, Spot};
use crate::change::{Change, InputName, Structure, as_text, finishes};
use crate::cut::{self, Cut};
use crate::drafts::Drafts;
use crate::model::{Inlet, Model, offered_inputs};
use crate::naming::operator_name;
use crate::overrides::KnobFinder;
use crate::prompt::Prompt;
use crate::search::{Findings, Search};
use crate::stack::StackView;
use crate::walk::Trail;
use crate::{commands, reuse, walk};

#[derive(Default)]
pub(crate) struct State {
    pub model: Option<Model>,
    /// The output in the last active view, as files write it, unless that shows the root.
    pub shown: Option<String>,
    /// What the last active stack window shows.
    pub stack: StackView,
    pub search: Option<Search>,
    /// Whether the next layout gives the keys to the first parameter.
    pub focuses_parameters: bool,
    /// The variant that the views show.
    pub variant: Option<Name>,
    /// The moment that the views showed in the last layout.
    pub time: f32,
    findings: Option<Findings>,
    cursor: Option<Spot>,
    /// The selected operators beside the one under the cursor.
    others: Vec<Name>,
    trail: Trail,
    prompt: Option<Prompt>,
    errand: Option<Errand>,
    drafts: Drafts,
    cut: Option<Cut>,
    /// What the user is yet to be told about the last change.
    notice: Option<String>,
    /// Whether the next change of the document is this editor's own, and not an undo.
    expects_change: bool,
    /// Whether the selected operator was just added, and the view has yet to follow it.
    is_selection_new: bool,
    /// The new operator that the view last followed, and what it showed until then.
    left_for: Option<(Name, Option<String>)>,
    /// Whether the last thing done was to a parameter, at which Delete may well be aimed.
    is_tuning: bool,
    knob_finder: KnobFinder,
}

fn users(workspace: &Workspace) -> Vec<Guid> {
    let headers = workspace.snapshot.sources().map(|source| source.document.header());
    let users = headers.filter(|it| it.links.values().any(|link| link.guid == workspace.document));
    let mut users: Vec<_> = users.collect();
    users.sort_by_cached_key(|header| header.name.to_lowercase());
    users.into_iter().map(|header| header.guid).collect()
}

/// An operator that differs between two states of a document; a new one if there is any, and
/// else the one under the `cursor` if it can.
fn changed_operator(old: &Document, new: &Document, cursor: Option<&Spot>) -> Option<Name> {
    let [old, new] = [old, new].map(|it| it.root().get("op").and_then(Value::as_table));
    let before = |id: &str| old.and_then(|old| old.get(id));
    let changed = new?.iter().filter(|(id, operator)| before(id) != Some(operator));
    let is_edited = |id| matches!(cursor, Some(Spot::Operator(edited)) if edited == id);
    changed.min_by_key(|&(id, _)| (before(id).is_some(), !is_edited(id))).map(|(id, _)| id.clone())
}

/// The operator below which one is gone, if none has come. What used the lost one has changed too,
/// but the user was not working on that.
fn above_the_lost(old: &Graph, new: &Graph) -> Option<Name> {
    if new.nodes().any(|(_, node)| old.find(&node.id).is_none()) {
        return None;
    }
    let lost = old.nodes().filter(|(_, node)| new.find(&node.id).is_none());
    let mut sources = lost.filter_map(|(_, node)| Some(&old[node.inputs.first()?.1?.node].id));
    sources.find(|id| new.find(id).is_some()).cloned()
}

/// What finishes a document has little to adjust, so its input is selected at first.
fn first_selection(graph: &Graph) -> Option<NodeId> {
    let root = graph.root()?.node;
    let above = graph[root].wires().next().filter(|_| finishes(&graph[root].kind));
    Some(above.map_or(root, |wire| wire.node))
}

/// The operator and the input that a spot means now. A chip that is gone means its source, and
/// a slot that is gone its owner.
fn locate(graph: &Graph, spot: &Spot) -> Option<(NodeId, Option<Inlet>)> {
    match spot {
        Spot::Operator(id) => Some((graph.find(id)?, None)),
        Spot::Input(name) => {
            let inlet = name.find(graph)?;
            let node = inlet.wire(graph).map_or(inlet.node, |wire| wire.node);
            let is_slot = node == inlet.node && inlet.input < offered_inputs(&graph[node]);
            Some((
                node,
                Some(inlet)
                    .filter(|_| is_slot || inlet.wire(graph).is_some() && graph.ends_stack(node)),
            ))
        }
    }
}

impl State {
    /// Reads the graph again if the project has changed, and finds the selection in it.
    pub fn refresh(&mut self, workspace: &Workspace) {
        let is_current = |model: &Model| model.graph.snapshot().is_same(workspace.snapshot);
        if !self.model.as_ref().is_some_and(is_current) {
            self.read(workspace);
        }
        self.expects_change = false;
        let Some(model) = &mut self.model else { return };
        let graph = Rc::clone(&model.graph);
        let found = self.cursor.as_ref().and_then(|spot| locate(&graph, spot));
        model.selected = found.map(|(node, _)| node).or_else(|| first_selection(&graph));
        model.inlet = found.and_then(|(_, inlet)| inlet);
        model.chosen = self.others.iter().filter_map(|id| graph.find(id)).collect();
        model.chosen.extend(model.selected);
        model.chosen.sort_unstable();
        model.chosen.dedup();

        let mut shown = self.shown.as_ref().and_then(|text| graph.wire(text).ok());
        if let Some(new) = model.selected.filter(|_| take(&mut self.is_selection_new)) {
            let shows_it = |wire: Option<werkbank_graph::Wire>| {
                wire.is_some_and(|wire| graph.depends_on(wire.node, new))
            };
            if !shows_it(shown) {
                shown = Some(graph.main_output(new)).filter(|_| !shows_it(graph.root()));
                let left = replace(&mut self.shown, shown.map(|wire| graph.wire_text(wire)));
                self.left_for = Some((graph[new].id.clone(), left));
            }
        }
        model.shown = shown.filter(|&shown| Some(shown) != graph.root());
        self.variant.take_if(|name| graph.interface().variant(name).is_err());
        model.variant.clone_from(&self.variant);
        model.time = self.time;
        model.drafts.clone_from(&self.drafts);
        let selected = model.selected.map(|node| &graph[node]);
        model.knobs = selected.and_then(|node| self.knob_finder.knobs(node, workspace));
        self.stack.follow(model);
    }

    fn read(&mut self, workspace: &Workspace) {
        let graph = match &self.model {
            Some(model) => model.graph.reread(workspace.snapshot),
            None => Graph::read(workspace.registry, workspace.snapshot, workspace.document),
        };
        if let (Some(Model { graph: old, users, .. }), Some(new)) = (&self.model, &graph) {
            self.drafts.follow(old.document(), new.document());
            if let Some((_, left)) = self.left_for.take_if(|(id, _)| new.find(id).is_none())
                && !self.expects_change
            {
                self.shown = left;
            }
            if self.expects_change {
                self.notice = reuse::breakage(workspace.registry, [old, new], users);
            } else if let Some(changed) = above_the_lost(old, new)
                .or_else(|| changed_operator(old.document(), new.document(), self.cursor.as_ref()))
            {
                self.select(Spot::Operator(changed));
            }
        }
        self.model = graph.map(|graph| Model {
            graph: Rc::new(graph),
            users: users(workspace),
            selected: None,
            inlet: None,
            chosen: Vec::new(),
            shown: None,
            variant: None,
            time: 0.0,
            knobs: None,
            drafts: Drafts::default(),
        });
    }

    fn select(&mut self, spot: Spot) {
        self.cursor = Some(spot);
        self.others.clear();
        self.drafts.close_untouched();
    }

    pub fn act(&mut self, action: Action, workspace: &mut Workspace) -> Option<Request> {
        let model = self.model.as_ref()?;
        let tunes = matches!(&action, Action::Change(change) if change.tunes())
            || matches!(action, Action::Draft(..));
        let was_tuning = replace(&mut self.is_tuning, tunes);
        match action {
            Action::Run(commands::DELETE) if was_tuning => {
                let name = operator_name(&model.graph[model.selected?]);
                return Some(Request::Complain(format!("Press Delete again to remove {name}.")));
            }
            Action::Run(commands::DELETE) if !self.stack.shows_cursor(model) => {
                return Some(Request::Complain("What is selected is not in the stack.".into()));
            }
            Action::Run(name) => {
                let command = commands::named(name)?;
                let action = command.action(self).unwrap_or_else(|| command.excuse());
                return self.act(action, workspace);
            }
            Action::Change(change) => return self.change(&change, workspace),
            Action::Draft(targets, draft) => {
                targets.into_iter().for_each(|target| self.drafts.set(target, draft.clone()));
            }
            Action::Cut(operators, text) => return self.cut(operators, text, workspace),
            Action::Select(spot) => self.select(spot),
            Action::Toggle(operators) => self.toggle(operators),
            Action::Walk(key) => {
                let next = walk::step(model, &self.stack, &mut self.trail, key)?;
                return self.act(Action::Visit(next), workspace);
            }
            Action::Visit(spot) => {
                self.stack.lead(model, locate(&model.graph, &spot));
                self.select(spot);
            }
            Action::Show(output) => {
                self.left_for = None;
                self.shown = (self.shown.as_ref() != Some(&output)).then_some(output);
            }
            Action::ShowVariant(variant) => self.variant = variant,
            Action::Insert(letter) => {
                let action = crate::direct::insertion(model, workspace.registry, letter);
                return self.act(action, workspace);
            }
            Action::Edit => self.focuses_parameters = true,
            Action::Look(look) => {
                if let Some(operator) = self.stack.look(look, model) {
                    self.select(Spot::Operator(operator));
                }
            }
            Action::Move(operator) => return Some(Request::Move(operator)),
            Action::Extract(operators) => {
                return Some(match model.graph.result_of_extract(&operators) {
                    Ok(_) => Request::Extract(operators),
                    Err(refusal) => Request::Complain(format!("Not done: {refusal}")),
                });
            }
            Action::OpenSearch(search) => self.search = Some(search),
            Action::CloseSearch => self.search = None,
            Action::Ask(prompt) => self.prompt = prompt,
            Action::Open(document) => return Some(Request::Open(document)),
            Action::Clipboard(errand) => self.errand = errand,
            Action::Complain(text) => {
                self.notice.take_if(|notice| *notice == text);
                return Some(Request::Complain(text));
            }
            Action::Nothing => self.is_tuning = was_tuning,
        }
        None
    }

    fn change(&mut self, change: &Change, workspace: &mut Workspace) -> Option<Request> {
        self.search = None;
        let model = self.model.as_ref()?;
        let taken_back = match (change, self.cut.take()) {
            (Change::Structure(Structure::Paste { text, .. }), Some(cut)) => {
                let edit = cut.pasted(text, model.graph.document(), self.cursor.as_ref());
                edit.map(|edit| (edit, cut.edited))
            }
            _ => None,
        };
        let edit = || change.to_edit(model, workspace.registry, workspace.random);
        Some(match taken_back.map_or_else(edit, Ok) {
            Ok((edit, selected)) => {
                self.is_selection_new = selected.is_some() && change.adds();
                if let (Change::Convert { kind, .. }, Some(operator)) = (change, selected.clone()) {
                    let input = workspace.registry.declaration(kind)?.inputs.first()?.name.into();
                    self.search = Some(Search::Input(InputName { operator, input }));
                }
                if let Some(selected) = selected {
                    self.select(Spot::Operator(selected));
                }
                // A variant would hide what the new default does.
                self.variant.take_if(|_| change.sets_a_default());
                self.expects_change = true;
                Request::Edit(edit)
            }
            Err(refusal) => Request::Complain(format!("Not done: {refusal}")),
        })
    }

    fn cut(
        &mut self,
        operators: Vec<Name>,
        text: String,
        workspace: &mut Workspace,
    ) -> Option<Request> {
        let Model { graph, selected, .. } = self.model.as_ref()?;
        let (graph, edited) = (Rc::clone(graph), selected.map(|node| graph[node].id.clone()));
        let gap = cut::gap(&graph, &operators);
        let request = self.change(&Structure::Delete(operators).into(), workspace);
        if let Some(Request::Edit(edit)) = &request {
            gap.into_iter().for_each(|gap| self.select(gap));
            self.cut = Cut::new(text, (graph.document(), &edit.patch), self.cursor.clone(), edited);
        }
        request
    }

    fn toggle(&mut self, mut operators: Vec<Name>) {
        let mut chosen = self.model.as_ref().map(Model::chosen_ids).unwrap_or_default();
        operators.sort_unstable();
        if operators.iter().all(|id| chosen.binary_search(id).is_ok()) {
            chosen.retain(|id| operators.binary_search(id).is_err());
            // Something is always selected, and the cursor stays where it can.
            let stays = matches!(&self.cursor, Some(Spot::Operator(id)) if chosen.contains(id));
            if let Some(first) = chosen.first().filter(|_| !stays) {
                self.cursor = Some(Spot::Operator(first.clone()));
            }
        } else if let [only] = &operators[..] {
            self.cursor = Some(Spot::Operator(only.clone()));
        } else {
            chosen.extend(operators);
        }
        self.others = chosen;
    }

    /// Whether a search or a prompt has the keys.
    pub fn is_asking(&self) -> bool {
        self.search.is_some() || self.prompt.is_some()
    }

    /// What lies above the windows: the search, a prompt, a notice and a clipboard errand.
    pub fn show_overlays(&mut self, layout: &mut Layout<Action>, workspace: &mut Workspace) {
        let Some(model) = &self.model else { return };
        let earlier = self.findings.take();
        if let Some(search) = &self.search {
            let findings = Findings::of(search, earlier, model, workspace);
            self.findings.insert(findings).show(layout, model, workspace);
        }
        if let Some(prompt) = &self.prompt {
            prompt.show(layout, model);
        }
        if let Some(notice) = self.notice.clone() {
            let item = layout.add(("notice", &notice), Rect::ZERO);
            item.on_appear(move |reply| reply.send(Action::Complain(notice.clone())));
        }
        let Some(errand) = self.errand.clone() else { return };
        let graph = Rc::clone(&model.graph);
        layout.add("clipboard", Rect::ZERO).on_appear(move |reply| {
            reply.send(Action::Clipboard(None));
            match errand.clone() {
                Errand::Copy(operators) => reply.clipboard().set(as_text(&graph, &operators)),
                Errand::Cut(operators) => {
                    let text = as_text(&graph, &operators);
                    reply.clipboard().set(text.clone());
                    reply.send(Action::Cut(operators, text));
                }
                Errand::Paste(into) => {
                    let text = reply.clipboard().get().unwrap_or_default();
                    reply.send(Action::Change(Structure::Paste { text, into }.into()));
                }
            }
        });
    }
}
