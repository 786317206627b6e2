"""The public functions, on our networks and on a caller's own."""

import copy
import io
import re
import runpy
from pathlib import Path

import numpy as np
import pytest
import torch
from captum.attr import GuidedBackprop, LayerGradCam
from PIL import Image
from torch import nn
from torch.nn import functional

import cdt_core
from cdt_core.explain.catalogue import METHODS
from tests.clocks import clock, encoded, png, stroke_file

BATCH = torch.rand(3, 3, 12, 16, generator=torch.Generator().manual_seed(0))


class Backwards(nn.Module):
    """Its layers are declared in another order than they run, and its ReLUs are functions."""

    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.head, self.second, self.first = nn.Linear(6 * 4 * 6, 5), nn.Conv2d(4, 6, 3, 2), nn.Conv2d(3, 4, 3)
        self.norm, self.drop = nn.BatchNorm2d(4), nn.Dropout(0.5)

    def forward(self, x):
        x = functional.relu(self.norm(self.first(x)), inplace=True)
        return self.head(self.drop(self.second(x).relu().flatten(1)))

    def as_modules(self):
        parts = self.first, self.norm, nn.ReLU(), self.second, nn.ReLU(), nn.Flatten(), self.head
        return copy.deepcopy(nn.Sequential(*parts)).eval()


GREY = clock("omitted").image().image
FORMS = {
    "grey array": GREY,
    "colour array": np.dstack([GREY] * 3),
    "floats": GREY / 255,
    "booleans": GREY > 128,
    "deep array": GREY.astype(np.uint16) * 257,
    "PIL image": Image.fromarray(GREY).convert("P"),
    "transparent PIL image": Image.fromarray(np.dstack([0 * GREY, 255 - GREY])),
    "binary file": io.BytesIO(png("omitted")),
}


@pytest.mark.parametrize("form", FORMS)
def test_score_takes_a_drawing_in_any_form(form):
    assert cdt_core.score(FORMS[form]).main_reason == "The 7 is missing."


@pytest.mark.parametrize(
    "wrong", [io.StringIO("x,y"), 3, np.zeros((3, 40, 40)), np.full((40, 40), np.nan)], ids=list("abcd")
)
def test_what_is_no_drawing_is_refused(wrong):
    with pytest.raises(cdt_core.InputError):
        cdt_core.score(wrong)


def test_a_pil_image_of_several_pages_is_not_taken_for_its_first():
    pages = Image.open(io.BytesIO(encoded(GREY, "TIFF", save_all=True, append_images=[Image.fromarray(GREY)])))
    with pytest.raises(cdt_core.InputError, match="several pages"):
        cdt_core.score(pages)
    assert cdt_core.score(pages.copy()).score == 4


def test_our_own_networks():
    assert cdt_core.classify(stroke_file()).label == "clock"
    assert cdt_core.saliency(stroke_file(), method="gradient", target="pizza").maps.shape == (5, 28, 28)
    assert cdt_core.saliency(png(), method="gradcam").maps.shape == (1, 28, 28)
    sketches = [stroke_file(fault) for fault in ("none", "omitted", "repeated", "one_hand", "minute_on_ten")]
    checked = cdt_core.sanity_check([*sketches, png()], method=["gradient", "guided_backprop"])
    assert checked.passes == {"gradient": True, "guided_backprop": False}
    assert set(cdt_core.deletion_check(stroke_file(), method="gradient").areas) == {"gradient", "random"}


def test_passes_is_none_while_the_summary_says_unsure():
    checked = cdt_core.sanity_check(stroke_file(), method=["gradient", "guided_backprop"])
    assert checked.passes == {"gradient": None, "guided_backprop": None}
    assert len(re.findall(r"Unsure: -?\d+% is left", checked.summary())) == 2


@pytest.mark.parametrize("method", METHODS)
def test_any_model_is_explained_and_left_as_it_was(method):
    model = Backwards().train()
    before = copy.deepcopy(model.state_dict())
    with torch.no_grad():
        first, second = (cdt_core.saliency(BATCH[0], model=model, target=3, method=method).maps for _ in range(2))
    assert first.shape == (3, 12, 16) and first.any() and (first == second).all()
    assert model.training and model.head.weight.requires_grad
    assert all(torch.equal(value, before[name]) for name, value in model.state_dict().items())


