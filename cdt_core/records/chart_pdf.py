"""The record for the patient's chart: a page for each clock, which leads with the drawing, its faults and the note."""

from collections.abc import Iterator, Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer, Table

from cdt_core.case.case import Case
from cdt_core.figures.colours import VERDICT_COLOURS
from cdt_core.figures.marked_clock import fault_layers
from cdt_core.records.chart_note import chart_note
from cdt_core.records.dates import date_in_words
from cdt_core.records.options import RecordOptions
from cdt_core.records.pdf_clock import ClockPicture
from cdt_core.records.pdf_parts import BODY, PLAIN_TABLE, RULED_TABLE, WIDTH, build, large, line
from cdt_core.wording.criteria import criterion_detail, criterion_name, faults_first, outcome_in_words
from cdt_core.wording.faults import KEY_TO_THE_MARKS, fault_text, lettered
from cdt_core.wording.other_scales import headline_in_words, scale_name, scale_points
from cdt_core.wording.patient import language_name
from cdt_core.wording.process import process_in_words
from cdt_core.wording.remarks import finding_text, note_text
from cdt_core.wording.review import cautions_in_words, conditions_in_words, status_in_words
from cdt_core.wording.verdict import INTENDED_USE, VERDICT_WORDS, level_in_words, meaning

_PICTURE, _GAP = 57 * mm, 3 * mm


def chart_pdf(cases: Sequence[Case], options: RecordOptions = RecordOptions(), footer: str = "") -> bytes:
    return build("Clock Drawing Test", _pages(cases, options), footer)


def _pages(cases: Sequence[Case], options: RecordOptions) -> Iterator[list[Flowable]]:
    note = chart_note(cases, options)
    for number, case in enumerate(cases, 1):
        title = f"Clock Drawing Test: {case.visit.task}"
        if len(cases) > 1:
            title += f" (clock {number} of {len(cases)})"
        yield [
            *_heading(title, case, options),
            _drawing_and_faults(case),
            line("Chart note:", note, WIDTH, BODY),
            Spacer(0, _GAP),
            *_details(case, options),
            _criteria(case),
            Spacer(0, _GAP),
            line("Intended use:", f"{INTENDED_USE} It has not been clinically validated.", WIDTH),
        ]


def _heading(title: str, case: Case, options: RecordOptions) -> list[Flowable]:
    visit = case.visit
    facts = {"Patient:": visit.patient_reference, "Date:": date_in_words(visit), "Rater:": visit.rater}
    about = [line(name, value or "not given", WIDTH / 3, BODY) for name, value in facts.items()]
    status = f"{status_in_words(case.assessment, case.sign_off)}. {meaning(case.score, case.needs_review)}"
    headline = options.headline_total(case)
    cautions = [*cautions_in_words(case.assessment), case.limits_caution, options.why_no_headline(case)]
    return [
        large(title, 15),
        Table([about], [WIDTH / 3] * 3, style=PLAIN_TABLE),
        *([large(headline_in_words(headline, case.settings.time), 13)] if headline else []),
        large(
            f"{VERDICT_WORDS[case.verdict]}: {case.score_in_words}",
            13,
            VERDICT_COLOURS[case.verdict],
        ),
        line(f"{level_in_words(case.score, case.score_range)}.", status, WIDTH, BODY),
        *(line("", caution, WIDTH, BODY) for caution in cautions if caution),
    ]


def _drawing_and_faults(case: Case) -> Table:
    if case.reading.no_attempt:
        return Table([[line("", case.main_reason, WIDTH, BODY)]], [WIDTH], style=PLAIN_TABLE)
    as_drawn = [ClockPicture(case, _PICTURE), line("", "As drawn.", _PICTURE)]
    marks = [layer for layer in fault_layers(case) if layer.contents]
    marked = [ClockPicture(case, _PICTURE, marks), line("", KEY_TO_THE_MARKS, _PICTURE)]
    pictures = [as_drawn, marked] if marks else [as_drawn]
    widths = [_PICTURE + _GAP] * len(pictures)
    widths.append(WIDTH - sum(widths))
    faults = [line(letter, fault_text(fault), widths[-1], BODY) for letter, fault in lettered(case.faults)]
    if case.overridden or not case.sure_faults:
        faults.insert(0, line("", case.main_reason, widths[-1], BODY))
    return Table([[*pictures, faults]], widths, style=PLAIN_TABLE)


def _details(case: Case, options: RecordOptions) -> list[Flowable]:
    visit = case.visit
    measured = process_in_words(case.process) if case.process else {}
    final = f"{case.score}. {case.sign_off.reason}" if case.sign_off else "not yet given."
    scales = {scale_name(total): scale_points(total, case.settings.time) for total in options.chosen_scales(case)}
    details = {
        "Notes:": visit.notes,
        "Findings:": " ".join(map(finding_text, case.stated.findings)),
        "Other scales (unofficial; higher is better):": _in_a_row(scales) or options.why_no_scales(case),
        "Scores:": f"machine's reading {case.machine_assessment.score}; after corrections "
        f"{case.assessment.score}; clinician's {final}",
        "Corrections:": " ".join(case.changes_in_words) or "none.",
        "Process, without norms:": _in_a_row(measured) or "not recorded.",
        "Conditions:": _in_a_row(conditions_in_words(case.conditions)),
        "Language:": language_name(visit.language),
        "Instruction:": visit.instruction,
        "Page:": " ".join(map(note_text, case.reading.notes)),
        "Versions:": ", ".join(f"{name} {version}" for name, version in case.versions.items()),
    }
    return [line(label, text, WIDTH) for label, text in details.items() if text]


def _in_a_row(facts: dict[str, str]) -> str:
    return "; ".join(f"{name}: {value}" for name, value in facts.items())


def _criteria(case: Case) -> Table:
    widths = [42 * mm, 23 * mm, WIDTH - 65 * mm]
    rows = [[line(name, "", WIDTH) for name in ("Criterion", "Outcome", "Measured, and the limit")]]
    for criterion in faults_first(case.stated.criteria):
        words = outcome_in_words(criterion)
        outcome = line(words, "", WIDTH) if criterion.outcome in ("minor", "failed") else line("", words, WIDTH)
        rows.append([line("", criterion_name(criterion), WIDTH), outcome, line("", criterion_detail(criterion), WIDTH)])
    return Table(rows, widths, style=RULED_TABLE)
