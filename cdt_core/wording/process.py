"""How a clock was drawn."""

from collections.abc import Mapping

from cdt_core.clock.process import PenMeasures, ProcessMeasures

_ANSWERS = {True: "yes", False: "no", None: "not known"}


def process_in_words(process: ProcessMeasures, of_a_clock: bool = True) -> dict[str, str]:
    """By label. Times that were not measured are left out."""
    seconds = {
        "Total time": process.total_s,
        "Ink time": process.ink_s,
        "Thinking time": process.thinking_s,
        "Latency after the face": process.after_face_s,
        "Latency before the first hand": process.before_first_hand_s,
        "Longest pause": process.longest_pause_s,
    }
    words = {name: f"{value:.1f} s" for name, value in seconds.items() if value is not None}
    words |= {"Strokes": str(process.stroke_count), "Strokes undone": str(process.undone_strokes)}
    if of_a_clock:
        words["12, 3, 6 and 9 first"] = _ANSWERS[process.anchors_first]
        words["Numeral order"] = " ".join(map(str, process.numeral_order)) or "none"
    return words


_PEN_MEASURES = {
    "ink_length_radii": ("Ink length (radii)", ".1f"),
    "mean_speed_radii_per_s": ("Mean speed (radii a second)", ".2f"),
    "peak_speed_radii_per_s": ("Peak speed (radii a second)", ".2f"),
    "tremor_radii": ("Tremor (radii)", ".4f"),
    "pause_count": ("Pauses of 0.5 s or more", "d"),
    "paused_s": ("Time in those pauses (s)", ".1f"),
    "mean_pressure": ("Mean pressure (the device's units)", ".4g"),
}


def pen_in_words(by_part: Mapping[str, PenMeasures]) -> tuple[list[str], list[list[str]]]:
    """A table's header and rows. What was measured for no part is left out."""
    rows = []
    for name, (label, shape) in _PEN_MEASURES.items():
        values = [getattr(measures, name) for measures in by_part.values()]
        if any(value is not None for value in values):
            rows.append([label, *("" if value is None else format(value, shape) for value in values)])
    return ["The pen", *map(str.capitalize, by_part)], rows
