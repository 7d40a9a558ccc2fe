use proptest::prelude::*;
use werkbank_gui::dock::{Region, Side};

use super::*;

const VIEW: Kind = Kind { name: "view", ..HISTORY };
const PLAN: Plan = Plan {
    kinds: &[VIEW, Kind { name: "stack", ..TEXT }],
    default: "# Mine.\nformat = 1\n\n# The graph.\n[dock.left] # wide\nshare = 0.6 # of the width\n\
              tabs = [\"stack\"]\n\n[dock.right]\n# Pictures.\ntabs = [\"view\", \"history\"]\n",
};

fn window(name: &str) -> Window {
    PLAN.window(name).unwrap()
}

fn after(changes: impl IntoIterator<Item = Change>) -> Windows {
    let mut windows = Windows::new(&PLAN);
    changes.into_iter().for_each(|change| windows.change(change).unwrap());
    windows
}

#[test]
fn comments_go_where_their_windows_go() {
    let put = DockCommand::Put(window("stack"), Place::Edge(Side::Bottom));
    assert_eq!(
        after([Change::Dock(put)]).text,
        "# Mine.\nformat = 1\n\n[dock.top]\n# Pictures.\ntabs = [\"view\", \"history\"]\nshare = 0.7\n\n\
         # The graph.\n[dock.bottom] # wide\ntabs = [\"stack\"]\n\n# of the width\n"
    );
    let resized = after([Change::Dock(DockCommand::Resize(0, 0.25))]);
    assert_eq!(resized.text, PLAN.default.replace("0.6", "0.25"));
}

#[test]
fn a_fault_is_marked_where_it_is_and_changes_nothing() {
    for (text, marked, cause) in [
        ("[dock]\ntabs = ['view', 'veiw']", "'veiw'", "there are view, stack, history"),
        ("[dock]\ntabs = ['view', 'View 1']", "'View 1'", "write `view 2`"),
        ("[dock]\ntabs = ['view 0']", "'view 0'", "no window"),
        ("[dock]\ntabs = 'view'", "tabs", "must be a list"),
        ("[dock]\ntabs = ['view']\nfront = 'stack'", "front", "one of the `tabs`"),
        ("[dock.lfet]", "lfet", "is none of"),
        ("[dock.left]\n[dock.top]", "top", "cannot stand beside"),
        ("[dock.left]\nshare = nan", "share", "between 0 and 1"),
        ("[[floating]]\nat = [1]", "at", "two numbers"),
        ("[floating]", "floating", "[[floating]]"),
        ("format = 2\nnovelty = 1", "format", "reads 1"),
    ] {
        let windows = after([Change::Type(text.into())]);
        let ErrorMark { range, message } = windows.fault().expect(text);
        assert!(&text[range.clone()] == marked && message.contains(cause), "{text}: {message}");
        assert_eq!(windows.arrangement, after([]).arrangement);
    }
    for text in ["#".repeat(LONGEST_TEXT + 1), format!("[dock{}]", ".left".repeat(9000))] {
        assert!(after([Change::Type(text)]).fault().is_some());
    }
}

#[test]
fn a_faulty_text_is_left_alone_while_the_windows_still_move() {
    let windows = after([Change::Type("[dock".into()), Change::Open("view")]);
    assert_eq!((windows.text(), windows.active()), ("[dock", Some(window("view 2"))));
    let windows = after([Change::Type("[dock".into()), Change::Default, Change::Back]);
    assert!(windows.text() == "[dock" && windows.fault().is_some());
}

#[test]
fn going_back_loses_no_typing() {
    let opened = after([Change::Open("windows")]).text().to_owned();
    let typed = ["#", "# note"].map(|line| Change::Type(format!("{opened}{line}")));
    let mut windows = after([Change::Open("windows")].into_iter().chain(typed));
    windows.change(Change::Back).unwrap();
    assert_eq!(windows.text(), opened);
    windows.change(Change::Forward).unwrap();
    assert_eq!(windows.text(), format!("{opened}# note"));
}

#[test]
fn any_spelling_of_toml_gives_the_same_windows() {
    let plain = after([]).arrangement;
    for text in [
        &format!("\u{feff}{}", PLAN.default.trim_end().replace('\n', "\r\n\t")),
        "dock.left.tabs = ['Stack']\ndock.right = { share = 0.4, tabs = ['view1', 'history'] }",
    ] {
        let mut windows = after([Change::Type(text.into())]);
        assert_eq!((windows.fault(), &windows.arrangement), (None, &plain));
        windows.change(Change::Open("windows")).unwrap();
        assert!(!differ(&read::read(&windows.text, &PLAN).unwrap(), &windows.arrangement));
    }
}

#[test]
fn the_window_that_is_typed_in_stays() {
    let windows = after([Change::Reveal("windows"), Change::Type(String::new())]);
    assert_eq!((windows.text(), Vec::from_iter(windows.open())), ("", vec![window("windows")]));
}

#[test]
fn a_window_that_leaves_uncovers_the_tab_that_was_in_front_before() {
    let windows = after([Change::Open("view"), Change::Dock(DockCommand::Close(window("view 2")))]);
    assert_eq!(windows.text(), PLAN.default);
}

#[test]
fn too_many_windows_are_refused() {
    let mut windows = after(vec![Change::Open("view"); MOST_WINDOWS - 3]);
    assert!(windows.change(Change::Open("stack")).is_err());
    assert!(read::read(&windows.text, &PLAN).is_ok());
}

fn any_change(windows: &Windows, [what, one, other]: [usize; 3]) -> Change {
    let open: Vec<Window> = windows.open().collect();
    let pick = |at: usize| open.get(at % open.len().max(1)).copied();
    let side = [Side::Left, Side::Right, Side::Top, Side::Bottom][other % 4];
    let (Some(window), Some(target), 2..) = (pick(one), pick(other), what) else {
        return Change::Open(["view", "stack", "history"][one % 3]);
    };
    Change::Dock(match what {
        2 => DockCommand::Close(window),
        3 => DockCommand::Show(window),
        4 => DockCommand::Resize(one % 4, other as f64 / 100.0),
        5 => DockCommand::Put(window, Place::Among(target, one % 3)),
        6 => DockCommand::Put(window, Place::Edge(side)),
        7 => DockCommand::Put(window, Place::Floating(Rect::new(1.0, 2.0, 300.0, 400.0))),
        _ => DockCommand::Put(window, Place::Beside(target, side)),
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_text_always_says_what_is_on_screen_and_keeps_every_comment(
        steps in prop::collection::vec([0..10_usize, 0..100, 0..100], 0..28),
    ) {
        let mut windows = after([]);
        for step in steps {
            windows.change(any_change(&windows, step)).unwrap();
            let mut shown = windows.arrangement.clone();
            for region in &mut shown.docked {
                if let Region::Row(share) | Region::Column(share) = region {
                    *share = (*share * 1e4).round() / 1e4;
                }
            }
            prop_assert!(!differ(&read::read(&windows.text, &PLAN).unwrap(), &shown), "{}", windows.text);
            prop_assert_eq!(windows.text.matches('#').count(), 5);
        }
    }
}
