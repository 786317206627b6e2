"""Whole pages, as clinics bring them. Each gives the result of a clean clock, or names the cause."""

import numpy as np
import pypdfium2
import pytest

import cdt_core
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.adjust import Adjustment
from cdt_core.drawing.drawing import Drawing
from cdt_core.records.blank_form import blank_form
from tests.captures import PROSE, form, framed, furry_animal, grainy, paste, photographed, ruled, speckled, tilted
from tests.clocks import clock, encoded, values_of

CAPTURES = {
    "form": lambda c: paste(form(), c),
    "small in a frame": lambda c: paste(framed(form()), c, 700, 500, 260, pen=2),
    "touching its frame": lambda c: paste(framed(form(), (330, 400, 1160, 1600)), c),
    "tight frame": lambda c: paste(framed(form(), (290, 590, 930, 1230)), c),
    "text above and below": lambda c: paste(np.minimum(form([PROSE] * 13), form([PROSE] * 8, top=1250)), c),
    "ruled": lambda c: paste(ruled(form()), c),
    "ruled, tilted": lambda c: tilted(paste(ruled(form(), shade=150, width=2), c), 3),
    "squared": lambda c: paste(ruled(form(), 30, 180, squared=True), c),
    "squared, photographed": lambda c: photographed(paste(ruled(form(), 30, 200, True, 2), c)),
    "speckled fax": lambda c: speckled(np.where(paste(form(), c) < 150, 0, 255).astype(np.uint8)),
    "pencil beside print": lambda c: grainy(paste(framed(form()), c, darkness=0.22), 3),
    "photo": lambda c: photographed(paste(form(), c)),
    "photo, hard shadow": lambda c: photographed(paste(form(), c), blur=4),
    "photo, light table": lambda c: photographed(paste(form(), c), table=215),
    "photo, edges cut off": lambda c: photographed(
        paste(form(), c), ((-60, -40), (1420, 60), (1600, 2100), (-150, 2050))
    ),
    "photo of a frame": lambda c: photographed(paste(framed(form()), c)),
    "scanner's black border": lambda c: np.pad(tilted(paste(form(), c), 2), ((0, 60), (45, 0))),
    "light on dark": lambda c: 255 - paste(form(), c),
}


@pytest.mark.parametrize("capture", CAPTURES)
@pytest.mark.parametrize(("fault", "score"), [("none", 1), ("no_hands", 3), ("outside", 2)])
def test_a_capture_reads_as_the_clean_clock_does(capture, fault, score):
    case = cdt_core.score(encoded(CAPTURES[capture](clock(fault, 1)), "JPEG", quality=85))
    assert (values_of(case), case.score) == (list(range(1, 13)), score)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_form_fed_the_wrong_way_is_turned_and_said_so(turns):
    case = cdt_core.score(encoded(np.rot90(paste(form(), clock()), turns)))
    assert (case.score, case.needs_review) == (1, False)
    assert "was turned upright" in case.to_dict()["notes"][-1]


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_page_turned_by_its_dial_alone_is_flagged(turns):
    case = cdt_core.score(encoded(np.rot90(clock().image().image, turns)))
    assert case.score == 1
    assert "numerals alone" in case.to_dict()["review_reasons"][0]


@pytest.mark.parametrize(("degrees", "score", "flagged"), [(35, 2, False), (90, 4, True), (180, 4, True)])
def test_a_dial_drawn_askew_on_an_upright_form_stays_askew(degrees, score, flagged):
    page = form()
    page[600:1220, 300:920] = tilted(clock().image(620, 0.005).image, degrees)
    case = cdt_core.score(encoded(page))
    assert (case.score, case.needs_review, case.reading.notes) == (score, flagged, ())


def test_two_clocks_on_a_page_are_both_scored():
    page = paste(paste(form(), clock(), 60, 500, 520), clock("minute_on_ten"), 640, 520, 500)
    assert [(case.origin.clock, case.score) for case in cdt_core.score_all(encoded(page))] == [(1, 1), (2, 3)]
    with pytest.raises(cdt_core.InputError, match="more than one"):
        cdt_core.score(encoded(page))


def test_a_page_can_be_turned_and_cropped_by_hand():
    page = np.arange(200, dtype=np.uint8).reshape(10, 20)
    adjusted = Adjustment(90, across=(0, 50), down=(50, 100)).apply(Drawing(image=page)).image
    assert (adjusted == np.rot90(page, -1)[10:, :5]).all()


def printed_form(paper):
    return np.array(
        pypdfium2.PdfDocument(blank_form(ClockTime(), paper))[0].render(scale=150 / 72).to_pil().convert("L")
    )


def filled_in(page, darkness):
    pen = clock(face="absent", seed=3, mess=0.35)
    return paste(page, pen, page.shape[1] // 2 - 285, round(165 / 25.4 * 150) - 285, 570, darkness)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("capture", [lambda page: page, photographed, np.rot90, lambda page: page[::-1, ::-1]])
@pytest.mark.parametrize("darkness", [0.9, 0.35])
def test_our_own_form_is_read_perfectly(paper, capture, darkness):
    case = cdt_core.score(encoded(np.ascontiguousarray(capture(filled_in(printed_form(paper), darkness)))))
    assert (case.score, case.needs_review, values_of(case)) == (1, False, list(range(1, 13)))


def test_the_forms_circle_is_ten_centimetres_across():
    columns = np.flatnonzero((printed_form("a4")[600:] < 128).any(axis=0))
    assert np.ptp(columns) / 150 * 25.4 == pytest.approx(100, abs=0.7)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (lambda: np.full((800, 600), 255, np.uint8), "blank"),
        (lambda: np.zeros((800, 600), np.uint8), "blank"),
        (lambda: grainy(np.full((1600, 1200), 255)), "blank"),
        (lambda: speckled(form([]), 300), "blank"),
        (lambda: ruled(form([]), squared=True), "blank"),
        (lambda: photographed(form([])), "blank"),
        (lambda: framed(form()), "text but no drawing"),
        (lambda: form([PROSE] * 40), "text but no drawing"),
        (lambda: printed_form("a4"), "printed circle"),
        (lambda: speckled(printed_form("letter"), 500), "printed circle"),
        (lambda: photographed(printed_form("a4")), "printed circle"),
        (lambda: np.zeros((3, 900), np.uint8), "too small or narrow"),
    ],
)
def test_a_page_without_a_drawing_is_unreadable_and_never_a_six(page, cause):
    with pytest.raises(cdt_core.UnreadableError, match=cause):
        cdt_core.score(encoded(page()))


@pytest.mark.parametrize("reader", ["neural", "classical"])
@pytest.mark.parametrize("scheme", ["shulman", "suermann"])
def test_what_is_no_clock_is_never_a_pass_and_never_unflagged(reader, scheme):
    noise = np.random.default_rng(0).integers(0, 255, (500, 500), np.uint8)
    for page in (*map(furry_animal, range(3)), noise, photographed(form([PROSE] * 40)), tilted(form([PROSE] * 40), 20)):
        for result in cdt_core.score_all(encoded(page), reader=reader, scheme=scheme):
            line = result.to_dict()
            assert line["status"] != "scored" and not line["passed"]
