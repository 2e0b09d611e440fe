//! Opens the window, and runs winit's event loop until the player quits.

pub mod audio;
mod clipboard;
mod key_names;
mod pacing;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod put_image;
mod running;
mod surface;
mod swapchain;
mod translate;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod x11;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Fullscreen, Icon, Window, WindowAttributes, WindowId};

use crate::app::{App, USUAL_SIZE};
use crate::input::Input;
use crate::job::Job;
use crate::render::Gpu;
use crate::screens::Request;
use crate::tools::{Engine, Tools};
use clipboard::Clipboard;
use running::Running;
use surface::Surface;

const NO_WINDOW: &str = "cannot open a window. Start Wobbot from a desktop, or set DISPLAY or WAYLAND_DISPLAY; \
    on Debian or Ubuntu it also needs `sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`. \
    With no display, --screenshot, generate, solve, bench and replay --verify still work";
pub struct WindowOptions {
    /// In physical pixels.
    pub size: Option<UVec2>,
    /// Draws every frame that it can, changed or not.
    pub is_continuous: bool,
    pub quit_after: Option<Duration>,
}

/// Where `--events` and `--record` go.
pub trait Outputs {
    /// Writes those of `requests` that are lines, and tells whether to go on.
    fn write(&mut self, requests: &[Request], app: &mut App) -> bool;

    /// Closes the app, and writes its last lines.
    fn close(&mut self, mut app: App) {
        app.close();
        self.write(&app.take_requests(), &mut app);
    }
}

/// Sent from other threads.
enum Signal {
    FilesChanged,
    Pasted(String),
    Problem(String),
    Quit,
}

/// Plays until the player quits, then closes the app and gives back the tools.
pub fn run(
    app: App,
    tools: Tools,
    options: WindowOptions,
    outputs: &mut dyn Outputs,
) -> anyhow::Result<Tools> {
    let instance = Some(Job::start(Gpu::modern_instance));
    #[cfg(all(unix, not(target_vendor = "apple")))]
    x11::check_libraries().context(NO_WINDOW)?;
    let event_loop =
        EventLoop::with_user_event().build().map_err(without_source_path).context(NO_WINDOW)?;
    let proxy = event_loop.create_proxy();
    let signal = |make: fn() -> Signal| {
        let proxy = proxy.clone();
        move || drop(proxy.send_event(make()))
    };
    ctrlc::set_handler(signal(|| Signal::Quit))?;
    tools.looks.on_change(signal(|| Signal::FilesChanged));

    let mut shell = Shell {
        waiting: Some((app, tools)),
        instance,
        running: None,
        failure: None,
        options,
        proxy,
        outputs,
    };
    let ended = event_loop.run_app(&mut shell).context("the connection to the display was lost");
    let closed = shell.close();
    shell.failure.map_or(ended, Err).and(closed.context("the window never opened"))
}

/// winit's errors start with the place in its own source that raised them.
fn without_source_path(error: impl ToString) -> anyhow::Error {
    let text = error.to_string();
    let place = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    anyhow!(place.map_or(text.clone(), |(_, cause)| cause.to_owned()))
}

struct Shell<'a> {
    /// Until there is a window to show them in.
    waiting: Option<(App, Tools)>,
    instance: Option<Job<wgpu::Instance>>,
    running: Option<Running>,
    failure: Option<anyhow::Error>,
    options: WindowOptions,
    proxy: EventLoopProxy<Signal>,
    outputs: &'a mut dyn Outputs,
}

fn attributes(options: &WindowOptions, is_fullscreen: bool) -> WindowAttributes {
    let size = options.size.map(|size| PhysicalSize::new(size.x, size.y).into());
    let icon =
        crate::assets::icon().and_then(|(side, pixels)| Icon::from_rgba(pixels, side, side).ok());
    let attributes = Window::default_attributes()
        .with_title("Wobbot")
        .with_window_icon(icon)
        .with_inner_size(size.unwrap_or(Size::from(LogicalSize::new(USUAL_SIZE.x, USUAL_SIZE.y))))
        .with_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
    #[cfg(all(unix, not(target_vendor = "apple")))]
    let attributes = x11::with_application_id(attributes);
    attributes
}

impl Shell<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let Some(settings) = self.waiting.as_ref().map(|(app, _)| app.settings().clone()) else {
            return Ok(());
        };
        let window = event_loop.create_window(attributes(&self.options, settings.fullscreen));
        let window = Arc::new(window.map_err(without_source_path).context(NO_WINDOW)?);
        let instance = self.instance.take().map_or_else(Gpu::modern_instance, Job::wait);
        let (gpu, surface) = Surface::open(event_loop, instance, window.clone())?;
        let Some((app, mut tools)) = self.waiting.take() else { return Ok(()) };
        tools.profiler.is_continuous = self.options.is_continuous;
        let engine = Engine::new(app, tools, gpu, surface.presenter.format())?;
        self.running = Some(Running::start(
            engine,
            surface,
            window,
            Clipboard::new(self.proxy.clone()),
            self.options.quit_after,
        ));
        Ok(())
    }

    fn fail_on(&mut self, result: anyhow::Result<()>, event_loop: &ActiveEventLoop) {
        if let Err(failure) = result {
            self.failure = Some(failure);
            event_loop.exit();
        }
    }

    fn close(&mut self) -> Option<Tools> {
        let (app, tools) = self.running.take()?.engine.finish();
        self.outputs.close(app);
        Some(tools)
    }
}

impl ApplicationHandler<Signal> for Shell<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = self.open(event_loop);
        self.fail_on(opened, event_loop);
    }

    fn new_events(&mut self, _: &ActiveEventLoop, _: StartCause) {
        if let Some(running) = &mut self.running {
            running.catch_up();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(running) = &mut self.running {
            running.handle(event);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        let Some(running) = &mut self.running else { return };
        match signal {
            Signal::FilesChanged => {}
            Signal::Pasted(text) => running.input(Input::Pasted(text)),
            Signal::Problem(problem) => running.engine.app.warn(problem),
            Signal::Quit => event_loop.exit(),
        }
        running.ask_for_redraw();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(running) = self.running.as_mut().filter(|_| self.failure.is_none()) else {
            return;
        };
        let recovered = running.recover_if_lost(event_loop);
        if running.serve(self.outputs) {
            event_loop.set_control_flow(
                running.schedule().map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
            );
        } else {
            event_loop.exit();
        }
        self.fail_on(recovered, event_loop);
    }
}
