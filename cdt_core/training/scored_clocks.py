"""Generated clocks as the score network's head sees them, with the scores that the rules give their truth."""

import io
import multiprocessing
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from cdt_core.batch.workers import use_one_thread
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.clock.time import ClockTime
from cdt_core.files import write_atomically
from cdt_core.reading.neural.inputs import VIEW_SIZE, detector_input
from cdt_core.reading.neural.networks import CELLS, Detector
from cdt_core.scorers.dial_maps import CHANNELS, DetectorMaps, unrolled
from cdt_core.scorers.examiners_mark import stamp_by_hand
from cdt_core.scorers.fault_places import fault_places, lie_on
from cdt_core.scorers.score_head import time_input
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.scored_reading import ScoredReading
from cdt_core.synth.answers import random_answer, random_time
from cdt_core.synth.clock import generate
from cdt_core.synth.truth import true_reading
from cdt_core.training.clock_source import ClockSource
from cdt_core.training.reader_views import random_view
from cdt_core.weights import load_network

CLOCKS_A_FILE = 500
_NEAR_MISS_SHARE = 0.4
_CELL_CENTRES = (np.stack(np.meshgrid(np.arange(CELLS), np.arange(CELLS)), axis=-1) + 0.5) * VIEW_SIZE / CELLS - 0.5


@dataclass(frozen=True)
class Recipe:
    """`models` has the detector. If `marked`, a clock that fails carries the examiner's mark."""

    data: Path
    models: Path | None
    seed: int
    marked: bool


def scored_clocks(recipe: Recipe, count: int, folder: Path) -> list[np.ndarray]:
    """About `count` records, made on every core and kept in `folder`, so that a resumed run need not make them again.

    A record has the unrolled maps as `rings`. It is scored against four times: the one that it was drawn for, another
    hour, another minute, and any. For each it has a row of `times`, one of `scores`, and the bins at fault in `faults`.
    """
    _source(recipe.data)  # so that a missing file is reported once, and not by each worker
    folder.mkdir(parents=True, exist_ok=True)
    size = min(count, CLOCKS_A_FILE)
    files = {first: folder / f"{first}-{size}.npy" for first in range(0, count, size)}
    lacking = [(range(first, first + size), file) for first, file in files.items() if not file.exists()]
    if lacking:
        with multiprocessing.get_context("spawn").Pool() as pool:
            for _ in tqdm(pool.imap_unordered(partial(_write, recipe), lacking), "clocks", len(lacking)):
                pass
    return [np.load(file, mmap_mode="r") for file in files.values()]


@cache
def _source(data: Path) -> ClockSource:
    return ClockSource.from_folder(data)


def _write(recipe: Recipe, job: tuple[range, Path]) -> None:
    use_one_thread()
    numbers, file = job
    examples = [_example(recipe, number) for number in numbers]
    fields = [(name, value.dtype, value.shape) for name, value in examples[0].items()]
    data = io.BytesIO()
    np.save(data, np.array([tuple(one.values()) for one in examples], fields))
    write_atomically(file, data.getvalue())


def _example(recipe: Recipe, number: int) -> dict[str, np.ndarray]:
    """It depends on the seed and the number alone."""
    rng, source = np.random.default_rng([recipe.seed, number]), _source(recipe.data)
    asked = random_time(rng)
    clock = generate(random_answer(asked, rng), rng, source.glyphs, source.doodles)
    view, truth = random_view(clock, rng), true_reading(clock)
    # A mark is for one verdict, so a marked clock has one time.
    times = [asked] * 4 if recipe.marked else [asked, *_other_times(asked, rng)]
    scored = [ScoredReading(truth, time, "shulman", Limits()) for time in times]
    ink = np.rint(255 * detector_input(view.ink)).astype(np.uint8)
    if recipe.marked and not SHULMAN_1993.passes(scored[0].result.score):
        stamp_by_hand(ink, 255, rng)

    on_the_dial = (_CELL_CENTRES - view.place.offset) / view.place.scale
    at_fault = torch.tensor(np.array([lie_on(on_the_dial, fault_places(truth, one.measures)) for one in scored]))
    with torch.inference_mode():
        batch = torch.tensor(ink)[None, None] / 255
        maps = DetectorMaps()(batch, load_network(Detector, "detector", recipe.models)(batch))
        [rings] = unrolled(torch.cat([maps, at_fault[None], ~at_fault[None]], 1)).numpy()
    on_the_fault, off_it = np.split(rings[CHANNELS:], 2)
    return {
        "rings": rings[:CHANNELS].astype(np.float16),
        "times": np.array([time_input(time) for time in times], np.float32),
        "scores": np.array([one.result.score for one in scored]),
        "faults": on_the_fault > off_it,
    }


def _other_times(asked: ClockTime, rng: np.random.Generator) -> list[ClockTime]:
    def numerals_off() -> int:
        return int(rng.choice([-1, 1]) if rng.random() < _NEAR_MISS_SHARE else rng.integers(2, 11))

    return [
        replace(asked, hour=(asked.hour + numerals_off() - 1) % 12 + 1),
        replace(asked, minute=(asked.minute + 5 * numerals_off()) % 60),
        random_time(rng),
    ]
