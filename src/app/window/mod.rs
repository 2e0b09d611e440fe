//! The window: winit's events become input, and the pacer says when to draw.

mod clipboard;
mod pacing;
mod surface;
mod translate;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod x11;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Fullscreen, Icon, Window, WindowAttributes, WindowId};

use super::audio::Audio;
use super::{App, Engine, Input, Request, Tools, USUAL_SIZE, Wake, profiler};
use crate::job::Job;
use crate::render::Gpu;
use clipboard::Clipboard;
use pacing::{Clock, Pacer};
use surface::Surface;
use translate::Translator;

const NO_WINDOW: &str = "cannot open a window. Start Wobbot from a desktop, or set DISPLAY or WAYLAND_DISPLAY; \
    on Debian or Ubuntu it also needs `sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`. \
    With no display, --screenshot, generate, solve, bench and replay --verify still work";
/// While game time passes the loop wakes this often, without drawing, to tell rest from a stall.
const HEARTBEAT: Duration = Duration::from_millis(250);
/// A frame that could not be shown is tried again after this long.
const RETRY: Duration = Duration::from_millis(100);

pub struct WindowOptions {
    /// In physical pixels.
    pub size: Option<UVec2>,
    /// Draws every frame that it can, changed or not.
    pub is_continuous: bool,
    pub quit_after: Option<Duration>,
}

/// Sent from other threads.
enum Signal {
    FilesChanged,
    Pasted(String),
    Problem(String),
    Quit,
}

/// Plays until the player quits, then closes the app and gives back the tools. `deliver` is handed
/// the outbox after everything that may have filled it, and ends the game by returning false.
pub fn run(
    app: App,
    tools: Tools,
    options: WindowOptions,
    deliver: &mut dyn FnMut(&mut App) -> bool,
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
    tools.sources.on_change(signal(|| Signal::FilesChanged));

    let mut shell = Shell {
        waiting: Some((app, tools)),
        instance,
        open: None,
        failure: None,
        options,
        proxy,
        deliver,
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
    open: Option<Open>,
    failure: Option<anyhow::Error>,
    options: WindowOptions,
    proxy: EventLoopProxy<Signal>,
    deliver: &'a mut dyn FnMut(&mut App) -> bool,
}

struct Open {
    engine: Engine,
    surface: Surface,
    window: Arc<Window>,
    translator: Translator,
    clock: Clock,
    pacer: Pacer,
    audio: Audio,
    clipboard: Clipboard,
    quit_at: Option<Instant>,
    /// When the picture next needs a look, though nothing moves.
    next_look: Option<Instant>,
    /// A redraw that we did not ask for means that the window system has lost our picture.
    has_asked_for_redraw: bool,
    is_occluded: bool,
    /// As last asked of the window.
    is_fullscreen: bool,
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
        #[cfg(all(unix, not(target_vendor = "apple")))]
        x11::widen_connection(&window);
        let instance = self.instance.take().map_or_else(Gpu::modern_instance, Job::wait);
        let (gpu, surface) = Surface::open(event_loop, instance, window.clone(), settings.vsync)?;
        let Some((app, mut tools)) = self.waiting.take() else { return Ok(()) };
        tools.profiler.is_continuous = self.options.is_continuous;
        let now = Instant::now();
        let open = self.open.insert(Open {
            engine: Engine::new(app, tools, gpu, surface.format()),
            translator: Translator::default(),
            clock: Clock::new(now),
            pacer: Pacer::new(now),
            audio: Audio::default(),
            clipboard: Clipboard::new(self.proxy.clone()),
            quit_at: self.options.quit_after.map(|after| now + after),
            next_look: None,
            has_asked_for_redraw: false,
            is_occluded: false,
            is_fullscreen: settings.fullscreen,
            surface,
            window,
        });
        if self.options.is_continuous {
            log::info!(
                "{}, present mode {}",
                open.engine.gpu().name(),
                open.surface.present_mode()
            );
        }
        open.follow_monitor();
        open.draw();
        // The first frame compiles the shaders, and no game time should pass over that.
        open.engine.tools.profiler.reset();
        open.clock = Clock::new(Instant::now());
        Ok(())
    }

    /// Carries on with a new device and surface.
    fn recover(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let Some(Open { engine, surface, window, .. }) = self.open.as_mut() else { return Ok(()) };
        log::warn!("The graphics device was lost; opening it again.");
        let gpu = surface.reopen(event_loop)?;
        engine.replace_gpu(gpu, surface.format());
        window.request_redraw();
        Ok(())
    }

    fn fail_on(&mut self, result: anyhow::Result<()>, event_loop: &ActiveEventLoop) {
        if let Err(failure) = result {
            self.failure = Some(failure);
            event_loop.exit();
        }
    }

    fn close(&mut self) -> Option<Tools> {
        let Engine { mut app, tools, .. } = self.open.take()?.engine;
        app.close();
        (self.deliver)(&mut app);
        Some(tools)
    }
}

impl Open {
    fn catch_up(&mut self) {
        let seconds = self.clock.advance(Instant::now());
        self.engine.advance(seconds);
    }

