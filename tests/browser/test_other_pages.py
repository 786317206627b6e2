import json

from playwright.sync_api import expect

from cdt_core.explain.catalogue import METHODS
from cdt_core.resources import weights_hash
from tests.browser.actions import button, choose, choose_files, download, go_to, settle, sign, upload, verdict
from tests.clocks import png
from tests.server import dashboard


def test_a_deep_link_works_on_a_fresh_server(page, tmp_path):
    with dashboard(tmp_path) as (url, _), page.context.browser.new_page() as fresh:
        fresh.goto(f"{url}/about")
        expect(fresh.get_by_role("row", name="sketch.safetensors").first).to_contain_text(weights_hash("sketch"))
        expect(fresh.get_by_text("not a medical device").first).to_be_visible()


def test_five_stages_with_saliency_and_a_replay(page):
    page.goto("/process")
    expect(page.get_by_text("its times are simulated")).to_be_visible()
    expect(page.locator(".cdt-instruction")).to_contain_text("1 to 5): clock")
    expect(page.get_by_role("img", name="Saliency at")).to_have_count(5)
    choose(page, "Fusion", "LSTM")
    expect(page.locator(".cdt-instruction")).to_contain_text("(LSTM): clock")
    page.get_by_text("Show all eight methods").click()
    for method in METHODS.values():
        expect(page.get_by_role("img", name=method.title, exact=True)).to_be_attached()
    assert download(page, "Download all eight").startswith(b"\x89PNG")
    page.get_by_label("Replay time").fill("0.5")
    assert page.locator("polyline:not([points=''])").count() == 1


def test_a_scan_and_untimed_strokes_are_labelled(page):
    page.goto("/score")
    upload(page, png())
    expect(verdict(page)).to_be_visible()
    go_to(page, "Drawing process")
    expect(page.get_by_text("A scan has no time")).to_be_visible()
    expect(page.get_by_role("img", name="Saliency at")).to_have_count(1)
    page.get_by_text("Load a file").click()
    envelope = {"drawing": [[[0, 200, 200, 0, 0], [0, 0, 120, 120, 0]], [[0, 100, 200], [0, 70, 0]]]}
    choose_files(page, {"sketch.ndjson": json.dumps(envelope).encode()})
    expect(page.get_by_text("staged by ink length")).to_be_visible()
    expect(page.locator(".cdt-instruction")).to_contain_text(": envelope")


def test_sanity_curves_stored_and_live(page):
    page.goto("/sanity")
    expect(page.get_by_text("Stored: 100 sketches")).to_be_visible()
    expect(page.locator(".legend .traces")).to_have_count(9)
    assert download(page, "Download the curves").startswith(b"method,stage")
    page.get_by_text("Run the check live").click()
    button(page, "Run at the 100% stage").click()
    expect(page.get_by_text("Live: 1 sketch,")).to_be_visible()


def test_a_cohort_lists_doubts_first_and_takes_a_review_back(page):
    page.goto("/cohort")
    choose_files(page, {"good.png": png(), "=small.png": png(size=90), "bad.png": b"?", "wrong.png": png("one_hand")})
    choose_files(page, {"list.csv": b"file;score\ngood.png;1\n=small.png;1\nbad.png;1\nwrong.png;3"}, index=1)
    settle(page)
    button(page, "Score them").click()
    page.get_by_text("1 is best, 6 is worst (Shulman 1993)").click()
    expect(page.get_by_role("row", name="Sensitivity")).to_contain_text("1/1")
    button(page, "Open in Score").click()
    expect(verdict(page)).to_contain_text("Needs review")
    sign(page)
    page.get_by_role("link", name="Back to the cohort").click()
    row = download(page, "Export CSV").decode().splitlines()[2].split(",")
    assert (row[0], row[4], row[9]) == ("'=small.png", "scored", "True")
