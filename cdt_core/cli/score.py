"""`cdt score` and `cdt evaluate`."""

import json
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from cdt_core.batch.asked import Asked
from cdt_core.batch.jobs import Job, jobs_from_manifest, jobs_from_paths, open_manifest
from cdt_core.batch.places import folder_conflict
from cdt_core.batch.results import Scored, unmet_in
from cdt_core.batch.results_csv import stroke_rows_csv, strokes_header
from cdt_core.batch.resuming import ResumableCsv
from cdt_core.batch.workers import score_jobs
from cdt_core.case.json_lines import Line
from cdt_core.cli.settings import Guests, asked_in, guests_in, tell
from cdt_core.clock.scale import scale_with_best
from cdt_core.errors import InputError
from cdt_core.files import write_atomically
from cdt_core.wording.summary import summary
from cdt_core.wording.verdict import own_limits_in_words


def score(arguments: Namespace) -> int:
    """Score every file, and print the results or write them to a table."""
    asked, jobs = asked_in(arguments), _jobs_to_score(arguments)
    if arguments.strokes:
        if arguments.csv and arguments.csv.resolve() == arguments.strokes.resolve():
            raise InputError("--csv and --strokes name the same file. Give each table its own.")
        _refuse_to_replace(arguments.strokes, "--strokes")
    guests = guests_in(arguments)
    table = ResumableCsv(arguments.csv, jobs, asked, arguments.models, guests.weights) if arguments.csv else None
    if table:
        tell(table.remarks)
    to_do = table.to_do if table else jobs
    unwritten = set(map(id, to_do))

    unreadable, strokes = bool(table and table.had_failures), [strokes_header()]
    # The table of strokes is written whole, so it also needs the files that the table of results already has.
    for scored in _run(jobs if arguments.strokes else to_do, asked, guests, arguments):
        lines = scored.lines
        if table and id(scored.job) in unwritten:
            table.add(scored)
        if arguments.strokes:
            strokes.append(stroke_rows_csv(lines))
        for line in lines:
            unreadable |= line["status"] == "unreadable" or bool(_failures_of_guests([line]))
            if arguments.json:
                print(json.dumps(line), flush=True)
            elif not table or line["status"] == "unreadable":
                place = f", page {line['page']}, clock {line['clock']}" if len(lines) > 1 else ""
                tqdm.write(f"{line['source']}{place}: {summary(line)}".replace("\n", "\n  "))
        if arguments.json or table:  # else the summary has said it
            tell(unmet_in([scored], asked))
            tell(_conflicts_in(scored))
            tell(_failures_of_guests(lines))
    if arguments.strokes:
        write_atomically(arguments.strokes, b"".join(strokes))
    return unreadable or guests.some_failed


def _failures_of_guests(lines: Iterable[Line]) -> list[str]:
    opinions = ((line["source"], name, opinion) for line in lines for name, opinion in line["opinions"].items())
    return [f"{source}: {name} gave no answer. {one['error']}" for source, name, one in opinions if "error" in one]


def _conflicts_in(scored: Scored) -> Iterator[str]:
    for outcome in scored.outcomes:
        if sentence := folder_conflict(outcome.entry):
            yield f"{scored.job.name}: {sentence}"


def _jobs_to_score(arguments: Namespace) -> list[Job]:
    if not arguments.paths and not arguments.manifest:
        raise InputError("Name a file or a folder to score, or give --manifest.")
    for flag, value in (("--time-column", arguments.time_column), ("--sheet", arguments.sheet)):
        if value is not None and not arguments.manifest:
            raise InputError(f"{flag} is for a --manifest.")
    own_files = arguments.csv, arguments.strokes, arguments.manifest, arguments.limits
    jobs = [*jobs_from_paths(arguments.paths, skip=filter(None, own_files))]
    if arguments.manifest:
        manifest = open_manifest(arguments.manifest, arguments.time_column, arguments.sheet)
        tell([manifest.describe(arguments.time)])
        jobs += jobs_from_manifest(manifest, arguments.manifest.parent, arguments.time)
    return jobs


