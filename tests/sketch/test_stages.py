import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdt_core import UnreadableError
from cdt_core.case import case_file
from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Circle, Drawing, Stroke
from cdt_core.drawing.features import FEATURE_NAMES, stroke_features
from cdt_core.drawing.process import measure_timing, stroke_roles
from cdt_core.drawing.raster import draw_page
from cdt_core.drawing.stages import render_stages
from cdt_core.drawing.traces import join, trace
from cdt_core.drawing.wu import rasterise
from cdt_core.sketch.classes import CLASSES, FUSIONS
from cdt_core.sketch.staged import stage
from cdt_core.synth.sketches import SKETCHES, sample_sketch
from tests.captures import form, paste
from tests.clocks import classifier, clock, first_shaft, scored


def plain_wu(image, x0, y0, x1, y1):
    """One line, a column at a time."""
    steep = abs(y1 - y0) > abs(x1 - x0)
    if steep:
        image, x0, y0, x1, y1 = image.T, y0, x0, y1, x1
    if x0 > x1:
        x0, y0, x1, y1 = x1, y1, x0, y0
    gradient = (y1 - y0) / (x1 - x0) if x1 > x0 else 0
    for x in range(math.floor(x0 + 0.5), math.floor(x1 + 0.5) + 1):
        left, right = max(x0, x - 0.5), min(x1, x + 0.5)
        y = y0 + gradient * ((left + right) / 2 - x0)
        image[math.floor(y), x] += (right - left) * (1 - y % 1)
        image[math.floor(y) + 1, x] += (right - left) * (y % 1)


def timed(*strokes):
    return Drawing(tuple(Stroke(np.array(rows[:2], float).T, np.array(rows[2], float)) for rows in strokes))


@given(st.lists(st.tuples(*[st.floats(0.5, 26.5)] * 4), min_size=1, max_size=8))
def test_the_vectorised_rasteriser_matches_a_plain_one(lines):
    expected = np.zeros((2, 28, 28))
    for index, line in enumerate(lines):
        plain_wu(expected[index % 2], *line)
    ends = np.array(lines)
    assert rasterise(ends[:, :2], ends[:, 2:], np.arange(len(lines)) % 2, 2, 28) == pytest.approx(
        expected.clip(0, 1), abs=1e-5
    )


def test_a_line_between_two_rows_is_shared_by_its_distance_from_each():
    image = rasterise(np.array([[2, 3.25]]), np.array([[6, 3.25]]), np.array([0]), 1, 28)[0]
    assert image[3:5, 1:8].tolist() == [[0, 0.375, 0.75, 0.75, 0.75, 0.375, 0], [0, 0.125, 0.25, 0.25, 0.25, 0.125, 0]]


def test_a_pause_gives_identical_stages_and_aspect_is_kept():
    sketch = stage(timed([[0, 100, 100], [0, 0, 50], [0, 50, 100]], [[0, 50], [50, 20], [900, 1000]]))
    assert (sketch.images[:4] == sketch.images[0]).all() and (sketch.features[:4] == sketch.features[0]).all()
    assert (sketch.images[4] != sketch.images[0]).any()
    assert [int(sketch.images[0].any(axis=axis).sum()) for axis in (0, 1)] == [27, 14]


def test_a_printed_circle_is_there_from_the_start():
    drawing = replace(timed([[0, 1], [0, 1], [5000, 9000]]), printed_circle=Circle(0, 0, 100))
    assert stage(drawing).images[0].sum() > 65


def test_the_nineteen_features():
    drawing = timed([[0, 10], [0, 0], [0, 100]], [[0, 3, 3], [0, 0, 4], [200, 300, 500]], [[5, 5], [0, 1], [800, 1000]])
    expected = [3]
    for values in ([1, 0.7, 0.1], [1, 0.5, 0.1], [0.1, 0.3, 0.2]):
        expected += [np.mean(values), np.var(values), np.ptp(values), *np.percentile(values, [25, 50, 75])]
    assert len(FEATURE_NAMES) == 19
    assert stroke_features(trace(drawing))[0] == pytest.approx(expected)


def test_device_scale_pace_and_a_late_start_change_nothing():
    drawing = clock().strokes()
    other = Drawing(tuple(Stroke(40 * s.points + 900, 16 * s.times_ms + 70_000) for s in drawing.strokes))
    assert stage(other).images == pytest.approx(stage(drawing).images, abs=1e-4)
    assert stage(other).features == pytest.approx(stage(drawing).features, abs=1e-4)


def test_a_batch_is_rendered_as_its_sketches_are_alone():
    traces = [trace(clock(fault).strokes()) for fault in ("none", "word", "scribble")]
    together, alone = render_stages(join(traces)), [render_stages(one) for one in traces]
    assert together.images == pytest.approx(np.concatenate([one.images for one in alone]))
    assert together.features == pytest.approx(np.concatenate([one.features for one in alone]))


