use std::cell::Cell;

use werkbank_gui::widgets::{Collection, Column, Entry, Outline, Pick, Selection};
use werkbank_gui::{App, Driver, Event, Flags, Layout, Rect, Size, Theme, Vec2};

use crate::cards::lists::Lists;
use crate::cards::table::Table;
use crate::cards::tiles::Tiles;
use crate::solo::{run, solo, solo_in};

/// The labels of the chosen entries that are laid out.
fn chosen<A: App>(driver: &mut Driver<A>) -> Vec<String> {
    let nodes = driver.ui().nodes().into_iter();
    nodes.filter(|node| node.flags.contains(Flags::SELECTED)).map(|node| node.label).collect()
}

fn bounds<A: App>(driver: &mut Driver<A>, label: &str) -> Rect {
    driver.find(label).unwrap().bounds.unwrap()
}

#[test]
fn collections_look_right() {
    for (theme, suffix) in [(Theme::DARK, ""), (Theme::LIGHT, "-light")] {
        let steps = "click Moss; click 'Frame 2'; key Shift+Down; key Shift+Down; hover 'Frame 8'";
        solo_in::<Lists>(theme, &format!("{steps}; golden lists{suffix}"));
        let steps = "click Time; click Time; key Down; key Down; key Shift+Down; leave";
        solo_in::<Table>(theme, &format!("{steps}; golden table{suffix}"));
        let steps = "double-click 'No. 6'; key Shift+Right; hover 'No. 13'";
        solo_in::<Tiles>(theme, &format!("{steps}; golden tiles{suffix}"));
    }
    solo::<Table>("zoom 'Warp 1' 1.7; scroll Operators 3; key Tab; key Right; golden table-zoomed");
    solo::<Tiles>(
        "click 'Only starred'; expect 'Double-click a swatch to star it'; golden tiles-empty",
    );
}

#[test]
fn clicks_choose_with_ctrl_and_shift() {
    let mut driver = solo::<Lists>("click 'Frame 1'; hold Shift; click 'Frame 3'");
    assert_eq!(chosen(&mut driver), ["Frame 1", "Frame 2", "Frame 3"]);
    run(&mut driver, "click 'Frame 0'; hold Ctrl; click 'Frame 1'; click 'Frame 5'");
    run(&mut driver, "hold Ctrl+Shift; click 'Frame 6'; release");
    assert_eq!(chosen(&mut driver), ["Frame 0", "Frame 5", "Frame 6"]);
    run(&mut driver, "drop 'Frame 5' on Scene; expect 'Dropped 3'; click 'Frame 5'");
    assert_eq!(chosen(&mut driver), ["Frame 5"]);
    run(&mut driver, "double-click 'Frame 7'; expect 'Opened frame 7'");
    run(
        &mut driver,
        "click Tower; hold Shift; click Moss; release; key Ctrl+A; expect Scene '1 of 12 selected'",
    );
}

#[test]
fn keys_reach_and_reveal_all_of_ten_million_rows() {
    let mut driver = solo::<Lists>("key Tab; expect-focus Frames; key Down; key PageDown");
    assert_eq!(chosen(&mut driver), ["Frame 13"]);
    run(
        &mut driver,
        "key End; expect 'Frame 9999999'; key Shift+Up; expect Frames '2 of 10000000 selected'; \
         key Ctrl+Up; key Ctrl+Up; key Ctrl+Space; expect Frames '3 of 10000000 selected'; key Enter; \
         expect 'Opened frame 9999996'; key Ctrl+A; expect Frames '10000000 of 10000000 selected'; \
         key Home; scroll Frames 50; expect 'Frame 140'; key Home; expect 'Frame 0'; key Tab; expect-focus Scene",
    );
}

#[test]
fn a_screen_reader_hears_the_current_row() {
    let mut driver = solo::<Lists>("click 'Frame 1'; key End; key Up");
    let tree = accesskit_consumer::Tree::new(driver.ui().accessibility_tree(), true);
    let row = tree.state().focus().unwrap();
    assert_eq!((row.label().as_deref(), row.is_selected()), (Some("Frame 9999998"), Some(true)));
}

#[test]
fn a_tree_folds_by_click_and_by_keys() {
    let mut driver = solo::<Lists>("click Wind; click 'Unfold Roof'; expect Slate");
    assert_eq!(chosen(&mut driver), ["Roof"]);
    run(
        &mut driver,
        "key Right; key Left; key Left; expect-no Slate; key Left; key Left; expect-no Moss",
    );
    assert_eq!(chosen(&mut driver), ["Tower"]);
    run(&mut driver, "key Right; expect Moss; expect-no Slate; double-click Well; expect Bucket");
}

