import csv
import io
import itertools
import json
import zipfile
from dataclasses import astuple, replace

import pytest

from cdt_core import InputError
from cdt_core.batch import cohort_file, cohort_upload
from cdt_core.batch.cohort import NOT_SCORED, Cohort, Result
from cdt_core.batch.cohort_upload import open_upload
from cdt_core.batch.known_scores import apply_plan, plan_sheet
from cdt_core.batch.results import Outcome, Stages
from cdt_core.batch.results_csv import to_csv
from cdt_core.case.case import Settings
from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.corrections import Remove
from cdt_core.clock.scale import SHULMAN_1993, SHULMAN_2000
from cdt_core.clock.statements import Doubt
from cdt_core.clock.time import ClockTime
from cdt_core.clock.visit import Visit
from cdt_core.drawing.adjust import Adjustment
from cdt_core.evaluation.agreement import measure_agreement
from cdt_core.evaluation.confusion import confusions
from cdt_core.evaluation.labelled import comparable, with_a_result
from cdt_core.io.archive import Member
from cdt_core.io.manifest import Entry, columns_of, read_manifest
from cdt_core.io.manifest_columns import proposed
from cdt_core.load_models import load_reader
from cdt_core.pipeline import no_attempt
from cdt_core.scoring.limits import Limits
from cdt_core.ui.cohort.labels import what_happened, why
from tests.clocks import png, zipped

_NAMES = itertools.count()


def result(known, given, status="scored", complete=True, labelled=None, numerals=()):
    """A file with one clock."""
    line = {"source": next(_NAMES), "page": 1, "clock": 1, "score": given, "status": status}
    line |= {"numerals": numerals, "reading_complete": complete}
    return [Outcome(Entry("f", score=known, numerals=labelled), Stages(line, given))]


def on_the_other_scale(files):
    return [[replace(one, entry=replace(one.entry, score=6 - one.entry.score))] for [one] in files]


def load_sheet(cohort, sheet, **options):
    plan = plan_sheet(cohort, sheet, **options)
    apply_plan(cohort, plan)
    return plan


def upload(name, data):
    return Member(name, len(data), lambda: data)


def scored(uploads, manifest=None, leave=0):
    cohort = Cohort(open_upload(uploads).jobs(read_manifest(manifest) if manifest else None), Settings())
    while cohort.waiting > leave:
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
    backwards = on_the_other_scale(FILES)
    assert measure_agreement(backwards, SHULMAN_2000) == measure_agreement(FILES)
    assert "other way" in measure_agreement(backwards).warnings[0]
    with pytest.raises(InputError, match="score 0"):
        measure_agreement([result(0, 6)])


def test_one_class_alone_leaves_measures_undefined():
    found = measure_agreement([result(1, 1)] * 3)
    assert (found.sensitivity.value, found.f1, found.weighted_kappa) == (None, None, None)


def test_digit_accuracy_before_and_after_position_correction():
    numerals = [{"value": 1, "value_by_shape": 7}, {"value": 2, "value_by_shape": 2}]
    digits = measure_agreement([result(1, 1, labelled=(1, 2, 3), numerals=numerals)]).digits_by_score[1]
    assert (digits.before_correction.held, digits.after_correction.held, digits.after_correction.total) == (1, 2, 3)


def test_a_zip_is_scored_by_its_folders_and_a_review_comes_back():
    files = {"1/=a.png": png(), "3/b.png": png("one_hand"), "3/bad.png": b"no", "__MACOSX/._a": b"x"}
    cohort = scored([upload("all.zip", zipped(files)), upload("broken.zip", b"PK")])
    assert [row.now.line["score"] for row in cohort.rows] == [1, 3, None, None]
    cohort.revise(1, cohort.rows[1].now.case().signed(2, "The hands overlap"))
    rows = list(csv.DictReader(io.StringIO(to_csv(cohort.lines_by_file()).decode("utf-8-sig"))))
    assert (rows[1]["score_1_is_best"], rows[1]["machine_score"], rows[1]["confirmed"]) == ("2", "3", "True")
    assert measure_agreement(cohort.outcomes()).exact_score.held == 2


