import csv
import io
import zipfile

import pytest

from cdt_core import InputError
from cdt_core.batch import cohort as cohort_module
from cdt_core.batch.cohort import Cohort, cohort_jobs
from cdt_core.batch.results_csv import to_csv
from cdt_core.case.case import Settings
from cdt_core.clock.scale import SHULMAN_2000
from cdt_core.clock.visit import Visit
from cdt_core.evaluation.agreement import measure_agreement
from cdt_core.io.archive import Member
from cdt_core.io.manifest import Entry
from cdt_core.reading.load import load_reader
from tests.clocks import png


def result(known, given, status="scored"):
    return Entry("f", score=known), [{"score": given, "status": status, "numerals": []}]


def upload(name, data):
    return Member(name, len(data), lambda: data)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def scored(uploads, manifest=None):
    cohort = Cohort(cohort_jobs(uploads, manifest)[0], Settings())
    while cohort.waiting:
        cohort.score_next(load_reader())
    return cohort


FILES = [
    result(1, 1),
    result(1, 2),
    result(2, 4, "needs_review"),
    result(3, 3),
    result(4, 2),
    result(5, 4),
    result(3, None, "unreadable"),
]


def test_every_measure_against_a_hand_count():
    found = measure_agreement(FILES)
    counts = {name: (share.held, share.total) for name, share in vars(found).items() if hasattr(share, "held")}
    assert counts == {
        "unreadable": (1, 7), "flagged": (1, 7), "unflagged_false_passes": (1, 3), "unflagged_false_fails": (0, 3),
        "sensitivity": (2, 3), "specificity": (2, 3), "accuracy": (4, 6), "precision": (2, 3),
        "exact_score": (2, 6), "score_within_one": (4, 6),
    }  # fmt: skip
    assert (found.mae_by_score, found.macro_mae) == ({1: 0.5, 2: 2, 3: 0, 4: 2, 5: 1}, pytest.approx(1.1))
    assert (found.confusion[0][:2], found.confusion_off_by_one[0][:2], found.screening_confusion) == (
        [1, 1],
        [2, 0],
        [[2, 1], [1, 2]],
    )
    assert found.f1 == pytest.approx(2 / 3)
    assert found.weighted_kappa.value == pytest.approx(1 - 10 / (124 / 6))
    assert found.weighted_kappa.low < found.weighted_kappa.value < found.weighted_kappa.high
    assert (found.sensitivity.low, found.sensitivity.high) == pytest.approx((0.2077, 0.9385), abs=1e-4)


def test_the_scale_may_run_either_way_and_a_mix_up_is_noticed():
    backwards = [result(6 - entry.score, lines[0]["score"], lines[0]["status"]) for entry, lines in FILES]
    assert measure_agreement(backwards, SHULMAN_2000) == measure_agreement(FILES)
    assert "other way" in measure_agreement(backwards).warnings[0]
    with pytest.raises(InputError, match="score 0"):
        measure_agreement([result(0, 6)])


def test_one_class_alone_leaves_measures_undefined():
    found = measure_agreement([result(1, 1)] * 3)
    assert (found.sensitivity.value, found.f1, found.weighted_kappa) == (None, None, None)


def test_digit_accuracy_before_and_after_position_correction():
    line = {
        "score": 1,
        "status": "scored",
        "numerals": [{"value": 1, "value_by_shape": 7}, {"value": 2, "value_by_shape": 2}],
    }
    digits = measure_agreement([(Entry("f", score=1, numerals=(1, 2, 3)), [line])]).digits_by_score[1]
    assert (digits.before_correction.held, digits.after_correction.held, digits.after_correction.total) == (1, 2, 3)


def test_a_zip_is_scored_by_its_folders_and_a_review_comes_back():
    files = {"1/=a.png": png(), "3/b.png": png("one_hand"), "3/bad.png": b"no", "__MACOSX/._a": b"x"}
    cohort = scored([upload("all.zip", zipped(files)), upload("broken.zip", b"PK")])
    assert [row.line["score"] for row in cohort.rows] == [1, 3, None, None]
    cohort.revise(1, cohort.case(1).signed(2, "The hands overlap"))
    rows = list(csv.DictReader(io.StringIO(to_csv(cohort.lines_by_file()).decode("utf-8-sig"))))
    assert (rows[1]["score_1_is_best"], rows[1]["machine_score"], rows[1]["confirmed"]) == ("2", "3", "True")
    assert measure_agreement(cohort.with_known_scores()).exact_score.held == 2


def test_a_reference_typed_in_review_becomes_the_rows_id():
    cohort = scored([upload("a.png", png())])
    cohort.revise(0, cohort.case(0).with_visit(Visit(patient_reference="K-55")))
    assert cohort.rows[0].line["id"] == "K-55"


def test_a_manifest_row_never_gets_another_patients_file():
    files = zipped({"a/clock.png": png(), "b/clock.png": png("one_hand")})
    cohort = scored([upload("all.zip", files)], b"file\nb\\clock.png\nclock.png\nc/clock.png\nD:\\scans\\a\\clock.png")
    assert [row.line["score"] for row in cohort.rows] == [3, None, None, 1]
    assert {
        row.line["score"] for row in scored([upload("clock.png", png())], b"file\na/clock.png\nb/clock.png").rows
    } == {None}


def test_the_cap_counts_what_a_zip_unpacks_to(monkeypatch):
    monkeypatch.setattr(cohort_module, "MAX_COHORT_BYTES", 2**20)
    with pytest.raises(InputError, match="come to 3 MB"):
        cohort_jobs([upload("small.zip", zipped({"large.png": bytes(3 * 2**20)}))], None)
