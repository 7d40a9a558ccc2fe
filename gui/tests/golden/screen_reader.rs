//! The tree as AccessKit's own consumer reads it, and the actions that it offers.

use accesskit_consumer::{NodeRef, Tree};
use werkbank_gui::accesskit::{Action, ActionData, ActionRequest, Role, Toggled};
use werkbank_gui::{App, Driver};

use crate::cards::commands::Commands;
use crate::cards::controls::Controls;
use crate::sheet::Sheet;
use crate::solo::{run, solo};

fn tree<A: App>(driver: &mut Driver<A>) -> Tree {
    driver.settle().unwrap();
    Tree::new(driver.ui().accessibility_tree(), true)
}

fn find<'a>(node: NodeRef<'a>, role: Role, label: &str) -> Option<NodeRef<'a>> {
    let is_it = node.role() == role && node.label().as_deref() == Some(label);
    if is_it { Some(node) } else { node.children().find_map(|child| find(child, role, label)) }
}

fn act<A: App>(
    driver: &mut Driver<A>,
    (role, label): (Role, &str),
    action: Action,
    data: Option<ActionData>,
) {
    let tree = tree(driver);
    let node = find(tree.state().root(), role, label).expect(label);
    assert!(node.data().supports_action(action), "{label}: {action:?}");
    let (target_node, target_tree) = node.locate();
    driver.ui().perform(ActionRequest { action, target_tree, target_node, data });
}

#[test]
fn the_sheet_has_groups_states_and_places() {
    let mut driver = Driver::new(Sheet::default());
    run(&mut driver, "scale 1.5; click Name");
    let (bounds, tree) = (driver.find("Amount").unwrap().bounds.unwrap(), tree(&mut driver));
    let card = find(tree.state().root(), Role::Group, "Controls card").unwrap();
    let amount = find(card, Role::SpinButton, "Amount").unwrap();
    assert_eq!(amount.numeric_value(), Some(0.43));
    assert!((amount.bounding_box().unwrap().x0 - 1.5 * bounds.x0).abs() < 1e-6);
    assert_eq!(find(card, Role::CheckBox, "Filter").unwrap().toggled(), Some(Toggled::True));
    assert_eq!(find(card, Role::ListBoxOption, "Wrap").unwrap().is_selected(), Some(true));
    assert_eq!(tree.state().focus().unwrap().value().as_deref(), Some("Old bricks"));
    assert!(find(card, Role::Button, "Apple").is_none());
}

#[test]
fn a_reader_clicks_sets_and_steps() {
    let mut driver = solo::<Controls>("");
    act(&mut driver, (Role::Switch, "Live"), Action::Click, None);
    act(
        &mut driver,
        (Role::TextInput, "Name"),
        Action::SetValue,
        Some(ActionData::Value("Oak".into())),
    );
    act(
        &mut driver,
        (Role::SpinButton, "Amount"),
        Action::SetValue,
        Some(ActionData::NumericValue(0.2)),
    );
    act(&mut driver, (Role::SpinButton, "Amount"), Action::Increment, None);
    run(&mut driver, "expect Live on; expect Name Oak; expect Amount 0.210; expect-focus Amount");
}

#[test]
fn a_reader_follows_a_menu_and_is_kept_inside_a_dialog() {
    let mut driver = solo::<Commands>("");
    act(&mut driver, (Role::Button, "Basket"), Action::Click, None);
    run(&mut driver, "key End");
    assert_eq!(tree(&mut driver).state().focus().unwrap().label().as_deref(), Some("Empty…"));
    act(&mut driver, (Role::MenuItem, "Empty…"), Action::Click, None);
    let tree = tree(&mut driver);
    let dialog = find(tree.state().root(), Role::Dialog, "Question").unwrap();
    assert!(find(dialog, Role::Button, "Keep").unwrap().is_focused());
    assert!(find(tree.state().root(), Role::Button, "Basket").is_none());
}
