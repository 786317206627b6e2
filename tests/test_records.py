import datetime
import json
from dataclasses import replace
from pathlib import Path

import jsonschema
import pypdfium2
import pytest
from fhir.resources.R4B.observation import Observation
from PIL import Image

import cdt_core
from cdt_core.case import case_file
from cdt_core.case.visits import differences
from cdt_core.clock.corrections import PutFace, PutHand, PutNumeral, Remove
from cdt_core.clock.visit import Visit
from cdt_core.pipeline import no_attempt, read_again
from cdt_core.records.chart_pdf import chart_pdf
from cdt_core.records.fhir import observation
from cdt_core.records.wording import corrections_in_words
from tests.captures import form, paste
from tests.clocks import clock, encoded, stroke_file

SCHEMA = json.loads((Path(__file__).parents[1] / "docs" / "case-file.schema.json").read_text())
VERSION_1 = Path(__file__).parent / "fixtures" / "version-1.cdt.json"
VISIT = Visit("Müller <b>&amp;</b>", datetime.date(2025, 3, 4), "Łukasz, Дмитрий", "copy", notes="*tremor* [x](y) 王")


@pytest.fixture(scope="module")
def reviewed():
    """The machine reads two 4s, and the clinician makes one a 5, then gives a 2."""
    case = cdt_core.score(stroke_file("repeated"))
    reading = case.reading
    second_four = [numeral for numeral in reading.clockwise() if numeral.value == 4][1]
    hand = reading.hands[0]
    corrections = PutNumeral(replace(second_four, value=5)), Remove(hand.id), PutHand(hand), PutFace(reading.face)
    return replace(case.rescored(corrections=corrections), visit=VISIT).signed(2, "Cramped 5")


def text_of(pdf):
    [page] = pypdfium2.PdfDocument(pdf)
    return " ".join(page.get_textpage().get_text_range().split())


def test_the_three_scores_are_kept_apart(reviewed):
    assert (reviewed.machine_assessment.score, reviewed.assessment.score, reviewed.score) == (4, 1, 2)
    assert corrections_in_words(reviewed)[0] == "The numeral read as 4 was changed to 5."


def test_an_override_needs_a_reason_and_a_change_unsigns(reviewed):
    with pytest.raises(cdt_core.InputError, match="reason"):
        reviewed.signed(3, " ")
    assert reviewed.rescored(corrections=()).sign_off is None


def test_a_case_file_reopens_whole_and_fits_its_schema(reviewed):
    data = case_file.dump(reviewed)
    jsonschema.validate(json.loads(data), SCHEMA)
    again = case_file.load(data)
    assert (again.picture == reviewed.picture).all() and again.pen.timed
    assert again.to_dict() == reviewed.to_dict() | {"source": "case file"}
    assert case_file.dump(again) == data


def test_the_published_schema_is_current():
    assert case_file.json_schema() == SCHEMA


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_shows_its_stored_result_and_can_be_scored_again(encoding):
    case = cdt_core.score(VERSION_1.read_text(encoding="utf-8").encode(encoding))
    assert (case.machine_assessment.score, case.assessment.score, case.score, case.visit) == (4, 1, 2, VISIT)
    assert (len(case.corrections), case.sign_off.reason, case.versions["detector"]) == (4, "Cramped 5", "000000000000")
    assert json.loads(case_file.dump(case)) == json.loads(VERSION_1.read_bytes())
    fresh = read_again(case, case.settings)
    assert (fresh.score, fresh.sign_off, fresh.visit) == (4, None, VISIT)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"format_version":1', b'"format_version":2', "format version 2"),
        (b'"radius":', b'"radius":"wide","was":', "damaged at reading.face.radius"),
        (b'"scheme":"shulman"', b'"scheme":"other"', "unknown scheme"),
        (b'"picture_png":"iVBOR', b'"picture_png":"AAAAA', "damaged"),
        (b"}", b"", "damaged or cut short"),
    ],
)
def test_a_damaged_case_file_is_refused_by_name(old, new, cause):
    with pytest.raises(cdt_core.UnreadableError, match=cause):
        cdt_core.score(VERSION_1.read_bytes().replace(old, new, 1))


def test_a_case_file_holds_nothing_else_of_the_page(tmp_path):
    exif = Image.Exif()
    exif[0x013B] = "Erika Example"
    (tmp_path / "Erika.jpg").write_bytes(encoded(paste(form(), clock(), y=215), "JPEG", exif=exif))
    data = case_file.dump(cdt_core.score(tmp_path / "Erika.jpg"))
    assert b"Erika" not in data
    bare = cdt_core.score(encoded(paste(form([]), clock(), y=215), "JPEG")).picture
    assert (case_file.load(data).picture < 128).sum() == pytest.approx((bare < 128).sum(), rel=0.02)


def test_the_pdf_is_one_page_with_everything_as_plain_text(reviewed):
    text = text_of(chart_pdf(reviewed))
    expected = [
        VISIT.patient_reference,
        VISIT.rater,
        "2025-03-04",
        "copy",
        "*tremor* [x](y) [U+738B]",
        "Cramped 5",
        "1 is best",
    ]
    expected += [
        "Final: overridden",
        "changed to 5",
        "Longest pause",
        reviewed.versions["detector"],
        "not a medical device",
    ]
    assert [words for words in expected if words not in text] == []
    assert all(criterion.name in text for criterion in reviewed.assessment.criteria)


def test_a_long_record_still_fits_one_page(reviewed):
    long = replace(reviewed.rescored(corrections=reviewed.corrections * 20), visit=Visit(notes="word " * 600 + "END"))
    assert "END" in text_of(chart_pdf(long)) and "Preliminary" in text_of(chart_pdf(long))


def test_the_observation_is_valid_fhir(reviewed):
    final = Observation.model_validate(observation(reviewed))
    assert (final.status, final.valueInteger, final.subject.identifier.value) == ("final", 2, VISIT.patient_reference)
    assert [part.code.text for part in final.component] == [
        criterion.name for criterion in reviewed.assessment.criteria
    ]
    assert r"\*tremor\* \[x\](y) 王" in [note.text for note in final.note]
    assert "loinc" not in json.dumps(observation(reviewed))
    assert Observation.model_validate(observation(cdt_core.score(stroke_file()))).status == "preliminary"


def test_no_attempt_is_a_clinicians_six(reviewed):
    case = case_file.load(case_file.dump(no_attempt("blank", reviewed.settings)))
    assert (case.score, case.headline, case.main_reason) == (6, "Fail", "No attempt was made.")


def test_visits_warn_of_another_patient_or_other_conditions(reviewed):
    other = replace(reviewed, visit=replace(VISIT, patient_reference="B", task="command"))
    assert differences([reviewed, reviewed]) == []
    assert [warning.split(" (")[0] for warning in differences([reviewed, other])] == [
        "The patient references differ",
        "Task differs",
    ]
