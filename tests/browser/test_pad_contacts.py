"""Fingers, a pen and a resting hand on one pad: what the patient drew stays, and the hand leaves no ink."""

import time

import numpy as np
import pytest

from tests.browser.actions import all_sent, inked, on_pad, own_button

FINGER, THUMB = 1, 2


class Pad:
    """Real input events, in dial units. They carry their own times, so no test depends on the computer's speed."""

    def __init__(self, page):
        page.set_viewport_size({"width": 820, "height": 1180})
        page.goto("/score")
        self.page, self._place, self._devtools = page, on_pad(page), page.context.new_cdp_session(page)
        self.now_s, self._down = time.time(), {}

    def _send(self, method, **event):
        self.now_s += 0.05
        self._devtools.send(method, event | {"timestamp": self.now_s})

    def _spot(self, point):
        return dict(zip("xy", self._place(point), strict=True))

    def touch(self, id, *points):
        """It lands if it is not down, and stays down."""
        for point in points:
            kind = "touchMove" if id in self._down else "touchStart"
            self._down[id] = {"id": id, "radiusX": 10, "radiusY": 10, **self._spot(point)}
            self._send("Input.dispatchTouchEvent", type=kind, touchPoints=list(self._down.values()))

    def lift(self, id):
        self._send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[self._down.pop(id)])

    def finger(self, *points):
        self.touch(FINGER, *points)
        self.lift(FINGER)

    def pen(self, *points, lifts=True):
        events = [("mousePressed", points[0]), *(("mouseMoved", point) for point in points[1:])]
        for kind, point in events:
            self._pen_event(kind, point)
        if lifts:
            self.lift_the_pen(points[-1])

    def lift_the_pen(self, point):
        self._pen_event("mouseReleased", point)

    def _pen_event(self, kind, point):
        self._send("Input.dispatchMouseEvent", type=kind, button="left", pointerType="pen", **self._spot(point))

    def devices(self):
        """Of the strokes that were recorded."""
        all_sent(self.page)
        return self.page.evaluate("cdt.recordings.command.strokes.map((stroke) => stroke.device)")

    def shows(self, *points):
        return [inked(self.page, *point) for point in points]


@pytest.fixture(scope="module")
def shared_pad(shared_page):
    return Pad(shared_page)


@pytest.fixture
def pad(shared_pad):
    """Blank, and untouched for a while."""
    if shared_pad.devices():
        own_button(shared_pad.page, "Clear").click()
    shared_pad.now_s += 60
    return shared_pad


def across(y):
    return [(x, y) for x in np.linspace(-0.5, 0.5, 5)]


def test_fingers_and_a_pen_take_turns_before_and_after_clear(pad):
    pad.finger(*across(-0.5))
    pad.finger((0, -0.25))
    pad.pen(*across(0))
    pad.finger(*across(0.5))
    assert pad.devices() == ["touch", "touch", "pen", "touch"]
    assert pad.shows((0, -0.5), (0, -0.25), (0, 0), (0, 0.5)) == [True] * 4
    own_button(pad.page, "Clear").click()
    pad.finger((0, 0))
    assert (pad.devices(), pad.shows((0, 0), (0, 0.5))) == (["touch"], [True, False])


@pytest.mark.parametrize("pen", [[(0, 0.5)], across(0.5)], ids=["a tap", "a line"])
def test_a_pen_does_not_take_the_line_of_a_finger_that_is_still_down(pad, pen):
    pad.touch(FINGER, *across(0))
    pad.pen(*pen)
    pad.lift(FINGER)
    assert pad.shows((0, 0), (0, 0.5)) == [True, True]
    first, second = pad.page.evaluate("cdt.recordings.command.strokes.map((one) => one.points.map(([, , ms]) => ms))")
    assert first[-1] <= second[0], "their times do not overlap"


def test_a_cancelled_pen_keeps_its_line(pad):
    pad.page.evaluate("addEventListener('pointerdown', (event) => (window.pen = event.pointerId), true)")
    pad.pen(*across(0), lifts=False)
    pad.page.evaluate("document.dispatchEvent(new PointerEvent('pointercancel', { pointerId: pen }))")
    assert (pad.devices(), pad.shows((0, 0))) == (["pen"], [True])
    xs = pad.page.evaluate("cdt.recordings.command.strokes[0].points.map(([x]) => x)")
    pad.lift_the_pen(across(0)[-1])
    assert xs == sorted(xs), "the event's own position, a corner, is no part of it"


@pytest.mark.parametrize("thumb", [[(0.7, 0.7)], [(0.7, 0.9), (0.7, 0.7)]], ids=["still", "after sliding"])
def test_a_finger_draws_while_a_thumb_of_the_same_width_rests(pad, thumb):
    pad.touch(THUMB, *thumb)
    pad.finger(*across(-0.5))
    pad.finger((0, 0))
    pad.finger((0, 0.3), (0, 0.45))
    spots = (0, -0.5), (0, 0), (0, 0.4), (0.7, 0.7)
    assert pad.shows(*spots) == [True, True, True, False]
    pad.lift(THUMB)
    assert (pad.devices(), pad.shows(*spots)) == (["touch"] * 3, [True, True, True, False])


def test_a_thumb_that_lands_during_a_line_does_not_break_it(pad):
    pad.touch(FINGER, *across(0)[:2])
    pad.touch(THUMB, (0.7, 0.7))
    pad.finger(*across(0)[2:])
    pad.lift(THUMB)
    assert (pad.devices(), pad.shows((-0.4, 0), (0.4, 0), (0.7, 0.7))) == (["touch"], [True, True, False])


def test_a_thumb_that_rests_alone_leaves_no_dot(pad):
    pad.touch(THUMB, (0.7, 0.7))
    pad.now_s += 2
    pad.lift(THUMB)
    assert (pad.devices(), pad.shows((0.7, 0.7))) == ([], [False])


def test_the_hand_that_holds_the_pen_leaves_no_ink_as_it_moves_or_taps(pad):
    pad.touch(THUMB, (0.7, 0.7))
    pad.pen(*across(-0.5))
    pad.touch(THUMB, (0, 0.7), (-0.7, 0.7))
    pad.pen(*across(0))
    pad.lift(THUMB)
    pad.finger((0.7, 0.3))
    assert (pad.devices(), pad.shows((0, 0.7), (0.7, 0.3))) == (["pen", "pen"], [False, False])