    fn input(&mut self, input: Input) {
        // A command belongs to the tick at which it came, not to that of the last frame.
        self.catch_up();
        let is_urgent = !matches!(input, Input::PointerMoved(_));
        self.engine.app.input(input);
        if is_urgent {
            self.ask_for_redraw();
        } else {
            self.next_look = Some(self.pacer.next_frame());
        }
    }

    fn ask_for_redraw(&mut self) {
        self.has_asked_for_redraw = true;
        self.window.request_redraw();
    }

    fn follow_monitor(&mut self) {
        self.pacer.set_rate(
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz()),
        );
    }

    fn is_visible(&self) -> bool {
        !self.is_occluded && self.surface.has_area()
    }

    fn draw(&mut self) {
        let (now, engine) = (Instant::now(), &mut self.engine);
        self.pacer.begin_frame(now);
        self.next_look = None;
        let Some(size) = self.surface.fit(engine.gpu(), engine.app.settings().vsync) else {
            return;
        };
        engine.app.resize(size, self.window.scale_factor() as f32);
        engine.tools.profiler.present_mode = self.surface.present_mode();
        let is_unasked = !std::mem::take(&mut self.has_asked_for_redraw);
        if self.surface.take_is_blank() || is_unasked || engine.tools.profiler.is_continuous {
            engine.expose();
        }
        let has_drawn = engine.frame(&mut self.surface).is_some();
        let after = |wait: Duration| Some(now + wait);
        let looks = [
            match engine.app.wake() {
                Wake::NextFrame if has_drawn && !engine.app.settings().vsync => Some(now),
                Wake::NextFrame => Some(self.pacer.next_frame()),
                Wake::After(seconds) => after(Duration::from_secs_f64(seconds.min(3600.0))),
                Wake::Never => None,
            },
            after(profiler::REFRESH).filter(|_| engine.app.report.is_some()),
            after(if self.surface.is_outdated() { Duration::from_millis(4) } else { RETRY })
                .filter(|_| engine.is_output_stale()),
        ];
        self.next_look = looks.into_iter().flatten().min();
    }

    /// Does what the app has asked for, and tells whether to go on.
    fn serve(&mut self) -> bool {
        let app = &mut self.engine.app;
        let volume = if app.is_muted { 0.0 } else { app.settings().volume.0 as f32 / 100.0 };
        let cues = &mut app.outbox.cues;
        if volume > 0.0 {
            self.audio.open();
            cues.iter().for_each(|&cue| self.audio.play(cue, volume));
        }
        cues.clear();
        if std::mem::replace(&mut self.is_fullscreen, app.settings().fullscreen)
            != self.is_fullscreen
        {
            self.window.set_fullscreen(self.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        for request in app.requests.drain(..) {
            match request {
                Request::Copy(text) => self.clipboard.copy(text),
                Request::Paste => self.clipboard.paste(),
                Request::Quit => return false,
            }
        }
        self.quit_at.is_none_or(|at| Instant::now() < at)
    }

    /// Asks for a frame if one is due, and tells when to wake.
    fn schedule(&mut self) -> Option<Instant> {
        let now = Instant::now();
        let is_free_running =
            self.engine.tools.profiler.is_continuous && !self.engine.is_output_stale();
        let is_due = self.next_look.take_if(|at| *at <= now).is_some();
        if (is_due || is_free_running) && self.is_visible() {
            self.ask_for_redraw();
        }
        let heartbeat = self.engine.app.is_running().then(|| now + HEARTBEAT);
        [self.next_look, heartbeat, self.quit_at].into_iter().flatten().min()
    }
}

impl ApplicationHandler<Signal> for Shell<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = self.open(event_loop);
        self.fail_on(opened, event_loop);
    }

    fn new_events(&mut self, _: &ActiveEventLoop, _: winit::event::StartCause) {
        self.open.iter_mut().for_each(Open::catch_up);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::RedrawRequested => open.draw(),
            WindowEvent::Occluded(is_occluded) => {
                open.is_occluded = is_occluded;
                open.engine.expose();
                open.ask_for_redraw();
            }
            WindowEvent::Resized(_)
            | WindowEvent::ScaleFactorChanged { .. }
            | WindowEvent::Moved(_) => {
                open.follow_monitor();
                open.surface.measure();
                open.engine.expose();
                open.ask_for_redraw();
            }
            event if open.translator.is_device_loss_drill(&event) => open.engine.gpu().lose(),
            event => {
                open.translator.translate(event).into_iter().for_each(|input| open.input(input))
            }
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        let Some(open) = &mut self.open else { return };
        match signal {
            Signal::FilesChanged => {}
            Signal::Pasted(text) => open.input(Input::Pasted(text)),
            Signal::Problem(problem) => open.engine.app.warn(problem),
            Signal::Quit => event_loop.exit(),
        }
        open.ask_for_redraw();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.as_ref().is_some_and(|open| open.engine.gpu().is_lost())
            && self.failure.is_none()
        {
            let recovered = self.recover(event_loop);
            self.fail_on(recovered, event_loop);
        }
        let Some(open) = &mut self.open else { return };
        if !((self.deliver)(&mut open.engine.app) && open.serve()) {
            return event_loop.exit();
        }
        let deadline = open.schedule();
        open.clock.sleep_until(Instant::now(), deadline);
        event_loop.set_control_flow(deadline.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
