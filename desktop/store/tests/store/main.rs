//! Tests of the store, on real files in temporary folders.

mod checkout;
mod files;
mod history;
mod outside_changes;
mod ownership;
mod refresh;
