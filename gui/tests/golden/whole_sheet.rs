use werkbank_gui::{Driver, Flags};

use crate::cards::drawing::Drawing;
use crate::sheet::Sheet;
use crate::solo::{run, solo};

#[test]
fn the_sheet_looks_right_in_both_themes() {
    run(
        &mut Driver::new(Sheet::default()),
        "size 1640x1120; golden sheet; click 'Light theme'; leave; golden sheet-light",
    );
}

#[test]
fn drawing_is_sharp_at_every_zoom() {
    solo::<Drawing>("golden drawing");
    let mut driver = Driver::new(Sheet::default());
    run(&mut driver, "size 640x240; expect-no 'Depth 3'; zoom 'Depth 0' 1.61290322580645");
    for depth in 1..=8 {
        run(&mut driver, &format!("zoom 'Depth {depth}' 10"));
    }
    let line = driver.find("Depth 8").unwrap().bounds.unwrap();
    assert!((line.height() - 24.0).abs() < 1e-2, "{line:?}");
    run(&mut driver, "golden zoom-1e8");
}

#[test]
fn tab_reaches_every_control() {
    let mut driver = Driver::new(Sheet::default());
    driver.settle().unwrap();
    let stops = driver.ui().nodes().into_iter().filter(|node| node.flags.contains(Flags::TAB_STOP));
    let mut unvisited: Vec<_> = stops.map(|node| (node.id, node.label)).collect();
    assert!(unvisited.len() > 20);
    for _ in 0..2 * unvisited.len() {
        driver.key("Shift+Tab").unwrap();
        let focused = driver.ui().nodes().into_iter().find(|node| node.focused);
        unvisited.retain(|(id, _)| {
            focused.as_ref().is_none_or(|node| node.id != *id || node.bounds.is_none())
        });
    }
    assert_eq!(unvisited, []);
}
