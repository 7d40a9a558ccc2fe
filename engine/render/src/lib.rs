//! Draws meshes with a graphics adapter.

#![forbid(unsafe_code)]