def evaluate(arguments: Namespace) -> int:
    # scikit-learn takes a second to import, which `cdt score` need not pay.
    from cdt_core.cli import comparing
    from cdt_core.evaluation import comparison_report
    from cdt_core.evaluation.agreement import measure_agreement
    from cdt_core.evaluation.comparison import compare
    from cdt_core.evaluation.fitting import fit_limits
    from cdt_core.evaluation.known import jobs_with_known_scores, rated_clocks
    from cdt_core.evaluation.tables import agreement_tables

    scale, asked = scale_with_best(arguments.best), asked_in(arguments)
    settings = asked.settings
    if arguments.fit_limits:
        _refuse_to_replace(arguments.fit_limits, "--fit-limits")
        if settings.scheme != "shulman":
            raise InputError("--fit-limits is for the shulman scheme.")
    if arguments.figures:
        comparing.check_the_folder(arguments)
    jobs, remarks = jobs_with_known_scores(arguments.path, scale, asked.time, arguments.time_column, arguments.sheet)
    tell(remarks)
    guests = guests_in(arguments)
    results = list(_run(jobs, asked, guests, arguments))
    lines = [line for one in results for line in one.lines]
    failures = [f"{line['source']}: {summary(line)}" for line in lines if line["status"] == "unreadable"]
    failures += _failures_of_guests(lines)
    tell(failures)
    files = [one.outcomes for one in results]
    agreement = measure_agreement(files, scale)
    agreement.warnings[:0] = unmet_in(results, asked)

    own_limits = settings.limits.changes()
    line = asdict(agreement) | {"reader": settings.reader, "scheme": settings.scheme, "best": arguments.best}
    line["own_limits"] = own_limits
    opening = f"Your scores are read with {arguments.best} as the best; --best changes this."
    paragraphs = ["\n".join(filter(None, [opening, own_limits_in_words(own_limits), *agreement.warnings]))]
    paragraphs += map(str, agreement_tables(agreement, scale))
    comparison = compare(files, scale)
    line["comparison"] = asdict(comparison)
    paragraphs += map(str, comparison_report.comparison_tables(comparison))
    paragraphs.append("\n".join([comparison_report.METHOD, *comparison.warnings]))
    if arguments.scorer:
        paragraphs.append(str(comparison_report.disagreements_table(comparison, scale)))
    if arguments.figures:
        written = comparing.write_figures(arguments, comparison, scale, jobs, settings)
        tell([f"Wrote {', '.join(written)} in {arguments.figures}."])
    if arguments.fit_limits:
        fit = fit_limits(rated_clocks(files, scale), settings.limits)
        if fit.limits:
            write_atomically(arguments.fit_limits, fit.to_toml().encode())
        fitted = fit.limits.changes() if fit.limits else None
        line["fit"] = {"limits": fitted, "conclusion": fit.conclusion, "table": fit.table and asdict(fit.table)}
        paragraphs += map(str, filter(None, [fit.table, fit.conclusion]))
    print(json.dumps(line) if arguments.json else "\n\n".join(paragraphs))
    return bool(failures) or guests.some_failed


def _refuse_to_replace(path: Path, flag: str) -> None:
    """Checked before the work, which may take long."""
    if path.exists():
        raise InputError(f"{path} exists, and {flag} would replace it. Delete it, or choose another name.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} for {flag}.")


def _run(jobs: list[Job], asked: Asked, guests: Guests, arguments: Namespace) -> Iterator[Scored]:
    results = score_jobs(jobs, asked, arguments.models, max(1, min(arguments.jobs, len(jobs))), guests.named)
    yield from tqdm(results, total=len(jobs), unit=" files", disable=len(jobs) < 5, leave=False, mininterval=0.5)
