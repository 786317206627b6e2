"""Files as they come. Each gives the clean file's result, or a message that names the cause."""

import datetime
import io
import json
import os
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import cdt_core
from cdt_core.batch.jobs import NOT_LISTED, jobs_from_manifest, jobs_from_paths, jobs_from_uploads
from cdt_core.case import case_file
from cdt_core.clock.time import ClockTime
from cdt_core.io.archive import Member, members
from cdt_core.io.load import open_document
from cdt_core.io.manifest import Entry, read_manifest
from tests.clocks import clock, codes, encoded, png, zipped

DRAWING = clock().strokes()
SPAN_MS = DRAWING.strokes[-1].times_ms[-1]
GOOD = Image.fromarray(clock().image().image)


def loaded(data):
    return open_document(data).load(0)


def stroke_csv(heading="time", convert=lambda ms: ms, people="A"):
    rows = [f"subject,x,y,{heading},stroke"]
    for person in people:
        for number, stroke in enumerate(DRAWING.strokes):
            points = zip(stroke.points, stroke.times_ms, strict=True)
            rows += [f"{person},{x:.2f},{y:.2f},{convert(ms)},{number}" for (x, y), ms in points]
    return "\n".join(rows).encode()


def stroke_json(convert, **fields):
    strokes = [[*one.points.T.tolist(), convert(one.times_ms).tolist()] for one in DRAWING.strokes]
    return json.dumps({"drawing": strokes, **fields}).encode()


TIMED = {
    "milliseconds": (stroke_csv(), []),
    "stated seconds": (stroke_csv("Time (s)", lambda ms: f"{ms / 1000:.4f}"), []),
    "whole seconds": (stroke_csv("seconds", lambda ms: round(ms / 1000)), []),
    "stated microseconds": (stroke_csv("time_us", lambda ms: round(1000 * ms)), []),
    "microseconds since 1970": (stroke_csv("time", lambda ms: round(1.7e15 + 1000 * ms)), ["times_converted"]),
    "seconds in JSON": (stroke_json(lambda ms: ms / 1000), ["times_converted"]),
    "stated in JSON": (stroke_json(lambda ms: ms * 1e6, time_unit="ns"), []),
}
UNTIMED = {
    "each stroke from 0": (stroke_json(lambda ms: ms - ms[0]), "times_restart"),
    "minutes": (stroke_json(lambda ms: ms / 60_000), "times_implausible"),
    "a wrong heading": (stroke_csv("time (s)"), "times_implausible"),
}


@pytest.mark.parametrize("name", TIMED)
def test_times_in_any_unit_give_the_same_duration(name):
    data, notes = TIMED[name]
    drawing = loaded(data)
    span_ms = drawing.strokes[-1].times_ms[-1] - drawing.strokes[0].times_ms[0]
    assert (span_ms, codes(drawing.notes)) == (pytest.approx(SPAN_MS, abs=500), notes)


def test_time_spent_elsewhere_is_converted_with_the_strokes():
    drawing = loaded(stroke_json(lambda ms: ms / 1000 + 100, time_unit="s", elsewhere_ms=[[102, 103]]))
    start_ms = drawing.strokes[0].times_ms[0]
    assert drawing.elsewhere_ms == (pytest.approx((start_ms + 2000, start_ms + 3000)),)


@pytest.mark.parametrize("number", [float("nan"), 10**400])
def test_a_number_out_of_range_is_named(number):
    for field, value in (("elsewhere_ms", [[0, number]]), ("printed_circle", [0, 0, number])):
        with pytest.raises(cdt_core.UnreadableError, match=field):
            loaded(stroke_json(lambda ms: ms, **{field: value}))


@pytest.mark.parametrize("name", UNTIMED)
def test_times_that_cannot_be_trusted_are_left_out_with_a_note(name):
    data, note = UNTIMED[name]
    case = cdt_core.score(data)
    assert (case.score, case.process.total_s, codes(case.reading.notes)) == (1, None, [note])


def test_a_quick_sketch_in_milliseconds_is_not_taken_for_a_slow_one_in_seconds():
    quick = json.dumps({"drawing": [[list(range(40)), list(range(40)), list(range(0, 800, 20))]]}).encode()
    assert loaded(quick).strokes[0].times_ms[-1] == 780


