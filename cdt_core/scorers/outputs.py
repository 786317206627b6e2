"""What a scoring network's outputs mean."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from scipy.special import expit
from torch import Tensor

from cdt_core.clock.opinion import Opinion
from cdt_core.clock.scale import SHULMAN_1993

# A regression gives no probability. One stands in for it, with these log-odds for each point beyond the pass mark.
_LOG_ODDS_A_POINT = 4.0
_PASS_MARK = SHULMAN_1993.worst_passing + 0.5
# It may overshoot the scale a little. One that is further out is on some other scale.
_LOWEST_REGRESSION, _HIGHEST_REGRESSION = -1, 8
_DECIMALS = 4


@dataclass(frozen=True)
class Outputs:
    """`labels` has each logit's Shulman score, or "pass" and "fail".

    A network may give one number for them all. Of two labels it is the second's logit, and of more the score itself.
    """

    labels: Sequence[int | str]

    def fail_odds(self, outputs: Tensor) -> Tensor:
        """From (n, outputs), the log-odds of a fail (n,)."""
        if self.is_regression(outputs):
            return _LOG_ODDS_A_POINT * (outputs[:, 0] - _PASS_MARK)
        logits, fails = self._logits(outputs), self._fails(outputs)
        return logits[:, fails].logsumexp(1) - logits[:, ~fails].logsumexp(1)

    def opinion(self, outputs: Tensor) -> Opinion:
        """From (1, outputs). Its score is the likeliest of those that have its verdict."""
        # The probability is left unrounded, or a confident network's would all be 0, and its ROC curve flat.
        pass_probability = float(expit(-round(float(self.fail_odds(outputs)), _DECIMALS)))
        fails = pass_probability < 0.5
        if self.is_regression(outputs):
            if not _LOWEST_REGRESSION <= float(outputs) <= _HIGHEST_REGRESSION:
                return Opinion(None, None, f"The model gave {float(outputs):.3g}, which is no score from 1 to 6.")
            with_its_verdict = [score for score in SHULMAN_1993.scores if SHULMAN_1993.passes(score) != fails]
            return Opinion(min(with_its_verdict, key=lambda score: abs(score - float(outputs))), pass_probability)
        likeliest = self._logits(outputs)[0].masked_fill(self._fails(outputs) != fails, -torch.inf).argmax()
        label = self.labels[int(likeliest)]
        return Opinion(label if isinstance(label, int) else None, pass_probability)

    def is_regression(self, outputs: Tensor) -> bool:
        return outputs.shape[1] == 1 and len(self.labels) > 2

    def _logits(self, outputs: Tensor) -> Tensor:
        return outputs if outputs.shape[1] > 1 else torch.cat([torch.zeros_like(outputs), outputs], 1)

    def _fails(self, outputs: Tensor) -> Tensor:
        return torch.tensor([is_a_fail(label) for label in self.labels], device=outputs.device)


def is_a_fail(label: int | str) -> bool:
    return label == "fail" if isinstance(label, str) else not SHULMAN_1993.passes(label)
