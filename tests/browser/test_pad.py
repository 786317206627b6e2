import json
import re
import time

import pytest

from tests.browser.actions import (
    answer,
    button,
    download,
    draw_clock,
    draw_line,
    go_to,
    inked,
    on_pad,
    own_button,
    settle,
    sign,
    touch,
    verdict,
)
from tests.browser.waiting import expect
from tests.clocks import clock, pdf_text


def saved_pen(page):
    button(page, "Score this drawing").click()
    return json.loads(download(page, "Case file"))["drawing"]["pen"]


def test_a_clock_drawn_with_the_mouse_is_scored_and_its_pause_found_again(page):
    drawn = clock("minute_on_ten", face="printed")
    page.goto("/")
    on_pad(page)
    began = time.monotonic()
    draw_clock(page, drawn, pause_before_hands_ms=1500)
    elapsed = time.monotonic() - began
    button(page, "Score this drawing").click()
    expect(verdict(page)).to_contain_text("Fail Shulman score 3 of 6 (1 is best")
    expect(page.get_by_text("With the minute hand on the 2, this scores 1.")).to_be_visible()
    for stage, step in (("1. Preprocessing", "Original"), ("2. Digit", "Numerals by shape"), ("3. Hand", "Hands")):
        button(page, stage).click()
        expect(page.get_by_role("img", name=step, exact=True)).to_be_in_viewport()
    process = json.loads(download(page, "Case file"))["result"]["process"]
    assert (process["stroke_count"], process["device"]) == (len(drawn.marks), "mouse")
    assert 1.5 <= process["before_first_hand_s"] < process["total_s"] < elapsed
    go_to(page, "Saliency")
    expect(page.get_by_role("row", name="Latency before the first hand")).to_contain_text(
        f"{process['before_first_hand_s']:.1f} s"
    )
    go_to(page, "Score")
    expect(verdict(page)).to_contain_text("score 3")


def test_the_canvas_and_the_recording_stay_in_step(page):
    page.goto("/score")
    place = on_pad(page)
    for y in (-0.5, 0, 0.5):
        draw_line(page, place([(-0.5, y), (0, y), (0.5, y)]))
    for action, shown in (("Undo", 2), ("Clear", 0), ("Redo", 2), ("Undo", 1), ("Redo", 2)):
        own_button(page, action).click()
        assert [inked(page, 0, y) for y in (-0.5, 0, 0.5)] == [row < shown for row in range(3)], action
    go_to(page, "Visits")
    go_to(page, "Score")
    on_pad(page)
    assert [inked(page, 0, y) for y in (-0.5, 0, 0.5)] == [True, True, False]
    expect(page.locator(".printed-circle")).to_be_visible()
    pen = saved_pen(page)
    assert (len(pen["drawing"]), pen["undone_strokes"]) == (2, 1)

    settle(page)
    button(page, "Correct the reading").click()
    button(page, "Add hand").click()
    expect(page.get_by_text("A hand was added")).to_be_visible()
    button(page, "New clock").click()
    button(page, "Discard it and go on").click()
    on_pad(page)
    assert not inked(page, 0, 0)


def test_a_second_finger_draws_nothing_and_the_page_does_not_scroll(page):
    page.set_viewport_size({"width": 1100, "height": 660})
    page.goto("/score")
    place, devtools = on_pad(page), page.context.new_cdp_session(page)
    before = page.locator(".upper-canvas").bounding_box()
    touch(devtools, "touchStart", place((0, 0.5)))
    touch(devtools, "touchStart", place((0, 0.5)), place((0.6, 0.5)))
    for y in (0.2, -0.1, -0.5):
        touch(devtools, "touchMove", place((0, y)), place((0.6, y)))
    touch(devtools, "touchEnd")
    assert (inked(page, 0, 0), inked(page, 0.6, 0)) == (True, False)
    assert page.locator(".upper-canvas").bounding_box() == before
    pen = saved_pen(page)
    assert (len(pen["drawing"]), pen["device"]) == (1, "touch")


def test_a_pen_is_preferred_to_the_palm_that_landed_first(page):
    page.goto("/score")
    place, devtools = on_pad(page), page.context.new_cdp_session(page)
    touch(devtools, "touchStart", place((0.6, 0.6)))
    touch(devtools, "touchMove", place((0.6, 0.2)))
    for kind, x in (("mousePressed", -0.5), ("mouseMoved", 0), ("mouseMoved", 0.4), ("mouseReleased", 0.4)):
        spot = dict(zip("xy", place((x, -0.3)), strict=True))
        devtools.send(
            "Input.dispatchMouseEvent", {"type": kind, "button": "left", "pointerType": "pen", "force": 0.7, **spot}
        )
    touch(devtools, "touchEnd")
    assert (inked(page, 0, -0.3), inked(page, 0.6, 0.4)) == (True, False)
    pen = saved_pen(page)
    assert (len(pen["drawing"]), pen["device"], pen["drawing"][0][3][0]) == (1, "pen", pytest.approx(0.7))


def test_an_untouched_circle_is_a_six_only_if_a_clinician_says_so(page):
    page.goto("/score")
    on_pad(page)
    button(page, "Score this drawing").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was drawn in the printed circle")
    button(page, "no attempt").click()
    expect(verdict(page)).to_contain_text("score 6")
    sign(page)
    button(page, "New clock").click()
    answer(page, "the record that no attempt was made, the signed result")
    assert "Circle: printed" in pdf_text(download(page, "PDF for the chart"))


def test_the_patients_circle_is_in_the_middle_of_the_screen_even_before_the_canvas_has_its_stylesheet(page):
    page.route("**/index-style.css", lambda route: None)  # never answered
    page.goto("/score")
    button(page, "Open the patient view").click()
    [(x, y)] = on_pad(page, "Done")([(0, 0)])
    assert x == pytest.approx(page.viewport_size["width"] / 2, abs=10)
    assert y == pytest.approx(page.viewport_size["height"] / 2, abs=50)


@pytest.mark.parametrize("width", [390, 820])
def test_the_pad_stays_where_it_is_when_the_buttons_above_it_load_late(page, width):
    page.set_viewport_size({"width": width, "height": 1180})
    held = []
    page.route(re.compile(r"/(Button|PageLink)\.[\w-]+\.js"), lambda route: held.append(route))
    page.goto("/score")
    expect(button(page, "Score this drawing")).to_be_enabled()
    expect(page.get_by_test_id("stHeader")).to_have_css("pointer-events", "none")  # our styles have come
    before = page.locator(".upper-canvas").bounding_box()["y"]
    expect(button(page, "Show a scored sample")).to_have_count(0)
    for route in held:
        route.continue_()
    settle(page)
    expect(button(page, "Show a scored sample")).to_be_visible()
    assert page.locator(".upper-canvas").bounding_box()["y"] == before


def test_a_straight_line_stays_straight_if_the_page_moves_under_the_pen(page):
    page.goto("/score")
    start, middle, end = on_pad(page)([(-0.5, 0), (0, 0), (0.5, 0)])
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*middle)
    page.add_style_tag(content=".st-key-welcome { padding-top: 60px; }")
    page.mouse.move(*end)
    page.mouse.up()
    assert inked(page, 0.4, 0)
    ((_, ys, *_),) = saved_pen(page)["drawing"]
    assert max(ys) - min(ys) < 1
