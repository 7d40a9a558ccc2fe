//! Tests of the store, on real files in temporary folders and on a disk in memory.

mod checkout;
mod data;
mod desktop;
mod faults;
mod files;
mod format_1;
mod history;
mod index;
mod joint;
mod machine;
mod memory;
mod model;
mod objects;
mod outside_changes;
mod ownership;
mod packs;
mod painting;
mod refresh;
mod sharing;
