"""One screen says why, and carries a whole visit through to the chart."""

import json
import re

from cdt_core.records.blank_form import blank_form
from tests.browser.actions import (
    all_sent,
    answer,
    button,
    choose,
    choose_files,
    download,
    download_named,
    draw_across,
    draw_clock,
    draw_line,
    give_date,
    go_to,
    open_clock,
    saved_case,
    set_time,
    settle,
    sign,
    unfold,
    upload,
    verdict,
)
from tests.browser.waiting import expect
from tests.captures import form, paste
from tests.clocks import clock, encoded, pdf_text, png


def drawing(page):
    return page.get_by_role("group", name="The drawing")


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


def test_only_the_fault_in_hand_is_marked_unless_all_or_none_are_asked_for(page):
    open_clock(page, "repeated")
    settle(page)
    expect(button(page, "Numeral 7")).to_be_hidden()
    shown = drawing(page).locator(".mark:visible")
    expect(shown).to_have_attribute("data-mark", "A")
    page.get_by_role("list", name="Why").get_by_text("The 4 is written twice").click()
    verdict(page).hover()
    expect(shown).to_have_attribute("data-mark", "B")
    button(page, "All marks").click()
    expect(shown).to_have_count(2)
    button(page, "Hide marks").click()
    expect(shown).to_have_count(0)


def test_the_clock_is_zoomed_to_the_fault_and_dragged_about(page):
    open_clock(page, "omitted")
    settle(page)

    def view():
        return [float(number) for number in drawing(page).get_attribute("viewBox").split()]

    button(page, "Zoom in").click()
    left, top, side, _ = view()
    assert side < 500 and left < 768 - side - left and top > 768 - side - top, "the 7 is at the lower left"
    box = drawing(page).bounding_box()
    draw_line(page, [(box["x"] + x, box["y"] + 200) for x in (300, 250, 200)])
    assert view()[0] > left + 50
    expect(button(page, "Numeral 8")).to_be_hidden()
    button(page, "Zoom out").click()
    assert view() == [0, 0, 768, 768]


def test_the_note_is_copied_with_what_was_just_typed_and_the_records_options_take_no_signature_back(page):
    page.context.grant_permissions(["clipboard-read"])
    open_clock(page, "omitted")
    give_date(page)
    page.get_by_label("Patient reference").press_sequentially("A-17")
    button(page, "Copy the note").click()
    expect(button(page, "Copied")).to_be_visible()
    note = page.evaluate("navigator.clipboard.readText()")
    assert "(A-17, " in note and "The 7 is missing." in note
    assert download(page, "Chart note").decode().strip() == note

    page.get_by_label("Patient reference").clear()
    sign(page, "<i>A</i>")
    expect(page.get_by_text("This final record has no patient reference")).to_be_visible()
    page.get_by_label("Patient reference").fill("A-17")
    sign(page)
    page.get_by_text("More details").click()
    page.get_by_label("Sunderland").check()
    page.get_by_label("FHIR identifier system").fill("urn:oid:1.2.3")
    record = json.loads(download_named(page, "FHIR")[1])
    assert (record["status"], record["subject"]["identifier"]["system"]) == ("amended", "urn:oid:1.2.3")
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
    button(page, "Remove the copy").click()
    expect(verdict(page)).to_contain_text("score 4")


def test_command_then_copy_on_the_pad_in_the_patients_language(page):
    page.goto("/score")
    choose(page, "Patient's language", "German")
    page.get_by_text("Then a copy").click()
    settle(page)
    button(page, "Open the patient view").click()
    expect(page.locator(".cdt-instruction")).to_contain_text("zehn nach elf")
    expect(page.get_by_role("button")).to_have_text([re.compile("^Clinician"), "Fertig"])
    draw_across(page, 0, "Fertig")
    button(page, "Fertig").click()
    expect(page.get_by_role("img", name="The clock to copy")).to_be_in_viewport()
    button(page, "Fertig").click()  # a second press, meant for the command
    draw_clock(page, clock(face="absent"), "Fertig")
    button(page, "Fertig").click()
    expect(page.locator(".cdt-instruction")).to_contain_text("Vielen Dank")
    all_sent(page)
    assert "score" not in page.locator("body").inner_text().lower()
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


def test_the_forms_are_printed_in_the_chosen_language(page):
    page.goto("/score")
    page.get_by_role("tab", name="Upload").click()
    choose(page, "Patient's language", "French")
    for label, task in (("Test form, A4", "command"), ("Copy form, A4", "copy")):
        assert pdf_text(download(page, label)) == pdf_text(blank_form(language="fr", task=task))


def test_visits_keeps_its_files_for_todays_clock_exports_one_pdf_and_lets_a_file_go(page):
    open_clock(page)
    page.get_by_label("Patient reference").fill("a-17")
    page.get_by_label("Date of the test").fill("2020-01-02")
    earlier = download(page, "Case file")
    go_to(page, "Visits")
    settle(page)
    choose_files(page, {"earlier.cdt.json": earlier})
    expect(button(page, "Clear these files")).to_be_visible()
    go_to(page, "Score")
    button(page, "New clock").click()
    upload(page, png("omitted"))
    page.get_by_label("Patient reference").fill("A-17")
    give_date(page)
    go_to(page, "Visits")
    expect(page.get_by_role("row", name="File")).to_contain_text("earlier.cdt.jsonthe current clock")
    expect(page.get_by_role("row", name="Missing numerals")).to_contain_text("nonew")
    expect(page.get_by_role("img", name="The score across dates")).to_be_visible()
    assert "2020-01-02" in pdf_text(download(page, "Download as one PDF"))
    unfold(page, "Remove a file")
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_role("row", name="File")).not_to_contain_text("earlier.cdt.json")
