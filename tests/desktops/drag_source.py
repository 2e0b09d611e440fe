"""A window from which the file named can be dragged."""

import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk  # noqa: E402

window = Gtk.Window(title="Files")
button = Gtk.Button(label="Drag")
button.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
button.drag_source_add_uri_targets()
uri = Path(sys.argv[1]).resolve().as_uri()
button.connect("drag-data-get", lambda _widget, _context, data, *_: data.set_uris([uri]))
button.connect("drag-begin", lambda *_: print("dragging", flush=True))
window.add(button)
window.show_all()
Gtk.main()
