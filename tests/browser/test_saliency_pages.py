"""The Saliency and Sanity checks pages, on a projector."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from cdt_core.explain.catalogue import METHODS
from cdt_core.resources import SHIPPED_MODELS
from tests.browser.actions import (
    answer,
    button,
    choose,
    choose_files,
    download,
    download_named,
    draw_line,
    go_to,
    on_pad,
    open_clock,
    settle,
    unfold,
    verdict,
)
from tests.browser.waiting import expect
from tests.clocks import png, stroke_file
from tests.server import dashboard

ENVELOPE = json.dumps({"drawing": [[[0, 200, 200, 0, 0], [0, 0, 120, 120, 0]], [[0, 100, 200], [0, 70, 0]]]}).encode()


@pytest.fixture(autouse=True)
def projector(page):
    page.set_viewport_size({"width": 1280, "height": 720})


def headline(page):
    return page.locator(".cdt-instruction").first


def ask_why_a_clock(page):
    expect(headline(page)).to_contain_text("Our score network")
    settle(page)
    page.get_by_text("Why a clock?").click()


def open_the_sketch_checks(page):
    expect(page.get_by_role("heading", name="Does the map point at the fault?")).to_be_attached()
    choose(page, "Network", "The sketch networks")
    expect(page.get_by_role("heading", name="Beside the paper")).to_be_attached()
    settle(page)


def test_five_stages_fit_the_screen_follow_the_fusion_and_open_large(page):
    page.goto("/process")
    ask_why_a_clock(page)
    expect(headline(page)).to_contain_text("1 to 5): clock")
    for name in ("Saliency at 100%", "Colour key", "Replay"):
        expect(page.get_by_role("img", name=name)).to_be_in_viewport(ratio=0.99)
    choose(page, "Saliency method", "Gradient")
    choose(page, "Class to explain", "butterfly")
    expect(page.get_by_text('logit of "butterfly"').first).to_be_attached()
    before = page.get_by_role("img", name="Saliency at 100%").get_attribute("src")
    choose(page, "Fusion", "Early")
    expect(page.get_by_role("img", name="Saliency at 100%")).not_to_have_attribute("src", before)
    expect(page.get_by_role("combobox", name="Class to explain")).to_have_value("butterfly")
    button(page, "60%: ").click()
    assert page.get_by_role("img", name="The 60% stage, large").bounding_box()["width"] > 450
    page.keyboard.press("Escape")
    page.get_by_text("Show all eight methods").click()
    for title in ("The input", *(method.title for method in METHODS.values())):
        expect(page.get_by_role("img", name=title, exact=True)).to_be_attached()
    width, height = Image.open(io.BytesIO(download(page, "Download all eight"))).size
    assert width > 1.8 * height, "two rows of one stage, as on the screen"
    page.get_by_label("Replay time").fill("0.5")
    assert page.get_by_role("img", name="Replay").locator("polyline:not([points=''])").count() == 1


def test_switching_the_face_off_shows_what_the_network_leans_on(page):
    page.goto("/process")
    ask_why_a_clock(page)
    expect(headline(page)).to_contain_text("Fused")
    settle(page)
    button(page, "Samples").click()
    page.get_by_role("menuitem", name="Circle with the word").click()
    expect(page.get_by_text("A generated circle with")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Face", exact=True).click()
    expect(page.get_by_role("row", name="in fact")).to_contain_text("-")
    button(page, "All on").click()
    expect(page.get_by_role("row", name="in fact")).to_have_count(0)


def test_a_scan_and_untimed_strokes_are_labelled(page):
    open_clock(page)
    go_to(page, "Saliency")
    ask_why_a_clock(page)
    expect(page.get_by_text("A scan has no time, so only the finished stage")).to_be_visible()
    expect(page.get_by_role("img", name="Saliency at")).to_have_count(1)
    button(page, "Load a file").click()
    choose_files(page, {"sketch.ndjson": ENVELOPE})
    expect(headline(page)).to_contain_text(": envelope")
    expect(page.get_by_text("each stroke by its ink length")).to_be_attached()
    expect(page.get_by_text("gaps are pauses")).to_have_count(0)
    page.keyboard.press("Escape")
    settle(page)
    page.get_by_text("Show the 19 stroke features").click()
    expect(page.get_by_role("row", name="Share of the ink mean")).to_be_attached()
    expect(page.get_by_role("row", name="Duration")).to_have_count(0)


def test_the_live_check_is_of_the_sketch_just_drawn_and_goes_stale(page):
    page.goto("/process")
    button(page, "Draw anything").click()
    turns = np.radians(216 + 144 * np.arange(6))
    draw_line(page, on_pad(page, "Use this sketch")(0.8 * np.column_stack([np.sin(turns), -np.cos(turns)])))
    button(page, "Use this sketch").click()
    expect(page.get_by_role("row", name="Total time")).to_be_attached()
    go_to(page, "Sanity checks")
    open_the_sketch_checks(page)
    expect(page.get_by_text("Stored: 100 sketches").first).to_be_visible()
    expect(page.get_by_role("row", name="Guided Grad-CAM")).to_be_in_viewport(ratio=0.99)
    name, curves = download_named(page, "Download the curves")
    assert name == "sanity_sketch_stored.csv" and curves.decode("utf-8-sig").startswith("method,stage")
    assert curves.rstrip().endswith(b",stored,100 sketches")
    unfold(page, "Run the checks live")
    button(page, "Run at the 100% stage").click()
    page.get_by_text("From the last layer").click()
    expect(page.get_by_text("Live: Your sketch (staged by time)").first).to_be_visible()
    expect(page.get_by_text("Scrambling: From the first layer")).to_be_attached()
    expect(page.get_by_text("stale: you have changed the order")).to_be_visible()
    go_to(page, "Saliency")
    button(page, "Send to Score").click()
    expect(verdict(page)).to_be_visible()
    button(page, "New clock").click()
    answer(page, "the drawing")


def test_a_set_takes_from_every_file_names_what_it_leaves_out_and_can_be_cancelled(page):
    page.goto("/sanity")
    open_the_sketch_checks(page)
    page.get_by_role("slider", name="Stage").press("ArrowLeft")
    unfold(page, "Run the checks live")
    files = {"many.ndjson": b"\n".join([ENVELOPE] * 60), "clock.json": stroke_file(), "scan.png": png()}
    choose_files(page, files)
    expect(page.get_by_text("Of 62 records, the first 50 are used")).to_be_visible()
    button(page, "Run at the 80% stage").click()
    button(page, "Cancel").click()
    expect(page.get_by_text("was cancelled")).to_be_visible()
    choose(page, "Network", "Our score network")
    expect(page.get_by_text("was cancelled")).to_have_count(0)
    open_the_sketch_checks(page)
    expect(page.get_by_text("was cancelled")).to_be_visible()
    settle(page)
    choose_files(page, {name: files[name] for name in ("clock.json", "scan.png")})
    expect(page.get_by_text("2 sketches from")).to_be_visible()
    button(page, "Run at the 80% stage").click()
    expect(page.get_by_text("scan.png was left out. A scan has only the 100% stage.")).to_be_visible()
    expect(page.get_by_text("Live: 2 sketches from clock.json and scan.png (1 staged by time)").first).to_be_visible()


def test_curves_stored_for_one_method_and_stage_open(page, cdt, tmp_path):
    (tmp_path / "clock.json").write_bytes(stroke_file())
    (tmp_path / "digits.safetensors").write_bytes((SHIPPED_MODELS / "digits.safetensors").read_bytes())
    cdt("sanity", tmp_path / "clock.json", "--method", "gradient", "--stage", 40, "--store", tmp_path)
    with dashboard(tmp_path, CDT_MODELS=str(tmp_path)) as (url, _), page.context.browser.new_page() as fresh:
        fresh.goto(f"{url}/sanity")
        open_the_sketch_checks(fresh)
        expect(fresh.get_by_text("so this is the 40% stage")).to_be_visible()
        expect(fresh.get_by_role("heading", name="Beside the paper")).to_be_attached()
        expect(fresh.get_by_test_id("stException")).to_have_count(0)
