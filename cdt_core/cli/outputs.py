"""No command replaces a file unasked."""

from pathlib import Path

from cdt_core.errors import InputError


def check_output(path: Path, force: bool) -> None:
    """Call it before the work, which may take long. A pipe, a device or an empty file has nothing to lose."""
    if not force and path.is_file() and path.stat().st_size:
        raise InputError(f"{path} exists, and is unchanged. Choose another name, or add --force to replace it.")
