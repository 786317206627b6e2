import json
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from torch import nn

import cdt_core
from cdt_core import InputError
from cdt_core.drawing.drawing import Drawing, Stroke
from cdt_core.drawing.traces import trace
from cdt_core.resources import MODEL_NAMES, SHIPPED_MODELS, weights_hash
from cdt_core.sketch.classes import CLASSES
from cdt_core.sketch.networks import StageNetwork
from cdt_core.training import quickdraw_sets
from cdt_core.training.download import download_class
from cdt_core.training.loop import Run, fit
from cdt_core.training.pen_model import PenModel
from cdt_core.training.sketch import SCHEDULES, train_sketch
from cdt_core.training.sketch_pretrain import add_norms, fold_norms
from tests.clocks import png

RAW = b"".join(b'{"word":"ice cream","drawing":[[[0,%d],[0,9],[0,50]]]}\n' % n for n in range(1, 41))


def test_an_interrupted_run_ends_on_the_weights_of_an_unbroken_one(tmp_path):
    def train(out, stop_at=None, steps=260):
        torch.manual_seed(0)
        network, seen = nn.Sequential(nn.Dropout(0.3), nn.Linear(3, 1)), []

        def loss_at(step, rng):
            if step == stop_at:
                raise KeyboardInterrupt
            seen.append(step)
            return (network(torch.tensor(rng.normal(size=(4, 3)), dtype=torch.float32)) - 1).square().mean()

        fit("tiny", network, loss_at, steps, 0.01, Run(tmp_path, tmp_path / out))
        return network[1].weight.tolist(), seen[0]

    with pytest.raises(KeyboardInterrupt):
        train("broken", stop_at=230)
    with pytest.raises(InputError, match="another seed, length or start"):
        train("broken", steps=500)
    assert train("broken") == (train("whole")[0], 200)


def test_folding_the_training_norms_changes_no_output():
    network, inputs = add_norms(StageNetwork()), (torch.rand(8, 1, 28, 28), torch.rand(8, 19))
    network(*inputs)
    before = network.eval()(*inputs)
    fold_norms(network)
    assert torch.allclose(network(*inputs), before, atol=1e-5)
    kinds = [type(module) for module in network.modules()]
    assert [kinds.count(kind) for kind in (nn.BatchNorm2d, nn.Conv2d, nn.Linear, nn.Dropout, nn.ReLU)] == [
        1,
        4,
        4,
        3,
        7,
    ]


def test_the_pen_model_recovers_a_known_pace():
    def drawing(length):
        lines = np.array([[0, 0], [1, 0]]), np.array([[0, 0.5], [length, 0.5]])
        return Drawing((Stroke(lines[0], np.array([0.0, 1000])), Stroke(lines[1], 1400 + np.array([0, 1000 * length]))))

    pen = PenModel.fit(map(drawing, np.linspace(0.3, 1, 20)))
    assert pen.retime(trace(drawing(0.5)), np.random.default_rng(0)).times == pytest.approx(
        [0, 1000, 1400, 1900], rel=0.03
    )


def test_sets_are_fresh_and_never_hold_a_held_out_sketch(tmp_path):
    (tmp_path / "class.ndjson").write_bytes(RAW)
    sets = [
        [int(d.strokes[0].points[1, 0]) for d in quickdraw_sets.window(tmp_path / "class.ndjson", 30, start, 4)]
        for start in (0, 4, 8)
    ]
    assert sets == [[31, 32, 33, 34], [35, 36, 37, 38], [31, 32, 39, 40]]


