"""No command replaces a record, or anyone else's file, unasked."""

from pathlib import Path

from cdt_core.errors import InputError


def check_output(path: Path, force: bool, own_mark: str = "") -> None:
    """Call it before the work, which may take long. A pipe, a device or an empty file has nothing to lose.

    Nor has a blank form or a map, which can be made again. The command that writes one knows it by `own_mark`.
    """
    if force or not path.is_file() or not path.stat().st_size:
        return
    if not (own_mark and own_mark.encode() in path.read_bytes()):
        raise InputError(f"{path} exists, and is unchanged. Choose another name, or add --force to replace it.")
