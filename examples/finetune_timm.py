"""Fine-tune a timm network on generated clocks, and open it in the dashboard beside our own results.

    pip install timm
    python examples/finetune_timm.py

It takes a few minutes on two cores, and saves its weights in the current folder. From that folder, any command then
takes `--scorer examples/finetune_timm.py:scorer`. The clocks are few and synthetic, so expect little on real ones.
"""

import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import timm
import torch
from safetensors.torch import load_model, save_model
from torch.nn import functional
from tqdm import trange

import cdt_core
from cdt_core.drawing.raster import draw_page
from cdt_core.synth.clock import generate
from cdt_core.synth.plan import FAULTS, ClockPlan

ARCHITECTURE = "resnet18.a1_in1k"
WEIGHTS = Path("resnet18_clocks.safetensors")
SIZE = 160
SCORES = [1, 2, 3, 4, 5, 6]
STEPS, BATCH = 240, 16
# So that about half of the clocks pass.
KINDS = [*FAULTS, *["none"] * 9]


def normalise(pictures):
    """As the network was pretrained: by ImageNet's mean and deviation."""
    mean, deviation = pictures.new_tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])[..., None, None]
    return (pictures - mean) / deviation


def scorer():
    """What `--scorer` names: a Scorer, or as here a function that returns one."""
    model = timm.create_model(ARCHITECTURE, num_classes=len(SCORES))
    load_model(model, WEIGHTS)
    return cdt_core.Scorer(model, name="resnet18", size=SIZE, scores=SCORES, channels=3, preprocess=normalise)


def labelled_clock(rng):
    """A clock for 11:10 as a scorer is given it, (3, size, size) and dark on white, with the index of its score."""
    score, with_its_fault = FAULTS[rng.choice(KINDS)]
    clock = generate(with_its_fault(ClockPlan(mess=rng.uniform(0, 0.7))), rng)
    page = draw_page(clock.strokes().lines(), 768, rng.uniform(3, 8))
    picture = torch.tensor(cv2.resize(page, (SIZE, SIZE), interpolation=cv2.INTER_AREA)) / 255
    return picture.expand(3, -1, -1), SCORES.index(score)


def fine_tune():
    torch.manual_seed(0)
    rng, device = np.random.default_rng(0), "cuda" if torch.cuda.is_available() else "cpu"
    model = timm.create_model(ARCHITECTURE, pretrained=True, num_classes=len(SCORES)).to(device)
    optimiser = torch.optim.AdamW(model.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=STEPS)
    for _ in trange(STEPS):
        pictures, labels = zip(*(labelled_clock(rng) for _ in range(BATCH)), strict=True)
        logits = model(normalise(torch.stack(pictures).to(device)))
        optimiser.zero_grad()
        functional.cross_entropy(logits, torch.tensor(labels, device=device)).backward()
        optimiser.step()
        schedule.step()
    save_model(model.cpu(), WEIGHTS)


if __name__ == "__main__":
    if not WEIGHTS.exists():
        fine_tune()
    subprocess.run([sys.executable, "-m", "cdt_core.cli", "app", "--scorer", f"{__file__}:scorer", *sys.argv[1:]])
