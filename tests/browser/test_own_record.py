"""The clinician makes the list of faults and the note their own, and the PDF brings all of it back."""

from tests.browser.actions import (
    button,
    choose,
    download,
    field,
    give_date,
    open_clock,
    open_sample,
    reload,
    settle,
    sign,
    upload,
    verdict,
)
from tests.browser.waiting import expect
from tests.clocks import pdf_text
from tests.server import dashboard


def why(page):
    return page.get_by_role("list", name="Why")


def add_a_fault(page, key):
    button(page, "Add a fault").click()
    page.get_by_label("What is wrong?").select_option(key)


def test_a_fault_is_struck_out_and_others_are_added_and_the_pdf_restores_them(page):
    open_clock(page, "minute_on_ten")
    button(page, "Strike out").click()
    expect(verdict(page)).to_contain_text("Pass Shulman score 1")
    button(page, "Restore").click()
    expect(verdict(page)).to_contain_text("score 3")
    button(page, "Strike out").click()
    expect(verdict(page)).to_contain_text("score 1")

    add_a_fault(page, "omitted")
    button(page, "Add it").click()
    expect(page.get_by_role("alert")).to_have_text("Tick the numerals.")
    page.get_by_role("checkbox", name="7").check()
    give_date(page)
    button(page, "PDF for the chart").click()
    expect(page.get_by_text("You have begun to add a fault")).to_be_visible()
    button(page, "Add it").click()
    expect(verdict(page)).to_contain_text("score 4")
    button(page, "Remove: The 7 is missing (added by the clinician).").click()
    expect(verdict(page)).to_contain_text("score 1")

    add_a_fault(page, "own")
    page.get_by_label("The fault, in your words").press_sequentially("<b>Tremor</b> r")
    page.get_by_label("the clock scores at best").select_option("2")
    button(page, "Add it").click()
    expect(why(page)).to_contain_text("<b>Tremor</b> r (added by the clinician).")
    sign(page)
    pdf = download(page, "PDF for the chart")
    assert "<b>Tremor</b> r (added" in pdf_text(pdf) and "at the 10" not in pdf_text(pdf)
    expect(page.get_by_text("Saved as")).to_be_visible()

    button(page, "New clock").click()
    upload(page, pdf, "chart.pdf")
    expect(verdict(page)).to_contain_text("Final: confirmed by A. Nurse")
    expect(verdict(page)).to_contain_text("score 2")
    expect(button(page, "Restore: The minute hand points at the 10")).to_be_visible()


def test_an_edited_note_is_copied_and_outlasts_a_reload_and_is_not_signed_once_it_is_outdated(page):
    page.context.grant_permissions(["clipboard-read"])
    open_clock(page, "minute_on_ten")
    sign(page)
    note = page.get_by_label("The note for the chart")
    page.get_by_text("Read or edit the note").click()
    note.fill("Hesitated, then set the hand to the 10.")
    button(page, "Copy the note").click()
    expect(button(page, "Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "score 3 of 6" in copied and "Hesitated, then" in copied and "not yet confirmed" in copied

    reload(page)
    expect(note).to_have_value("Hesitated, then set the hand to the 10.")
    button(page, "Strike out").click()
    expect(page.get_by_text("have changed since you edited this")).to_be_visible()
    button(page, "Confirm the score").click()
    expect(page.get_by_role("alert")).to_contain_text("Check its new text")
    button(page, "Use this text").click()
    sign(page)
    assert "Hesitated, then" in download(page, "Chart note").decode()
    button(page, "Drop my edits").click()
    expect(verdict(page)).to_contain_text("Preliminary")
    expect(note).to_have_value("The clinician struck out every fault that the rules found.")


def test_a_clinics_headline_scale_leads_with_its_own_time(page, tmp_path):
    with dashboard(tmp_path, "--headline", "sunderland") as (url, _), page.context.browser.new_page() as tab:
        tab.goto(f"{url}/score")
        expect(field(tab, "Time asked for")).to_have_value("2:45")

    open_clock(page)
    choose(page, "Headline scale", "ACE-III")
    expect(verdict(page)).to_contain_text("ACE-III 5 of 5")
    expect(verdict(page)).to_contain_text("Pass: Shulman score 1")
    expect(page.get_by_text("This clock keeps its time. The next will be asked for 5:10.")).to_be_visible()
    assert "ACE-III clock 5 of 5" in pdf_text(download(page, "PDF for the chart"))
    expect(page.get_by_text("Saved as")).to_be_visible()
    settle(page)
    button(page, "New clock").click()
    expect(field(page, "Time asked for")).to_have_value("5:10")

    open_sample(page, "1: Flawless")
    expect(verdict(page)).to_contain_text("Scored against 11:10")
    settle(page)
    button(page, "New clock").click()
    expect(field(page, "Time asked for")).to_have_value("5:10")


def test_the_second_tap_of_a_double_tap_does_not_strike_out_the_next_fault(page):
    open_clock(page, "repeated")
    settle(page)
    # Time seems to stand still, and no wait of over half a second ends, however slow this machine is.
    page.evaluate(
        """() => {
          const [now, later] = [performance.now(), setTimeout];
          performance.now = () => now;
          window.setTimeout = (action, wait, ...more) => (wait > 500 ? 0 : later(action, wait, ...more));
        }"""
    )
    button(page, "Strike out").click()
    expect(button(page, "Restore: The 5 is missing")).to_be_disabled()
    expect(button(page, "Strike out: The 4 is written twice")).to_be_disabled()