def test_a_reference_typed_in_review_becomes_the_rows_id():
    cohort = scored([upload("a.png", png())])
    cohort.revise(0, cohort.rows[0].now.case().with_visit(Visit(patient_reference="K-55")))
    assert cohort.line(0)["id"] == "K-55"


def test_a_manifest_row_never_gets_another_patients_file():
    files = zipped({"a/clock.png": png(), "b/clock.png": png("one_hand")})
    cohort = scored([upload("all.zip", files)], b"file\nb\\clock.png\nclock.png\nc/clock.png\nD:\\scans\\a\\clock.png")
    assert [row.now.line["score"] for row in cohort.rows] == [3, None, None, 1]
    assert {
        row.now.line["score"] for row in scored([upload("clock.png", png())], b"file\na/clock.png\nb/clock.png").rows
    } == {None}


def test_the_cap_counts_what_a_zip_unpacks_to(monkeypatch):
    monkeypatch.setattr(cohort_upload, "MAX_COHORT_BYTES", 2**20)
    with pytest.raises(InputError, match="come to 3 MB"):
        open_upload([upload("small.zip", zipped({"large.png": bytes(3 * 2**20)}))])


def test_errors_fall_as_more_clocks_are_reviewed():
    steps = measure_agreement([*FILES, result(1, 5, complete=False), result(5, 1)]).errors_by_review
    assert [astuple(step)[1:] for step in steps] == [(0, 2, 2), (1, 2, 1), (2, 2, 0), (5, 1, 0)]


def test_a_heat_map_is_normalised_by_known_score_and_keeps_each_cells_clocks():
    backwards = on_the_other_scale(FILES)
    _, scores, _ = confusions(with_a_result(comparable(backwards, SHULMAN_2000)[0]), SHULMAN_2000)
    assert scores.labels == ["5", "4", "3", "2", "1", "0"]
    assert (scores.shares[0], scores.shares[5]) == ([0.5, 0.5, 0, 0, 0, 0], [0] * 6)
    assert scores.cells[3][1][0] is backwards[4][0].stages.machine


def test_a_rows_label_says_what_was_done_to_it():
    cohort = scored([upload("a.png", png("one_hand")), upload("b.png", b"?")])
    case = cohort.rows[0].now.case()

    def label(changed, index=0, scale=SHULMAN_1993, adjustment=None):
        cohort.start_again(index)
        cohort.revise(index, changed, adjustment)
        return what_happened(cohort.rows[index], scale)

    assert what_happened(cohort.rows[0], SHULMAN_1993) == "Not reviewed"
    assert label(case.signed(3, by="Ann")) == "Confirmed by Ann"
    assert label(case.signed(1, "Two hands", "Ann"), scale=SHULMAN_2000) == "Overridden by Ann; the machine gave 3"
    without_a_numeral = case.with_correction(Remove(case.reading.numerals[0].id))
    assert label(without_a_numeral, scale=SHULMAN_2000) == "1 correction; not signed; the machine gave 3"
    assert label(case.rescored(Settings(ClockTime(8, 20)))) == "Time changed; not signed"
    assert label(case, adjustment=Adjustment(90)) == "Cropped or turned by hand; not signed"
    blank = no_attempt(case.origin, Settings(), load_reader(), printed_circle=False)
    assert label(blank, 1) == "Recorded as no attempt; not signed; the machine could not read it"
    assert (cohort.line(1)["source"], cohort.line(1)["score"]) == ("b.png", 6)


