"""The reader's tables in the manual and its model card: `python -m benchmarks.reader_accuracy DATA`."""

import csv
import math
import re
import sys
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

import cdt_core
from benchmarks.tables import write_table
from cdt_core.batch.workers import use_one_thread
from cdt_core.case.case import Settings
from cdt_core.clock.elements import turn_between
from cdt_core.clock.time import ClockTime
from cdt_core.evaluation.intervals import Share

COLUMNS = [("neural", "shulman"), ("classical", "shulman"), ("classical", "suermann")]
REAL_GROUPS = ("real", "paper", "screen")
HAND_TOLERANCE = 0.75
CONFIDENCE_BANDS = ((0, 0.6), (0.6, 0.9), (0.9, 0.99), (0.99, 1))


@dataclass
class Trial:
    """Each measure is None where the label does not say, and False for an unreadable clock.

    Each file holds one clock, so several `cases` are a miss: an unflagged one if any is wrong with no flag.
    """

    label: dict
    cases: list[cdt_core.Case]

    @property
    def case(self):
        return self.cases[0] if len(self.cases) == 1 else None

    @property
    def flagged(self):
        if self.case:
            return self.case.needs_review
        return all(one.needs_review or one.passed == (self.label["verdict"] == "pass") for one in self.cases)

    def verdict_is(self, verdict):
        return bool(self.case and self.case.passed == (verdict == "pass")) if self.label["verdict"] == verdict else None

    @property
    def right(self):
        return None if self.label["verdict"] == "either" else self.verdict_is(self.label["verdict"])

    def within(self, slack):
        return bool(self.case and int(self.label["low"]) - slack <= self.case.score <= int(self.label["high"]) + slack)

    def scores(self, score):
        return self.within(0) if self.label["low"] == self.label["high"] == score else None

    @property
    def dial(self):
        if self.label["numerals"] == "?":
            return None
        return bool(self.case) and sorted(n.label for n in self.case.reading.numerals) == sorted(
            self.label["numerals"].split()
        )

    @property
    def hands(self):
        if self.label["hands"] == "?":
            return None
        due = np.array(self.label["hands"].split(), float)
        read = np.array([self.case.reading.points_at(hand) for hand in self.case.reading.hands]) if self.case else None
        if read is None or len(read) != len(due):
            return False
        far = np.abs(turn_between(due[:, None], read, 12)) > HAND_TOLERANCE
        return not far[linear_sum_assignment(far)].any()

    @property
    def true_faults(self):
        """By code, the numerals that the labelled dial omits, repeats or has beyond 12."""
        values = [int(value) for value in self.label["numerals"].split()]
        return {
            "omitted_numerals": set(range(1, 13)) - set(values),
            "repeated_numerals": {value for value in values if values.count(value) > 1},
            "numerals_beyond_twelve": {value for value in values if value > 12},
        }

    def stated_truths(self):
        """For each such fault that is stated as fact, whether it is true."""
        true, stated = self.true_faults, self.case.sure_faults if self.case else ()
        return [set(fault.numerals) <= true[fault.code] for fault in stated if fault.code in true]

    @property
    def nothing_false(self):
        return None if self.dial is None else all(self.stated_truths())

    @property
    def something_true(self):
        return None if self.dial is None or not any(self.true_faults.values()) else any(self.stated_truths())

    @property
    def complete(self):
        return bool(self.case and self.case.assessment.reading_complete)

    @property
    def unflagged(self):
        return None if self.right is None else not self.flagged

    @property
    def confidently_wrong(self):
        return None if self.right is None else not (self.right or self.flagged)

    def confidently_wrong_on(self, verdict):
        return None if self.verdict_is(verdict) is None else not (self.right or self.flagged)


