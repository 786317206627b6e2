"""`cdt train` and `cdt data`."""

import json
from argparse import Namespace
from pathlib import Path

from cdt_core.cli.outputs import check_output
from cdt_core.clock.opinion import NETWORK, SHORTCUT
from cdt_core.errors import InputError
from cdt_core.sketch.classes import CLASSES
from cdt_core.training.download import download_class


def train(arguments: Namespace) -> int:
    import torch  # `cdt data` needs none of these

    from cdt_core.training import crop_reader, detector, digits, finder, score_network, sketch
    from cdt_core.training.clock_source import ClockSource
    from cdt_core.training.loop import Run

    if not arguments.effort > 0:
        raise InputError("--effort must be above 0.")
    if arguments.device != "cpu" and not (arguments.device.startswith("cuda") and torch.cuda.is_available()):
        raise InputError(
            f'The device "{arguments.device}" is not available. Use cpu, or cuda with a CUDA build of torch.'
        )
    if arguments.paper and arguments.model not in ("digits", "sketch"):
        raise InputError("--paper is for digits and sketch.")
    if (arguments.only or arguments.start) and arguments.model != "reader":
        raise InputError("--only and --from are for reader.")
    run = Run(
        arguments.data,
        arguments.out or arguments.models or Path("trained"),
        arguments.seed,
        arguments.device,
        arguments.effort,
        arguments.start,
    )
    _check_outputs(arguments, run.out)
    figures = {}
    if arguments.model == "digits":
        figures = digits.train_digits(run, arguments.paper)
    elif arguments.model == "sketch":
        figures = sketch.train_sketch(run, sketch.SCHEDULES["paper" if arguments.paper else "small"])
    elif arguments.model in (NETWORK, SHORTCUT):
        score_network.train_scorer(run, arguments.model)
    else:
        source = ClockSource.from_folder(run.data)
        trainers = {
            "detector": detector.train_detector,
            "numerals": crop_reader.train_crop_reader,
            "finder": finder.train_finder,
        }
        for name, train_one in trainers.items():
            if arguments.only in (None, name):
                train_one(run, source)
    print(json.dumps({"out": str(run.out)} | figures))
    return 0


def _check_outputs(arguments: Namespace, out: Path) -> None:
    """Weights that lie beside their own checkpoint are those of the run that is being resumed."""
    networks = [arguments.only or arguments.model]
    if networks == ["reader"]:
        networks = ["detector", "numerals", "finder"]
    for network in networks:
        checkpoint = "digits-paper" if network == "digits" and arguments.paper else network
        if not (out / "checkpoints" / f"{checkpoint}.pt").exists():
            check_output(out / f"{network}.safetensors", arguments.force)


def download(arguments: Namespace) -> int:
    for name in CLASSES:
        count = download_class(arguments.url, name, arguments.data / "quickdraw" / "train", arguments.first)
        print(f"{name}: {count} sketches")
    return 0
