"""The Cohort page as a queue for review."""

import csv
import io

import numpy as np

import cdt_core
from cdt_core.case import case_file
from tests.batch.test_rows import two_pages
from tests.browser.actions import (
    answer,
    button,
    choose,
    choose_files,
    discard,
    download,
    download_named,
    field,
    go_to,
    reload,
    settle,
    sign,
    unfold,
    verdict,
)
from tests.browser.waiting import expect
from tests.clocks import encoded, png, zipped
from tests.io.test_tables import saved, workbook


def score_cohort(page, files, manifest=None):
    page.goto("/cohort")
    choose_files(page, files, "Clocks or zips")
    if manifest:
        choose_files(page, {"list.csv": manifest}, "Manifest")
        expect(page.get_by_role("combobox", name="File column")).to_be_visible()
    expect(button(page, "Score them")).to_be_enabled()
    settle(page)
    button(page, "Score them").click()


def row(page, number):
    return page.get_by_role("row").filter(has=page.get_by_role("button", name=f"Open row {number}", exact=True))


def back(page):
    page.get_by_role("link", name="Back to the cohort").click()
    expect(button(page, "Export CSV")).to_be_visible()


def view(page, name):
    page.get_by_text(name, exact=True).first.click()


def exported(page):
    return list(csv.DictReader(io.StringIO(download(page, "Export CSV").decode("utf-8-sig"))))


def test_flagged_clocks_take_two_clicks_each_and_the_cohort_can_be_resumed(page):
    small = {f"=small{seed}.png": png(seed=seed, size=90) for seed in range(3)}
    score_cohort(page, {"good.png": png(), **small})
    button(page, "Needs review (3)").click()
    expect(row(page, 1)).to_have_count(0)
    expect(row(page, 2).locator("img")).to_be_visible()
    button(page, "Open row 2").click()
    sign(page)
    for place in (2, 3):
        button(page, "Next").click()
        expect(page.get_by_text(f"Needs review: {place} of 3")).to_be_visible()
        expect(verdict(page)).to_contain_text("Preliminary")
        expect(button(page, "Confirm the score")).to_have_count(1)
        button(page, "Confirm the score").click()
    expect(verdict(page)).to_contain_text("Final")
    expect(button(page, "Next")).to_be_disabled()
    back(page)
    expect(button(page, "Needs review (0)")).to_be_visible()
    rows = exported(page)
    assert [one["signed_by"] for one in rows] == ["", "A. Nurse", "A. Nurse", "A. Nurse"]
    assert rows[1]["source"] == "'=small0.png"

    button(page, "New cohort").click()
    answer(page, "the cohort's results")
    name, file = download_named(page, "Save the cohort")
    button(page, "New cohort").click()
    expect(button(page, "Score them")).to_be_visible()
    choose_files(page, {name: file})
    expect(row(page, 3)).to_contain_text("Confirmed by A. Nurse")
    assert exported(page) == rows


def test_an_override_that_is_not_signed_is_kept_until_it_is_signed_or_withdrawn(page):
    score_cohort(page, {f"{seed}.png": png("one_hand", seed) for seed in range(3)})
    button(page, "Open row 1").click()
    final_score, reason = page.get_by_label("Final score"), page.get_by_label("Reason for overriding")
    final_score.select_option("2")
    reason.fill("The second hand is faint")
    button(page, "Next").click()
    answer(page, "the override that is not signed yet")
    back(page)
    expect(page.get_by_text("The override of row 1 is not signed")).to_be_visible()
    go_to(page, "Score")
    reload(page)
    expect(final_score).to_have_value("2")
    expect(reason).to_have_value("The second hand is faint")
    page.get_by_label("Your name").fill("A. Nurse")
    button(page, "Override the score").click()
    expect(verdict(page)).to_contain_text("The second hand is faint")
    button(page, "Next").click()
    expect(page.get_by_text(": 2 of 3")).to_be_visible()
    settle(page)
    expect(final_score).to_have_value("3")
    final_score.select_option("1")
    final_score.select_option("3")
    button(page, "Next").click()
    expect(page.get_by_text(": 3 of 3")).to_be_visible()
    back(page)
    assert [one["score_1_is_best"] for one in exported(page)] == ["2", "3", "3"]


