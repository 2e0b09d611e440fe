//! What Windows does its own way.

use std::os::windows::io::AsRawHandle;
use std::sync::OnceLock;
use std::time::Duration;

use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, CTRL_CLOSE_EVENT, GetStdHandle, STD_ERROR_HANDLE,
    STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
use windows_sys::core::BOOL;
use winit::event_loop::EventLoop;

pub use super::plain_window::*;
use super::{Signal, Signals};
use crate::input::Keyboard;

pub const KEYBOARD: Keyboard = Keyboard::Pc;
pub const SLEEPS_WHILE_DRAGGED: bool = true;
/// With vsync, so that a key shows in the next frame.
pub const FRAMES_IN_FLIGHT: u32 = 1;

/// The program opens no console of its own, so it prints in the one that started it, if one did.
/// Output that goes to a pipe or a file stays there.
#[expect(unsafe_code)]
pub fn use_terminal() {
    let streams = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];
    // SAFETY: these take plain numbers and the process's own handles, and fail harmlessly where
    // there is no console.
    unsafe {
        let inherited = streams.map(|stream| GetStdHandle(stream));
        let is_redirected =
            inherited.map(|handle| matches!(GetFileType(handle), FILE_TYPE_DISK | FILE_TYPE_PIPE));
        // This can replace what `cmd` has redirected.
        AttachConsole(ATTACH_PARENT_PROCESS);
        for index in (0..streams.len()).filter(|&index| is_redirected[index]) {
            SetStdHandle(streams[index], inherited[index]);
        }
    }
}

/// For a player who started the game from its icon, and so has no standard error to read.
#[expect(unsafe_code)]
pub fn show_failure(message: &str) {
    if std::io::stderr().as_raw_handle().is_null() {
        let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<u16>>();
        let (message, title) = (wide(message), wide("Wobbot"));
        // SAFETY: both strings end in a zero, and outlive the call.
        unsafe {
            MessageBoxW(std::ptr::null_mut(), message.as_ptr(), title.as_ptr(), MB_ICONERROR)
        };
    }
}

pub fn event_loop() -> anyhow::Result<EventLoop<Signal>> {
    Ok(EventLoop::with_user_event().build()?)
}

/// On Ctrl-C in the terminal, and when that is closed.
#[expect(unsafe_code)]
pub fn quit_when_told(signals: Signals) -> anyhow::Result<()> {
    static SIGNALS: OnceLock<Signals> = OnceLock::new();
    extern "system" fn on_event(event: u32) -> BOOL {
        if let Some(signals) = SIGNALS.get() {
            signals.send(Signal::Quit);
        }
        // The process is ended as this returns. Windows waits five seconds, and the game needs less.
        if event == CTRL_CLOSE_EVENT {
            std::thread::sleep(Duration::from_secs(5));
        }
        1
    }
    SIGNALS.get_or_init(|| signals);
    // SAFETY: the handler is a plain function, and touches only what threads may share.
    let is_set = unsafe { SetConsoleCtrlHandler(Some(on_event), 1) } != 0;
    if is_set { Ok(()) } else { Err(std::io::Error::last_os_error().into()) }
}
