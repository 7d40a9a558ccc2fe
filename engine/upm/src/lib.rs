//! UPM model files in and out, with their GLSL shaders.

#![forbid(unsafe_code)]
