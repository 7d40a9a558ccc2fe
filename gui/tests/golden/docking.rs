use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use werkbank_gui::dock::{Arrangement, Dock, DockCommand, Floating, Group, Place, Region, Side};
use werkbank_gui::widgets::Tab;
use werkbank_gui::{App, Driver, Event, Layout, MouseButton, Point, Rect, Role, Theme, Vec2};

use crate::cards::docking::{Docking, Panel};
use crate::solo::{Solo, run, solo, solo_in};

type Studio = Driver<Solo<Docking>>;

/// The arrangement in short: `|` and `/` split, and floating groups follow a `+`.
fn sketch(driver: &Studio) -> String {
    let Arrangement { docked, floating, .. } = &driver.app().card.arrangement;
    let docked = docked.iter().map(|region| match region {
        Region::Row(_) => "|".into(),
        Region::Column(_) => "/".into(),
        Region::Tabs(group) => format!("{:?}", group.panels),
    });
    let floating = floating.iter().map(|it| format!("+{:?}", it.group.panels));
    docked.chain(floating).collect::<Vec<_>>().join(" ")
}

fn bounds(driver: &mut Studio, label: &str) -> Rect {
    driver.find(label).unwrap().bounds.unwrap()
}

/// Drags a tab to `to` and keeps the button down.
fn carry(driver: &mut Studio, tab: &str, to: Point) {
    let away = driver.hover(tab).unwrap() + Vec2::new(0.0, 8.0);
    let [away, to] = [away, to].map(Event::PointerMoved);
    driver.send([Event::Pressed(MouseButton::Primary), away, to]).unwrap();
}

fn let_go(driver: &mut Studio) {
    driver.send([Event::Released(MouseButton::Primary)]).unwrap();
}

#[test]
fn docking_looks_right() {
    let mut driver = solo::<Docking>("golden docking");
    carry(&mut driver, "help: Docking", Point::new(70.0, 200.0));
    run(&mut driver, "golden docking-preview");
    let steps = "right-click 'script: Wall'; hover 'Move to'; hover 'help: Docking' role=menu-item";
    solo_in::<Docking>(Theme::LIGHT, &format!("{steps}; golden docking-light"));
}

#[test]
fn a_tab_is_dropped_on_edges_middles_and_strips() {
    let mut driver = solo::<Docking>("drop 'script: Wall' on 'Top of view: Wall'");
    assert_eq!(sketch(&driver), "| / [Script] [View] / [History] [Help] +[Notes]");
    run(&mut driver, "drop 'notes: Ideas' on 'Right of help: Docking'");
    run(&mut driver, "drop 'history: 500 steps' on 'Middle of view: Wall'");
    assert_eq!(sketch(&driver), "| / [Script] [View, History] | [Help] [Notes]");
    let between = bounds(&mut driver, "history: 500 steps").origin() + (4.0, 9.0);
    carry(&mut driver, "script: Wall", between);
    let_go(&mut driver);
    assert_eq!(sketch(&driver), "| [View, Script, History] | [Help] [Notes]");
    carry(&mut driver, "view: Wall", Point::new(500.0, 30.0));
    let_go(&mut driver);
    assert_eq!(sketch(&driver), "| [Script, History, View] | [Help] [Notes]");
}

#[test]
fn a_tab_floats_when_dragged_away_unless_escape_is_pressed() {
    let mut driver = solo::<Docking>("");
    let before = sketch(&driver);
    carry(&mut driver, "script: Wall", Point::new(400.0, 150.0));
    run(&mut driver, "key Escape");
    let_go(&mut driver);
    assert_eq!(sketch(&driver), before);
    carry(&mut driver, "script: Wall", Point::new(400.0, 150.0));
    let_go(&mut driver);
    assert!(bounds(&mut driver, "script: Wall").contains((400.0, 150.0)));
    carry(&mut driver, "help: Docking", Point::new(1523.0, 403.0));
    let_go(&mut driver);
    assert_eq!(sketch(&driver), "| [View] [History] +[Notes] +[Script] +[Help]");
}

#[test]
fn a_floating_group_is_moved_resized_raised_and_kept_inside() {
    let mut driver = solo::<Docking>("");
    let frame = |driver: &mut Studio| bounds(driver, "notes: Ideas panel");
    let before = frame(&mut driver);
    run(&mut driver, "drag 'Move notes: Ideas' -60 -90; drag 'Size of notes: Ideas' 30 12");
    let corner = before.origin() - (60.0, 90.0);
    assert_eq!(frame(&mut driver), Rect::from_origin_size(corner, (260.0, 132.0)));
    run(&mut driver, "drag 'Move notes: Ideas' 5000 5000; size 700x300");
    assert_eq!(frame(&mut driver), Rect::new(424.0, 152.0, 684.0, 284.0));
    run(&mut driver, "right-click 'script: Wall'; click Float");
    assert!(sketch(&driver).ends_with("+[Notes] +[Script]"));
    run(&mut driver, "click 'More moss near the ground.'");
    assert!(sketch(&driver).ends_with("+[Script] +[Notes]"));
}

