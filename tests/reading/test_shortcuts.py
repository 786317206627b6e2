"""The quick ways of reading give what the plain ways would, and do no work twice."""

import numpy as np
import pytest

from cdt_core.clock.elements import Face, Point
from cdt_core.drawing.polyline import xy
from cdt_core.load_models import load_reader
from cdt_core.reading import rim
from cdt_core.reading.page import ink
from tests.clocks import clock


@pytest.mark.parametrize("count", [1, 2, 21, 5000])
@pytest.mark.parametrize("percent", [0, 75, 85, 100])
def test_a_percentile_is_numpys(count, percent):
    values = np.random.default_rng(count).integers(256, size=count, dtype=np.uint8)
    assert ink.percentile(values, percent) == pytest.approx(np.percentile(values, percent))


@pytest.mark.parametrize("amount", [0, 0.5, 3, 17.25, 300])
@pytest.mark.parametrize("scale", [1.0, 1.7])
def test_darkness_less_an_amount_is_rounded_down_and_stays_a_byte(amount, scale):
    values = np.arange(256, dtype=np.uint8).reshape(16, 16)
    expected = np.clip((values.astype(float) - amount) * scale, 0, 255).astype(np.uint8)
    assert np.array_equal(ink.minus(values, amount, scale), expected)


def test_the_rays_end_on_the_rim_of_a_tilted_oval():
    face = Face(Point(380, 400), 300, aspect=0.7, tilt_deg=25)
    ends = xy(face.centre) + rim._outwards(face)
    places = np.linspace(0, 12, len(ends), endpoint=False)
    assert ends == pytest.approx(np.array([xy(face.home_of(place, 1)) for place in places]))


def test_a_doubtful_clock_shows_the_detector_each_framing_once():
    reader, seen = load_reader(), []
    [sheet] = reader.find_sheets(clock("no_hands").image())
    with reader.detector.register_forward_pre_hook(lambda _, inputs: seen.extend(inputs[0].numpy())):
        reader.read(sheet)
    assert len(seen) > 1 and len({picture.tobytes() for picture in seen}) == len(seen)