def test_relu_functions_are_guided_and_the_last_convolution_is_found():
    model, image = Backwards(), BATCH[:1].clone().requires_grad_()
    plain = model.as_modules()
    ours = {
        one: cdt_core.saliency(BATCH[0], model=model, target=3, method=one).maps
        for one in ("guided_backprop", "gradcam")
    }
    assert ours["guided_backprop"] == pytest.approx(GuidedBackprop(plain).attribute(image, 3)[0].numpy(), abs=1e-6)
    cam = LayerGradCam(plain, plain[3]).attribute(image, 3, relu_attributions=True)
    assert ours["gradcam"][0] == pytest.approx(
        functional.interpolate(cam, (12, 16), mode="bilinear")[0, 0].detach().numpy(), abs=1e-6
    )


def test_layers_are_found_in_running_order_or_named():
    def layers(**options):
        return cdt_core.sanity_check(BATCH, model=model, method="gradient", **options).curves[0].layers[1:]

    model = Backwards()
    assert layers() == ["first", "second", "head"] and layers(order="last") == ["head", "second", "first"]
    assert layers(layers=[model.second, "head"]) == ["second", "head"]


def test_deletion_on_a_model_whose_answer_is_known():
    """One pixel alone speaks for class 1, so erasing it first costs all, and a random order half."""
    model = nn.Sequential(nn.Flatten(), nn.Linear(400, 2))
    nn.init.zeros_(model[1].weight).data[1, 77] = 40
    model[1].bias.data = torch.tensor([20.0, 0])
    with pytest.warns(UserWarning, match="Grad-CAM"):
        areas = cdt_core.deletion_check(torch.ones(12, 1, 20, 20), model=model, target=1, baseline=0).areas
    assert areas["gradient"] == pytest.approx(0.025) and areas["random"] == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": 5}, "class from 0 to 4"),
        ({"method": "lime"}, "no method"),
        ({"layers": ["third"]}, 'no layer "third"'),
        ({"layers": ["drop"]}, "no weight matrix"),
        ({"order": "middle"}, "first or last"),
        ({"stage": 20}, "no meaning with a model"),
    ],
)
def test_a_wrong_argument_is_named(options, cause):
    with pytest.raises(cdt_core.InputError, match=cause):
        cdt_core.sanity_check(BATCH, model=Backwards(), **options)


def test_a_wrong_shape_is_named():
    for batch, cause in ((BATCH[0], "a batch of shape"), (BATCH[:, :2], "cannot take an input")):
        with pytest.raises(cdt_core.InputError, match=cause):
            cdt_core.deletion_check(batch, model=Backwards())


def test_evaluate_and_every_result_shows_itself(tmp_path):
    for score, fault in ((1, "none"), (3, "one_hand")):
        (tmp_path / str(score)).mkdir()
        (tmp_path / str(score) / "<b>.png").write_bytes(png(fault))
    evaluation = cdt_core.evaluate(tmp_path)
    assert evaluation.to_dict()["exact_score"]["held"] == 2 and "<table>" in evaluation._repr_html_()
    results = [
        cdt_core.score(png("omitted")),
        cdt_core.saliency(stroke_file(), method="gradient"),
        cdt_core.saliency(BATCH[0], model=Backwards(), method="gradient"),
        cdt_core.sanity_check(BATCH, model=Backwards(), method="gradient"),
        cdt_core.deletion_check(BATCH, model=Backwards(), method="gradient"),
    ]
    assert all('<img src="data:image/png' in result._repr_html_() for result in results)
    assert results[0]._repr_html_().count("The 7 is missing.") == 1


def test_the_example_runs(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "check_your_model.py"))
    output = capsys.readouterr().out
    assert "(1, 8, 8)" in output and output.count("Integrated Gradients ") == 2 and "Yes: " in output


def test_deletion_says_when_erasing_changes_next_to_nothing():
    model = Backwards()
    model.head.weight.data *= 0.01
    assert "hardly changes" in cdt_core.deletion_check(BATCH, model=model, method="gradient").summary()
