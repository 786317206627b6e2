"""`cdt score` and `cdt evaluate`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict

from tqdm import tqdm

from cdt_core.batch.jobs import Job, jobs_from_manifest, jobs_from_paths
from cdt_core.batch.results_csv import ResumableCsv
from cdt_core.batch.workers import score_jobs
from cdt_core.case.case import Settings
from cdt_core.case.json_lines import Line
from cdt_core.clock.scale import scale_with_best
from cdt_core.errors import InputError
from cdt_core.wording.summary import summary


def settings_of(arguments: Namespace) -> Settings:
    return Settings(arguments.time, arguments.scheme, arguments.reader)


def score(arguments: Namespace) -> int:
    if not arguments.paths and not arguments.manifest:
        raise InputError("Name a file or a folder to score, or give --manifest.")
    jobs = [*jobs_from_paths(arguments.paths, skip=filter(None, [arguments.csv, arguments.manifest]))]
    jobs += jobs_from_manifest(arguments.manifest) if arguments.manifest else []
    table = ResumableCsv(arguments.csv, arguments.scheme, arguments.reader) if arguments.csv else None
    if table:
        count = len(jobs)
        jobs = [
            job
            for job in jobs
            if not table.claim(job.name, job.entry.id if job.entry else None, str(job.time_or(arguments.time)))
        ]
        if len(jobs) < count:
            print(f"Resuming: {count - len(jobs)} of {count} files are already in {arguments.csv}.", file=sys.stderr)
    unreadable = bool(table and table.had_unreadable)
    for _, lines in _run(jobs, arguments):
        if table:
            table.add(lines)
        for line in lines:
            unreadable |= line["status"] == "unreadable"
            if arguments.json:
                print(json.dumps(line), flush=True)
            elif not table or line["status"] == "unreadable":
                place = f", page {line['page']}, clock {line['clock']}" if len(lines) > 1 else ""
                tqdm.write(f"{line['source']}{place}: {summary(line)}".replace("\n", "\n  "))
    return unreadable


def evaluate(arguments: Namespace) -> int:
    # scikit-learn takes a second to import, which `cdt score` need not pay.
    from cdt_core.evaluation.agreement import measure_agreement
    from cdt_core.evaluation.known import jobs_with_known_scores
    from cdt_core.evaluation.tables import agreement_tables

    scale = scale_with_best(arguments.best)
    jobs = jobs_with_known_scores(arguments.path, scale)
    files = [(job.entry, lines) for job, lines in _run(jobs, arguments) if job.entry]
    failures = [line for _, lines in files for line in lines if line["status"] == "unreadable"]
    for line in failures:
        print(f"{line['source']}: {summary(line)}", file=sys.stderr)
    agreement = measure_agreement(files, scale)
    if arguments.json:
        print(json.dumps(asdict(agreement) | {name: getattr(arguments, name) for name in ("reader", "scheme", "best")}))
        return bool(failures)
    print(
        f"Your scores are read with {arguments.best} as the best; --best changes this.", *agreement.warnings, sep="\n"
    )
    print(*(f"\n{table}" for table in agreement_tables(agreement)), sep="\n")
    return bool(failures)


def _run(jobs: list[Job], arguments: Namespace) -> Iterator[tuple[Job, list[Line]]]:
    results = score_jobs(jobs, settings_of(arguments), arguments.models, max(1, min(arguments.jobs, len(jobs))))
    yield from tqdm(results, total=len(jobs), unit=" files", disable=len(jobs) < 5, leave=False, mininterval=0.5)