ROWS = [
    ("real", "Good clocks pass (specificity)", lambda t: t.verdict_is("pass")),
    ("real", "Impaired clocks fail (sensitivity)", lambda t: t.verdict_is("fail")),
    ("real", "Flawless clocks score 1", lambda t: t.scores("1")),
    ("real", "Minor faults score 2", lambda t: t.scores("2")),
    ("real", "Score within one", lambda t: t.within(1)),
    ("real", "Every numeral read", lambda t: t.dial),
    ("real", "Hands read", lambda t: t.hands),
    ("real", "Not flagged", lambda t: t.unflagged),
    ("wrong_time", "Wrong time fails", lambda t: t.right),
    ("edited", "Faulty dials fail", lambda t: t.verdict_is("fail")),
    ("edited", "Every numeral read", lambda t: t.dial),
    ("real wrong_time edited", "**Unflagged false passes**", lambda t: t.confidently_wrong_on("fail")),
    ("real edited", "**Unflagged false fails**", lambda t: t.confidently_wrong_on("pass")),
    ("captures", "Good clocks pass", lambda t: t.verdict_is("pass")),
    ("captures", "Faulty clocks get their score", lambda t: t.within(0) if t.label["verdict"] == "fail" else None),
    ("thumbnails", "Right or flagged", lambda t: t.right or t.flagged),
    ("paper screen", "Good clocks pass (specificity)", lambda t: t.verdict_is("pass")),
    ("paper screen", "Impaired clocks fail (sensitivity)", lambda t: t.verdict_is("fail")),
    ("paper screen", "Score as labelled", lambda t: t.within(0)),
    ("paper screen", "Hands read", lambda t: t.hands),
    ("paper screen", "Misread dials called incomplete", lambda t: not t.complete if t.dial is False else None),
    ("paper screen", "Rightly read dials called complete", lambda t: t.complete if t.dial else None),
    ("paper", "Every numeral read", lambda t: t.dial),
    ("paper", "Not flagged", lambda t: t.unflagged),
    ("dials", "Good dials pass", lambda t: t.verdict_is("pass")),
    ("dials", "Impaired dials fail", lambda t: t.verdict_is("fail")),
    ("dials", "Every numeral read", lambda t: t.dial),
    ("dials", "Not flagged", lambda t: t.unflagged),
    ("pages", "One clock, with the right verdict", lambda t: t.right),
    ("pages", "Not flagged", lambda t: t.unflagged),
    ("paper screen dials pages", "**Unflagged wrong verdicts**", lambda t: t.confidently_wrong),
    ("ink", "Verdict right", lambda t: None if t.label["note"] == "a flag will do" else t.right),
    ("ink", "One ink: not flagged", lambda t: None if t.label["note"] else t.unflagged),
    ("ink", "**Unflagged wrong verdicts**", lambda t: t.confidently_wrong),
    ("paper screen", "**No false fault stated as fact**", lambda t: t.nothing_false),
    ("paper screen", "A true fault stated as fact", lambda t: t.something_true),
    ("edited dials", "**No false fault stated as fact**", lambda t: t.nothing_false),
    ("edited dials", "A true fault stated as fact", lambda t: t.something_true),
]
HEADLINES = [
    ("Good clocks that pass", lambda t: t.verdict_is("pass")),
    ("Impaired clocks that fail", lambda t: t.verdict_is("fail")),
    ("Scored without a review flag", lambda t: t.unflagged),
    ("Wrong verdicts without a flag", lambda t: t.confidently_wrong),
]


@cache
def read(path, reader):
    return [one for one in cdt_core.score_all(path, reader=reader) if isinstance(one, cdt_core.Case)]


def trials(folder, reader, scheme):
    with (folder / "labels.csv").open() as file:
        for label in csv.DictReader(file):
            settings = Settings(ClockTime.parse(label["time"]), scheme, reader)
            yield Trial(label, [case.rescored(settings) for case in read(folder / label["file"], reader)])


def cell(outcomes):
    share = Share.of([outcome for outcome in outcomes if outcome is not None])
    return f"{share.held}/{share.total} ({share.low:.0%}–{share.high:.0%})"


def error_against_flags(found):
    for plausible in (None, 0.3, 0.2, 0.1, 0.05, 0.02):
        kept = [
            t
            for t in found
            if plausible is None
            or not t.case.rescored(replace(t.case.settings, limits=cdt_core.Limits(plausible=plausible))).needs_review
        ]
        yield plausible or "never flag", f"{len(found) - len(kept)}/{len(found)}", cell(not t.right for t in kept)


