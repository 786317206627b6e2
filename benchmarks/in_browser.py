"""The dashboard's figures of docs/performance.md, in Chromium: `python -m benchmarks.classroom`.

The server and the browser both run here, on the loopback address, and share the cores.
"""

import asyncio
import hashlib
import statistics
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.async_api import async_playwright, expect

from tests.clocks import clock, encoded, stroke_file
from tests.server import CHROMIUM, CHROMIUM_FLAGS, dashboard

USERS, CLOCKS = 20, 500
FAULTS = ["none", "minute_on_ten", "omitted", "uneven", "no_hands"]
PATIENCE_MS = 300_000
VERDICT_CHANGES = """() => { window.latency = new Promise((resolve) => {
  const text = () => document.querySelector('.cdt-verdict')?.textContent, before = text();
  let began;
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => (began = performance.now()), true);
  const look = () => (text() && text() !== before ? resolve(performance.now() - began) : requestAnimationFrame(look));
  look();
}); }"""


async def open_page(browser, url):
    page = await browser.new_page(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
    page.set_default_timeout(PATIENCE_MS)
    await page.goto(f"{url}/score")
    await page.get_by_role("tab", name="Upload").wait_for()
    return page


async def score(page, data, name):
    await page.get_by_role("tab", name="Upload").click()
    began = time.perf_counter()
    await page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "image/png", "buffer": data})
    await page.locator(".cdt-verdict").wait_for()
    return time.perf_counter() - began


async def visit(page, number):
    """Score a clock of one's own and ask for its saliency. Returns what was seen, and the two waits."""
    scoring = await score(page, stroke_file(FAULTS[number % len(FAULTS)], number), f"user-{number}.json")
    seen = [await page.get_by_text("user-").all_inner_texts(), await page.get_by_role("list", name="Why").inner_text()]
    began = time.perf_counter()
    await page.get_by_role("link", name="Drawing process").click()
    overlay = page.get_by_role("img", name="Saliency at 100%")
    await overlay.wait_for()
    saliency = time.perf_counter() - began
    picture = await page.request.get(await overlay.evaluate("(image) => image.src"))
    return [*seen, hashlib.sha256(await picture.body()).hexdigest()], scoring, saliency


@contextmanager
def memory_of(process):
    """Samples in MB, as they come."""
    samples, stop = [], threading.Event()

    def watch():
        while not stop.wait(0.1):
            samples.append(psutil.Process(process.pid).memory_info().rss / 1e6)

    threading.Thread(target=watch, daemon=True).start()
    yield samples
    stop.set()


async def first_page_and_corrections(browser, url, _process):
    began = time.perf_counter()
    page = await open_page(browser, url)
    print(f"First page of a fresh server: {time.perf_counter() - began:.1f} s")
    await score(page, encoded(clock().image().image), "clock.png")
    await page.get_by_role("button", name="Correct the reading").click()
    waits = {"A correction": [], "Another time": []}
    for turn in range(10):
        await page.wait_for_timeout(1200)
        await page.evaluate(VERDICT_CHANGES)
        if turn < 6:
            await page.get_by_role("button", name="Numeral 7" if turn % 2 == 0 else "Numeral 13").focus()
            await page.keyboard.type("13\n" if turn % 2 == 0 else "7\n")
        else:
            await page.get_by_label("Time asked for").fill(f"{turn}:20")
            await page.keyboard.press("Enter")
        waits["A correction" if turn < 6 else "Another time"].append(await page.evaluate("window.latency"))
    for change, found in waits.items():
        print(f"{change}, key to verdict: median {statistics.median(found):.0f} ms, worst {max(found):.0f} ms")
    await page.close()


async def full_class(browser, url, process):
    pages = [await open_page(browser, url) for _ in range(USERS)]
    with memory_of(process) as memory:
        together = await asyncio.gather(*(visit(page, number) for number, page in enumerate(pages)))
    for page in pages:
        await page.close()
    same = 0
    for number, (seen, *_) in enumerate(together):
        page = await open_page(browser, url)
        same += seen == (await visit(page, number))[0] and seen[0] == [f"user-{number}.json"]
        await page.close()
    print(f"{USERS} users at once: {same} saw what they see alone; the server peaked at {max(memory):.0f} MB")
    for index, work in ((1, "a verdict"), (2, "saliency")):
        waits = [one[index] for one in together]
        print(f"  waiting for {work}: median {statistics.median(waits):.1f} s, worst {max(waits):.1f} s")


async def long_day(browser, url, process):
    page = await open_page(browser, url)
    for number in range(1, CLOCKS + 1):
        await score(page, encoded(clock(FAULTS[number % len(FAULTS)], number, mess=0.3).image().image), "clock.png")
        await page.get_by_role("button", name="4. Scoring").wait_for()
        await page.get_by_role("button", name="New clock").click()
        await expect(page.locator(".cdt-verdict")).to_have_count(0, timeout=PATIENCE_MS)
        if number % 50 == 0:
            print(f"After {number} clocks in one tab: {psutil.Process(process.pid).memory_info().rss / 1e6:.0f} MB")


async def main(names):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
        for scene in (first_page_and_corrections, full_class, long_day):
            if scene.__name__ in names or not names:
                with tempfile.TemporaryDirectory() as folder, dashboard(Path(folder)) as server:
                    await scene(browser, *server)
                    print(f"  errors in the server's log: {Path(folder, 'server.log').read_text().count('Traceback')}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
