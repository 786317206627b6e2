"""What the networks that score directly say, and what their maps are of."""

from cdt_core.clock.opinion import NETWORK, SHORTCUT, Opinion
from cdt_core.clock.scale import SHULMAN_1993, Scale
from cdt_core.clock.time import ClockTime

TEACHING_MODEL = "A teaching model that cheats on purpose. It is never part of a record."
WHAT_SALIENCY_IS = "A saliency map colours each part of a picture by how much it counted in a network's answer."
_TITLES = {NETWORK: "Our score network", SHORTCUT: "The network that cheats"}


def scorer_title(name: str) -> str:
    return _TITLES.get(name, name)


def shared_with(reader: str) -> str:
    """What must be said of our network beside this reader's result."""
    return "It and the rules share one ink detector, so the two can be wrong together." if reader == "neural" else ""


def opinion_in_words(opinion: Opinion, scale: Scale = SHULMAN_1993) -> str:
    """No probability is given, since none of these networks' has been calibrated on real clocks.

    >>> opinion_in_words(Opinion(3, 0.02)), opinion_in_words(Opinion(None, 0.7))
    ('fail, score 3', 'leaning to pass')
    """
    if opinion.passed is None:
        return f"no answer ({opinion.error.rstrip('.')})"
    verdict = "pass" if opinion.passed else "fail"
    if not opinion.is_sure_of(opinion.passed):
        verdict = f"leaning to {verdict}"
    return verdict if opinion.score is None else f"{verdict}, score {SHULMAN_1993.convert(opinion.score, scale)}"


def opinion_sentences(name: str, opinion: Opinion, time: str, reader: str) -> str:
    """With what must be known of that network. `time` and `reader` are the result's."""
    said = opinion_in_words(opinion)
    if name == NETWORK:
        return f"Second opinion, from our score network: {said}. {shared_with(reader)}".rstrip()
    if name == SHORTCUT:
        return f"{scorer_title(name)}: {said}. {TEACHING_MODEL}"
    untold = "" if time == str(ClockTime()) else f" It is not told that {time} was asked for."
    return f"Your network {name}: {said}.{untold}"


def map_caption(name: str, opinion: Opinion) -> str:
    """What the colours can and cannot be taken for."""
    if opinion.passed:
        return "It does not fail this clock. Red marks what it held most against it, which may or may not be a fault."
    or_missing = ", or where something is missing" if name == NETWORK else ""
    return f"Red marks what counted towards its fail{or_missing}. A map can point at the wrong place."


def map_note(name: str, opinion: Opinion, source: str, time: ClockTime) -> str:
    """Under a figure, which must stand alone."""
    teaching = f" {TEACHING_MODEL}" if name == SHORTCUT else ""
    return (
        f"{source}, asked for {time}. {scorer_title(name)}: {opinion_in_words(opinion)}. Maps are of its log-odds of a "
        f"fail, each on its own scale. Scores run from 1 (best) to 6.{teaching}"
    )
