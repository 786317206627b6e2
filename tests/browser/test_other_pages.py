from cdt_core.resources import weights_hash
from tests.browser.actions import go_to
from tests.browser.waiting import expect
from tests.server import dashboard


def test_a_deep_link_works_on_a_fresh_server_whose_limits_each_tab_begins_with(page, tmp_path):
    (tmp_path / "ours.toml").write_text("minute_tolerance = 0.4")
    with dashboard(tmp_path, "--limits", "ours.toml") as (url, _), page.context.browser.new_page() as fresh:
        fresh.goto(f"{url}/about")
        expect(fresh.get_by_role("row", name="sketch.safetensors").first).to_contain_text(weights_hash("sketch"))
        expect(fresh.get_by_test_id("stGraphVizChart").locator("svg")).to_have_count(5)
        expect(fresh.get_by_text("not a medical device").first).to_be_visible()
        go_to(fresh, "Score")
        expect(fresh.get_by_text("Your own limits: minute_tolerance")).to_be_visible()
