import datetime
import errno
import io
import json
import os
import unicodedata
from dataclasses import replace
from pathlib import Path

import jsonschema
import numpy as np
import pypdf
import pypdfium2
import pytest
from fhir.resources.R4B.observation import Observation
from noto_cjk_sans_jp_regular import FONT_PATH
from PIL import Image, ImageDraw, ImageFont, ImageOps

import cdt_core
from cdt_core.case import case_file
from cdt_core.case.case import Origin
from cdt_core.clock.corrections import PutFace, PutHand, PutNumeral, Remove
from cdt_core.clock.scale import Verdict
from cdt_core.clock.visit import Visit
from cdt_core.load_models import load_reader
from cdt_core.pipeline import no_attempt, read_again
from cdt_core.records.chart_note import chart_note
from cdt_core.records.chart_pdf import chart_pdf
from cdt_core.records.fhir import observation
from cdt_core.records.fonts import markup
from cdt_core.records.options import RecordOptions
from cdt_core.records.pdf_parts import BODY, build, line
from cdt_core.wording.criteria import criterion_name
from cdt_core.wording.review import corrections_in_words
from tests.captures import form, paste
from tests.clocks import clock, encoded, pdf_text, png, stroke_file

SCHEMA = json.loads((Path(__file__).parents[2] / "docs" / "case-file.schema.json").read_text())
VERSION_1 = Path(__file__).parents[1] / "fixtures" / "version-1.cdt.json"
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


def test_the_three_scores_are_kept_apart(reviewed):
    assert (reviewed.machine_assessment.score, reviewed.assessment.score, reviewed.score) == (4, 1, 2)
    assert (
        corrections_in_words(reviewed.machine_reading, reviewed.corrections)[0]
        == "The numeral read as 4 was changed to 5."
    )


def test_an_override_needs_a_reason_and_a_change_unsigns(reviewed):
    with pytest.raises(cdt_core.InputError, match="reason"):
        reviewed.signed(3, " ")
    assert reviewed.rescored(corrections=()).sign_off is None


def test_a_case_file_reopens_whole_and_fits_its_schema(reviewed):
    data = case_file.dump(reviewed)
    jsonschema.validate(json.loads(data), SCHEMA)
    [again] = case_file.load(data)
    assert (again.picture == reviewed.picture).all() and again.pen.timed
    assert again.to_dict() == reviewed.to_dict() | {"source": "case file"}
    assert case_file.dump(again) == data


def test_a_case_file_keeps_codes_measures_other_scales_and_the_signature(reviewed):
    signed = replace(reviewed, visit=replace(VISIT, instruction="Draw a clock."))
    [again] = case_file.load(case_file.dump(signed))
    for name in ("measures", "other_scales", "decided_by"):
        assert getattr(again.machine_assessment, name) == getattr(signed.machine_assessment, name)
    unworded = tuple(replace(one, stored_text=None) for one in again.machine_assessment.criteria)
    assert unworded == signed.machine_assessment.criteria
    assert (again.sign_off, again.visit) == (signed.sign_off, signed.visit)
    assert again.sign_off.signed_by == VISIT.rater
    assert datetime.datetime.now(datetime.UTC) - again.sign_off.signed_at < datetime.timedelta(hours=1)


def test_a_reopened_record_shows_what_was_stored_and_not_what_the_rules_say_now(reviewed):
    stored = json.loads(case_file.dump(reviewed.signed(1)))
    stored["result"]["corrected"]["other_scales"][0] |= {"points": 7, "out_of": 9}
    stored["result"]["corrected"]["criteria"][0]["detail"] = "As it was worded then."
    text = pdf_text(chart_pdf([cdt_core.score(json.dumps(stored).encode())]))
    assert "Mini-Cog clock: 7 of 9" in text and "As it was worded then." in text


def test_a_visit_of_two_clocks_opens_as_two(reviewed):
    command = replace(cdt_core.score(stroke_file("one_hand")), visit=replace(VISIT, task="command"))
    both = cdt_core.score_all(case_file.dump(command, reviewed))
    assert [(case.origin.clock, case.visit.task, case.score) for case in both] == [(1, "command", 3), (2, "copy", 2)]


