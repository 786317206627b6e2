"""The command line. Each command's module is imported only when it runs, so that --help is quick."""

import argparse
import datetime
import importlib
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path

from cdt_core.case.case import READER_NAMES
from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.clock.other_scales import HEADLINE_TIMES, SHULMAN, USUAL_TIMES
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError, UnreadableError
from cdt_core.explain.catalogue import MEASURES, ORDERS, SCORE_METHODS
from cdt_core.resources import DEFAULT_IDLE_MINUTES, weights_path
from cdt_core.scoring.scored_reading import SCHEMES
from cdt_core.sketch.classes import CLASSES, FUSIONS
from cdt_core.version import VERSION
from cdt_core.wording.patient import LANGUAGES

_QUICKDRAW_URL = "https://storage.googleapis.com/quickdraw_dataset/full/raw"


def main(argv: list[str] | None = None) -> int:
    """Exit status: 0, 1 if a file was unreadable, or 2 for a wrong call."""
    arguments = _parser().parse_args(argv)
    module, function = arguments.run.split(".")
    # Idle BLAS threads spin, and take a core from the other jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        if module != "train":
            weights_path("detector", arguments.models)
        return int(getattr(importlib.import_module(f"cdt_core.cli.{module}"), function)(arguments))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, OSError) as error:
        print(f"cdt: {error}", file=sys.stderr)
        return 1 if isinstance(error, UnreadableError) else 2
    except KeyboardInterrupt:
        print("cdt: interrupted", file=sys.stderr)
        return 130


def _time(text: str) -> ClockTime:
    try:
        return ClockTime.parse(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _date(text: str) -> datetime.date:
    try:
        date = datetime.date.fromisoformat(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f'"{text}" is not a date. Write it year first, as in 2024-03-17') from error
    if date > datetime.date.today():
        raise argparse.ArgumentTypeError(f"{date} is in the future")
    return date


def _add_force(sub: argparse.ArgumentParser, what: str) -> None:
    sub.add_argument("--force", action="store_true", help=f"replace {what}")


def _at_least(lowest: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) < lowest:
            raise argparse.ArgumentTypeError(f'"{text}" is not a whole number of at least {lowest}')
        return int(text)

    return whole_number


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cdt", description="Score and explain Clock Drawing Tests. Not a medical device."
    )
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: str, purpose: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        sub.set_defaults(run=run)
        sub.add_argument("--models", type=Path, metavar="DIR", help="a folder of your own weights")
        return sub

    app = command("app", "app.serve", "open the dashboard")
    app.add_argument("--port", type=_at_least(1), help="default: 8501")
    app.add_argument("--no-browser", action="store_true", help="do not open a browser")
    app.add_argument(
        "--classroom",
        action="store_true",
        help="serve a class on the local network, behind a join code, with nothing for patients",
    )
    app.add_argument(
        "--idle-minutes",
        type=_at_least(1),
        metavar="N",
        help=f"release a tab's saved work after this long unused (default: {DEFAULT_IDLE_MINUTES})",
    )
    app.add_argument("--limits", type=Path, metavar="FILE", help="your own limits, in TOML, for every new tab")
    _add_headline(app, "the scale that leads, with its usual time, in every new tab")
    _add_scorer(app, "a network to show beside ours; may be repeated")
    _clock_commands(command)
    _sketch_commands(command)
    _training_commands(command)
    return parser


Command = Callable[[str, str, str], argparse.ArgumentParser]


def _add_headline(sub: argparse.ArgumentParser, meaning: str) -> None:
    sub.add_argument("--headline", choices=HEADLINE_TIMES, default=SHULMAN, help=f"{meaning} (default: {SHULMAN})")


def _add_scorer(sub: argparse.ArgumentParser, meaning: str) -> None:
    names = f"{NETWORK}, {SHORTCUT} or FILE.py:OBJECT, which runs that file"
    sub.add_argument("--scorer", action="append", default=[], metavar="NAME", help=f"{meaning}: {names}")


