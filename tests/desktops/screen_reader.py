"""A small screen reader. It prints all that it would speak, and takes commands a line at a time:
`tree` prints every node, and `click NAME` uses one."""

import sys

import pyatspi
from gi.repository import GLib


def nodes(parent):
    for child in filter(None, parent):
        yield child
        yield from nodes(child)


def describe(node):
    return f"{node.getRoleName()}: {node.name}"


def on_event(event):
    if event.source.getState().contains(pyatspi.STATE_FOCUSED):
        print("focus", describe(event.source), flush=True)


def on_command(*_):
    verb, _, name = sys.stdin.readline().strip().partition(" ")
    everything = list(nodes(pyatspi.Registry.getDesktop(0)))
    if verb == "click":
        next(node for node in everything if node.name.startswith(name)).queryAction().doAction(0)
    else:
        print("tree", " | ".join(map(describe, everything)), flush=True)
    return True


pyatspi.Registry.registerEventListener(
    on_event,
    "object:state-changed:focused",
    "object:property-change:accessible-name",
)
GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN, on_command)
print("ready", flush=True)
pyatspi.Registry.start()
