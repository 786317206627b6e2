"""A clinician sees the ink as it was on the page."""

import io

import cv2
import numpy as np
import pytest
from PIL import Image

import cdt_core
from cdt_core.case import case_file
from cdt_core.drawing.drawing import Drawing
from tests.clocks import clock, encoded, scored

BLUE_PENCIL, CREAM = np.array([120, 140, 220]), np.array([250, 240, 215])


def page_with_a_name():
    """RGB. The name stands in a corner of the clock's own square."""
    ink = 1 - clock().image(900).image[..., None] / 255
    page = np.pad(CREAM + ink * (BLUE_PENCIL - CREAM), ((200, 200), (200, 200), (0, 0)), "edge").astype(np.uint8)
    return cv2.putText(page, "Ada", (215, 260), cv2.FONT_HERSHEY_SIMPLEX, 1.2, (0, 0, 0), 3)


def scan_of(case):
    return np.asarray(Image.open(io.BytesIO(case.scan_jpeg)))


@pytest.mark.parametrize("quarter_turns", [0, 1])
def test_it_has_the_pages_colours_under_the_readers_ink_and_not_the_name(quarter_turns):
    case = cdt_core.score(encoded(np.rot90(page_with_a_name(), quarter_turns)))
    scan = scan_of(case)
    assert np.median(scan[case.picture < 20], axis=0) == pytest.approx(BLUE_PENCIL, abs=20)
    assert np.median(scan[case.picture == 255], axis=0) == pytest.approx(CREAM, abs=4)
    assert scan.min() > 70


def test_it_is_saved_with_the_case_and_a_recording_has_none():
    case = scored(clock().image(512))
    assert case_file.load(case_file.dump(case))[0].scan_jpeg == case.scan_jpeg is not None
    assert scored(clock().strokes(0)).scan_jpeg is None


def test_a_rim_that_runs_off_the_page_is_not_drawn_out_beyond_it():
    case = scored(Drawing(image=clock().image(900).image[70:]))
    first_inked_row = np.flatnonzero((case.picture < 100).any(axis=1))[0]
    assert first_inked_row > 20
    assert scan_of(case)[: first_inked_row - 10].min() > 200


def test_what_the_page_cuts_off_is_no_gap_in_the_circle():
    page = clock().image(900).image
    top = np.flatnonzero((page < 100).any(axis=1))[0]
    rubbed_out = page.copy()
    rubbed_out[: top + 35] = 255
    cut, open_ = (scored(Drawing(image=one)).reading.face.closure for one in (page[top + 35 :], rubbed_out))
    assert open_ < 0.93 < cut
