"""Every page under axe in both themes, and on a phone."""

import pytest

from cdt_core.resources import APP_ROOT
from tests.browser.actions import (
    button,
    choose_files,
    download_named,
    go_to,
    own_button,
    settle,
    start_editing,
    touch,
    upload,
    verdict,
)
from tests.browser.test_cohort import row, score_cohort
from tests.browser.waiting import expect
from tests.clocks import png

AXE = APP_ROOT / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"width": 390, "height": 844}


def serious_findings(page):
    if not AXE.is_file():
        pytest.skip("axe is not installed; `make test` installs it if there is Node")
    settle(page)
    page.mouse.move(0, 0)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)")
    serious = [one for one in violations if one["impact"] in ("serious", "critical")]
    return [f"{one['id']}: {node['html'][:200]} {node['failureSummary']}" for one in serious for node in one["nodes"]]


def views(page):
    """Goes to each in turn, and yields its name."""
    page.goto("/score")
    expect(button(page, "Score this drawing")).to_be_enabled()
    yield "the first screen"
    upload(page, png("omitted"))
    page.get_by_label("Patient reference").fill("A-17")
    case = download_named(page, "Case file")[1]
    button(page, "4. Scoring").click()
    expect(page.get_by_role("columnheader", name="Criterion")).to_be_visible()
    yield "a result"
    start_editing(page)
    yield "its editor"
    go_to(page, "Visits")
    choose_files(page, {"case.json": case})
    expect(page.get_by_role("table")).not_to_have_count(0)
    yield "visits"
    for link, last in {
        "/process?sample=3": "Values only",
        "/process?sample=3&network=sketch": "Values only",
        "/sanity": "blind spot",
        "/learn": "See the scores",
        "/learn?exercise=point": "Download this picture",
        "/about": "Weights in use",
    }.items():
        page.goto(link)
        expect(page.get_by_text(last).first).to_be_attached()
        yield link
    page.goto("/learn?exercise=cheat")
    own_button(page, "Network A").click()
    expect(button(page, "Try another")).to_be_visible()
    yield "an answer"
    score_cohort(page, {"good.png": png(), "bad.png": png("omitted")})
    expect(row(page, 2)).to_be_visible()
    yield "a cohort"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(page, theme):
    page.emulate_media(color_scheme=theme, reduced_motion="reduce")
    page.on("dialog", lambda dialog: dialog.accept())
    assert {view: findings for view in views(page) if (findings := serious_findings(page))} == {}
    # It does look, and into our components too.
    button(page, "Open row 1").evaluate("(button) => button.removeAttribute('aria-label')")
    assert [finding.split(":")[0] for finding in serious_findings(page)] == ["button-name"]


def fits_across(page):
    return page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth")


def test_on_a_phone_the_verdict_and_the_clock_are_on_the_first_screen(page):
    page.set_viewport_size(PHONE)
    page.goto("/score")
    page.get_by_role("tab", name="Samples").tap()
    button(page, "5: Severe").tap()  # far down the page
    expect(verdict(page)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("group", name="The drawing")).to_be_in_viewport(ratio=1)
    assert fits_across(page)


def test_on_a_phone_the_stages_are_swiped(page):
    page.set_viewport_size(PHONE)
    page.goto("/process?sample=3")
    finished, earlier = (page.get_by_alt_text(f"Saliency at {percent}%") for percent in (100, 60))
    expect(page.get_by_text("Values only")).to_be_attached()
    finished.scroll_into_view_if_needed()
    settle(page)
    expect(earlier).not_to_be_in_viewport()
    devtools, y = page.context.new_cdp_session(page), finished.bounding_box()["y"] + 100
    touch(devtools, "touchStart", (30, y))
    for x in range(60, 390, 30):
        touch(devtools, "touchMove", (x, y))
    touch(devtools, "touchEnd")
    expect(finished).not_to_be_in_viewport(ratio=0.5)
    assert fits_across(page)


def test_on_a_phone_a_cohorts_rows_are_cards(page):
    page.set_viewport_size(PHONE)
    score_cohort(page, {"a rather long name for the scan of one clock.png": png("omitted")})
    cells = page.locator(".clocks td")
    expect(cells).to_have_count(7)
    boxes = [cell.bounding_box() for cell in cells.all()]
    assert all(box["width"] > 80 and box["x"] + box["width"] <= PHONE["width"] for box in boxes)
    assert fits_across(page)
