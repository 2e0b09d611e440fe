"""Gamepads in a /dev/input that umockdev shows to the game alone."""

import errno
import os
import struct
import threading
from pathlib import Path

import gi

gi.require_version("UMockdev", "1.0")
from gi.repository import UMockdev  # noqa: E402

# From linux/input-event-codes.h and linux/input.h.
EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
ABS_X, ABS_Y, ABS_HAT0X, ABS_HAT0Y = 0, 1, 16, 17
EVIOCGID, EVIOCGBIT, EVIOCGABS = 0x02, 0x20, 0x40
BUTTONS = {"A": 304, "B": 305, "LB": 310, "RB": 311, "Select": 314, "Start": 315}
# With y down, as the kernel has it.
DIRECTIONS = {"Up": (0, -1), "Down": (0, 1), "Left": (-1, 0), "Right": (1, 0)}


def bits(numbers):
    return sum(1 << number for number in numbers).to_bytes(96, "little")


class Pad(UMockdev.IoctlBase):
    """An Xbox pad, as the xpad driver shows it."""

    vendor = 0x045E
    buttons = BUTTONS | {"X": 307, "Y": 308}
    axes = dict.fromkeys([ABS_X, ABS_Y], (-32768, 32767))
    axes |= dict.fromkeys([ABS_HAT0X, ABS_HAT0Y], (-1, 1))

    def __init__(self, node, pipe):
        super().__init__()
        self.node = node
        self.is_plugged_in = True
        self.is_read = threading.Event()
        self.is_dropped = threading.Event()
        os.mkfifo(pipe)
        self.pipe = os.open(pipe, os.O_RDWR)

    def answer(self, request):
        answers = {
            EVIOCGID: struct.pack("4H", 3, self.vendor, 1, 1),
            EVIOCGBIT: bits([EV_SYN, EV_KEY, EV_ABS]),
            EVIOCGBIT + EV_KEY: bits(self.buttons.values()),
            EVIOCGBIT + EV_ABS: bits(self.axes),
        }
        for axis, (least, most) in self.axes.items():
            answers[EVIOCGABS + axis] = struct.pack("3i", (least + most) // 2, least, most)
        return answers.get(request, b"")

    def do_handle_ioctl(self, client):
        request = client.get_request()
        size = request >> 16 & 0x3FFF
        answer = self.answer(request & 0xFF)[:size].ljust(size, b"\0")
        client.get_arg().resolve(0, size).update(0, answer)
        client.complete(0, 0)
        return True

    def do_handle_read(self, client):
        if self.is_plugged_in:
            self.is_read.set()
            # The game then reads the pipe itself, and sleeps there as on a real device.
            return False
        client.complete(-1, errno.ENODEV)
        self.is_dropped.set()
        return True

    def report(self, *events):
        """Sends events of one moment, each as its type, code and value."""
        events = [*events, (EV_SYN, 0, 0)]
        os.write(self.pipe, b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))

    def cross(self, x, y):
        self.report((EV_ABS, ABS_HAT0X, x), (EV_ABS, ABS_HAT0Y, y))

    def stick(self, x, y):
        """Each from -1 to 1."""
        least, most = self.axes[ABS_X]
        x, y = (round(least + (part + 1) / 2 * (most - least)) for part in (x, y))
        self.report((EV_ABS, ABS_X, x), (EV_ABS, ABS_Y, y))

    def hold(self, name, is_down=True):
        if name in self.buttons:
            self.report((EV_KEY, self.buttons[name], int(is_down)))
        else:
            self.cross(*(DIRECTIONS[name] if is_down else (0, 0)))

    def press(self, *names):
        for name in names:
            self.hold(name)
            self.hold(name, False)

    def flick(self, *directions):
        """Pushes the stick a little askew, and lets it spring back past the centre."""
        for x, y in map(DIRECTIONS.get, directions):
            for reach in (0.3, 0.7, 1, 0.9, 0.4, -0.3, 0):
                self.stick(reach * (x + 0.2 * y), reach * (y + 0.2 * x))

    def unplug(self):
        self.node.unlink()
        self.is_plugged_in = False
        # This ends the read that is waiting, and the next one fails.
        self.report()


class SonyPad(Pad):
    """A DualShock 3: X and Y have each other's codes, and the D-pad is four buttons."""

    vendor = 0x054C
    buttons = BUTTONS | {"X": 308, "Y": 307, "Up": 544, "Down": 545, "Left": 546, "Right": 547}
    axes = dict.fromkeys([ABS_X, ABS_Y], (0, 255))


class Devices:
    def __init__(self):
        self.testbed = UMockdev.Testbed.new()
        self.root = Path(self.testbed.get_root_dir())
        (self.root / "dev/input").mkdir(parents=True)
        self.environment = {
            "LD_PRELOAD": "libumockdev-preload.so.0",
            "UMOCKDEV_DIR": str(self.root),
        }
        self.pads = []

    def plug_in(self, kind=Pad):
        """One at a time, each under the name of the last, as the kernel would have it."""
        path = "/dev/input/event0"
        if self.pads:
            self.testbed.detach_ioctl(path)
        # The pipe is elsewhere, since writing in the folder would wake those who watch it.
        node, pipe = self.root / path[1:], self.root / f"pipe{len(self.pads)}"
        pad = kind(node, pipe)
        self.pads.append(pad)
        self.testbed.attach_ioctl(path, pad)
        node.symlink_to(pipe)
        return pad

    def close(self):
        for pad in self.pads:
            os.close(pad.pipe)
        # Its folder goes with it.
        del self.testbed
