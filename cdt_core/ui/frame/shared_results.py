"""Results that are worked out once for everyone. Nothing of a user's own drawing may be kept here."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar

from cachetools import LRUCache, cached

Value = TypeVar("Value")
_MAX_KEPT = 200


class Remember(Protocol):
    """`remember` below, or a tab's own `Workspace.remember`."""

    def __call__(self, key: Hashable, compute: Callable[[], Value]) -> Value: ...


def remember(key: Hashable, compute: Callable[[], Value]) -> Value:
    """Whoever asks while it is being computed waits for that, and takes over if it is stopped."""
    return _computed_once(key, compute)


@cached(LRUCache(_MAX_KEPT), key=lambda key, _: key, condition=threading.Condition())
def _computed_once(_: Hashable, compute: Callable[[], Any]) -> Any:
    return compute()