#[test]
fn keys_and_the_menu_do_what_dragging_does() {
    let mut driver = solo::<Docking>("key Tab; key Shift+Right");
    assert!(sketch(&driver).starts_with("| [Script, View]"));
    run(&mut driver, "key Alt+Down");
    assert!(sketch(&driver).starts_with("| / [Script] [View]"));
    run(&mut driver, "key Alt+Enter; expect-focus 'view: Wall'");
    let before = bounds(&mut driver, "view: Wall panel");
    run(&mut driver, "key Ctrl+Left; key Ctrl+Shift+Up");
    let expected = Rect { y1: before.y1 - 16.0, ..before - Vec2::new(16.0, 0.0) };
    assert_eq!(bounds(&mut driver, "view: Wall panel"), expected);
    run(&mut driver, "key Alt+Up");
    assert_eq!(sketch(&driver), "/ [View] | [Script] / [History] [Help] +[Notes]");
    run(
        &mut driver,
        "key Menu; type m; key Right; key Right; key Enter; expect-focus 'view: Wall'",
    );
    run(
        &mut driver,
        "key Left; key Ctrl+W; expect-focus 'view: Wall'; click 'Close help: Docking'",
    );
    assert_eq!(sketch(&driver), "| [View] [History] +[Notes]");
}

#[test]
fn scroll_and_zoom_go_where_the_panel_goes() {
    let mut driver = solo::<Docking>("click 'Step 1'; zoom 'Step 1' 1.5; scroll Steps 20");
    let place = |driver: &mut Studio| {
        let row = bounds(driver, "Step 38");
        (row.y0 - bounds(driver, "Steps").y0, row.height())
    };
    let before = place(&mut driver);
    run(&mut driver, "drop 'history: 500 steps' on 'Middle of view: Wall'; click 'view: Wall'");
    run(&mut driver, "expect-no Steps; right-click 'history: 500 steps'; click Float");
    assert_eq!((place(&mut driver), before.1), (before, 36.0));
}

#[test]
fn the_last_active_panel_is_known_and_a_closed_one_comes_back_floating() {
    let mut driver =
        solo::<Docking>("click 'Step 2'; expect Steps '1 of 500 selected'; click Bricks");
    let arrangement = &driver.app().card.arrangement;
    assert_eq!(arrangement.last_active(|_| true), Some(&Panel::View));
    assert_eq!(arrangement.last_active(|panel| *panel != Panel::View), Some(&Panel::History));
    run(&mut driver, "click 'Close script: Wall'; double-click 'Step 2'");
    assert!(sketch(&driver).ends_with("+[Notes] +[Script]"));
}

struct Bare(Arrangement<u8>);

impl App for Bare {
    type Command = DockCommand<u8>;

    fn layout(&mut self, layout: &mut Layout<DockCommand<u8>>) {
        let dock = Dock::new("Dock", &self.0, |panel| Tab::new("", panel.to_string()));
        dock.show(layout, layout.window(), |command| command, |_, _, _| {});
    }

    fn update(&mut self, command: DockCommand<u8>) {
        self.0.apply(command);
    }
}

#[test]
fn the_only_panel_floats_and_docks_again() {
    let mut driver = Driver::new(Bare(Arrangement::tabs([1])));
    run(&mut driver, "drop 1 on 'Middle of 1'; drag 'Move 1' 400 300");
    assert!(driver.app().0.docked.is_empty());
    run(&mut driver, "drop 1 on 'Into the dock'");
    assert_eq!(driver.app().0.docked, Arrangement::tabs([1]).docked);
}

#[test]
fn nothing_recurses_on_the_depth_of_splits() {
    let splits = std::iter::repeat_n(Region::Row(0.5), 200_000);
    let docked = splits.chain(Arrangement::tabs([1]).docked).collect();
    run(&mut Driver::new(Bare(Arrangement { docked, ..Arrangement::default() })), "expect 1");
}

#[cfg(feature = "serde")]
#[test]
fn an_arrangement_is_written_and_read() {
    let text =
        r#"{"docked": [{"row": 0.25}, {"tabs": {"panels": [1]}}, {"tabs": {"panels": [2]}}]}"#;
    let mut arrangement: Arrangement<u8> = serde_json::from_str(text).unwrap();
    assert_eq!(arrangement, Arrangement::row(0.25, Arrangement::tabs([1]), Arrangement::tabs([2])));
    arrangement.apply(DockCommand::Show(3));
    let text = serde_json::to_string(&arrangement).unwrap();
    assert_eq!(serde_json::from_str::<Arrangement<u8>>(&text).unwrap(), arrangement);
}

