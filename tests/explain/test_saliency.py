import copy
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import torch
from captum.attr import GradientShap, GuidedGradCam
from torch import nn

import cdt_core
from cdt_core.drawing.drawing import Drawing, Stroke
from cdt_core.explain.catalogue import METHODS, SaliencySettings
from cdt_core.explain.methods import saliency_maps
from cdt_core.explain.numeral import digit_saliency, numeral_saliency
from cdt_core.explain.stages import STAGE_ANATOMY, feature_attributions, stage_maps
from cdt_core.explain.strokes import by_stroke, predicted_change, share_erased
from cdt_core.explain.subject import Subject
from cdt_core.load_models import load_reader
from cdt_core.sketch.classes import CLASSES, FUSIONS
from cdt_core.sketch.staged import stage
from cdt_core.synth.samples import sample
from tests.clocks import classifier, clock, encoded

CLOCK, USUAL, QUICK = CLASSES.index("clock"), SaliencySettings(), SaliencySettings(samples=4, steps=4, path_samples=4)
SKETCH = stage(clock().strokes())
IMAGE, FEATURES = SKETCH.images[-1], SKETCH.features[-1]


@pytest.fixture(scope="module")
def network():
    return classifier().stage_networks(SKETCH)[-1]


def explain(network, method, settings=USUAL, image=IMAGE):
    return saliency_maps(Subject(network, image[None], CLOCK, STAGE_ANATOMY, (FEATURES,)), [method], settings)[method][
        0
    ]


def logit(network, image):
    return float(
        network(torch.tensor(image)[None, None], torch.tensor(FEATURES, dtype=torch.tensor(image).dtype)[None])[
            0, CLOCK
        ]
    )


class Linear(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.randn(784 + 19, 18, generator=torch.Generator().manual_seed(0)))

    def forward(self, images, features):
        return torch.cat([images.flatten(1), features], dim=1) @ self.weight


@pytest.mark.parametrize(
    "method", ["gradient", "smoothgrad", "gradient_input", "integrated_gradients", "ig_smoothgrad", "guided_backprop"]
)
def test_closed_forms_on_a_linear_model(method):
    weights = Linear().weight[:784, CLOCK].detach().numpy().reshape(28, 28)
    expected = weights if method in ("gradient", "smoothgrad", "guided_backprop") else weights * IMAGE
    assert explain(Linear(), method) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("fusion", FUSIONS)
def test_pixels_and_features_together_account_for_the_fused_logit(fusion):
    def fused_logit(sketch):
        return classifier().classify(sketch, fusion).logits["clock"]

    of_images, of_features = feature_attributions(classifier(), SKETCH, "clock", USUAL, fusion)
    blank = replace(SKETCH, images=0 * SKETCH.images, features=0 * SKETCH.features)
    assert of_images.sum() + of_features.sum() == pytest.approx(fused_logit(SKETCH) - fused_logit(blank), rel=0.05)


def test_the_maps_are_of_the_chosen_fusion():
    maps = {
        fusion: stage_maps(classifier(), SKETCH, ["gradient", "gradcam"], "clock", QUICK, fusion)
        for fusion in (None, *FUSIONS)
    }
    for method, own in maps[None].items():
        assert maps["weighted"][method] == pytest.approx(own * np.arange(1, 6)[:, None, None] / 15, abs=1e-5)
        assert not maps["none"][method][:4].any() and maps["none"][method][4] == pytest.approx(own[4], abs=1e-5)
    assert len({maps[fusion]["gradient"].round(4).tobytes() for fusion in FUSIONS}) == len(FUSIONS)


def test_the_word_clock_is_a_clock_only_for_its_circle():
    whole = stage(sample(6))
    rest = whole.without(frozenset({0}))
    assert (
        classifier().classify(whole).probabilities["clock"]
        > 0.8
        > 0.3
        > classifier().classify(rest).probabilities["clock"]
    )
    assert (whole.without(frozenset()).images == whole.images).all() and (rest.images <= whole.images).all()


def test_the_share_erased_is_of_the_finished_inks_length():
    """A late stroke is in few of the stages, and must not count for less."""
    lines = [np.array([[0.0, row], [100, row]]) for row in range(0, 100, 10)]
    sketch = stage(Drawing(tuple(map(Stroke, lines))))
    assert [sketch.without(frozenset({number})).share_erased for number in (0, 9)] == pytest.approx([0.1, 0.1])


def test_what_a_map_predicts_of_erasing_everything():
    nothing = SKETCH.without(frozenset(range(len(clock().marks))))
    maps = stage_maps(classifier(), SKETCH, ["integrated_gradients"], "clock", USUAL, "weighted")[
        "integrated_gradients"
    ]
    actual = classifier().classify(nothing).logits["clock"] - classifier().classify(SKETCH).logits["clock"]
    assert predicted_change(SKETCH, nothing, maps, "integrated_gradients") == pytest.approx(actual, rel=0.03)
    assert share_erased(SKETCH, nothing, maps) == pytest.approx(1)
    assert predicted_change(SKETCH, nothing, maps, "gradcam") is None


