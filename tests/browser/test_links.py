"""The first screen, and addresses that open a view and follow it."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.browser.actions import button, choose, go_to, reload, settle, upload, verdict
from tests.browser.waiting import expect
from tests.clocks import png

NO_SUCH = "that the link asks for"


def address_becomes(page, path, **query):
    page.wait_for_function(
        "([path, query]) => location.pathname === path && "
        "JSON.stringify([...new URLSearchParams(location.search)].sort()) === JSON.stringify(query)",
        arg=[path, sorted(map(list, query.items()))],
    )


def test_the_first_screen_has_three_ways_in_and_still_the_whole_pad(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto("/")
    expect(page.get_by_text("a screen for dementia")).to_be_in_viewport()
    expect(button(page, "Score this drawing")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Suermann et al.: their pipeline")).to_be_hidden()
    for name, path in (("See why, with saliency", "process"), ("Check the methods", "sanity")):
        expect(page.get_by_role("link", name=name)).to_have_attribute("href", path)
    button(page, "Show a scored sample").click()
    expect(verdict(page)).to_contain_text("Shulman score 3 of 6")


def test_a_link_opens_its_view_and_the_address_follows_the_controls(page):
    page.goto("/process?sample=4&method=gradcam&utm_source=mail")
    expect(page.get_by_text("A generated clock with crowded numerals")).to_be_visible()
    address_becomes(page, "/process", sample="4", network="network", method="gradcam")
    expect(page.get_by_text(NO_SUCH)).to_have_count(0)
    choose(page, "Network", "The network that cheats")
    page.locator(".st-key-enlarge_60 button").click()
    view = {"sample": "4", "network": "shortcut", "method": "gradcam"}
    address_becomes(page, "/process", stage="60", **view)

    with page.context.new_page() as student:
        student.goto(page.url)
        expect(student.get_by_role("dialog")).to_contain_text("Grad-CAM at 60%")
        expect(student.get_by_role("dialog")).to_contain_text("crowded numerals")
        expect(student.get_by_role("dialog")).to_contain_text("The network that cheats")
    page.keyboard.press("Escape")
    address_becomes(page, "/process", **view)
    go_to(page, "Sanity checks")
    address_becomes(page, "/sanity", network="network")
    page.go_back()
    expect(page.get_by_alt_text("Saliency at 100%")).to_be_visible()
    address_becomes(page, "/process", **view)


@pytest.mark.parametrize(
    ("link", "opened"),
    [
        ("/sanity?network=sketch&method=GradCAM&stage=40", {"network": "sketch", "method": "gradcam", "stage": "40"}),
        ("/sanity?sample=5", {"network": "network", "sample": "5"}),
        ("/process?sample=ice+cream", {"sample": "ice cream", "network": "sketch", "method": "ig_smoothgrad"}),
        ("/learn?network=shortcut&method=gradcam", {"exercise": "cheat", "method": "gradcam"}),
        ("/learn?exercise=point&round=4", {"exercise": "point", "round": "4"}),
        ("/learn?sample=2", {"exercise": "scramble", "sample": "2", "method": "guided_backprop"}),
    ],
)
def test_each_page_takes_the_keys_that_apply_to_it(shared_page, link, opened):
    shared_page.goto(link)
    address_becomes(shared_page, urlsplit(link).path, **opened)
    expect(shared_page.get_by_text(NO_SUCH)).to_have_count(0)


def test_an_unknown_value_opens_the_default_with_a_note_that_does_not_repeat_it(page):
    page.goto("/process?sample=9&network=mine.py:scorer&method=call+555&stage=")
    expect(page.get_by_role("alert")).to_contain_text("not have the sample, network, method and stage")
    expect(page.get_by_role("alert")).not_to_contain_text("555")
    address_becomes(page, "/process", sample="3", network="network", method="gradient_activation")


def test_a_users_own_clock_is_never_in_the_address_and_outlasts_a_reload(page):
    page.goto("/score")
    upload(page, png("omitted"), "Ada Byron.png")
    expect(verdict(page)).to_be_visible()
    go_to(page, "Saliency")
    address_becomes(page, "/process", network="network", method="gradient_activation")
    reload(page)
    settle(page)
    expect(page.get_by_text("The clock from Score (Ada Byron.png)")).to_be_visible()
    assert dict(parse_qsl(urlsplit(page.url).query)).keys() == {"network", "method"}
    page.goto("/process?sample=5")
    expect(page.get_by_text("A generated clock in severe disorder")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("The clock from Score (Ada Byron.png)")).to_be_visible()
