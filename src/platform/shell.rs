//! Answers winit: opens the window and the graphics device, opens that again if it is lost, and
//! closes the app.

use std::time::{Duration, Instant};

use anyhow::Context;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::alarm::Alarm;
use super::devices::Devices;
use super::driver_threads::spread_driver_threads;
use super::placed_window::PlacedWindow;
use super::running::Running;
use super::surface::Surface;
use super::translate::Translator;
use super::{Outputs, Signal, Signals, WindowOptions, system, without_source_path};
use crate::app::App;
use crate::input::Input;
use crate::job::Job;
use crate::render::{first_that_works, modern_instance};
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
    was_software: bool,
    give_up_at: Instant,
    next_try: Instant,
}

pub struct Shell<'a> {
    /// The game is in one of these two until it is closed.
    waiting: Option<Waiting>,
    running: Option<Running>,
    /// In this order, since the devices use the window.
    window: Option<(Devices, PlacedWindow)>,
    instance: Option<Job<wgpu::Instance>>,
    translator: Translator,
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
            translator: Translator::default(),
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
        let game = match (self.running.take(), self.waiting.take()) {
            (Some(running), _) => Some(running.engine.finish()),
            (_, Some(Waiting { app, tools, loss: Some(_) })) => Some((app, tools)),
            // It never began.
            _ => None,
        };
        if let Some((mut app, tools)) = game {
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
        self.window = Some((devices, window));
        self.start_drawing(event_loop)?;
        self.quit_at = self.options.quit_after.map(|after| Instant::now() + after);
        Ok(())
    }

    /// With the best adapter that can present to the window and run the shaders.
    fn start_drawing(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let (Some((_, window)), Some(Waiting { app, tools, loss })) =
            (&self.window, &mut self.waiting)
        else {
            return Ok(());
        };
        let instance = self.instance.take().map_or_else(modern_instance, Job::wait);
        let display = Box::new(event_loop.owned_display_handle());
        // While a card is away, Windows still offers its software driver.
        let awaits_a_card = loss
            .as_ref()
            .is_some_and(|loss| !loss.was_software && Instant::now() < loss.give_up_at);
        let (surface, renderer) = first_that_works(&instance, Some(display), |gpu| {
            if awaits_a_card && gpu.is_software() {
                return Err("the graphics card may come back".to_owned());
            }
            let surface = Surface::open(&gpu, window.raw(), app.settings().vsync)?;
            let renderer = tools.renderer(app, &gpu, surface.presenter.format());
            Ok((surface, renderer.map_err(|mistake| mistake.to_string())?))
        })?;
        spread_driver_threads(renderer.gpu());
        let Some(Waiting { app, tools, loss }) = self.waiting.take() else { return Ok(()) };
        let engine = match loss {
            Some(_) => Engine::after_loss(app, tools, renderer),
            None => {
                let engine = Engine::new(app, tools, renderer)?;
                // Not before, or it would stand empty while the device opens and shaders compile.
                window.show();
                engine
            }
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
            let (was_software, shaders) = (lost.engine.gpu().is_software(), lost.engine.shaders());
            let (app, mut tools) = lost.engine.finish();
            tools.looks.note_device_loss(shaders);
            let loss = Some(Loss { was_software, give_up_at: now + PATIENCE, next_try: now });
            self.waiting = Some(Waiting { app, tools, loss });
        }
        let Some(Waiting { loss: Some(loss), .. }) = &mut self.waiting else { return Ok(None) };
        if now < loss.next_try {
            return Ok(Some(loss.next_try));
        }
        loss.next_try = now + REOPEN_INTERVAL;
        let is_patient = now < loss.give_up_at;
        match self.start_drawing(event_loop) {
            Ok(()) => Ok(None),
            Err(_) if is_patient => Ok(Some(now + REOPEN_INTERVAL)),
            Err(error) => Err(error),
        }
    }

    fn input(&mut self, input: Input, event_loop: &ActiveEventLoop) {
        if let Some(running) = &mut self.running {
            return running.input(input);
        }
        // With no picture nobody can play, or be asked about unsaved work.
        match (&mut self.waiting, input) {
            (_, Input::CloseRequested) => event_loop.exit(),
            (
                Some(Waiting { app, .. }),
                input @ (Input::Focus(_)
                | Input::Reader(_)
                | Input::PadReleased(_)
                | Input::PadUnplugged),
            ) => app.input(input),
            _ => {}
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
        if let Some(running) = &mut self.running {
            running.handle(&event);
            if self.translator.is_device_loss_drill(&event) {
                return running.engine.gpu().lose();
            }
        }
        // While the window is dragged on Windows, nothing else follows a frame.
        if system::SLEEPS_WHILE_DRAGGED && event == WindowEvent::RedrawRequested {
            self.finish_turn(event_loop);
        }
        for input in self.translator.translate(event) {
            self.input(input, event_loop);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match (signal, &mut self.running) {
            (Signal::Quit, _) => event_loop.exit(),
            (Signal::Input(input), _) => self.input(input, event_loop),
            (Signal::Reader(event), _) => {
                let Some((devices, _)) = &self.window else { return };
                if let Some(input) = devices.reader.input_of(event) {
                    self.input(input, event_loop);
                }
            }
            (Signal::Wake, Some(running)) => {
                running.catch_up();
                running.ask_for_redraw();
                self.finish_turn(event_loop);
            }
            (Signal::Problem(problem), Some(running)) => {
                running.engine.app.warn(problem);
                running.ask_for_redraw();
            }
            (Signal::Wake | Signal::Problem(_), None) => {}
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
