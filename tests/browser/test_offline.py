"""The pad and the patient view go on with no server, and all that was drawn arrives when it is back."""

import pytest

from tests.browser.actions import (
    all_sent,
    answer,
    button,
    draw_across,
    draw_line,
    inked,
    middle_of,
    on_pad,
    own_button,
    reload,
    saved_case,
    settle,
    touch,
    verdict,
)
from tests.browser.network import Network
from tests.browser.waiting import PATIENCE_MS, expect
from tests.server import dashboard

# Streamlit raises its dialog at the sixth failed try.
TRIES_UNTIL_THE_DIALOG = 7


@pytest.fixture
def network(page):
    return Network(page)


def hand_over(page, then_a_copy=False):
    page.goto("/score")
    on_pad(page)
    if then_a_copy:
        page.get_by_text("Then a copy").click()
        settle(page)
    button(page, "Open the patient view").click()
    return on_pad(page, "Done")


def line(page, y):
    """Unlike `draw_across`, it does not wait for the server."""
    box = page.locator(".printed-circle").bounding_box()
    height = box["y"] + box["height"] * (0.5 + 0.485 * y)
    return [(box["x"] + box["width"] * share, height) for share in (0.25, 0.5, 0.75)]


def swipe(page, points):
    devtools = page.context.new_cdp_session(page)
    touch(devtools, "touchStart", points[0])
    for point in points[1:]:
        touch(devtools, "touchMove", point)
    touch(devtools, "touchEnd")


def show_the_result(page):
    page.get_by_text("I am the clinician").click()
    button(page, "Show the result").click()


def stroke_counts(page):
    case = saved_case(page)
    return [len(one["drawing"]["pen"]["drawing"]) for one in (case, case.get("second_clock")) if one]


def wait_until_no_strokes_are_kept(page):
    """They go with the server's acknowledgement, which may come after the rest of the page."""
    page.wait_for_function("sessionStorage.getItem('cdt-unsent-strokes') === null", timeout=PATIENCE_MS)


@pytest.mark.parametrize(("size", "draw"), [((1366, 768), draw_line), ((820, 1180), swipe)], ids=["mouse", "touch"])
def test_the_command_the_copy_and_the_hand_back_need_no_server(page, network, size, draw):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    hand_over(page, then_a_copy=True)
    draw(page, line(page, -0.5))
    network.go_offline()
    network.wait_for_tries(TRIES_UNTIL_THE_DIALOG)
    assert page.locator("[role=dialog], [inert]").count() == 0
    for element in page.locator(".st-key-patient_view [data-testid=stElementContainer]").all():
        expect(element).to_have_css("opacity", "1")
    draw(page, line(page, 0.5))
    page.mouse.dblclick(*middle_of(page, "Done"))
    expect(page.get_by_role("img", name="The clock to copy")).to_be_in_viewport(ratio=0.99)
    expect(button(page, "Done")).to_be_in_viewport(ratio=0.99)
    assert not inked(page, 0, 0.5)
    for y in (-0.5, 0, 0.5):
        draw(page, line(page, y))
    button(page, "Done").click()
    expect(page.get_by_text("Please hand the device back")).to_be_visible()
    expect(page.locator(".upper-canvas")).to_be_hidden()
    expect(page.get_by_role("status")).to_have_count(0)
    show_the_result(page)
    expect(page.get_by_role("status")).to_contain_text("There is no connection")
    network.restore()
    expect(verdict(page)).to_be_visible()
    assert stroke_counts(page) == [2, 3]
    wait_until_no_strokes_are_kept(page)


def test_one_line_runs_on_through_the_loss_of_the_connection_and_its_return(page, network):
    hand_over(page, then_a_copy=True)
    network.cut()
    draw_line(page, line(page, 0.5))
    button(page, "Done").click()
    page.wait_for_timeout(300)  # for the pad to take its size
    start, middle, end = line(page, 0)
    page.mouse.move(*start)
    page.mouse.down()
    network.wait_for_tries(TRIES_UNTIL_THE_DIALOG)
    page.mouse.move(*middle)
    network.restore()
    all_sent(page)
    page.mouse.move(*end)
    page.mouse.up()
    assert [inked(page, x, 0) for x in (-0.4, 0.4)] == [True, True]
    button(page, "Done").click()
    show_the_result(page)
    assert stroke_counts(page) == [1, 1]


