from contextlib import contextmanager

import pytest

from tests.browser.waiting import PATIENCE_MS
from tests.server import CHROMIUM, chromium, dashboard


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH; install it, or set CHROMIUM to its path")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="session")
def server(browser, server_folder):
    # Streamlit forgets a lost connection after a second, as it otherwise would after two minutes.
    with dashboard(server_folder, STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="1") as running:
        yield running


@contextmanager
def watched_page(browser, server, server_folder):
    """It also checks that nothing went wrong, and that nothing was asked of another host."""
    url = server[0]
    with browser.new_context(base_url=url, viewport={"width": 1366, "height": 900}, has_touch=True) as context:
        page, faults = context.new_page(), []
        context.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "request", lambda request: request.url.startswith((url, "data:", "blob:")) or faults.append(request.url)
        )
        yield page
        assert faults == []
        log = (server_folder / "server.log").read_text()
        # With `not in`, pytest would take many minutes to explain a long log.
        assert log.count("Traceback") == 0, log[-5000:]


@pytest.fixture
def page(browser, server, server_folder):
    with watched_page(browser, server, server_folder) as page:
        yield page


@pytest.fixture(scope="module")
def shared_page(browser, server, server_folder):
    """For tests that each take less time than a page takes to load."""
    with watched_page(browser, server, server_folder) as page:
        yield page
