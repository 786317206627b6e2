"""What a user does on the pages."""

import json
from pathlib import Path

import numpy as np

from tests.browser.waiting import expect
from tests.clocks import first_shaft, png

OTHER_RECORDS = ("Case file", "FHIR", "Chart note", "Marked picture")
RECORD_BUTTONS = ("PDF for the chart", *OTHER_RECORDS)


def button(page, name):
    return page.get_by_role("button", name=name).first


def own_button(page, name):
    """By its whole name. The sidebar has another "clear", and every picture a button that is named after it."""
    return page.get_by_role("button", name=name, exact=True)


def field(page, label):
    """Not the one that it replaced, which Streamlit keeps until the run ends."""
    return page.locator("[data-testid=stElementContainer]:not([data-retained])").get_by_label(label)


def verdict(page):
    return page.locator(".cdt-verdict")


def settle(page):
    page.wait_for_timeout(300)
    page.wait_for_selector("[data-test-script-state=notRunning]")
    _placeholders_gone(page)


def _placeholders_gone(page):
    """Each stands for an element whose code the browser was still fetching. Later ones can be drawn before it."""
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)


def unfold(page, title):
    """Opens an expander. While it grows, what is inside can move between a press and its release."""
    settle(page)
    expander = page.get_by_test_id("stExpander").locator("details", has_text=title)
    expander.get_by_text(title).click()
    expect(expander).to_have_attribute("open", "")
    expect(expander).not_to_have_css("overflow", "hidden")


def go_to(page, name):
    page.get_by_test_id("stSidebar").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()


def choose_files(page, files, label=""):
    """In the first uploader with this label that a user can see. One in a hidden tab may well be drawn sooner."""
    chosen = [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
    uploader = page.get_by_test_id("stFileUploader").filter(has_text=label, visible=True).first
    uploader.wait_for()
    _placeholders_gone(page)
    uploader.locator("input[type=file]").set_input_files(chosen)


def give_date(page):
    """Presses Today, if the page is asking for the date of the test."""
    page.get_by_label("Date of the test").wait_for()
    question = page.get_by_role("group", name="When was it drawn?")
    if question.is_visible() and not question.get_by_label("Not known").is_checked():
        question.get_by_role("button", name="Today").click()


def upload(page, data, name="clock.png"):
    page.get_by_role("tab", name="Upload").click()
    # Until the run ends, the last clock's panel is there too, and would get what is typed next.
    expect(page.get_by_label("Patient reference")).to_have_count(0)
    choose_files(page, {name: data})


def unfold_other_records(page):
    folded = page.locator("[data-part=other-records]").first
    if folded.get_attribute("open") is None:
        folded.get_by_text("Other records").click()


def download_named(page, name):
    """With no wait for the page to settle, as a hurried person would."""
    if name.startswith(RECORD_BUTTONS):
        give_date(page)
    if name.startswith(OTHER_RECORDS):
        unfold_other_records(page)
    with page.expect_download() as saved:
        button(page, name).click()
    return saved.value.suggested_filename, Path(saved.value.path()).read_bytes()


def download(page, name):
    settle(page)
    return download_named(page, name)[1]


def saved_case(page):
    return json.loads(download_named(page, "Case file")[1])


def open_clock(page, fault="none"):
    page.goto("/score")
    upload(page, png(fault))
    expect(verdict(page)).to_be_visible()


def start_editing(page):
    button(page, "Correct the reading").click()


def step_picture(page, stage, step):
    """Its address, once its stage is open."""
    button(page, stage).click()
    return page.get_by_role("img", name=step).evaluate("(image) => image.src")


def open_sample(page, name):
    page.get_by_role("tab", name="Samples").click()
    button(page, name).click()


def drag_a_box(page, left, top, right, bottom):
    """In shares of the page that is shown for cropping."""
    page.get_by_role("group", name="The page").scroll_into_view_if_needed()
    box = page.get_by_role("group", name="The page").locator("image").bounding_box()
    corners = np.array([[left, top], [right, bottom]]) * [box["width"], box["height"]] + [box["x"], box["y"]]
    draw_line(page, np.linspace(*corners, 4))


def sign(page, name="A. Nurse"):
    give_date(page)
    page.get_by_label("Your name").fill(name)
    button(page, "Confirm the score").click()
    expect(verdict(page)).to_contain_text(f"Final: confirmed by {name}")


def set_time(page, time):
    settle(page)
    field(page, "Time asked for").fill(time)
    page.keyboard.press("Enter")


def answer(page, loss, reply="Keep it"):
    """The guard names this loss, and gets this reply."""
    expect(page.get_by_role("dialog")).to_contain_text(loss)
    button(page, reply).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def discard(page, loss):
    answer(page, loss, "Discard it and go on")


def all_sent(page):
    page.wait_for_function("window.cdt.outbox.length === 0")
    settle(page)


def reload(page):
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()


def touch(devtools, kind, *points, radius=8):
    touches = [{"x": x, "y": y, "id": id, "radiusX": radius, "radiusY": radius} for id, (x, y) in enumerate(points)]
    devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def middle_of(page, name):
    box = button(page, name).bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def choose(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label).scroll_into_view_if_needed()
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).first.click()


def on_pad(page, done="Score this drawing"):
    """A function from dial units to the screen, once the pad is ready."""
    expect(button(page, done)).to_be_enabled()
    settle(page)
    box = page.locator(".printed-circle").bounding_box() or page.locator(".upper-canvas").bounding_box()
    return lambda points: (
        np.array(points) * 0.485 * box["width"] + [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    )


def draw_line(page, points):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    page.mouse.up()


def draw_across(page, y, done="Score this drawing"):
    draw_line(page, on_pad(page, done)([(-0.5, y), (0, y), (0.5, y)]))


def draw_clock(page, clock, done="Score this drawing", pause_before_hands_ms=0):
    place = on_pad(page, done)
    for index, mark in enumerate(clock.marks):
        if index == first_shaft(clock):
            page.wait_for_timeout(pause_before_hands_ms)
        draw_line(page, place([*mark.points[:-1:2], mark.points[-1]]))


def inked(page, x, y):
    """Whether the canvas shows ink at this spot, in dial units."""
    script = (
        "(canvas, [x, y]) => canvas.getContext('2d').getImageData(x - 3, y - 3, 7, 7).data.some((value) => value < 100)"
    )
    page.wait_for_timeout(400)
    return page.locator(".lower-canvas.dc-canvas").evaluate(script, [300 + 234 * x, 300 + 234 * y])