def test_columns_are_chosen_and_a_heat_maps_cell_leads_to_its_clocks(page):
    files = {"a.zip": zipped({"001.png": png()}), "b.zip": zipped({"001.png": png("one_hand")})}
    score_cohort(
        page, files, b"file;id;Note;time;Target time\na.zip/001.png;<b>A;5;9:00;11:10\nb.zip/001.png;B;5;9:00;11:10"
    )
    expect(page.get_by_role("alert")).to_contain_text("column for the time asked for")
    choose(page, "Time asked for column", "Target time")
    choose(page, "Known score column", "Note")
    settle(page)
    button(page, "Score them").click()
    expect(page.get_by_text('"Note" for the score')).to_be_visible()
    page.get_by_text("5 is best, 0 is worst").click()
    expect(page.get_by_role("columnheader", name="Score (5 is best)")).to_be_visible()
    expect(row(page, 1).get_by_role("cell").nth(3)).to_have_text("5Our network: pass, score 5")
    expect(row(page, 1)).to_contain_text("<b>A")
    view(page, "Agreement")
    expect(page.get_by_role("row", name="Specificity")).to_contain_text("1/2")
    assert b"Scores (5 is best)" in download(page, "Tables (CSV)")
    assert download(page, "Pictures (PNG)").startswith(b"\x89PNG")
    button(page, "Fit the limits").click()
    expect(page.get_by_text("No limits were fitted")).to_be_visible()
    button(page, "Known 5, given 3").click()
    expect(row(page, 2)).to_contain_text("b.zip/001.png")
    expect(row(page, 1)).to_have_count(0)

    page.get_by_label("Known score of row 2").select_option("3")
    expect(button(page, "Score disagrees (0)")).to_be_visible()
    view(page, "Known scores")
    expect(page.get_by_text("Nothing is scored again")).to_be_visible()
    choose_files(page, {"more.csv": "file,score\na.zip/001.png,1".encode("utf-16")})
    expect(page.get_by_text("was read as UTF-16")).to_be_visible()
    button(page, "Make these changes").click()
    expect(page.get_by_text("Done. Known scores: 0 added, 1 replaced")).to_be_visible()
    assert [one["known_score"] for one in exported(page)] == ["1", "3"]


def load_sheet(page, name, data):
    view(page, "Known scores")
    expect(page.get_by_text("Nothing is scored again")).to_be_visible()
    choose_files(page, {name: data})


def test_a_sheet_shows_what_it_will_change_for_each_page_and_then_changes_it(page):
    score_cohort(page, {"two.pdf": two_pages()})
    button(page, "Open row 2").click()
    page.get_by_label("Patient reference").fill("typed")
    page.get_by_label("Final score").select_option("2")
    page.get_by_label("Reason for overriding").fill("The second hand is faint")
    page.get_by_label("Your name").fill("A. Nurse")
    button(page, "Override the score").click()
    expect(verdict(page)).to_contain_text("Final")
    back(page)
    book = workbook([["file", "score"], ["two.pdf", 6]])
    second = book.create_sheet("By page")
    for cells in (["file", "page", "id", "score"], ["two.pdf", 1, "<b>A", 1], ["two.pdf", 2, "B", 2]):
        second.append(cells)
    load_sheet(page, "scores.xlsx", saved(book))
    expect(page.get_by_text("Choose the workbook's sheet")).to_be_visible()
    choose(page, "Sheet", "By page")
    expect(page.get_by_text('and the cohort has "typed"')).to_be_visible()
    page.get_by_text("Replace the cohort's ids").click()
    expect(page.get_by_role("row", name="page 2 Id typed B")).to_be_visible()
    assert [(one["id"], one["known_score"]) for one in exported(page)] == [("", ""), ("typed", "")]
    button(page, "Make these changes").dblclick()
    expect(page.get_by_text("Done. Known scores: 2 added, 0 replaced. Ids: 1 added, 1 replaced.")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert [(one["id"], one["known_score"]) for one in exported(page)] == [("<b>A", "1"), ("B", "2")]

    load_sheet(page, "cohort.csv", download(page, "Export CSV"))
    expect(page.get_by_text("would change nothing. This is a table of our own results")).to_be_visible()
    page.get_by_text("1 is best, 6 is worst").click()
    settle(page)
    view(page, "Agreement")
    expect(page.get_by_role("row", name="Machine alone").get_by_role("cell").nth(2)).to_contain_text("1/2")
    expect(page.get_by_role("row", name="As signed").get_by_role("cell").nth(2)).to_contain_text("1/1")


def test_two_zips_of_one_name_are_both_scored(page):
    page.goto("/cohort")
    for count, fault in enumerate(("none", "one_hand"), 1):
        choose_files(page, {"scans.zip": zipped({"001.png": png(fault)})})
        expect(page.get_by_text("scans.zip")).to_have_count(count)
        settle(page)
    button(page, "Score them").click()
    expect(row(page, 2)).to_be_visible()
    found = [(one["source"], one["score_1_is_best"]) for one in exported(page)]
    assert found == [("scans (1).zip/001.png", "1"), ("scans (2).zip/001.png", "3")]


def test_the_table_keeps_its_page_and_focus_after_an_edit_and_after_a_review(page):
    stored = case_file.dump(cdt_core.score(png()))
    score_cohort(page, {"all.zip": zipped(dict.fromkeys((f"6/{number}.cdt.json" for number in range(22)), stored))})
    page.get_by_text("1 is best, 6 is worst").click()
    button(page, "Score disagrees (22)").click()
    settle(page)
    button(page, "Page 2").click()
    for number, left in ((21, 21), (22, 20)):
        known = page.get_by_label(f"Known score of row {number}")
        known.focus()
        page.keyboard.press("1")
        expect(button(page, f"Score disagrees ({left})")).to_be_visible()
        settle(page)
        expect(known).to_be_focused()
    button(page, "Page 1").click()
    button(page, "Open row 15").click()
    sign(page)
    back(page)
    expect(button(page, "Open row 15")).to_be_focused()
    expect(button(page, "Open row 15")).to_be_in_viewport()


def test_any_row_opens_to_be_cropped_or_recorded_as_no_attempt(page):
    files = {"blank.png": encoded(np.full((300, 300), 255, np.uint8)), "good.png": png()}
    manifest = "file,time,id\nblank.png,8:20,Müller\ngood.png,2:55,B\nuntimed.png,,C".encode("cp1252")
    score_cohort(page, files | {"untimed.png": png(seed=1)}, manifest)
    expect(row(page, 3)).to_contain_text("no time is given")
    expect(page.get_by_text("was read as Windows-1252")).to_be_visible()
    button(page, "Open row 1").click()
    button(page, "Record that the patient made no attempt").click()
    expect(verdict(page)).to_contain_text("Scored against 8:20")
    expect(page.get_by_label("Patient reference")).to_have_value("Müller")
    button(page, "Next").click()
    expect(page.get_by_text("To score it all the same")).to_be_visible()
    settle(page)
    button(page, "Next").click()
    expect(verdict(page)).to_contain_text("Scored against 2:55")
    settle(page)
    expect(page.get_by_label("Patient reference")).to_have_value("B")
    sign(page)
    unfold(page, "Rotate or crop the page")
    page.get_by_label("This way is up").check()
    button(page, "Read again").click()
    discard(page, "this row's signed result")
    expect(verdict(page)).to_contain_text("Preliminary")
    expect(verdict(page)).to_contain_text("Scored against 2:55")
    back(page)
    expect(row(page, 1)).to_contain_text("Recorded as no attempt")
    expect(row(page, 2)).to_contain_text("Cropped or turned by hand; not signed")
    button(page, "Open row 1").click()
    button(page, "Go back to the machine's result").click()
    expect(page.get_by_text("This cannot be scored")).to_be_visible()
    button(page, "New clock").click()
    settle(page)
    expect(field(page, "Time asked for")).to_have_value("11:10")


def test_a_stopped_run_keeps_what_is_done(page):
    score_cohort(page, {"many.zip": zipped(dict.fromkeys((f"{number}.png" for number in range(400)), png(size=128)))})
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("Scoring 1 of")).to_have_count(0)
    button(page, "Stop, and keep what is done").click()
    expect(page.get_by_text("The run was stopped")).to_be_visible()
    scores = [one["score_1_is_best"] for one in exported(page)]
    assert (len(scores), bool(scores[0]), scores[-1]) == (400, True, "")


