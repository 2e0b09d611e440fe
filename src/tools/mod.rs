//! The frame function, and the tools around it: looks and their hot reload, the profiler, headless
//! frames and the benchmark.

mod banner;
pub mod bench;
mod engine;
mod game_clock;
mod headless;
mod looks;
pub mod profiler;
mod screenshot;
mod watch;

pub use engine::{Engine, Output, Tools};
pub use headless::Headless;
pub use looks::Looks;
