import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from cdt_core.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")
MAIN_MODULE = sys.modules["__main__"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def main_module():
    """Streamlit's AppTest leaves its script as `__main__`, which a later test's worker processes would then run."""
    sys.modules["__main__"] = MAIN_MODULE


@pytest.fixture(scope="session")
def data():
    """The public data sets, which are not part of the project."""
    folder = Path(os.environ.get("CDT_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("the public data sets are absent; set CDT_DATA to their folder")
    return folder


@pytest.fixture
def cdt(capsys):
    """Runs the command in this process. Returns its exit status, output and error output."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
