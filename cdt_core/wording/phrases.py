"""Small pieces of English."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from cdt_core.clock.statements import Statement

# Within this many numerals of one, a hand is said to point at it.
_AT_A_NUMERAL = 0.25
_MIN_RUN = 3

Facts = Mapping[str, Any]


def facts_of(statement: Statement) -> Facts:
    """Its values and limits together, to fill a template with."""
    return {**statement.values, **statement.limits}


def where_in_words(hour: int, in_the_middle: bool) -> str:
    """Where on the face to look for a mark."""
    return "in the middle" if in_the_middle else f"near {hour} o'clock"


def listed(values: Iterable[object]) -> str:
    """
    >>> listed([3, 7, 8])
    '3, 7 and 8'
    """
    words = [str(value) for value in values]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def runs_of(numbers: Iterable[int]) -> list[str]:
    """
    >>> runs_of([1, 2, 4, 5, 6, 9])
    ['1', '2', '4 to 6', '9']
    """
    words = []
    for _, group in groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in group]
        words += [f"{run[0]} to {run[-1]}"] if len(run) >= _MIN_RUN else run
    return words


def range_in_words(low: int, high: int) -> str:
    """
    >>> range_in_words(4, 4), range_in_words(4, 5), range_in_words(1, 4)
    ('4', '4 or 5', '1 to 4')
    """
    if low == high:
        return str(low)
    return f"{low} {'or' if high == low + 1 else 'to'} {high}"


def counted(count: int, noun: str, plural: str = "") -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count} {plural or noun + 's'}"


def with_article(number: int) -> str:
    return f"an {number}" if number in (8, 11, 18) else f"a {number}"


def place_in_words(place: float, preposition: str = "at") -> str:
    """
    >>> place_in_words(2.1), place_in_words(12.5)
    ('at the 2', 'between the 12 and the 1')
    """
    if abs(place - round(place)) <= _AT_A_NUMERAL:
        return f"{preposition} the {round(place) % 12 or 12}"
    return f"between the {int(place) % 12 or 12} and the {int(place) % 12 + 1}"


def time_left(elapsed_s: float, done: float) -> str:
    """
    >>> time_left(10, 0.5), time_left(60, 0.1), time_left(60, 0.005)
    ('about 10 seconds left', 'about 9 minutes left', 'about 3.3 hours left')
    """
    if not done:
        return "starting"
    left_s = elapsed_s * (1 - done) / done
    if left_s < 100:
        return f"about {counted(round(left_s), 'second')} left"
    return f"about {left_s / 60:.0f} minutes left" if left_s < 100 * 60 else f"about {left_s / 3600:.1f} hours left"
