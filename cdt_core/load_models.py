"""Building readers and scorers from their names and a folder of weights. Only here does a name choose one."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.errors import InputError
from cdt_core.reading.classical.digit_network import digit_network
from cdt_core.reading.classical.reader import ClassicalReader
from cdt_core.reading.neural.networks import CropReader, Detector
from cdt_core.reading.neural.reader import NeuralReader
from cdt_core.reading.page.finder_network import load_finder
from cdt_core.reading.reader import Reader
from cdt_core.resources import weights_hash
from cdt_core.scorers.clock_scorer import ClockScorer
from cdt_core.scorers.guest import GuestScorer, scorer_in_file
from cdt_core.scorers.own import OwnScorer
from cdt_core.scorers.scorer import Scorer
from cdt_core.weights import load_network

# "network", "shortcut" or FILE.py:OBJECT; a user's description of their network; or one that is loaded already.
AnyScorer = str | Scorer | ClockScorer


def load_reader(name: str = NeuralReader.name, models: Path | None = None, guests: Sequence[AnyScorer] = ()) -> Reader:
    """With our second opinion, and those of any `guests`.

    Weights that the folder `models` lacks are the shipped ones. Each file is read only once.
    """

    def hashes(*networks: str) -> dict[str, str]:
        return {network: weights_hash(network, models) for network in (*networks, "finder", NETWORK)}

    finder = load_finder(models)
    advisers = load_scorers([NETWORK, *guests], models)
    if name == NeuralReader.name:
        detector, crop_reader = load_network(Detector, "detector", models), load_network(CropReader, "numerals", models)
        return NeuralReader(finder, detector, crop_reader, hashes("detector", "numerals"), advisers)
    if name == ClassicalReader.name:
        return ClassicalReader(finder, load_network(digit_network, "digits", models), hashes("digits"), advisers)
    raise InputError(f'There is no reader "{name}". Choose {NeuralReader.name} or {ClassicalReader.name}.')


def load_scorers(scorers: Sequence[AnyScorer], models: Path | None = None) -> tuple[ClockScorer, ...]:
    """One that is given twice counts once. Two with one name would share a column, and are refused."""
    by_name: dict[str, ClockScorer] = {}
    for given in scorers:
        scorer = load_scorer(given, models)
        if by_name.setdefault(scorer.name, scorer).weights != scorer.weights:
            raise InputError(f'Two scorers have the name "{scorer.name}". Give each its own.')
    return tuple(by_name.values())


def load_scorer(scorer: AnyScorer, models: Path | None = None) -> ClockScorer:
    """FILE.py:OBJECT runs that file, so it must never come from a page or from inside a file."""
    if isinstance(scorer, ClockScorer):
        return scorer
    if scorer in (NETWORK, SHORTCUT):
        return OwnScorer.load(str(scorer), models)
    if not isinstance(scorer, str | Scorer):
        raise InputError(f"A scorer is a cdt_core.Scorer or its name, and not a {type(scorer).__name__}.")
    try:
        return _guest_in_file(scorer, Path.cwd()) if isinstance(scorer, str) else GuestScorer(scorer)
    except InputError as error:
        raise InputError(
            f"The scorer {scorer if isinstance(scorer, str) else scorer.name} cannot be used. {error}"
        ) from error


def usable_scorers(names: Sequence[str], models: Path | None) -> tuple[dict[str, ClockScorer], list[str]]:
    """Those that load, as they were named, and why each of the others does not. Our own results need none of them."""
    usable: dict[str, ClockScorer] = {}
    problems = []
    for name in dict.fromkeys(names):
        try:
            scorer = load_scorer(name, models)
            load_scorers([*usable.values(), scorer])
            usable[name] = scorer
        except InputError as error:
            problems.append(str(error))
    return usable, problems


@cache
def _guest_in_file(reference: str, _named_from: Path) -> GuestScorer:
    """A file is run once, as an import is."""
    return GuestScorer(scorer_in_file(reference))
