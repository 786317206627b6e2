"""What the two saliency pages share: the current sketch, and how it is being looked at."""

import uuid
from dataclasses import dataclass, field

from cdt_core.drawing.drawing import Drawing
from cdt_core.io.document import Document
from cdt_core.ui.live_run import CheckInput, LiveRun

DRAWN_HERE = "Your sketch"


@dataclass(frozen=True, eq=False)
class Sketch:
    name: str
    drawing: Drawing


@dataclass(eq=False)
class SketchState:
    """With none `chosen`, the current sketch is the current clock, or else a generated one.

    `file` is the name and content of the file that it is `record` of. `erased` are strokes of `erased_from`.
    """

    chosen: Sketch | None = None
    drawing_now: bool = False
    file: tuple[str, Document] | None = None
    file_bytes: int = 0
    record: int = 1
    # The current clock as an image, if it has no strokes.
    scan: Drawing | None = None
    erased: frozenset[int] = frozenset()
    erased_from: Drawing | None = None
    erased_id: str = ""
    # The widgets' values by name, since Streamlit forgets them on another page.
    choices: dict[str, object] = field(default_factory=dict)
    check_set: CheckInput | None = None
    live: LiveRun | None = None

    def choose(self, sketch: Sketch | None) -> None:
        self.chosen, self.drawing_now = sketch, False
        self.file = self.check_set = None
        self.choices.pop("target", None)

    def erase_from(self, drawing: Drawing) -> None:
        """Another drawing starts whole, and gets a new id so that a late click on the old one cannot reach it."""
        if drawing is not self.erased_from:
            self.erased, self.erased_from, self.erased_id = frozenset(), drawing, uuid.uuid4().hex
