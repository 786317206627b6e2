"""Playwright's `expect`, with the patience that a Streamlit page needs."""

import os
import time
from functools import partial

from playwright import sync_api

# A busy machine needs this long. Set CDT_PATIENCE_MS lower to see a failure sooner.
PATIENCE_MS = int(os.environ.get("CDT_PATIENCE_MS", 90_000))
sync_api.expect.set_options(timeout=PATIENCE_MS)


class expect:
    """Streamlit keeps an element beside its successor until the run ends, and Playwright fails at once on two matches.

    This waits until there is one. Two that stay are still a failure.
    """

    def __init__(self, subject):
        self._assertions = sync_api.expect(subject)

    def __getattr__(self, name):
        return partial(_once_unambiguous, getattr(self._assertions, name))


def _once_unambiguous(assertion, *arguments, **options):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while True:
        try:
            return assertion(*arguments, **options)
        except AssertionError as error:
            if "strict mode violation" not in str(error) or time.monotonic() > deadline:
                raise
        time.sleep(0.05)
