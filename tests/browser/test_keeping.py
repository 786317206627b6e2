"""A tab's work outlives its connection, is its own, and goes only when it is meant to."""

import re

import pytest

from tests.browser.actions import (
    all_sent,
    answer,
    button,
    choose_files,
    discard,
    download,
    draw_across,
    field,
    go_to,
    inked,
    on_pad,
    open_clock,
    open_sample,
    reload,
    saved_case,
    settle,
    sign,
    step_picture,
    upload,
    verdict,
)
from tests.browser.waiting import expect
from tests.clocks import png
from tests.server import dashboard

POSTED_ON_LEAVING = """async () => {
    let posted = [];
    cdt.trigger = (_, post) => (posted = post.messages.map((message) => message.kind));
    cdt.send({ kind: "strokes", to: "another clock" }, true);
    dispatchEvent(new Event("beforeunload", { cancelable: true }));
    await new Promise(setTimeout);
    return posted;
}"""


def asks_before_leaving(page):
    all_sent(page)
    return page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def test_strokes_a_review_and_a_cohort_outlast_a_reload(page):
    page.goto("/score")
    draw_across(page, -0.5)
    assert asks_before_leaving(page)
    reload(page)
    draw_across(page, 0.5)
    assert [inked(page, 0, y) for y in (-0.5, 0, 0.5)] == [True, False, True]
    button(page, "Score this drawing").click()
    page.get_by_label("Patient reference").fill("A-17")
    sign(page)

    go_to(page, "Cohort")
    choose_files(page, {"good.png": png()})
    settle(page)
    button(page, "Score them").click()
    expect(button(page, "Export CSV")).to_be_visible()
    assert asks_before_leaving(page)
    reload(page)
    assert "good.png" in download(page, "Export CSV").decode()
    go_to(page, "Score")
    expect(verdict(page)).to_contain_text("Final")
    expect(page.get_by_label("Patient reference")).to_have_value("A-17")
    first, second = saved_case(page)["drawing"]["pen"]["drawing"]
    assert first[2][-1] < second[2][0], "time runs on across the reload"
    assert not asks_before_leaving(page)
    assert page.evaluate("sessionStorage['cdt-token']") not in page.url
    assert page.evaluate(POSTED_ON_LEAVING) == ["strokes"], "a draft does not wait for its pause"


def test_another_tab_sees_nothing_even_if_it_is_a_duplicate(page):
    open_clock(page)
    # A window that a page opens gets a copy of its sessionStorage, as a duplicated tab does.
    with page.expect_popup() as opened:
        page.evaluate("window.open(location.href)")
    duplicate = opened.value
    expect(duplicate.get_by_role("tab", name="Upload")).to_be_visible()
    open_sample(duplicate, "3: Minute hand")
    expect(verdict(duplicate)).to_contain_text("score 3")
    reload(page)
    expect(verdict(page)).to_contain_text("score 1")


def test_the_timer_releases_saved_work_but_not_unsaved_and_a_restart_is_reported(page, tmp_path):
    with page.context.browser.new_page() as tab, page.context.browser.new_page() as saved:
        with dashboard(tmp_path, CDT_IDLE_MINUTES="0.2") as (url, _):
            tab.goto(f"{url}/score")
            draw_across(tab, 0)
            all_sent(tab)
            # This one is used later, so by the time that it goes, the drawing has been idle for longer.
            saved.goto(f"{url}/score")
            upload(saved, png())
            expect(saved.get_by_text("The work in this tab is gone")).to_be_visible()
            button(saved, "Start again").click()
            on_pad(saved)
            reload(tab)
            on_pad(tab)
            assert inked(tab, 0, 0)
        with dashboard(tmp_path, port=int(url.rsplit(":", 1)[1])):
            expect(tab.get_by_text("The server restarted")).to_be_visible()


def test_a_photo_is_not_discarded_unasked(page):
    page.goto("/score")
    page.get_by_role("tab", name="Camera").click()
    page.get_by_text("Turn the camera on").click()
    page.wait_for_function("document.querySelector('video')?.readyState === 4")
    button(page, "Take Photo").click()
    button(page, "New clock").click()
    answer(page, "the photo")
    expect(page.get_by_text("Camera photo")).to_be_visible()


def test_back_at_the_pad_nothing_replaces_the_drawing_unasked_or_inherits_from_it(page):
    def original():
        return step_picture(page, "1. Preprocessing", "Original")

    page.goto("/score")
    field(page, "Instruction for the patient").fill("Mrs Example, please draw a clock.")
    draw_across(page, 0)
    button(page, "Score this drawing").click()
    drawn = original()
    page.get_by_label("Patient reference").fill("A-17")
    button(page, "Back to the pad").click()
    open_sample(page, "1: Flawless")
    answer(page, "the drawing, the details")
    upload(page, png())
    answer(page, "the drawing")
    page.get_by_role("tab", name="Draw").click()
    assert inked(page, 0, 0)

    button(page, "Open the patient view").click()
    discard(page, "the drawing")
    on_pad(page, "Done")
    assert not inked(page, 0, 0)
    expect(page.locator(".cdt-instruction")).not_to_contain_text("Mrs Example")
    draw_across(page, 0.5, "Done")
    button(page, "Clinician").click()
    button(page, "Leave the patient view").click()
    upload(page, png())
    discard(page, "the drawing")
    expect(verdict(page)).to_contain_text("Pass")
    assert original() != drawn
    expect(page.get_by_label("Patient reference")).to_have_value("")


def test_a_sketch_outlasts_an_empty_pad_and_a_new_clock_and_is_cleared_only_after_a_question(page):
    page.goto("/process")
    button(page, "Draw anything").click()
    for y in (0, 0.5):
        draw_across(page, y, "Use this sketch")
    button(page, "Undo").click()
    button(page, "Use this sketch").click()
    button(page, "Draw anything").click()
    on_pad(page, "Use this sketch")
    expect(button(page, "Redo")).to_be_disabled()
    button(page, "Use this sketch").click()
    expect(page.get_by_role("alert")).to_contain_text("The pad is empty")
    go_to(page, "Score")
    open_sample(page, "1: Flawless")
    sign(page)
    button(page, "Finish and clear").click()
    discard(page, "the signed result, the details for the record, the sketch")
    expect(page.get_by_text("has left the server's memory")).to_be_visible()
    button(page, "Start again").click()
    on_pad(page)
    button(page, "Finish and clear").click()
    expect(page.get_by_text("has left the server's memory")).to_be_visible()


@pytest.mark.parametrize("waits", [False, True])
def test_an_instruction_that_is_typed_straight_after_the_time_is_kept(page, waits):
    page.goto("/score")
    instruction = page.get_by_label("Instruction for the patient")
    page.get_by_label("Time asked for").fill("820")
    instruction.click()
    if waits:
        expect(instruction).to_have_value(re.compile("twenty"))
    page.keyboard.press("Control+A")
    page.keyboard.type("Please draw me a clock", delay=0 if waits else 10)
    expect(page.get_by_label("Time asked for")).to_have_value("8:20")
    settle(page)
    page.keyboard.type(", Ann.")
    button(page, "Open the patient view").click()
    expect(page.locator(".st-key-patient_view")).to_contain_text("Please draw me a clock, Ann.")
