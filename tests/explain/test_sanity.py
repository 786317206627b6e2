import copy
from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy.stats import spearmanr

from cdt_core.explain.catalogue import MEASURES, METHODS, ORDERS, SaliencySettings
from cdt_core.explain.correlation import correlations, unrelated_maps
from cdt_core.explain.curves import LAYERS, stored_deletion, stored_result
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.sanity import randomise
from cdt_core.explain.stages import STAGE_ANATOMY, check_deletion, check_sanity
from cdt_core.explain.verdicts import Answer, Judgement, margin_of, method_verdicts
from cdt_core.resources import weights_hash
from cdt_core.sketch.staged import stage
from tests.clocks import classifier, clock

SKETCH = stage(clock().strokes())
PLAN = CheckPlan(stages=(100,), orders=("first", "last"), saliency=SaliencySettings(samples=4, steps=4, path_samples=8))


@pytest.fixture(scope="module")
def result():
    return check_sanity(classifier(), [SKETCH], PLAN)


def curve(result, method, order="first", measure="signed"):
    return next(
        one for one in result.curves if (one.method, one.order, one.measure, one.stage) == (method, order, measure, 100)
    )


def test_without_ties_every_signed_measure_is_spearmans():
    first, second = np.random.default_rng(0).normal(size=(2, 28, 28))
    found = correlations(first, first + second, np.ones((28, 28)))
    assert found["signed"] == pytest.approx(spearmanr(first.ravel(), (first + second).ravel()).statistic)
    assert found["paper_signed"] == pytest.approx(found["signed"])


def test_ties_on_blank_paper_fool_the_papers_measure():
    assert unrelated_maps(0.2) == pytest.approx(
        {"paper": 0.99, "paper_signed": 0.52, "signed": 0, "ink_magnitude": 0}, abs=0.03
    )


def test_random_signs_fool_the_signed_measure():
    rng = np.random.default_rng(0)
    saliency = rng.normal(size=784)
    found = correlations(saliency, saliency * rng.choice([-1, 1], 784), np.ones(784))
    assert abs(found["signed"]) < 0.1 and found["ink_magnitude"] == pytest.approx(1)


def test_a_constant_map_is_undefined():
    assert np.isnan(list(correlations(np.arange(9.0), np.zeros(9), np.ones(9)).values())).all()


def test_randomising_changes_one_layer_of_a_copy():
    shared = classifier().stage_networks(SKETCH)[-1]
    own = copy.deepcopy(shared)
    randomise(own, STAGE_ANATOMY.layers, "conv2", 0)
    changed = [name for name, value in shared.state_dict().items() if not torch.equal(value, own.state_dict()[name])]
    assert changed == ["conv2.weight", "conv2.bias"]


def test_curves_start_at_one_in_either_order_and_end_on_the_same_network(result):
    first, last = curve(result, "gradient"), curve(result, "gradient", "last")
    assert (first.layers, last.layers) == (["original", *LAYERS], ["original", *LAYERS[::-1]])
    assert first.correlation[0] == 1 and abs(first.correlation[-1]) < 0.3
    assert first.correlation[-1] == last.correlation[-1] and first.correlation[1] != last.correlation[1]


def test_the_references(result):
    assert curve(result, "edges").correlation == [1] * 9
    assert 0 < curve(result, "smoothgrad").ceiling < 1 and curve(result, "gradient").ceiling is None


def test_guided_backprop_ignores_the_upper_layers(result):
    guided, plain = (
        curve(result, method, "last", "ink_magnitude").correlation[4] for method in ("guided_backprop", "gradient")
    )
    assert guided > 0.7 > plain


def test_undefined_maps_are_counted_and_never_zero(result):
    assert all(
        (value is None) == bool(count)
        for one in result.curves
        for value, count in zip(one.correlation, one.undefined, strict=True)
    )


def test_a_result_is_seeded_and_survives_saving(result, tmp_path):
    check_sanity(classifier(), [SKETCH], PLAN).save(tmp_path)
    assert stored_result(tmp_path).curves == result.curves
    assert len(result.rows()) == 1 + 9 * len(result.curves)


def test_the_stored_results_are_whole_and_not_stale():
    stored = stored_result()
    assert stored.settings["weights"] == weights_hash("sketch"), "remake them: see docs/saliency.md"
    assert all(stored.settings[name] == value for name, value in vars(SaliencySettings()).items())
    assert len(stored.curves) == (len(METHODS) + 1) * 5 * len(ORDERS) * len(MEASURES)
    assert {one.sketches for one in stored.curves} == {100}
    assert all(one.floor is not None for one in stored.curves if one.method in METHODS)
    deletion = stored_deletion()
    assert deletion.settings["weights"] == weights_hash("sketch")
    assert (len(deletion.curves), {one.sketches for one in deletion.curves}) == ((len(METHODS) + 1) * 5, {100})


def test_only_a_map_times_the_input_has_a_floor_above_zero(result):
    floors = {method: curve(result, method, measure="ink_magnitude").floor for method in METHODS}
    assert floors["gradient_input"] > 0.3 and floors["integrated_gradients"] > 0.3
    assert abs(floors["gradient"]) < 0.06 and abs(floors["guided_backprop"]) < 0.06
    assert abs(curve(result, "gradient_input").floor) < 0.06


def test_what_remains_is_measured_from_the_floor_to_the_ceiling(result):
    one = curve(result, "smoothgrad")
    assert one.remaining == pytest.approx((one.correlation[-1] - one.floor) / (one.ceiling - one.floor), abs=2e-3)


def test_one_sketch_under_several_seeds_still_has_no_interval():
    repeated = check_sanity(classifier(), [SKETCH], replace(PLAN, methods=("gradient",), orders=("first",), seeds=3))
    assert (curve(repeated, "gradient").sketches, curve(repeated, "gradient").remaining_margin) == (1, None)


@pytest.mark.parametrize(
    ("value", "margin", "answer"),
    [
        (0.1, 0.1, Answer.YES),
        (0.2, 0.1, Answer.UNSURE),
        (0.3, 0.1, Answer.UNSURE),
        (0.4, 0.1, Answer.NO),
        (0, None, Answer.UNSURE),
    ],
)
def test_yes_or_no_needs_the_whole_interval(value, margin, answer):
    assert Judgement.around(value, margin, 0.25).answer == answer


def test_the_margin_is_students():
    assert margin_of(np.array([1.0, 2, 3])) == pytest.approx(4.3027 / 3**0.5, abs=1e-3)


def test_the_stored_verdicts_tell_ig_with_smoothgrad_from_guided_backpropagation():
    verdicts = {one.method: one for one in method_verdicts(stored_result().curves, stored_deletion().curves, 100)}
    assert verdicts["ig_smoothgrad"].trusted and verdicts["guided_backprop"].depends_on_weights.answer == Answer.NO


def test_deletion_starts_and_ends_alike_for_every_order():
    curves = check_deletion(classifier(), [SKETCH], PLAN).curves
    assert [one.method for one in curves] == [*METHODS, "random"]
    assert len({(one.probability[0], one.probability[-1]) for one in curves}) == 1
    assert curves[0].probability[0] > 0.9 > 0.5 > curves[0].probability[-1] and curves[-1].area_minus_random == 0