def test_known_scores_are_added_later_and_never_to_another_patients_clock():
    files = zipped({f"{name}.png": b"?" for name in "abcdefg"})
    cohort = scored(
        [upload("all.zip", files)], b"file,id,score\na.png,A,1\nb.png,B,2\nc.png,C,3\nd.png\ne.png\nf.png\ng.png"
    )
    rows = ["D:\\scans\\A.PNG,a,4,,80", "b.png,X,4", "c.png", "d.png,D,5", "e.png,,1,8:20", "f.png,,1", "f.png,,2"]
    later = "\n".join(["file,id,score,time,age", *rows, "g.png,,2.5", "z.png,,1"])
    plan = load_sheet(cohort, read_manifest(later.encode()))
    assert [cohort.line(index)["known_score"] for index in range(7)] == [4, 2, 3, 5, None, None, None]
    assert (cohort.line(0)["manifest"], cohort.line(3)["id"]) == ({"age": "80"}, "D")
    assert plan.summary == (
        "Known scores: 1 added, 1 replaced. Ids: 1 added, 0 replaced. That leaves 3 clocks with no known score."
    )
    causes = ['id is "X"', "time is 8:20", '"2.5"', "z.png", "different scores", "different scores"]
    for problem, cause in zip(plan.left_out, causes, strict=True):
        assert cause in problem


@pytest.mark.parametrize(
    "data",
    [b"Study 7\nBild;Note;time;Target time\na.png;3;9:00;8:20", b"Bild\tNote\ttime\tTarget time\na.png\t3\t9:00\t8:20"],
)
def test_columns_that_are_not_recognised_can_be_chosen(data):
    columns = columns_of(data)
    headings, _ = proposed(columns)
    assert (list(columns), headings["file"], headings["time"]) == (["Bild", "Note", "time", "Target time"], "", None)
    [entry] = read_manifest(data, {"file": "Bild", "score": "Note", "time": "Target time"}).entries
    assert (entry.file, entry.score, entry.time) == ("a.png", 3, ClockTime(8, 20))


@pytest.mark.parametrize(
    ("data", "doubt"),
    [
        (b"file,Uhrzeit\na.png,8:20\nb.png", '"Uhrzeit" holds times'),
        (b"file,Time\na.png,11:10\nb.png,14:35", "holds 14:35"),
        (b"file,Time\na.png,09:12", "holds 09:12"),
    ],
)
def test_times_that_belie_their_heading_are_asked_about_or_refused(data, doubt):
    headings, [sentence] = proposed(columns_of(data))
    assert headings["time"] is None and doubt in sentence
    with pytest.raises(InputError, match=doubt):
        read_manifest(data)


def test_times_to_draw_raise_no_doubt():
    headings, doubts = proposed(columns_of(b"file,time,seen at\na.png,08:20:00,14:35\nb.png,11:10,9:12"))
    assert (headings["time"], doubts) == ("time", [])


def test_known_scores_can_come_by_id_where_one_file_has_it():
    files = zipped({f"{name}.png": name.encode() for name in "abc"})
    cohort = scored([upload("all.zip", files)], b"file,id\na.png,A\nb.png,B\nc.png,B")
    listing = read_manifest(b"id,second rater\na,4\nB,2\nZ,1", {"id": "id", "score": "second rater"})
    shared, unknown = load_sheet(cohort, listing).left_out
    assert [cohort.line(index)["known_score"] for index in range(3)] == [4, None, None]
    assert "Several files" in shared and '"Z"' in unknown and '"second rater"' in cohort.manifest_note


def test_a_repeated_row_is_one_clock_and_a_copied_file_is_noted():
    cohort = scored([upload("a.png", b"?"), upload("b.png", b"?")], b"file,id\na.png,A\na.png,A\nb.png,B")
    assert [line["notes"] for [line] in cohort.lines_by_file()] == [
        ["The manifest lists this file more than once."],
        ["This file is an exact copy of a.png."],
    ]


def test_a_refused_upload_is_kept_for_a_person_to_look_at():
    cohort = scored(
        [upload("all.zip", zipped({"x/a.png": b"a", "b.png": b"b"}))], b"file,time\ny/a.png,8:20\nb.png,noon"
    )
    elsewhere, bad_time, unlisted = cohort_file.load(cohort_file.dump(cohort)).jobs
    assert "all.zip/x/a.png is in another folder" in cohort.line(0)["error"]
    assert (elsewhere.held_back, bad_time.held_back(), unlisted.held_back()) == (None, b"b", b"a")


