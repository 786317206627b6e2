"""What the first page needs, made before the server opens, so that its first user does not watch an empty screen."""

import importlib

from cdt_core.ui.score import new_clock

# The canvas can be imported only in a running server. Streamlit imports pandas to send any component its data.
_MODULES = ("cdt_core.ui.shell", "streamlit_drawable_canvas", "pandas")


def get_ready() -> None:
    for name in _MODULES:
        importlib.import_module(name)
    new_clock.thumbnails()
