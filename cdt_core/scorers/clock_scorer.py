"""What every network that scores a clock directly is."""

from abc import ABC, abstractmethod

import torch
from torch import Tensor, nn

from cdt_core.clock.opinion import Consultation
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.reading.evidence import RawDetection
from cdt_core.scorers.outputs import Outputs


class ClockScorer(ABC):
    """Holds its network, and may be shared between threads.

    `network` takes ink (n, 1, side, side), which is 0 on blank paper, and then `time_inputs`. `weights` is their hash.
    """

    name: str
    weights: str
    network: nn.Module
    outputs: Outputs
    is_regression = False

    @abstractmethod
    def ink(self, picture: Pixels) -> Floats:
        """A sheet's picture as the network is given it, (side, side)."""

    @abstractmethod
    def time_inputs(self, time: ClockTime) -> tuple[Floats, ...]:
        """Without a batch axis. There are none if the network is not told the time asked for."""

    @abstractmethod
    def consult(self, picture: Pixels, detected: RawDetection | None = None) -> Consultation:
        """`detected` is the reader's own work on this picture, which need not be done twice."""


class VerdictLogits(nn.Module):
    """A scorer's network as two logits (n, 2): 0, and the log-odds of a fail, or of a pass if that is `of_a_pass`."""

    def __init__(self, scorer: ClockScorer, of_a_pass: bool = False) -> None:
        super().__init__()
        self.network = scorer.network
        self._outputs, self._sign = scorer.outputs, -1 if of_a_pass else 1

    def forward(self, ink: Tensor, *time_inputs: Tensor) -> Tensor:
        odds = self._sign * self._outputs.fail_odds(self.network(ink, *time_inputs))
        return torch.stack([torch.zeros_like(odds), odds], 1)