def _clock_commands(command: Command) -> None:
    score = command("score", "score.score", "score clocks, from 1 (best) to 6")
    score.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files, folders or zips")
    score.add_argument(
        "--manifest", type=Path, metavar="TABLE", help="CSV or .xlsx: file, and optionally page, time and id"
    )
    score.add_argument("--csv", type=Path, metavar="OUT", help="write a table; run again to resume it")
    score.add_argument("--strokes", type=Path, metavar="OUT", help="write a table of strokes, with part and times")

    evaluate = command("evaluate", "score.evaluate", "compare with known scores")
    evaluate.add_argument("path", type=Path, metavar="PATH", help="a manifest with scores, or folders named by score")
    evaluate.add_argument(
        "--best", type=int, choices=(1, 5), default=1, help="your best score: 1 (of 1 to 6) or 5 (of 5 to 0)"
    )

    evaluate.add_argument("--fit-limits", type=Path, metavar="OUT", help="fit the limits to your scores, as TOML")
    evaluate.add_argument("--figures", type=Path, metavar="DIR", help="write the comparison's figures and tables there")
    _add_force(evaluate, "the files in --figures")

    report, form = _record_commands(command)
    for sub in (score, evaluate, report, form):
        sub.add_argument("--time", type=_time, help="the time asked for (default: 11:10)")
    for sub in (score, evaluate, report):
        sub.add_argument("--reader", choices=READER_NAMES, help="default: neural")
        sub.add_argument("--scheme", choices=SCHEMES, help="default: shulman")
        sub.add_argument("--limits", type=Path, metavar="FILE", help="your own limits, in TOML")
    for sub in (score, evaluate):
        sub.add_argument(
            "--time-column", metavar="HEADING", help="the manifest's column with the time asked for, or none"
        )
        _add_scorer(sub, "a network whose opinion is given beside ours; may be repeated")
        sub.add_argument("--sheet", metavar="NAME", help="the workbook's sheet that is the manifest")
        sub.add_argument("--json", action="store_true", help="print JSON Lines")
        sub.add_argument("--jobs", type=_at_least(1), default=1, metavar="N", help="processes to use")


def _record_commands(command: Command) -> tuple[argparse.ArgumentParser, argparse.ArgumentParser]:
    report = command("report", "records.report", "write a record of one clock, or of a command clock and its copy")
    report.add_argument("file", type=Path, metavar="FILE")
    report.add_argument(
        "--out", type=Path, required=True, help="ending in .pdf, .txt, .png, .cdt.json, .fhir.json or .fhir-bundle.json"
    )
    report.add_argument("--page", type=_at_least(1), help="which page, if there are several")
    report.add_argument("--clock", type=_at_least(1), help="which clock on the page, if there are several")
    report.add_argument("--copy-file", type=Path, metavar="FILE", help="the visit's copy, if it is in another file")
    report.add_argument("--copy-page", type=_at_least(1), metavar="PAGE", help="the page that has the copy")
    report.add_argument("--copy-clock", type=_at_least(1), metavar="CLOCK", help="which clock on its page is the copy")
    report.add_argument("--patient", default="", metavar="REFERENCE", help="such as A-17, or Patient/123 for FHIR")
    report.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help="when the clock was drawn (default: no date)")
    report.add_argument("--identifier-system", default="", metavar="URI", help="FHIR's system for that reference")
    report.add_argument(
        "--scales", nargs="*", choices=USUAL_TIMES, help="the other scales to record (default: mini_cog moca)"
    )
    _add_headline(report, "the scale that leads the record, whose usual time is the default")

    form = command("form", "records.form", "write the printable test form")
    form.add_argument("--out", type=Path, required=True, help="the PDF to write")
    form.add_argument("--paper", choices=("a4", "letter"), default="a4")
    form.add_argument("--language", choices=LANGUAGES, default="en", help="the patient's")
    form.add_argument("--task", choices=("command", "copy"), default="command", help="copy prints a model clock")
    form.add_argument("--instruction", default="", metavar="TEXT", help="your own words, in place of ours")
    for sub in (report, form):
        _add_force(sub, "the file that --out names")
    return report, form


