"""What is said to the patient."""

from cdt_core.clock.time import ClockTime

_NUMBERS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_FRACTIONS = {15: "quarter", 30: "half"}


def instruction(time: ClockTime, printed_circle: bool = True) -> str:
    start = "This circle is the face of a clock." if printed_circle else "Please draw the face of a clock."
    return f"{start} Put in all the numbers, then set the hands to {time_in_words(time)}."


def time_in_words(time: ClockTime) -> str:
    """Never in figures, since turning words into hands is part of the test."""
    if time.minute == 0:
        return f"{_NUMBERS[time.hour]} o'clock"
    if time.minute <= 30:
        return f"{_minutes_in_words(time.minute)} past {_NUMBERS[time.hour]}"
    return f"{_minutes_in_words(60 - time.minute)} to {_NUMBERS[time.hour % 12 + 1]}"


def _minutes_in_words(count: int) -> str:
    if count in _FRACTIONS:
        return _FRACTIONS[count]
    number = _NUMBERS[count] if count <= 20 else f"twenty-{_NUMBERS[count - 20]}"
    if count % 5 == 0:
        return number
    return f"{number} minute" if count == 1 else f"{number} minutes"
