"""A clinic's own limits: fitting them, their file, and the records that name them."""

import json
from pathlib import Path

import numpy as np
import pytest

import cdt_core
from cdt_core import Grades, Limits
from cdt_core.case.limits_file import limits_toml, parse_limits
from cdt_core.clock.time import ClockTime
from cdt_core.evaluation import fitting
from cdt_core.evaluation.fitting import Rated, fit_limits
from cdt_core.scoring.schemes import assess
from tests.clocks import ALL, clock, encoded, pdf_text, png, reading


def rated_by(limits, count, slips=0.05):
    """Synthetic clocks near the limits, and a rater who follows `limits` but for a share of slips."""
    rng, clocks = np.random.default_rng(0), []
    for _ in range(count):
        places = np.array(ALL, float)
        places[rng.integers(3, 9)] += rng.uniform(-0.95, 0.95)
        drawn = reading(ALL, places.tolist(), hands=(11, 2 + rng.uniform(-0.9, 0.9) * (rng.random() < 0.6)))
        score = assess(drawn, limits=limits).score
        clocks.append(Rated(drawn, ClockTime(), int(rng.integers(1, 5)) if rng.random() < slips else score))
    return clocks


def test_known_limits_are_recovered_from_synthetic_ratings():
    fit = fit_limits(rated_by(Limits(minute_tolerance=0.35, mild_offset_deg=22), 200))
    assert parse_limits(fit.to_toml()).changes() == {"minute_tolerance": 0.35, "mild_offset_deg": 22}
    before, after = (int(cell.split("/")[0]) for cell in fit.table.rows[0][1:])
    assert after > 185 > 165 > before


def test_a_fit_is_declined_with_no_gain_or_too_few_clocks():
    agreeing, few = (
        fit_limits(rated_by(Limits(), 100, slips=0.2)),
        fit_limits(rated_by(Limits(minute_tolerance=0.3), 49)),
    )
    assert (agreeing.limits, few.limits) == (None, None)
    assert "no clear gain" in agreeing.conclusion and "needs 50 rated clocks" in few.conclusion


def test_the_file_holds_any_limit():
    limits = Limits(fewest_outside=5, hand_angle_deg=Grades(20, 40.5), poor_gap_deg=80)
    assert parse_limits(limits_toml(limits, ["a comment"])) == limits


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("minute_tolerence = 0.4", 'no limit "minute_tolerence"'),
        ("minute_tolerance = 0,4", "not valid TOML"),
        ('minute_tolerance = "0.4"', "must be a number"),
        ("fewest_outside = 2.5", "whole number"),
        ("poor_gap_deg = 0", "above 0"),
        ("hand_angle_deg = 30", "perfect = 30"),
    ],
)
def test_a_wrong_limit_is_named(text, cause):
    with pytest.raises(cdt_core.InputError, match=cause):
        parse_limits(text)


def test_the_command_fits_limits_that_every_record_then_names(cdt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(fitting, "MIN_CLOCKS", 10)
    monkeypatch.setattr(fitting, "MIN_OF_EACH_VERDICT", 2)
    for seed in range(10):
        folder, minute = (Path("rated/3"), 2.4) if seed < 7 else (Path("rated/1"), 2)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{seed}.png").write_bytes(encoded(clock(seed=seed, hands=(11.1, minute)).image(300).image))
    fit = json.loads(cdt("evaluate", "rated", "--fit-limits", "ours.toml", "--json")[1])["fit"]
    assert fit["limits"]["minute_tolerance"] < 0.4
    assert "would replace it" in cdt("evaluate", "rated", "--fit-limits", "ours.toml")[2]

    assert json.loads(cdt("score", "rated/3/0.png", "--limits", "ours.toml", "--json")[1])["score"] == 3
    Path("a.png").write_bytes(png())
    assert "not the defaults" in cdt("report", "a.png", "--limits", "ours.toml", "--out", "a.cdt.json")[1]
    for name in ("a.pdf", "a.txt", "a.fhir.json"):
        cdt("report", "a.cdt.json", "--out", name)
        data = Path(name).read_bytes()
        assert "not the defaults" in (pdf_text(data) if name == "a.pdf" else data.decode())
    cdt("score", "a.png", "--limits", "ours.toml", "--csv", "out.csv")
    assert "minute_tolerance" in Path("out.csv").read_text() and cdt("score", "a.png", "--csv", "out.csv")[0] == 2
