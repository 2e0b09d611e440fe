//! A player's folders, thrown away after the test.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::process::output_of;

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A command that runs in this home, cut off from the desktop of whoever runs the tests.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("HOME", self.0.path())
            .env("XDG_RUNTIME_DIR", self.0.path())
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("XDG_DATA_HOME", self.path("data"))
            // Shared, so that the driver compiles each shader once.
            .env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"))
            .env("WINIT_X11_SCALE_FACTOR", "1")
            // As on a real GPU.
            .env("WOBBOT_SWAPCHAIN", "1");
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "WGPU_BACKEND", "WOBBOT_LOG"] {
            command.env_remove(name);
        }
        command
    }

    /// The game with no display. Spaces separate the arguments.
    pub fn wobbot(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_wobbot"));
        command.args(arguments.split_whitespace());
        command
    }

    /// The one line of JSON that a command prints.
    pub fn ask(&self, arguments: &str) -> Value {
        serde_json::from_str(&output_of(&mut self.wobbot(arguments))).unwrap()
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_slice(&std::fs::read(self.path(name)).unwrap()).unwrap()
    }
}
