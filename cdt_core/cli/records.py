"""`cdt report` and `cdt form`."""

import datetime
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from cdt_core.batch.clocks import the_one
from cdt_core.case import case_file
from cdt_core.case.case import Case, Settings
from cdt_core.case.command_and_copy import CommandAndCopy
from cdt_core.cli.outputs import check_not_an_input, check_output
from cdt_core.cli.settings import asked_in
from cdt_core.clock.other_scales import HEADLINE_TIMES
from cdt_core.clock.time import ClockTime
from cdt_core.clock.visit import Visit
from cdt_core.errors import InputError, UnreadableError
from cdt_core.files import write_atomically
from cdt_core.io.limits import read_file
from cdt_core.pipeline import score_source
from cdt_core.records.blank_form import blank_form, is_blank_form
from cdt_core.records.fhir import filing_warning
from cdt_core.records.kinds import FHIR, FHIR_BUNDLE, RECORDS
from cdt_core.records.options import RecordOptions


def report(arguments: Namespace) -> int:
    """Write the record that the suffix of --out names, and print its summary."""
    suffix = next((one for one in RECORDS if arguments.out.name.lower().endswith(one)), None)
    if suffix is None:
        raise InputError(f"--out must end in {', '.join(RECORDS)}.")
    check_not_an_input(arguments.out, arguments.file, arguments.copy_file)
    check_output(arguments.out, arguments.force)
    options = RecordOptions(identifier_system=arguments.identifier_system, headline=arguments.headline)
    if arguments.scales is not None:
        options = replace(options, scales=tuple(arguments.scales))

    asked = asked_in(arguments)
    settings = replace(asked.settings, time=arguments.time or HEADLINE_TIMES[options.headline])
    as_read = _clocks_of_the_visit(arguments, settings)
    if len(as_read) > 1 and not RECORDS[suffix].whole_visit:
        for_both = f" A {FHIR_BUNDLE} record holds both." if suffix == FHIR else ""
        raise InputError(f"A {suffix} record is of one clock. Choose it with --page and --clock alone.{for_both}")
    cases = [_dated(_of_patient(case, arguments.patient.strip()), arguments.date) for case in as_read]
    if _names_a_copy(arguments):
        both = CommandAndCopy.joined(*cases)
        cases = [both.command, both.copy]

    write_atomically(arguments.out, RECORDS[suffix].write(cases, options))
    print("\n\n".join(case.summary() for case in cases))
    for sentence in dict.fromkeys(asked.unmet_by(case.to_dict()) for case in cases):
        if sentence:
            print(f"cdt: {sentence}", file=sys.stderr)
    if any(before.sign_off and not after.sign_off for before, after in zip(as_read, cases, strict=True)):
        print("cdt: The details changed after signing, so this record is preliminary.", file=sys.stderr)
    if suffix in (FHIR, FHIR_BUNDLE):
        for warning in dict.fromkeys(filter(None, map(filing_warning, cases))):
            print(f"cdt: {warning}", file=sys.stderr)
    return 0


def _names_a_copy(arguments: Namespace) -> bool:
    return bool(arguments.copy_file or arguments.copy_page or arguments.copy_clock)


def _clocks_of_the_visit(arguments: Namespace, settings: Settings) -> list[Case]:
    file, page, clock = arguments.file, arguments.page, arguments.clock
    if _names_a_copy(arguments):
        command = _one_clock(file, page, clock, settings, arguments.models, "--page and --clock")
        if command.visit.task == "copy":
            raise InputError(f"{file} is filed as a copy. Name the command clock first.")
        copy_page = arguments.copy_page or (None if arguments.copy_file else command.origin.page)
        copy_file = arguments.copy_file or file
        # A case file brings its own time and method, and the copy was of that same time.
        flags = "--copy-page and --copy-clock"
        copy = _one_clock(copy_file, copy_page, arguments.copy_clock, command.settings, arguments.models, flags)
        if copy.origin == command.origin:
            raise InputError("The command clock and the copy are the same clock.")
        return [command, copy]
    try:
        stored = case_file.held_in(read_file(file))
        if stored and clock is None:
            if page not in (None, 1):
                raise InputError(f"{file} is a saved visit. Choose one of its clocks with --clock, and not --page.")
            return case_file.load(stored, str(file))
    except UnreadableError as error:
        raise UnreadableError(f"{file}: {error}") from error
    return [_one_clock(file, page, clock, settings, arguments.models, "--page and --clock")]


def _one_clock(
    file: Path, page: int | None, clock: int | None, settings: Settings, models: Path | None, flags: str
) -> Case:
    from cdt_core.load_models import load_reader  # `cdt form` needs no torch

    reader = load_reader(settings.reader, models)
    return the_one(score_source(str(file), lambda: read_file(file), settings, reader, page), str(file), clock, flags)


def _of_patient(case: Case, reference: str) -> Case:
    stored = case.visit.patient_reference
    if reference and stored and Visit(reference).patient != case.visit.patient:
        raise InputError(f'{case.origin.source} is filed under "{stored}", and not under --patient "{reference}".')
    return case.with_visit(replace(case.visit, patient_reference=stored or reference))


def _dated(case: Case, date: datetime.date | None) -> Case:
    stored = case.visit.date
    if date and stored and date != stored:
        raise InputError(f"{case.origin.source} is dated {stored}, and not --date {date}. Change it in the dashboard.")
    return case.with_visit(replace(case.visit, date=stored or date))


def form(arguments: Namespace) -> int:
    """Write the printable test form."""
    check_output(arguments.out, arguments.force, is_blank_form)
    time = arguments.time or ClockTime()
    pdf = blank_form(time, arguments.paper, arguments.language, arguments.task, arguments.instruction)
    write_atomically(arguments.out, pdf)
    return 0
