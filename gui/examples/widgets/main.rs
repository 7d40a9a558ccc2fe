//! Every widget on one zoomable sheet: `cargo run --release -p werkbank-gui --example widgets`.

mod card;
mod cards;
mod sheet;

use werkbank_gui::{Size, WindowError};

fn main() -> Result<(), WindowError> {
    werkbank_gui::run(sheet::Sheet::default(), Size::new(1600.0, 1000.0))
}
