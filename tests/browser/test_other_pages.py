from playwright.sync_api import expect

from cdt_core.resources import weights_hash
from tests.server import dashboard


def test_a_deep_link_works_on_a_fresh_server(page, tmp_path):
    with dashboard(tmp_path) as (url, _), page.context.browser.new_page() as fresh:
        fresh.goto(f"{url}/about")
        expect(fresh.get_by_role("row", name="sketch.safetensors").first).to_contain_text(weights_hash("sketch"))
        expect(fresh.get_by_test_id("stGraphVizChart").locator("svg")).to_have_count(5)
        expect(fresh.get_by_text("not a medical device").first).to_be_visible()
