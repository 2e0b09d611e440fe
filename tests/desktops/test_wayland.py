"""A plain Wayland desktop with no XWayland: sway, in a window of the test's X server."""

import json
import os
import subprocess
import time
from pathlib import Path

from desktop import WOBBOT, DesktopTest, Lines, wait_for

LEVEL = "@.*/..G"
OTHER = "@..*/.#../...G"


class Wayland(DesktopTest):
    def start_sway(self, backend, config=""):
        (self.home / "config").write_text(f"xwayland disable\ndefault_border none\n{config}\n")
        # sway will not run as root, so there it is told that it is someone else.
        as_a_user = ["unshare", "--map-user=1000", "--map-group=1000"] if os.getuid() == 0 else []
        options = {"WLR_BACKENDS": backend, "WLR_RENDERER": "pixman"}
        self.start(*as_a_user, "sway", "--config", "config", environment=options)
        control = wait_for("sway", lambda: next(self.home.glob("sway-ipc.*"), None))
        self.environment |= {"WAYLAND_DISPLAY": "wayland-1", "SWAYSOCK": str(control)}

    def start_desktop(self):
        self.start_x11()
        self.start_sway("x11")
        # With no window manager, keys go to the window under the pointer.
        wait_for("its output", lambda: "X11-1" in self.output_of("swaymsg", "-t", "get_outputs"))
        self.xdotool("mousemove", "5", "5")

    def wait_for_window(self, title):
        wait_for(title, lambda: f'"{title}"' in self.output_of("swaymsg", "-t", "get_tree"))

    def open(self):
        game = self.play("--level", LEVEL, "--mute", environment={"DISPLAY": ""})
        game.expect(level=LEVEL)
        self.wait_for_window("Wobbot")
        return game

    def code_of(self, level):
        return json.loads(self.output_of(WOBBOT, "solve", "--json", level))["code"]

    def test_copy_and_paste(self):
        self.start_desktop()
        game = self.open()
        self.press("ctrl+c")
        paste = ["sh", "-c", "wl-paste || true"]
        wait_for("the code", lambda: self.code_of(LEVEL) in self.output_of(*paste))
        self.start("wl-copy", "--foreground", f"Try {self.code_of(OTHER)} today")
        wait_for("the message", lambda: "today" in self.output_of(*paste))
        self.press("ctrl+v")
        game.expect(level=OTHER)
        self.press("ctrl+q")
        self.assertEqual((game.process.wait(60), game.errors.all), (0, []))

    def test_a_dropped_file_is_played(self):
        self.start_desktop()
        game = self.open()
        (self.home / "niveau à moi.txt").write_text(OTHER)
        source = ["/usr/bin/python3", Path(__file__).with_name("drag_source.py")]
        heard = Lines(self.start(*source, "niveau à moi.txt", stdout=subprocess.PIPE).stdout)
        self.wait_for_window("Files")
        time.sleep(1)
        self.xdotool("mousemove", "800", "300", "sleep", "0.2", "mousedown", "1")
        for x in range(780, 100, -60):
            self.xdotool("mousemove", str(x), "300", "sleep", "0.05")
        heard.wait_for("dragging")
        self.xdotool("sleep", "0.3", "mouseup", "1")
        game.expect(level=OTHER)

    def test_frames_follow_the_monitors_rate(self):
        self.start_sway("headless", "output * mode --custom 320x240@144Hz")
        game = self.play("--autoplay", "--mute", environment={"WOBBOT_LOG": "wobbot=debug"})
        game.errors.wait_for("frames are paced at 144 Hz")
