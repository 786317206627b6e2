"""No command replaces a record, or anyone else's file, unasked."""

from collections.abc import Callable
from pathlib import Path

from cdt_core.errors import InputError


def check_not_an_input(out: Path, *inputs: Path | None) -> None:
    """Not even --force allows that."""
    if any(file and file.resolve() == out.resolve() for file in inputs):
        raise InputError("--out names the input file, which would be lost. Choose another name.")


def check_output(path: Path, force: bool, can_be_made_again: Callable[[bytes], bool] | None = None) -> None:
    """Call it before the work, which may take long. A pipe, a device or an empty file has nothing to lose.

    Nor has a blank form or a map. The command that writes one knows it by its bytes, with `can_be_made_again`.
    """
    if force or not path.is_file() or not path.stat().st_size:
        return
    if not (can_be_made_again and can_be_made_again(path.read_bytes())):
        raise InputError(f"{path} exists, and is unchanged. Choose another name, or add --force to replace it.")
