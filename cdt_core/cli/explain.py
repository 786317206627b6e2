"""`cdt explain`."""

import io
import zipfile
from argparse import Namespace
from collections.abc import Callable
from functools import partial

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from cdt_core.batch.clocks import clocks_in, the_one
from cdt_core.batch.jobs import Job
from cdt_core.batch.sketches import open_sketches
from cdt_core.cli.outputs import check_not_an_input, check_output
from cdt_core.cli.settings import refuse_unused, tell
from cdt_core.cli.which_network import explainer_in, methods_in
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.errors import InputError
from cdt_core.explain.catalogue import SCORE_METHODS, SaliencySettings, title_of
from cdt_core.explain.progress import progress_bar
from cdt_core.explain.scores import ScoreExplainer
from cdt_core.explain.stages import stage_maps
from cdt_core.figures import score_maps
from cdt_core.figures.saliency_figures import stages_figure
from cdt_core.files import write_atomically
from cdt_core.io.limits import read_file
from cdt_core.load_models import load_reader
from cdt_core.scorers.examiners_mark import stamped
from cdt_core.sketch.classify import SketchClassifier
from cdt_core.wording.opinions import map_note

_MAPS_MARK = "cdt explain"
_INK = "ink"

# The arrays of an .npz, and what draws the figure of a .png.
_Explained = tuple[dict[str, Floats], Callable[[], Pixels]]


def explain(arguments: Namespace) -> int:
    suffix = arguments.out.suffix.lower()
    if suffix not in (".png", ".npz"):
        raise InputError("--out must end in .png or .npz.")
    check_not_an_input(arguments.out, arguments.file)
    check_output(arguments.out, arguments.force, _holds_our_maps)
    explainer = explainer_in(arguments)
    arrays, figure = _of_the_score(arguments, explainer) if explainer else _of_the_class(arguments)
    file = io.BytesIO()
    if suffix == ".png":
        about = PngInfo()
        about.add_text("Software", _MAPS_MARK)
        Image.fromarray(figure()).save(file, "PNG", pnginfo=about)
    else:
        np.savez(file, allow_pickle=False, **arrays)
    write_atomically(arguments.out, file.getvalue())
    return 0


def _of_the_class(arguments: Namespace) -> _Explained:
    refuse_unused(arguments, "without --scorer", "time", "clock", "stamp")
    if arguments.method is None:
        raise InputError("Give --method, or --scorer to explain a score.")
    document, page = open_sketches(read_file(arguments.file)), arguments.page or 1
    if page > document.pages:
        raise InputError(f"There is no page {page}: the file has {document.pages}.")
    classifier = SketchClassifier.load(arguments.models)
    sketch = classifier.stage(document.load(page - 1))
    target = arguments.target or classifier.classify(sketch, arguments.fusion or "weighted").label
    maps = stage_maps(
        classifier, sketch, methods_in(arguments), target, SaliencySettings(seed=arguments.seed), arguments.fusion
    )
    tell([f'Explained "{target}" for record {page} of {document.pages}. {sketch.note}'.rstrip()])
    source = f"{arguments.file.name}, record {page}" if document.pages > 1 else arguments.file.name
    return maps, partial(stages_figure, sketch, maps, target, source)


def _of_the_score(arguments: Namespace, explainer: ScoreExplainer) -> _Explained:
    refuse_unused(arguments, "with --scorer", "target", "fusion")
    job = Job(arguments.file.name, partial(read_file, arguments.file))
    clocks = clocks_in(job, arguments.time, load_reader(models=arguments.models), arguments.page)
    case = the_one(clocks, job.name, arguments.clock, "--page and --clock")
    picture, time, scorer = case.picture, case.settings.time, explainer.scorer
    if arguments.stamp:
        picture, _ = stamped(picture)
    methods = methods_in(arguments, explainer) if arguments.method else (explainer.default_method,)
    with progress_bar() as progress:
        maps = explainer.maps(picture, time, methods, SaliencySettings(seed=arguments.seed), progress)
    source = f"{job.name} with the examiner's mark" if arguments.stamp else job.name
    sentences = [map_note(scorer.name, scorer.consult(picture)(time), source, time)]
    for method in methods:
        if layer := explainer.anatomy.layer_of(method):
            sentences.append(f"{title_of(method)} is on the layer {layer}.")
    tell(sentences)
    tiles = partial(score_maps.method_tiles, picture, maps)
    return maps | {_INK: scorer.ink(picture)}, lambda: score_maps.score_figure(tiles(), " ".join(sentences))


def _holds_our_maps(data: bytes) -> bool:
    """A PNG has our mark, and an .npz has an array named for a method, and no other but the ink."""
    try:
        names = {name.removesuffix(".npy") for name in zipfile.ZipFile(io.BytesIO(data)).namelist()} - {_INK}
    except zipfile.BadZipFile:
        return _MAPS_MARK.encode() in data
    return bool(names) and names <= SCORE_METHODS.keys()
