import json

import numpy as np
import psutil
from PIL import Image

from tests.browser.actions import (
    button,
    choose,
    choose_files,
    download,
    drag_a_box,
    draw_line,
    field,
    go_to,
    middle_of,
    open_clock,
    set_time,
    settle,
    sign,
    start_editing,
    unfold,
    upload,
    verdict,
)
from tests.browser.waiting import expect
from tests.captures import form, paste
from tests.clocks import clock, encoded, pdf_text, png


def test_upload_correct_confirm_download_and_reopen(page):
    page.goto("/score")
    upload(page, png("repeated"), "**a** <i>b.png")
    expect(verdict(page)).to_contain_text("score 4")
    settle(page)
    expect(page.get_by_text("**a** <i>b.png")).to_be_visible()
    start_editing(page)
    page.get_by_role("button", name="Numeral 4").last.click()
    page.get_by_role("button", name="5", exact=True).click()
    expect(verdict(page)).to_contain_text("Pass Shulman score 1")
    expect(verdict(page)).to_contain_text("Preliminary")
    page.get_by_label("Patient reference").fill("*Müller*")
    sign(page)
    assert download(page, "PDF for the chart").startswith(b"%PDF")
    assert json.loads(download(page, "FHIR"))["status"] == "final"
    saved = download(page, "Case file")
    settle(page)

    button(page, "New clock").click()
    upload(page, png())
    expect(verdict(page)).to_contain_text("Preliminary")
    assert json.loads(download(page, "Case file"))["visit"]["patient_reference"] == ""
    settle(page)
    button(page, "New clock").click()
    upload(page, saved.replace(b'"software":"', b'"software":"old '), "case.cdt.json")
    expect(verdict(page)).to_contain_text("Final: confirmed")
    expect(page.get_by_text("The numeral read as 4 was changed to 5")).to_be_visible()
    button(page, "Score again with today's models").click()
    expect(verdict(page)).to_contain_text("score 4")

    go_to(page, "Visits")
    choose_files(page, {"a.cdt.json": saved, "b.cdt.json": saved.replace("*Müller*".encode(), b"Meier")})
    choose(page, "Patient", "Meier")
    expect(page.get_by_role("row", name="Patient")).to_have_text("PatientMeier")
    expect(page.get_by_text("is also filed under another patient reference")).to_be_visible()


def test_every_edit_by_keyboard_or_drag_and_each_undone(page):
    def scores(score):
        expect(verdict(page)).to_contain_text(f"score {score}")
        settle(page)

    page.goto("/score")
    upload(page, png("minute_on_ten"))
    scores(3)
    start_editing(page)
    draw_line(page, np.linspace(middle_of(page, "Tip of the hand at the 10"), middle_of(page, "Numeral 2"), 5))
    scores(1)
    button(page, "Numeral 2").click()  # the hand's handle leaves it free
    button(page, "13").click()
    expect(page.get_by_text("The numeral read as 2 was changed to 13")).to_be_visible()
    button(page, "Undo the last change").click()
    scores(1)
    page.get_by_role("button", name="Numeral 7").focus()
    page.keyboard.type("10\n")
    scores(4)
    page.keyboard.type("7\n")
    scores(1)
    page.keyboard.press("Delete")
    scores(4)
    button(page, "Add numeral").click()
    page.keyboard.type("7\n")
    scores(1)
    button(page, "Tip of the hand at the 2").focus()
    button(page, "Remove").click()
    scores(3)
    button(page, "Add hand").click()
    expect(page.get_by_text("A hand was added, and points at the 6")).to_be_visible()
    button(page, "Adjust face").click()
    button(page, "Centre of the face").press("ArrowUp")
    expect(page.get_by_text("The face was adjusted")).to_be_visible()
    for score in (3, 3, 1, 4, 1, 4, 1, 3):
        button(page, "Undo the last change").click()
        scores(score)
    expect(button(page, "Undo the last change")).to_be_disabled()


