"""A patient's visits as one table and its warnings, in words, for the page and the PDF alike."""

from dataclasses import dataclass

from cdt_core.case.case import Case
from cdt_core.case.visits import Column, History, Presence
from cdt_core.figures.colours import OUTCOME_COLOURS, VERDICT_COLOURS
from cdt_core.figures.fault_marks import GHOST
from cdt_core.records.dates import date_in_words
from cdt_core.wording.faults import fault_kind, fault_text, lettered
from cdt_core.wording.patient import language_name
from cdt_core.wording.phrases import range_in_words
from cdt_core.wording.process import process_in_words
from cdt_core.wording.review import READER_WORDS, conditions_in_words, status_in_words
from cdt_core.wording.verdict import VERDICT_WORDS, direction, limits_in_a_row


@dataclass(frozen=True)
class Cell:
    """One with a `colour` stands out."""

    text: str
    colour: str = ""


_PRESENCE = {
    Presence.PRESENT: Cell("yes"),
    Presence.NEW: Cell("new", OUTCOME_COLOURS["failed"]),
    Presence.GONE: Cell("gone", OUTCOME_COLOURS["met"]),
    Presence.ABSENT: Cell("no"),
    Presence.NOT_JUDGED: Cell("not judged"),
}
# Each sign in the pictures and the table, and what it means.
KEY = (
    (Cell("A, B, C"), "Each letter on a clock is a fault or a question in the row Marks."),
    (
        Cell("red", OUTCOME_COLOURS["failed"]),
        "What is wrong: a ring on a numeral or a hand, or a side with no numerals.",
    ),
    (Cell("brown", OUTCOME_COLOURS["minor"]), "A minor fault. A dashed ring is a question: it may be a misreading."),
    (Cell("blue", f"#{GHOST.int_rgb():06x}"), "What was due, dashed. A hand is accepted anywhere in its blue sector."),
    (Cell("arrow"), "From a ringed numeral to where it belongs."),
    (_PRESENCE[Presence.NEW], "The last earlier clock of the same task, reader and scheme was free of this fault."),
    (_PRESENCE[Presence.GONE], "That earlier clock had this fault, and this one is free of it."),
    (Cell("yes, no"), "The clock has this fault, or is free of it, and no change is known."),
    (_PRESENCE[Presence.NOT_JUDGED], "It is not known whether this clock has the fault, as when the part is missing."),
)


def visit_rows(history: History) -> dict[str, list[Cell]]:
    """By heading, a cell for each of the history's columns. A row that would be empty is left out."""
    results = [_result(column) for column in history.columns]
    details = [_details(column.case) for column in history.columns]
    marks = [_marks(column.case) for column in history.columns]
    rows = {"Marks": list(map(Cell, marks))} if any(marks) else {}
    rows |= {heading: [one[heading] for one in results] for heading in results[0]}
    for fault in history.kinds_of_fault:
        rows[fault_kind(fault).capitalize()] = [_PRESENCE[column.presence_of(fault)] for column in history.columns]
    for heading in dict.fromkeys(heading for one in details for heading, words in one.items() if words):
        rows[heading] = [Cell(one.get(heading, "")) for one in details]
    return rows


def _marks(case: Case) -> str:
    """What each letter on its picture stands for."""
    if case.reading.no_attempt:
        return ""
    return " ".join(f"({letter}) {fault_text(fault)}" for letter, fault in lettered(case.faults))


def _result(column: Column) -> dict[str, Cell]:
    case = column.case
    patient = Cell(case.visit.patient_reference or "not given")
    if column.odd_patient:
        patient = Cell(f"{patient.text}: check", OUTCOME_COLOURS["failed"])
    return {
        "File": Cell(column.name),
        "Patient": patient,
        f"Shulman score ({direction()})": Cell(
            f"{range_in_words(*case.score_range)}: {VERDICT_WORDS[case.verdict]}", VERDICT_COLOURS[case.verdict]
        ),
    }


def _details(case: Case) -> dict[str, str]:
    return {
        "Why": case.main_reason,
        "Status": status_in_words(case.assessment, case.sign_off),
        "Rater": case.visit.rater,
        **_conditions(case),
        **(process_in_words(case.process) if case.process else {}),
        "Notes": case.visit.notes,
    }


def _conditions(case: Case) -> dict[str, str]:
    return conditions_in_words(case.conditions) | {
        "Reader": READER_WORDS[case.settings.reader],
        "Limits": limits_in_a_row(case.settings.limits.changes()) or "default",
        "Language": language_name(case.visit.language),
    }


def column_heading(column: Column) -> str:
    visit = column.case.visit
    date = date_in_words(visit).capitalize()
    return f"{date}, copy" if visit.task == "copy" else date


def visit_warnings(history: History) -> list[str]:
    """That the clocks may not be of one person, may be one drawing, may be out of order, or may not be comparable."""
    warnings = [
        f"The drawing in {name} is also filed under another patient reference. Check whose it is."
        for name in history.disputed
    ]
    for name, twin in history.repeats:
        what = "was added twice" if name == twin else f"is the same record as {twin}"
        warnings.append(f"{name} {what}, and is shown once.")
    warnings += [
        f"{name} and {twin} hold the same drawing, so a difference between them is no change in the patient."
        for name, twin in history.same_drawings
    ]
    cases = [column.case for column in history.columns]
    if len(cases) < 2:
        return warnings
    if undated := dict.fromkeys(column.name for column in history.columns if not column.case.visit.date):
        warnings.append(f"Undated, and so not in order, not compared and not plotted: {', '.join(undated)}.")
    references = {case.visit.patient: case.visit.patient_reference or "none" for case in cases}
    if len(references) > 1:
        names = ", ".join(references.values())
        warnings.insert(0, f"The patient references differ ({names}). These may be different people.")
    elif "" in references:
        warnings.insert(0, "No patient reference is given, so nothing shows that these are one person's.")
    conditions = [_conditions(case) for case in cases]
    differences = []
    for label in conditions[0]:
        values = dict.fromkeys(one[label] for one in conditions if one[label])
        # A copy is only ever compared with a copy, so its task needs no warning.
        if len(values) > 1 and label != "Task":
            differences.append(f"{label} differs ({', '.join(values)}).")
    if differences:
        warnings.append(f"The scores may not be comparable. {' '.join(differences)}")
    return warnings
