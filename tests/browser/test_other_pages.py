from playwright.sync_api import expect

from cdt_core.resources import weights_hash
from tests.browser.actions import button, choose_files, download, settle, sign, verdict
from tests.clocks import png
from tests.server import dashboard


def test_a_deep_link_works_on_a_fresh_server(page, tmp_path):
    with dashboard(tmp_path) as (url, _), page.context.browser.new_page() as fresh:
        fresh.goto(f"{url}/about")
        expect(fresh.get_by_role("row", name="sketch.safetensors").first).to_contain_text(weights_hash("sketch"))
        expect(fresh.get_by_test_id("stGraphVizChart").locator("svg")).to_have_count(5)
        expect(fresh.get_by_text("not a medical device").first).to_be_visible()


def test_a_cohort_lists_doubts_first_and_takes_a_review_back(page):
    page.goto("/cohort")
    choose_files(page, {"good.png": png(), "=small.png": png(size=90), "bad.png": b"?", "wrong.png": png("one_hand")})
    choose_files(page, {"list.csv": b"file;score\ngood.png;1\n=small.png;1\nbad.png;1\nwrong.png;3"}, index=1)
    settle(page)
    button(page, "Score them").click()
    expect(page.get_by_text('"score" for the score')).to_be_visible()
    page.get_by_text("1 is best, 6 is worst (Shulman 1993)").click()
    expect(page.get_by_role("row", name="Sensitivity")).to_contain_text("1/1")
    button(page, "Open in Score").click()
    expect(verdict(page)).to_contain_text("Needs review")
    sign(page)
    page.get_by_role("link", name="Back to the cohort").click()
    row = download(page, "Export CSV").decode().splitlines()[2].split(",")
    assert (row[0], row[4], row[9]) == ("'=small.png", "scored", "True")