fn number() -> impl Strategy<Value = f64> {
    let odd = prop::sample::select(vec![f64::NAN, f64::INFINITY, f64::MIN, f64::MAX, 0.0]);
    prop_oneof![0.0..1.0, -500.0..500.0, odd]
}

fn command() -> impl Strategy<Value = DockCommand<u8>> {
    let side = || prop::sample::select(vec![Side::Left, Side::Right, Side::Top, Side::Bottom]);
    let frame = || prop::array::uniform4(number()).prop_map(|[a, b, c, d]| Rect::new(a, b, c, d));
    let place = prop_oneof![
        (0..8_u8, 0..5_usize).prop_map(|(member, at)| Place::Among(member, at)),
        (0..8_u8, side()).prop_map(|(member, side)| Place::Beside(member, side)),
        side().prop_map(Place::Edge),
        frame().prop_map(Place::Floating),
    ];
    prop_oneof![
        6 => (0..8_u8, place).prop_map(|(panel, place)| DockCommand::Put(panel, place)),
        1 => (0..8_u8).prop_map(DockCommand::Show),
        1 => (0..8_u8).prop_map(DockCommand::Close),
        1 => (0..9_usize, number()).prop_map(|(split, share)| DockCommand::Resize(split, share)),
        1 => (0..8_u8, frame()).prop_map(|(panel, frame)| DockCommand::Frame(panel, frame)),
    ]
}

fn malformed() -> impl Strategy<Value = Arrangement<u8>> {
    let panels = || prop::collection::vec(0..8_u8, 0..3);
    let group =
        move || (panels(), 0..4_usize).prop_map(|(panels, chosen)| Group { panels, chosen });
    let region = prop_oneof![
        number().prop_map(Region::Row),
        number().prop_map(Region::Column),
        group().prop_map(Region::Tabs),
    ];
    let floating = (group(), [number(), number()], [number(), number()])
        .prop_map(|(group, corner, size)| Floating { group, corner, size });
    (prop::collection::vec(region, 0..10), prop::collection::vec(floating, 0..3), panels())
        .prop_map(|(docked, floating, recent)| Arrangement { docked, floating, recent })
}

fn sorted(panels: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let mut panels: Vec<u8> = panels.into_iter().collect();
    panels.sort_unstable();
    panels
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), ..Default::default() })]

    #[test]
    fn no_moves_lose_or_double_a_panel_or_leave_an_empty_group(
        commands in prop::collection::vec(command(), 0..60)
    ) {
        let (mut arrangement, mut open) = (Arrangement::tabs(0..6), sorted(0..6));
        for command in commands {
            if let DockCommand::Close(panel) | DockCommand::Show(panel) | DockCommand::Put(panel, _) = command {
                open.retain(|&it| it != panel);
                open.extend(Some(panel).filter(|_| command != DockCommand::Close(panel)));
            }
            arrangement.apply(command);
            prop_assert_eq!(sorted(arrangement.panels().copied()), sorted(open.clone()));
            prop_assert!(arrangement.groups().all(|group| group.chosen < group.panels.len()));
            // Each region fills one vacancy, and a split opens two.
            let vacancies = arrangement.docked.iter().try_fold(1_usize, |vacancies, region| {
                Some(vacancies.checked_sub(1)? + if matches!(region, Region::Tabs(_)) { 0 } else { 2 })
            });
            prop_assert_eq!(vacancies, Some(arrangement.docked.is_empty().into()));
        }
    }

    #[test]
    fn a_malformed_arrangement_shows_each_panel_once(arrangement in malformed(), side in 1..200_u32) {
        let mut open = sorted(arrangement.panels().copied());
        open.dedup();
        let mut driver = Driver::new(Bare(arrangement));
        driver.resize((side, 100), 1.0).unwrap();
        driver.frame().unwrap();
        driver.resize((16_000, 100), 1.0).unwrap();
        let tabs = driver.ui().nodes().into_iter().filter(|node| node.role == Role::Tab);
        let shown = sorted(tabs.map(|tab| tab.label.parse().unwrap()));
        // A narrow group leaves tabs to its menu, which says how many.
        let menus = driver.ui().nodes().into_iter();
        let hidden: usize = menus.filter_map(|it| it.label.strip_prefix('+')?.parse::<usize>().ok()).sum();
        prop_assert!(shown.is_sorted_by(|a, b| a < b));
        prop_assert_eq!(shown.len() + hidden, open.len());
    }
}
