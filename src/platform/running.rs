//! An open window: its events become input, and frames are drawn only when one is due.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::event::WindowEvent;
use winit::window::Window;

use super::pacing::{Clock, Pacer};
use super::surface::Surface;
use super::system;
use crate::input::Input;
use crate::screens::Wake;
use crate::tools::Engine;

/// While game time passes the loop wakes this often, without drawing, to tell rest from a stall.
const HEARTBEAT: Duration = Duration::from_millis(250);
/// A frame that could not be shown is tried again after this long.
const RETRY: Duration = Duration::from_millis(100);
/// The same where the surface only needs configuring anew.
const QUICK_RETRY: Duration = Duration::from_millis(4);

/// A redraw comes within a refresh, unless the window is hidden or something has gone wrong.
const OVERDUE: Duration = Duration::from_millis(300);
const MONITOR_CHECK: Duration = Duration::from_millis(250);

pub struct Running {
    pub engine: Engine,
    surface: Surface,
    window: Arc<Window>,
    clock: Clock,
    pacer: Pacer,
    /// When the picture next needs a look, though nothing moves.
    next_look: Option<Instant>,
    /// A redraw that we did not ask for means that the window system has lost our picture.
    has_asked_for_redraw: bool,
    /// When a redraw that has not come is taken to be withheld.
    redraw_overdue_at: Option<Instant>,
    /// Wayland names no monitor before the first frame, and tells of no move to another.
    monitor_checked: Instant,
    is_occluded: bool,
}

impl Running {
    /// Draws the first frame.
    pub fn start(engine: Engine, surface: Surface, window: Arc<Window>) -> Running {
        let now = Instant::now();
        let mut running = Running {
            clock: Clock::new(now),
            pacer: Pacer::new(now),
            next_look: None,
            has_asked_for_redraw: false,
            is_occluded: false,
            redraw_overdue_at: None,
            monitor_checked: now,
            engine,
            surface,
            window,
        };
        running.follow_monitor();
        running.draw();
        // The first frame compiles the shaders, and no game time should pass over that.
        running.clock = Clock::new(Instant::now());
        running
    }

    /// Takes the events that concern the picture.
    pub fn handle(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::RedrawRequested => return self.draw(),
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Resized(_)
            | WindowEvent::ScaleFactorChanged { .. }
            | WindowEvent::Moved(_) => {
                self.follow_monitor();
                self.surface.measure();
            }
            _ => return,
        }
        self.engine.expose();
        self.ask_for_redraw();
    }

    pub fn catch_up(&mut self) {
        let seconds = self.clock.advance(Instant::now());
        self.engine.advance(seconds);
    }

    pub fn input(&mut self, input: Input) {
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

    pub fn ask_for_redraw(&mut self) {
        self.has_asked_for_redraw = true;
        self.redraw_overdue_at.get_or_insert_with(|| Instant::now() + OVERDUE);
        self.window.request_redraw();
    }

    fn follow_monitor(&mut self) {
        self.monitor_checked = Instant::now();
        self.pacer.set_rate(
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz()),
        );
    }

    fn is_visible(&self) -> bool {
        !self.is_occluded && self.surface.has_area()
    }

    fn draw(&mut self) {
        if self.monitor_checked.elapsed() >= MONITOR_CHECK {
            self.follow_monitor();
        }
        let (now, engine) = (Instant::now(), &mut self.engine);
        self.redraw_overdue_at = None;
        self.pacer.begin_frame(now);
        self.next_look = None;
        let Some(size) = self.surface.frame_size(engine.gpu()) else { return };
        let is_blank = self.surface.presenter.fit(engine.gpu(), size, engine.app.settings().vsync);
        // A swapchain that a lost device has failed to configure panics when asked for its texture.
        if engine.gpu().is_lost() {
            return;
        }
        engine.app.resize(size, self.window.scale_factor() as f32);
        let is_unasked = !std::mem::take(&mut self.has_asked_for_redraw);
        if is_blank || is_unasked {
            engine.expose();
        }
        let has_drawn = engine.frame(&mut *self.surface.presenter).is_some();
        let after = |wait: Duration| Some(now + wait);
        let looks = [
            match engine.wake() {
                Wake::NextFrame if has_drawn && !engine.app.settings().vsync => Some(now),
                Wake::NextFrame => Some(self.pacer.next_frame()),
                Wake::After(seconds) => after(Duration::from_secs_f64(seconds.min(3600.0))),
                Wake::Never => None,
            },
            after(if self.surface.presenter.is_outdated() { QUICK_RETRY } else { RETRY })
                .filter(|_| engine.is_output_stale()),
        ];
        self.next_look = looks.into_iter().flatten().min();
    }

    /// Asks for a frame if one is due, and tells when to wake.
    pub fn schedule(&mut self) -> Option<Instant> {
        let now = Instant::now();
        if self.redraw_overdue_at.take_if(|at| *at <= now).is_some() {
            system::free_withheld_redraw(&self.window);
        }
        let is_free_running =
            self.engine.tools.profiler.is_continuous && !self.engine.is_output_stale();
        let is_due = self.next_look.take_if(|at| *at <= now).is_some();
        if (is_due || is_free_running) && self.is_visible() {
            self.ask_for_redraw();
        }
        let heartbeat = self.engine.app.is_running().then(|| now + HEARTBEAT);
        let deadline =
            [self.next_look, heartbeat, self.redraw_overdue_at].into_iter().flatten().min();
        self.clock.sleep_until(now, deadline);
        deadline
    }
}
