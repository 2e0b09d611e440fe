"""The game played with a gamepad, through its own reading of /dev/input."""

import math
import time
from pathlib import Path

import tomllib
from desktop import DesktopTest, wait_for
from fake_pad import Devices, Pad, SonyPad

# A move in any direction leaves the middle.
OPEN_LEVEL = "*..../...../..@../...../....G"
# From the title screen's first button.
TO_STICKOCHET = ["Down", "Left", "Left", "A"]
TO_DRUNK_SIM = ["Down", "Right", "Right", "A"]
TO_EDITOR = ["Down", "Down", "Right", "Right", "A"]


class GamepadTest(DesktopTest):
    def setUp(self):
        super().setUp()
        self.start_x11()
        self.devices = Devices()
        self.addCleanup(self.devices.close)
        self.settings = self.home / ".config/wobbot/settings.toml"
        self.settings.parent.mkdir(parents=True)
        # So that the title screen comes to rest, and no practice ends by itself.
        self.settings.write_text("reduced_motion = true\npractice_seconds = 60\n")

    def open_game(self, *arguments):
        arguments = [*arguments, "--window", "640x400", "--mute"]
        game = self.play(*arguments, environment=self.devices.environment)
        self.focus_window()
        return game

    def open_title_screen(self):
        """With a pad that was there before the game started."""
        pad = self.devices.plug_in()
        game = self.open_game()
        wait_for("the pad to be read", pad.is_read.is_set)
        # A pad is ignored until the game has heard that it has the focus.
        wait_for("the game to rest", game.is_at_rest)
        return game, pad

    def open_level(self, kind=Pad):
        """With a pad that is plugged in during play."""
        game = self.open_game("--level", OPEN_LEVEL)
        # Once a key has been answered, the game knows that it has the focus.
        self.press("z")
        game.expect(event="unchanged")
        return game, self.plug_in(kind)

    def plug_in(self, kind=Pad):
        pad = self.devices.plug_in(kind)
        wait_for("the pad to be read", pad.is_read.is_set)
        return pad

    def assert_next(self, game, **fields):
        """Unlike `expect`, this lets no other event come first."""
        event = game.expect()
        self.assertEqual({name: event.get(name) for name in fields}, fields)

    def win_two_rounds(self, game, pad, mode):
        for steer in (pad.press, pad.flick):
            # Stickochet's only practice is a new player's warm-up.
            if mode == "drunk-sim" or steer == pad.press:
                game.expect(event="phase", phase="practice")
                pad.press("A")
            way = self.solution(game.expect(mode=mode, event="phase", phase="play"))
            steer(*way)
            for _ in way[1:]:
                self.assert_next(game, event="moved")
            self.assert_next(game, event="won", moves=len(way))

    def test_stickochet_is_started_and_won_with_the_d_pad_and_the_stick(self):
        game, pad = self.open_title_screen()
        pad.press(*TO_STICKOCHET)
        self.win_two_rounds(game, pad, "stickochet")

    def test_drunk_sim_is_started_and_won_with_the_d_pad_and_the_stick(self):
        game, pad = self.open_title_screen()
        pad.press(*TO_DRUNK_SIM)
        self.win_two_rounds(game, pad, "drunk-sim")

    def check_buttons(self, kind):
        game, pad = self.open_level(kind)
        pad.press("Up", "B", "RB", "X", "Y")
        self.assert_next(game, event="moved", at=[2, 0])
        for at in ([2, 2], [2, 0], [2, 2]):
            self.assert_next(game, event="restored", at=at)
        self.assert_next(game, event="hint")
        pad.flick("Left")
        self.assert_next(game, event="moved", at=[0, 2])
        pad.press("Select")
        self.assert_next(game, event="gave-up")

    def test_an_xbox_pad_undoes_redoes_resets_hints_and_gives_up(self):
        self.check_buttons(Pad)

    def test_a_sony_pad_has_its_buttons_in_the_same_places(self):
        self.check_buttons(SonyPad)

    def test_a_setting_is_changed_from_the_pause_menu(self):
        game, pad = self.open_level()
        # Settings is third from the end, and the volume is its second row.
        pad.press("Start", "Up", "Up", "Up", "A", "Down", "Left")
        volume = wait_for(
            "a volume", lambda: tomllib.loads(self.settings.read_text()).get("volume")
        )
        self.assertEqual(volume, 60)
        pad.press("B", "B", "Right")
        self.assert_next(game, event="moved", at=[4, 2], moves=1)

    def test_a_level_is_painted_and_saved(self):
        levels = self.home / ".local/share/wobbot/levels.txt"
        levels.parent.mkdir(parents=True)
        levels.write_text("@..*\n....\n.#..\nG...\n")
        _, pad = self.open_title_screen()
        pad.press(*TO_EDITOR)
        # The cursor starts at [1, 1], with the wall as its brush. Goop is the next brush.
        pad.press("A", "Down", "X", "Right", "RB", "A", "Up", "A", "B", "Start", "Down", "A")
        wait_for("the save", lambda: ".#..\nG" not in levels.read_text())
        self.assertEqual(levels.read_text(), "@..*\n.#..\n..~.\nG...\n")

    def test_unplugging_pauses_and_the_pad_works_when_it_is_back(self):
        game, pad = self.open_level()
        pad.hold("Up")
        self.assert_next(game, event="moved", at=[2, 0])
        pad.unplug()
        wait_for("the pad to be dropped", pad.is_dropped.is_set)
        wait_for("the game to rest", game.is_at_rest)
        # Down would move the robot if no menu were open.
        self.plug_in().press("Down", "B", "Right")
        self.assert_next(game, event="moved", at=[4, 0], moves=2)

    def test_drift_and_diagonals_make_no_move(self):
        game, pad = self.open_level()
        for x, y in [(0.5, 0), (0, -0.5), (0.7, 0.7), (-0.8, 0.5), (0.5, -0.8)]:
            pad.stick(x, y)
            pad.stick(0, 0)
        pad.cross(1, 1)
        pad.cross(0, 0)
        pad.flick("Left")
        self.assert_next(game, event="moved", at=[0, 2], moves=1)

    def test_an_idle_or_trembling_pad_leaves_the_game_asleep(self):
        game, pad = self.open_title_screen()
        self.assertTrue(game.is_at_rest())
        # Only the thread that reads the pad must wake for each report.
        before = self.wakeups_by_thread(game)
        for step in range(100):
            pad.stick(0.2 * math.cos(step), 0.2 * math.sin(step))
            time.sleep(0.005)
        wait_for("the game to rest", game.is_at_rest)
        woken = self.wakeups_by_thread(game) - before
        self.assertEqual(len(woken), 1, woken)

    def wakeups_by_thread(self, game):
        statuses = Path(f"/proc/{game.process.pid}/task").glob("*/status")
        return {
            (status.parent.name, line)
            for status in statuses
            for line in status.read_text().splitlines()
            if line.startswith("voluntary_ctxt")
        }
