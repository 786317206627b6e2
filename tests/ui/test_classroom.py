"""`cdt app --classroom`, on the loopback address alone."""

import json
import re
from contextlib import closing
from types import SimpleNamespace

import pytest
import requests
from starlette.requests import HTTPConnection

import cdt_core
from benchmarks.light_client import LightClient
from cdt_core.case import case_file
from cdt_core.cli.app import CLASSROOM_UPLOAD_MB, classroom_options, new_join_code
from cdt_core.ui import classroom
from cdt_core.ui.join_gate import WAIT_S, WRONG_CODES_ALLOWED, JoinGate
from tests.clocks import png
from tests.server import classroom_server
from tests.ui.test_server import ask, handshake


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classroom")
    with classroom_server(folder) as (url, code):
        yield SimpleNamespace(url=url, code=code, log=folder / "server.log")
        assert "Traceback" not in (folder / "server.log").read_text()


@pytest.fixture
def student(room):
    with closing(LightClient(room.url, code=room.code)) as client:
        yield client


def joined(room):
    session = requests.Session()
    session.trust_env = False
    return session, session.get(f"{room.url}/process?sample=4&join={room.code.lower()}")


def words_of(client):
    return " ".join(str(element) for element, _ in client.elements)


def test_it_prints_a_link_with_a_code_that_is_new_each_time(room):
    assert re.search(rf"http://127\.0\.0\.1:\d+/\?join={room.code}\n", room.log.read_text())
    assert len({room.code, new_join_code(), new_join_code()}) == 3


def test_without_the_code_nothing_is_served(room):
    for path in ("/", "/learn", "/favicon.png", "/_stcore/health", "/_stcore/host-config", "/static/js/a.js"):
        assert ask(room.url, path).status == 403, path
    assert ask(room.url, "/_stcore/upload_file/a/b", "PUT").status == 403
    assert handshake(room.url, "localhost") == 403
    # The cookie is no second place in which to guess.
    assert ask(room.url, "/", Cookie=f"cdt-class-{room.url.rpartition(':')[2]}={room.code}").status == 403


def test_the_code_opens_the_linked_view_and_leaves_the_address(room):
    session, answer = joined(room)
    assert (answer.status_code, answer.url) == (200, f"{room.url}/process?sample=4")
    assert "httponly" in answer.history[0].headers["Set-Cookie"].lower()
    assert [session.get(f"{room.url}/{page}").status_code for page in ("learn", "cohort", "visits")] == [200, 404, 404]


def test_guessing_is_slowed_for_the_guesser_alone():
    now = SimpleNamespace(s=0)
    gate = JoinGate(None, "ABCD2345", 1, lambda: now.s)

    def status(code, host="guesser"):
        scope = {"type": "http", "path": "/", "query_string": f"join={code}".encode(), "headers": []}
        return gate._answer_to(HTTPConnection(scope | {"client": (host, 1)})).status_code

    assert [status(f"é{number}") for number in range(WRONG_CODES_ALLOWED)] == [403] * WRONG_CODES_ALLOWED
    assert (status("ABCD2345"), status("abcd+2345", "neighbour")) == (429, 303)
    now.s += WAIT_S + 1
    assert status("ABCD2345") == 303


@pytest.mark.parametrize("page", ["cohort", "visits"])
def test_an_open_connection_cannot_ask_for_a_patients_page(student, page):
    student.go_to(page)
    assert [heading.body for heading in student.all_of("heading") if heading.tag == "h1"] == [
        "Score: does this clock pass?"
    ]
    assert not {"Cohort", "Visits"} & {link.label for link in student.all_of("page_link")}


def test_a_result_has_no_details_or_records_and_is_never_unsaved(student):
    student.upload("clock.png", png("omitted"))
    transport, *others = (json.loads(component.json) for component in student.all_of("bidi_component"))
    assert "For teaching only" in words_of(student)
    assert not any("fields" in data for data in others)
    [editor] = [data for data in others if "reading" in data]
    ids = {"to": editor["id"], "case": editor["case"]}
    student.run(
        student.post(
            ids | {"kind": "edit", "action": "remove", "id": editor["reading"]["numerals"][0]["id"], "number": 1},
            ids | {"kind": "download", "suffix": "pdf", "revision": 2, "fields": {}, "number": 2},
        )
    )
    transport = json.loads(student.all_of("bidi_component")[0].json)
    assert (transport["handled"][1], transport["files"], transport["unsaved"]) == (2, [], False)
    student.press("New clock")
    assert "Show a scored sample" in words_of(student)


def test_a_patients_record_is_not_opened(student):
    student.upload("case.json", case_file.dump(cdt_core.score(png())))
    assert "a classroom opens none" in words_of(student)


def test_uploads_are_small(student):
    assert {one.max_upload_size_mb for one in student.all_of("file_uploader")} <= {1, CLASSROOM_UPLOAD_MB}
    with pytest.raises(requests.HTTPError, match="413"):
        student.upload("large.png", bytes((CLASSROOM_UPLOAD_MB + 1) * 2**20))


def test_the_likeliest_address_comes_first():
    own = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "192.168.1.20"]
    assert classroom.reachable(own) == ["192.168.1.20", "172.17.0.1"]


def test_it_would_listen_on_the_network_unless_an_address_is_named(monkeypatch):
    monkeypatch.delenv("STREAMLIT_SERVER_ADDRESS", raising=False)
    assert "--server.address=0.0.0.0" in classroom_options()
