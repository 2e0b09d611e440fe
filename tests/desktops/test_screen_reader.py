"""The game as a blind player has it, over AT-SPI."""

import re
import subprocess
from pathlib import Path

from desktop import DesktopTest, Lines, wait_for

SMALL = ("--window", "640x400", "--mute")


class ScreenReader(DesktopTest):
    def setUp(self):
        super().setUp()
        self.start_x11(has_window_manager=True)
        self.environment["GSETTINGS_BACKEND"] = "memory"
        bus = ["dbus-daemon", "--session", "--print-address", f"--address=unix:dir={self.home}"]
        address = Lines(self.start(*bus, stdout=subprocess.PIPE).stdout).wait_for("unix:")
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = address

    def start_reader(self):
        self.output_of(
            *["dbus-send", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus"],
            *["org.freedesktop.DBus.Properties.Set", "string:org.a11y.Status"],
            *["string:ScreenReaderEnabled", "variant:boolean:true"],
        )
        pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
        script = Path(__file__).with_name("screen_reader.py")
        self.reader = self.start("/usr/bin/python3", script, **pipes)
        self.addCleanup(self.reader.stdin.close)
        self.heard = Lines(self.reader.stdout)
        self.hear("ready")

    def hear(self, words):
        """Gives the line that has these words, and forgets it."""
        try:
            line = self.heard.wait_for(words)
        except AssertionError as error:
            raise AssertionError(error, self.heard.all) from None
        self.heard.all.remove(line)
        return line

    def command(self, line):
        print(line, file=self.reader.stdin, flush=True)

    def tree(self):
        self.command("tree")
        return self.hear("tree ")

    def open(self, *arguments):
        self.start_reader()
        game = self.play(*arguments, *SMALL)
        self.focus_window()
        return game

    def test_menus_are_read_and_used(self):
        self.open()
        self.hear("Start the Journey")
        self.command("click Settings")
        self.hear("focus spin button: Look")
        self.press("Down", "Left")
        self.hear("Volume, 60%")
        self.assertNotIn("Start the Journey", self.tree())

    def test_stickochet_is_explored_and_played(self):
        self.open("--level", "@~.*/.#../...G")
        self.hear("Robot at row 1, column 1. Star at row 1, column 4. Heart at row 3, column 4.")
        self.assertEqual(self.tree().count("table cell: "), 12)
        self.press("shift+Down", "shift+Right")
        self.hear("focus table cell: wall; row 2, column 2")
        for key, words in [
            ("Up", "Blocked up"),
            ("Up", "Blocked up"),
            ("Right", "Went right to row 1, column 2, in goop"),
            ("Right", "Went right to row 1, column 4, and took star 1 of 1"),
            ("Down", "on the heart"),
        ]:
            self.press(key)
            self.hear(words)

    def test_drunk_sim_is_won_by_ear(self):
        game = self.open("drunk-sim")
        self.hear("Practice")
        key_for = {}
        for key in ["Up", "Down", "Left", "Right"]:
            self.press(key)
            key_for[re.search(r"goes (\w+)", self.hear(f"The {key.lower()} key goes"))[1]] = key
        path = re.search(r"The path goes ([a-z0-9, ]+)\.", self.hear("Round 1"))[1]
        for way, steps in re.findall(r"([a-z]+) ?(\d*)", path):
            self.press(*[key_for[way]] * int(steps or 1))
        self.hear("took the star")
        game.expect(event="won", score=1)

    def test_with_no_reader_the_game_rests_and_a_later_one_is_served(self):
        game = self.play("--level", "@.*/..G", *SMALL)
        self.focus_window()
        self.press("Escape")
        wait_for("the game to rest", game.is_at_rest)
        self.start_reader()
        wait_for("the menu", lambda: "push button: Resume" in self.tree())
