import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from cdt_core.ui.frame import shared_results


def test_a_class_that_asks_at_once_gets_one_computation():
    key, computed, everyone = object(), [], threading.Barrier(8)

    def compute():
        computed.append(threading.get_ident())
        return sum(range(10**6))

    def ask(_):
        everyone.wait()
        return shared_results.remember(key, compute)

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(ask, range(8)))) == 1
    assert len(computed) == 1


def test_a_computation_that_is_stopped_is_taken_over():
    key = object()
    with pytest.raises(ZeroDivisionError):
        shared_results.remember(key, lambda: 1 / 0)
    assert shared_results.remember(key, lambda: "map") == "map"
