use werkbank_gui::Theme;

use crate::cards::controls::Controls;
use crate::solo::{solo, solo_in};

#[test]
fn controls_look_right() {
    solo::<Controls>(
        "golden controls; click Mode; key Down; golden drop-down; key Escape; hover Amount; wait 700; golden tooltip",
    );
    solo_in::<Controls>(Theme::LIGHT, "scale 1.5; click Live; click Tint; golden controls-light");
}

#[test]
fn a_vector_changes_one_number_at_a_time() {
    solo::<Controls>(
        "click 'Offset y'; type 0.1; key Enter; expect 'Offset x' 0.250; expect 'Offset y' 0.100",
    );
}

#[test]
fn a_switch_flips_and_a_progress_bar_follows() {
    solo::<Controls>(
        "click Live; expect Live on; click Fill; expect Progress '100 %' role=progress; expect Fill disabled",
    );
}

#[test]
fn a_drop_down_works_by_keys_and_gives_the_focus_back() {
    solo::<Controls>(
        "click Name; key Tab; key Tab; expect-focus Mode; key Enter; expect-focus Multiply; key Down; key Down; key Enter; \
         expect Mode Overlay; expect-focus Mode; key Enter; key Tab; key Escape; expect Mode Overlay; expect-focus Mode",
    );
}