def test_a_limit_that_a_file_lacks_has_its_default_and_an_unknown_one_is_refused(reviewed):
    stored = json.loads(case_file.dump(reviewed))
    stored["settings"]["limits"] = {"minute_tolerance": 0.3}
    assert cdt_core.score(json.dumps(stored).encode()).settings.limits == cdt_core.Limits(minute_tolerance=0.3)
    stored["settings"]["limits"] = {"second_tolerance": 0.3}
    with pytest.raises(cdt_core.UnreadableError, match="second_tolerance"):
        cdt_core.score(json.dumps(stored).encode())


def test_the_published_schema_is_current():
    assert case_file.json_schema() == SCHEMA


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_shows_its_stored_result_and_can_be_scored_again(encoding):
    case = cdt_core.score(VERSION_1.read_text(encoding="utf-8").encode(encoding))
    assert (case.machine_assessment.score, case.assessment.score, case.score, case.visit) == (4, 1, 2, VISIT)
    assert (len(case.corrections), case.sign_off.reason, case.versions["detector"]) == (4, "Cramped 5", "000000000000")
    assert case_file.load(case_file.dump(case), "bytes")[0].to_dict() == case.to_dict()
    fresh = read_again(case, case.settings, load_reader())
    assert (fresh.score, fresh.sign_off, fresh.visit) == (4, None, VISIT)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"format_version":1', b'"format_version":4', "format version 4"),
        (b'"hands":', b'"hand":', "damaged at reading.hands"),
        (b'"plausible":0.1,', b"", "damaged at settings.limits.plausible"),
        (b'"rater":', b'"ward":"3","rater":', "damaged at visit.ward"),
        (b'"radius":', b'"radius":"wide","was":', "damaged at reading.face.radius"),
        (b'"scheme":"shulman"', b'"scheme":"other"', "damaged at settings.scheme"),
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
    assert (case_file.load(data)[0].picture < 128).sum() == pytest.approx((bare < 128).sum(), rel=0.02)


