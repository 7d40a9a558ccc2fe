use werkbank_gui::{Event, MouseButton, Point, Theme, Vec2};

use crate::cards::curves::Curves;
use crate::solo::{run, solo, solo_in};

fn after(steps: &str) -> Curves {
    solo::<Curves>(steps).into_app().card
}

#[test]
fn curves_look_right() {
    solo::<Curves>("click 'Point 3'; golden curve; zoom 'Point 3' 6; golden curve-zoomed");
    solo_in::<Curves>(Theme::LIGHT, "scale 1.5; click Linear; golden curve-light");
}

#[test]
fn a_point_follows_the_pointer_at_any_zoom_in_one_gesture() {
    for (steps, share) in [("", 1.0), ("zoom 'Point 2' 5", 1.0), ("hold Shift", 0.1)] {
        let mut driver = solo::<Curves>(steps);
        let start = driver.hover("Point 2").unwrap();
        run(&mut driver, "drag 'Point 2' 40 -60");
        let end = driver.hover("Point 2").unwrap();
        assert!((end - start - Vec2::new(40.0, -60.0) * share).length() < 1.0, "{steps}");
        assert_eq!((driver.app().card.points.len(), driver.app().card.gestures.len()), (5, 1));
    }
}

#[test]
fn a_point_stays_in_the_range_and_between_its_neighbours() {
    assert_eq!(after("drag 'Point 1' -99 99").points[0], Point::ZERO);
    solo::<Curves>("drag 'Point 2' 900 -900; expect 'Point 2' '0.5499, 1.000'");
}

#[test]
fn a_press_adds_a_point_and_escape_takes_it_back() {
    let added = after("drag Tone 0 30");
    assert_eq!((added.points.len(), added.gestures.len()), (6, 1));
    let mut driver = solo::<Curves>("");
    let pull = Event::PointerMoved(driver.hover("Tone").unwrap() + Vec2::new(0.0, 30.0));
    driver.send([Event::Pressed(MouseButton::Primary), pull]).unwrap();
    run(&mut driver, "expect Tone '6 points'; key Escape");
    assert_eq!(driver.app().card.points, Curves::default().points);
}

#[test]
fn points_are_removed_down_to_two() {
    solo::<Curves>(
        "right-click 'Point 2'; expect 'Point 2' '0.550, 0.850'; click Tone; key Delete; \
         expect Tone '4 points'; click 'Point 4'; key Delete; key Delete; key Delete; \
         expect Tone '2 points'",
    );
}

#[test]
fn keys_move_and_add_points() {
    solo::<Curves>(
        "click Linear; click 'Point 1'; key Tab; key Right; key Shift+Up; \
         expect 'Point 2' '0.260, 0.201'; key Shift+Tab; key Enter; expect-focus 'Point 2'; \
         expect 'Point 2' '0.130, 0.1255'",
    );
}
