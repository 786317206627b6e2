"""Only a drawing on the pad knows its date. For any other, the page asks before anything is filed."""

import datetime

from tests.browser.actions import (
    all_sent,
    button,
    download_named,
    draw_across,
    on_pad,
    open_clock,
    reload,
    saved_case,
    sign,
    upload,
    verdict,
)
from tests.browser.waiting import expect
from tests.clocks import pdf_text, png

# Playwright's own clock would also replace the page's record of how it was opened, which web/transport.js reads.
ON_4_MARCH_2025 = """() => {
    Date = class extends Date {
        constructor(...given) { super(...(given.length ? given : [2025, 2, 4, 23, 30])); }
    };
}"""


def question(page):
    return page.get_by_role("group", name="When was it drawn?")


def test_a_scan_is_not_filed_until_it_has_a_date_or_is_said_to_have_none(page):
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    open_clock(page)
    expect(page.get_by_label("Date of the test")).to_have_value("")
    page.get_by_label("Your name").fill("A. Nurse")
    for press in ("Confirm the score", "PDF for the chart", "Copy the note"):
        button(page, press).click()
        expect(page.get_by_role("alert")).to_contain_text("First give the date")
        all_sent(page)
    expect(verdict(page)).to_contain_text("Preliminary")
    assert downloads == []
    page.get_by_label("Not known").check()
    expect(page.get_by_role("alert")).to_have_count(0)
    all_sent(page)
    reload(page)
    expect(page.get_by_label("Not known")).to_be_checked()
    sign(page)
    name, data = download_named(page, "PDF for the chart")
    assert name == "clock_undated.pdf" and "Date: undated" in pdf_text(data)
    assert saved_case(page)["visit"]["date"] is None
    button(page, "New clock").click()
    upload(page, png())
    expect(page.get_by_label("Not known")).not_to_be_checked()
    assert saved_case(page)["visit"]["date"] == str(datetime.date.today())


def test_a_drawing_has_the_day_on_which_it_was_drawn_and_the_next_scan_has_none(page):
    page.goto("/score")
    on_pad(page)
    page.evaluate(ON_4_MARCH_2025)
    draw_across(page, 0)
    page.evaluate("() => { Date = Object.getPrototypeOf(Date); }")
    button(page, "Score this drawing").click()
    expect(page.get_by_label("Date of the test")).to_have_value("2025-03-04")
    expect(question(page)).to_be_hidden()
    assert saved_case(page)["visit"]["date"] == "2025-03-04"
    button(page, "New clock").click()
    upload(page, png())
    expect(question(page)).to_be_visible()
    expect(page.get_by_label("Date of the test")).to_have_value("")
