//! The Shader document, and the operators that use one.

#![forbid(unsafe_code)]
