"""How far a check has come, counted in passes of the network, so that there is an estimate from the first batch."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from tqdm import tqdm

from cdt_core.explain.catalogue import SaliencySettings

# Told the share that is done. It may raise, to stop the work.
Progress = Callable[[float], object]
# A pass with no gradient, as a share of one with.
FORWARD_SHARE = 1 / 3
# Work that is over sooner shows no bar.
_BAR_DELAY_S = 2


def unwatched(_: float) -> None:
    pass


def passes_for(methods: Sequence[str], settings: SaliencySettings) -> int:
    """For one map by each of the methods."""
    many = {
        "smoothgrad": settings.samples,
        "integrated_gradients": settings.steps,
        "ig_smoothgrad": settings.path_samples,
    }
    return sum(many.get(method, 1) for method in methods)


def counting(total_passes: float, progress: Progress) -> Callable[[float], None]:
    """A subject's `on_passes`."""
    done = 0.0

    def count(passes: float) -> None:
        nonlocal done
        done += passes
        progress(min(done / total_passes, 1.0))

    return count


def in_turn(progress: Progress, *costs: float) -> list[Progress]:
    """One for each of several pieces of work, which cost this much and are done in this order."""

    def report(spent: float, cost: float, done: float) -> None:
        progress(min((spent + done * cost) / sum(costs), 1.0))

    return [partial(report, sum(costs[:index]), cost) for index, cost in enumerate(costs)]


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On standard error, with the time that is left."""
    shape = "{l_bar}{bar}| {elapsed} so far, about {remaining} left. Ctrl+C stops it."
    with tqdm(
        total=1.0, bar_format=shape, delay=_BAR_DELAY_S, smoothing=0, miniters=0, mininterval=1, leave=False
    ) as bar:
        yield lambda done: bar.update(done - bar.n)
