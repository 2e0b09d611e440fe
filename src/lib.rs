//! Wobbot: two perpetual puzzle games. docs/architecture.md tells how the modules fit together.

// Only `platform` makes exceptions, for calls into Windows and libwayland.
#![deny(unsafe_code)]

pub mod app;
pub mod assets;
pub mod cli;
pub mod editor;
pub mod files;
pub mod input;
pub mod job;
pub mod platform;
pub mod render;
pub mod rules;
pub mod scene;
pub mod screens;
pub mod session;
pub mod store;
pub mod tools;
pub mod ui;
pub mod view;
