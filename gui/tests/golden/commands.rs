use werkbank_gui::Theme;

use crate::cards::commands::Commands;
use crate::solo::{solo, solo_in};

#[test]
fn menus_and_overlays_look_right() {
    solo::<Commands>(
        "click Basket; hover Add; hover Pear; golden menu; click Pear; key Ctrl+K; type pl; golden palette",
    );
    solo::<Commands>(
        "click Apple; key Ctrl+T; golden toast; click Basket; click Empty…; golden dialog",
    );
    solo_in::<Commands>(
        Theme::LIGHT,
        "click Plum; right-click Contents; key Down; key Down; golden context-menu-light",
    );
}

#[test]
fn a_menu_bar_follows_the_pointer_and_the_keys() {
    solo::<Commands>(
        "click Basket; click 'Take the last out'; expect Add; key Escape; expect-no Add",
    );
    solo::<Commands>(
        "click Plum; key Tab; key Enter; key Down; key Right; key Down; expect-focus Pear role=menu-item; key Enter; \
         expect Contents 'Plum, Pear'; expect-focus Basket; key Enter; key Right; type s; key Enter; expect Contents 'Pear, Plum'",
    );
    let mut driver = solo::<Commands>("");
    let view = driver.hover("View").unwrap();
    driver.click("Basket").unwrap();
    driver.send([werkbank_gui::Event::PointerMoved(view)]).unwrap();
    assert!(driver.find("Sorted").is_ok() && driver.find("Add").is_err());
}

#[test]
fn a_context_menu_opens_by_button_and_by_key() {
    solo::<Commands>(
        "right-click Contents; click Add; click Pear; expect Contents Pear; expect-no Add",
    );
    solo::<Commands>(
        "hover Contents; key Menu; key End; key Enter; expect Question; expect-focus Keep",
    );
}

#[test]
fn a_palette_ranks_titles_first_and_finds_initials() {
    solo::<Commands>(
        "key Ctrl+K; type 'add p'; key Down; key Enter; expect Contents Plum; key Ctrl+K; expect Search ''",
    );
    solo::<Commands>("key Ctrl+K; type etb; key Enter; expect Question");
    solo::<Commands>(
        "key Ctrl+K; type zzz; expect 'Nothing matches'; key Enter; key Escape; expect-no Search",
    );
}

#[test]
fn good_news_leaves_by_itself_and_bad_news_stays() {
    solo::<Commands>(
        "click Pear; key Ctrl+T; wait 2000; expect Notice; wait 2000; expect-no Notice",
    );
    solo::<Commands>(
        "click Pear; key Ctrl+T; hover Notice; wait 9000; expect Notice; leave; wait 1100; expect-no Notice",
    );
    solo::<Commands>("key Ctrl+T; wait 99000; click Notice; expect-no Notice");
}

#[test]
fn a_key_is_rebound_by_pressing_it() {
    solo::<Commands>(
        "click 'Key for take'; key Ctrl+K; expect 'Key for take' Ctrl+K; expect 'Key for palette' none; expect-no Search; \
         click Pear; key Ctrl+T; expect Contents Pear; key Ctrl+K; expect Contents ''",
    );
}

#[test]
fn things_and_files_are_dropped_only_where_they_are_taken() {
    solo::<Commands>(
        "drop Pear on View; expect Contents ''; drop Pear on Contents; drop-file /tmp/a.png; leave; drop-file b.png; \
         expect Contents 'Pear, a.png, b.png'",
    );
}
