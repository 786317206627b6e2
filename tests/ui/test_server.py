"""However it is started, the server answers only to its own names, has no copies kept, and looks up no address."""

import json
import re
import signal
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from benchmarks.light_client import LightClient
from cdt_core.resources import APP_ROOT
from cdt_core.ui.server import allowed_hosts
from tests.clocks import png
from tests.server import CDT_APP, dashboard

# The server's own process gets these stand-ins, which only write to its log.
MOCKS = """
import runpy, sys
from streamlit import cli_util, net_util
net_util.get_external_ip = net_util.get_internal_ip = lambda: print("LOOKED UP", flush=True)
cli_util.open_browser = lambda url: print("OPENED", url, flush=True)
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""
COMMANDS = {
    "cdt app": ("-c", MOCKS, *CDT_APP[1:]),
    "streamlit run": ("-c", MOCKS, "streamlit", "run", str(APP_ROOT / "app.py"), "--server.port"),
}
SWITCHING_PROTOCOLS = 101


@pytest.fixture(scope="module", params=COMMANDS)
def started(request, tmp_path_factory):
    """The way that it was started, its address and its log."""
    folder = tmp_path_factory.mktemp("server")
    with dashboard(folder, command=COMMANDS[request.param], STREAMLIT_SERVER_HEADLESS="false") as (url, _):
        yield request.param, url, folder / "server.log"


def ask(url, path, method="GET", **headers):
    """The server's answer. Whatever the headers say, the connection is to the loopback address."""
    parts = urlsplit(url)
    with closing(HTTPConnection("localhost", parts.port)) as connection:
        connection.request(method, parts.path + path, headers={k.replace("_", "-"): v for k, v in headers.items()})
        return connection.getresponse()


def handshake(url, host, origin=None):
    """The status with which a page's WebSocket is answered."""
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec_WebSocket_Version": "13"}
    key = "A" * 22 + "=="
    return ask(
        url, "/_stcore/stream", Host=host, Origin=origin or f"http://{host}", Sec_WebSocket_Key=key, **upgrade
    ).status


@pytest.mark.parametrize("host", ["localhost:8501", "127.0.0.1:8501", "[::1]:8501"])
def test_it_answers_to_the_names_of_this_computer(started, host):
    _, url, _ = started
    assert (ask(url, "/", Host=host).status, handshake(url, host)) == (200, SWITCHING_PROTOCOLS)


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example:8501"])
def test_it_refuses_other_names(started, host):
    _, url, log = started
    assert {ask(url, path, Host=host).status for path in ("/", "/score", "/_stcore/health")} == {400}
    assert handshake(url, host) == 400
    assert "Traceback" not in log.read_text()


def test_another_sites_page_is_refused_with_no_address_looked_up(started):
    _, url, log = started
    assert handshake(url, "localhost", origin="https://other.example") == 403
    assert "LOOKED UP" not in log.read_text()


def test_it_opens_a_browser_unless_told_not_to(started):
    way, url, log = started
    assert log.read_text().count(f"OPENED {url}") == (way == "streamlit run")


def test_only_the_programs_own_files_may_be_kept(started):
    _, url, _ = started
    for path in ("/", "/score", "/visits", "/media/a.png", "/tab/media/a"):
        assert ask(url, path).headers["Cache-Control"] == "no-store", path
    assert ask(url, "/_stcore/upload_file/a/b", "PUT").headers["Cache-Control"] == "no-store"
    with closing(HTTPConnection("localhost", urlsplit(url).port)) as connection:
        connection.request("GET", "/")
        script = re.search(r'src="\.(/static/js/[^"]+)"', connection.getresponse().read().decode())[1]
    assert "immutable" in ask(url, script).headers["Cache-Control"]


def test_an_uploaded_page_has_no_address(started):
    _, url, _ = started
    with closing(LightClient(url)) as client:
        client.upload("clock.png", png())
        shown = [json.loads(component.json) for component in client.all_of("bidi_component")]
        # The clock, and the page to crop.
        assert [data["picture"][:11] for data in shown if "picture" in data] == ["data:image/"] * 2


def test_ctrl_c_stops_it_cleanly_with_a_tab_open(tmp_path):
    with dashboard(tmp_path) as (url, process), closing(LightClient(url)):
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0
    assert "Traceback" not in (tmp_path / "server.log").read_text()


def test_behind_a_proxy_it_answers_to_the_names_that_it_is_given(tmp_path):
    settings = {"STREAMLIT_SERVER_ALLOWED_HOSTS": "clocks.example.org localhost", "STREAMLIT_SERVER_BASE_URL_PATH": "a"}
    with dashboard(tmp_path, **settings) as (url, _):
        page = ask(url, "/score", Host="clocks.example.org")
        assert (page.status, page.headers["Cache-Control"]) == (200, "no-store")
        assert handshake(url, "clocks.example.org", "https://clocks.example.org") == SWITCHING_PROTOCOLS
        assert handshake(url, "other.example") == 400


@pytest.mark.parametrize(
    ("address", "is_open"), [("127.0.0.1", False), ("::1", False), ("0.0.0.0", True), ("ward-7", True), (None, True)]
)
def test_only_a_server_that_was_opened_to_the_network_answers_to_any_name(address, is_open):
    assert ("*" in allowed_hosts(address, [])) == is_open
