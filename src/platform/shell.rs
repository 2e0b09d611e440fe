//! Answers winit: opens the window and the graphics device, opens that again if it is lost, and
//! closes the app.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::alarm::Alarm;
use super::devices::Devices;
use super::placed_window::PlacedWindow;
use super::running::Running;
use super::surface::Surface;
use super::{Outputs, Signal, Signals, WindowOptions, system, without_source_path};
use crate::app::App;
use crate::assets::Shaders;
use crate::job::Job;
use crate::render::modern_instance;
use crate::tools::{Engine, Tools};

/// A driver that is being updated can be away for this long.
const PATIENCE: Duration = Duration::from_secs(120);
const REOPEN_INTERVAL: Duration = Duration::from_secs(1);

/// The game while it has no graphics device.
struct Waiting {
    app: App,
    tools: Tools,
    loss: Option<Loss>,
}

struct Loss {
    shaders: Arc<Shaders>,
    since: Instant,
    next_try: Instant,
}

pub struct Shell<'a> {
    /// The game is in one of these two until it is closed.
    waiting: Option<Waiting>,
    running: Option<Running>,
    /// In this order, since the devices use the window.
    window: Option<(Devices, PlacedWindow)>,
    instance: Option<Job<wgpu::Instance>>,
    options: WindowOptions,
    quit_at: Option<Instant>,
    alarm: Option<Alarm>,
    failure: Option<anyhow::Error>,
    signals: Signals,
    outputs: &'a mut dyn Outputs,
}

