"""What is made from a user's data reaches the tab that owns it, and nothing else."""

from tests.browser.actions import button, choose_files, download_named, go_to, open_clock, settle, step_picture
from tests.browser.waiting import expect
from tests.clocks import png
from tests.server import dashboard


def test_no_picture_or_download_is_fetched_by_an_address_or_may_be_kept(page):
    responses = []
    page.on("response", lambda response: responses.append(response))
    open_clock(page)
    assert step_picture(page, "1. Preprocessing", "Original").startswith("data:image/")
    go_to(page, "Saliency")
    name, data = download_named(page, "Download this overlay")
    assert (name, data[:4]) == ("clock_network_gradient_activation.png", b"\x89PNG")
    assert page.get_by_alt_text("Saliency at 100%").evaluate("(image) => image.naturalWidth") > 100
    fetched = [one for one in responses if one.url.startswith("http")]
    personal = [one for one in fetched if "/static/" not in one.url and "/bidi-components/" not in one.url]
    assert any("/upload_file/" in one.url for one in personal)
    assert [one.url for one in personal if "/media/" in one.url or one.headers["cache-control"] != "no-store"] == []


def test_a_cohorts_file_goes_only_to_its_own_tab_even_under_a_path(browser, tmp_path):
    with dashboard(tmp_path, STREAMLIT_SERVER_BASE_URL_PATH="clocks") as (url, _), browser.new_context() as context:
        page, other_tab, held = context.new_page(), context.new_page(), []
        other_tab.goto(f"{url}/visits")
        expect(other_tab.get_by_role("heading", name="Visits")).to_be_visible()
        page.goto(f"{url}/cohort")
        choose_files(page, {"good.png": png()})
        settle(page)
        button(page, "Score them").click()
        expect(button(page, "Export CSV")).to_be_visible()
        settle(page)
        page.route("**/tab/media/*", lambda route: held.append(route))
        with page.expect_request("**/tab/media/*") as asked:
            button(page, "Save the cohort").click()

        address, other_token = asked.value.url, other_tab.evaluate("sessionStorage['cdt-token']")
        for headers in ({}, {"X-Cdt-Token": other_token}):
            refused = other_tab.request.get(address, headers=headers)
            assert (refused.status, refused.body()) == (404, b"")
        with page.expect_download() as saved:
            held[0].continue_()
        assert saved.value.path().read_bytes().startswith(b"PK")
        assert asked.value.response().headers["cache-control"] == "no-store"
