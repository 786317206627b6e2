"""A caller's network is explained against its picture's own ground, whatever that is."""

import io

import numpy as np
import pytest
import torch
from PIL import Image
from sklearn.datasets import load_digits
from torch import nn

import cdt_core
from cdt_core.explain.any_model import prepare
from cdt_core.explain.ground import ground_of

_random = torch.Generator().manual_seed(0)
INKED = torch.rand(3, 1, 16, 16, generator=_random) < 0.2
INK = INKED * (0.5 + torch.rand(3, 3, 16, 16, generator=_random) / 2)
IMAGENET_MEAN = torch.tensor([0.485, 0.456, 0.406])[:, None, None]
IMAGENET_STD = torch.tensor([0.229, 0.224, 0.225])[:, None, None]
# The value of blank paper, and what full ink adds to it.
STYLES = {
    "white on black": (0.0, 1.0),
    "dark on white": (1.0, -1.0),
    "0 to 255": (255.0, -255.0),
    "ImageNet": ((1 - IMAGENET_MEAN) / IMAGENET_STD, -1 / IMAGENET_STD),
}


class Styled(nn.Module):
    """One and the same network behind every style, so that the same drawing must get the same explanation."""

    def __init__(self, style="white on black"):
        super().__init__()
        torch.manual_seed(0)
        self.paper, self.step = STYLES[style]
        self.layers = nn.Sequential(nn.Conv2d(3, 4, 3), nn.Tanh(), nn.Flatten(), nn.Linear(4 * 14 * 14, 3))
        self.pictures = self.paper + self.step * INK

    def forward(self, pictures):
        return 5 * self.layers((pictures - self.paper) / self.step)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("method", ["gradient_input", "integrated_gradients"])
def test_the_map_is_that_of_the_ink_and_blank_paper_gets_none(style, method):
    model = Styled(style)
    maps = cdt_core.saliency(model.pictures[0], model=model, method=method).maps
    expected = cdt_core.saliency(INK[0], model=Styled(), method=method, baseline=0).maps
    assert maps == pytest.approx(expected, abs=1e-4) and maps.any() and not maps[:, ~INKED[0, 0]].any()


def test_the_default_method_gives_the_same_map_for_the_negative():
    model = Styled("dark on white")
    expected = cdt_core.saliency(INK[0], model=Styled(), baseline=0).maps
    assert cdt_core.saliency(model.pictures[0], model=model).maps == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("style", STYLES)
def test_both_checks_see_the_same_ink_in_any_style(style):
    def figures(model, **options):
        options |= {"model": model, "method": "gradient_input"}
        erasing = cdt_core.deletion_check(model.pictures, **options).curves
        randomising = cdt_core.sanity_check(model.pictures, **options).curves
        on_ink = next(one for one in randomising if (one.method, one.measure) == ("gradient_input", "ink_magnitude"))
        return [*erasing[0].probability, *erasing[1].probability, *on_ink.correlation], on_ink.floor

    (curves, floor), (expected_curves, expected_floor) = figures(Styled(style)), figures(Styled(), baseline=0)
    assert curves == pytest.approx(expected_curves, abs=1e-3)
    # The floor's random maps are multiplied by the input, whose channels ImageNet's deviations scale 2% apart.
    assert floor == pytest.approx(expected_floor, abs=0.01)


def test_the_grain_of_a_scan_is_no_ink():
    scan = (0.85 - INK + 0.02 * torch.randn(INK.shape, generator=torch.Generator().manual_seed(1))).clamp(min=0)
    for subject, inked in zip(prepare(Styled(), scan), INKED.numpy(), strict=True):
        assert subject.blank == pytest.approx(0.85, abs=0.01)
        assert (subject.ink.any(axis=0) == inked[0]).all()


def test_a_picture_with_no_plain_ground_is_all_ink():
    [subject] = prepare(Styled(), torch.rand(1, 3, 16, 16, generator=torch.Generator().manual_seed(1)))
    assert subject.ink.any(axis=0).all()


def test_the_ground_is_found_where_ink_covers_more_than_half():
    digits = load_digits().images[:, None]
    assert {ground_of(digit).item() for digit in digits} == {0}
    assert {ground_of(16 - digit).item() for digit in digits} == {16}


@pytest.mark.parametrize("baseline", [0.5, [0.1, 0.2, 0.3], INK[1], INK[1].numpy()], ids=list("abcd"))
def test_integrated_gradients_add_up_to_the_rise_over_a_given_baseline(baseline):
    model = Styled()
    found = cdt_core.saliency(INK[0], model=model, method="integrated_gradients", target=1, baseline=baseline)
    blank = torch.as_tensor(baseline)
    blank = (blank[:, None, None] if blank.ndim == 1 else blank).expand_as(INK[0])
    logits = model(torch.stack([INK[0], blank]))[:, 1]
    assert found.maps.sum() == pytest.approx((logits[0] - logits[1]).item(), abs=1e-3)
    assert np.array_equal(found.baseline, blank)


@pytest.mark.parametrize("baseline", ["white", [1, 1], float("nan"), torch.ones(3, 8, 8)], ids=list("abcd"))
def test_a_baseline_that_does_not_fit_is_refused(baseline):
    with pytest.raises(cdt_core.InputError, match="The baseline is"):
        cdt_core.deletion_check(INK, model=Styled(), baseline=baseline)


@pytest.mark.parametrize("function", ["saliency", "sanity_check", "deletion_check"])
def test_our_own_networks_take_no_baseline(function):
    with pytest.raises(cdt_core.InputError, match="`baseline` has no meaning without a model"):
        getattr(cdt_core, function)(b"", baseline=1)


@pytest.mark.parametrize("style", STYLES)
def test_the_figure_shows_the_map_on_white_paper(style):
    model = Styled(style)
    figure = Image.open(io.BytesIO(cdt_core.saliency(model.pictures[0], model=model, method="gradient_input").to_png()))
    second_tile = figure.convert("RGB").crop((454, 44, 896, 486))
    marked = np.asarray(second_tile.resize((16, 16), Image.NEAREST))
    assert ((marked.min(axis=2) < 255) == INKED[0, 0].numpy()).all()
