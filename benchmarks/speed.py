"""The speed and memory figures of docs/performance.md, on generated clocks: `python -m benchmarks.speed`."""

import io
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from PIL import Image

import cdt_core
from benchmarks.tables import write_table
from cdt_core.batch.workers import use_one_thread
from cdt_core.case.case import Origin, Settings
from cdt_core.drawing.drawing import Drawing, Stroke
from cdt_core.drawing.stages import render_stages
from cdt_core.drawing.traces import join, trace
from cdt_core.explain.catalogue import DEFAULT_METHOD, SaliencySettings
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.stages import check_sanity, stage_maps
from cdt_core.load_models import load_reader
from cdt_core.pipeline import score_drawing
from cdt_core.sketch.staged import stage
from tests.captures import form, paste
from tests.clocks import classifier, clock, encoded

CDT = [sys.executable, "-m", "cdt_core.cli"]
FAULTS = ["none", "uneven", "minute_on_ten", "no_hands", "omitted", "swapped"]


def median_seconds(work, repeats=9):
    work()
    return statistics.median(_timed(work) for _ in range(repeats))


def _timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def run(*arguments):
    """When each line came, in seconds from the start, and the peak memory of all the processes in MB."""
    with tempfile.TemporaryFile() as output:
        began, peak, progress = time.perf_counter(), 0, []
        process = psutil.Popen([*CDT, *map(str, arguments)], stdout=output, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children())))
            progress.append((time.perf_counter() - began, output.tell()))
            time.sleep(0.05)
        output.seek(0)
        ends = np.cumsum([len(line) for line in output])
    times, sizes = np.array([*progress, (time.perf_counter() - began, ends[-1])]).T
    return times[np.searchsorted(sizes, ends)], peak / 1e6


def a4_page(dpi, fault="none"):
    scale = dpi / 150
    page = form(size=(round(1240 * scale), round(1754 * scale)))
    return encoded(paste(page, clock(fault, mess=0.3), *(round(n * scale) for n in (300, 600, 620)), pen=2.5 * scale))


def one_page():
    """Each page is timed beside its own decoding, since a computer's speed drifts."""
    pages = [a4_page(300, fault) for fault in FAULTS]
    for reader, name in (("neural", "the default reader"), ("classical", "the classical reader")):
        seconds, decoding = np.array(
            [
                (median_seconds(partial(cdt_core.score, data, reader=reader)), median_seconds(partial(decode, data)))
                for data in pages
            ]
        ).T
        ratios = seconds / decoding
        yield (
            f"A 300 dpi A4 PNG, from bytes to verdict, with {name}",
            f"{1000 * seconds.mean():.0f} ms, or {ratios.mean():.1f} times Pillow's decoding "
            f"({ratios.min():.1f} to {ratios.max():.1f})",
        )


def second_opinion():
    """With and without it by turns, on small pictures, where its share is largest."""
    advised = load_reader()
    readers, settings = (advised, replace(advised, advisers=())), Settings()
    seconds = np.zeros(2)
    for fault in FAULTS * 3:
        drawing = clock(fault, mess=0.3).image(256)
        seconds += [median_seconds(partial(score_drawing, drawing, Origin(""), settings, one), 3) for one in readers]
    yield "What the second opinion adds, on a clock of 256 px", f"{seconds[0] / seconds[1] - 1:.0%}"


def decode(data):
    Image.open(io.BytesIO(data)).load()


def folders(scratch):
    faults = ["none"] * 8 + ["minute_on_ten", "no_hands", "omitted", "swapped"]
    files = [encoded(clock(faults[n % len(faults)], n, mess=0.4).image(256).image) for n in range(200)]
    for count, jobs in ((200, 1), (200, 2), (2000, 2)):
        folder = scratch / str(count)
        folder.mkdir(exist_ok=True)
        for number in range(count):
            (folder / f"{number}.png").write_bytes(files[number % len(files)])
        times, peak = run("score", folder, "--json", "--jobs", jobs)
        steady = (count - 1) / (times[-1] - times[0])
        yield (
            f"A folder of {count:,} clocks of 256 px, with `--jobs {jobs}`",
            f"{steady:.1f} a second, or {count / times[-1]:.1f} counting start-up, in {peak:.0f} MB",
        )


def large_scan(scratch):
    Image.open(io.BytesIO(a4_page(600))).convert("RGB").save(scratch / "600.png", compress_level=1)
    yield "Peak memory for a 600 dpi A4 scan in colour", f"{run('score', scratch / '600.png')[1]:.0f} MB"


def sketches():
    rng = np.random.default_rng(0)
    # The size of a typical raw Quick, Draw! sketch: five strokes of fifty points.
    walks = rng.normal(0, 2, (256, 5, 50, 2)).cumsum(axis=2).cumsum(axis=2)
    drawings = [
        Drawing(tuple(Stroke(w, 1000.0 * i + 16 * np.arange(50)) for i, w in enumerate(walk))) for walk in walks
    ]
    seconds = median_seconds(
        lambda: [render_stages(join([trace(d) for d in drawings[i : i + 64]])) for i in range(0, 256, 64)]
    )
    yield "Five stages and their features, for sketches of 250 points", f"{len(drawings) / seconds:,.0f} a second"
    sketch = stage(clock().strokes())
    overlay = median_seconds(lambda: stage_maps(classifier(), sketch, [DEFAULT_METHOD], "clock", SaliencySettings()), 3)
    yield "The default overlay of a class on five stages", f"{overlay:.2f} s"
    sanity = _timed(lambda: check_sanity(classifier(), [sketch], CheckPlan(stages=(100,))))
    yield "A sanity check of one sketch at one stage, with all methods", f"{sanity:.1f} s"


def start_up():
    seconds = median_seconds(lambda: subprocess.run([*CDT, "--help"], capture_output=True, check=True))
    yield "`cdt --help`", f"{seconds:.2f} s"


if __name__ == "__main__":
    use_one_thread()
    with tempfile.TemporaryDirectory() as name:
        rows = [*one_page(), *second_opinion(), *large_scan(Path(name)), *folders(Path(name)), *start_up(), *sketches()]
    write_table("docs/performance.md", ["Work"], rows)