impl<'a> Shell<'a> {
    pub fn new(
        app: App,
        tools: Tools,
        instance: Job<wgpu::Instance>,
        options: WindowOptions,
        signals: Signals,
        outputs: &'a mut dyn Outputs,
    ) -> Shell<'a> {
        Shell {
            waiting: Some(Waiting { app, tools, loss: None }),
            running: None,
            window: None,
            instance: Some(instance),
            options,
            quit_at: None,
            alarm: system::SLEEPS_WHILE_DRAGGED.then(|| Alarm::new(signals.clone())),
            failure: None,
            signals,
            outputs,
        }
    }

    /// It can be called again, and gives what went wrong, if anything did.
    pub fn close(&mut self) -> anyhow::Result<()> {
        let was_running = self.running.take().map(|running| running.engine.finish());
        let was_waiting = self.waiting.take().filter(|waiting| waiting.loss.is_some());
        if let Some((mut app, tools)) =
            was_running.or(was_waiting.map(|lost| (lost.app, lost.tools)))
        {
            if let Some((devices, window)) = self.window.take() {
                window.remember(&mut app);
                devices.close();
            }
            self.outputs.close(app, tools);
        }
        self.failure.take().map_or(Ok(()), Err)
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let Some(Waiting { app, .. }) = self.waiting.as_ref().filter(|_| self.window.is_none())
        else {
            return Ok(());
        };
        let window = PlacedWindow::hidden(event_loop, self.options.size, app);
        let window = window.map_err(without_source_path).context(system::NO_WINDOW)?;
        let devices = Devices::new(event_loop, window.raw(), &self.signals);
        window.show();
        self.window = Some((devices, window));
        self.start_drawing(event_loop)?;
        self.quit_at = self.options.quit_after.map(|after| Instant::now() + after);
        Ok(())
    }

    fn start_drawing(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let (Some((_, window)), Some(waiting)) = (&self.window, &self.waiting) else {
            return Ok(());
        };
        let instance = self.instance.take().map_or_else(modern_instance, Job::wait);
        let vsync = waiting.app.settings().vsync;
        let (gpu, surface) = Surface::open(event_loop, &instance, window.raw(), vsync)?;
        let Some(Waiting { app, tools, loss }) = self.waiting.take() else { return Ok(()) };
        let format = surface.presenter.format();
        let engine = match loss {
            Some(loss) => Engine::after_loss(app, tools, &loss.shaders, gpu, format)?,
            None => Engine::new(app, tools, gpu, format)?,
        };
        self.running = Some(Running::start(engine, surface, window.raw().clone()));
        Ok(())
    }

    /// Tells when to try again, if the device is lost and cannot be opened yet.
    fn recover(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<Option<Instant>> {
        let now = Instant::now();
        // DX12 gives no new device while anything of the old one is held.
        if let Some(lost) = self.running.take_if(|running| running.engine.gpu().is_lost()) {
            log::warn!("The graphics device was lost; opening it again.");
            let loss = Some(Loss { shaders: lost.engine.shaders(), since: now, next_try: now });
            let (app, tools) = lost.engine.finish();
            self.waiting = Some(Waiting { app, tools, loss });
        }
        let Some(loss) = self.waiting.as_mut().and_then(|waiting| waiting.loss.as_mut()) else {
            return Ok(None);
        };
        if now < loss.next_try {
            return Ok(Some(loss.next_try));
        }
        loss.next_try = now + REOPEN_INTERVAL;
        let is_patient = now < loss.since + PATIENCE;
        match self.start_drawing(event_loop) {
            Err(_) if is_patient && self.waiting.is_some() => Ok(Some(now + REOPEN_INTERVAL)),
            started => started.map(|()| None),
        }
    }

    /// Does what the last events have asked for, and says when to wake.
    fn finish_turn(&mut self, event_loop: &ActiveEventLoop) {
        if self.failure.is_some() {
            return;
        }
        let recovered = self.recover(event_loop);
        let mut deadlines = vec![self.quit_at, self.stop_on(recovered, event_loop).flatten()];
        if let (Some(running), Some((devices, window))) = (&mut self.running, &mut self.window) {
            let app = &mut running.engine.app;
            deadlines.push(window.follow(app));
            let requests = app.take_requests();
            let goes_on = self.outputs.write(&requests, app);
            if !(devices.serve(requests, app) && goes_on) {
                event_loop.exit();
            }
            deadlines.push(running.schedule());
        }
        if self.quit_at.is_some_and(|at| Instant::now() >= at) {
            event_loop.exit();
        }
        let deadline = deadlines.into_iter().flatten().min();
        event_loop.set_control_flow(deadline.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        if let Some(alarm) = &self.alarm {
            alarm.set(deadline);
        }
    }

    fn stop_on<T>(&mut self, result: anyhow::Result<T>, event_loop: &ActiveEventLoop) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(failure) => {
                self.failure = Some(failure);
                event_loop.exit();
                None
            }
        }
    }
}

impl ApplicationHandler<Signal> for Shell<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = self.open(event_loop);
        self.stop_on(opened, event_loop);
    }

    fn new_events(&mut self, _: &ActiveEventLoop, _: StartCause) {
        if let Some(running) = &mut self.running {
            running.catch_up();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some((devices, window)) = &mut self.window {
            devices.hear(window.raw(), &event);
            window.hear(&event);
        }
        match &mut self.running {
            Some(running) => running.handle(event),
            None if event == WindowEvent::CloseRequested => event_loop.exit(),
            None => {}
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match (signal, &mut self.running) {
            (Signal::Quit, _) => event_loop.exit(),
            (_, None) => {}
            (Signal::Wake, Some(running)) => {
                running.catch_up();
                running.ask_for_redraw();
                self.finish_turn(event_loop);
            }
            (Signal::Input(input), Some(running)) => running.input(input),
            (Signal::Reader(event), Some(running)) => {
                if let Some(input) =
                    self.window.as_ref().and_then(|(devices, _)| devices.reader.input_of(event))
                {
                    running.input(input);
                }
            }
            (Signal::Problem(problem), Some(running)) => {
                running.engine.app.warn(problem);
                running.ask_for_redraw();
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.finish_turn(event_loop);
    }

    /// When macOS ends the game, as on logging out, this is the last that it hears.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.failure = self.close().err();
    }
}
