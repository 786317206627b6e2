"""The localisation check: on a clock with one fault in a known place, does the map's peak lie on it?"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

from cdt_core.explain.catalogue import RANDOM
from cdt_core.explain.curves import Hits, LocalisationResult
from cdt_core.explain.methods import saliency_maps
from cdt_core.explain.peaks import any_ink, peak_of
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.progress import Progress, counting, passes_for, unwatched
from cdt_core.explain.subject import Subject
from cdt_core.scorers.fault_places import lie_on
from cdt_core.scorers.one_fault import KnownClock


def run_localisation(
    inputs: Sequence[tuple[KnownClock, Subject]], plan: CheckPlan, progress: Progress = unwatched
) -> LocalisationResult:
    """Each subject is of its clock's fail. A clock counts whether or not the network fails it."""
    on_passes = counting(len(inputs) * passes_for(plan.methods, plan.saliency), progress)
    outcomes: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for number, (clock, subject) in enumerate(inputs):
        maps = saliency_maps(replace(subject, on_passes=on_passes), plan.methods, plan.saliency)
        peaks = {method: peak_of(saliency[0]) for method, saliency in maps.items()}
        peaks[RANDOM] = any_ink(subject.image[0], np.random.default_rng([plan.saliency.seed, number]))
        for method, peak in peaks.items():
            outcomes[method][clock.fault].append(peak is not None and bool(lie_on(peak, clock.places)))
    return LocalisationResult([_hits(*found) for found in outcomes.items()], asdict(plan.saliency))


def _hits(method: str, by_fault: dict[str, list[bool]]) -> Hits:
    counts = {fault: (sum(outcomes), len(outcomes)) for fault, outcomes in by_fault.items()}
    hits, clocks = map(sum, zip(*counts.values(), strict=True))
    return Hits(method, hits, clocks, counts)
