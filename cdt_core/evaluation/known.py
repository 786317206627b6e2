"""Finding the clocks that have a known score."""

from pathlib import Path

from cdt_core.batch.jobs import Job, jobs_from_manifest, jobs_from_paths, open_manifest, scored_by_folder
from cdt_core.clock.scale import Scale
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.evaluation.fitting import Rated
from cdt_core.evaluation.labelled import Files, comparable, known_score


def jobs_with_known_scores(
    path: Path, scale: Scale, time_for_blanks: ClockTime | None, time_column: str | None, sheet: str | None
) -> tuple[list[Job], list[str]]:
    """From a manifest, or from folders named by score, with what to tell the user of how they were found.

    A score that is not on `scale` is refused before any work.
    """
    if path.is_dir() or path.suffix.lower() == ".zip":
        if time_column is not None:
            raise InputError(f"A time column was named, but {path} is no manifest.")
        if sheet is not None:
            raise InputError(f"A sheet was named, but {path} is no workbook.")
        found = [*map(scored_by_folder, jobs_from_paths([path]))]
        jobs = [job for job in found if job.entry]
        remarks = [
            f"{job.name} was left out: it is not directly in a folder named by a score."
            for job in found
            if not job.entry
        ]
    else:
        manifest = open_manifest(path, time_column, sheet)
        jobs, remarks = jobs_from_manifest(manifest, path.parent, time_for_blanks), [manifest.describe(time_for_blanks)]
    entries = [entry for job in jobs for entry in job.parts or job.entries]
    in_folders = [job for job in jobs if job.entry and job.entry.folder_score is not None]
    if not [known_score(entry, scale) for entry in entries if entry.score is not None] and not in_folders:
        raise InputError(f"{path} has no known scores. Give a manifest with a score column, or folders named 1 to 6.")
    return jobs, remarks


def rated_clocks(files: Files, scale: Scale) -> list[Rated]:
    """The same clocks as agreement is measured on, as the machine read them."""
    rated = []
    for score, one in comparable(files, scale)[0]:
        line = one.stages.machine
        if one.reading and line["score"] is not None:
            rated.append(Rated(one.reading, ClockTime.parse(line["time"]), score))
    return rated
