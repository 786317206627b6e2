"""A choice holds when the user goes on before the server's answer to it has arrived."""

import re

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.browser.actions import (
    all_sent,
    button,
    choose,
    open_clock,
    open_sample,
    saved_case,
    settle,
    unfold,
    verdict,
)
from tests.browser.waiting import expect


class Answers:
    """Stands between a page and the dashboard, and can hold back the answers. An answer is one run's messages."""

    def __init__(self, page):
        self._page, self._holding, self._held, self._unfinished = page, False, [], []
        page.route_web_socket(re.compile("_stcore/stream"), self._connect)

    def _connect(self, browser):
        self._browser = browser
        browser.connect_to_server().on_message(self._hear)

    def _hear(self, message):
        if not self._holding:
            self._browser.send(message)
            return
        self._unfinished.append(message)
        if ForwardMsg.FromString(message).HasField("script_finished"):
            self._held.append(self._unfinished)
            self._unfinished = []

    def hold_after(self, *actions):
        """The server answers each action before the next is done, and the browser hears none of it."""
        self._holding = True
        for action in actions:
            before = len(self._held)
            action()
            for _ in range(900):
                if len(self._held) > before:
                    break
                self._page.wait_for_timeout(100)
            assert len(self._held) > before, "the server did not answer"

    def release_oldest(self):
        for message in self._held.pop(0):
            self._browser.send(message)
        self._page.wait_for_timeout(500)  # for it to be drawn; the page is not idle while another is due

    def release_all(self):
        while self._held:
            self.release_oldest()
        for message in self._unfinished:
            self._browser.send(message)
        self._holding = False
        settle(self._page)


@pytest.fixture
def answers(page):
    answers = Answers(page)
    page.goto("/score")
    expect(button(page, "Score this drawing")).to_be_enabled()
    all_sent(page)
    return answers


def press(page, text):
    return page.get_by_text(text).first.click


def test_the_language_is_not_put_back_by_the_fields_that_follow_it(page, answers):
    answers.hold_after(lambda: choose(page, "Patient's language", "German"), press(page, "Then a copy"))
    answers.release_all()
    assert page.get_by_text("Your own wording stays").count() == 0
    button(page, "Open the patient view").click()
    instruction = page.locator(".cdt-instruction")
    expect(instruction).to_have_text(re.compile("^Dieser Kreis"))
    expect(instruction).to_have_attribute("lang", "de")


def test_the_method_is_not_put_back_by_the_fields_that_follow_it(page, answers):
    unfold(page, "Advanced")
    answers.hold_after(press(page, "Suermann et al.: their pipeline"), press(page, "Then a copy"))
    answers.release_all()
    open_sample(page, "1: ")
    settings = saved_case(page)["settings"]
    assert (settings["reader"], settings["scheme"]) == ("classical", "suermann")


def test_the_answer_to_an_earlier_choice_does_not_undo_a_later_one(page, answers):
    answers.hold_after(press(page, "Printed circle"), press(page, "Then a copy"))
    answers.release_oldest()
    answers.hold_after(press(page, "Printed circle"))
    answers.release_all()
    switches = "Printed circle", "Then a copy"
    assert [page.get_by_label(name, exact=True).is_checked() for name in switches] == [True, True]


def test_a_reference_typed_for_a_clock_that_has_gone_is_named_in_view(page, answers):
    page.set_viewport_size({"width": 1366, "height": 500})
    open_clock(page)
    all_sent(page)
    answers.hold_after(button(page, "New clock").click, lambda: page.get_by_label("Patient reference").fill("B-2"))
    answers.hold_after(lambda: None)  # having heard nothing, the browser sends it again
    answers.release_all()
    expect(verdict(page)).to_have_count(0)
    notice = page.get_by_role("alert")
    expect(notice).to_contain_text("What you typed came after you had left that clock")
    button(page, "Open the patient view").evaluate("button => button.scrollIntoView()")
    expect(page.get_by_role("heading", name="Score", level=1)).not_to_be_in_viewport()
    expect(notice).to_be_in_viewport(ratio=0.99)
