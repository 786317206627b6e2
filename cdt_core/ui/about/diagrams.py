"""Diagrams of the models, in Graphviz's language, for the About page."""

from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.sketch.classes import FUSIONS

_STYLE = """rankdir=LR; nodesep=0.12; ranksep=0.3; bgcolor=white;
node [shape=box, style="rounded,filled", fillcolor="#eef2f6", color="#6b8299", fontname=sans, fontsize=11, height=0.3];
edge [color="#6b8299", arrowsize=0.6];"""
_LEARNT = 'fillcolor="#cfe6f5"'


def _graph(body: str) -> str:
    return f"digraph {{ {_STYLE} {body} }}"


READER = _graph(
    f"""page [label="Page"]; finder [label="Finder:\\nwhere is a clock?", {_LEARNT}]; crop [label="Clean crop"];
    detector [label="Detector: face,\\nboxes, hands", {_LEARNT}];
    reader [label="Crop reader:\\neach box's value", {_LEARNT}];
    assign [label="Assignment:\\nthe likeliest dial,\\nand its rivals"]; rules [label="Rules: score,\\nfaults, flags"];
    page -> finder -> crop -> detector -> reader -> assign -> rules; detector -> assign; detector -> rules;
    network [label="Score network:\\na second opinion", {_LEARNT}]; detector -> network -> rules;"""
)


def _late_fusion(label: str, style: str = "") -> str:
    stages = "".join(
        f'in{percent} [label="{percent}%"]; net{percent} [label="CNN", {_LEARNT}]; in{percent} -> net{percent} -> fuse;'
        for percent in STAGE_PERCENTS
    )
    return _graph(f'fuse [label="{label}", {style}]; {stages} fuse -> Class;')


_EARLY = "".join(f'in{percent} [label="{percent}%"]; in{percent} -> net;' for percent in STAGE_PERCENTS)
FUSION_DIAGRAMS = {
    FUSIONS["weighted"]: _late_fusion("Mean of the logits,\\nweighted 1 to 5"),
    FUSIONS["dense"]: _late_fusion("One dense layer\\nover all 90 logits", _LEARNT),
    FUSIONS["lstm"]: _late_fusion("LSTM over the\\nlogits, in order", _LEARNT),
    FUSIONS["early"]: _graph(
        f'net [label="One CNN, with the\\nstages as channels", {_LEARNT}]; {_EARLY} net -> Class;'
    ),
}
