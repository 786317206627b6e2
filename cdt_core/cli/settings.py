"""The settings that several commands take."""

from argparse import Namespace
from pathlib import Path

from cdt_core.case.case import Settings
from cdt_core.case.limits_file import read_limits
from cdt_core.errors import InputError, UnreadableError
from cdt_core.io.limits import read_file
from cdt_core.scoring.limits import Limits


def settings_of(arguments: Namespace) -> Settings:
    return Settings(arguments.time, arguments.scheme, arguments.reader, limits_in(arguments.limits))


def limits_in(path: Path | None) -> Limits:
    try:
        return read_limits(read_file(path)) if path else Limits()
    except UnreadableError as error:
        raise InputError(f"The limits {path} cannot be read. {error}") from error
