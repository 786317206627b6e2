"""A record is what the screen shows, and nothing of one patient reaches the next."""

import datetime
import json

from tests.browser.actions import (
    all_sent,
    answer,
    button,
    discard,
    download_named,
    field,
    give_date,
    on_pad,
    open_clock,
    reload,
    saved_case,
    set_time,
    settle,
    start_editing,
    verdict,
)
from tests.browser.waiting import expect
from tests.clocks import pdf_text


def test_a_download_straight_after_typing_holds_what_was_typed(page):
    open_clock(page)
    give_date(page)
    today = datetime.date.today()
    for number, title in enumerate(["Case file", "PDF for the chart", "FHIR", "Case file", "Case file"]):
        reference = f"ward r/{number}"
        page.get_by_label("Patient reference").clear()
        page.get_by_label("Patient reference").press_sequentially(reference)
        name, data = download_named(page, title)
        assert reference in (pdf_text(data) if name.endswith(".pdf") else data.decode())
        assert name.startswith(f"clock_ward-r-{number}_{today}.")
    field(page, "Time asked for").fill("8:20")
    assert "8:20" in pdf_text(download_named(page, "PDF for the chart")[1])
    page.get_by_label("Patient reference").fill("typed after saving")
    button(page, "New clock").click()
    answer(page, "the details for the record")


def test_six_arrow_presses_are_one_correction_and_no_reading_by_shape(page):
    def by_shape():
        all_sent(page)
        return page.get_by_role("img", name="Numerals by shape").evaluate("(image) => image.src")

    open_clock(page)
    button(page, "2. Digit recognition").click()
    before = by_shape()
    start_editing(page)
    button(page, "Numeral 7").focus()
    page.keyboard.type("1\n")
    expect(verdict(page)).to_contain_text("score 4")
    for _ in range(6):
        page.keyboard.press("ArrowUp")
        all_sent(page)
    assert by_shape() == before
    assert len(saved_case(page)["corrections"]) == 1


def test_an_override_outlasts_a_correction_and_a_detail_and_is_filed_under_whoever_signed_last(page):
    def override_as(name):
        page.get_by_label("Your name").fill(name)
        button(page, "Override the score").click()
        expect(verdict(page)).to_contain_text(f"{name} on {datetime.date.today()} at")

    downloads = []
    page.on("download", lambda download: downloads.append(download))
    open_clock(page, "minute_on_ten")
    give_date(page)
    page.get_by_label("Final score").select_option("2")
    button(page, "Override the score").click()
    expect(page.get_by_role("alert")).to_contain_text("Give a reason")
    page.get_by_label("Reason for overriding").fill("<b>Self-corrected</b>")
    button(page, "Override the score").click()
    expect(page.get_by_role("alert")).to_contain_text("Give your name")
    start_editing(page)
    button(page, "Numeral 7").press("Delete")
    expect(verdict(page)).to_contain_text("score 4")
    expect(page.get_by_label("Final score")).to_have_value("2")
    override_as("First")
    expect(verdict(page)).to_contain_text("<b>Self-corrected</b>")

    page.get_by_label("Patient reference").fill("A-17")
    button(page, "PDF for the chart").click()
    expect(page.get_by_role("alert")).to_contain_text("Sign the override first")
    expect(verdict(page)).to_contain_text("your override to 2 is not signed yet")
    assert downloads == []
    override_as("Second")
    record = json.loads(download_named(page, "FHIR")[1])
    assert (record["valueInteger"], record["performer"]) == (2, [{"display": "Second"}])

    button(page, "Case file").dblclick(delay=150)
    expect(page.get_by_text("Saved as clock_A-17_")).to_be_visible()
    all_sent(page)
    assert len(downloads) == 2
    button(page, "It is not in my downloads").click()
    button(page, "New clock").click()
    answer(page, "the corrections (A-17), the signed result (A-17)")


def test_text_that_is_still_in_its_box_outlasts_a_reload_and_wording_is_for_one_patient(page):
    page.goto("/score")
    words, time = field(page, "Instruction for the patient"), field(page, "Time asked for")
    for box, typed, shown in ((time, "820", "8:20"), (words, "Mr Example, draw.", "Mr Example, draw.")):
        on_pad(page)
        box.fill(typed)
        reload(page)
        expect(box).to_have_value(shown)
    for _ in range(2):
        set_time(page, "noonish")
        expect(time).to_have_value("8:20")
        expect(page.get_by_role("alert")).to_contain_text("noonish")
    settle(page)
    words.fill("Mr Example, draw a clock.")
    button(page, "Open the patient view").click()
    expect(page.locator(".cdt-instruction")).to_have_text("Mr Example, draw a clock.")
    button(page, "Clinician").click()
    button(page, "Leave the patient view").click()
    on_pad(page)
    button(page, "Open the patient view").click()
    discard(page, "your own wording for the last patient")
    expect(page.locator(".cdt-instruction")).to_contain_text("twenty past eight")
