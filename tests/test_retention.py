"""What the user has discarded leaves the server's memory."""

import gc
import uuid
import weakref

import pytest
from streamlit.testing.v1 import AppTest

from cdt_core.resources import APP_ROOT
from cdt_core.ui import retention


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception


@pytest.mark.parametrize("discard", ["New clock", "Close this work"])
def test_a_discarded_clock_is_not_kept_by_its_widgets(discard, monkeypatch):
    monkeypatch.setattr(retention, "_sweep", lambda _: None)  # it needs a real server
    token = uuid.uuid4().hex
    app = AppTest.from_file(APP_ROOT / "app.py", default_timeout=120)
    app.session_state["post"] = {"token": token, "page_load": "1", "had_work": False, "messages": []}
    press(app.run(), "1: ")
    case = weakref.ref(retention.store().get(token).work.clock.case)
    press(app, discard)
    gc.collect()
    assert case() is None
