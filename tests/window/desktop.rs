//! An X server of the test's own, and what can be done to the windows on it.

use std::process::{Command, Stdio};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, MapState, Window,
};
use x11rb::rust_connection::RustConnection;

use crate::home::Home;
use crate::picture::Picture;
use crate::process::{PATIENCE, Process, lines_of, output_of, wait_for, wait_until};

pub struct Desktop {
    pub home: Home,
    display: String,
    connection: RustConnection,
    window_manager: Option<Process>,
    server: Process,
}

impl Desktop {
    pub fn new() -> Desktop {
        let home = Home::new();
        // Without -noreset the server starts afresh whenever its last client leaves.
        let arguments = "-displayfd 1 -noreset -nolisten tcp -screen 0 1024x768x24".split(' ');
        let mut server = Process::start(
            home.command("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let displays = lines_of(server.0.stdout.take(), |number| format!(":{number}"));
        let display = displays.recv_timeout(PATIENCE).expect("Xvfb did not start");
        let (connection, _) = RustConnection::connect(Some(&display)).unwrap();
        let desktop = Desktop { home, display, connection, window_manager: None, server };
        // The pointer starts in the middle, where it would hover over buttons.
        desktop.xdotool("mousemove 1023 767");
        desktop
    }

    pub fn with_window_manager() -> Desktop {
        let mut desktop = Desktop::new();
        let mut openbox = desktop.command("openbox", "--sm-disable --startup");
        openbox.arg("touch managed").stdout(Stdio::null()).stderr(Stdio::null());
        desktop.window_manager = Some(Process::start(&mut openbox));
        wait_until("openbox to start", || desktop.home.path("managed").exists());
        desktop
    }

    /// Spaces separate the arguments.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.home.command(program);
        command.args(arguments.split_whitespace()).env("DISPLAY", &self.display);
        command
    }

    #[track_caller]
    pub fn run(&self, program: &str, arguments: &str) -> String {
        output_of(&mut self.command(program, arguments))
    }

    #[track_caller]
    pub fn xdotool(&self, arguments: &str) -> String {
        self.run("xdotool", arguments)
    }

    /// Waits for the process to show a window with the game's application id.
    #[track_caller]
    pub fn window_of(&self, process: &Process) -> Window {
        let search = format!("search --all --onlyvisible --pid {} --class wobbot", process.0.id());
        wait_for("the window", || {
            let found = self.command("xdotool", &search).output().unwrap().stdout;
            String::from_utf8_lossy(&found).trim().parse().ok()
        })
    }

    pub fn is_shown(&self, window: Window) -> bool {
        let attributes = self.connection.get_window_attributes(window).unwrap().reply().unwrap();
        attributes.map_state == MapState::VIEWABLE
    }

    pub fn focused(&self) -> Window {
        self.connection.get_input_focus().unwrap().reply().unwrap().focus
    }

    pub fn focus(&self, window: Window) {
        let verb = if self.window_manager.is_some() { "windowactivate" } else { "windowfocus" };
        self.xdotool(&format!("{verb} {window}"));
        wait_until("the focus", || self.focused() == window);
    }

    /// Sends what a window manager sends when the close button is clicked.
    pub fn ask_to_close(&self, window: Window) {
        let atom = |name| self.connection.intern_atom(false, name).unwrap().reply().unwrap().atom;
        let data = [atom(&b"WM_DELETE_WINDOW"[..]), AtomEnum::NONE.into(), 0, 0, 0];
        let message = ClientMessageEvent::new(32, window, atom(b"WM_PROTOCOLS"), data);
        self.connection.send_event(false, window, EventMask::NO_EVENT, message).unwrap();
        self.connection.flush().unwrap();
    }

    /// The window must lie wholly on the screen.
    pub fn capture(&self, window: Window) -> Picture {
        let size = self.connection.get_geometry(window).unwrap().reply().unwrap();
        let request = self.connection.get_image(
            ImageFormat::Z_PIXMAP,
            window,
            0,
            0,
            size.width,
            size.height,
            !0,
        );
        let image = request.unwrap().reply().unwrap();
        Picture(image.data.chunks(4).map(|bgrx| [bgrx[2], bgrx[1], bgrx[0]]).collect())
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked politely, the server removes its socket.
        self.server.signal("TERM");
        self.server.0.wait().ok();
    }
}