def publishers_grades(found):
    """A `graded` row's note gives its source's own grade, which ends in the 1993 score where it is on another scale."""
    pairs = []
    for trial in found:
        if trial.label["kind"] == "graded" and trial.case:
            grade = re.search(r"grades it (?:.*= )?(\d)", trial.label["note"])
            pairs.append((trial.case.score, int(grade[1])))
    same, near = cell(ours == theirs for ours, theirs in pairs), cell(abs(ours - theirs) <= 1 for ours, theirs in pairs)
    yield same, near, cell((ours <= 2) == (theirs <= 2) for ours, theirs in pairs)


def publishers_other_grades(found):
    for code, name in (("ace3", "ACE-III"), ("sunderland", "Sunderland")):
        errors = []
        for trial in found:
            if grade := re.search(rf"grades it (\d+) \({name}", trial.label["note"]):
                points = trial.case.to_dict()["other_scales"][code]["points"]
                errors.append(math.inf if points is None else abs(points - int(grade[1])))
        yield name, cell(error == 0 for error in errors), cell(error <= 1 for error in errors)


def calibration(found):
    """On dials labelled 1 to 12 in order, a numeral is right if it is the one due at its rank round the dial."""
    pairs = []
    for trial in found:
        ring = trial.case.reading.clockwise()
        if len(ring) == 12 and trial.label["numerals"].split() == [str(n) for n in range(1, 13)]:
            due = max(
                (np.roll(np.arange(1, 13), turn) for turn in range(12)),
                key=lambda due: (due == [n.value for n in ring]).sum(),
            )
            pairs += [
                (n.alternatives[0].probability, n.value_by_shape == value, n.confidence, n.value == value)
                for n, value in zip(ring, due, strict=True)
            ]
    table = np.array(pairs)
    for low, high in CONFIDENCE_BANDS:
        row = [f"{low:.0%}–{high:.0%}"]
        for stated, right in (table[:, :2].T, table[:, 2:].T):
            inside = (stated > low) & (stated <= high)
            row += [f"{stated[inside].mean():.1%}", cell(right[inside])] if inside.any() else ["none", ""]
        yield row


def calibration_when_impaired(found):
    """On dials labelled 4 or worse. Labels give no places, so a value is right if the dial has it, surest first."""
    pairs = []
    for trial in found:
        if trial.dial is not None and int(trial.label["low"]) >= 4:
            unclaimed = Counter(trial.label["numerals"].split())
            for numeral in sorted(trial.case.reading.numerals, key=lambda numeral: -numeral.confidence):
                pairs.append((numeral.confidence, unclaimed[numeral.label] > 0))
                unclaimed[numeral.label] -= 1
    stated, right = np.array(pairs).T
    for low, high in CONFIDENCE_BANDS:
        inside = (stated > low) & (stated <= high)
        yield f"{low:.0%}–{high:.0%}", f"{stated[inside].mean():.1%}", cell(right[inside])


def by_group(results):
    for groups, title, measure in ROWS:
        cells = [cell(measure(t) for t in found if t.label["group"] in groups.split()) for found in results]
        yield groups.replace(" ", ", ").replace("_", " "), title, *cells


def headlines(*results):
    for title, measure in HEADLINES:
        shares = [[measure(t) for t in found if t.label["group"] in REAL_GROUPS] for found in results]
        yield title, *(f"{outcomes.count(True)} of {len(outcomes) - outcomes.count(None)}" for outcomes in shares)


def main(folder):
    use_one_thread()
    results = [list(trials(folder, *column)) for column in COLUMNS]
    ours, _, the_papers = results
    real = [t for t in ours if t.label["group"] in REAL_GROUPS and t.case]
    for headings, rows in (
        (["Clocks", "Measure"], by_group(results)),
        (["Same score"], publishers_grades(real)),
        (["Scale"], publishers_other_grades(real)),
        (["Another reading is plausible from"], error_against_flags([t for t in real if t.right is not None])),
        (["Confidence"], calibration(real)),
        (["On impaired dials"], calibration_when_impaired(real)),
    ):
        write_table("docs/evaluation.md", headings, rows)
    write_table("README.md", ["Real tablet, pen, paper and screen clocks"], headlines(ours, the_papers))
    write_table("models/reader.md", ["Model-labelled real clocks"], headlines(ours))


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "clocks")
