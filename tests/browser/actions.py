"""What a user does on the pages."""

from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from tests.clocks import first_shaft


def button(page, name):
    return page.get_by_role("button", name=name).first


def verdict(page):
    return page.locator(".cdt-verdict")


def settle(page):
    page.wait_for_timeout(300)
    page.wait_for_selector("[data-test-script-state=notRunning]")


def go_to(page, name):
    page.get_by_test_id("stSidebar").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()


def choose_files(page, files, index=0):
    chosen = [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
    page.locator("input[type=file]").nth(index).set_input_files(chosen)


def upload(page, data, name="clock.png"):
    page.get_by_role("tab", name="Upload").click()
    choose_files(page, {name: data})


def download(page, name):
    settle(page)
    with page.expect_download() as saved:
        button(page, name).click()
    return Path(saved.value.path()).read_bytes()


def choose(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label).scroll_into_view_if_needed()
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).first.click()


def on_pad(page, done="Score this drawing"):
    """A function from dial units to the screen, once the pad is ready."""
    expect(button(page, done)).to_be_enabled()
    settle(page)
    box = page.locator(".upper-canvas").bounding_box()
    return lambda points: (
        np.array(points) * 0.39 * box["width"] + [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    )


def draw_line(page, points):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    page.mouse.up()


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
