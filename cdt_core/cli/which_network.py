"""Which network a saliency command is about, and which methods it is to use."""

from argparse import Namespace

from cdt_core.cli.settings import tell
from cdt_core.errors import InputError
from cdt_core.explain.catalogue import METHODS
from cdt_core.explain.scores import ScoreExplainer, explainer_of
from cdt_core.load_models import load_scorer


def explainer_in(arguments: Namespace) -> ScoreExplainer | None:
    """None for the sketch networks."""
    if len(arguments.scorer) > 1:
        raise InputError("This command takes one --scorer. Run it once for each.")
    return explainer_of(load_scorer(arguments.scorer[0], arguments.models)) if arguments.scorer else None


def methods_in(arguments: Namespace, explainer: ScoreExplainer | None = None) -> tuple[str, ...]:
    """The user is told of each that "all" leaves out."""
    named = arguments.method or ["all"]
    if "all" not in named:
        return tuple(dict.fromkeys(named))
    if explainer is None:
        return tuple(METHODS)
    tell(explainer.left_out.values())
    return explainer.methods
