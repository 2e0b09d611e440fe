//! The window, with its size, place and full screen kept in step with what the player has chosen.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{UVec2, Vec2, vec2};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::error::OsError;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Icon, Window, WindowAttributes};

use super::system;
use crate::app::{App, USUAL_SIZE};
use crate::store::window_place::WindowPlace;

/// A first window takes at most this share of the screen, which leaves room for its frame and a dock.
const SHARE_OF_SCREEN: f32 = 0.86;
/// A window's size, place and state arrive apart, and agree after this long.
const SETTLING: Duration = Duration::from_millis(250);

pub struct PlacedWindow {
    window: Arc<Window>,
    /// `None` under `--window`, which is not remembered.
    place: Option<WindowPlace>,
    settles_at: Option<Instant>,
    /// As last asked of the window, and as it last was.
    wants_fullscreen: bool,
    was_fullscreen: bool,
}

impl PlacedWindow {
    /// `size` is in physical pixels.
    pub fn hidden(
        event_loop: &ActiveEventLoop,
        size: Option<UVec2>,
        app: &App,
    ) -> Result<PlacedWindow, OsError> {
        let is_fullscreen = app.settings().fullscreen;
        let icon = crate::assets::icon()
            .and_then(|(side, pixels)| Icon::from_rgba(pixels, side, side).ok());
        let attributes = Window::default_attributes()
            .with_title("Wobbot")
            .with_window_icon(icon)
            .with_visible(false)
            .with_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
        let (attributes, place) = match size {
            Some(size) => (attributes.with_inner_size(PhysicalSize::new(size.x, size.y)), None),
            None => {
                let place = first_place(event_loop, app.window_place());
                (placed(attributes, place), Some(place))
            }
        };
        let window = Arc::new(event_loop.create_window(system::window_attributes(attributes))?);
        // macOS takes a new window's position as that of its content, below the title bar.
        if let Some(corner) = place.and_then(|place| place.corner) {
            window.set_outer_position(PhysicalPosition::<i32>::from(corner));
        }
        Ok(PlacedWindow {
            window,
            place,
            settles_at: None,
            wants_fullscreen: is_fullscreen,
            was_fullscreen: false,
        })
    }

    pub fn raw(&self) -> &Arc<Window> {
        &self.window
    }

    pub fn show(&self) {
        self.window.set_visible(true);
        // X11 takes this only from a window that is on show.
        if self.place.is_some_and(|place| place.is_maximized) && !self.wants_fullscreen {
            self.window.set_maximized(true);
        }
    }

    pub fn hear(&mut self, event: &WindowEvent) {
        if matches!(event, WindowEvent::Resized(_) | WindowEvent::Moved(_)) {
            self.settles_at = Some(Instant::now() + SETTLING);
        }
    }

    /// Carries a change of full screen from the settings to the window, or back. Tells when to
    /// be called again.
    pub fn follow(&mut self, app: &mut App) -> Option<Instant> {
        if self.settles_at.take_if(|at| *at <= Instant::now()).is_some() {
            let is_fullscreen = system::is_fullscreen(&self.window);
            if is_fullscreen != self.was_fullscreen {
                self.was_fullscreen = is_fullscreen;
                app.change_settings(|settings| settings.fullscreen = is_fullscreen);
            }
            self.note_place();
        }
        if app.settings().fullscreen != self.wants_fullscreen {
            self.wants_fullscreen = app.settings().fullscreen;
            self.window
                .set_fullscreen(self.wants_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        self.settles_at
    }

    /// While it fills the screen, the size that it will go back to is kept.
    fn note_place(&mut self) {
        let (window, Some(place)) = (&self.window, &mut self.place) else { return };
        let size = window.inner_size().to_logical::<u32>(window.scale_factor());
        let is_away = window.is_minimized() == Some(true) || size.width.min(size.height) == 0;
        if self.was_fullscreen || self.wants_fullscreen || is_away {
            return;
        }
        place.is_maximized = window.is_maximized();
        if !place.is_maximized {
            place.size = size.into();
            place.corner = window.outer_position().ok().map(Into::into);
        }
    }

    pub fn remember(mut self, app: &mut App) {
        if self.settles_at.is_some() {
            self.note_place();
        }
        if let Some(place) = self.place {
            app.keep_window_place(place);
        }
    }
}

fn placed(attributes: WindowAttributes, place: WindowPlace) -> WindowAttributes {
    let attributes = attributes.with_inner_size(LogicalSize::<u32>::from(place.size));
    match place.corner {
        Some(corner) => attributes.with_position(PhysicalPosition::<i32>::from(corner)),
        None => attributes,
    }
}

/// The remembered place, as far as today's monitors allow.
fn first_place(event_loop: &ActiveEventLoop, remembered: Option<WindowPlace>) -> WindowPlace {
    let corner = remembered.and_then(|place| place.corner);
    let own = corner.and_then(|corner| {
        event_loop.available_monitors().find(|monitor| can_grab(monitor, corner))
    });
    let corner = corner.filter(|_| own.is_some());
    // Wayland names no primary monitor.
    let monitor = own
        .or_else(|| event_loop.primary_monitor())
        .or_else(|| event_loop.available_monitors().next());
    let screen = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()));
    let screen =
        screen.map(|size| vec2(size.width, size.height)).filter(|size| size.min_element() > 1.0);
    let screen = screen.unwrap_or(Vec2::MAX);

    let usual = USUAL_SIZE.as_vec2();
    let size = match remembered {
        Some(place) => UVec2::from(place.size).as_vec2().max(Vec2::splat(120.0)).min(screen),
        None => usual * (screen * SHARE_OF_SCREEN / usual).min_element().min(1.0),
    };
    let is_maximized = remembered.is_some_and(|place| place.is_maximized);
    WindowPlace { size: size.as_uvec2().into(), corner, is_maximized }
}

/// Whether the start of the title bar of a window at `corner` is on this monitor.
fn can_grab(monitor: &MonitorHandle, [x, y]: [i32; 2]) -> bool {
    const INSET: i64 = 24;
    let (origin, size) = (monitor.position(), monitor.size());
    let is_within = |at: i32, start: i32, length: u32| {
        (0..i64::from(length) - INSET).contains(&(i64::from(at) + INSET - i64::from(start)))
    };
    is_within(x, origin.x, size.width) && is_within(y, origin.y, size.height)
}
