//! The library's tests, as one binary, so that they are linked once. A new file must be named here.

mod answers;
mod common;
mod design;
mod exit;
mod exit_properties;
mod formats;
mod generate;
mod generate_golden;
mod glide;
mod layers;
mod mechanics;
#[cfg(feature = "pictures")]
mod render;
#[cfg(feature = "pictures")]
mod render_mechanics;
#[cfg(feature = "pictures")]
mod render_terminal;
mod route;
mod route_doubts;
mod route_memory;
mod route_random;
mod slide;
