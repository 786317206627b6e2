import os
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from benchmarks.light_client import LightClient
from tests.clocks import png
from tests.server import dashboard


def test_the_wheel_holds_the_app_and_scores_and_serves_outside_the_checkout(tmp_path):
    [wheel] = WheelBuilder(str(Path(__file__).parents[1])).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    package = tmp_path / "site" / "cdt_core"
    needed = [
        "bundle/app.py",
        "bundle/pages/score.py",
        "bundle/.streamlit/config.toml",
        "bundle/models/sanity.json",
        "ui/web/editor.js",
    ]
    assert [name for name in needed if not (package / name).is_file()] == []
    (tmp_path / "clock.png").write_bytes(png("one_hand"))
    code = "import cdt_core, cdt_core.resources as r; print(cdt_core.score('clock.png').score, r.APP_ROOT)"
    environment = os.environ | {"PYTHONPATH": str(package.parent)}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == f"3 {(package / 'bundle').resolve()}"

    with dashboard(tmp_path, PYTHONPATH=str(package.parent)) as (url, _), closing(LightClient(url)) as client:
        # Only the dashboard's own server sends pictures inline.
        assert {image.url[:5] for images in client.all_of("imgs") for image in images.imgs} == {"data:"}
        client.upload("clock.png", png("one_hand"))
        assert any("score 3" in html.body for html in client.all_of("html"))
