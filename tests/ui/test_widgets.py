"""Widgets that are bound to a held value. browser/test_late_answers.py tries them against a slow connection."""

import pytest
import streamlit as st

from cdt_core.ui import messages
from cdt_core.ui.frame.widgets import bound, bound_to
from tests.review.tab import Tab


@pytest.fixture
def browser_values(monkeypatch):
    values = {}
    monkeypatch.setattr(st, "session_state", values)
    return values


def test_a_change_whose_callback_was_cut_short_is_taken_once(browser_values):
    work, taken = Tab(), []
    browser_values[bound(work, "page", 1, taken.append)["key"]] = 2
    for _ in range(2):
        messages.act_on(work, [])
        assert taken == [2]


def test_a_widget_stays_for_its_own_change_and_is_replaced_for_any_other(browser_values):
    work = Tab()

    def widget():
        return bound_to(work, "language", work, "language")

    first = widget()
    browser_values[first["key"]] = "de"
    first["on_change"]()
    assert (widget()["key"], work.language) == (first["key"], "de")

    work.language = "fr"
    second = widget()
    first["on_change"]()  # the browser still has it, and sends "de" again
    assert (second["key"] != first["key"], second["value"], work.language) == (True, "fr", "fr")
