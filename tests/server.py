"""Starting the dashboard and a browser, for the browser tests and the benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
CHROMIUM_FLAGS = [
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]
CDT_APP = ("-m", "cdt_core.cli", "app", "--no-browser", "--port")
_LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def dashboard(folder, *options, port=0, command=CDT_APP, **environment):
    """`cdt app`, or another `command` that ends in its option for the port.

    It is run from `folder`, which is also its home for temporary files. Yields its address and process.
    """
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind(("127.0.0.1", port))
        port = probe.getsockname()[1]
    url = f"http://localhost:{port}"
    if base := environment.get("STREAMLIT_SERVER_BASE_URL_PATH"):
        url += f"/{base}"
    with open(folder / "server.log", "w") as log:
        process = subprocess.Popen(
            [sys.executable, *command, str(port), *options],
            cwd=folder,
            env=os.environ | {"TMPDIR": str(folder)} | environment,
            stdout=log,
            stderr=log,
        )
    try:
        for _ in range(600):
            try:
                _LOCAL.open(f"{url}/_stcore/health", timeout=5).close()
                break
            except urllib.error.HTTPError:  # a classroom's answer to one who has not joined
                break
            except OSError:
                assert process.poll() is None, (folder / "server.log").read_text()
                time.sleep(0.1)
        yield url, process
    finally:
        process.kill()
        process.wait()


@contextmanager
def classroom_server(folder):
    """It listens on the loopback address, and not on the network as it would. Yields its address and join code."""
    with dashboard(folder, "--classroom", STREAMLIT_SERVER_ADDRESS="127.0.0.1") as (url, _):
        yield url, re.search(r"join=(\w+)", (folder / "server.log").read_text())[1]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
