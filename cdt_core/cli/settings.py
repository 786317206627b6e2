"""The settings that several commands take."""

import sys
from argparse import Namespace
from pathlib import Path

from cdt_core.batch.asked import Asked
from cdt_core.case.limits_file import read_limits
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
