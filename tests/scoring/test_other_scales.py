"""Each scale's levels, on readings built by hand."""

from dataclasses import replace

import pytest

import cdt_core
from cdt_core.clock.other_scales import totals
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.schemes import assess
from cdt_core.wording.other_scales import scale_grounds, scale_points
from tests.clocks import ALL, FACE, at, moved, png, reading, with_hub

NO_SEVEN = ALL[:6] + ALL[7:]
IN_ONE_HALF = reading(ALL, [0.5 * value for value in range(1, 12)] + [0], hands=(5.5, 1))
REVERSED = reading(ALL, [12 - value for value in ALL], hands=(1, 10))
NO_FACE = replace(FACE, kind="absent")


def with_outside(values):
    drawn = reading()
    numerals = [replace(one, centre=at(one.value, 1.2)) if one.value in values else one for one in drawn.numerals]
    return replace(drawn, numerals=tuple(numerals))


@pytest.mark.parametrize(
    ("drawn", "mini_cog", "moca", "ace3", "rouleau", "sunderland"),
    [
        pytest.param(reading(), [2], [1, 1, 1], [1, 2, 2], [2, 4, 4], [10], id="flawless"),
        pytest.param(reading(hands=(2, 11)), [2], [1, 1, 0], [1, 2, 1], [2, 4, 3], [10], id="lengths reversed"),
        pytest.param(reading(hands=(11, 3)), [0], [1, 1, 0], [1, 2, 1], [2, 4, 3], [9], id="slightly off"),
        pytest.param(reading(hands=(11, 3.1)), [0], [1, 1, 0], [1, 2, 1], [2, 4, 2], [8], id="further off"),
        pytest.param(reading(hands=(11, 3.75)), [0], [1, 1, 0], [1, 2, 1], [2, 4, 2], [8], id="nearly far off"),
        pytest.param(reading(hands=(11, 3.85)), [0], [1, 1, 0], [1, 2, 1], [2, 4, 2], [7], id="far off"),
        pytest.param(reading(hands=(11, 10)), [0], [1, 1, 0], [1, 2, 1], [2, 4, 2], [7], id="ten to eleven"),
        pytest.param(reading(hands=(5, 8)), [0], [1, 1, 0], [1, 2, 0], [2, 4, 2], [7], id="both wrong"),
        pytest.param(with_hub(reading(), at(12, 0.7)), [0], [1, 1, 0], [1, 2, 0], [2, 4, 2], [7], id="no hub"),
        pytest.param(reading(hands=(11,)), [0], [1, 1, 0], [1, 2, 0], [2, 4, 1], [6], id="one hand"),
        pytest.param(reading(hands=(11, 2, 6)), [0], [1, 1, 0], [1, 2, 0], [2, 4, 0], [6], id="three hands"),
        pytest.param(moved({4: 0.7}), [2], [1, 1, 1], [1, 1, 2], [2, 3, 4], [10], id="uneven"),
        pytest.param(IN_ONE_HALF, [0], [1, 0, 1], [1, 1, 2], [2, 2, 4], [5], id="in one half"),
        pytest.param(REVERSED, [0], [1, 0, 1], [1, 1, 2], [2, 2, 4], [5], id="counter-clockwise"),
        pytest.param(reading(NO_SEVEN), [0], [1, 0, 1], [1, 0, 2], [2, 2, 4], [4], id="one omitted"),
        pytest.param(reading(ALL[:6], hands=()), [0], [1, 0, 0], [1, 0, 0], [2, 1, 0], [4], id="half a dial"),
        pytest.param(with_outside([4, 5, 6]), [2], [1, 0, 1], [1, 1, 2], [2, 2, 4], [4], id="partly outside"),
        pytest.param(with_outside(ALL), [2], [1, 1, 1], [1, 1, 2], [2, 2, 4], [4], id="all outside"),
        pytest.param(reading(reach=1.2, hands=()), [0], [1, 1, 0], [1, 1, 0], [2, 2, 0], [3], id="apart"),
        pytest.param(reading([]), [0], [1, 0, 0], [1, 0, 2], [2, 0, 4], [2], id="no numerals"),
        pytest.param(reading([], hands=(), face=NO_FACE), [0], [0, 0, 0], [0, 0, 0], [0, 0, 0], [1], id="nothing"),
        pytest.param(reading(face=replace(FACE, closure=0.8)), [2], [0, 1, 1], [0, 2, 2], [1, 4, 4], [10], id="open"),
    ],
)
def test_each_items_points(drawn, mini_cog, moca, ace3, rouleau, sunderland):
    found = totals(assess(drawn).other_scales)
    assert [[item.points for item in total.items] for total in found] == [mini_cog, moca, ace3, rouleau, sunderland]


@pytest.mark.parametrize(("shift", "points"), [(0.95, 2), (1.05, 0)])
def test_the_mini_cog_needs_its_anchors_in_place(shift, points):
    assert totals(assess(moved({2: 0.5, 3: shift, 4: 0.7, 5: 0.3})).other_scales)[0].points == points


def test_a_printed_circle_leaves_no_total_where_the_face_counts():
    found = totals(assess(reading(face=replace(FACE, kind="printed"))).other_scales)
    assert [total.points for total in found] == [2, None, None, None, 10]
    assert scale_grounds(found[1]).startswith(
        "Contour: the circle was printed, not drawn. Numerals: 1 to 12 once each;"
    )


def test_another_time_than_the_scales_usual_one_is_named():
    ace3 = totals(assess(reading()).other_scales)[2]
    points = "5 of 5 (circle 1 of 1, numerals 2 of 2, hands 2 of 2)"
    assert scale_points(ace3, ClockTime(5, 10)) == points
    assert scale_points(ace3, ClockTime(11, 10)) == f"{points}, at 11:10 and not its usual 5:10"


def test_the_json_line_has_every_scale():
    scales = cdt_core.score(png("minute_on_ten", seed=1)).to_dict()["other_scales"]
    assert list(scales) == ["mini_cog", "moca", "ace3", "rouleau", "sunderland"]
    assert scales["sunderland"] == {
        "points": 7,
        "points_range": [7, 7],
        "out_of": 10,
        "items": {"sunderland_clock": 7},
        "usual_time": "2:45",
    }
