"""The machine gets no credit, and no blame, for what a clinician did."""

import json

import pytest

import cdt_core
from cdt_core.case import case_file
from cdt_core.case.case import Origin, Settings
from cdt_core.clock.corrections import Remove
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.evaluation.agreement import measure_agreement
from cdt_core.evaluation.known import rated_clocks
from cdt_core.load_models import load_reader
from cdt_core.pipeline import no_attempt
from cdt_core.ui.cohort.filters import rows_by_filter
from tests.batch.test_cohorts import scored, upload
from tests.clocks import png

MANIFEST = "file,score\noverridden,1\ncorrected,4\nuntouched,1\nnothing,6"
# How many clocks each stage has, and how many of them have the known score.
EXPECTED = {"machine": (3, 1), "corrected": (4, 3), "signed": (1, 1), "machine_on_signed": (1, 0)}


@pytest.fixture(scope="module")
def cases():
    good = cdt_core.score(png())
    return {
        "overridden": cdt_core.score(png("one_hand")).signed(1, "The hands overlap", "Ann"),
        "corrected": good.with_correction(Remove(next(one.id for one in good.reading.numerals if one.value == 7))),
        "untouched": good,
        "nothing": no_attempt(Origin("nothing"), Settings(), load_reader(), printed_circle=False),
    }


def counts(agreement):
    return {stage: (one.clocks, one.exact_score.held) for stage, one in agreement.by_stage.items()}


def test_case_files_given_to_evaluate_count_by_the_machines_own_score(cdt, tmp_path, cases):
    for name, case in cases.items():
        (tmp_path / name).write_bytes(case_file.dump(case))
    (tmp_path / "list.csv").write_text(MANIFEST)
    report = json.loads(cdt("evaluate", tmp_path / "list.csv", "--json")[1])
    assert (report["screening_confusion"], report["unreadable"]["held"]) == ([[1, 1], [1, 0]], 1)
    assert {stage: (one["clocks"], one["exact_score"]["held"]) for stage, one in report["by_stage"].items()} == EXPECTED
    evaluation = cdt_core.evaluate(tmp_path / "list.csv")
    assert "Machine, corrected and signed" in evaluation.summary()
    assert [line["score"] for line in evaluation.lines] == [1, 4, 1, 6]


def test_so_do_case_files_in_a_cohort_and_its_filters_and_its_fit(cases):
    cohort = scored([upload(name, case_file.dump(case)) for name, case in cases.items()], MANIFEST.encode())
    cohort.scale = SHULMAN_1993
    assert counts(measure_agreement(cohort.outcomes())) == EXPECTED
    assert rows_by_filter(cohort)["Verdict disagrees"] == [0, 1]
    rated = rated_clocks(cohort.outcomes_with_readings(), SHULMAN_1993)
    assert [len(one.reading.numerals) for one in rated] == [12, 12, 12]


def test_a_review_in_the_cohort_is_counted_apart(cases):
    files = {"overridden": png("one_hand"), "corrected": png(), "untouched": png(), "nothing": b"?"}
    cohort = scored([upload(name, data) for name, data in files.items()], MANIFEST.encode())
    before = measure_agreement(cohort.outcomes())
    for index, case in enumerate(cases.values()):
        cohort.revise(index, case)
    after = measure_agreement(cohort.outcomes())
    assert (counts(after), after.confusion) == (EXPECTED, before.confusion)
