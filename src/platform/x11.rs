//! What X11 needs beyond winit.

use std::os::fd::BorrowedFd;

use anyhow::ensure;
use winit::platform::x11::WindowAttributesExtX11;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Window, WindowAttributes};

/// About one frame. The system caps it at its own limit.
const SEND_BUFFER_BYTES: usize = 4 << 20;

/// winit panics without this library.
pub fn check_libraries() -> anyhow::Result<()> {
    let is_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
    ensure!(
        is_wayland || xkbcommon_dl::x11::xkbcommon_x11_option().is_some(),
        "libxkbcommon-x11 is missing"
    );
    Ok(())
}

/// Sets the window's class, which is also its application id on Wayland.
pub fn with_application_id(attributes: WindowAttributes) -> WindowAttributes {
    attributes.with_name("wobbot", "wobbot")
}

/// Software Vulkan sends each whole frame down the connection to the server. With the usual small
/// buffer the two take turns some twenty times a frame, which costs a quarter of the frame rate.
#[expect(unsafe_code, reason = "Xlib tells its socket only through a C call")]
pub fn widen_connection(window: &Window) -> Option<()> {
    let RawDisplayHandle::Xlib(handle) = window.display_handle().ok()?.as_raw() else {
        return None;
    };
    let (xlib, display) = (x11_dl::xlib::Xlib::open().ok()?, handle.display?);
    // SAFETY: `window` keeps its display, and so the display's socket, open while it is borrowed.
    let socket =
        unsafe { BorrowedFd::borrow_raw((xlib.XConnectionNumber)(display.as_ptr().cast())) };
    rustix::net::sockopt::set_socket_send_buffer_size(socket, SEND_BUFFER_BYTES).ok()
}