#[test]
fn a_table_sorts_and_resizes() {
    solo::<Table>(
        "click Operator; expect Operator ascending; expect 'Blend 10'; click Operator; expect 'Warp 99'; \
         key Alt+3; expect Time ascending; expect Operator ''; key Alt+Shift+Left; expect 'Width of Time' 94; \
         drag 'Width of Operator' 45 9; expect 'Width of Operator' 205; \
         drag 'Width of Pixels' -300 0; expect 'Width of Pixels' 32",
    );
}

#[test]
fn a_header_stays_on_top_and_over_its_columns() {
    let mut driver = solo::<Table>("");
    let before = bounds(&mut driver, "Pixels");
    run(&mut driver, "zoom Operator 2; scroll Operators 40");
    let zoomed = bounds(&mut driver, "Pixels");
    assert_eq!((zoomed.y0, zoomed.size()), (before.y0, before.size() * 2.0));
    driver.send([Event::Wheel(Vec2::new(-1.0, 0.0))]).unwrap();
    assert_eq!(bounds(&mut driver, "Pixels"), zoomed - Vec2::new(64.0, 0.0));
    // A row that is reached from below does not stop beneath the header.
    run(&mut driver, "key Tab; key End; key PageUp; key PageUp");
    let row = chosen(&mut driver).remove(0);
    assert!(bounds(&mut driver, &row).y0 >= zoomed.y1);
    assert_eq!(bounds(&mut driver, "Pixels").x0, zoomed.x0 - 64.0);
}

#[test]
fn tiles_wrap_and_move_in_two_dimensions() {
    let mut driver = solo::<Tiles>("click 'No. 4'; key Right; key Down; key Up; key Up; key Up");
    assert_eq!(chosen(&mut driver), ["No. 0"]);
    run(&mut driver, "size 300x408; key Down; key Left");
    assert_eq!(chosen(&mut driver), ["No. 2"]);
    run(&mut driver, "key End; key Up; key Left; key Down; key Down; expect 'No. 999999'");
    assert_eq!(chosen(&mut driver), ["No. 999999"]);
}

/// Shows `count` entries in all four ways, and counts how often it is asked for one.
struct Census {
    count: usize,
    selection: Selection,
    asked: Cell<usize>,
    outline: Outline,
}

impl App for Census {
    type Command = Option<Pick>;

    fn layout(&mut self, layout: &mut Layout<Option<Pick>>) {
        self.asked.set(0);
        let entry = |position: usize| {
            self.asked.set(self.asked.get() + 1);
            Entry::new(position.to_string())
        };
        let (window, columns) = (layout.window(), [Column::new("A", f64::NAN)]);
        let of = |label, count| Collection::new(label, count, &self.selection, Some);
        of("list", self.count).list(layout, window, entry);
        of("tiles", self.count).tiles(layout, window, Size::new(50.0, 50.0), entry);
        of("table", self.count).table(layout, window, &columns, |_| None, |row, _| entry(row));
        let branch = |row| (self.outline.row(row).1, entry(row));
        of("tree", self.outline.row_count()).tree(layout, window, |_| None, branch);
    }

    fn update(&mut self, pick: Option<Pick>) {
        if let Some(Pick::Select(selection)) = pick {
            self.selection = selection;
        }
    }
}

fn census(count: usize) -> Driver<Census> {
    // Each node is the child of the one before.
    let outline = Outline::new((0..count.min(200_000)).map(|depth| (depth, true)));
    let selection = Selection::default();
    let mut driver = Driver::new(Census { count, selection, asked: Cell::new(0), outline });
    driver.resize((200, 200), 1.0).unwrap();
    driver
}

#[test]
fn the_cost_depends_on_neither_count_nor_depth() {
    let (few, mut many) = (census(100), census(10_000_000));
    assert_eq!(many.app().asked.get(), few.app().asked.get());
    run(&mut many, "key Shift+Tab; key End; key Left; expect 199998 role=tree-item");
    many.frame().unwrap();
    assert!(many.app().asked.get() < 100, "{}", many.app().asked.get());
}

#[test]
fn a_selection_may_outlive_its_entries_and_a_window_its_size() {
    let mut driver = census(0);
    driver.ui().app_mut().selection = Selection::single(7);
    run(&mut driver, "key Tab; key Down; key Enter; key End; expect list '0 of 0 selected'");
    let mut driver = census(10);
    run(&mut driver, "size 1x1; key Tab; key PageDown; key PageDown");
    driver.frame().unwrap();
    assert_eq!(driver.app().selection, Selection::single(1));
}
