"""The files that `cdt evaluate --figures` writes."""

from argparse import Namespace
from collections.abc import Iterator

from cdt_core.batch.jobs import Job
from cdt_core.batch.results import score_job
from cdt_core.case.case import Case, Origin, Settings
from cdt_core.cli.outputs import check_output
from cdt_core.clock.scale import Scale
from cdt_core.drawing.drawing import Pixels
from cdt_core.evaluation import comparison_report as report
from cdt_core.evaluation.comparison import Comparison, Disagreement
from cdt_core.figures.chart_file import FIGURE_FORMATS, chart_file
from cdt_core.files import write_atomically

_TABLES = "comparison.csv"
_FIGURES = ("roc", "gallery")


def check_the_folder(arguments: Namespace) -> None:
    arguments.figures.mkdir(parents=True, exist_ok=True)
    for name in _names():
        check_output(arguments.figures / name, arguments.force)


def write_figures(
    arguments: Namespace, found: Comparison, scale: Scale, jobs: list[Job], settings: Settings
) -> list[str]:
    """Gives their names. With --force, an earlier run's figure goes even if this run has none in its place."""
    gallery = list(_with_pictures(found.disagreements[: report.MAX_IN_A_GALLERY], jobs, settings, arguments))
    figures = (
        report.roc_figure(found),
        report.gallery_figure(gallery, len(found.disagreements), scale) if gallery else None,
    )
    files = {_TABLES: report.comparison_csv(found, scale)}
    for name, figure in zip(_FIGURES, figures, strict=True):
        if figure:
            files |= {f"{name}.{suffix}": chart_file(figure, suffix) for suffix in FIGURE_FORMATS}
    for name in _names():
        if name in files:
            write_atomically(arguments.figures / name, files[name])
        else:
            (arguments.figures / name).unlink(missing_ok=True)
    return list(files)


def _names() -> list[str]:
    return [_TABLES, *(f"{name}.{suffix}" for name in _FIGURES for suffix in FIGURE_FORMATS)]


def _with_pictures(
    clocks: list[Disagreement], jobs: list[Job], settings: Settings, arguments: Namespace
) -> Iterator[tuple[Disagreement, Pixels]]:
    """These few files are read again, since a run keeps no pictures."""
    from cdt_core.load_models import load_reader

    reader, by_name = load_reader(settings.reader, arguments.models), {job.name: job for job in jobs}
    for clock in clocks:
        for result in score_job(by_name[clock.source], settings, reader):
            if isinstance(result, Case) and result.origin == Origin(clock.source, clock.page, clock.clock):
                yield clock, result.picture
