"""Finding the clocks that have a known score."""

from collections.abc import Iterable
from pathlib import Path

from cdt_core.batch.jobs import Job, jobs_from_manifest, jobs_from_paths, open_manifest, scored_by_folder
from cdt_core.batch.results import Scored
from cdt_core.clock.scale import Scale
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.evaluation.fitting import Rated
from cdt_core.evaluation.labelled import comparable, known_score
from cdt_core.io.manifest import Entry


def jobs_with_known_scores(
    path: Path, scale: Scale, time_for_blanks: ClockTime | None, time_column: str | None
) -> tuple[list[Job], list[str]]:
    """From a manifest, or from folders named by score, with what to tell the user of how they were found.

    A score that is not on `scale` is refused before any work.
    """
    if path.is_dir() or path.suffix.lower() == ".zip":
        if time_column is not None:
            raise InputError(f"A time column was named, but {path} is no manifest.")
        found = [*map(scored_by_folder, jobs_from_paths([path]))]
        jobs = [job for job in found if job.entry]
        remarks = [
            f"{job.name} was left out: it is not directly in a folder named by a score."
            for job in found
            if not job.entry
        ]
    else:
        manifest = open_manifest(path, time_column)
        jobs, remarks = jobs_from_manifest(manifest, path.parent, time_for_blanks), [manifest.describe(time_for_blanks)]
    if not [known_score(job.entry, scale) for job in jobs if job.entry and job.entry.score is not None]:
        raise InputError(f"{path} has no known scores. Give a manifest with a score column, or folders named 1 to 6.")
    return jobs, remarks


def rated_clocks(results: Iterable[Scored], scale: Scale) -> list[Rated]:
    """The same clocks as agreement is measured on."""
    files = [(one.job.entry or Entry(""), one.lines, one.readings) for one in results]
    readings = {id(line): reading for _, lines, own in files for line, reading in zip(lines, own, strict=True)}
    rated = []
    for score, _, line in comparable([(entry, lines) for entry, lines, _ in files], scale)[0]:
        if reading := readings[id(line)]:
            rated.append(Rated(reading, ClockTime.parse(line["time"]), score))
    return rated