def test_the_pdf_is_one_page_with_everything_as_plain_text(reviewed):
    text = pdf_text(chart_pdf([reviewed]))
    expected = [
        VISIT.patient_reference,
        VISIT.rater,
        "2025-03-04",
        "copy",
        "*tremor* [x](y) 王",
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
    assert all(criterion_name(criterion) in text for criterion in reviewed.assessment.criteria)


def test_a_long_record_still_fits_one_page(reviewed):
    long = replace(reviewed.rescored(corrections=reviewed.corrections * 20), visit=Visit(notes="word " * 600 + "END"))
    assert "END" in pdf_text(chart_pdf([long])) and "Preliminary" in pdf_text(chart_pdf([long]))


def test_the_observation_is_valid_fhir(reviewed):
    final = Observation.model_validate(observation(reviewed))
    assert (final.status, final.valueInteger, final.subject.identifier.value) == ("final", 2, VISIT.patient_reference)
    assert [part.code.text for part in final.component] == [
        criterion_name(criterion) for criterion in reviewed.assessment.criteria
    ]
    assert r"\*tremor\* \[x\](y) 王" in [note.text for note in final.note]
    assert "loinc" not in json.dumps(observation(reviewed))
    assert Observation.model_validate(observation(cdt_core.score(stroke_file()))).status == "preliminary"


@pytest.mark.parametrize(("printed", "circle", "contour"), [(True, "printed", None), (False, "free", 0)])
@pytest.mark.parametrize("reader", ["neural", "classical"])
def test_no_attempt_is_a_clinicians_six(reviewed, reader, printed, circle, contour):
    recorded = no_attempt(Origin("blank"), reviewed.settings, load_reader(), printed)
    [case] = case_file.load(case_file.dump(read_again(recorded, recorded.settings, load_reader(reader))))
    assert (case.score, case.verdict, case.main_reason) == (6, Verdict.FAIL, "No attempt was made.")
    assert (case.conditions.circle, case.assessment.other_scales[1].points) == (circle, contour)


def test_only_a_real_change_of_details_unsigns(reviewed):
    assert reviewed.with_visit(VISIT).sign_off == reviewed.sign_off
    assert reviewed.with_visit(replace(VISIT, task="command")).sign_off is None


def test_a_corrected_numeral_is_marked_as_such(reviewed):
    assert [one["value"] for one in reviewed.to_dict()["numerals"] if one["corrected"]] == [5]


def letters_from_left_to_right(pdf, alphabet):
    [page] = pypdfium2.PdfDocument(pdf)
    text = page.get_textpage()
    placed = []
    for index in range(text.count_chars()):
        letter, (left, bottom, *_) = text.get_text_range(index, 1), text.get_charbox(index, loose=True)
        if letter and unicodedata.name(letter, "").startswith(alphabet):
            placed.append((-round(bottom), left, letter))
    return "".join(letter for *_, letter in sorted(placed))


def test_hebrew_runs_from_right_to_left_and_wraps_downwards(reviewed):
    name = chart_pdf([replace(reviewed, visit=Visit("דוד כהן"))])
    assert letters_from_left_to_right(name, "HEBREW") == "דודכהן"[::-1] * 2, "in the heading and in the note"
    notes = chart_pdf([replace(reviewed, visit=Visit(notes="אב " * 120 + "ת"))])
    assert letters_from_left_to_right(notes, "HEBREW").index("ת") > 120


def test_arabic_is_joined_and_runs_from_right_to_left():
    shapes = [unicodedata.name(letter).removeprefix("ARABIC LETTER ") for letter in markup("محمد", 8, 100)]
    assert shapes == ["DAL FINAL FORM", "MEEM MEDIAL FORM", "HAH MEDIAL FORM", "MEEM INITIAL FORM"]


@pytest.mark.parametrize(
    ("name", "printed"), [("王小明", "王小明"), ("やまだ", "やまだ"), ("김민준", "김민준"), ("क", "[U+0915]")]
)
def test_east_asian_names_are_printed_and_no_character_is_lost(reviewed, name, printed):
    assert printed in pdf_text(chart_pdf([replace(reviewed, visit=Visit(name))]))


def inked_part(picture):
    """Of white ink on black, stretched to a fixed size."""
    return np.asarray(picture.crop(picture.point(lambda grey: grey > 127).getbbox()).resize((48, 48))) > 127


@pytest.mark.parametrize("character", "张張髙やダ김𠮷")
def test_an_east_asian_character_is_embedded_and_has_its_own_shape(character):
    pdf = build("A name", (page for page in [[line("", character, 500, BODY)]]))
    fonts = [one.get_object() for one in pypdf.PdfReader(io.BytesIO(pdf)).pages[0]["/Resources"]["/Font"].values()]
    [noto] = [font for font in fonts if "Noto" in font["/BaseFont"]]
    assert "/FontFile2" in noto["/FontDescriptor"]
    printed = pypdfium2.PdfDocument(pdf)[0].render(scale=20, crop=(0, 760, 500, 0)).to_pil().convert("L")
    expected = Image.new("L", (300, 300))
    ImageDraw.Draw(expected).text((0, 0), character, 255, ImageFont.truetype(FONT_PATH, 200))
    assert np.mean(inked_part(ImageOps.invert(printed)) == inked_part(expected)) > 0.95


def test_a_full_disk_leaves_the_earlier_record_whole(cdt, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    record = tmp_path / "record.pdf"
    record.write_bytes(b"earlier")
    record.chmod(0o600)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        status, _, error = cdt("report", VERSION_1, "--out", record, "--force")
    assert (status, record.read_bytes(), list(tmp_path.iterdir())) == (2, b"earlier", [record])
    assert "No space left" in error and "record.pdf" in error
    assert cdt("report", VERSION_1, "--out", record, "--force")[0] == 0
    assert (record.read_bytes()[:4], record.stat().st_mode & 0o777) == (b"%PDF", 0o600)


def test_the_pdf_leads_with_the_faults_and_the_note_and_ends_with_thresholds():
    text = pdf_text(chart_pdf([cdt_core.score(stroke_file("minute_on_ten"))]))
    order = [text.index(words) for words in ("A The minute hand points at the 10.", "Chart note:", "of a numeral")]
    assert order == sorted(order)


def test_only_the_chosen_scales_go_on_a_record():
    case, options = cdt_core.score(stroke_file()), RecordOptions(scales=("rouleau",))
    for text in (pdf_text(chart_pdf([case], options)), chart_note([case], options), str(observation(case, options))):
        assert "Rouleau" in text and "Mini-Cog" not in text


def test_the_chart_note_is_three_plain_sentences():
    case = cdt_core.score(stroke_file("omitted")).with_visit(Visit("A-17", datetime.date(2025, 3, 4)))
    assert chart_note([case.signed(4, by="A. Nurse")], RecordOptions(scales=("mini_cog",))) == (
        "Clock Drawing Test (A-17, 2025-03-04), 11:10 drawn to command: fail, Shulman score 4 of 6 (1 is best, 6 is "
        "worst); unofficially Mini-Cog clock 0 of 2 (higher is better). The 7 is missing. Scored with software and "
        "signed by A. Nurse; a screening result, not a diagnosis."
    )


def test_the_note_says_when_a_result_is_unsure_or_overridden(reviewed):
    unsure = chart_note([cdt_core.score(png(size=90))])
    assert "needs review, provisional Shulman score" in unsure and "not yet confirmed" in unsure
    assert "overrode the rules' score of 1: “Cramped 5”" in chart_note([reviewed])
    assert "Mini-Cog" not in chart_note([reviewed])


@pytest.mark.parametrize(
    ("file", "code"), [(png(), "N"), (png("omitted"), "A"), (png(size=90), "IND")], ids=list("NAI")
)
def test_the_standard_interpretation_stands_beside_ours(file, code):
    [interpretation] = Observation.model_validate(observation(cdt_core.score(file))).interpretation
    ours, standard = interpretation.coding
    assert (ours.system, standard.code) == ("urn:cdt-dashboard:verdict", code)
    assert standard.system.endswith("/v3-ObservationInterpretation")


def test_a_server_can_find_the_patient(reviewed):
    def subject(reference):
        case = replace(reviewed, visit=Visit(reference))
        return observation(case, RecordOptions(identifier_system="urn:oid:1.2.3"))["subject"]

    assert subject("A-17") == {"type": "Patient", "identifier": {"system": "urn:oid:1.2.3", "value": "A-17"}}
    assert subject("Patient/123")["reference"] == "Patient/123"
    assert Observation.model_validate(observation(reviewed)).issued == reviewed.sign_off.signed_at
    with pytest.raises(cdt_core.InputError, match="not a URI"):
        observation(reviewed, RecordOptions(identifier_system="St Mary's"))


def test_a_final_record_with_no_patient_is_warned_of(cdt, reviewed, tmp_path):
    (tmp_path / "a.cdt.json").write_bytes(case_file.dump(replace(reviewed, visit=Visit())))
    status, _, error = cdt("report", tmp_path / "a.cdt.json", "--out", tmp_path / "a.fhir.json")
    assert status == 0 and "no patient reference" in error
    assert "preliminary" in cdt("report", tmp_path / "a.cdt.json", "--patient", "B", "--out", tmp_path / "b.txt")[2]


def test_a_record_is_never_moved_to_another_patient(cdt, tmp_path):
    status, _, error = cdt("report", VERSION_1, "--patient", "B", "--out", tmp_path / "b.pdf")
    assert status == 2 and "is filed under" in error and not list(tmp_path.iterdir())


def test_the_marked_picture_has_colour_and_room_for_its_list(cdt, tmp_path):
    (tmp_path / "a.png").write_bytes(png("severe"))
    assert cdt("report", tmp_path / "a.png", "--out", tmp_path / "marked.png")[0] == 0
    picture = Image.open(tmp_path / "marked.png")
    assert picture.height > 1.2 * picture.width and np.ptp(np.array(picture)[: picture.width], axis=2).max() > 100
