"""A live sanity and deletion check. It runs in a thread of its own, so that no click on the page can end it."""

import threading
import weakref
from contextlib import suppress
from dataclasses import dataclass, field

from cdt_core.drawing.drawing import Drawing
from cdt_core.errors import InputError, UnreadableError
from cdt_core.explain.curves import DeletionResult, SanityResult
from cdt_core.explain.plan import CheckPlan
from cdt_core.ui import engine

# The sanity check's share of the work.
_SANITY_SHARE = 0.9


class _CancelledError(Exception):
    pass


@dataclass(frozen=True, eq=False)
class CheckInput:
    """Sketches by name, and a `title` for them all. `left_out` says which records are not among them, and why."""

    title: str
    drawings: tuple[tuple[str, Drawing], ...]
    left_out: tuple[str, ...] = ()


@dataclass(eq=False)
class LiveRun:
    """It stops when it is cancelled, or when nothing refers to it any more, as when its tab is closed."""

    source: CheckInput
    plan: CheckPlan
    progress: float = 0.0
    cancelled: bool = False
    error: str = ""
    left_out: list[str] = field(default_factory=list)
    # How many sketches were staged by time, by ink length and as scans.
    bases: dict[str, int] = field(default_factory=dict)
    results: tuple[SanityResult, DeletionResult] | None = None

    @property
    def running(self) -> bool:
        return not (self.results or self.error or self.cancelled)

    def start(self) -> None:
        threading.Thread(target=_work, args=(weakref.proxy(self),), daemon=True).start()


def _work(run: LiveRun) -> None:
    """`run` is a weak proxy, which raises ReferenceError once the run itself is gone."""
    with suppress(ReferenceError):
        try:
            run.results = _check(run)
        except _CancelledError:
            return
        except InputError as error:
            run.error = str(error)
        except Exception as error:
            run.error = f"The check failed unexpectedly ({type(error).__name__}). Please report this."


def _check(run: LiveRun) -> tuple[SanityResult, DeletionResult]:
    def report(done: float) -> None:
        if run.cancelled:
            raise _CancelledError
        run.progress = done
        engine.give_way()

    [stage], sketches = run.plan.stages, []
    with engine.turn() as networks:
        for name, drawing in run.source.drawings:
            report(0)
            try:
                sketch = networks.classifier.stage(drawing)
                if stage not in sketch.percents:
                    raise UnreadableError("A scan has only the 100% stage.")
            except UnreadableError as error:
                run.left_out.append(f"{name} was left out. {error}")
                continue
            sketches.append(sketch)
            run.bases[sketch.basis] = run.bases.get(sketch.basis, 0) + 1
        if not sketches:
            raise InputError(f"There is no sketch to check at the {stage}% stage.")
        sanity = networks.sanity(sketches, run.plan, lambda done: report(_SANITY_SHARE * done))
        deletion = networks.deletion(
            sketches, run.plan, lambda done: report(_SANITY_SHARE + (1 - _SANITY_SHARE) * done)
        )
    return sanity, deletion
