"""A record is what the screen shows, and nothing of one patient reaches the next."""

import datetime
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.actions import (
    all_sent,
    answer,
    button,
    discard,
    download_named,
    draw_across,
    field,
    give_date,
    inked,
    on_pad,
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
from tests.clocks import clock, encoded, pdf_text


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


def test_a_signature_says_who_and_when_and_falls_with_any_change_of_details(page):
    open_clock(page)
    button(page, "Confirm the score").click()
    expect(page.get_by_role("alert")).to_contain_text("Give your name")
    sign(page)
    expect(verdict(page)).to_contain_text(f"A. Nurse on {datetime.date.today()} at")
    page.get_by_label("Patient reference").fill("B")
    assert saved_case(page)["result"]["sign_off"] is None
    expect(verdict(page)).to_contain_text("Preliminary")
    button(page, "Undo the last change").click()
    sign(page)
    expect(page.get_by_label("Patient reference")).to_have_value("B")
    page.get_by_text("More details").click()
    page.get_by_label("Task").select_option("copy")
    expect(verdict(page)).to_contain_text("Preliminary")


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


def test_the_next_patient_gets_neither_an_undone_time_nor_the_instruction(page):
    page.goto("/score")
    words = field(page, "Instruction for the patient")
    for wording in ("First wording.", "Second wording.", "Mr Example, draw."):
        words.fill(wording)
        words.blur()
        settle(page)
        expect(words).to_have_value(wording)
    words.fill("Mr Example, draw a clock.")
    button(page, "Open the patient view").click()
    expect(page.locator(".cdt-instruction")).to_have_text("Mr Example, draw a clock.")
    draw_across(page, 0, "Done")
    button(page, "Done").click()
    page.get_by_text("I am the clinician").click()
    button(page, "Show the result").click()
    expect(verdict(page)).to_be_visible()
    set_time(page, "8:20")
    expect(verdict(page)).to_contain_text("against 8:20")
    button(page, "Undo the last change").click()
    expect(verdict(page)).to_contain_text("against 11:10")
    button(page, "New clock").click()
    discard(page, "the drawing")
    expect(words).to_have_value(re.compile("^This circle.*ten past eleven"))
    expect(field(page, "Time asked for")).to_have_value("11:10")


def test_pages_and_crops_stay_open_and_keep_the_reference(page):
    upload_pages(page, clock().image().image, clock("omitted").image().image)
    expect(verdict(page)).to_be_visible()
    set_time(page, "11:11")
    expect(verdict(page)).to_contain_text("against 11:11")
    page.get_by_label("Patient reference").fill("A-17")
    sign(page)
    turn_to(page, 2, score=4)
    expect(verdict(page)).to_contain_text("against 11:11")
    expect(page.get_by_label("Patient reference")).to_have_value("A-17")
    expect(page.get_by_text("Page 1 was signed under this reference")).to_be_visible()
    page.get_by_label("Patient reference").fill("a-17")
    page.get_by_label("Your name").click()
    all_sent(page)
    expect(page.get_by_text("Page 1 was signed under this reference")).to_be_visible()
    page.get_by_label("Patient reference").fill("B-2")
    turn_to(page, 1, score=1)
    expect(verdict(page)).to_contain_text("Final")
    expect(page.get_by_label("Patient reference")).to_have_value("A-17")
    unfold(page, "Rotate or crop the page")
    button(page, "Read again").click()
    discard(page, "the signed result")
    expect(verdict(page)).to_contain_text("Preliminary")
    settle(page)
    expect(page.get_by_label("Patient reference")).to_have_value("A-17")


def upload_pages(page, *pictures):
    first, *others = map(Image.fromarray, pictures)
    page.goto("/score")
    upload(page, encoded(first, "TIFF", save_all=True, append_images=others))


def test_a_record_of_no_attempt_outlasts_a_turn_of_the_page(page):
    upload_pages(page, clock().image().image, np.full((300, 300), 255, np.uint8))
    expect(verdict(page)).to_be_visible()
    field(page, "Page, of 2").fill("2")
    page.keyboard.press("Enter")
    button(page, "no attempt").click()
    expect(verdict(page)).to_contain_text("score 6")
    turn_to(page, 1, score=1)
    button(page, "New clock").click()
    answer(page, "the record that no attempt was made (page 2")
    turn_to(page, 2, score=6)
    saved_case(page)
    all_sent(page)
    button(page, "New clock").click()
    expect(button(page, "Open the patient view")).to_be_visible()


def test_each_copy_is_drawn_on_a_clean_pad(page):
    def start_the_copy():
        settle(page)
        button(page, "Add the copy").click()
        button(page, "The patient draws it now").click()
        on_pad(page, "Done")

    def leave():
        all_sent(page)
        button(page, "Clinician").click()
        button(page, "Leave the patient view").click()
        expect(verdict(page)).to_be_visible()

    upload_pages(page, clock().image().image, clock("omitted").image().image)
    start_the_copy()
    draw_across(page, 0, "Done")
    leave()
    turn_to(page, 2, score=4)
    start_the_copy()
    assert not inked(page, 0, 0)
    leave()
    turn_to(page, 1, score=1)
    start_the_copy()
    assert inked(page, 0, 0)
    button(page, "Done").click()
    page.get_by_text("I am the clinician").click()
    button(page, "Show the result").click()
    button(page, "Remove the copy").click()
    discard(page, "the copy")
    start_the_copy()
    assert not inked(page, 0, 0)
    leave()
    button(page, "New clock").click()
    expect(button(page, "Open the patient view")).to_be_visible()


def test_the_page_to_crop_stays_whole(page):
    upload_pages(page, np.pad(clock().image(400).image, ((0, 0), (0, 400)), constant_values=255))
    expect(verdict(page)).to_be_visible()
    unfold(page, "Rotate or crop the page")
    for _ in range(30):
        page.get_by_role("slider").nth(1).press("ArrowLeft")
    button(page, "Read again").click()
    all_sent(page)
    assert page.get_by_role("img", name="The page").evaluate("(image) => image.naturalWidth") == 800


@pytest.mark.parametrize("press", ["click", "tap"])
def test_each_field_takes_the_focus_when_it_is_pressed(page, press):
    open_clock(page)
    for label, typed in (("Your name", "A. Nurse"), ("Patient reference", "B-9")):
        getattr(page.get_by_label(label), press)()
        page.keyboard.type(typed)
    give_date(page)
    button(page, "Confirm the score").click()
    expect(verdict(page)).to_contain_text("confirmed by A. Nurse")
    assert saved_case(page)["visit"]["patient_reference"] == "B-9"
