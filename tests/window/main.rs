//! The real binary in a real window: each test has an X server and player's folders of its own,
//! presses keys with xdotool, and reads `--events` and the window's pixels.
#![cfg(target_os = "linux")]

mod desktop;
mod game;
mod home;
mod picture;
mod process;

mod clocks;
mod graphics;
mod hot_reload;
mod keyboard;
mod rounds;
mod saves;
mod tools;