@pytest.mark.parametrize("people", ["AB", "AA"])
def test_two_drawings_in_one_file_are_refused(people):
    with pytest.raises(cdt_core.UnreadableError, match="Another drawing seems to begin"):
        cdt_core.score(stroke_csv(people=people))


@pytest.mark.parametrize("strays", [[-32768], [65535, 65535, 1e9]])
def test_a_stray_point_is_named_in_either_kind_of_stroke_file(strays):
    header, *rows = stroke_csv().decode().splitlines()
    record = json.loads(stroke_json(lambda ms: ms))
    for index, x in enumerate(strays, 5):
        whose, _, *others = rows[index].split(",")
        rows[index] = ",".join([whose, str(x), *others])
        record["drawing"][0][0][index] = x
    for text in ("\n".join([header, *rows]), json.dumps(record)):
        with pytest.raises(cdt_core.UnreadableError, match=f"stray point, at x {strays[-1]:.0f} "):
            cdt_core.score(text.encode())


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("utf-16", "UTF-16"), ("utf-16-be", "UTF-16"), ("cp1252", "Windows-1252"), ("mac-roman", "MacRoman")],
)
def test_a_stroke_file_that_is_not_utf8_says_so_in_its_record(encoding, name):
    data = stroke_csv(people=["Müller"]).decode().encode(encoding)
    [case] = case_file.load(case_file.dump(cdt_core.score(data)))
    assert (case.score, case.to_dict()["notes"]) == (1, [f"The file is not UTF-8, and was read as {name}."])


def test_a_tap_beside_the_clock_is_no_stray_point():
    strokes = [one.points.T.tolist() for one in DRAWING.strokes]
    assert cdt_core.score(json.dumps({"drawing": [*strokes, [[-1000], [100]]]}).encode()).score == 1


def test_an_empty_stroke_is_no_fault_and_old_line_ends_count_towards_the_limit():
    assert len(loaded(b'{"drawing": [[], [[], []], [[1, 2], [1, 2]]]}').strokes) == 1
    with pytest.raises(cdt_core.UnreadableError, match="1,000,000 points"):
        open_document(b"x,y,pen\r" + b"1,1,1\r" * 1_000_002)


def test_an_animation_is_read_at_its_end():
    case = cdt_core.score(encoded(Image.new("L", GOOD.size, 255), "GIF", save_all=True, append_images=[GOOD]))
    assert (case.score, codes(case.reading.notes)) == (1, ["last_frame"])


@pytest.mark.parametrize(("kind", "options"), [("AVIF", {}), ("PNG", {"exif": b"junkjunkjunk"})])
def test_a_sound_picture_is_read(kind, options):
    assert cdt_core.score(encoded(GOOD, kind, **options)).score == 1


def test_a_tiffs_thumbnail_is_no_page_and_pages_load_in_any_order():
    thumbnail, wide = GOOD.resize((64, 64)), GOOD.resize((90, 40))
    thumbnail.encoderinfo = {"tiffinfo": {254: 1}}
    document = open_document(encoded(GOOD, "TIFF", save_all=True, append_images=[thumbnail, wide]))
    assert [document.load(index).image.shape for index in (1, 0, 1)] == [(40, 90), (512, 512), (40, 90)]
    assert document.pages == 2


def pdf_over(background, draw):
    file = io.BytesIO()
    page = Canvas(file, (500, 500))
    page.drawImage(ImageReader(background), 0, 0, 500, 500)
    draw(page)
    page.save()
    return file.getvalue()


def draw_the_clock(page):
    page.setLineWidth(2.5)
    for line in DRAWING.lines():
        points = np.array([0, 500]) + line * [0.9, -0.9]
        page.lines(np.hstack([points[:-1], points[1:]]).tolist())


def test_a_coarse_scan_under_text_is_still_too_small_and_ink_over_a_tiny_image_is_not():
    coarse = cdt_core.score(pdf_over(GOOD.resize((90, 90), Image.LANCZOS), lambda page: page.drawString(5, 5, ".")))
    assert "too_small" in coarse.to_dict()["review_codes"]
    assert cdt_core.score(pdf_over(Image.new("L", (8, 8), 255), draw_the_clock)).score == 1


