"""Weights are told apart by their shapes, since most tools save them without our metadata."""

import pytest
import torch
from safetensors.torch import load_file, save_file

from cdt_core import InputError, score
from cdt_core.reading.neural.networks import CropReader
from cdt_core.resources import SHIPPED_MODELS
from cdt_core.weights import load_weights
from tests.clocks import codes, encoded
from tests.reading.test_crossings_out import crossed_out_beside

SHIPPED = load_file(SHIPPED_MODELS / "numerals.safetensors")


def loaded(state, folder):
    save_file(state, folder / "numerals.safetensors")
    network = CropReader()
    load_weights(network, folder / "numerals.safetensors")
    return network.state_dict()


def test_current_weights_without_metadata_load_as_they_are(tmp_path):
    found = loaded(SHIPPED, tmp_path)
    assert all(torch.equal(found[name].float(), value.float()) for name, value in SHIPPED.items())


def test_weights_for_another_number_of_classes_are_refused_with_their_own_shape(tmp_path):
    fewer = {name: SHIPPED[name][:40] for name in ("layers.12.weight", "layers.12.bias")}
    with pytest.raises(InputError, match=r"does not hold weights(?s:.*)\[40, 192\]"):
        loaded(SHIPPED | fewer, tmp_path)


def test_a_released_detector_loads_under_its_own_metadata_and_sees_no_crossing_out(tmp_path):
    shipped = load_file(SHIPPED_MODELS / "detector.safetensors")
    seven_parts = {key: torch.cat([shipped[key][:28], shipped[key][32:]]) for key in ("heads.weight", "heads.bias")}
    metadata = {"input_size": "192", "classes": "face numeral hand tick spoke writing other"}
    save_file(shipped | seven_parts, tmp_path / "detector.safetensors", metadata)
    drawing = encoded(crossed_out_beside(7))
    assert "self_correction" in codes(score(drawing).assessment.findings)
    old = score(drawing, models=tmp_path)
    assert old.reading.has_whole_dial and not old.reading.crossing_out
