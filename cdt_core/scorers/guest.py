"""A user's own network as a scorer of clocks."""

import hashlib
import importlib.util
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from cdt_core.clock.opinion import Consultation, Opinion
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.errors import InputError
from cdt_core.reading.evidence import RawDetection
from cdt_core.scorers.borrowed import BorrowedModel, cause_of
from cdt_core.scorers.clock_scorer import ClockScorer
from cdt_core.scorers.outputs import Outputs
from cdt_core.scorers.scorer import Scorer

_HASH_DIGITS = 12


class GuestNetwork(nn.Module):
    """From our ink (n, 1, size, size), which is 0 on blank paper, to the outputs of a network that takes paper."""

    def __init__(self, scorer: Scorer) -> None:
        super().__init__()
        self.borrowed = BorrowedModel(scorer.model, scorer.preprocess)
        self._channels, self._score_count = scorer.channels, len(scorer.scores)

    def paper(self, ink: Tensor) -> Tensor:
        return (1 - ink).expand(-1, self._channels, -1, -1)

    def forward(self, ink: Tensor) -> Tensor:
        outputs = self.borrowed(self.paper(ink))
        if outputs.shape[1] not in (1, self._score_count):
            raise InputError(f"The model gives {outputs.shape[1]} outputs, but `scores` names {self._score_count}.")
        if not outputs.isfinite().all():
            raise InputError("The model gave a value that is NaN or infinite.")
        return outputs


class GuestScorer(ClockScorer):
    """It is tried once as it is made, so that a network that cannot work is known before any clock is scored."""

    network: GuestNetwork

    def __init__(self, scorer: Scorer) -> None:
        self.name, self._size_px = scorer.name, scorer.size
        self.network, self.outputs = GuestNetwork(scorer), Outputs(scorer.scores)
        # Two, because a network that mixes up its batch can still be right for one.
        trial = torch.rand(2, 1, scorer.size, scorer.size, generator=torch.Generator().manual_seed(0))
        with torch.no_grad():
            outputs = self.network(trial)
        self.is_regression = self.outputs.is_regression(outputs)
        digest = hashlib.sha256(repr((scorer.size, scorer.scores, outputs.round(decimals=3).tolist())).encode())
        for parameter in self.network.parameters():
            digest.update(parameter.cpu().numpy().tobytes())
        self.weights = digest.hexdigest()[:_HASH_DIGITS]

    def ink(self, picture: Pixels) -> Floats:
        small = cv2.resize(picture, (self._size_px, self._size_px), interpolation=cv2.INTER_AREA)
        return 1 - small.astype(np.float32) / 255

    def time_inputs(self, time: ClockTime) -> tuple[Floats, ...]:
        return ()

    def consult(self, picture: Pixels, detected: RawDetection | None = None) -> Consultation:
        """A failure on one clock is that clock's opinion, and stops nothing else."""
        try:
            with torch.no_grad():
                opinion = self.outputs.opinion(self.network(torch.tensor(self.ink(picture))[None, None]))
        except InputError as error:
            opinion = Opinion(None, None, str(error))
        return lambda _: replace(opinion, weights=self.weights)


def scorer_in_file(reference: str) -> Scorer:
    """Runs the user's file, named as FILE.py:OBJECT. The object is a Scorer, or a function that returns one."""
    file, _, name = reference.rpartition(":")
    if not file.endswith(".py") or not name.isidentifier():
        raise InputError("A scorer is network, shortcut or FILE.py:OBJECT.")
    path = Path(file).resolve()
    if not path.is_file():
        raise InputError(f"There is no file {file}. A scorer is a Python file on this computer.")
    spec = importlib.util.spec_from_file_location(f"cdt_scorer_{len(sys.modules)}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))  # for the modules beside it
    try:
        with redirect_stdout(sys.stderr):  # what it prints must not be taken for results
            spec.loader.exec_module(module)
            found = getattr(module, name, None)
            scorer = found() if callable(found) and not isinstance(found, nn.Module) else found
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"{file} failed as it was imported: {cause_of(error)}") from error
    if found is None:
        scorers = [key for key, value in vars(module).items() if isinstance(value, Scorer)]
        raise InputError(f'{file} has no object "{name}". Its scorers are: {", ".join(scorers) or "none"}.')
    if not isinstance(scorer, Scorer):
        raise InputError(f'"{name}" is a {type(scorer).__name__}. Wrap the network in a cdt_core.Scorer.')
    return scorer
