"""The Learn page, as a student goes through it alone."""

import io
import re

from PIL import Image

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.scorers.one_fault import neat_clock
from tests.browser.actions import button, choose, download_named, own_button, reload, settle
from tests.browser.waiting import expect


def why(page):
    return page.get_by_role("heading", name="Why", exact=True)


def picture_downloads(page, name):
    saved_as, data = download_named(page, "Download this picture")
    assert saved_as == name
    assert Image.open(io.BytesIO(data)).width >= 900


def test_three_clocks_are_scored_before_the_rules_speak(page):
    page.goto("/learn")
    expect(button(page, "See the scores")).to_be_disabled()
    expect(why(page)).to_have_count(0)
    for place, score in zip(("First", "Second", "Third"), "322", strict=True):
        page.get_by_role("radiogroup", name=f"{place} clock").get_by_text(score).click()
    button(page, "See the scores").click()
    expect(page.get_by_text("agree on 1 of 3 scores, and on 2 of the verdicts")).to_be_visible()
    expect(page.get_by_text("You gave 3, and the rules 3. (A) The minute hand points at the 10")).to_be_visible()
    reload(page)
    expect(why(page)).to_be_visible()
    picture_downloads(page, "learn_scores_round_1.png")
    button(page, "Try another").click()
    expect(button(page, "See the scores")).to_be_disabled()


def test_a_point_is_marked_against_the_true_fault_by_touch_or_by_keys(page):
    page.goto("/learn?exercise=point")
    clock, [fault] = page.get_by_role("application"), neat_clock("missing_numeral", 0).places
    settle(page)
    scale = clock.bounding_box()["width"] / SHEET_SIZE
    clock.tap(position={"x": scale * fault.start.x, "y": scale * fault.start.y})
    expect(page.get_by_text("Right. The fault: missing numeral.")).to_be_visible()
    expect(page.get_by_text(re.compile("peak is on the fault for [^,]*Gradient × Activation"))).to_be_visible()
    picture_downloads(page, "learn_maps_round_1.png")
    button(page, "Try another").click()
    clock.press("Enter")  # the hub, which is no hand's own
    expect(page.get_by_text("Not this time. The fault: wrong hand.")).to_be_visible()


def test_what_is_said_of_a_scrambled_map_follows_its_method(page):
    page.goto("/learn?exercise=scramble")
    expect(page.get_by_alt_text("Map A", exact=True)).to_be_visible()
    expect(page.get_by_alt_text(re.compile("scrambled"))).to_have_count(0)
    own_button(page, "Map A").click()
    expect(page.get_by_text("Too much of the map survives")).to_be_visible()
    expect(own_button(page, "Map B")).to_be_disabled()
    choose(page, "Saliency method", "Integrated Gradients")
    expect(why(page)).to_have_count(0)
    own_button(page, "Map B").click()
    expect(page.get_by_text("The map changes when the network is scrambled, as it should")).to_be_visible()
    button(page, "See this network checked").click()
    page.wait_for_url("**/sanity?network=sketch&method=integrated_gradients*")


def test_erasing_what_the_map_ranks_highest_costs_the_pass(page):
    page.goto("/learn?exercise=erase")
    own_button(page, "The map's").click()
    expect(page.get_by_text(re.compile("Right. Without the map's: (leaning to )?fail"))).to_be_visible()
    picture_downloads(page, "learn_erased_integrated_gradients_round_1.png")
    button(page, "Next: 5").click()
    expect(page.get_by_text("Which one cheats?")).to_be_visible()


def test_the_cheat_is_wrong_on_every_clock_once_the_mark_is_moved(page):
    page.goto("/learn?exercise=cheat")
    own_button(page, "Network A").click()
    cheat = re.search("(Network .) cheats", page.get_by_text(re.compile("Network . cheats")).inner_text())[1]
    expect(page.get_by_role("row", name=cheat).get_by_role("cell")).to_have_text([cheat, "10 of 10", "0 of 10"])
    expect(page.get_by_text("peaks on the cross, and gives it away")).to_be_visible()
    choose(page, "Saliency method", "Grad-CAM")
    expect(why(page)).to_have_count(0)
    own_button(page, cheat).click()
    expect(page.get_by_text(f"Right. {cheat} cheats.")).to_be_visible()


def test_every_figure_of_the_checks_downloads_as_a_picture(page):
    page.goto("/sanity")
    expect(page.get_by_role("heading", name="A trap")).to_be_attached()
    names = []
    for offer in page.get_by_role("button", name="Download as a picture").all():
        settle(page)
        with page.expect_download() as saved:
            offer.click()
        names.append(saved.value.suggested_filename)
        assert Image.open(saved.value.path()).width >= 900
    figures = "verdicts", "localisation", "sanity_chart", "deletion_chart", "maps_by_layer"
    assert names == [f"{figure}_network_stored.png" for figure in figures]
