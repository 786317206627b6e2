"""Our score network, and its twin that cheats."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from cdt_core.clock.opinion import Consultation, Opinion
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.errors import InputError
from cdt_core.reading.evidence import RawDetection
from cdt_core.reading.neural.detection import view_of
from cdt_core.reading.neural.inputs import detector_input
from cdt_core.reading.neural.networks import Detector
from cdt_core.resources import weights_hash, weights_path
from cdt_core.scorers.clock_scorer import ClockScorer
from cdt_core.scorers.dial_maps import unrolled
from cdt_core.scorers.outputs import Outputs
from cdt_core.scorers.score_head import SCORES, ScoreHead, ScoreNetwork, time_input
from cdt_core.weights import load_network, metadata_of


@dataclass(eq=False)
class OwnScorer(ClockScorer):
    name: str
    weights: str
    network: ScoreNetwork
    outputs = Outputs(SCORES)

    @classmethod
    def load(cls, name: str, models: Path | None = None) -> "OwnScorer":
        """A head goes with the detector that it was trained on, which need not be the reader's."""
        head = load_network(ScoreHead, name, models)
        path = weights_path(name, models)
        trained_on = metadata_of(path).get("detector")
        for folder in (models, None):
            if weights_hash("detector", folder) == trained_on:
                network = ScoreNetwork(load_network(Detector, "detector", folder), head)
                return cls(name, weights_hash(name, models), network.eval())
        raise InputError(f"{path} was trained on another detector ({trained_on}). Run `cdt train {name}` again.")

    def ink(self, picture: Pixels) -> Floats:
        return detector_input(view_of(picture))

    def time_inputs(self, time: ClockTime) -> tuple[Floats, ...]:
        return (np.array(time_input(time), np.float32),)

    def consult(self, picture: Pixels, detected: RawDetection | None = None) -> Consultation:
        network = self.network
        with torch.inference_mode():
            if detected and detected.detector is network.detector:
                ink = torch.from_numpy(detected.ink)
                heads = {name: torch.from_numpy(values) for name, values in detected.heads.items()}
            else:
                ink = torch.from_numpy(self.ink(picture))[None, None]
                heads = network.detector(ink)
            rings = unrolled(network.maps(ink, heads))

        @torch.inference_mode()
        def opinion_for(time: ClockTime) -> Opinion:
            return self.outputs.opinion(network.head(rings, torch.tensor([time_input(time)])))

        return opinion_for
