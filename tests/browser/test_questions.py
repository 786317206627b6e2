"""What the Score page asks, where it would otherwise state what may not be so."""

from dataclasses import replace

from cdt_core.case import case_file
from tests.browser.actions import button, download, field, settle, upload, verdict
from tests.browser.waiting import expect
from tests.clocks import clock, encoded, pdf_text, scored
from tests.reading.test_inks import INKS, WRITTEN, inked, is_seven_to_nine
from tests.scoring.test_certainty import or_else


def question(page):
    return page.get_by_role("region", name="A question about the drawing")


def next_clock(page, data):
    settle(page)
    button(page, "New clock").click()
    upload(page, data)


def test_an_unsure_fault_another_ink_and_another_time_are_each_asked_about(page):
    case = scored(clock("repeated", hands=()).image())
    fours = [index for index, one in enumerate(case.reading.numerals) if one.value == 4]
    index = max(fours, key=lambda index: case.reading.numerals[index].centre.y)
    page.goto("/score")
    upload(page, case_file.dump(replace(case, machine_reading=or_else(case.reading, index, 5)).rescored()))
    expect(verdict(page)).to_contain_text("Shulman score 3 or 4 of 6")
    expect(question(page).get_by_role("heading")).to_have_text("What is the mark near 5 o'clock?")
    expect(page.get_by_role("list", name="Why")).not_to_contain_text("is missing")
    for record in (pdf_text(download(page, "PDF for the chart")), download(page, "Chart note").decode()):
        assert "3 or 4 of 6" in record and "The 5 is missing" not in record and "written twice" not in record
    question(page).get_by_role("button", name="5", exact=True).dblclick()
    expect(verdict(page)).to_contain_text("Shulman score 3 of 6")
    expect(question(page)).to_be_hidden()
    button(page, "Undo the last change").click()
    question(page).get_by_role("button", name="Other…").click()
    question(page).get_by_role("button", name="14").click()
    expect(page.get_by_role("list", name="Why")).to_contain_text("The numerals go beyond 12, with 14.")
    download(page, "Case file")
    expect(page.get_by_text("Saved as")).to_be_visible()

    next_clock(page, encoded(inked(clock(**WRITTEN), is_seven_to_nine, INKS["red"])))
    expect(verdict(page)).to_contain_text("Needs review")
    expect(page.locator("g[data-mark=question] circle")).to_have_count(3)

    next_clock(page, encoded(clock(hands=(5.1, 2)).image().image))
    expect(verdict(page)).to_contain_text("Fail")
    expect(page.get_by_text("The hands show 5:10. Was that the time you asked for?")).to_be_visible()
    button(page, "Yes, score it against 5:10").click()
    expect(verdict(page)).to_contain_text("Pass")
    expect(field(page, "Time asked for")).to_have_value("5:10")
