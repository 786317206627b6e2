"""The networks that score directly, on every page: ours, its twin that cheats, and a user's own."""

import io
import json

import pytest
from PIL import Image

from tests.browser.actions import (
    button,
    choose,
    choose_files,
    download,
    download_named,
    go_to,
    open_clock,
    open_sample,
    saved_case,
    set_time,
    settle,
    unfold,
    verdict,
)
from tests.browser.conftest import watched_page
from tests.browser.waiting import expect
from tests.clocks import png
from tests.networks import QUARTER_FILE
from tests.server import dashboard


def headline(page):
    return page.locator(".cdt-instruction").first


def switch(page, label):
    settle(page)
    page.get_by_text(label).first.click()


def test_the_second_opinion_follows_the_time_and_its_map_lies_on_the_clock(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    open_clock(page)
    expect(page.get_by_text("score network: pass, score 1. It and the rules share one ink detector")).to_be_visible()
    set_time(page, "11:30")
    expect(page.get_by_text("score network: fail, score 3")).to_be_visible()
    switch(page, "Show why the network fails this clock")
    expect(page.get_by_role("img", name="The network's map")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".mark.lit")).to_be_visible()
    switch(page, "Show why the network fails this clock")
    expect(page.get_by_role("img", name="The network's map")).to_have_count(0)


def test_the_stamp_turns_the_twins_verdict_and_reaches_neither_the_record_nor_the_next_clock(page):
    page.goto("/score")
    open_sample(page, "1:")
    expect(verdict(page)).to_contain_text("Pass")
    before = saved_case(page)
    go_to(page, "Saliency")
    expect(headline(page)).to_have_text("Our score network: pass, score 1")
    expect(page.get_by_text("A half-drawn clock always fails")).to_be_visible()
    expect(page.get_by_role("img", name="Saliency at")).to_have_count(5)
    expect(page.get_by_role("row", name="Mean speed")).to_be_attached()
    choose(page, "Network", "The network that cheats")
    expect(page.get_by_text("A teaching model that cheats on purpose")).to_be_visible()
    switch(page, "Stamp the examiner's mark")
    expect(headline(page)).to_contain_text("cheats: fail")
    expect(headline(page)).to_contain_text("Without the mark: pass")
    choose(page, "Saliency method", "Gradient × Input")
    expect(page.get_by_text("Gradient × Input.")).to_be_attached()
    expect(page.get_by_text("Its peak is on the mark")).to_be_attached()
    name, picture = download_named(page, "Download this overlay")
    assert (
        name == "Generated_sample_1_Flawless_shortcut_gradient_input.png"
        and Image.open(io.BytesIO(picture)).width > 1400
    )
    go_to(page, "Score")
    expect(verdict(page)).to_contain_text("Pass")
    assert saved_case(page) == before
    settle(page)
    button(page, "New clock").click()
    open_sample(page, "3:")
    expect(verdict(page)).to_contain_text("Fail")
    go_to(page, "Saliency")
    expect(headline(page)).to_have_text("Our score network: fail, score 3")


def test_sanity_checks_opens_on_all_three_checks_of_the_score_network(page):
    page.goto("/sanity")
    expect(page.get_by_role("columnheader", name="Points at the fault")).to_be_visible()
    expect(page.get_by_text("Stored: 100 synthetic clocks with one fault each")).to_be_attached()
    expect(page.get_by_role("row", name="Random ink").last).to_contain_text("%")
    for name in ("The sanity curves", "The deletion curves", "Each method's map"):
        expect(page.get_by_role("img", name=name)).to_be_attached()
    choose(page, "Network", "The network that cheats")
    expect(page.get_by_role("columnheader", name="The examiner's mark")).to_be_attached()


@pytest.fixture(scope="module")
def with_a_guest(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("guest")
    (folder / "mine.py").write_text(QUARTER_FILE)
    (folder / "broken.py").write_text("import no_such_module")
    with dashboard(folder, "--scorer", "mine.py:scorer", "--scorer", "broken.py:scorer") as server:
        yield server, folder


@pytest.fixture
def guest_page(browser, with_a_guest):
    with watched_page(browser, *with_a_guest) as page:
        yield page


def test_a_users_network_is_beside_ours_on_score_and_saliency(guest_page):
    page = guest_page
    open_clock(page, "no_hands")
    expect(page.get_by_text("Your network quarter: leaning to pass")).to_be_visible()
    expect(page.get_by_text("No module named 'no_such_module'")).to_be_visible()
    expect(verdict(page)).to_contain_text("Fail")
    choose(page, "Whose map", "quarter")
    switch(page, "Show what it holds against this clock")
    expect(page.get_by_text("quarter, by Gradient × Activation")).to_be_visible()
    assert "quarter" not in json.dumps(saved_case(page)["result"])
    go_to(page, "Saliency")
    choose(page, "Network", "quarter")
    expect(headline(page)).to_have_text("quarter: leaning to pass")
    switch(page, "Show all the methods")
    expect(page.get_by_role("img", name="Guided Grad-CAM", exact=True)).to_be_attached()


def test_its_live_checks_open_again_on_a_server_that_lacks_it(guest_page, page):
    guest_page.goto("/sanity")
    choose(guest_page, "Network", "quarter")
    expect(guest_page.get_by_text("quarter has no results yet")).to_be_visible()
    unfold(guest_page, "Run the checks live")
    button(guest_page, "Run all three checks").click()
    expect(guest_page.get_by_text("Live: 25 synthetic clocks with one fault each")).to_be_attached()
    name, results = download_named(guest_page, "Download these results")
    verdicts = guest_page.get_by_role("table").first.inner_text()

    page.goto("/sanity")
    settle(page)
    button(page, "Load results").click()
    choose_files(page, {name: results}, "A file that ends in")
    expect(page.get_by_text("Loaded: 25 synthetic clocks with one fault each")).to_be_attached()
    assert name == "quarter_live.checks.json" and page.get_by_role("table").first.inner_text() == verdicts


def test_a_cohort_compares_it_with_the_rules_and_the_raters(guest_page):
    page = guest_page
    page.goto("/cohort")
    settle(page)
    choose_files(page, {"a.png": png(), "b.png": png("no_hands"), "manifest.csv": b"file,score\na.png,1\nb.png,3"})
    expect(page.get_by_role("combobox", name="File column")).to_be_visible()
    settle(page)
    button(page, "Score them").click()
    switch(page, "1 is best, 6 is worst")
    expect(page.get_by_text("quarter: leaning to pass")).to_have_count(2)
    switch(page, "Networks")
    expect(page.get_by_role("row", name="quarter").first).to_contain_text("0/1")
    assert download(page, r"ROC curves (SVG)").startswith(b"<?xml")
    assert b"b.png,1,1" in download(page, "Tables (CSV)")
    button(page, "Open row 2").click()
    expect(verdict(page)).to_contain_text("Fail")
