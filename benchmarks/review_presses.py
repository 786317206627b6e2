"""Presses from a paper clock's upload to a right, signed list of faults: `python -m benchmarks.review_presses DATA`.

A scripted clinician answers every question from the labels, and then strikes out and adds what is still wrong. The
labels tell the numerals and where the hands point, so order and spacing are taken as they are first offered.
"""

import csv
import sys
from collections import Counter
from pathlib import Path

import numpy as np

import cdt_core
from benchmarks.tables import write_table
from cdt_core.batch.workers import use_one_thread
from cdt_core.clock.codes import FaultCode
from cdt_core.clock.elements import HOURS, Hand, Numeral
from cdt_core.clock.reading import Reading
from cdt_core.review.questions import answered, find_answer, open_questions
from cdt_core.scoring.listed_faults import LISTED_FAULTS, struck_out

# Today, and Confirm the score. The signer's name is typed once at a sitting.
PRESSES_TO_SIGN = 2
# Other…, and the value.
PRESSES_FOR_ANOTHER_VALUE = 2
# Add a fault, open the list, choose from it, and Add it. Each numeral to tick is one more.
PRESSES_TO_ADD = 4
MAX_VALUE_OFFERED = 15
BY_VALUE = (FaultCode.OMITTED_NUMERALS, FaultCode.REPEATED_NUMERALS)
OF_THE_HANDS = (FaultCode.MISSING_HANDS, FaultCode.EXTRA_HANDS, FaultCode.WRONG_HOUR_HAND, FaultCode.WRONG_MINUTE_HAND)


class Clinician:
    """One who sees the clock as its label has it."""

    def __init__(self, label, case):
        self.values = Counter(map(int, label["numerals"].split()))
        self.places = None if label["hands"] == "?" else list(map(float, label["hands"].split()))
        self.true = {(FaultCode.OMITTED_NUMERALS, value) for value in HOURS if not self.values[value]}
        self.true |= {(FaultCode.REPEATED_NUMERALS, value) for value in HOURS if self.values[value] > 1}
        if max(self.values) > 12:
            self.true.add((FaultCode.NUMERALS_BEYOND_TWELVE, None))
        if self.places is not None:
            self.true |= {fact for fault in self._with_labelled_hands(case).faults for fact in self.facts_of(fault)}

    def _with_labelled_hands(self, case):
        """The rules' result for those hands on an even dial."""
        face = case.reading.face
        numerals = tuple(Numeral(value, value, face.home_of(value), 1, 1) for value in HOURS)
        tips = [face.home_of(place, 0.4 + 0.1 * index) for index, place in enumerate(self.places)]
        hands = tuple(Hand(100 + index, face.centre, tip) for index, tip in enumerate(tips))
        return case.settings.assess(Reading("neural", face, numerals, hands))

    def facts_of(self, fault):
        """What it says that the label can check."""
        if fault.code in BY_VALUE:
            return {(fault.code, value) for value in fault.numerals}
        if fault.code in (FaultCode.NUMERALS_BEYOND_TWELVE, FaultCode.ILLEGIBLE_NUMERALS):
            return {(fault.code, None)}
        if fault.code in OF_THE_HANDS and self.places is not None:
            return {(fault.code, fault.values.get("hand_count"))}
        return set()

    def listed(self, case):
        return {fact for fault in case.faults for fact in self.facts_of(fault)}

    def errors(self, case):
        """In the reading, and then in the list."""
        read = Counter(numeral.value for numeral in case.reading.numerals)
        hand_errors = 0 if self.places is None else abs(len(case.reading.hands) - len(self.places))
        numeral_errors = (read - self.values).total() + (self.values - read).total()
        return numeral_errors + hand_errors, len(self.listed(case) ^ self.true)

    def answer(self, case, question):
        """The case after the truest answer, and the presses that it took."""
        offered = [(answer, 1) for answer in question.answers]
        if question.numeral:
            lacking = self.values - Counter(numeral.value for numeral in case.reading.numerals)
            others = [str(value) for value in lacking if value <= MAX_VALUE_OFFERED]
            offered += [(find_answer(case, question.key, key), PRESSES_FOR_ANOTHER_VALUE) for key in others]
        outcomes = [(answered(case, answer), presses) for answer, presses in offered]
        return min(outcomes, key=lambda outcome: self.errors(outcome[0]))

    def mend(self, case):
        """The case after one false fault is struck out or one lacking is added, and the presses that it took."""
        time = case.settings.time
        for fault in case.faults:
            if self.facts_of(fault) - self.true:
                return case.with_judgement(struck_out(fault.code, fault.numerals, "", time)), 1
        code, detail = min(self.true - self.listed(case))
        numerals = tuple(value for one, value in self.true - self.listed(case) if one == code and code in BY_VALUE)
        forms = [one for one in LISTED_FAULTS.values() if one.code == code]
        form = next(one for one in forms if one.values.get("hand_count", detail) == detail)
        return case.with_judgement(form.added(time, numerals)), PRESSES_TO_ADD + len(numerals)


def review(label, case):
    """The signed case, and the presses that it took."""
    clinician, presses = Clinician(label, case), PRESSES_TO_SIGN
    while (questions := open_questions(case)) or clinician.listed(case) != clinician.true:
        case, more = clinician.answer(case, questions[0]) if questions else clinician.mend(case)
        presses += more
    return case.signed(case.score, by="Script"), presses


def main(folder):
    use_one_thread()
    with (folder / "labels.csv").open() as file:
        impaired = [row for row in csv.DictReader(file) if (row["group"], row["verdict"]) == ("paper", "fail")]
    counts, as_labelled = [], 0
    for label in (row for row in impaired if row["numerals"] != "?"):
        case, presses = review(label, cdt_core.score(folder / label["file"], time=label["time"]))
        print(label["file"], presses, "presses, score", case.score)
        counts.append(presses)
        as_labelled += int(label["low"]) <= case.score <= int(label["high"])
    low, median, high = np.percentile(counts, [25, 50, 75])
    row = [len(counts), f"{median:g}", f"{low:g} to {high:g}", max(counts), f"{as_labelled}/{len(counts)}"]
    write_table("docs/evaluation.md", ["Clocks", "Median presses"], [row])


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "clocks")
