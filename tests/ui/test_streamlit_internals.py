"""Each private name that the dashboard needs of Streamlit. When a release changes one, a test here names it."""

import ast
import inspect
import pkgutil
import re
from functools import cache
from importlib.metadata import entry_points
from operator import attrgetter
from pathlib import Path
from types import SimpleNamespace

import pytest
import streamlit
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.testing.v1 import AppTest

ROOT = Path(__file__).parents[2]
UI = ROOT / "cdt_core" / "ui"
INTERNALS = UI / "streamlit_internals.py"

# With the arguments that each is given.
FUNCTIONS = {
    "cli_util:open_browser": ["url"],
    "net_util:get_external_ip": [],
    "net_util:get_internal_ip": [],
    "runtime:get_instance": [],
    "runtime:Runtime.close_session": ["self", "session"],
    "runtime:Runtime._get_async_objs": ["self"],
    "runtime.app_session:AppSession.request_rerun": ["self", "client state"],
    "runtime.memory_media_file_storage:MemoryMediaFileStorage": ["endpoint"],
    "runtime.memory_media_file_storage:MemoryMediaFileStorage.get_file": ["self", "file"],
    "runtime.memory_media_file_storage:MemoryMediaFileStorage.get_url": ["self", "file"],
    "runtime.memory_uploaded_file_manager:MemoryUploadedFileManager.remove_file": ["self", "session", "file"],
    "runtime.scriptrunner:get_script_run_ctx": [],
    "web.server.server_util:get_url": ["host"],
}
OF_CLASSES = [
    "runtime.memory_media_file_storage:MemoryFile.content",
    "runtime.memory_media_file_storage:MemoryFile.mimetype",
    "runtime.runtime:AsyncObjects.eventloop",
    "runtime.session_manager:ActiveSessionInfo.session",
    "runtime.session_manager:SessionInfo.session",
]
OF_THE_SERVER = [
    "media_file_mgr._storage",
    "_session_mgr.get_active_session_info",
    "_session_mgr.list_active_sessions",
    "_session_mgr.list_sessions",
]
OF_A_RUN = [
    "session_id",
    "session_state._state._new_widget_state.widget_metadata",
    "shared.widget_ids_this_run.snapshot",
    "uploaded_file_mgr",
]
# Outside Python, only these may name a part of Streamlit's own page.
KNOW_THE_PAGE = {"streamlit.js", "page.css", "phone.css", "patient.css"}
PAGE_NAME = re.compile(r'data-testid="(\w+)"|(data-(?:test-|st-|retained|stale)[\w-]*)|\.(st[A-Z]\w+)')


def page_names_in(path):
    return {"".join(groups) for groups in PAGE_NAME.findall(path.read_text(encoding="utf-8"))}


PAGE_NAMES = sorted({name for file in KNOW_THE_PAGE for name in page_names_in(UI / "web" / file)})


@cache
def streamlits_scripts():
    scripts = (Path(streamlit.__file__).parent / "static").rglob("*.js")
    return "".join(path.read_text(encoding="utf-8") for path in scripts)


def imports_from_within_streamlit(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.startswith("streamlit."))
        elif isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "streamlit":
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_takes_what_it_is_given(name):
    signature = inspect.signature(pkgutil.resolve_name(f"streamlit.{name}"))
    assert len(signature.bind(*FUNCTIONS[name]).args) == len(FUNCTIONS[name])


@pytest.mark.parametrize("name", OF_CLASSES)
def test_a_class_has(name):
    owner_name, _, field = name.rpartition(".")
    owner = pkgutil.resolve_name(f"streamlit.{owner_name}")
    assert hasattr(owner, field) or field in inspect.get_annotations(owner)


def test_a_session_has_an_id():
    # A session cannot be made without a running server, and its class does not declare the field.
    constructor = pkgutil.resolve_name("streamlit.runtime.app_session:AppSession.__init__")
    assert re.search(r"self\.id\b.* = ", inspect.getsource(constructor))


@pytest.mark.parametrize("name", OF_THE_SERVER)
def test_the_server_has(name, monkeypatch):
    monkeypatch.setattr(Runtime, "_instance", None)  # there can be only one
    server = Runtime(RuntimeConfig("app.py", MemoryMediaFileStorage(""), MemoryUploadedFileManager("")))
    assert attrgetter(name)(server) is not None


@pytest.mark.parametrize("name", OF_A_RUN)
def test_a_run_has(name):
    def script(found):
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        found.context = get_script_run_ctx()

    found = SimpleNamespace()
    AppTest.from_function(script, args=(found,), default_timeout=120).run()
    assert attrgetter(name)(found.context) is not None


@pytest.mark.parametrize("name", [*PAGE_NAMES, "CONNECTED"])
def test_streamlits_page_has(name):
    is_there = bool(re.search(rf"""["'`]{name}["'` ]""", streamlits_scripts()))
    assert is_there


def test_cdt_app_starts_what_the_streamlit_command_starts():
    [command] = entry_points(group="console_scripts", name="streamlit")
    assert command.value == "streamlit.web.cli:main"


def test_every_private_attribute_in_use_has_a_test():
    used = set(re.findall(r"\.(_[a-z]\w*)", INTERNALS.read_text(encoding="utf-8")))
    tested = set(re.findall(r"\w+", " ".join([*FUNCTIONS, *OF_THE_SERVER, *OF_A_RUN])))
    assert used and used <= tested


def test_no_other_module_reaches_into_streamlit():
    modules = {ROOT / "app.py", *(ROOT / "pages").glob("*.py"), *(ROOT / "cdt_core").rglob("*.py")} - {INTERNALS}
    found = {(path.name, name) for path in modules for name in imports_from_within_streamlit(path)}
    private = {(file, name) for file, name in found if not name.startswith("streamlit.typing.")}
    # The command may not import the dashboard, and this is Streamlit's own entry point.
    assert private == {("app.py", "streamlit.web.cli")}


def test_no_other_script_or_style_names_a_part_of_streamlits_page():
    assert {path.name for path in (UI / "web").iterdir() if page_names_in(path)} == KNOW_THE_PAGE
