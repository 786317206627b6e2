"""The rules and the networks against the raters, and against each other."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy import stats
from sklearn import metrics

from cdt_core.batch.results import Outcome, Stages
from cdt_core.clock.scale import SHULMAN_2000
from cdt_core.evaluation.comparison import compare
from cdt_core.evaluation.comparison_report import comparison_tables, disagreements_table, roc_figure
from cdt_core.io.manifest import Entry
from tests.clocks import png
from tests.networks import QUARTER_FILE

RNG = np.random.default_rng(0)
KNOWN = RNG.integers(1, 7, 80)
RULES = np.clip(KNOWN + RNG.choice([-1, 0, 0, 0, 1], 80), 1, 6)
THEIRS = np.clip(KNOWN + RNG.integers(-3, 4, 80), 1, 6)
THEIR_PASS = 1 / (1 + np.exp(THEIRS - 2.5 + RNG.uniform(-0.4, 0.4, 80)))


def files(known=KNOWN, rules=RULES, **networks):
    found = []
    for number, (label, score) in enumerate(zip(known, rules, strict=True)):
        opinions = {
            name: {"score": one[number][0], "pass_probability": one[number][1]} for name, one in networks.items()
        }
        line = {"source": f"{number}.png", "page": 1, "clock": 1, "score": int(score), "opinions": opinions}
        found.append([Outcome(Entry(line["source"], score=label and int(label)), Stages(line))])
    return found


def theirs():
    return list(zip(THEIRS.tolist(), THEIR_PASS.tolist(), strict=True))


def test_each_figure_is_scikit_learns():
    found = compare(files(mine=theirs())).judges["mine"]
    assert found.kappa.value == pytest.approx(metrics.cohen_kappa_score(KNOWN > 2, THEIRS > 2))
    assert found.weighted_kappa.value == pytest.approx(metrics.cohen_kappa_score(KNOWN, THEIRS, weights="quadratic"))
    assert found.sensitivity.value == pytest.approx(metrics.recall_score(KNOWN > 2, THEIRS > 2))
    assert found.specificity.value == pytest.approx(metrics.recall_score(KNOWN <= 2, THEIRS <= 2))
    assert found.auc.value == pytest.approx(metrics.roc_auc_score(KNOWN > 2, -THEIR_PASS))
    assert found.roc == pytest.approx(
        np.array(metrics.roc_curve(KNOWN > 2, -THEIR_PASS, drop_intermediate=False)[:2]).T
    )
    assert all(one.low < one.value < one.high for one in (found.kappa, found.weighted_kappa, found.auc))


def test_a_real_difference_is_found_and_none_between_twins():
    differences = {
        (one.first, one.second, one.measure): one for one in compare(files(a=theirs(), b=theirs())).differences
    }
    assert len(differences) == 3 * 5
    better = differences["rules", "a", "weighted_kappa"]
    assert better.difference.low > 0 and better.p < 0.01
    only_rules, only_theirs = (
        np.sum((KNOWN > 2) & (one > 2) & (other <= 2)) for one, other in ((RULES, THEIRS), (THEIRS, RULES))
    )
    assert differences["rules", "a", "sensitivity"].p == pytest.approx(
        stats.binomtest(only_rules, only_rules + only_theirs).pvalue
    )
    assert {(one.difference.value, one.p) for key, one in differences.items() if key[0] == "a"} == {(0, 1)}


def test_a_clock_that_one_network_lacks_is_left_out_for_all():
    found = compare(files(mine=[(None, None), *theirs()[1:]], broken=[(None, None)] * 80))
    assert found.clocks == 79 and list(found.judges) == ["rules", "mine"]
    assert found.judges["rules"].sensitivity.total + found.judges["rules"].specificity.total == 79
    assert (
        "broken answered for only 0 of 80" in found.warnings[0]
        and "mine has no answer for 1 clock, such as 0.png" in found.warnings[1]
    )


def test_what_is_undefined_is_said_to_be():
    found = compare(files([1, 1], [1, 3], mine=[(None, 0.9)] * 2))
    assert comparison_tables(found)[0].rows[1][1:4] == ["undefined", "undefined", "no cases"]
    assert roc_figure(found) is None


def test_the_clocks_on_which_they_differ_are_on_the_users_scale_and_need_no_raters():
    found = compare(
        files([5, 5, 2, None], [1, 1, 4, 3], mine=[(2, 0.9), (3, 0.1), (5, 0.1), (None, 0.8)]), SHULMAN_2000
    )
    assert disagreements_table(found, SHULMAN_2000).rows == [
        ["1.png", "1", "1", "pass, 5", "pass, 5", "fail, 3"],
        ["3.png", "1", "1", "", "fail, 3", "pass"],
    ]


def test_evaluate_compares_a_users_network_and_writes_its_figures(cdt, tmp_path):
    (tmp_path / "mine.py").write_text(QUARTER_FILE)
    for score, fault in ((1, "none"), (3, "no_hands")):
        (tmp_path / "clocks" / str(score)).mkdir(parents=True)
        (tmp_path / "clocks" / str(score) / "$a^$.png").write_bytes(png(fault))
    command = "evaluate", tmp_path / "clocks", "--scorer", f"{tmp_path}/mine.py:scorer", "--figures", tmp_path / "out"
    status, output, _ = cdt(*command, "--json")
    judges = json.loads(output)["comparison"]["judges"]
    assert status == 0 and {name: one["sensitivity"]["held"] for name, one in judges.items()} == {
        "rules": 1,
        "network": 1,
        "quarter": 0,
    }
    for name in ("roc", "gallery"):
        assert Image.open(tmp_path / "out" / f"{name}.png").width > 500
        assert ElementTree.parse(tmp_path / "out" / f"{name}.svg").getroot().tag.endswith("svg")
    assert "Rules minus quarter" in (tmp_path / "out" / "comparison.csv").read_text("utf-8-sig")
    assert "exists, and is unchanged" in cdt(*command)[2]
    assert "Clocks on which they differ: 1" in cdt(*command, "--force")[1]


def test_a_bootstrap_in_which_every_resample_agrees_claims_no_certainty():
    [against, _] = comparison_tables(compare(files([1, 1, 4, 4], [1, 1, 4, 4], mine=[(1, 0.9)] * 4)))
    assert against.rows[0][1] == "1.00 (no interval)"
