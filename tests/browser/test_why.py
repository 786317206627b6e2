"""One screen says why, and carries a whole visit through to the chart."""

import io
import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from cdt_core.records.blank_form import blank_form
from tests.browser.actions import (
    answer,
    button,
    choose,
    choose_files,
    discard,
    download,
    download_named,
    draw_across,
    draw_clock,
    draw_line,
    field,
    give_date,
    go_to,
    middle_of,
    open_clock,
    saved_case,
    set_time,
    settle,
    sign,
    start_editing,
    turn_to,
    unfold,
    upload,
    verdict,
)
from tests.captures import form, paste
from tests.clocks import clock, encoded, pdf_text, png


def drawing(page):
    return page.get_by_role("group", name="The drawing")


def coloured_pixels(page):
    pixels = np.array(Image.open(io.BytesIO(drawing(page).screenshot())).convert("RGB"))[5:-5, 5:-5]
    return int((np.ptp(pixels, axis=2) > 20).sum())


def two_clocks():
    return encoded(paste(paste(form(), clock("minute_on_ten"), 60, 500, 520), clock(), 640, 520, 500))


def test_the_verdict_the_clock_why_the_stages_and_signing_fit_one_screen(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    open_clock(page, "severe")
    settle(page)
    faults = page.get_by_role("list", name="Why").get_by_text("The left side of the dial is empty")
    for part in (verdict(page), drawing(page), faults, button(page, "Confirm the score"), button(page, "4. Scoring")):
        expect(part).to_be_in_viewport(ratio=0.99)
    button(page, "All criteria").click()
    expect(page.get_by_role("row").nth(1)).to_contain_text("Not met")
    expect(page.get_by_role("row").nth(1)).to_be_in_viewport()


def test_an_entry_lights_its_mark_and_one_switch_hides_them_all(page):
    open_clock(page, "repeated")
    settle(page)
    every_mark = coloured_pixels(page)
    expect(button(page, "Numeral 7")).to_be_hidden()
    page.get_by_text("The 5 is missing").hover()
    assert 0 < coloured_pixels(page) < 0.7 * every_mark
    button(page, "Hide marks").click()
    assert coloured_pixels(page) == 0


def test_a_hands_handle_leaves_its_numeral_free(page):
    open_clock(page, "minute_on_ten")
    start_editing(page)
    draw_line(page, np.linspace(middle_of(page, "Tip of the hand at the 10"), middle_of(page, "Numeral 2"), 5))
    expect(verdict(page)).to_contain_text("Pass")
    button(page, "Numeral 2").click()
    button(page, "13").click()
    expect(page.get_by_text("The numeral read as 2 was changed to 13")).to_be_visible()


def test_the_note_is_copied_with_what_was_just_typed(page):
    page.context.grant_permissions(["clipboard-read"])
    open_clock(page, "omitted")
    give_date(page)
    page.get_by_label("Patient reference").press_sequentially("A-17")
    button(page, "Copy the note").click()
    expect(button(page, "Copied")).to_be_visible()
    note = page.evaluate("navigator.clipboard.readText()")
    assert "(A-17, " in note and "The 7 is missing." in note
    assert download(page, "Chart note").decode().strip() == note


def test_the_records_options_reach_it_and_take_no_signature_back(page):
    open_clock(page)
    sign(page, "<i>A</i>")
    expect(page.get_by_text("This final record has no patient reference")).to_be_visible()
    page.get_by_label("Patient reference").fill("A-17")
    sign(page)
    page.get_by_text("More details").click()
    page.get_by_label("Sunderland").check()
    page.get_by_label("FHIR identifier system").fill("urn:oid:1.2.3")
    record = json.loads(download_named(page, "FHIR")[1])
    assert (record["status"], record["subject"]["identifier"]["system"]) == ("final", "urn:oid:1.2.3")
    assert "Sunderland clock" in pdf_text(download(page, "PDF for the chart"))


def test_a_pages_two_clocks_become_one_visit_that_reopens_as_one(page):
    page.goto("/score")
    upload(page, two_clocks())
    button(page, "1 is the command, 2 the copy").click()
    expect(page.get_by_text("The copy mended a wrong minute hand.").first).to_be_visible()
    page.get_by_label("Patient reference").fill("A-17")
    sign(page)
    button(page, "Copy: Pass").click()
    expect(verdict(page)).to_contain_text("Preliminary")
    settle(page)
    expect(page.get_by_label("Patient reference")).to_have_value("A-17")
    sign(page)
    saved = download(page, "Case file")
    settle(page)
    button(page, "New clock").click()
    upload(page, saved, "visit.cdt.json")
    expect(button(page, "Command: Fail, signed")).to_be_visible()
    expect(button(page, "Copy: Pass, signed")).to_be_visible()
    set_time(page, "8:20")
    expect(page.get_by_role("button", name="Copy: Fail", exact=True)).to_be_visible()


def test_the_copy_can_come_from_another_file(page):
    open_clock(page, "omitted")
    button(page, "Add the copy").click()
    choose_files(page, {"copy.png": png()})
    expect(verdict(page)).to_contain_text("Pass")
    settle(page)
    stored = saved_case(page)
    assert (stored["visit"]["task"], stored["second_clock"]["visit"]["task"]) == ("command", "copy")
    assert stored["copy_comparison"]["mended"] == ["omitted_numerals"]


def test_command_then_copy_on_the_pad_in_the_patients_language(page):
    page.goto("/score")
    choose(page, "Patient's language", "German")
    page.get_by_text("Then a copy").click()
    settle(page)
    button(page, "Open the patient view").click()
    expect(page.locator(".cdt-instruction")).to_contain_text("zehn nach elf")
    draw_across(page, 0, "Fertig")
    button(page, "Fertig").click()
    expect(page.get_by_role("img", name="The clock to copy")).to_be_in_viewport()
    button(page, "Fertig").click()  # a second press, meant for the command
    draw_clock(page, clock(face="absent"), "Fertig")
    button(page, "Fertig").click()
    expect(page.locator(".cdt-instruction")).to_contain_text("Vielen Dank")
    page.get_by_text("I am the clinician").click()
    button(page, "Show the result").click()
    expect(button(page, "Copy: Pass")).to_be_visible()
    button(page, "New clock").click()
    answer(page, "the drawing, the copy")
    stored = saved_case(page)
    assert [
        (one["language"], one["instruction"][:12]) for one in (stored["visit"], stored["second_clock"]["visit"])
    ] == [
        ("de", "Dieser Kreis"),
        ("de", "Bitte zeichn"),
    ]
    settle(page)
    button(page, "New clock").click()
    expect(button(page, "Open the patient view")).to_be_visible()


@pytest.mark.parametrize(("label", "task"), [("Test form, A4", "command"), ("Copy form, A4", "copy")])
def test_the_forms_are_printed_in_the_chosen_language(page, label, task):
    page.goto("/score")
    page.get_by_role("tab", name="Upload").click()
    choose(page, "Patient's language", "French")
    assert pdf_text(download(page, label)) == pdf_text(blank_form(language="fr", task=task))


def test_visits_include_the_current_clock_and_export_one_pdf(page):
    open_clock(page)
    page.get_by_label("Patient reference").fill("a-17")
    page.get_by_label("Date of the test").fill("2020-01-02")
    earlier = download(page, "Case file")
    settle(page)
    button(page, "New clock").click()
    upload(page, png("omitted"))
    page.get_by_label("Patient reference").fill("A-17")
    give_date(page)
    go_to(page, "Visits")
    choose_files(page, {"earlier.cdt.json": earlier})
    expect(page.get_by_role("row", name="File")).to_contain_text("earlier.cdt.jsonthe current clock")
    expect(page.get_by_role("row", name="Missing numerals")).to_contain_text("nonew")
    expect(page.get_by_role("img", name="The score across dates")).to_be_visible()
    assert "2020-01-02" in pdf_text(download(page, "Download as one PDF"))


def test_a_typed_reference_stays_with_its_page_and_counts_as_unsaved(page):
    pages = [Image.fromarray(clock(fault).image().image) for fault in ("none", "omitted")]
    page.goto("/score")
    upload(page, encoded(pages[0], "TIFF", save_all=True, append_images=pages[1:]))
    page.get_by_label("Patient reference").fill("A-17")
    turn_to(page, 2, score=4)
    page.get_by_label("Patient reference").fill("B-2")
    turn_to(page, 1, score=1)
    expect(page.get_by_label("Patient reference")).to_have_value("A-17")
    saved_case(page)
    settle(page)
    button(page, "New clock").click()
    answer(page, "the details for the record (page 2, clock 1)")
    button(page, "Add the copy").click()
    button(page, "It is on page 2").click()
    expect(page.get_by_role("alert")).to_contain_text("different patient references")
    settle(page)
    expect(page.get_by_label("Patient reference")).to_have_value("B-2")


def test_a_page_of_two_patients_that_is_read_again_keeps_neither_reference(page):
    page.goto("/score")
    upload(page, two_clocks())
    for number in (1, 2):
        page.get_by_role("button", name=f"Clock {number}", exact=True).click()
        page.get_by_label("Patient reference").fill(f"P-{number}")
        button(page, "of 2: change").click()
    expect(page.get_by_text("There are 2 clocks")).to_be_visible()
    unfold(page, "Rotate or crop the page")
    button(page, "Read again").click()
    discard(page, "the patient references")
    page.get_by_role("button", name="Clock 1", exact=True).click()
    expect(page.get_by_label("Patient reference")).to_have_value("")


def test_time_undo_and_method_reach_both_clocks_and_a_wrong_copy_can_be_removed(page):
    open_clock(page, "omitted")
    sign(page)
    button(page, "Add the copy").click()
    choose_files(page, {"copy.png": png()})
    expect(button(page, "Command: Fail, signed")).to_be_visible()
    set_time(page, "8:20")
    expect(page.get_by_role("button", name="Command: Fail", exact=True)).to_be_visible()
    button(page, "Undo the last change").click()
    expect(button(page, "Command: Fail, signed")).to_be_visible()
    page.get_by_text("Suermann et al.: their pipeline").click()
    expect(verdict(page)).to_contain_text("by the points")
    settle(page)
    stored = saved_case(page)
    assert stored["settings"] == stored["second_clock"]["settings"]
    page.get_by_text("This project's reader, with").click()
    expect(button(page, "Command: Fail, signed")).to_be_visible()
    button(page, "Remove the copy").click()
    expect(verdict(page)).to_contain_text("Final")
    expect(field(page, "Page, of 2")).to_have_count(0)
    settle(page)
    assert saved_case(page)["second_clock"] is None
