"""The manual's pictures of the pages, with generated clocks: `python -m benchmarks.screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from benchmarks.speed import FAULTS
from benchmarks.tables import ROOT
from tests.browser.actions import button, choose_files, download, go_to, open_sample, settle, upload, verdict
from tests.clocks import clock, encoded, png
from tests.server import chromium, dashboard

# Those of FAULTS, by construction.
SCORES = [1, 2, 3, 3, 4, 4]


def save(page, name):
    settle(page)
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)


def one_clock(page):
    button(page, "Score this drawing").wait_for()
    save(page, "draw")
    open_sample(page, "3:")
    verdict(page).wait_for()
    save(page, "score")
    go_to(page, "Saliency")
    page.get_by_role("img", name="Saliency at 100%").wait_for()
    save(page, "process")
    for title, name in (("Sanity checks", "sanity"), ("About the models", "about")):
        go_to(page, title)
        save(page, name)


def visits(page):
    files = {}
    for year, fault in ((2023, "none"), (2024, "minute_on_ten"), (2025, "omitted")):
        upload(page, png(fault, year))
        page.get_by_label("Patient reference").fill("Generated")
        page.get_by_label("Date of the test").fill(f"{year}-03-04")
        files[f"{year}.cdt.json"] = download(page, "Case file")
        settle(page)
        button(page, "New clock").click()
    go_to(page, "Visits")
    settle(page)
    choose_files(page, files)
    page.get_by_role("table").wait_for()
    save(page, "visits")


def cohort(page):
    files, manifest = {}, "file,id,score\n"
    for number in range(24):
        files[f"{number}.png"] = encoded(clock(FAULTS[number % 6], number, mess=0.8).image().image)
        manifest += f"{number}.png,G-{number},{SCORES[number % 6]}\n"
    go_to(page, "Cohort")
    settle(page)
    choose_files(page, files | {"manifest.csv": manifest.encode()})
    page.get_by_role("combobox", name="File column").wait_for()
    settle(page)
    button(page, "Score them").click()
    page.get_by_text("1 is best, 6 is worst").click()
    button(page, "Score disagrees").wait_for()
    save(page, "cohort")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, dashboard(Path(folder)) as (url, _), chromium() as browser:
        for scene in (one_clock, visits, cohort):
            with browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce") as page:
                page.set_default_timeout(120_000)
                page.goto(f"{url}/score")
                scene(page)
