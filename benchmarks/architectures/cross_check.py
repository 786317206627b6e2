"""Our maps against captum's and pytorch-grad-cam's, on real architectures. docs/own-network.md says how to run it."""

import copy
import warnings

import numpy as np
import timm
import torch
import torchvision
from captum import attr
from pytorch_grad_cam import GradCAM
from pytorch_grad_cam.utils.model_targets import ClassifierOutputTarget
from torch import nn
from transformers import AutoModelForImageClassification

import cdt_core
from benchmarks.tables import write_table
from cdt_core.scorers.one_fault import faulty_clocks

SIZE = 224


class Logits(nn.Module):
    """The other libraries take no Hugging Face output."""

    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, images):
        return self.model(images).logits


def settled(model):
    """An untrained network's batch norms let its signal die away, until they have seen some input."""
    for module in model.modules():
        if isinstance(module, nn.BatchNorm2d):
            module.momentum = 1.0
    with torch.no_grad():
        model.train()(pictures(4))
    return model


def pictures(count):
    sheets = torch.tensor(np.stack([clock.picture for clock in faulty_clocks(count, 0, None)]))[:, None] / 255
    return (2 * nn.functional.interpolate(sheets, SIZE, mode="area") - 1).expand(-1, 3, -1, -1).contiguous()


def networks():
    """Each with the layer that a person would give Grad-CAM, and the side of its grid of tokens if it has one."""
    from_the_hub = AutoModelForImageClassification.from_pretrained
    yield "ResNet-50 (timm)", timm.create_model("resnet50.a1_in1k", pretrained=True), "layer4", None
    yield "MobileNetV2 (torchvision, untrained)", settled(torchvision.models.mobilenet_v2()), "features", None
    vit = from_the_hub("google/vit-base-patch16-224")
    last_but_one = [name for name, module in vit.named_modules() if type(module).__name__ == "ViTLayer"][-2]
    yield "ViT-B/16 (Hugging Face)", vit, last_but_one, 14
    yield "DINOv2-S (Hugging Face, untrained head)", from_the_hub("facebook/dinov2-small"), "dinov2.layernorm", 16


def their_maps(model, image, target, layer_name, grid):
    model = copy.deepcopy(model).eval()
    layer = model.get_submodule(layer_name)
    network = Logits(model) if grid else model
    for module in model.modules():
        if hasattr(module, "inplace"):
            module.inplace = False

    def on_the_grid(tokens):
        return tokens[:, -grid * grid :].unflatten(1, (grid, grid)).permute(0, 3, 1, 2)

    image = image[None].clone().requires_grad_()
    with GradCAM(network, [layer], on_the_grid if grid else None) as cam:
        maps = {"gradcam": cam(image, [ClassifierOutputTarget(target)])[0]}
    maps["gradient"] = attr.Saliency(network).attribute(image, target, abs=False)
    maps["integrated_gradients"] = attr.IntegratedGradients(network).attribute(
        image, 1.0, target, internal_batch_size=5
    )
    maps["guided_backprop"] = guided_by_captum(network).attribute(image, target)
    return {method: torch.as_tensor(found).detach().squeeze(0).numpy() for method, found in maps.items()}


def guided_by_captum(network):
    """captum guides `nn.ReLU` alone. Its rule is the clamp in the backward pass of these stand-ins, for the others."""

    class Clamp(torch.autograd.Function):
        forward = staticmethod(lambda _, values: values.clone())
        backward = staticmethod(lambda _, gradient: gradient.clamp(min=0))

    for module in network.modules():
        if type(module).__name__ in ("ReLU6", "GELU", "GELUActivation"):
            module.register_forward_hook(lambda _module, _inputs, output: Clamp.apply(output))
    return attr.GuidedBackprop(network)


def correlation(ours, theirs):
    return np.corrcoef(ours.ravel(), np.broadcast_to(theirs, ours.shape).ravel())[0, 1]


def rows():
    [image] = pictures(1)
    for title, model, layer_name, grid in networks():
        target = cdt_core.saliency(image, model=model, method="gradient").target
        theirs = their_maps(model, image, target, layer_name, grid)
        ours = {one: cdt_core.saliency(image, model=model, target=target, method=one, baseline=1.0) for one in theirs}
        lowest = np.min([correlation(ours[one].maps, theirs[one]) for one in theirs])
        yield title, f"`{ours['gradcam'].layer}`", f"{lowest:.4f}"


if __name__ == "__main__":
    torch.manual_seed(0)
    warnings.filterwarnings("ignore", "Setting backward hooks")
    write_table("docs/own-network.md", ["Network", "Layer found"], list(rows()))
