"""`cdt report` and `cdt form`."""

from argparse import Namespace
from itertools import islice

from cdt_core.case.case import Unreadable
from cdt_core.cli.score import settings_of
from cdt_core.errors import InputError, UnreadableError
from cdt_core.files import write_atomically
from cdt_core.io.limits import read_file
from cdt_core.pipeline import score_source
from cdt_core.records.blank_form import blank_form
from cdt_core.records.kinds import RECORDS


def report(arguments: Namespace) -> int:
    from cdt_core.reading.load import load_reader  # `cdt form` needs no torch

    record = next((one for suffix, one in RECORDS.items() if arguments.out.name.lower().endswith(suffix)), None)
    if record is None:
        raise InputError(f"--out must end in {', '.join(RECORDS)}.")
    if arguments.out.resolve() == arguments.file.resolve():
        raise InputError("--out names the input file, which would be lost. Choose another name.")
    reader = load_reader(arguments.reader, arguments.models)
    results = score_source(
        str(arguments.file), lambda: read_file(arguments.file), settings_of(arguments), reader, arguments.page
    )
    chosen = list(islice((one for one in results if arguments.clock in (None, one.origin.clock)), 2))
    if len(chosen) != 1:
        raise InputError(
            f"{arguments.file} has {'several clocks' if chosen else 'no such clock'}. Choose one with --page and "
            "--clock."
        )
    if isinstance(chosen[0], Unreadable):
        raise UnreadableError(f"{arguments.file}: {chosen[0].error}")
    write_atomically(arguments.out, record.write(chosen[0]))
    print(chosen[0].summary())
    return 0


def form(arguments: Namespace) -> int:
    write_atomically(arguments.out, blank_form(arguments.time, arguments.paper))
    return 0
