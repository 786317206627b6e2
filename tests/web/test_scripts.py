"""Runs this folder's tests of the JavaScript, which need Node and no package."""

import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("tests", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_under_node(tests):
    node = shutil.which("node")
    if not node:
        pytest.skip("Node is not on the PATH; install Node 20 or later to test the JavaScript")
    done = subprocess.run([node, "--test", tests], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
