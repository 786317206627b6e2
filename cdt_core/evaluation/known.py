"""Finding the clocks that have a known score."""

from pathlib import Path

from cdt_core.batch.jobs import Job, jobs_from_manifest, jobs_from_paths, scored_by_folder
from cdt_core.clock.scale import Scale
from cdt_core.errors import InputError
from cdt_core.evaluation.agreement import known_score


def jobs_with_known_scores(path: Path, scale: Scale) -> list[Job]:
    """From a manifest, or from folders named by score. A score that is not on `scale` is refused before any work."""
    by_folder = path.is_dir() or path.suffix.lower() == ".zip"
    jobs = [*map(scored_by_folder, jobs_from_paths([path]))] if by_folder else jobs_from_manifest(path)
    jobs = [job for job in jobs if job.entry]
    if not [known_score(job.entry, scale) for job in jobs if job.entry and job.entry.score is not None]:
        raise InputError(f"{path} has no known scores. Give a manifest with a score column, or folders named 1 to 6.")
    return jobs
