"""A portrait tablet, by finger."""

import io

import numpy as np
import pytest
from PIL import Image

from tests.browser.actions import (
    all_sent,
    button,
    inked,
    middle_of,
    on_pad,
    open_clock,
    saved_case,
    settle,
    touch,
    verdict,
)
from tests.browser.waiting import expect


@pytest.fixture
def devtools(page):
    page.set_viewport_size({"width": 820, "height": 1180})
    return page.context.new_cdp_session(page)


def swipe(devtools, points, end="touchEnd", radius=8):
    touch(devtools, "touchStart", points[0], radius=radius)
    for point in points[1:]:
        touch(devtools, "touchMove", point, radius=radius)
    touch(devtools, end)


def test_a_hand_is_dragged_and_the_result_signed_by_finger_and_a_cancelled_drag_changes_nothing(page, devtools):
    open_clock(page, "minute_on_ten")
    settle(page)
    button(page, "Correct the reading").tap()
    path = np.linspace(middle_of(page, "Tip of the hand at the 10"), middle_of(page, "Numeral 2"), 8)
    swipe(devtools, path[:4], end="touchCancel")
    all_sent(page)
    expect(button(page, "Undo the last change")).to_be_disabled()
    swipe(devtools, path)
    expect(verdict(page)).to_contain_text("score 1")
    for label, typed, press in (("Your name", "A. Nurse", "tap"), ("Patient reference", "B-9", "click")):
        getattr(page.get_by_label(label), press)()
        page.keyboard.type(typed)
    button(page, "Today").tap()
    button(page, "Confirm the score").tap()
    expect(verdict(page)).to_contain_text("confirmed by A. Nurse")
    assert saved_case(page)["visit"]["patient_reference"] == "B-9"


def test_a_broad_finger_draws_and_a_palm_or_a_cancelled_touch_does_not(page, devtools):
    page.goto("/score")
    place = on_pad(page)
    assert page.locator(".upper-canvas").bounding_box()["width"] > 480
    for y, options in ((-0.5, {"radius": 31}), (0, {"end": "touchCancel"}), (0.5, {"radius": 60})):
        swipe(devtools, place([(-0.5, y), (0, y), (0.5, y)]), **options)
    assert [inked(page, 0, y) for y in (-0.5, 0, 0.5)] == [True, False, False]
    button(page, "Score this drawing").tap()
    assert len(saved_case(page)["drawing"]["pen"]["drawing"]) == 1


def test_the_patients_pad_fills_the_screen_and_can_be_left_and_resumed(page, devtools):
    page.goto("/score")
    on_pad(page)  # on a tablet it pushes the button down
    button(page, "Open the patient view").tap()
    place = on_pad(page, "Done")
    pad, circle, done = (
        one.bounding_box()
        for one in (page.locator(".upper-canvas"), page.locator(".printed-circle"), button(page, "Done"))
    )
    assert pad["width"] > 760 and done["y"] + done["height"] < 1180
    assert circle["width"] == pytest.approx(520, abs=8), "10 cm on a tablet"
    screen = np.array(Image.open(io.BytesIO(page.screenshot())).convert("L"))
    left, middle = round(circle["x"]), round(circle["y"] + circle["height"] / 2)
    assert screen[middle, left : left + 4].min() < 60 and screen[middle, left + 10 : left + 100].min() > 240
    swipe(devtools, place([(-0.5, 0), (0, 0), (0.5, 0)]))
    button(page, "Clinician").tap()
    button(page, "Leave the patient view").tap()
    on_pad(page)  # the buttons below it move as it takes its size
    button(page, "Let the patient go on").tap()
    on_pad(page, "Done")
    assert inked(page, 0, 0)