def test_integrated_gradients_are_complete(network):
    total = explain(network, "integrated_gradients", SaliencySettings(steps=300)).sum()
    assert total == pytest.approx(logit(network, IMAGE) - logit(network, 0 * IMAGE), rel=0.01)


def test_gradients_match_finite_differences(network):
    rng = np.random.default_rng(0)
    # Blank paper ties in the pooling layers, where a gradient is not defined. Noise breaks the ties.
    image = (IMAGE + rng.normal(0, 0.05, IMAGE.shape)).astype(np.float32)
    gradient = explain(network, "gradient", image=image)
    precise = copy.deepcopy(network).double()
    for step in rng.normal(0, 1e-8, (5, 28, 28)):
        assert (logit(precise, image + step) - logit(precise, image - step)) / 2 == pytest.approx(
            (gradient * step).sum(), rel=2e-3
        )


def test_gradcam_by_hand_and_guided_gradcam_by_captum(network):
    own, seen = copy.deepcopy(network), []
    inputs = torch.tensor(IMAGE)[None, None].requires_grad_(), torch.tensor(FEATURES)[None]
    with own.relu4.register_forward_hook(lambda _module, _inputs, output: seen.append(output)):
        [slopes] = torch.autograd.grad(own(*inputs)[0, CLOCK], seen)
    cam = (slopes.mean(dim=(2, 3), keepdim=True) * seen[0]).sum(dim=1, keepdim=True).relu()
    assert explain(network, "gradcam") == pytest.approx(
        nn.functional.interpolate(cam, 28, mode="bilinear")[0, 0].detach().numpy(), abs=1e-6
    )
    with pytest.warns(UserWarning, match="backward hooks"):
        theirs = GuidedGradCam(own, own.relu4).attribute(inputs[0], CLOCK, inputs[1], interpolate_mode="bilinear")
    assert explain(network, "guided_gradcam") == pytest.approx(theirs[0, 0].detach().numpy(), abs=1e-6)


def test_ig_with_smoothgrad_converges_to_captums_gradient_shap(network):
    torch.manual_seed(0)
    np.random.seed(0)
    image, features = torch.tensor(IMAGE)[None, None], torch.tensor(FEATURES)[None]
    theirs = GradientShap(network).attribute(image, 0 * image, 1500, 0.15, CLOCK, features)[0, 0].detach().numpy()
    errors = [
        np.linalg.norm(explain(network, "ig_smoothgrad", SaliencySettings(path_samples=n)) - theirs)
        for n in (20, 200, 1500)
    ]
    assert errors == sorted(errors, reverse=True)
    assert errors[-1] < 0.2 * np.linalg.norm(theirs)


def test_maps_are_seeded_and_the_same_under_concurrent_use():
    def maps(job):
        torch.manual_seed(np.random.SeedSequence().entropy % 2**32)
        found = stage_maps(classifier(), SKETCH, list(METHODS), job[0], replace(QUICK, seed=job[1]))
        return np.stack(list(found.values()))

    jobs = [("clock", 0), ("pizza", 0), ("clock", 1)] * 3
    alone = [maps(job) for job in jobs[:3]]
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(maps, jobs))
    assert all(np.allclose(one, alone[index % 3], atol=1e-6) for index, one in enumerate(together))
    assert not np.allclose(alone[0], alone[2], atol=1e-3)


@pytest.mark.parametrize("method", ["ig_smoothgrad", "guided_backprop"])
def test_two_users_maps_are_computed_side_by_side(method):
    both_inside = threading.Barrier(2, timeout=30)

    def wait_for_the_other(*_):
        both_inside.wait()

    network = Linear()
    network.register_forward_pre_hook(wait_for_the_other)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(explain, [network] * 2, [method] * 2)
    assert np.array_equal(first, second)


def test_sums_by_stroke_account_for_the_whole_map():
    maps = stage_maps(classifier(), SKETCH, ["smoothgrad", "gradient_input"], "clock", QUICK)
    sums, on_blank = by_stroke(SKETCH, 4, maps["smoothgrad"][4])
    assert len(sums) == len(clock().marks)
    assert sums.sum() + on_blank == pytest.approx(maps["smoothgrad"][4].sum(), abs=1e-4)
    assert by_stroke(SKETCH, 4, maps["gradient_input"][4])[1] == 0
    assert by_stroke(SKETCH, 4, SKETCH.images[4])[0].argmax() == 0, "the face has the most ink"


def test_a_scan_owes_nothing_to_stroke_features():
    assert not feature_attributions(classifier(), classifier().stage(clock().image()), "clock", QUICK)[1].any()


@pytest.mark.parametrize("reader", ["neural", "classical"])
def test_a_numerals_own_ink_speaks_for_its_value(reader):
    case = cdt_core.score(encoded(clock(face="printed").image(800, 0.004).image), reader=reader)
    ten = next(numeral for numeral in case.reading.numerals if numeral.value == 10)
    crop, saliency = (
        numeral_saliency(load_reader(reader), case.picture, ten)
        if reader == "neural"
        else digit_saliency(load_reader(reader), case.evidence, case.reading.face, ten)
    )
    assert saliency.sum() > 0 and not saliency[crop == 0].any()
    assert crop.shape == {"neural": (32, 32), "classical": (28, 56)}[reader]