def test_limits_are_loaded_beside_the_chosen_clocks_and_are_named_and_put_back(page):
    page.goto("/cohort")
    choose_files(page, {"kept.png": png()})
    expect(button(page, "Score them")).to_be_enabled()
    unfold(page, "Advanced")
    button(page, "Load your own limits").click()
    expect(page.get_by_text("A TOML file")).to_be_visible()
    choose_files(page, {"ours.toml": b"mild_offset_deg = 0.01"}, "A TOML file")
    expect(page.get_by_text("Your own limits: mild_offset_deg")).to_be_visible()
    page.keyboard.press("Escape")
    settle(page)
    button(page, "Score them").click()
    button(page, "Open row 1").click()
    expect(verdict(page)).to_contain_text("limits that are not the defaults")
    expect(verdict(page)).to_contain_text("score 2")
    settle(page)
    button(page, "Use the default limits").click()
    expect(verdict(page)).to_contain_text("score 1")


def test_a_cohort_is_not_saved_until_its_file_has_arrived_and_a_new_one_waits_for_that(page):
    def save_and_ask_for_a_new_one():
        settle(page)
        with page.expect_request("**/tab/media/*"):
            button(page, "Save the cohort").click()
        button(page, "New cohort").click()
        expect(page.get_by_role("dialog")).to_contain_text("the cohort's results")
        return held.pop()

    score_cohort(page, {"good.png": png()})
    expect(row(page, 1)).to_be_visible()
    held = []
    page.route("**/tab/media/*", lambda route: held.append(route))
    for status, body in ((403, "Sign in again"), (200, "Sign in again"), (200, ""), (None, None)):
        request = save_and_ask_for_a_new_one()
        if status:
            request.fulfill(status=status, body=body)
        else:
            request.abort()
        expect(page.get_by_text("could not be downloaded")).to_be_visible()
        answer(page, "the cohort's results")
    with page.expect_download():
        save_and_ask_for_a_new_one().continue_()
    expect(button(page, "Score them")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
