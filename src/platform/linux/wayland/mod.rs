//! What Wayland needs beyond winit, on winit's own connection: the compositor gives the clipboard
//! and dropped files only to the client that has the window.

mod exchange;

pub use exchange::DataExchange;

use wayland_backend::client::{Backend, ObjectId};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Proxy};
use winit::raw_window_handle::{
    HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle,
};
use winit::window::Window;

/// `None` under X11.
///
/// # Safety
///
/// The connection, and all made with it, must be dropped before the window is.
#[expect(unsafe_code)]
unsafe fn connection_of(window: &Window) -> Option<Connection> {
    let RawDisplayHandle::Wayland(handle) = window.display_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: the window keeps its display open, and the caller keeps the window.
    Some(Connection::from_backend(unsafe {
        Backend::from_foreign_display(handle.display.as_ptr().cast())
    }))
}

/// winit withholds redraws until the compositor answers the request that went with the last frame.
/// If that frame failed to be presented, the request was never sent, and this sends it.
#[expect(unsafe_code)]
pub fn commit(window: &Window) -> Option<()> {
    let RawWindowHandle::Wayland(handle) = window.window_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: the handle is a `wl_surface`, and neither it nor the connection outlives this call.
    let (connection, id) = unsafe {
        (
            connection_of(window)?,
            ObjectId::from_ptr(WlSurface::interface(), handle.surface.as_ptr().cast()),
        )
    };
    WlSurface::from_id(&connection, id.ok()?).ok()?.commit();
    connection.flush().ok()
}
