"""How every record gives the date of its test."""

from cdt_core.clock.visit import Visit


def date_in_words(visit: Visit) -> str:
    """A record with no date says so, or its reader would take the day of its signing or filing for that of the test.

    >>> date_in_words(Visit())
    'undated'
    """
    return str(visit.date or "undated")
