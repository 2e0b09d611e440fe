//! Opens the window, and runs winit's event loop until the player quits.

mod alarm;
pub mod audio;
mod clipboard;
mod devices;
mod driver_threads;
mod gamepad;
mod heap;
mod key_names;
mod pacing;
mod placed_window;
#[cfg(any(windows, target_vendor = "apple"))]
mod plain_window;
mod reader;
mod running;
mod shell;
mod surface;
mod swapchain;
mod translate;

// Each system's module has the same few functions.
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_vendor = "apple", path = "macos.rs")]
#[cfg_attr(not(any(windows, target_vendor = "apple")), path = "linux/mod.rs")]
mod system;

use std::time::Duration;

use anyhow::{Context, anyhow};
use glam::UVec2;
use winit::event_loop::EventLoopProxy;

pub use driver_threads::spread_driver_threads;
pub use heap::keep_freed_memory;
pub use system::{KEYBOARD, show_failure, use_terminal};

use crate::app::App;
use crate::input::Input;
use crate::job::Job;
use crate::render::modern_instance;
use crate::screens::Request;
use crate::tools::Tools;
use shell::Shell;

pub struct WindowOptions {
    /// In physical pixels. With none, the window is where and as it was last time.
    pub size: Option<UVec2>,
    /// Draws every frame that it can, changed or not.
    pub is_continuous: bool,
    pub quit_after: Option<Duration>,
}

/// Where `--events`, `--record` and the profiler's results go.
pub trait Outputs {
    /// Writes those of `requests` that are lines, and tells whether to go on.
    fn write(&mut self, requests: &[Request], app: &mut App) -> bool;

    /// Closes the app, and writes all that is left.
    fn close(&mut self, app: App, tools: Tools);
}

/// Sent from other threads.
enum Signal {
    /// Something may need a look: a watched file, or a deadline that the loop has slept through.
    Wake,
    Input(Input),
    Reader(accesskit_winit::WindowEvent),
    Problem(String),
    Quit,
}

impl From<accesskit_winit::Event> for Signal {
    fn from(event: accesskit_winit::Event) -> Signal {
        Signal::Reader(event.window_event)
    }
}

/// The way from another thread to the event loop.
#[derive(Clone)]
struct Signals(EventLoopProxy<Signal>);

impl Signals {
    /// Once the loop has ended there is nobody to tell.
    fn send(&self, signal: Signal) {
        self.0.send_event(signal).ok();
    }
}

/// Plays until the player quits, then closes the app.
pub fn run(
    app: App,
    mut tools: Tools,
    options: WindowOptions,
    outputs: &mut dyn Outputs,
) -> anyhow::Result<()> {
    let instance = Job::start(modern_instance);
    let event_loop =
        system::event_loop().map_err(without_source_path).context(system::NO_WINDOW)?;
    let signals = Signals(event_loop.create_proxy());
    system::quit_when_told(signals.clone())?;
    let on_change = signals.clone();
    tools.looks.on_change(move || on_change.send(Signal::Wake));
    tools.profiler.is_continuous = options.is_continuous;

    let mut shell = Shell::new(app, tools, instance, options, signals, outputs);
    let ended = event_loop.run_app(&mut shell).context("the connection to the display was lost");
    shell.close().and(ended)
}

/// winit's errors start with the place in its own source that raised them.
fn without_source_path(error: impl ToString) -> anyhow::Error {
    let text = error.to_string();
    let place = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    anyhow!(place.map_or(text.clone(), |(_, cause)| cause.to_owned()))
}
