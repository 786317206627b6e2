"""The settings that several commands take."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from cdt_core.batch.asked import Asked
from cdt_core.case.limits_file import read_limits
from cdt_core.clock.opinion import NETWORK
from cdt_core.errors import InputError, UnreadableError
from cdt_core.io.limits import read_file
from cdt_core.io.text import decode
from cdt_core.scoring.limits import Limits


def asked_in(arguments: Namespace) -> Asked:
    """The settings that the command line gives."""
    limits = limits_in(arguments.limits) if arguments.limits else None
    return Asked(arguments.time, arguments.scheme, arguments.reader, limits)


def limits_in(path: Path) -> Limits:
    """Those of a limits file. The user is told if it is not UTF-8."""
    try:
        data = read_file(path)
    except UnreadableError as error:
        raise InputError(f"The limits {path} cannot be read. {error}") from error
    if (text := decode(data)) and not text.is_utf_8:
        print(f"{path}: {text.caution()}", file=sys.stderr)
    return read_limits(data)


class Guests(NamedTuple):
    """Those of --scorer that can be used: as they were `named`, and their `weights` by their own names."""

    named: list[str]
    weights: dict[str, str]
    some_failed: bool


def guests_in(arguments: Namespace) -> Guests:
    """The user is told why any other cannot."""
    if not arguments.scorer:
        return Guests([], {}, some_failed=False)
    from cdt_core.load_models import usable_scorers  # torch takes seconds to import

    usable, problems = usable_scorers(arguments.scorer, arguments.models)
    tell(f"cdt: {problem} Going on without it." for problem in problems)
    weights = {scorer.name: scorer.weights for scorer in usable.values() if scorer.name != NETWORK}
    return Guests(list(usable), weights, bool(problems))


def refuse_unused(arguments: Namespace, when: str, *names: str) -> None:
    for name in names:
        if getattr(arguments, name):
            raise InputError(f"--{name} has no meaning {when}.")


def tell(remarks: Iterable[str]) -> None:
    """On standard error, above any progress bar."""
    for remark in remarks:
        tqdm.write(remark, file=sys.stderr)
