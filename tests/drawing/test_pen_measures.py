"""The measures of the pen, on strokes whose values are known. The face has a radius of 300."""

import json

import numpy as np
import pytest

import cdt_core
from cdt_core.batch.columns import cells_of
from cdt_core.drawing.drawing import Drawing, Stroke
from cdt_core.drawing.pen_measures import measure_pen
from cdt_core.drawing.polyline import xy
from cdt_core.io.load import open_document
from cdt_core.io.stroke_json import to_record
from tests.clocks import FACE, at, clock, png, reading


def circle(seconds=4.0, rate_hz=100, tremor_radii=0.0, tremor_hz=8, pressure=None):
    times_s = np.linspace(0, seconds, round(seconds * rate_hz) + 1)
    reach = 300 * (1 + tremor_radii * np.sin(2 * np.pi * tremor_hz * times_s))
    turn = 2 * np.pi * times_s / seconds
    points = 400 + reach[:, None] * np.column_stack([np.sin(turn), -np.cos(turn)])
    return Stroke(points, 1000 * times_s, None if pressure is None else np.full(len(points), pressure))


def hand(start_s, pressure=None):
    """0.6 radii in a second, speeding up evenly from rest to 1.2 radii a second."""
    times_s = np.linspace(0, 1, 101)
    points = xy(FACE.centre) + times_s[:, None] ** 2 * (xy(at(2, 0.6)) - xy(FACE.centre))
    return Stroke(points, 1000 * (start_s + times_s), None if pressure is None else np.full(101, pressure))


def measured(*strokes):
    return measure_pen(Drawing(strokes), reading())


def test_length_speed_pauses_and_pressure_by_part():
    found = measured(circle(pressure=0.2), hand(6, pressure=0.7), hand(7.2, pressure=0.7))
    face, hands, whole = found["face"], found["hands"], found["clock"]
    assert "numerals" not in found
    assert (face.ink_length_radii, hands.ink_length_radii) == pytest.approx((2 * np.pi, 1.2), abs=1e-3)
    assert (face.mean_speed_radii_per_s, face.peak_speed_radii_per_s) == pytest.approx((np.pi / 2,) * 2, abs=1e-3)
    assert (hands.mean_speed_radii_per_s, hands.peak_speed_radii_per_s) == pytest.approx((0.6, 1.17), abs=1e-3)
    assert whole.mean_speed_radii_per_s == pytest.approx((2 * np.pi + 1.2) / 6, abs=1e-3)
    assert [(one.pause_count, one.paused_s) for one in (face, hands, whole)] == [(0, 0), (1, 2), (1, 2)]
    assert (face.mean_pressure, hands.mean_pressure) == (0.2, 0.7)
    assert whole.mean_pressure == pytest.approx((401 * 0.2 + 202 * 0.7) / 603, abs=1e-4)


@pytest.mark.parametrize(("rate_hz", "tremor_hz"), [(60, 5), (125, 8), (240, 12)])
def test_tremor_is_its_root_mean_square_on_any_device(rate_hz, tremor_hz):
    shaky = measured(circle(rate_hz=rate_hz, tremor_radii=0.02, tremor_hz=tremor_hz))["face"]
    assert shaky.tremor_radii == pytest.approx(0.02 / np.sqrt(2), rel=0.06)


@pytest.mark.parametrize("seconds", [1.5, 4])
def test_a_smooth_circle_has_no_tremor_however_quick(seconds):
    assert measured(circle(seconds))["face"].tremor_radii < 0.001


def test_what_was_not_recorded_is_not_made_up():
    untimed = vars(measured(Stroke(circle().points))["clock"])
    assert [name for name, value in untimed.items() if value is not None] == ["ink_length_radii"]
    assert measured(circle(pressure=0.5), hand(5, pressure=0.5))["clock"].mean_pressure is None
    assert measured(circle(rate_hz=10))["clock"].tremor_radii is None
    assert cdt_core.score(png()).to_dict()["pen_measures"] is None


def test_the_pause_before_a_centre_dot_is_the_hands():
    dot = Stroke(xy(FACE.centre) + np.array([[0, 0], [2.0, 2]]), np.array([9000.0, 9100]))
    assert measured(circle(), dot, hand(9.3))["hands"].paused_s == 5


def with_hover():
    """A clock's rows of stroke, x, y, time and pressure. The pen glides on to each next stroke, off the paper."""
    strokes, rows = clock().strokes().strokes, []
    for number, (stroke, following) in enumerate(zip(strokes, [*strokes[1:], strokes[0]], strict=True)):
        rows += [
            (number, *point, ms, 300 + number)
            for point, ms in zip(stroke.points.round(2), stroke.times_ms.round(2), strict=True)
        ]
        glide = np.linspace(stroke.points[-1], following.points[0], 6)[1:-1]
        rows += [(number, *point, stroke.times_ms[-1] + step, 0) for step, point in enumerate(glide, 1)]
    return rows


def as_csv(rows, header="stroke,x,y,time,pressure"):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]).encode()


@pytest.mark.parametrize(
    "data",
    [
        as_csv(with_hover()),
        as_csv([row[1:] for row in with_hover()], "x,y,time,Pressure"),
        as_csv([(*row[:-1], row[-1] or "") for row in with_hover()]),
        json.dumps({"drawing": [np.array(with_hover())[:, 1:].T.tolist()]}).encode(),
    ],
    ids=["by stroke", "by pressure alone", "empty cells", "one stroke of JSON"],
)
def test_hover_samples_are_not_ink(data):
    clean = cdt_core.score(as_csv([row for row in with_hover() if row[-1]])).to_dict()
    line = cdt_core.score(data).to_dict()
    assert (line["score"], line["pen_measures"]) == (1, clean["pen_measures"])
    assert "the pen was above the paper" in line["notes"][0]
    assert cells_of(line)["face_mean_pressure"] == 300 and cells_of(line)["numerals_ink_length_radii"] > 3


def test_a_device_with_no_pressure_loses_nothing_and_pressure_is_never_taken_for_time():
    rows = [row for row in with_hover() if row[-1]]
    no_pressure = open_document(as_csv([(*row[:-1], 0) for row in rows])).load(0)
    untimed = open_document(as_csv([(*row[:3], row[4]) for row in rows], "stroke,x,y,pressure")).load(0)
    assert sum(len(stroke.points) for stroke in no_pressure.strokes) == len(rows) and not no_pressure.notes
    assert {len(stroke) for stroke in to_record(untimed)["drawing"]} == {2}
