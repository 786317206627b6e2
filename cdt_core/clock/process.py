"""How a clock was drawn. These are values only: there are no norms for them, and so no cut-offs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ProcessMeasures:
    """Times are None when the strokes have none, or when the thing timed was not drawn."""

    stroke_count: int
    undone_strokes: int
    device: str | None
    numeral_order: tuple[int, ...]
    anchors_first: bool | None
    total_s: float | None = None
    ink_s: float | None = None
    thinking_s: float | None = None
    after_face_s: float | None = None
    before_first_hand_s: float | None = None
    longest_pause_s: float | None = None


# What the pen is measured over, each with the parts that its strokes have in the table of strokes. The pause before a
# centre dot is spent on the hands.
PEN_PARTS = {
    "clock": ("face", "numeral", "hand", "centre_dot", "other"),
    "face": ("face",),
    "numerals": ("numeral",),
    "hands": ("hand", "centre_dot"),
}


@dataclass(frozen=True)
class PenMeasures:
    """Of some strokes. docs/data-dictionary.md defines each. It is None where the strokes do not tell it."""

    ink_length_radii: float
    mean_speed_radii_per_s: float | None
    peak_speed_radii_per_s: float | None
    tremor_radii: float | None
    pause_count: int | None
    paused_s: float | None
    mean_pressure: float | None