def _sketch_commands(command: Command) -> None:
    classify = command("classify", "classify.classify_files", "say which of 18 things a sketch is")
    classify.add_argument("files", nargs="+", type=Path, metavar="FILE")
    classify.add_argument("--fusion", choices=FUSIONS, default="weighted")

    explain = command("explain", "explain.explain", "write saliency maps, of a sketch's class or of a clock's score")
    explain.add_argument("file", type=Path, metavar="FILE")
    explain.add_argument("--out", type=Path, required=True, help="ending in .png or .npz")
    explain.add_argument("--target", choices=CLASSES, metavar="CLASS", help="default: the predicted class")
    explain.add_argument("--page", type=_at_least(1), help="which page or record")
    explain.add_argument("--clock", type=_at_least(1), help="with --scorer: which clock on the page")
    explain.add_argument("--stamp", action="store_true", help="with --scorer: add the examiner's mark")
    explain.add_argument("--fusion", choices=FUSIONS, help="explain this fusion (default: each stage's own network)")
    _add_force(explain, "the file that --out names")

    sanity = command("sanity", "checks.sanity", "check saliency methods by randomising the layers")
    sanity.add_argument("--order", choices=ORDERS, default="first", help="the layer to start from")
    sanity.add_argument("--measure", choices=MEASURES, default="signed")
    sanity.add_argument(
        "--seeds", type=_at_least(1), default=1, metavar="N", help="randomisations to share among the sketches"
    )
    deletion = command("deletion", "checks.deletion", "check saliency methods by erasing the ink that they rank first")
    localisation = command(
        "localisation", "checks.localisation", "check saliency methods on clocks with one known fault"
    )
    localisation.add_argument("--sample", type=_at_least(1), metavar="N", help="how many to generate (default: 100)")
    localisation.set_defaults(files=[], stage=None, time=None)

    for sub, default_stage in ((sanity, "all five"), (deletion, "100")):
        sub.add_argument("files", nargs="*", type=Path, metavar="FILE", help="with --scorer and none, 20 are generated")
        sub.add_argument("--stage", type=int, choices=(20, 40, 60, 80, 100), help=f"default: {default_stage}")
        sub.add_argument("--sample", type=_at_least(1), metavar="N", help="use N of the sketches, chosen by the seed")
    for sub in (sanity, deletion, localisation):
        sub.add_argument("--store", type=Path, metavar="DIR", help="save the results for the Sanity checks page")
    for sub in (classify, sanity, deletion, localisation):
        sub.add_argument("--json", action="store_true", help="print JSON Lines")
    for sub in (explain, sanity, deletion):
        sub.add_argument("--time", type=_time, help="with --scorer: the time asked for (default: 11:10)")
    for sub in (explain, sanity, deletion, localisation):
        _add_scorer(sub, "a network that scores clocks")
        names = f"all, or {', '.join(SCORE_METHODS)}; may be repeated"
        sub.add_argument("--method", action="append", choices=[*SCORE_METHODS, "all"], metavar="NAME", help=names)
        sub.add_argument("--seed", type=_at_least(0), default=0, metavar="N")


def _training_commands(command: Command) -> None:
    train = command("train", "train.train", "train a model; run again to resume")
    train.add_argument("model", choices=("digits", "reader", "sketch", NETWORK, SHORTCUT))
    train.add_argument(
        "--out", type=Path, metavar="DIR", help="for weights and checkpoints (default: --models, or trained)"
    )
    train.add_argument("--paper", action="store_true", help="the paper's own data and schedule (digits, sketch)")
    train.add_argument("--only", choices=("detector", "numerals", "finder"), help="one of the reader's three networks")
    train.add_argument("--from", dest="start", type=Path, metavar="DIR", help="fine-tune the reader's weights in DIR")
    train.add_argument("--seed", type=_at_least(0), default=0, metavar="N")
    train.add_argument("--device", default="cpu", help="cpu or cuda")
    train.add_argument("--effort", type=float, default=1.0, help="multiplies the number of steps")
    _add_force(train, "weights in --out that are not from this run")

    data = command("data", "train.download", "download training data; run again to resume")
    data.add_argument("set", choices=("quickdraw",))
    data.add_argument("--first", type=_at_least(1), metavar="N", help="only the first N sketches of each class")
    data.add_argument("--url", default=_QUICKDRAW_URL, help="a mirror of the raw files")

    for sub in (train, data):
        sub.add_argument(
            "--data", type=Path, default=Path("data"), metavar="DIR", help="the data folder (default: data)"
        )
