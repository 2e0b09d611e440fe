"""The window under an X11 window manager."""

import subprocess
import time

from desktop import DesktopTest, Lines, wait_for

CLIPBOARD_MANAGER = """
import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk

def take_over(*_):
    print(Gtk.Clipboard.get(Gdk.SELECTION_CLIPBOARD).wait_for_text(), flush=True)

widget, name = Gtk.Invisible(), Gdk.Atom.intern("CLIPBOARD_MANAGER", False)
widget.realize()
Gtk.selection_owner_set(widget, name, Gdk.CURRENT_TIME)
widget.connect("selection-request-event", take_over)
print("ready", flush=True)
Gtk.main()
"""


class X11(DesktopTest):
    def setUp(self):
        super().setUp()
        self.start_x11("1920x1080", has_window_manager=True)

    def open(self, *arguments, **environment):
        self.game = self.play("--level", "@.*/..G", "--mute", *arguments, environment=environment)
        self.window = self.focus_window()
        self.press("r")
        self.game.expect(event="unchanged")

    def quit(self):
        self.press("ctrl+q")
        self.assertEqual(self.game.process.wait(60), 0)

    def wait_for_width(self, width):
        wait_for(f"a width of {width}", lambda: self.geometry(self.window)["WIDTH"] == width)

    def ask_window_manager(self, change):
        self.output_of("wmctrl", "-i", "-r", self.window, "-b", change)

    def test_the_first_window_fits_a_screen_at_200_percent(self):
        self.open(WINIT_X11_SCALE_FACTOR="2")
        place = self.geometry(self.window)
        self.assertTrue(place["WIDTH"] > 1400 and place["X"] + place["WIDTH"] <= 1920, place)
        self.assertLessEqual(place["Y"] + place["HEIGHT"], 1080)

    def test_size_and_place_are_remembered_unless_a_size_is_given(self):
        self.open()
        self.xdotool("windowsize", "--sync", self.window, "700", "500")
        self.xdotool("windowmove", "--sync", self.window, "300", "200")
        left = self.geometry(self.window) | {"WINDOW": 0}
        self.quit()
        self.open("--window", "320x240")
        self.wait_for_width(320)
        self.quit()
        for _ in range(2):
            self.open()
            self.assertEqual(self.geometry(self.window) | {"WINDOW": 0}, left)
            self.quit()

    def test_maximising_is_remembered_with_the_size_before_it(self):
        self.open()
        self.ask_window_manager("add,maximized_vert,maximized_horz")
        self.wait_for_width(1920)
        self.quit()
        self.open()
        self.wait_for_width(1920)
        self.ask_window_manager("remove,maximized_vert,maximized_horz")
        self.wait_for_width(1280)

    def test_one_f11_leaves_a_full_screen_that_the_window_manager_made(self):
        self.open("--window", "320x240")
        self.ask_window_manager("add,fullscreen")
        self.wait_for_width(1920)
        wait_for("the setting", (self.home / ".config/wobbot/settings.toml").exists)
        self.press("F11")
        self.wait_for_width(320)

    def test_what_was_copied_goes_to_the_clipboard_manager_on_quitting(self):
        manager = self.start("/usr/bin/python3", "-c", CLIPBOARD_MANAGER, stdout=subprocess.PIPE)
        heard = Lines(manager.stdout)
        heard.wait_for("ready")
        self.open("--window", "320x240")
        self.press("ctrl+c")
        time.sleep(0.2)
        self.assertEqual(heard.all, ["ready"])
        self.quit()
        self.assertRegex(heard.wait_for("-"), "^[0-9A-Z-]+$")
