"""A server's figures in docs/performance.md, with light clients: `python -m benchmarks.classroom`."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import psutil

from benchmarks.light_client import LightClient
from benchmarks.speed import FAULTS
from benchmarks.tables import write_table
from tests.clocks import png, stroke_file
from tests.server import classroom_server, dashboard

USERS = 20
PHONES = 40
CLOCKS = 500
TABS = 200
VERDICT, OVERLAY = 'class="cdt-verdict"', "Saliency at 100%"
# Long enough for a slow processor to open every tab before the first expires.
IDLE_MINUTES = 4


@contextmanager
def warm_server(**environment):
    """Yields its address, and a function that gives its memory."""
    with tempfile.TemporaryDirectory() as folder, dashboard(Path(folder), **environment) as (url, process):
        with closing(LightClient(url)) as first:
            first.upload("clock.json", stroke_file())
            first.go_to("process")
        yield url, lambda: f"{psutil.Process(process.pid).memory_info().rss / 1e6:.0f} MB"
        assert "Traceback" not in Path(folder, "server.log").read_text()


def fault_of(number):
    return FAULTS[number % len(FAULTS)]


def score(client, data):
    """What was seen, and the wait in seconds."""
    began = time.perf_counter()
    client.upload("clock", data)
    seen = [html.body for html in client.all_of("html") if VERDICT in html.body]
    return seen, client.time_of(VERDICT) - began


def open_saliency(client):
    began = time.perf_counter()
    client.go_to("process")
    [picture] = [image.url for images in client.all_of("imgs") for image in images.imgs if image.alt == OVERLAY]
    return picture, client.time_of(OVERLAY) - began


def waits(title, outcomes):
    seconds = [wait for _, wait in outcomes]
    return title, f"Median {statistics.median(seconds):.1f} s, worst {max(seconds):.1f} s"


def full_class():
    files = [stroke_file(fault_of(number), number) for number in range(USERS)]
    with warm_server() as (url, memory), ThreadPoolExecutor(USERS) as pool:
        clients = [LightClient(url) for _ in files]
        verdicts = list(pool.map(score, clients, files))
        overlays = list(pool.map(open_saliency, clients))
        yield waits(f"{USERS} users upload a clock at once, until the verdict", verdicts)
        yield waits("They open Saliency at once, until the overlays", overlays)
        yield "The server's memory after that", memory()
        same = 0
        for data, (verdict, _), (overlay, _) in zip(files, verdicts, overlays, strict=True):
            with closing(LightClient(url)) as alone:
                same += (score(alone, data)[0], open_saliency(alone)[0]) == (verdict, overlay)
        yield "Users whose verdict and overlay are those that they get alone", f"{same} of {USERS}"


def linked_sample():
    """From following the link to the overlays. No one has opened that view before."""

    def follow(**query):
        began = time.perf_counter()
        with closing(LightClient(url, "process", code, **query)) as phone:
            return None, phone.time_of(OVERLAY) - began

    with tempfile.TemporaryDirectory() as folder, classroom_server(Path(folder)) as (url, code):
        follow(sample="1")
        with ThreadPoolExecutor(PHONES) as pool:
            outcomes = list(pool.map(lambda _: follow(sample="4", method="gradcam"), range(PHONES)))
        yield waits(f"{PHONES} phones follow one link at once, until the overlays", outcomes)


def long_day():
    with warm_server() as (url, memory), closing(LightClient(url)) as client:
        after = []
        for number in range(1, CLOCKS + 1):
            score(client, png(fault_of(number), number))
            client.press("New clock")
            if number % 100 == 0:
                after.append(memory())
        yield f"Memory after each 100 of {CLOCKS} clocks in one tab", ", ".join(after)


def abandoned_tabs():
    files = [png(fault_of(number), number) for number in range(TABS)]
    with warm_server(CDT_IDLE_MINUTES=str(IDLE_MINUTES)) as (url, memory):
        levels, began = [memory()], time.perf_counter()
        for data in files:
            with closing(LightClient(url)) as client:
                score(client, data)
        assert time.perf_counter() - began < 60 * IDLE_MINUTES, "Tabs expired too soon: raise IDLE_MINUTES."
        levels.append(memory())
        time.sleep(60 * (IDLE_MINUTES + 1))
        levels.append(memory())
        yield f"Memory before {TABS} tabs are abandoned, with them, and after they expire", ", ".join(levels)


if __name__ == "__main__":
    write_table(
        "docs/performance.md", ["Many users"], [*full_class(), *linked_sample(), *long_day(), *abandoned_tabs()]
    )
