"""A test's own home folder and X server, and the game running there."""

import json
import os
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

WOBBOT = os.environ["WOBBOT"]
PATIENCE = int(os.environ.get("WOBBOT_PATIENCE", 90))
ARROWS = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}


def wait_for(what, find):
    """Gives the first true result of `find`."""
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.03)
    return found


def stop(process):
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Lines:
    """What a process has printed so far."""

    def __init__(self, stream):
        self.all = []
        threading.Thread(target=self.read, args=[stream], daemon=True).start()

    def read(self, stream):
        with stream:
            for line in stream:
                self.all.append(line.rstrip())

    def wait_for(self, text):
        return wait_for(text, lambda: next((line for line in self.all if text in line), None))


class Game:
    """The game, heard through `--events`."""

    def __init__(self, process):
        self.process = process
        self.lines = Lines(process.stdout)
        self.errors = Lines(process.stderr)
        self.seen = 0

    def events(self):
        return [json.loads(line) for line in self.lines.all]

    def expect(self, **fields):
        """Waits for an event with these fields, later than the last that was expected."""

        def find():
            for index, event in list(enumerate(self.events()))[self.seen :]:
                if fields.items() <= event.items():
                    self.seen = index + 1
                    return event
            return None

        try:
            return wait_for(fields, find)
        except AssertionError as error:
            raise AssertionError(error, self.lines.all[-3:], self.errors.all) from None

    def wakeups(self):
        """How often all of its threads have gone to sleep so far."""
        statuses = Path(f"/proc/{self.process.pid}/task").glob("*/status")
        lines = (line for status in statuses for line in status.read_text().splitlines())
        return sum(int(line.split()[1]) for line in lines if line.startswith("voluntary_ctxt"))

    def is_at_rest(self):
        before = self.wakeups()
        time.sleep(1)
        return self.wakeups() == before


class DesktopTest(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        self.environment |= dict.fromkeys(["HOME", "XDG_RUNTIME_DIR"], str(self.home))

    def start(self, *command, environment=None, **streams):
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL) | streams
        environment = self.environment | (environment or {})
        process = subprocess.Popen(
            command, cwd=self.home, env=environment, encoding="utf-8", **streams
        )
        self.addCleanup(stop, process)
        return process

    def output_of(self, *command):
        return subprocess.check_output(
            command,
            cwd=self.home,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            encoding="utf-8",
            timeout=PATIENCE,
        )

    def start_x11(self, size="1024x768", has_window_manager=False):
        # Without -noreset the server starts afresh whenever its last client leaves.
        arguments = f"-displayfd 1 -noreset -nolisten tcp -screen 0 {size}x24".split()
        server = self.start("Xvfb", *arguments, stdout=subprocess.PIPE)
        with server.stdout:
            self.environment["DISPLAY"] = f":{server.stdout.readline().strip()}"
        self.xdotool("mousemove", "0", "0")
        if has_window_manager:
            self.start("openbox", "--sm-disable", "--startup", "touch managed")
            wait_for("openbox", (self.home / "managed").exists)

    def xdotool(self, *arguments):
        return self.output_of("xdotool", *arguments)

    def play(self, *arguments, program=(WOBBOT,), environment=None):
        pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
        return Game(self.start(*program, *arguments, "--events", environment=environment, **pipes))

    def focus_window(self):
        """Waits for the game's window under X11, and gives its id."""
        search = ["search", "--sync", "--onlyvisible", "--name", "^Wobbot$"]
        window = self.xdotool(*search).split()[0]
        self.xdotool("windowfocus", "--sync", window)
        return window

    def press(self, *keys):
        self.xdotool("key", "--delay", "60", *keys)

    def solution(self, event):
        """The keys that finish the round that begins with `event`."""
        way = event.get("path")
        if way is None:
            way = json.loads(self.output_of(WOBBOT, "solve", "--json", event["level"]))["solution"]
        return [ARROWS["UDLR"[event["keys"].index(step)]] for step in way]

    def geometry(self, window):
        """X, Y, WIDTH and HEIGHT."""
        lines = self.xdotool("getwindowgeometry", "--shell", window).split()
        return {name: int(value) for name, value in (line.split("=") for line in lines)}
