//! Model files in and out.

#![forbid(unsafe_code)]
