"""What the saliency pages share: sketches, how one is looked at, live checks and the lesson. It is no patient's."""

from dataclasses import dataclass, field

from cdt_core.clock.opinion import SHORTCUT
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.drawing import Drawing
from cdt_core.errors import InputError
from cdt_core.explain.catalogue import SKETCH_NETWORKS
from cdt_core.explain.checks_file import Checks
from cdt_core.explain.plan import CheckPlan
from cdt_core.io.document import Document
from cdt_core.review.encounter import Recording, new_id
from cdt_core.review.lesson import Lesson
from cdt_core.review.unsaved import Kind, Loss

WHY_THIS_SCORE = "Why this score?"
WHY_A_CLOCK = "Why a clock?"


@dataclass(frozen=True, eq=False)
class Sketch:
    """It has a `recording` if it was drawn here, and so exists nowhere else. A generated one names its `sample`."""

    name: str
    drawing: Drawing
    recording: Recording | None = None
    sample: str | None = None


@dataclass(frozen=True, eq=False)
class CheckInput:
    """Sketches by name, and a `title` for them all. `left_out` says which records are not among them, and why.

    To a scorer they are clocks, for which `time` was asked.
    """

    title: str
    drawings: tuple[tuple[str, Drawing], ...]
    left_out: tuple[str, ...] = ()
    time: ClockTime = field(default_factory=ClockTime)


@dataclass(eq=False)
class LiveRun:
    """The checks of one network. They stop when they are cancelled, or when nothing refers to them any more.

    A scorer is checked on so many `generated` clocks if `source` has no drawing. `started_s` is by the monotonic clock.
    """

    source: CheckInput
    plan: CheckPlan
    network: str = SKETCH_NETWORKS
    generated: int = 0
    progress: float = 0.0
    started_s: float = 0.0
    cancelled: bool = False
    error: str = ""
    left_out: list[str] = field(default_factory=list)
    results: Checks | None = None

    @property
    def running(self) -> bool:
        return not (self.results or self.error or self.cancelled)


@dataclass(eq=False)
class Sketchbook:
    """With none `chosen`, the current sketch is the current clock, or else a generated one.

    `file` is the name and content of the file that it is `record` of. `erased` are strokes of `erased_from`.
    """

    chosen: Sketch | None = None
    drawn: tuple[Sketch, ...] = ()
    drawing_now: bool = False
    # Each sketch has a pad of its own, so that it starts with no strokes, undone or not, and no time.
    pad_id: str = field(default_factory=new_id)
    on_the_pad: Recording | None = None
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
    question_shown: str = ""
    check_set: CheckInput | None = None
    # The run that was started last, and the last one before it that has results.
    live: LiveRun | None = None
    earlier_run: LiveRun | None = None
    loaded: Checks | None = None
    lesson: Lesson = field(default_factory=Lesson)

    @property
    def is_empty(self) -> bool:
        of_the_checks = self.check_set or self.live or self.loaded
        return not (self.chosen or self.drawn or self.drawing_now or self.on_the_pad or of_the_checks)

    @property
    def finished_run(self) -> LiveRun | None:
        """The latest that has results. One that is running, failed or was cancelled does not take its place."""
        return self.live if self.live and self.live.results else self.earlier_run

    @property
    def losses(self) -> list[Loss]:
        """What no file could bring back, or only after a long wait."""
        losses = []
        if sketch_count := len(self.drawn) + self._pad_has_strokes:
            losses.append(Loss(Kind.SKETCH, f"all {sketch_count} of them" if sketch_count > 1 else ""))
        if self.finished_run or (self.live and self.live.running):
            losses.append(Loss(Kind.LIVE_RUN))
        return losses

    @property
    def _pad_has_strokes(self) -> bool:
        return bool(self.on_the_pad and self.on_the_pad["strokes"])

    def choose(self, sketch: Sketch | None) -> None:
        """Both pages then show it. None is the current clock."""
        self.chosen, self.drawing_now = sketch, False
        self.file, self.file_bytes, self.check_set = None, 0, None
        self.choices.pop("target", None)

    def follow_a_new_clock(self) -> None:
        """The pages go on to it, and let go of the last. What was drawn or run here stays."""
        self.chosen = self.file = self.scan = self.erased_from = None
        self.file_bytes = 0
        # Above all, the next patient's clock must not open stamped, or before the network that cheats.
        for name in ("target", "question", "stamp", "enlarged"):
            self.choices.pop(name, None)
        if self.choices.get("scorer") == SHORTCUT:
            del self.choices["scorer"]

    def open_the_pad(self) -> None:
        """A sketch that was left unfinished is still on it."""
        self.drawing_now = True
        if not self._pad_has_strokes:
            self.pad_id, self.on_the_pad = new_id(), None

    def use_what_is_drawn(self, drawing: Drawing) -> None:
        """`drawing` is what is on the pad. Earlier sketches stay in the book."""
        if not self._pad_has_strokes:
            raise InputError("The pad is empty. Draw something, or press Cancel to keep the sketch that you had.")
        name = f"Your sketch {len(self.drawn) + 1}" if self.drawn else "Your sketch"
        sketch = Sketch(name, drawing, self.on_the_pad)
        self.drawn, self.pad_id, self.on_the_pad = (*self.drawn, sketch), new_id(), None
        self.choose(sketch)

    def begin(self, run: LiveRun) -> None:
        """The last result stays until this run has one."""
        self.earlier_run, self.live = self.finished_run, run
        self.choices["results"] = "Live"

    def erase_from(self, drawing: Drawing) -> None:
        """Another drawing starts whole, and gets a new id so that a late click on the old one cannot reach it."""
        if drawing is not self.erased_from:
            self.erased, self.erased_from, self.erased_id = frozenset(), drawing, new_id()
