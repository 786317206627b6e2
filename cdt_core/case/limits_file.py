"""A clinic's own limits as TOML: a line for each that is not the default."""

import math
import tomllib
from dataclasses import asdict
from typing import Any

from cdt_core.errors import InputError
from cdt_core.io.text import decode
from cdt_core.scoring.limits import Grades, Limits


def read_limits(data: bytes) -> Limits:
    text = decode(data)
    if text is None:
        raise InputError("The limits are not text. Write lines such as poor_gap_deg = 80.5")
    return parse_limits(text.content)


def parse_limits(text: str) -> Limits:
    """
    >>> parse_limits("minute_tolerance = 0.4").minute_tolerance
    0.4
    """
    try:
        given = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"The limits are not valid TOML: {error}. Write lines such as poor_gap_deg = 80.5") from error
    defaults = asdict(Limits())
    limits: dict[str, Any] = {}
    for name, value in given.items():
        if name not in defaults:
            raise InputError(f'There is no limit "{name}". They are {", ".join(defaults)}.')
        if not isinstance(defaults[name], dict):
            limits[name] = _number(name, value, whole=isinstance(defaults[name], int))
        elif isinstance(value, dict) and value.keys() == defaults[name].keys():
            limits[name] = Grades(_number(name, value["perfect"]), _number(name, value["okay"]))
        else:
            raise InputError(f"Write the limit {name} as {{ perfect = 30, okay = 45 }}.")
    return Limits(**limits)


def limits_toml(limits: Limits, comments: list[str]) -> str:
    lines = [f"# {comment}" for comment in comments]
    for name, value in limits.changes().items():
        written = f"{{ perfect = {value['perfect']}, okay = {value['okay']} }}" if isinstance(value, dict) else value
        lines.append(f"{name} = {written}")
    return "\n".join([*lines, ""])


def _number(name: str, value: object, whole: bool = False) -> float:
    if isinstance(value, bool) or not isinstance(value, int if whole else int | float):
        raise InputError(f"The limit {name} must be a {'whole ' if whole else ''}number, and not {value!r}.")
    assert isinstance(value, int | float)
    if not 0 < value < math.inf:
        raise InputError(f"The limit {name} must be above 0, and not {value}.")
    return value