def test_the_table_of_results_says_what_the_page_does():
    cohort = scored([upload("a.png", png("one_hand"))], b"file,id\na.png,A")
    case = cohort.rows[0].now.case()
    cohort.revise(0, no_attempt(case.origin, Settings(), load_reader(), False).with_visit(Visit("A-2")))
    line = cohort.line(0)
    assert (line["score"], line["machine_score"], line["id"]) == (6, 3, "A")
    assert "filed under A-2" in line["notes"][-1]


def test_a_rows_reason_uses_the_users_scale():
    doubt = Doubt(DoubtCode.OTHER_SCRIPT, score_otherwise=2)
    assert why(Result({}, Stages({}), review_reasons=(doubt,)), [], SHULMAN_2000).endswith("would then be 4.")
    assert (
        why(Result({}, Stages({}), override_reason="Two hands"), [], SHULMAN_2000)
        == "The clinician's reason: “Two hands”."
    )


@pytest.fixture(scope="module")
def half_reviewed():
    files = zipped({"a.png": png(), "b.png": b"?", "c.png": png("one_hand")})
    manifest = "file,time,id,score,Âge\na.png,11:10,=A,5,81\nb.png,8:20,B,0\ngone.png,11:10\nc.png,11:10,C,3".encode()
    cohort = scored([upload("all.zip", files)], manifest, leave=1)
    cohort.scale, cohort.settings = SHULMAN_2000, replace(cohort.settings, limits=Limits(poor_gap_deg=80))
    cohort.revise(0, cohort.rows[0].now.case().signed(2, "Uneven", "Ann"), Adjustment(90, (10, 90)))
    cohort.revise(1, no_attempt(cohort.rows[1].first.origin, Settings(), load_reader(), printed_circle=True))
    return cohort


def test_a_stopped_run_says_which_files_it_did_not_reach(half_reviewed):
    [last] = half_reviewed.lines_by_file()[-1]
    assert (last["source"], last["id"], last["error"]) == ("all.zip/c.png", "C", NOT_SCORED)


def test_a_saved_cohort_opens_whole_and_its_run_goes_on(half_reviewed):
    data = cohort_file.dump(half_reviewed)
    opened = cohort_file.load(data)
    assert cohort_file.is_cohort_file(data) and not cohort_file.is_cohort_file(zipped({"a.png": b"?"}))
    assert to_csv(opened.lines_by_file()) == to_csv(half_reviewed.lines_by_file())
    assert (opened.scale, opened.settings) == (SHULMAN_2000, half_reviewed.settings)
    assert [row.first.line["score"] for row in opened.rows] == [1, None, None]
    assert (opened.rows[0].adjustment, opened.jobs[0].read()) == (Adjustment(90, (10, 90)), png())
    assert cohort_file.dump(opened).count(b"reviewed/") == data.count(b"reviewed/") > 0
    opened.score_next(load_reader())
    assert (opened.line(3)["score"], opened.line(3)["known_score"], opened.waiting) == (3, 3, 0)


def test_a_saved_cohort_that_cannot_be_opened_says_why(half_reviewed):
    data = cohort_file.dump(half_reviewed)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    newer = json.dumps(json.loads(parts["cdt-cohort.json"]) | {"format_version": 3, "more": 1})
    damaged = {
        "cut short": data[:-40],
        "not a saved cohort": zipped({"a.png": b"?"}),
        "Update the software": zipped(parts | {"cdt-cohort.json": newer}),
        "missing": zipped({name: part for name, part in parts.items() if name != "reviewed/0.cdt.json"}),
    }
    for cause, content in damaged.items():
        with pytest.raises(InputError, match=cause):
            cohort_file.load(content)
