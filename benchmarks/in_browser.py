"""One user's waits in docs/performance.md, in Chromium: `python -m benchmarks.in_browser`.

The server and the browser both run here, on the loopback address, and share the cores.
"""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.speed import FAULTS, a4_page
from benchmarks.tables import write_table
from tests.browser.actions import button, choose_files, settle, start_editing, upload, verdict
from tests.clocks import png
from tests.server import chromium, dashboard

# From the last key, or the choice of a file, to the frame in which the verdict has changed. In milliseconds.
WATCH_THE_VERDICT = """() => { window.latency = new Promise((resolve) => {
  const text = () => document.querySelector('.cdt-verdict')?.textContent, before = text();
  let began;
  for (const type of ['change', 'keydown']) addEventListener(type, () => (began = performance.now()), true);
  const look = () => (text() && text() !== before ? resolve(performance.now() - began) : requestAnimationFrame(look));
  look();
}); }"""


def wait_for(page, action):
    settle(page)
    page.evaluate(WATCH_THE_VERDICT)
    action()
    return page.evaluate("window.latency")


def upload_wait(page, data):
    button(page, "New clock").click()
    page.get_by_role("tab", name="Upload").click()
    return wait_for(page, lambda: choose_files(page, {"clock.png": data}))


def correction_wait(page, old, new):
    page.get_by_role("button", name=f"Numeral {old}").focus()
    return wait_for(page, lambda: page.keyboard.type(f"{new}\n"))


def time_wait(page, asked_for):
    page.get_by_label("Time asked for").fill(asked_for)
    return wait_for(page, lambda: page.keyboard.press("Enter"))


def row(title, waits_ms):
    return title, f"Median {statistics.median(waits_ms):.0f} ms, worst {max(waits_ms):.0f} ms"


def rows(page, url):
    began = time.perf_counter()
    page.goto(f"{url}/score")
    page.get_by_role("tab", name="Upload").wait_for()
    yield "The first page of a fresh server", f"{time.perf_counter() - began:.1f} s"
    upload(page, png())
    verdict(page).wait_for()
    yield row("A 300 dpi A4 PNG, from upload to verdict", [upload_wait(page, a4_page(300, one)) for one in FAULTS * 2])
    yield row("A 512 px PNG, from upload to verdict", [upload_wait(page, png(one)) for one in reversed(FAULTS * 2)])
    start_editing(page)
    yield row("A correction, from key to verdict", [correction_wait(page, *pair) for pair in [(7, 13), (13, 7)] * 3])
    yield row("Another time, from key to verdict", [time_wait(page, f"{hour}:20") for hour in range(4, 10)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
        began = time.perf_counter()
        with dashboard(Path(folder)) as (url, _):
            start = "`cdt app`, until it answers", f"{time.perf_counter() - began:.1f} s"
            write_table("docs/performance.md", ["One user"], [start, *rows(page, url)])
