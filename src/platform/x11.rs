//! What X11 needs beyond winit.

use anyhow::ensure;
use winit::platform::x11::WindowAttributesExtX11;
use winit::window::WindowAttributes;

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
