"""Which saliency methods can be trusted on your own network? Run it with `python examples/check_your_model.py`."""

import torch
from sklearn.datasets import load_digits
from torch import nn

import cdt_core

# Any classifier will do. This one learns scikit-learn's 8 by 8 digits in a few seconds.
torch.manual_seed(0)
digits = load_digits()
images, labels = torch.tensor(digits.images / 16).float()[:, None], torch.tensor(digits.target)
model = nn.Sequential(
    nn.Conv2d(1, 8, 3, padding=1), nn.ReLU(), nn.Conv2d(8, 16, 3), nn.ReLU(), nn.Flatten(), nn.Linear(16 * 6 * 6, 10)
)
optimiser = torch.optim.Adam(model.parameters(), 0.01)
for _ in range(60):
    optimiser.zero_grad()
    nn.functional.cross_entropy(model(images[20:]), labels[20:]).backward()
    optimiser.step()

print(cdt_core.saliency(images[3], model=model, target=3, method="integrated_gradients").maps.shape)
print(cdt_core.sanity_check(images[:20], model=model, seeds=5))
print(cdt_core.deletion_check(images[:20], model=model))
