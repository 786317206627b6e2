"""What the user has discarded leaves the server's memory."""

import asyncio
import gc
import uuid
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from streamlit.testing.v1 import AppTest

from cdt_core.resources import APP_ROOT
from cdt_core.ui import retention


@pytest.fixture
def app():
    """The Score page, with no clock yet."""
    app = AppTest.from_file(APP_ROOT / "app.py", default_timeout=120)
    app.session_state["post"] = {"token": uuid.uuid4().hex, "page_load": "1", "had_work": False, "messages": []}
    return app.run()


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception


@pytest.mark.parametrize("discard", ["New clock", "Finish and clear"])
def test_a_discarded_clock_is_not_kept_by_its_widgets(app, discard):
    press(app, "1: ")
    case = weakref.ref(retention.store().get(app.session_state["token"]).work.case)
    press(app, discard)
    gc.collect()
    assert case() is None


def test_the_first_message_about_a_new_clock_still_has_a_listener(app):
    press(app, "1: ")
    widgets = app._session_state._state._new_widget_state.widget_metadata.values()
    assert any(one.value_type == "json_trigger_value" and "post" in (one.callbacks or {}) for one in widgets)


def test_the_timer_goes_on_after_an_exception(caplog):
    outcomes = [RuntimeError("the first"), OSError("the second"), asyncio.CancelledError()]

    async def sweep():
        raise outcomes.pop(0)

    # On its own thread, since after a browser test Playwright's event loop is running on this one.
    with ThreadPoolExecutor() as pool, pytest.raises(asyncio.CancelledError):
        pool.submit(asyncio.run, retention.repeat(sweep, interval_s=0)).result()
    assert outcomes == []
    assert [str(record.exc_info[1]) for record in caplog.records] == ["the first", "the second"]
