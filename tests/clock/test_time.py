import pytest

from cdt_core import InputError
from cdt_core.clock.time import ClockTime
from cdt_core.wording.patient import LANGUAGES


@pytest.mark.parametrize(
    "typed", ["11:10", "11.10", "23:10", "11:10:00", " 11:10 ", "11:10 AM", "11h10", "11:10:00 PM"]
)
def test_times_as_people_type_them(typed):
    assert ClockTime.parse(typed) == ClockTime(11, 10)


@pytest.mark.parametrize("typed", ["11.1", "25:00", "11:60", "", "noon", "0.465277"])
def test_ambiguous_or_impossible_times_are_refused_by_name(typed):
    with pytest.raises(InputError, match=f'"{typed}" is not a time'):
        ClockTime.parse(typed)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("11:10", "ten past eleven"),
        ("0:00", "twelve o'clock"),
        ("12:45", "quarter to one"),
        ("8:30", "half past eight"),
        ("3:35", "twenty-five to four"),
        ("3:01", "one minute past three"),
    ],
)
def test_times_in_words(typed, words):
    assert LANGUAGES["en"].say_time(ClockTime.parse(typed)) == words


@pytest.mark.parametrize(("hour", "minute"), [(0, 10), (13, 10), (11, -1), (11, 60)])
def test_a_time_off_the_dial_cannot_be_made(hour, minute):
    with pytest.raises(InputError, match="A clock time has"):
        ClockTime(hour, minute)


def test_the_first_and_last_times_on_the_dial_can_be_made():
    assert (str(ClockTime(1, 0)), str(ClockTime(12, 59))) == ("1:00", "12:59")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("de", "zehn nach elf; ein Uhr; Viertel vor eins; halb neun; sieben Minuten nach eins"),
        ("es", "las once y diez; la una en punto; la una menos cuarto; las ocho y media; la una y siete"),
        ("fr", "onze heures dix; une heure; une heure moins le quart; huit heures et demie; une heure sept"),
        ("it", "le undici e dieci; l'una in punto; l'una meno un quarto; le otto e mezza; l'una e sette"),
        ("pt", "onze e dez; uma hora; quinze para a uma; oito e meia; uma e sete"),
    ],
)
def test_times_in_the_other_languages(code, words):
    times = map(ClockTime.parse, ("11:10", "1:00", "12:45", "8:30", "1:07"))
    assert "; ".join(map(LANGUAGES[code].say_time, times)) == words


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_time_has_words_of_its_own_and_no_figures(code):
    said = {LANGUAGES[code].instruction(ClockTime(hour, minute)) for hour in range(1, 13) for minute in range(60)}
    assert len(said) == 720 and not any(character.isdigit() for character in "".join(said))