def test_the_papers_schedule_learns_from_raw_files(tmp_path):
    """Each class is a fan with its own number of strokes, which an untrained network tells apart only by chance."""
    (tmp_path / "quickdraw" / "train").mkdir(parents=True)
    for count, name in enumerate(CLASSES, 1):
        fans = [[[[0, 200], [0, 12 * ray + n], [100 * ray, 100 * ray + 50]] for ray in range(count)] for n in range(12)]
        lines = [json.dumps({"word": name, "drawing": fan}) for fan in fans]
        (tmp_path / "quickdraw" / "train" / f"{name}.ndjson").write_text("\n".join(lines))
    schedule = replace(SCHEDULES["paper"], sets=2, per_class=5, epochs=12, held_out=2)
    assert train_sketch(Run(tmp_path, tmp_path), schedule)["weighted_held_out"] > 4 / 18
    assert weights_hash("sketch", tmp_path) != weights_hash("sketch")


def test_the_reader_trains_the_same_from_the_same_seed(cdt, data, tmp_path):
    for out in ("a", "b"):
        assert cdt("train", "reader", "--data", data, "--out", tmp_path / out, "--effort", 1e-4)[0] == 0
    # The files' bytes may differ, since safetensors writes its metadata in any order.
    for name in ("finder", "detector", "numerals"):
        first, second = (load_file(tmp_path / out / f"{name}.safetensors") for out in ("a", "b"))
        torch.testing.assert_close(first, second, rtol=0, atol=0)
    assert cdt_core.score(png(), models=tmp_path / "a").versions != cdt_core.score(png()).versions


@pytest.mark.parametrize("name", ["network", "shortcut"])
def test_a_scorer_trains_into_a_folder_that_scoring_uses(cdt, data, tmp_path, name):
    assert cdt("train", name, "--data", data, "--out", tmp_path, "--effort", 2e-4)[0] == 0
    assert [path.name for path in (tmp_path / "checkpoints").iterdir()] == [f"{name}.pt"], "its clocks are cleared away"
    own, shipped = (cdt_core.score(png(), models=folder, scorers=[name]).opinions[name] for folder in (tmp_path, None))
    assert 0.05 < own.pass_probability < 0.8 < shipped.pass_probability


def test_a_short_run_learns_digits(cdt, data, tmp_path):
    output = cdt("train", "digits", "--paper", "--data", data, "--out", tmp_path, "--effort", 0.02)[1]
    assert json.loads(output)["mnist_test"] > 0.8


@pytest.mark.parametrize("name", MODEL_NAMES)
def test_each_model_card_is_of_the_shipped_weights(name):
    card = {"detector": "reader", "numerals": "reader", "finder": "reader"}.get(name, name)
    assert weights_hash(name) in (SHIPPED_MODELS / f"{card}.md").read_text(encoding="utf-8")


@pytest.fixture(params=[True, False], ids=["with ranges", "without ranges"])
def bucket(request):
    """A local stand-in for the bucket. Its first answer is cut short."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path != "/ice%20cream.ndjson":
                return self.send_error(404)
            start = int(self.headers["Range"][6:-1]) if request.param else 0
            self.send_response(206 if request.param else 200)
            self.send_header("Content-Length", str(len(RAW) - start))
            self.end_headers()
            asked.append(start)
            self.wfile.write(RAW[start : 500 if len(asked) == 1 else None])
            return None

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_download_resumes_and_can_stop_at_n_sketches(bucket, tmp_path):
    file = tmp_path / "ice cream.ndjson"
    with pytest.raises(InputError, match="again to go on"):
        download_class(bucket, "ice cream", tmp_path)
    assert download_class(bucket, "ice cream", tmp_path, 20) == 20
    assert file.read_bytes().splitlines() == RAW.splitlines()[:20]
    assert [download_class(bucket, "ice cream", tmp_path) for _ in range(2)] == [40, 40]
    assert file.read_bytes() == RAW


def test_a_download_names_a_missing_class_and_spares_a_foreign_file(bucket, tmp_path):
    with pytest.raises(InputError, match="404"):
        download_class(bucket, "star", tmp_path)
    (tmp_path / "ice cream.ndjson").write_bytes(b"mine\n")
    with pytest.raises(InputError, match="is not the start of"):
        download_class(bucket, "ice cream", tmp_path)
    assert (tmp_path / "ice cream.ndjson").read_bytes() == b"mine\n"
