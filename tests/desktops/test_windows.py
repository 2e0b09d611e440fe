"""wobbot.exe under Wine, with real keys."""

import json
import os
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path

from desktop import WOBBOT, DesktopTest, Lines, wait_for

HERE = Path(__file__).parent
SMALL = ("--window", "640x400", "--mute")
GUI_SUBSYSTEM = 2


class Windows(DesktopTest):
    @classmethod
    def setUpClass(cls):
        root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        folder = root / "Jeux de Zoë"
        folder.mkdir()
        cls.exe = shutil.copy(os.environ["WOBBOT_EXE"], folder)
        cls.prefix = root / "wine"
        library = [HERE / "process_prng.c", "-o", folder / "bcryptprimitives.dll", "-ladvapi32"]
        subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", *library], check=True)

    def setUp(self):
        super().setUp()
        self.start_x11(has_window_manager=True)
        self.environment |= {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            # Or Wine offers to download its .NET and its browser.
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
        }
        # Wine's services would keep the pipes of whatever first started them.
        self.prefix.mkdir(exist_ok=True)
        self.start("wineserver", "--foreground", "--persistent")
        self.addCleanup(self.output_of, "wineserver", "--kill")
        self.start("wine", "wineboot").wait()
        for folder in self.prefix.glob("drive_c/users/*/AppData/*/wobbot"):
            shutil.rmtree(folder)

    def play_exe(self, *arguments):
        game = self.play(*arguments, *SMALL, program=("wine", self.exe))
        first = game.expect(event="phase")
        self.focus_window()
        return game, first

    def print_of_exe(self, *arguments):
        return self.output_of("wine", self.exe, *arguments)

    def quit(self, game):
        self.press("ctrl+q")
        self.assertEqual(game.process.wait(60), 0, game.errors.all)

    def test_it_has_an_icon_and_no_console_yet_prints_through_a_pipe(self):
        image = Path(self.exe).read_bytes()
        (header,) = struct.unpack_from("<I", image, 0x3C)
        self.assertEqual(struct.unpack_from("<H", image, header + 92), (GUI_SUBSYSTEM,))
        icon = (HERE / "../../assets/icon.ico").read_bytes()
        length, start = struct.unpack_from("<II", icon, 14)
        self.assertTrue(icon[start : start + length] in image)
        self.assertEqual(self.print_of_exe("--version"), self.output_of(WOBBOT, "--version"))

    def test_it_prints_in_the_terminal_that_started_it(self):
        command = f"cd '{Path(self.exe).parent}' && wine cmd /c wobbot.exe --version"
        self.assertIn("wobbot", self.output_of("script", "--quiet", "-c", command, "/dev/null"))

    def test_cmd_can_redirect_what_it_prints(self):
        command = f"cd '{Path(self.exe).parent}' && wine cmd /c 'wobbot.exe --version >out.txt'"
        self.output_of("script", "--quiet", "-c", command, "/dev/null")
        self.assertIn("wobbot", Path(self.exe).with_name("out.txt").read_text())

    def test_a_file_that_another_program_holds_is_replaced_once_it_is_let_go(self):
        screenshot = ("--window", "64x64", "--screenshot", "held.png")
        self.output_of(WOBBOT, *screenshot)
        before = (self.home / "held.png").read_bytes()
        self.output_of("x86_64-w64-mingw32-gcc", HERE / "scanner.c", "-o", "scanner.exe")
        scanner = self.start("wine", "scanner.exe", stdout=subprocess.PIPE)
        Lines(scanner.stdout).wait_for("holding")
        self.print_of_exe("drunk-sim", *screenshot)
        self.assertNotEqual((self.home / "held.png").read_bytes(), before)
        self.assertEqual((scanner.wait(60), list(self.home.glob(".tmp*"))), (0, []))

    def test_stickochet_is_played_saved_and_resumed(self):
        game, _ = self.play_exe("stickochet")
        self.press("space")
        self.press(*self.solution(game.expect(phase="play")))
        game.expect(event="won")
        self.press(self.solution(game.expect(phase="play", round=2))[0])
        left = game.expect(event="moved")
        self.quit(game)
        _, resumed = self.play_exe("stickochet")
        for field in ["round", "score", "level", "at", "moves"]:
            self.assertEqual(resumed[field], left[field])

    def test_a_replay_of_drunk_sim_gives_the_same_on_linux(self):
        game, _ = self.play_exe("drunk-sim", "--seed", "3", "--record", "ma partie été.jsonl")
        self.press("space")
        self.press(*self.solution(game.expect(phase="play")))
        game.expect(event="won", score=1)
        self.quit(game)
        verify = ("replay", "--verify", "--events", "ma partie été.jsonl")
        self.assertIn('"won"', self.output_of(WOBBOT, *verify))
        self.assertEqual(self.print_of_exe(*verify), self.output_of(WOBBOT, *verify))

    def test_the_daily_is_that_of_linux(self):
        for mode in ["stickochet", "drunk-sim"]:
            give_up = (mode, "--daily", "--moves", "NSNSNSNS", "--events", "--window", "64x64")
            printed = [
                self.print_of_exe(*give_up, "--screenshot", "windows.png"),
                self.output_of(WOBBOT, *give_up, "--screenshot", "linux.png"),
            ]
            windows, linux = ([json.loads(line) for line in p.splitlines()] for p in printed)
            self.assertEqual(linux[-1]["round"], 5)
            self.assertEqual(windows, linux)

    def test_a_saved_shader_is_reloaded_from_a_folder_with_accents(self):
        (self.home / "niveau à moi.txt").write_bytes(b"@.*\r\n..G\r\n")
        self.play_exe("--level", "niveau à moi.txt", "--hot-reload", "mon thème")
        red = "fn backdrop(uv: vec2f) -> vec3f { return vec3f(1.0, 0.0, 0.0); }"
        window = self.focus_window()
        self.assertNotEqual(self.corner_of(window), (255, 0, 0))
        (self.home / "mon thème/shaders/backdrop.wgsl").write_text(red)
        wait_for("a red backdrop", lambda: self.corner_of(window) == (255, 0, 0))

    def corner_of(self, window):
        """The colour halfway down the window's left edge."""
        place = self.geometry(window)
        self.output_of("xwd", "-root", "-silent", "-out", "screen.xwd")
        image = (self.home / "screen.xwd").read_bytes()
        header = struct.unpack_from(">25I", image)
        start, row_length = header[0] + 12 * header[19], header[12]
        at = start + (place["Y"] + place["HEIGHT"] // 2) * row_length + (place["X"] + 4) * 4
        return tuple(reversed(image[at : at + 3]))