def test_strokes_outlast_a_reload_that_fails_and_one_that_works(page, network):
    hand_over(page, then_a_copy=True)
    network.go_offline()
    draw_line(page, line(page, 0.5))
    button(page, "Done").click()
    page.wait_for_timeout(300)  # for the pad to take its size
    draw_line(page, line(page, 0))
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_event("requestfailed", lambda request: request.is_navigation_request()):
        page.evaluate("setTimeout(() => location.reload())")
    page.wait_for_url("chrome-error://**")
    network.restore()
    page.goto("/score")
    expect(page.get_by_role("img", name="The clock to copy")).to_be_visible()
    draw_across(page, -0.5, "Done")
    assert [inked(page, 0, y) for y in (-0.5, 0, 0.5)] == [True, True, False]
    button(page, "Done").click()
    show_the_result(page)
    assert stroke_counts(page) == [1, 2]
    wait_until_no_strokes_are_kept(page)
    assert not page.evaluate("JSON.stringify(localStorage).includes('strokes')")


def test_the_clinicians_pad_undoes_and_clears_offline_and_takes_no_ink_after_done(page, network):
    page.goto("/score")
    on_pad(page)
    network.cut()
    network.wait_for_tries(TRIES_UNTIL_THE_DIALOG)
    expect(page.get_by_text("There is no connection")).to_be_visible()
    draw_line(page, line(page, -0.5))
    own_button(page, "Clear").click()
    for y in (0, 0.5):
        draw_line(page, line(page, y))
    button(page, "Undo").click()
    button(page, "Score this drawing").click()
    draw_line(page, line(page, -0.5))
    assert [inked(page, 0, y) for y in (-0.5, 0, 0.5)] == [False, True, False]
    network.restore()
    assert stroke_counts(page) == [1]


def test_a_duplicated_tab_does_not_keep_the_unsent_strokes(page, network):
    hand_over(page)
    network.cut()
    draw_line(page, line(page, 0))
    with page.expect_popup() as opened:
        page.evaluate("window.open(location.href)")
    on_pad(opened.value)
    wait_until_no_strokes_are_kept(opened.value)
    assert not inked(opened.value, 0, 0)
    network.restore()
    reload(page)
    on_pad(page, "Done")
    assert inked(page, 0, 0)


def test_strokes_for_a_server_that_has_restarted_are_not_dropped_in_silence(page, tmp_path):
    with page.context.browser.new_page() as tab:
        with dashboard(tmp_path) as (url, _):
            tab.goto(f"{url}/score")
            on_pad(tab)
        expect(tab.get_by_text("There is no connection")).to_be_visible()
        draw_line(tab, line(tab, 0))
        with dashboard(tmp_path, port=int(url.rsplit(":", 1)[1])):
            expect(tab.get_by_text("The work in this tab is gone")).to_be_visible()
            wait_until_no_strokes_are_kept(tab)


def test_a_copy_waits_for_a_command_that_could_not_be_read(page):
    place = hand_over(page, then_a_copy=True)
    page.mouse.click(*place((0, 0)))
    button(page, "Done").click()
    draw_across(page, 0.5, "Done")
    button(page, "Done").click()
    show_the_result(page)
    expect(page.get_by_text("The patient also drew the copy")).to_be_visible()
    button(page, "no attempt").click()
    expect(verdict(page)).to_contain_text("score 6")
    button(page, "New clock").click()
    answer(page, "the copy")
    settle(page)
    button(page, "Add the copy").click()
    button(page, "The patient draws it now").click()
    on_pad(page, "Done")
    assert inked(page, 0, 0.5)
    button(page, "Done").click()
    show_the_result(page)
    expect(button(page, "Copy: ")).to_be_visible()
