"""`model=` on networks that are built as published ones are."""

import copy

import numpy as np
import pytest
import torch
from captum.attr import LayerGradCam
from torch import nn
from torch.nn import functional

import cdt_core
from cdt_core.explain import progress
from cdt_core.explain.any_model import prepare
from cdt_core.explain.catalogue import METHODS, SaliencySettings
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.sanity import run_sanity
from tests.networks import ResNet, ViT, mobile_net

BATCH = torch.rand(2, 3, 32, 32, generator=torch.Generator().manual_seed(0))


def explained(model, method, target=2):
    return cdt_core.saliency(BATCH[0], model=model, target=target, method=method)


def enlarged(coarse):
    return functional.interpolate(coarse, 32, mode="bilinear")[0, 0].detach().numpy()


def test_grad_cam_is_on_a_resnets_last_block_and_not_its_last_convolution():
    model = ResNet().eval()
    found = explained(model, "gradcam")
    theirs = LayerGradCam(model, model.layer2).attribute(BATCH[:1], 2, relu_attributions=True)
    assert found.layer == "layer2" and found.maps.any()
    assert found.maps[0] == pytest.approx(enlarged(theirs), abs=1e-7)
    assert "on layer2" in cdt_core.sanity_check(BATCH, model=model, method="gradcam").summary()


@pytest.mark.parametrize(("pooled", "layer"), [(False, "blocks.1"), (True, "blocks")])
def test_grad_cam_lays_tokens_on_their_grid_in_the_last_block_whose_patches_count(pooled, layer):
    model, seen = ViT(pooled).eval(), []
    found = explained(model, "gradcam")
    with model.get_submodule(layer).register_forward_hook(lambda _module, _inputs, output: seen.append(output)):
        [slopes] = torch.autograd.grad(model(BATCH[:1]).logits[0, 2], seen)
    cam = (seen[0][:, 1:] @ slopes[0, 1:].mean(0)).relu().reshape(1, 1, 4, 4)
    assert found.layer == layer and cam.any()
    assert found.maps[0] == pytest.approx(enlarged(cam), abs=1e-7)


@pytest.mark.parametrize("activation", [nn.ReLU6, nn.SiLU, nn.GELU, nn.Hardswish])
def test_the_kin_of_relu_are_guided(activation):
    model, image = mobile_net(activation), BATCH[:1].clone().requires_grad_()
    guided, plain = (explained(model, method).maps for method in ("guided_backprop", "gradient"))
    for module in model[0][1::2]:
        module.register_full_backward_pre_hook(lambda _, slopes: (slopes[0].clamp(min=0),))
    assert guided == pytest.approx(torch.autograd.grad(model(image)[0, 2], image)[0][0].numpy(), abs=1e-8)
    assert np.corrcoef(guided.ravel(), plain.ravel())[0, 1] < 0.95


def test_with_nothing_to_guide_the_plain_gradient_is_not_passed_off():
    model = mobile_net(nn.Tanh)
    with pytest.raises(cdt_core.InputError, match="Guided Backpropagation does not apply"):
        explained(model, "guided_backprop")
    with pytest.warns(UserWarning, match="Guided .* is left out"):
        assert not any("guided" in method for method in cdt_core.deletion_check(BATCH[:1], model=model).areas)


@pytest.mark.parametrize("squash", [nn.Softmax(1), nn.LogSoftmax(1), nn.Sigmoid()], ids=repr)
def test_a_last_softmax_is_looked_through(squash):
    plain, squashed = mobile_net(), nn.Sequential(mobile_net(), squash)
    assert explained(squashed, "gradient").maps == pytest.approx(explained(plain, "gradient").maps)
    ours, theirs = (cdt_core.deletion_check(BATCH, model=one, method="gradient") for one in (squashed, plain))
    assert ours.curves == theirs.curves


class Squeezed(ResNet):
    def forward(self, x):
        return super().forward(x).squeeze()


@pytest.mark.parametrize("model", [ResNet(outputs=1), Squeezed(outputs=1)], ids=["column", "squeezed"])
def test_a_single_output_is_explained_itself(model):
    image = BATCH[:1].clone().requires_grad_()
    [expected] = torch.autograd.grad(copy.deepcopy(model).eval()(image).sum(), image)
    assert explained(model, "gradient", None).maps == pytest.approx(expected[0].numpy(), abs=1e-7)
    assert explained(model, "smoothgrad", 0).maps.any()
    with pytest.raises(cdt_core.InputError, match="class from 0 to 0"):
        explained(model, "gradient", 1)


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning")
def test_torchscript_gets_every_method_that_needs_no_look_inside():
    plain = mobile_net().eval()
    scripted = torch.jit.trace(nn.Sequential(plain, nn.Softmax(1)), BATCH)
    with pytest.warns(UserWarning, match="is left out"):
        checked = cdt_core.sanity_check(BATCH, model=scripted)
    assert set(checked.passes) == set(METHODS) - {"gradcam", "guided_gradcam", "guided_backprop"}
    assert checked.curves[0].layers == ["original", "0.0.0", "0.0.2", "0.3"]
    assert checked.curves[0].correlation[-1] < 0.9
    ours, theirs = (cdt_core.deletion_check(BATCH, model=one, method="gradient") for one in (scripted, plain))
    assert ours.curves[0].probability[0] == pytest.approx(theirs.curves[0].probability[0], abs=1e-4)
    with pytest.raises(cdt_core.InputError, match=r"Grad-CAM does not apply.*TorchScript"):
        explained(scripted, "gradcam")


@pytest.mark.parametrize("method", ["gradient", "gradcam", "guided_backprop"])
def test_inference_mode_makes_no_difference(method):
    with torch.inference_mode():
        model = ResNet()
        inside = explained(model, method).maps
    assert inside == pytest.approx(explained(ResNet(), method).maps)
    assert explained(model, method).maps == pytest.approx(inside)


def test_a_deep_network_is_randomised_by_block_and_a_transformer_from_its_patches():
    def layers(model):
        return cdt_core.sanity_check(BATCH[:1], model=model, method="gradient").curves[0].layers[1:]

    assert layers(ResNet(blocks=9)) == ["stem", *(f"layer1.{n}" for n in range(9)), "layer2.0", "layer2.1", "fc"]
    assert layers(ViT())[:2] == ["patches", "blocks.0.attention"]


def test_progress_is_known_from_the_first_pass_ends_at_one_and_can_stop_the_work():
    inputs = [{100: subject} for subject in prepare(ResNet(), BATCH)]
    plan = CheckPlan(("gradient", "smoothgrad"), (100,), ("first", "last"), saliency=SaliencySettings(samples=4))
    seen = []
    run_sanity(inputs, plan, seen.append)
    assert 0 < seen[0] < 0.01 and seen == sorted(seen) and seen[-2] < seen[-1] == pytest.approx(1)

    def stop(done):
        raise KeyboardInterrupt(done)

    with pytest.raises(KeyboardInterrupt) as stopped:
        run_sanity(inputs, plan, stop)
    assert stopped.value.args == (seen[0],)


def test_long_work_says_how_long_is_left(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_BAR_DELAY_S", 0)
    cdt_core.sanity_check(BATCH, model=ResNet(), method="gradient")
    assert "left. Ctrl+C stops it" in capsys.readouterr().err