def test_half_a_surrogate_pair_is_damage():
    stored = (Path(__file__).parents[1] / "fixtures" / "version-1.cdt.json").read_bytes()
    with pytest.raises(cdt_core.UnreadableError, match="damaged"):
        cdt_core.score(stored.replace(b'"device":""', b'"device":"\\ud83d"'))


def test_a_zips_unflagged_utf8_names_and_an_empty_zip():
    unflagged = zipped({"UHR_xx.png": b"?"}).replace(b"xx", "ü".encode())
    assert [one.name for one in members(unflagged, "a.zip")] == ["UHR_ü.png"]
    with pytest.raises(cdt_core.UnreadableError, match="holds no files"):
        members(zipped({}), "a.zip")


def test_a_folder_that_cannot_be_listed_gets_a_line_and_a_linked_one_is_followed(tmp_path, monkeypatch):
    for folder in ("scans/locked", "elsewhere"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "elsewhere" / "a.png").write_bytes(b"?")
    os.symlink(tmp_path / "elsewhere", tmp_path / "scans" / "linked")
    os.symlink(tmp_path / "scans", tmp_path / "elsewhere" / "back")
    iterdir = Path.iterdir

    def refuse_locked(folder):
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refuse_locked)
    linked, locked = jobs_from_paths([tmp_path / "scans"])
    assert linked.read() == b"?"
    with pytest.raises(cdt_core.UnreadableError, match="permission denied"):
        locked.read()


@pytest.mark.parametrize("time", ["Time asked for", "Target time", "time_asked", "Time (hh:mm)"])
def test_the_usual_headings_are_recognised_and_all_are_accounted_for(time):
    manifest = read_manifest(f"File name,{time},Patient ID,Shulman score,Age\n№5.png,8:20,A-1,3,81".encode())
    assert manifest.entries == [Entry("№5.png", ClockTime(8, 20), "A-1", 3, own_columns=(("Age", "81"),))]
    assert f'"{time}" for the time' in manifest.describe() and 'table of results: "Age"' in manifest.describe()


@pytest.mark.parametrize(
    "header", ["time (visit),time (asked)", "time,Time asked for", "time (visit),x", "score,score"]
)
def test_an_ambiguous_heading_is_refused_until_a_person_chooses(header):
    data = f"file,{header}\na.png,14:35,8:20".encode()
    with pytest.raises(cdt_core.InputError, match=r"could each be|may not be the time"):
        read_manifest(data)
    assert read_manifest(data, {"file": "file", "time": header.split(",")[0]}).entries[0].time == ClockTime(2, 35)


def test_a_bad_row_spoils_only_itself_and_a_bad_label_not_even_that():
    rows = "a.png,0.46,\nb.png,8:20,3,Smith\nc.png,8:20,2.5"
    fraction, extra, half = read_manifest(f"file,time,score\n{rows}".encode()).entries
    assert "fraction of a day" in fraction.problem and "more cells" in extra.problem
    assert (half.problem, half.score) == (None, None) and '"2.5"' in half.notes[0]


def test_a_workbook_is_read_like_a_csv():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["About this study"])
    sheet = book.create_sheet("Scans")
    for row in (["May"], ["File", "Time", "ID", "Score"], ["a.png", datetime.time(8, 20), "007", 3]):
        sheet.append(row)
    book.save(file)
    manifest = read_manifest(file.getvalue())
    assert (manifest.entries, manifest.sheet) == ([Entry("a.png", ClockTime(8, 20), "007", 3)], "Scans")


def test_names_match_in_any_letter_case_and_an_unlisted_upload_gets_a_line(tmp_path):
    manifest = read_manifest(f"file\nscans/MÜLLER.PNG\n{'a' * 300}.png".encode())
    (tmp_path / "Scans").mkdir()
    (tmp_path / "Scans" / "mu\u0308ller.png").write_bytes(png())
    assert jobs_from_manifest(manifest, tmp_path)[0].read() == png()
    uploads = [Member(name, 1, lambda: b"?") for name in ("müller.png", "other.png")]
    found, _, unlisted = jobs_from_uploads(uploads, manifest.entries)
    assert (found.read(), unlisted.name) == (b"?", "other.png")
    with pytest.raises(cdt_core.UnreadableError, match=NOT_LISTED):
        unlisted.read()