def test_settings_the_papers_steps_and_a_numerals_saliency(page):
    page.goto("/score")
    upload(page, png())
    expect(verdict(page)).to_contain_text("Pass")
    set_time(page, "8.20")
    expect(verdict(page)).to_contain_text("score 3")
    page.get_by_text("Put the pipeline of Suermann et al. beside it").click()
    expect(page.get_by_role("button", name="4. Scoring").last).to_contain_text("of 37 points")
    for stage, steps in {
        "1. Preprocessing": ("Ink by part", "Cropped to the circle", "Thickened lines", "Gaps filled"),
        "2. Digit recognition": ("Numerals by shape", "Rejected marks", "Digit crops", "Joining 10 to 12"),
        "3. Hand recognition": ("Polar view", "k-means centroids"),
        "4. Scoring": ("Position boxes", "Symmetry and spacing", "Reference lines"),
    }.items():
        button(page, stage).click()
        for step in steps:
            expect(page.get_by_role("img", name=step)).to_have_count(1)
    expect(page.get_by_text("for numerals found +")).to_be_attached()
    unfold(page, "Advanced")
    page.get_by_text("Points (Suermann et al.)").click()
    expect(verdict(page)).to_contain_text("by the points of Suermann")
    button(page, "2. Digit recognition").click()
    choose(page, "Show why a numeral", "The 3 near")
    expect(page.get_by_text("By shape alone: 3")).to_be_visible()


def test_pages_two_clocks_and_cropping_by_hand(page):
    two = Image.fromarray(paste(paste(form(), clock(), 60, 500, 520), clock("one_hand"), 640, 520, 500))
    page.goto("/score")
    upload(page, encoded(form([]), "TIFF", save_all=True, append_images=[two], compression="tiff_lzw"), "scan.jpg")
    expect(page.get_by_role("alert")).to_contain_text("The page is blank")
    field(page, "Page, of 2").fill("2")
    page.keyboard.press("Enter")
    expect(page.get_by_text("There are 2 clocks")).to_be_visible()
    settle(page)
    expect(verdict(page)).to_have_count(0)
    page.get_by_role("button", name="Clock 2", exact=True).click()
    expect(verdict(page)).to_contain_text("score 3")
    unfold(page, "Rotate or crop the page")
    # The box is drawn on the page as it lies on its side, and turns back with it.
    button(page, "Turn right").click()
    drag_a_box(page, 0.1, 0.03, 0.9, 0.47)
    button(page, "Turn left").click()
    button(page, "The box's bottom right").press("ArrowRight")
    button(page, "Read again").click()
    expect(verdict(page)).to_contain_text("Pass")
    expect(button(page, "of 2: change")).to_have_count(0)


def test_the_clinician_says_which_kind_the_circle_is_and_can_undo_it(page):
    open_clock(page)
    unfold(page, "Other scales")
    expect(page.get_by_text("Montreal Cognitive Assessment (MoCA)")).to_be_visible()
    moca = page.get_by_role("row", name="MoCA")
    expect(field(page, "Drawn by hand")).to_be_checked()
    page.get_by_label("Patient reference").fill("A-17")
    page.get_by_text("Printed", exact=True).click()
    expect(moca).to_contain_text("not scorable")
    record = pdf_text(download(page, "PDF for the chart"))
    assert "Circle: printed" in record and "A-17" in record
    button(page, "Undo the last change").click()
    expect(moca).to_contain_text("3 of 3")
    expect(field(page, "Drawn by hand")).to_be_checked()
    assert "Circle: free" in pdf_text(download(page, "PDF for the chart"))


def test_the_server_is_local_names_a_bad_files_fault_and_writes_no_upload_to_disk(page, server, server_folder):
    process = psutil.Process(server[1].pid)
    assert {one.laddr.ip for one in process.net_connections() if one.status == "LISTEN"} <= {"127.0.0.1", "::1"}
    page.goto("/score")
    upload(page, png()[:900])
    expect(page.get_by_role("alert")).to_contain_text("damaged or cut short")
    expect(verdict(page)).to_have_count(0)
    button(page, "New clock").click()
    upload(page, png())
    expect(verdict(page)).to_be_visible()
    button(page, "New clock").click()
    # Even a temporary file with no name counts in the process's writes.
    before = process.io_counters().write_chars
    upload(page, encoded(clock().image(3000, 0.006).image, "BMP"), "private-name.bmp")
    expect(verdict(page)).to_contain_text("Pass")
    assert process.io_counters().write_chars - before < 4_000_000, "the upload is 9 MB"
    assert "private-name" not in (server_folder / "server.log").read_text()
