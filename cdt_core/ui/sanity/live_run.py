"""A live sanity and deletion check. It runs in a thread of its own, so that no click on the page can end it."""

import threading
import weakref
from contextlib import suppress

from cdt_core.errors import InputError, UnreadableError
from cdt_core.explain.curves import DeletionResult, SanityResult
from cdt_core.review.sketchbook import LiveRun
from cdt_core.ui import engine

# The sanity check's share of the work.
_SANITY_SHARE = 0.9


class _CancelledError(Exception):
    pass


def start(run: LiveRun) -> None:
    threading.Thread(target=_work, args=(weakref.proxy(run),), daemon=True).start()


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
