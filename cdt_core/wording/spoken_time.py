"""The time as it is spoken in each of the patient's languages.

It is never given in figures, since turning words into hands is part of the test.
"""

from cdt_core.clock.time import ClockTime

QUARTER, HALF = 15, 30


def _numbers(words: str) -> dict[int, str]:
    """From 1 up. A number of several words is written with underscores."""
    return {value: word.replace("_", " ") for value, word in enumerate(words.split(), 1)}


_ENGLISH = _numbers(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty twenty-one twenty-two twenty-three twenty-four twenty-five twenty-six twenty-seven "
    "twenty-eight twenty-nine"
)
_GERMAN = _numbers(
    "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn "
    "achtzehn neunzehn zwanzig einundzwanzig zweiundzwanzig dreiundzwanzig vierundzwanzig fünfundzwanzig "
    "sechsundzwanzig siebenundzwanzig achtundzwanzig neunundzwanzig"
)
_SPANISH = _numbers(
    "uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete "
    "dieciocho diecinueve veinte veintiuno veintidós veintitrés veinticuatro veinticinco veintiséis veintisiete "
    "veintiocho veintinueve"
)
_FRENCH = _numbers(
    "une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize dix-sept dix-huit "
    "dix-neuf vingt vingt_et_une vingt-deux vingt-trois vingt-quatre vingt-cinq vingt-six vingt-sept vingt-huit "
    "vingt-neuf"
)
_ITALIAN = _numbers(
    "uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici quindici sedici "
    "diciassette diciotto diciannove venti ventuno ventidue ventitré ventiquattro venticinque ventisei ventisette "
    "ventotto ventinove"
)
_PORTUGUESE = _numbers(
    "um dois três quatro cinco seis sete oito nove dez onze doze treze catorze quinze dezesseis dezessete dezoito "
    "dezenove vinte vinte_e_um vinte_e_dois vinte_e_três vinte_e_quatro vinte_e_cinco vinte_e_seis vinte_e_sete "
    "vinte_e_oito vinte_e_nove"
)


def _from_the_nearest_hour(time: ClockTime) -> tuple[int, int, bool]:
    """The hour that is named, the minutes from it, and whether they are past it. Half past counts as past."""
    if time.minute <= HALF:
        return time.hour, time.minute, True
    return time.hour % 12 + 1, 60 - time.minute, False


def in_english(time: ClockTime) -> str:
    hour, minutes, past = _from_the_nearest_hour(time)
    if minutes == 0:
        return f"{_ENGLISH[hour]} o'clock"
    amount = {1: "one minute", QUARTER: "quarter", HALF: "half"}.get(minutes)
    if amount is None:
        amount = f"{_ENGLISH[minutes]} minutes" if minutes % 5 else _ENGLISH[minutes]
    return f"{amount} {'past' if past else 'to'} {_ENGLISH[hour]}"


def in_german(time: ClockTime) -> str:
    hour, minutes, past = _from_the_nearest_hour(time)
    if minutes == 0:
        return "ein Uhr" if hour == 1 else f"{_GERMAN[hour]} Uhr"
    if minutes == HALF:
        return f"halb {_GERMAN[hour % 12 + 1]}"
    amount = {1: "eine Minute", QUARTER: "Viertel"}.get(minutes)
    if amount is None:
        amount = f"{_GERMAN[minutes]} Minuten" if minutes % 5 else _GERMAN[minutes]
    return f"{amount} {'nach' if past else 'vor'} {_GERMAN[hour]}"


def in_spanish(time: ClockTime) -> str:
    hour, minutes, past = _from_the_nearest_hour(time)
    named = "la una" if hour == 1 else f"las {_SPANISH[hour]}"
    if minutes == 0:
        return f"{named} en punto"
    amount = {1: "un minuto", QUARTER: "cuarto", HALF: "media"}.get(minutes) or _SPANISH[minutes]
    return f"{named} {'y' if past else 'menos'} {amount}"


def in_french(time: ClockTime) -> str:
    hour, minutes, past = _from_the_nearest_hour(time)
    named = {1: "une heure", 12: "midi"}.get(hour) or f"{_FRENCH[hour]} heures"
    if minutes == 0:
        return named
    if minutes == HALF:
        return "midi et demi" if hour == 12 else f"{named} et demie"
    if minutes == QUARTER:
        return f"{named} et quart" if past else f"{named} moins le quart"
    return f"{named} {_FRENCH[minutes]}" if past else f"{named} moins {_FRENCH[minutes]}"


def in_italian(time: ClockTime) -> str:
    hour, minutes, past = _from_the_nearest_hour(time)
    named = "l'una" if hour == 1 else f"le {_ITALIAN[hour]}"
    if minutes == 0:
        return f"{named} in punto"
    amount = {1: "un minuto", QUARTER: "un quarto", HALF: "mezza"}.get(minutes) or _ITALIAN[minutes]
    return f"{named} {'e' if past else 'meno'} {amount}"


def in_portuguese(time: ClockTime) -> str:
    hour, minutes, past = _from_the_nearest_hour(time)
    named = {1: "uma", 2: "duas"}.get(hour) or _PORTUGUESE[hour]
    if minutes == 0:
        return "uma hora" if hour == 1 else f"{named} horas"
    amount = {1: "um minuto", HALF: "meia"}.get(minutes) or _PORTUGUESE[minutes]
    if past:
        return f"{named} e {amount}"
    return f"{amount} para {'a' if hour == 1 else 'as'} {named}"