def test_odd_timing_is_handled_or_refused_by_name():
    assert stage(timed([[0, 9], [0, 9], [5, 5]])).basis == "ink_length"
    backwards = stage(timed([[0, 9, 9], [0, 0, 9], [0, 600, 300]], [[0, 4], [9, 4], [200, 1000]]))
    assert backwards.traces.times.tolist() == [0, 600, 600, 600, 1000]
    with pytest.raises(UnreadableError, match="single point"):
        stage(timed([[3], [4], [0]]))


def test_strokes_without_times_are_staged_by_ink_length():
    sketch = stage(Drawing((Stroke(np.array([[0.0, 0], [60, 0], [60, 40]])),)))
    assert [int(image.any(axis=1).sum()) > 2 for image in sketch.images] == [False, False, False, True, True]


@pytest.mark.parametrize("fusion", FUSIONS)
@pytest.mark.parametrize("face", ["round", "printed"])
def test_a_test_style_clock_is_a_clock(fusion, face):
    found = classifier().classify(stage(clock(face=face, mess=0.5).strokes()), fusion)
    assert (found.label, len(found.by_stage), tuple(found.probabilities)) == ("clock", 5, CLASSES)


def test_a_star_is_a_star_and_weighted_fusion_weighs_one_to_five():
    corners = [[math.sin(k * 4 * math.pi / 5), -math.cos(k * 4 * math.pi / 5)] for k in range(6)]
    found = classifier().classify(stage(Drawing((Stroke(np.array(corners)),))))
    logs = np.log([list(one.values()) for one in found.by_stage]).T @ np.arange(1, 6) / 15
    assert found.label == "star"
    assert list(found.probabilities.values()) == pytest.approx(np.exp(logs) / np.exp(logs).sum(), abs=1e-4)


def test_a_scan_has_one_stage_and_its_own_network():
    found = classifier().classify(classifier().stage(clock().image()))
    assert (found.label, found.fusion, len(found.by_stage)) == ("clock", "scan", 1)


def test_process_measures_find_known_pauses_and_order():
    order = (12, 3, 6, 9, 1, 2, 4, 5, 7, 8, 10, 11)
    drawn = clock(values=order, places=order)
    pauses = {0: 0, 1: 2000, first_shaft(drawn): 4000}
    strokes, now = [], 0
    for index, mark in enumerate(drawn.marks):
        now += pauses.get(index, 100)
        strokes.append(Stroke(mark.points, np.linspace(now, now + 500, len(mark.points))))
        now += 500
    found = [scored(Drawing(tuple(strokes)))][0].process
    assert (found.after_face_s, found.before_first_hand_s, found.longest_pause_s) == (2, 4, 4)
    assert (found.total_s, found.ink_s, found.stroke_count) == (now / 1000, len(strokes) / 2, len(strokes))
    assert found.thinking_s == pytest.approx(found.total_s - found.ink_s)
    assert (found.numeral_order, found.anchors_first) == (order, True)


def test_writing_beside_the_clock_is_no_pause_and_its_shape_is_not_kept():
    drawn = clock()
    marks = [mark.points for mark in drawn.marks]
    aside = [np.array([[3.0 + 0.05 * index, 0], [3.0 + 0.05 * index, 0.1]]) for index in range(6)]
    lines = [*marks[: first_shaft(drawn)], *aside, *marks[first_shaft(drawn) :]]
    strokes = [Stroke(line, np.linspace(600 * n, 600 * n + 500, len(line))) for n, line in enumerate(lines)]
    case = scored(Drawing(tuple(strokes)))
    [reopened] = case_file.load(case_file.dump(case))
    assert len(case.pen.strokes) == len(marks)
    for process in (case.process, reopened.rescored().process):
        assert (process.longest_pause_s, process.before_first_hand_s) == (0.1, 0.1)


def test_the_centre_dot_is_no_hand():
    drawn = clock()
    case = scored(drawn.strokes())
    dot, shaft = stroke_roles(case.pen, case.reading)[first_shaft(drawn) - 1 :][:2]
    assert (dot.is_centre_dot, dot.part, shaft.part) == (True, Part.OTHER, Part.HAND)


def test_any_timed_sketch_has_the_measures_that_need_no_clock():
    found = measure_timing(timed([[0, 9], [0, 9], [0, 500]], [[0, 9], [9, 0], [2500, 3000]]))
    assert (found.total_s, found.ink_s, found.longest_pause_s, found.stroke_count) == (3, 1, 2, 2)


@pytest.mark.parametrize("name", SKETCHES)
def test_a_sample_sketch_is_what_it_is_called_as_strokes_and_as_an_uncropped_image(name):
    drawing = sample_sketch(name)
    for one in (drawing, Drawing(image=draw_page(drawing.lines(), 512, 3))):
        assert classifier().classify(classifier().stage(one)).label == name


def test_a_clock_on_a_form_is_still_cropped():
    assert classifier().classify(classifier().stage(Drawing(image=paste(form(), clock())))).label == "clock"
