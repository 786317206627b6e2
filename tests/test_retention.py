"""What the user has discarded leaves the server's memory."""

import gc
import uuid
import weakref

import pytest
from streamlit.testing.v1 import AppTest

from cdt_core.resources import APP_ROOT
from cdt_core.ui import retention


@pytest.fixture
def app(monkeypatch):
    """The Score page, with no clock yet."""
    monkeypatch.setattr(retention, "_sweep", lambda _: None)  # it needs a real server
    app = AppTest.from_file(APP_ROOT / "app.py", default_timeout=120)
    app.session_state["post"] = {"token": uuid.uuid4().hex, "page_load": "1", "had_work": False, "messages": []}
    return app.run()


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception


@pytest.mark.parametrize("discard", ["New clock", "Close this work"])
def test_a_discarded_clock_is_not_kept_by_its_widgets(app, discard):
    press(app, "1: ")
    case = weakref.ref(retention.store().get(app.session_state["token"]).work.clock.case)
    press(app, discard)
    gc.collect()
    assert case() is None


def test_the_first_message_about_a_new_clock_still_has_a_listener(app):
    press(app, "1: ")
    widgets = app._session_state._state._new_widget_state.widget_metadata.values()
    assert any(one.value_type == "json_trigger_value" and "post" in (one.callbacks or {}) for one in widgets)
