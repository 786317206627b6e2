"""Pages are drawn in the order in which they were asked for.

Python would share its time evenly, so that each of forty users waited as long as it takes to draw forty pages. In
order, they wait half as long on average, and the last no longer.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

# A page that takes longer, as one that scores a cohort does, goes on without holding up the next.
HEAD_START_S = 0.1
_place = threading.Lock()


@contextmanager
def in_order() -> Iterator[None]:
    """Waits until the page before has been drawn, or has had its head start."""
    done = threading.Event()

    def make_way() -> None:
        done.wait(HEAD_START_S)
        _place.release()

    _place.acquire()
    threading.Thread(target=make_way, daemon=True).start()
    try:
        yield
    finally:
        done.set()
